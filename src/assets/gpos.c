#include "assets/gpos.h"

#include <stdlib.h>
#include <string.h>

#define MAX_SUBTABLES 4096
/* Lists may share their entries, so a small table can describe a walk without end. */
#define MAX_STEPS (1 << 20)

enum { PAIR_LOOKUP = 2, EXTENSION_LOOKUP = 9 };
enum { X_PLACEMENT = 1, Y_PLACEMENT = 2, X_ADVANCE = 4 };
enum { TAG_KERN = 0x6b65726e, TAG_LATIN = 0x6c61746e };

typedef struct subtable {
    size_t at;
    uint16_t script, lookup;
} subtable;

struct dio_gpos {
    size_t size, count;
    subtable subtables[MAX_SUBTABLES]; /* by script, and within that by lookup */
    uint8_t bytes[];
};

static size_t u16(const dio_gpos *gpos, size_t at)
{
    return at + 2 <= gpos->size ? (size_t)gpos->bytes[at] << 8 | gpos->bytes[at + 1] : 0;
}

static size_t u32(const dio_gpos *gpos, size_t at)
{
    return u16(gpos, at) << 16 | u16(gpos, at + 2);
}

/* Where the offset at `at` leads from `base`. A null one leads out of the table. */
static size_t follow(const dio_gpos *gpos, size_t base, size_t at)
{
    return u16(gpos, at) ? base + u16(gpos, at) : gpos->size;
}

typedef struct table_walk {
    dio_gpos *gpos;
    int steps;
    uint16_t script;
    uint8_t seen[65536 / 8]; /* the lookups of this script */
} table_walk;

static bool goes_on(table_walk *walk)
{
    return walk->steps++ < MAX_STEPS && walk->gpos->count < MAX_SUBTABLES;
}

static void add_lookup(table_walk *walk, size_t index)
{
    dio_gpos *gpos = walk->gpos;
    size_t list = follow(gpos, 0, 8);
    if (index >= u16(gpos, list) || walk->seen[index / 8] >> index % 8 & 1) return;
    walk->seen[index / 8] |= 1 << index % 8;
    size_t lookup = follow(gpos, list, list + 2 + 2 * index);
    for (size_t i = 0; i < u16(gpos, lookup + 4) && goes_on(walk); i++) {
        size_t type = u16(gpos, lookup), at = follow(gpos, lookup, lookup + 6 + 2 * i);
        if (type == EXTENSION_LOOKUP) {
            type = u16(gpos, at + 2);
            at += u32(gpos, at + 4);
        }
        if (type == PAIR_LOOKUP && at < gpos->size)
            gpos->subtables[gpos->count++] = (subtable){at, walk->script, (uint16_t)index};
    }
}

/* Takes the features of the script's default language. */
static void add_script(table_walk *walk, size_t script)
{
    const dio_gpos *gpos = walk->gpos;
    size_t features = follow(gpos, 0, 6), language = follow(gpos, script, script);
    memset(walk->seen, 0, u16(gpos, follow(gpos, 0, 8)) / 8 + 1);
    walk->script++;
    for (size_t i = 0; i < u16(gpos, language + 4) && goes_on(walk); i++) {
        size_t index = u16(gpos, language + 6 + 2 * i), record = features + 2 + 6 * index;
        if (index >= u16(gpos, features) || u32(gpos, record) != TAG_KERN) continue;
        size_t feature = follow(gpos, features, record + 4);
        for (size_t j = 0; j < u16(gpos, feature + 2) && goes_on(walk); j++)
            add_lookup(walk, u16(gpos, feature + 4 + 2 * j));
    }
}

