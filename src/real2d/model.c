/* The life of a model, and the checks that let everything else trust it. */
#include "real2d/model.h"

#include <diorama/math.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TEXEL_COORDINATE = 30000 }; /* the rasteriser holds them in 16.16 bits */

dio_real2d *dio_r2d_create(void)
{
    return calloc(1, sizeof(dio_real2d));
}

r2d_patch dio_r2d_default_patch(void)
{
    return (r2d_patch){.ring = R2D_NONE,
                       .offsets = R2D_NONE,
                       .transform = R2D_NONE,
                       .lift = R2D_NONE,
                       .clip = R2D_NONE};
}

/* Frees what a level has of its own, and those after it. */
static void destroy_level(dio_real2d *level)
{
    if (!level) return;
    destroy_level(level->smaller);
    void *arrays[] = {level->patches.items,
                      level->facets.items,
                      level->sectors,
                      level->texels,
                      level->cells,
                      level->replacement_block,
                      level->bands ? NULL : level->atlas};
    for (size_t i = 0; i < DIO_COUNT(arrays); i++) free(arrays[i]);
    dio_arena_release(&level->arena);
    dio_r2d_lease_release(level->lease);
    free(level);
}

void dio_real2d_destroy(dio_real2d *character)
{
    if (!character) return;
    void *arrays[] = {character->manifold.mean,
                      character->manifold.basis,
                      character->manifold.coefficients,
                      character->parts.items,
                      character->gates.items,
                      character->vertices.items,
                      character->uvs.items,
                      character->triangles.items,
                      character->bindings.items,
                      character->weights.items,
                      character->points.items,
                      character->views.depths.rows,
                      character->rigs.items,
                      character->expressions.items,
                      character->modes.items,
                      character->coefficients.items};
    for (size_t i = 0; i < DIO_COUNT(arrays); i++) free(arrays[i]);
    destroy_level(character);
}

static bool check_rows(const char *what, int64_t first, int64_t count, int64_t available,
                       dio_error *err)
{
    if (first >= 0 && first + count <= available) return true;
    return dio_fail(err, NULL, 0, "needs %lld %s from number %lld on, and there are %lld",
                    (long long)count, what, (long long)first, (long long)available);
}

static bool check_optional(const char *what, int first, int64_t count, int64_t available,
                           dio_error *err)
{
    return first == R2D_NONE || check_rows(what, first, count, available, err);
}

static bool check_motion(const dio_real2d *model, const r2d_patch *patch, dio_error *err)
{
    const r2d_motion *motion = &patch->motion;
    int64_t rank = motion->rank;
    if (rank > R2D_MAX_MODES)
        return dio_fail(err, NULL, 0, "has more than %d modes", R2D_MAX_MODES);
    return check_rows("modes", motion->first_mode, rank * patch->vertex_count, model->modes.count,
                      err) &&
           check_rows("coefficients", motion->first_coefficient,
                      rank * r2d_feature_count(&model->manifold), model->coefficients.count, err);
}

static bool check_ranges(const dio_real2d *model, const r2d_patch *patch, dio_error *err)
{
    uint32_t vertices = patch->vertex_count, points = patch->point_count;
    if (vertices > R2D_MAX_PATCH_ROWS || points > R2D_MAX_PATCH_ROWS ||
        patch->triangle_count > R2D_MAX_PATCH_ROWS)
        return dio_fail(err, NULL, 0, "has more than %d vertices, triangles or cage points",
                        R2D_MAX_PATCH_ROWS);
    const int *rect = patch->rect;
    if (rect[0] < 0 || rect[1] < 0 || rect[0] >= rect[2] || rect[1] >= rect[3] ||
        rect[2] > model->atlas_width || rect[3] > model->atlas_height)
        return dio_fail(
            err, NULL, 0, "rect_padded [%d, %d, %d, %d] is empty or not inside the %d x %d atlas",
            rect[0], rect[1], rect[2], rect[3], model->atlas_width, model->atlas_height);
    int parameters = model->manifold.parameters;
    uint32_t bound = r2d_is_baked(model) ? 0 : vertices;
    return check_rows("verts", patch->first_vertex, vertices, model->vertices.count, err) &&
           check_rows("uvs", patch->first_uv, vertices, model->uvs.count, err) &&
           check_motion(model, patch, err) &&
           check_rows("bind_tri rows", patch->first_binding, bound, model->bindings.count, err) &&
           check_rows("bind_w rows", patch->first_binding, bound, model->weights.count, err) &&
           check_rows("tris", patch->first_triangle, patch->triangle_count, model->triangles.count,
                      err) &&
           check_rows("cage points", patch->first_point, points, model->points.count, err) &&
           check_rows("gates", patch->first_gate, patch->gate_count, model->gates.count, err) &&
           check_rows("parts", patch->part, 1, model->parts.count, err) &&
           check_optional("parts", patch->clip, 1, model->parts.count, err) &&
           check_optional("manifold parameters", patch->offsets, 2 * points, parameters, err) &&
           check_optional("manifold parameters", patch->transform, 5, parameters, err) &&
           check_optional("manifold parameters", patch->lift, 1, parameters, err);
}

