/* Light among shapes, and normal maps, on the software renderer's spots. They are taken a column at
 * a time, so that the field is read once for all the rows between two of its own. */
#include "light/shading.h"

#include <math.h>

_Static_assert(DIO_GAIN_UNIT * 16 == DIO_GAIN_ONE, "levels_of widens a gain too");

/* Where the pixels of a spot lie in a row of texels that are 2^shift pixels apart. */
typedef struct run {
    int first;
    wide pixels, texels, share; /* the texels count from the first */
} run;

WIDE_INLINE run run_of(int x, int last, int shift)
{
    wide pixels = wide_min(wide_max(wide_iota() + x, (wide){0}), wide_splat(last));
    int first = DIO_MIN(DIO_MAX(x, 0), last) >> shift;
    return (run){first, pixels, (pixels >> shift) - first,
                 both_halves((wide)((wide_u)pixels << (15 - shift)) & 0x7fff)};
}

WIDE_INLINE channels pick_levels(channels levels, wide lanes)
{
    return (channels){wide_permute(levels.red_blue, lanes),
                      wide_permute(levels.green_alpha, lanes)};
}

/* Alpha's gain is 1. Two lanes or more hold every texel that they need. */
WIDE_INLINE channels along_row(const uint32_t *row, run at)
{
    channels levels = levels_of(wide_load_once(row + at.first));
    levels = LANES == 1 ? mix(levels, levels_of(wide_load(row + at.first + 1)), at.share)
                        : mix(pick_levels(levels, at.texels), pick_levels(levels, at.texels + 1),
                              at.share);
    return (channels){levels.red_blue, levels.green_alpha | DIO_GAIN_ONE << 16};
}

typedef struct texture_axes {
    wide right, down; /* each an x and a y */
} texture_axes;

enum { WEIGHT_SHIFT = 6 };

/* What each byte of a normal adds to a gain, shifted up, under light from some direction. With
 * bytes from 0 to 1, in which 1 is the alpha since they are premultiplied, the gain is
 *   1 + 1.5 * ((2 * red - 1) * right + (1 - 2 * green) * down) + (blue - 1) * directed */
WIDE_INLINE channels weights_for(channels towards, const texture_axes *axes)
{
    const double whole = DIO_SHADE_FULL * 16, per_byte = (DIO_GAIN_ONE << WEIGHT_SHIFT) / 255.0;
    const wide per_way = wide_splat((int32_t)(1.5 * per_byte / (whole / 2) * 32768) * 0x10001);
    wide way = wide_mul15(
        subtract_halves(towards.red_blue, wide_splat(DIO_SHADE_FULL * 8 * 0x10001)), per_way);
    wide right = wide_dot_halves(way, axes->right) >> 15,
         down = wide_dot_halves(way, axes->down) >> 15;
    wide directed =
        wide_mul15(towards.green_alpha, wide_splat((int32_t)(per_byte / whole * 32768)));
    return (channels){((right + right) & 0xffff) | directed << 16,
                      (-(down + down) & 0xffff) | (wide)((wide_u)(down - right - directed) << 16)};
}

/* Reads one of the field's planes for the pixels of a tile. */
typedef struct reader {
    const uint32_t *plane;
    int left;
    dio_field_map map;
    int32_t rows[DIO_TILE_HEIGHT], weights[DIO_TILE_HEIGHT]; /* for each row of the tile */
    /* For the column being read: the field's rows from `first` on, and the way to the next. */
    int first;
    struct {
        channels at, change;
    } across[DIO_TILE_HEIGHT / 2 + 2];
} reader;

WIDE_INLINE void open_reader(reader *it, const dio_effect_spots *at, uint32_t plane)
{
    const dio_patch_head head = *(const dio_patch_head *)at->own;
    const dio_field_map map = it->map = ((const dio_lit *)at->shared)->field;
    it->plane = at->words + plane;
    it->left = at->tile_x - map.left;
    int low = DIO_MIN(DIO_MAX(DIO_MIN(head.top, head.bottom) - map.top, 0), map.last_y);
    int high = DIO_MIN(DIO_MAX(head.bottom - map.top, 0), map.last_y);
    for (int y = 0, top = at->tile_y + head.lift - map.top; y < DIO_TILE_HEIGHT; y += LANES) {
        wide down = wide_min(wide_max(wide_iota() + (top + y), wide_splat(low)), wide_splat(high));
        wide_store(it->rows + y, down >> map.shift);
        wide_store(it->weights + y, both_halves(down << (15 - map.shift) & 0x7fff));
    }
}

/* With axes, it reads directions and gives weights. */
WIDE_INLINE void read_column(reader *it, uint32_t spot, int length, const texture_axes *axes)
{
    const run along = run_of(it->left + spot_x(spot), it->map.last_x, it->map.shift);
    const int y = spot_y(spot), first = it->rows[y], count = it->rows[y + length - 1] - first + 1;
    const int stride = it->map.columns;
    const uint32_t *row = it->plane + first * stride;
    channels above = along_row(row, along);
    if (axes) above = weights_for(above, axes);
    for (int i = 0; i < count; i++) {
        channels below = along_row(row += stride, along);
        if (axes) below = weights_for(below, axes);
        it->across[i].at = above;
        it->across[i].change = difference(above, below);
        above = below;
    }
    it->first = first;
}

WIDE_INLINE channels read_row(const reader *it, int first, int y)
{
    int i = it->rows[y] - first;
    return move_by(it->across[i].at, it->across[i].change, wide_splat(it->weights[y]));
}

