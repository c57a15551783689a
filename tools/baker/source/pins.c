#include "baker/source/pins.h"

#include "assets/document.h"
#include "baker/source/angles.h"
#include "baker/source/formats.h"
#include "baker/source/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION = 1, MAX_FILE_BYTES = 4 << 20, MAX_PLACE = 1 << 16 };

dio_disk_path bake_pins_path(const bake_desc *desc)
{
    return bake_is_folder(desc->source, desc->path) ? dio_path_join(desc->path, "pins.json")
                                                    : dio_path_format("%s.pins.json", desc->path);
}

static double need_number(dio_document *in, const json_t *at, const char *key)
{
    double number = dio_field_number(in, at, key, NAN);
    if (fabs(number) <= MAX_PLACE) return number;
    dio_document_fail(in, NULL, "%s is %s", key, isnan(number) ? "missing" : "out of range");
    return 0;
}

static bake_saved_pin read_pin(dio_document *in, const json_t *at)
{
    bake_saved_pin pin = {.frame = (int)dio_field_whole(in, at, "frame", 0, 0, MAX_PLACE)};
    const char *clip = dio_field_text(in, at, "clip", NULL);
    dio_error why;
    if (!bake_set_name(&pin.part, dio_field_text(in, at, "part", ""), "the part", &why) ||
        (clip && !bake_set_name(&pin.clip, clip, "the clip", &why)))
        dio_document_fail(in, NULL, "%s", why.message);
    const json_t *ends = dio_field_list(in, at, "ends");
    if (json_array_size(ends) != 2) dio_document_fail(in, NULL, "needs two ends");
    for (int i = 0; i < 2; i++) {
        const json_t *end = json_array_get(ends, i);
        pin.yaws[i] = need_number(in, end, "yaw");
        pin.pitches[i] = dio_field_number(in, end, "pitch", 0);
        pin.at[i] = (dio_vec2){(float)need_number(in, end, "x"), (float)need_number(in, end, "y")};
    }
    return pin;
}

static void read_pins(dio_document *in, const json_t *root, bake_saved_pins *pins)
{
    const json_t *list = dio_field_list(in, root, "pins");
    if (dio_field_number(in, root, "version", VERSION) != VERSION)
        dio_document_fail(in, NULL, "is of another version than %d; a newer Diorama may read it",
                          VERSION);
    if (!list) dio_document_fail(in, NULL, "has no list of pins");
    if (json_array_size(list) > BAKE_MAX_PINS)
        dio_document_fail(in, NULL, "has more than %d pins", BAKE_MAX_PINS);
    for (size_t i = 0; i < json_array_size(list) && !in->failed; i++) {
        char number[24];
        snprintf(number, sizeof number, "%zu", i + 1);
        in->part = "pin", in->part_name = number;
        if (!DIO_PUSH(*pins, read_pin(in, json_array_get(list, i))))
            dio_document_fail(in, NULL, "out of memory");
        in->part = in->part_name = NULL;
    }
}

bool bake_load_pins(const bake_desc *desc, bake_saved_pins *pins, dio_error *err)
{
    dio_disk_path path = bake_pins_path(desc);
    *pins = (bake_saved_pins){0};
    if (!bake_path_exists(desc->source, path.text)) return true;
    size_t size;
    void *text = dio_source_read(desc->source, path.text, MAX_FILE_BYTES, &size, err);
    json_t *root = text ? dio_json_parse(text, size, path.text, err) : NULL;
    free(text);
    if (!root) return false;
    dio_document in = {.path = path.text};
    read_pins(&in, root, pins);
    json_decref(root);
    if (!in.failed) return true;
    free(pins->items);
    *pins = (bake_saved_pins){0};
    return dio_fail(err, NULL, 0, "%s", in.why.message);
}

static json_t *pack_pin(const bake_saved_pin *pin)
{
    json_t *ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] =
            json_pack("{sf so* sf sf}", "yaw", pin->yaws[i], "pitch",
                      pin->pitches[i] != 0 ? json_real(pin->pitches[i]) : NULL, "x",
                      round(pin->at[i].x * 100.0) / 100, "y", round(pin->at[i].y * 100.0) / 100);
    bool in_clip = *pin->clip.text;
    return json_pack("{ss ss* so* s[oo]}", "part", pin->part.text, "clip",
                     in_clip ? pin->clip.text : NULL, "frame",
                     in_clip ? json_integer(pin->frame) : NULL, "ends", ends[0], ends[1]);
}

char *bake_write_pins(const bake_saved_pins *pins)
{
    json_t *root = json_pack("{si s[]}", "version", VERSION, "pins");
    bool packed = root != NULL;
    for (size_t i = 0; packed && i < pins->count; i++)
        packed =
            json_array_append_new(json_object_get(root, "pins"), pack_pin(&pins->items[i])) == 0;
    char *text = packed ? json_dumps(root, JSON_INDENT(1) | JSON_REAL_PRECISION(8)) : NULL;
    json_decref(root);
    return text;
}

int bake_next_drawn(const bake_turnaround *frame, int view, bake_axis axis, int step)
{
    do view = bake_step(frame, view, axis, step);
    while (axis == BAKE_YAW && view != R2D_NONE && !frame->drawn[view]);
    return view != R2D_NONE && frame->drawn[view] ? view : R2D_NONE;
}

