/* Covering triangles and parallelograms. */
#include "gfx/soft/cover.h"
#include "gfx/soft/plane.h"
#include "gfx/soft/polygon.h"

#include <diorama/math.h>

#include <math.h>

/* Bits 0 to count - 1, for any count. */
WIDE_INLINE wide_u low_bits(wide count)
{
    wide_u some = ~((wide_u)wide_splat(-1) << (wide_u)(wide_max(count, wide_splat(0)) & 31));
    return some | (wide_u)(count > 31);
}

/* Where the windows of a turned picture lie among its texels. */
typedef struct texel_reach {
    const dio_surface *surface; /* NULL if no window can be told to be empty */
    soft_plane u, v;            /* of a window's first texel, from its first pixel in the tile */
    int width, height;
} texel_reach;

/* A texel more on each side allows for the filter, and for rounding. */
static soft_plane reach_along(soft_plane texels, const soft_axes *axes, int *size)
{
    float across = texels.per_x * (DIO_STRIP - 1), down = texels.per_y * (LANES - 1);
    *size = (int)fminf(fabsf(across) + fabsf(down), DIO_MAX_SIDE) + 4;
    texels.at_corner +=
        axes->x * texels.per_x + axes->y * texels.per_y + fminf(across, 0) + fminf(down, 0) - 1;
    return texels;
}

static texel_reach reach_of(const soft_piece *piece, dio_irect area)
{
    const dio_quad *q = piece->quad;
    const dio_surface *surface = piece->batch->surface;
    texel_reach it = {0};
    if (!q || !surface || piece->batch->blend == DIO_BLEND_NONE ||
        area.right - area.left < 2 * DIO_STRIP ||
        ((const dio_texel_maps *)surface->rendition)->all_opaque)
        return it;
    soft_axes axes = axes_of(piece);
    it.u = reach_along(plane_of(&axes, q->u0, q->u1, q->u0), &axes, &it.width);
    it.v = reach_along(plane_of(&axes, q->v0, q->v0, q->v1), &axes, &it.height);
    if (it.width <= DIO_STRIP && it.height <= DIO_STRIP) it.surface = surface;
    return it;
}

static int first_texel(soft_plane along, int x, int y, int size)
{
    return (int)dio_clamp(along.at_corner + along.per_x * (float)x + along.per_y * (float)y, 0,
                          (float)size - 1);
}

WIDE_INLINE bool is_empty(const texel_reach *it, int x, int y)
{
    const dio_texel_maps *maps = it->surface->rendition;
    unsigned u = (unsigned)first_texel(it->u, x, y, it->surface->width);
    int v = first_texel(it->v, x, y, it->surface->height);
    wide_u shown = {0};
    for (int end = DIO_MIN(v + it->height, it->surface->height); v < end; v += LANES)
        shown |=
            read_window(maps->shown + v, maps->strip_words, u) & (wide_u)(wide_iota() < end - v);
    return !wide_nonzero((wide)(shown & UINT32_MAX >> (DIO_STRIP - it->width)));
}

int KERNEL(dio_cover_polygon)(const soft_piece *piece, dio_irect area, open_map *open, bool hides,
                              uint32_t *spots)
{
    if (is_upright(piece->quad)) return KERNEL(dio_cover_upright)(piece, area, open, hides, spots);
    edges edge = edges_of(piece);
    const texel_reach reach = reach_of(piece, area);
    int count = 0;
    for (int y = area.top; y < area.bottom; y += LANES) {
        const spans rows = spans_of(piece, &edge, 4, area, y);
        for (int x = area.left; x < area.right; x += DIO_STRIP) {
            wide_u bits = low_bits(rows.right - x) & ~low_bits(rows.left - x);
            if (area.right - area.left > DIO_STRIP && !wide_nonzero((wide)bits)) continue;
            if (reach.surface && is_empty(&reach, x, y)) continue;
            if (open) bits &= read_open(open, (unsigned)x, y);
            if (open && hides) close_window(open, (unsigned)x, y, bits);
            count = add_spots(bits, x, y, spots, count, NULL, (wide){0});
        }
    }
    return count;
}
