/* The patch of a wall among shapes. face_kernels.c works out its light. */
#include "gfx/state.h"
#include "light/state.h"

static dio_footprint_knot in_pixels(dio_footprint_knot knot, float scale)
{
    const float most = 4 * DIO_MAX_SIDE;
    return (dio_footprint_knot){dio_clamp(knot.x * scale, -most, most),
                                dio_clamp(knot.front * scale, -most, most),
                                dio_clamp(knot.back * scale, -most, most)};
}

void dio_light_apply_face(dio_light *light, dio_gfx *gfx, const dio_face *face)
{
    if (!light->look.enabled || !dio_has_shapes(light)) {
        dio_vec2 foot = {(face->left.x + face->right.x) / 2,
                         (face->left.front + face->right.front) / 2};
        foot = dio_unproject(&light->projection, foot);
        dio_light_apply(light, gfx, &(dio_footing){.area = {foot.x, foot.y, 0, 0}});
        return;
    }
    if (!dio_patches_ready(light, gfx)) return;
    const dio_field_map *map = &light->lit.field;
    float scale = gfx->pass->scale;
    dio_face_job it = {.levels = light->field.levels.items,
                       .map = map,
                       .curve = &light->curve,
                       .left = in_pixels(face->left, scale),
                       .right = in_pixels(face->right, scale)};
    it.thickness = dio_clamp(fmaxf(it.left.front - it.left.back, it.right.front - it.right.back), 1,
                             DIO_MAX_SIDE);
    int first =
        (int)dio_clamp(it.left.x - (float)map->left - 1, 0, (float)map->last_x) >> map->shift;
    int last = (int)dio_clamp(it.right.x - (float)map->left, 0, (float)map->last_x) >> map->shift;
    int count = DIO_MAX(last - first, 0) + 2, left = map->left + (first << map->shift);
    int32_t row =
        (int32_t)(fmaxf(it.left.front, it.right.front) + DIO_CLEAR_ROWS * (float)(1 << map->shift));
    dio_face_patch *patch =
        dio_patch_begin(light, gfx, (dio_patch_head){DIO_PATCH_FACE, .top = row, .bottom = row},
                        sizeof *patch + 3 * (size_t)count * sizeof(dio_shade));
    if (!patch) return;
    float slope =
        dio_clamp((it.right.front - it.left.front) / fmaxf(it.right.x - it.left.x, 1e-3F), -8, 8);
    float rim =
        it.left.front + slope * ((float)left + 0.5F - it.left.x) - face->height * scale - 0.5F;
    patch->left = left;
    patch->count = count;
    patch->rim =
        (int32_t)(dio_clamp(rim, -2 * DIO_MAX_SIDE, 2 * DIO_MAX_SIDE) * (1 << DIO_RIM_SHIFT));
    patch->rim_per_x = (int32_t)(slope * (1 << DIO_RIM_SHIFT));
    patch->thickness = (int32_t)(it.thickness * 16);
    patch->per_thickness = (32767 << 10) / patch->thickness;
    it.first = first;
    it.count = count;
    light->kernels->fill_face(&it, patch->strips);
}
