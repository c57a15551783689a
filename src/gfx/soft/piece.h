/* A primitive inside one tile, and the stages that draw it.
 *
 * Covering a primitive gives a list of spots: a spot is LANES pixels of a row, stored as their
 * offset in the tile plus, shifted up by 16, a bit for each one that is to be drawn. Every later
 * stage is one flat loop over that list, so shape and occlusion cost no branches there. */
#ifndef DIO_GFX_SOFT_PIECE_H
#define DIO_GFX_SOFT_PIECE_H

#include "gfx/soft/pixel.h"
#include "gfx/soft/soft.h"

#include <math.h>

typedef struct soft_piece {
    const dio_batch *batch;
    const dio_quad *quad;     /* NULL for a triangle */
    const dio_vertex *corner; /* a triangle's three */
    int tile_x, tile_y;       /* the tile's place in the target */
    const dio_list *list;
} soft_piece;

static inline size_t index_in(const dio_batch *batch, uint32_t primitive)
{
    return batch->first + (primitive - batch->primitive);
}

/* The quad of a stamp is made in `spare`. */
static inline soft_piece piece_of(const dio_list *list, uint32_t batch_index, uint32_t primitive,
                                  int tile_x, int tile_y, dio_quad *spare)
{
    const dio_batch *batch = &list->batches.items[batch_index];
    size_t index = index_in(batch, primitive);
    if (batch->triangles)
        return (soft_piece){batch, NULL, list->vertices.items + index * 3, tile_x, tile_y, list};
    const dio_quad *quad = list->quads.items + index;
    if (batch->has_stamps && list->stamps.items[index].width) {
        *spare = dio_stamp_quad(&list->stamps.items[index], batch->surface);
        quad = spare;
    }
    if (!quad) __builtin_unreachable();
    return (soft_piece){batch, quad, NULL, tile_x, tile_y, list};
}

/* q may be NULL. */
static inline bool is_upright(const dio_quad *q)
{
    return q && q->ay == 0 && q->bx == 0;
}

/* One whose spots are nearly all full. */
static inline bool is_large(const dio_quad *q)
{
    const float least = 128;
    return fabsf(q->ax) + fabsf(q->ay) >= least && fabsf(q->bx) + fabsf(q->by) >= least;
}

static inline bool is_of_one_color(const dio_vertex corner[3])
{
    return corner[0].color == corner[1].color && corner[0].color == corner[2].color;
}

static inline const uint32_t *cell_sources(const soft_piece *p)
{
    return p->list->effect_words.items + p->quad->first_cell;
}

static inline uint32_t spot_offset(uint32_t spot)
{
    return spot & 0xffff;
}

static inline int spot_x(uint32_t spot)
{
    return (int)(spot & (DIO_TILE_WIDTH - 1));
}

static inline int spot_y(uint32_t spot)
{
    return (int)(spot_offset(spot) >> DIO_TILE_SHIFT);
}

static inline uint32_t spot_bits(uint32_t spot)
{
    return spot >> 16;
}

/* How many spots, from the first, go straight down. An upright quad's come in such columns, so what
 * depends only on x is worked out once for each. Up to LANES - 1 spots after the list are read. */
WIDE_INLINE int column_length(const uint32_t *spots, int count)
{
    wide_u expected = (wide_u)wide_iota() * DIO_TILE_WIDTH + spots[0];
    for (int i = 0; i < count; i += LANES, expected += LANES * DIO_TILE_WIDTH) {
        uint32_t strays = wide_nonzero((wide_load(spots + i) ^ (wide)expected) & 0xffff);
        if (strays) return DIO_MIN(i + __builtin_ctz(strays), count);
    }
    return count;
}

/* A spot may start at any column, so one at a row's end reaches into the next row, with no bits
 * set there. The planes have room for the last row's. */
enum { TILE_PIXELS = DIO_TILE_WIDTH * DIO_TILE_HEIGHT, PLANE_PIXELS = TILE_PIXELS + 16 };

