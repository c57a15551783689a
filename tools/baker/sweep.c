/* Every point of every view is tried at every speed. A speed costs what the point's path does: for
 * leaving the outline of any other view, for meeting another colour in the nearest views unless
 * something hides it there, and a little for differing from its hints or a round body's speed.
 * Neighbouring points then agree by semi-global matching: the cheapest way to each speed is carried
 * along its row and its column from both ends, with a small price for a slope and a larger one for
 * a jump, which is lower at an edge. So an arm can have a speed of its own in front of a body. */
#include "baker/sweep.h"

#include "baker/packed.h"

#include <stdatomic.h>

/* Costs are in the units of a packed pixel's channels, halved. */
#define STRAY_COST 40 /* for each pixel outside an outline */
#define WORST_COLOR 64
#define WORST_HINTED_COLOR 44
#define HINT_COST 34.0F /* for the least likely speed */
#define HIDDEN_COST 46
#define HIDING_COST 20 /* for covering what another view shows */
#define SLOPE_COST 14
#define JUMP_COST 300
#define ROUNDNESS_COST 1.1F /* for each step of speed */
#define MOST_ROUNDNESS_COST 19
#define SAME_SPEED 2.5F /* steps */
#define ROUNDS 2        /* in the second, each view is told what the others hide */

enum {
    MOST_SPEEDS = 256,
    MOST_OUTLINES = 12,
    WITNESSES = 4, /* views whose colours are compared: two on each side */
    FARTHEST = 5,  /* pixels outside an outline; more count no worse */
    GUARD = 8,
    NEVER = 20000,
    FRACTION = 1 << 16,
};

typedef struct view {
    int width, height, ink_count;
    int *numbers;       /* of the inked points, or -1 */
    uint8_t *outside;   /* thirds of a pixel from the ink */
    uint32_t *features; /* at twice the lattice's size */
    uint8_t *fixed;     /* [inked point][speed]: the costs that no round changes */
    int16_t *known[2];  /* speeds in quarter steps, of the last round and of this one */
    double cost;
    int strayed; /* points that leave some outline at any speed */
} view;

typedef struct sweeper {
    const bake_sweep_desc *desc;
    view *views;
    int speeds, round; /* speed number n is (n - speeds / 2) pixels of the lattice */
    atomic_bool out_of_memory;
} sweeper;

static void measure_outside(view *self)
{
    int width = self->width, count = width * self->height;
    uint8_t *outside = self->outside;
    for (int i = 0; i < count; i++) outside[i] = self->numbers[i] < 0 ? 3 * FARTHEST + 1 : 0;
    /* The margin is wider than FARTHEST, so it does no harm that rows run into each other. */
    for (int pass = 0, way = 1; pass < 2; pass++, way = -1)
        for (int i = width + 1, at = pass ? count - 1 - i : i; i < count; i++, at += way) {
            const uint8_t *row = &outside[at - way * width];
            int nearest =
                DIO_MIN(DIO_MIN(row[-1], row[1]) + 4, DIO_MIN(row[0], outside[at - way]) + 3);
            outside[at] = (uint8_t)DIO_MIN(outside[at], nearest);
        }
}

/* Light changes as a thing turns, so broad brightness counts for less than fine detail and hue. */
static void find_features(view *self, const bake_picture *picture, dio_arena *arena)
{
    bake_picture broad = bake_halve(arena, picture);
    if (!arena->failed) broad = bake_halve(arena, &broad);
    for (int y = 0; y < 2 * self->height && !arena->failed; y++)
        for (int x = 0; x < 2 * self->width; x++) {
            if (self->outside[y / 2 * self->width + x / 2] > 6) continue;
            dio_vec2 at = {(float)x / 2, (float)y / 2};
            shade near = (bake_sample_at(picture, dio_vec2_add(at, (dio_vec2){0.3F, 0.3F})).value +
                          bake_sample_at(picture, dio_vec2_sub(at, (dio_vec2){0.3F, 0.3F})).value),
                  far = bake_sample_at(&broad, dio_vec2_scale(at, 0.25F)).value;
            near /= near[3] + 0.01F, far /= far[3] + 0.01F;
            float light = (near[0] + near[1] + near[2]) / 3,
                  around = (far[0] + far[1] + far[2]) / 3;
            self->features[2 * y * self->width + x] = bake_pack((shade){
                0.35F * around, 0.5F + 0.75F * (light - around), 0.5F + 0.6F * (near[0] - near[1]),
                0.5F + 0.6F * (near[2] - (near[0] + near[1]) / 2)});
        }
}

