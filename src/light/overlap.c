/* Isometric order with pieces that span several cells, which no single depth can give.
 *
 * The pieces are taken by the depth of their centres, and before each go those that overlap it on
 * the screen and stand behind it. A grid of buckets over the view finds them. Long pieces have a
 * grid of their own, since an ordinary piece need not look at ordinary ones of a later rank. */
#include "light/state.h"

enum { SIDE = 24, BUCKETS = SIDE * SIDE };

typedef struct sorting {
    dio_overlaps *memory;
    const dio_queued_piece *pieces;
    const dio_turn *turns;
    dio_vec2 per_unit;
} sorting;

static const dio_queued_piece *piece_at(const sorting *s, uint32_t rank)
{
    return &s->pieces[s->turns[rank].item];
}

static dio_irect buckets_of(const sorting *s, uint32_t rank)
{
    dio_bounds b = piece_at(s, rank)->bounds;
    return (dio_irect){(int)dio_clamp(b.left * s->per_unit.x, 0, SIDE - 1),
                       (int)dio_clamp(b.top * s->per_unit.y, 0, SIDE - 1),
                       (int)dio_clamp(b.right * s->per_unit.x, 0, SIDE - 1) + 1,
                       (int)dio_clamp(b.bottom * s->per_unit.y, 0, SIDE - 1) + 1};
}

static bool is_long(const sorting *s, uint32_t rank)
{
    return dio_is_long(&piece_at(s, rank)->piece.footing.area);
}

/* Counts a piece in its buckets, and lists it there too if there are entries. */
static void enter(const sorting *s, uint32_t rank, uint32_t *ends, uint32_t *entries)
{
    dio_irect box = buckets_of(s, rank);
    if (is_long(s, rank)) ends += BUCKETS;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            if (entries) entries[ends[y * SIDE + x]] = rank;
            ends[y * SIDE + x]++;
        }
    }
}

static bool fill_buckets(const sorting *s, uint32_t count)
{
    dio_overlaps *m = s->memory;
    if (!DIO_RESERVE(m->starts, 2 * BUCKETS + 1) || !DIO_RESERVE(m->heads, 2 * BUCKETS))
        return false;
    uint32_t *starts = m->starts.items;
    size_t size = sizeof *starts * 2 * BUCKETS, total = 0;
    starts[0] = 0;
    memset(starts + 1, 0, size);
    for (uint32_t rank = 0; rank < count; rank++) enter(s, rank, starts + 1, NULL);
    for (int i = 1; i <= 2 * BUCKETS; i++) starts[i] = (uint32_t)(total += starts[i]);
    if (total > UINT32_MAX || !DIO_RESERVE(m->entries, total)) return false;
    memcpy(m->heads.items, starts, size);
    for (uint32_t rank = 0; rank < count; rank++) enter(s, rank, m->heads.items, m->entries.items);
    memcpy(m->heads.items, starts, size);
    return true;
}

static bool ends_before(const dio_rect *a, const dio_rect *b)
{
    return a->x + a->w <= b->x || a->y + a->h <= b->y;
}

static bool goes_before(const sorting *s, uint32_t other, uint32_t rank)
{
    const dio_queued_piece *a = piece_at(s, other), *b = piece_at(s, rank);
    if (a->bounds.left >= b->bounds.right || b->bounds.left >= a->bounds.right ||
        a->bounds.top >= b->bounds.bottom || b->bounds.top >= a->bounds.bottom)
        return false;
    const dio_rect *first = &a->piece.footing.area, *second = &b->piece.footing.area;
    bool behind = ends_before(first, second), in_front = ends_before(second, first);
    /* Side by side, neither hides the other, and an order between them could close a circle. */
    if (behind && in_front) return !dio_is_long(first) && !dio_is_long(second) && other < rank;
    return behind || in_front ? behind : other < rank;
}

/* Goes on looking for an unvisited piece that must be drawn before one. */
static bool find_earlier(const sorting *s, dio_overlap_visit *visit, uint32_t *found)
{
    dio_overlaps *m = s->memory;
    dio_irect box = buckets_of(s, visit->rank);
    int width = box.right - box.left, covered = width * (box.bottom - box.top);
    bool own_is_long = is_long(s, visit->rank);
    for (; visit->bucket < 2 * covered; visit->bucket++, visit->entry = 0) {
        int grid = visit->bucket / covered, place = visit->bucket % covered;
        int bucket = grid * BUCKETS + (box.top + place / width) * SIDE + box.left + place % width;
        uint32_t *head = &m->heads.items[bucket], end = m->starts.items[bucket + 1];
        while (*head < end && m->visited.items[m->entries.items[*head]]) ++*head;
        for (visit->entry = DIO_MAX(visit->entry, *head); visit->entry < end; visit->entry++) {
            *found = m->entries.items[visit->entry];
            if (grid == 0 && !own_is_long && *found > visit->rank) break;
            if (!m->visited.items[*found] && goes_before(s, *found, visit->rank)) return true;
        }
    }
    return false;
}

const dio_turn *dio_order_by_overlap(dio_light *light, const dio_turn *turns, size_t count)
{
    dio_overlaps *m = &light->overlaps;
    sorting s = {m, light->pieces.items, turns, {SIDE / light->view.x, SIDE / light->view.y}};
    if (!DIO_RESERVE(m->visited, count) || !DIO_RESERVE(m->stack, count) ||
        !DIO_RESERVE(m->result, count) || !fill_buckets(&s, (uint32_t)count))
        return NULL;
    memset(m->visited.items, 0, count);
    size_t done = 0;
    for (uint32_t rank = 0; rank < count; rank++) {
        if (m->visited.items[rank]) continue;
        size_t depth = 0;
        uint32_t next = rank;
        do {
            m->visited.items[next] = 1;
            m->stack.items[depth++] = (dio_overlap_visit){.rank = next};
            while (depth > 0 && !find_earlier(&s, &m->stack.items[depth - 1], &next))
                m->result.items[done++] = turns[m->stack.items[--depth].rank];
        } while (depth > 0);
    }
    return m->result.items;
}
