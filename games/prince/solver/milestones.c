#include "solver/milestones.h"

static unsigned bit_if(bool condition, pr_milestone milestone)
{
    return (unsigned)condition << milestone;
}

unsigned pr_milestones_of(const pr_level *level, const pr_map *map)
{
    bool has_sword = false;
    for (pr_place place = 0; place < PR_PLACES; place++)
        has_sword |= PR_TYPE_AT(map, place) == PR_TILE_SWORD;
    uint8_t role = level->shadow.role;
    return bit_if(level->starts_unarmed && has_sword, PR_SWORD_FOUND) |
           bit_if(level->checkpoint.start, PR_CHECKPOINT_PASSED) |
           bit_if(level->skeleton.bones, PR_SKELETON_RISEN) |
           bit_if(role == PR_SHADOW_REFLECTION, PR_MIRROR_PASSED) |
           bit_if(role == PR_SHADOW_THIEF, PR_POTION_STOLEN) |
           bit_if(role == PR_SHADOW_GATEKEEPER, PR_GATEKEEPER_MOVED) |
           bit_if(level->mouse.room, PR_MOUSE_CAME) |
           bit_if(level->vanishing_sword.place, PR_SWORD_VANISHED) |
           bit_if(role == PR_SHADOW_RIVAL, PR_RIVAL_FOUGHT) |
           bit_if(role == PR_SHADOW_RIVAL, PR_RIVAL_UNITED) |
           bit_if(level->bridges[0].room, PR_BRIDGE_WALKED) |
           bit_if(level->ceilings[0].room, PR_CEILING_FELL) |
           bit_if(level->vizier.present, PR_VIZIER_DEFEATED);
}

static bool is_in(const pr_span spans[PR_MAX_SPANS], const pr_figure *figure)
{
    for (const pr_span *span = spans; span < spans + PR_MAX_SPANS && span->room; span++)
        if (span->room == figure->room && (int8_t)span->row == figure->row &&
            PR_BETWEEN(figure->column, span->first_column, span->last_column))
            return true;
    return false;
}

static bool is_ceiling_falling(const pr_game *game)
{
    for (int i = 0; i < PR_MAX_SPANS; i++)
        if (game->piece_count && game->level.ceilings[i].room &&
            game->pieces[0].room == game->level.ceilings[i].room)
            return true;
    return false;
}

static unsigned shown_by_opponent(const pr_game *game)
{
    const pr_figure *it = &game->opponent;
    if (!PR_IS_PRESENT(it)) return 0;
    uint8_t role = it->kind == PR_KIND_SHADOW ? game->level.shadow.role : PR_SHADOW_NONE;
    bool wounded = game->opponent_health.points < game->opponent_health.maximum;
    return bit_if(it->sequence == PR_SEQ_SKELETON_RISES, PR_SKELETON_RISEN) |
           bit_if(role == PR_SHADOW_REFLECTION, PR_MIRROR_PASSED) |
           bit_if(role == PR_SHADOW_THIEF && it->sequence == PR_SEQ_DRINK, PR_POTION_STOLEN) |
           bit_if(role == PR_SHADOW_GATEKEEPER && it->x != game->level.shadow.x,
                  PR_GATEKEEPER_MOVED) |
           bit_if(it->kind == PR_KIND_MOUSE, PR_MOUSE_CAME) |
           bit_if(role == PR_SHADOW_RIVAL && wounded, PR_RIVAL_FOUGHT);
}

unsigned pr_milestones_showing(const pr_game *game)
{
    const pr_level *level = &game->level;
    pr_place bait = level->vanishing_sword.place;
    bool on_bridge = game->union_ticks == PR_UNITED && game->prince.action <= PR_ACTION_MOVE &&
                     is_in(level->bridges, &game->prince);
    return shown_by_opponent(game) |
           bit_if(level->starts_unarmed && game->owns_sword, PR_SWORD_FOUND) |
           bit_if(game->checkpoint_passed, PR_CHECKPOINT_PASSED) |
           bit_if(bait && PR_TYPE_AT(&game->map, bait) != PR_TILE_SWORD, PR_SWORD_VANISHED) |
           bit_if(game->union_ticks != 0, PR_RIVAL_UNITED) | bit_if(on_bridge, PR_BRIDGE_WALKED) |
           bit_if(is_ceiling_falling(game), PR_CEILING_FELL) |
           bit_if(level->vizier.present && game->exit_progress == PR_EXIT_VIZIER_DEAD,
                  PR_VIZIER_DEFEATED);
}

const char *pr_milestone_task(pr_milestone milestone)
{
    static const char *const tasks[PR_MILESTONE_COUNT] = {
        "find the sword",          "pass the checkpoint",   "wake the skeleton",
        "leap through the mirror", "see the potion stolen", "leap at the gatekeeper",
        "see the mouse",           "make the sword vanish", "wound the rival",
        "unite with the rival",    "walk the bridge",       "bring down the ceiling",
        "defeat the vizier"};
    return tasks[milestone];
}