/* Returns how many steps its ink reaches from the axis. */
static float prepare_view(view *self, const bake_sketch *sketch, float axis_x, dio_arena *arena)
{
    const bake_picture *picture = &sketch->picture;
    int count = picture->width * picture->height;
    *self = (view){picture->width,
                   picture->height,
                   .numbers = DIO_TAKE(arena, count, int),
                   .outside = DIO_TAKE(arena, count, uint8_t),
                   .features = DIO_TAKE(arena, 4 * count, uint32_t),
                   .known = {DIO_TAKE(arena, count, int16_t), DIO_TAKE(arena, count, int16_t)}};
    if (arena->failed) return 0;
    float densest = bake_densest(picture), reach = 0,
          axis = (axis_x - sketch->origin.x) / sketch->spacing;
    for (int i = 0; i < count; i++) {
        bool inked = picture->pixels[i][3] > 0.4F * densest;
        self->numbers[i] = inked ? self->ink_count++ : -1;
        self->known[0][i] = self->known[1][i] = -NEVER;
        if (inked) reach = fmaxf(reach, fabsf((float)(i % self->width) - axis));
    }
    measure_outside(self);
    find_features(self, picture, arena);
    return reach;
}

/* Where a point is in another view's lattice, and how fast in quarter steps, at each speed. All are
 * fixed-point numbers that change by a constant from one speed to the next. */
typedef struct line {
    int32_t x, y, speed, x_step, y_step, speed_step;
} line;

static line line_in(const sweeper *self, int own, int other, dio_vec2 turn, int x, int y)
{
    const bake_sketch *from = &self->desc->views[own].sketch,
                      *to = &self->desc->views[other].sketch;
    bake_orbit orbit = self->desc->orbit;
    float speed = -0.5F * (float)self->speeds * from->spacing;
    dio_vec2 at =
        bake_to_lattice(to, bake_go_round(orbit, turn, bake_to_canvas(from, x, y), &speed));
    return (line){.x = (int32_t)(dio_clamp(at.x, -4000, 4000) * FRACTION),
                  .y = (int32_t)(dio_clamp(at.y, -4000, 4000) * FRACTION),
                  .speed = (int32_t)(dio_clamp(speed / from->spacing, -4000, 4000) * 4 * FRACTION),
                  .x_step = (int32_t)(turn.y * FRACTION),
                  .y_step = (int32_t)((turn.x - 1) * orbit.flatness * FRACTION),
                  .speed_step = (int32_t)(turn.x * 4 * FRACTION)};
}

/* The nearest points of a lattice that is 2 to the power `finer` times the view's. */
static void find_points(const line *along, const view *in, int finer, int first, int end,
                        int *restrict points)
{
    int shift = 16 - finer, right = (in->width << finer) - 1, bottom = (in->height << finer) - 1;
    int32_t x = along->x + first * along->x_step + (1 << (shift - 1)),
            y = along->y + first * along->y_step + (1 << (shift - 1));
    for (int n = first; n < end; n++, x += along->x_step, y += along->y_step) {
        int16_t column = bake_least((int16_t)(DIO_MAX(x, 0) >> shift), (int16_t)right),
                row = bake_least((int16_t)(DIO_MAX(y, 0) >> shift), (int16_t)bottom);
        points[n] = row * (int16_t)(right + 1) + column;
    }
}

static dio_vec2 turn_between(const sweeper *self, int own, int other)
{
    return direction_of(self->desc->views[other].yaw - self->desc->views[own].yaw);
}

