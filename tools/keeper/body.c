/* The oilskin coat, the limbs and the lantern. */
#include "figure.h"

#include <math.h>

#define OILSKIN HEX(0xffc531)
#define SEAM HEX(0xb8682a)
#define RED HEX(0xe8484a)
#define CREAM HEX(0xfff3da)

static const vase coat = {KNOTS({0, -166, 0, 108}, {0, -140, 2, 104}, {0, -90, 4, 100},
                                {0, -40, 2, 91}, {0, 4, 0, 76}, {0, 32, 0, 50}, {0, 42, 0, 0}),
                          0.86F};
static const brush oilskin = {.color = OILSKIN};
static const point lamp = {-158, -126, 60};

static dio_color hemmed(point at, const void *detail)
{
    (void)detail;
    return at.y < -152 ? HEX(0xf5a623) : at.y < -150 ? SEAM : OILSKIN;
}

static dio_color buttons(point at, const void *detail)
{
    (void)detail;
    for (int i = 0; i < 2; i++) {
        float y = (float)i * 36 - 10;
        if (in_oval(at, 12, y + 2, 2.5F, 2.5F)) return HEX(0x8fb0ea);
        if (in_oval(at, 14, y, 8, 8)) return HEX(0x2c4680);
    }
    return fabsf(at.x + 2) < 1.3F ? SEAM : 0;
}

static dio_color pocket(point at, const void *detail)
{
    (void)detail;
    float x = fmaxf(fabsf(at.x) - 10, 0), y = fmaxf(-at.y - 7, 0), out = sqrtf(x * x + y * y);
    if (out > 11 || at.y > 16) return 0;
    return out > 9 || at.y > 14 || fabsf(at.y - 3) < 1 ? SEAM : at.y > 3 ? HEX(0xf5a623) : OILSKIN;
}

/* A roundel with the lighthouse on it. */
static dio_color emblem(point at, const void *detail)
{
    (void)detail;
    float x = fabsf(at.x);
    if (!in_oval(at, 0, 0, 40, 40)) return 0;
    if (!in_oval(at, 0, 0, 36, 36)) return CREAM;
    if (at.y < -22 + 2.5F * direction_of(at.x * 20).x) return HEX(0x45b4dc);
    if (at.y < 10 && x < 8 - at.y * 0.14F) return (int)((at.y + 30) / 10) % 2 ? RED : CREAM;
    if (at.y >= 20 && x < 29 - at.y) return RED;
    if (at.y >= 10 && fabsf(at.y - 15) < 5 && x < 5.5F) return HEX(0xfff07a);
    return x > 8 && fabsf(at.y - 15) < x * 0.26F ? HEX(0xffd257) : HEX(0x2c4680);
}

static void paint_scarf(easel *on)
{
    paint_vase(
        on,
        (vase){KNOTS({0, 4, 0, 80}, {0, 14, 0, 88}, {0, 34, 0, 89}, {0, 48, 0, 82}, {0, 52, 0, 60}),
               0.92F},
        &(brush){.color = RED});
}

void draw_scarf(view *self)
{
    mask_with_skull(self->easel);
    paint_scarf(self->easel);
    keep(self, "scarf [joint coat]", 0, HEAD, BOLD);
}

void mask_with_shoulders(easel *on)
{
    on->masking = true;
    paint_vase(on, coat, &oilskin);
    paint_scarf(on);
    on->masking = false;
}

static void draw_coat(view *self)
{
    easel *on = self->easel;
    const brush lining = {.color = HEX(0x9c5428), .unlit = true};
    paint_vase(on, (vase){KNOTS({0, -166, 0, 0}, {0, -165.9F, 0, 107}), 0.86F}, &lining);
    if (on->pitch.y >= 0) paint_ball(on, (point){0, -158, 0}, (point){102, 3, 88}, &lining);
    keep(self, "lining [joint coat]", 0, LINING, BOLD);

    paint_vase(on, coat, &(brush){.pattern = hemmed});
    keep(self, "coat", 0, COAT, BOLD);
    paint_decal(on, (decal){&coat, 0, -112, 54}, &(brush){.pattern = buttons});
    keep(self, "buttons [clip coat]", 0, COAT, 0);
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        paint_decal(on, (decal){&coat, side * 42, -116, 22}, &(brush){.pattern = pocket});
        keep(self, "pocket.? [clip coat]", side, COAT, 0);
    }
    paint_decal(on, (decal){&coat, 180, -78, 41}, &(brush){.pattern = emblem});
    keep(self, "emblem [clip coat]", 0, COAT, THIN);
}

static void keep_pivot(view *self, const char *name, float side, int level, point at)
{
    paint_ball(self->easel, at, (point){4, 4, 4}, &oilskin);
    keep_state(self, name, side, level, 0);
}

static dio_color rubber(point at, const void *detail)
{
    (void)detail;
    return at.y < -246 ? CREAM : RED;
}

