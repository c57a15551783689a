/* Covering upright quads. Their spots go down one column after another, and a picture's maps leave
 * out its empty pixels and tell which of the rest hide what is under them. */
#include "gfx/soft/cover.h"
#include "gfx/soft/lookup.h"

enum { STRETCH_STEPS = 5, ALIGNED_FROM = 64 };

/* What is known of a picture's pixels in a strip of the tile. */
typedef struct picture {
    const dio_surface *surface;
    texel_fit fit;
    bool is_filtered; /* a pixel is mixed from a square of texels */
    int to_u, to_v;   /* from a pixel to its texel, unless it is enlarged */
    soft_axes axes;
    soft_lookup u, v;
    int first_u;                   /* the texel of the strip's first pixel */
    uint32_t moves[STRETCH_STEPS]; /* see plan_stretch */
} picture;

typedef struct coverage {
    wide_u shown, opaque;
} coverage;

static void open_picture(picture *it, const soft_piece *piece, texel_fit fit)
{
    const dio_quad *q = piece->quad;
    it->surface = piece->batch->surface;
    it->fit = fit;
    it->is_filtered = fit != FIT_COPY && piece->batch->shader == DIO_SHADER_LINEAR;
    if (fit != FIT_ENLARGED) {
        it->to_u = (int)floorf(q->u0 - q->x) + piece->tile_x;
        it->to_v = (int)floorf(q->v0 - q->y) + piece->tile_y;
        return;
    }
    it->axes = axes_of(piece);
    lookups_of(piece, &it->axes, it->is_filtered ? -0.5F : DIO_NEAREST_BIAS, 1, &it->u, &it->v);
}

/* In an enlarged picture, a texel's bit must move up to each pixel that shows it. It does so by 16,
 * 8, 4, 2 and 1, and since a later texel never moves less, no two meet on the way. `moves` has the
 * bits that are filled in each step. */
static void plan_stretch(picture *it, int x)
{
    wide filled[STRETCH_STEPS] = {{0}};
    for (int i = 0; i < DIO_STRIP; i += LANES) {
        wide pixels = wide_iota() + i;
        wide texels = look_up(it->u, (places){.x = wide_to_float(pixels + x) + it->axes.x});
        if (i == 0) it->first_u = texels[0];
        wide way = pixels - (texels - it->first_u), bit = wide_bit(pixels);
#pragma GCC unroll 5
        for (int step = 0; step < STRETCH_STEPS; step++) {
            wide moves = (way & 1 << step) != 0;
            filled[step] |= bit & moves;
            bit = wide_select(moves, (wide)((wide_u)bit >> (1 << step)), bit);
        }
    }
    for (int step = 0; step < STRETCH_STEPS; step++) it->moves[step] = wide_union(filled[step]);
}

WIDE_INLINE wide_u stretch(const picture *it, wide_u texels, wide rows)
{
#pragma GCC unroll 5
    for (int step = STRETCH_STEPS - 1; step >= 0; step--)
        texels ^= (texels ^ texels << (1 << step)) & it->moves[step];
    return (wide_u)wide_permute((wide)texels, rows);
}

/* A window of one map, in which a bit stands for a square of texels: any of them, or else all. */
WIDE_INLINE wide_u read_squares(const uint32_t *rows, size_t strip_words, unsigned u, bool is_any)
{
    const uint32_t *left = rows + u / DIO_STRIP * strip_words, *right = left + strip_words;
#define EITHER(a, b) (is_any ? (a) | (b) : (a) & (b))
    wide_u low = (wide_u)EITHER(wide_load(left), wide_load(left + 1));
    wide_u high = (wide_u)EITHER(wide_load(right), wide_load(right + 1));
    return wide_funnel(EITHER(low, low >> 1 | high << 31), EITHER(high, high >> 1), u % DIO_STRIP);
#undef EITHER
}

/* For a window whose first pixel has the texel (u, v), which must be in the texture. */
WIDE_INLINE coverage texels_at(const picture *it, int u, int v)
{
    const dio_texel_maps *maps = it->surface->rendition;
    const uint32_t *shown = maps->shown + v, *opaque = maps->opaque + v;
    if (it->is_filtered)
        return (coverage){read_squares(shown, maps->strip_words, (unsigned)u, true),
                          read_squares(opaque, maps->strip_words, (unsigned)u, false)};
    return (coverage){read_window(shown, maps->strip_words, (unsigned)u),
                      read_window(opaque, maps->strip_words, (unsigned)u)};
}

