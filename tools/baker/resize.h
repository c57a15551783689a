/* Brings the drawings to the size at which they are matched and stored. */
#ifndef BAKER_RESIZE_H
#define BAKER_RESIZE_H

#include "baker/turnaround.h"

/* Chooses the working and baked canvases for a source canvas, scales every drawing and mark to
 * the working one, and measures their centres and areas. */
bool bake_resize(bake_turnaround *self, int width, int height, dio_error *err);
/* Sets the centre and area of a drawing that is not empty. */
void bake_measure(bake_drawing *drawing);
/* Replaces a cutout by a mirrored copy, and leaves the old pixels to their owner. */
bool bake_mirror_cutout(dio_cutout *cutout, int canvas_width);

#endif
