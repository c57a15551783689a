#include "canvas.h"

#include <diorama/math.h>

#include <math.h>
#include <stdlib.h>

dio_color canvas_tint(int index)
{
    return dio_noise((uint32_t)index, 0, 5) | DIO_RGB(64, 64, 64);
}

const char *canvas_words(int index)
{
    static const char *const lines[] = {"The keeper climbs the stairs", "Oil: 42 / 100",
                                        "Press E to light the lamp",
                                        "A ship's bell, far to the west"};
    return lines[index % 4];
}

static dio_color texel_of(const canvas_plan *plan, int picture, int x, int y, int height)
{
    uint32_t cell =
        plan->side ? (uint32_t)(x / plan->side + picture * CANVAS_CELLS) : (uint32_t)picture;
    dio_color color = (dio_noise(cell, 0, 1) & 0x9f9f9f) +
                      (dio_noise((uint32_t)x / 2, (uint32_t)y / 2, cell) & 0x1f1f1f);
    if (plan->kind == CANVAS_LAYERS) {
        float ridge = (float)height * (0.15F * (float)picture + 0.2F +
                                       0.1F * dio_direction((float)(x * (picture + 1)) * 0.004F).y);
        return color | (dio_color)(picture ? dio_clamp((float)y - ridge, 0, 1) * 255 : 255) << 24;
    }
    float half = (float)plan->side / 2, dx = (float)(x % plan->side) + 0.5F - half,
          dy = (float)y + 0.5F - half;
    float inside = half - 1 - sqrtf(dx * dx + dy * dy);
    float alpha = plan->kind == CANVAS_DISCS    ? inside / 3
                  : plan->kind == CANVAS_BLOCKS ? 1
                  : plan->kind == CANVAS_SMOKE
                      ? inside / half * 0.7F
                      : (float)(inside > 0 && dio_noise((uint32_t)x / 2, (uint32_t)y / 2, 3) % 8);
    return color | (dio_color)(dio_clamp(alpha, 0, 1) * 255) << 24;
}

void canvas_close(void *shared)
{
    bench_canvas *canvas = shared;
    for (int i = 0; canvas->pictures && i < canvas->picture_count; i++)
        dio_image_free(&canvas->pictures[i]);
    free(canvas->pictures);
    free(canvas->items);
    free(canvas);
}

static bool paint(bench_canvas *canvas)
{
    const canvas_plan *plan = &canvas->plan;
    bool layers = plan->kind == CANVAS_LAYERS;
    canvas->picture_count = layers                       ? plan->count
                            : plan->kind > CANVAS_LAYERS ? 0
                            : plan->textures             ? plan->textures
                                                         : 1;
    canvas->pictures = calloc((size_t)canvas->picture_count + 1, sizeof *canvas->pictures);
    for (int i = 0; canvas->pictures && i < canvas->picture_count; i++) {
        dio_image *image = &canvas->pictures[i];
        *image = (dio_image){.width = layers ? canvas->width * 5 / 4 : plan->side * CANVAS_CELLS,
                             .height = layers ? canvas->height : plan->side};
        image->pixels = malloc(sizeof(dio_color) * (size_t)image->width * (size_t)image->height);
        if (!image->pixels) return false;
        for (int y = 0; y < image->height; y++)
            for (int x = 0; x < image->width; x++)
                image->pixels[y * image->width + x] = texel_of(plan, i, x, y, image->height);
    }
    return canvas->pictures != NULL;
}

void *canvas_open(const bench_setup *setup, dio_error *err)
{
    bench_canvas *canvas = calloc(1, sizeof *canvas);
    if (canvas) {
        *canvas = (bench_canvas){.plan = *(const canvas_plan *)setup->parameters,
                                 .width = setup->gfx.width,
                                 .height = setup->gfx.height};
        canvas->needs_clear = canvas->plan.kind != CANVAS_LAYERS && !canvas->plan.in_grid;
        canvas->items = calloc((size_t)canvas->plan.count, sizeof *canvas->items);
        if (canvas->items && paint(canvas)) return canvas;
        canvas_close(canvas);
    }
    dio_fail(err, NULL, 0, "out of memory");
    return NULL;
}

/* Goes to and fro across a side, and half off it at either end. */
static float wander(dio_random *random, int side, float size, int number, bool smooth)
{
    float range = (float)side, start = dio_random_range(random, 0, 2 * range);
    float way = fmodf(start + dio_random_range(random, 1, 4) * (float)number, 2 * range);
    float place = (way < range ? way : 2 * range - way) - size / 2;
    return smooth ? place : floorf(place);
}

static void pose_item(const bench_canvas *canvas, canvas_item *item, int index, dio_random *random,
                      int number)
{
    const canvas_plan *plan = &canvas->plan;
    dio_sprite *sprite = &item->sprite;
    float side = (float)plan->side, size = side * (plan->zoom > 0 ? plan->zoom : 1);
    bool is_picture = plan->kind <= CANVAS_LAYERS;
    item->tint = plan->tinted || !is_picture ? (int)dio_random_below(random, CANVAS_TINTS) : 0;
    item->texture =
        canvas->picture_count ? (int)dio_random_below(random, (uint32_t)canvas->picture_count) : 0;
    dio_color tint = plan->tinted || !is_picture ? canvas_tint(item->tint) : DIO_WHITE;
    sprite->tint = (tint & 0xffffff) | (dio_color)(plan->alpha ? plan->alpha : 255) << 24;
    sprite->paint = (dio_paint){.blend = plan->blend,
                                .filter = plan->smooth ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST};
    sprite->source =
        (dio_rect){side * (float)dio_random_below(random, CANVAS_CELLS), 0, side, side};
    sprite->size = (dio_vec2){size, plan->kind == CANVAS_PANELS || plan->kind == CANVAS_FRAMES
                                        ? floorf(size * 0.6F)
                                    : plan->kind == CANVAS_LINES ? 2
                                                                 : size};
    if (plan->kind == CANVAS_BARS) *(index % 2 ? &sprite->size.x : &sprite->size.y) = 1;
    sprite->flip_x = plan->mirrored;
    sprite->position.x = wander(random, canvas->width, sprite->size.x, number, plan->smooth);
    sprite->position.y = wander(random, canvas->height, sprite->size.y, number, plan->smooth);
    if (plan->in_grid) {
        int columns = canvas->width / plan->side + 1, row = index / columns,
            scroll = number % plan->side;
        sprite->position = (dio_vec2){(float)(index % columns * plan->side - scroll),
                                      (float)(row * plan->side - scroll)};
    }
    if (plan->turned) sprite->angle = dio_random_range(random, 0.1F, 6) + 0.01F * (float)number;
    if (plan->side) return;
    sprite->position = (dio_vec2){0};
    sprite->size = (dio_vec2){(float)canvas->width, (float)canvas->height};
    sprite->source = (dio_rect){(float)(number * (index + 1) % (canvas->width / 4)), 0,
                                sprite->size.x, sprite->size.y};
    item->texture = is_picture ? index : 0;
}

void canvas_pose(void *shared, int number)
{
    bench_canvas *canvas = shared;
    dio_random random = {1};
    for (int i = 0; i < canvas->plan.count; i++)
        pose_item(canvas, &canvas->items[i], i, &random, number);
}
