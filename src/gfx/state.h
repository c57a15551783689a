/* The inside of a dio_gfx, shared by the files of the front end. */
#ifndef DIO_GFX_STATE_H
#define DIO_GFX_STATE_H

#include "gfx/derived.h"
#include "gfx/inside.h"
#include "gfx/pass.h"

typedef struct dio_texture_slot {
    dio_surface *surface; /* NULL while free */
    uint32_t id;          /* of the texture here, or of the last one */
    uint32_t next_free;
    dio_texture normals;
    uint32_t edits;
    uint32_t version; /* counts appends too, and wraps */
} dio_texture_slot;

typedef struct dio_textures {
    DIO_ARRAY(dio_texture_slot) slots;
    uint64_t edits;   /* the sum of all that dio_texture_edits has counted */
    bool has_normals; /* some texture has had a normal map */
    uint32_t free_count, first_free, last_free;
    /* Storage that no texture owns. It waits here while passes read it, and then for one more
     * frame, to be taken by the next texture that must keep its old picture. */
    DIO_ARRAY(dio_surface *) retired;
} dio_textures;

enum { DIO_PYRAMID_LEVELS = 7 };

struct dio_gfx {
    dio_gfx_info info;
    dio_gfx_info drawn; /* the counts since the last frame ended */
    dio_renderer *renderer;
    dio_pool *pool;
    dio_textures textures;
    dio_derived_cache derived;
    dio_scratch_bytes scratch;                  /* for making those */
    dio_texture pyramid[DIO_PYRAMID_LEVELS][2]; /* for screen effects, made at first use */

    dio_surface *screen, *resized_screen;
    dio_pass frames[2]; /* the open frame and the last one take turns */
    dio_pass *open_frame, *last_frame;
    bool last_had_depth;
    dio_pass targets[DIO_MAX_TARGETS];
    int open_targets;
    uint64_t passes_begun;
    dio_pass *pass; /* where draws go now, or NULL */
};

/* NULL for a stale handle. */
dio_surface *dio_texture_surface(const dio_gfx *gfx, dio_texture texture);
/* How often it has been changed, up to DIO_MAX_EDITS. */
enum { DIO_MAX_EDITS = 8 };
uint32_t dio_texture_edits(const dio_gfx *gfx, dio_texture texture);
uint32_t dio_texture_version(const dio_gfx *gfx, dio_texture texture);
/* The zero handle if it has none. */
dio_texture dio_texture_normal_map(const dio_gfx *gfx, dio_texture texture);
/* That of its normal map, or NULL. */
dio_surface *dio_texture_normals(const dio_gfx *gfx, dio_texture texture);
/* The storage of a texture that is about to change, which no open pass reads. */
dio_surface *dio_texture_claim(dio_gfx *gfx, dio_texture texture, bool keep_pixels, dio_error *err);
/* Frees the retired storage that nothing reads. */
void dio_textures_collect(dio_gfx *gfx);
void dio_textures_free(dio_gfx *gfx);

/* Renders what the open pass holds so far into a texture of its size. The pass goes on from
 * nothing, with its state lifted but for its fog. */
bool dio_gfx_capture(dio_gfx *gfx, dio_texture into, dio_error *err);

/* A call that draws many things offers the renderer a start after each DIO_BULK of them, so that a
 * graphics card works while the rest are checked. */
enum { DIO_BULK = 2048 };
void dio_gfx_offer_start(dio_gfx *gfx);

bool dio_gfx_check_size(const char *what, int width, int height, dio_error *err);
void dio_gfx_free_surface(dio_gfx *gfx, dio_surface *surface);
/* Makes the surface's pixels readable. */
bool dio_gfx_fetch(dio_gfx *gfx, dio_surface *surface, dio_error *err);

/* The batch for a draw in the open pass, or NULL if the draw must be dropped. */
static inline dio_batch *dio_gfx_batch(dio_gfx *gfx, const dio_material *material)
{
    dio_pass *pass = gfx->pass;
    const dio_material *held = &pass->material;
    if (pass->batch && held->texture.id == material->texture.id &&
        dio_is_same_paint(&held->paint, &material->paint) && held->shader == material->shader &&
        held->triangles == material->triangles && held->id == material->id)
        return pass->batch;
    dio_surface *surface = dio_texture_surface(gfx, material->texture);
    if (material->texture.id && !surface) return NULL;
    dio_batch *batch = dio_pass_open_batch(pass, material, surface);
    if (gfx->textures.has_normals && batch && batch->effect.kind && !batch->triangles) {
        dio_surface *normals = dio_texture_normals(gfx, material->texture);
        if (normals) dio_pass_add_normals(pass, normals);
    }
    return batch;
}

#endif