WIDE_INLINE void shade_ground(const dio_effect_spots *at, route way, bool has_least)
{
    const channels least = levels_of(wide_splat((int32_t)((const dio_patch_head *)at->own)->shade));
    reader field;
    open_reader(&field, at, ((const dio_lit *)at->shared)->field.gains);
    for (int done = 0, length; done < at->count; done += length) {
        const uint32_t *spots = at->spots + done;
        length = column_length(spots, at->count - done);
        cursor next = cursor_at(at, way, done);
        read_column(&field, spots[0], length, NULL);
        for (int i = 0, first = field.first, y = spot_y(spots[0]); i < length; i++) {
            channels gains = read_row(&field, first, y + i);
            if (has_least)
                gains = (channels){wide_max_halves(gains.red_blue, least.red_blue),
                                   wide_max_halves(gains.green_alpha, least.green_alpha)};
            light_next(at, way, &next, gains);
        }
    }
}

WIDE_INLINE void shade_face(const dio_effect_spots *at, route way, const dio_face_patch *patch)
{
    const dio_face_patch face = *patch;
    const dio_gain *strips = patch->strips;
    int shift = ((const dio_lit *)at->shared)->field.shift, last = ((face.count - 1) << shift) - 1;
    int left = at->tile_x - face.left, rim = face.rim - (at->tile_y << DIO_RIM_SHIFT);
    for (int done = 0, length; done < at->count; done += length) {
        const uint32_t *spots = at->spots + done;
        length = column_length(spots, at->count - done);
        cursor next = cursor_at(at, way, done);
        const run along = run_of(left + spot_x(spots[0]), last, shift);
        const channels front = along_row(strips, along);
        wide above =
            (along.pixels * face.rim_per_x + (rim - (spot_y(spots[0]) << DIO_RIM_SHIFT))) >>
            (DIO_RIM_SHIFT - 4);
        int i = 0;
        if (wide_bits(above > 0)) {
            const channels near = along_row(strips + face.count, along);
            const channels far = along_row(strips + 2 * face.count, along);
            for (; i < length && wide_bits(above > 0); i++, above -= 16) {
                wide height = wide_max(above, (wide){0});
                wide back = wide_min(height, wide_splat(face.thickness)) * face.per_thickness >> 10;
                light_next(at, way, &next,
                           mix(front, mix(near, far, both_halves(back)),
                               both_halves(wide_min(height, wide_splat(31)) * 1057)));
            }
        }
        for (; i < length; i++) light_next(at, way, &next, front);
    }
}

static void shade_evenly(const dio_effect_spots *at, dio_gain gain)
{
    if (gain == DIO_GAIN_UNIT * DIO_SHADE_GREY && !at->canvas) return;
    channels gains = levels_of(wide_splat((int32_t)gain));
    gains.green_alpha |= DIO_GAIN_ONE << 16;
    FOR_ROUTE(light_all, at, gains);
}

void KERNEL(dio_shade_from_field)(const dio_effect_spots *at)
{
    const dio_patch_head *head = at->own;
    if (head->kind == DIO_PATCH_EVEN)
        shade_evenly(at, head->shade);
    else if (head->kind == DIO_PATCH_FACE)
        FOR_ROUTE(shade_face, at, at->own);
    else if (head->shade)
        FOR_ROUTE(shade_ground, at, true);
    else
        FOR_ROUTE(shade_ground, at, false);
}

/* Where a texture's axis points in the frame, as factors of 2^15. */
static wide axis_of(float x, float y, bool is_flipped)
{
    float per_length = (is_flipped ? -32767.0F : 32767.0F) / sqrtf(x * x + y * y);
    return wide_splat(
        (int32_t)((uint16_t)(int)(x * per_length) | (uint32_t)(int)(y * per_length) << 16));
}

/* Brightens what is tilted towards the light, and darkens the rest. What faces the camera stays as
 * it would be with no normal map. */
WIDE_INLINE void apply_normals(const dio_effect_spots *at, route way, texture_axes axes)
{
    reader field;
    open_reader(&field, at, ((const dio_lit *)at->shared)->field.directions);
    const wide *normals = at->normals;
    for (int done = 0, length; done < at->count; done += length) {
        const uint32_t *spots = at->spots + done;
        length = column_length(spots, at->count - done);
        cursor next = cursor_at(at, way, done);
        read_column(&field, spots[0], length, &axes);
        for (int i = 0, first = field.first, y = spot_y(spots[0]); i < length; i++) {
            channels weights = read_row(&field, first, y + i), normal = split(normals[done + i]);
            wide facing = wide_dot_halves(normal.red_blue, weights.red_blue) +
                          wide_dot_halves(normal.green_alpha, weights.green_alpha);
            wide gain = wide_min(wide_max((facing >> WEIGHT_SHIFT) + DIO_GAIN_ONE, (wide){0}),
                                 wide_splat(2 * DIO_GAIN_ONE));
            light_next(at, way, &next,
                       (channels){wide_spread_low(gain), gain | DIO_GAIN_ONE << 16});
        }
    }
}

void KERNEL(dio_apply_normals)(const dio_effect_spots *at)
{
    const dio_quad *q = at->quad;
    const texture_axes axes = {axis_of(q->ax, q->ay, q->u1 < q->u0),
                               axis_of(q->bx, q->by, q->v1 < q->v0)};
    FOR_ROUTE(apply_normals, at, axes);
}
