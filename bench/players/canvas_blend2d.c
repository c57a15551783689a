/* A canvas through Blend2D. Tinted and mirrored copies of each cell are made beforehand;
 * alpha is its global alpha. It does not clear under a layer that covers the screen, and a hill's
 * layer is drawn from its highest point down. Text is its own, from the same font. */
#include "blend2d.h"
#include "canvas.h"

#ifdef BENCH_HAS_BLEND2D
#include <stdlib.h>

DIO_EMBEDDED(dio_default_font);

typedef struct peer {
    blend2d_screen screen;
    const bench_canvas *canvas;
    BLImageCore *cells; /* by picture, then cell, then tint */
    int *tops;          /* of each picture, where it stops being empty */
    int cell_count;
    BLFontCore font;
} peer;

static void open_font(peer *p)
{
    BLFontDataCore data;
    BLFontFaceCore face;
    bl_font_data_init(&data);
    bl_font_face_init(&face);
    bl_font_init(&p->font);
    bl_font_data_create_from_data(&data, dio_default_font, dio_default_font_size, NULL, NULL);
    bl_font_face_create_from_data(&face, &data, 0);
    bl_font_create_from_face(&p->font, &face, CANVAS_TEXT_SIZE);
    bl_font_face_destroy(&face);
    bl_font_data_destroy(&data);
}

static int first_shown_row(const dio_image *image)
{
    int i = 0;
    while (i < image->width * image->height - 1 && !(image->pixels[i] >> 24)) i++;
    return i / image->width;
}

static void mirror(BLImageCore *image)
{
    BLImageData data = {0};
    bl_image_make_mutable(image, &data);
    for (int y = 0; y < data.size.h; y++) {
        uint32_t *left = (uint32_t *)((char *)data.pixel_data + y * data.stride);
        for (uint32_t *right = left + data.size.w - 1; left < right; left++, right--) {
            uint32_t held = *left;
            *left = *right;
            *right = held;
        }
    }
}

static bool open_peer(void *self, const bench_setup *setup, dio_error *err)
{
    peer *p = self;
    const bench_canvas *canvas = p->canvas = setup->shared;
    open_font(p);
    int cells = canvas->plan.side ? CANVAS_CELLS : 1,
        tints = canvas->plan.tinted ? CANVAS_TINTS : 1;
    p->cells = calloc((size_t)canvas->picture_count * cells * tints + 1, sizeof *p->cells);
    p->tops = calloc((size_t)canvas->picture_count + 1, sizeof *p->tops);
    if (!p->cells || !p->tops) return dio_fail(err, NULL, 0, "out of memory");
    for (; p->cell_count < canvas->picture_count * cells * tints; p->cell_count++) {
        int i = p->cell_count, picture = i / tints / cells;
        const dio_image *image = &canvas->pictures[picture];
        BLRectI part = {i / tints % cells * canvas->plan.side, 0, image->width / cells,
                        image->height};
        p->cells[i] = blend2d_image(image, part, tints > 1 ? canvas_tint(i % tints) : DIO_WHITE);
        if (canvas->plan.mirrored) mirror(&p->cells[i]);
        p->tops[picture] = first_shown_row(image);
    }
    if (!blend2d_open(&p->screen, setup, err)) return false;
    bl_context_set_hint(&p->screen.context, BL_CONTEXT_HINT_PATTERN_QUALITY,
                        canvas->plan.smooth ? BL_PATTERN_QUALITY_BILINEAR
                                            : BL_PATTERN_QUALITY_NEAREST);
    bl_context_set_stroke_width(&p->screen.context, 4);
    return true;
}

static void draw_sprite(peer *p, const canvas_item *item, BLRect box)
{
    const canvas_plan *plan = &p->canvas->plan;
    BLContextCore *context = &p->screen.context;
    if (!plan->side) {
        int top = p->tops[item->texture];
        bl_context_blit_image_i(
            context, &(BLPointI){0, top}, &p->cells[item->texture],
            &(BLRectI){(int)item->sprite.source.x, top, (int)box.w, (int)box.h - top});
        return;
    }
    int cell = item->texture * CANVAS_CELLS + (int)item->sprite.source.x / plan->side;
    const BLImageCore *image = &p->cells[plan->tinted ? cell * CANVAS_TINTS + item->tint : cell];
    if (plan->zoom > 0 && plan->smooth)
        bl_context_blit_scaled_image_d(context, &box, image, NULL);
    else if (plan->zoom > 0)
        bl_context_blit_scaled_image_i(
            context, &(BLRectI){(int)box.x, (int)box.y, (int)box.w, (int)box.h}, image, NULL);
    else if (plan->smooth)
        bl_context_blit_image_d(context, &(BLPoint){box.x, box.y}, image, NULL);
    else
        bl_context_blit_image_i(context, &(BLPointI){(int)box.x, (int)box.y}, image, NULL);
}

