#include "gfx/cells.h"

#include "gfx/effect.h"
#include "gfx/state.h"

#include <diorama/math.h>

static void draw_one_by_one(dio_gfx *gfx, dio_sprite sprite, const dio_cells *cells)
{
    float unit = 1 / gfx->pass->scale, width = (float)cells->width, height = (float)cells->height;
    sprite.size = (dio_vec2){width * unit, height * unit};
    for (int i = 0; i < cells->count; i++) {
        uint32_t source = cells->sources[i];
        if (source == DIO_NO_CELL) continue;
        sprite.position =
            (dio_vec2){(float)(cells->x + i * cells->width) * unit, (float)cells->y * unit};
        sprite.source =
            (dio_rect){(float)(source % DIO_NO_CELL), (float)(source >> 16), width, height};
        dio_draw_sprite(gfx, &sprite);
    }
}

void dio_draw_cells(dio_gfx *gfx, const dio_sprite *look, const dio_cells *cells)
{
    dio_pass *pass = gfx->pass;
    if (!pass || !isfinite(look->z) || !dio_pass_reserve(pass, 1, 0)) return;
    dio_material material = {.texture = look->texture, .paint = look->paint};
    material.paint.filter = DIO_FILTER_NEAREST;
    bool at_once = gfx->info.backend == DIO_BACKEND_SOFT && !pass->reshapes && !pass->is_sliced &&
                   look->paint.blend != DIO_BLEND_NONE;
    const dio_batch *batch = at_once ? dio_gfx_batch(gfx, &material) : NULL;
    if (!batch || !batch->is_plain || !batch->surface) {
        draw_one_by_one(gfx, *look, cells);
        return;
    }
    uint32_t first;
    if (!dio_effect_store(gfx, cells->sources, (size_t)cells->count, &first)) return;
    if (dio_texture_edits(gfx, look->texture))
        for (int i = 0; i < cells->count; i++)
            pass->list.effect_words.items[first + i] &= ~(uint32_t)DIO_OPAQUE_CELL;
    dio_irect box = {cells->x, cells->y, cells->x + cells->count * cells->width,
                     cells->y + cells->height};
    dio_quad *quad = dio_pass_add_box(pass, box, dio_clamp(look->z, 0, 1));
    if (!quad) return;
    quad->color = dio_tint_of(look);
    quad->id = look->id;
    quad->is_cells = true;
    quad->cell_width = cells->width;
    quad->first_cell = first;
}
