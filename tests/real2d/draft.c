#include "real2d/draft.h"

#include "base/array.h"

#include <diorama/file.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

enum {
    CELL = 64, /* of the atlas; the mesh leaves out MARGIN texels all round */
    MARGIN = 2,
    ATLAS_CELLS = 4,
    ATLAS_SIDE = CELL * ATLAS_CELLS,
    GRID = 3, /* vertices on a side */
    VERTICES = GRID * GRID,
    TRIANGLES = 2 * (GRID - 1) * (GRID - 1),
    RANK = 2, /* sin yaw, and cos yaw - 1 */
};

draft_entry *draft_add(draft *self, const char *name, const void *bytes, size_t size)
{
    draft_entry *entry = &self->entries[self->entry_count++];
    *entry = (draft_entry){.bytes = calloc(size + 1, 1), .size = size};
    snprintf(entry->name, sizeof entry->name, "%s", name);
    if (bytes) memcpy(entry->bytes, bytes, size);
    return entry;
}

draft_entry *draft_find(draft *self, const char *name)
{
    draft_entry *entry = self->entries;
    while (strcmp(entry->name, name) != 0) assert_true(++entry < self->entries + self->entry_count);
    return entry;
}

void draft_free(draft *self)
{
    json_decref(self->manifest);
    while (self->entry_count > 0) free(self->entries[--self->entry_count].bytes);
}

static json_t *parse(const char *text)
{
    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    assert_non_null(value);
    return value;
}

void draft_set(draft *self, const char *path, const char *value)
{
    json_t *at = self->manifest;
    for (const char *dot = strchr(path, '.'); dot; path = dot + 1, dot = strchr(path, '.'))
        at = json_is_array(at) ? json_array_get(at, strtoul(path, NULL, 10))
                               : json_object_getn(at, path, (size_t)(dot - path));
    assert_int_equal(
        value ? json_object_set_new(at, path, parse(value)) : json_object_del(at, path), 0);
}

static void *add_section(draft *self, const char *key, const char *type, int count, int stride)
{
    char path[64];
    snprintf(path, sizeof path, "geometry/%s.%s", key, type);
    json_object_set_new(json_object_get(self->manifest, "sections"), key,
                        json_pack("{sssisi}", "path", path, "count", count, "stride", stride));
    return draft_add(self, path, NULL, (size_t)count * stride * 4)->bytes;
}

static void paint(dio_color *cell, const draft_patch *patch)
{
    for (int y = 0; y < CELL; y++)
        for (int x = 0; x < CELL; x++) {
            float inside =
                CELL / 2.0F - MARGIN - 1 - hypotf(x + 0.5F - CELL / 2.0F, y + 0.5F - CELL / 2.0F);
            dio_color color = inside < 2 ? patch->color >> 1 & 0x7f7f7f : patch->color & 0xffffff;
            color |= (dio_color)(255 * dio_clamp(inside, 0, 1)) << 24;
            cell[y * ATLAS_SIDE + x] = patch->round ? color : patch->color;
        }
}

static void add_atlas(draft *self, const draft_patch *patches, int count)
{
    dio_image atlas = {ATLAS_SIDE, ATLAS_SIDE, calloc(ATLAS_SIDE * ATLAS_SIDE, sizeof(dio_color))};
    for (int i = 0; i < count; i++)
        paint(atlas.pixels + (i / ATLAS_CELLS * ATLAS_SIDE + i % ATLAS_CELLS) * CELL, &patches[i]);
    size_t size;
    void *png = dio_image_encode(&atlas, &size, NULL);
    draft_add(self, "atlas/atlas_00.png", png, size);
    free(png);
    dio_image_free(&atlas);
}

