#include "view/scenery.h"

#include <stdlib.h>

#define PROP_SYMBOLS "OXMTD!*+>PV" /* in the order of prop_kind */

typedef struct dresser {
    squad_scenery *scenery;
    const squad_map *map;
    const squad_art *art;
    dio_texture atlas;
} dresser;

/* Where a symbol stands in a list of them, or -1. */
static int place_in(const char *symbols, int symbol)
{
    for (int place = 0; symbols[place]; place++)
        if (symbols[place] == symbol) return place;
    return -1;
}

static int floor_style_of(int symbol)
{
    return place_in(".:,%", symbol);
}

static int prop_of(int symbol)
{
    return place_in(PROP_SYMBOLS, symbol);
}

static bool gives_light(int prop)
{
    return prop == TANK || prop == WORK_LAMP || prop == BEACON || prop == HATCH || prop == SWITCH;
}

static int symbol_at(const squad_map *map, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < map->width && y < map->height;
    return inside ? map->symbols[y * map->width + x] : WALL_PLASTER;
}

static bool is_open(const squad_map *map, int x, int y)
{
    return !symbol_is_wall(symbol_at(map, x, y));
}

/* The floor under a thing is the commonest one around it. */
static int floor_under(const squad_map *map, int x, int y)
{
    int best = floor_style_of(symbol_at(map, x, y)), votes[FLOOR_STYLES] = {0};
    if (best >= 0) return best;
    best = CONCRETE;
    for (int i = 0; i < 9; i++) {
        int style = floor_style_of(symbol_at(map, x - 1 + i % 3, y - 1 + i / 3));
        if (style >= 0 && ++votes[style] > votes[best]) best = style;
    }
    return best;
}

/* `slot` is the picture's own place among the layer's sprites. */
static void put(const dresser *work, scenery_layer layer, int x, int y, int slot,
                const picture *shown)
{
    const squad_map *map = work->map;
    work->scenery->cells[((int)layer * map->height + y) * map->width + x] = (uint16_t)(slot + 1);
    work->scenery->sprites[layer][slot] = picture_sprite(shown, work->atlas, (dio_vec2){0, 0});
}

static void dress_wall(const dresser *work, int x, int y, int variant)
{
    const squad_map *map = work->map;
    int style = place_in("#=&", symbol_at(map, x, y)), slot = style * VARIANTS + variant;
    bool backs_floor =
        is_open(map, x - 1, y) || is_open(map, x, y - 1) || is_open(map, x - 1, y - 1);
    bool hides_floor = backs_floor || is_open(map, x - 2, y - 1) || is_open(map, x - 1, y - 2) ||
                       is_open(map, x - 2, y - 2);
    bool faces_floor =
        is_open(map, x + 1, y) || is_open(map, x, y + 1) || is_open(map, x + 1, y + 1);
    if (faces_floor && !hides_floor)
        put(work, LAYER_TALL_WALLS, x, y, slot, &work->art->tall_walls[style][variant]);
    else if (backs_floor || faces_floor || is_open(map, x + 1, y - 1) || is_open(map, x - 1, y + 1))
        put(work, LAYER_LOW_WALLS, x, y, slot, &work->art->low_walls[style][variant]);
    else
        put(work, LAYER_LOW_WALLS, x, y, WALL_STYLES * VARIANTS + variant,
            &work->art->rock[variant]);
}

static void dress_floor(const dresser *work, int x, int y, int variant)
{
    const squad_map *map = work->map;
    squad_scenery *scenery = work->scenery;
    int symbol = symbol_at(map, x, y), style = floor_under(map, x, y),
        prop = floor_style_of(symbol) < 0 ? prop_of(symbol) : -1;
    int shadows = !is_open(map, x - 1, y) * SHADOW_WEST + !is_open(map, x, y - 1) * SHADOW_NORTH;
    put(work, LAYER_FLOOR, x, y, (style * VARIANTS + variant) * SHADOW_MASKS + shadows,
        &work->art->floors[style][variant][shadows]);
    if (symbol == THING_BLOOD)
        put(work, LAYER_LITTER, x, y, PROP_KINDS * VARIANTS + variant,
            &work->art->stains[POOL][variant]);
    if (prop < 0 || prop == MEDKIT) return;
    put(work,
        prop == BODY || prop == BEACON || prop == HATCH || prop == VENT ? LAYER_LITTER
                                                                        : LAYER_PROPS,
        x, y, prop * VARIANTS + variant, &work->art->props[prop][variant].body);
    if (gives_light(prop))
        scenery->fixtures[scenery->fixture_count++] =
            (fixture){map_centre(map, y * map->width + x), (prop_kind)prop, variant};
}

bool scenery_build(squad_scenery *scenery, const squad_map *map, const squad_art *art,
                   dio_texture atlas, dio_error *err)
{
    size_t cells = (size_t)map->width * (size_t)map->height, fixtures = 1;
    bool lights[UINT8_MAX + 1] = {0};
    for (int prop = 0; PROP_SYMBOLS[prop]; prop++)
        lights[(uint8_t)PROP_SYMBOLS[prop]] = gives_light(prop);
    for (size_t i = 0; i < cells; i++) fixtures += lights[(uint8_t)map->symbols[i]];
    *scenery = (squad_scenery){.cells = calloc(cells, LAYER_COUNT * sizeof(uint16_t)),
                               .fixtures = calloc(fixtures, sizeof(fixture))};
    if (!scenery->cells || !scenery->fixtures) return dio_fail(err, NULL, 0, "out of memory");

    static const float heights[LAYER_COUNT] = {0, 0, LOW_WALL, TALL_WALL, LOW_WALL};
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        scenery->layers[layer] =
            (dio_light_tiles){scenery->cells + (size_t)layer * cells, scenery->sprites[layer],
                              MAX_LAYER_SPRITES, heights[layer]};
    dresser work = {scenery, map, art, atlas};
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++) {
            /* The later variants are the striking ones, so they are rarer. */
            uint32_t bits = dio_noise((uint32_t)x, (uint32_t)y, 1);
            int variant = (int)(bits % (bits >> 31 ? VARIANTS : 3));
            (is_open(map, x, y) ? dress_floor : dress_wall)(&work, x, y, variant);
        }
    return true;
}

void scenery_free(squad_scenery *scenery)
{
    free(scenery->cells);
    free(scenery->fixtures);
}
