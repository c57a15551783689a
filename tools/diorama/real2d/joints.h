/* How far joined parts come apart. */
#ifndef DIO_TOOL_REAL2D_JOINTS_H
#define DIO_TOOL_REAL2D_JOINTS_H

#include "real2d/model.h"

/* The distance between the ink of a part and of its parent, each drawn alone, as a share of the
 * canvas's height: 0 if they touch, or if either is out of sight; at most 0.02. NaN if memory ran
 * out. The pose has been checked. */
double joint_gap(const dio_real2d *model, const dio_real2d_pose *pose, int part);

#endif
