/* One mesh can neither pass over itself nor show what its drawing hides. So each slab of a view
 * becomes a drawing of its own, which goes round at its own speeds, and both views stay on show for
 * nearly all the way between them. The runtime stacks the nearer view over the other, which then
 * fills only what the nearer does not have: the far leg, or the body behind a hand. */
#include "baker/pieces.h"

#include "baker/blur.h"
#include "baker/cage.h"
#include "baker/resize.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Shares of the way to the next view, between which a view that lies behind fades out. */
#define FULL_UNTIL 0.76
#define GONE_BY 0.8
#define NARROWEST 0.27F    /* of its width, to which what turns away is squeezed */
#define THICKEST_LIMB 2.7F /* its radius, in points of the sweep */
#define OPAQUE 250

enum { SLOTS = BAKE_MOST_SLABS + 1 }; /* the last is for a shadow */

typedef struct cutter {
    bake_turnaround *turnaround;
    const bake_sweep_desc *sweep;
    bake_drawing (*pieces)[SLOTS]; /* by view; some may be empty */
    atomic_bool out_of_memory;
} cutter;

/* The swept point that a pixel goes with: one that is near it and like it; or -1. */
static int point_of(const bake_sketch *sketch, const uint8_t *owners, dio_vec2 place,
                    dio_color color)
{
    const bake_picture *picture = &sketch->picture;
    dio_vec2 at = bake_to_lattice(sketch, place);
    shade own = bake_unpack(color | 0xff000000) * ((float)(color >> 24) / 255);
    int best = -1;
    float least = INFINITY;
    for (int reach = 1; reach < BAKE_SKETCH_MARGIN && best < 0; reach += 2)
        for (int y = (int)(at.y + 0.5F) - reach; y <= (int)(at.y + 0.5F) + reach; y++)
            for (int x = (int)(at.x + 0.5F) - reach; x <= (int)(at.x + 0.5F) + reach; x++) {
                int point = y * picture->width + x;
                if (owners[point] == BAKE_NO_SLAB) continue;
                shade change = picture->pixels[point] - own;
                dio_vec2 away = {(float)x - at.x, (float)y - at.y};
                float cost = dio_vec2_dot(away, away) + 20 * shade_dot(change, change);
                if (cost < least) least = cost, best = point;
            }
    return best;
}

/* Stacked, the pieces are the drawing: a pixel is in more than one only if it is opaque. */
static bool share_pixels(const bake_drawing *whole, const bake_sketch *sketch,
                         const bake_slabs *slabs, bake_drawing *pieces)
{
    const dio_cutout *from = &whole->cutout;
    int width = from->image.width, count = width * from->image.height;
    for (int i = 0; i < slabs->count; i++) {
        pieces[i].cutout = *from;
        pieces[i].cutout.image.pixels = calloc(count, sizeof(dio_color));
        if (!pieces[i].cutout.image.pixels) return false;
    }
    for (int at = 0; at < count; at++) {
        dio_color color = from->image.pixels[at];
        if (!(color >> 24)) continue;
        int x = from->x + at % width, y = from->y + at / width,
            point = point_of(sketch, slabs->owners, (dio_vec2){(float)x + 0.5F, (float)y + 0.5F},
                             color),
            owner = point < 0 ? 0 : slabs->owners[point];
        pieces[owner].cutout.image.pixels[at] = color;
        for (int i = 0; i < owner && color >> 24 >= OPAQUE; i++) {
            int source = slabs->slabs[i].sources[point];
            if (source >= 0)
                pieces[i].cutout.image.pixels[at] =
                    source == point ? color : slabs->slabs[i].patches[point];
        }
    }
    return true;
}

typedef struct run {
    float sum, weight;
    int end;
} run;

/* The least change to a row's shifts, mostly to those without ink, that keeps its points in order.
 * Neighbouring runs that are out of order are pooled, and go to their mean place. */
