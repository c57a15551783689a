/* A canvas through the public API, one call for each thing, as a game would draw it. */
#include "canvas.h"

#include <diorama/text.h>

#include <stdlib.h>

typedef struct engine {
    const bench_canvas *canvas;
    dio_gfx *gfx;
    dio_font *font;
    dio_texture *textures;
} engine;

static bool open_engine(void *self, const bench_setup *setup, dio_error *err)
{
    engine *e = self;
    e->canvas = setup->shared;
    e->gfx = dio_gfx_create(&setup->gfx, err);
    e->font = e->gfx ? dio_font_default(e->gfx, err) : NULL;
    if (!e->font) return false;
    e->textures = calloc((size_t)e->canvas->picture_count + 1, sizeof *e->textures);
    for (int i = 0; e->textures && i < e->canvas->picture_count; i++) {
        const dio_image *image = &e->canvas->pictures[i];
        e->textures[i] = dio_texture_create(
            e->gfx, &(dio_texture_desc){image->width, image->height, image->pixels}, err);
        if (!e->textures[i].id) return false;
    }
    return e->textures || dio_fail(err, NULL, 0, "out of memory");
}

static void draw_shape(dio_gfx *gfx, canvas_kind kind, const dio_sprite *box)
{
    dio_draw_shape(gfx, &(dio_shape){.kind = kind == CANVAS_CIRCLES || kind == CANVAS_RINGS
                                                 ? DIO_SHAPE_ELLIPSE
                                                 : DIO_SHAPE_RECT,
                                     .position = box->position,
                                     .size = box->size,
                                     .angle = box->angle,
                                     .color = box->tint,
                                     .corner_radius = kind == CANVAS_PANELS ? 12 : 0,
                                     .outline = kind == CANVAS_RINGS    ? 4
                                                : kind == CANVAS_FRAMES ? 2
                                                                        : 0,
                                     .paint = box->paint});
}

static void draw_triangle(dio_gfx *gfx, const dio_sprite *box)
{
    float x = box->position.x, y = box->position.y, side = box->size.x;
    const dio_vertex corners[] = {{x + side / 3, y, .color = box->tint},
                                  {x + side, y + side / 2, .color = box->tint},
                                  {x, y + side, .color = box->tint}};
    dio_draw_triangles(gfx, &(dio_triangles){corners, 3, .paint = box->paint});
}

static bool draw(void *self, int number, dio_error *err)
{
    (void)number;
    const engine *e = self;
    canvas_kind kind = e->canvas->plan.kind;
    dio_gfx_begin(e->gfx, &(dio_frame_desc){.clear = CANVAS_CLEAR});
    for (int i = 0; i < e->canvas->plan.count; i++) {
        dio_sprite *sprite = &e->canvas->items[i].sprite;
        sprite->texture = e->textures[e->canvas->items[i].texture];
        if (kind <= CANVAS_LAYERS)
            dio_draw_sprite(e->gfx, sprite);
        else if (kind == CANVAS_TEXT)
            dio_draw_text(e->font, &(dio_text){canvas_words(i), sprite->position,
                                               .size = CANVAS_TEXT_SIZE, .color = sprite->tint});
        else if (kind == CANVAS_TRIANGLES)
            draw_triangle(e->gfx, sprite);
        else
            draw_shape(e->gfx, kind, sprite);
    }
    return bench_end_frame(e->gfx, err);
}

static bool read_frame(void *self, dio_color *pixels, dio_error *err)
{
    return dio_gfx_read(((engine *)self)->gfx, pixels, err);
}

static void close_engine(void *self)
{
    engine *e = self;
    free(e->textures);
    dio_font_destroy(e->font);
    dio_gfx_destroy(e->gfx);
}

const bench_player canvas_engine = {sizeof(engine), open_engine, draw, read_frame, close_engine};
