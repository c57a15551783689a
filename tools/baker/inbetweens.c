#include "baker/inbetweens.h"

#include "baker/cage.h"
#include "baker/pairs.h"
#include "baker/resize.h"
#include "baker/windows.h"

#include <stdlib.h>

bool bake_row_is_whole(const bake_turnaround *whole, int row)
{
    for (int column = 0; column < whole->views.yaw_count; column++)
        if (!whole->drawn[row * whole->views.yaw_count + column]) return false;
    return true;
}

/* The turn's copies of the drawings in a list by view. */
static bake_drawing **take_list(const bake_turnaround *whole, int row, bake_turnaround *turn,
                                bake_drawing *const *in_view)
{
    bake_drawing **list = DIO_TAKE(&turn->arena, turn->view_count, bake_drawing *);
    for (int i = 0, view = row * whole->views.yaw_count; list && i < turn->view_count; view++) {
        if (in_view[view]) list[i] = turn->drawings.items + (in_view[view] - whole->drawings.items);
        i += whole->drawn[view];
    }
    return list;
}

bool bake_take_row(const bake_turnaround *whole, int row, bake_turnaround *turn)
{
    const r2d_views *views = &whole->views;
    *turn = (bake_turnaround){.desc = whole->desc,
                              .size = whole->size,
                              .middle = whole->middle,
                              .camera = whole->camera,
                              .views = {.pitch_count = 1, .pitches = {views->pitches[row]}}};
    int numbers[R2D_MAX_YAWS];
    for (int column = 0; column < views->yaw_count; column++) {
        numbers[column] = turn->views.yaw_count;
        if (whole->drawn[row * views->yaw_count + column])
            turn->views.yaws[turn->views.yaw_count++] = views->yaws[column];
    }
    turn->open = whole->open;
    turn->last_yaw =
        numbers[whole->last_yaw] - !whole->drawn[row * views->yaw_count + whole->last_yaw];
    if (turn->last_yaw < 0) turn->last_yaw += turn->views.yaw_count;
    bake_choose_orders(turn);

    bool taken = true;
    for (size_t i = 0; taken && i < whole->drawings.count; i++) {
        bake_drawing copy = whole->drawings.items[i];
        copy.view =
            copy.view / views->yaw_count == row ? numbers[copy.view % views->yaw_count] : R2D_NONE;
        taken = DIO_PUSH(turn->drawings, copy);
    }
    for (size_t i = 0; taken && i < whole->marks.count; i++) {
        bake_drawing copy = whole->marks.items[i];
        if (copy.view / views->yaw_count != row) continue;
        copy.view = numbers[copy.view % views->yaw_count];
        taken = DIO_PUSH(turn->marks, copy);
    }
    bake_pair_marks(turn);
    for (size_t i = 0; taken && i < whole->parts.count; i++) {
        bake_part copy = whole->parts.items[i];
        copy.in_view = take_list(whole, row, turn, copy.in_view);
        taken = copy.in_view && DIO_PUSH(turn->parts, copy);
    }
    for (size_t i = 0; taken && i < whole->series.count; i++) {
        bake_series copy = whole->series.items[i];
        copy.in_view = take_list(whole, row, turn, copy.in_view);
        taken = copy.in_view && DIO_PUSH(turn->series, copy);
    }
    return taken;
}

void bake_row_free(bake_turnaround *turn)
{
    for (size_t i = 0; i < turn->drawings.count; i++)
        turn->drawings.items[i].cutout.image.pixels = NULL;
    turn->marks.count = 0;
    bake_turnaround_free(turn);
}

typedef struct brush {
    bake_sketch sketch;
    dio_vec2 drawn_at[3];
    dio_image *image;
} brush;

static void paint_point(void *context, int x, int y, const float weights[3])
{
    const brush *self = context;
    dio_vec2 at = bake_to_lattice(&self->sketch, bake_mix_corners(self->drawn_at, weights));
    self->image->pixels[(size_t)y * self->image->width + x] =
        bake_straighten(bake_sample_at(&self->sketch.picture, at).value);
}

