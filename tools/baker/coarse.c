/* Each mode of the cage is sampled at texels of the level, and fitted by least squares with a mode
 * of the grid, which resists bending so that its vertices outside the ink follow those inside.
 * Grids are tried from one cell up, at poses all over the drawing's window. A slip counts by how
 * much it changes the colour: not at all where that is flat, or along a line. */
#include "baker/coarse.h"

#include "baker/atlas.h"
#include "baker/cage.h"
#include "baker/proof.h"
#include "baker/vector.h"
#include "real2d/bands.h"

#include <diorama/math.h>
#include <stdlib.h>
#include <string.h>

/* Across edges, in texels of the level: the root mean square, and the greatest at a sharp edge.
 * Levels that are not small may have half as much. */
#define USUAL_SLIP 0.4F
#define WORST_SLIP 1.6F
#define FLAT_WEIGHT 0.01F /* of a sample in the fit; one at a sharp edge has about 1 */

enum {
    MOST_CELLS = 10, /* on a side */
    MOST_VERTICES = (MOST_CELLS + 1) * (MOST_CELLS + 1),
    AIMED_SAMPLES = 400,
    MOST_SAMPLES = 3 * AIMED_SAMPLES,
    YAW_PROBES = 7,
    PITCH_PROBES = 5,
};

/* A weighted sum of three of the grid's vertices. */
typedef struct blend {
    int vertex[3];
    float weight[3];
} blend;

typedef struct fitter {
    const bake_turnaround *turnaround;
    const bake_drawing *drawing;
    float texel;
    dio_image texels;      /* with a transparent margin of 1 */
    dio_vec2 corner, size; /* of the grid */
    int columns, rows, sample_count;
    dio_vec2 samples[MOST_SAMPLES], sampled[MOST_SAMPLES][R2D_MAX_MODES];
    tensor edges[MOST_SAMPLES]; /* the squared change of colour, by the direction of a slip */
    float weights[MOST_SAMPLES], total_weight;
    blend blends[MOST_SAMPLES];
    dio_vec2 vertices[MOST_VERTICES], modes[R2D_MAX_MODES * MOST_VERTICES];
    r2d_corners triangles[2 * MOST_CELLS * MOST_CELLS];
    bake_cage grid;
    double normal[MOST_VERTICES][MOST_VERTICES];
    dio_vec2 still[MOST_SAMPLES], slips[R2D_MAX_MODES * MOST_SAMPLES], placed[MOST_SAMPLES];
} fitter;

/* Whether filtering can give ink inside a cell of the grid. */
static bool has_ink(const fitter *self, uint32_t column, uint32_t row)
{
    const dio_image *texels = &self->texels;
    uint32_t width = (uint32_t)texels->width - 1, height = (uint32_t)texels->height - 1;
    uint32_t columns = (uint32_t)self->columns, rows = (uint32_t)self->rows;
    for (uint32_t y = row * height / rows; y <= ((row + 1) * height + rows - 1) / rows; y++)
        for (uint32_t x = column * width / columns;
             x <= ((column + 1) * width + columns - 1) / columns; x++)
            if (texels->pixels[(size_t)y * texels->width + x]) return true;
    return false;
}

static float premultiplied(dio_color color, int channel)
{
    return (float)((channel < 3 ? color >> 8 * channel & 255 : 255) * (color >> 24)) / (255 * 255);
}

static tensor edge_at(const dio_image *texels, int x, int y)
{
    const dio_color *at = texels->pixels + (size_t)y * texels->width + x;
    tensor sum = {0};
    for (int channel = 0; channel < 4; channel++) {
        dio_vec2 slope = {premultiplied(at[1], channel) - premultiplied(at[-1], channel),
                          premultiplied(at[texels->width], channel) -
                              premultiplied(at[-texels->width], channel)};
        tensor_add(&sum, (tensor){slope.x * slope.x, slope.x * slope.y, slope.y * slope.y}, 0.25F);
    }
    return sum;
}

