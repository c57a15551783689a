/* The JSON that Aseprite and TexturePacker write beside a sheet, with frames in a hash or an array.
 */
#include "assets/document.h"

#include <diorama/sheet.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_MILLISECONDS 100

typedef struct stored_sheet {
    dio_sheet sheet;
    dio_blocks blocks;
} stored_sheet;

typedef struct reader {
    dio_document file;
    dio_sheet *sheet;
    dio_sheet_frame *frames;
    dio_sheet_tag *tags;
    json_t *frames_by_name;
    size_t steps_left, pixels_left;
} reader;

static dio_vec2 pair(dio_document *file, const json_t *at, const char *first, const char *second)
{
    return (dio_vec2){dio_field_number(file, at, first, 0), dio_field_number(file, at, second, 0)};
}

static dio_rect rectangle(dio_document *file, const json_t *at)
{
    dio_vec2 corner = pair(file, at, "x", "y"), size = pair(file, at, "w", "h");
    if (size.x < 0 || size.y < 0) dio_document_fail(file, at, "a size is negative");
    return (dio_rect){corner.x, corner.y, size.x, size.y};
}

/* Sheets get renamed and moved after export, and Aseprite may write the artist's own path. So the
 * picture is the first of three that can be read and has the stated size, or else can be read. */
static void read_image(reader *in, const json_t *meta, dio_image *image)
{
    dio_document *file = &in->file;
    const char *stated = dio_document_path(file, dio_field_text(file, meta, "image", ""));
    const char *own = strrchr(file->path, '/') ? strrchr(file->path, '/') + 1 : file->path;
    dio_error twin;
    dio_fail(&twin, NULL, 0, "%.*s.png",
             (int)(strrchr(own, '.') ? strrchr(own, '.') - own : (ptrdiff_t)strlen(own)), own);
    const char *paths[] = {
        stated, dio_document_path(file, strrchr(stated, '/') ? strrchr(stated, '/') + 1 : stated),
        dio_document_path(file, twin.message)};
    dio_vec2 size = pair(file, json_object_get(meta, "size"), "w", "h");
    dio_error first = {""}, why;
    for (size_t i = *dio_field_text(file, meta, "image", "") ? 0 : 2; i < 3 && !file->failed; i++) {
        dio_image found;
        if (i && !strcmp(paths[i], stated)) continue;
        if (!dio_source_image(file->source, paths[i], &found, *first.message ? &why : &first))
            continue;
        bool fits = size.x == 0 || (size.x == (float)found.width && size.y == (float)found.height);
        bool better = fits || !image->pixels;
        dio_image_free(better ? image : &found);
        if (better) *image = found;
        if (fits) break;
    }
    if (!image->pixels) dio_document_fail(file, NULL, "picture %s", first.message);
    size_t pixels = (size_t)image->width * (size_t)image->height;
    if (pixels > in->pixels_left)
        dio_document_fail(file, NULL, "a sheet's pictures have at most %d pixels in all",
                          DIO_MAX_IMAGE_PIXELS);
    in->pixels_left -= pixels;
}

