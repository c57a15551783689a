/* A stage's sprites through pixman.
 *
 * Each cell is a premultiplied image of its own, labelled a8r8g8b8, the format with the most fast
 * paths; blending does not care that red and blue are swapped. Unturned discs take the SIMD path
 * for OVER. Turned ones take the affine bilinear fetcher (the "cover" paths only scale), over the
 * box around the disc rather than around its turned square, with PAD, which beats no repeat.
 * An x8r8g8b8 screen, trimming the cells' empty border, and fitting a disc with three or five
 * boxes gain nothing. */
#include "stage.h"

#include "gfx/surface.h"

#include <diorama/math.h>
#include <math.h>
#include <pixman.h>
#include <string.h>

typedef struct peer {
    const bench_stage *stage;
    pixman_image_t *screen;
    pixman_image_t *cells[STAGE_CELL_COUNT];
} peer;

static pixman_image_t *cut_cell(const bench_stage *stage, int index)
{
    pixman_image_t *cell =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, STAGE_CELL, STAGE_CELL, NULL, 0);
    if (!cell) return NULL;
    uint32_t *texels = pixman_image_get_data(cell);
    stage_copy_cell(stage, index, texels);
    for (int i = 0; i < STAGE_CELL * STAGE_CELL; i++) texels[i] = dio_premultiply(texels[i]);
    if (stage->plan.turned) {
        pixman_image_set_filter(cell, PIXMAN_FILTER_BILINEAR, NULL, 0);
        pixman_image_set_repeat(cell, PIXMAN_REPEAT_PAD);
    }
    return cell;
}

static bool open_peer(void *self, const bench_setup *setup, dio_error *err)
{
    peer *p = self;
    p->stage = setup->shared;
    p->screen = pixman_image_create_bits(PIXMAN_a8r8g8b8, STAGE_WIDTH, STAGE_HEIGHT, NULL, 0);
    bool made = p->screen != NULL;
    for (int i = 0; i < STAGE_CELL_COUNT; i++) {
        p->cells[i] = cut_cell(p->stage, i);
        made &= p->cells[i] != NULL;
    }
    return made || dio_fail(err, NULL, 0, "out of memory");
}

static void draw_turned(pixman_image_t *screen, pixman_image_t *cell, const dio_sprite *sprite)
{
    float scale = sprite->size.x / STAGE_CELL;
    dio_vec2 turn = dio_direction(sprite->angle);
    float c = turn.x / scale, s = turn.y / scale;
    /* From pixels, counted from the sprite's middle, to texels. */
    pixman_transform_t transform = {{
        {pixman_double_to_fixed(c), pixman_double_to_fixed(s), pixman_int_to_fixed(STAGE_CELL / 2)},
        {pixman_double_to_fixed(-s), pixman_double_to_fixed(c),
         pixman_int_to_fixed(STAGE_CELL / 2)},
        {0, 0, pixman_fixed_1},
    }};
    pixman_image_set_transform(cell, &transform);

    int reach = (int)lroundf((STAGE_DISC_RADIUS + 0.5F) * scale);
    pixman_image_composite32(PIXMAN_OP_OVER, cell, NULL, screen, -reach, -reach, 0, 0,
                             (int)sprite->position.x - reach, (int)sprite->position.y - reach,
                             2 * reach, 2 * reach);
}

static bool draw(void *self, int number, dio_error *err)
{
    (void)number;
    const peer *p = self;
    if (!pixman_fill(pixman_image_get_data(p->screen), STAGE_WIDTH, 32, 0, 0, STAGE_WIDTH,
                     STAGE_HEIGHT, STAGE_CLEAR))
        return dio_fail(err, NULL, 0, "cannot clear the picture");
    for (int i = 0; i < p->stage->plan.sprite_count; i++) {
        const dio_sprite *sprite = &p->stage->sprites[i];
        pixman_image_t *cell = p->cells[stage_cell_of(sprite)];
        if (p->stage->plan.turned)
            draw_turned(p->screen, cell, sprite);
        else
            pixman_image_composite32(PIXMAN_OP_OVER, cell, NULL, p->screen, 0, 0, 0, 0,
                                     (int)sprite->position.x - STAGE_CELL / 2,
                                     (int)sprite->position.y - STAGE_CELL / 2, STAGE_CELL,
                                     STAGE_CELL);
    }
    return true;
}

static bool read_frame(void *self, dio_color *pixels, dio_error *err)
{
    (void)err;
    const peer *p = self;
    memcpy(pixels, pixman_image_get_data(p->screen), sizeof *pixels * STAGE_WIDTH * STAGE_HEIGHT);
    return true;
}

static void close_peer(void *self)
{
    peer *p = self;
    if (p->screen) pixman_image_unref(p->screen);
    for (int i = 0; i < STAGE_CELL_COUNT; i++)
        if (p->cells[i]) pixman_image_unref(p->cells[i]);
}

const bench_player stage_pixman = {sizeof(peer), open_peer, draw, read_frame, close_peer};
