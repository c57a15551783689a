#include "assets/typeface.h"

#include "assets/gpos.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H

#include <math.h>
#include <stdlib.h>
#include <string.h>

DIO_EMBEDDED(dio_default_font);

/* Lookups in the file are slow next to drawing a glyph, so the latest are kept. */
#define CACHE_BITS 11

struct dio_typeface {
    FT_Library library; /* its own, so that typefaces may be used on different threads */
    FT_Face face;
    void *copy;
    dio_gpos *gpos; /* NULL: any kerning is in the older `kern` table */
    float ems_per_unit;
    FT_F26Dot6 size; /* the one that the face is set to */
    struct cached_glyph {
        uint32_t character; /* plus one: zero is an empty slot */
        dio_glyph glyph;
    } glyphs[1 << CACHE_BITS];
    struct cached_kerning {
        uint32_t pair; /* a zeroed slot rightly says that two missing characters have none */
        float amount;
    } kernings[1 << CACHE_BITS];
};

/* FreeType skips a table that runs past the end of the file, and then draws nothing. */
static bool has_outlines(FT_Face face)
{
    static const FT_ULong tags[] = {FT_MAKE_TAG('g', 'l', 'y', 'f'),
                                    FT_MAKE_TAG('C', 'F', 'F', ' '),
                                    FT_MAKE_TAG('C', 'F', 'F', '2')};
    FT_ULong length = 0;
    for (int i = 0; i < 3 && !length; i++) FT_Load_Sfnt_Table(face, tags[i], 0, NULL, &length);
    return length && FT_IS_SCALABLE(face) && face->units_per_EM;
}

static dio_gpos *read_gpos(FT_Face face)
{
    const FT_ULong tag = FT_MAKE_TAG('G', 'P', 'O', 'S');
    FT_ULong length = 0;
    FT_Byte *table = FT_Load_Sfnt_Table(face, tag, 0, NULL, &length) ? NULL : malloc(length + 1);
    bool loaded = table && !FT_Load_Sfnt_Table(face, tag, 0, table, &length);
    dio_gpos *gpos = loaded ? dio_gpos_decode(table, length) : NULL;
    free(table);
    return gpos;
}

static bool open_face(dio_typeface *face, const void *bytes, size_t size, const char *name,
                      dio_error *err)
{
    if (FT_Init_FreeType(&face->library)) return dio_fail(err, name, 0, "out of memory");
    if (FT_New_Memory_Face(face->library, bytes, (FT_Long)size, 0, &face->face))
        return dio_fail(err, name, 0, "is not a TrueType or OpenType font, or is damaged");
    if (!has_outlines(face->face))
        return dio_fail(err, name, 0, "has no outlines: it is a bitmap font, or is damaged");
    if (FT_Select_Charmap(face->face, FT_ENCODING_UNICODE))
        return dio_fail(err, name, 0, "has no table of Unicode characters");
    face->ems_per_unit = 1.0F / face->face->units_per_EM;
    face->gpos = read_gpos(face->face);
    return true;
}

/* Takes copy, which is NULL or the same as bytes. */
static dio_typeface *create(const void *bytes, size_t size, void *copy, const char *name,
                            dio_error *err)
{
    dio_typeface *face = bytes ? calloc(1, sizeof *face) : NULL;
    if (!face) {
        free(copy);
        dio_fail(err, name, 0, "out of memory");
        return NULL;
    }
    face->copy = copy;
    if (open_face(face, bytes, size, name, err)) return face;
    dio_typeface_destroy(face);
    return NULL;
}

dio_typeface *dio_typeface_decode(const void *bytes, size_t size, const char *name, dio_error *err)
{
    void *copy = malloc(size + 1);
    if (copy && size) memcpy(copy, bytes, size);
    return create(copy, size, copy, name, err);
}

dio_typeface *dio_typeface_default(dio_error *err)
{
    return create(dio_default_font, dio_default_font_size, NULL, "the built-in font", err);
}

void dio_typeface_destroy(dio_typeface *face)
{
    if (!face) return;
    FT_Done_FreeType(face->library);
    dio_gpos_destroy(face->gpos);
    free(face->copy);
    free(face);
}

float dio_typeface_ascent(const dio_typeface *face)
{
    return face->face->ascender * face->ems_per_unit;
}

float dio_typeface_line_height(const dio_typeface *face)
{
    return face->face->height * face->ems_per_unit;
}

dio_glyph dio_typeface_glyph(dio_typeface *face, uint32_t character)
{
    struct cached_glyph *slot = &face->glyphs[character % (1 << CACHE_BITS)];
    if (slot->character != character + 1) {
        FT_UInt index = FT_Get_Char_Index(face->face, character);
        FT_Fixed advance = 0;
        FT_Get_Advance(face->face, index, FT_LOAD_NO_SCALE, &advance);
        *slot = (struct cached_glyph){character + 1, {index, advance * face->ems_per_unit}};
    }
    return slot->glyph;
}

float dio_typeface_kerning(dio_typeface *face, uint32_t left, uint32_t right)
{
    uint32_t pair = left << 16 | right;
    struct cached_kerning *slot = &face->kernings[pair * 0x9e3779b1U >> (32 - CACHE_BITS)];
    if (slot->pair != pair) {
        FT_Vector amount = {0};
        if (face->gpos)
            amount.x = dio_gpos_kerning(face->gpos, left, right);
        else
            FT_Get_Kerning(face->face, left, right, FT_KERNING_UNSCALED, &amount);
        *slot = (struct cached_kerning){pair, amount.x * face->ems_per_unit};
    }
    return slot->amount;
}

dio_coverage dio_typeface_render(dio_typeface *face, uint32_t index, float em_pixels, float shift,
                                 int max_side)
{
    const dio_coverage empty = {0};
    FT_F26Dot6 size = lroundf(em_pixels * 64);
    if (size != face->size && FT_Set_Char_Size(face->face, 0, size, 72, 72)) return empty;
    face->size = size;

    /* Light hinting moves points only up and down, so advances stay what they measure. */
    FT_GlyphSlot slot = face->face->glyph;
    if (FT_Load_Glyph(face->face, index, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE)
        return empty;
    FT_Outline_Translate(&slot->outline, lroundf(shift * 64), 0);
    FT_BBox box;
    FT_Outline_Get_CBox(&slot->outline, &box);
    FT_Pos longest = (max_side - 2) * 64L; /* each end is rounded outwards */
    if (box.xMax - box.xMin > longest || box.yMax - box.yMin > longest ||
        FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL))
        return empty;
    return (dio_coverage){.left = slot->bitmap_left,
                          .top = -slot->bitmap_top,
                          .width = (int)slot->bitmap.width,
                          .height = (int)slot->bitmap.rows,
                          .pitch = slot->bitmap.pitch,
                          .samples = slot->bitmap.buffer};
}
