/* Giving spots their colour: a shader, then the tint, the style, the fog and the cutout.
 *
 * Spots at an edge or partly hidden use few of their lanes, and sampling costs by the lane. So the
 * shaders work on the pixels in use, packed side by side, and their colours are spread out after.
 */
#include "gfx/cells.h"
#include "gfx/soft/box.h"
#include "gfx/soft/lookup.h"
#include "gfx/soft/strip.h"

#include <math.h>

WIDE_INLINE wide only_spot(wide pixels, uint32_t spot)
{
    return pixels & wide_mask(spot_bits(spot));
}

static void sample_copy(const soft_piece *piece, const uint32_t *spots, int count, wide *pixels)
{
    const dio_quad *q = piece->quad;
    const uint32_t *texels = piece->batch->surface->pixels;
    int stride = piece->batch->surface->stride;
    int to_u = (int)(q->u0 - q->x) + piece->tile_x, to_v = (int)(q->v0 - q->y) + piece->tile_y;
    for (int i = 0; i < count; i++) {
        int source = (spot_y(spots[i]) + to_v) * stride + spot_x(spots[i]) + to_u;
        pixels[i] = only_spot(wide_load(texels + source), spots[i]);
    }
}

static void sample_cells(const soft_piece *piece, const uint32_t *spots, int count, wide *pixels)
{
    const dio_quad *q = piece->quad;
    const dio_surface *surface = piece->batch->surface;
    const uint32_t *sources = cell_sources(piece);
    for (int i = 0; i < count; i++) {
        int x = spot_x(spots[i]) + piece->tile_x - (int)q->x, cell = x / q->cell_width;
        int y = spot_y(spots[i]) + piece->tile_y - (int)q->y, end = DIO_MIN((int)q->ax - x, LANES);
        wide row = {0};
        for (int lane = cell * q->cell_width - x; lane < end; lane += q->cell_width, cell++) {
            int from = dio_cell_offset(sources[cell], surface->stride) + y * surface->stride - lane;
            wide texels =
                sources[cell] == DIO_NO_CELL ? (wide){0} : wide_load(surface->pixels + from);
            row = wide_select(wide_iota() >= lane, texels, row);
        }
        pixels[i] = only_spot(row, spots[i]);
    }
}

/* Whether the texels of any spot lie in one vector's worth of one row, rounding errors and all. */
static bool samples_runs(const dio_quad *q)
{
    float texels = fabsf(q->u1 - q->u0), pixels = fabsf(q->ax);
    bool aligned = texels == pixels && q->u0 == floorf(q->u0) && q->x == floorf(q->x);
    return is_upright(q) && (aligned || texels <= pixels * 0.875F);
}

/* Enlarged and mirrored pixel art: what sample_nearest gives, with no gather. */
static void sample_runs(const soft_piece *piece, soft_axes axes, const uint32_t *spots, int count,
                        wide *pixels)
{
    const uint32_t *texels = piece->batch->surface->pixels;
    int stride = piece->batch->surface->stride;
    soft_lookup u, v;
    texel_lookups_of(piece, &axes, false, &u, &v);
    for (int i = 0; i < count; i++) {
        places at = places_of_spot(&axes, spots[i]);
        wide columns = look_up(u, at);
        int first = u.plane.per_x < 0 ? columns[LANES - 1] : columns[0];
        wide run = wide_load(texels + look_up(v, at)[0] * stride + first);
        pixels[i] = only_spot(wide_permute(run, columns - first), spots[i]);
    }
}

static void sample_nearest(const soft_piece *piece, soft_axes axes, const wide *offsets, int count,
                           wide *pixels)
{
    const uint32_t *texels = piece->batch->surface->pixels;
    int stride = piece->batch->surface->stride;
    soft_lookup u, v;
    texel_lookups_of(piece, &axes, false, &u, &v);
    for (int i = 0; i < count; i++) {
        places at = places_of(&axes, offsets[i]);
        pixels[i] = wide_gather(texels, look_up(v, at) * stride + look_up(u, at));
    }
}

static void sample_linear(const soft_piece *piece, soft_axes axes, const wide *offsets, int count,
                          wide *pixels)
{
    const uint32_t *texels = piece->batch->surface->pixels;
    int stride = piece->batch->surface->stride;
    soft_lookup u, v;
    texel_lookups_of(piece, &axes, true, &u, &v);
    for (int i = 0; i < count; i++) {
        places at = places_of(&axes, offsets[i]);
        wide x = look_up(u, at), y = look_up(v, at), index = (y >> 15) * stride + (x >> 15);
        /* At the last texel the neighbour lies outside the source, and its weight is 0. */
        wide square[4];
        wide_gather_squares(texels, stride, index, square);
        pixels[i] = filter_square(square, x, y);
    }
}

