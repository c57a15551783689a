/* Order among things that no single depth describes.
 *
 * Things are taken as they are listed, and before each go those that overlap it in the frame and
 * stand behind it: a depth-first topological sort. A grid of buckets over the view finds them. Two
 * points, or two tiles, are right as listed, so each kind has its own grid, which one of that kind
 * reads only up to itself.
 *
 * A figure is wholly in front of a wall or wholly behind it, by the side that its foot is on, so a
 * wall never cuts one that brushes past. Where the wall goes on in another piece, the figure is on
 * the same side of that. A world parts one that stands in a doorway before it gets here. */
#include "base/array.h"
#include "gfx/footprint.h"

#include <diorama/math.h>

#include <stdlib.h>
#include <string.h>

enum { POINTS, TILES, OTHERS, KINDS };
enum { MAX_SIDE = 64, MAX_WALL_PIECES = 8, LOOK_BACK = 8 };

/* Why one thing goes before another. A circle is broken at a reason that is only listed. */
typedef enum reason { NO_REASON, LISTED, BEHIND } reason;

typedef struct box {
    int left, top, right, bottom;
} box;

typedef struct thing {
    dio_standing is;
    float left, right;          /* of its footprint */
    float far, near, thickness; /* bounds on the y of its middle line, and on its depth */
    box buckets;
    int kind;
    bool visited;
} thing;

typedef struct visit {
    uint32_t thing;
    int bucket;     /* counts through the buckets that it covers, in each grid */
    uint32_t entry; /* how far that bucket has been read */
} visit;

struct dio_sorter {
    DIO_ARRAY(thing) things;
    DIO_ARRAY(uint32_t) starts, heads, entries, result;
    DIO_ARRAY(visit) stack;
    int side;
    dio_vec2 per_unit;
};

dio_sorter *dio_sorter_create(void)
{
    return calloc(1, sizeof(dio_sorter));
}

void dio_sorter_destroy(dio_sorter *sorter)
{
    if (!sorter) return;
    void *owned[] = {sorter->things.items,  sorter->starts.items, sorter->heads.items,
                     sorter->entries.items, sorter->result.items, sorter->stack.items};
    for (size_t i = 0; i < DIO_COUNT(owned); i++) free(owned[i]);
    free(sorter);
}

static int line_of(const dio_sorter *s, float at, float per_unit)
{
    return (int)dio_clamp(at * per_unit, 0, (float)s->side - 1);
}

static int bucket_of(const dio_sorter *s, int kind, int x, int y)
{
    return (kind * s->side + y) * s->side + x;
}

/* How far apart two footprints may be and still count as one wall. */
static float slack_of(const thing *wall)
{
    return 1 + (wall->right - wall->left) / 24;
}

static void measure_depth(thing *it)
{
    const float rounding = 0.125F; /* also more than what compare_footprints takes for a tie */
    const dio_footprint *footprint = it->is.footprint;
    it->far = INFINITY, it->near = -INFINITY;
    for (int i = 0; i < footprint->count; i++) {
        dio_footprint_knot knot = footprint->knots[i];
        float middle = it->is.foot.y + (knot.front + knot.back) / 2 * it->is.scale.y;
        it->far = DIO_MIN(it->far, middle - rounding);
        it->near = DIO_MAX(it->near, middle + rounding);
        it->thickness = DIO_MAX(it->thickness, fabsf((knot.front - knot.back) * it->is.scale.y));
    }
}

static thing describe(const dio_sorter *s, const dio_standing *given)
{
    thing it = {.is = *given, .kind = POINTS};
    if (it.is.scale.x == 0 || it.is.scale.y == 0) it.is.scale = (dio_vec2){1, 1};
    float margin = 0;
    if (given->footprint && given->footprint->count > 0) {
        const dio_footprint *footprint = given->footprint;
        float first = it.is.foot.x + footprint->knots[0].x * it.is.scale.x;
        float last = it.is.foot.x + footprint->knots[footprint->count - 1].x * it.is.scale.x;
        it.left = DIO_MIN(first, last);
        it.right = DIO_MAX(first, last);
        measure_depth(&it);
        it.kind = given->in_order ? TILES : OTHERS;
        margin = slack_of(&it);
    }
    dio_rect b = given->bounds;
    if (b.w > 0 && b.h > 0)
        it.buckets = (box){line_of(s, b.x - margin, s->per_unit.x), line_of(s, b.y, s->per_unit.y),
                           line_of(s, b.x + b.w + margin, s->per_unit.x) + 1,
                           line_of(s, b.y + b.h + margin, s->per_unit.y) + 1};
    return it;
}

