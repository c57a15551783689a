/* $.light. docs/light.md explains it. */
#include "script/bindings/light.h"

#include <stdlib.h>
#include <string.h>

#define AMOUNT DIO_RANGE(0, 1000)

static bool has_map(dio_call *call)
{
    if (dio_world_light(call->world)) return true;
    dio_throw(call, DIO_ERROR, "there is no map yet; call $.light.map first");
    return false;
}

/* A point, or where a node stands for the light. */
static bool read_spot(dio_call *call, const dio_param *param, dio_value value, void *out)
{
    dio_place *place = out;
    dio_node node;
    if (!has_map(call)) return false;
    if (value.type != DIO_TYPE_STRING && !dio_is_selection(call, value))
        return DIO_READ(call, value, place, place, param->name);
    if (!DIO_READ(call, value, &node, node, param->name)) return false;
    *place =
        (dio_place){dio_node_exists(call->world, node), dio_node_light_point(call->world, node)};
    return true;
}

DIO_KIND(spot, dio_place, read_spot);

DIO_WORDS(view, "isometric", "top", "side");
DIO_OPTIONS(of_tilemap, (view, view), (number, wallHeight, DIO_AT_LEAST(0)));
DIO_TUPLE(tile_size, (number, x, DIO_AT_LEAST(1)), (number, y, DIO_AT_LEAST(1)));
DIO_OPTIONS(of_grid, (view, view), (number, wallHeight, DIO_AT_LEAST(0)), (tile_size, tile),
            (point, origin), (value, walls), (text, solid, DIO_DEFAULT_TEXT("#")),
            (integer, cols, DIO_RANGE(1, DIO_LIGHT_MAX_SIDE)),
            (integer, rows, DIO_RANGE(1, DIO_LIGHT_MAX_SIDE)));

static bool read_grid(dio_call *call, dio_value given, dio_lighting_desc *desc)
{
    of_grid it;
    dio_bytes cells;
    if (!DIO_READ(call, given, &it, of_grid, "options")) return false;
    const dio_value args[] = {it.walls, dio_string(call, it.solid), dio_number(it.cols),
                              dio_number(it.rows), dio_number(DIO_LIGHT_MAX_SIDE)};
    dio_value walls = dio_call_script(call, "wallsOf", args, DIO_COUNT(args));
    if (!DIO_READ(call, dio_get(call, walls, "cols"), &it.cols, integer, "cols",
                  DIO_RANGE(1, DIO_LIGHT_MAX_SIDE)) ||
        !DIO_READ(call, dio_get(call, walls, "rows"), &it.rows, integer, "rows",
                  DIO_RANGE(1, DIO_LIGHT_MAX_SIDE)) ||
        !DIO_READ(call, dio_get(call, walls, "cells"), &cells, bytes, "walls"))
        return false;
    dio_vec2 tile = {32, it.view == DIO_ISOMETRIC ? 16 : 32};
    if (it.has.tile) tile = (dio_vec2){it.tile.x, it.tile.y};
    *desc = (dio_lighting_desc){
        .cells = {it.cols, it.rows, cells.size >= (size_t)it.cols * it.rows ? cells.data : NULL},
        .grid = {it.view, tile, {it.origin.x, it.origin.y}},
        .has_wall_height = it.has.wallHeight,
        .wall_height = (float)it.wallHeight};
    return true;
}

DIO_BINDING(set_map, (value, map), (of_tilemap, options))
{
    dio_error err;
    dio_lighting_desc desc = {.grid.kind = a->options.view,
                              .has_wall_height = a->options.has.wallHeight,
                              .wall_height = (float)a->options.wallHeight};
    if (a->map.type == DIO_TYPE_STRING || dio_is_selection(call, a->map)) {
        if (DIO_READ(call, a->map, &desc.tilemap, node, "the map") && !desc.tilemap.id)
            dio_throw(call, DIO_RANGE_ERROR, "no node matches, so it is not a <tilemap>");
    } else if (a->map.type != DIO_TYPE_NULL) {
        read_grid(call, a->map, &desc);
    }
    if (dio_failed(call)) return DIO_UNDEFINED;
    return dio_self_or_throw(
        call, dio_world_set_light(call->world, a->map.type == DIO_TYPE_NULL ? NULL : &desc, &err),
        DIO_RANGE_ERROR, &err);
}

DIO_OPTIONS(look, (flag, enabled), (flag, sightDiscs), (flag, fog),
            (number, sightBrightness, DIO_RANGE(0, 1)), (number, memoryLevel, DIO_RANGE(0, 1)),
            (number, fadeRate, AMOUNT), (color, cold), (color, warm),
            (number, tracerLength, AMOUNT), (number, muzzleTime, AMOUNT),
            (number, dreadAttack, AMOUNT), (number, dreadRelease, AMOUNT),
            (number, vignette, AMOUNT), (number, grain, AMOUNT), (number, heartbeat, AMOUNT),
            (number, kick, AMOUNT), (number, softness, AMOUNT));

