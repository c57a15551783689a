/* The GPU renderer. One compute dispatch for each picture covers, samples, clips, blends and
 * encodes its pixels from a plan, so it needs no pass for each mask or layer, depends on no blend
 * state, and covers exactly the pixels that the CPU does. */
#ifndef DIO_REAL2D_GPU_H
#define DIO_REAL2D_GPU_H

#include "gfx/surface.h"
#include "real2d/plan.h"

struct dio_gpu;
typedef struct r2d_gpu r2d_gpu;

/* The tile_shift of the plans that it takes: every pixel tries all the triangles of its tile. */
static inline int r2d_gpu_tile_shift(int width)
{
    return width <= 256 ? 3 : 4;
}

r2d_gpu *dio_r2d_gpu_create(struct dio_gpu *device, dio_error *err);
void dio_r2d_gpu_destroy(r2d_gpu *self);

/* Queues a picture for a surface of its size. The plan may be reused at once. After a failure of
 * either call, nothing is left in the queue. */
bool dio_r2d_gpu_add(r2d_gpu *self, const r2d_plan *plan, dio_surface *target, dio_error *err);
/* Starts the GPU on all that is queued. */
bool dio_r2d_gpu_flush(r2d_gpu *self, dio_error *err);

#endif
