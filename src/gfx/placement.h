/* Where a sprite or a shape lands, in pixels. */
#ifndef DIO_GFX_PLACEMENT_H
#define DIO_GFX_PLACEMENT_H

#include "gfx/pass.h"

#include <diorama/math.h>

typedef struct dio_quad_place {
    dio_vec2 position, size, pivot;
    float angle;
} dio_quad_place;

/* Whether it may reach both into the target and past DIO_MAX_COORDINATE. */
static inline bool dio_is_oversize(const dio_quad_place *at)
{
    return fabsf(at->size.x) + fabsf(at->size.y) > DIO_MAX_COORDINATE / 2.0F;
}

/* oversize.c. Both return false if nothing is left to draw. `part` is what is left, as fractions.
 */
bool dio_crop_oversize(const dio_pass *pass, dio_quad_place *at, dio_rect *part);
/* Makes it a circle with the same edge near the target. *squared is the distance of the target from
 * the ellipse's centre, in radii, squared. */
bool dio_shrink_oversize_ellipse(const dio_pass *pass, dio_quad_place *at, double *squared);

/* Rounds one axis of an upright placement to whole pixels. A whole length stays exactly that,
 * wherever it starts, so that a moving sprite does not breathe. */
static inline bool dio_round_edges(float position, float size, float pivot, int *first, int *end)
{
    float start = position - pivot * size + DIO_MIN(size, 0), length = fabsf(size);
    if (!dio_coordinate_fits(start) || !dio_coordinate_fits(start + length)) return false;
    int from = dio_to_subpixels(start), extent = dio_to_subpixels(length);
    *first = dio_pixel_after(from);
    *end =
        dio_pixel_after(extent % DIO_SUBPIXELS ? dio_to_subpixels(start + length) : from + extent);
    return true;
}

/* Adds an unturned placement with its edges rounded. Its quad runs right and down even if its
 * size is negative. */
static inline dio_quad *dio_pass_add_upright(dio_pass *pass, const dio_quad_place *at, float z)
{
    dio_irect box;
    if (!dio_round_edges(at->position.x, at->size.x, at->pivot.x, &box.left, &box.right) ||
        !dio_round_edges(at->position.y, at->size.y, at->pivot.y, &box.top, &box.bottom))
        return NULL;
    return dio_pass_add_box(pass, box, z);
}

/* Adds any placement, grown about its centre by a factor on each axis. */
static inline dio_quad *dio_pass_add_turned(dio_pass *pass, const dio_quad_place *at,
                                            dio_vec2 growth, float z)
{
    if (!isfinite(at->angle)) return NULL;
    dio_vec2 turn = at->angle == 0 ? (dio_vec2){1, 0} : dio_direction(at->angle);
    float width = at->size.x * growth.x, height = at->size.y * growth.y;
    float left = (0.5F - at->pivot.x) * at->size.x - width / 2;
    float top = (0.5F - at->pivot.y) * at->size.y - height / 2;
    const dio_floats along = {turn.x, turn.y, turn.x, turn.y},
                     across = {-turn.y, turn.x, -turn.y, turn.x};
    const dio_floats corner =
        (dio_floats){at->position.x, at->position.y, at->position.x, at->position.y} +
        left * along + top * across;
    return dio_pass_add_quad(pass, corner, DIO_SHUFFLE(width * along, height * across, 0, 1, 4, 5),
                             z);
}

static inline dio_vec2 dio_scaled(dio_vec2 v, float scale)
{
    return (dio_vec2){v.x * scale, v.y * scale};
}

#endif
