#include "real2d/container.h"

#include "assets/image_formats.h"
#include "base/pages.h"
#include "real2d/bands.h"

#include <diorama/image.h>

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "sections are used as they are stored");

#define ATLAS "atlas/atlas_00.png"
#define LARGEST_NUMBER 1e15 /* far from where sums and floats overflow */

void dio_r2d_enter(r2d_container *in, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started on the line above */
    vsnprintf(in->place, sizeof in->place, format, arguments);
    va_end(arguments);
}

void dio_r2d_reject(r2d_container *in, const char *format, ...)
{
    if (in->failed) return;
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started on the line above */
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    in->failed = true;
    dio_fail(in->err, in->zip ? R2D_MANIFEST : NULL, 0, "%s%s%s", in->place, *in->place ? ": " : "",
             cause);
}

json_t *dio_r2d_field(r2d_container *in, const json_t *record, const char *key, json_type type,
                      bool required)
{
    static const char *const names[] = {[JSON_OBJECT] = "an object",
                                        [JSON_ARRAY] = "an array",
                                        [JSON_STRING] = "a string",
                                        [JSON_REAL] = "a number",
                                        [JSON_TRUE] = "true or false"};
    if (!json_is_object(record)) dio_r2d_reject(in, "must be an object");
    json_t *value = in->failed ? NULL : json_object_get(record, key);
    if (!value || json_is_null(value)) {
        if (required) dio_r2d_reject(in, "\"%s\" is missing", key);
        return NULL;
    }
    if (json_typeof(value) == type || (type == JSON_TRUE && json_is_false(value))) return value;
    dio_r2d_reject(in, "\"%s\" must be %s", key, names[type]);
    return NULL;
}

const char *dio_r2d_text(r2d_container *in, const json_t *record, const char *key, bool required)
{
    json_t *value = dio_r2d_field(in, record, key, JSON_STRING, required);
    return value ? json_string_value(value) : "";
}

static double bounded(r2d_container *in, const char *key, const json_t *value)
{
    if (fabs(json_real_value(value)) <= LARGEST_NUMBER) return json_real_value(value);
    dio_r2d_reject(in, "\"%s\" is %g, which is too large", key, json_real_value(value));
    return 0;
}

double dio_r2d_number(r2d_container *in, const json_t *record, const char *key, double fallback)
{
    json_t *value = dio_r2d_field(in, record, key, JSON_REAL, isnan(fallback));
    return value ? bounded(in, key, value) : isnan(fallback) ? 0 : fallback;
}

int dio_r2d_integer(r2d_container *in, const json_t *record, const char *key, int low, int high)
{
    double value = dio_r2d_number(in, record, key, R2D_REQUIRED);
    if (value >= low && value <= high && value == floor(value)) return (int)value;
    if (low == high)
        dio_r2d_reject(in, "\"%s\" is %.15g, and must be %d", key, value, low);
    else
        dio_r2d_reject(in, "\"%s\" is %.15g, and must be a whole number from %d to %d", key, value,
                       low, high);
    return low;
}

bool dio_r2d_numbers(r2d_container *in, const json_t *record, const char *key, double *values,
                     size_t count)
{
    json_t *array = dio_r2d_field(in, record, key, JSON_ARRAY, false);
    for (size_t i = 0; i < count; i++) {
        json_t *value = json_array_get(array, i);
        if (json_is_real(value))
            values[i] = bounded(in, key, value);
        else if (value && !json_is_null(value))
            dio_r2d_reject(in, "\"%s\" must hold numbers", key);
    }
    return array != NULL;
}

void dio_r2d_read_name(r2d_container *in, const char *text, r2d_name *name)
{
    if (!text || !*text || strlen(text) >= sizeof name->text)
        dio_r2d_reject(in, "a name must be a string of 1 to %zu bytes", sizeof name->text - 1);
    else
        memcpy(name->text, text, strlen(text) + 1);
}

void *dio_r2d_allocate(r2d_container *in, size_t count, size_t size)
{
    void *memory = in->failed ? NULL : calloc(count + 1, size);
    if (!memory) dio_r2d_reject(in, "out of memory");
    return memory;
}

void *dio_r2d_entry(r2d_container *in, const char *name, size_t max_size, size_t *size)
{
    for (size_t i = 0; i < in->entry_count; i++)
        in->entries[i].read |= !strcmp(name, in->entries[i].name);
    return dio_zip_read(in->zip, name, max_size, size, in->err);
}

static bool check_section(uint32_t *words, size_t size, const char *path, r2d_scalar scalar,
                          int stride, int count, dio_error *err)
{
    if (size != (uint64_t)count * stride * 4)
        return dio_fail(err, path, 0, "has %zu bytes, and the manifest's %d rows of %d take %llu",
                        size, count, stride, (unsigned long long)count * stride * 4);
    for (size_t i = 0; i < size / 4; i++) {
        float number;
        memcpy(&number, &words[i], sizeof number);
        if (scalar == R2D_F32 && !isfinite(number))
            return dio_fail(err, path, 0, "row %zu holds a number that is not finite", i / stride);
    }
    return true;
}

void *dio_r2d_section(r2d_container *in, const char *key, r2d_scalar scalar, int stride,
                      size_t *count)
{
    dio_r2d_enter(in, "%s", "");
    json_t *sections = dio_r2d_field(in, in->manifest, "sections", JSON_OBJECT, true);
    dio_r2d_enter(in, "sections");
    json_t *record = dio_r2d_field(in, sections, key, JSON_OBJECT, true);
    dio_r2d_enter(in, "sections.%s", key);
    const char *path = dio_r2d_text(in, record, "path", true);
    int rows = dio_r2d_integer(in, record, "count", 0, INT_MAX);
    dio_r2d_integer(in, record, "stride", stride, stride);
    if (in->failed) return NULL;
    size_t size;
    uint32_t *words = dio_r2d_entry(in, path, R2D_MAX_ENTRY_BYTES, &size);
    in->failed = !words || !check_section(words, size, path, scalar, stride, rows, in->err);
    *count = (size_t)rows;
    return words;
}