/* Takes every step-th inked texel whose middle is in a triangle of the cage. */
static void sample_triangle(fitter *self, const uint32_t corner[3], int step)
{
    const bake_cage *cage = &self->drawing->cage;
    dio_vec2 at[3];
    for (int i = 0; i < 3; i++)
        at[i] =
            dio_vec2_scale(dio_vec2_sub(cage->vertices[corner[i]], self->corner), 1 / self->texel);
    double area = r2d_cross(at[0], at[1], at[2]);
    int left = DIO_MAX((int)fminf(at[0].x, fminf(at[1].x, at[2].x)), 1);
    int top = DIO_MAX((int)fminf(at[0].y, fminf(at[1].y, at[2].y)), 1);
    int right = DIO_MIN((int)fmaxf(at[0].x, fmaxf(at[1].x, at[2].x)), self->texels.width - 2);
    int bottom = DIO_MIN((int)fmaxf(at[0].y, fmaxf(at[1].y, at[2].y)), self->texels.height - 2);
    for (int y = top; y <= bottom && area != 0; y++)
        for (int x = left; x <= right && self->sample_count < MOST_SAMPLES; x++) {
            dio_vec2 middle = {(float)x, (float)y};
            double weights[3];
            for (int i = 0; i < 3; i++)
                weights[i] = r2d_cross(at[(i + 1) % 3], at[(i + 2) % 3], middle) / area;
            if (weights[0] < 0 || weights[1] < 0 || weights[2] < 0 ||
                dio_noise(x, y, 0) % (unsigned)step ||
                !self->texels.pixels[(size_t)y * self->texels.width + x])
                continue;
            int number = self->sample_count++;
            tensor edge = self->edges[number] = edge_at(&self->texels, x, y);
            self->total_weight += self->weights[number] = FLAT_WEIGHT + edge.xx + edge.yy;
            self->samples[number] = dio_vec2_along(self->corner, middle, self->texel);
            dio_vec2 *modes = self->sampled[number];
            for (int n = 0; n < 3 * cage->rank; n++)
                modes[n / 3] = dio_vec2_along(
                    modes[n / 3], cage->modes[n / 3 * cage->vertex_count + corner[n % 3]],
                    (float)weights[n % 3]);
        }
}

static blend blend_at(const fitter *self, dio_vec2 at)
{
    float x = dio_clamp((at.x - self->corner.x) / self->size.x, 0, 0.9999F) * (float)self->columns;
    float y = dio_clamp((at.y - self->corner.y) / self->size.y, 0, 0.9999F) * (float)self->rows;
    int stride = self->columns + 1, first = (int)y * stride + (int)x;
    x -= floorf(x), y -= floorf(y);
    if (x + y <= 1) return (blend){{first, first + 1, first + stride}, {1 - x - y, x, y}};
    return (blend){{first + stride + 1, first + 1, first + stride}, {x + y - 1, 1 - y, 1 - x}};
}

static void lay_grid(fitter *self, int columns, int rows)
{
    const bake_cage *fine = &self->drawing->cage;
    self->columns = columns, self->rows = rows;
    bake_cage *grid = &self->grid;
    *grid = (bake_cage){.vertex_count = (columns + 1) * (rows + 1),
                        .rank = fine->rank,
                        .vertices = self->vertices,
                        .modes = self->modes,
                        .triangles = self->triangles,
                        .coefficients = fine->coefficients};
    uint32_t stride = (uint32_t)columns + 1;
    for (uint32_t i = 0; i < (uint32_t)grid->vertex_count; i++) {
        uint32_t x = i % stride, y = i / stride;
        self->vertices[i] = (dio_vec2){self->corner.x + self->size.x * (float)x / (float)columns,
                                       self->corner.y + self->size.y * (float)y / (float)rows};
        if (!x || !y || !has_ink(self, x - 1, y - 1)) continue;
        self->triangles[grid->triangle_count++] =
            (r2d_corners){{i - stride - 1, i - stride, i - 1}};
        self->triangles[grid->triangle_count++] = (r2d_corners){{i - stride, i, i - 1}};
    }
    for (int i = 0; i < self->sample_count; i++) self->blends[i] = blend_at(self, self->samples[i]);
}

static void add_term(fitter *self, const int *vertices, const float *weights, int count,
                     double price)
{
    for (int i = 0; i < count; i++)
        for (int k = 0; k < count; k++)
            self->normal[vertices[i]][vertices[k]] += price * weights[i] * weights[k];
}

