/* Eyes, eyebrows and mouth, in each of their states. */
#include "figure.h"

#include <math.h>
#include <stdio.h>

#define EYE_DEGREES 24
#define EYE_Y 130

static dio_color white_of_eye(point at, const void *detail)
{
    (void)detail;
    if (!in_oval(at, 0, 0, 20, 22)) return 0;
    return in_oval(at, 0, -5, 22, 22) ? DIO_WHITE : HEX(0xd5d3ee);
}

static dio_color shut_eye(point at, const void *detail)
{
    (void)detail;
    return in_oval(at, 0, -3, 20, 12) && !in_oval(at, 0, 3, 24, 15) ? INK : 0;
}

static dio_color iris(point at, const void *detail)
{
    (void)detail;
    if (!in_oval(at, 0, 0, 15.5F, 18.5F)) return 0;
    if (in_oval(at, -5, 8, 5.4F, 5.4F) || in_oval(at, 5, -6, 2, 2)) return DIO_WHITE;
    if (in_oval(at, 0, 2, 10, 11.5F) || !in_oval(at, 0, 0, 13.3F, 16.3F)) return INK;
    return at.y < -2 ? HEX(0x45b4dc) : HEX(0x2b6cb0);
}

/* A soft spot, as strong in the middle as the colour's alpha. */
static dio_color blush(point at, const void *detail)
{
    (void)detail;
    float strength = 1 - (at.x * at.x / 700 + at.y * at.y / 420);
    return strength > 0 ? DIO_RGBA(255, 150, 160, (int)(fminf(strength * 1.5F, 1) * 16) * 11) : 0;
}

void draw_eyes(view *self)
{
    easel *on = self->easel;
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        paint_decal(on, (decal){&skull, side * 40, 103, 27},
                    &(brush){.pattern = blush, .unlit = true});
        keep(self, "cheek.? [clip head] [multiply]", side, HEAD, 0);

        decal eye = {&skull, side * EYE_DEGREES, EYE_Y, 23};
        paint_decal(on, eye, &(brush){.pattern = white_of_eye, .unlit = true});
        if (!keep(self, "eye.? [clip head]", side, HEAD, THIN)) continue;
        paint_decal(on, eye, &(brush){.pattern = shut_eye, .unlit = true});
        keep_state(self, "eye.? [blink]", side, HEAD, 1);
        paint_decal(on, (decal){&skull, side * (EYE_DEGREES - 1.5F), EYE_Y, 19},
                    &(brush){.pattern = iris, .unlit = true});
        keep(self, "iris.? [clip eye.?] [pupil]", side, HEAD, 0);
    }
}

typedef struct lips {
    float half_width, height;
    float smile; /* how far the corners rise */
} lips;

static dio_color mouth(point at, const void *detail)
{
    const lips *shape = detail;
    float across = at.x / shape->half_width;
    if (fabsf(across) >= 1) return 0;
    float below = 12 + shape->smile * across * across - at.y;
    float depth = (shape->height - fmaxf(shape->smile, 0)) * sqrtf(1 - across * across);
    float above = shape->smile > 0 ? 0 : -0.5F * depth;
    if (below < above || below > depth + above) return 0;
    if (depth < 7) return INK;
    point inside = {at.x, below - above, 0};
    if (in_oval(inside, 0, shape->height * 0.9F, shape->half_width * 0.66F, shape->height * 0.5F))
        return HEX(0xf2707c);
    return HEX(0x6e2140);
}

static const struct {
    const char *tag;
    lips mouth;
    float brow[3]; /* its height at the nose, in the middle and at the temple */
} moods[] = {
    {"", {22, 17, 8}, {167, 168, 156}},
    {" [expr happy]", {30, 40, 10}, {170, 175, 162}},
    {" [expr surprised]", {13, 30, 0}, {177, 180, 169}},
    {" [expr worried]", {17, 6, -8}, {176, 162, 149}},
    {" [expr stern]", {20, 4, -3}, {143, 155, 168}},
};

static void paint_mouth(easel *on, const lips *shape, float y)
{
    paint_decal(on, (decal){&chin, 0, y, 32},
                &(brush){.pattern = mouth, .detail = shape, .unlit = true});
}

void draw_mouth(view *self)
{
    if (facing(self, 0) < -0.1F) return;
    for (size_t i = 0; i < DIO_COUNT(moods); i++) {
        char name[64];
        snprintf(name, sizeof name, "mouth%s", i ? moods[i].tag : " [clip beard]");
        paint_mouth(self->easel, &moods[i].mouth, moods[i].mouth.smile > 0 ? 24 : 20);
        keep_state(self, name, 0, HEAD, 1.3F);
    }
    paint_mouth(self->easel, &(lips){22, 36, 6}, 27);
    keep_state(self, "mouth [mouth]", 0, HEAD, 1.3F);
}

static void paint_brow(easel *on, float side, const float *heights)
{
    static const knot shape[3] = {{13, 0, 0, 7}, {29, 0, 0, 10}, {47, 0, 0, 5}};
    knot knots[3];
    for (int i = 0; i < 3; i++) {
        point at = point_on(&skull, side * shape[i].x, heights[i]);
        knots[i] = (knot){at.x * 1.05F, at.y, at.z * 1.05F, shape[i].radius};
    }
    mask_with_skull(on);
    paint_tube(on, knots, 3, &(brush){.color = HEX(0xfffdf6)});
}

void draw_brows(view *self)
{
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        if (facing(self, side * 28) < -0.1F) continue;
        for (size_t k = 0; k < DIO_COUNT(moods); k++) {
            char name[64];
            snprintf(name, sizeof name, "brow.?%s", k ? moods[k].tag : " [joint head]");
            paint_brow(self->easel, side, moods[k].brow);
            keep_state(self, name, side, HEAD, 2.0F);
        }
    }
}
