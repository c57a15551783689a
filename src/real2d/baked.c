/* Reads version 5, which the baker writes. */
#include "real2d/baked.h"

#include "base/array.h"
#include "real2d/container.h"

#include <SDL3/SDL_stdinc.h>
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
                         uint32_t *count)
{
    uint32_t found = 0;
    float *values = dio_r2d_section(in, key, R2D_F32, stride, &found);
    if (rows != R2D_NONE && found != rows)
        dio_r2d_reject(in, "has %u rows, and must have %lld", found, (long long)rows);
    for (size_t i = 0; !in->failed && i < (size_t)found * stride; i++)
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

static void read_name(r2d_container *in, const json_t *value, r2d_name *name)
{
    const char *text = json_string_value(value);
    if (!text || !*text || strlen(text) >= sizeof name->text)
        dio_r2d_reject(in, "a name must be a string of 1 to %zu bytes", sizeof name->text - 1);
    else
        SDL_strlcpy(name->text, text, sizeof name->text);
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
    model->parts.rows = dio_r2d_allocate(in, count, sizeof(r2d_part));
    model->rigs.rows = dio_r2d_allocate(in, count, sizeof(r2d_rig));
    model->parts.count = model->rigs.count = count;
    for (int i = 0; i < count && !in->failed; i++) {
        json_t *record = json_array_get(list, i);
        r2d_rig *rig = &model->rigs.rows[i];
        dio_r2d_enter(in, "part %d", i);
        read_name(in, dio_r2d_field(in, record, "name", JSON_STRING, true), &rig->name);
        model->parts.rows[i].blend = read_blend(in, record);
        clips[i] = dio_r2d_integer(in, record, "clip", R2D_NONE, count - 1);
        rig->parent = dio_r2d_integer(in, record, "parent", R2D_NONE, count - 1);
        rig->swings = json_is_true(dio_r2d_field(in, record, "swings", JSON_TRUE, false));
        rig->gazes = json_is_true(dio_r2d_field(in, record, "gazes", JSON_TRUE, false));
    }
    for (int i = 0; i < count && !in->failed; i++) {
        dio_r2d_enter(in, "part \"%s\"", model->rigs.rows[i].name.text);
        for (int at = i, steps = 0; at != R2D_NONE && !in->failed; at = clips[at])
            if (steps++ == count) dio_r2d_reject(in, "its clips go round in a circle");
    }
}

static void read_expressions(r2d_container *in, dio_real2d *model)
{
    json_t *list = read_list(in, "expressions", 0, R2D_MAX_EXPRESSIONS);
    model->expressions.count = (uint32_t)json_array_size(list);
    model->expressions.rows = dio_r2d_allocate(in, model->expressions.count, sizeof(r2d_name));
    dio_r2d_enter(in, "expressions");
    for (uint32_t i = 0; i < model->expressions.count && !in->failed; i++)
        read_name(in, json_array_get(list, i), &model->expressions.rows[i]);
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
    views->depths.rows = read_floats(
        in, "depths", 1, (int64_t)views->yaw_count * views->pitch_count * model->parts.count,
        &views->depths.count);
}

static void read_manifold(r2d_container *in, dio_real2d *model)
{
    r2d_manifold *manifold = &model->manifold;
    dio_r2d_enter(in, "%s", "");
    manifold->yaw_order = dio_r2d_integer(in, in->manifest, "yaw_order", 0, R2D_MAX_YAW_ORDER);
    manifold->pitch_order =
        dio_r2d_integer(in, in->manifest, "pitch_order", 0, R2D_MAX_PITCH_ORDER);
    int features = manifold->rank = r2d_feature_count(manifold);
    manifold->parameters = (int)model->parts.count * R2D_RIG_PARAMETERS;
    manifold->basis =
        read_floats(in, "rigs", R2D_RIG_PARAMETERS, (int64_t)features * model->parts.count, NULL);
    manifold->mean = dio_r2d_allocate(in, manifold->parameters, sizeof(float));
    manifold->coefficients = dio_r2d_allocate(in, (size_t)features * features, sizeof(float));
    for (int i = 0; i < features && !in->failed; i++) manifold->coefficients[i * features + i] = 1;
}

static r2d_input read_input(r2d_container *in, const dio_real2d *model, float input, uint32_t row)
{
    if (input >= 0 && input < (float)(R2D_FIRST_EXPRESSION + model->expressions.count) &&
        input == floorf(input))
        return (r2d_input)input;
    dio_r2d_reject(in, "row %u has the input %g, and there is none such", row, input);
    return R2D_YAW;
}

static void read_gates(r2d_container *in, dio_real2d *model)
{
    r2d_gate_row *rows =
        read_floats(in, "gates", sizeof *rows / sizeof(float), R2D_NONE, &model->gates.count);
    model->gates.rows = dio_r2d_allocate(in, model->gates.count, sizeof(r2d_gate));
    for (uint32_t i = 0; i < model->gates.count && !in->failed; i++)
        model->gates.rows[i] = (r2d_gate){read_input(in, model, rows[i].input, i),
                                          true,
                                          rows[i].wrap_from,
                                          {rows[i].rise[0], rows[i].rise[1]},
                                          {rows[i].fall[0], rows[i].fall[1]}};
    free(rows);
}

/* "eye.L@45,-30 blink". The part's name gives way if there is no room. */
static void name_patch(const dio_real2d *model, r2d_patch *patch, uint32_t view, uint32_t variant)
{
    static const char *const states[] = {"", " blink", " mouth"};
    const r2d_views *views = &model->views;
    char suffix[R2D_ID_BYTES], expression[16] = "";
    if (variant >= DIO_COUNT(states))
        snprintf(expression, sizeof expression, " #%u", (unsigned)(variant / DIO_COUNT(states)));
    snprintf(suffix, sizeof suffix - 8, "@%.4g,%.4g%s%s", views->yaws[view % views->yaw_count],
             views->pitches[view / views->yaw_count], expression,
             states[variant % DIO_COUNT(states)]);
    SDL_utf8strlcpy(patch->id, model->rigs.rows[patch->part].name.text,
                    sizeof patch->id - strlen(suffix));
    SDL_strlcat(patch->id, suffix, sizeof patch->id);
}

static void read_patch(r2d_container *in, dio_real2d *model, const uint32_t *row, uint32_t number,
                       const int *clips)
{
    enum { MOST_GATES = 4 + 2 * R2D_MAX_EXPRESSIONS };
    const r2d_views *views = &model->views;
    if (row[R2D_COLUMN_PART] >= model->parts.count ||
        row[R2D_COLUMN_VIEW] >= (uint32_t)(views->yaw_count * views->pitch_count))
        dio_r2d_reject(in, "row %u has a part or a view that there is not", number);
    if (row[R2D_COLUMN_GATES] > MOST_GATES)
        dio_r2d_reject(in, "row %u has more than %d gates", number, MOST_GATES);
    if (in->failed) return;
    r2d_patch *patch = &model->patches.rows[number];
    *patch = dio_r2d_default_patch();
    patch->part = (int)row[R2D_COLUMN_PART];
    patch->clip = clips[patch->part];
    for (int side = 0; side < 4; side++)
        patch->rect[side] = (int)DIO_MIN(row[R2D_COLUMN_RECT + side], INT_MAX);
    patch->first_vertex = patch->first_uv = row[R2D_COLUMN_FIRST_VERTEX];
    patch->vertex_count = row[R2D_COLUMN_VERTICES];
    patch->first_triangle = row[R2D_COLUMN_FIRST_TRIANGLE];
    patch->triangle_count = row[R2D_COLUMN_TRIANGLES];
    patch->first_gate = row[R2D_COLUMN_FIRST_GATE];
    patch->gate_count = row[R2D_COLUMN_GATES];
    patch->motion = (r2d_motion){row[R2D_COLUMN_RANK], row[R2D_COLUMN_FIRST_MODE],
                                 row[R2D_COLUMN_FIRST_COEFFICIENT]};
    name_patch(model, patch, row[R2D_COLUMN_VIEW], row[R2D_COLUMN_VARIANT]);
}

static void find_rivals(r2d_container *in, dio_real2d *model, const uint32_t *rows)
{
    int yaws = model->views.yaw_count, pitches = model->views.pitch_count;
    uint32_t count = model->patches.count;
    uint16_t *drawn =
        dio_r2d_allocate(in, model->views.depths.count, sizeof *drawn); /* a patch + 1 */
    for (uint32_t i = 0; i < 2 * count && !in->failed; i++) {
        r2d_patch *patch = &model->patches.rows[i % count];
        int view = (int)rows[i % count * R2D_PATCH_COLUMNS + R2D_COLUMN_VIEW];
        uint16_t *in_view = drawn + patch->part * yaws * pitches;
        if (i < count && !in_view[view]) in_view[view] = (uint16_t)(i + 1);
        for (int near = 0; near < 9 && i >= count; near++) {
            int row = view / yaws + near / 3 - 1,
                other = row * yaws + (view + yaws + near % 3 - 1) % yaws;
            if (row >= 0 && row < pitches && other != view && in_view[other])
                patch->rivals[patch->rival_count++] = in_view[other] - 1;
        }
    }
    free(drawn);
}

static void read_patches(r2d_container *in, dio_real2d *model, const int *clips)
{
    uint32_t count = 0;
    uint32_t *rows = dio_r2d_section(in, "patches", R2D_U32, R2D_PATCH_COLUMNS, &count);
    if (count > R2D_MAX_PATCHES)
        dio_r2d_reject(in, "has %u rows, and the limit is %d", count, R2D_MAX_PATCHES);
    model->patches.rows = dio_r2d_allocate(in, count, sizeof(r2d_patch));
    model->patches.count = count;
    for (uint32_t i = 0; i < count && !in->failed; i++)
        read_patch(in, model, rows + i * R2D_PATCH_COLUMNS, i, clips);
    find_rivals(in, model, rows);
    free(rows);

    r2d_squash_row *squashes =
        read_floats(in, "squashes", sizeof *squashes / sizeof(float), count, NULL);
    for (uint32_t i = 0; i < count && !in->failed; i++)
        model->patches.rows[i].squash =
            (r2d_squash){read_input(in, model, squashes[i].input, i), squashes[i].rest,
                         squashes[i].scale, squashes[i].shift};
    free(squashes);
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
    read_patches(in, model, clips);
    model->vertices.rows = read_floats(in, "verts", 2, R2D_NONE, &model->vertices.count);
    model->uvs.rows = read_floats(in, "uvs", 2, model->vertices.count, &model->uvs.count);
    model->triangles.rows = dio_r2d_section(in, "tris", R2D_U32, 3, &model->triangles.count);
    model->modes.rows = read_floats(in, "modes", 2, R2D_NONE, &model->modes.count);
    model->coefficients.rows =
        read_floats(in, "coefficients", 1, R2D_NONE, &model->coefficients.count);
    dio_r2d_read_atlas(in, model);
}
