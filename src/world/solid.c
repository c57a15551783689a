/* A box against one convex solid. Growing the solid by the box makes that a point or a ray. */
#include "world/physics.h"

#define PARALLEL 1e-9 /* rounding leaves this much of a slide pointing into its surface */

inline int dio_solid_planes(const dio_solid *solid, dio_point half,
                            dio_plane planes[DIO_MAX_PLANES])
{
    planes[0] = (dio_plane){{0, -1}, half.y - solid->box.top};
    planes[1] = (dio_plane){{0, 1}, half.y + solid->box.bottom};
    planes[2] = (dio_plane){{-1, 0}, half.x - solid->box.left};
    planes[3] = (dio_plane){{1, 0}, half.x + solid->box.right};
    for (int i = 0; i < solid->cut_count; i++) {
        dio_plane cut = solid->cuts[i];
        cut.distance += fabs(cut.normal.x) * half.x + fabs(cut.normal.y) * half.y;
        planes[4 + i] = cut;
    }
    return 4 + solid->cut_count;
}

static double height_above(const dio_plane *plane, dio_point point)
{
    return dio_point_dot(plane->normal, point) - plane->distance;
}

/* The greatest height above the four planes of its box. */
static inline double clearance_of(const dio_solid *solid, dio_point centre, dio_point half)
{
    double above = -centre.y - (half.y - solid->box.top),
           below = centre.y - (half.y + solid->box.bottom);
    double before = -centre.x - (half.x - solid->box.left),
           after = centre.x - (half.x + solid->box.right);
    return DIO_MAX(DIO_MAX(above, below), DIO_MAX(before, after));
}

bool dio_solid_overlaps(const dio_solid *solid, dio_point centre, dio_point half, double skin)
{
    if (!(clearance_of(solid, centre, half) < -skin)) return false;
    if (!solid->cut_count) return true;
    dio_plane planes[DIO_MAX_PLANES];
    int count = dio_solid_planes(solid, half, planes);
    for (int i = 4; i < count; i++)
        if (!(height_above(&planes[i], centre) < -skin)) return false;
    return true;
}

double dio_solid_exit(const dio_solid *solid, dio_point centre, dio_point half, dio_point way)
{
    dio_plane planes[DIO_MAX_PLANES];
    int count = dio_solid_planes(solid, half, planes);
    double exit = INFINITY;
    for (int i = 0; i < count; i++) {
        double rate = dio_point_dot(planes[i].normal, way);
        if (rate > 0) exit = DIO_MIN(-height_above(&planes[i], centre) / rate, exit);
    }
    return exit;
}

bool dio_solid_sweep(const dio_solid *solid, dio_point centre, dio_point half, dio_point way,
                     double skin, dio_impact *first)
{
    dio_edges swept = dio_edges_grown(dio_box_swept(centre, half, way), DIO_SKIN, DIO_SKIN);
    if (!dio_edges_touch(&swept, &solid->box)) return false;
    dio_plane planes[DIO_MAX_PLANES];
    int count = dio_solid_planes(solid, half, planes), face = -1, nearest = 0;
    double touch = 0, enter = -INFINITY, leave = INFINITY, clearance = -INFINITY;
    for (int i = 0; i < count; i++) {
        double height = height_above(&planes[i], centre),
               rate = dio_point_dot(planes[i].normal, way);
        if (height > clearance) {
            clearance = height;
            nearest = i;
        }
        if (rate < -PARALLEL) {
            if (height > -rate) return false;
            double deep = (height + skin) / -rate;
            touch = DIO_MAX(touch, height / -rate);
            if (deep > enter) {
                enter = deep;
                face = i;
            }
        } else if (height > -skin) {
            return false;
        } else if (rate > PARALLEL) {
            leave = DIO_MIN(leave, (height + skin) / -rate);
        }
    }
    if (clearance < -skin) {
        /* What is stuck inside may go any way but deeper. */
        if (solid->one_way || dio_point_dot(planes[nearest].normal, way) >= -PARALLEL) return false;
        face = nearest;
        enter = 0;
    }
    if (face < 0 || enter > leave || leave <= 0 || !(enter < first->order)) return false;
    /* The toe of a slope is no wall to what has sunk into the floor before it. */
    for (int i = 4; i < count && face < 4; i++)
        if (dio_point_dot(planes[i].normal, way) < -PARALLEL &&
            height_above(&planes[i], dio_point_along(centre, way, touch)) > -skin)
            face = i;
    if (solid->one_way && !(planes[face].normal.y < 0)) return false;
    *first = (dio_impact){touch, enter, planes[face], *solid};
    return true;
}
