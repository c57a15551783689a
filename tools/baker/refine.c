/* Minimises, over the nodes of a halfway field, the sum of: a robust difference between the two
 * pictures, the field's bending and stretching, its straying across rows, a penalty on triangles
 * that nearly fold in either picture, and the distance from the artist's pins. Each Gauss-Newton
 * step is solved by conjugate gradients. */
#include "baker/halfway.h"

#include <stdlib.h>
#include <string.h>

#define NOISE 0.1F   /* differences below this count by their square */
#define OUTLIER 2.0F /* and those beyond this ever less */
#define DAMPING 0.02F
#define FOLDING 200.0F
#define MOORING 0.4F /* holds ink that matches nothing where it was */
#define PINNING 300.0F
#define LONGEST_STEP 1.5F /* pixels */
/* Of a triangle in the second picture of a one-sided level, to its halfway area: */
#define OUTLINE_AREA 0.4F /* the least on the outline, whose soft edge would become a veil */
#define MOST_AREA 5.0F    /* no mesh could be squeezed much more */

#define SOLVER_ROUNDS 16
enum { CORNERS = 4 };

/* The second derivatives that one square of the field adds. */
typedef struct cell {
    int first; /* node */
    tensor pairs[CORNERS][CORNERS];
} cell;

/* weight * (sum of slopes . steps - wanted)^2 */
typedef struct demand {
    int nodes[CORNERS];
    dio_vec2 slopes[CORNERS];
    float weight;
} demand;

typedef struct solver {
    const bake_level *level;
    const bake_stiffness *stiffness;
    bake_field *field;
    int count;
    int corners[CORNERS]; /* from a square's first node */
    cell *cells;
    int cell_count;
    DIO_ARRAY(demand) demands;
    tensor *diagonal;
    dio_vec2 *residual, *step, *direction, *product, *spare;
    dio_vec2 *start; /* the nodes before the first step */
    float *mooring;
    double difference, ink;
    bool out_of_memory;
} solver;

/* Each node's differences from its neighbours, summed. Rows are taken as plain floats so that the
 * compiler makes vectors of the loops. */
static void laplacian(const bake_field *field, const dio_vec2 *from, dio_vec2 *to)
{
    int length = 2 * field->columns;
    for (int y = 0; y < field->rows; y++) {
        const float *row = (const float *)from + y * length;
        const float *above = y ? row - length : row,
                    *below = y + 1 < field->rows ? row + length : row;
        float *restrict out = (float *)to + y * length;
        for (int i = 2; i < length - 2; i++)
            out[i] = 4 * row[i] - (row[i - 2] + row[i + 2]) - (above[i] + below[i]);
        for (int i = 0, k = length - 2; i < 2; i++, k++) {
            out[i] = 3 * row[i] - row[i + 2] - (above[i] + below[i]);
            out[k] = 3 * row[k] - row[k - 2] - (above[k] + below[k]);
        }
    }
}

static void resist(const solver *self, const dio_vec2 *from, dio_vec2 *restrict to)
{
    laplacian(self->field, from, self->spare);
    laplacian(self->field, self->spare, to);
    float bending = self->stiffness->bending, stretching = self->stiffness->stretching;
    float upright = 1 + self->stiffness->upright;
    for (int i = 0; i < self->count; i++) {
        to[i] = dio_vec2_along(dio_vec2_scale(to[i], bending), self->spare[i], stretching);
        to[i].y *= upright;
    }
}

