/* Views that are far apart, or drawn by hand, cannot say which point of one is which in the next.
 * So no point is given one path: each shares its ink among all the paths through it. A path starts
 * with more if it meets like colours. Then, round after round, the paths through each point of each
 * view are scaled until they carry that point's ink (iterative proportional fitting). A club that
 * is long in one view and a dot in the next thus gets paths of every speed through the dot. Between
 * rounds, neighbouring paths are mixed and the strong favoured, so a leg goes where its foot does.
 */
#include "baker/paths.h"

#include "baker/blur.h"

#include <float.h>
#include <string.h>

/* Shares of the most ink that a view has in any point: */
#define FAINT 0.03F  /* no path needs to meet less */
#define SLACK 0.007F /* what paths may carry where the view has nothing */

#define WORST_COLOR 0.3F
#define LIGHT_WEIGHT 0.7F /* to that of hue; light changes as a thing turns */
/* Blurs, in points. Loads are blurred more than the ink that they must match, which sharpens them.
 */
#define TONE_BLUR 0.8F
#define CARRIED_BLUR 1.7F
#define MIXING_SIDEWAYS 1.4F
#define MIXING_UPRIGHT 3.0F

enum { ROUNDS = 8, INFLATING_ROUNDS = 40 };

typedef struct scrutiny {
    float side;     /* of the picture, in points */
    float softness; /* the points by which two views may disagree */
    float color_cost;
} scrutiny;

static scrutiny scrutiny_of(const bake_paths *self)
{
    return self->witnesses->exact ? (scrutiny){.side = 76, .softness = 0.4F, .color_cost = 10}
                                  : (scrutiny){.side = 48, .softness = 1.15F, .color_cost = 5};
}

static void lay_out(bake_paths *self)
{
    const bake_witnesses *witnesses = self->witnesses;
    dio_vec2 low = {FLT_MAX, FLT_MAX}, high = {-FLT_MAX, -FLT_MAX};
    for (int i = 0; i < witnesses->count; i++)
        bake_widen_to_ink(&low, &high, witnesses->sketches[i]);
    float axis = witnesses->orbit.axis_x, reach = fmaxf(axis - low.x, high.x - axis),
          spacing = fmaxf(high.y - low.y, 1.8F * reach) / scrutiny_of(self).side;
    self->sketch = bake_blank_sketch(self->arena, (dio_vec2){axis - reach, low.y},
                                     (dio_vec2){axis + reach, high.y},
                                     fmaxf(spacing, witnesses->sketches[0]->spacing));
    self->width = self->sketch.picture.width;
    self->point_count = self->width * self->sketch.picture.height;
}

/* A point has the more ink the further it is inside the outline: the root of the solution of
 * Poisson's equation, which for a disc is a ball's thickness. */
static void weigh_ink(bake_path_view *in, float softness, dio_arena *arena)
{
    const shade *pixels = in->sketch.picture.pixels;
    float *ink = in->ink, solid = 0.4F * bake_densest(&in->sketch.picture), most = FLT_MIN;
    for (int round = 0; round < INFLATING_ROUNDS; round++)
        for (int at = in->width; at < in->count - in->width; at++) {
            if (pixels[at][3] <= solid) continue;
            float around = ink[at - 1] + ink[at + 1] + ink[at - in->width] + ink[at + in->width];
            ink[at] += 1.7F * ((around + 1) / 4 - ink[at]);
        }
    for (int at = 0; at < in->count; at++) ink[at] = sqrtf(fmaxf(ink[at], 0));
    bake_blur(ink, in->width, in->count, softness, arena);
    for (int at = 0; at < in->count; at++) most = DIO_MAX(most, ink[at]);
    for (int at = 0; at < in->count; at++) ink[at] = ink[at] / most + SLACK, in->total += ink[at];
}

static void find_tones(const bake_path_view *in, dio_arena *arena)
{
    memcpy(in->tones, in->sketch.picture.pixels, in->count * sizeof(shade));
    bake_blur_picture(&(bake_picture){in->width, in->sketch.picture.height, in->tones}, TONE_BLUR,
                      arena);
    for (shade *tone = in->tones; tone < in->tones + in->count; tone++) {
        *tone /= (*tone)[3] + 1e-4F;
        float light = ((*tone)[0] + (*tone)[1] + (*tone)[2]) / 3;
        *tone -= light;
        (*tone)[3] = LIGHT_WEIGHT * light;
    }
}

static void prepare_view(bake_paths *self, int witness)
{
    bake_path_view *in = &self->views[witness];
    in->sketch = bake_shrink(self->arena, self->witnesses->sketches[witness], self->sketch.spacing);
    in->turn = direction_of(self->witnesses->yaws[witness]);
    in->width = in->sketch.picture.width, in->count = in->width * in->sketch.picture.height;
    in->ink = DIO_TAKE(self->arena, in->count, float);
    in->carried = DIO_TAKE(self->arena, in->count, float);
    in->tones = DIO_TAKE(self->arena, in->count, shade);
    in->points = DIO_TAKE(self->arena, self->point_count * self->width, int);
    if (self->arena->failed) return;
    weigh_ink(in, scrutiny_of(self).softness, self->arena);
    find_tones(in, self->arena);
}

