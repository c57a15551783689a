/* A slice's quads in the form that the card reads. */
#include "gfx/gpu/pass.h"

/* The slice's stamps, with the sources of those in the atlas moved there. */
static const dio_stamp *aim_stamps(const pass *p, size_t count)
{
    dio_gpu *gpu = p->gpu;
    const dio_stamp *from = p->list->stamps.items + p->skipped[0];
    if (!gpu->atlas.in_use) return from;
    if (!DIO_RESERVE(gpu->stamps, count)) return NULL;
    dio_stamp *to = gpu->stamps.items;
    for (uint32_t at = p->from; at < p->to; at++) {
        if (dio_batch_at(p->list, at)->triangles) continue;
        const dio_gpu_picture *place = dio_gpu_in_atlas(gpu, dio_batch_at(p->list, at));
        *to = *from++;
        if (place) to->u = (int16_t)(to->u + place->x), to->v = (int16_t)(to->v + place->y);
        to++;
    }
    return gpu->stamps.items;
}

/* The same as quads. */
static const dio_quad *aim_quads(const pass *p, size_t count, size_t stamps)
{
    dio_gpu *gpu = p->gpu;
    const dio_list *list = p->list;
    size_t from = p->skipped[0];
    if (!gpu->atlas.in_use && !stamps) return list->quads.items + from;
    if (!DIO_RESERVE(gpu->moved, count)) return NULL;
    dio_quad *to = gpu->moved.items;
    for (uint32_t at = p->from; at < p->to; at++) {
        const dio_batch *batch = dio_batch_at(p->list, at);
        if (batch->triangles) continue;
        const dio_gpu_picture *place = dio_gpu_in_atlas(gpu, batch);
        const dio_stamp *stamp = &list->stamps.items[from];
        *to = stamp->width ? dio_stamp_quad(stamp, batch->surface) : list->quads.items[from];
        if (place) to->u0 += place->x, to->u1 += place->x, to->v0 += place->y, to->v1 += place->y;
        from++, to++;
    }
    return gpu->moved.items;
}

dio_gpu_bytes dio_gpu_pack_quads(pass *p, size_t count, bool has_stamps)
{
    size_t stamps = 0;
    for (size_t i = 0; has_stamps && i < count; i++)
        stamps += p->list->stamps.items[p->skipped[0] + i].width != 0;
    p->stamps = count && stamps == count ? aim_stamps(p, count) : NULL;
    p->quads = count && !p->stamps ? aim_quads(p, count, stamps) : NULL;
    if (p->stamps) return (dio_gpu_bytes){p->stamps, count * sizeof *p->stamps};
    return (dio_gpu_bytes){p->quads, p->quads ? count * sizeof *p->quads : 0};
}
