/* Emitters: the birth and the motion of their particles. */
#include "world/emitter.h"

#include <stdlib.h>

#define MAX_NUMBER 1e6F

static void release(void *data)
{
    free(((emitter *)data)->columns[0]);
    free(data);
}

static emitter *emitter_of(const dio_world *world, dio_node node)
{
    const dio_record *record = dio_record_of(world, node);
    return record && record->painter.draw == dio_particles_paint ? record->painter.data : NULL;
}

static bool make_room(emitter *it, size_t count)
{
    if (count <= it->capacity) return true;
    size_t capacity = DIO_MIN(2 * count, it->desc.max), stride = capacity + PARTICLE_SLACK;
    float *block = calloc(stride * PARTICLE_COLUMNS, sizeof *block), *old = it->columns[0];
    if (!block) return false;
    for (int column = 0; column < PARTICLE_COLUMNS; column++, block += stride) {
        if (it->count) memcpy(block, it->columns[column], it->count * sizeof *block);
        it->columns[column] = block;
    }
    free(old);
    it->capacity = capacity;
    return true;
}

static float draw_from(emitter *it, dio_spread spread)
{
    if (spread.low == spread.high) return spread.low;
    return dio_random_range(&it->random, spread.low, spread.high);
}

/* Births are spread over the last `seconds`, and along the node's way in them, or a fast emitter
 * would leave a row of clumps. */
static void give_birth(emitter *it, size_t count, float seconds)
{
    count = it->count < it->desc.max ? DIO_MIN(count, it->desc.max - it->count) : 0;
    if (!count || !make_room(it, it->count + count)) return;
    dio_world *world = it->world;
    const uint32_t slot = dio_slot(it->node);
    const dio_transform *frame = dio_transform_of(world, slot);
    const dio_point here = dio_node_world_position(world, it->node);
    if (!it->count) it->origin = here;
    const dio_vec2 start = {here.x - it->origin.x, here.y - frame->elevation - it->origin.y};
    const dio_vec2 back = {it->last.x - here.x, it->last.y - here.y};
    const dio_vec2 turn = dio_direction((float)frame->angle);
    const dio_vec2 scale = {frame->scale.x, frame->scale.y};
    dio_spread area[2];
    for (int axis = 0; axis < 2; axis++) {
        double side = world->columns[DIO_NODE_WIDTH + axis][slot];
        double pivot = world->columns[DIO_NODE_PIVOT_X + axis][slot];
        area[axis] =
            isnan(side) ? (dio_spread){0} : (dio_spread){-pivot * side, side - pivot * side};
    }
    const bool spins = it->desc.spin.low != 0 || it->desc.spin.high != 0;
    for (size_t born = 0; born < count; born++) {
        float x = draw_from(it, area[0]) * scale.x, y = draw_from(it, area[1]) * scale.y;
        dio_vec2 way = dio_direction(draw_from(it, it->desc.direction));
        float speed = draw_from(it, it->desc.speed), now[PARTICLE_COLUMNS];
        way = (dio_vec2){way.x * speed * scale.x, way.y * speed * scale.y};
        float ago = seconds > 0 ? (float)(count - 1 - born) / (float)count : 0;
        now[PARTICLE_VX] = way.x * turn.x - way.y * turn.y;
        now[PARTICLE_VY] = way.x * turn.y + way.y * turn.x;
        now[PARTICLE_X] =
            start.x + x * turn.x - y * turn.y + (back.x + now[PARTICLE_VX] * seconds) * ago;
        now[PARTICLE_Y] =
            start.y + x * turn.y + y * turn.x + (back.y + now[PARTICLE_VY] * seconds) * ago;
        now[PARTICLE_AGING] = 1 / dio_clamp(draw_from(it, it->desc.life), 1e-3F, MAX_NUMBER);
        now[PARTICLE_AGE] = dio_clamp(now[PARTICLE_AGING] * seconds * ago, 0, 0.99F);
        now[PARTICLE_SCALE] = draw_from(it, it->desc.scale) * fabsf(scale.x);
        now[PARTICLE_ANGLE] = spins ? draw_from(it, (dio_spread){-DIO_PI, DIO_PI}) : 0;
        now[PARTICLE_SPIN] = draw_from(it, it->desc.spin);
        for (int column = 0; column < PARTICLE_COLUMNS; column++)
            it->columns[column][it->count] = now[column];
        it->count++;
        it->largest_scale = DIO_MAX(it->largest_scale, now[PARTICLE_SCALE]);
    }
}

static void step_emitter(emitter *it, float seconds)
{
    const dio_particles_desc *desc = &it->desc;
    particle_step step = {seconds,
                          1 / (1 + DIO_MAX(desc->drag, 0) * seconds),
                          {desc->gravity.x * seconds, desc->gravity.y * seconds}};
    it->count = (size_t)it->kernels->step(it->columns, (int)it->count, step);
    dio_point here = dio_node_world_position(it->world, it->node);
    it->stepped_at = it->world->clock.steps;
    it->seconds = seconds;
    it->births_due =
        DIO_MIN(it->births_due + DIO_MAX((double)desc->rate, 0) * seconds, DIO_MAX_PARTICLES);
    size_t births = (size_t)it->births_due;
    it->births_due -= (double)births;
    give_birth(it, births, seconds);
    it->last = here;
    if (it->once && !it->burst && !it->count && desc->rate == 0) {
        dio_node_remove(it->world, it->node);
        return;
    }
    give_birth(it, it->burst, 0);
    it->burst = 0;
}

