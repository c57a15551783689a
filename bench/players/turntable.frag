// A patch, or a finished layer. With MASKED, it is multiplied by another layer's alpha.
#version 450

layout(set = 2, binding = 0) uniform sampler2D texels;
#ifdef MASKED
layout(set = 2, binding = 1) uniform sampler2D mask;
#endif
layout(set = 3, binding = 0) uniform Draw {
    vec4 rect, box;
    float weight;
};
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;

void main()
{
    vec2 at = gl_FragCoord.xy - 0.5;
    vec4 sides = smoothstep(-1.5, 0, vec4(at - box.xy, box.zw - at));
    pixel = textureLod(texels, clamp(uv, rect.xy, rect.zw), 0) *
            (weight * sides.x * sides.y * sides.z * sides.w);
#ifdef MASKED
    pixel *= min(texelFetch(mask, ivec2(gl_FragCoord.xy), 0).a, 1);
#endif
}
