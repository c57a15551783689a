/* Reads baked characters: version 6, which the baker writes, and version 5, which is part of it. */
#include "real2d/baked.h"

#include "base/array.h"
#include "real2d/bands.h"
#include "real2d/container.h"
#include "real2d/evaluate.h"

#include <diorama/strings.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_VALUE 1e9F /* products of two of them are still finite */

static json_t *read_list(r2d_container *in, const char *key, size_t least, size_t most)
{
    dio_r2d_enter(in, "%s", "");
    json_t *list = dio_r2d_field(in, in->manifest, key, JSON_ARRAY, true);
    size_t count = json_array_size(list);
    if (count < least || count > most)
        dio_r2d_reject(in, "\"%s\" has %zu entries, and must have %zu to %zu", key, count, least,
                       most);
    return in->failed ? NULL : list;
}

/* A section of floats. `rows` is how many it must have, or R2D_NONE. */
static void *read_floats(r2d_container *in, const char *key, int stride, int64_t rows,
                         size_t *count)
{
    size_t found = 0;
    float *values = dio_r2d_section(in, key, R2D_F32, stride, &found);
    if (rows != R2D_NONE && found != (size_t)rows)
        dio_r2d_reject(in, "has %zu rows, and must have %lld", found, (long long)rows);
    for (size_t i = 0; !in->failed && i < found * stride; i++)
        if (fabsf(values[i]) > LARGEST_VALUE)
            dio_r2d_reject(in, "row %zu holds %g, which is too large", i / stride, values[i]);
    if (count) *count = found;
    return values;
}

static int read_angles(r2d_container *in, const char *key, double *angles, size_t most, double low,
                       double high)
{
    size_t count = json_array_size(read_list(in, key, 1, most));
    dio_r2d_numbers(in, in->manifest, key, angles, count);
    for (size_t i = 0; i < count; i++)
        if (angles[i] < low || angles[i] >= high || (i > 0 && angles[i] < angles[i - 1] + 1e-3))
            dio_r2d_reject(in, "\"%s\" must ascend, from %g to below %g", key, low, high);
    return (int)count;
}

static r2d_blend read_blend(r2d_container *in, const json_t *record)
{
    static const char *const names[] = R2D_BLEND_NAMES;
    const char *name = dio_r2d_text(in, record, "blend", true);
    for (size_t i = 0; i < DIO_COUNT(names); i++)
        if (!strcmp(name, names[i])) return (r2d_blend)i;
    dio_r2d_reject(in, "\"blend\" is \"%.40s\", and must be normal, multiply or add", name);
    return R2D_NORMAL;
}

static void read_parts(r2d_container *in, dio_real2d *model, int clips[R2D_MAX_RIGS])
{
    json_t *list = read_list(in, "parts", 1, R2D_MAX_RIGS);
    int count = (int)json_array_size(list);
    model->parts.items = dio_r2d_allocate(in, count, sizeof(r2d_part));
    model->rigs.items = dio_r2d_allocate(in, count, sizeof(r2d_rig));
    model->parts.count = model->rigs.count = count;
    for (int i = 0; i < count && !in->failed; i++) {
        json_t *record = json_array_get(list, i);
        r2d_rig *rig = &model->rigs.items[i];
        dio_r2d_enter(in, "part %d", i);
        dio_r2d_read_name(in, dio_r2d_text(in, record, "name", true), &rig->name);
        model->parts.items[i].blend = read_blend(in, record);
        clips[i] = dio_r2d_integer(in, record, "clip", R2D_NONE, count - 1);
        rig->parent = dio_r2d_integer(in, record, "parent", R2D_NONE, count - 1);
        rig->swings = json_is_true(dio_r2d_field(in, record, "swings", JSON_TRUE, false));
        rig->gazes = json_is_true(dio_r2d_field(in, record, "gazes", JSON_TRUE, false));
    }
    for (int i = 0; i < count && !in->failed; i++) {
        dio_r2d_enter(in, "part \"%s\"", model->rigs.items[i].name.text);
        for (int at = i, steps = 0; at != R2D_NONE && !in->failed; at = clips[at])
            if (steps++ == count) dio_r2d_reject(in, "its clips go round in a circle");
    }
}

