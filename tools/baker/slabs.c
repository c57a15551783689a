/* Of two points that pass over each other as a view turns, the one that set off faster is in front,
 * at every angle. So slabs of speeds can be stacked in one order for good. Their bounds are chosen
 * one by one, each to part the most neighbours whose speeds jump, and the fewest that belong
 * together. Where a bound does part those, the farther slab goes on beneath the nearer, so that no
 * seam opens. */
#include "baker/slabs.h"

#include <stdlib.h>
#include <string.h>

#define TEAR 2.7F       /* the least jump between neighbours, in steps: the sketch's spacing */
#define SEAM_COST 0.35F /* in steps of jump */
#define LEAST_GAIN 25.0F
#define MIXED 0.01F      /* the square of a difference in shade that shows */
#define PATCH_SLACK 0.6F /* in alpha, outside the other views */
#define NUDGE_COST 0.08F /* for each step, in alpha */

enum {
    BINS = 512, /* of speeds, a step each */
    NEAREST_VIEWS = 4,
    MOST_NUDGE = 3,
    OVERLAP = 5, /* points by which a slab goes on beneath a nearer one that joins it */
    PATCH = 6,   /* and at most, beneath one that only covers it */
    SMALLEST_ISLAND = 40,
    BLURS = 4,
};

typedef struct divider {
    const bake_picture *picture;
    int count, steps[4]; /* of points, and to their neighbours */
    float *speeds;       /* in steps */
    uint8_t *owners;
    int *queue, *rounds;
    const bake_sweep_desc *sweep;
    int view;
    const bake_swept_view *others[2];           /* the views before and after */
    const bake_sketch *outlines[NEAREST_VIEWS]; /* theirs, and two more */
    dio_vec2 turns[NEAREST_VIEWS];              /* to those */
} divider;

static int bin_of(float speed)
{
    return (int)dio_clamp(speed + BINS / 2.0F, 0, BINS - 1);
}

static bool is_inked(const divider *self, int at)
{
    return self->owners[at] != BAKE_NO_SLAB;
}

/* How far outside the outlines of the nearest views a point gets at a speed, in alpha. */
static float straying(const divider *self, int at, float speed)
{
    const bake_sweep_desc *sweep = self->sweep;
    const bake_sketch *own = &sweep->views[self->view].sketch;
    float sum = 0;
    for (int i = 0; i < NEAREST_VIEWS; i++) {
        float onward = speed * own->spacing;
        dio_vec2 place = bake_go_round(
            sweep->orbit, self->turns[i],
            bake_to_canvas(own, at % own->picture.width, at / own->picture.width), &onward);
        sum += 1 - bake_shade_at(self->outlines[i], place)[3];
    }
    return sum;
}

/* Bound n lies just below bin n. Returns the best of them, or 0 if none is worth having. */
static int best_bound(const divider *self)
{
    float changes[BINS + 1] = {0}, gain = 0, most = LEAST_GAIN;
    for (int at = 0; at < self->count; at++)
        for (int way = 0; way < 2 && is_inked(self, at); way++) {
            int other = at + self->steps[way];
            if (self->owners[other] != self->owners[at]) continue;
            float low = fminf(self->speeds[at], self->speeds[other]),
                  high = fmaxf(self->speeds[at], self->speeds[other]),
                  worth = high - low > TEAR ? high - low : -SEAM_COST;
            changes[bin_of(low) + 1] += worth;
            changes[bin_of(high) + 1] -= worth;
        }
    int best = 0;
    for (int bound = 0; bound < BINS; bound++) {
        gain += changes[bound];
        if (gain > most) most = gain, best = bound;
    }
    return best;
}

static int divide(const divider *self)
{
    int count = 1;
    for (int bound; count < BAKE_MOST_SLABS && (bound = best_bound(self)); count++)
        for (int at = 0; at < self->count; at++)
            if (is_inked(self, at) && bin_of(self->speeds[at]) >= bound) self->owners[at]++;
    return count;
}

/* Each point joins the slab that has the most ink around it, so that none has hairs. */
static void trim_hairs(const divider *self)
{
    for (int at = 0; at < self->count; at++) {
        if (!is_inked(self, at)) continue;
        float votes[BAKE_MOST_SLABS] = {0};
        int best = at;
        for (int pass = 0; pass < 2; pass++)
            for (int i = 0; i < 9; i++) {
                int other = at + (i / 3 - 1) * self->picture->width + i % 3 - 1;
                if (!is_inked(self, other)) continue;
                if (pass == 0) votes[self->owners[other]] += self->picture->pixels[other][3];
                if (pass == 1 && votes[self->owners[other]] > votes[self->owners[best]])
                    best = other;
            }
        self->owners[at] = self->owners[best];
        self->speeds[at] = self->speeds[best];
    }
}

