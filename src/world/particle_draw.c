/* Draws particles. Scaling a picture for each costs several times what copying one does, so dots
 * come from a sheet that has them ready at each small width and fraction of a pixel. */
#include "world/emitter.h"
#include "world/lens.h"

#include <stdlib.h>

#define SPRITES_AT_ONCE 128
#define LAG_MARGIN 64 /* units that a particle just out of view may be drawn behind its place */

/* The sheet has a row for each width: in half pixels up to FINE, with 4 x 4 places in a pixel, then
 * in whole pixels up to COARSE, with 2 x 2. Below those is one large dot, to be scaled. */
enum {
    FINELY_SAMPLED = 4, /* below this width */
    FINE = 16,
    COARSE = 32,
    LARGE = 48,
    ROWS = 2 * FINE + COARSE - FINE,
    SHEET_WIDTH = 16 * (FINE + 1)
};

typedef struct dot_row {
    float width;
    int side, phases, top;
} dot_row;

/* For rows from 1, and ROWS + 1 for the top of the large dot. */
static inline dot_row row_of(int row)
{
    /* Sides go 2, 2, 3, 3 and so on to FINE + 1, and then up by one. */
    int fine = DIO_MIN(row - 1, 2 * FINE), coarse = row - 1 - fine;
    int top = (fine + 1) * (fine + 1) / 4 + fine + coarse * (2 * FINE + 3 + coarse) / 2;
    if (row <= 2 * FINE) return (dot_row){(float)row / 2, (row + 1) / 2 + 1, 4, top};
    return (dot_row){(float)(row - FINE), row - FINE + 1, 2, top};
}

/* White, and fading towards its rim. A narrow one is sampled more finely. */
static void paint_dot(dio_image *sheet, int left, int top, int side, float width, dio_vec2 centre)
{
    int samples = width < FINELY_SAMPLED ? 4 : 1;
    for (int i = 0; i < side * side; i++) {
        int x = i % side, y = i / side;
        float sum = 0;
        for (int down = 0; down < samples; down++) {
            for (int across = 0; across < samples; across++) {
                dio_vec2 at = {(float)x + ((float)across + 0.5F) / (float)samples,
                               (float)y + ((float)down + 0.5F) / (float)samples};
                at = dio_vec2_scale(dio_vec2_sub(at, centre), 2 / width);
                float strength = dio_clamp(1 - dio_vec2_dot(at, at), 0, 1);
                sum += strength * strength;
            }
        }
        sheet->pixels[(top + y) * SHEET_WIDTH + left + x] =
            DIO_RGBA(255, 255, 255, 255 * sum / (float)(samples * samples) + 0.5F);
    }
}

bool dio_dot_sheet(dio_image *sheet, dio_error *err)
{
    int large_top = row_of(ROWS + 1).top;
    *sheet =
        (dio_image){SHEET_WIDTH, large_top + LARGE,
                    calloc((size_t)SHEET_WIDTH * (size_t)(large_top + LARGE), sizeof(dio_color))};
    if (!sheet->pixels) return dio_fail(err, NULL, 0, "out of memory for dots");
    for (int number = 1; number <= ROWS; number++) {
        dot_row row = row_of(number);
        for (int i = 0; i < row.phases * row.phases; i++) {
            int across = i % row.phases, down = i / row.phases;
            dio_vec2 centre = {row.width / 2 + ((float)across + 0.5F) / (float)row.phases,
                               row.width / 2 + ((float)down + 0.5F) / (float)row.phases};
            paint_dot(sheet, i * row.side, row.top, row.side, row.width, centre);
        }
    }
    paint_dot(sheet, 0, large_top, LARGE, LARGE, (dio_vec2){LARGE / 2.0F, LARGE / 2.0F});
    return true;
}

/* The centre and the width are in pixels, and it is near the view. */
static inline void stamp(dio_sprite *sprite, dio_vec2 centre, float width, float unit)
{
    if (width >= COARSE + 0.5F) {
        sprite->source = (dio_rect){0, (float)row_of(ROWS + 1).top, LARGE, LARGE};
        sprite->position = (dio_vec2){(centre.x - width / 2) * unit, (centre.y - width / 2) * unit};
        sprite->size = (dio_vec2){width * unit, width * unit};
        sprite->paint.filter = DIO_FILTER_LINEAR;
        return;
    }
    int number = width <= FINE ? (int)(2 * width + 0.5F) : (int)(width + 0.5F) + FINE;
    dot_row row = row_of(DIO_MAX(number, 1));
    /* In quarters of a pixel, from far enough back that truncating rounds down. */
    const int back = 256;
    int x = (int)((centre.x - row.width / 2 + (float)back) * 4),
        y = (int)((centre.y - row.width / 2 + (float)back) * 4);
    int phase = row.phases == 4 ? (y & 3) * 4 + (x & 3) : (y & 2) + (x >> 1 & 1);
    /* A dot that is sampled at pixels' centres misses its first column or its last; likewise rows.
     */
    int trim = row.width >= FINELY_SAMPLED, left = x >> 1 & trim, top = y >> 1 & trim;
    float side = (float)(row.side - trim);
    sprite->source =
        (dio_rect){(float)(phase * row.side + left), (float)(row.top + top), side, side};
    sprite->position =
        (dio_vec2){(float)((x >> 2) + left - back) * unit, (float)((y >> 2) + top - back) * unit};
    sprite->size = (dio_vec2){side * unit, side * unit};
    sprite->paint.filter = DIO_FILTER_NEAREST;
}