static void read_expressions(r2d_container *in, dio_real2d *model)
{
    json_t *list = read_list(in, "expressions", 0, R2D_MAX_EXPRESSIONS);
    model->expressions.count = (uint32_t)json_array_size(list);
    model->expressions.items = dio_r2d_allocate(in, model->expressions.count, sizeof(r2d_name));
    dio_r2d_enter(in, "expressions");
    for (uint32_t i = 0; i < model->expressions.count && !in->failed; i++)
        dio_r2d_read_name(in, json_string_value(json_array_get(list, i)),
                          &model->expressions.items[i]);
}

static void read_views(r2d_container *in, dio_real2d *model)
{
    r2d_views *views = &model->views;
    views->yaw_count = read_angles(in, "yaws", views->yaws, R2D_MAX_YAWS, 0, 360);
    views->pitch_count = read_angles(in, "pitches", views->pitches, R2D_MAX_PITCHES, -90, 90);
    if (in->failed) return;
    if (views->pitch_count > 1)
        model->max_pitch_degrees =
            fmax(fabs(views->pitches[0]), fabs(views->pitches[views->pitch_count - 1]));
    model->frame_count = 1;
    if (model->version > 5) {
        model->frame_count = dio_r2d_integer(in, in->manifest, "frames", 1, R2D_MAX_FRAMES);
        views->last_yaw =
            dio_r2d_integer(in, in->manifest, "last_yaw", R2D_NONE, views->yaw_count - 1);
        views->open = views->last_yaw != R2D_NONE;
        if (json_object_get(in->manifest, "cuts"))
            dio_r2d_numbers(in, in->manifest, "cuts", views->cuts, (size_t)views->yaw_count);
        model->camera_pitch =
            fmax(-90, fmin(dio_r2d_number(in, in->manifest, "camera_pitch", 0), 90));
    }
    int64_t count = (int64_t)model->frame_count * views->yaw_count * views->pitch_count *
                    (int64_t)model->parts.count;
    views->depths.rows = read_floats(in, "depths", 1, count, NULL);
    views->depths.count = (uint32_t)count;
}

static void read_manifold(r2d_container *in, dio_real2d *model)
{
    r2d_manifold *manifold = &model->manifold;
    dio_r2d_enter(in, "%s", "");
    manifold->yaw_order = dio_r2d_integer(in, in->manifest, "yaw_order", 0, R2D_MAX_YAW_ORDER);
    manifold->pitch_order =
        dio_r2d_integer(in, in->manifest, "pitch_order", 0, R2D_MAX_PITCH_ORDER);
    int features = manifold->rank = r2d_feature_count(manifold);
    int rigs = model->frame_count * (int)model->parts.count;
    manifold->parameters = rigs * R2D_RIG_PARAMETERS;
    manifold->basis = read_floats(in, "rigs", R2D_RIG_PARAMETERS, (int64_t)features * rigs, NULL);
    manifold->mean = dio_r2d_allocate(in, manifold->parameters, sizeof(float));
}

static r2d_input read_input(r2d_container *in, const dio_real2d *model, float input, uint32_t row)
{
    size_t inputs =
        model->version > 5 ? R2D_INPUT_COUNT : R2D_FIRST_EXPRESSION + model->expressions.count;
    if (input >= 0 && input < (float)inputs && input == floorf(input)) return (r2d_input)input;
    dio_r2d_reject(in, "row %u has the input %g, and there is none such", row, input);
    return R2D_YAW;
}

static void read_gates(r2d_container *in, dio_real2d *model)
{
    r2d_gate_row *rows =
        read_floats(in, "gates", sizeof *rows / sizeof(float), R2D_NONE, &model->gates.count);
    model->gates.items = dio_r2d_allocate(in, model->gates.count, sizeof(r2d_gate));
    for (uint32_t i = 0; i < model->gates.count && !in->failed; i++)
        model->gates.items[i] = (r2d_gate){read_input(in, model, rows[i].input, i),
                                           true,
                                           rows[i].wrap_from,
                                           {rows[i].rise[0], rows[i].rise[1]},
                                           {rows[i].fall[0], rows[i].fall[1]}};
    free(rows);
}

/* "eye.L@45,-30 blink", or "body@45,0/3" in a drawn frame. The part's name gives way if there is no
 * room. */
