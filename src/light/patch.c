/* From the cells' levels to the light of a draw.
 *
 * A corner is the mean of its cells. Floors and walls are averaged apart, or light would seep
 * through a thin wall. A corner that touches an unexplored cell sinks to black, which lets that
 * cell be wholly black with no seam round it. */
#include "light/state.h"

#include "gfx/state.h"

static dio_effect_stage *pick_stage(dio_simd level)
{
    return DIO_KERNEL_PICK(dio_light_shade, level);
}

static const dio_effect lit_effect = {.stage = pick_stage, .gpu = &dio_lit_shaders, .draws = true};
static const dio_effect sparing_effect = {
    .stage = pick_stage, .gpu = &dio_lit_shaders, .draws = true, .spares_glows = true};

enum { FAR_ROW = 4 * DIO_MAX_SIDE };

static inline dio_shown shown_of(const dio_light *light, uint32_t word)
{
    uint32_t slot = word >> CELL_SLOT_SHIFT;
    return slot ? light->live.items[slot].shown : light->at_rest[!!(word & CELL_SEEN)];
}

static inline dio_shade shade_of(dio_shown levels)
{
    return (dio_shade)((levels & 0x3ff) | (levels >> 6 & 0xffc00) | (levels >> 12 & 0x3ff00000));
}

/* Whether every cell round one is as it is, and none is live. */
static inline bool is_uniform(const uint32_t *cell, int stride)
{
    uint32_t own = cell[0], differs = own >> CELL_SLOT_SHIFT;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            differs |= (cell[y * stride + x] ^ own) & ~(uint32_t)CELL_WALL;
    return differs == 0;
}

/* Sets those of a cell's c00, c10, c01 and c11 that touch a cell of one kind: CELL_WALL, or 0 for
 * floor. Without `sinks`, unexplored cells only count as black. */
static void mean_corners(const dio_light *light, const uint32_t *cell, uint32_t kind, bool sinks,
                         dio_shade corners[4])
{
    /* Each neighbour's levels with a count of 1 above them, or nothing if it is of another kind. */
    uint64_t terms[9];
    uint32_t revealed[9];
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        uint32_t word = cell[(i / 3 - 1) * light->stride + i % 3 - 1];
        bool alike = (word & (CELL_WALL | CELL_OUTSIDE)) == kind;
        dio_shown shown = shown_of(light, word);
        terms[i] = alike ? (shown & 0xffffffffffff) | UINT64_C(1) << 48 : 0;
        revealed[i] = alike && sinks ? (uint32_t)(shown >> 48) : DIO_REVEALED;
    }
    static const uint32_t per_count[5] = {0, 4096, 2048, 1366, 1024};
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        int i = corner % 2 + corner / 2 * 3;
        uint64_t sum = terms[i] + terms[i + 1] + terms[i + 3] + terms[i + 4];
        if (sum == 0) continue;
        uint32_t least = DIO_MIN(DIO_MIN(revealed[i], revealed[i + 1]),
                                 DIO_MIN(revealed[i + 3], revealed[i + 4]));
        uint32_t weight = per_count[sum >> 48] * least;
        uint64_t red_blue = (sum & 0xffff0000ffff) * weight, green = (sum >> 16 & 0xffff) * weight;
        corners[corner] =
            (dio_shade)((red_blue >> 20 & 0x3ff) | green >> 20 << 10 | red_blue >> 52 << 20);
    }
}

static void corners_of(const dio_light *light, int x, int y, float height, bool sinks,
                       dio_shade corners[4])
{
    const uint32_t *cell = light->cells + dio_cell_index(light, x, y);
    corners[0] = corners[1] = corners[2] = corners[3] = shade_of(shown_of(light, *cell));
    if (is_uniform(cell, light->stride)) return;
    mean_corners(light, cell, *cell & CELL_WALL, sinks, corners);
    /* The floor that shows round an isometric pillar goes with the floor beside it. */
    if (*cell & CELL_WALL && light->projection.kind == DIO_ISOMETRIC && !(height > 0))
        mean_corners(light, cell, 0, sinks, corners);
}

static dio_shade at_least(dio_shade shade, uint32_t least)
{
    dio_shade raised = 0;
    for (int shift = 0; shift < 30; shift += 10)
        raised |= DIO_MAX(shade >> shift & 0x3ff, least) << shift;
    return raised;
}

static uint32_t least_of(const dio_footing *footing)
{
    return (uint32_t)(dio_clamp(footing->least_level, 0, 1) * DIO_SHADE_FULL + 0.5F);
}

