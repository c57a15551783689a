#include "baker/pairs.h"

/* The cosine of the most by which the line between two pins may swing from one view to the next. */
#define COLLIDING (-0.5F)

/* Sides of a sketch, in its own pixels. One over the first is halved while that loses no more than
 * a picture of USUAL_WIDTH would; one over the second is halved in any case. */
enum { ROOMY_SIDE = 100, LARGEST_SIDE = 512, USUAL_WIDTH = 512 };

int bake_choose_spacing(const bake_turnaround *turnaround, int side)
{
    int spacing = 1;
    float canvas = fmaxf(turnaround->size.x, turnaround->size.y);
    while (side > LARGEST_SIDE * spacing ||
           (side > ROOMY_SIDE * spacing && canvas >= (float)(2 * spacing * USUAL_WIDTH)))
        spacing *= 2;
    return spacing;
}

bake_sketch *bake_sketch_series(const bake_turnaround *turnaround, const bake_series *series,
                                dio_arena *arena)
{
    int side = 0;
    for (int view = 0; view < turnaround->view_count; view++) {
        const bake_drawing *drawing = series->in_view[view];
        if (drawing)
            side =
                DIO_MAX(side, DIO_MAX(drawing->cutout.image.width, drawing->cutout.image.height));
    }
    bake_sketch *sketches = DIO_TAKE(arena, turnaround->view_count, bake_sketch);
    for (int view = 0; view < turnaround->view_count && !arena->failed; view++)
        if (series->in_view[view])
            sketches[view] = bake_make_sketch(arena, &series->in_view[view]->cutout,
                                              bake_choose_spacing(turnaround, side));
    return sketches;
}

static bool same_series(const bake_drawing *a, const bake_drawing *b)
{
    return a->part == b->part && a->label.state == b->label.state &&
           bake_same_name(&a->label.expression, &b->label.expression);
}

static bake_drawing *find_twin(const bake_turnaround *turnaround, const bake_drawing *mark,
                               bake_axis axis)
{
    int view = bake_step(turnaround, mark->view, axis, 1);
    for (size_t i = 0; i < turnaround->marks.count && *mark->label.mark.text; i++) {
        bake_drawing *other = &turnaround->marks.items[i];
        if (other->view == view && other->is_pin == mark->is_pin &&
            bake_same_name(&other->label.mark, &mark->label.mark) && same_series(other, mark))
            return other;
    }
    return NULL;
}

/* Whether two marks of a drawing, on straight ways to their twins, all but run into each other. */
static bool collide(const bake_drawing *a, const bake_drawing *b, bake_axis axis)
{
    dio_vec2 before = dio_vec2_sub(a->centre, b->centre),
             after = dio_vec2_sub(a->twins[axis][1]->centre, b->twins[axis][1]->centre);
    return dio_vec2_dot(before, after) <
               COLLIDING * dio_vec2_length(before) * dio_vec2_length(after) &&
           dio_vec2_distance(before, after) > 1;
}

void bake_pair_marks(bake_turnaround *turnaround)
{
    bake_drawing *marks = turnaround->marks.items;
    size_t count = turnaround->marks.count;
    for (bake_axis axis = BAKE_YAW; axis <= BAKE_PITCH; axis++) {
        for (size_t i = 0; i < count; i++) {
            marks[i].twins[axis][0] = marks[i].rivals[axis] = NULL;
            marks[i].twins[axis][1] = find_twin(turnaround, &marks[i], axis);
        }
        for (size_t i = 0; i < count; i++)
            for (size_t k = 0; k < i && marks[i].twins[axis][1]; k++)
                if (marks[k].twins[axis][1] && bake_is_mark_of(&marks[k], &marks[i]) &&
                    collide(&marks[i], &marks[k], axis))
                    marks[i].rivals[axis] = &marks[k], marks[k].rivals[axis] = &marks[i];
        for (size_t i = 0; i < count; i++) {
            if (marks[i].rivals[axis]) marks[i].twins[axis][1] = NULL;
            if (marks[i].twins[axis][1])
                marks[marks[i].twins[axis][1] - marks].twins[axis][0] = &marks[i];
        }
    }
}

bool bake_is_mark_of(const bake_drawing *mark, const bake_drawing *drawing)
{
    if (mark->view != drawing->view || !same_series(mark, drawing)) return false;
    if (!drawing->piece) return true;
    bake_bounds bounds = bake_bounds_of(&drawing->cutout);
    int x = (int)floorf(mark->centre.x), y = (int)floorf(mark->centre.y);
    return x >= bounds.left && x < bounds.right && y >= bounds.top && y < bounds.bottom &&
           *dio_cutout_at(&drawing->cutout, x, y) >> 24;
}

bake_pair bake_make_pair(const bake_turnaround *turnaround, const bake_sketch *sketches, int view,
                         bake_axis axis, const bake_drawing *drawing, dio_arena *arena)
{
    int next = bake_step(turnaround, view, axis, 1);
    bake_pin *pins = DIO_TAKE(arena, turnaround->marks.count, bake_pin);
    bake_pair pair = {.sketches = {&sketches[view], &sketches[next]},
                      .tilts = axis == BAKE_PITCH,
                      .span = bake_span(turnaround, view, axis, 1),
                      .pitch = bake_true_pitch(turnaround, view),
                      .middle = turnaround->middle,
                      .pins = pins};
    for (size_t i = 0; i < turnaround->marks.count && pins; i++) {
        const bake_drawing *mark = &turnaround->marks.items[i];
        if (mark->view != view) continue;
        const bake_drawing *owner =
            drawing ? drawing : turnaround->parts.items[mark->part].in_view[view];
        const bake_drawing *twin =
            owner && bake_is_mark_of(mark, owner) ? mark->twins[axis][1] : NULL;
        if (twin) pins[pair.pin_count++] = (bake_pin){{mark->centre, twin->centre}};
    }
    return pair;
}
