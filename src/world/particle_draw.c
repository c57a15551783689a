/* Draws particles. Scaling a picture for each costs several times what copying one does, so dots
 * come from a sheet that has them ready at each small width and fraction of a pixel. */
#include "gfx/four.h"
#include "gfx/state.h"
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

_Static_assert(PARTICLE_SLACK >= 3, "columns are read four at a time");

static inline dio_floats floats_of(dio_ints numbers)
{
    return __builtin_convertvector(numbers, dio_floats);
}

static inline dio_ints truncated(dio_floats numbers)
{
    return __builtin_convertvector(numbers, dio_ints);
}

static inline dio_ints choose(dio_ints mask, dio_ints yes, dio_ints no)
{
    return (mask & yes) | (~mask & no);
}

typedef struct dot_rows {
    dio_floats width, side, top;
    dio_ints is_fine;
} dot_rows;

/* For rows from 1, and ROWS + 1 for the top of the large dot. */
static inline dot_rows rows_of(dio_ints row)
{
    /* Sides go 2, 2, 3, 3 and so on to FINE + 1, and then up by one. */
    dio_ints is_fine = row <= 2 * FINE;
    dio_floats before = floats_of(row - 1), fine = dio_least(before, (dio_floats){0} + 2 * FINE),
               coarse = before - fine;
    dio_ints halves = choose(is_fine, row, 2 * (row - FINE));
    dio_floats top = (fine + 1) * (fine + 1) / 4 + fine + coarse * (2 * FINE + 3 + coarse) / 2;
    return (dot_rows){floats_of(halves) / 2, floats_of((halves + 3) >> 1),
                      floats_of(truncated(top)), is_fine};
}

static inline float large_top(void)
{
    return rows_of((dio_ints){ROWS + 1}).top[0];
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
    int height = (int)large_top() + LARGE;
    *sheet = (dio_image){SHEET_WIDTH, height,
                         calloc((size_t)SHEET_WIDTH * (size_t)height, sizeof(dio_color))};
    if (!sheet->pixels) return dio_fail(err, NULL, 0, "out of memory for dots");
    for (int number = 1; number <= ROWS; number++) {
        dot_rows row = rows_of((dio_ints){number});
        int phases = row.is_fine[0] ? 4 : 2, side = (int)row.side[0];
        for (int i = 0; i < phases * phases; i++) {
            int across = i % phases, down = i / phases;
            dio_vec2 centre = {row.width[0] / 2 + ((float)across + 0.5F) / (float)phases,
                               row.width[0] / 2 + ((float)down + 0.5F) / (float)phases};
            paint_dot(sheet, i * side, (int)row.top[0], side, row.width[0], centre);
        }
    }
    paint_dot(sheet, 0, height - LARGE, LARGE, LARGE, (dio_vec2){LARGE / 2.0F, LARGE / 2.0F});
    return true;
}

/* Four particles as they are seen, in pixels. Those that are not shown have zeros. */
typedef struct specks {
    dio_floats x, y, width;
    dio_ints color, shown;
} specks;

/* The square at u, v of the sheet goes to x, y. All are in pixels. */
typedef struct stamps {
    dio_floats u, v, side, x, y;
} stamps;

/* For dots up to COARSE wide. */
static inline stamps stamps_of(const specks *dots)
{
    dio_floats width = dio_least(dots->width, (dio_floats){0} + COARSE);
    dio_ints number =
        choose(width <= FINE, truncated(2 * width + 0.5F), truncated(width + 0.5F) + FINE);
    dot_rows row = rows_of(number - (number == 0));
    /* In quarters of a pixel, from far enough back that truncating rounds down. */
    const int back = 256;
    dio_ints x = truncated((dots->x - row.width / 2 + (float)back) * 4),
             y = truncated((dots->y - row.width / 2 + (float)back) * 4);
    dio_ints phase = choose(row.is_fine, (y & 3) * 4 + (x & 3), (y & 2) + (x >> 1 & 1));
    /* Sampled at pixels' centres, a dot misses its first column or its last; likewise rows. */
    dio_ints trim = (row.width >= FINELY_SAMPLED) & 1, left = x >> 1 & trim, top = y >> 1 & trim;
    return (stamps){floats_of(phase) * row.side + floats_of(left), row.top + floats_of(top),
                    row.side - floats_of(trim), floats_of((x >> 2) + left - back),
                    floats_of((y >> 2) + top - back)};
}

