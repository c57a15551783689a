/* Whether a list is drawn in tiles or in bands. Tiles skip every hidden pixel, but pay for finding
 * them and for a copy to the target. Both give the same bytes, so this need only guess well. */
#include "gfx/soft/direct.h"

#include <math.h>

enum { SAMPLES = 128, BAND_PIXELS = 1 << 17, LARGE = 96 * 96 };

static bool may_hide(const dio_batch *batch, const dio_quad *quad)
{
    const dio_texel_maps *maps = batch->surface ? batch->surface->rendition : NULL;
    if (batch->blend != DIO_BLEND_ALPHA) return batch->blend == DIO_BLEND_NONE;
    if (batch->shader == DIO_SHADER_BOX && quad)
        return quad->color >> 24 == 255 && quad->outline > quad->radius;
    return (!quad || quad->color >> 24 == 255) && batch->shader != DIO_SHADER_GLOW &&
           (!maps || maps->any_opaque);
}

/* Of a pixel. Costs are in the time that a band takes to blend a texel. */
static float cost_in_band(const soft_piece *p)
{
    const dio_shader shader = p->batch->shader;
    if (!is_direct(p)) return 7;
    if (!is_upright(p->quad)) return p->batch->surface ? 5 : 1.5F;
    if (p->quad->is_copy) return p->quad->color == DIO_WHITE ? 1 : 1.3F;
    return shader == DIO_SHADER_SOLID ? 0.6F : shader == DIO_SHADER_LINEAR ? 3 : 1.5F;
}

/* Sums over a sample of the list. */
typedef struct survey {
    float count, area, hiding_area;
    float plain_area; /* of copies and flat colours, which wait for memory and not for sums */
    float solid_area; /* of those that are large and wholly opaque */
    float in_bands, in_tiles, planning;
} survey;

static void add_primitive(survey *sums, const dio_list *list, size_t index, int width)
{
    dio_quad spare;
    const soft_piece piece =
        piece_of(list, list->batch_of.items[index], (uint32_t)index, 0, 0, &spare);
    const dio_batch *batch = piece.batch;
    const dio_quad *quad = piece.quad;
    const dio_irect edges = dio_box_at(list, index);
    float box = (float)(edges.right - edges.left) * (float)(edges.bottom - edges.top);
    float area = quad ? fminf(fabsf(quad->ax * quad->by - quad->ay * quad->bx), box) : box / 2;
    bool direct = is_direct(&piece), copies = direct && quad && quad->is_copy;
    bool flat = direct && is_upright(quad) && batch->shader == DIO_SHADER_SOLID;
    bool filters = direct && is_upright(quad) && !copies && batch->shader == DIO_SHADER_LINEAR;
    if (quad && quad->is_cells) return; /* both draw it alike */
    sums->count++;
    sums->area += area;
    sums->plain_area += copies || flat ? area : 0;
    /* A band finds what the layers that are as wide as itself hide. */
    if (edges.right - edges.left == width && (copies || flat)) return;
    const dio_texel_maps *maps = batch->surface ? batch->surface->rendition : NULL;
    if ((copies || flat) && area >= LARGE && may_hide(batch, quad) && (!maps || maps->all_opaque))
        sums->solid_area += area;
    const float in_band = cost_in_band(&piece);
    sums->in_bands += area * in_band;
    if (!may_hide(batch, quad)) {
        sums->in_tiles += area * in_band;
        return;
    }
    /* A band filters empty texels too, and isometric art is mostly those. */
    if (filters) area *= maps->shown_share;
    sums->hiding_area += area;
    /* Only a tile spares a picture's empty pixels its effect. */
    bool is_spared = batch->effect.kind && batch->surface;
    sums->in_tiles += area * (copies && quad->color == DIO_WHITE ? 1.5F
                              : copies || flat || is_spared      ? 3
                              : filters                          ? 5.5F
                                                                 : 7);
    sums->planning += copies && quad->color == DIO_WHITE ? 300 : 800;
}

dio_band_size dio_soft_choose(const dio_list *list, const dio_surface *target, int threads)
{
    if (list->needs_depth || list->needs_stencil) return (dio_band_size){0};
    size_t step = (list->rows.count - list->rendered) / SAMPLES | 1;
    survey sums = {0};
    for (size_t i = list->rendered; i < list->rows.count; i += step)
        add_primitive(&sums, list, i, target->width);
    float per_pixel = (float)step / ((float)target->width * (float)target->height);
    /* Ragged and soft edges leave about three layers to be drawn. */
    float seen = 3 / fmaxf(sums.hiding_area * per_pixel, 3);
    if ((sums.in_tiles * seen + sums.planning * fminf(4 * seen, 1)) * per_pixel + 1.5F <
        sums.in_bands * per_pixel)
        return (dio_band_size){0};

    float mean_area = sums.area / fmaxf(sums.count, 1);
    bool is_plain = sums.plain_area > sums.area / 2;
    bool layers = is_plain && mean_area > 16 * DIO_TILE_WIDTH * DIO_TILE_HEIGHT;
    bool hides = sums.solid_area * per_pixel > 1.25F && mean_area > 32 * 32 && !layers;
    bool blocks =
        is_plain && !layers && !hides && mean_area >= 64 * 64 && sums.area * per_pixel > 3;
    int rows = layers            ? DIO_LEAST_BAND_ROWS
               : blocks || hides ? 2 * DIO_LEAST_BAND_ROWS
                                 : DIO_TILE_HEIGHT;
    /* Each band reads the whole list, and sets up again what the last one cut. */
    int most_pixels = is_plain && mean_area > 256 ? BAND_PIXELS : 2 * BAND_PIXELS;
    while (rows > DIO_LEAST_BAND_ROWS &&
           (rows * target->width > most_pixels || target->height < 4 * rows * (threads - 1)))
        rows /= 2;
    return (dio_band_size){
        .rows = rows, .columns = blocks ? 2 * DIO_TILE_WIDTH : 0, .hides = hides};
}