WIDE_INLINE coverage window_at(const picture *it, int y)
{
    if (it->fit == FIT_ENLARGED) {
        wide rows = look_up(it->v, (places){.y = wide_to_float(wide_iota() + y) + it->axes.y});
        coverage found = texels_at(it, it->first_u, rows[0]);
        return (coverage){stretch(it, found.shown, rows - rows[0]),
                          stretch(it, found.opaque, rows - rows[0])};
    }
    /* A pixel before the texture's first column or row is mixed from that alone. */
    int before = DIO_MAX(-it->first_u, 0), v = y + it->to_v;
    if (before >= DIO_STRIP || it->first_u >= it->surface->width || v >= it->surface->height)
        return (coverage){(wide_u)wide_splat(-1), {0}};
    coverage found = texels_at(it, it->first_u + before, DIO_MAX(v, 0));
    if (v < 0) {
        wide rows = wide_max(wide_iota() + v, (wide){0});
        found = (coverage){(wide_u)wide_permute((wide)found.shown, rows),
                           (wide_u)wide_permute((wide)found.opaque, rows)};
    }
    return (coverage){found.shown << before | ((1U << before) - 1), found.opaque << before};
}

/* A strip's pixels that are to be drawn: a word for each row from `top` to `bottom`. */
typedef struct strip_bits {
    _Alignas(wide) uint32_t rows[DIO_TILE_HEIGHT];
    int top, bottom;
    wide_u any;
} strip_bits;

WIDE_INLINE void find_bits(strip_bits *found, picture *it, dio_irect area, int x, open_map *open,
                           bool hides)
{
    uint32_t columns = UINT32_MAX >> (DIO_STRIP - DIO_MIN(area.right - x, DIO_STRIP)) &
                       UINT32_MAX << DIO_MAX(area.left - x, 0);
    int top = area.bottom, bottom = area.top;
    wide_u any = {0};
    bool is_aimed = false;
    /* Windows start on multiples of LANES, where they can be loaded straight from the last store.
     */
    for (int y = area.top & -LANES; y < area.bottom; y += LANES) {
        wide_u rows = (wide_u)(wide_iota() + (y - area.top));
        wide_u bits = (wide_u)(rows < (uint32_t)(area.bottom - area.top)) & columns;
        if (open) bits &= read_open(open, (unsigned)x, y);
        wide_store(found->rows + y, (wide){0});
        if (!wide_nonzero((wide)bits)) continue;
        wide_u opaque = bits;
        if (it) {
            if (!is_aimed && it->fit == FIT_ENLARGED) plan_stretch(it, x);
            if (it->fit != FIT_ENLARGED) it->first_u = x + it->to_u;
            is_aimed = true;
            coverage known = window_at(it, y);
            opaque &= known.opaque;
            bits &= known.shown;
        }
        if (open && hides) close_window(open, (unsigned)x, y, opaque);
        wide_store(found->rows + y, (wide)bits);
        any |= bits;
        top = DIO_MIN(top, y);
        bottom = y + LANES;
    }
    found->top = top;
    found->bottom = bottom;
    found->any = any;
}

WIDE_INLINE int add_columns(const strip_bits *found, int x, uint32_t *spots, int count)
{
    for (int part = 0; part < DIO_STRIP; part += LANES) {
        if (!wide_nonzero((wide)(found->any >> part & WIDE_ALL))) continue;
        wide offsets = (wide_iota() + found->top) * DIO_TILE_WIDTH + (x + part);
        for (int y = found->top, end = found->bottom; y < end;
             y += LANES, offsets += LANES * DIO_TILE_WIDTH) {
            wide bits = (wide)(((wide_u)wide_load(found->rows + y) >> part & WIDE_ALL) << 16);
            uint32_t rows = wide_nonzero(bits);
            if (LANES > 1 || rows) count += wide_compress(spots + count, bits | offsets, rows);
        }
    }
    return count;
}

int KERNEL(dio_cover_upright)(const soft_piece *piece, dio_irect area, open_map *open, bool hides,
                              uint32_t *spots)
{
    picture it = {0};
    texel_fit fit = open ? fit_of(piece) : FIT_UNKNOWN;
    if (fit) open_picture(&it, piece, fit);
    if (fit == FIT_COPY || fit == FIT_SHIFTED) { /* a floor's picture may be as tall as a wall's */
        const dio_texel_maps *maps = it.surface->rendition;
        area.top = DIO_MAX(area.top, maps->top - 1 - it.to_v);
        area.bottom = DIO_MIN(area.bottom, maps->bottom - it.to_v);
        if (area.top >= area.bottom) return 0;
    }
    int count = 0;
    /* A narrow quad gains less from aligned vectors than it loses to one more column of them. */
    for (int x = area.right - area.left < ALIGNED_FROM ? area.left : area.left & -DIO_STRIP;
         x < area.right; x += DIO_STRIP) {
        strip_bits found;
        find_bits(&found, fit ? &it : NULL, area, x, open, hides);
        if (found.top < found.bottom) count = add_columns(&found, x, spots, count);
    }
    return count;
}