static void name_patch(const dio_real2d *model, r2d_patch *patch, uint32_t view, uint32_t variant)
{
    static const char *const states[] = {"", " blink", " mouth"};
    const r2d_views *views = &model->views;
    char suffix[R2D_ID_BYTES], expression[16] = "";
    if (variant >= DIO_COUNT(states))
        snprintf(expression, sizeof expression, " #%u", (unsigned)(variant / DIO_COUNT(states)));
    snprintf(suffix, sizeof suffix - 16, "@%.4g,%.4g%s%s", views->yaws[view % views->yaw_count],
             views->pitches[view / views->yaw_count], expression,
             states[variant % DIO_COUNT(states)]);
    if (patch->piece) snprintf(suffix + strlen(suffix), 8, ":%d", patch->piece % 100);
    if (patch->frame) snprintf(suffix + strlen(suffix), 8, "/%d", patch->frame % 10000);
    dio_utf8_copy(patch->id, model->rigs.items[patch->part].name.text,
                  sizeof patch->id - strlen(suffix));
    memcpy(patch->id + strlen(patch->id), suffix, strlen(suffix) + 1);
}

static void read_patch(r2d_container *in, dio_real2d *model, const uint32_t *row, size_t number,
                       const int *clips)
{
    enum { MOST_GATES = 4 + 2 * R2D_MAX_EXPRESSIONS };
    const r2d_views *views = &model->views;
    r2d_patch *patch = &model->patches.items[number];
    if (row[R2D_COLUMN_PART] >= model->parts.count ||
        row[R2D_COLUMN_VIEW] >= (uint32_t)(views->yaw_count * views->pitch_count))
        dio_r2d_reject(in, "row %zu has a part or a view that there is not", number);
    if (row[R2D_COLUMN_GATES] > MOST_GATES)
        dio_r2d_reject(in, "row %zu has more than %d gates", number, MOST_GATES);
    if (row[R2D_COLUMN_FRAME] >= (uint32_t)model->frame_count ||
        (number && (int)row[R2D_COLUMN_FRAME] < patch[-1].frame))
        dio_r2d_reject(in, "row %zu has a frame that there is not, or is out of order", number);
    if (in->failed) return;
    *patch = dio_r2d_default_patch();
    patch->part = (int)row[R2D_COLUMN_PART];
    patch->view = (int)row[R2D_COLUMN_VIEW];
    patch->frame = (int)row[R2D_COLUMN_FRAME];
    patch->piece = (int)DIO_MIN(row[R2D_COLUMN_PIECE], R2D_MAX_PIECES);
    patch->clip = clips[patch->part];
    for (int side = 0; side < 4; side++)
        patch->rect[side] = (int)DIO_MIN(row[R2D_COLUMN_RECT + side], INT_MAX);
    for (int axis = 0; axis < 2; axis++)
        patch->phase[axis] = (int)(row[R2D_COLUMN_PHASE + axis] % (1U << R2D_MAX_LEVELS));
    patch->first_vertex = patch->first_uv = row[R2D_COLUMN_FIRST_VERTEX];
    patch->vertex_count = row[R2D_COLUMN_VERTICES];
    patch->first_triangle = row[R2D_COLUMN_FIRST_TRIANGLE];
    patch->triangle_count = row[R2D_COLUMN_TRIANGLES];
    patch->first_gate = row[R2D_COLUMN_FIRST_GATE];
    patch->gate_count = row[R2D_COLUMN_GATES];
    patch->motion = (r2d_motion){row[R2D_COLUMN_RANK], row[R2D_COLUMN_FIRST_MODE],
                                 row[R2D_COLUMN_FIRST_COEFFICIENT]};
}

static void find_rivals(r2d_container *in, dio_real2d *model)
{
    int yaws = model->views.yaw_count, pitches = model->views.pitch_count;
    size_t count = model->patches.count;
    uint16_t *drawn =
        dio_r2d_allocate(in, model->views.depths.count, sizeof *drawn); /* a patch + 1 */
    for (size_t i = 0; i < 2 * count && !in->failed; i++) {
        r2d_patch *patch = &model->patches.items[i % count];
        int view = patch->view;
        uint16_t *in_view =
            drawn + (patch->frame * model->parts.count + patch->part) * yaws * pitches;
        if (i < count && !in_view[view]) in_view[view] = (uint16_t)(i + 1);
        for (int near = 0; near < 9 && i >= count; near++) {
            int row = view / yaws + near / 3 - 1,
                other = row * yaws + (view + yaws + near % 3 - 1) % yaws;
            bool twice = model->version > 5 && yaws == 2 && near % 3 == 2;
            if (row >= 0 && row < pitches && other != view && in_view[other] && !twice)
                patch->rivals[patch->rival_count++] = in_view[other] - 1;
        }
    }
    free(drawn);
}

