/* Each part of a run is added to a copy of the pass, at the place in the list that it would have if
 * no sprite before it were out of view. The parts are then closed up. */
#include "gfx/copies.h"

enum { LEAST_SHARED = 6000, MOST_PARTS = 32, PARTS_PER_THREAD = 4 };

typedef struct part {
    size_t taken, added;
    float farthest_z, nearest_z, nearest_tested_z;
    bool needs_depth;
} part;

typedef struct job {
    const dio_pass *pass;
    const dio_sprite *sprites;
    size_t count, per_part;
    part parts[MOST_PARTS];
} job;

static void add_part(void *context, int index, int worker)
{
    (void)worker;
    job *work = context;
    const size_t first = (size_t)index * work->per_part;
    const size_t count = DIO_MIN(work->per_part, work->count - first);
    dio_pass pass = *work->pass;
    dio_batch batch = *pass.batch;
    batch.count = 0;
    pass.batch = &batch;
    pass.list.quads.count += first;
    pass.list.rows.count += first;
    const dio_sprite *sprites = work->sprites + first;
    float farthest_z = 0;
    size_t i = 0;
    for (; i < count && sprites[i].texture.id == pass.material.texture.id &&
           dio_is_same_paint(&pass.material.paint, &sprites[i].paint) &&
           dio_add_copy(&pass, &sprites[i]);
         i++)
        farthest_z = DIO_MAX(farthest_z, sprites[i].z);
    work->parts[index] = (part){
        i, batch.count, farthest_z, pass.nearest_z, pass.nearest_tested_z, pass.list.needs_depth};
}

/* The part starts `gap` places after the list's end. */
static void join_part(dio_pass *pass, const part *added, size_t gap)
{
    dio_list *list = &pass->list;
    uint32_t *const words[] = {list->batch_of.items, list->columns.items, list->rows.items};
    for (size_t i = 0; gap && i < DIO_COUNT(words); i++)
        memmove(words[i] + list->rows.count, words[i] + list->rows.count + gap,
                added->added * sizeof(uint32_t));
    dio_stamp *stamps = list->stamps.items + list->quads.count;
    if (gap) memmove(stamps, stamps + gap, added->added * sizeof *stamps);
    list->quads.count += added->added;
    list->batch_of.count = list->columns.count = list->rows.count += added->added;
    pass->batch->count += (uint32_t)added->added;
    pass->batch->has_stamps |= added->added > 0;
    list->needs_depth |= added->needs_depth || (added->farthest_z > pass->nearest_z &&
                                                dio_tests_depth(pass->batch->depth));
    pass->nearest_z = DIO_MIN(pass->nearest_z, added->nearest_z);
    pass->nearest_tested_z = DIO_MIN(pass->nearest_tested_z, added->nearest_tested_z);
}

size_t dio_add_many_copies(dio_gfx *gfx, const dio_sprite *sprites, size_t count)
{
    dio_pass *pass = gfx->pass;
    const int threads = dio_pool_threads(gfx->pool);
    /* A graphics card gains more from starting on the first of them. */
    if (count < LEAST_SHARED || threads == 1 || gfx->renderer->start ||
        !dio_pass_reserve(pass, count, 0) ||
        !dio_pass_continues(pass, sprites->texture, &sprites->paint, DIO_SHADER_NEAREST) ||
        !dio_pass_takes_stamps(pass))
        return 0;
    const int parts = DIO_MIN(threads * PARTS_PER_THREAD, MOST_PARTS);
    job work = {pass, sprites, count, .per_part = (count - 1) / (size_t)parts + 1};
    dio_pool_run(gfx->pool, add_part, &work, parts);
    size_t taken = 0, gap = 0;
    for (int i = 0; i < parts && taken == (size_t)i * work.per_part; i++) {
        join_part(pass, &work.parts[i], gap);
        taken += work.parts[i].taken;
        gap += work.parts[i].taken - work.parts[i].added;
    }
    return taken;
}
