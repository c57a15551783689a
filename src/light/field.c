/* The field: the light on the ground under the view, on a lattice of a few pixels. It is made when
 * a draw first needs it, and keeps to the map as the view moves, so that shadows do not crawl. */
#include "gfx/state.h"
#include "light/state.h"

#include <stdlib.h>

enum { MOST_TEXELS = 150000, WIDEST_SHIFT = 7 };

static int whole_blocks(float texels, int side)
{
    return ((int)texels + 2 + side) / side * side;
}

/* Moves the history with the lattice, and marks what comes into view as having none. */
static void shift_history(dio_light_field *field, int right, int down)
{
    int columns = field->lattice.columns, rows = field->lattice.rows, kept = columns - abs(right);
    for (int i = 0; (right || down) && i < rows; i++) {
        int y = down > 0 ? i : rows - 1 - i;
        int32_t *row = field->history.items + (size_t)y * columns;
        if (kept <= 0 || y + down < 0 || y + down >= rows) {
            memset(row, -1, (size_t)columns * sizeof *row);
            continue;
        }
        memmove(row + DIO_MAX(-right, 0), row + (ptrdiff_t)down * columns + DIO_MAX(right, 0),
                (size_t)kept * sizeof *row);
        memset(row + (right > 0 ? kept : 0), -1, (size_t)abs(right) * sizeof *row);
    }
}

static bool lay_out(dio_light *light, float scale)
{
    dio_light_field *field = &light->field;
    const dio_projection *p = &light->projection;
    dio_vec2 pixels = {fminf(light->view.x * scale, DIO_MAX_SIDE),
                       fminf(light->view.y * scale, DIO_MAX_SIDE)};
    int shift = 1;
    while (shift < WIDEST_SHIFT &&
           pixels.x * pixels.y > (float)MOST_TEXELS * (float)(1 << 2 * shift))
        shift++;
    float step = (float)(1 << shift), below = dio_clamp(light->overhang * scale, 0, pixels.y);
    dio_vec2 anchor = {rintf(dio_clamp(p->origin.x * scale, -1e9F, 1e9F)),
                       rintf(dio_clamp(p->origin.y * scale, -1e9F, 1e9F))};
    dio_vec2 first = {floorf(-anchor.x / step), floorf(-anchor.y / step)};
    dio_vec2 corner = {dio_clamp(anchor.x + first.x * step, -step, 0),
                       dio_clamp(anchor.y + first.y * step, -step, 0)};
    dio_projection turned = {p->kind, p->tile, {0, 0}};
    dio_lattice lattice = {.origin = dio_unproject(
                               p, (dio_vec2){(corner.x + 0.5F) / scale, (corner.y + 0.5F) / scale}),
                           .across = dio_unproject(&turned, (dio_vec2){step / scale, 0}),
                           .down = dio_unproject(&turned, (dio_vec2){0, step / scale}),
                           .columns = whole_blocks(pixels.x / step, DIO_BLOCK_WIDTH),
                           .rows = whole_blocks((pixels.y + below) / step, DIO_BLOCK_HEIGHT)};

    size_t count = (size_t)lattice.columns * lattice.rows;
    if (!DIO_RESERVE(field->words, 2 * count) || !DIO_RESERVE(field->levels, count) ||
        !DIO_RESERVE(field->history, count))
        return false;
    dio_lattice old = field->lattice;
    const bool has_fog = light->look.fog && dio_has_shapes(light);
    bool goes_on = field->has_history && has_fog == field->has_fog &&
                   old.columns == lattice.columns && old.across.x == lattice.across.x &&
                   old.across.y == lattice.across.y && old.down.y == lattice.down.y;
    size_t kept = goes_on ? DIO_MIN((size_t)old.columns * old.rows, count) : 0;
    memset(field->history.items + kept, -1, (count - kept) * sizeof(int32_t));
    field->lattice = lattice;
    if (goes_on)
        shift_history(field, (int)dio_clamp(first.x - field->first.x, -1e6F, 1e6F),
                      (int)dio_clamp(first.y - field->first.y, -1e6F, 1e6F));
    field->first = first;
    field->has_history = true;
    field->has_fog = has_fog;
    field->map = (dio_field_map){.columns = lattice.columns,
                                 .shift = shift,
                                 .left = (int32_t)corner.x,
                                 .top = (int32_t)corner.y,
                                 .last_x = ((lattice.columns - 1) << shift) - 1,
                                 .last_y = ((lattice.rows - 1) << shift) - 1};
    return true;
}

