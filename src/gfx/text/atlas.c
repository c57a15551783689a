#include "gfx/text/atlas.h"

#include "base/array.h"
#include "gfx/inside.h"

#include <diorama/math.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The first page and the table start small: fresh memory costs more to touch than glyphs to make.
 */
#define FIRST_SIDE 512
#define PAGE_SIDE 1024
#define MAX_PAGES 5
#define SHELF_STEP 8 /* glyphs whose heights round up alike share a shelf */
#define FIRST_SLOTS 512
#define MAX_SLOTS 16384

typedef struct slot {
    uint64_t key; /* zero: free */
    dio_text_atlas_glyph glyph;
} slot;

typedef struct shelf {
    dio_texture page; /* zero: none has been started */
    int x, y;         /* where the next glyph goes */
    int width;
} shelf;

struct dio_text_atlas {
    dio_gfx *gfx;
    DIO_ARRAY(dio_color) staging;
    dio_texture pages[MAX_PAGES];
    int page_count;
    int side;      /* of the last page */
    int free_rows; /* at the bottom of that */
    shelf shelves[PAGE_SIDE / SHELF_STEP];
    size_t glyph_count, slot_count; /* the second is a power of two */
    slot *slots;
};

dio_text_atlas *dio_text_atlas_create(dio_gfx *gfx)
{
    dio_text_atlas *atlas = malloc(sizeof *atlas);
    slot *slots = calloc(FIRST_SLOTS, sizeof *slots);
    if (atlas && slots) {
        *atlas = (dio_text_atlas){.gfx = gfx, .slot_count = FIRST_SLOTS, .slots = slots};
        return atlas;
    }
    free(atlas);
    free(slots);
    return NULL;
}

/* Draws that were made earlier in the frame keep showing the destroyed pages. */
static void empty(dio_text_atlas *atlas)
{
    for (int i = 0; i < atlas->page_count; i++) dio_texture_destroy(atlas->gfx, atlas->pages[i]);
    atlas->page_count = atlas->free_rows = 0;
    atlas->glyph_count = 0;
    memset(atlas->shelves, 0, sizeof atlas->shelves);
    memset(atlas->slots, 0, atlas->slot_count * sizeof *atlas->slots);
}

void dio_text_atlas_destroy(dio_text_atlas *atlas)
{
    if (!atlas) return;
    empty(atlas);
    free(atlas->staging.items);
    free(atlas->slots);
    free(atlas);
}

float dio_text_atlas_round_em(float em_pixels)
{
    int exponent;
    float mantissa = frexpf(dio_clamp(em_pixels, 1, DIO_ATLAS_MAX_EM), &exponent);
    return ldexpf(roundf(mantissa * 128), exponent - 7);
}

static bool add_page(dio_text_atlas *atlas, int least_side)
{
    if (atlas->page_count == MAX_PAGES) empty(atlas);
    int side = !atlas->side && least_side <= FIRST_SIDE ? FIRST_SIDE : PAGE_SIDE;
    dio_texture_desc desc = {.width = side, .height = side};
    dio_texture page = dio_texture_create(atlas->gfx, &desc, NULL);
    if (!page.id) return false;
    atlas->pages[atlas->page_count++] = page;
    atlas->free_rows = atlas->side = side;
    return true;
}

/* NULL if memory ran out. */
static shelf *shelf_with_room(dio_text_atlas *atlas, int width, int height)
{
    int step = (height - 1) / SHELF_STEP, rows = (step + 1) * SHELF_STEP;
    shelf *found = &atlas->shelves[step];
    if (found->page.id && found->x + width <= found->width) return found;
    if ((atlas->free_rows < rows || atlas->side < width) && !add_page(atlas, DIO_MAX(width, rows)))
        return NULL;
    *found = (shelf){atlas->pages[atlas->page_count - 1], 0, atlas->side - atlas->free_rows,
                     atlas->side};
    atlas->free_rows -= rows;
    return found;
}

/* False if memory ran out. */
static bool pack(dio_text_atlas *atlas, const dio_glyph_image *image, dio_text_atlas_glyph *glyph)
{
    int width = image->width + 2, height = image->height + 2;
    size_t count = (size_t)width * height;
    shelf *place = shelf_with_room(atlas, width, height);
    if (!place || !DIO_RESERVE(atlas->staging, count)) return false;

    dio_color *texels = memset(atlas->staging.items, 0, count * sizeof *texels);
    for (size_t y = 0; y < (size_t)image->height; y++)
        memcpy(texels + (y + 1) * width + 1, image->pixels + y * image->width,
               image->width * sizeof *texels);
    if (!dio_texture_append(atlas->gfx, place->page, place->x, place->y, width, height, texels))
        return false;

    *glyph = (dio_text_atlas_glyph){place->page,
                                    {place->x, place->y, width, height},
                                    {image->left - 1, image->top - 1},
                                    image->has_color};
    place->x += width;
    return true;
}

/* The slot with this key, or the free one where it belongs. */
static slot *probe(dio_text_atlas *atlas, uint64_t key)
{
    size_t last = atlas->slot_count - 1;
    size_t at = (key * UINT64_C(0x9e3779b97f4a7c15) >> 32) * atlas->slot_count >> 32;
    while (atlas->slots[at].key && atlas->slots[at].key != key) at = (at + 1) & last;
    return &atlas->slots[at];
}

/* Doubles the table, or else empties it. */
static void make_room(dio_text_atlas *atlas)
{
    size_t count = atlas->slot_count;
    slot *old = atlas->slots, *larger = count < MAX_SLOTS ? calloc(2 * count, sizeof *old) : NULL;
    if (!larger) {
        empty(atlas);
        return;
    }
    atlas->slots = larger;
    atlas->slot_count *= 2;
    for (size_t i = 0; i < count; i++)
        if (old[i].key) *probe(atlas, old[i].key) = old[i];
    free(old);
}

static uint64_t packed(dio_text_atlas_key key)
{
    return key.index | (uint64_t)key.em << 16 | (uint64_t)key.style.weight << 32 |
           (uint64_t)key.style.italic << 42 | (uint64_t)key.face << 43 | (uint64_t)key.phase << 48 |
           (uint64_t)key.outline << 50;
}

const dio_text_atlas_glyph *dio_text_atlas_find(dio_text_atlas *atlas, dio_text_atlas_key key)
{
    const slot *known = probe(atlas, packed(key));
    return known->key ? &known->glyph : NULL;
}

const dio_text_atlas_glyph *dio_text_atlas_add(dio_text_atlas *atlas, dio_typeface *face,
                                               dio_text_atlas_key key)
{
    if (atlas->glyph_count == atlas->slot_count / 4 * 3) make_room(atlas);
    dio_glyph_request request = {.index = key.index,
                                 .style = key.style,
                                 .em = key.em / 64.0F,
                                 .shift = (float)key.phase / DIO_ATLAS_PHASES,
                                 .outline = (float)key.outline / DIO_ATLAS_PHASES,
                                 .max_side = PAGE_SIDE - 2};
    dio_glyph_image image = dio_typeface_render(face, &request);
    dio_text_atlas_glyph glyph = {0};
    if (image.pixels && !pack(atlas, &image, &glyph)) return NULL;
    slot *free_slot = probe(atlas, packed(key)); /* packing may have emptied the table */
    *free_slot = (slot){packed(key), glyph};
    atlas->glyph_count++;
    return &free_slot->glyph;
}
