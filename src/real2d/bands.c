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
    size_t kept;    /* of those that are kept for good, which do not count against the limit */
    uint64_t holds; /* so far */
} r2d_band_store;

r2d_band_store *dio_r2d_new_band_store(dio_real2d *first)
{
    r2d_band_store *store = DIO_TAKE(&first->arena, 1, r2d_band_store);
    if (store) *store = (r2d_band_store){DIO_MUTEX_START, .first = first};
    return store;
}

bool dio_r2d_reserve_bands(dio_real2d *level)
{
    size_t texels = r2d_texels_with_margins(level);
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

void dio_r2d_derive_band(const dio_real2d *level, int band)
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
        dio_r2d_derive_band(level, band);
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
    while (store->bytes > store->kept && store->bytes - store->kept > limit_of(store->first)) {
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
        if (for_good && !band->kept)
            store->kept += bytes_in(level, rows_in(level, __builtin_ctzll(left)));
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

bool dio_real2d_unpack(const dio_real2d *character, int width, dio_error *err)
{
    const dio_real2d *level = width ? r2d_level_for(character, width) : character;
    return hold(level, r2d_bands_of(level, 0, level->atlas_height), true, err);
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
    bool fits = bytes_in(level, level->atlas_height) <= limit_of(character);
    /* Kept, or larger pictures, as on a title screen, would push it out before it is used. */
    if (fits) return dio_real2d_unpack(level, 0, err);
    r2d_band_set bands = bands_of_level_turn(level);
    bool ready = dio_r2d_hold_bands(level, bands, err);
    dio_r2d_release_bands(level, bands);
    return ready;
}
