#include "real2d/gpu.h"

#include "real2d/bands.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

DIO_EMBEDDED(dio_real2d_comp);

enum {
    MASK_SLOTS = 32,    /* layers whose alpha is kept at once; as in the shader */
    TRIANGLE_QUADS = 4, /* the planes and the number */
    FIRST_ROOM = 1 << 14,
};
_Static_assert((int)R2D_MAX_MASKS < MASK_SLOTS, "hand-overs need slots too");

/* The work is counted in these. A picture's is its header, its draws, its bins, its triangles. */
typedef struct quad {
    uint32_t words[4];
} quad;

typedef struct gpu_header {
    uint32_t draw_count, first_bin, tile_columns, bins_per_group;
    uint32_t first_texel, texel_stride;
    uint32_t linear, tile_shift; /* whether the texels are linear ones, or the atlas's */
} gpu_header;

typedef struct gpu_draw {
    int32_t tile_left, tile_top, tile_right, tile_bottom;
    int32_t clip;  /* the slot of the mask that it is multiplied by, or R2D_NONE */
    int32_t blend; /* of its layer, if it is the layer's last draw; otherwise R2D_NONE */
    int32_t mask;  /* the slot that keeps its layer's alpha, or R2D_NONE */
    float weight;
    uint32_t first_group, group_count, first_triangle;
    int32_t behind;  /* a slot whose alpha is kept instead where it is greater, or R2D_NONE */
    int32_t rect[4]; /* 16.16 */
    float box[4];
    float tint[4]; /* linear */
} gpu_draw;

/* A level's texels on the GPU. */
typedef struct resident {
    r2d_lease *lease;
    dio_compute_data *texels;
} resident;

struct r2d_gpu {
    dio_compute *compute;
    DIO_ARRAY(resident) residents;
    DIO_ARRAY(dio_compute_picture) pictures;
    DIO_ARRAY(const dio_real2d *) levels; /* of those */
    quad *work;
    size_t room;
    atomic_size_t used; /* it may pass `room`, and then says how much was needed */
};

