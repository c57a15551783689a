/* A best-first search over moves. It prefers the path that has taken the fewest ticks, less a
 * reward for each sign of progress, plus a penalty for ending where many others have. It drops a
 * path that meets a known situation no healthier. */
#include "solver/solver.h"

#include "files/trace.h"
#include "solver/milestones.h"
#include "solver/moves.h"

#include <stdlib.h>
#include <string.h>

enum {
    SEED = 1,
    MAX_NODES = 1 << 20,
    SEEN_SLOTS = 2 * MAX_NODES,
    CROWD_SLOTS = 1 << 18,
    LONGEST_MOVE_TICKS = 250,
    STATE_WORDS = sizeof(pr_game) / sizeof(uint32_t)
};
/* What progress is worth, in ticks. */
enum { MILESTONE_REWARD = 400, WOUND_REWARD = 25, HIT_POINT_REWARD = 200, CROWD_PENALTY = 1 };

/* A state is kept as the words in which it differs from the level's start. */
typedef struct change {
    uint32_t index, word;
} change;

typedef struct node {
    change *changes; /* freed once the node has been expanded */
    uint32_t parent;
    int32_t cost; /* ticks since the start */
    uint16_t change_count, milestones;
    pr_move_choice move; /* that led here from the parent */
    uint8_t ticks;       /* that the move took in all */
} node;

typedef struct waiting {
    int32_t priority;
    uint32_t node;
} waiting;

typedef struct search {
    const pr_campaign *campaign;
    pr_game start;
    unsigned wanted, met; /* milestones: the level's, and those of the best path so far */
    uint32_t rooms;       /* a bit for each that has been entered */
    bool out_of_memory;
    uint32_t node_count, heap_size;
    node nodes[MAX_NODES];
    waiting heap[MAX_NODES];
    uint64_t situations[SEEN_SLOTS];
    uint8_t best_health[SEEN_SLOTS];
    int32_t crowds[CROWD_SLOTS]; /* how many nodes each stage has had */
} search;

static void push(search *s, waiting item)
{
    uint32_t at = s->heap_size++;
    for (; at > 0 && s->heap[(at - 1) / 2].priority > item.priority; at = (at - 1) / 2)
        s->heap[at] = s->heap[(at - 1) / 2];
    s->heap[at] = item;
}

static uint32_t pop(search *s)
{
    uint32_t first = s->heap[0].node, at = 0;
    waiting last = s->heap[--s->heap_size];
    for (uint32_t child = 1; child < s->heap_size; at = child, child = 2 * at + 1) {
        child += child + 1 < s->heap_size && s->heap[child + 1].priority < s->heap[child].priority;
        if (s->heap[child].priority >= last.priority) break;
        s->heap[at] = s->heap[child];
    }
    s->heap[at] = last;
    return first;
}

static bool is_news(search *s, const pr_game *game, unsigned milestones)
{
    uint64_t situation = pr_situation(game, milestones);
    size_t slot = (situation >> 1) % SEEN_SLOTS;
    while (s->situations[slot] && s->situations[slot] != situation) slot = (slot + 1) % SEEN_SLOTS;
    if (s->best_health[slot] >= game->prince_health.points) return false;
    s->situations[slot] = situation;
    s->best_health[slot] = (uint8_t)game->prince_health.points;
    return true;
}

static bool store_state(const search *s, node *it, const pr_game *game)
{
    change changes[STATE_WORDS + 1];
    const char *now = (const char *)game, *then = (const char *)&s->start;
    for (uint32_t i = 0; i < STATE_WORDS; i++, now += sizeof(uint32_t), then += sizeof(uint32_t)) {
        if (memcmp(now, then, sizeof(uint32_t)) == 0) continue;
        changes[it->change_count].index = i;
        memcpy(&changes[it->change_count++].word, now, sizeof(uint32_t));
    }
    it->changes = malloc((it->change_count + 1U) * sizeof(change));
    if (it->changes) memcpy(it->changes, changes, it->change_count * sizeof(change));
    return it->changes != NULL;
}

static void take_state(const search *s, node *it, pr_game *game)
{
    *game = s->start;
    for (const change *at = it->changes; at < it->changes + it->change_count; at++)
        memcpy((char *)game + at->index * sizeof(uint32_t), &at->word, sizeof(uint32_t));
    free(it->changes);
    it->changes = NULL;
}

static int reward_of(const pr_game *game, unsigned milestones)
{
    int progress = __builtin_popcount(milestones) + (game->exit_progress != PR_EXIT_SHUT);
    int reward = MILESTONE_REWARD * progress + HIT_POINT_REWARD * game->prince_health.points;
    bool fights_guard = PR_IS_PRESENT(&game->opponent) && game->opponent.kind == PR_KIND_GUARD;
    for (int room = 1; room <= game->map.room_count; room++) {
        const pr_stored_guard *guard = &game->map.guards[room];
        if (guard->present && !guard->dead && !(fights_guard && room == game->opponent.room))
            reward -= WOUND_REWARD * game->level.guard_hit_points;
    }
    return reward - (fights_guard ? WOUND_REWARD * game->opponent_health.points : 0);
}

