/* The storage behind a texture or the frame. */
#ifndef DIO_GFX_SURFACE_H
#define DIO_GFX_SURFACE_H

#include <diorama/base.h>

/* Pixels before the first row and after the last that kernels may read but not use. */
#define DIO_SURFACE_MARGIN 64

typedef struct dio_surface {
    int width, height;
    int stride;       /* pixels from one row to the next */
    uint32_t *pixels; /* premultiplied RGBA, with a spare row below and the margins around */
    /* The rows of `pixels` that the renderer has not seen since they changed: none if top is not
     * below bottom. A renderer empties the range when it has caught up. */
    int changed_top, changed_bottom;
    bool is_fresh;       /* no renderer has seen it, and all rows but those are transparent */
    bool pixels_stale;   /* the renderer drew into it and holds the only good copy */
    void *rendition;     /* the renderer's own: a GPU texture, or maps of the opaque texels */
    uint32_t readers;    /* a bit for each pass whose draws refer to it */
    uint32_t last_batch; /* a guess at its batch in the family that is being drawn */
    uint64_t drawing;    /* a number that a renderer may give its pixels; 0 once they change */
    bool is_target;      /* of an open pass */
    void *block;         /* what `pixels` was allocated in */
} dio_surface;

/* Transparent, with every row marked as changed. NULL if memory ran out. */
dio_surface *dio_surface_create(int width, int height);
/* The renderer must have released its rendition. */
void dio_surface_destroy(dio_surface *surface);
/* Exchanges the pictures of two of one size, but not who reads or draws into them. */
void dio_surface_swap(dio_surface *a, dio_surface *b);
void dio_surface_mark_changed(dio_surface *surface, int top, int bottom);

/* Copy straight-alpha pixels, with no gap between their rows, in and out. */
void dio_surface_write(dio_surface *surface, int x, int y, int width, int height,
                       const dio_color *pixels);
void dio_surface_read(const dio_surface *surface, dio_color *pixels);

static inline uint32_t dio_premultiply(dio_color color)
{
    uint32_t alpha = color >> 24;
    uint32_t red_blue = (color & 0xff00ff) * alpha + 0x800080;
    uint32_t green = (color & 0xff00) * alpha + 0x8000;
    red_blue = (red_blue + (red_blue >> 8 & 0xff00ff)) >> 8 & 0xff00ff;
    green = (green + (green >> 8 & 0xff00)) >> 8 & 0xff00;
    return red_blue | green | alpha << 24;
}

#endif