#if LANES == 16
enum { WINDOW_SIDE = 8 };

/* Whether each spot's texels lie in a square that four vectors can hold. */
static bool fits_window(const dio_surface *surface, soft_lookup u, soft_lookup v)
{
    const float most = (WINDOW_SIDE - 2.25F) / (LANES - 1) * (1 << 15);
    return surface->height >= WINDOW_SIDE && fabsf(u.plane.per_x) < most &&
           fabsf(v.plane.per_x) < most;
}

WIDE_INLINE __m512i load_two_rows(const uint32_t *row, int stride)
{
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256((const void *)row)),
                              _mm256_loadu_si256((const void *)(row + stride)), 1);
}

/* What wide_gather_squares gives, from such a square, for positions with 15 bits of fraction. */
WIDE_INLINE void pick_squares(const dio_surface *surface, const wide *x, const wide *y,
                              wide square[4])
{
    int left = DIO_MIN((*x)[0], (*x)[LANES - 1]) >> 15, stride = surface->stride;
    int top = DIO_MIN(DIO_MIN((*y)[0], (*y)[LANES - 1]) >> 15, surface->height + 1 - WINDOW_SIDE);
    __m512i rows[WINDOW_SIDE / 2];
#pragma GCC unroll 4
    for (int k = 0; k < WINDOW_SIDE / 2; k++)
        rows[k] = load_two_rows(surface->pixels + (top + 2 * k) * stride + left, stride);
    wide first = (*y >> 15) * WINDOW_SIDE + (*x >> 15) - (top * WINDOW_SIDE + left);
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++) {
        wide place = first + (k / 2 * WINDOW_SIDE + k % 2);
        square[k] = (wide)_mm512_mask_blend_epi32(
            (__mmask16)wide_nonzero((first + k / 2 * WINDOW_SIDE) & 32),
            _mm512_permutex2var_epi32(rows[0], (__m512i)place, rows[1]),
            _mm512_permutex2var_epi32(rows[2], (__m512i)place, rows[3]));
    }
}
#endif

static __attribute__((noinline)) void sample_large(const soft_piece *piece, soft_axes axes,
                                                   const uint32_t *spots, int count, wide *pixels)
{
    const uint32_t *texels = piece->batch->surface->pixels;
    int stride = piece->batch->surface->stride;
    soft_lookup u, v;
    texel_lookups_of(piece, &axes, true, &u, &v);
    /* In a loop of their own, the positions have reached memory by the time that they are read. */
    wide *x = pixels, y[SLICE_SPOTS];
    for (int i = 0; i < count; i++) {
        places at = places_of_spot(&axes, spots[i]);
        x[i] = look_up(u, at);
        y[i] = look_up(v, at);
    }
    wide square[4];
#if LANES == 16
    const dio_surface surface = *piece->batch->surface;
    if (fits_window(&surface, u, v)) {
        for (int i = 0; i < count; i++) {
            pick_squares(&surface, x + i, y + i, square);
            pixels[i] = only_spot(filter_square(square, x[i], y[i]), spots[i]);
        }
        return;
    }
#endif
    for (int i = 0; i < count; i++) {
        wide_gather_squares(texels, stride, (y[i] >> 15) * stride + (x[i] >> 15), square);
        pixels[i] = only_spot(filter_square(square, x[i], y[i]), spots[i]);
    }
}

static bool samples_columns(const dio_quad *q)
{
    const float most = 1.5F; /* texels to a pixel */
    return is_upright(q) && fabsf(q->u1 - q->u0) <= fabsf(q->ax) * most &&
           fabsf(q->v1 - q->v0) <= fabsf(q->by) * most;
}

typedef struct spot_column {
    const uint32_t *spots;
    wide *pixels;
} spot_column;

WIDE_INLINE void keep_filtered(const void *context, int i, channels color)
{
    const spot_column *it = context;
    it->pixels[i] = only_spot(join(color), it->spots[i]);
}

