// A dio_vertex.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "vertex.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;

void main()
{
    place(position.xy, position.z);
    tint = color;
    quad_own = 0;
    aim(uv * texture_size, vec2(0), texture_size);
}