static void draw_dot_as_sprite(dio_gfx *gfx, dio_sprite sprite, const specks *dots,
                               const stamps *ready, int i, float unit)
{
    float width = dots->width[i], side = ready->side[i];
    sprite.tint = (dio_color)dots->color[i];
    if (width >= COARSE + 0.5F) {
        sprite.source = (dio_rect){0, large_top(), LARGE, LARGE};
        sprite.position =
            (dio_vec2){(dots->x[i] - width / 2) * unit, (dots->y[i] - width / 2) * unit};
        sprite.size = (dio_vec2){width * unit, width * unit};
        sprite.paint.filter = DIO_FILTER_LINEAR;
    } else {
        sprite.source = (dio_rect){ready->u[i], ready->v[i], side, side};
        sprite.position = (dio_vec2){ready->x[i] * unit, ready->y[i] * unit};
        sprite.size = (dio_vec2){side * unit, side * unit};
    }
    dio_draw_sprite(gfx, &sprite);
}

/* Once a batch is open for them, small dots go straight into it. */
static void draw_dots(dio_gfx *gfx, const dio_sprite *shared, const specks *fours, size_t count,
                      float unit)
{
    stamps copies[SPRITES_AT_ONCE / 4];
    for (size_t k = 0; k < count; k++) copies[k] = stamps_of(&fours[k]);
    dio_vec2 sheet = dio_texture_size(gfx, shared->texture);
    bool is_sheet = sheet.x == SHEET_WIDTH && sheet.y == large_top() + LARGE;
    dio_pass *pass = gfx->pass;
    if (!pass || !dio_pass_reserve(pass, 4 * count, 0)) return;
    bool is_open = false;
    for (size_t k = 0; k < count; k++) {
        const specks *four = &fours[k];
        dio_ints x = truncated(copies[k].x), y = truncated(copies[k].y),
                 side = truncated(copies[k].side), u = truncated(copies[k].u),
                 v = truncated(copies[k].v);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            if (!four->shown[i]) continue;
            if (is_open && four->width[i] < COARSE + 0.5F) {
                dio_pass_add_stamp(pass, (dio_ints){x[i], y[i], side[i], side[i]},
                                   (dio_ints){u[i], v[i]}, false, shared->z,
                                   dio_premultiply((dio_color)four->color[i]), 0);
                continue;
            }
            draw_dot_as_sprite(gfx, *shared, four, &copies[k], i, unit);
            is_open = is_sheet && dio_is_depth(shared->z) &&
                      dio_pass_continues(pass, shared->texture, &shared->paint, DIO_SHADER_NEAREST);
        }
    }
}

/* From an emitter's own units to pixels. */
typedef struct view {
    dio_vec2 origin, size;
    float scale, unit;     /* pixels to a unit of the world, and units of the frame to a pixel */
    float tallness, reach; /* of a particle, and of its corners from its centre, in widths */
    float behind;          /* seconds */
} view;

static inline dio_floats four_of(const emitter *it, int column, size_t first)
{
    dio_floats four;
    memcpy(&four, it->columns[column] + first, sizeof four);
    return four;
}

