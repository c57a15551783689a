/* Finds a node by its id label with no search: a hash table whose chains run through the records.
 */
#include "world/inside.h"

static dio_node *bucket_of(const dio_world *world, uint64_t pair)
{
    return &world->id_buckets[(pair ^ pair >> 32) & (world->capacity - 1)];
}

static void link_in(dio_world *world, uint32_t slot)
{
    dio_id_link *link = &world->records[slot].id;
    dio_node *bucket = bucket_of(world, link->pair), node = {world->ids[slot]};
    link->previous = (dio_node){0};
    link->next = *bucket;
    if (bucket->id) world->records[dio_slot(*bucket)].id.previous = node;
    *bucket = node;
}

void dio_id_index_set(dio_world *world, uint32_t slot, uint64_t pair)
{
    dio_id_link *link = &world->records[slot].id;
    if (link->pair) {
        if (link->next.id) world->records[dio_slot(link->next)].id.previous = link->previous;
        if (link->previous.id)
            world->records[dio_slot(link->previous)].id.next = link->next;
        else
            *bucket_of(world, link->pair) = link->next;
    }
    link->pair = pair;
    if (pair) link_in(world, slot);
}

void dio_id_index_rebuild(dio_world *world)
{
    memset(world->id_buckets, 0, world->capacity * sizeof *world->id_buckets);
    for (uint32_t slot = 0; slot < world->slot_count; slot++)
        if (world->records[slot].id.pair) link_in(world, slot);
}

bool dio_id_index_find(const dio_world *world, uint64_t pair, dio_node *only)
{
    *only = (dio_node){0};
    for (dio_node node = *bucket_of(world, pair); node.id;) {
        const dio_id_link *link = &world->records[dio_slot(node)].id;
        if (link->pair == pair) {
            if (only->id) return false;
            *only = node;
        }
        node = link->next;
    }
    return true;
}
