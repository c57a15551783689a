#include "real2d/bands.h"

#include "base/system.h"
#include "real2d/terrain.h"

#include <diorama/system.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Linear texels are quicker to sample, and take twice as much again as the atlas. */
enum { MOST_LINEAR_TEXELS = 3 << 18 };

enum { PACKED, UNPACKING, UNPACKED };
enum { NAP_NS = 50000 };
enum { LEAST_LIMIT_BYTES = 12000000 };

typedef struct r2d_band_store {
    dio_mutex mutex; /* guards all of this, and of each band but its PNG */
    const dio_real2d *first;
    size_t bytes;   /* of the bands that are not packed */
    uint64_t holds; /* so far */
} r2d_band_store;

r2d_band_store *dio_r2d_new_band_store(dio_real2d *first)
{
    r2d_band_store *store = DIO_TAKE(&first->arena, 1, r2d_band_store);
    if (store) *store = (r2d_band_store){DIO_MUTEX_START, .first = first};
    return store;
}

static size_t texels_with_margins(const dio_real2d *level)
{
    return (size_t)level->atlas_width * (level->atlas_height + 2 * R2D_BLANK_ROWS) + 8;
}

bool dio_r2d_reserve_bands(dio_real2d *level)
{
    size_t texels = texels_with_margins(level);
    level->bands = DIO_TAKE(&level->arena, r2d_bands_in(level->atlas_height), r2d_band);
    dio_color *atlas = DIO_TAKE(&level->arena, texels, dio_color);
    if (level->arena.failed) return false;
    level->atlas = atlas + R2D_BLANK_ROWS * level->atlas_width;
    level->cells = dio_r2d_new_cells(level->atlas_width, level->atlas_height);
    level->lease = dio_r2d_lease_create();
    if (texels <= MOST_LINEAR_TEXELS) level->texels = calloc(texels, sizeof *level->texels);
    return level->cells && level->lease && (level->texels || texels > MOST_LINEAR_TEXELS);
}

static int rows_in(const dio_real2d *level, int band)
{
    return DIO_MIN(level->atlas_height - band * R2D_BAND_ROWS, R2D_BAND_ROWS);
}

static void derive(const dio_real2d *level, int band)
{
    int top = band * R2D_BAND_ROWS, bottom = top + rows_in(level, band);
    if (level->texels) dio_r2d_convert_rows(level, top, bottom);
    if (!level->bands[band].surveyed)
        dio_r2d_survey(level->cells, r2d_atlas_in_use(level), level->atlas_width, top, bottom);
    level->bands[band].surveyed = true;
}

static bool unpack(const dio_real2d *level, int band, dio_error *err)
{
    char name[32];
    snprintf(name, sizeof name, R2D_BAND_PATH, level->level, band);
    dio_image image;
    if (!dio_image_decode(level->bands[band].png, level->bands[band].size, name, &image, err))
        return false;
    bool fits = image.width == level->atlas_width && image.height == rows_in(level, band);
    if (fits) {
        memcpy(level->atlas + (size_t)band * R2D_BAND_ROWS * image.width, image.pixels,
               sizeof *image.pixels * image.width * image.height);
        derive(level, band);
    }
    dio_image_free(&image);
    return fits || dio_fail(err, name, 0, "is not of the size that the manifest gives");
}

static size_t bytes_in(const dio_real2d *level, int rows)
{
    return (size_t)level->atlas_width * rows *
           (sizeof *level->atlas + (level->texels ? sizeof *level->texels : 0));
}

/* A whole turn at one pitch and at full size, and half as much again. With under three pitches, as
 * a sheet has, every band is in steady use. */
static size_t limit_of(const dio_real2d *first)
{
    size_t pitches = (size_t)first->views.pitch_count;
    if (pitches < 3) return SIZE_MAX;
    size_t turn = bytes_in(first, first->atlas_height) / pitches;
    return DIO_MAX(turn + turn / 2, (size_t)LEAST_LIMIT_BYTES);
}

static void discard(const dio_real2d *level, int band)
{
    size_t first = (size_t)band * R2D_BAND_ROWS * level->atlas_width;
    size_t count = (size_t)rows_in(level, band) * level->atlas_width;
    dio_system_discard(level->atlas + first, count * sizeof *level->atlas);
    if (level->texels)
        dio_system_discard(level->texels + R2D_BLANK_ROWS * level->atlas_width + first,
                           count * sizeof *level->texels);
    level->bands[band].state = PACKED;
    level->band_store->bytes -= bytes_in(level, rows_in(level, band));
}

