/* A level that starts again loads the map that it has just removed, and decoding its pictures takes
 * several frames' time. So the last maps to be removed unchanged are kept. */
#include "script/bindings/tilemap.h"

#include <diorama/component.h>

#include <string.h>

typedef struct origin {
    uint64_t key, changes; /* the second as it was when the map had been made */
} origin;

typedef struct spares {
    struct spare {
        uint64_t key;
        dio_tilemap *tilemap; /* or NULL */
    } latest[2];
} spares;

static void keep(dio_world *world, void *state, dio_node node, void *data)
{
    spares *all = state;
    const origin *made = data;
    const dio_tilemap *shown = dio_node_tilemap(world, node);
    if (!made->key || !shown || dio_tilemap_changes(shown) != made->changes) return;
    size_t last = 0;
    while (last + 1 < DIO_COUNT(all->latest) && all->latest[last].tilemap) last++;
    dio_tilemap_destroy(all->latest[last].tilemap);
    memmove(all->latest + 1, all->latest, last * sizeof *all->latest);
    all->latest[0] = (struct spare){made->key, dio_node_take_tilemap(world, node)};
}

static void close_spares(dio_world *world, void *state)
{
    (void)world;
    spares *all = state;
    for (size_t i = 0; i < DIO_COUNT(all->latest); i++) dio_tilemap_destroy(all->latest[i].tilemap);
}

static const dio_component origins = {.name = "spare maps",
                                      .state_size = sizeof(spares),
                                      .node_size = sizeof(origin),
                                      .close = close_spares,
                                      .remove = keep};

void dio_spare_map_mark(dio_world *world, dio_node node, uint64_t key)
{
    const dio_tilemap *tilemap = dio_node_tilemap(world, node);
    origin *made =
        key ? dio_node_attach(world, node, &origins, NULL) : dio_node_data(world, node, &origins);
    if (made) *made = tilemap ? (origin){key, dio_tilemap_changes(tilemap)} : (origin){0};
}

dio_tilemap *dio_spare_map_take(dio_world *world, uint64_t key)
{
    spares *all = dio_component_state(world, &origins);
    for (size_t i = 0; all && i < DIO_COUNT(all->latest); i++) {
        dio_tilemap *tilemap = all->latest[i].tilemap;
        if (!tilemap || all->latest[i].key != key) continue;
        all->latest[i].tilemap = NULL;
        return tilemap;
    }
    return NULL;
}

const dio_module dio_spare_maps_module = {0};
