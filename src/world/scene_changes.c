/* Changes of scene that wait for the start of a step, and the fades that cover them. */
#include "world/inside.h"

typedef enum verb { LOAD, PUSH, POP, RESTART } verb;

typedef struct request {
    verb verb;
    dio_scene_desc desc;
    dio_transition transition;
    bool has_desc;
    uint64_t step; /* in which it was made */
} request;

typedef struct director {
    dio_scene_desc open[DIO_MAX_SCENES + 1]; /* by level */
    request waiting[DIO_MAX_SCENES];
    int waiting_count;
    request fading; /* the last that began to fade */
    double cover;   /* goes from 0 to 1 before that change, and back after it */
} director;

static void release(dio_scene_desc desc)
{
    if (desc.release) desc.release(desc.user);
}

static void enter(dio_world *world, director *state, dio_scene_desc desc, bool pushed)
{
    if (!dio_scene_open(world, pushed, NULL).id) {
        release(desc);
        return;
    }
    state->open[world->scenes.depth] = desc;
    if (desc.enter) desc.enter(world, desc.user);
}

/* Gives what is still to be released. */
static dio_scene_desc leave(dio_world *world, director *state)
{
    dio_scene_desc *top = &state->open[world->scenes.depth], desc = *top;
    if (desc.exit) desc.exit(world, desc.user);
    *top = (dio_scene_desc){0};
    dio_scene_close(world);
    return desc;
}

static void restart(dio_world *world, director *state, const request *change)
{
    if (!world->scenes.depth) {
        release(change->desc);
        return;
    }
    bool pushed = world->scenes.open[world->scenes.depth].pushed;
    dio_scene_desc old = leave(world, state);
    enter(world, state, change->has_desc ? change->desc : old, pushed);
    if (change->has_desc) release(old);
}

static void carry_out(dio_world *world, director *state, const request *change)
{
    while (change->verb == LOAD && world->scenes.depth) release(leave(world, state));
    if (change->verb == POP)
        release(leave(world, state));
    else if (change->verb == RESTART)
        restart(world, state, change);
    else
        enter(world, state, change->desc, change->verb == PUSH);
}

static bool fades(const request *change)
{
    return change->transition.seconds > 0;
}

static void begin(dio_world *world, void *data, double seconds)
{
    director *state = data;
    seconds = 2 * world->clock.real; /* each half of a fade takes half its time */
    bool darkest = false;
    /* What these changes ask for in their turn waits for the next step. */
    while (state->waiting_count && state->waiting[0].step < world->clock.steps) {
        request change = state->waiting[0];
        if (fades(&change)) {
            state->fading = change;
            state->cover = fmin(state->cover + seconds / change.transition.seconds, 1);
            if (state->cover < 1 - 1e-6) return;
            darkest = true;
        }
        memmove(state->waiting, state->waiting + 1, --state->waiting_count * sizeof change);
        carry_out(world, state, &change);
    }
    if (state->cover > 0 && !darkest && !(state->waiting_count && fades(state->waiting)))
        state->cover = fmax(state->cover - seconds / state->fading.transition.seconds, 0);
}

/* For a scene that dio_scene_close ends directly. */
static void scene_changed(dio_world *world, void *data, dio_scene scene, dio_scene_change change)
{
    (void)scene;
    if (change != DIO_SCENE_ENDED) return;
    dio_scene_desc *ended = &((director *)data)->open[world->scenes.depth + 1];
    release(*ended);
    *ended = (dio_scene_desc){0};
}

static uint64_t hash_changes(const dio_world *world, const void *data, uint64_t hash)
{
    const director *state = data;
    for (int level = 1; level <= world->scenes.depth; level++)
        hash = dio_hash_number(hash, state->open[level].kind);
    for (int i = 0; i < state->waiting_count; i++)
        hash = DIO_HASH_NUMBERS(hash, state->waiting[i].verb, state->waiting[i].desc.kind,
                                state->waiting[i].transition.seconds);
    return dio_hash_number(hash, state->cover);
}

static void drop_waiting(director *state)
{
    while (state->waiting_count) release(state->waiting[--state->waiting_count].desc);
}

static void close_changes(dio_world *world, void *data)
{
    director *state = data;
    drop_waiting(state);
    for (int level = world->scenes.depth; level > 0; level--) release(state->open[level]);
}

