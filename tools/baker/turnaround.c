#include "baker/turnaround.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_YAW_ORDER = 3, DEFAULT_PITCH_ORDER = 2 };

void bake_choose_orders(bake_turnaround *self)
{
    const r2d_views *views = &self->views;
    self->view_count = views->yaw_count * views->pitch_count;
    self->yaw_order = DEFAULT_YAW_ORDER;
    self->pitch_order = DIO_MIN(DEFAULT_PITCH_ORDER, views->pitch_count - 1);
    self->feature_count = (2 * self->yaw_order + 1) * (self->pitch_order + 1);
    self->max_pitch = fmax(fabs(views->pitches[0]), fabs(views->pitches[views->pitch_count - 1]));
}

bake_series *bake_find_series(const bake_turnaround *self, int part, int expression,
                              bake_state state)
{
    for (size_t i = 0; i < self->series.count; i++) {
        bake_series *series = &self->series.items[i];
        if (series->part == part && series->expression == expression && series->state == state)
            return series;
    }
    return NULL;
}

static int ornateness(const bake_drawing *drawing)
{
    return (drawing->label.state != BAKE_PLAIN) + 2 * (*drawing->label.expression.text != 0);
}

void bake_enlist(bake_turnaround *self, const bake_series *series, bake_drawing *drawing)
{
    series->in_view[drawing->view] = drawing;
    bake_drawing **plainest = &self->parts.items[drawing->part].in_view[drawing->view];
    if (!*plainest || ornateness(drawing) < ornateness(*plainest)) *plainest = drawing;
}

void bake_add_drawing(bake_turnaround *self, const bake_series *series, const bake_drawing *drawing)
{
    bake_drawing *added = &self->drawings.items[self->drawings.count++];
    *added = *drawing;
    bake_enlist(self, series, added);
}

void bake_move_origin(bake_drawing *drawing, dio_vec2 scale, dio_vec2 shift)
{
    drawing->unit = (dio_vec2){drawing->unit.x * scale.x, drawing->unit.y * scale.y};
    drawing->origin =
        (dio_vec2){drawing->origin.x * scale.x + shift.x, drawing->origin.y * scale.y + shift.y};
}

bake_drawing *bake_layer_at(const bake_turnaround *self, size_t number)
{
    if (number < self->drawings.count) return &self->drawings.items[number];
    number -= self->drawings.count;
    return number < self->marks.count ? &self->marks.items[number] : NULL;
}

const char *bake_keep_name(bake_turnaround *self, const char *name)
{
    const char *copy = dio_arena_adopt(&self->arena, strdup(name));
    return copy ? copy : "";
}

bool bake_blame(const bake_drawing *drawing, dio_error *err)
{
    return dio_fail(err, NULL, 0, "view \"%.80s\", layer \"%.120s\": %s", drawing->view_name,
                    drawing->layer_name, err->message);
}

void bake_turnaround_free(bake_turnaround *self)
{
    for (size_t i = 0; i < self->drawings.count; i++) {
        dio_image_free(&self->drawings.items[i].cutout.image);
        dio_arena_release(&self->drawings.items[i].cage.arena);
    }
    for (size_t i = 0; i < self->marks.count; i++)
        dio_image_free(&self->marks.items[i].cutout.image);
    void *arrays[] = {self->drawings.items, self->marks.items,       self->parts.items,
                      self->series.items,   self->expressions.items, self->warnings.items,
                      self->atlas.pixels};
    for (size_t i = 0; i < DIO_COUNT(arrays); i++) free(arrays[i]);
    dio_arena_release(&self->arena);
}

void bake_warn(bake_turnaround *self, const char *format, ...)
{
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started on the line above */
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (self->desc->warn) self->desc->warn(self->desc->context, message);
    if (DIO_RESERVE(self->warnings, sizeof message + 2))
        self->warnings.count +=
            (size_t)sprintf(self->warnings.items + self->warnings.count, "%s\n", message);
    else
        self->arena.failed = true;
}

int bake_step(const bake_turnaround *self, int view, bake_axis axis, int steps)
{
    int yaws = self->views.yaw_count, column = view % yaws, row = view / yaws;
    int along = (column - self->last_yaw - 1 + yaws) % yaws + steps;
    if (axis == BAKE_YAW && self->open && (along < 0 || along >= yaws)) return R2D_NONE;
    if (axis == BAKE_YAW) return row * yaws + ((column + steps) % yaws + yaws) % yaws;
    return row + steps < 0 || row + steps >= self->views.pitch_count ? R2D_NONE
                                                                     : view + steps * yaws;
}

double bake_span(const bake_turnaround *self, int view, bake_axis axis, int steps)
{
    const r2d_views *views = &self->views;
    int yaws = views->yaw_count, other = bake_step(self, view, axis, steps);
    if (axis == BAKE_PITCH) return views->pitches[other / yaws] - views->pitches[view / yaws];
    return views->yaws[other % yaws] - views->yaws[view % yaws] +
           360 * floor((double)(view % yaws + steps) / yaws);
}

bake_drawing *bake_find_drawing(const bake_turnaround *self, int part, int expression,
                                bake_state state, int view)
{
    const bake_series *series = bake_find_series(self, part, expression, state);
    return series ? series->in_view[view] : NULL;
}

bake_view_name bake_name_view(const bake_turnaround *self, int view)
{
    bake_view_name name;
    double pitch = bake_angle(self, view, BAKE_PITCH);
    int length = snprintf(name.text, sizeof name.text, "yaw %g", bake_angle(self, view, BAKE_YAW));
    if (pitch != 0) snprintf(name.text + length, sizeof name.text - length, " pitch %g", pitch);
    return name;
}