/* `first` is the first level, unless this is it. */
static void read_patches(r2d_container *in, dio_real2d *level, const dio_real2d *first,
                         const int *clips)
{
    char key[16] = "patches";
    if (first) snprintf(key, sizeof key, "patches%d", level->level);
    int columns = level->version > 5 ? R2D_PATCH_COLUMNS : R2D_COLUMN_FRAME;
    size_t count = 0;
    uint32_t *rows = dio_r2d_section(in, key, R2D_U32, columns, &count);
    if (count > R2D_MAX_PATCHES)
        dio_r2d_reject(in, "has %zu rows, and the limit is %d", count, R2D_MAX_PATCHES);
    if (first && count != first->patches.count)
        dio_r2d_reject(in, "has %zu rows, and patches has %zu", count, first->patches.count);
    level->patches.items = dio_r2d_allocate(in, count, sizeof(r2d_patch));
    level->patches.count = count;
    for (size_t i = 0; i < count && !in->failed; i++) {
        uint32_t row[R2D_PATCH_COLUMNS] = {0};
        memcpy(row, rows + i * columns, columns * sizeof *row);
        read_patch(in, level, row, i, clips);
        if (in->failed) break;
        if (first)
            memcpy(level->patches.items[i].id, first->patches.items[i].id, R2D_ID_BYTES);
        else
            name_patch(level, &level->patches.items[i], row[R2D_COLUMN_VIEW],
                       row[R2D_COLUMN_VARIANT]);
    }
    find_rivals(in, level);
    free(rows);

    r2d_squash_row *squashes =
        read_floats(in, "squashes", sizeof *squashes / sizeof(float), (int64_t)count, NULL);
    for (uint32_t i = 0; i < count && !in->failed; i++)
        level->patches.items[i].squash =
            (r2d_squash){read_input(in, level, squashes[i].input, i), squashes[i].rest,
                         squashes[i].scale, squashes[i].shift};
    free(squashes);
}

static void read_landmarks(r2d_container *in, dio_real2d *model)
{
    json_t *names = read_list(in, "landmarks", 0, R2D_MAX_LANDMARKS);
    size_t count = 0, landmarks = json_array_size(names);
    r2d_dot_row *rows = read_floats(in, "dots", sizeof *rows / sizeof(float), R2D_NONE, &count);
    if (count > R2D_MAX_DOTS)
        dio_r2d_reject(in, "has %zu rows, and the limit is %d", count, R2D_MAX_DOTS);
    model->landmarks.items = DIO_TAKE(&model->arena, landmarks, r2d_name);
    model->dots.items = in->failed ? NULL : DIO_TAKE(&model->arena, count, r2d_dot);
    if (!model->landmarks.items || !model->dots.items) dio_r2d_reject(in, "out of memory");
    for (size_t i = 0; model->dots.items && i < count && !in->failed; i++) {
        if (rows[i].landmark < 0 || rows[i].landmark >= (float)landmarks || rows[i].patch < 0 ||
            rows[i].patch >= (float)model->patches.count)
            dio_r2d_reject(in, "row %zu has a landmark or a patch that there is not", i);
        else
            model->dots.items[model->dots.count++] =
                (r2d_dot){(uint32_t)rows[i].landmark, (uint32_t)rows[i].patch, rows[i].at};
    }
    free(rows);
    dio_r2d_enter(in, "landmarks");
    for (size_t i = 0; i < landmarks && !in->failed; i++)
        dio_r2d_read_name(in, json_string_value(json_array_get(names, i)),
                          &model->landmarks.items[model->landmarks.count++]);
}

