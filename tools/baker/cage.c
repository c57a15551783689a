#include "baker/cage.h"

#include "baker/pairs.h"
#include "baker/proof.h"
#include "baker/unfold.h"

/* In pixels of a canvas 1024 on its longer side, as root mean squares over the poses: */
#define MODE_TOLERANCE 0.15F /* what the modes that are dropped may add up to */
#define MESH_TOLERANCE 0.7F  /* the slip of any one edge */
#define KEPT_VARIANCE 0.995
#define PIN_PLAY 1.0 /* square canvas pixels */

enum { YAW_POSES = 13, PITCH_POSES = 7, MAX_POSES = YAW_POSES * PITCH_POSES };

typedef struct maker {
    const bake_tracker *tracker;
    bake_mesh mesh;
    dio_vec2 *tracks; /* [site][stop] */
    int pose_count;
    bake_row shares[MAX_POSES];     /* of the stops, in each pose */
    bake_row mixes[R2D_MAX_MODES];  /* a mode is this sum of the shifts at the stops */
    bake_row drives[R2D_MAX_MODES]; /* and its amount is this sum of their shares */
    dio_arena arena;
} maker;

static double across_window(const bake_window *window, int number, int count)
{
    return count == 1
               ? 0
               : window->gone[0] + (window->gone[1] - window->gone[0]) * number / (count - 1);
}

static void choose_poses(maker *self)
{
    const bake_window *windows = self->tracker->drawing->windows;
    int pitches = self->tracker->turnaround->pitch_order ? PITCH_POSES : 1;
    self->pose_count = YAW_POSES * pitches;
    for (int i = 0; i < self->pose_count; i++)
        bake_shares(self->tracker, across_window(&windows[BAKE_YAW], i % YAW_POSES, YAW_POSES),
                    across_window(&windows[BAKE_PITCH], i / YAW_POSES, pitches), self->shares[i]);
}

