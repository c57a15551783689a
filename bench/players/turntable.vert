#version 450

layout(location = 0) in vec4 corner; // in clip space, then in the texture
layout(location = 0) out vec2 uv;

void main()
{
    gl_Position = vec4(corner.xy, 0, 1);
    uv = corner.zw;
}