static inline specks see_four(const emitter *it, size_t first, dio_color tint, const view *seen)
{
    dio_ints alive = (dio_ints){0, 1, 2, 3} < (int)(it->count - first);
    dio_ints age = truncated(four_of(it, PARTICLE_AGE, first) * (float)AGE_STEPS) & alive;
    const particle_look *a = &it->looks[age[0]], *b = &it->looks[age[1]], *c = &it->looks[age[2]],
                        *d = &it->looks[age[3]];
    dio_ints color = {(int)a->color, (int)b->color, (int)c->color, (int)d->color};
    for (int i = 0; tint != DIO_WHITE && i < 4; i++)
        color[i] = (int)dio_color_multiply((dio_color)color[i], tint);
    dio_floats width = (dio_floats){a->size, b->size, c->size, d->size} *
                       four_of(it, PARTICLE_SCALE, first) * seen->scale,
               reach = width * seen->reach;
    dio_floats x = four_of(it, PARTICLE_X, first) - four_of(it, PARTICLE_VX, first) * seen->behind,
               y = four_of(it, PARTICLE_Y, first) - four_of(it, PARTICLE_VY, first) * seen->behind;
    x = seen->origin.x + x * seen->scale, y = seen->origin.y + y * seen->scale;
    dio_ints shown = alive & (width > 0) & (color >> 24 != 0) & (x > -reach) & (y > -reach) &
                     (x < seen->size.x + reach) & (y < seen->size.y + reach);
    return (specks){(dio_floats)((dio_ints)x & shown), (dio_floats)((dio_ints)y & shown),
                    (dio_floats)((dio_ints)width & shown), color, shown};
}

static void draw_pictures(dio_gfx *gfx, dio_sprite *sprites, const specks *fours, size_t count,
                          const float *angles, const view *seen)
{
    dio_sprite *sprite = sprites;
    for (size_t at = 0; at < 4 * count; at++) {
        const specks *four = &fours[at / 4];
        size_t i = at % 4;
        if (!four->shown[i]) continue;
        float width = four->width[i];
        sprite->tint = (dio_color)four->color[i];
        sprite->position = (dio_vec2){four->x[i] * seen->unit, four->y[i] * seen->unit};
        sprite->size = (dio_vec2){width * seen->unit, width * seen->tallness * seen->unit};
        sprite++->angle = angles[at];
    }
    if (sprite > sprites) dio_draw_sprites(gfx, sprites, (size_t)(sprite - sprites));
}

static void paint_all(const emitter *it, dio_gfx *gfx, const dio_sprite *box, view seen)
{
    bool dots = it->desc.dots,
         over = box->paint.blend == DIO_BLEND_ADD && box->paint.depth == DIO_DEPTH_OVER;
    dio_filter filter = dots              ? DIO_FILTER_NEAREST
                        : it->desc.smooth ? DIO_FILTER_LINEAR
                                          : box->paint.filter;
    dio_sprite sprites[SPRITES_AT_ONCE];
    dio_sprite shared = {.texture = it->desc.texture, .z = box->z};
    if (!dots) shared.pivot = (dio_vec2){0.5F, 0.5F};
    shared.paint = (dio_paint){box->paint.blend, filter, over ? DIO_DEPTH_OVER : DIO_DEPTH_TEST};
    for (size_t i = 0; !dots && i < DIO_MIN(it->count, SPRITES_AT_ONCE); i++) sprites[i] = shared;
    for (size_t first = 0; first < it->count; first += SPRITES_AT_ONCE) {
        /* In short loops, so that the processor works on several fours at a time. */
        specks fours[SPRITES_AT_ONCE / 4];
        size_t count = (DIO_MIN(it->count - first, SPRITES_AT_ONCE) + 3) / 4;
        for (size_t k = 0; k < count; k++) fours[k] = see_four(it, first + 4 * k, box->tint, &seen);
        if (dots)
            draw_dots(gfx, &shared, fours, count, seen.unit);
        else
            draw_pictures(gfx, sprites, fours, count, it->columns[PARTICLE_ANGLE] + first, &seen);
    }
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
