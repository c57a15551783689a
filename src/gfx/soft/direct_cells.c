/* A row of cells, drawn directly. */
#include "gfx/cells.h"
#include "gfx/soft/rows.h"

enum { LEAST_TO_PAVE = 4 };

/* The cells that an area touches. */
typedef struct cell_row {
    const uint32_t *sources;
    int count, left, width;
} cell_row;

static inline cell_row row_of(const soft_piece *p, dio_irect area)
{
    int left = (int)p->quad->x - p->tile_x, width = p->quad->cell_width;
    int first = (area.left - left) / width;
    return (cell_row){cell_sources(p) + first, (area.right - 1 - left) / width + 1 - first,
                      left + first * width, width};
}

/* How many cells in a row are opaque, from `first`. */
WIDE_INLINE int count_opaque(cell_row row, int first)
{
    int end = first;
    for (uint32_t others = 0; end < row.count && !others;) {
        others = wide_nonzero(wide_load(row.sources + end) & DIO_OPAQUE_CELL) ^ WIDE_ALL;
        end += others ? __builtin_ctz(others) : LANES;
    }
    return DIO_MIN(end, row.count) - first;
}

bool KERNEL(dio_cells_are_opaque)(const soft_piece *piece, dio_irect area)
{
    const cell_row row = row_of(piece, area);
    return count_opaque(row, 0) == row.count;
}

/* `rows` are those of the first cell, from the texture's first column. */
static void pave_cells(pixel_rows rows, const uint32_t *sources, int count)
{
    const uint32_t *corners[DIO_MOST_CELLS];
    for (int i = 0; i < count; i++)
        corners[i] = rows.from + dio_cell_offset(sources[i], (int)rows.from_stride);
    KERNEL(dio_pave)(&rows, corners, count);
}

WIDE_INLINE void draw_cells(dio_blend blend, const soft_piece *p, dio_irect area,
                            soft_canvas canvas)
{
    const dio_surface *surface = p->batch->surface;
    const cell_row row = row_of(p, area);
    pixel_rows first =
        rows_of((dio_irect){row.left, area.top, row.left + row.width, area.bottom}, canvas);
    first.from = surface->pixels + (area.top + p->tile_y - (int)p->quad->y) * surface->stride;
    first.from_stride = surface->stride;
    const channels tint = factors_of(wide_splat((int32_t)p->quad->color));
    const bool is_white = p->quad->color == DIO_WHITE;
    const bool copies = is_white && (blend == DIO_BLEND_ALPHA || blend == DIO_BLEND_NONE);

    uint32_t shown[DIO_MOST_CELLS + LANES];
    int count = 0;
    for (int i = 0; i < row.count; i += LANES)
        count += wide_compress(shown + count, wide_iota() + i,
                               wide_bits(((wide_load(row.sources + i) & DIO_NO_CELL) == 0) &
                                         (wide_iota() < row.count - i)));
    for (int next = 0; next < count; next++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it misses the vector stores
        int i = (int)shown[next], left = row.left + i * row.width;
        pixel_rows rows = first;
        rows.to += i * row.width;
        bool replaces = copies && row.sources[i] & DIO_OPAQUE_CELL;
        if (replaces && left >= area.left) {
            int room = DIO_MIN(count_opaque(row, i) * row.width, area.right - left) -
                       (-row.width & (LANES - 1));
            if (room >= LEAST_TO_PAVE * row.width) {
                pave_cells(rows, row.sources + i, room / row.width);
                next += room / row.width - 1;
                continue;
            }
        }
        int cut = DIO_MAX(area.left - left, 0);
        rows.to += cut;
        rows.from += dio_cell_offset(row.sources[i], rows.from_stride) + cut;
        rows.width = DIO_MIN(row.width, area.right - left) - cut;
        if (replaces)
            copy_area(DIO_BLEND_NONE, NULL, rows);
        else if (is_white && cuts_out(blend, surface, DIO_WHITE))
            copy_area(BLEND_CUT_OUT, NULL, rows);
        else if (is_white)
            copy_area(blend, NULL, rows);
        else
            copy_area(blend, &tint, rows);
    }
}

void KERNEL(dio_direct_cells)(const soft_piece *piece, dio_blend blend, dio_irect area,
                              soft_canvas canvas)
{
    FOR_BLEND(blend, draw_cells, piece, area, canvas);
}
