/* Both drawings are taken halfway point by point, the faster covering the slower, and torn where
 * the speed jumps. Together they make a target that has what either one sees. A mesh can neither
 * tear nor cover itself, so each drawing is then fitted to the target with one unbroken warp, which
 * squeezes what goes out of sight and stretches over what comes into it. The two warps are last
 * fitted again, nearer to their own mean, so that they land on each other. */
#include "baker/fitted.h"

#include "baker/target.h"

#include <float.h>

#define FITTED_SIDE 160.0F /* pixels */
#define TEAR 6.0F          /* the jump in speed between two swept points, in their spacing */
#define SAME_SPEED 6.0F    /* likewise: two drawings that differ by less show one thing */
#define REPAINTED 0.6F

enum { FILLING_ROUNDS = 40 };

typedef enum cover { NOTHING, TORN, CLEAR, SOLID } cover;

/* What one drawing puts on a pixel of the target. */
typedef struct landing {
    cover kind;
    float speed;
    dio_vec2 source; /* on the canvas */
    shade color;
} landing;

typedef struct fitter {
    const bake_pair *pair;
    bake_orbit orbit;
    const bake_swept_view *const *swept;
    bake_target target;
    landing *landings[2];
    dio_arena arena;
    /* The triangle in hand: */
    int side;
    bool torn;
    dio_vec2 sources[3];
    float speeds[3];
} fitter;

static dio_vec2 halfway_turn(const fitter *self, int side)
{
    return direction_of(self->pair->span * (side ? -0.5 : 0.5));
}

static void lay_out(fitter *self)
{
    dio_vec2 low = {FLT_MAX, FLT_MAX}, high = {-FLT_MAX, -FLT_MAX};
    for (int side = 0; side < 2; side++) {
        const bake_sketch *sketch = &self->swept[side]->sketch;
        dio_vec2 turn = halfway_turn(self, side);
        int width = sketch->picture.width;
        for (int at = 0; at < width * sketch->picture.height; at++) {
            dio_vec2 point = bake_to_canvas(sketch, at % width, at / width);
            float speed = self->swept[side]->speeds[at];
            if (sketch->picture.pixels[at][3] > 0) bake_widen(&low, &high, point);
            if (!isnan(speed))
                bake_widen(&low, &high, bake_go_round(self->orbit, turn, point, &speed));
        }
    }
    float spacing = fmaxf(self->pair->sketches[0]->spacing,
                          fmaxf(high.x - low.x, high.y - low.y) / FITTED_SIDE);
    self->target = bake_new_target(self->pair, low, high, spacing, &self->arena);
    const bake_picture *picture = &self->target.sketch.picture;
    for (int side = 0; side < 2; side++)
        self->landings[side] = DIO_TAKE(&self->arena, picture->width * picture->height, landing);
}

static void land_point(void *context, int x, int y, const float weights[3])
{
    const fitter *self = context;
    const bake_sketch *drawing = &self->target.drawings[self->side];
    landing next = {.source = bake_mix_corners(self->sources, weights)};
    for (int i = 0; i < 3; i++) next.speed += self->speeds[i] * weights[i];
    next.color = bake_shade_at(drawing, next.source);
    next.kind = self->torn ? TORN : next.color[3] < 0.5F ? CLEAR : SOLID;
    landing *there = &self->landings[self->side][y * drawing->picture.width + x];
    if (next.kind > there->kind || (next.kind == there->kind && next.speed > there->speed))
        *there = next;
}

static void land_drawing(fitter *self, int side)
{
    const bake_sketch *sketch = &self->swept[side]->sketch;
    int width = sketch->picture.width;
    const int corner_steps[2][3] = {{0, 1, width + 1}, {0, width + 1, width}};
    dio_vec2 turn = halfway_turn(self, side);
    self->side = side;
    for (int n = 0; n < 2 * (width * (sketch->picture.height - 1) - 1); n++) {
        dio_vec2 corners[3];
        float slowest = FLT_MAX, fastest = -FLT_MAX;
        int i = 0;
        for (; i < 3; i++) {
            int at = n / 2 + corner_steps[n % 2][i];
            float speed = self->swept[side]->speeds[at];
            if (isnan(speed)) break;
            slowest = fminf(slowest, speed), fastest = fmaxf(fastest, speed);
            self->sources[i] = bake_to_canvas(sketch, at % width, at / width);
            corners[i] = bake_to_lattice(
                &self->target.sketch, bake_go_round(self->orbit, turn, self->sources[i], &speed));
            self->speeds[i] = speed;
        }
        if (i < 3 || bake_double_area(corners) <= 0) continue;
        self->torn = fastest - slowest > TEAR * sketch->spacing;
        bake_each_point(corners, self->target.sketch.picture.width,
                        self->target.sketch.picture.height, land_point, self);
    }
}