/* A speck with a speed of its own is a slip of the sweep, and would fly off. */
static void absorb_islands(const divider *self)
{
    for (int at = 0; at < self->count; at++) self->rounds[at] = 0;
    for (int start = 0; start < self->count; start++) {
        if (!is_inked(self, start) || self->rounds[start]) continue;
        int size = 1, shore = -1;
        self->queue[0] = start, self->rounds[start] = 1;
        for (int i = 0; i < 4 * size; i++) {
            int next = self->queue[i / 4] + self->steps[i % 4];
            if (!is_inked(self, next)) continue;
            if (self->owners[next] != self->owners[start])
                shore = next;
            else if (!self->rounds[next])
                self->queue[size++] = next, self->rounds[next] = 1;
        }
        for (int i = 0; i < size && size < SMALLEST_ISLAND && shore >= 0; i++) {
            self->owners[self->queue[i]] = self->owners[shore];
            self->speeds[self->queue[i]] = self->speeds[shore];
        }
    }
}

static bool is_solid(const divider *self, int at)
{
    return is_inked(self, at) && self->picture->pixels[at][3] > 0.9F;
}

static float unlikeness(const divider *self, int a, int b)
{
    shade change = self->picture->pixels[a] - self->picture->pixels[b];
    return shade_dot(change, change);
}

/* The pixels along a limb's edge would stay behind as a trail. It claims those that look like it
 * and unlike what lies `reach` further out or, with a reach of 1, those that are a mix of both. */
static void claim_edges(const divider *self, int reach)
{
    for (int at = 0; at < self->count; at++) {
        self->queue[at] = at;
        for (int way = 0; way < 4 && is_solid(self, at); way++) {
            int near = at + self->steps[way], far = at - reach * self->steps[way];
            if (is_solid(self, near) && is_solid(self, far) &&
                self->owners[near] > self->owners[at] &&
                self->speeds[near] - self->speeds[at] > TEAR &&
                self->owners[far] == self->owners[at] &&
                unlikeness(self, at, far) >
                    MIXED + (reach > 1 ? 2 * unlikeness(self, at, near) : 0))
                self->queue[at] = near;
        }
    }
    for (int at = 0; at < self->count; at++) {
        self->owners[at] = self->owners[self->queue[at]];
        self->speeds[at] = self->speeds[self->queue[at]];
    }
}

/* Spreads a slab's sources beneath the nearer slabs: first as far as the speeds go on smoothly, and
 * then across the jumps, as far as the other views have room for it. */
static void find_sources(const divider *self, int number, int *sources)
{
    int end = 0;
    for (int at = 0; at < self->count; at++) {
        sources[at] = self->owners[at] == number ? at : -1;
        if (sources[at] >= 0) self->queue[end++] = at, self->rounds[at] = 0;
    }
    for (int patches = 0; patches < 2; patches++) {
        for (int i = 0; i < end; i++)
            self->rounds[self->queue[i]] *= self->owners[self->queue[i]] != number;
        for (int i = 0; i < 4 * end; i++) {
            int at = self->queue[i / 4], next = at + self->steps[i % 4];
            if (self->rounds[at] >= (patches ? PATCH : OVERLAP) || sources[next] >= 0 ||
                !is_inked(self, next) || self->owners[next] < number ||
                (patches ? straying(self, next, self->speeds[sources[at]]) > PATCH_SLACK
                         : fabsf(self->speeds[next] - self->speeds[at]) > TEAR))
                continue;
            sources[next] = patches ? sources[at] : next;
            self->queue[end++] = next, self->rounds[next] = self->rounds[at] + 1;
        }
    }
}

/* Nudges the speeds of the points that would stick out of another view. */
static void keep_inside(const divider *self, const bake_slab *slab, float spacing)
{
    for (int at = 0; at < self->count; at++) {
        if (slab->sources[at] < 0) continue;
        float speed = slab->speeds[at] / spacing, best = speed, least = straying(self, at, speed);
        for (int i = 0; i < 2 * MOST_NUDGE && least > NUDGE_COST; i++) {
            int far = 1 + i / 2;
            float next = speed + (float)(i % 2 ? far : -far),
                  cost = straying(self, at, next) + NUDGE_COST * (float)far;
            if (cost < least) least = cost, best = next;
        }
        slab->speeds[at] = best * spacing;
    }
}

