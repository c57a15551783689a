/* What the files of <tilemap> share: tilemap.c makes one, tiles.c changes it, and map_info.c
 * describes it. */
#ifndef DIO_SCRIPT_TILEMAP_H
#define DIO_SCRIPT_TILEMAP_H

#include "script/binding.h"

#include <diorama/tilemap.h>

/* NULL if the node has been removed. If it shows no map, that also throws. */
dio_tilemap *dio_script_tilemap(dio_call *call, dio_node node);
/* What .tileInfo gives. */
dio_value dio_tile_info(dio_call *call, const dio_map *map, uint32_t gid);

/* The next layer from `first` that a value means: one of that name, or the nth tile layer. SIZE_MAX
 * if there is none, which throws if it looked at them all. */
size_t dio_find_layer(dio_call *call, const dio_map *map, dio_value which, size_t first);

#define EACH_LAYER(layer, map, which)                                                              \
    for (size_t layer = dio_find_layer(call, map, which, 0); (layer) != SIZE_MAX;                  \
         (layer) = dio_find_layer(call, map, which, (layer) + 1))

DIO_SHARED_KIND(gid, uint32_t); /* a tile's number, with Tiled's flags */

/* spare_maps.c. Has a node's map kept under a key when the node is removed, unless it changes from
 * now on. A key of 0 takes that back. */
void dio_spare_map_mark(dio_world *world, dio_node node, uint64_t key);
/* The caller owns it. NULL if none is kept. */
dio_tilemap *dio_spare_map_take(dio_world *world, uint64_t key);

#endif