void dio_r2d_read_canvas(r2d_container *in, dio_real2d *model)
{
    dio_r2d_enter(in, "%s", "");
    json_t *canvas = dio_r2d_field(in, in->manifest, "canvas", JSON_OBJECT, true);
    dio_r2d_enter(in, "canvas");
    model->width = dio_r2d_integer(in, canvas, "width", DIO_REAL2D_MIN_WIDTH, DIO_REAL2D_MAX_WIDTH);
    model->height =
        dio_r2d_integer(in, canvas, "height", DIO_REAL2D_MIN_WIDTH, DIO_REAL2D_MAX_WIDTH);
    model->unit = dio_r2d_number(in, canvas, "unit_px", R2D_REQUIRED);
    if (model->unit <= 0) dio_r2d_reject(in, "\"unit_px\" is %g, and must be above 0", model->unit);
    dio_r2d_numbers(in, canvas, "origin", model->origin, 2);
}

void dio_r2d_read_meshes(r2d_container *in, dio_real2d *model)
{
    model->vertices.items = dio_r2d_section(in, "verts", R2D_F32, 2, &model->vertices.count);
    model->uvs.items = dio_r2d_section(in, "uvs", R2D_F32, 2, &model->uvs.count);
    model->triangles.items = dio_r2d_section(in, "tris", R2D_U32, 3, &model->triangles.count);
    model->points.items = dio_r2d_section(in, "cage", R2D_F32, 2, &model->points.count);
    model->bindings.items = dio_r2d_section(in, "bind_tri", R2D_U32, 3, &model->bindings.count);
    if (model->bindings.count != model->vertices.count)
        dio_r2d_reject(in, "has %zu rows, and verts has %zu", model->bindings.count,
                       model->vertices.count);
    model->weights.items = dio_r2d_section(in, "bind_w", R2D_F32, 3, &model->weights.count);
    if (model->weights.count != model->bindings.count)
        dio_r2d_reject(in, "has %zu rows, and bind_tri has %zu", model->weights.count,
                       model->bindings.count);
}

/* From the header, so that a small file cannot claim a great deal of memory. */
static bool check_png(const uint8_t *png, size_t size, const char *name, dio_image *sides,
                      dio_error *err)
{
    uint32_t side[2];
    if (size < 24 || memcmp(png, "\x89PNG", 4) != 0) return dio_fail(err, name, 0, "is not a PNG");
    memcpy(side, png + 16, sizeof side);
    uint32_t width = __builtin_bswap32(side[0]), height = __builtin_bswap32(side[1]);
    if (width > R2D_MAX_ATLAS_SIDE || height > R2D_MAX_ATLAS_SIDE ||
        width * height > R2D_MAX_ATLAS_TEXELS)
        return dio_fail(err, name, 0, "is %u x %u, and the limits are %d on a side and %d texels",
                        width, height, R2D_MAX_ATLAS_SIDE, R2D_MAX_ATLAS_TEXELS);
    *sides = (dio_image){(int)width, (int)height, NULL};
    return true;
}

void dio_r2d_read_bands(r2d_container *in, dio_real2d *level)
{
    if ((int64_t)level->atlas_width * level->atlas_height > R2D_MAX_ATLAS_TEXELS >> level->level)
        dio_r2d_reject(in, "has more than %d texels", R2D_MAX_ATLAS_TEXELS >> level->level);
    if (!in->failed && !dio_r2d_reserve_bands(level)) dio_r2d_reject(in, "out of memory");
    for (int i = 0; i < r2d_bands_in(level->atlas_height) && !in->failed; i++) {
        char name[32];
        snprintf(name, sizeof name, R2D_BAND_PATH, level->level, i);
        r2d_band *band = &level->bands[i];
        dio_image sides = {0};
        void *png = dio_r2d_entry(in, name, R2D_MAX_ENTRY_BYTES, &band->size);
        in->failed = !png || !check_png(png, band->size, name, &sides, in->err) ||
                     !dio_png_check(png, band->size, name, in->err);
        band->png = dio_arena_adopt(&level->arena, png);
        int rows = DIO_MIN(level->atlas_height - i * R2D_BAND_ROWS, R2D_BAND_ROWS);
        if (!band->png) dio_r2d_reject(in, "out of memory");
        if (sides.width != level->atlas_width || sides.height != rows)
            dio_r2d_reject(in, "%s is %d x %d, and must be %d x %d", name, sides.width,
                           sides.height, level->atlas_width, rows);
    }
}

void dio_r2d_read_atlas(r2d_container *in, dio_real2d *model)
{
    if (in->failed) return;
    size_t size;
    dio_image image = {0};
    uint8_t *png = dio_r2d_entry(in, ATLAS, R2D_MAX_ENTRY_BYTES, &size);
    in->failed = !png || !check_png(png, size, ATLAS, &(dio_image){0}, in->err) ||
                 !dio_image_decode(png, size, ATLAS, &image, in->err);
    free(png);
    size_t count = (size_t)image.width * (size_t)image.height;
    dio_color *moved = count ? dio_large_calloc(count, sizeof *moved) : NULL;
    if (moved) {
        memcpy(moved, image.pixels, count * sizeof *moved);
        free(image.pixels);
    }
    model->atlas = moved ? moved : image.pixels;
    model->atlas_width = image.width;
    model->atlas_height = image.height;
}