/* Upright art that is hardly shrunk: what sample_linear gives, a column of spots at a time. */
static __attribute__((noinline)) void sample_columns(const soft_piece *piece, soft_axes axes,
                                                     const uint32_t *spots, int count, wide *pixels)
{
    soft_lookup u, v;
    texel_lookups_of(piece, &axes, true, &u, &v);
    texel_rows rows;
    find_texel_rows(&rows, v, &axes, 15, 0, DIO_TILE_HEIGHT);
    for (int length; count > 0; count -= length, spots += length, pixels += length) {
        length = column_length(spots, count);
        wide along = look_up(u, places_of_spot(&axes, spots[0]));
        filter_column(strip_of(piece->batch->surface, along >> 15, along & 0x7fff),
                      column_of(&rows, piece->quad, spot_y(spots[0]), length), keep_filtered,
                      &(spot_column){spots, pixels});
    }
}

static void shade_box(const dio_quad *q, soft_axes axes, const wide *offsets, int count,
                      wide *pixels)
{
    const soft_box box = box_of(q, &axes);
    for (int i = 0; i < count; i++) pixels[i] = box_at(&box, places_of(&axes, offsets[i]));
}

/* A glow is mostly large, so its spots are nearly full and not worth packing. */
static void shade_glow(soft_axes axes, uint32_t tint, const uint32_t *spots, int count,
                       wide *pixels)
{
    soft_plane across = plane_of(&axes, -1, 1, -1), down = plane_of(&axes, -1, -1, 1);
    const channels factors = factors_of(wide_splat((int32_t)tint));
    for (int i = 0; i < count; i++) {
        places at = places_of_spot(&axes, spots[i]);
        wide_f x = plane_at(across, at), y = plane_at(down, at);
        wide_f strength = wide_maxf(1 - x * x - y * y, (wide_f){0});
        wide light = only_spot(white_times(strength * strength), spots[i]);
        pixels[i] = tint == DIO_WHITE ? light : join(multiply(split(light), factors));
    }
}

static void tint_flat(uint32_t color, int count, wide *pixels)
{
    channels factors = factors_of(wide_splat((int32_t)color));
    for (int i = 0; i < count; i++) pixels[i] = join(multiply(split(pixels[i]), factors));
}

static void tint_smooth(const dio_vertex *corner, soft_axes axes, const uint32_t *spots, int count,
                        wide *pixels)
{
    soft_plane channel[4];
    for (int c = 0; c < 4; c++) {
        float value[3];
        for (int i = 0; i < 3; i++) value[i] = (float)(corner[i].color >> c * 8 & 255) * 128.5F;
        channel[c] = plane_of(&axes, value[0], value[1], value[2]);
    }
    for (int i = 0; i < count; i++) {
        places at = places_of_spot(&axes, spots[i]);
        wide factor[4];
#pragma GCC unroll 4
        for (int c = 0; c < 4; c++)
            factor[c] = wide_to_int(wide_clampf(plane_at(channel[c], at), 0, 32767));
        channels factors = {factor[0] | factor[2] << 16, factor[1] | factor[3] << 16};
        pixels[i] = join(multiply(split(pixels[i]), factors));
    }
}

static void add_fog(const soft_piece *piece, soft_axes axes, const uint32_t *spots, int count,
                    wide *pixels)
{
    dio_batch_fog fog = piece->batch->fog;
    soft_plane depth = depth_plane(piece, &axes);
    channels color = split(wide_splat((int32_t)fog.color));
    for (int i = 0; i < count; i++) {
        wide_f z = plane_at(depth, places_of_spot(&axes, spots[i]));
        wide amount = factor_of(wide_clampf((z - fog.near_z) * fog.per_z, 0, 1) * fog.strength);
        pixels[i] = join(mix(split(pixels[i]), scale(color, alpha_factor(pixels[i])), amount));
    }
}

static void cut_out(const soft_piece *piece, const uint32_t *spots, int count, wide *pixels)
{
    const dio_batch_cutout cut = piece->batch->cutout;
    const soft_axes frame = {.x = (float)piece->tile_x + 0.5F, .y = (float)piece->tile_y + 0.5F};
    for (int i = 0; i < count; i++) {
        places at = places_of_spot(&frame, spots[i]);
        wide_f x = (at.x - cut.centre.x) * cut.per_radius.x;
        wide_f y = (at.y - cut.centre.y) * cut.per_radius.y;
        wide_f hole = wide_clampf((1 - x * x - y * y) * DIO_CUTOUT_RIM, 0, 1);
        wide left = factor_of(1 - cut.strength * hole * hole * (3 - 2 * hole));
        wide kept = at.x * cut.line[0] + at.y * cut.line[1] + cut.line[2] >= 0;
        pixels[i] = join(scale(split(pixels[i]), left)) & kept;
    }
}