/* Each run of speeds that the outlines allow is taken for the width of something round, whose
 * height over the middle of the run is `swell` and whose rim is `roundness` 0. */
static void favour_round(const sweeper *self, const int16_t *strays, float roundness, float swell,
                         uint8_t *fixed)
{
    int count = self->speeds;
    int16_t allowed = (int16_t)(bake_least_of(strays, count) + STRAY_COST), extra[MOST_SPEEDS];
    for (int n = 0; n < count; n++)
        extra[n] = (int16_t)(self->desc->surveys ? 0 : MOST_ROUNDNESS_COST);
    for (int first = 0; first < count && !self->desc->surveys; first++) {
        if (strays[first] > allowed) continue;
        int last = first;
        while (last + 1 < count && strays[last + 1] <= allowed) last++;
        float half = (float)(last - first) / 2,
              best = (float)first + half + fminf(half * roundness, swell), slope = ROUNDNESS_COST;
        if (self->desc->count >= 6) best = (best + (float)last) / 2; /* the outlines are tight */
        for (int n = 0; n < count; n++)
            extra[n] = bake_least(extra[n], (int16_t)(slope * fabsf((float)n - best)));
        first = last;
    }
    for (int n = 0; n < count; n++)
        fixed[n] = (uint8_t)bake_least((int16_t)(strays[n] + extra[n]), UINT8_MAX);
}

static void favour_hinted(const sweeper *self, const int16_t *strays, const bake_swept_view *in,
                          dio_vec2 place, uint8_t *fixed)
{
    const bake_sketch *lattice = &in->hints.lattice;
    int count = lattice->picture.width;
    const uint8_t *odds = in->hints.odds + (size_t)bake_nearest_point(lattice, place) * count;
    for (int n = 0; n < self->speeds; n++) {
        float speed = ((float)n - (float)self->speeds / 2) * in->sketch.spacing,
              at = dio_clamp((float)(count - 1) / 2 - speed / lattice->spacing, 0,
                             (float)count - 1.01F),
              likely = dio_lerp(odds[(int)at], odds[(int)at + 1], at - floorf(at)) / UINT8_MAX;
        fixed[n] = (uint8_t)fminf((float)strays[n] + HINT_COST * (1 - likely), UINT8_MAX);
    }
}

static void fix_point(const sweeper *self, int own, const dio_vec2 *turns, int x, int y, int left,
                      int right)
{
    int count = self->desc->count, outlines = DIO_MIN(count, MOST_OUTLINES), points[MOST_SPEEDS];
    int16_t strays[MOST_SPEEDS] = {0};
    for (int i = 1; i < outlines; i++) {
        int other = (own + i * count / outlines) % count;
        const view *in = &self->views[other];
        line along = line_in(self, own, other, turns[i], x, y);
        find_points(&along, in, 0, 0, self->speeds, points);
        int16_t price = (int16_t)(STRAY_COST / (turns[i].x > -0.1F ? 3 : 6)), far[MOST_SPEEDS];
        for (int n = 0; n < self->speeds; n++) far[n] = in->outside[points[n]];
        for (int n = 0; n < self->speeds; n++)
            strays[n] = (int16_t)(strays[n] + price * (far[n] - (far[n] > 0)));
    }
    view *in = &self->views[own];
    in->strayed += bake_least_of(strays, self->speeds) > STRAY_COST;
    uint8_t *fixed = in->fixed + (size_t)in->numbers[y * in->width + x] * self->speeds;
    const bake_swept_view *swept = &self->desc->views[own];
    if (swept->hints.odds) {
        favour_hinted(self, strays, swept, bake_to_canvas(&swept->sketch, x, y), fixed);
        return;
    }
    float radius = (float)(right - left) / 2, across = ((float)(x - left) + 0.5F) / radius - 1,
          roundness = sqrtf(1 - across * across);
    favour_round(self, strays, roundness, 1.5F * radius * roundness, fixed);
}