static void add_meshes(draft *self, const draft_patch *patches, int count)
{
    dio_vec2 *verts = add_section(self, "verts", "f32", count * VERTICES, 2);
    dio_vec2 *uvs = add_section(self, "uvs", "f32", count * VERTICES, 2);
    uint32_t *tris = add_section(self, "tris", "u32", TRIANGLES, 3);
    uint32_t *bind_tri = add_section(self, "bind_tri", "u32", count * VERTICES, 3);
    float *bind_w = add_section(self, "bind_w", "f32", count * VERTICES, 3);
    dio_vec2 *cage = add_section(self, "cage", "f32", count * 3, 2);
    for (uint32_t i = 0; i < 3 * TRIANGLES; i++) {
        static const uint32_t of_square[] = {0, 1, GRID, 1, GRID, GRID + 1}; /* both windings */
        tris[i] = i / 6 / (GRID - 1) * GRID + i / 6 % (GRID - 1) + of_square[i % 6];
    }
    for (int i = 0; i < count; i++) {
        const float *box = patches[i].box;
        float w = (box[2] - box[0]) / DRAFT_UNIT, h = (box[3] - box[1]) / DRAFT_UNIT;
        int left = i % ATLAS_CELLS * CELL + MARGIN, top = i / ATLAS_CELLS * CELL + MARGIN;
        *cage++ = (dio_vec2){-w / 2, -h / 2};
        *cage++ = (dio_vec2){w / 2, -h / 2};
        *cage++ = (dio_vec2){-w / 2, h / 2};
        for (int n = 0; n < VERTICES; n++) {
            int column = n % GRID, row = n / GRID;
            float s = column / (GRID - 1.0F), t = row / (GRID - 1.0F);
            *verts++ = (dio_vec2){(s - 0.5F) * w, (t - 0.5F) * h};
            *uvs++ = (dio_vec2){(left + s * (CELL - 2 * MARGIN)) / ATLAS_SIDE,
                                (top + t * (CELL - 2 * MARGIN)) / ATLAS_SIDE};
            for (uint32_t k = 0; k < 3; k++) *bind_tri++ = k;
            *bind_w++ = 1 - s - t, *bind_w++ = s, *bind_w++ = t;
        }
    }
}

static void add_manifold(draft *self, const draft_patch *patches, int count)
{
    static const float coefficients[RANK][3] = {{0, 0, 1}, {-1, 1, 0}};
    int dim = 5 * count;
    float *mean = add_section(self, "manifold", "f32", dim + dim * RANK + RANK * 3, 1);
    float *basis = mean + dim;
    for (const draft_patch *p = patches; p < patches + count; p++, mean += 5, basis += 5 * RANK) {
        mean[0] = (p->box[0] + p->box[2] - DRAFT_SIDE) / 2 / DRAFT_UNIT;
        mean[1] = (p->box[1] + p->box[3] - DRAFT_SIDE) / 2 / DRAFT_UNIT;
        mean[2] = mean[3] = 1;
        basis[0] = p->slide / DRAFT_UNIT;
        basis[2 * RANK + 1] = p->squeeze;
    }
    memcpy(basis, coefficients, sizeof coefficients);
    json_object_set_new(
        self->manifest, "manifold",
        json_pack("{sisisisi}", "dim", dim, "rank", RANK, "yaw_K", 1, "features", 3));
}

static json_t *record_of(const draft_patch *patch, int i)
{
    int x = i % ATLAS_CELLS * CELL, y = i / ATLAS_CELLS * CELL;
    char text[1024];
    snprintf(text, sizeof text,
             "{\"id\": \"%s\", \"owner_group\": \"%s\", \"rect_padded\": [%d, %d, %d, %d],"
             "\"vert_offset\": %d, \"uv_offset\": %d, \"bind_offset\": %d, \"vert_count\": %d,"
             "\"tri_offset\": 0, \"tri_count\": %d, \"cage_offset\": %d, \"cage_count\": 3,"
             "\"scale_px_per_unit\": 100, \"mirror_of\": null%s%s}",
             patch->id, patch->group, x, y, x + CELL, y + CELL, i * VERTICES, i * VERTICES,
             i * VERTICES, VERTICES, TRIANGLES, 3 * i, patch->more ? ", " : "",
             patch->more ? patch->more : "");
    return parse(text);
}