#define LOOK_FIELDS(FIELD)                                                                         \
    FIELD(enabled, enabled), FIELD(sightDiscs, sight_discs), FIELD(fog, fog),                      \
        FIELD(sightBrightness, sight_brightness), FIELD(memoryLevel, memory_level),                \
        FIELD(fadeRate, fade_rate), FIELD(cold, cold), FIELD(warm, warm),                          \
        FIELD(tracerLength, tracer_length), FIELD(muzzleTime, muzzle_seconds),                     \
        FIELD(dreadAttack, dread_attack), FIELD(dreadRelease, dread_release),                      \
        FIELD(vignette, vignette), FIELD(grain, grain), FIELD(heartbeat, heartbeat),               \
        FIELD(kick, kick), FIELD(softness, softness)

DIO_BINDING(set_look, (look, changes))
{
    dio_error err;
    dio_light_look now = dio_world_light_look(call->world);
#define CHANGE(name, field) TAKE(a->changes, name, now.field)
    LOOK_FIELDS(CHANGE);
    return dio_self_or_throw(call, dio_world_set_light_look(call->world, &now, &err), DIO_ERROR,
                             &err);
}

DIO_BINDING(get_look)
{
    dio_light_look now = dio_world_light_look(call->world);
#define SHOW(name, field) .name = now.field, .has.name = DIO_GIVEN
    const look shown = {LOOK_FIELDS(SHOW)};
    return DIO_WRITE(call, look, &shown);
}

DIO_BINDING(to_cell, (spot, place))
{
    if (!a->place.found) return DIO_UNDEFINED;
    dio_vec2 cells = dio_world_to_cells(call->world, a->place.at);
    return DIO_WRITE(call, point, &(dio_point){cells.x, cells.y});
}

DIO_BINDING(to_world, (point, cell, DIO_SPREAD))
{
    if (!has_map(call)) return DIO_UNDEFINED;
    dio_point at = dio_world_from_cells(call->world, (dio_vec2){a->cell.x, a->cell.y});
    return DIO_WRITE(call, point, &at);
}

static int whole(double cells)
{
    return (int)floorf(dio_clamp((float)cells, -1e6F, 1e6F));
}

DIO_BINDING(get_cell, (point, cell, DIO_SPREAD))
{
    if (!has_map(call)) return DIO_UNDEFINED;
    dio_light_cell it = dio_world_light_cell(call->world, whole(a->cell.x), whole(a->cell.y));
    return DIO_OBJECT(call, {"wall", dio_bool(it.wall)}, {"seen", dio_bool(it.seen)},
                      {"sight", dio_number(it.sight)}, {"level", dio_number(it.level)});
}

DIO_BINDING(set_wall, (point, cell, DIO_SPREAD), (flag, on, DIO_DEFAULT(true)))
{
    if (has_map(call)) dio_world_set_wall(call->world, whole(a->cell.x), whole(a->cell.y), a->on);
    return call->self;
}

DIO_BINDING(set_seen, (number, x, DIO_OPTIONAL), (number, y, DIO_OPTIONAL),
            (number, w, DIO_DEFAULT(DIO_LIGHT_MAX_SIDE), DIO_AT_LEAST(0)),
            (number, h, DIO_DEFAULT(DIO_LIGHT_MAX_SIDE), DIO_AT_LEAST(0)))
{
    dio_rect cells = {whole(a->x), whole(a->y), a->w, a->h};
    if (has_map(call)) dio_world_set_seen(call->world, call->count ? &cells : NULL, call->data);
    return call->self;
}

static const char digits[] = "0123456789abcdef";

DIO_BINDING(get_explored)
{
    dio_error err;
    size_t size = 0;
    if (!has_map(call)) return DIO_UNDEFINED;
    uint8_t *bytes = dio_light_save_seen(dio_world_light(call->world), &size, &err);
    char *text = bytes ? dio_scratch(call, 2 * size) : NULL;
    for (size_t i = 0; text && i < 2 * size; i++)
        text[i] = digits[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    free(bytes);
    return text ? dio_string_of(call, text, 2 * size) : dio_throw_no_memory(call);
}

DIO_BINDING(set_explored, (text, saved))
{
    dio_error err;
    size_t size = strspn(a->saved, digits) / 2;
    uint8_t *bytes = has_map(call) ? dio_scratch(call, size + 1) : NULL;
    if (!bytes) return DIO_UNDEFINED;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)((strchr(digits, a->saved[2 * i]) - digits) * 16 +
                             (strchr(digits, a->saved[2 * i + 1]) - digits));
    return dio_self_or_throw(call,
                             dio_light_load_seen(dio_world_light(call->world), bytes, size, &err),
                             DIO_RANGE_ERROR, &err);
}

DIO_BINDING(shows, (spot, place))
{
    return dio_bool(a->place.found && dio_world_light_shows(call->world, a->place.at));
}

