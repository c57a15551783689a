/* What the front end asks of a renderer. */
#ifndef DIO_GFX_RENDERER_H
#define DIO_GFX_RENDERER_H

#include "base/pool.h"
#include "gfx/compute.h"
#include "gfx/list.h"
#include "platform/devices.h"

typedef struct dio_renderer dio_renderer;

struct dio_renderer {
    const char *device;
    uint32_t batches; /* that the last list took: on a GPU, its draw calls */
    /* Draws the list into the target, which it never also samples. The list may be reused as soon
     * as this returns, though the work may still be running. */
    bool (*draw)(dio_renderer *self, const dio_list *list, dio_surface *target, dio_error *err);
    /* May begin on a list that clears and is still growing, without touching the target. It is NULL
     * in a renderer that would gain nothing. */
    void (*start)(dio_renderer *self, const dio_list *list, const dio_surface *target);
    /* Brings the pixels of a surface marked pixels_stale up to date, and clears the mark. */
    bool (*download)(dio_renderer *self, dio_surface *surface, dio_error *err);
    /* Frees the surface's rendition, if it has one. */
    void (*release)(dio_renderer *self, dio_surface *surface);
    /* Waits until everything drawn so far is finished pixels. */
    void (*finish)(dio_renderer *self);
    /* Takes the window that frames will be shown in, which must outlive the renderer. It may be
     * NULL, if there is nothing to do. */
    bool (*attach)(dio_renderer *self, dio_window *window, dio_error *err);
    /* Stretches the surface over an area of that window, with black around it. What lies outside
     * the window is cut off. With vsync it waits for the display. */
    bool (*present)(dio_renderer *self, dio_window *window, dio_surface *surface, dio_area area,
                    dio_error *err);
    /* Takes a SPIR-V shader. It is NULL in a renderer that has no GPU. */
    dio_compute *(*open_compute)(dio_renderer *self, const void *spirv, size_t size,
                                 dio_error *err);
    void (*destroy)(dio_renderer *self);
};

/* simd is resolved. The pool outlives the renderer. */
dio_renderer *dio_soft_create(dio_pool *pool, dio_simd simd, dio_error *err);
/* With hardware_only, a driver that draws on the CPU does not count. */
dio_renderer *dio_gpu_create(bool hardware_only, dio_error *err);

#endif
