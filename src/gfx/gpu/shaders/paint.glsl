// The formulas of gfx/list.h. Built for each dio_shader and each dio_finish: PLAIN, WHITE and BARE
// each leave out more (see pipelines.h).
//
// An effect's shader (gfx/effect.h) defines EFFECT, includes this file and then defines effect().

layout(location = 0) in vec4 tint;
layout(location = 1) in vec2 point;
layout(location = 2) flat in vec4 limits;
layout(location = 3) flat in uint quad_own;
layout(location = 0) out vec4 pixel;

#if defined(NORMALS)
layout(set = 2, binding = 0) uniform sampler2D texels;
layout(set = 2, binding = 1) uniform sampler2D normal_texels;
#define SAMPLERS 2
// For the effect: the normal map's texel, and where the texture's axes point in the frame.
vec4 normal;
mat2 normal_axes;
#elif defined(NEAREST) || defined(LINEAR)
layout(set = 2, binding = 0) uniform sampler2D texels;
#define SAMPLERS 1
#else
#define SAMPLERS 0
#endif

#ifndef PLAIN
// finish_uniforms in pass.h.
layout(set = 3, binding = 0) uniform Finish {
    vec4 fog_color;
    float near_z, per_z, strength;
    vec4 least; // a pixel with every channel below these leaves no trace
    uint batch_shared, batch_own;
    int mixing, table_steps;
    vec3 line; // dio_batch_cutout
    float hole_strength;
    vec2 hole_centre, hole_per_radius;
    vec4 fill, edge; // dio_batch_style
    vec2 blotch_origin;
    float per_blotch, dissolved, table_strength;
    uint seed;
};
layout(set = 2, binding = SAMPLERS) uniform sampler2D extra; // a colour table, or the backdrop
#include "style.glsl"
#endif

#ifdef EFFECT
layout(set = 2, binding = SAMPLERS + 1) readonly buffer Words {
    int words[];
};
vec4 effect(vec4 color, uint shared_at, uint own_at);
#endif

#ifdef BARE
#define SAMPLED point
#else
#define SAMPLED clamp(point, limits.xy, limits.zw)
#endif

#ifdef NEAREST
// A sampler would round the coordinate in its own way, and could pick the next texel.
#define SAMPLE(from) texelFetch(from, ivec2(SAMPLED), 0)
#else
#define SAMPLE(from) textureLod(from, SAMPLED, 0)
#endif

vec4 shade()
{
#if defined(NEAREST) || defined(LINEAR)
    return SAMPLE(texels);
#elif defined(BOX)
    vec2 half_size = limits.xy;
    float radius = limits.z, outline = limits.w;
    vec2 q = abs(point) * (half_size + 1) - half_size + radius;
    float inside = 0.5 - (length(max(q, 0)) + min(max(q.x, q.y), 0) - radius);
    return vec4(clamp(inside, 0, 1) - clamp(inside - outline, 0, 1));
#elif defined(GLOW)
    float light = max(0, 1 - dot(point, point));
    return vec4(light * light);
#else
    return vec4(1);
#endif
}

void main()
{
    vec4 color = shade();
#ifdef NORMALS
    normal_axes = mat2(normalize(vec2(dFdx(point.x), dFdy(point.x))),
                       normalize(vec2(dFdx(point.y), dFdy(point.y))));
#endif
#ifndef WHITE
    color *= tint;
#endif
#ifndef PLAIN
    color = styled(color);
    float fog = clamp((gl_FragCoord.z - near_z) * per_z, 0, 1) * strength;
    color += (fog_color * color.a - color) * fog;
    vec2 out_of_hole = (gl_FragCoord.xy - hole_centre) * hole_per_radius;
    color *= 1 - hole_strength * smoothstep(0, 1, (1 - dot(out_of_hole, out_of_hole)) * 1.75);
    color *= step(0, dot(line, vec3(gl_FragCoord.xy, 1)));
    if (all(lessThan(color, least))) discard;
#endif
#ifdef EFFECT
    // An effect keeps alpha, and over half of a map's fragments are the empty corners of its tiles.
    if (color != vec4(0)) {
#ifdef NORMALS
        normal = SAMPLE(normal_texels);
#endif
        color = effect(color, batch_shared, batch_own + quad_own);
    }
#endif
#ifndef PLAIN
    if (mixing > 0) color = mixed_with_backdrop(color);
#endif
    pixel = color;
}
