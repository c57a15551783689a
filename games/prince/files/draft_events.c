/* The lines that give a level its settings, its figures and its events. */
#include "files/draft.h"

#include <ctype.h>
#include <string.h>

/* Events work gates and doors through buttons in the spare places that lie in no row. */
#define OPENING_BUTTON PR_PLACE(1, PR_ROOM_TILES)
#define VICTORY_BUTTON PR_PLACE(2, PR_ROOM_TILES)
#define RIDDLE_BUTTON PR_PLACE(3, PR_ROOM_TILES)

enum {
    MOST_GUARD_HIT_POINTS = 20,
    REFLECTION_GONE_X = 40, /* he runs right until his x wraps */
    THIEF_LEFT_X = 55,      /* just out of sight on either side */
    THIEF_RIGHT_X = 208
};

static uint8_t x_of(pr_place place)
{
    return (uint8_t)pr_column_middle(PR_COLUMN_OF(place));
}

static uint8_t get_room(pr_draft *draft, const char *name)
{
    return PR_ROOM_OF(pr_get_place(draft, name));
}

static uint8_t get_facing(pr_draft *draft)
{
    return pr_get_choice(draft, "facing", PR_FACINGS, PR_REQUIRED);
}

static uint8_t get_skill(pr_draft *draft, const char *name, int otherwise)
{
    return pr_get_number(draft, name, 0, PR_MAX_SKILL, otherwise);
}

static pr_border get_border(pr_draft *draft)
{
    uint8_t room = get_room(draft, "leaving");
    return (pr_border){room, pr_get_choice(draft, "side", PR_SIDES, PR_REQUIRED)};
}

static pr_place get_tile(pr_draft *draft, const char *name, uint8_t type, const char *type_name)
{
    pr_place place = pr_get_place(draft, name);
    if (PR_TYPE_AT(draft->map, place) != type)
        pr_refuse(draft, "the legend must make %c %s", draft->drawing.marks[place], type_name);
    return place;
}

/* Takes the run of a mark that begins at *place, and moves on to the next run. */
static pr_span take_span(pr_draft *draft, char mark, pr_place *place)
{
    pr_place first = *place, last = first;
    while ((*place = pr_find_mark(draft, mark, last)) == last + 1 && PR_COLUMN_OF(*place) != 0)
        last++;
    return (pr_span){PR_ROOM_OF(first), PR_ROW_OF(first), PR_COLUMN_OF(first), PR_COLUMN_OF(last)};
}

/* Turns every tile of the line's mark into the type. */
static void read_spans(pr_draft *draft, pr_span spans[PR_MAX_SPANS], uint8_t type)
{
    char mark = pr_get_mark(draft, NULL);
    pr_place place = pr_find_mark(draft, mark, 0);
    for (pr_place at = place; at; at = pr_find_mark(draft, mark, at)) draft->map->tiles[at] = type;
    for (int i = 0; place && i < PR_MAX_SPANS; i++) spans[i] = take_span(draft, mark, &place);
    if (place)
        pr_refuse(draft, "%c may form at most %d runs, each in one room", mark, PR_MAX_SPANS);
}

/* A level has one set of pictures for all of its opponents. */
static void set_look(pr_draft *draft, uint8_t look)
{
    uint8_t *present = &draft->level->look;
    if (*present != PR_LOOK_NONE && *present != look)
        pr_refuse(draft, "a level has one kind of enemy: guards, fat guards, skeletons, the vizier "
                         "or the rival");
    *present = look;
}

static void read_start(pr_draft *draft)
{
    enum { DROPPING = PR_ENTRANCE_RUN + 1 };
    pr_map *map = draft->map;
    map->start = pr_get_place(draft, NULL);
    map->start_facing = get_facing(draft);
    uint8_t way = pr_get_choice(draft, "by", "turning|falling|running|dropping", PR_ENTRANCE_TURN);
    if (way == DROPPING) {
        draft->level->drop_in_room = PR_ROOM_OF(map->start);
        if (PR_ROW_OF(map->start) != PR_ROWS - 1 ||
            map->neighbors[PR_ROOM_OF(map->start)][PR_SIDE_BELOW] == 0)
            pr_refuse(draft, "a drop starts in the bottom row of a room above another");
    } else if (way != PR_ENTRANCE_TURN) {
        draft->level->entrance = way;
        map->start_facing = !map->start_facing; /* he is placed the other way round, to turn */
    }
    draft->level->starts_unarmed = !pr_get_choice(draft, "sword", "no|yes", 1);
    draft->level->opening_music = pr_get_choice(draft, "tune", "no|yes", 0);
    draft->level->prince_hit_points = pr_get_number(draft, "hit-points", 1, PR_MAX_HIT_POINTS, 0);
    if (pr_has_option(draft, "opens") || pr_has_option(draft, "closes")) {
        draft->level->opening_button = OPENING_BUTTON;
        pr_wire_button(draft, OPENING_BUTTON, pr_has_option(draft, "opens"));
    }
}

