// What the vertex shaders share. The uniforms are view_uniforms in pass.h.

layout(set = 1, binding = 0) uniform View {
    vec2 to_clip;
    vec2 texture_size;
    vec2 per_texel; // 1 for nearest sampling, which fetches whole texels
    float bias;
};

layout(location = 0) out vec4 tint;
layout(location = 1) out vec2 point;       // in the texture, or -1...1 across a shape
layout(location = 2) flat out vec4 limits; // of point in a texture, or a box's measures
layout(location = 3) flat out uint quad_own; // dio_quad.own; 0 for a triangle

// w is 1, so a constant z reaches the depth buffer unchanged from every draw.
void place(vec2 pixel, float z)
{
    gl_Position = vec4(pixel * to_clip + vec2(-1, 1), z, 1);
}

// Samples at a texel coordinate, but never beyond the whole texels from low to high.
void aim(vec2 texel, vec2 low, vec2 high)
{
    point = (texel + bias) * per_texel;
    vec2 first = clamp(low + 0.5, vec2(0.5), texture_size - 0.5);
    vec2 last = clamp(high - 0.5, first, texture_size - 0.5);
    limits = vec4(first, last) * per_texel.xyxy;
}
