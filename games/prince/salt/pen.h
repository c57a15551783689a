/* Smooth-edged, lit polygons: everything in this look is drawn with them. */
#ifndef PRINCE_SALT_PEN_H
#define PRINCE_SALT_PEN_H

#include <diorama/draw.h>
#include <diorama/math.h>

#include <math.h>

#define HEXA(rgb, alpha) DIO_RGBA((rgb) >> 16, (rgb) >> 8 & 255, (rgb) % 256, alpha)
#define HEX(rgb) HEXA(rgb, 255)
#define XY(x, y) ((dio_vec2){(float)(x), (float)(y)})
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define DEGREES ((float)DIO_PI / 180)
#define PR_GOLD HEX(0xf2c14e)
#define PR_CREAM HEX(0xfff1d6)

enum { PR_MAX_CORNERS = 24, PR_MAX_LAMPS = 48 };

typedef struct pr_lighting {
    dio_color ambient;
    int count;
    struct pr_lamp {
        dio_vec2 at;
        float radius, strength;
        dio_color color;
    } lamps[PR_MAX_LAMPS];
} pr_lighting;

/* A small value: copy it to change how a few things are drawn. */
typedef struct pr_pen {
    dio_gfx *gfx;
    dio_vec2 origin, scale;      /* from the pen's units to the frame's; negative mirrors */
    float density;               /* the display's pixels to a unit of the frame */
    const pr_lighting *lighting; /* in the pen's units; NULL leaves colours as they are */
    dio_color tint;              /* multiplies every colour, unless zero */
    dio_color flat;              /* replaces every colour, unless zero */
    float grow;                  /* widens every polygon, for outlines */
    dio_texture texture;
    dio_rect texture_place; /* where the whole texture lies, in the pen's units */
    dio_blend blend;
} pr_pen;

static inline dio_vec2 pr_heading(dio_vec2 from, dio_vec2 to)
{
    float length = dio_vec2_distance(from, to);
    return length > 1e-4F ? XY((to.x - from.x) / length, (to.y - from.y) / length) : XY(0, 1);
}

static inline float pr_sine(float radians)
{
    return dio_direction(radians).y;
}

/* From 0 to 1, the same for the same two numbers. */
static inline float pr_chance(int first, int second)
{
    return (float)(dio_noise((uint32_t)first, (uint32_t)second, 7) >> 8) / (1 << 24);
}

dio_color pr_shade(dio_color color, float brightness);
dio_color pr_fade(dio_color color, float opacity);
void pr_add_lamp(pr_lighting *lighting, struct pr_lamp lamp);

/* A pen whose (0, 0) is at a point of this one, and whose units are stretched. It has no lamps:
 * the light at that point becomes its tint. */
pr_pen pr_pen_at(const pr_pen *pen, dio_vec2 at, float stretch_x, float stretch_y);
/* The same pen for things that give light. */
pr_pen pr_unlit(const pr_pen *pen);
dio_vec2 pr_on_frame(const pr_pen *pen, dio_vec2 at);

/* A convex polygon, shaded from its highest corner to its lowest. */
void pr_fill(const pr_pen *pen, const dio_vec2 *corners, int count, dio_color top,
             dio_color bottom);
#define PR_FILL(pen, top, bottom, ...)                                                             \
    pr_fill(pen, (dio_vec2[]){__VA_ARGS__}, COUNT(((dio_vec2[]){__VA_ARGS__})), top, bottom)
void pr_draw_box(const pr_pen *pen, dio_rect box, dio_color top, dio_color bottom);
#define PR_DRAW_BOX(pen, x, y, w, h, top, bottom)                                                  \
    pr_draw_box(pen, (dio_rect){x, y, w, h}, top, bottom)
void pr_oval(const pr_pen *pen, dio_vec2 centre, dio_vec2 radii, dio_color top, dio_color bottom);
/* Two discs and what lies between them. */
void pr_limb(const pr_pen *pen, dio_vec2 from, float from_radius, dio_vec2 to, float to_radius,
             dio_color color);
void pr_line(const pr_pen *pen, dio_vec2 from, dio_vec2 to, float width, dio_color color);
/* A pointed arch that fills a box. */
void pr_arch(const pr_pen *pen, dio_rect box, dio_color top, dio_color bottom);
void pr_arch_outline(const pr_pen *pen, dio_rect box, float width, dio_color color);
/* Hard-edged, so that neighbours leave no seam. Colours go clockwise from the top left. */
void pr_patch(const pr_pen *pen, dio_rect box, const dio_color colors[4]);
void pr_wash(const pr_pen *pen, dio_rect box, dio_color top, dio_color bottom);
/* Adds light, which fades to nothing at the rim. */
void pr_glow(const pr_pen *pen, dio_vec2 centre, dio_vec2 radii, dio_color color);
/* A glint with four points. */
void pr_sparkle(const pr_pen *pen, dio_vec2 centre, float radius, dio_color color);

#endif
