/* The plainest way to draw a character: whole buffers, in double precision. */
#ifndef TESTS_REAL2D_REFERENCE_H
#define TESTS_REAL2D_REFERENCE_H

#include <diorama/image.h>
#include <diorama/real2d.h>

/* For a puppet: its patches are in order, and each covers some of the picture or is a layer of its
 * own. */
void reference_draw(const dio_real2d *model, const dio_real2d_pose *pose, dio_image *picture);

#endif
