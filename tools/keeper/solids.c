#include "solids.h"

#include <math.h>

enum { COLUMNS = 49, ROWS = 65, END_ROWS = 10, PATCH = 21 };

static point add(point a, point b, float times)
{
    return (point){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static point cross(point a, point b)
{
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static point unit(point a)
{
    return add((point){0}, a, 1 / sqrtf(a.x * a.x + a.y * a.y + a.z * a.z + 1e-20F));
}

static dio_vec2 round_at(int column)
{
    return direction_of(360.0F * (float)(column % (COLUMNS - 1)) / (COLUMNS - 1));
}

/* Catmull-Rom, from 0 at the first knot to 1 at the last. */
static knot along(const knot *knots, int count, float share)
{
    float place = share * (float)(count - 1);
    int first = DIO_MIN((int)place, count - 2);
    float t = place - (float)first, s = 1 - t;
    float weights[4] = {-0.5F * t * s * s, 1 + t * t * (1.5F * t - 2.5F),
                        1 + s * s * (1.5F * s - 2.5F), -0.5F * s * t * t};
    knot sum = {0};
    for (int i = 0; i < 4; i++) {
        knot one = knots[DIO_MAX(0, DIO_MIN(first + i - 1, count - 1))];
        sum = (knot){sum.x + one.x * weights[i], sum.y + one.y * weights[i],
                     sum.z + one.z * weights[i], sum.radius + one.radius * weights[i]};
    }
    return sum;
}

/* Gives each vertex the normal of its neighbours, and paints the grid. */
static void paint_grid(easel *on, vertex *grid, int columns, int rows, const brush *with)
{
    bool closed = columns == COLUMNS;
    for (int row = 0; row < rows; row++) {
        /* A pole has no width, so it borrows that of the ring beside it. */
        const vertex *ring = grid + DIO_MAX(1, DIO_MIN(row, rows - 2)) * columns;
        for (int column = 0; column < columns; column++) {
            int before = column > 0 ? column - 1 : closed ? columns - 2 : 0;
            int after = column + 1 < columns ? column + 1 : closed ? 1 : column;
            point across = add(ring[after].at, ring[before].at, -1);
            point up = add(ring[column + columns].at, ring[column - columns].at, -1);
            grid[row * columns + column].normal = unit(cross(across, up));
        }
    }
    easel_paint(on, grid, columns, rows, with);
}

static void lay_ring(vertex *ring, point middle, point front, point side)
{
    for (int column = 0; column < COLUMNS; column++) {
        dio_vec2 way = round_at(column);
        point at = add(add(middle, front, way.x), side, way.y);
        ring[column] = (vertex){.at = at, .pattern_at = at};
    }
}

void paint_ball(easel *on, point middle, point radii, const brush *with)
{
    enum { BALL_ROWS = 25 };
    vertex grid[BALL_ROWS * COLUMNS];
    for (int row = 0; row < BALL_ROWS; row++) {
        dio_vec2 way = direction_of(180.0F * (float)row / (BALL_ROWS - 1) - 90);
        lay_ring(grid + row * COLUMNS, add(middle, (point){0, radii.y, 0}, way.y),
                 (point){0, 0, radii.z * way.x}, (point){radii.x * way.x, 0, 0});
    }
    paint_grid(on, grid, COLUMNS, BALL_ROWS, with);
}

static point place_of(knot at)
{
    return (point){at.x, at.y, at.z};
}

void paint_tube(easel *on, const knot *knots, int count, const brush *with)
{
    vertex grid[ROWS * COLUMNS];
    point front = {0.3F, 0.1F, 1};
    for (int row = 0; row < ROWS; row++) {
        int inner = DIO_MAX(END_ROWS, DIO_MIN(row, ROWS - 1 - END_ROWS));
        float share = (float)(inner - END_ROWS) / (ROWS - 1 - 2 * END_ROWS);
        knot here = along(knots, count, share);
        point onward = unit(add(place_of(along(knots, count, fminf(share + 0.01F, 1))),
                                place_of(along(knots, count, fmaxf(share - 0.01F, 0))), -1));
        point side = unit(cross(onward, front));
        front = cross(side, onward);
        dio_vec2 end = direction_of(90.0F * (float)(row - inner) / END_ROWS);
        lay_ring(grid + row * COLUMNS, add(place_of(here), onward, here.radius * end.y),
                 add((point){0}, front, here.radius * end.x),
                 add((point){0}, side, here.radius * end.x));
    }
    paint_grid(on, grid, COLUMNS, ROWS, with);
}

void paint_vase(easel *on, vase shape, const brush *with)
{
    vertex grid[ROWS * COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        knot here = along(shape.knots, shape.count, (float)row / (ROWS - 1));
        lay_ring(grid + row * COLUMNS, place_of(here), (point){0, 0, here.radius * shape.depth},
                 (point){here.radius, 0, 0});
    }
    paint_grid(on, grid, COLUMNS, ROWS, with);
}

static knot knot_at(const vase *shape, float y)
{
    float low = 0, high = 1;
    for (int i = 0; i < 20; i++) {
        float middle = (low + high) / 2;
        *(along(shape->knots, shape->count, middle).y < y ? &low : &high) = middle;
    }
    return along(shape->knots, shape->count, low);
}

point point_on(const vase *shape, float degrees, float y)
{
    knot here = knot_at(shape, y);
    dio_vec2 way = direction_of(degrees);
    return (point){here.x + here.radius * way.y, y, here.z + here.radius * shape->depth * way.x};
}

void paint_decal(easel *on, decal where, const brush *with)
{
    vertex grid[PATCH * PATCH];
    float degrees_per_unit = 57.3F / knot_at(where.on, where.y).radius;
    for (int row = 0; row < PATCH; row++)
        for (int column = 0; column < PATCH; column++) {
            float across = where.reach * (2 * (float)column / (PATCH - 1) - 1);
            float up = where.reach * (2 * (float)row / (PATCH - 1) - 1);
            grid[row * PATCH + column] = (vertex){
                point_on(where.on, where.degrees + across * degrees_per_unit, where.y + up),
                .pattern_at = {across, up, 0}};
        }
    paint_grid(on, grid, PATCH, PATCH, with);
}

void paint_card(easel *on, point middle, float reach, const brush *with)
{
    point right = {on->yaw.x, 0, on->yaw.y};
    point up = {on->yaw.y * on->pitch.y, on->pitch.x, -on->yaw.x * on->pitch.y};
    vertex grid[4];
    for (int i = 0; i < 4; i++) {
        point at = {i % 2 ? reach : -reach, i / 2 ? reach : -reach, 0};
        grid[i] = (vertex){add(add(middle, right, at.x), up, at.y), .pattern_at = at};
    }
    easel_paint(on, grid, 2, 2, with);
}
