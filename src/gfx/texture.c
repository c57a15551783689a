/* Texture handles, and keeping a changed texture's old picture for the draws that used it. */
#include "gfx/state.h"

#include <stdlib.h>

/* An id is a slot plus a generation times SLOT_LIMIT. Freed slots queue, and wait until there are
 * many, so an id comes round again only after two million textures. */
enum { SLOT_LIMIT = 1 << 20, GENERATIONS = 2047, SLOTS_RESTING = 1024 };

static dio_texture_slot *find_slot(const dio_gfx *gfx, dio_texture texture)
{
    size_t index = texture.id % SLOT_LIMIT;
    if (index >= gfx->textures.slots.count) return NULL;
    dio_texture_slot *slot = &gfx->textures.slots.items[index];
    return slot->id == texture.id && slot->surface ? slot : NULL;
}

dio_surface *dio_texture_surface(const dio_gfx *gfx, dio_texture texture)
{
    const dio_texture_slot *slot = find_slot(gfx, texture);
    return slot ? slot->surface : NULL;
}

static dio_texture_slot *take_slot(dio_textures *textures)
{
    size_t count = textures->slots.count;
    if (textures->free_count > (count < SLOT_LIMIT ? SLOTS_RESTING : 0)) {
        dio_texture_slot *slot = &textures->slots.items[textures->first_free];
        textures->first_free = slot->next_free;
        textures->free_count--;
        slot->id = slot->id % SLOT_LIMIT + (slot->id / SLOT_LIMIT % GENERATIONS + 1) * SLOT_LIMIT;
        return slot;
    }
    dio_texture_slot fresh = {.id = (uint32_t)count + SLOT_LIMIT};
    if (count == SLOT_LIMIT || !DIO_PUSH(textures->slots, fresh)) return NULL;
    return &textures->slots.items[count];
}

dio_texture dio_texture_create(dio_gfx *gfx, const dio_texture_desc *desc, dio_error *err)
{
    if (!dio_gfx_check_size("a texture", desc->width, desc->height, err)) return (dio_texture){0};
    dio_surface *surface = dio_surface_create(desc->width, desc->height);
    dio_texture_slot *slot = surface ? take_slot(&gfx->textures) : NULL;
    if (!slot) {
        dio_surface_destroy(surface);
        dio_fail(err, NULL, 0, "no room for another texture of %dx%d", desc->width, desc->height);
        return (dio_texture){0};
    }
    surface->is_fresh = true, surface->changed_bottom = 0;
    if (desc->pixels) dio_surface_write(surface, 0, 0, desc->width, desc->height, desc->pixels);
    slot->surface = surface;
    slot->normals = (dio_texture){0};
    slot->edits = 0;
    return (dio_texture){slot->id};
}

/* Stops later draws from joining a batch that was opened with a texture's former storage. */
static void forget_batches(dio_gfx *gfx)
{
    if (gfx->open_frame) gfx->open_frame->batch = NULL;
    for (int i = 0; i < gfx->open_targets; i++) gfx->targets[i].batch = NULL;
}

bool dio_texture_destroy(dio_gfx *gfx, dio_texture texture)
{
    dio_textures *textures = &gfx->textures;
    dio_texture_slot *slot = find_slot(gfx, texture);
    if (!slot) return false;
    if (!slot->surface->readers && !slot->surface->is_target)
        dio_gfx_free_surface(gfx, slot->surface);
    else if (!DIO_PUSH(textures->retired, slot->surface))
        return false;
    slot->surface = NULL;
    forget_batches(gfx);

    uint32_t index = texture.id % SLOT_LIMIT;
    if (textures->free_count++ == 0)
        textures->first_free = index;
    else
        textures->slots.items[textures->last_free].next_free = index;
    textures->last_free = index;
    return true;
}

uint32_t dio_texture_edits(const dio_gfx *gfx, dio_texture texture)
{
    const dio_texture_slot *slot = find_slot(gfx, texture);
    return slot ? slot->edits : 0;
}

uint32_t dio_texture_version(const dio_gfx *gfx, dio_texture texture)
{
    const dio_texture_slot *slot = find_slot(gfx, texture);
    return slot ? slot->version : 0;
}

dio_texture dio_texture_normal_map(const dio_gfx *gfx, dio_texture texture)
{
    const dio_texture_slot *slot = find_slot(gfx, texture);
    return slot && find_slot(gfx, slot->normals) ? slot->normals : (dio_texture){0};
}

dio_surface *dio_texture_normals(const dio_gfx *gfx, dio_texture texture)
{
    const dio_texture_slot *slot = find_slot(gfx, texture);
    return slot ? dio_texture_surface(gfx, slot->normals) : NULL;
}

bool dio_texture_set_normals(dio_gfx *gfx, dio_texture texture, dio_texture normals, dio_error *err)
{
    dio_texture_slot *slot = find_slot(gfx, texture);
    const dio_surface *map = dio_texture_surface(gfx, normals);
    if (!slot || (normals.id && !map))
        return dio_fail(err, NULL, 0, "texture %u does not exist", slot ? normals.id : texture.id);
    if (map && (map->width != slot->surface->width || map->height != slot->surface->height))
        return dio_fail(err, NULL, 0, "the normal map is %dx%d, and its picture %dx%d", map->width,
                        map->height, slot->surface->width, slot->surface->height);
    slot->normals = normals;
    gfx->textures.has_normals |= map != NULL;
    forget_batches(gfx);
    return true;
}