/* Paints the target, and forgets the landings that it does not show. */
static void paint_target(const fitter *self)
{
    const bake_picture *target = &self->target.sketch.picture;
    float same = SAME_SPEED * self->swept[0]->sketch.spacing;
    for (int at = 0; at < target->width * target->height; at++) {
        landing *a = &self->landings[0][at], *b = &self->landings[1][at];
        bool alike = a->kind == b->kind && (a->kind != SOLID || fabsf(a->speed - b->speed) < same);
        bool first = a->kind != b->kind ? a->kind > b->kind : a->speed > b->speed;
        landing *shown = first ? a : b, *other = first ? b : a;
        if (alike) {
            target->pixels[at] = (a->color + b->color) / 2;
            continue;
        }
        if (shown->kind != TORN) target->pixels[at] = shown->color;
        other->kind = NOTHING;
    }
}

/* Gives each node that is not known, but is wanted, the mean of its known neighbours, ring after
 * ring. With `follows` they pass on where they point to, and otherwise by how much. */
static void fill_nodes(const bake_field *field, uint8_t *known, const bool *wanted, bool follows)
{
    int columns = field->columns, count = columns * field->rows;
    for (int round = 1; round < FILLING_ROUNDS; round++)
        for (int at = 0; at < count; at++) {
            if (known[at] || (wanted && !wanted[at])) continue;
            dio_vec2 sum = {0};
            int total = 0;
            for (int i = 0; i < 9; i++) {
                int right = i % 3 - 1, down = i / 3 - 1, x = at % columns + right,
                    other = at + down * columns + right;
                if (x < 0 || x >= columns || other < 0 || other >= count || !known[other] ||
                    known[other] > round)
                    continue;
                sum = dio_vec2_add(sum, dio_vec2_along(field->nodes[other],
                                                       (dio_vec2){(float)right, (float)down},
                                                       follows ? BAKE_CELL : 0));
                total++;
            }
            if (total)
                field->nodes[at] = dio_vec2_scale(sum, 1 / (float)total),
                known[at] = (uint8_t)(round + 1);
        }
    for (int at = 0; at < count; at++) known[at] = known[at] > 0;
}

static void start_field(fitter *self, int side)
{
    const bake_picture *target = &self->target.sketch.picture;
    const bake_field *field = &self->target.fields[side];
    int count = field->columns * field->rows;
    uint8_t *known = DIO_TAKE(&self->arena, count, uint8_t);
    bool *inked = DIO_TAKE(&self->arena, count, bool);
    for (int node = 0; node < count && !self->arena.failed; node++) {
        int left = node % field->columns * BAKE_CELL - 2,
            top = node / field->columns * BAKE_CELL - 2;
        dio_vec2 sum = {0};
        int total = 0;
        for (int y = DIO_MAX(top, 0); y < DIO_MIN(top + 5, target->height); y++)
            for (int x = DIO_MAX(left, 0); x < DIO_MIN(left + 5, target->width); x++) {
                const landing *there = &self->landings[side][y * target->width + x];
                inked[node] |= target->pixels[y * target->width + x][3] > 0.5F;
                if (there->kind != SOLID) continue;
                sum = dio_vec2_add(
                    sum, dio_vec2_sub(bake_to_lattice(&self->target.sketch, there->source),
                                      (dio_vec2){(float)x, (float)y}));
                total++;
            }
        known[node] = total >= 3;
        if (known[node]) field->nodes[node] = dio_vec2_scale(sum, 1 / (float)total);
    }
    if (self->arena.failed) return;
    fill_nodes(field, known, inked, true);
    fill_nodes(field, known, NULL, false);
}

bake_morph bake_match_by_speeds(const bake_pair *pair, bake_orbit orbit,
                                const bake_swept_view *const swept[2], bool gently,
                                dio_arena *arena)
{
    static const bake_stiffness supple = {.bending = 0.1F, .stretching = 0.01F, .holding = 0.05F},
                                gentle = {.bending = 20, .stretching = 0.15F, .holding = 0.05F};
    fitter self = {.pair = pair, .orbit = orbit, .swept = swept};
    lay_out(&self);
    for (int side = 0; side < 2 && !self.arena.failed; side++) land_drawing(&self, side);
    if (!self.arena.failed) paint_target(&self);
    for (int side = 0; side < 2 && !self.arena.failed; side++) start_field(&self, side);
    bake_fit_target(&self.target, gently ? &gentle : &supple, gently ? 8 : 5);
    bake_repaint_target(&self.target, REPAINTED);
    bake_fit_target(&self.target, gently ? &gentle : &supple, 3);
    bake_morph morph = bake_morph_of_target(&self.target, arena);
    dio_arena_release(&self.arena);
    return morph;
}
