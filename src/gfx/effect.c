#include "gfx/effect.h"

#include "gfx/state.h"

enum { MAX_WORDS = 1 << 25 }; /* the least that every card can bind */

void *dio_effect_begin(dio_gfx *gfx, const dio_effect *effect, const void *shared,
                       size_t shared_size, size_t own_size)
{
    dio_pass *pass = gfx->pass;
    if (!pass) return NULL;
    __typeof__(pass->list.effect_words) *words = &pass->list.effect_words;
    size_t more = (shared_size + own_size) / sizeof(uint32_t) + 1; /* never an empty array */
    if (more > MAX_WORDS - words->count || !DIO_RESERVE(*words, more)) {
        pass->out_of_memory = true;
        return NULL;
    }

    dio_batch_effect *state = &pass->effect;
    bool same =
        state->kind == effect && memcmp(words->items + state->shared, shared, shared_size) == 0;
    if (!same) {
        *state =
            (dio_batch_effect){effect, effect->stage(gfx->info.simd), (uint32_t)words->count, 0};
        memcpy(words->items + words->count, shared, shared_size);
        words->count += shared_size / sizeof(uint32_t);
    }
    if (!same || !pass->has_effect || pass->material.triangles) pass->batch = NULL;
    pass->has_effect = true;
    state->own = (uint32_t)words->count;
    words->count += own_size / sizeof(uint32_t);
    return words->items + state->own;
}

void dio_effect_end(dio_gfx *gfx)
{
    if (!gfx->pass || !gfx->pass->has_effect) return;
    gfx->pass->has_effect = false;
    gfx->pass->batch = NULL;
}
