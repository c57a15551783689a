/* The tick, and the mission's beginning and end. */
#include "sim/rules.h"

#include <stdlib.h>

#define MEDKIT_HEALTH 60
#define EXIT_RANGE 2 /* tiles */

static void spawn_kinds(squad_sim *sim, actor_kind first, actor_kind last)
{
    const squad_map *map = sim->map;
    for (actor_kind kind = first; kind <= last; kind++)
        for (int cell = 0; cell < map->width * map->height; cell++)
            if (map->symbols[cell] == kinds[kind].symbol)
                actor_spawn(sim, &sim->actors[sim->actor_count++], kind, map_centre(map, cell));
}

squad_sim *sim_create(const sim_desc *desc, dio_error *err)
{
    const squad_map *map = desc->map;
    squad_sim *sim = calloc(1, sizeof *sim);
    if (!sim) {
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    sim->map = map;
    sim->events = desc->events;
    sim->reckless = desc->reckless;
    sim->random.state = desc->seed;
    spawn_kinds(sim, SHOOTER, BLADE);
    sim->soldier_count = sim->actor_count;
    spawn_kinds(sim, CRAWLER, NEST);
    for (int cell = 0; cell < map->width * map->height; cell++)
        if (map->symbols[cell] == THING_MEDKIT) sim->medkits[sim->medkit_count++] = cell;

    bool ok = field_create(&sim->scent, map, err) && field_create(&sim->scratch, map, err);
    for (int i = 0; ok && i < sim->soldier_count; i++) {
        ok = field_create(&sim->routes[i], map, err);
        if (ok) soldier_set_post(sim, &sim->actors[i], sim->actors[i].position);
    }
    if (ok) return sim;
    sim_destroy(sim);
    return NULL;
}

void sim_destroy(squad_sim *sim)
{
    if (!sim) return;
    field_free(&sim->scent);
    field_free(&sim->scratch);
    for (int i = 0; i < sim->soldier_count; i++) field_free(&sim->routes[i]);
    free(sim);
}

/* A medkit is left lying until someone needs at least half of it. */
static void use_medkit(squad_sim *sim, actor *self)
{
    int missing = kinds[self->kind].health - self->health;
    for (int i = 0; i < sim->medkit_count && missing >= MEDKIT_HEALTH / 2; i++) {
        if (!vec_within(self->position, map_centre(sim->map, sim->medkits[i]), 1.1F)) continue;
        self->health += missing < MEDKIT_HEALTH ? missing : MEDKIT_HEALTH;
        sim->medkits[i] = sim->medkits[--sim->medkit_count];
        actor_emit(sim, EVENT_HEAL, self, self->position, self->facing);
        return;
    }
}

static bool is_at_exit(const squad_map *map, dio_vec2 position)
{
    for (int y = (int)position.y - EXIT_RANGE; y <= (int)position.y + EXIT_RANGE; y++)
        for (int x = (int)position.x - EXIT_RANGE; x <= (int)position.x + EXIT_RANGE; x++)
            if (x >= 0 && y >= 0 && x < map->width && y < map->height &&
                map->symbols[y * map->width + x] == THING_EXIT &&
                map_sees(map, position, map_centre(map, y * map->width + x)))
                return true;
    return false;
}

int sim_goal_remaining(const squad_sim *sim)
{
    const actor *enemies = sim->actors + sim->soldier_count;
    int remaining = 0;
    if (sim->map->goal == GOAL_EXIT)
        for (const actor *self = sim->actors; self < enemies; self++)
            remaining += self->health > 0 && !is_at_exit(sim->map, self->position);
    else
        for (const actor *self = enemies; self < sim->actors + sim->actor_count; self++)
            remaining += self->health > 0 && (sim->map->goal == GOAL_CLEAR || self->kind == NEST);
    return remaining;
}

void sim_tick(squad_sim *sim)
{
    if (sim->outcome != PLAYING) return;
    sim->tick++;
    actor *const enemies = sim->actors + sim->soldier_count;
    enemies_think(sim);
    for (actor *self = sim->actors; self < enemies; self++)
        if (self->health > 0) soldier_think(sim, self);
    move_actors(sim);
    fly_bullets(sim);
    for (actor *self = sim->actors; self < enemies; self++) {
        if (self->phase == STRIKE) blade_cut(sim, self);
        if (self->health > 0 && is_turn_of(sim, self, 8)) use_medkit(sim, self);
    }
    if (sim->counters.losses == (uint32_t)sim->soldier_count)
        sim->outcome = LOST;
    else if (sim->tick % 16 == 0 && sim_goal_remaining(sim) == 0)
        sim->outcome = WON;
}

bool sim_is_engaged(const squad_sim *sim, int enemy)
{
    for (int i = 0; i < sim->soldier_count; i++)
        if (sim->actors[i].target == enemy) return true;
    return false;
}

uint64_t sim_hash(const squad_sim *sim)
{
    const uint64_t scalars[] = {sim->random.state, sim->tick, sim->outcome, sim->noise_tick};
    uint64_t hash = dio_hash(DIO_HASH_START, scalars, sizeof scalars);
    hash = dio_hash(hash, &sim->counters, sizeof sim->counters);
    hash = dio_hash(hash, sim->actors, (size_t)sim->actor_count * sizeof(actor));
    hash = dio_hash(hash, sim->bullets, (size_t)sim->bullet_count * sizeof(bullet));
    return dio_hash(hash, sim->medkits, (size_t)sim->medkit_count * sizeof(int));
}
