// dio_light_shade in kernels.c and field_kernels.c. The offsets are those of the structs in kernels.h.
#version 450
#extension GL_GOOGLE_include_directive : require
#define EFFECT
#include "gfx/gpu/shaders/paint.glsl"

const int FLAT = 0, EVEN = 3, GROUND = 4, FACE = 5, CELL_SHIFT = 18, RIM_SHIFT = 12;
// dio_lit
const uint SIGHT_STEP = 0, SLOPE = 1, CHILL = 3, HEAT = 5, U_PER = 7, V_PER = 9, GAINS = 11,
           DIRECTIONS = 12, FIELD_COLUMNS = 13, SHIFT = 14, CORNER = 15, LAST = 17;
// dio_patch_head
const uint KIND = 0, SHADE = 1, LIFT = 2, TOP = 3, BOTTOM = 4;
// dio_patch
const uint PLACE = 5, LOW = 7, HIGH = 9, SLIDES = 11, COLUMNS = 12, CORNERS = 13;
// dio_face_patch
const uint LEFT = 5, COUNT = 6, RIM = 7, RIM_PER_X = 8, THICKNESS = 9, PER_THICKNESS = 10,
           STRIPS = 11;

ivec2 pair(uint at)
{
    return ivec2(words[at], words[at + 1]);
}

// Red, green and blue, from halves in the order of a split pixel.
ivec3 halves(uint at)
{
    return ivec3(words[at] << 16, words[at + 1] << 16, words[at]) >> 16;
}

ivec3 levels(uint at)
{
    return (ivec3(words[at]) >> ivec3(0, 10, 20) & 1023) << 4;
}

ivec3 mul15(ivec3 a, int b)
{
    return (a * b + 0x4000) >> 15;
}

ivec3 between(ivec3 from, ivec3 to, int share)
{
    return from + mul15(to - from, share);
}

ivec3 in_cells(ivec2 at, uint lit, uint own)
{
    ivec2 per_u = pair(lit + U_PER), per_v = pair(lit + V_PER);
    ivec2 place = pair(own + PLACE) + ivec2(per_u.x, per_v.x) * at.x + ivec2(per_u.y, per_v.y) * at.y;
    ivec2 high = pair(own + HIGH), past = place - high;
    if (words[own + SLIDES] != 0) place -= max(max(past.x, past.y), 0);
    place = clamp(place, pair(own + LOW), high);

    ivec2 cell = place >> CELL_SHIFT, part = place >> (CELL_SHIFT - 15) & 0x7fff;
    uint corners = own + CORNERS + 4 * (cell.y * words[own + COLUMNS] + cell.x);
    ivec3 c00 = levels(corners), c01 = levels(corners + 2), along = levels(corners + 1) - c00;
    ivec3 down = c01 - c00 + mul15(levels(corners + 3) - c01 - along, part.x);
    return c00 + mul15(along, part.x) + mul15(down, part.y);
}

ivec3 in_strip(uint at, int share)
{
    return between(levels(at), levels(at + 1), share);
}

ivec3 in_field(ivec2 at, uint plane, uint lit, uint own)
{
    at.y = clamp(at.y + words[own + LIFT], words[own + TOP], words[own + BOTTOM]);
    at = clamp(at - pair(lit + CORNER), ivec2(0), pair(lit + LAST));
    int shift = words[lit + SHIFT], columns = words[lit + FIELD_COLUMNS];
    ivec2 part = at << (15 - shift) & 0x7fff;
    uint above = words[lit + plane] + (at.y >> shift) * columns + (at.x >> shift);
    return between(in_strip(above, part.x), in_strip(above + columns, part.x), part.y);
}

ivec3 on_face(ivec2 at, uint lit, uint own)
{
    int shift = words[lit + SHIFT], count = words[own + COUNT];
    int x = clamp(at.x - words[own + LEFT], 0, ((count - 1) << shift) - 1);
    int part = x << (15 - shift) & 0x7fff;
    uint strip = own + STRIPS + (x >> shift);
    int above = (words[own + RIM] + words[own + RIM_PER_X] * x - (at.y << RIM_SHIFT)) >> (RIM_SHIFT - 4);
    int back = clamp(above, 0, words[own + THICKNESS]) * words[own + PER_THICKNESS] >> 10;
    ivec3 top = between(in_strip(strip + count, part), in_strip(strip + 2 * count, part), back);
    return between(in_strip(strip, part), top, clamp(above, 0, 31) * 1057);
}

ivec3 on_ramp(ivec3 level, ivec2 at, uint lit)
{
    int mixed = at.x ^ at.y;
    int bayer = (mixed & 1) << 3 | (at.y & 1) << 2 | (mixed & 2) | (at.y & 2) >> 1;
    ivec3 steps = (level + bayer * 32 + 16) >> 9;
    ivec3 beyond = steps - words[lit + SIGHT_STEP];
    return steps * (halves(lit + SLOPE) + min(beyond, 0) * halves(lit + CHILL)) +
           max(beyond, 0) * halves(lit + HEAT);
}

ivec3 gain_at(ivec2 at, uint lit, uint own)
{
    int kind = words[own + KIND];
    if (kind == EVEN) return levels(own + SHADE);
    if (kind == GROUND) return max(in_field(at, GAINS, lit, own), levels(own + SHADE));
    if (kind == FACE) return on_face(at, lit, own);
    return on_ramp(kind == FLAT ? levels(own + SHADE) : in_cells(at, lit, own), at, lit);
}

vec4 effect(vec4 color, uint lit, uint own)
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec3 gain = gain_at(at, lit, own);
    color.rgb = min(color.rgb * vec3(gain) / 8192, color.a);
#ifdef NORMALS
    if (words[lit + DIRECTIONS] == 0) return color;
    vec3 towards = vec3(in_field(at, DIRECTIONS, lit, own)) / (992 * 16);
    vec2 tilt = normal_axes * vec2(2 * normal.r - normal.a, normal.a - 2 * normal.g);
    float facing = 1.5 * dot(tilt, 2 * towards.xz - 1) + towards.y * (normal.b - normal.a);
    color.rgb = min(color.rgb * clamp(1 + facing, 0, 2), color.a);
#endif
    return color;
}