draft draft_make(const draft_patch *patches, const char *rings)
{
    draft self = {.manifest = parse("{\"format\": \"r2d4\", \"version\": 4, \"sections\": {},"
                                    "\"patches\": [], \"canvas\": {\"width\": 128, \"height\": 128,"
                                    "\"unit_px\": 64, \"origin\": [64, 64]}}")};
    int count = 0;
    for (; patches[count].id; count++)
        json_array_append_new(json_object_get(self.manifest, "patches"),
                              record_of(&patches[count], count));
    json_object_set_new(self.manifest, "rings",
                        rings ? parse(rings)
                              : json_pack("{s{s[{ss}]}}", "all", "entries", "patch", patches->id));
    draft_add(&self, "manifest.json", NULL, 0);
    add_atlas(&self, patches, count);
    add_meshes(&self, patches, count);
    add_manifold(&self, patches, count);
    return self;
}

draft draft_head(void)
{
#define ON_FACE                                                                                    \
    "\"depth\": 2, \"clip_to\": \"face\", \"visibility\": {\"half_deg\": 70, \"fade_deg\": 30}"
    const dio_color skin = DIO_RGB(250, 205, 170), hair = DIO_RGB(170, 80, 40);
    const dio_color eye = DIO_RGB(40, 90, 140), lips = DIO_RGB(200, 70, 80);
    const draft_patch patches[] = {
        {"front", "face", {20, 20, 108, 120}, skin, "\"depth\": 1", true, 3, 0.02F},
        {"back", "face", {20, 20, 108, 120}, hair, "\"depth\": 1", true, 3, 0.02F},
        {"hair", "hair_back", {8, 6, 120, 112}, hair, NULL, true, -4, 0},
        {"eye_r", "eye", {38, 56, 56, 80}, eye, ON_FACE, true, 44, 0.3F},
        {"eye_l", "eye", {72, 56, 90, 80}, eye, ON_FACE, true, 44, 0.3F},
        {"lid_r",
         "eyelid",
         {36, 54, 58, 82},
         skin,
         ON_FACE ", \"state_gate\": \"blink\"",
         true,
         44,
         0.3F},
        {"lid_l",
         "eyelid",
         {70, 54, 92, 82},
         skin,
         ON_FACE ", \"state_gate\": \"blink\"",
         true,
         44,
         0.3F},
        {"shut",
         "mouth",
         {54, 96, 74, 101},
         lips,
         ON_FACE ", \"state_gate\": \"mouth_closed\"",
         true,
         36,
         0.3F},
        {"open",
         "mouth",
         {54, 90, 74, 108},
         lips,
         ON_FACE ", \"state_gate\": \"mouth_open\"",
         true,
         36,
         0.3F},
        {"fringe",
         "bangs",
         {16, 8, 112, 70},
         hair,
         "\"depth\": 3, \"clip_rect\": [null, null, null, -0.3]",
         true,
         5,
         0},
        {0},
    };
    return draft_make(patches, "{\"face\": {\"closed\": true, \"fade\": 30, \"entries\": ["
                               "{\"patch\": \"front\", \"a\": -110, \"b\": 110},"
                               "{\"patch\": \"back\", \"a\": 110, \"b\": -110}]}}");
}

char *draft_pack(draft *self, size_t *size)
{
    draft_entry *manifest = self->entries;
    if (manifest->size == 0) {
        free(manifest->bytes);
        manifest->bytes = json_dumps(self->manifest, JSON_INDENT(1));
        manifest->size = strlen(manifest->bytes);
    }
    zip_t *zip = zip_open("draft.zip", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    if (!zip) abort();
    for (const draft_entry *e = self->entries; e < self->entries + self->entry_count; e++) {
        if (!*e->name) continue;
        zip_source_t *source = zip_source_buffer(zip, e->bytes, e->size, 0);
        zip_int64_t at = source ? zip_file_add(zip, e->name, source, 0) : -1;
        assert_true(at >= 0);
        zip_set_file_compression(zip, at, e->deflated ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 0);
        zip_file_set_dostime(zip, at, 0, 0x21, 0);
    }
    assert_int_equal(zip_close(zip), 0);
    return dio_file_read("draft.zip", SIZE_MAX / 2, size, NULL);
}

dio_real2d *draft_load(draft *self, dio_error *err)
{
    size_t size;
    char *bytes = draft_pack(self, &size);
    dio_real2d *character = dio_real2d_decode(bytes, size, "draft.r2d4", err);
    free(bytes);
    draft_free(self);
    return character;
}