/* Off the map, that of the nearest place on it. */
static dio_shade shade_at(const dio_light *light, dio_vec2 place)
{
    float u = dio_clamp(place.x, 0, (float)light->columns),
          v = dio_clamp(place.y, 0, (float)light->rows);
    int x = DIO_MIN((int)u, light->columns - 1), y = DIO_MIN((int)v, light->rows - 1);
    if (shown_of(light, light->cells[dio_cell_index(light, x, y)]) == 0) return 0;
    dio_shade corners[4], shade = 0;
    corners_of(light, x, y, 0, false, corners);
    u -= (float)x;
    v -= (float)y;
    const float weights[4] = {(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v};
    for (int shift = 0; shift < 30; shift += 10) {
        float level = 0.5F;
        for (int i = 0; i < 4; i++) level += weights[i] * (float)(corners[i] >> shift & 0x3ff);
        shade |= (uint32_t)level << shift;
    }
    return shade;
}

static uint32_t to_fixed(float cells)
{
    return (uint32_t)lrintf(dio_clamp(cells, -8000, 8000) * (1 << DIO_CELL_SHIFT));
}

bool dio_patches_ready(dio_light *light, dio_gfx *gfx)
{
    if (!gfx->pass) return false;
    if (light->gfx == gfx && light->pass == gfx->pass->number) return true;
    const dio_projection *p = &light->projection;
    dio_lit *lit = &light->lit;
    lit->u_per_x = to_fixed(1 / (p->tile.x * gfx->pass->scale));
    lit->v_per_y = to_fixed(1 / (p->tile.y * gfx->pass->scale));
    lit->u_per_y = p->kind == DIO_ISOMETRIC ? lit->v_per_y : 0;
    lit->v_per_x = p->kind == DIO_ISOMETRIC ? -lit->u_per_x : 0;
    lit->field = (dio_field_map){0};
    if ((dio_has_shapes(light) || gfx->textures.has_normals) && !dio_field_ready(light, gfx))
        return false;
    light->ground = light->explored = (dio_batch_effect){0};
    light->gfx = gfx;
    light->pass = gfx->pass->number;
    return true;
}

void *dio_patch_begin(dio_light *light, dio_gfx *gfx, dio_patch_head head, size_t size)
{
    dio_patch_head *room =
        dio_effect_begin(gfx, light->spares_glows ? &sparing_effect : &lit_effect, &light->lit,
                         sizeof light->lit, size);
    if (room) *room = head;
    return room;
}

static int32_t row_of(const dio_gfx *gfx, float y)
{
    return (int32_t)dio_clamp(y * gfx->pass->scale, -FAR_ROW, FAR_ROW);
}

/* For what lies on the floor, or on a top that is so high. */
static dio_patch_head head_of(const dio_gfx *gfx, dio_patch_kind kind, dio_shade shade,
                              float height)
{
    return (dio_patch_head){kind, shade, row_of(gfx, height), -FAR_ROW, FAR_ROW};
}

static bool apply_head(dio_light *light, dio_gfx *gfx, dio_patch_head head)
{
    dio_patch_begin(light, gfx, head, sizeof head);
    return head.shade != 0;
}

/* Starts a patch over some cells, whose corners the caller fills in. */
static dio_patch *begin_cells(dio_light *light, dio_gfx *gfx, dio_irect box, float height)
{
    int columns = box.right - box.left, rows = box.bottom - box.top;
    dio_patch_head head =
        head_of(gfx, columns * rows == 1 ? DIO_PATCH_CELL : DIO_PATCH_GRID, 0, height);
    dio_patch *patch = dio_patch_begin(
        light, gfx, head, sizeof *patch + (size_t)columns * rows * 4 * sizeof(dio_shade));
    if (!patch) return NULL;
    /* Steps are counted from a pixel near the first cell, so that their rounding does not add up.
     */
    const dio_lit *lit = &light->lit;
    dio_vec2 first =
        dio_project_sound(&light->projection, (dio_vec2){(float)box.left, (float)box.top}, height);
    int64_t x = lrintf(dio_clamp(first.x * gfx->pass->scale, -4e6F, 4e6F) * DIO_SUBPIXELS);
    int64_t y = lrintf(dio_clamp(first.y * gfx->pass->scale, -4e6F, 4e6F) * DIO_SUBPIXELS);
    x = DIO_SUBPIXELS / 2 - x;
    y = DIO_SUBPIXELS / 2 - y;
    *patch =
        (dio_patch){.head = head,
                    .u = (uint32_t)((x * (int32_t)lit->u_per_x + y * (int32_t)lit->u_per_y) >> 8),
                    .v = (uint32_t)((x * (int32_t)lit->v_per_x + y * (int32_t)lit->v_per_y) >> 8),
                    .u_high = (columns << DIO_CELL_SHIFT) - 1,
                    .v_high = (rows << DIO_CELL_SHIFT) - 1,
                    .slides = light->projection.kind == DIO_ISOMETRIC && height > 0,
                    .columns = columns};
    return patch;
}

/* Returns whether any corner has light. */
static bool fill_corners(const dio_light *light, dio_patch *patch, dio_irect box, float height,
                         uint32_t least)
{
    dio_shade *corners = patch->corners, any = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++, corners += 4) {
            corners_of(light, x, y, height, true, corners);
            for (int i = 0; least && i < 4; i++) corners[i] = at_least(corners[i], least);
            any |= corners[0] | corners[1] | corners[2] | corners[3];
        }
    }
    return any != 0;
}

