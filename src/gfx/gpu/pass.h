/* A draw list on its way to the card. */
#ifndef DIO_GFX_GPU_PASS_H
#define DIO_GFX_GPU_PASS_H

#include "gfx/gpu/gpu.h"

/* The uniforms of shaders/vertex.glsl. */
typedef struct view_uniforms {
    float to_clip[2], texture_size[2];
    float per_texel[2], bias, padding;
} view_uniforms;

/* The uniforms of shaders/paint.glsl. */
typedef struct finish_uniforms {
    SDL_FColor fog_color;
    float near_z, per_z, strength, padding;
    float least[4];
    uint32_t shared, own, mixing, table_steps;
    float line[3], hole_strength;
    dio_vec2 hole_centre, hole_per_radius;
    SDL_FColor fill, edge;
    dio_vec2 blotch_origin;
    float per_blotch, dissolved, table_strength;
    uint32_t seed, spare[2];
} finish_uniforms;

/* Everything that a draw call depends on. Compared as bytes, so it has no gaps. */
typedef struct draw_state {
    SDL_GPUGraphicsPipeline *pipeline;
    /* The picture, its normal map, and for a full finish a table or the backdrop: those that it
     * has. */
    SDL_GPUTextureSamplerBinding textures[3];
    SDL_Rect scissor;
    view_uniforms view;
    finish_uniforms finish;
} draw_state;

typedef struct pass {
    dio_gpu *gpu;
    const dio_list *list;
    const dio_surface *target;
    dio_attachment attachment;
    uint32_t from, to; /* the slice's primitives */
    /* The slice's quads, then its triangles: where they are, and where they start in the list. */
    SDL_GPUBufferBinding arrays[2];
    uint32_t skipped[2];
    const dio_stamp *stamps; /* its quads as they were sent: one of these is NULL */
    const dio_quad *quads;
    dio_surface atlas; /* stands for the pictures of the batch being drawn, if they are there */
    dio_gpu_picture atlas_picture;
    SDL_GPURenderPass *render;
    draw_state bound;
    /* Primitives waiting for a draw call, in case the next batch can join them. */
    bool triangles;
    uint32_t first, count;
} pass;

static inline SDL_FColor unpack(uint32_t color)
{
    return (SDL_FColor){(color & 255) / 255.0F, (color >> 8 & 255) / 255.0F,
                        (color >> 16 & 255) / 255.0F, (color >> 24) / 255.0F};
}

/* pass_state.c */
bool dio_gpu_state_of(const pass *p, const dio_batch *batch, draw_state *state, dio_error *err);

/* pass_quads.c. The slice's quads as they are sent: as stamps if they all are. No bytes if memory
 * ran out. */
dio_gpu_bytes dio_gpu_pack_quads(pass *p, size_t count, bool has_stamps);

#endif