static void fix_view(const sweeper *self, int own)
{
    const view *in = &self->views[own];
    int count = self->desc->count, outlines = DIO_MIN(count, MOST_OUTLINES);
    dio_vec2 turns[MOST_OUTLINES];
    for (int i = 0; i < outlines; i++)
        turns[i] = turn_between(self, own, (own + i * count / outlines) % count);
    for (int y = 0; y < in->height; y++)
        for (int left = 0, right; left < in->width; left = right + 1) {
            for (right = left; right < in->width && in->numbers[y * in->width + right] >= 0;)
                right++;
            for (int x = left; x < right; x++) fix_point(self, own, turns, x, y, left, right);
        }
}

/* What another view says of the speeds from `first` to before `end`. */
static void hear_witness(const sweeper *self, const line *along, const view *in,
                         const uint32_t *features, int first, int end, int16_t *restrict costs)
{
    int points[MOST_SPEEDS];
    uint32_t met[MOST_SPEEDS] = {0};
    find_points(along, in, 1, first, end, points);
    for (int n = first; n < end; n++) met[n] = in->features[points[n]];
    bake_find_gaps(met + first, features, end - first);
    int16_t worst = self->desc->views->hints.odds ? WORST_HINTED_COLOR : WORST_COLOR;
    for (int n = first; n < end; n++) costs[n] = bake_least(bake_sum_channels(met[n]), worst);
    if (self->round == 0) return;

    int16_t leads[MOST_SPEEDS], same = (int16_t)(4 * SAME_SPEED), hidden = (int16_t)HIDDEN_COST,
                                hiding = (int16_t)HIDING_COST;
    const int16_t *known = in->known[!(self->round % 2)];
    find_points(along, in, 0, first, end, points);
    for (int n = first; n < end; n++)
        leads[n] = (int16_t)(((along->speed + n * along->speed_step) >> 16) - known[points[n]]);
    for (int n = first; n < end; n++) {
        int16_t behind = bake_least((int16_t)DIO_MAX(-leads[n] - same, 0), 8),
                before = bake_least((int16_t)DIO_MAX(leads[n] - same, 0), 16);
        if (leads[n] > NEVER / 2) before = 0; /* it meets no ink */
        costs[n] = (int16_t)(costs[n] + ((int16_t)(behind * (hidden - costs[n])) >> 3) +
                             ((int16_t)(before * hiding) >> 4));
    }
}

typedef struct jury {
    int views[WITNESSES]; /* below, above, and the two beyond those; or -1 */
    dio_vec2 turns[WITNESSES];
} jury;

static jury choose_jury(const sweeper *self, int own)
{
    jury chosen;
    int count = self->desc->count, stride = DIO_MAX(count / 16, 1);
    for (int i = 0; i < WITNESSES; i++) {
        int other = (own + 2 * count + (i % 2 ? stride : -stride) * (1 + i / 2)) % count;
        chosen.turns[i] = turn_between(self, own, other);
        chosen.views[i] = other != own && chosen.turns[i].x > (i < 2 ? -0.5F : -0.1F) ? other : -1;
    }
    return chosen;
}

