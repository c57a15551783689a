// With CUTOUT, wholly transparent texels write no depth.
#version 450

layout(set = 2, binding = 0) uniform sampler2D texels;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;

void main()
{
    pixel = texture(texels, uv);
#ifdef CUTOUT
    if (pixel.a == 0) discard;
#endif
}
