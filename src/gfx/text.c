#include <diorama/text.h>

#include "gfx/text_atlas.h"
#include "gfx/text_layout.h"

#include <diorama/file.h>
#include <diorama/math.h>

#include <math.h>
#include <stdlib.h>

#define DEFAULT_SIZE 20
#define MAX_FILE_SIZE ((size_t)256 << 20)
/* From this many pixels to the em, spacing looks even with every glyph on a whole pixel. */
#define WHOLE_PIXEL_EM 48

struct dio_font {
    dio_gfx *gfx;
    dio_typeface *face;
    dio_text_atlas *atlas;
};

/* Takes the face. If there is none, err has been filled. */
static dio_font *create(dio_gfx *gfx, dio_typeface *face, dio_error *err)
{
    if (!face) return NULL;
    dio_font *font = malloc(sizeof *font);
    dio_text_atlas *atlas = font ? dio_text_atlas_create(gfx, face) : NULL;
    if (!atlas) {
        free(font);
        dio_typeface_destroy(face);
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    *font = (dio_font){gfx, face, atlas};
    return font;
}

dio_font *dio_font_default(dio_gfx *gfx, dio_error *err)
{
    return create(gfx, dio_typeface_default(err), err);
}

dio_font *dio_font_decode(dio_gfx *gfx, const void *bytes, size_t size, const char *name,
                          dio_error *err)
{
    return create(gfx, dio_typeface_decode(bytes, size, name, err), err);
}

dio_font *dio_font_load(dio_gfx *gfx, const char *path, dio_error *err)
{
    size_t size;
    void *bytes = dio_file_read(path, MAX_FILE_SIZE, &size, err);
    dio_font *font = bytes ? dio_font_decode(gfx, bytes, size, path, err) : NULL;
    free(bytes);
    return font;
}

void dio_font_destroy(dio_font *font)
{
    if (!font) return;
    dio_text_atlas_destroy(font->atlas);
    dio_typeface_destroy(font->face);
    free(font);
}

/* A text with its defaults filled in, and measured. */
typedef struct text_block {
    float em;                   /* units */
    float max_width, line_step; /* ems, as are the following */
    float width, height;
} text_block;

/* False if there is no text, or its size makes no sense. */
static bool measure(dio_font *font, const dio_text *text, text_block *block)
{
    float em = text->size == 0 ? DEFAULT_SIZE : text->size;
    float spacing = text->line_spacing == 0 ? 1 : text->line_spacing;
    if (!font || !text->string || !isfinite(em) || em < 0 || !isfinite(spacing)) return false;

    float line_height = dio_typeface_line_height(font->face);
    /* The slack lets a text fit in its own measured width, despite rounding. */
    *block = (text_block){em, text->wrap_width > 0 ? text->wrap_width / em * 1.00001F : INFINITY,
                          line_height * spacing, 0, line_height};
    for (const char *start = text->string; start;) {
        dio_line line = dio_line_break(font->face, start, block->max_width);
        block->width = fmaxf(block->width, line.width);
        start = line.next;
        if (start) block->height += block->line_step;
    }
    return true;
}

dio_vec2 dio_text_measure(dio_font *font, const dio_text *text)
{
    text_block block;
    if (!measure(font, text, &block)) return (dio_vec2){0};
    return (dio_vec2){block.width * block.em, block.height * block.em};
}

/* How a text's ems and its glyphs' texels reach the frame. */
typedef struct placement {
    dio_font *font;
    dio_sprite sprite; /* what its glyphs have in common */
    float density;     /* pixels per unit */
    dio_vec2 em;       /* units, scaled */
    dio_vec2 turn;
    float atlas_em; /* texels */
    bool on_pixels; /* each texel covers one pixel */
} placement;

/* The corner of the block is rounded apart from the pen's place in it, so that moving text keeps
 * its look and needs no new glyphs. Both are in ems, the corner from the pivot. */
static void draw_on_pixels(placement *place, dio_vec2 origin, dio_vec2 corner, dio_vec2 pen,
                           uint32_t index)
{
    float density = place->density, em_pixels = place->em.x * density;
    float phases = em_pixels < WHOLE_PIXEL_EM ? DIO_ATLAS_PHASES : 1;
    float along = roundf(pen.x * em_pixels * phases) / phases, whole = floorf(along);
    dio_text_atlas_glyph glyph = dio_text_atlas_find(place->font->atlas, index, place->atlas_em,
                                                     (int)((along - whole) * DIO_ATLAS_PHASES));
    if (!glyph.texture.id) return;

    float x = floorf(origin.x * density + corner.x * em_pixels + 0.5F) + whole;
    float y = floorf(origin.y * density + corner.y * em_pixels + 0.5F) + roundf(pen.y * em_pixels);
    dio_sprite *sprite = &place->sprite;
    sprite->texture = glyph.texture;
    sprite->source = glyph.source;
    sprite->position = (dio_vec2){(x + glyph.offset.x) / density, (y + glyph.offset.y) / density};
    sprite->size = (dio_vec2){glyph.source.w / density, glyph.source.h / density};
    dio_draw_sprite(place->font->gfx, sprite);
}

static void draw_transformed(placement *place, dio_vec2 origin, dio_vec2 corner, dio_vec2 pen,
                             uint32_t index)
{
    dio_text_atlas_glyph glyph = dio_text_atlas_find(place->font->atlas, index, place->atlas_em, 0);
    if (!glyph.texture.id) return;

    dio_vec2 texel = {place->em.x / place->atlas_em, place->em.y / place->atlas_em};
    float x = (corner.x + pen.x) * place->em.x + glyph.offset.x * texel.x;
    float y = (corner.y + pen.y) * place->em.y + glyph.offset.y * texel.y;
    dio_sprite *sprite = &place->sprite;
    sprite->texture = glyph.texture;
    sprite->source = glyph.source;
    sprite->position = (dio_vec2){origin.x + x * place->turn.x - y * place->turn.y,
                                  origin.y + x * place->turn.y + y * place->turn.x};
    sprite->size = (dio_vec2){glyph.source.w * texel.x, glyph.source.h * texel.y};
    dio_draw_sprite(place->font->gfx, sprite);
}

/* False if nothing would show. */
static bool place_text(dio_font *font, const dio_text *text, float em, placement *place)
{
    dio_vec2 scale = text->scale.x == 0 && text->scale.y == 0 ? (dio_vec2){1, 1} : text->scale;
    float density = dio_gfx_get_info(font->gfx).scale;
    float em_pixels = em * density * fmaxf(fabsf(scale.x), fabsf(scale.y));
    if (!(em_pixels > 0 && em_pixels <= DIO_MAX_COORDINATE)) return false;

    *place = (placement){
        .font = font,
        .sprite = {.angle = text->angle, .z = text->z, .tint = text->color, .id = text->id},
        .density = density,
        .em = {em * scale.x, em * scale.y},
        .turn = dio_direction(text->angle),
        .atlas_em = dio_text_atlas_round_em(em_pixels),
        .on_pixels = text->angle == 0 && scale.x > 0 && scale.x == scale.y && em_pixels >= 1 &&
                     em_pixels <= DIO_ATLAS_MAX_EM,
    };
    place->sprite.paint = text->paint;
    place->sprite.paint.filter = place->on_pixels ? DIO_FILTER_NEAREST : DIO_FILTER_LINEAR;
    return true;
}

void dio_draw_text(dio_font *font, const dio_text *text)
{
    text_block block;
    placement place;
    if (!measure(font, text, &block) || !place_text(font, text, block.em, &place)) return;

    dio_vec2 corner = {-text->pivot.x * block.width, -text->pivot.y * block.height};
    float share = text->align == DIO_ALIGN_RIGHT ? 1 : text->align == DIO_ALIGN_CENTER ? 0.5F : 0;
    float baseline = dio_typeface_ascent(font->face);
    for (const char *start = text->string; start;) {
        dio_line line = dio_line_break(font->face, start, block.max_width);
        float indent = (block.width - line.width) * share;
        for (dio_pen pen = {.face = font->face, .next = start}; pen.next < line.end;)
            if (dio_pen_step(&pen))
                (place.on_pixels ? draw_on_pixels : draw_transformed)(
                    &place, text->position, corner, (dio_vec2){indent + pen.start, baseline},
                    pen.glyph);
        start = line.next;
        baseline += block.line_step;
    }
}