static void cost_point(const sweeper *self, int own, const jury *asked, int x, int y,
                       int16_t *restrict costs)
{
    const view *in = &self->views[own];
    const uint8_t *fixed = in->fixed + (size_t)in->numbers[y * in->width + x] * self->speeds;
    for (int n = 0; n < self->speeds; n++) costs[n] = fixed[n];
    /* Colours are compared only where the outlines leave any hope. */
    int first = 0, end = self->speeds,
        hope = bake_least_of(costs, end) + 4 * STRAY_COST + MOST_ROUNDNESS_COST;
    for (; fixed[first] > hope; first++) costs[first] = (int16_t)(fixed[first] + 2 * WORST_COLOR);
    for (; fixed[end - 1] > hope; end--)
        costs[end - 1] = (int16_t)(fixed[end - 1] + 2 * WORST_COLOR);

    uint32_t features[MOST_SPEEDS] = {0};
    int16_t said[WITNESSES][MOST_SPEEDS];
    for (int n = 0; n < end - first; n++) features[n] = in->features[4 * y * in->width + 2 * x];
    for (int i = 0; i < WITNESSES; i++) {
        if (asked->views[i] < 0) {
            for (int n = first; n < end; n++) said[i][n] = (int16_t)HIDDEN_COST;
            continue;
        }
        line along = line_in(self, own, asked->views[i], asked->turns[i], x, y);
        hear_witness(self, &along, &self->views[asked->views[i]], features, first, end, said[i]);
    }
    /* Until it is known which side sees the point, the one that agrees better is believed. */
    int16_t trust = self->round           ? 0
                    : self->desc->surveys ? 12
                                          : 7,
            either = self->round           ? 8
                     : self->desc->surveys ? 0
                                           : 3,
            far = (int16_t)2;
    for (int n = first; n < end; n++) {
        int16_t near_sum = (int16_t)(either * (said[0][n] + said[1][n]) +
                                     trust * bake_least(said[0][n], said[1][n])),
                far_sum = (int16_t)(self->round ? said[2][n] + said[3][n]
                                                : bake_least(said[2][n], said[3][n]));
        costs[n] = (int16_t)(costs[n] + ((int16_t)(near_sum + far * far_sum) >> 3));
    }
}

/* Carries the cheapest ways along a line of ink that begins at a point. */
static void carry(const sweeper *self, const view *in, int at, int step, const int16_t *costs,
                  int16_t *sums)
{
    int count = self->speeds;
    int16_t lists[2][MOST_SPEEDS + 2 * GUARD] = {0}, slope = (int16_t)SLOPE_COST;
    for (int n = 0; n < GUARD; n++)
        lists[0][n] = lists[1][n] = lists[0][GUARD + count + n] = lists[1][GUARD + count + n] =
            NEVER;
    uint32_t last_feature = 0;
    for (int turn = 0; in->numbers[at] >= 0; at += step, turn = !turn) {
        const int16_t *restrict before = lists[turn] + GUARD, *restrict cost =
                                                                  costs +
                                                                  (size_t)in->numbers[at] * count;
        int16_t *restrict after = lists[!turn] + GUARD, *restrict sum =
                                                            sums + (size_t)in->numbers[at] * count;
        uint32_t feature = in->features[2 * (at + at / in->width * in->width)];
        bake_find_gaps(&last_feature, &feature, 1);
        int16_t least = bake_least_of(before, count),
                jump = (int16_t)(least + JUMP_COST * 42 / (42 + bake_sum_channels(last_feature)));
        last_feature = feature;
        for (int n = 0; n < count; n++) {
            int16_t one = (int16_t)(bake_least(before[n - 1], before[n + 1]) + slope),
                    two = (int16_t)(bake_least(before[n - 2], before[n + 2]) + slope * 5 / 2),
                    three = (int16_t)(bake_least(before[n - 3], before[n + 3]) + slope * 9 / 2);
            after[n] = (int16_t)(bake_least(bake_least(bake_least(before[n], jump), one),
                                            bake_least(two, three)) -
                                 least + cost[n]);
            sum[n] = (int16_t)(sum[n] + after[n]);
        }
    }
}

static void choose_speeds(const sweeper *self, view *in, const int16_t *costs, const int16_t *sums)
{
    int count = self->speeds;
    in->cost = 0;
    for (int at = 0; at < in->width * in->height; at++) {
        if (in->numbers[at] < 0) continue;
        const int16_t *sum = sums + (size_t)in->numbers[at] * count;
        int16_t least = bake_least_of(sum + 1, count - 2);
        int best = 1;
        while (sum[best] != least) best++;
        int curve = sum[best - 1] + sum[best + 1] - 2 * least;
        float between = curve > 0 ? (float)(sum[best - 1] - sum[best + 1]) / (float)curve : 0;
        in->known[self->round % 2][at] =
            (int16_t)(4 * best - 2 * count + (int)roundf(2 * dio_clamp(between, -1, 1)));
        in->cost += costs[(size_t)in->numbers[at] * count + best];
    }
}

