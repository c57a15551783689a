/* Chooses, orders and places the visible patches, and gathers them into layers. */
#include "real2d/plan.h"

#include "base/array.h"
#include "real2d/evaluate.h"

#include <math.h>
#include <stdlib.h>

typedef struct r2d_choice {
    float depth, weight;
    dio_color tint;
    uint32_t patch;
} r2d_choice;

/* Hands out the next stretch of a block; with no block, only counts. */
static void *carve(char *memory, size_t *used, size_t size)
{
    void *start = memory ? memory + *used : NULL;
    *used += (size + 63) / 64 * 64;
    return start;
}

/* Room for every patch at once. What a pose does not use is never touched, so it costs nothing. */
static size_t lay_out(r2d_plan *plan, char *memory)
{
    const dio_real2d *model = plan->model;
    size_t used = 0, patches = model->patches.count;
    size_t groups = model->facets.count / R2D_GROUP + patches;
    size_t points = DIO_MIN(model->points.count, (size_t)R2D_MAX_PATCH_ROWS);
    size_t vertices = DIO_MIN(model->vertices.count, (size_t)R2D_MAX_PATCH_ROWS);
    plan->layers = carve(memory, &used, patches * sizeof *plan->layers);
    plan->draws = carve(memory, &used, patches * sizeof *plan->draws);
    plan->choices = carve(memory, &used, patches * sizeof *plan->choices);
    plan->points = carve(memory, &used, points * sizeof *plan->points);
    plan->vertices = carve(memory, &used, vertices * sizeof *plan->vertices);
    plan->corners = carve(memory, &used, vertices * sizeof *plan->corners);
    size_t bins = groups * (size_t)(plan->tile_columns + plan->tile_rows) + 1; /* one spare */
    plan->bins = carve(memory, &used, bins * sizeof *plan->bins);
    plan->triangles = carve(memory, &used, groups * R2D_GROUP * sizeof *plan->triangles);
    return used;
}

static bool reserve(r2d_plan *plan)
{
    size_t size = lay_out(plan, NULL);
    if (size > plan->memory_size) {
        dio_r2d_plan_free(plan);
        plan->memory = malloc(size);
        if (!plan->memory) return false;
        plan->memory_size = size;
    }
    lay_out(plan, plan->memory);
    return true;
}

void dio_r2d_plan_free(r2d_plan *plan)
{
    free(plan->memory);
    plan->memory = NULL;
    plan->memory_size = 0;
}