/* From an emitter's own units to pixels. */
typedef struct view {
    dio_vec2 origin, size;
    float scale, unit;     /* pixels to a unit of the world, and units of the frame to a pixel */
    float tallness, reach; /* of a particle, and of its corners from its centre, in widths */
    float behind;          /* seconds */
} view;

static void paint_all(const emitter *it, dio_gfx *gfx, const dio_sprite *box, view seen)
{
    bool dots = it->desc.dots,
         over = box->paint.blend == DIO_BLEND_ADD && box->paint.depth == DIO_DEPTH_OVER;
    dio_sprite sprites[SPRITES_AT_ONCE];
    dio_sprite shared = {.texture = it->desc.texture, .z = box->z};
    if (!dots) shared.pivot = (dio_vec2){0.5F, 0.5F};
    shared.paint =
        (dio_paint){box->paint.blend, it->desc.smooth ? DIO_FILTER_LINEAR : box->paint.filter,
                    over ? DIO_DEPTH_OVER : DIO_DEPTH_TEST};
    for (size_t i = 0; i < DIO_MIN(it->count, SPRITES_AT_ONCE); i++) sprites[i] = shared;
    const float *x = it->columns[PARTICLE_X], *y = it->columns[PARTICLE_Y],
                *age = it->columns[PARTICLE_AGE];
    const float *vx = it->columns[PARTICLE_VX], *vy = it->columns[PARTICLE_VY],
                *scale = it->columns[PARTICLE_SCALE];
    size_t ready = 0;
    for (size_t i = 0; i < it->count; i++) {
        particle_look look = it->looks[(int)(age[i] * AGE_STEPS)];
        float width = look.size * scale[i] * seen.scale, reach = width * seen.reach;
        dio_vec2 at = {seen.origin.x + (x[i] - vx[i] * seen.behind) * seen.scale,
                       seen.origin.y + (y[i] - vy[i] * seen.behind) * seen.scale};
        dio_sprite *sprite = &sprites[ready];
        sprite->tint = dio_color_multiply(look.color, box->tint);
        if (!(width > 0 && sprite->tint >> 24 && at.x > -reach && at.y > -reach &&
              at.x < seen.size.x + reach && at.y < seen.size.y + reach))
            continue;
        if (dots) {
            stamp(sprite, at, width, seen.unit);
        } else {
            sprite->position = dio_vec2_scale(at, seen.unit);
            sprite->size = (dio_vec2){width * seen.unit, width * seen.tallness * seen.unit};
            sprite->angle = it->columns[PARTICLE_ANGLE][i];
        }
        if (++ready < SPRITES_AT_ONCE) continue;
        dio_draw_sprites(gfx, sprites, ready);
        ready = 0;
    }
    if (ready) dio_draw_sprites(gfx, sprites, ready);
}

void dio_particles_paint(void *data, dio_gfx *gfx, const dio_sprite *box, dio_vec2 node_scale)
{
    (void)node_scale;
    const emitter *it = data;
    if (!it->count) return;
    const dio_world *world = it->world;
    const dio_lens *lens = &world->lenses[dio_placement_of(world, dio_slot(it->node))->fixed];
    float density = dio_gfx_get_info(gfx).scale;
    dio_vec2 texels = it->desc.dots ? (dio_vec2){0} : dio_texture_size(gfx, it->desc.texture);
    view seen = {.origin = {it->origin.x * lens->scale - lens->corner.x,
                            it->origin.y * lens->scale - lens->corner.y},
                 .size = dio_vec2_scale(world->view, density),
                 .scale = (float)lens->scale,
                 .unit = 1 / density,
                 .tallness = texels.x > 0 ? texels.y / texels.x : 1,
                 .behind =
                     it->stepped_at == world->clock.steps ? it->seconds * (float)world->lag : 0};
    seen.reach = (1 + seen.tallness) / 2;
    float margin = it->largest_size * it->largest_scale * seen.reach + LAG_MARGIN;
    dio_rect area = {-seen.origin.x / seen.scale - margin, -seen.origin.y / seen.scale - margin,
                     seen.size.x / seen.scale + 2 * margin, seen.size.y / seen.scale + 2 * margin};
    if (it->kernels->any_in(it->columns, (int)it->count, area)) paint_all(it, gfx, box, seen);
}