dio_gpos *dio_gpos_decode(const void *bytes, size_t size)
{
    dio_gpos *gpos = size ? malloc(sizeof *gpos + size) : NULL;
    if (!gpos) return NULL;
    gpos->size = size;
    gpos->count = 0;
    memcpy(gpos->bytes, bytes, size);

    /* Latin goes first: it has the say on digits and punctuation, which scripts share. */
    table_walk walk = {.gpos = gpos};
    size_t scripts = u16(gpos, 0) == 1 ? follow(gpos, 0, 4) : size;
    for (int latin = 1; latin >= 0; latin--)
        for (size_t i = 0; i < u16(gpos, scripts) && goes_on(&walk); i++) {
            size_t record = scripts + 2 + 6 * i;
            if ((u32(gpos, record) == TAG_LATIN) == latin)
                add_script(&walk, follow(gpos, scripts, record + 4));
        }
    if (gpos->count) return gpos;
    free(gpos);
    return NULL;
}

void dio_gpos_destroy(dio_gpos *gpos)
{
    free(gpos);
}

/* At `list` is a count, and then records in the order of their first glyph. Gives the record whose
 * glyphs, from the first to the one at `last` in it, include this one; or 0. */
static size_t search(const dio_gpos *gpos, size_t list, size_t stride, size_t last, size_t glyph)
{
    for (size_t low = 0, high = u16(gpos, list); low < high;) {
        size_t middle = (low + high) / 2, record = list + 2 + middle * stride;
        if (glyph < u16(gpos, record))
            high = middle;
        else if (glyph > u16(gpos, record + last))
            low = middle + 1;
        else
            return record;
    }
    return 0;
}

/* The glyph's place in a coverage table, or SIZE_MAX. */
static size_t coverage_index(const dio_gpos *gpos, size_t table, size_t glyph)
{
    bool ranges = u16(gpos, table) == 2;
    size_t record = search(gpos, table + 2, ranges ? 6 : 2, ranges ? 2 : 0, glyph);
    if (!record) return SIZE_MAX;
    return ranges ? u16(gpos, record + 4) + glyph - u16(gpos, record) : (record - table - 4) / 2;
}

static size_t class_of(const dio_gpos *gpos, size_t table, size_t glyph)
{
    if (u16(gpos, table) == 1) {
        size_t index = glyph - u16(gpos, table + 2);
        return index < u16(gpos, table + 4) ? u16(gpos, table + 6 + 2 * index) : 0;
    }
    size_t record = search(gpos, table + 2, 6, 2, glyph);
    return record ? u16(gpos, record + 4) : 0;
}

static size_t value_size(size_t format)
{
    return 2 * (size_t)__builtin_popcount((unsigned)format);
}

/* Where a subtable has the values of a pair, or 0. */
static size_t find_values(const dio_gpos *gpos, size_t at, size_t left, size_t right)
{
    size_t index = coverage_index(gpos, follow(gpos, at, at + 2), left);
    if (index == SIZE_MAX) return 0;
    size_t size = value_size(u16(gpos, at + 4)) + value_size(u16(gpos, at + 6));
    if (u16(gpos, at) == 1 && index < u16(gpos, at + 8)) {
        size_t record = search(gpos, follow(gpos, at, at + 10 + 2 * index), 2 + size, 0, right);
        return record ? record + 2 : 0;
    }
    if (u16(gpos, at) != 2) return 0;
    size_t row = class_of(gpos, follow(gpos, at, at + 8), left), columns = u16(gpos, at + 14);
    size_t column = class_of(gpos, follow(gpos, at, at + 10), right);
    if (row >= u16(gpos, at + 12) || column >= columns) return 0;
    return at + 16 + (row * columns + column) * size;
}

/* A script's lookups add up, and in each the first subtable that has the pair counts. Text is not
 * split into scripts, so the first script that kerns the pair is taken to be its own. */
int dio_gpos_kerning(const dio_gpos *gpos, uint32_t left, uint32_t right)
{
    int sum = 0;
    const subtable *found = NULL;
    for (const subtable *it = gpos->subtables; it < gpos->subtables + gpos->count; it++) {
        if (sum && it->script != found->script) break;
        if (found && it->script == found->script && it->lookup == found->lookup) continue;
        size_t values = find_values(gpos, it->at, left, right), format = u16(gpos, it->at + 4);
        if (!values) continue;
        found = it;
        if (format & X_ADVANCE)
            sum += (int16_t)u16(gpos, values + value_size(format & (X_PLACEMENT | Y_PLACEMENT)));
    }
    return sum;
}