static double sum_of_products(const double *a, const double *b, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

/* The mean products of the shifts at each two stops, over the sites where a slip shows. */
static void correlate(const maker *self, bake_row *products)
{
    int stops = self->tracker->stops;
    double total = 1e-9;
    for (int site = 0; site < self->mesh.site_count; site++) {
        const dio_vec2 *track = self->tracks + site * stops;
        double weight = self->mesh.sites[site].notice.xx + self->mesh.sites[site].notice.yy;
        total += weight;
        for (int a = 0; a < stops && weight > 0; a++)
            for (int b = 0; b <= a; b++)
                products[a][b] +=
                    weight * ((double)track[a].x * track[b].x + (double)track[a].y * track[b].y);
    }
    for (int a = 0; a < stops; a++)
        for (int b = 0; b <= a; b++) products[b][a] = products[a][b] /= total;
    /* A pin may need modes that nothing else does. */
    for (int i = 0; i < 4; i++)
        for (int steps = 1; steps <= BAKE_REACH && bake_meets(self->tracker, i / 2, i % 2);
             steps++) {
            int stop = bake_stop(self->tracker, i / 2, i % 2 ? steps : -steps);
            products[stop][stop] += PIN_PLAY;
        }
}

/* The SVD of the sites' shifts over the poses. Those are shares * tracks, so it is enough to
 * decompose the shares times a square root of the tracks' correlation. A mode is scaled to the
 * pixels that it moves, so its amount is about 1. */
static void find_modes(maker *self, double tolerance)
{
    int stops = self->tracker->stops;
    bake_row products[BAKE_MAX_UNKNOWNS] = {0}, axes[BAKE_MAX_UNKNOWNS], v[BAKE_MAX_UNKNOWNS],
             spreads = {0}, values = {0};
    bake_row moves[MAX_POSES] = {0};
    correlate(self, products);
    bake_decompose(products, stops, stops, spreads, axes);
    for (int pose = 0; pose < self->pose_count; pose++)
        for (int n = 0; n < stops; n++)
            for (int i = 0; i < stops; i++)
                moves[pose][n] +=
                    self->shares[pose][i] * axes[i][n] * sqrt(spreads[n] / self->pose_count);
    bake_decompose(moves, self->pose_count, stops, values, v);

    double left = sum_of_products(values, values, stops),
           allowed = fmin(left * (1 - KEPT_VARIANCE), tolerance * tolerance);
    int rank = 0;
    for (; rank < DIO_MIN(stops, R2D_MAX_MODES) && left > fmax(allowed, 1e-6); rank++) {
        for (int i = 0; i < stops; i++) {
            for (int pose = 0; pose < self->pose_count; pose++)
                self->mixes[rank][i] += moves[pose][rank] / values[rank] * self->shares[pose][i] /
                                        sqrt(self->pose_count);
            for (int n = 0; n < stops; n++)
                self->drives[rank][i] += axes[i][n] * sqrt(spreads[n]) * v[n][rank] / values[rank];
        }
        left -= values[rank] * values[rank];
    }
    self->mesh.rank = rank;
}

static void pin_sites(maker *self)
{
    const bake_turnaround *turnaround = self->tracker->turnaround;
    for (size_t i = 0; i < turnaround->marks.count; i++) {
        const bake_drawing *mark = &turnaround->marks.items[i];
        if (*mark->label.mark.text && bake_is_mark_of(mark, self->tracker->drawing))
            bake_pin_site(&self->mesh, mark->centre);
    }
}

static bool track_sites(maker *self, double tolerance)
{
    bake_mesh *mesh = &self->mesh;
    int stops = self->tracker->stops;
    pin_sites(self);
    self->tracks = DIO_TAKE(&self->arena, mesh->site_count * stops, dio_vec2);
    if (!self->tracks) return false;
    for (int i = 0; i < mesh->site_count; i++)
        bake_track(self->tracker, bake_to_canvas(mesh->sketch, mesh->sites[i].x, mesh->sites[i].y),
                   self->tracks + i * stops);
    find_modes(self, tolerance);
    dio_vec2 *mode = mesh->site_modes =
        DIO_TAKE(&self->arena, mesh->site_count * mesh->rank, dio_vec2);
    for (int site = 0; mode && site < mesh->site_count; site++)
        for (int n = 0; n < mesh->rank; n++, mode++)
            for (int i = 0; i < stops; i++)
                *mode =
                    dio_vec2_along(*mode, self->tracks[site * stops + i], (float)self->mixes[n][i]);
    return mode != NULL;
}

static bool unfold(maker *self, const float *coefficients)
{
    const bake_tracker *tracker = self->tracker;
    const bake_window *windows = tracker->drawing->windows;
    int rank = self->mesh.rank;
    bake_poses poses = {(YAW_POSES - 1) * BAKE_POSE_STRIDE + 1,
                        (self->pose_count / YAW_POSES - 1) * BAKE_POSE_STRIDE + 1, NULL};
    poses.amounts = DIO_TAKE(&self->arena, poses.columns * poses.rows * rank, float);
    bake_meetings meetings = bake_find_meetings(tracker, &self->mesh, coefficients, &self->arena);
    if (self->arena.failed) return false;
    for (int i = 0; i < poses.columns * poses.rows; i++)
        bake_amounts(tracker->turnaround, coefficients, rank,
                     tracker->routes[BAKE_YAW].angle +
                         across_window(&windows[BAKE_YAW], i % poses.columns, poses.columns),
                     tracker->routes[BAKE_PITCH].angle +
                         across_window(&windows[BAKE_PITCH], i / poses.columns, poses.rows),
                     poses.amounts + i * rank);
    return bake_unfold(&self->mesh, &poses, &meetings, &self->arena);
}

static bool write_coefficients(const maker *self, bake_cage *cage)
{
    const bake_tracker *tracker = self->tracker;
    int features = tracker->turnaround->feature_count,
        harmonics = 2 * tracker->turnaround->yaw_order + 1;
    cage->rank = self->mesh.rank;
    cage->coefficients = DIO_TAKE(&cage->arena, cage->rank * features, float);
    if (!cage->coefficients) return false;
    for (int i = 0; i < cage->rank * features; i++) {
        double sum = 0;
        for (int stop = 0; stop < tracker->stops; stop++)
            sum += self->drives[i / features][stop] *
                   tracker->routes[BAKE_YAW].curves[stop % BAKE_STOPS][i % harmonics] *
                   tracker->routes[BAKE_PITCH].curves[stop / BAKE_STOPS][i % features / harmonics];
        cage->coefficients[i] = (float)sum;
    }
    return true;
}

/* Keeps the inked triangles and their vertices. The mesh was opened at sampled angles, with a
 * margin; should that prove too little, it is stiffened. */
static bool write_cage(maker *self, bake_cage *cage)
{
    const bake_mesh *mesh = &self->mesh;
    int rank = mesh->rank;
    int *numbers = DIO_TAKE(&self->arena, mesh->vertex_count, int),
        *kept = DIO_TAKE(&self->arena, mesh->vertex_count, int);
    cage->vertices = DIO_TAKE(&cage->arena, mesh->vertex_count, dio_vec2);
    cage->modes = DIO_TAKE(&cage->arena, mesh->vertex_count * rank, dio_vec2);
    cage->triangles = DIO_TAKE(&cage->arena, mesh->triangle_count, r2d_corners);
    if (self->arena.failed || cage->arena.failed) return false;
    for (int n = 0; n < mesh->triangle_count; n++) {
        for (int i = 0; i < 3 && mesh->inked[n]; i++) {
            uint32_t vertex = mesh->triangles[n].vertex[i];
            if (!numbers[vertex])
                kept[cage->vertex_count] = (int)vertex, numbers[vertex] = ++cage->vertex_count;
            cage->triangles[cage->triangle_count].vertex[i] = numbers[vertex] - 1;
        }
        cage->triangle_count += mesh->inked[n];
    }
    for (;; bake_stiffen(mesh, mesh->modes)) {
        for (int v = 0; v < cage->vertex_count; v++) {
            cage->vertices[v] = bake_vertex_position(mesh, kept[v]);
            for (int n = 0; n < rank; n++)
                cage->modes[n * cage->vertex_count + v] = mesh->modes[kept[v] * rank + n];
        }
        if (bake_never_folds(self->tracker->turnaround, self->tracker->drawing, cage)) return true;
    }
}

bool bake_make_cage(const bake_tracker *tracker, bake_cage *cage)
{
    maker self = {.tracker = tracker};
    const bake_sketch *sketch = &tracker->sketches[tracker->drawing->view];
    dio_vec2 size = tracker->turnaround->size;
    int drawn = tracker->turnaround->desc->size; /* a small picture hides a larger slip */
    float pixel = fmaxf(fmaxf(fmaxf(size.x, size.y), 512) / 1024, drawn ? size.x / drawn : 0);
    choose_poses(&self);
    bool made =
        bake_find_sites(&self.mesh, sketch, &self.arena) &&
        track_sites(&self, MODE_TOLERANCE * pixel) &&
        bake_triangulate(&self.mesh, MESH_TOLERANCE * pixel, BAKE_MOST_VERTICES, &self.arena) &&
        write_coefficients(&self, cage) && unfold(&self, cage->coefficients) &&
        write_cage(&self, cage);
    dio_arena_release(&self.arena);
    return made;
}

void bake_place_cage(const bake_turnaround *turnaround, const bake_cage *cage, double yaw,
                     double pitch, dio_vec2 *places)
{
    float amounts[R2D_MAX_MODES];
    bake_amounts(turnaround, cage->coefficients, cage->rank, yaw, pitch, amounts);
    for (int v = 0; v < cage->vertex_count; v++) places[v] = cage->vertices[v];
    for (int n = 0; n < cage->rank; n++)
        for (int v = 0; v < cage->vertex_count; v++)
            places[v] =
                dio_vec2_along(places[v], cage->modes[n * cage->vertex_count + v], amounts[n]);
}

dio_vec2 bake_place_point(const bake_turnaround *turnaround, const bake_cage *cage, double yaw,
                          double pitch, dio_vec2 point)
{
    dio_vec2 places[BAKE_MOST_VERTICES], found = point;
    bake_place_cage(turnaround, cage, yaw, pitch, places);
    float most_inward = -INFINITY;
    for (int n = 0; n < cage->triangle_count; n++) {
        dio_vec2 drawn[3], placed[3];
        for (int i = 0; i < 3; i++) {
            drawn[i] = cage->vertices[cage->triangles[n].vertex[i]];
            placed[i] = places[cage->triangles[n].vertex[i]];
        }
        float weights[3] = {0}, inward = bake_weigh_corners(drawn, point, weights);
        if (inward > most_inward) most_inward = inward, found = bake_mix_corners(placed, weights);
    }
    return found;
}