static const dio_component changes = {.name = "scenes",
                                      .state_size = sizeof(director),
                                      .order = DIO_ORDER_SCENES,
                                      .close = close_changes,
                                      .begin = begin,
                                      .scene_changed = scene_changed,
                                      .hash = hash_changes};

static bool is_alike(const request *a, const request *b)
{
    return a->verb == b->verb && (a->verb != PUSH || a->desc.kind == b->desc.kind);
}

/* A second click, or a key that is still held. */
static bool is_repeat(const director *state, const request *change)
{
    bool behind_a_fade = false;
    for (int i = 0; i < state->waiting_count; i++) {
        const request *earlier = &state->waiting[i];
        behind_a_fade |= fades(earlier);
        /* Two in one step are meant if only the first fades, or neither does. */
        bool meant = earlier->step == change->step && !fades(change);
        if (is_alike(earlier, change) && (change->verb == RESTART || (behind_a_fade && !meant)))
            return true;
    }
    return change->verb != RESTART && state->cover > 0 && !state->waiting_count && fades(change) &&
           is_alike(&state->fading, change) &&
           state->fading.transition.asker.id == change->transition.asker.id;
}

static int depth_to_come(const dio_world *world, const director *state)
{
    int depth = world->scenes.depth;
    for (int i = 0; i < state->waiting_count; i++) {
        verb next = state->waiting[i].verb;
        depth = next == LOAD ? 1 : depth + (next == PUSH) - (next == POP && depth > 0);
    }
    return depth;
}

static bool has_room(const dio_world *world, const director *state, verb what, dio_error *err)
{
    if (what == PUSH && depth_to_come(world, state) >= DIO_MAX_SCENES)
        return dio_fail(err, NULL, 0, "at most %d scenes can be open", DIO_MAX_SCENES);
    return state->waiting_count < DIO_MAX_SCENES || dio_fail(err, NULL, 0, "too many changes wait");
}

static bool ask(dio_world *world, verb what, const dio_scene_desc *desc,
                const dio_transition *transition, dio_error *err)
{
    director *state = dio_component_use(world, &changes, err);
    request change = {what, desc ? *desc : (dio_scene_desc){0},
                      transition ? *transition : (dio_transition){0}, desc != NULL,
                      world->clock.steps};
    if (state && what == LOAD) drop_waiting(state);
    bool repeated = state && what != LOAD && is_repeat(state, &change);
    if (!state || repeated || !has_room(world, state, what, err)) {
        release(change.desc);
        return repeated;
    }
    state->waiting[state->waiting_count++] = change;
    return true;
}

bool dio_scene_load(dio_world *world, const dio_scene_desc *desc, const dio_transition *transition,
                    dio_error *err)
{
    return ask(world, LOAD, desc, transition, err);
}

bool dio_scene_push(dio_world *world, const dio_scene_desc *desc, const dio_transition *transition,
                    dio_error *err)
{
    return ask(world, PUSH, desc, transition, err);
}

bool dio_scene_pop(dio_world *world, const dio_transition *transition, dio_error *err)
{
    return ask(world, POP, NULL, transition, err);
}

bool dio_scene_restart(dio_world *world, const dio_scene_desc *desc,
                       const dio_transition *transition, dio_error *err)
{
    return ask(world, RESTART, desc, transition, err);
}

dio_scene dio_scene_at(const dio_world *world, int index, dio_scene_desc *desc)
{
    if (index < 0) index += world->scenes.depth;
    int level = index >= 0 && index < world->scenes.depth ? index + 1 : 0;
    const director *state = dio_component_state(world, &changes);
    if (desc) *desc = state ? state->open[level] : (dio_scene_desc){0};
    return world->scenes.open[level].scene;
}

static dio_color fade_of(const dio_world *world)
{
    const director *state = dio_component_state(world, &changes);
    if (!state || state->cover <= 0) return 0;
    dio_color color = state->fading.transition.color ? state->fading.transition.color : DIO_BLACK;
    return dio_color_mix(color & 0xffffff, color, (float)state->cover);
}

void dio_scene_draw_fade(const dio_world *world, dio_gfx *gfx)
{
    dio_color color = fade_of(world);
    if (color >> 24) dio_draw_shape(gfx, &(dio_shape){.size = world->view, .color = color});
}

bool dio_scene_fade_is_full(const dio_world *world)
{
    return fade_of(world) >> 24 == 255;
}