static void read_scenery(pr_draft *draft)
{
    draft->level->scenery = pr_get_choice(draft, NULL, "dungeon|palace", PR_REQUIRED);
}

static void read_clock(pr_draft *draft)
{
    draft->level->clock = pr_get_choice(draft, NULL, "runs|until-victory|stopped", PR_REQUIRED);
}

static void read_exit_music(pr_draft *draft)
{
    draft->level->exit_music = pr_get_choice(draft, NULL, "usual|shadow|none", PR_REQUIRED);
}

static void read_cutscene(pr_draft *draft)
{
    static const char scenes[] = "none|stands|reclines|mouse-leaves|mouse-returns|startled";
    draft->level->cutscene = pr_get_choice(draft, NULL, scenes, PR_REQUIRED);
    draft->level->late_cutscene = pr_get_choice(draft, "late", scenes, PR_CUTSCENE_NONE);
}

static void read_guard_hit_points(pr_draft *draft)
{
    draft->level->guard_hit_points =
        pr_get_number(draft, NULL, 1, MOST_GUARD_HIT_POINTS, PR_REQUIRED);
}

static void post_guard(pr_draft *draft, uint8_t look, int usual_skill)
{
    pr_place place = pr_get_place(draft, NULL);
    pr_stored_guard *guard = &draft->map->guards[PR_ROOM_OF(place)];
    if (guard->present) pr_refuse(draft, "this room has a guard already, and can hold only one");
    *guard = (pr_stored_guard){.present = true, .row = PR_ROW_OF(place), .x = x_of(place)};
    guard->facing = get_facing(draft);
    guard->skill = get_skill(draft, "skill", usual_skill);
    if (look == PR_LOOK_GUARD) guard->color = pr_get_number(draft, "color", 1, 7, 1);
    set_look(draft, look);
}

static void read_guard(pr_draft *draft)
{
    post_guard(draft, pr_get_choice(draft, "look", "guard|fat|skeleton", PR_LOOK_GUARD), 1);
}

static void read_vizier(pr_draft *draft)
{
    pr_vizier *vizier = &draft->level->vizier;
    post_guard(draft, PR_LOOK_VIZIER, 9);
    vizier->present = true;
    if (pr_has_option(draft, "leaving")) vizier->meeting = get_border(draft);
    vizier->exit_side = pr_get_choice(draft, "way-out", PR_SIDES, PR_REQUIRED);
    vizier->exit_button = VICTORY_BUTTON;
    pr_wire_button(draft, VICTORY_BUTTON, true);
}

static void read_checkpoint(pr_draft *draft)
{
    pr_checkpoint *checkpoint = &draft->level->checkpoint;
    checkpoint->start = pr_get_place(draft, NULL);
    checkpoint->facing = get_facing(draft);
    checkpoint->border = get_border(draft);
    if (pr_has_option(draft, "removes")) checkpoint->removed = pr_get_place(draft, "removes");
}

static void read_skeleton(pr_draft *draft)
{
    pr_skeleton *skeleton = &draft->level->skeleton;
    skeleton->bones = pr_get_place(draft, NULL);
    draft->map->tiles[skeleton->bones] = PR_TILE_BONES;
    char mark = pr_get_mark(draft, "wakes");
    pr_place place = pr_find_mark(draft, mark, 0);
    pr_span waking = take_span(draft, mark, &place);
    if (place || waking.room != PR_ROOM_OF(skeleton->bones))
        pr_refuse(draft, "%c must be one run of tiles in the skeleton's room", mark);
    skeleton->first_column = waking.first_column;
    skeleton->last_column = waking.last_column;
    skeleton->skill = get_skill(draft, "skill", 2);
    skeleton->hit_points = 3;
    set_look(draft, PR_LOOK_SKELETON);
    if (!pr_has_option(draft, "lands")) return;
    place = pr_get_place(draft, "lands");
    skeleton->landing_room = PR_ROOM_OF(place);
    skeleton->landing_row = PR_ROW_OF(place);
    skeleton->landing_x = x_of(place);
    skeleton->landing_facing = get_facing(draft);
}

static pr_shadow *cast_shadow(pr_draft *draft, uint8_t role, pr_place place)
{
    pr_shadow *shadow = &draft->level->shadow;
    if (shadow->role != PR_SHADOW_NONE)
        pr_refuse(draft, "a level has only one of mirror, thief, gatekeeper and rival");
    *shadow = (pr_shadow){.role = role,
                          .room = PR_ROOM_OF(place),
                          .row = PR_ROW_OF(place),
                          .column = (int8_t)PR_COLUMN_OF(place),
                          .x = x_of(place)};
    if (role != PR_SHADOW_REFLECTION) shadow->facing = get_facing(draft);
    return shadow;
}