static void add_cell(solver *self, int first, dio_vec2 corner)
{
    const dio_vec2 *nodes = self->field->nodes + first;
    const bake_picture *pictures = self->level->pictures;
    cell *out = &self->cells[self->cell_count];
    bool used = false;
    float lone = 0, back = self->level->one_sided ? 0 : 1;
    float noise = NOISE * NOISE, outlier = 1 / (OUTLIER * OUTLIER);
    for (int pixel = 0; pixel < BAKE_CELL * BAKE_CELL; pixel++) {
        int column = pixel % BAKE_CELL, row = pixel / BAKE_CELL;
        float x = ((float)column + 0.5F) / BAKE_CELL, y = ((float)row + 0.5F) / BAKE_CELL;
        dio_vec2 v =
            dio_vec2_lerp(dio_vec2_lerp(nodes[0], nodes[1], x),
                          dio_vec2_lerp(nodes[self->corners[2]], nodes[self->corners[3]], x), y);
        dio_vec2 at = dio_vec2_along(corner, (dio_vec2){x, y}, BAKE_CELL);
        bake_sample a = bake_sample_at(&pictures[0], dio_vec2_along(at, v, -back)),
                    b = bake_sample_at(&pictures[1], dio_vec2_add(at, v));
        float ink = a.value[3] + b.value[3];
        if (ink == 0) continue;
        shade error = b.value - a.value, across = a.across * back + b.across,
              down = a.down * back + b.down;
        float square = shade_dot(error, error);
        self->ink += ink / 2;
        if (square > 1e-8F) self->difference += sqrtf(square);
        if (!self->stiffness->roams) lone += error[3] * error[3];
        tensor slopes = {shade_dot(across, across), shade_dot(across, down), shade_dot(down, down)};
        if (slopes.xx + slopes.yy < 1e-4F) continue;

        if (!used) *out = (cell){.first = first};
        used = true;
        float weight = 1 / (sqrtf(square + noise) * (1 + square * outlier));
        dio_vec2 pull = {-weight * shade_dot(across, error), -weight * shade_dot(down, error)};
        float shares[CORNERS] = {(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y};
        for (int i = 0; i < CORNERS; i++) {
            dio_vec2 *residual = &self->residual[first + self->corners[i]];
            *residual = dio_vec2_along(*residual, pull, shares[i]);
            for (int k = 0; k <= i; k++)
                tensor_add(&out->pairs[i][k], slopes, weight * shares[i] * shares[k]);
        }
    }
    for (int i = 0; i < CORNERS; i++)
        self->mooring[first + self->corners[i]] += lone * MOORING / CORNERS;
    for (int i = 0; i < CORNERS && used; i++) {
        tensor_add(&self->diagonal[first + self->corners[i]], out->pairs[i][i], 1);
        for (int k = 0; k < i; k++) out->pairs[k][i] = out->pairs[i][k];
    }
    self->cell_count += used;
}

static void add_demand(solver *self, const demand *added, float wanted)
{
    self->out_of_memory |= !DIO_PUSH(self->demands, *added);
    for (int i = 0; i < CORNERS; i++) {
        dio_vec2 slope = added->slopes[i], *residual = &self->residual[added->nodes[i]];
        *residual = dio_vec2_along(*residual, slope, added->weight * wanted);
        tensor_add(&self->diagonal[added->nodes[i]],
                   (tensor){slope.x * slope.x, slope.x * slope.y, slope.y * slope.y},
                   added->weight);
    }
}

/* Whether a triangle, in cells from a square's first node, lies across the outline of a picture. */
static bool on_outline(const solver *self, int first, int side, const dio_vec2 corners[3])
{
    int column = first % self->field->columns, row = first / self->field->columns;
    float thinnest = 1, densest = 0;
    for (int i = 0; i < 3; i++) {
        dio_vec2 at = dio_vec2_scale(
            dio_vec2_add(corners[i], (dio_vec2){(float)column, (float)row}), BAKE_CELL);
        float alpha = bake_sample_at(&self->level->pictures[side], at).value[3];
        thinnest = fminf(thinnest, alpha), densest = fmaxf(densest, alpha);
    }
    return thinnest < 0.9F && densest > 0.1F;
}

/* The nearest to a triangle's area that it may have. */
static float wanted_area(const solver *self, int first, int side, const dio_vec2 corners[3],
                         float area)
{
    const bake_level *level = self->level;
    if (level->one_sided && area < OUTLINE_AREA && on_outline(self, first, side, corners))
        return OUTLINE_AREA;
    return dio_clamp(area, level->least_area, level->one_sided ? MOST_AREA : INFINITY);
}

static void resist_folds(solver *self, int first)
{
    static const int triangles[2][3] = {{0, 1, 3}, {0, 3, 2}};
    static const dio_vec2 square[CORNERS] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    for (int n = self->level->one_sided; n < 4; n += 1 + self->level->one_sided) {
        float side = (n % 2 ? 1.0F : -1.0F) / BAKE_CELL;
        const int *corner = triangles[n / 2];
        dio_vec2 at[3];
        for (int i = 0; i < 3; i++)
            at[i] = dio_vec2_along(square[corner[i]],
                                   self->field->nodes[first + self->corners[corner[i]]], side);
        float area = dio_vec2_cross(dio_vec2_sub(at[1], at[0]), dio_vec2_sub(at[2], at[0]));
        float wanted = wanted_area(self, first, n % 2, at, area);
        if (wanted == area) continue;
        demand grow = {.weight = FOLDING / fmaxf(area * area, 1)};
        for (int i = 0; i < 3; i++) {
            grow.nodes[i] = first + self->corners[corner[i]];
            grow.slopes[i] = dio_vec2_scale(area_slope(at[(i + 1) % 3], at[(i + 2) % 3]), side);
        }
        add_demand(self, &grow, (wanted - area) * 0.8F);
    }
}

static void add_pin(solver *self, const bake_pin *pin)
{
    const bake_field *field = self->field;
    dio_vec2 at, miss = bake_pin_miss(self->level, field, pin, &at);
    bake_taps taps = bake_taps_at(field->columns, field->rows, at);
    for (int axis = 0; axis < 2; axis++) {
        demand hold = {.weight = PINNING * fmaxf(self->stiffness->bending, 1)};
        for (int i = 0; i < CORNERS; i++) {
            float share =
                (i % 2 ? taps.across : 1 - taps.across) * (i / 2 ? taps.down : 1 - taps.down);
            hold.nodes[i] = taps.first + self->corners[i];
            hold.slopes[i] = axis ? (dio_vec2){0, share} : (dio_vec2){share, 0};
        }
        add_demand(self, &hold, axis ? miss.y : miss.x);
    }
}

static void linearise(solver *self)
{
    const bake_field *field = self->field;
    const bake_stiffness *costs = self->stiffness;
    resist(self, field->nodes, self->residual);
    float own = 20 * costs->bending + 4 * costs->stretching + DAMPING;
    float expected = 0;
    for (int i = 0; i < self->count; i++) {
        int row = i / field->columns;
        if (i % field->columns == 0 && costs->straying > 0)
            expected = bake_expected_rise(field, self->level, (float)(row * BAKE_CELL));
        self->residual[i] =
            (dio_vec2){-self->residual[i].x,
                       costs->straying * (expected - field->nodes[i].y) - self->residual[i].y};
        self->diagonal[i] = (tensor){own, 0, own * (1 + costs->upright) + costs->straying};
        self->mooring[i] = costs->holding;
    }
    self->cell_count = 0;
    self->demands.count = 0;
    self->difference = self->ink = 0;
    for (int y = 0; y + 1 < field->rows; y++)
        for (int x = 0; x + 1 < field->columns; x++) {
            add_cell(self, y * field->columns + x,
                     (dio_vec2){(float)(x * BAKE_CELL), (float)(y * BAKE_CELL)});
            resist_folds(self, y * field->columns + x);
        }
    for (int i = 0; i < self->level->pin_count; i++) add_pin(self, &self->level->pins[i]);
    for (int i = 0; i < self->count; i++) {
        self->residual[i] = dio_vec2_along(
            self->residual[i], dio_vec2_sub(self->start[i], field->nodes[i]), self->mooring[i]);
        tensor_add(&self->diagonal[i], (tensor){1, 0, 1}, self->mooring[i]);
        self->diagonal[i] = tensor_inverse(self->diagonal[i]);
    }
}

static void multiply(const solver *self, const dio_vec2 *from, dio_vec2 *restrict to)
{
    resist(self, from, to);
    float damping = DAMPING, straying = self->stiffness->straying;
    for (int i = 0; i < self->count; i++)
        to[i] =
            dio_vec2_add(to[i], (dio_vec2){from[i].x * (damping + self->mooring[i]),
                                           from[i].y * (damping + self->mooring[i] + straying)});
    for (const cell *at = self->cells; at < self->cells + self->cell_count; at++)
        for (int i = 0; i < CORNERS; i++) {
            dio_vec2 sum = to[at->first + self->corners[i]];
            for (int k = 0; k < CORNERS; k++)
                sum = dio_vec2_add(
                    sum, tensor_times(at->pairs[i][k], from[at->first + self->corners[k]]));
            to[at->first + self->corners[i]] = sum;
        }
    for (size_t n = 0; n < self->demands.count; n++) {
        const demand *at = &self->demands.items[n];
        float sum = 0;
        for (int i = 0; i < CORNERS; i++) sum += dio_vec2_dot(at->slopes[i], from[at->nodes[i]]);
        for (int i = 0; i < CORNERS; i++)
            to[at->nodes[i]] = dio_vec2_along(to[at->nodes[i]], at->slopes[i], sum * at->weight);
    }
}

static float inner_product(const dio_vec2 *a, const dio_vec2 *b, int count)
{
    shade sum = {0};
    for (int i = 0; i + 1 < count; i += 2)
        sum += (shade){a[i].x, a[i].y, a[i + 1].x, a[i + 1].y} *
               (shade){b[i].x, b[i].y, b[i + 1].x, b[i + 1].y};
    return shade_dot(sum, (shade){1, 1, 1, 1}) +
           (count % 2 ? dio_vec2_dot(a[count - 1], b[count - 1]) : 0);
}

static void take_step(solver *self)
{
    int count = self->count;
    dio_vec2 *restrict residual = self->residual, *restrict direction = self->direction,
                       *restrict step = self->step;
    dio_vec2 *product = self->product;
    memset(step, 0, count * sizeof *step);
    float before = 0;
    for (int round = 0; round < SOLVER_ROUNDS; round++) {
        for (int i = 0; i < count; i++) product[i] = tensor_times(self->diagonal[i], residual[i]);
        float size = inner_product(residual, product, count), keep = round ? size / before : 0;
        if (!(size > 1e-8F)) break;
        before = size;
        for (int i = 0; i < count; i++)
            direction[i] = dio_vec2_along(product[i], direction[i], keep);
        multiply(self, direction, product);
        float curvature = inner_product(direction, product, count);
        if (!(curvature > 1e-12F)) break;
        for (int i = 0; i < count; i++) {
            step[i] = dio_vec2_along(step[i], direction[i], size / curvature);
            residual[i] = dio_vec2_along(residual[i], product[i], -size / curvature);
        }
    }
    for (int i = 0; i < count; i++) {
        dio_vec2 move = {dio_clamp(step[i].x, -LONGEST_STEP, LONGEST_STEP),
                         dio_clamp(step[i].y, -LONGEST_STEP, LONGEST_STEP)};
        self->field->nodes[i] = dio_vec2_add(self->field->nodes[i], move);
    }
}

float bake_refine(const bake_level *level, const bake_stiffness *stiffness, int steps,
                  bake_field *field)
{
    dio_arena arena = {0};
    int count = field->columns * field->rows;
    solver self = {level,
                   stiffness,
                   field,
                   count,
                   {0, 1, field->columns, field->columns + 1},
                   .cells = DIO_TAKE(&arena, count, cell),
                   .diagonal = DIO_TAKE(&arena, count, tensor),
                   .mooring = DIO_TAKE(&arena, count, float)};
    dio_vec2 **vectors[] = {&self.residual, &self.step,  &self.direction,
                            &self.product,  &self.spare, &self.start};
    for (size_t i = 0; i < DIO_COUNT(vectors); i++) *vectors[i] = DIO_TAKE(&arena, count, dio_vec2);
    if (!arena.failed) memcpy(self.start, field->nodes, count * sizeof *self.start);
    for (int i = 0; i < steps && !arena.failed; i++) {
        linearise(&self);
        take_step(&self);
    }
    free(self.demands.items);
    return dio_arena_release(&arena) && !self.out_of_memory
               ? (float)(self.difference / (self.ink + 1e-6))
               : -1;
}