static void draw_shape(peer *p, int index, BLRect box, dio_color color)
{
    BLContextCore *context = &p->screen.context;
    BLCircle circle = {box.x + box.w / 2, box.y + box.h / 2, box.w / 2};
    switch (p->canvas->plan.kind) {
    case CANVAS_PANELS:
        bl_context_fill_geometry_rgba32(context, BL_GEOMETRY_TYPE_ROUND_RECT,
                                        &(BLRoundRect){box.x, box.y, box.w, box.h, 12, 12}, color);
        break;
    case CANVAS_FRAMES: {
        int x = (int)box.x, y = (int)box.y, w = (int)box.w, h = (int)box.h;
        const BLRectI sides[] = {
            {x, y, w, 2}, {x, y + 2, 2, h - 4}, {x + w - 2, y + 2, 2, h - 4}, {x, y + h - 2, w, 2}};
        for (int i = 0; i < 4; i++) bl_context_fill_rect_i_rgba32(context, &sides[i], color);
        break;
    }
    case CANVAS_TRIANGLES:
        bl_context_fill_geometry_rgba32(context, BL_GEOMETRY_TYPE_TRIANGLE,
                                        &(BLTriangle){box.x + box.w / 3, box.y, box.x + box.w,
                                                      box.y + box.h / 2, box.x, box.y + box.h},
                                        color);
        break;
    case CANVAS_CIRCLES:
        bl_context_fill_geometry_rgba32(context, BL_GEOMETRY_TYPE_CIRCLE, &circle, color);
        break;
    case CANVAS_RINGS:
        circle.r -= 2;
        bl_context_stroke_geometry_rgba32(context, BL_GEOMETRY_TYPE_CIRCLE, &circle, color);
        break;
    case CANVAS_LINES: bl_context_fill_rect_d_rgba32(context, &box, color); break;
    case CANVAS_TEXT:
        bl_context_fill_utf8_text_d_rgba32(context, &(BLPoint){box.x, box.y + CANVAS_TEXT_SIZE},
                                           &p->font, canvas_words(index), SIZE_MAX, color);
        break;
    default:
        bl_context_fill_rect_i_rgba32(
            context, &(BLRectI){(int)box.x, (int)box.y, (int)box.w, (int)box.h}, color);
    }
}

static bool draw(void *self, int number, dio_error *err)
{
    (void)number, (void)err;
    peer *p = self;
    const canvas_plan *plan = &p->canvas->plan;
    BLContextCore *context = &p->screen.context;
    if (p->canvas->needs_clear) blend2d_clear(&p->screen, CANVAS_CLEAR);
    if (plan->blend)
        bl_context_set_comp_op(context, plan->blend == DIO_BLEND_ADD ? BL_COMP_OP_PLUS
                                                                     : BL_COMP_OP_MULTIPLY);
    if (plan->alpha && plan->kind <= CANVAS_LAYERS)
        bl_context_set_global_alpha(context, plan->alpha / 255.0);
    for (int i = 0; i < plan->count; i++) {
        const canvas_item *item = &p->canvas->items[i];
        const dio_sprite *sprite = &item->sprite;
        BLRect box = {sprite->position.x, sprite->position.y, sprite->size.x, sprite->size.y};
        if (plan->turned)
            bl_context_apply_transform_op(context, BL_TRANSFORM_OP_ROTATE_PT,
                                          (const double[]){sprite->angle, box.x, box.y});
        if (plan->kind <= CANVAS_LAYERS)
            draw_sprite(p, item, box);
        else
            draw_shape(p, i, box, sprite->tint);
        if (plan->turned) bl_context_apply_transform_op(context, BL_TRANSFORM_OP_RESET, NULL);
    }
    return true;
}

static void close_peer(void *self)
{
    peer *p = self;
    blend2d_close(&p->screen);
    for (int i = 0; i < p->cell_count; i++) bl_image_destroy(&p->cells[i]);
    free(p->cells);
    free(p->tops);
    bl_font_destroy(&p->font);
}

const bench_player canvas_blend2d = {sizeof(peer), open_peer, draw, blend2d_read, close_peer};
const bench_player canvas_blend2d_unread = {sizeof(peer), open_peer, draw, NULL, close_peer};
#else
const bench_player canvas_blend2d, canvas_blend2d_unread;
#endif