static void keep_order(const shade *pixels, int count, float spacing, dio_vec2 *shifts, run *runs)
{
    float slack = (1 - NARROWEST) * spacing;
    int last = -1;
    for (int x = 0; x < count; x++) {
        float weight = pixels[x][3] + 1e-3F;
        runs[++last] = (run){weight * (shifts[x].x + slack * (float)x), weight, x + 1};
        for (; last > 0 &&
               runs[last - 1].sum * runs[last].weight > runs[last].sum * runs[last - 1].weight;
             last--)
            runs[last - 1] = (run){runs[last - 1].sum + runs[last].sum,
                                   runs[last - 1].weight + runs[last].weight, runs[last].end};
    }
    for (int i = 0, x = 0; i <= last; i++)
        for (; x < runs[i].end; x++) shifts[x].x = runs[i].sum / runs[i].weight - slack * (float)x;
}

static float speed_at(const bake_sketch *swept, const float *speeds, dio_vec2 place)
{
    int width = swept->picture.width;
    bake_taps taps = bake_taps_at(width, swept->picture.height, bake_to_lattice(swept, place));
    const float *upper = speeds + taps.first, *lower = upper + width;
    return dio_lerp(dio_lerp(upper[0], upper[1], taps.across),
                    dio_lerp(lower[0], lower[1], taps.across), taps.down);
}

/* A round limb keeps its width as it turns, though the side that was drawn gets narrower. This is
 * how far each point must move out to make up for a quarter turn. NULL if the arena fails. */
static float *find_swelling(const bake_sketch *sketch, float thickest, dio_arena *arena)
{
    int width = sketch->picture.width, count = width * sketch->picture.height;
    float *swelling = DIO_TAKE(arena, count, float), *weights = DIO_TAKE(arena, count, float);
    if (arena->failed) return NULL;
    for (int left = 0, right; left < count; left = right + 1) {
        for (right = left; right < count && sketch->picture.pixels[right][3] > 0.5F;) right++;
        float radius = (float)(right - left) / 2;
        for (int at = left; at < right; at++) {
            float across = ((float)(at - left) + 0.5F) / radius - 1;
            swelling[at] = fminf(radius * sketch->spacing, thickest) * across;
            weights[at] = 1;
        }
    }
    bake_spread(swelling, weights, width, count, 1, arena);
    return swelling;
}

/* A piece swells halfway. At the next view it lies behind, and must not stick out. */
static dio_vec2 *find_shifts(const cutter *self, int view, const float *speeds,
                             const bake_sketch *sketch, double degrees, bool swells,
                             dio_arena *arena)
{
    int width = sketch->picture.width;
    dio_vec2 *shifts = DIO_TAKE(arena, width * sketch->picture.height, dio_vec2),
             turn = direction_of(degrees);
    run *runs = DIO_TAKE(arena, width, run);
    const bake_sketch *swept = &self->sweep->views[view].sketch;
    const float *swelling =
        swells ? find_swelling(sketch, THICKEST_LIMB * swept->spacing, arena) : NULL;
    for (int y = 0; y < sketch->picture.height && !arena->failed; y++) {
        for (int x = 0; x < width; x++) {
            dio_vec2 place = bake_to_canvas(sketch, x, y);
            float speed = speed_at(swept, speeds, place);
            shifts[y * width + x] =
                dio_vec2_sub(bake_go_round(self->sweep->orbit, turn, place, &speed), place);
            if (swelling) shifts[y * width + x].x += (1 - turn.x) * swelling[y * width + x];
        }
        keep_order(sketch->picture.pixels + y * width, width, sketch->spacing, shifts + y * width,
                   runs);
    }
    return shifts;
}

