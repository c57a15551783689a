#include "sim/field.h"

#include <stdlib.h>

#define LOOK_AHEAD 5 /* tiles */

bool field_create(path_field *field, const squad_map *map, dio_error *err)
{
    size_t cells = (size_t)map->width * (size_t)map->height;
    *field = (path_field){.steps = calloc(2 * cells, sizeof *field->steps)};
    if (!field->steps) return dio_fail(err, NULL, 0, "out of memory");
    field->order = (int32_t *)field->steps + cells;
    return true;
}

void field_free(path_field *field)
{
    free(field->steps);
}

void field_clear(path_field *field)
{
    for (int i = 0; i < field->count; i++) field->steps[field->order[i]] = 0;
    field->count = field->spread = 0;
}

void field_add_source(path_field *field, int cell)
{
    if (field->steps[cell]) return;
    field->steps[cell] = 1;
    field->order[field->count++] = cell;
}

void field_spread(path_field *field, const squad_map *map, int until, uint32_t most)
{
    const int sides[4] = {1, -1, map->width, -map->width};
    const uint8_t *blocks = map->blocks;
    uint32_t *steps = field->steps;
    int32_t *order = field->order;
    int count = field->count, spread = field->spread;
    for (; spread < count && !steps[until] && steps[order[spread]] < most; spread++) {
        int cell = order[spread];
        uint32_t further = steps[cell] + 1;
        for (int i = 0; i < 4; i++) {
            int next = cell + sides[i];
            if (steps[next] | (blocks[next] & BLOCKS_FEET)) continue;
            steps[next] = further;
            order[count++] = next;
        }
    }
    field->count = count;
    field->spread = spread;
}

/* A neighbour one step nearer to a source. Alternating the axis tried first makes diagonals. */
static int downhill(const path_field *field, const squad_map *map, int cell)
{
    const int sides[4] = {1, -1, map->width, -map->width};
    uint32_t here = field->steps[cell];
    for (uint32_t i = 0; i < 4 && here > 1; i++) {
        int next = cell + sides[(i + here * 2) % 4];
        if (field->steps[next] == here - 1) return next;
    }
    return cell;
}

dio_vec2 field_waypoint(const path_field *field, const squad_map *map, dio_vec2 from)
{
    int ahead[LOOK_AHEAD], cell = map_cell(map, from);
    for (int i = 0; i < LOOK_AHEAD; i++) cell = ahead[i] = downhill(field, map, cell);
    /* The very next tile can always be reached, by sliding along the wall. */
    int farthest = LOOK_AHEAD - 1;
    while (farthest > 0 && !map_can_walk(map, from, map_centre(map, ahead[farthest]))) farthest--;
    return map_centre(map, ahead[farthest]);
}