static void run_shader(const soft_piece *piece, soft_axes axes, const wide *offsets, int count,
                       wide *pixels)
{
    dio_shader shader = piece->batch->shader;
    if (shader == DIO_SHADER_NEAREST)
        sample_nearest(piece, axes, offsets, count, pixels);
    else if (shader == DIO_SHADER_LINEAR)
        sample_linear(piece, axes, offsets, count, pixels);
    else if (piece->quad)
        shade_box(piece->quad, axes, offsets, count, pixels);
}

/* Returns the number of vectors. Narrow ones waste too little to be worth packing. */
WIDE_INLINE int pack(const uint32_t *spots, int count, wide *offsets)
{
#if LANES >= 8
    int used = 0;
    for (int i = 0; i < count; i++)
        used +=
            wide_compress((uint32_t *)offsets + used, spot_pixels(spots[i]), spot_bits(spots[i]));
    wide_store((uint32_t *)offsets + used, wide_splat(0));
    return (used + LANES - 1) / LANES;
#else
    for (int i = 0; i < count; i++) offsets[i] = spot_pixels(spots[i]);
    return count;
#endif
}

WIDE_INLINE void unpack(const uint32_t *spots, int count, const wide *packed, wide *pixels)
{
#if LANES >= 8
    const uint32_t *next = (const uint32_t *)packed;
    for (int i = 0; i < count; i++) {
        uint32_t bits = spot_bits(spots[i]);
        pixels[i] = wide_expand(next, bits);
        next += __builtin_popcount(bits);
    }
#else
    for (int i = 0; i < count; i++) pixels[i] = only_spot(packed[i], spots[i]);
#endif
}

static void shade_slice(const soft_piece *piece, const uint32_t *spots, int count, wide *pixels)
{
    const dio_quad *quad = piece->quad;
    const dio_vertex *corner = piece->corner;
    bool smooth = !quad && !is_of_one_color(corner);
    uint32_t tint = quad ? quad->color : smooth ? DIO_WHITE : corner[0].color;
    soft_axes axes = axes_of(piece);

    if (piece->batch->shader == DIO_SHADER_SOLID) {
        for (int i = 0; i < count; i++) pixels[i] = only_spot(wide_splat((int32_t)tint), spots[i]);
    } else if (piece->batch->shader == DIO_SHADER_GLOW) {
        shade_glow(axes, tint, spots, count, pixels);
    } else if (quad && quad->is_cells) {
        sample_cells(piece, spots, count, pixels);
        if (tint != DIO_WHITE) tint_flat(tint, count, pixels);
    } else if (quad && quad->is_copy) {
        sample_copy(piece, spots, count, pixels);
        if (tint != DIO_WHITE) tint_flat(tint, count, pixels);
    } else if (quad && piece->batch->shader == DIO_SHADER_NEAREST && LANES > 1 &&
               samples_runs(quad)) {
        sample_runs(piece, axes, spots, count, pixels);
        if (tint != DIO_WHITE) tint_flat(tint, count, pixels);
    } else if (quad && piece->batch->shader == DIO_SHADER_LINEAR && LANES > 1 &&
               samples_columns(quad)) {
        sample_columns(piece, axes, spots, count, pixels);
        if (tint != DIO_WHITE) tint_flat(tint, count, pixels);
    } else if (quad && piece->batch->shader == DIO_SHADER_LINEAR && is_large(quad)) {
        sample_large(piece, axes, spots, count, pixels);
        if (tint != DIO_WHITE) tint_flat(tint, count, pixels);
    } else {
        wide offsets[SLICE_SPOTS + 1], packed[SLICE_SPOTS + 1];
        int vectors = pack(spots, count, offsets);
        run_shader(piece, axes, offsets, vectors, packed);
        if (tint != DIO_WHITE) tint_flat(tint, vectors, packed);
        unpack(spots, count, packed, pixels);
    }
    if (smooth) tint_smooth(corner, axes, spots, count, pixels);
    if (piece->batch->style.is_on) KERNEL(dio_style)(piece, spots, count, pixels);
    if (piece->batch->fog.strength > 0) add_fog(piece, axes, spots, count, pixels);
    if (piece->batch->cutout.is_on) cut_out(piece, spots, count, pixels);
}

void KERNEL(dio_shade)(const soft_piece *piece, const uint32_t *spots, int count, wide *pixels)
{
    for (int done = 0; done < count; done += SLICE_SPOTS)
        shade_slice(piece, spots + done, DIO_MIN(count - done, SLICE_SPOTS), pixels + done);
}