/* A shadow who acts once the prince has passed the middle of a tile in front of him. */
static pr_shadow *cast_waiting_shadow(pr_draft *draft, uint8_t role)
{
    pr_shadow *shadow = cast_shadow(draft, role, pr_get_place(draft, NULL));
    pr_place trigger = pr_get_place(draft, "passing");
    if (PR_ROOM_OF(trigger) != shadow->room)
        pr_refuse(draft, "%c must be in the shadow's room", draft->drawing.marks[trigger]);
    shadow->trigger_x = x_of(trigger);
    return shadow;
}

static void read_mirror(pr_draft *draft)
{
    pr_mirror *mirror = &draft->level->mirror;
    mirror->place = pr_get_place(draft, NULL);
    cast_shadow(draft, PR_SHADOW_REFLECTION, mirror->place)->trigger_x = REFLECTION_GONE_X;
    if (!pr_has_option(draft, "leaving")) return;
    mirror->music_border = get_border(draft);
    mirror->music_row = PR_ROW_OF(pr_get_place(draft, "leaving"));
}

static void read_thief(pr_draft *draft)
{
    pr_shadow *thief =
        cast_shadow(draft, PR_SHADOW_THIEF, get_tile(draft, NULL, PR_TILE_POTION, "a potion"));
    bool from_right = thief->facing == PR_FACING_LEFT;
    thief->item = pr_get_place(draft, NULL);
    thief->x = from_right ? THIEF_RIGHT_X : THIEF_LEFT_X;
    thief->column = from_right ? PR_COLUMNS : -1;
    if (pr_has_option(draft, "gate")) thief->gate = get_tile(draft, "gate", PR_TILE_GATE, "a gate");
}

static void read_gatekeeper(pr_draft *draft)
{
    /* He stands at the brink of his tile, since a careful step stops short of a closing button. */
    pr_shadow *shadow = cast_waiting_shadow(draft, PR_SHADOW_GATEKEEPER);
    shadow->x += shadow->facing == PR_FACING_LEFT ? -10 : 9;
}

static void read_rival(pr_draft *draft)
{
    cast_waiting_shadow(draft, PR_SHADOW_RIVAL);
    set_look(draft, PR_LOOK_SHADOW);
}

static void read_vanishing_sword(pr_draft *draft)
{
    pr_vanishing_sword *sword = &draft->level->vanishing_sword;
    sword->place = pr_get_place(draft, NULL);
    sword->border = get_border(draft);
    draft->map->tiles[sword->place] = PR_TILE_SWORD;
}

static void read_bridge(pr_draft *draft)
{
    read_spans(draft, draft->level->bridges, PR_TILE_EMPTY);
}

static void read_ceiling(pr_draft *draft)
{
    pr_span *spans = draft->level->ceilings;
    read_spans(draft, spans, PR_TILE_LOOSE_FLOOR);
    for (pr_span *span = spans; span < spans + PR_MAX_SPANS && span->room; span++) {
        span->room = draft->map->neighbors[span->room][PR_SIDE_BELOW];
        if (span->room == 0) pr_refuse(draft, "a ceiling needs a room below it to fall into");
    }
}

static void read_mouse(pr_draft *draft)
{
    pr_place place = pr_get_place(draft, NULL);
    uint8_t ticks = pr_get_number(draft, "after", 2, UINT8_MAX - PR_EXIT_OPEN, 100);
    draft->level->mouse = (pr_mouse){.room = PR_ROOM_OF(place),
                                     .row = PR_ROW_OF(place),
                                     .turning_x = (uint8_t)(x_of(place) - 4),
                                     .exit_count = PR_EXIT_OPEN + ticks};
}

static void read_riddle(pr_draft *draft)
{
    pr_riddle *riddle = &draft->level->riddle;
    pr_text marks = pr_get_text(draft, NULL);
    pr_place answer = pr_get_place(draft, "answer");
    for (const char *mark = marks.start; mark < marks.end && !draft->failed; mark++) {
        for (pr_place at = pr_find_mark(draft, *mark, 0); at; at = pr_find_mark(draft, *mark, at)) {
            if (riddle->potion_count == PR_MAX_RIDDLE_POTIONS) {
                pr_refuse(draft, "a riddle has at most %d potions", PR_MAX_RIDDLE_POTIONS);
                return;
            }
            draft->map->tiles[at] = PR_TILE_POTION;
            draft->map->modifiers[at] = PR_POTION_POISON;
            draft->texts->letters[riddle->potion_count] = (char)toupper((unsigned char)*mark);
            riddle->potions[riddle->potion_count++] = at;
            if (at == answer) riddle->answer = riddle->potion_count;
        }
    }
    if (riddle->answer == 0) pr_refuse(draft, "the answer must be one of the riddle's potions");
    riddle->button = RIDDLE_BUTTON;
    pr_wire_button(draft, RIDDLE_BUTTON, true);
}