static void read_frame(reader *in, const json_t *at, const char *name, int image)
{
    dio_document *file = &in->file;
    size_t index = in->sheet->frame_count++;
    dio_sheet_frame *frame = &in->frames[index];
    file->part = "frame";
    file->part_name = frame->name = dio_document_keep(file, name);
    if (!json_object_get(in->frames_by_name, name))
        json_object_set_new(in->frames_by_name, name, json_integer((json_int_t)index));
    if (!json_is_object(json_object_get(at, "frame")))
        dio_document_fail(file, at, "has no \"frame\" rectangle");

    dio_rect upright = rectangle(file, json_object_get(at, "frame"));
    frame->image = image;
    frame->rotated = dio_field_flag(file, at, "rotated", false);
    frame->source =
        frame->rotated ? (dio_rect){upright.x, upright.y, upright.h, upright.w} : upright;
    const dio_image *picture = &in->sheet->images[image];
    dio_rect source = frame->source;
    if (source.x < 0 || source.y < 0 || source.x + source.w > (float)picture->width ||
        source.y + source.h > (float)picture->height)
        dio_document_fail(file, at, "%g x %g at (%g, %g) is outside the picture, which is %d x %d",
                          source.w, source.h, source.x, source.y, picture->width, picture->height);

    /* Aseprite's inner padding makes the rectangle larger all round than what it holds. */
    dio_rect held = rectangle(file, json_object_get(at, "spriteSourceSize"));
    frame->kept = (dio_rect){held.x, held.y, upright.w, upright.h};
    if (held.w > 0 && upright.w > held.w && upright.w - held.w == upright.h - held.h) {
        frame->kept.x -= floorf((upright.w - held.w) / 2);
        frame->kept.y -= floorf((upright.h - held.h) / 2);
    }
    frame->size = pair(file, json_object_get(at, "sourceSize"), "w", "h");
    if (frame->size.x <= 0 || frame->size.y <= 0)
        frame->size = (dio_vec2){fmaxf(held.x + upright.w, 1), fmaxf(held.y + upright.h, 1)};

    const json_t *pivot = json_object_get(at, json_object_get(at, "anchor") ? "anchor" : "pivot");
    frame->has_pivot = json_is_object(pivot);
    frame->pivot = frame->has_pivot ? pair(file, pivot, "x", "y") : (dio_vec2){0.5F, 0.5F};
    frame->milliseconds = fmax(dio_field_number(file, at, "duration", DEFAULT_MILLISECONDS), 1);
    file->part = NULL;
}

static size_t size_of(const json_t *frames)
{
    return json_array_size(frames) + json_object_size(frames);
}

/* TexturePacker's format for several pictures has them under "textures". */
static void read_pages(reader *in, json_t *root)
{
    dio_document *file = &in->file;
    const json_t *pages = dio_field_list(file, root, "textures");
    size_t page_count = pages ? json_array_size(pages) : 1, count = 0;
    for (size_t i = 0; i < page_count; i++)
        count += size_of(json_object_get(pages ? json_array_get(pages, i) : root, "frames"));
    if (!count) dio_document_fail(file, root, "is not a sprite sheet: it has no \"frames\"");
    if (count > DIO_MAX_SHEET_FRAMES)
        dio_document_fail(file, root, "has %zu frames, but a sheet has at most %d", count,
                          DIO_MAX_SHEET_FRAMES);
    in->sheet->frames = in->frames = dio_document_allocate(file, count, sizeof *in->frames);
    in->sheet->images = dio_document_allocate(file, page_count, sizeof(dio_image));
    for (size_t page = 0; in->sheet->images && page < page_count && !file->failed; page++) {
        json_t *at = pages ? json_array_get(pages, page) : root;
        json_t *frames = json_object_get(at, "frames");
        in->sheet->image_count++;
        read_image(in, pages ? at : json_object_get(root, "meta"), &in->sheet->images[page]);
        void *member = json_object_iter(frames);
        for (size_t i = 0; i < size_of(frames) && !file->failed; i++) {
            const json_t *frame =
                member ? json_object_iter_value(member) : json_array_get(frames, i);
            read_frame(in, frame,
                       member ? json_object_iter_key(member)
                              : dio_field_text(file, frame, "filename", ""),
                       (int)page);
            member = json_object_iter_next(frames, member);
        }
    }
}

static dio_sheet_tag *begin_tag(reader *in, const char *name)
{
    dio_sheet_tag *tag = &in->tags[in->sheet->tag_count++];
    in->file.part = "tag";
    in->file.part_name = tag->name = dio_document_keep(&in->file, name);
    return tag;
}

static int *make_steps(reader *in, dio_sheet_tag *tag, size_t count)
{
    if (!count) dio_document_fail(&in->file, NULL, "has no frames");
    if (count > in->steps_left)
        dio_document_fail(&in->file, NULL, "a sheet's tags have at most %d frames in all",
                          DIO_MAX_SHEET_STEPS);
    in->steps_left -= count;
    int *steps = dio_document_allocate(&in->file, count, sizeof *steps);
    tag->frames = steps;
    tag->frame_count = count;
    return steps;
}

