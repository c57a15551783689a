#include "baker/source/source.h"

#include "baker/axis.h"
#include "baker/resize.h"
#include "baker/source/angles.h"
#include "baker/source/clips.h"
#include "baker/source/formats.h"
#include "baker/source/frames.h"
#include "baker/source/parts.h"
#include "baker/source/pins.h"
#include "baker/source/pixel_art.h"
#include "baker/source/shadows.h"

#include <stdlib.h>

enum { MAX_RECIPE_BYTES = 32 << 20 };

/* Sets *own to the recipe in the source file, or to NULL if that is art. */
static bool load_recipe(const bake_desc *desc, json_t **own, dio_error *err)
{
    *own = NULL;
    if (bake_is_folder(desc->source, desc->path)) return true;
    size_t size;
    bake_format format;
    void *bytes = dio_source_read(desc->source, desc->path, BAKE_MAX_FILE_BYTES, &size, err);
    bool read = bytes && bake_find_format(desc->path, bytes, size, &format, err);
    if (read && format == BAKE_JSON) {
        *own = size <= MAX_RECIPE_BYTES ? dio_json_parse(bytes, size, desc->path, err) : NULL;
        if (size > MAX_RECIPE_BYTES) dio_fail(err, NULL, 0, "is over %d bytes", MAX_RECIPE_BYTES);
        read = *own &&
               (json_is_object(*own) || dio_fail(err, NULL, 0, "a recipe must be a JSON object"));
    }
    free(bytes);
    bool sheet = json_object_get(*own, "meta") || json_object_get(*own, "textures");
    if (!read || sheet) json_decref(*own), *own = NULL;
    return read;
}

/* The caller's keys win, also over those of each clip. */
static bool merge_recipes(json_t *root, const bake_desc *desc, bool is_file, dio_error *err)
{
    if (is_file && json_object_get(desc->recipe, "source"))
        return dio_fail(err, NULL, 0, "is a recipe, so it must be the only file");
    const char *name, *key;
    json_t *clip, *value;
    json_object_foreach(json_object_get(root, "clips"), name, clip)
    {
        json_object_foreach(desc->recipe, key, value)
        {
            if (!json_object_get(clip, "keys")) json_object_del(clip, key);
        }
    }
    return ((is_file ||
             json_object_set_new(root, "source", json_string_nocheck(desc->path)) == 0) &&
            (!desc->recipe || json_object_update(root, desc->recipe) == 0)) ||
           dio_fail(err, NULL, 0, "out of memory");
}

static bool arrange(bake_character *self, const bake_recipe *recipe, bake_sources found,
                    dio_error *err)
{
    bake_lineup lineup = recipe->lineup;
    if (lineup == BAKE_LINE_UP_IF_NEEDED && found.registered && !found.loose)
        lineup = BAKE_LEAVE_IN_PLACE;
    if (!bake_lay_out_views(self, err)) return false;
    if (!bake_line_up(self, lineup, found.loose)) return dio_fail(err, NULL, 0, "out of memory");
    bake_find_pixel_art(self, recipe->pixel_art);
    if (!bake_find_shadows(self) || !bake_fill_views(self) || !bake_copy_moments(self))
        return dio_fail(err, NULL, 0, "out of memory");
    if (!bake_sort_parts(self, err) || !bake_resize(self, err)) return false;
    bake_turnaround *frames = self->frames.items;
    bake_find_axis(frames);
    for (size_t i = 1; i < self->frames.count; i++) frames[i].middle = frames->middle;
    if (found.painted) bake_warn_of_slips(frames);
    return true;
}

bool bake_read_character(bake_character *character, const bake_desc *desc, dio_error *err)
{
    *character = (bake_character){.settings = *desc, .desc = &character->settings};
    json_t *root;
    if (!load_recipe(desc, &root, err)) return false;
    bool is_file = root != NULL;
    if (!is_file) root = json_object();
    bake_recipe recipe = {0};
    bake_sources found;
    bake_saved_pins pins = {0};
    bool read =
        merge_recipes(root, desc, is_file, err) &&
        ((bake_read_recipe(&recipe, root, is_file ? desc->path : NULL, &character->settings) &&
          bake_gather_frames(character, &recipe, &found)) ||
         dio_fail(err, NULL, 0, "%s", recipe.in.why.message)) &&
        arrange(character, &recipe, found, err) && bake_load_pins(desc, &pins, err) &&
        bake_apply_pins(character, &pins, err);
    character->rig = json_incref(recipe.rig);
    free(pins.items);
    bake_recipe_free(&recipe);
    json_decref(root);
    return read;
}
