#include "gfx/effect.h"

#include "gfx/state.h"

enum { MAX_WORDS = 1 << 25 }; /* the least that every card can bind */

static bool reserve(dio_pass *pass, size_t more)
{
    if (!pass) return false;
    more += 16; /* a vector may be read from any word */
    bool fits = more <= MAX_WORDS - pass->list.effect_words.count &&
                DIO_RESERVE(pass->list.effect_words, more);
    pass->out_of_memory |= !fits;
    return fits;
}

bool dio_effect_store(dio_gfx *gfx, const uint32_t *data, size_t count, uint32_t *place)
{
    if (!reserve(gfx->pass, count)) return false;
    dio_list *list = &gfx->pass->list;
    *place = (uint32_t)list->effect_words.count;
    memcpy(list->effect_words.items + *place, data, count * sizeof *data);
    list->effect_words.count += count;
    return true;
}

void *dio_effect_begin(dio_gfx *gfx, const dio_effect *effect, const void *shared,
                       size_t shared_size, size_t own_size)
{
    dio_pass *pass = gfx->pass;
    if (!reserve(pass, (shared_size + own_size) / sizeof(uint32_t))) return NULL;
    __typeof__(pass->list.effect_words) *words = &pass->list.effect_words;
    dio_batch_effect *state = &pass->effect;
    bool same =
        state->kind == effect && memcmp(words->items + state->shared, shared, shared_size) == 0;
    if (!same) {
        *state = (dio_batch_effect){.kind = effect,
                                    .stage = effect->stage(gfx->info.simd),
                                    .veil = effect->veil ? effect->veil(gfx->info.simd) : NULL,
                                    .shared = (uint32_t)words->count};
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

dio_batch_effect dio_effect_current(const dio_gfx *gfx)
{
    return gfx->pass ? gfx->pass->effect : (dio_batch_effect){0};
}

void dio_effect_resume(dio_gfx *gfx, const dio_batch_effect *effect)
{
    dio_pass *pass = gfx->pass;
    if (!pass) return;
    if (!pass->has_effect || pass->effect.kind != effect->kind ||
        pass->effect.shared != effect->shared || pass->material.triangles)
        pass->batch = NULL;
    pass->effect = *effect;
    pass->has_effect = true;
}