/* Leaves the Cholesky factor of the normal equations below the diagonal. */
static void factor(fitter *self, double stiffness)
{
    static const float bend[] = {1, -2, 1}, twist[] = {1, -1, -1, 1};
    int count = self->grid.vertex_count, stride = self->columns + 1;
    double price = stiffness * self->total_weight / count, (*normal)[MOST_VERTICES] = self->normal;
    for (int i = 0; i < count; i++) memset(normal[i], 0, count * sizeof **normal);
    for (int i = 0; i < self->sample_count; i++)
        add_term(self, self->blends[i].vertex, self->blends[i].weight, 3, self->weights[i]);
    for (int i = 0; i < count; i++) {
        int x = i % stride, y = i / stride;
        if (x > 1) add_term(self, (int[]){i - 2, i - 1, i}, bend, 3, price);
        if (y > 1) add_term(self, (int[]){i - 2 * stride, i - stride, i}, bend, 3, price);
        if (x && y) add_term(self, (int[]){i - stride - 1, i - stride, i - 1, i}, twist, 4, price);
        /* Ink that lies on a line says nothing of the motion across it. */
        if (x) add_term(self, (int[]){i - 1, i}, twist, 2, 1e-3 * price);
        if (y) add_term(self, (int[]){i - stride, i}, twist, 2, 1e-3 * price);
    }
    for (int i = 0; i < count; i++)
        for (int k = 0; k <= i; k++) {
            double sum = normal[i][k];
            for (int j = 0; j < k; j++) sum -= normal[i][j] * normal[k][j];
            normal[i][k] = k < i ? sum / normal[k][k] : sqrt(fmax(sum, 1e-12));
        }
}

static void fit_mode(fitter *self, int mode)
{
    int count = self->grid.vertex_count;
    dio_point values[MOST_VERTICES] = {0};
    for (int i = 0; i < 3 * self->sample_count; i++) {
        const blend *of = &self->blends[i / 3];
        dio_point wanted = {self->sampled[i / 3][mode].x, self->sampled[i / 3][mode].y};
        values[of->vertex[i % 3]] = dio_point_along(values[of->vertex[i % 3]], wanted,
                                                    of->weight[i % 3] * self->weights[i / 3]);
    }
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < i; k++)
            values[i] = dio_point_along(values[i], values[k], -self->normal[i][k]);
        values[i] = dio_point_scale(values[i], 1 / self->normal[i][i]);
    }
    dio_vec2 *modes = self->modes + mode * count;
    for (int i = count - 1; i >= 0; i--) {
        for (int k = i + 1; k < count; k++)
            values[i] = dio_point_along(values[i], values[k], -self->normal[k][i]);
        values[i] = dio_point_scale(values[i], 1 / self->normal[i][i]);
        modes[i] = (dio_vec2){(float)values[i].x, (float)values[i].y};
    }
    for (int i = 0; i < self->sample_count; i++) {
        dio_vec2 slip = self->sampled[i][mode];
        for (int k = 0; k < 3; k++)
            slip =
                dio_vec2_along(slip, modes[self->blends[i].vertex[k]], -self->blends[i].weight[k]);
        self->slips[mode * self->sample_count + i] = slip;
    }
}

/* Step 0 is the view, and the last on each side is where the drawing has gone. */
static double probe(const bake_window *window, int step, int last)
{
    int side = step > 0;
    return (window->full[side] + window->gone[side]) / 2 * abs(step) / (last - 1);
}

static bool slips_at(fitter *self, double yaw, double pitch)
{
    bake_cage slips = {.vertex_count = self->sample_count,
                       .rank = self->grid.rank,
                       .vertices = self->still,
                       .modes = self->slips,
                       .coefficients = self->grid.coefficients};
    bake_place_cage(self->turnaround, &slips, yaw, pitch, self->placed);
    float sum = 0, worst = 0, square = self->texel * self->texel;
    if (self->turnaround->size.x > R2D_SMALL_WIDTH * self->texel) square /= 4;
    for (int i = 0; i < self->sample_count; i++) {
        float each = dio_vec2_dot(self->placed[i], tensor_times(self->edges[i], self->placed[i]));
        sum += each, worst = fmaxf(worst, each);
    }
    return sum > USUAL_SLIP * USUAL_SLIP * square * self->total_weight ||
           worst > WORST_SLIP * WORST_SLIP * square;
}

