/* The meshes of a pose, as wires over its picture. */
#ifndef VIEWER_MESHES_H
#define VIEWER_MESHES_H

#include <diorama/real2d.h>

/* Each part has a colour, and each drawing is as faint as its weight. The pose must be valid. */
bool draw_meshes(dio_gfx *gfx, const dio_real2d *character, const dio_real2d_pose *pose,
                 dio_rect picture, dio_error *err);

#endif