static int find_frame(const bake_character *character, const bake_saved_pin *pin)
{
    if (!*pin->clip.text) return 0;
    for (size_t i = 0; i < character->clips.count; i++) {
        const bake_clip *clip = &character->clips.items[i];
        size_t step = (size_t)pin->frame * clip->steps_per_frame;
        if (bake_same_name(&clip->name, &pin->clip) && step < clip->steps.count)
            return clip->steps.items[step].frame;
    }
    return R2D_NONE;
}

int bake_find_pinned(const bake_character *character, const bake_saved_pin *pin,
                     const bake_drawing *ends[2])
{
    int number = find_frame(character, pin);
    if (number == R2D_NONE) return R2D_NONE;
    const bake_turnaround *frame = &character->frames.items[number];
    int part = bake_find_part(frame, &pin->part);
    for (int i = 0; i < 2; i++) {
        int view = bake_find_view(frame, pin->yaws[i], pin->pitches[i]);
        ends[i] =
            part != R2D_NONE && view != R2D_NONE ? frame->parts.items[part].in_view[view] : NULL;
        if (!ends[i]) return R2D_NONE;
    }
    for (int i = 0; i < 4; i++)
        if (bake_next_drawn(frame, ends[0]->view, i / 2, i % 2 ? 1 : -1) == ends[1]->view)
            return number;
    return R2D_NONE;
}

static bool is_on_canvas(const bake_turnaround *frame, dio_vec2 at)
{
    return at.x >= -1 && at.y >= -1 && at.x <= frame->size.x + 1 && at.y <= frame->size.y + 1;
}

/* Returns the pin's frame, or R2D_NONE if it does not fit the art. */
static int place_pin(const bake_character *character, const bake_saved_pin *pin,
                     const bake_drawing *ends[2], dio_vec2 places[2])
{
    int number = bake_find_pinned(character, pin, ends);
    for (int i = 0; i < 2 && number != R2D_NONE; i++) {
        places[i] = bake_from_picture(ends[i], pin->at[i]);
        if (!is_on_canvas(character->frames.items, places[i])) number = R2D_NONE;
    }
    return number;
}

static bool add_marks(bake_turnaround *frame, const bake_drawing *ends[2], const dio_vec2 places[2],
                      size_t index, bool mirrored)
{
    r2d_name name;
    snprintf(name.text, sizeof name.text, "%zu%s", index + 1, mirrored ? " (mirrored)" : "");
    for (int i = 0; i < 2; i++) {
        bake_drawing mark = *ends[i];
        mark.cutout = (dio_cutout){0};
        mark.label.mark = name;
        mark.is_pin = true;
        mark.centre = places[i];
        if (!DIO_PUSH(frame->marks, mark)) return false;
    }
    return true;
}

static bool is_pinned(const bake_turnaround *frame, size_t own_marks, const bake_drawing *ends[2])
{
    const bake_drawing *marks = frame->marks.items;
    for (size_t i = 0; i + 1 < own_marks; i++)
        for (int side = 0; side < 2; side++)
            if (marks[i].is_pin && bake_same_name(&marks[i].label.mark, &marks[i + 1].label.mark) &&
                marks[i].part == ends[0]->part && marks[i].view == ends[side]->view &&
                marks[i + 1].view == ends[!side]->view)
                return true;
    return false;
}

static bool mirror_pins(bake_character *character, const bake_saved_pins *pins, int number)
{
    bake_turnaround *frame = &character->frames.items[number];
    size_t own_marks = frame->marks.count;
    for (size_t i = 0; i < pins->count; i++) {
        bake_saved_pin image = pins->items[i];
        const bake_drawing *ends[2], *others[2];
        dio_vec2 places[2];
        if (place_pin(character, &image, ends, places) != number) continue;
        bake_label label = {.part = image.part};
        bake_mirror_label(&label);
        image.part = label.part;
        for (int k = 0; k < 2; k++) {
            image.yaws[k] = -image.yaws[k];
            places[k].x = frame->size.x - places[k].x;
        }
        if (bake_find_pinned(character, &image, others) == R2D_NONE) continue;
        bool mirrored = false;
        for (int k = 0; k < 2; k++)
            mirrored |= ends[k]->original != R2D_NONE || others[k]->original != R2D_NONE;
        if (mirrored && !is_pinned(frame, own_marks, others) &&
            !add_marks(frame, others, places, i, true))
            return false;
    }
    return true;
}

bool bake_apply_pins(bake_character *character, const bake_saved_pins *pins, dio_error *err)
{
    bake_turnaround *frames = character->frames.items;
    bool applied = true;
    for (size_t i = 0; applied && i < pins->count; i++) {
        const bake_saved_pin *pin = &pins->items[i];
        const bake_drawing *ends[2];
        dio_vec2 places[2];
        int number = place_pin(character, pin, ends, places);
        if (number != R2D_NONE)
            applied = add_marks(&frames[number], ends, places, i, false);
        else
            bake_warn(frames,
                      "pin %zu, on \"%s\" from yaw %g to yaw %g, no longer fits the art, so it is "
                      "left out",
                      i + 1, pin->part.text, pin->yaws[0], pin->yaws[1]);
    }
    for (size_t i = 0; applied && character->desc->mirror && i < character->frames.count; i++)
        applied = mirror_pins(character, pins, (int)i);
    return applied || dio_fail(err, NULL, 0, "out of memory");
}
