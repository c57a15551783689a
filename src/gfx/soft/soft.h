/* What the software renderer shares with its kernels. */
#ifndef DIO_GFX_SOFT_H
#define DIO_GFX_SOFT_H

#include "base/simd.h"
#include "gfx/soft/traces.h"

enum { DIO_TILE_SHIFT = 7, DIO_TILE_WIDTH = 1 << DIO_TILE_SHIFT, DIO_TILE_HEIGHT = 128 };

/* Bit maps are kept in strips 32 pixels wide: a word for each row of a strip, then the next strip.
 * One vector load then brings the same 32 columns of several rows. */
enum { DIO_STRIP = 32, DIO_STRIP_SPARE_ROWS = 16 };

/* A surface's rendition: which of its texels can be skipped, and which hide what is under them. */
typedef struct dio_texel_maps {
    size_t strip_words;
    uint32_t *shown, *opaque; /* each has a spare strip on the right */
    bool any_opaque, all_opaque;
    bool is_cut_out;   /* every texel is empty or opaque */
    float shown_share; /* roughly */
    int top, bottom;   /* no row outside these shows anything */
    uint32_t words[];
} dio_texel_maps;

/* Some of a list's primitives, in order, with what the list holds for each. */
typedef struct dio_bin {
    uint32_t *primitive, *batch, *columns, *rows;
    int count;
} dio_bin;

/* One thread's memory. */
typedef struct dio_soft_worker {
    struct dio_tile *tile;
    /* Binning is two filters, run by the threads themselves: the list's primitives that touch a
     * row of tiles, and then those of them that touch one tile. */
    dio_bin band, bin;
    int band_row; /* of tiles, or -1 */
    DIO_ARRAY(uint32_t) bin_memory;
} dio_soft_worker;

enum { DIO_LEAST_BAND_ROWS = 16 };

typedef struct dio_band_size {
    int rows;    /* a power of two up to DIO_TILE_HEIGHT; 0 for tiles in place of bands */
    int columns; /* unless 0, it is drawn in blocks this wide, which stay in the nearest cache */
    bool hides;  /* much lies under large opaque quads */
    const dio_traces *traces; /* unless NULL, erasing these does for clearing */
} dio_band_size;

typedef struct dio_soft_kernels {
    size_t tile_size; /* of a struct dio_tile, which needs an alignment of 64 */
    /* Brings the changed rows of the maps up to date. */
    void (*map_texels)(const dio_surface *surface, dio_texel_maps *maps);
    /* The worker's bins have room for every primitive and 32 more. */
    void (*draw_tile)(dio_soft_worker *worker, const dio_list *list, dio_surface *target,
                      int column, int row);
    void (*draw_band)(dio_soft_worker *worker, const dio_list *list, dio_surface *target,
                      dio_band_size size, int top, int bottom);
} dio_soft_kernels;

/* choice.c.  */
dio_band_size dio_soft_choose(const dio_list *list, const dio_surface *target, int threads);

DIO_KERNEL_DECLARE(const dio_soft_kernels, dio_soft_kernels);

#endif
