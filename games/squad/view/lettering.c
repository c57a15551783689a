#include "view/lettering.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

#define SPACE_WIDTH 2

/* NULL if there is none. */
static const picture *glyph_of(const view_pen *pen, char letter)
{
    int index = toupper((unsigned char)letter) - FIRST_GLYPH;
    return index >= 0 && index < GLYPH_COUNT ? &pen->art->glyphs[index] : NULL;
}

static float advance_of(const view_pen *pen, char letter, float scale)
{
    return ((letter == ' ' ? SPACE_WIDTH : glyph_of(pen, letter)->source.w) + 1) * scale;
}

/* Where the line that starts the text ends, and its width. */
static const char *line_end(const view_pen *pen, const char *text, const text_style *style,
                            float *width)
{
    const char *space = NULL, *at = text;
    float width_at_space = 0;
    for (*width = 0; *at; *width += advance_of(pen, *at++, (float)style->scale)) {
        if (*at == ' ') {
            space = at;
            width_at_space = *width;
        }
        if (style->wrap_width == 0 || *width < style->wrap_width) continue;
        if (space) *width = width_at_space;
        return space ? space : at;
    }
    return at;
}

static void write_line(const view_pen *pen, const char *text, const char *end, dio_vec2 at,
                       float scale, dio_color color)
{
    for (; text < end; at.x += advance_of(pen, *text++, scale)) {
        if (*text == ' ') continue;
        const picture *glyph = glyph_of(pen, *text);
        dio_sprite sprite = picture_sprite(glyph, pen->atlas, at);
        sprite.position = vec_along(at, glyph->anchor, -scale);
        sprite.size = (dio_vec2){glyph->source.w * scale, glyph->source.h * scale};
        sprite.tint = color;
        dio_draw_sprite(pen->gfx, &sprite);
    }
}

static void write_in_capitals(const view_pen *pen, const char *text, dio_vec2 at,
                              const text_style *style)
{
    float scale = (float)style->scale, width;
    while (*text) {
        const char *end = line_end(pen, text, style, &width);
        dio_vec2 start = {floorf(at.x - width * (float)style->align / 2), floorf(at.y)};
        write_line(pen, text, end, vec_add(start, (dio_vec2){1, 1}), scale,
                   style->color & DIO_BLACK);
        write_line(pen, text, end, start, scale, style->color);
        text = end + (*end == ' ');
        at.y += LINE_HEIGHT * scale;
    }
}

void pen_write(const view_pen *pen, dio_vec2 at, text_style style, const char *format, ...)
{
    char text[320];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (style.scale == 0) style.scale = 1;

    const char *lacking = text;
    while (*lacking && glyph_of(pen, *lacking)) lacking++;
    if (!*lacking)
        write_in_capitals(pen, text, at, &style);
    else
        dio_draw_text(pen->font, &(dio_text){.string = text,
                                             .position = {at.x, at.y - 2},
                                             .pivot = {(float)style.align / 2, 0},
                                             .size = 3 + 6 * (float)style.scale,
                                             .color = style.color,
                                             .align = style.align,
                                             .wrap_width = style.wrap_width,
                                             .paint.depth = DIO_DEPTH_IGNORE});
}

void pen_frame(const view_pen *pen, dio_rect area, dio_color color)
{
    dio_draw_rect(pen->gfx, (dio_rect){area.x, area.y, area.w, 1}, color);
    dio_draw_rect(pen->gfx, (dio_rect){area.x, area.y + area.h - 1, area.w, 1}, color);
    dio_draw_rect(pen->gfx, (dio_rect){area.x, area.y + 1, 1, area.h - 2}, color);
    dio_draw_rect(pen->gfx, (dio_rect){area.x + area.w - 1, area.y + 1, 1, area.h - 2}, color);
}
