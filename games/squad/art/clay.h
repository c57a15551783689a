/* Models of balls, limbs, boxes and drums, seen from the game's camera as outlined pixel art.
 * One model gives every facing. Its unit is a pixel, and it stands on z = 0 facing along +x. */
#ifndef SQUAD_ART_CLAY_H
#define SQUAD_ART_CLAY_H

#include "art/canvas.h"

typedef struct point3 {
    float x, y, z; /* forward, to the model's right, up */
} point3;

#define AT(x, y, z) ((point3){(x), (y), (z)})

typedef struct material {
    dio_color color;
    dio_color mottle; /* zero, or the colour of blotches */
    bool wet, glows;
} material;

typedef struct clay {
    art_canvas *canvas;
    dio_vec2 facing; /* on the map */
    dio_vec2 topple; /* the cosine and sine of a fall backwards */
    float squash;    /* a factor on heights */
    float nearness[CANVAS_SIDE][CANVAS_SIDE];
    bool glows[CANVAS_SIDE][CANVAS_SIDE];
} clay;

void clay_begin(clay *model, art_canvas *canvas, float angle);
void clay_ball(clay *model, point3 centre, float radius, const material *skin);
void clay_limb(clay *model, point3 from, point3 to, float from_radius, float to_radius,
               const material *skin);
void clay_box(clay *model, point3 low, point3 high, const material *skin);
/* An upright cylinder. */
void clay_drum(clay *model, point3 base, float radius, float height, const material *skin);
/* Outlines the model, puts a shadow of this radius under it, and packs it. */
figure clay_finish(clay *model, float shadow_radius);

/* The figures, which figures.c turns and poses. */
typedef struct stance {
    pose pose;
    dio_vec2 gait; /* the cosine and sine of the walk cycle; zero when standing */
} stance;

void sculpt_crawler(clay *model, const stance *at);
void sculpt_lurker(clay *model, const stance *at);
void sculpt_hulk(clay *model, const stance *at);
void sculpt_nest(clay *model, const stance *at);

typedef struct leg_build {
    float hip_height, hip_width, stride, thigh_radius, ankle_radius;
    const material *skin, *foot;
} leg_build;

void sculpt_legs(clay *model, const stance *at, const leg_build *legs);

#endif
