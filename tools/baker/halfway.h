/* A match between two pictures of one size, held in the picture halfway between them: its point p
 * is p - v(p) in the first and p + v(p) in the second. Neither is favoured, and what turns out of
 * sight is simply squeezed on one side. The pictures have been turned so that things move mostly
 * along their rows. */
#ifndef BAKER_HALFWAY_H
#define BAKER_HALFWAY_H

#include "baker/morph.h"

enum { BAKE_CELL = 4 }; /* pixels from one node of the field to the next */

/* Both pictures at one level of detail. */
typedef struct bake_level {
    bake_picture pictures[2];
    float scale;          /* of its pixels to those at full size */
    const bake_pin *pins; /* in the pictures at full size */
    int pin_count;
    float least_area;  /* of a triangle in either picture, to its halfway area */
    float top, bottom; /* the first and last rows with ink, at full size */
    bool one_sided;    /* the first picture is itself the halfway one, and p stays p in it */
} bake_level;

typedef struct bake_field {
    int columns, rows;
    dio_vec2 *nodes; /* v, in the level's pixels */
    /* Without pins, v.y is expected to be lean + stretch * y, at full size. */
    float lean, stretch;
} bake_field;

/* Of zeroes, to cover a picture. It has no nodes if the arena fails. */
bake_field bake_new_field(dio_arena *arena, const bake_picture *picture);
/* What the field lacks at a pin, whose place among the nodes goes to `at`. */
dio_vec2 bake_pin_miss(const bake_level *level, const bake_field *field, const bake_pin *pin,
                       dio_vec2 *at);
/* Bends the field smoothly until it goes through the level's pins. */
void bake_pull_to_pins(const bake_level *level, bake_field *field);

/* v.y in a row of a level. Pins take their rows with them, and those between them in part. */
float bake_expected_rise(const bake_field *field, const bake_level *level, float y);

/* What decides between matches that look equally good. */
typedef struct bake_turn {
    float bulge; /* how far the middle of a round thing moves, as a share of its radius */
    /* In each picture, the axis of a turn in yaw is at x = axis + axis_slope * y, at full size. */
    bool has_axis;
    float axis[2], axis_slope[2];
} bake_turn;

/* Searches every row for the best order-keeping match, which no local method would find where
 * things move far or repeat. False if memory ran out. */
bool bake_scan(const bake_level *level, const bake_turn *turn, bake_field *field);

/* Searches around the field in two dimensions, for a match that stretches the pictures little. They
 * are about 64 pixels on a side. False if memory ran out. */
bool bake_search(const bake_level *level, bake_field *field);

/* What a field is charged for, by the square, at each node. */
typedef struct bake_stiffness {
    float bending, stretching;
    float upright;  /* the share by which those two cost more across the rows */
    float straying; /* from the expected rise */
    float holding;  /* for leaving where it began */
    bool roams;     /* ink that matches nothing is not held where it was */
} bake_stiffness;

/* Improves the field by Gauss-Newton steps. Returns the mean difference that remains between the
 * pictures' inked pixels, or a negative number if memory ran out. */
float bake_refine(const bake_level *level, const bake_stiffness *stiffness, int steps,
                  bake_field *field);

#endif