static void read_range_tag(reader *in, const json_t *at)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse",
                                             NULL};
    dio_document *file = &in->file;
    dio_sheet_tag *tag = begin_tag(in, dio_field_text(file, at, "name", ""));
    int last = (int)in->sheet->frame_count - 1;
    int from = (int)dio_field_whole(file, at, "from", -1, 0, last);
    int to = (int)dio_field_whole(file, at, "to", -1, from, last);
    int direction = dio_field_choice(file, at, "direction", directions);
    tag->ping_pong = direction & 2;
    tag->passes = (int)dio_field_whole(file, at, "repeat", 0, 0, UINT16_MAX);
    int *steps = make_steps(in, tag, (size_t)(to - from) + 1);
    for (int i = 0; steps && i <= to - from; i++) steps[i] = direction & 1 ? to - i : from + i;
}

static void read_list_tag(reader *in, const char *name, const json_t *list)
{
    int *steps = make_steps(in, begin_tag(in, name), json_array_size(list));
    for (size_t i = 0; steps && i < json_array_size(list); i++) {
        const char *frame = json_string_value(json_array_get(list, i));
        const json_t *index = frame ? json_object_get(in->frames_by_name, frame) : NULL;
        if (!index)
            dio_document_fail(&in->file, NULL, "there is no frame \"%s\"", frame ? frame : "");
        steps[i] = (int)json_integer_value(index);
    }
}

static void read_tags(reader *in, json_t *root)
{
    const json_t *ranges = dio_field_list(&in->file, json_object_get(root, "meta"), "frameTags");
    json_t *lists = json_object_get(root, "animations"), *list;
    size_t count = json_array_size(ranges) + json_object_size(lists);
    in->sheet->tags = in->tags = dio_document_allocate(&in->file, count, sizeof *in->tags);
    if (!in->tags) return;
    for (size_t i = 0; i < json_array_size(ranges); i++)
        read_range_tag(in, json_array_get(ranges, i));
    const char *name;
    json_object_foreach(lists, name, list) read_list_tag(in, name, list);
    in->file.part = NULL;
}

static void read_slice(dio_document *file, const json_t *at, dio_slice *slice)
{
    file->part = "slice";
    file->part_name = slice->name = dio_document_keep(file, dio_field_text(file, at, "name", ""));
    slice->data = dio_document_keep(file, dio_field_text(file, at, "data", ""));
    const json_t *list = dio_field_list(file, at, "keys");
    slice->key_count = json_array_size(list);
    dio_slice_key *keys = dio_document_allocate(file, slice->key_count, sizeof *keys);
    slice->keys = keys;
    for (size_t i = 0; keys && i < slice->key_count; i++) {
        const json_t *key = json_array_get(list, i), *pivot = json_object_get(key, "pivot");
        keys[i].frame = (int)dio_field_whole(file, key, "frame", 0, 0, INT32_MAX);
        keys[i].bounds = rectangle(file, json_object_get(key, "bounds"));
        keys[i].centre = rectangle(file, json_object_get(key, "center"));
        keys[i].pivot = pivot ? pair(file, pivot, "x", "y")
                              : (dio_vec2){keys[i].bounds.w / 2, keys[i].bounds.h / 2};
    }
}

dio_sheet *dio_sheet_decode(const void *bytes, size_t size, const char *path,
                            const dio_source *source, dio_error *err)
{
    if (size > DIO_MAX_SHEET_BYTES) {
        dio_fail(err, path, 0, "a sheet's file is at most %d MiB", DIO_MAX_SHEET_BYTES >> 20);
        return NULL;
    }
    json_t *root = dio_json_parse(bytes, size, path, err);
    stored_sheet *stored = root ? calloc(1, sizeof *stored) : NULL;
    if (!stored) {
        if (root) dio_fail(err, path, 0, "out of memory");
        json_decref(root);
        return NULL;
    }
    reader in = {.file = {.path = path, .source = source, .blocks = &stored->blocks},
                 .sheet = &stored->sheet,
                 .frames_by_name = json_object(),
                 .steps_left = DIO_MAX_SHEET_STEPS,
                 .pixels_left = DIO_MAX_IMAGE_PIXELS};
    read_pages(&in, root);
    read_tags(&in, root);
    const json_t *list = dio_field_list(&in.file, json_object_get(root, "meta"), "slices");
    in.sheet->slice_count = json_array_size(list);
    dio_slice *slices = dio_document_allocate(&in.file, in.sheet->slice_count, sizeof *slices);
    in.sheet->slices = slices;
    for (size_t i = 0; slices && i < json_array_size(list); i++)
        read_slice(&in.file, json_array_get(list, i), &slices[i]);
    json_decref(in.frames_by_name);
    json_decref(root);
    if (!in.file.failed) return in.sheet;
    if (err) *err = in.file.why;
    dio_sheet_destroy(in.sheet);
    return NULL;
}

