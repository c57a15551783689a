/* Let s go from 0 to 1 across a window of yaw, and z move along the chord between the directions of
 * half its two ends. The term of order k is then z^(K+k) conj(z)^(K-k) over the positive |z|^2K, so
 * all terms are polynomials in s over one denominator; those of pitch are polynomials already. A
 * triangle's spare area is thus a polynomial too, which is positive throughout if its Bernstein
 * coefficients are. They approach its values as the window is halved. */
#include "baker/proof.h"

#include "baker/fit.h"
#include "baker/picture.h"

#define LEAST_AREA 0.06 /* of a triangle's own; the runtime rejects a mesh at 0.05 */

enum {
    ACROSS = BAKE_MAX_HARMONICS, /* coefficients of a term in yaw */
    DOWN = 3,                    /* and in pitch */
    MOST_HALVINGS = 12,
};

/* Coefficient i goes with (1 - s)^(n - i) s^i, so a product is a convolution. */
typedef double polynomial[DOWN][ACROSS];

typedef struct region {
    double low[2], high[2];            /* by axis */
    polynomial amounts[R2D_MAX_MODES]; /* of the modes, times the denominator */
    polynomial denominator;
} region;

typedef struct prover {
    const bake_turnaround *turnaround;
    const bake_cage *cage;
    int across, down; /* the coefficients that are in use */
} prover;

static dio_point complex_product(dio_point a, dio_vec2 b)
{
    return (dio_point){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

static void expand_yaw(int order, double low, double high, double terms[ACROSS][ACROSS])
{
    for (int k = 0; k <= order; k++) {
        dio_point product[ACROSS] = {{1, 0}};
        for (int factor = 0; factor < 2 * order; factor++) {
            double half = factor < order + k ? 0.5 : -0.5;
            dio_vec2 from = direction_of(half * low), to = direction_of(half * high);
            for (int i = factor + 1; i > 0; i--)
                product[i] = dio_point_along(complex_product(product[i], from),
                                             complex_product(product[i - 1], to), 1);
            product[0] = complex_product(product[0], from);
        }
        for (int i = 0; i < ACROSS; i++) {
            terms[2 * k][i] = product[i].y;
            terms[DIO_MAX(2 * k - 1, 0)][i] = product[i].x;
        }
    }
}

/* A polynomial of degree 2 at most is settled by its values at the ends and in the middle. */
static void expand_pitch(const bake_turnaround *turnaround, double low, double high,
                         double terms[DOWN][DOWN])
{
    bake_row values[DOWN] = {0};
    for (int i = 0; i < DOWN; i++)
        bake_terms(turnaround, BAKE_PITCH, low + (high - low) * i / 2, values[i]);
    for (int l = 0; l < DOWN; l++) {
        terms[l][0] = values[0][l];
        terms[l][1] = 4 * values[1][l] - values[0][l] - values[2][l];
        terms[l][2] = values[2][l];
    }
}

static void expand(const prover *self, region *in)
{
    const bake_turnaround *turnaround = self->turnaround;
    double yaw[ACROSS][ACROSS] = {0}, pitch[DOWN][DOWN];
    expand_yaw(turnaround->yaw_order, in->low[BAKE_YAW], in->high[BAKE_YAW], yaw);
    expand_pitch(turnaround, in->low[BAKE_PITCH], in->high[BAKE_PITCH], pitch);
    for (int y = 0; y < self->down; y++)
        for (int x = 0; x < self->across; x++) {
            in->denominator[y][x] = pitch[0][y] * yaw[0][x];
            const float *coefficient = self->cage->coefficients;
            for (int n = 0; n < self->cage->rank; n++) {
                double sum = 0;
                for (int l = 0; l <= turnaround->pitch_order; l++)
                    for (int k = 0; k < self->across; k++)
                        sum += *coefficient++ * pitch[l][y] * yaw[k][x];
                in->amounts[n][y][x] = sum;
            }
        }
}

static void find_side(const prover *self, const region *in, uint32_t from, uint32_t to,
                      dio_point side[DOWN][ACROSS])
{
    const bake_cage *cage = self->cage;
    for (int n = -1; n < cage->rank; n++) {
        const dio_vec2 *places = n < 0 ? cage->vertices : cage->modes + n * cage->vertex_count;
        dio_point step = {places[to].x - places[from].x, places[to].y - places[from].y};
        for (int y = 0; y < self->down; y++)
            for (int x = 0; x < self->across; x++)
                side[y][x] = dio_point_along(side[y][x], step,
                                             n < 0 ? in->denominator[y][x] : in->amounts[n][y][x]);
    }
}

static bool is_plainly_open(const prover *self, const region *in, const uint32_t corner[3])
{
    const dio_vec2 *rest = self->cage->vertices;
    double least = LEAST_AREA * r2d_cross(rest[corner[0]], rest[corner[1]], rest[corner[2]]),
           spare[2 * DOWN - 1][2 * ACROSS - 1] = {0};
    dio_point a[DOWN][ACROSS] = {0}, b[DOWN][ACROSS] = {0};
    find_side(self, in, corner[0], corner[1], a);
    find_side(self, in, corner[0], corner[2], b);
    for (int i = 0; i < self->down * self->down; i++) {
        int first = i / self->down, second = i % self->down;
        for (int x = 0; x < self->across; x++)
            for (int k = 0; k < self->across; k++)
                spare[first + second][x + k] +=
                    a[first][x].x * b[second][k].y - a[first][x].y * b[second][k].x -
                    least * in->denominator[first][x] * in->denominator[second][k];
    }
    for (int y = 0; y < 2 * self->down - 1; y++)
        for (int x = 0; x < 2 * self->across - 1; x++)
            if (!(spare[y][x] >= 0)) return false;
    return true;
}

static bool stays_open(const prover *self, const region *in, const uint32_t corner[3], int halvings)
{
    if (is_plainly_open(self, in, corner)) return true;
    if (halvings == MOST_HALVINGS) return false;
    int axis = self->down > 1 ? halvings % 2 : BAKE_YAW;
    for (int side = 0; side < 2; side++) {
        region half = {.low = {in->low[0], in->low[1]}, .high = {in->high[0], in->high[1]}};
        (side ? half.low : half.high)[axis] = (in->low[axis] + in->high[axis]) / 2;
        expand(self, &half);
        if (!stays_open(self, &half, corner, halvings + 1)) return false;
    }
    return true;
}

bool bake_never_folds(const bake_turnaround *turnaround, const bake_drawing *drawing,
                      const bake_cage *cage)
{
    prover self = {turnaround, cage, 2 * turnaround->yaw_order + 1,
                   turnaround->pitch_order ? DOWN : 1};
    region whole;
    for (bake_axis axis = BAKE_YAW; axis <= BAKE_PITCH; axis++) {
        double angle = bake_angle(turnaround, drawing->view, axis);
        whole.low[axis] = angle + drawing->windows[axis].gone[0];
        whole.high[axis] = angle + drawing->windows[axis].gone[1];
    }
    expand(&self, &whole);
    for (int n = 0; n < cage->triangle_count; n++)
        if (!stays_open(&self, &whole, cage->triangles[n].vertex, 0)) return false;
    return true;
}
