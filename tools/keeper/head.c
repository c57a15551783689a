/* The head, with its whiskers and cap. Each part leaves out what the skull hides of it, so their
 * order hardly changes in a turn. */
#include "figure.h"

#include <math.h>

#define SKIN HEX(0xffcfa6)
#define GOLD HEX(0xffd257)
#define NAVY HEX(0x2c4680)

const vase skull = {KNOTS({0, 18, 0, 0}, {0, 28, 0, 48}, {0, 58, 0, 86}, {0, 100, 0, 100},
                          {0, 145, 0, 96}, {0, 180, 0, 79}, {0, 202, 0, 42}, {0, 208, 0, 0}),
                    0.92F};
const vase chin = {KNOTS({0, -52, 78, 0}, {0, -40, 70, 24}, {0, -16, 60, 50}, {0, 20, 46, 74},
                         {0, 55, 30, 90}, {0, 70, 20, 90}, {0, 80, 10, 80}),
                   0.88F};

static const brush skin = {.color = SKIN}, hair = {.color = HEX(0xfffdf6)};
static const brush lock = {.color = HEX(0xfffdf6), .line = HEX(0xb9aed0)};

void mask_with_skull(easel *on)
{
    on->masking = true;
    paint_vase(on, skull, &skin);
    on->masking = false;
}

/* What is masked looks the same at either level, but must go on behind the head as it turns. */
static int face_level(const view *self)
{
    return facing(self, 0) < -0.1F ? FAR_FACE : HEAD;
}

static void paint_beard(easel *on)
{
    static const knot curls[] = {
        {84, 84, 24, 19}, {86, 56, 34, 24}, {73, 24, 48, 27}, {52, -4, 64, 27}, {26, -26, 78, 24}};
    paint_vase(on, chin, &hair);
    for (size_t i = 0; i < 2 * DIO_COUNT(curls); i++) {
        knot curl = curls[i / 2];
        paint_ball(on, (point){i % 2 ? curl.x : -curl.x, curl.y, curl.z},
                   (point){curl.radius, curl.radius, curl.radius}, &hair);
    }
    paint_tube(on, KNOTS({0, -22, 80, 24}, {0, -42, 86, 17}, {0, -56, 96, 7}), &hair);
}

static void paint_hair(easel *on)
{
    paint_ball(on, (point){0, 116, -16}, (point){105, 90, 90}, &hair);
    for (int i = -2; i <= 2; i++) {
        point end = point_on(&skull, 180 + (float)i * 30, 64 + (float)(i * i) * 3);
        paint_ball(on, (point){end.x * 0.88F, end.y, end.z * 0.88F}, (point){28, 28, 28}, &hair);
    }
}

static void draw_ear(view *self, float side)
{
    easel *on = self->easel;
    mask_with_skull(on);
    paint_ball(on, (point){side * 106, 112, 0}, (point){17, 23, 16}, &skin);
    keep(self, "ear.? [joint head]", side, HEAD, BOLD);
}

static void paint_moustache(easel *on)
{
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        paint_tube(on,
                   KNOTS({side * 10, 78, 104, 12}, {side * 32, 68, 103, 18},
                         {side * 57, 68, 92, 13}, {side * 74, 79, 84, 7},
                         {side * 77, 91, 81, 2.5F}),
                   &lock);
    }
}

static const vase band = {KNOTS({0, 51, 0, 88}, {0, 64, 0, 90}, {0, 82, 0, 90}), 0.94F};
static const vase crown = {KNOTS({0, 74, 0, 86}, {0, 84, 2, 102}, {0, 100, 4, 113},
                                 {0, 116, 4, 104}, {0, 128, 2, 60}, {0, 131, 0, 0}),
                           0.94F};

static dio_color braid(point at, const void *detail)
{
    (void)detail;
    return at.y > 61 && at.y < 68 ? GOLD : HEX(0x24305e);
}