/* Counts a thing in its buckets, and lists it there too if there are entries. */
static void enter(const dio_sorter *s, uint32_t index, uint32_t *ends, uint32_t *entries)
{
    const thing *it = &s->things.items[index];
    for (int y = it->buckets.top; y < it->buckets.bottom; y++) {
        uint32_t *row = ends + bucket_of(s, it->kind, 0, y);
        for (int x = it->buckets.left; x < it->buckets.right; x++) {
            if (entries) entries[row[x]] = index;
            row[x]++;
        }
    }
}

static bool fill_buckets(dio_sorter *s, uint32_t count)
{
    size_t buckets = (size_t)KINDS * s->side * s->side, total = 0;
    if (!DIO_RESERVE(s->starts, buckets + 1) || !DIO_RESERVE(s->heads, buckets)) return false;
    uint32_t *starts = memset(s->starts.items, 0, (buckets + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) enter(s, i, starts + 1, NULL);
    for (size_t i = 1; i <= buckets; i++) starts[i] = (uint32_t)(total += starts[i]);
    if (total > UINT32_MAX || !DIO_RESERVE(s->entries, total)) return false;
    memcpy(s->heads.items, starts, buckets * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) enter(s, i, s->heads.items, s->entries.items);
    memcpy(s->heads.items, starts, buckets * sizeof *starts);
    return true;
}

static float middle_at(const thing *it, float x)
{
    dio_footprint_knot knot = dio_standing_at(&it->is, x);
    return (knot.front + knot.back) / 2;
}

/* The piece that touches one end of a wall and carries it on towards a point, or NULL. */
static const thing *next_piece(const dio_sorter *s, const thing *wall, dio_footprint_knot end,
                               dio_vec2 point)
{
    const thing *best = NULL;
    float slack = slack_of(wall), least = INFINITY;
    int x = line_of(s, end.x, s->per_unit.x);
    int y = line_of(s, end.front - wall->is.elevation - 1, s->per_unit.y);
    for (int kind = TILES; kind < KINDS; kind++) {
        const uint32_t *range = s->starts.items + bucket_of(s, kind, x, y);
        for (uint32_t entry = range[0]; entry < range[1]; entry++) {
            const thing *it = &s->things.items[s->entries.items[entry]];
            bool leads_on = point.x < end.x ? it->left < end.x - slack : it->right > end.x + slack;
            if (!leads_on || it->left > end.x + slack || it->right < end.x - slack) continue;
            dio_footprint_knot joint = dio_standing_at(&it->is, end.x);
            if (joint.back > end.front + slack || joint.front < end.back - slack) continue;
            float away = fabsf(middle_at(it, point.x) - point.y);
            if (away < least) best = it;
            least = fminf(least, away);
        }
    }
    return best;
}

static bool is_in_front(const dio_sorter *s, dio_vec2 point, const thing *wall)
{
    for (int pieces = 0;; pieces++) {
        float beyond = DIO_MAX(wall->left - point.x, point.x - wall->right);
        float doubt = beyond > 0 ? beyond + wall->thickness : 0;
        if (point.y > wall->near + doubt || point.y < wall->far - doubt)
            return point.y > wall->near;
        dio_footprint_knot end = dio_standing_at(&wall->is, point.x);
        float ahead = point.y - (end.front + end.back) / 2;
        bool is_plain = beyond <= 0 || fabsf(ahead) > beyond + end.front - end.back;
        const thing *next =
            is_plain || pieces == MAX_WALL_PIECES ? NULL : next_piece(s, wall, end, point);
        if (!next) return ahead >= 0;
        wall = next;
    }
}

static bool is_above(const dio_standing *upper, const dio_standing *lower)
{
    return upper->elevation > lower->elevation &&
           upper->elevation >= lower->elevation + lower->height * 0.85F;
}

static reason compare_footprints(const thing *a, const thing *b)
{
    if (a->far > b->near) return NO_REASON;
    float left = DIO_MAX(a->left, b->left), right = DIO_MIN(a->right, b->right), ahead = 0;
    for (int i = 1; i <= 3; i++) {
        float x = dio_lerp(left, right, (float)i / 4);
        ahead += middle_at(b, x) - middle_at(a, x);
    }
    if (fabsf(ahead) < 0.25F) return a < b ? LISTED : NO_REASON;
    return ahead < 0 ? NO_REASON : right - left > 0.5F ? BEHIND : LISTED;
}

/* Why a goes before b. */
static reason reason_for(const dio_sorter *s, const thing *a, const thing *b)
{
    dio_rect first = a->is.bounds, second = b->is.bounds;
    if (first.x >= second.x + second.w || second.x >= first.x + first.w ||
        first.y >= second.y + second.h || second.y >= first.y + first.h)
        return NO_REASON;
    if (a->kind == b->kind && a->kind != OTHERS) return a < b ? LISTED : NO_REASON;
    if (is_above(&b->is, &a->is)) return BEHIND;
    if (is_above(&a->is, &b->is)) return NO_REASON;
    if (a->kind == POINTS) return is_in_front(s, a->is.foot, b) ? NO_REASON : BEHIND;
    if (b->kind == POINTS) return is_in_front(s, b->is.foot, a) ? BEHIND : NO_REASON;
    return compare_footprints(a, b);
}

/* Whether a thing stands in front of one of those that wait to be drawn. */
static bool must_wait(const dio_sorter *s, const thing *it, size_t depth)
{
    for (size_t i = depth; i > 0 && depth - i < LOOK_BACK; i--)
        if (reason_for(s, &s->things.items[s->stack.items[i - 1].thing], it) == BEHIND) return true;
    return false;
}

/* Goes on looking for an unvisited thing that must be drawn before the one on top of the stack. */
static bool find_earlier(dio_sorter *s, size_t depth, uint32_t *found)
{
    visit *at = &s->stack.items[depth - 1];
    const thing *things = s->things.items, *own = &things[at->thing];
    const uint32_t *entries = s->entries.items;
    box area = own->buckets;
    int width = area.right - area.left, covered = width * (area.bottom - area.top);
    for (; at->bucket < KINDS * covered; at->bucket++, at->entry = 0) {
        int kind = at->bucket / covered, place = at->bucket % covered;
        int x = area.left + place % width, y = area.top + place / width;
        int bucket = bucket_of(s, kind, x, y);
        uint32_t *head = &s->heads.items[bucket], end = s->starts.items[bucket + 1];
        while (*head < end && things[entries[*head]].visited) ++*head;
        for (at->entry = DIO_MAX(at->entry, *head); at->entry < end; at->entry++) {
            *found = entries[at->entry];
            if (kind == own->kind && kind != OTHERS && *found > at->thing) break;
            const thing *other = &things[*found];
            /* A pair is weighed in the first bucket that it shares. */
            if (other->visited | (DIO_MAX(other->buckets.left, area.left) != x) |
                (DIO_MAX(other->buckets.top, area.top) != y))
                continue;
            reason why = reason_for(s, other, own);
            if (why == BEHIND || (why == LISTED && !must_wait(s, other, depth - 1))) return true;
        }
    }
    return false;
}

const uint32_t *dio_sorter_order(dio_sorter *sorter, const dio_standing *things, size_t count,
                                 dio_vec2 view)
{
    dio_sorter *s = sorter;
    if (count >= UINT32_MAX || !DIO_RESERVE(s->things, count) || !DIO_RESERVE(s->stack, count) ||
        !DIO_RESERVE(s->result, count + 1))
        return NULL;
    s->side = (int)dio_clamp(sqrtf((float)count) / 2, 1, MAX_SIDE);
    s->per_unit = (dio_vec2){(float)s->side / view.x, (float)s->side / view.y};
    for (size_t i = 0; i < count; i++) s->things.items[i] = describe(s, &things[i]);
    if (!fill_buckets(s, (uint32_t)count)) return NULL;

    size_t done = 0;
    for (uint32_t first = 0; first < count; first++) {
        if (s->things.items[first].visited) continue;
        size_t depth = 0;
        uint32_t next = first;
        do {
            s->things.items[next].visited = true;
            s->stack.items[depth++] = (visit){.thing = next};
            while (depth > 0 && !find_earlier(s, depth, &next))
                s->result.items[done++] = s->stack.items[--depth].thing;
        } while (depth > 0);
    }
    return s->result.items;
}
