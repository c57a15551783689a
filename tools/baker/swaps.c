#include "baker/swaps.h"

#include "baker/cage.h"
#include "baker/windows.h"

#include <stdlib.h>
#include <string.h>

enum { GRID = 192, STEPS = 8, ROUNDS = 8 };

/* Shares of the way between two views: */
#define EARLIEST 0.2F /* nearer to a view than this, the cross-fade is so short that it pops */
#define OUTLINE 0.15F /* how much a swap shows between parts of one colour, to black and white */
#define WIDEST_GAP 64.0F

/* Two parts that change places between two views. */
typedef struct swap {
    int views[2];
    int ranks[2][2];        /* in each view: the farther one's, and the nearer one's */
    float shown[STEPS + 1]; /* how much of the picture changes if they do so at each step */
    float most;
} swap;

/* What is on top at a point of the grid, in the order of each of the two views. */
typedef struct summit {
    int parts[2];
    dio_color colors[2];
} summit;

typedef struct timer {
    const bake_turnaround *turnaround;
    int part_count;
    DIO_ARRAY(swap) swaps;
    size_t *firsts; /* by view: where the swaps on the way to the next views begin */
    int *numbers;   /* [part][part]: a swap of the leg in hand, plus 1 */
    summit *summits;
    /* The leg, the part and the triangle in hand: */
    int views[2];
    const bake_drawing *drawing;
    dio_vec2 drawn_at[3];
    dio_arena arena;
} timer;

static float *depths_in(const timer *self, int view)
{
    return self->turnaround->views.depths.rows + view * self->part_count;
}

static void paint_point(void *context, int x, int y, const float weights[3])
{
    const timer *self = context;
    const dio_cutout *cutout = &self->drawing->cutout;
    dio_vec2 at = {(float)-cutout->x, (float)-cutout->y};
    for (int i = 0; i < 3; i++) at = dio_vec2_along(at, self->drawn_at[i], weights[i]);
    if (!(at.x >= 0 && at.y >= 0 && at.x < (float)cutout->image.width &&
          at.y < (float)cutout->image.height))
        return;
    dio_color color = cutout->image.pixels[(size_t)at.y * cutout->image.width + (size_t)at.x];
    summit *top = &self->summits[y * GRID + x];
    for (int side = 0; side < 2 && color >> 31; side++) {
        const float *depths = depths_in(self, self->views[side]);
        if (top->parts[side] == R2D_NONE || depths[self->drawing->part] > depths[top->parts[side]])
            top->parts[side] = self->drawing->part, top->colors[side] = color;
    }
}

static void paint_drawing(timer *self, const bake_drawing *drawing, double yaw, double pitch)
{
    const bake_cage *cage = &drawing->cage;
    dio_vec2 places[BAKE_MOST_VERTICES];
    bake_place_cage(self->turnaround, cage, yaw, pitch, places);
    float scale = GRID / fmaxf(self->turnaround->size.x, self->turnaround->size.y);
    self->drawing = drawing;
    for (int n = 0; n < cage->triangle_count; n++) {
        dio_vec2 corners[3];
        for (int i = 0; i < 3; i++) {
            self->drawn_at[i] = cage->vertices[cage->triangles[n].vertex[i]];
            corners[i] = dio_vec2_scale(places[cage->triangles[n].vertex[i]], scale);
        }
        bake_each_point(corners, GRID, GRID, paint_point, self);
    }
}

static void paint_step(timer *self, bake_axis axis, int step)
{
    const bake_turnaround *turnaround = self->turnaround;
    int view = self->views[0];
    double degrees = bake_span(turnaround, view, axis, 1) * step / STEPS;
    double angles[2] = {bake_angle(turnaround, view, BAKE_YAW),
                        bake_angle(turnaround, view, BAKE_PITCH)};
    angles[axis] += degrees;
    for (int i = 0; i < GRID * GRID; i++)
        self->summits[i] = (summit){.parts = {R2D_NONE, R2D_NONE}};
    for (int part = 0; part < self->part_count; part++) {
        const bake_drawing *drawing = bake_leading_drawing(turnaround, part, view, axis, degrees);
        if (drawing && !*drawing->label.expression.text && !drawing->label.state)
            paint_drawing(self, drawing, angles[BAKE_YAW], angles[BAKE_PITCH]);
    }
}

static float contrast(dio_color a, dio_color b)
{
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8)
        sum += abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
    return OUTLINE + (float)sum / (3 * 255);
}

static swap *swap_of(timer *self, const int parts[2])
{
    int *number = &self->numbers[parts[0] * self->part_count + parts[1]];
    if (!*number) {
        swap added = {.views = {self->views[0], self->views[1]}};
        for (int i = 0; i < 4; i++)
            added.ranks[i / 2][i % 2] =
                (int)depths_in(self, self->views[i / 2])[parts[i / 2 == i % 2]];
        self->arena.failed |= !DIO_PUSH(self->swaps, added);
        *number = (int)self->swaps.count;
    }
    return self->arena.failed ? NULL : &self->swaps.items[*number - 1];
}