dio_sheet *dio_sheet_load(const char *path, const dio_source *source, dio_error *err)
{
    size_t size;
    void *bytes = dio_source_read(source, path, DIO_MAX_SHEET_BYTES, &size, err);
    dio_sheet *sheet = bytes ? dio_sheet_decode(bytes, size, path, source, err) : NULL;
    free(bytes);
    return sheet;
}

void dio_sheet_destroy(dio_sheet *sheet)
{
    if (!sheet) return;
    for (size_t i = 0; i < sheet->image_count; i++) dio_image_free(&sheet->images[i]);
    dio_blocks_free(&((stored_sheet *)sheet)->blocks);
    free(sheet);
}

int dio_sheet_find_frame(const dio_sheet *sheet, const char *name)
{
    size_t length = strlen(name);
    int stem = -1;
    for (size_t i = 0; i < sheet->frame_count; i++) {
        const char *full = sheet->frames[i].name;
        if (strncmp(full, name, length) != 0) continue;
        if (!full[length]) return (int)i;
        if (stem < 0 && full + length == strrchr(full, '.')) stem = (int)i;
    }
    return stem;
}

const dio_sheet_tag *dio_sheet_find_tag(const dio_sheet *sheet, const char *name)
{
    for (size_t i = 0; i < sheet->tag_count; i++)
        if (!strcmp(sheet->tags[i].name, name)) return &sheet->tags[i];
    return NULL;
}

const dio_slice_key *dio_sheet_find_slice(const dio_sheet *sheet, const char *name, int frame)
{
    for (const dio_slice *slice = sheet->slices; slice < sheet->slices + sheet->slice_count;
         slice++) {
        if (strcmp(slice->name, name) != 0) continue;
        const dio_slice_key *found = NULL;
        for (const dio_slice_key *key = slice->keys; key < slice->keys + slice->key_count; key++)
            if (key->frame <= frame && (!found || key->frame >= found->frame)) found = key;
        return found && found->bounds.w > 0 && found->bounds.h > 0 ? found : NULL;
    }
    return NULL;
}

/* Ping-pong does not show the frame at a turn twice. */
static int step_frame(const dio_sheet_tag *tag, size_t cycle_steps, size_t step)
{
    step %= cycle_steps;
    return tag->frames[step < tag->frame_count ? step : cycle_steps - step];
}

int dio_sheet_frame_at(const dio_sheet *sheet, const dio_sheet_tag *tag, int passes,
                       double milliseconds, bool *ended)
{
    size_t count = tag->frame_count;
    bool bounces = tag->ping_pong && count > 1;
    size_t cycle_steps = bounces ? 2 * count - 2 : count;
    *ended = true;
    if (!cycle_steps) return 0;
    double cycle = 0;
    for (size_t step = 0; step < cycle_steps; step++)
        cycle += sheet->frames[step_frame(tag, cycle_steps, step)].milliseconds;
    if (!(milliseconds > 0)) milliseconds = 0;
    double left = fmod(milliseconds, cycle);
    size_t step = 0;
    while (step + 1 < cycle_steps &&
           (left -= sheet->frames[step_frame(tag, cycle_steps, step)].milliseconds) >= 0)
        step++;
    size_t all_steps = bounces ? (size_t)passes * (count - 1) + 1 : (size_t)passes * count;
    double taken = floor(milliseconds / cycle) * (double)cycle_steps + (double)step;
    *ended = passes > 0 && taken >= (double)all_steps;
    return step_frame(tag, cycle_steps, *ended ? all_steps - 1 : step);
}