static void draw_leg(view *self, float side)
{
    easel *on = self->easel;
    float x = side * 42;
    int level = facing(self, side * 90) > 0 ? NEAR_LEG : FAR_LEG;
    brush boot = {.pattern = rubber};
    paint_tube(on, KNOTS({side * 38, -150, 0, 27}, {x, -200, 0, 25}),
               &(brush){.color = HEX(0x34508f)});
    boot.line = INK;
    paint_vase(on,
               (vase){KNOTS({x, -255, 0, 0}, {x, -255, 0, 26}, {x, -248, 0, 30}, {x, -224, 0, 28},
                            {x, -198, 0, 31}, {x, -194, 0, 28}, {x, -194, 0, 0}),
                      1},
               &boot);
    boot.line = 0;
    x += side * 5;
    paint_vase(on,
               (vase){KNOTS({x, -255, 20, 0}, {x, -255, 20, 27}, {x, -247, 20, 32},
                            {x, -232, 20, 29}, {x, -221, 18, 17}, {x, -219, 16, 0}),
                      1.4F},
               &boot);
    keep(self, "leg.? [joint coat]", side, level, BOLD);
    keep_pivot(self, "leg.? [pivot]", side, level, (point){side * 38, -140, 0});
}

/* The arms reach a little forward. So they stick out furthest, and overlap the coat least, just
 * where they change places with it: half-way between two views. */
static bool is_near(const view *self, float side)
{
    return facing(self, side * 68) > 0;
}

static void draw_arm(view *self, float side, const knot sleeve[3], point palm)
{
    easel *on = self->easel;
    int level = is_near(self, side) ? NEAR_ARM : FAR_ARM;
    bool hand_in_front = facing(self, side * 25) > -0.5F;
    paint_tube(on, sleeve, 3, &oilskin);
    keep(self, "arm.? [joint coat]", side, level, BOLD);
    keep_pivot(self, "arm.? [pivot]", side, level, (point){sleeve->x, sleeve->y, sleeve->z});

    const brush wool = {.color = RED, .gloss = 0.5F};
    paint_ball(on, palm, (point){23, 24, 23}, &wool);
    paint_ball(on, (point){palm.x - side * 10, palm.y + 6, palm.z + 19}, (point){11, 11, 11},
               &wool);
    keep(self, "hand.? [joint arm.?]", side, hand_in_front ? level : level - 1, BOLD);
}

static dio_color flame(point at, const void *detail)
{
    (void)detail;
    float taper = 1 - fmaxf(at.y + 6, 0) / 30;
    return in_oval(at, 0, -2, 12 * taper, 17) ? DIO_WHITE : 0;
}

static dio_color glow(point at, const void *detail)
{
    (void)detail;
    float strength = 1 - sqrtf(at.x * at.x + at.y * at.y) / 68;
    return strength > 0 ? DIO_RGBA(255, 170, 60, (int)(strength * strength * 24) * 6) : 0;
}

static void draw_lantern(view *self)
{
    easel *on = self->easel;
    const brush iron = {.color = HEX(0x1c6a78), .line = INK, .gloss = 0.6F};
    int level = is_near(self, -1) ? NEAR_LANTERN : FAR_LANTERN;
    on->origin = lamp;
    paint_vase(on,
               (vase){KNOTS({0, -30, 0, 20}, {0, -8, 0, 29}, {0, 10, 0, 27}, {0, 26, 0, 19}), 1},
               &(brush){.color = HEX(0xffe27a), .unlit = true});
    point near = {-on->yaw.y * on->pitch.x * 31, on->pitch.y * 31 - 2,
                  on->yaw.x * on->pitch.x * 31};
    paint_card(on, near, 20, &(brush){.pattern = flame, .unlit = true});
    paint_vase(on,
               (vase){KNOTS({0, -44, 0, 0}, {0, -44, 0, 26}, {0, -39, 0, 30}, {0, -29, 0, 25},
                            {0, -27, 0, 16}),
                      1},
               &iron);
    paint_vase(on,
               (vase){KNOTS({0, 22, 0, 16}, {0, 23, 0, 29}, {0, 30, 0, 27}, {0, 41, 0, 12},
                            {0, 46, 0, 5}, {0, 66, 0, 4}),
                      1},
               &iron);
    keep(self, "lantern [joint arm.R]", 0, level, BOLD);
    keep_pivot(self, "lantern [pivot]", 0, level, (point){0, 72, 0});
    paint_card(on, (point){0}, 68, &(brush){.pattern = glow, .unlit = true});
    keep(self, "glow [joint lantern] [add]", 0, level, 0);
    on->origin = (point){0};
}

void draw_body(view *self)
{
    draw_coat(self);
    draw_leg(self, 1);
    draw_leg(self, -1);
    draw_lantern(self);
    draw_arm(self, 1, (knot[]){{82, -16, 0, 24}, {117, -54, 10, 25}, {131, -88, 30, 25}},
             (point){138, -116, 46});
    draw_arm(self, -1, (knot[]){{-82, -16, 0, 24}, {-116, -48, 12, 25}, {-138, -54, 36, 25}},
             (point){lamp.x, -52, lamp.z});
}