static dio_color anchor(point at, const void *detail)
{
    (void)detail;
    bool ring = in_oval(at, 0, 9, 4, 4), shank = fabsf(at.x) < 1.8F && fabsf(at.y + 2) < 9;
    bool stock = fabsf(at.x) < 6 && fabsf(at.y - 3) < 1.5F;
    bool flukes = at.y < -3 && in_oval(at, 0, -2, 10.5F, 10.5F) && !in_oval(at, 0, -1, 7.5F, 8);
    return ring || shank || stock || flukes ? NAVY : in_oval(at, 0, 0, 17, 17) ? GOLD : 0;
}

static void wear_cap(easel *on, bool worn)
{
    on->origin = (point){0, worn ? 120 : 0, 0};
    on->lean = direction_of(worn ? -10 : 0);
}

static void paint_cap(easel *on)
{
    paint_vase(on, band, &(brush){.pattern = braid});
    paint_vase(on, crown, &(brush){.color = HEX(0x3f6cc0), .line = INK, .gloss = 0.5F});
}

static void draw_cap(view *self)
{
    easel *on = self->easel;
    mask_with_skull(on);
    wear_cap(on, true);
    on->masking = true;
    paint_vase(on, (vase){KNOTS({0, 51, 0, 0}, {0, 51.1F, 0, 88}), 0.94F}, &skin);
    on->masking = false;
    paint_cap(on);
    keep(self, "cap [joint head]", 0, HEAD, BOLD);
    /* The band arches over the head in some views and sags in others, so its ends are marked. */
    for (int i = 0; i < 2; i++) {
        float reach = i ? 84 : -84;
        paint_ball(on, (point){reach * on->yaw.x, 55, reach * on->yaw.y * band.depth},
                   (point){3, 3, 3}, &skin);
        keep_state(self, i ? "cap [mark right]" : "cap [mark left]", 0, HEAD, 0);
    }
    paint_decal(on, (decal){&crown, 0, 98, 18}, &(brush){.pattern = anchor, .unlit = true});
    keep(self, "badge [clip cap]", 0, HEAD, THIN);

    on->masking = true;
    paint_cap(on);
    wear_cap(on, false);
    mask_with_skull(on);
    wear_cap(on, true);
    on->lean = direction_of(-3);
    paint_ball(on, (point){0, 65, 48}, (point){72, 9, 62},
               &(brush){.color = HEX(0x2e3a6e), .gloss = 1});
    wear_cap(on, false);
    keep(self, "peak [joint cap]", 0, face_level(self), BOLD);
}

void draw_head(view *self)
{
    easel *on = self->easel;
    paint_vase(on, skull, &skin);
    keep(self, "head [joint coat]", 0, HEAD, BOLD);
    paint_ball(on, (point){0, 40, 0}, (point){4, 4, 4}, &skin);
    keep_state(self, "head [pivot]", 0, HEAD, 0);
    draw_eyes(self);
    draw_scarf(self);

    /* Seen from the very opposite side, each would fall into two slivers that match nothing. */
    if (facing(self, 0) < 0.9F) {
        mask_with_skull(on);
        on->masking = true;
        wear_cap(on, true);
        paint_cap(on);
        wear_cap(on, false);
        on->masking = false;
        paint_hair(on);
        keep(self, "hair [joint head]", 0, HEAD, BOLD);
    }
    if (facing(self, 0) > -0.9F) {
        mask_with_skull(on);
        if (facing(self, 0) < -0.1F) mask_with_shoulders(on);
        paint_beard(on);
        keep(self, "beard [joint head]", 0, HEAD, BOLD);
    }
    draw_mouth(self);
    draw_ear(self, 1);
    draw_ear(self, -1);

    on->masking = true;
    paint_beard(on);
    mask_with_skull(on);
    if (facing(self, 0) > -0.9F) paint_moustache(on);
    keep(self, "moustache [joint head]", 0, face_level(self), BOLD);

    mask_with_skull(on);
    paint_ball(on, (point){0, 98, 106}, (point){24, 20, 23},
               &(brush){.color = HEX(0xff9480), .gloss = 0.7F});
    keep(self, "nose [joint head]", 0, face_level(self), BOLD);
    draw_brows(self);
    draw_cap(self);
}