static void read_pixel_art(r2d_container *in, r2d_pixel_art *art)
{
    dio_r2d_enter(in, "%s", "");
    json_t *record = dio_r2d_field(in, in->manifest, "pixel_art", JSON_OBJECT, false);
    if (!record) return;
    dio_r2d_enter(in, "pixel_art");
    art->width =
        dio_r2d_integer(in, record, "width", DIO_REAL2D_MIN_PICTURE_WIDTH, DIO_REAL2D_MAX_WIDTH);
    json_t *palette = dio_r2d_field(in, record, "palette", JSON_ARRAY, true);
    if (json_array_size(palette) > R2D_MAX_PALETTE)
        dio_r2d_reject(in, "has more than %d colours", R2D_MAX_PALETTE);
    for (size_t i = 0; i < json_array_size(palette) && !in->failed; i++)
        art->palette[art->colors++] = dio_r2d_read_color(in, json_array_get(palette, i));
}

static void measure_spring(const dio_real2d *model, r2d_spring *spring)
{
    const r2d_views *views = &model->views;
    for (size_t i = 0; i < model->patches.count; i++) {
        const r2d_patch *patch = &model->patches.items[i];
        if (patch->part != spring->part ||
            (size_t)patch->first_vertex + patch->vertex_count > model->vertices.count ||
            patch->vertex_count > R2D_MAX_PATCH_ROWS)
            continue;
        double angles[R2D_INPUT_COUNT] = {views->yaws[patch->view % views->yaw_count],
                                          views->pitches[patch->view / views->yaw_count]};
        r2d_view view;
        float rig[R2D_RIG_PARAMETERS];
        dio_r2d_make_view(model, angles, &view);
        dio_r2d_get_rig(model, &view, patch->frame, patch->part, rig);
        for (uint32_t k = 0; k < patch->vertex_count; k++)
            spring->length = fmaxf(
                spring->length, dio_vec2_distance(model->vertices.items[patch->first_vertex + k],
                                                  (dio_vec2){rig[R2D_PIVOT_X], rig[R2D_PIVOT_Y]}));
    }
}

/* Comes last, since each smaller level begins as a copy of the first. */
static void read_levels(r2d_container *in, dio_real2d *first, const int *clips)
{
    json_t *list = read_list(in, "levels", 1, R2D_MAX_LEVELS);
    first->band_store = dio_r2d_new_band_store(first);
    if (!first->band_store) dio_r2d_reject(in, "out of memory");
    const dio_real2d pattern = *first;
    dio_real2d *level = first;
    for (int i = 0; i < (int)json_array_size(list) && !in->failed; i++) {
        if (i > 0) {
            level = level->smaller = dio_r2d_allocate(in, 0, sizeof *level);
            if (!level) return;
            *level = pattern;
            level->arena = (dio_arena){0};
            level->level = i;
            read_patches(in, level, first, clips);
        }
        json_t *record = json_array_get(list, (size_t)i);
        dio_r2d_enter(in, "level %d", i);
        level->atlas_width = dio_r2d_integer(in, record, "width", 1, R2D_MAX_ATLAS_SIDE);
        level->atlas_height = dio_r2d_integer(in, record, "height", 1, R2D_MAX_ATLAS_SIDE);
        level->texel_width = dio_r2d_number(in, record, "picture_width", R2D_REQUIRED);
        dio_r2d_read_bands(in, level);
    }
}

void dio_r2d_read_baked(r2d_container *in, dio_real2d *model)
{
    int clips[R2D_MAX_RIGS] = {0};
    dio_r2d_read_canvas(in, model);
    read_parts(in, model, clips);
    read_expressions(in, model);
    read_views(in, model);
    read_manifold(in, model);
    read_gates(in, model);
    read_patches(in, model, NULL, clips);
    model->vertices.items = read_floats(in, "verts", 2, R2D_NONE, &model->vertices.count);
    model->uvs.items = read_floats(in, "uvs", 2, (int64_t)model->vertices.count, &model->uvs.count);
    model->triangles.items = dio_r2d_section(in, "tris", R2D_U32, 3, &model->triangles.count);
    model->modes.items = read_floats(in, "modes", 2, R2D_NONE, &model->modes.count);
    model->coefficients.items =
        read_floats(in, "coefficients", 1, R2D_NONE, &model->coefficients.count);
    if (model->version == 5) {
        dio_r2d_read_atlas(in, model);
        return;
    }
    read_landmarks(in, model);
    read_pixel_art(in, &model->pixel_art);
    dio_r2d_read_rig(in, model);
    for (size_t i = 0; i < model->springs.count && !in->failed; i++)
        measure_spring(model, &model->springs.items[i]);
    read_levels(in, model, clips);
}
