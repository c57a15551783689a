// One dio_stamp an instance, as a strip of four corners.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "vertex.glsl"

layout(location = 0) in ivec4 box;
layout(location = 1) in ivec2 texel;
layout(location = 2) in float z;
layout(location = 3) in vec4 color;

void main()
{
    ivec2 corner = ivec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * box.zw;
    place(box.xy + corner, z);
    tint = color;
    quad_own = 0;
    aim(texel + corner, texel, texel + box.zw);
}