static bool move_piece(const cutter *self, bake_drawing *piece, const float *speeds)
{
    const bake_turnaround *turnaround = self->turnaround;
    dio_arena arena = {0};
    int view = piece->view;
    bake_sketch *sketches = DIO_TAKE(&arena, turnaround->view_count, bake_sketch);
    bake_series alone = *turnaround->series.items;
    alone.in_view = DIO_TAKE(&arena, turnaround->view_count, bake_drawing *);
    if (arena.failed) return dio_arena_release(&arena);
    alone.in_view[view] = piece;
    bake_sketch *sketch = &sketches[view];
    *sketch = bake_make_sketch(&arena, &piece->cutout,
                               DIO_MAX((int)self->sweep->views[view].sketch.spacing, 1));
    piece->windows[BAKE_YAW] = (bake_window){0};
    for (int side = 0, step = -1; side < 2 && !arena.failed; side++, step += 2) {
        if (bake_step(turnaround, view, BAKE_YAW, step) == R2D_NONE) continue;
        double span = bake_span(turnaround, view, BAKE_YAW, step);
        piece->windows[BAKE_YAW].full[side] = FULL_UNTIL * span;
        piece->windows[BAKE_YAW].gone[side] = GONE_BY * span;
        sketch->flows[BAKE_YAW][side] =
            find_shifts(self, view, speeds, sketch, span, false, &arena);
        sketch->bows[side] = find_shifts(self, view, speeds, sketch, span / 2, true, &arena);
    }
    bake_tracker tracker;
    if (!arena.failed) bake_start_tracker(&tracker, turnaround, &alone, sketches, view);
    bool made = !arena.failed && bake_make_cage(&tracker, &piece->cage);
    return dio_arena_release(&arena) && made;
}

static void cut_job(void *context, int view, int worker)
{
    (void)worker;
    cutter *self = context;
    const bake_drawing *whole = self->turnaround->series.items->in_view[view];
    bake_drawing *pieces = self->pieces[view];
    dio_arena arena = {0};
    bake_slabs slabs = bake_find_slabs(self->sweep, view, &arena);
    for (int i = 0; i < slabs.count; i++) {
        pieces[i] = *whole;
        pieces[i].original = R2D_NONE, pieces[i].piece = i + 1, pieces[i].cutout = (dio_cutout){0};
    }
    bool sound =
        !arena.failed && share_pixels(whole, &self->sweep->views[view].sketch, &slabs, pieces);
    dio_vec2 size = self->turnaround->size;
    for (int i = 0; i < slabs.count && sound; i++) {
        dio_cutout_trim(&pieces[i].cutout, (int)ceilf(size.x), (int)ceilf(size.y));
        if (!pieces[i].cutout.image.width) continue;
        bake_measure(&pieces[i]);
        sound = move_piece(self, &pieces[i], slabs.slabs[i].speeds);
    }
    if (!dio_arena_release(&arena) || !sound) self->out_of_memory = true;
}

bool bake_cut_into_pieces(bake_turnaround *turnaround, const bake_sweep_desc *sweep, dio_pool *pool)
{
    int views = turnaround->view_count;
    bake_drawing(*pieces)[SLOTS] = calloc(views, sizeof *pieces);
    if (!pieces) return false;
    cutter self = {turnaround, sweep, .pieces = pieces};
    dio_pool_run(pool, cut_job, &self, views);

    for (size_t i = 0; i < turnaround->drawings.count; i++) {
        bake_drawing *old = &turnaround->drawings.items[i];
        old->original = R2D_NONE;
        if (old->label.shadow)
            pieces[old->view][SLOTS - 1] = *old;
        else
            dio_image_free(&old->cutout.image);
    }
    free(turnaround->drawings.items);
    turnaround->drawings.items = *pieces;
    turnaround->drawings.count = 0;
    turnaround->drawings.capacity = (size_t)views * SLOTS;
    for (int i = 0; i < views * SLOTS; i++) {
        bake_drawing *kept = &turnaround->drawings.items[turnaround->drawings.count];
        if (!turnaround->drawings.items[i].cutout.image.pixels) continue;
        *kept = turnaround->drawings.items[i];
        if (!turnaround->drawings.count++ || kept[-1].view != kept->view || kept->label.shadow)
            turnaround->series.items[kept->part].in_view[kept->view] =
                turnaround->parts.items[kept->part].in_view[kept->view] = kept;
    }
    return !self.out_of_memory;
}