dio_vec2 dio_texture_size(const dio_gfx *gfx, dio_texture texture)
{
    const dio_surface *surface = dio_texture_surface(gfx, texture);
    return surface ? (dio_vec2){(float)surface->width, (float)surface->height} : (dio_vec2){0, 0};
}

static bool is_idle(const dio_surface *surface)
{
    return !surface->readers && !surface->is_target;
}

/* Retires a surface and returns another of its size. */
static dio_surface *exchange(dio_textures *textures, dio_surface *old)
{
    for (size_t i = 0; i < textures->retired.count; i++) {
        dio_surface *spare = textures->retired.items[i];
        if (!is_idle(spare) || spare->width != old->width || spare->height != old->height) continue;
        textures->retired.items[i] = old;
        return spare;
    }
    dio_surface *fresh = dio_surface_create(old->width, old->height);
    if (fresh && DIO_PUSH(textures->retired, old)) return fresh;
    dio_surface_destroy(fresh);
    return NULL;
}

dio_surface *dio_texture_claim(dio_gfx *gfx, dio_texture texture, bool keep_pixels, dio_error *err)
{
    dio_texture_slot *slot = find_slot(gfx, texture);
    if (!slot || slot->surface->is_target) {
        dio_fail(err, NULL, 0, "texture %u %s", texture.id,
                 slot ? "is already an open target" : "does not exist");
        return NULL;
    }
    forget_batches(gfx);
    slot->version++;
    gfx->textures.edits += slot->edits < DIO_MAX_EDITS;
    slot->edits += slot->edits < DIO_MAX_EDITS;
    dio_surface *old = slot->surface;
    if (!(old->readers & ~gfx->last_frame->reader_bit)) return old;

    if (keep_pixels && !dio_gfx_fetch(gfx, old, err)) return NULL;
    dio_surface *fresh = exchange(&gfx->textures, old);
    if (!fresh) {
        dio_fail(err, NULL, 0, "no room for a second copy of texture %u", texture.id);
        return NULL;
    }
    if (keep_pixels) {
        memcpy(fresh->pixels, old->pixels, sizeof(uint32_t) * old->stride * old->height);
        fresh->pixels_stale = false;
        dio_surface_mark_changed(fresh, 0, fresh->height);
    }
    return slot->surface = fresh;
}

dio_surface *dio_texture_overwrite(dio_gfx *gfx, dio_texture texture)
{
    dio_surface *surface = dio_texture_claim(gfx, texture, false, NULL);
    if (surface) surface->pixels_stale = false;
    return surface;
}

dio_surface *dio_texture_amend(dio_gfx *gfx, dio_texture texture, bool on_cpu)
{
    dio_texture_slot *slot = find_slot(gfx, texture);
    if (!slot || slot->surface->is_target || (on_cpu && !dio_gfx_fetch(gfx, slot->surface, NULL)))
        return NULL;
    slot->version++;
    slot->edits += slot->edits < UINT16_MAX;
    return slot->surface;
}

static bool holds_rectangle(const dio_surface *surface, int x, int y, int width, int height)
{
    return surface && x >= 0 && y >= 0 && width > 0 && height > 0 && width <= surface->width - x &&
           height <= surface->height - y;
}

bool dio_texture_append(dio_gfx *gfx, dio_texture texture, int x, int y, int width, int height,
                        const dio_color *pixels)
{
    dio_surface *surface = dio_texture_surface(gfx, texture);
    if (!holds_rectangle(surface, x, y, width, height) || !dio_gfx_fetch(gfx, surface, NULL))
        return false;
    dio_surface_write(surface, x, y, width, height, pixels);
    find_slot(gfx, texture)->version++;
    return true;
}

bool dio_texture_update(dio_gfx *gfx, dio_texture texture, int x, int y, int width, int height,
                        const dio_color *pixels)
{
    const dio_surface *surface = dio_texture_surface(gfx, texture);
    if (!pixels || !holds_rectangle(surface, x, y, width, height)) return false;
    bool whole = width == surface->width && height == surface->height;
    surface =
        whole ? dio_texture_overwrite(gfx, texture) : dio_texture_claim(gfx, texture, true, NULL);
    return surface && dio_texture_append(gfx, texture, x, y, width, height, pixels);
}

bool dio_texture_read(dio_gfx *gfx, dio_texture texture, dio_color *pixels, dio_error *err)
{
    dio_surface *surface = dio_texture_surface(gfx, texture);
    if (!surface) return dio_fail(err, NULL, 0, "texture %u does not exist", texture.id);
    if (!dio_gfx_fetch(gfx, surface, err)) return false;
    dio_surface_read(surface, pixels);
    return true;
}

void dio_textures_collect(dio_gfx *gfx)
{
    dio_textures *textures = &gfx->textures;
    size_t kept = 0;
    for (size_t i = 0; i < textures->retired.count; i++) {
        dio_surface *surface = textures->retired.items[i];
        if (is_idle(surface))
            dio_gfx_free_surface(gfx, surface);
        else
            textures->retired.items[kept++] = surface;
    }
    textures->retired.count = kept;
}

void dio_textures_free(dio_gfx *gfx)
{
    dio_textures *textures = &gfx->textures;
    for (size_t i = 0; i < textures->slots.count; i++)
        dio_gfx_free_surface(gfx, textures->slots.items[i].surface);
    for (size_t i = 0; i < textures->retired.count; i++)
        dio_gfx_free_surface(gfx, textures->retired.items[i]);
    free(gfx->derived.items);
    free(gfx->scratch.items);
    free(textures->slots.items);
    free(textures->retired.items);
}