typedef struct work {
    dio_field_job job;
    const dio_cast_kernels *kernels;
} work;

static void fill_row(void *context, int index, int worker)
{
    const work *it = context;
    it->kernels->fill_field(&it->job, index * DIO_BLOCK_HEIGHT, worker);
}

static bool make(dio_light *light, dio_gfx *gfx)
{
    dio_light_field *field = &light->field;
    float scale = gfx->pass->scale;
    if (!lay_out(light, scale)) return false;
    size_t count = (size_t)field->lattice.columns * field->lattice.rows;
    field->has_directions = gfx->textures.has_normals;
    light->kernels = DIO_KERNEL_PICK(dio_cast_kernels, gfx->info.simd);
    work all = {{.memory = field->has_fog ? &light->memory : NULL,
                 .memory_level = light->look.memory_level,
                 .sight_level = light->sight_level,
                 .fade = light->look.fade_rate > 0
                             ? dio_approach(light->look.fade_rate, field->seconds)
                             : 1,
                 .lamp_reach = light->projection.tile.x * scale / (float)(2 << field->map.shift),
                 .curve = light->curve,
                 .levels = field->levels.items,
                 .gains = field->words.items,
                 .history = field->history.items,
                 .directions = field->has_directions ? field->words.items + count : NULL},
                light->kernels};
    if (!dio_casting_of(light, field->lattice, light->beams.items, light->beams.count,
                        dio_pool_threads(gfx->pool), &all.job.casting))
        return false;
    dio_pool_run(gfx->pool, fill_row, &all, field->lattice.rows / DIO_BLOCK_HEIGHT);
    field->seconds = 0;
    field->scale = scale;
    return true;
}

bool dio_field_ready(dio_light *light, dio_gfx *gfx)
{
    dio_light_field *field = &light->field;
    if (field->scale != gfx->pass->scale && !make(light, gfx)) {
        light->out_of_memory = true;
        return false;
    }
    uint32_t count = (uint32_t)(field->lattice.columns * field->lattice.rows), place;
    if (!dio_effect_store(gfx, field->words.items, count * (size_t)(1 + field->has_directions),
                          &place))
        return false;
    light->lit.field = field->map;
    light->lit.field.gains = place;
    light->lit.field.directions = field->has_directions ? place + count : 0;
    return true;
}

/* Each of the three levels, with a weight up to 256. */
static dio_shade blend(dio_shade from, dio_shade to, uint32_t weight)
{
    uint64_t a = (from & 0x3ff003ff) | (uint64_t)(from & 0xffc00) << 30;
    uint64_t b = (to & 0x3ff003ff) | (uint64_t)(to & 0xffc00) << 30;
    uint64_t sum = (a * (256 - weight) + b * weight) >> 8;
    return (dio_shade)((sum & 0x3ff003ff) | (sum >> 30 & 0xffc00));
}

static dio_shade column_at(const dio_light_field *field, int column, float y)
{
    const dio_field_map *map = &field->map;
    int down =
        (int)(dio_clamp(y - 0.5F - (float)map->top, 0, (float)map->last_y) * 256) >> map->shift;
    const uint32_t *above = field->levels.items + (size_t)(down >> 8) * map->columns +
                            DIO_MIN(DIO_MAX(column, 0), map->columns - 1);
    return blend(above[0], above[map->columns], (uint32_t)down & 255);
}

dio_shade dio_field_at(const dio_light_field *field, dio_vec2 pixel)
{
    const dio_field_map *map = &field->map;
    int across = (int)(dio_clamp(pixel.x - 0.5F - (float)map->left, 0, (float)map->last_x) * 256) >>
                 map->shift;
    return blend(column_at(field, across >> 8, pixel.y),
                 column_at(field, (across >> 8) + 1, pixel.y), (uint32_t)across & 255);
}