/* Room for the spots of any one primitive. */
enum { TILE_SPOTS = TILE_PIXELS / LANES + LANES };

/* How many spots are shaded at a time, to stay in the nearest cache. */
enum { SLICE_SPOTS = 2048 / LANES };

/* For each of LANES rows, the columns from `left` up to `right`. */
typedef struct spans {
    wide left, right;
} spans;

/* The pixels of a tile that nothing opaque drawn later is known to hide. */
typedef struct open_map {
    uint32_t strips[DIO_TILE_WIDTH / DIO_STRIP + 1][DIO_TILE_HEIGHT + DIO_STRIP_SPARE_ROWS];
} open_map;

/* The pixels of a tile or a band. Up to LANES - 1 pixels past the end of a row are read, and
 * written back unchanged. */
typedef struct soft_canvas {
    uint32_t *pixels; /* at the piece's tile_x and tile_y */
    int stride;
} soft_canvas;

static inline uint32_t *spot_in(soft_canvas canvas, uint32_t spot)
{
    return canvas.pixels + spot_y(spot) * canvas.stride + spot_x(spot);
}

/* The 32 bits from column x on, of LANES rows. rows points into the map's first strip. */
WIDE_INLINE wide_u read_window(const uint32_t *rows, size_t strip_words, unsigned x)
{
    const uint32_t *strip = rows + x / DIO_STRIP * strip_words;
    return wide_funnel((wide_u)wide_load(strip), (wide_u)wide_load(strip + strip_words),
                       x % DIO_STRIP);
}

/* band.c. */
void KERNEL(dio_draw_band)(dio_soft_worker *worker, const dio_list *list, dio_surface *target,
                           dio_band_size size, int top, int bottom);

/* cover.c. area is in the tile's coordinates. Gives at most TILE_PIXELS / LANES spots, and may
 * spoil LANES values after them. With `hides`, the pixels covered stop being open. */
int KERNEL(dio_cover_polygon)(const soft_piece *piece, dio_irect area, open_map *open, bool hides,
                              uint32_t *spots);

/* cover_upright.c. The same for an upright quad, column by column. */
int KERNEL(dio_cover_upright)(const soft_piece *piece, dio_irect area, open_map *open, bool hides,
                              uint32_t *spots);

/* shade.c. Gives a vector of pixels for each spot, tinted and fogged, and 0 in unused lanes. */
void KERNEL(dio_shade)(const soft_piece *piece, const uint32_t *spots, int count, wide *pixels);

/* style.c. */
void KERNEL(dio_style)(const soft_piece *piece, const uint32_t *spots, int count, wide *pixels);

/* depth.c. A test drops the pixels that fail, and returns how many spots are left. It may spoil
 * LANES values after the list. */
int KERNEL(dio_test_depth)(const soft_piece *piece, uint32_t *spots, int count, float *depth,
                           bool write);
/* Writes where pixels is not 0, or at every pixel of the spots if pixels is NULL. */
void KERNEL(dio_write_depth)(const soft_piece *piece, const uint32_t *spots, int count,
                             const wide *pixels, float *depth);
int KERNEL(dio_test_stencil)(uint32_t *spots, int count, const int32_t *stencil, bool inside);
void KERNEL(dio_write_stencil)(const uint32_t *spots, int count, const wide *pixels,
                               int32_t *stencil, bool set);

/* blend.c. */
void KERNEL(dio_blend_spots)(dio_blend blend, const uint32_t *spots, int count, const wide *pixels,
                             soft_canvas canvas);
/* Alpha-blends texels + sources[i] at each spot, from the last to the first. */
void KERNEL(dio_blend_copies)(const uint32_t *spots, const uint32_t *sources, int count,
                              const uint32_t *texels, uint32_t *color);

/* mixing.c. */
void KERNEL(dio_mix_spots)(dio_blend blend, const uint32_t *spots, int count, const wide *pixels,
                           soft_canvas canvas);

/* texel_maps.c. */
void KERNEL(dio_map_texels)(const dio_surface *surface, dio_texel_maps *maps);

#endif