static void add_node(search *s, node it, const pr_game *game)
{
    s->out_of_memory |= !store_state(s, &it, game);
    s->rooms |= UINT32_C(1) << game->prince.room;
    if (__builtin_popcount(it.milestones) > __builtin_popcount(s->met)) s->met = it.milestones;
    s->nodes[s->node_count] = it;
    int32_t crowd = s->crowds[pr_stage(game, it.milestones) % CROWD_SLOTS]++;
    push(s, (waiting){it.cost + CROWD_PENALTY * crowd - reward_of(game, it.milestones),
                      s->node_count++});
}

static uint8_t keys_at(pr_move_choice move, int tick)
{
    return tick < move.ticks ? move.keys : move.keys & PR_KEY_ACTION;
}

/* Plays the node's move. A death counts as PR_GAME_OVER. */
static pr_outcome play_move(const search *s, node *it, pr_game *game)
{
    pr_move_choice next[PR_MAX_MOVES];
    do {
        pr_outcome outcome = pr_tick(game, s->campaign, keys_at(it->move, it->ticks++));
        it->milestones |= pr_milestones_showing(game) & s->wanted;
        if (game->prince_health.points == 0) return PR_GAME_OVER;
        if (outcome != PR_PLAYING) return outcome;
    } while (it->ticks < LONGEST_MOVE_TICKS &&
             (it->ticks < it->move.ticks || pr_list_moves(game, next) == 0));
    return PR_PLAYING;
}

/* Returns true if one of the moves finishes the level; it is then the last node. */
static bool expand(search *s, uint32_t index)
{
    pr_game before, game;
    node *parent = &s->nodes[index];
    pr_move_choice moves[PR_MAX_MOVES];
    take_state(s, parent, &before);
    int count = pr_list_moves(&before, moves);
    if (count == 0) moves[count++] = (pr_move_choice){0, 1};
    for (int i = 0; i < count; i++) {
        node child = {.parent = index, .milestones = parent->milestones, .move = moves[i]};
        game = before;
        pr_outcome outcome = play_move(s, &child, &game);
        child.cost = parent->cost + child.ticks;
        if ((outcome == PR_NEXT_LEVEL || outcome == PR_WON) && child.milestones == s->wanted) {
            s->nodes[s->node_count++] = child;
            return true;
        }
        if (outcome == PR_PLAYING && is_news(s, &game, child.milestones)) add_node(s, child, &game);
    }
    return false;
}

static void print_solution(search *s, unsigned level_number, FILE *out)
{
    uint32_t length = 0;
    for (uint32_t at = s->node_count - 1; at != 0; at = s->nodes[at].parent)
        s->heap[length++].node = at;

    unsigned tick = 0;
    fprintf(out, "level %u\nseed %d\n\ntick\tinput\n0\t.\n", level_number, SEED);
    while (length > 0) {
        const node *step = &s->nodes[s->heap[--length].node];
        char text[PR_KEYS_TEXT_SIZE];
        for (int i = 0; i < step->ticks; i++)
            fprintf(out, "%u\t%s\n", ++tick, pr_keys_text(keys_at(step->move, i), text));
    }
}

static bool explain_failure(const search *s, unsigned level_number, dio_error *err)
{
    unsigned unmet = s->wanted & ~s->met;
    if (s->out_of_memory) return dio_fail(err, NULL, 0, "out of memory");
    return dio_fail(
        err, NULL, 0, "level %u: found no way to %s (%s %u situations in %d of %d rooms)",
        level_number, unmet ? pr_milestone_task((pr_milestone)__builtin_ctz(unmet)) : "finish",
        s->heap_size ? "gave up after" : "tried all", s->node_count,
        __builtin_popcount(s->rooms >> 1), s->start.map.room_count);
}

bool pr_solve(const pr_level_set *set, unsigned level_number, FILE *out, dio_error *err)
{
    const pr_map *map = pr_map_of(set, level_number, err);
    if (!map) return false;
    if (level_number == set->campaign.demo_level)
        return dio_fail(err, NULL, 0, "level %u is the demo, which takes no input", level_number);
    search *s = calloc(1, sizeof *s); /* only the pages that it comes to use take memory */
    if (!s) return dio_fail(err, NULL, 0, "out of memory");

    pr_options options;
    pr_default_options(&options, &set->campaign);
    options.seed = SEED;
    options.level = (uint8_t)level_number;
    options.sounds_take_time = false;
    s->campaign = &set->campaign;
    s->wanted = pr_milestones_of(&set->levels[level_number], map);
    pr_new_game(&s->start, s->campaign, &options);
    bool solved = pr_start_level(&s->start, s->campaign, map) == PR_WON;
    add_node(s, (node){0}, &s->start);
    while (!solved && !s->out_of_memory && s->heap_size > 0 &&
           s->node_count + PR_MAX_MOVES <= MAX_NODES)
        solved = expand(s, pop(s));

    if (solved)
        print_solution(s, level_number, out);
    else
        explain_failure(s, level_number, err);
    for (uint32_t i = 0; i < s->node_count; i++) free(s->nodes[i].changes);
    free(s);
    return solved;
}