/* A box with no cells, off the map, becomes the nearest ones on it. */
static dio_irect with_a_cell(const dio_light *light, dio_irect box)
{
    box.left = DIO_MIN(box.left, light->columns - 1);
    box.top = DIO_MIN(box.top, light->rows - 1);
    box.right = DIO_MAX(box.right, box.left + 1);
    box.bottom = DIO_MAX(box.bottom, box.top + 1);
    return box;
}

static bool is_point(const dio_rect *area)
{
    return !(area->w > 0 || area->h > 0);
}

static bool is_flashed(const dio_light *light, dio_rect area)
{
    dio_vec2 centre = {area.x + area.w / 2, area.y + area.h / 2};
    /* Flashes are cast last. */
    for (size_t i = light->beams.count; i-- > 0 && light->beams.items[i].ray == RAY_FLASH;)
        if (dio_vec2_distance(centre, light->beams.items[i].position) <
            light->beams.items[i].radius + area.w + area.h)
            return !is_point(&area) || dio_light_shows(light, centre);
    return false;
}

bool dio_footing_is_lit(const dio_light *light, const dio_footing *footing)
{
    if (!light->look.enabled || least_of(footing)) return true;
    if (dio_has_shapes(light) && light->look.fog) {
        if (is_flashed(light, footing->area)) return true;
        if (is_point(&footing->area))
            return dio_memory_holds(light, (dio_vec2){footing->area.x, footing->area.y});
    }
    dio_irect box = with_a_cell(light, dio_cells_touched(light, footing->area));
    /* An explored cell is never 0 here, even if it is black. */
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            if (shown_of(light, light->cells[dio_cell_index(light, x, y)])) return true;
    return false;
}

bool dio_apply_cell(dio_light *light, dio_gfx *gfx, int x, int y, float height)
{
    if (dio_has_shapes(light))
        return dio_light_apply(light, gfx, &(dio_footing){{(float)x, (float)y, 1, 1}, height, 0});
    if (!dio_patches_ready(light, gfx)) return false;
    dio_shade corners[4];
    corners_of(light, x, y, height, true, corners);
    if (corners[0] == corners[1] && corners[0] == corners[2] && corners[0] == corners[3])
        return apply_head(light, gfx, head_of(gfx, DIO_PATCH_FLAT, corners[0], height));
    dio_patch *patch = begin_cells(light, gfx, (dio_irect){x, y, x + 1, y + 1}, height);
    if (patch) memcpy(patch->corners, corners, sizeof corners);
    return true;
}

static int32_t limit_of(float place, int first, int32_t high)
{
    int32_t limit = (int32_t)to_fixed(place - (float)first);
    return DIO_MIN(DIO_MAX(limit, 0), high);
}

static dio_gain gain_of(const dio_light *light, dio_shade shade)
{
    return light->kernels->gain_of(&light->curve, shade);
}

static bool apply_point(dio_light *light, dio_gfx *gfx, dio_vec2 place, uint32_t least)
{
    dio_vec2 foot = dio_project_sound(&light->projection, place, 0);
    dio_shade shade = at_least(
        dio_has_shapes(light) ? dio_field_at(&light->field, dio_vec2_scale(foot, gfx->pass->scale))
                              : shade_at(light, place),
        least);
    dio_patch_head head = dio_has_shapes(light)
                              ? head_of(gfx, DIO_PATCH_EVEN, gain_of(light, shade), 0)
                              : head_of(gfx, DIO_PATCH_FLAT, shade, 0);
    if (light->projection.kind == DIO_ISOMETRIC) head.top = head.bottom = row_of(gfx, foot.y);
    apply_head(light, gfx, head);
    return shade != 0;
}

