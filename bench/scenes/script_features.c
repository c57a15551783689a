/* Every other feature through `$`, at a usual size and at ten times that, which should take about
 * ten times as long. The loops are in script_features.js. */
#include "base/array.h"
#include "scripted.h"

DIO_EMBEDDED(script_features_js);
DIO_EMBEDDED(bench_character);
DIO_EMBEDDED(slime_json);
DIO_EMBEDDED(slime_png);
DIO_EMBEDDED(chime_ogg);
DIO_EMBEDDED(crypt_tmx);
DIO_EMBEDDED(crypt_floors);
DIO_EMBEDDED(crypt_floors_normals);
DIO_EMBEDDED(crypt_scenery);
DIO_EMBEDDED(crypt_scenery_normals);

#define FILE_OF(name, embedded)                                                                    \
    {                                                                                              \
        name, embedded, embedded##_size                                                            \
    }

static bool open_times(int times, void *self, const bench_setup *setup, dio_error *err)
{
    const bench_file files[] = {
        FILE_OF("loops.js", script_features_js),
        FILE_OF("keeper.r2d4", bench_character),
        FILE_OF("slime.json", slime_json),
        FILE_OF("slime.png", slime_png),
        FILE_OF("chime.ogg", chime_ogg),
        FILE_OF("crypt.tmx", crypt_tmx),
        FILE_OF("art/floors.png", crypt_floors),
        FILE_OF("art/floors-normals.png", crypt_floors_normals),
        FILE_OF("art/scenery.png", crypt_scenery),
        FILE_OF("art/scenery-normals.png", crypt_scenery_normals),
    };
    const bench_loop_desc *usual = setup->parameters;
    return bench_open_loop(
        self, setup, &(bench_loop_desc){usual->name, times * usual->count, files, DIO_COUNT(files)},
        err);
}

static bool open_usual(void *self, const bench_setup *setup, dio_error *err)
{
    return open_times(1, self, setup, err);
}

static bool open_tenfold(void *self, const bench_setup *setup, dio_error *err)
{
    return open_times(10, self, setup, err);
}

static const bench_player usual = BENCH_LOOP_PLAYER(open_usual),
                          tenfold = BENCH_LOOP_PLAYER(open_tenfold);

#define SIZED(width, height, loop, number, what)                                                   \
    {                                                                                              \
        "feature-" loop, #number " " what, width, height,                                          \
            .parameters = &(const bench_loop_desc){.name = (loop), .count = (number)},             \
            .contenders = {{"diorama", &usual, .mode = BENCH_ONE_THREAD},                          \
                           {"diorama-x10", &tenfold, .mode = BENCH_ONE_THREAD}},                   \
    }
#define SCENE(...) SIZED(0, 0, __VA_ARGS__)
#define DRAWN(...) SIZED(1280, 720, __VA_ARGS__)

