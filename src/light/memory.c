/* What has been explored among shapes, at a finer grain than the cells'. A cell is CELL_SEEN as
 * soon as any of it may show. */
#include "light/state.h"

#include <stdlib.h>

enum { MOST_PER_CELL = 16, MOST_BYTES = 1 << 24 };

static int round_up(int value, int step)
{
    return (value + step - 1) / step * step;
}

/* Marks the cells that some bytes show in, through the filter that reads them. */
static void touch_cells(dio_light *light, dio_irect bytes)
{
    int per_cell = light->memory.per_cell, spill = per_cell > 1;
    int right = DIO_MIN((bytes.right - 1 + spill) / per_cell, light->columns - 1);
    int bottom = DIO_MIN((bytes.bottom - 1 + spill) / per_cell, light->rows - 1);
    for (int y = DIO_MAX(bytes.top - spill, 0) / per_cell; y <= bottom; y++)
        for (int x = DIO_MAX(bytes.left - spill, 0) / per_cell; x <= right; x++)
            light->cells[dio_cell_index(light, x, y)] |= CELL_SEEN;
}

static void touch_explored(dio_light *light, dio_irect bytes)
{
    for (int y = bytes.top; y < bytes.bottom; y++) {
        const uint8_t *row = light->memory.bytes + (size_t)y * light->memory.stride;
        for (int x = bytes.left; x < bytes.right; x++) {
            int first = x;
            while (x < bytes.right && row[x]) x++;
            if (x > first) touch_cells(light, (dio_irect){first, y, x, y + 1});
        }
    }
}

void dio_memory_mark_cells(dio_light *light, dio_irect cells)
{
    const dio_memory *memory = &light->memory;
    light->explorers.count = 0;
    for (int y = cells.top; y < cells.bottom; y++)
        for (int x = cells.left; x < cells.right; x++)
            light->cells[dio_cell_index(light, x, y)] &= ~(uint32_t)CELL_SEEN;
    touch_explored(light, (dio_irect){DIO_MAX(cells.left * memory->per_cell - 1, 0),
                                      DIO_MAX(cells.top * memory->per_cell - 1, 0),
                                      DIO_MIN(cells.right * memory->per_cell + 1, memory->columns),
                                      DIO_MIN(cells.bottom * memory->per_cell + 1, memory->rows)});
}

static void fill(dio_memory *memory, dio_rect area, bool seen)
{
    float per_cell = (float)memory->per_cell;
    int left = (int)dio_clamp(area.x * per_cell, 0, (float)memory->columns);
    int right = (int)ceilf(dio_clamp((area.x + area.w) * per_cell, 0, (float)memory->columns));
    int bottom = (int)ceilf(dio_clamp((area.y + area.h) * per_cell, 0, (float)memory->rows));
    for (int y = (int)dio_clamp(area.y * per_cell, 0, (float)memory->rows);
         y < bottom && left < right; y++)
        memset(memory->bytes + (size_t)y * memory->stride + left, seen ? 255 : 0,
               (size_t)(right - left));
}

void dio_memory_set(dio_light *light, dio_rect area, bool seen)
{
    fill(&light->memory, area, seen);
    dio_memory_mark_cells(light, dio_cells_touched(light, (dio_rect){area.x - 1, area.y - 1,
                                                                     area.w + 2, area.h + 2}));
    light->field.has_history = false;
}

bool dio_memory_open(dio_light *light)
{
    int per_cell = MOST_PER_CELL;
    while (per_cell > 1 && (size_t)light->columns * light->rows * per_cell * per_cell > MOST_BYTES)
        per_cell /= 2;
    dio_memory memory = {NULL, per_cell, light->columns * per_cell, light->rows * per_cell, 0};
    memory.stride = round_up(memory.columns + 1, DIO_BLOCK_WIDTH);
    memory.bytes =
        calloc((size_t)round_up(memory.rows + 1, DIO_BLOCK_HEIGHT), (size_t)memory.stride);
    if (!memory.bytes) return false;
    for (int y = 0; y < light->rows; y++)
        for (int x = 0; x < light->columns; x++)
            if (light->cells[dio_cell_index(light, x, y)] & CELL_SEEN)
                fill(&memory, (dio_rect){(float)x, (float)y, 1, 1}, true);
    light->memory = memory;
    return true;
}