static void sweep_job(void *context, int own, int worker)
{
    (void)worker;
    sweeper *self = context;
    view *in = &self->views[own];
    dio_arena arena = {0};
    size_t volume = (size_t)in->ink_count * self->speeds;
    int16_t *costs = DIO_TAKE(&arena, volume, int16_t), *sums = DIO_TAKE(&arena, volume, int16_t);
    if (self->round == 0) fix_view(self, own);
    jury asked = choose_jury(self, own);
    int width = in->width, count = arena.failed ? 0 : width * in->height;
    for (int at = 0; at < count; at++)
        if (in->numbers[at] >= 0)
            cost_point(self, own, &asked, at % width, at / width,
                       costs + (size_t)in->numbers[at] * self->speeds);
    const int steps[] = {1, -1, width, -width};
    for (size_t i = 0; i < DIO_COUNT(steps); i++)
        for (int at = 0; at < count; at++)
            if (in->numbers[at] >= 0 && in->numbers[at - steps[i]] < 0)
                carry(self, in, at, steps[i], costs, sums);
    if (!arena.failed) choose_speeds(self, in, costs, sums);
    if (!dio_arena_release(&arena)) self->out_of_memory = true;
}

/* A point takes the mean of those around it that have about its speed; one just outside the ink
 * takes that of the nearest inside. */
static void smooth_speeds(const view *in, const int16_t *known, float spacing, float *speeds)
{
    enum { REACH = 2 };
    int width = in->width, alike = 32; /* quarter steps */
    for (int at = 0; at < width * in->height; at++) {
        speeds[at] = NAN;
        if (in->outside[at] > 3 * REACH) continue;
        int own = 0, nearest = INT32_MAX, sum = 0, total = 0;
        for (int pass = 0; pass < 2; pass++)
            for (int y = -REACH; y <= REACH; y++)
                for (int x = -REACH; x <= REACH; x++) {
                    int other = known[at + y * width + x], weight = 9 - x * x - y * y;
                    if (other == -NEVER) continue;
                    if (pass == 0 && -weight < nearest) nearest = -weight, own = other;
                    if (pass == 1 && abs(other - own) <= alike)
                        sum += weight * other, total += weight;
                }
        if (total) speeds[at] = (float)sum / (float)total * spacing / 4;
    }
}

float bake_sweep(const bake_sweep_desc *desc, dio_pool *pool)
{
    dio_arena arena = {0};
    sweeper self = {desc, .views = DIO_TAKE(&arena, desc->count, view)};
    float reach = 0;
    for (int i = 0; i < desc->count && !arena.failed; i++)
        reach = fmaxf(reach, prepare_view(&self.views[i], &desc->views[i].sketch,
                                          desc->orbit.axis_x, &arena));
    self.speeds = (int)fminf(2.2F * reach + 12, MOST_SPEEDS) / 8 * 8;
    for (int i = 0; i < desc->count && !arena.failed; i++)
        self.views[i].fixed = DIO_TAKE(&arena, self.views[i].ink_count * self.speeds, uint8_t);
    for (; self.round < (desc->surveys ? 1 : ROUNDS) && !arena.failed && !self.out_of_memory;
         self.round++)
        dio_pool_run(pool, sweep_job, &self, desc->count);
    double cost = 0, points = 1;
    for (int i = 0; i < desc->count && !arena.failed; i++) {
        const view *in = &self.views[i];
        desc->views[i].strayed = (float)in->strayed / (float)(in->ink_count + 1);
        cost += in->cost, points += in->ink_count;
        if (desc->views[i].speeds)
            smooth_speeds(in, in->known[!(self.round % 2)], desc->views[i].sketch.spacing,
                          desc->views[i].speeds);
    }
    return dio_arena_release(&arena) && !self.out_of_memory ? (float)(cost / points) : -1;
}