/* What is below the top takes the light at the area's lowest corner. */
static bool apply_field(dio_light *light, dio_gfx *gfx, const dio_footing *footing, uint32_t least)
{
    dio_rect area = footing->area;
    if (!least && !(footing->height > 0)) {
        dio_light_apply_ground(light, gfx);
    } else {
        dio_patch_head head =
            head_of(gfx, DIO_PATCH_GROUND, gain_of(light, least * DIO_SHADE_GREY), footing->height);
        dio_vec2 corner = {area.x + area.w, area.y + area.h};
        if (footing->height > 0)
            head.bottom = row_of(gfx, dio_project_sound(&light->projection, corner, 0).y);
        apply_head(light, gfx, head);
    }
    return dio_footing_is_lit(light, footing);
}

bool dio_light_apply(dio_light *light, dio_gfx *gfx, const dio_footing *footing)
{
    if (!light->look.enabled) {
        dio_effect_end(gfx);
        return true;
    }
    dio_rect area = footing->area;
    uint32_t least = least_of(footing);
    if (!dio_patches_ready(light, gfx)) return false;
    if (is_point(&area)) return apply_point(light, gfx, (dio_vec2){area.x, area.y}, least);
    if (dio_has_shapes(light)) return apply_field(light, gfx, footing, least);
    dio_irect box = with_a_cell(light, dio_cells_touched(light, area));
    if (!least && area.w == 1 && area.h == 1 && area.x == (float)box.left &&
        area.y == (float)box.top)
        return dio_apply_cell(light, gfx, box.left, box.top, footing->height);

    dio_patch *patch = begin_cells(light, gfx, box, footing->height);
    if (!patch) return false;
    patch->u_low = limit_of(area.x, box.left, patch->u_high);
    patch->v_low = limit_of(area.y, box.top, patch->v_high);
    patch->u_high = limit_of(area.x + DIO_MAX(area.w, 0), box.left, patch->u_high);
    patch->v_high = limit_of(area.y + DIO_MAX(area.h, 0), box.top, patch->v_high);
    return fill_corners(light, patch, box, footing->height, least);
}

static dio_irect cells_in_view(const dio_light *light)
{
    return with_a_cell(light,
                       dio_cells_under(light, (dio_rect){0, 0, light->view.x, light->view.y}));
}

void dio_light_apply_ground(dio_light *light, dio_gfx *gfx)
{
    if (!light->look.enabled || !dio_patches_ready(light, gfx)) {
        dio_effect_end(gfx);
    } else if (light->ground.kind) {
        dio_effect_resume(gfx, &light->ground);
    } else {
        dio_irect box = cells_in_view(light);
        dio_patch *patch = dio_has_shapes(light) ? NULL : begin_cells(light, gfx, box, 0);
        if (patch) fill_corners(light, patch, box, 0, 0);
        if (dio_has_shapes(light)) apply_head(light, gfx, head_of(gfx, DIO_PATCH_GROUND, 0, 0));
        light->ground = dio_effect_current(gfx);
    }
}

static bool is_corner_explored(const dio_light *light, int x, int y)
{
    for (int i = 0; i < 4; i++) {
        uint32_t word = light->cells[dio_cell_index(light, x - i % 2, y - i / 2)];
        if (!(word & CELL_OUTSIDE) && !shown_of(light, word)) return false;
    }
    return true;
}

void dio_apply_explored(dio_light *light, dio_gfx *gfx)
{
    if (!light->look.enabled || !light->look.fog || !dio_patches_ready(light, gfx)) {
        dio_effect_end(gfx);
        return;
    }
    if (!light->explored.kind) {
        dio_irect box = cells_in_view(light);
        dio_patch *patch = begin_cells(light, gfx, box, 0);
        if (!patch) return;
        dio_shade *corner = patch->corners;
        dio_shade own = (uint32_t)light->lit.ramp.sight_step * DIO_SHADE_STEP * DIO_SHADE_GREY;
        for (int y = box.top; y < box.bottom; y++)
            for (int x = box.left; x < box.right; x++)
                for (int i = 0; i < 4; i++)
                    *corner++ = is_corner_explored(light, x + i % 2, y + i / 2) ? own : 0;
        light->explored = dio_effect_current(gfx);
        light->explored.kind = &lit_effect;
    }
    dio_effect_resume(gfx, &light->explored);
}

void dio_light_lift(dio_gfx *gfx)
{
    dio_effect_end(gfx);
}