static float speed_of(const bake_paths *self, int number)
{
    return (float)(self->width - 1 - 2 * number) / 2 * self->sketch.spacing;
}

dio_vec2 bake_follow_path(const bake_paths *self, const bake_path_view *in, int number,
                          float *speed)
{
    int point = number / self->width;
    *speed = speed_of(self, number % self->width);
    return bake_go_round(self->witnesses->orbit, in->turn,
                         bake_to_canvas(&self->sketch, point % self->width, point / self->width),
                         speed);
}

/* From 0 to 1, by the colours that a path meets in views that are next to each other. */
static float likeness_of(const bake_paths *self, int path)
{
    static const int pairs[BAKE_MOST_WITNESSES][2] = {{0, 1}, {0, 2}, {1, 3}, {2, 3}};
    int count = self->witnesses->count == BAKE_MOST_WITNESSES ? BAKE_MOST_WITNESSES : 1;
    float unlike = 0;
    for (int i = 0; i < count && pairs[i][1] < self->witnesses->count; i++) {
        const bake_path_view *a = &self->views[pairs[i][0]], *b = &self->views[pairs[i][1]];
        shade change = a->tones[a->points[path]] - b->tones[b->points[path]];
        unlike += DIO_MIN(sqrtf(shade_dot(change, change)), WORST_COLOR) / (float)count;
    }
    /* Nearly e to the minus cost. */
    float root = 1 / (1 + scrutiny_of(self).color_cost * unlike / 8);
    root *= root, root *= root;
    return root * root;
}

static void list_paths(bake_paths *self, int x, int y)
{
    dio_vec2 start = bake_to_canvas(&self->sketch, x, y);
    for (int number = 0; number < self->width; number++) {
        int path = self->count, i = 0;
        float load = 1;
        for (; i < self->witnesses->count; i++) {
            const bake_path_view *in = &self->views[i];
            float speed = speed_of(self, number);
            in->points[path] = bake_nearest_point(
                &in->sketch, bake_go_round(self->witnesses->orbit, in->turn, start, &speed));
            if (i < 2 && in->ink[in->points[path]] < FAINT) break;
            load *= in->ink[in->points[path]];
        }
        if (i < self->witnesses->count) continue;
        self->likeness[path] = likeness_of(self, path);
        self->loads[path] = self->likeness[path] * sqrtf(load);
        self->numbers[self->count++] = (y * self->width + x) * self->width + number;
    }
}

void bake_add_up_paths(const bake_paths *self, const bake_path_view *in)
{
    float total = FLT_MIN;
    memset(in->carried, 0, in->count * sizeof *in->carried);
    for (int path = 0; path < self->count; path++)
        in->carried[in->points[path]] += self->loads[path];
    bake_blur(in->carried, in->width, in->count, CARRIED_BLUR, self->arena);
    for (int at = 0; at < in->count; at++) total += in->carried[at];
    for (int at = 0; at < in->count; at++) in->carried[at] = in->carried[at] / total * in->total;
}

/* All views act at once, so that none has the last word, and each by the root of its wish. */
static void balance(const bake_paths *self)
{
    const bake_path_view *end = self->views + self->witnesses->count;
    for (const bake_path_view *in = self->views; in < end; in++) bake_add_up_paths(self, in);
    for (const bake_path_view *in = self->views; in < end; in++) {
        float *wishes = in->carried;
        for (int at = 0; at < in->count; at++)
            wishes[at] = sqrtf((in->ink[at] + SLACK) / (in->carried[at] + SLACK));
        for (int path = 0; path < self->count; path++)
            self->loads[path] *= wishes[in->points[path]];
    }
}

static void mix_paths(const bake_paths *self, float *by_number)
{
    int count = self->point_count * self->width;
    float most = FLT_MIN;
    memset(by_number, 0, count * sizeof *by_number);
    for (int path = 0; path < self->count; path++) most = DIO_MAX(most, self->loads[path]);
    /* No load gets so small that it is slow to compute with. */
    for (int path = 0; path < self->count; path++)
        by_number[self->numbers[path]] = self->loads[path] / most + 1e-12F;
    bake_blur(by_number, self->width, count, MIXING_SIDEWAYS, self->arena);
    bake_blur_along(by_number, count, self->width * self->width, MIXING_UPRIGHT, self->arena);
    for (int path = 0; path < self->count; path++) {
        float load = by_number[self->numbers[path]];
        self->loads[path] = load * sqrtf(sqrtf(load * self->likeness[path]));
    }
}

bake_paths bake_find_paths(const bake_witnesses *witnesses, dio_arena *arena)
{
    bake_paths self = {witnesses, .arena = arena};
    lay_out(&self);
    for (int i = 0; i < witnesses->count; i++) prepare_view(&self, i);
    int most = self.point_count * self.width;
    self.numbers = DIO_TAKE(arena, most, int);
    self.loads = DIO_TAKE(arena, most, float);
    self.likeness = DIO_TAKE(arena, most, float);
    float *by_number = DIO_TAKE(arena, most, float);
    for (int at = 0; at < self.point_count && !arena->failed; at++)
        list_paths(&self, at % self.width, at / self.width);
    for (int round = 0; round < ROUNDS && !arena->failed; round++) {
        if (round && round % 2 == 0) mix_paths(&self, by_number);
        balance(&self);
    }
    return self;
}
