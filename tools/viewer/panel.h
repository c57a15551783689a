/* The viewer's sliders and buttons, and the pose that they stand for. */
#ifndef VIEWER_PANEL_H
#define VIEWER_PANEL_H

#include "real2d/model.h"

#include <diorama/input.h>
#include <diorama/text.h>

#define PANEL_WIDTH 310
#define TEXT_COLOR DIO_RGB(232, 236, 246)
#define DIM_COLOR DIO_RGB(150, 160, 186)
#define ACCENT_COLOR DIO_RGB(255, 197, 49)
#define PANEL_COLOR DIO_RGB(24, 28, 44)

/* Controls that every character has. Its expressions and joints come after them. */
enum {
    SPIN,
    MESHES,
    RESET,
    YAW,
    PITCH,
    BLINK_LEFT,
    BLINK_RIGHT,
    MOUTH,
    GAZE_X,
    GAZE_Y,
    AMOUNT,
    FIXED_CONTROLS,
    MOST_CONTROLS = FIXED_CONTROLS + R2D_MAX_EXPRESSIONS + R2D_MAX_RIGS,
};

typedef struct control {
    r2d_name name;
    enum { BUTTON, SLIDER, EXPRESSION, JOINT } kind;
    float value, low, high; /* a button is 0 or 1; angles are degrees */
    dio_rect box;           /* from the panel's corner; empty if the character has no use for it */
    const char *heading;    /* above it, or NULL */
} control;

typedef struct panel {
    control controls[MOST_CONTROLS];
    int count;
    control *held; /* the slider that is being dragged */
    float height, scroll;
    dio_real2d_swing swings[R2D_MAX_RIGS];
} panel;

/* Lays the controls out for a character. Those that it had before keep their values. A panel starts
 * zeroed. */
void panel_fit(panel *self, const dio_real2d *character);
/* Keeps the value in range; the yaw wraps. */
void panel_set(panel *self, int number, float value);
void panel_press(panel *self, int number);

/* area is where the panel is. */
void panel_handle(panel *self, const dio_event *event, dio_vec2 mouse, dio_rect area);
void panel_draw(const panel *self, dio_gfx *gfx, dio_font *font, dio_rect area);

/* It points into the panel. */
dio_real2d_pose panel_pose(panel *self);

static inline bool is_inside(dio_vec2 at, dio_rect box)
{
    return at.x >= box.x && at.y >= box.y && at.x < box.x + box.w && at.y < box.y + box.h;
}

#endif