static void read_falling_exit(pr_draft *draft)
{
    uint8_t room = draft->level->falling_exit_room = get_room(draft, NULL);
    if (draft->map->neighbors[room][PR_SIDE_BELOW] == 0)
        pr_refuse(draft, "a falling exit needs a room below it, or he would fall against a wall");
}

static void read_seamless_exit(pr_draft *draft)
{
    draft->level->seamless_exit_room = get_room(draft, NULL);
}

static void read_princess(pr_draft *draft)
{
    draft->level->princess_room = get_room(draft, NULL);
}

static void read_loud_gates(pr_draft *draft)
{
    draft->level->loud_gate_room = get_room(draft, NULL);
}

static void read_demo_end(pr_draft *draft)
{
    pr_demo *demo = &draft->level->demo;
    demo->last_room = get_room(draft, NULL);
    demo->prince_skill = get_skill(draft, "prince-skill", 10);
    demo->guard_skill = get_skill(draft, "guard-skill", 1);
}

static void read_cue(pr_draft *draft)
{
    static const char moves[] = "forward|backward|up|down|action|jump|end-action|release";
    pr_level *level = draft->level;
    int earliest = level->cue_count ? level->cues[level->cue_count - 1].time + 1 : 0;
    uint8_t move = pr_get_choice(draft, NULL, moves, PR_REQUIRED);
    uint8_t time = pr_get_number(draft, "at", earliest, UINT8_MAX - 1, PR_REQUIRED);
    if (level->cue_count == PR_MAX_CUES)
        pr_refuse(draft, "a level has at most %d cues", PR_MAX_CUES);
    else
        level->cues[level->cue_count++] = (pr_cue){time, move};
}

static const struct line_kind {
    const char *keyword;
    void (*read)(pr_draft *draft);
    bool repeats;
} line_kinds[] = {
    {"start", read_start, false},
    {"scenery", read_scenery, false},
    {"clock", read_clock, false},
    {"exit-music", read_exit_music, false},
    {"cutscene", read_cutscene, false},
    {"guard-hit-points", read_guard_hit_points, false},
    {"guard", read_guard, true},
    {"vizier", read_vizier, false},
    {"checkpoint", read_checkpoint, false},
    {"skeleton", read_skeleton, false},
    {"mirror", read_mirror, false},
    {"thief", read_thief, false},
    {"gatekeeper", read_gatekeeper, false},
    {"rival", read_rival, false},
    {"vanishing-sword", read_vanishing_sword, false},
    {"bridge", read_bridge, false},
    {"ceiling", read_ceiling, false},
    {"mouse", read_mouse, false},
    {"riddle", read_riddle, false},
    {"falling-exit", read_falling_exit, false},
    {"seamless-exit", read_seamless_exit, false},
    {"princess", read_princess, false},
    {"loud-gates", read_loud_gates, false},
    {"demo-end", read_demo_end, false},
    {"cue", read_cue, true},
};

void pr_read_level_line(pr_draft *draft, uint32_t *seen)
{
    for (size_t i = 0; i < sizeof line_kinds / sizeof *line_kinds; i++) {
        const struct line_kind *kind = &line_kinds[i];
        if (!pr_is_word(draft->keyword, kind->keyword)) continue;
        if (*seen >> i & 1 && !kind->repeats)
            pr_refuse(draft, "this level has %s twice", kind->keyword);
        *seen |= UINT32_C(1) << i;
        pr_split_words(draft);
        kind->read(draft);
        pr_finish_words(draft);
        return;
    }
    pr_refuse(draft, "a level has no line called \"%.*s\"", PR_SHOW(draft->keyword));
}

void pr_check_events(pr_draft *draft)
{
    pr_level *level = draft->level;
    pr_shadow *shadow = &level->shadow;
    bool is_demo = level == &draft->set->levels[0], has_rival = shadow->role == PR_SHADOW_RIVAL;
    if (draft->map->start == 0) pr_refuse(draft, "this level has no start line");
    if (is_demo != (level->demo.last_room != 0))
        pr_refuse(draft, "the demo, and no other level, must have a demo-end line");
    if (level->bridges[0].room && !has_rival)
        pr_refuse(draft, "this level's bridge needs a rival: it bears only after the union");
    if (shadow->role == PR_SHADOW_THIEF && (is_demo || level->cue_count == 0))
        pr_refuse(draft, "this level's thief needs cue lines of his own");
    if (shadow->role > PR_SHADOW_REFLECTION && draft->map->guards[shadow->room].present)
        pr_refuse(draft,
                  "this level has a guard in the shadow's room, where he would never appear");
    if (has_rival) shadow->item = level->vanishing_sword.place;
}