r2d_gpu *dio_r2d_gpu_create(dio_renderer *renderer, dio_error *err)
{
    r2d_gpu *self = calloc(1, sizeof *self);
    if (!self) {
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    self->room = FIRST_ROOM;
    self->compute = renderer->open_compute(renderer, dio_real2d_comp, dio_real2d_comp_size, err);
    if (self->compute) return self;
    free(self);
    return NULL;
}

static void evict(r2d_gpu *self, bool every)
{
    resident *all = self->residents.items;
    for (size_t i = self->residents.count; i-- > 0;) {
        if (!every && !dio_r2d_lease_has_ended(all[i].lease)) continue;
        self->compute->drop(self->compute, all[i].texels);
        dio_r2d_lease_return(all[i].lease);
        all[i] = all[--self->residents.count];
    }
}

void dio_r2d_gpu_tidy(r2d_gpu *self)
{
    evict(self, false);
}

void dio_r2d_gpu_destroy(r2d_gpu *self)
{
    if (!self) return;
    evict(self, true);
    self->compute->destroy(self->compute);
    free(self->residents.items);
    free(self->pictures.items);
    free((void *)self->levels.items);
    free(self);
}

static dio_compute_data *upload(dio_compute *compute, const dio_real2d *level, dio_error *err)
{
    size_t count = (size_t)level->atlas_width * (level->atlas_height + 2 * R2D_BLANK_ROWS);
    if (level->texels) return compute->keep(compute, level->texels, count * sizeof(r2d_texel), err);
    return compute->keep(compute, r2d_atlas_in_use(level) - R2D_BLANK_ROWS * level->atlas_width,
                         count * sizeof(dio_color), err);
}

/* They are laid out as in memory, and uploaded the first time. */
static dio_compute_data *texels_of(r2d_gpu *self, const dio_real2d *level, dio_error *err)
{
    for (size_t i = 0; i < self->residents.count; i++)
        if (self->residents.items[i].lease == level->lease) return self->residents.items[i].texels;
    dio_fail(err, NULL, 0, "out of memory");
    if (!DIO_RESERVE(self->residents, 1)) return NULL;
    r2d_band_set bands = r2d_bands_of(level, 0, level->atlas_height);
    dio_compute_data *texels =
        dio_r2d_hold_bands(level, bands, err) ? upload(self->compute, level, err) : NULL;
    dio_r2d_release_bands(level, bands);
    if (!texels) return NULL;
    dio_r2d_lease_borrow(level->lease);
    self->residents.items[self->residents.count++] = (resident){level->lease, texels};
    return texels;
}

bool dio_r2d_gpu_begin(r2d_gpu *self, size_t count, dio_error *err)
{
    self->pictures.count = 0;
    if (!DIO_RESERVE(self->pictures, count) || !DIO_RESERVE(self->levels, count))
        return dio_fail(err, NULL, 0, "out of memory");
    self->pictures.count = count;
    self->used = 0;
    self->work = self->compute->begin(self->compute, self->room * sizeof(quad), count, err);
    return self->work != NULL;
}

/* A layer that clips others has a slot until the last layer that reads it. */
static bool assign_slots(r2d_plan *plan, dio_error *err)
{
    r2d_layer *layers = plan->layers;
    for (int i = 0; i < plan->layer_count; i++) {
        layers[i].last_reader = layers[i].slot = R2D_NONE;
        if (layers[i].behind != R2D_NONE) layers[layers[i].behind].last_reader = i;
        for (int at = layers[i].first_draw; at < layers[i].first_draw + layers[i].draw_count; at++)
            if (plan->draws[at].mask != R2D_NONE) layers[plan->draws[at].mask].last_reader = i;
    }
    int busy_until[MASK_SLOTS] = {0};
    for (int i = 0; i < plan->layer_count; i++) {
        if (layers[i].last_reader == R2D_NONE) continue;
        int slot = 0;
        while (slot < MASK_SLOTS && busy_until[slot] > i) slot++;
        if (slot == MASK_SLOTS)
            return dio_fail(err, NULL, 0, "GPU: the pose needs over %d masks at once", MASK_SLOTS);
        busy_until[slot] = layers[i].last_reader;
        layers[i].slot = slot;
    }
    return true;
}

static int32_t slot_of(const r2d_plan *plan, int layer)
{
    return layer == R2D_NONE ? R2D_NONE : plan->layers[layer].slot;
}

static uint32_t triangles_in(const r2d_draw *draw)
{
    return draw->unseen ? 0 : draw->triangle_count;
}

static gpu_draw pack_draw(const r2d_plan *plan, const r2d_layer *layer, int number,
                          size_t first_triangle)
{
    const r2d_draw *draw = &plan->draws[layer->first_draw + number];
    gpu_draw packed = {
        draw->tile_left,
        draw->tile_top,
        draw->tile_right,
        draw->tile_bottom,
        .clip = slot_of(plan, draw->mask),
        .blend = number == layer->draw_count - 1 ? (int32_t)layer->blend : R2D_NONE,
        .mask = layer->slot,
        .weight = draw->weight,
        .first_group = draw->first_group,
        .group_count = (triangles_in(draw) + R2D_GROUP - 1) / R2D_GROUP,
        .first_triangle = (uint32_t)first_triangle,
        .behind = slot_of(plan, layer->behind),
    };
    const float *linear = dio_r2d_linear_levels();
    for (int side = 0; side < 4; side++) {
        packed.rect[side] = (draw->patch->rect[side] - side / 2) << 16;
        packed.box[side] = draw->box[side];
        packed.tint[side] = linear[draw->tint >> 8 * side & 255];
    }
    return packed;
}

bool dio_r2d_gpu_pack(r2d_gpu *self, size_t number, r2d_plan *plan, dio_compute_picture where,
                      dio_error *err)
{
    if (!assign_slots(plan, err)) return false;
    const dio_real2d *level = plan->model;
    uint32_t bins_per_group = (uint32_t)(plan->tile_columns + plan->tile_rows);
    size_t bin_bytes = (size_t)plan->group_count * bins_per_group * sizeof *plan->bins,
           triangles = 0;
    for (int i = 0; i < plan->draw_count; i++) triangles += triangles_in(&plan->draws[i]);
    size_t head = (sizeof(gpu_header) + (size_t)plan->draw_count * sizeof(gpu_draw)) / sizeof(quad);
    size_t bins = (bin_bytes + sizeof(quad) - 1) / sizeof(quad),
           size = head + bins + triangles * TRIANGLE_QUADS;
    size_t start = atomic_fetch_add(&self->used, size), next = start + head + bins;
    if (start + size > self->room) return true;
    where.start = (uint32_t)start;
    self->pictures.items[number] = where;
    self->levels.items[number] = level;

    gpu_header header = {(uint32_t)plan->draw_count,
                         (uint32_t)(start + head),
                         (uint32_t)plan->tile_columns,
                         bins_per_group,
                         (uint32_t)(R2D_BLANK_ROWS * level->atlas_width),
                         (uint32_t)level->atlas_width,
                         level->texels != NULL,
                         R2D_GPU_TILE_SHIFT};
    char *out = memcpy(self->work + start, &header, sizeof header);
    out += sizeof header;
    memcpy(self->work + header.first_bin, plan->bins, bin_bytes);
    /* In the order of the layers: the draws of a hand-over are at the end of the plan's list. */
    for (const r2d_layer *layer = plan->layers; layer < plan->layers + plan->layer_count; layer++)
        for (int i = 0; i < layer->draw_count; i++, out += sizeof(gpu_draw)) {
            gpu_draw packed = pack_draw(plan, layer, i, next);
            memcpy(out, &packed, sizeof packed);
            const r2d_draw *draw = &plan->draws[layer->first_draw + i];
            for (uint32_t k = 0; k < triangles_in(draw); k++, next += TRIANGLE_QUADS)
                memcpy(self->work + next,
                       &plan->triangles[(size_t)draw->first_group * R2D_GROUP + k],
                       TRIANGLE_QUADS * sizeof(quad));
        }
    return true;
}

bool dio_r2d_gpu_end(r2d_gpu *self, bool packed, bool *again, dio_error *err)
{
    size_t used = self->used, count = self->pictures.count;
    *again = packed && used > self->room;
    if (*again) self->room = used + used / 2;
    for (size_t i = 0; i < count && packed && !*again; i++) {
        self->pictures.items[i].data = texels_of(self, self->levels.items[i], err);
        packed = self->pictures.items[i].data != NULL;
    }
    return self->compute->run(self->compute, used * sizeof(quad), self->pictures.items,
                              packed && !*again ? count : 0, err) &&
           packed;
}
