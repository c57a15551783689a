/* A mesh that is a rectangle of the atlas, moved as a whole, gives the same picture as two
 * triangles do. Most stage-A patches are such. */
#ifndef DIO_REAL2D_RECTANGLE_H
#define DIO_REAL2D_RECTANGLE_H

#include "real2d/model.h"

/* Sets the is_rectangle and halves of a patch whose rows have been checked. */
void dio_r2d_find_rectangle(const dio_real2d *model, r2d_patch *patch);

#endif
