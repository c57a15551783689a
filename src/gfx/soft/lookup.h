/* From pixels to texels. */
#ifndef DIO_GFX_SOFT_LOOKUP_H
#define DIO_GFX_SOFT_LOOKUP_H

#include "gfx/soft/plane.h"

#include <math.h>

/* One axis of a texture lookup, in texels times `unit`. */
typedef struct soft_lookup {
    soft_plane plane;
    float low, high;
} soft_lookup;

/* Keeps to the texels that from...to touches. */
static soft_lookup lookup_of(soft_plane texels, float from, float to, float offset, float unit)
{
    float low = floorf(DIO_MIN(from, to)), high = ceilf(DIO_MAX(from, to)) - 1;
    /* A source too thin to have an end of its own may sit on the texture's far edge. */
    high = DIO_MAX(high, 0);
    low = DIO_MIN(DIO_MAX(low, 0), high);
    soft_plane scaled = {(texels.at_corner + offset) * unit, texels.per_x * unit,
                         texels.per_y * unit};
    return (soft_lookup){scaled, low * unit, high * unit};
}

WIDE_INLINE void lookups_of(const soft_piece *piece, const soft_axes *axes, float offset,
                            float unit, soft_lookup *u, soft_lookup *v)
{
    const dio_quad *q = piece->quad;
    if (q) {
        *u = lookup_of(plane_of(axes, q->u0, q->u1, q->u0), q->u0, q->u1, offset, unit);
        *v = lookup_of(plane_of(axes, q->v0, q->v0, q->v1), q->v0, q->v1, offset, unit);
        return;
    }
    const dio_vertex *c = piece->corner;
    float w = (float)piece->batch->surface->width, h = (float)piece->batch->surface->height;
    *u = lookup_of(plane_of(axes, c[0].u * w, c[1].u * w, c[2].u * w), 0, w, offset, unit);
    *v = lookup_of(plane_of(axes, c[0].v * h, c[1].v * h, c[2].v * h), 0, h, offset, unit);
}

/* For the nearest texel, or with 15 bits of fraction for linear filtering. */
WIDE_INLINE void texel_lookups_of(const soft_piece *piece, const soft_axes *axes, bool linear,
                                  soft_lookup *u, soft_lookup *v)
{
    lookups_of(piece, axes, linear ? -0.5F : DIO_NEAREST_BIAS, linear ? 1 << 15 : 1, u, v);
}

WIDE_INLINE wide keep_inside(soft_lookup lookup, wide_f texels)
{
    return wide_to_int(wide_at_most(wide_at_least(texels, lookup.low), lookup.high));
}

WIDE_INLINE wide look_up(soft_lookup lookup, places at)
{
    return keep_inside(lookup, plane_at(lookup.plane, at));
}

#endif
