/* Effects on nodes and on the view. */
#include "world/effects.h"
#include "world/by_scene.h"

#include <diorama/color.h>
#include <diorama/math.h>
#include <diorama/timer.h>

#include <stdlib.h>
#include <string.h>

typedef struct screen_stack {
    dio_scene_owners owners;
    dio_screen_effects values[DIO_MAX_SCENES + 1];
} screen_stack;

static void free_swaps(dio_world *world, void *state, dio_node node, void *data)
{
    (void)world, (void)state, (void)node;
    free((void *)((dio_node_effects *)data)->effects.swaps);
}

static const dio_component component = {.name = "effects",
                                        .state_size = sizeof(screen_stack),
                                        .node_size = sizeof(dio_node_effects),
                                        .remove = free_swaps};

bool dio_node_set_effects(dio_world *world, dio_node node, const dio_node_effects *effects,
                          dio_error *err)
{
    if (!dio_node_exists(world, node)) return dio_fail(err, NULL, 0, "the node has been removed");
    dio_placement_expire(world, dio_slot(node));
    if (!effects) {
        dio_node_detach(world, node, &component);
        return true;
    }
    dio_node_effects wanted = *effects;
    size_t count = wanted.effects.swaps ? wanted.effects.swap_count : 0;
    if (count > DIO_MAX_COLOR_SWAPS)
        return dio_fail(err, NULL, 0, "a palette swaps at most %d colours", DIO_MAX_COLOR_SWAPS);
    if (!isfinite(wanted.effects.outline.width + wanted.effects.wave.amplitude +
                  wanted.waves_per_second))
        return dio_fail(err, NULL, 0, "an effect's numbers must be finite");
    dio_color_swap *swaps = count ? malloc(count * sizeof *swaps) : NULL;
    if (count && !swaps) return dio_fail(err, NULL, 0, "out of memory for a palette");
    if (count) memcpy(swaps, wanted.effects.swaps, count * sizeof *swaps);
    wanted.effects.swaps = swaps;
    wanted.effects.swap_count = count;

    dio_node_effects *kept = dio_node_attach(world, node, &component, err);
    free(kept ? (void *)kept->effects.swaps : swaps);
    if (kept) *kept = wanted;
    return kept != NULL;
}

dio_node_effects dio_node_get_effects(const dio_world *world, dio_node node)
{
    const dio_node_effects *kept = dio_node_data(world, node, &component);
    return kept ? *kept : (dio_node_effects){0};
}

bool dio_has_effects(const dio_world *world, uint32_t slot)
{
    const dio_record *record = &world->records[slot];
    return record->fill >> 24 || world->columns[DIO_NODE_DISSOLVE][slot] > 0 ||
           (record->components && dio_node_data(world, (dio_node){world->ids[slot]}, &component));
}

/* The one fill that does what `under` and then `over` would. */
static dio_color both_fills(dio_color under, dio_color over)
{
    float top = (float)(over >> 24) / 255, all = top + (float)(under >> 24) / 255 * (1 - top);
    if (top == 0) return under;
    return (dio_color_mix(under, over, top / all) & 0xffffff) | (dio_color)lrintf(all * 255) << 24;
}

/* Fills in the effects that `all` lacks. True if a pattern was among them. */
static bool add_own(const dio_world *world, dio_node node, dio_effects *all)
{
    const dio_record *record = &world->records[dio_slot(node)];
    dio_node_effects kept = dio_node_get_effects(world, node);
    dio_effects own = kept.effects;
    float scale = (float)fmin(fabs(record->drawn.scale.x), fabs(record->drawn.scale.y));
    all->fill = both_fills(all->fill, both_fills(own.fill, record->fill));
    if (!(all->outline.width > 0))
        all->outline = (dio_outline_effect){own.outline.color, own.outline.width * scale};
    if (!all->swap_count) all->swaps = own.swaps, all->swap_count = own.swap_count;

    own.dissolve.amount = (float)world->columns[DIO_NODE_DISSOLVE][dio_slot(node)];
    bool dissolves = own.dissolve.amount > all->dissolve.amount;
    if (dissolves) {
        all->dissolve = own.dissolve;
        all->dissolve.size =
            (own.dissolve.size > 0 ? own.dissolve.size : DIO_DEFAULT_BLOTCH_SIZE) * scale;
        all->dissolve.seed += node.id;
    }
    if (all->wave.amplitude != 0 || own.wave.amplitude == 0) return dissolves;
    double waves = dio_world_time(world, dio_node_scene(world, node)).now * kept.waves_per_second;
    all->wave =
        (dio_wave){own.wave.amplitude * scale,
                   (own.wave.wavelength > 0 ? own.wave.wavelength : DIO_DEFAULT_WAVELENGTH) * scale,
                   own.wave.phase + (float)((waves - floor(waves)) * 2 * DIO_PI)};
    return true;
}

uint32_t dio_effects_of(const dio_world *world, uint32_t slot, dio_effects *effects)
{
    *effects = (dio_effects){0};
    for (dio_node node = {world->ids[slot]}; node.id; node = world->records[dio_slot(node)].parent)
        if (dio_has_effects(world, dio_slot(node)) && add_own(world, node, effects))
            slot = dio_slot(node);
    return slot;
}

bool dio_world_set_screen_effects(dio_world *world, const dio_screen_effects *effects,
                                  dio_error *err)
{
    screen_stack *stack = dio_component_use(world, &component, err);
    if (!stack) return false;
    stack->values[dio_scene_claim(world, &stack->owners)] =
        effects ? *effects : (dio_screen_effects){0};
    return true;
}

dio_screen_effects dio_world_screen_effects(const dio_world *world)
{
    const screen_stack *stack = dio_component_state(world, &component);
    return stack ? stack->values[dio_scene_holder(world, &stack->owners)] : (dio_screen_effects){0};
}