DIO_BINDING(line_of_sight, (spot, from), (spot, to))
{
    return dio_bool(a->from.found && a->to.found &&
                    dio_world_line_of_sight(call->world, a->from.at, a->to.at));
}

DIO_OPTIONS(flash_options, (ms, ms, DIO_DEFAULT(150)), LAMP_FIELDS);

DIO_BINDING(flash, (spot, place), (flash_options, options))
{
    dio_lamp lamp = {0};
    TAKE_LAMP(a->options, lamp);
    if (a->place.found) dio_world_flash(call->world, a->place.at, &lamp, (float)a->options.ms);
    return call->self;
}

DIO_OPTIONS(burst, (number, facing, DIO_NULLABLE), (number, height));

DIO_BINDING(muzzle, (spot, place), (burst, options))
{
    if (a->place.found)
        dio_world_muzzle(call->world, a->place.at, (float)a->options.height,
                         facing_of(a->options.has.facing, a->options.facing));
    return call->self;
}

DIO_WORDS(spark_kind, "wall", "hit", "kill", "friendly", "swing", "bladeHit", "bladeAbort");

DIO_BINDING(spark, (spark_kind, kind), (spot, place), (burst, options))
{
    if (a->place.found)
        dio_world_spark(call->world, a->kind, a->place.at, (float)a->options.height,
                        facing_of(a->options.has.facing, a->options.facing));
    return call->self;
}

DIO_OPTIONS(tracer_options, (number, height), (color, color));

DIO_BINDING(tracer, (spot, muzzle), (spot, bullet), (tracer_options, options))
{
    dio_error err;
    if (!a->muzzle.found || !a->bullet.found) return call->self;
    return dio_self_or_throw(call,
                             dio_world_add_tracer(call->world, a->muzzle.at, a->bullet.at,
                                                  (float)a->options.height, a->options.color, &err),
                             DIO_RANGE_ERROR, &err);
}

DIO_WORDS(phase, "windUp", "strike", "recovery");
DIO_OPTIONS(blade_options, (number, facing), (number, height),
            (number, reach, DIO_DEFAULT(1.1), RADIUS),
            (number, arc, DIO_DEFAULT(100), DIO_RANGE(-360, 360)),
            (phase, phase, DIO_DEFAULT(DIO_BLADE_STRIKE)), (number, progress, DIO_DEFAULT(1)));

DIO_BINDING(blade, (spot, place), (blade_options, options))
{
    dio_error err;
    dio_blade swung = {.facing = dio_direction((float)a->options.facing),
                       .height = (float)a->options.height,
                       .reach = not_zero(a->options.reach),
                       .arc_degrees = (float)a->options.arc,
                       .phase = a->options.phase,
                       .progress = (float)a->options.progress};
    if (!a->place.found) return call->self;
    return dio_self_or_throw(call, dio_world_add_blade(call->world, a->place.at, &swung, &err),
                             DIO_RANGE_ERROR, &err);
}

DIO_BINDING(kick, (number, amount, DIO_DEFAULT(3), DIO_AT_LEAST(0)))
{
    if (has_map(call)) dio_light_kick(dio_world_light(call->world), (float)a->amount);
    return call->self;
}

DIO_BINDING(helpless, (number, share, DIO_RANGE(0, 1)))
{
    dio_error err;
    return dio_self_or_throw(call, dio_world_set_helpless(call->world, (float)a->share, &err),
                             DIO_ERROR, &err);
}

DIO_BINDING(dread)
{
    if (!has_map(call)) return DIO_UNDEFINED;
    dio_dread now = dio_light_dread(dio_world_light(call->world));
    return DIO_OBJECT(call, {"level", dio_number(now.level)},
                      {"heartRate", dio_number(now.heart_rate)}, {"pulse", dio_number(now.pulse)},
                      {"beats", dio_number(now.beats)});
}

static const dio_member members[] = {
    {"$.light.map", .call = &set_map},
    {"$.light.look", .call = &set_look, .get = &get_look},
    {"$.light.toCell", .call = &to_cell},
    {"$.light.toWorld", .call = &to_world},
    {"$.light.cell", .call = &get_cell},
    {"$.light.wall", .call = &set_wall},
    {"$.light.reveal", .call = &set_seen, .data = true},
    {"$.light.forget", .call = &set_seen, .data = false},
    {"$.light.explored", .call = &set_explored, .get = &get_explored},
    {"$.light.shows", .call = &shows},
    {"$.light.lineOfSight", .call = &line_of_sight},
    {"$.light.flash", .call = &flash},
    {"$.light.muzzle", .call = &muzzle},
    {"$.light.spark", .call = &spark},
    {"$.light.tracer", .call = &tracer},
    {"$.light.blade", .call = &blade},
    {"$.light.kick", .call = &kick},
    {"$.light.helpless", .call = &helpless},
    {"$.light.dread", .call = &dread},
    {0},
};

const dio_module dio_light_module = {.members = members};
