/* Path-finding: a flood of walking distances from some tiles, which any number of bodies follow. */
#ifndef SQUAD_SIM_FIELD_H
#define SQUAD_SIM_FIELD_H

#include "sim/map.h"

#define FIELD_NO_CELL 0 /* a corner of the map, which no flood reaches */
#define FIELD_NO_LIMIT UINT32_MAX

typedef struct path_field {
    uint32_t *steps;   /* for each tile: 1 at a source, 0 where the flood has not been */
    int32_t *order;    /* the flooded tiles, nearest first */
    int count, spread; /* how many there are, and how many have had their neighbours flooded */
} path_field;

bool field_create(path_field *field, const squad_map *map, dio_error *err);
void field_free(path_field *field);

/* Costs as much as the last flood did, whatever the map's size. */
void field_clear(path_field *field);
void field_add_source(path_field *field, int cell);
/* Floods on from where it last stopped, until it covers `until` or is `most` steps deep. */
void field_spread(path_field *field, const squad_map *map, int until, uint32_t most);
/* Where a body on a flooded tile should head: the farthest of the next few tiles towards a source
 * that it can walk straight to. */
dio_vec2 field_waypoint(const path_field *field, const squad_map *map, dio_vec2 from);

#endif