static bool check_indices(const char *section, uint32_t row, const uint32_t index[3],
                          uint32_t limit, const char *what, dio_error *err)
{
    for (int i = 0; i < 3; i++)
        if (index[i] >= limit)
            return dio_fail(err, NULL, 0, "row %u of %s holds %u, and the patch has %u %s", row,
                            section, index[i], limit, what);
    return true;
}

static bool check_mesh(const dio_real2d *model, const r2d_patch *patch, dio_error *err)
{
    for (uint32_t i = 0; i < patch->triangle_count; i++) {
        uint32_t row = patch->first_triangle + i;
        if (!check_indices("tris", row, model->triangles.items[row].vertex, patch->vertex_count,
                           "vertices", err))
            return false;
    }
    for (uint32_t i = 0; i < patch->vertex_count; i++) {
        uint32_t row = patch->first_binding + i;
        if (!r2d_is_baked(model) &&
            !check_indices("bind_tri", row, model->bindings.items[row].point, patch->point_count,
                           "cage points", err))
            return false;
        dio_vec2 uv = model->uvs.items[patch->first_uv + i];
        if (fabsf(uv.x) * model->atlas_width > MAX_TEXEL_COORDINATE ||
            fabsf(uv.y) * model->atlas_height > MAX_TEXEL_COORDINATE)
            return dio_fail(err, NULL, 0, "row %u of uvs is (%g, %g), over %d texels away",
                            patch->first_uv + i, uv.x, uv.y, MAX_TEXEL_COORDINATE);
    }
    return true;
}

static bool check_sizes(const dio_real2d *model, dio_error *err)
{
    if (model->patches.count < 1 || model->patches.count > R2D_MAX_PATCHES)
        return dio_fail(err, NULL, 0, "has %zu patches, and must have 1 to %d",
                        model->patches.count, R2D_MAX_PATCHES);
    const r2d_manifold *manifold = &model->manifold;
    if (manifold->rank > R2D_MAX_RANK || r2d_feature_count(manifold) > R2D_MAX_FEATURES ||
        manifold->state_terms > R2D_INPUT_COUNT - R2D_FIRST_STATE)
        return dio_fail(err, NULL, 0, "the manifold's rank, features or state terms are too many");
    for (uint32_t i = 0; i < model->gates.count; i++)
        if ((unsigned)model->gates.items[i].input >= R2D_INPUT_COUNT)
            return dio_fail(err, NULL, 0, "gate %u has no such input", i);
    return true;
}

static bool check_rigs(const dio_real2d *model, dio_error *err)
{
    for (uint32_t i = 0; i < model->rigs.count; i++) {
        uint32_t steps = 0;
        for (int at = (int)i; at != R2D_NONE; at = model->rigs.items[at].parent)
            if (steps++ == model->rigs.count)
                return dio_fail(err, NULL, 0, "the parents of part \"%s\" go round in a circle",
                                model->rigs.items[i].name.text);
    }
    return true;
}

static bool number_masks(dio_real2d *model, dio_error *err)
{
    for (uint32_t i = 0; i < model->parts.count; i++) model->parts.items[i].mask = R2D_NONE;
    int masks = 0;
    for (uint32_t i = 0; i < model->patches.count; i++) {
        int clip = model->patches.items[i].clip;
        if (clip != R2D_NONE && model->parts.items[clip].mask == R2D_NONE)
            model->parts.items[clip].mask = masks++;
    }
    return masks <= R2D_MAX_MASKS ||
           dio_fail(err, NULL, 0, "%d parts clip others, and the limit is %d", masks,
                    R2D_MAX_MASKS);
}