static bool slips_anywhere(fitter *self)
{
    const r2d_views *views = &self->turnaround->views;
    const bake_drawing *drawing = self->drawing;
    int across = YAW_PROBES / 2 - 1, up = views->pitch_count > 1 ? PITCH_PROBES / 2 - 1 : 0;
    for (int y = -up; y <= up; y++)
        for (int x = -across; x <= across; x++)
            if (slips_at(self,
                         bake_angle(self->turnaround, drawing->view, BAKE_YAW) +
                             probe(&drawing->windows[BAKE_YAW], x, YAW_PROBES / 2),
                         bake_angle(self->turnaround, drawing->view, BAKE_PITCH) +
                             probe(&drawing->windows[BAKE_PITCH], y, PITCH_PROBES / 2)))
                return true;
    return false;
}

static bool fit_grid(fitter *self)
{
    static const double stiffnesses[] = {0.003, 0.05, 1};
    for (size_t i = 0; i < DIO_COUNT(stiffnesses); i++) {
        factor(self, stiffnesses[i]);
        for (int mode = 0; mode < self->grid.rank; mode++) fit_mode(self, mode);
        if (slips_anywhere(self)) return false;
        if (bake_never_folds(self->turnaround, self->drawing, &self->grid)) return true;
    }
    return false;
}

static bool find_grid(fitter *self, int most_triangles)
{
    /* The cells are kept about square. */
    for (int columns = 1, rows = 1; columns <= MOST_CELLS && rows <= MOST_CELLS;) {
        lay_grid(self, columns, rows);
        if (self->grid.triangle_count > most_triangles) return false;
        if (fit_grid(self)) return true;
        bool wide = self->size.x / (float)columns * 1.5F > self->size.y / (float)rows;
        int *more = (wide && columns < MOST_CELLS) || rows == MOST_CELLS ? &columns : &rows;
        *more += 1 + (*more > 3);
    }
    return false;
}

static void *copy(dio_arena *arena, const void *items, int count, size_t size)
{
    void *kept = dio_arena_take(arena, (size_t)count, size);
    return kept ? memcpy(kept, items, (size_t)count * size) : NULL;
}

bake_cage bake_coarsen(const bake_turnaround *turnaround, const bake_drawing *drawing, int level,
                       dio_arena *arena)
{
    fitter *self = DIO_TAKE(arena, 1, fitter);
    if (!self) return drawing->cage;
    dio_cutout texels = bake_texels_of(drawing, level);
    self->turnaround = turnaround, self->drawing = drawing;
    self->texel = (float)(1 << level);
    self->corner = (dio_vec2){(float)texels.x - self->texel / 2, (float)texels.y - self->texel / 2};
    self->size = (dio_vec2){(float)(texels.image.width + 1) * self->texel,
                            (float)(texels.image.height + 1) * self->texel};
    dio_image *image = &self->texels;
    *image = (dio_image){texels.image.width + 2, texels.image.height + 2, NULL};
    image->pixels = DIO_TAKE(arena, image->width * image->height, dio_color);
    if (!image->pixels) return drawing->cage;
    const dio_cutout *own = &drawing->cutout;
    int side = 1 << level, step = 1 + (int)drawing->area / (side * side * AIMED_SAMPLES);
    dio_r2d_reduce(&own->image, own->image.width, own->x - texels.x + side,
                   own->y - texels.y + side, side, image, image->width);
    for (int i = 0; i < drawing->cage.triangle_count; i++)
        sample_triangle(self, drawing->cage.triangles[i].vertex, step);
    /* The cage hugs the ink, and so would cut off the blurred edge of a much smaller level. */
    if (!self->sample_count ||
        !find_grid(self, drawing->cage.triangle_count * (2 * level - 1) * 3 / 4))
        return drawing->cage;
    bake_cage grid = self->grid;
    grid.vertices = copy(arena, grid.vertices, grid.vertex_count, sizeof *grid.vertices);
    grid.modes = copy(arena, grid.modes, grid.vertex_count * grid.rank, sizeof *grid.modes);
    grid.triangles = copy(arena, grid.triangles, grid.triangle_count, sizeof *grid.triangles);
    return arena->failed ? drawing->cage : grid;
}
