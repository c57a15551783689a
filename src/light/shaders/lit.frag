// dio_light_shade in kernels.c. The offsets are those of dio_lit and dio_patch in kernels.h.
#version 450
#extension GL_GOOGLE_include_directive : require
#define EFFECT
#include "gfx/gpu/shaders/paint.glsl"

const int FLAT = 0, CELL_SHIFT = 18;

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

ivec3 level_at(ivec2 at, uint lit, uint own)
{
    if (words[own] == FLAT) return levels(own + 1);
    ivec2 place = pair(own + 2) + ivec2(words[lit + 7], words[lit + 9]) * at.x +
                  ivec2(words[lit + 8], words[lit + 10]) * at.y;
    ivec2 high = pair(own + 6), past = place - high;
    if (words[own + 8] != 0) place -= max(max(past.x, past.y), 0);
    place = clamp(place, pair(own + 4), high);

    ivec2 cell = place >> CELL_SHIFT, part = place >> (CELL_SHIFT - 15) & 0x7fff;
    uint corners = own + 10 + 4 * (cell.y * words[own + 9] + cell.x);
    ivec3 c00 = levels(corners), c01 = levels(corners + 2), along = levels(corners + 1) - c00;
    ivec3 down = c01 - c00 + mul15(levels(corners + 3) - c01 - along, part.x);
    return c00 + mul15(along, part.x) + mul15(down, part.y);
}

vec4 effect(vec4 color, uint lit, uint own)
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    int mixed = at.x ^ at.y;
    int bayer = (mixed & 1) << 3 | (at.y & 1) << 2 | (mixed & 2) | (at.y & 2) >> 1;
    ivec3 steps = (level_at(at, lit, own) + bayer * 32 + 16) >> 9, beyond = steps - words[lit];
    ivec3 gain = steps * (halves(lit + 1) + min(beyond, 0) * halves(lit + 3)) +
                 max(beyond, 0) * halves(lit + 5);
    return vec4(min(color.rgb * vec3(gain) / 8192, color.a), color.a);
}
