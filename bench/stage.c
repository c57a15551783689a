#include "stage.h"

#include <diorama/math.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TURN ((float)(2 * DIO_PI))
/* From the middle of an equilateral triangle of 200 pixels to a corner. */
#define TRIANGLE_RADIUS 12.41F

void stage_paint_atlas(dio_color *atlas)
{
    for (int y = 0; y < STAGE_ATLAS_SIDE; y++)
        for (int x = 0; x < STAGE_ATLAS_SIDE; x++) {
            int cell = y / STAGE_CELL * STAGE_ATLAS_CELLS + x / STAGE_CELL;
            float dx = x % STAGE_CELL - (STAGE_CELL - 1) / 2.0F;
            float dy = y % STAGE_CELL - (STAGE_CELL - 1) / 2.0F;
            float alpha = dio_clamp((STAGE_DISC_RADIUS - hypotf(dx, dy)) / 3, 0, 1);
            float light = dio_clamp(1.1F - hypotf(dx + 7, dy + 4) / 28, 0.3F, 1);
            dio_color color = (dio_color)lroundf(alpha * 255) << 24;
            for (int channel = 0; channel < 3; channel++) {
                float hue = dio_direction(TURN * (cell / 16.0F + channel / 3.0F)).x;
                color |= (dio_color)(light * (160 + 95 * hue)) << 8 * channel;
            }
            atlas[y * STAGE_ATLAS_SIDE + x] = color;
        }
}

void stage_copy_cell(const bench_stage *stage, int index, dio_color *texels)
{
    int left = index % STAGE_ATLAS_CELLS * STAGE_CELL, top = index / STAGE_ATLAS_CELLS * STAGE_CELL;
    for (int y = 0; y < STAGE_CELL; y++)
        memcpy(texels + y * STAGE_CELL, stage->atlas + (top + y) * STAGE_ATLAS_SIDE + left,
               STAGE_CELL * sizeof *texels);
}

static void paint_skin(dio_color *skin)
{
    for (int y = 0; y < STAGE_SKIN_SIDE; y++)
        for (int x = 0; x < STAGE_SKIN_SIDE; x++)
            skin[y * STAGE_SKIN_SIDE + x] = DIO_RGB(x, y, (x ^ y) & 8 ? 170 : 90);
}

void stage_close(void *shared)
{
    bench_stage *stage = shared;
    free(stage->sprites);
    free(stage->vertices);
    free(stage);
}

void *stage_open(const bench_setup *setup, dio_error *err)
{
    const stage_plan *plan = setup->parameters;
    bench_stage *stage = calloc(1, sizeof *stage);
    if (stage) {
        stage->plan = *plan;
        stage->sprites = calloc(plan->sprite_count, sizeof(dio_sprite));
        stage->vertices = calloc(plan->triangle_count * 3 + 1, sizeof(dio_vertex));
        if (stage->sprites && stage->vertices) {
            stage_paint_atlas(stage->atlas);
            paint_skin(stage->skin);
            return stage;
        }
        stage_close(stage);
    }
    dio_fail(err, NULL, 0, "out of memory");
    return NULL;
}

/* Goes to and fro between half a cell inside either end of a side, 1 to 4 pixels a frame. */
static float bounce(dio_random *random, int side, int number)
{
    uint32_t range = side - STAGE_CELL;
    uint32_t start = dio_random_below(random, 2 * range), speed = 1 + dio_random_below(random, 4);
    uint32_t way = (start + speed * number) % (2 * range);
    return STAGE_CELL / 2.0F + (way < range ? way : 2 * range - way);
}

static dio_vec2 wander(dio_random *random, int number)
{
    float x = bounce(random, STAGE_WIDTH, number);
    return (dio_vec2){x, bounce(random, STAGE_HEIGHT, number)};
}

static float spin(dio_random *random, int number)
{
    float start = dio_random_range(random, 0, TURN);
    return start + dio_random_range(random, -0.05F, 0.05F) * number;
}

static void pose_sprite(const stage_plan *plan, dio_sprite *sprite, dio_random *random, int number)
{
    uint32_t column = dio_random_below(random, STAGE_ATLAS_CELLS);
    uint32_t row = dio_random_below(random, STAGE_ATLAS_CELLS);
    sprite->source = (dio_rect){column * STAGE_CELL, row * STAGE_CELL, STAGE_CELL, STAGE_CELL};
    sprite->position = wander(random, number);
    sprite->pivot = (dio_vec2){0.5F, 0.5F};
    float side = STAGE_CELL * (plan->turned ? dio_random_range(random, 0.5F, 2) : 1);
    sprite->size = (dio_vec2){side, side};
    if (plan->turned) {
        sprite->angle = spin(random, number);
        sprite->paint.filter = DIO_FILTER_LINEAR;
    }
    if (plan->triangle_count) sprite->z = dio_random_range(random, 0.05F, 0.95F);
}

/* Each triangle turns about its middle, slopes a little, and shows its own patch of the skin. */
static void pose_triangle(dio_vertex *corners, dio_random *random, int number)
{
    dio_vec2 middle = wander(random, number);
    float angle = spin(random, number), z = dio_random_range(random, 0.05F, 0.95F);
    float u = dio_random_range(random, 0.1F, 0.9F), v = dio_random_range(random, 0.1F, 0.9F);
    for (int i = 0; i < 3; i++) {
        dio_vec2 rest = dio_direction(TURN * i / 3), now = dio_direction(TURN * i / 3 + angle);
        corners[i] = (dio_vertex){
            .x = middle.x + now.x * TRIANGLE_RADIUS,
            .y = middle.y + now.y * TRIANGLE_RADIUS,
            .z = z + dio_random_range(random, -0.02F, 0.02F),
            .u = u + rest.x * TRIANGLE_RADIUS / STAGE_SKIN_SIDE,
            .v = v + rest.y * TRIANGLE_RADIUS / STAGE_SKIN_SIDE,
            .color = DIO_WHITE,
        };
    }
}

void stage_pose(void *shared, int number)
{
    bench_stage *stage = shared;
    dio_random random = {1};
    for (int i = 0; i < stage->plan.sprite_count; i++)
        pose_sprite(&stage->plan, &stage->sprites[i], &random, number);
    for (int i = 0; i < stage->plan.triangle_count; i++)
        pose_triangle(&stage->vertices[3 * i], &random, number);
}
