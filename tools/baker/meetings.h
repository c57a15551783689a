/* Where a drawing's pins and landmarks must be while it hands over to its neighbours. */
#ifndef BAKER_MEETINGS_H
#define BAKER_MEETINGS_H

#include "baker/mesh.h"
#include "baker/tracks.h"

/* One demand on one point of a mesh: the sum of its modes, times these amounts, is the shift. */
typedef struct bake_meeting {
    dio_vec2 place; /* on the canvas, as it was drawn */
    uint32_t corners[3];
    float weights[3];
    float amounts[R2D_MAX_MODES]; /* of length 1, and at right angles to the point's others */
    dio_vec2 shift;
    float miss;   /* before it was last kept; 0 if it needed nothing */
    bool dropped; /* since the mesh would fold */
} bake_meeting;

typedef struct bake_meetings {
    bake_meeting *items;
    int count;
} bake_meetings;

/* Whether any mark of the drawing is in the view on one side too. */
bool bake_meets(const bake_tracker *tracker, bake_axis axis, int side);
/* `coefficients` drive the mesh's modes. There are none if the arena fails. */
bake_meetings bake_find_meetings(const bake_tracker *tracker, const bake_mesh *mesh,
                                 const float *coefficients, dio_arena *arena);
/* Changes the modes so as to keep one meeting, within a reach in canvas pixels, or else at three
 * vertices only. */
void bake_keep_meeting(bake_meeting *meeting, const bake_mesh *mesh, float reach);
/* Keeps all, by bends that are as gentle as the others allow. */
void bake_bend_to_meetings(const bake_meetings *meetings, const bake_mesh *mesh);

#endif