static void measure_facets(dio_real2d *model, const r2d_patch *patch)
{
    const dio_vec2 *rest = model->vertices.items + patch->first_vertex;
    for (uint32_t i = 0; i < patch->triangle_count; i++) {
        const uint32_t *corner = model->triangles.items[patch->first_triangle + i].vertex;
        double area = r2d_cross(rest[corner[0]], rest[corner[1]], rest[corner[2]]);
        model->facets.items[patch->first_facet + i].rest_area =
            (float)fmax(fmin(area, 1e30), -1e30);
    }
}

/* Whether a gate can be open somewhere from `low` to `high`. It errs towards yes. */
static bool reaches(const r2d_gate *gate, double low, double high)
{
    double from = gate->rise[0] - 1e-3, width = gate->fall[1] + 1e-3 - from;
    if (gate->input == R2D_PITCH) return high >= from && low <= from + width;
    double past = low - from - 360 * floor((low - from) / 360);
    return !(width < 360 && fabs(from) < 1e6) || past <= width || past + high - low >= 360;
}

static uint64_t find_sectors(const dio_real2d *model, const r2d_patch *patch)
{
    const double yaw_step = 360.0 / R2D_YAW_SECTORS, pitch_step = 180.0 / R2D_PITCH_SECTORS;
    uint64_t shut = 0;
    for (uint32_t n = 0; n < patch->gate_count; n++) {
        const r2d_gate *gate = &model->gates.items[patch->first_gate + n];
        for (int i = 0; gate->input == R2D_YAW && i < R2D_YAW_SECTORS; i++)
            shut |= (uint64_t)!reaches(gate, i * yaw_step, (i + 1) * yaw_step) << i;
        for (int i = 1; gate->input == R2D_PITCH && i < R2D_PITCH_SECTORS - 1; i++)
            shut |= (uint64_t)!reaches(gate, i * pitch_step - 90, (i + 1) * pitch_step - 90)
                    << (R2D_YAW_SECTORS + i);
    }
    return ~shut;
}

static dio_rect find_figure(const dio_real2d *model)
{
    dio_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; r2d_is_baked(model) && i < model->patches.count; i++) {
        const r2d_patch *patch = &model->patches.items[i];
        for (uint32_t k = 0; patch->frame == 0 && k < patch->vertex_count; k++) {
            dio_vec2 at = model->vertices.items[patch->first_vertex + k];
            at = (dio_vec2){dio_clamp(model->origin[0] + at.x * model->unit, 0, model->width),
                            dio_clamp(model->origin[1] + at.y * model->unit, 0, model->height)};
            low = (dio_vec2){DIO_MIN(low.x, at.x), DIO_MIN(low.y, at.y)};
            high = (dio_vec2){DIO_MAX(high.x, at.x), DIO_MAX(high.y, at.y)};
        }
    }
    return low.x < high.x && low.y < high.y
               ? (dio_rect){low.x, low.y, high.x - low.x, high.y - low.y}
               : (dio_rect){0, 0, model->width, model->height};
}