static void keep_to_limit(r2d_band_store *store)
{
    while (store->bytes > limit_of(store->first)) {
        const dio_real2d *owner = NULL;
        int oldest = 0;
        for (const dio_real2d *level = store->first; level; level = level->smaller)
            for (int i = 0; i < r2d_bands_in(level->atlas_height); i++) {
                const r2d_band *band = &level->bands[i];
                if (band->state == UNPACKED && !band->holders && !band->kept &&
                    (!owner || band->last_use < owner->bands[oldest].last_use))
                    owner = level, oldest = i;
            }
        if (!owner) return;
        discard(owner, oldest);
    }
}

/* Unpacks a band, or waits for the thread that is doing so, with the mutex open meanwhile. */
static bool make_ready(const dio_real2d *level, int number, dio_error *err)
{
    r2d_band_store *store = level->band_store;
    r2d_band *band = &level->bands[number];
    while (band->state == UNPACKING) {
        dio_mutex_unlock(&store->mutex);
        dio_sleep_ns(NAP_NS);
        dio_mutex_lock(&store->mutex);
    }
    if (band->state == UNPACKED) return true;
    size_t bytes = bytes_in(level, rows_in(level, number));
    band->state = UNPACKING;
    store->bytes += bytes;
    keep_to_limit(store);
    dio_mutex_unlock(&store->mutex);
    dio_error why;
    bool unpacked =
        unpack(level, number, &why) || dio_fail(err, store->first->name, 0, "%s", why.message);
    dio_mutex_lock(&store->mutex);
    band->state = unpacked ? UNPACKED : PACKED;
    if (!unpacked) store->bytes -= bytes;
    return unpacked;
}

static bool hold(const dio_real2d *level, r2d_band_set bands, bool for_good, dio_error *err)
{
    if (!level->bands) return true;
    r2d_band_store *store = level->band_store;
    dio_mutex_lock(&store->mutex);
    store->holds++;
    for (r2d_band_set left = bands; left; left &= left - 1) {
        r2d_band *band = &level->bands[__builtin_ctzll(left)];
        band->holders += !for_good;
        band->kept |= for_good;
        band->last_use = store->holds;
    }
    bool ready = true;
    for (r2d_band_set left = bands; left && ready; left &= left - 1)
        ready = make_ready(level, __builtin_ctzll(left), err);
    dio_mutex_unlock(&store->mutex);
    return ready;
}

bool dio_r2d_hold_bands(const dio_real2d *level, r2d_band_set bands, dio_error *err)
{
    return hold(level, bands, false, err);
}

void dio_r2d_release_bands(const dio_real2d *level, r2d_band_set bands)
{
    if (!level->bands) return;
    dio_mutex_lock(&level->band_store->mutex);
    for (; bands; bands &= bands - 1) level->bands[__builtin_ctzll(bands)].holders--;
    keep_to_limit(level->band_store);
    dio_mutex_unlock(&level->band_store->mutex);
}

static bool keep_level(const dio_real2d *level, dio_error *err)
{
    return hold(level, r2d_bands_of(level, 0, level->atlas_height), true, err);
}

bool dio_real2d_unpack(const dio_real2d *character, int width, dio_error *err)
{
    return keep_level(width ? r2d_level_for(character, width) : character, err);
}

static r2d_band_set bands_of_level_turn(const dio_real2d *level)
{
    const r2d_views *views = &level->views;
    int row = 0;
    for (int i = 1; i < views->pitch_count; i++)
        if (fabs(views->pitches[i]) < fabs(views->pitches[row])) row = i;
    r2d_band_set bands = 0;
    for (size_t i = 0; i < level->patches.count; i++) {
        const r2d_patch *patch = &level->patches.items[i];
        if (patch->view / views->yaw_count == row)
            bands |= r2d_bands_of(level, patch->rect[1], patch->rect[3]);
    }
    return bands;
}

bool dio_real2d_prepare(const dio_real2d *character, int width, dio_error *err)
{
    const dio_real2d *level = width ? r2d_level_for(character, width) : character;
    if (!level->bands) return true;
    r2d_band_set bands = bytes_in(level, level->atlas_height) <= limit_of(character)
                             ? r2d_bands_of(level, 0, level->atlas_height)
                             : bands_of_level_turn(level);
    bool ready = dio_r2d_hold_bands(level, bands, err);
    dio_r2d_release_bands(level, bands);
    return ready;
}

static dio_color encode(const float linear[256], float value)
{
    dio_color level = 0;
    for (dio_color step = 128; step; step /= 2)
        if (2 * value >= linear[level + step - 1] + linear[level + step]) level += step;
    return level;
}