const bench_scene bench_feature_scenes[] = {
    SCENE("select-id", 1000, "nodes, each found by its id"),
    SCENE("select-rare", 1000, "nodes, among which 1 in 100 is found by class, 100 times"),
    SCENE("select-one", 1000, "nodes, and as many searches for the only one of a class"),
    SCENE("select-tag", 1000, "nodes, and as many searches for the only one of a tag"),
    SCENE("select-attribute", 1000, "nodes, searched 10 times by class and attribute"),
    SCENE("select-is", 1000, "nodes, each tested with .is"),
    SCENE("select-filter", 1000, "nodes through .filter and .not"),
    SCENE("select-children", 1000, "groups, each with .find, .parent and .children"),
    SCENE("classes", 1000, "nodes that gain and lose a class"),
    SCENE("data", 1000, "nodes given .data and a word as an attribute"),
    SCENE("reparent", 1000, "nodes moved to another parent"),
    SCENE("churn", 1000, "nodes, of which a tenth are replaced"),
    SCENE("handlers", 1000, "nodes that gain and lose a handler"),
    SCENE("handlers-off", 1000, "handlers of one event, added and then removed one by one"),
    SCENE("tweens", 1000, "running tweens of two attributes"),
    SCENE("tween-promises", 1000, "calls of .moveTo that end"),
    SCENE("tween-clear", 1000, "tweens stopped and started again"),
    DRAWN("flashes", 1000, "sprites that flash and shake"),
    SCENE("timers", 1000, "timers that fire"),
    SCENE("timer-cancel", 1000, "timers set and cancelled"),
    SCENE("waits", 1000, "loops that await a wait"),
    SCENE("sequences", 1000, "sequences of a wait and a call"),
    SCENE("scene-restart", 1000,
          "nodes, each with a handler, a tween and a timer, in a scene that restarts"),
    SCENE("scene-push", 1000,
          "nodes, each with a tween and a wait, under a scene that comes and goes"),
    DRAWN("widgets-still", 100, "buttons in a scroll"),
    DRAWN("widgets-change", 100, "buttons in a scroll, of which one changes its text"),
    DRAWN("widgets-focus", 100, "buttons in a scroll, down which the focus moves"),
    DRAWN("widgets-make", 100, "buttons in a scroll, made anew"),
    DRAWN("health-bars", 300, "nodes, each with a bar that changes"),
    SCENE("clickable", 1000, "nodes that listen for clicks"),
    DRAWN("text-still", 300, "short texts"),
    DRAWN("text-change", 300, "numbers that change"),
    DRAWN("text-calls", 300, "calls of $.gfx.text"),
    SCENE("text-measure", 100, "new sentences measured"),
    DRAWN("text-wrap", 100, "sentences in a text that changes and wraps"),
    DRAWN("text-markup", 100, "sentences of markup in a text that changes"),
    DRAWN("text-outline", 100, "translucent texts with outlines"),
    DRAWN("animations", 1000, "sprites that play a sheet's tag"),
    SCENE("sheet-play", 1000, "sprites that change their tag"),
    SCENE("sheet-make", 1000, "sprites of a sheet, made anew"),
    DRAWN("effects-outline", 300, "sprites with outlines"),
    DRAWN("effects-dissolve", 300, "sprites that dissolve"),
    DRAWN("effects-wave", 300, "sprites that wave"),
    DRAWN("effects-palette", 300, "sprites with other palettes"),
    DRAWN("masks", 30, "sprites, each with a mask"),
    SCENE("draw-to", 30, "textures drawn into"),
    SCENE("textures", 100, "textures made and freed"),
    DRAWN("sort-y", 1000, "moving sprites sorted by y"),
    DRAWN("standing", 300, "things with footprints, and as many that move among them"),
    DRAWN("real2d-still", 30, "keepers of 64 pixels that stand still"),
    DRAWN("real2d-walk", 30, "keepers of 64 pixels that walk"),
    DRAWN("real2d-unseen", 100, "keepers that walk out of view"),
    SCENE("real2d-pose", 100, "keepers posed"),
    SCENE("real2d-make", 30, "keepers made anew"),
    DRAWN("emitters-make", 100, "bursts of ten particles"),
    SCENE("tile-edits", 1000, "calls of .setTile"),
    DRAWN("tile-edit-drawn", 65536, "cells in a map that is drawn, of which one changes"),
    SCENE("tile-edit-bodies", 65536, "cells in a map with 100 bodies, of which one changes"),
    DRAWN("tile-edit-lit", 65536, "cells in a lit map, of which one changes"),
    SCENE("tile-reads", 1000, "calls of .tileAt and .cellAt"),
    SCENE("tile-fill", 65536, "cells filled"),
    SCENE("map-make", 65536, "cells in a map made from text"),
    SCENE("map-load", 1, "times the crypt's map, loaded"),
    SCENE("map-again", 1, "times the crypt's map, loaded again after it was removed unchanged"),
    SCENE("sight-lines", 1000, "calls of $.light.lineOfSight"),
    SCENE("sensors", 1000, "pickups, and a tenth as many bullets"),
    SCENE("rays-bodies", 1000, "bodies, each of which casts a short ray"),
    SCENE("rays-ignore", 1000, "bodies, a tenth of which cast a ray that ignores the others"),
    SCENE("short-paths", 30, "paths of ten cells on a map of 256 x 256"),
    SCENE("sound-plays", 100, "sounds played and stopped"),
    SCENE("sound-loops", 300, "placed loops that move"),
    SCENE("store-keys", 1000, "keys of the store set and read"),
    SCENE("store-load", 1000, "records loaded from a save"),
    SCENE("store-reads", 30, "reads of 100 records from the store"),
    SCENE("file-reads", 10, "reads of a JSON file of 2 KB"),
    SCENE("input", 1000, "readings of an action, a direction and the mouse"),
};
const size_t bench_feature_scene_count = DIO_COUNT(bench_feature_scenes);
