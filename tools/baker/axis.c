#include "baker/axis.h"

#include "baker/vector.h"

/* Shares of the canvas's width: */
#define CENTRED 0.015F /* an axis found this near the middle was meant to be on it */
#define LOPSIDED 0.03F

/* The mean place of the parts that go all the way round. Weighting each leg by the tangent of half
 * its angle makes that exact for a circle, however uneven the views. */
static double mean_offset(const bake_turnaround *self)
{
    double sum = 0, total = 1e-9;
    int yaws = self->views.yaw_count, rows = self->views.pitch_count;
    for (int i = 0; i < (int)self->parts.count * rows; i++) {
        bake_drawing *const *in_view = self->parts.items[i / rows].in_view;
        double area = 0, offset = 0, weights = 0;
        int view = i % rows * yaws, end = view + yaws;
        for (; view < end; view++) {
            const bake_drawing *next = in_view[bake_step(self, view, BAKE_YAW, 1)];
            if (!in_view[view] || !next) break;
            dio_vec2 half = direction_of(bake_span(self, view, BAKE_YAW, 1) / 2);
            offset +=
                half.y / half.x * (in_view[view]->centre.x + next->centre.x - self->size.x) / 2;
            weights += half.y / half.x;
            area += next->area;
        }
        if (view == end && !self->parts.items[i / rows].shadow)
            sum += area * offset / weights, total += area;
    }
    return sum / total;
}

/* Of all the ink at a yaw, in the source's pixels; 0 if there is no such view. */
static double offset_at(const bake_turnaround *self, double yaw)
{
    double sum = 0, area = 1e-9;
    for (size_t i = 0; i < self->drawings.count; i++) {
        const bake_drawing *drawing = &self->drawings.items[i];
        if (drawing->yaw != yaw || drawing->label.shadow) continue;
        sum += drawing->area * (drawing->centre.x - self->size.x / 2);
        area += drawing->area;
    }
    return sum / area / self->scale;
}

void bake_find_axis(bake_turnaround *self)
{
    self->middle = dio_vec2_scale(self->size, 0.5F);
    double offset = self->open ? offset_at(self, 0) * self->scale : mean_offset(self);
    if (fabs(offset) > CENTRED * self->size.x) self->middle.x += (float)offset;

    double front = offset_at(self, 0), back = offset_at(self, 180);
    if (self->desc->mirror && front * back > 0 &&
        fmin(fabs(front), fabs(back)) * self->scale > LOPSIDED * self->size.x)
        bake_warn(self,
                  "the front and the back are %.0f pixels %s of the canvas's middle, about which "
                  "the views are mirrored, so the character will sway",
                  fabs(front + back) / 2, front > 0 ? "right" : "left");
}