/* It is never quite transparent if any of the square has ink, so no drawing vanishes. */
static dio_color average(const dio_image *image, int stride, int left, int top, int side)
{
    const float *linear = dio_r2d_linear_levels();
    float sum[3] = {0}, alpha = 0;
    for (int y = DIO_MAX(top, 0); y < DIO_MIN(top + side, image->height); y++)
        for (int x = DIO_MAX(left, 0); x < DIO_MIN(left + side, image->width); x++) {
            dio_color color = image->pixels[(size_t)y * stride + x];
            alpha += (float)(color >> 24);
            for (int i = 0; i < 3; i++)
                sum[i] += linear[color >> 8 * i & 255] * (float)(color >> 24);
        }
    if (alpha == 0) return 0;
    dio_color result = (dio_color)DIO_MAX(lroundf(alpha / (float)(side * side)), 1) << 24;
    for (int i = 0; i < 3; i++) result |= encode(linear, sum[i] / alpha) << 8 * i;
    return result;
}

void dio_r2d_reduce(const dio_image *from, int from_stride, int left, int top, int side,
                    const dio_image *to, int to_stride)
{
    for (int y = 0; y < to->height; y++)
        for (int x = 0; x < to->width; x++)
            to->pixels[(size_t)y * to_stride + x] =
                average(from, from_stride, x * side - left, y * side - top, side);
}

static dio_image texels_of(const dio_real2d *level, const r2d_patch *patch)
{
    const int *rect = patch->rect;
    return (dio_image){rect[2] - rect[0], rect[3] - rect[1],
                       level->replacement + (size_t)rect[1] * level->atlas_width + rect[0]};
}

/* Makes a smaller level's replacement from the first level's, as the baker would. */
static void reduce_replacement(const dio_real2d *first, const dio_real2d *level)
{
    for (size_t i = 0; i < first->patches.count; i++) {
        const r2d_patch *large = &first->patches.items[i], *small = &level->patches.items[i];
        dio_image from = texels_of(first, large), to = texels_of(level, small);
        int side = 1 << level->level;
        dio_r2d_reduce(&from, first->atlas_width, r2d_lead(large, 0, side),
                       r2d_lead(large, 1, side), side, &to, level->atlas_width);
    }
}

/* What a level needs for a new atlas, all of which is made before anything changes. */
typedef struct renewal {
    dio_color *block; /* NULL for the file's own */
    r2d_lease *lease;
} renewal;

/* Leaves in `next` what the level had. */
static void renew(const dio_real2d *first, dio_real2d *level, const dio_color *pixels,
                  renewal *next)
{
    renewal old = {level->replacement_block, level->lease};
    level->lease = next->lease;
    level->replacement_block = next->block;
    level->replacement = next->block ? next->block + R2D_BLANK_ROWS * level->atlas_width : NULL;
    *next = old;
    if (level->replacement && pixels && level == first)
        memcpy(level->replacement, pixels,
               sizeof *pixels * level->atlas_width * level->atlas_height);
    else if (level->replacement)
        reduce_replacement(first, level);
    for (int band = 0; band < r2d_bands_in(level->atlas_height); band++) {
        level->bands[band].surveyed = false;
        derive(level, band);
    }
}

static bool replace_bands(dio_real2d *first, const dio_color *pixels, dio_error *err)
{
    renewal all[R2D_MAX_LEVELS] = {0}, *next = all;
    bool ready = true;
    for (const dio_real2d *level = first; level && ready; level = level->smaller, next++) {
        *next = (renewal){pixels ? calloc(texels_with_margins(level), sizeof *pixels) : NULL,
                          dio_r2d_lease_create()};
        ready = next->lease && (next->block || !pixels) ? keep_level(level, err)
                                                        : dio_fail(err, NULL, 0, "out of memory");
    }
    dio_real2d *level = first;
    for (renewal *it = all; it < next; it++, level = level->smaller) {
        if (ready) renew(first, level, pixels, it);
        free(it->block);
        dio_r2d_lease_release(it->lease);
    }
    return ready;
}

bool dio_real2d_set_atlas(dio_real2d *character, const dio_color *pixels, dio_error *err)
{
    if (character->bands) return replace_bands(character, pixels, err);
    size_t size = (size_t)character->atlas_width * character->atlas_height * sizeof *pixels;
    dio_color *before = character->replacement, *copy = pixels ? malloc(size) : NULL;
    if (copy) memcpy(copy, pixels, size);
    character->replacement = copy;
    if ((copy || !pixels) && dio_r2d_prepare_texels(character)) {
        free(before);
        character->replacement_block = copy;
        return true;
    }
    character->replacement = before;
    free(copy);
    return dio_fail(err, NULL, 0, "out of memory");
}
