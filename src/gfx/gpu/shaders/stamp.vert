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
    ivec2 size = abs(box.zw), corner = ivec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * size;
    place(box.xy + corner, z);
    tint = color;
    quad_own = 0;
    aim(texel + ivec2(box.z < 0 ? size.x - corner.x : corner.x, corner.y), texel, texel + size);
}