/* The drawing as its cage puts it at a yaw. */
static bool warp(const bake_turnaround *turn, const bake_drawing *drawing, double yaw,
                 dio_cutout *out)
{
    dio_arena arena = {0};
    const bake_cage *cage = &drawing->cage;
    dio_vec2 places[BAKE_MOST_VERTICES], low = turn->size, high = {0};
    bake_place_cage(turn, cage, yaw, turn->views.pitches[0], places);
    for (int i = 0; i < cage->vertex_count; i++) {
        low = (dio_vec2){dio_clamp(places[i].x, 0, low.x), dio_clamp(places[i].y, 0, low.y)};
        high = (dio_vec2){dio_clamp(places[i].x, high.x, turn->size.x),
                          dio_clamp(places[i].y, high.y, turn->size.y)};
    }
    *out = (dio_cutout){(int)low.x, (int)low.y, {0}};
    dio_image *image = &out->image;
    image->width = DIO_MAX((int)ceilf(high.x) - out->x, 1);
    image->height = DIO_MAX((int)ceilf(high.y) - out->y, 1);
    brush tool = {.sketch = bake_make_sketch(&arena, &drawing->cutout, 1), .image = image};
    if (!arena.failed)
        image->pixels = calloc((size_t)image->width * image->height, sizeof(dio_color));
    for (int n = 0; image->pixels && n < cage->triangle_count; n++) {
        dio_vec2 corners[3];
        for (int i = 0; i < 3; i++) {
            uint32_t vertex = cage->triangles[n].vertex[i];
            tool.drawn_at[i] = cage->vertices[vertex];
            corners[i] = dio_vec2_sub(places[vertex], (dio_vec2){out->x + 0.5F, out->y + 0.5F});
        }
        bake_each_point(corners, image->width, image->height, paint_point, &tool);
    }
    dio_arena_release(&arena);
    if (!image->pixels) return false;
    dio_cutout_trim(out, (int)ceilf(turn->size.x), (int)ceilf(turn->size.y));
    return true;
}

/* Where a yaw lies in the turn. */
typedef struct station {
    int views[2];
    double degrees, span; /* from the first of those */
} station;

static station find_station(const bake_turnaround *turn, double yaw)
{
    const double *yaws = turn->views.yaws;
    int view = turn->view_count - 1;
    if (yaw < yaws[0]) yaw += 360;
    while (yaws[view] > yaw) view--;
    return (station){{view, bake_step(turn, view, BAKE_YAW, 1)},
                     yaw - yaws[view],
                     bake_span(turn, view, BAKE_YAW, 1)};
}

static double depth_at(const bake_turnaround *turn, const station *at, int part)
{
    const float *depths = turn->views.depths.rows + part;
    return depths[at->views[0] * turn->parts.count] * (at->span - at->degrees) +
           depths[at->views[1] * turn->parts.count] * at->degrees;
}

static int stacking_at(const bake_turnaround *turn, const station *at, int part)
{
    int behind = 0;
    for (int other = 0; other < (int)turn->parts.count; other++) {
        double lead = depth_at(turn, at, part) - depth_at(turn, at, other);
        behind += lead > 0 || (lead == 0 && other < part);
    }
    return behind;
}

static bool draw_view(bake_turnaround *whole, int view, const bake_turnaround *turn)
{
    double yaw = bake_angle(whole, view, BAKE_YAW);
    station at = find_station(turn, yaw);
    for (size_t i = 0; i < turn->series.count; i++) {
        const bake_series *series = &turn->series.items[i];
        const bake_drawing *leader =
            bake_leading_drawing(turn, series->part, at.views[0], BAKE_YAW, at.degrees);
        const bake_drawing *from = leader ? series->in_view[leader->view] : NULL;
        if (!from) continue;
        bake_drawing made = {.label = from->label,
                             .yaw = yaw,
                             .pitch = from->pitch,
                             .view = view,
                             .part = from->part,
                             .stacking = stacking_at(turn, &at, from->part),
                             .original = R2D_NONE};
        if (!warp(turn, from, yaw, &made.cutout)) return false;
        if (!made.cutout.image.width) continue;
        bake_measure(&made);
        bake_add_drawing(whole, &whole->series.items[i], &made);
    }
    return true;
}

bool bake_draw_inbetweens(bake_turnaround *whole, int row, const bake_turnaround *turn)
{
    for (int column = 0; column < whole->views.yaw_count; column++) {
        int view = row * whole->views.yaw_count + column;
        if (!whole->drawn[view] && !draw_view(whole, view, turn)) return false;
    }
    return true;
}