static void find_swaps(timer *self, int view, bake_axis axis)
{
    self->views[0] = view;
    self->views[1] = bake_step(self->turnaround, view, axis, 1);
    if (self->views[1] == R2D_NONE ||
        !memcmp(depths_in(self, view), depths_in(self, self->views[1]),
                self->part_count * sizeof(float)))
        return;
    memset(self->numbers, 0, (size_t)self->part_count * self->part_count * sizeof *self->numbers);
    for (int step = 1; step < STEPS; step++) {
        paint_step(self, axis, step);
        for (const summit *top = self->summits; top < self->summits + GRID * GRID; top++) {
            swap *pair = top->parts[0] == top->parts[1] ? NULL : swap_of(self, top->parts);
            if (!pair) continue;
            pair->shown[step] += contrast(top->colors[0], top->colors[1]);
            pair->most = fmaxf(pair->most, pair->shown[step]);
        }
    }
}

/* `levels` are the depths by view and rank. */
static float cost_of(const timer *self, const swap *pair, const float *levels)
{
    float apart[2];
    for (int side = 0; side < 2; side++) {
        const float *level = levels + pair->views[side] * self->part_count;
        apart[side] = level[pair->ranks[side][1]] - level[pair->ranks[side][0]];
    }
    float share = apart[0] / (apart[0] + apart[1]), kept = dio_clamp(share, EARLIEST, 1 - EARLIEST);
    int step = (int)(kept * STEPS);
    float beyond = kept * STEPS - (float)step;
    return pair->shown[step] * (1 - beyond) + pair->shown[step + 1] * beyond +
           pair->most * (10 * fabsf(share - kept) + (share - 0.5F) * (share - 0.5F));
}

/* Of the swaps on the ways to and from a view. */
static float cost_around(const timer *self, int view, const float *levels)
{
    int starts[] = {view, bake_step(self->turnaround, view, BAKE_YAW, -1),
                    bake_step(self->turnaround, view, BAKE_PITCH, -1)};
    float sum = 0;
    for (size_t i = 0; i < DIO_COUNT(starts); i++) {
        if (starts[i] == R2D_NONE) continue;
        for (size_t n = self->firsts[starts[i]]; n < self->firsts[starts[i] + 1]; n++) {
            const swap *pair = &self->swaps.items[n];
            if (pair->views[0] == view || pair->views[1] == view)
                sum += cost_of(self, pair, levels);
        }
    }
    return sum;
}

/* Gaps are whole numbers, so a change is undone exactly. */
static void space_view(const timer *self, int view, float *levels)
{
    static const float factors[] = {0.25F, 4, 0.7F, 1.5F};
    float *level = levels + view * self->part_count, least = cost_around(self, view, levels);
    for (int rank = 1; rank < self->part_count && least > 0; rank++)
        for (size_t i = 0; i < DIO_COUNT(factors); i++) {
            float gap = level[rank] - level[rank - 1];
            float change = dio_clamp(roundf(gap * factors[i]), 1, WIDEST_GAP * WIDEST_GAP) - gap;
            for (int k = rank; k < self->part_count; k++) level[k] += change;
            float cost = cost_around(self, view, levels);
            if (cost < least)
                least = cost;
            else
                for (int k = rank; k < self->part_count; k++) level[k] -= change;
        }
}

bool bake_time_swaps(bake_turnaround *turnaround)
{
    int parts = (int)turnaround->parts.count, views = turnaround->view_count;
    timer self = {.turnaround = turnaround, .part_count = parts};
    self.firsts = DIO_TAKE(&self.arena, views + 1, size_t);
    self.numbers = DIO_TAKE(&self.arena, parts * parts, int);
    self.summits = DIO_TAKE(&self.arena, GRID * GRID, summit);
    float *levels = DIO_TAKE(&self.arena, views * parts, float),
          *depths = turnaround->views.depths.rows;
    for (int view = 0; view < views && !self.arena.failed; view++) {
        for (bake_axis axis = BAKE_YAW; axis <= BAKE_PITCH; axis++) find_swaps(&self, view, axis);
        self.firsts[view + 1] = self.swaps.count;
        for (int rank = 0; rank < parts; rank++)
            levels[view * parts + rank] = WIDEST_GAP * (float)rank;
    }
    for (int i = 0; i < ROUNDS * views && !self.arena.failed; i++)
        space_view(&self, i % views, levels);
    for (int i = 0; i < views * parts && !self.arena.failed; i++)
        depths[i] = levels[i - i % parts + (int)depths[i]] / WIDEST_GAP;
    free(self.swaps.items);
    return dio_arena_release(&self.arena);
}