/* The first patch that is not of an earlier drawn frame. */
static size_t start_of_frame(const dio_real2d *model, int frame)
{
    size_t low = 0, high = model->patches.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (model->patches.items[middle].frame < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint64_t in_any(const uint64_t by_sector[64], uint64_t sectors)
{
    uint64_t patches = 0;
    for (; sectors; sectors &= sectors - 1) patches |= by_sector[__builtin_ctzll(sectors)];
    return patches;
}

/* Leaves the visible patches in plan->choices, far to near, and returns their number. An insertion
 * sort is stable and, unlike qsort, never allocates. */
static int choose_patches(r2d_plan *plan, const r2d_state *state)
{
    const dio_real2d *model = plan->model;
    uint64_t sectors = r2d_sector_bits(state->inputs);
    for (size_t i = 0; i < model->rigs.count; i++) sectors |= state->parts[i].sectors;
    const uint64_t yaws = sectors & ((UINT64_C(1) << R2D_YAW_SECTORS) - 1),
                   pitches = sectors ^ yaws;
    r2d_choice *choices = plan->choices;
    size_t candidates = 0, start = start_of_frame(model, state->frame),
           end = start_of_frame(model, state->frame + 1);
    for (size_t base = start / 64 * 64; base < end; base += 64) {
        const uint64_t *by_sector = model->sector_patches + base;
        uint64_t found = in_any(by_sector, yaws) & in_any(by_sector, pitches);
        for (; found; found &= found - 1) {
            size_t i = base + (size_t)__builtin_ctzll(found);
            if (i >= start && i < end) choices[candidates++].patch = (uint32_t)i;
        }
    }

    int count = 0;
    for (size_t next = 0; next < candidates; next++) {
        const uint32_t i = choices[next].patch;
        const r2d_patch *patch = &model->patches.items[i];
        if (r2d_is_baked(model) && ~model->sectors[i] & state->parts[patch->part].sectors) continue;
        dio_color tint = r2d_is_baked(model) ? state->parts[patch->part].tint : DIO_WHITE;
        float weight = dio_r2d_weight(model, patch, state);
        if (tint < DIO_BLACK) weight *= (float)(tint >> 24) / 255;
        if (!(weight > DIO_REAL2D_FAINT)) continue;
        float depth = dio_r2d_depth(model, patch, state);
        int at = count++;
        for (; at > 0 && choices[at - 1].depth > depth; at--) choices[at] = choices[at - 1];
        choices[at] = (r2d_choice){depth, weight, tint | DIO_BLACK, i};
    }
    return count;
}

static bool same_shape(const r2d_patch *a, const r2d_patch *b)
{
    return a->offsets == b->offsets && a->transform == b->transform &&
           a->first_point == b->first_point && a->point_count == b->point_count &&
           a->first_binding == b->first_binding && a->first_vertex == b->first_vertex &&
           a->vertex_count == b->vertex_count && a->first_triangle == b->first_triangle &&
           a->triangle_count == b->triangle_count;
}

static void place_box(const dio_real2d *model, r2d_draw *draw, double zoom)
{
    for (int side = 0; side < 4; side++) {
        double at = side < 2 ? -R2D_UNBOUNDED : R2D_UNBOUNDED;
        if (draw->patch->boxed)
            at = (model->origin[side % 2] + draw->patch->box[side] * model->unit) * zoom;
        draw->box[side] = (float)DIO_MAX(-1e6, DIO_MIN(at, 1e6));
    }
}

/* masks holds, for each part that clips others, its nearest finished layer. */
static void add_to_layer(r2d_plan *plan, r2d_draw *draw, int masks[R2D_MAX_MASKS])
{
    const r2d_part *parts = plan->model->parts.items;
    int part = draw->patch->part, last = plan->layer_count - 1;
    if (last < 0 || plan->layers[last].part != part || draw->patch->piece) {
        int finished = last < 0 ? R2D_NONE : parts[plan->layers[last].part].mask;
        if (finished != R2D_NONE) masks[finished] = last;
        plan->layers[plan->layer_count++] = (r2d_layer){
            .part = part,
            .blend = parts[part].blend,
            .first_draw = plan->draw_count,
            .behind = parts[part].mask == R2D_NONE ? R2D_NONE : masks[parts[part].mask],
        };
    }
    bool clipped = draw->patch->clip != R2D_NONE;
    draw->mask = clipped ? masks[parts[draw->patch->clip].mask] : R2D_NONE;
    draw->unseen = draw->triangle_count == 0 || (clipped && draw->mask == R2D_NONE);
    plan->layers[plan->layer_count - 1].draw_count++;
    plan->draw_count++;
}

static uint64_t bits_between(int first, int last)
{
    if (last - first >= 63) return UINT64_MAX;
    uint64_t bits = (UINT64_C(2) << (last - first)) - 1;
    return bits << first % 64 | bits >> (64 - first % 64) % 64;
}

static void find_tiles(const r2d_plan *plan, r2d_layer *layer)
{
    for (int i = 0; i < layer->draw_count; i++) {
        const r2d_draw *draw = &plan->draws[layer->first_draw + i];
        if (draw->unseen) continue;
        layer->columns |= bits_between(draw->tile_left, draw->tile_right);
        layer->rows |= bits_between(draw->tile_top, draw->tile_bottom);
    }
}

bool dio_r2d_plan(r2d_plan *plan, const dio_real2d *model, const dio_real2d_pose *pose, int width)
{
    plan->character = model;
    /* Pixel art is sampled as it was drawn, and not from means. */
    plan->model = model = pose->pixel_art ? model : r2d_level_for(model, width);
    plan->width = width;
    plan->height = dio_real2d_height(model, width);
    plan->tile_columns = ((plan->width - 1) >> plan->tile_shift) + 1;
    plan->tile_rows = ((plan->height - 1) >> plan->tile_shift) + 1;
    plan->layer_count = plan->draw_count = 0;
    plan->group_count = 0;
    plan->report = (dio_real2d_report){0};
    if (!reserve(plan)) return false;

    r2d_state state;
    dio_r2d_evaluate(model, pose, &state);
    int masks[R2D_MAX_MASKS];
    for (int i = 0; i < R2D_MAX_MASKS; i++) masks[i] = R2D_NONE;
    double zoom = (double)width / model->width;
    const r2d_patch *placed = NULL;
    int chosen = choose_patches(plan, &state);
    for (int i = 0; i < chosen; i++) {
        const r2d_choice *choice = &plan->choices[i];
        r2d_draw *draw = &plan->draws[plan->draw_count];
        *draw = (r2d_draw){.patch = &model->patches.items[choice->patch],
                           .depth = choice->depth,
                           .weight = choice->weight,
                           .tint = choice->tint};
        bool sound = true;
        if (r2d_is_halved(plan, draw->patch)) {
            sound = dio_r2d_place_corners(model, draw->patch, &state, zoom, plan->points,
                                          plan->vertices);
            placed = NULL;
        } else if (!placed || !same_shape(placed, draw->patch)) {
            sound = dio_r2d_place(model, draw->patch, &state, zoom, plan->points, plan->vertices);
            placed = sound ? draw->patch : NULL;
        }
        if (!sound) {
            plan->report.fold_rejects++;
            plan->report.rejected = draw->patch->id;
            continue;
        }
        plan->report.triangles_drawn += (int)draw->patch->triangle_count;
        place_box(model, draw, zoom);
        if (plan->add_triangles(plan, draw)) add_to_layer(plan, draw, masks);
    }
    plan->report.patches_drawn = plan->draw_count;
    if (r2d_is_baked(model) && !state.cuts) dio_r2d_add_handovers(plan, &state);
    for (int i = 0; i < plan->layer_count; i++) find_tiles(plan, &plan->layers[i]);
    return true;
}