bool dio_r2d_prepare(dio_real2d *model, dio_error *err)
{
    if (!check_sizes(model, err) || !check_rigs(model, err)) return false;
    model->facets.count = 0;
    for (uint32_t i = 0; i < model->patches.count; i++) {
        r2d_patch *patch = &model->patches.items[i];
        dio_error why;
        if (!check_ranges(model, patch, &why) || !check_mesh(model, patch, &why))
            return dio_fail(err, NULL, 0, "patch \"%s\": %s", patch->id, why.message);
        patch->first_facet = model->facets.count;
        model->facets.count += patch->triangle_count;
        if (model->facets.count > R2D_MAX_TRIANGLES)
            return dio_fail(err, NULL, 0, "has more than %d triangles", R2D_MAX_TRIANGLES);
    }
    if (!number_masks(model, err)) return false;

    free(model->facets.items);
    model->facets.items = calloc(model->facets.count + 1, sizeof(r2d_facet));
    free(model->sectors);
    size_t words = model->patches.count / 64 + 1;
    model->sectors = calloc(model->patches.count + 64 * words, sizeof *model->sectors);
    if (!model->facets.items || !model->sectors ||
        (!model->bands && !dio_r2d_prepare_texels(model)))
        return dio_fail(err, NULL, 0, "out of memory");
    model->sector_patches = model->sectors + model->patches.count;
    for (uint32_t i = 0; i < model->patches.count; i++) {
        measure_facets(model, &model->patches.items[i]);
        model->sectors[i] = find_sectors(model, &model->patches.items[i]);
        for (uint64_t left = model->sectors[i]; left; left &= left - 1)
            model->sector_patches[i / 64 * 64 + __builtin_ctzll(left)] |= UINT64_C(1) << i % 64;
    }
    model->figure = find_figure(model);
    return !model->smaller || dio_r2d_prepare(model->smaller, err);
}

const char *dio_real2d_expression_name(const dio_real2d *character, int number)
{
    return (uint32_t)number < character->expressions.count
               ? character->expressions.items[number].text
               : NULL;
}

const char *dio_real2d_joint_name(const dio_real2d *character, int number)
{
    for (uint32_t i = 0; i < character->rigs.count && number >= 0; i++)
        if (character->rigs.items[i].swings && number-- == 0)
            return character->rigs.items[i].name.text;
    return NULL;
}

const char *dio_real2d_part_name(const dio_real2d *character, int number)
{
    return (size_t)number < character->rigs.count ? character->rigs.items[number].name.text : NULL;
}

const char *dio_real2d_clip_name(const dio_real2d *character, int number)
{
    return (size_t)number < character->clips.count ? character->clips.items[number].shown.name
                                                   : NULL;
}

const char *dio_real2d_skin_name(const dio_real2d *character, int number)
{
    return (size_t)number < character->skins.count ? character->skins.items[number].name.text
                                                   : NULL;
}

const char *dio_real2d_landmark_name(const dio_real2d *character, int number)
{
    return (size_t)number < character->landmarks.count ? character->landmarks.items[number].text
                                                       : NULL;
}

dio_real2d_info dio_real2d_get_info(const dio_real2d *character)
{
    const r2d_views *views = &character->views;
    double first = views->open ? views->yaws[(views->last_yaw + 1) % views->yaw_count] : 0;
    double arc = views->open ? views->yaws[views->last_yaw] - first : 360;
    int joints = 0, levels = 0;
    for (const dio_real2d *level = character; level; level = level->smaller) levels++;
    for (uint32_t i = 0; i < character->rigs.count; i++) joints += character->rigs.items[i].swings;
    return (dio_real2d_info){
        .version = character->version,
        .figure = character->figure,
        .width = character->width,
        .height = character->height,
        .max_pitch = (float)(character->max_pitch_degrees * DIO_PI / 180),
        .patches = (int)character->patches.count,
        .rings = character->rings,
        .triangles = (int)character->facets.count,
        .parameters = character->manifold.parameters,
        .rank = character->manifold.rank,
        .features = r2d_feature_count(&character->manifold),
        .yaw_order = character->manifold.yaw_order,
        .atlas_width = character->atlas_width,
        .atlas_height = character->atlas_height,
        .atlas = r2d_atlas_in_use(character),
        .atlas_replaced = character->replacement != NULL,
        .warning = character->warning,
        .expressions = (int)character->expressions.count,
        .joints = joints,
        .parts = (int)character->rigs.count,
        .clips = (int)character->clips.count,
        .skins = (int)character->skins.count,
        .springs = (int)character->springs.count,
        .landmarks = (int)character->landmarks.count,
        .drawn_frames = DIO_MAX(character->frame_count, 1),
        .first_yaw = first * DIO_PI / 180,
        .arc = (arc < 0 ? arc + 360 : arc) * DIO_PI / 180,
        .levels = levels,
        .pixel_width = character->pixel_art.width,
    };
}

int dio_real2d_height(const dio_real2d *character, int width)
{
    int64_t height =
        (2 * (int64_t)width * character->height + character->width) / (2 * character->width);
    return (int)DIO_MAX(height, 1);
}