/* An emitter that was put somewhere leaves no trail on the way there. */
void dio_particles_begin(dio_world *world)
{
    for (size_t i = 0; i < world->emitters.count; i++) {
        emitter *it = emitter_of(world, world->emitters.items[i]);
        if (!it) continue;
        dio_point here = dio_node_world_position(world, it->node);
        if (!it->has_stepped || dio_is_jump(&it->pace, dio_point_sub(here, it->last)))
            it->last = here;
        it->has_stepped = true;
    }
}

uint64_t dio_particles_hash(const dio_world *world, uint64_t hash)
{
    for (size_t i = 0; i < world->emitters.count; i++) {
        const emitter *it = emitter_of(world, world->emitters.items[i]);
        if (!it) continue;
        hash = dio_hash(hash, &it->random, sizeof it->random);
        hash = DIO_HASH_NUMBERS(hash, it->count, it->births_due, it->desc.rate);
        /* Any other difference soon shows in these. */
        for (size_t k = 0; k < it->count; k++)
            hash = DIO_HASH_NUMBERS(hash, it->columns[PARTICLE_X][k], it->columns[PARTICLE_Y][k],
                                    it->columns[PARTICLE_AGE][k]);
    }
    return hash;
}

void dio_particles_step(dio_world *world, double seconds)
{
    size_t kept = 0;
    for (size_t i = 0; i < world->emitters.count; i++) {
        emitter *it = emitter_of(world, world->emitters.items[i]);
        if (!it) continue;
        world->emitters.items[kept++] = it->node;
        if (!dio_is_still(world, dio_slot(it->node))) step_emitter(it, (float)seconds);
    }
    world->emitters.count = kept;
}

static void fill_looks(emitter *it)
{
    const dio_particles_desc *desc = &it->desc;
    it->largest_size = 0;
    for (int step = 0; step < AGE_STEPS; step++) {
        float age = (float)step / AGE_STEPS, at = age * (float)(desc->size_count - 1);
        int key = (int)at, next = DIO_MIN(key + 1, desc->size_count - 1);
        float growth = desc->sizes[next] - desc->sizes[key];
        particle_look look = {.size = desc->sizes[key] + growth * (at - (float)key)};
        at = age * (float)(desc->color_count - 1);
        key = (int)at;
        next = DIO_MIN(key + 1, desc->color_count - 1);
        look.color = key == next
                         ? desc->colors[key]
                         : dio_color_mix(desc->colors[key], desc->colors[next], at - (float)key);
        it->looks[step] = look;
        it->largest_size = DIO_MAX(it->largest_size, look.size);
    }
}

static bool complete(dio_particles_desc *desc, dio_error *err)
{
    const float numbers[] = {desc->rate,           desc->life.low,   desc->life.high,
                             desc->speed.low,      desc->speed.high, desc->direction.low,
                             desc->direction.high, desc->scale.low,  desc->scale.high,
                             desc->spin.low,       desc->spin.high,  desc->gravity.x,
                             desc->gravity.y,      desc->drag};
    for (size_t i = 0; i < DIO_COUNT(numbers); i++)
        if (!(fabsf(numbers[i]) <= MAX_NUMBER))
            return dio_fail(err, NULL, 0, "particles' numbers reach a million, not %g", numbers[i]);
    if ((unsigned)desc->size_count > DIO_MAX_PARTICLE_KEYS ||
        (unsigned)desc->color_count > DIO_MAX_PARTICLE_KEYS)
        return dio_fail(err, NULL, 0, "particles have at most %d sizes and as many colours",
                        DIO_MAX_PARTICLE_KEYS);
    if (desc->max > DIO_MAX_PARTICLES)
        return dio_fail(err, NULL, 0, "an emitter has at most %d particles", DIO_MAX_PARTICLES);
    if (!desc->max) desc->max = 10000;
    if (desc->life.low == 0 && desc->life.high == 0) desc->life = (dio_spread){1, 1};
    if (desc->scale.low == 0 && desc->scale.high == 0) desc->scale = (dio_spread){1, 1};
    if (!desc->size_count) desc->sizes[desc->size_count++] = 8;
    if (!desc->color_count) desc->colors[desc->color_count++] = DIO_WHITE;
    return dio_simd_resolve(&desc->simd, err);
}

bool dio_node_set_particles(dio_world *world, dio_node node, const dio_particles_desc *desc,
                            dio_error *err)
{
    dio_particles_desc completed = *desc;
    if (!complete(&completed, err)) return false;
    if (!dio_is_live(world, node)) return dio_fail(err, NULL, 0, "the node has been removed");
    emitter *it = emitter_of(world, node);
    if (!it) {
        it = DIO_RESERVE(world->emitters, 1) ? malloc(sizeof *it) : NULL;
        if (!it) return dio_fail(err, NULL, 0, "out of memory for particles");
        *it = (emitter){.world = world, .node = node, .random = {desc->seed}};
        world->emitters.items[world->emitters.count++] = node;
        dio_node_set_painter(world, node,
                             &(dio_painter){dio_particles_paint, release, it, .size = {1, 1}});
        dio_record_of(world, node)->boundless = true;
    }
    it->desc = completed;
    it->kernels = DIO_KERNEL_PICK(dio_particle_kernels, completed.simd);
    fill_looks(it);
    return true;
}

bool dio_node_burst(dio_world *world, dio_node node, size_t count)
{
    emitter *it = emitter_of(world, node);
    if (it) give_birth(it, count, 0);
    return it != NULL;
}

bool dio_node_burst_once(dio_world *world, dio_node node, size_t count)
{
    emitter *it = emitter_of(world, node);
    if (!it) return false;
    it->once = true;
    it->burst = count;
    return true;
}

size_t dio_node_particle_count(const dio_world *world, dio_node node)
{
    const emitter *it = emitter_of(world, node);
    return it ? it->count : 0;
}