void dio_memory_close(dio_light *light)
{
    for (int y = 0; y < light->rows; y++)
        for (int x = 0; x < light->columns; x++)
            if (!dio_memory_holds(light, (dio_vec2){(float)x + 0.5F, (float)y + 0.5F}))
                light->cells[dio_cell_index(light, x, y)] &= ~(uint32_t)CELL_SEEN;
    free(light->memory.bytes);
    light->memory = (dio_memory){0};
}

bool dio_memory_holds(const dio_light *light, dio_vec2 place)
{
    const dio_memory *memory = &light->memory;
    int x = (int)dio_clamp(place.x * (float)memory->per_cell, 0, (float)memory->columns - 1);
    int y = (int)dio_clamp(place.y * (float)memory->per_cell, 0, (float)memory->rows - 1);
    return memory->bytes[(size_t)y * memory->stride + x] != 0;
}

static void explore_by(dio_light *light, const dio_casting *casting, const dio_cast *cast)
{
    const dio_memory *memory = &light->memory;
    for (int y = cast->box.top & -DIO_BLOCK_HEIGHT; y < cast->box.bottom; y += DIO_BLOCK_HEIGHT) {
        for (int x = cast->box.left & -DIO_BLOCK_WIDTH; x < cast->box.right;
             x += DIO_WINDOW_BLOCKS * DIO_BLOCK_WIDTH) {
            for (uint32_t risen = light->kernels->explore(casting, cast, memory, x, y); risen;
                 risen &= risen - 1) {
                int left = x + __builtin_ctz(risen) * DIO_BLOCK_WIDTH;
                touch_explored(light, (dio_irect){left, y,
                                                  DIO_MIN(left + DIO_BLOCK_WIDTH, memory->columns),
                                                  DIO_MIN(y + DIO_BLOCK_HEIGHT, memory->rows)});
            }
        }
    }
}

static bool is_same_sight(const dio_beam *a, const dio_beam *b)
{
    return a->position.x == b->position.x && a->position.y == b->position.y &&
           a->facing.x == b->facing.x && a->facing.y == b->facing.y && a->radius == b->radius &&
           a->halo == b->halo && a->outer_cos == b->outer_cos;
}

/* A viewer that has not changed, among walls that have not, finds nothing new. */
static bool find_newcomers(dio_light *light)
{
    size_t known = light->explorers.count;
    light->newcomers.count = light->explorers.count = 0;
    for (size_t i = 0; i < light->beams.count && light->beams.items[i].ray == RAY_SIGHT; i++) {
        const dio_beam *beam = &light->beams.items[i];
        bool is_new = i >= known || !is_same_sight(beam, &light->explorers.items[i]);
        if ((is_new && !DIO_PUSH(light->newcomers, *beam)) || !DIO_PUSH(light->explorers, *beam))
            return false;
    }
    return true;
}

void dio_memory_explore(dio_light *light)
{
    const dio_memory *memory = &light->memory;
    float step = 1 / (float)memory->per_cell;
    dio_lattice lattice = {
        {step / 2, step / 2}, {step, 0}, {0, step}, memory->columns, memory->rows};
    dio_casting casting;
    if (!find_newcomers(light) || !dio_casting_of(light, lattice, light->newcomers.items,
                                                  light->newcomers.count, 1, &casting)) {
        light->out_of_memory = true;
        light->explorers.count = 0;
        return;
    }
    for (size_t i = 0; i < casting.cast_count; i++) explore_by(light, &casting, &casting.casts[i]);
}