/* Every point takes the speed of the slab's nearest, and all are then blurred. */
static void spread_speeds(const divider *self, const bake_slab *slab, float spacing, float *spare)
{
    int end = 0, width = self->picture->width;
    for (int at = 0; at < self->count; at++) {
        self->rounds[at] = slab->sources[at] == at;
        if (self->rounds[at])
            self->queue[end++] = at, slab->speeds[at] = self->speeds[at] * spacing;
    }
    for (int i = 0; i < 4 * end; i++) {
        int at = self->queue[i / 4], next = at + self->steps[i % 4];
        if (next < 0 || next >= self->count || abs(next % width - at % width) > 1 ||
            self->rounds[next])
            continue;
        self->queue[end++] = next, self->rounds[next] = 1;
        slab->speeds[next] = slab->speeds[at];
    }
    for (int pass = 0; pass < 2 * BLURS; pass++) {
        int step = self->steps[pass % 2];
        if (pass > 0 && pass % 2 == 0) keep_inside(self, slab, spacing);
        memcpy(spare, slab->speeds, self->count * sizeof *spare);
        for (int at = step; at < self->count - step; at++)
            slab->speeds[at] = (spare[at - step] + 2 * spare[at] + spare[at + step]) / 4;
    }
}

/* What one of the two next views shows where a hidden point has got to, if that is the point itself
 * as far as the speeds tell; or else the colour given. */
static shade look_behind(const divider *self, int at, float speed, shade color)
{
    const bake_sketch *own = &self->sweep->views[self->view].sketch;
    float least = TEAR * own->spacing;
    for (int i = 0; i < 2; i++) {
        const bake_swept_view *other = self->others[i];
        float onward = speed;
        dio_vec2 place = bake_go_round(
            self->sweep->orbit, self->turns[i],
            bake_to_canvas(own, at % own->picture.width, at / own->picture.width), &onward);
        float gap = fabsf(other->speeds[bake_nearest_point(&other->sketch, place)] - onward);
        shade there = bake_shade_at(&other->sketch, place);
        if (gap < least && there[3] > 0.5F) least = gap, color = there;
    }
    return color;
}

/* What no view shows takes the colour of its source. */
static void color_patches(const divider *self, const bake_slab *slab)
{
    for (int at = 0; at < self->count; at++) {
        int source = slab->sources[at];
        if (source < 0 || source == at) continue;
        shade color = self->picture->pixels[source];
        color = look_behind(self, at, slab->speeds[at], color);
        slab->patches[at] = bake_straighten(color) | 0xff000000;
    }
}

/* Forecasts of halfway bound a piece more tightly than the views beyond the next do. */
static void choose_outlines(divider *self)
{
    const bake_sweep_desc *sweep = self->sweep;
    const bake_swept_view *own = &sweep->views[self->view];
    for (int side = 0, step = -1; side < 2; side++, step += 2) {
        const bake_swept_view
            *next = &sweep->views[(self->view + sweep->count + step) % sweep->count],
            *beyond = &sweep->views[(self->view + 2 * (sweep->count + step)) % sweep->count];
        const bake_sketch *halfway = side ? &own->halfway : &next->halfway;
        double span = remainder(next->yaw - own->yaw, 360);
        self->others[side] = next;
        self->outlines[side] = &next->sketch;
        self->turns[side] = direction_of(span);
        self->outlines[2 + side] = halfway->picture.pixels ? halfway : &beyond->sketch;
        self->turns[2 + side] =
            direction_of(halfway->picture.pixels ? span / 2 : beyond->yaw - own->yaw);
    }
}

bake_slabs bake_find_slabs(const bake_sweep_desc *sweep, int number, dio_arena *arena)
{
    const bake_swept_view *view = &sweep->views[number];
    const bake_picture *picture = &view->sketch.picture;
    int count = picture->width * picture->height;
    divider self = {picture,
                    count,
                    {1, picture->width, -1, -picture->width},
                    .sweep = sweep,
                    .view = number,
                    .speeds = DIO_TAKE(arena, count, float),
                    .owners = DIO_TAKE(arena, count, uint8_t),
                    .queue = DIO_TAKE(arena, count, int),
                    .rounds = DIO_TAKE(arena, count, int)};
    float *spare = DIO_TAKE(arena, count, float);
    if (arena->failed) return (bake_slabs){0};
    for (int at = 0; at < count; at++) {
        bool inked = picture->pixels[at][3] > 0 && !isnan(view->speeds[at]);
        self.owners[at] = inked ? 0 : BAKE_NO_SLAB;
        self.speeds[at] = inked ? view->speeds[at] / view->sketch.spacing : 0;
    }
    choose_outlines(&self);
    bake_slabs found = {.count = divide(&self), .owners = self.owners};
    for (int i = 0; i < 3; i++) trim_hairs(&self);
    absorb_islands(&self);
    for (int reach = 4; reach > 0; reach--) claim_edges(&self, reach);
    trim_hairs(&self);
    for (int i = 0; i < found.count; i++) {
        found.slabs[i] = (bake_slab){DIO_TAKE(arena, count, float), DIO_TAKE(arena, count, int),
                                     DIO_TAKE(arena, count, dio_color)};
        if (arena->failed) break;
        find_sources(&self, i, found.slabs[i].sources);
        spread_speeds(&self, &found.slabs[i], view->sketch.spacing, spare);
        color_patches(&self, &found.slabs[i]);
    }
    return found;
}
