// dio_light_post in post_kernels.c. The offsets are those of dio_post in kernels.h.
#version 450
#extension GL_GOOGLE_include_directive : require
#define EFFECT
#include "gfx/gpu/shaders/paint.glsl"

int mul15(int a, int b)
{
    return (a * b + 0x4000) >> 15;
}

vec4 effect(vec4 color, uint post, uint own)
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    int across = (at.x * words[post + 2] + words[post]) >> 8;
    int down = (at.y * words[post + 3] + words[post + 1]) >> 8;
    int beyond = max(mul15(across, across) + (down * down >> 15) - words[post + 4] / 2, 0);
    int edge = min(mul15(beyond, words[post + 5]) << 4, 32767);
    edge = mul15(edge, edge);

    uint noise = uint(at.x) * 0x9e3779b1u + uint(at.y) * 0x85ebca77u + uint(words[post + 9]);
    noise = (noise ^ noise >> 15) * 0x2c1b3c6du;
    int speck = mul15(max(int(noise) >> 16, 0), words[post + 8]);
    ivec4 bytes = ivec4(mul15(edge, words[post + 7]), 0, 0, mul15(edge, words[post + 6])) + speck;
    return vec4(min(bytes, 255)) / 255;
}
