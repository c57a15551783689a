/* Covering triangles and parallelograms. */
#include "gfx/soft/cover.h"
#include "gfx/soft/plane.h"

#include <diorama/math.h>

#include <math.h>

typedef float four __attribute__((vector_size(16)));
typedef int32_t four_masks __attribute__((vector_size(16)));

/* Up to four edges. Each is described from its upper end, whichever way the polygon runs, so two
 * polygons that share an edge compute the same crossings and leave no gap. */
typedef struct edges {
    four x, y, slope;
    four not_left, not_right; /* 0 for an edge on that side, and otherwise infinity */
} edges;

static four choose(four_masks mask, four if_set, four if_clear)
{
    return (four)(((four_masks)if_set & mask) | ((four_masks)if_clear & ~mask));
}

static edges edges_of(const soft_piece *piece)
{
    const dio_quad *q = piece->quad;
    const dio_vertex *v = piece->corner;
    four x =
        q ? q->x + (four){0, q->ax, q->ax + q->bx, q->bx} : (four){v[0].x, v[1].x, v[2].x, v[0].x};
    four y =
        q ? q->y + (four){0, q->ay, q->ay + q->by, q->by} : (four){v[0].y, v[1].y, v[2].y, v[0].y};
    four next_x = {x[1], x[2], x[3], x[0]}, next_y = {y[1], y[2], y[3], y[0]};
    four dx = next_x - x, dy = next_y - y;
    four_masks down = dy > 0, up = dy < 0;
    four turn = dy * ((double)dx[0] * dy[1] > (double)dy[0] * dx[1] ? 1.0F : -1.0F);
    const four zero = {0}, never = zero + INFINITY;
    return (edges){.x = choose(down, x, next_x),
                   .y = choose(down, y, next_y),
                   .slope = dx / choose(down | up, dy, never),
                   .not_left = choose(turn < 0, zero, never),
                   .not_right = choose(turn > 0, zero, never)};
}

/* Bits 0 to count - 1, for any count. */
WIDE_INLINE wide_u low_bits(wide count)
{
    wide_u some = ~((wide_u)wide_splat(-1) << (wide_u)(wide_max(count, wide_splat(0)) & 31));
    return some | (wide_u)(count > 31);
}

/* The first column, inside the area, whose centre is at or past x. */
WIDE_INLINE wide column_after(wide_f x, int tile_x, dio_irect area)
{
    wide_f inside = wide_clampf(x, (float)(tile_x + area.left), (float)(tile_x + area.right));
    return -wide_to_int(wide_floor(0.5F - inside)) - tile_x;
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
    if (piece->quad && piece->quad->ay == 0 && piece->quad->bx == 0)
        return KERNEL(dio_cover_upright)(piece, area, open, hides, spots);
    edges edge = edges_of(piece);
    const texel_reach reach = open ? reach_of(piece, area) : (texel_reach){0};
    int tile_x = piece->tile_x, tile_y = piece->tile_y, count = 0;
    for (int y = area.top; y < area.bottom; y += LANES) {
        wide_f centre = wide_to_float(wide_iota() + (tile_y + y)) + 0.5F;
        wide_f left = wide_splatf(-INFINITY), right = wide_splatf(INFINITY);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            wide_f crossing = (centre - edge.y[i]) * edge.slope[i] + edge.x[i];
            left = wide_maxf(left, crossing - edge.not_left[i]);
            right = wide_minf(right, crossing + edge.not_right[i]);
        }
        wide first = column_after(left, tile_x, area);
        wide end = column_after(right, tile_x, area) & (wide_iota() < area.bottom - y);

        for (int x = area.left; x < area.right; x += DIO_STRIP) {
            wide_u bits = low_bits(end - x) & ~low_bits(first - x);
            if (area.right - area.left > DIO_STRIP && !wide_nonzero((wide)bits)) continue;
            if (reach.surface && is_empty(&reach, x, y)) continue;
            if (open) bits &= read_open(open, (unsigned)x, y);
            if (open && hides) close_window(open, (unsigned)x, y, bits);
            count = add_spots(bits, x, y, spots, count, NULL, (wide){0});
        }
    }
    return count;
}
