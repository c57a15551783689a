/* A level's picture and its legend. */
#include "files/draft.h"

#include <ctype.h>
#include <string.h>

enum { WINDOW = 3 };

static const struct symbol {
    char character;
    uint8_t type, modifier;
} symbols[] = {
    {'.', PR_TILE_EMPTY, 0},
    {'"', PR_TILE_EMPTY, WINDOW},
    {'_', PR_TILE_FLOOR, 0},
    {'#', PR_TILE_WALL, 0},
    {'!', PR_TILE_TORCH, 0},
    {':', PR_TILE_PILLAR, 0},
    {'~', PR_TILE_LOOSE_FLOOR, 0},
    {'^', PR_TILE_SPIKES, 0},
    {'%', PR_TILE_CHOMPER, 0},
    {',', PR_TILE_RUBBLE, 0},
    {';', PR_TILE_BONES, 0},
    {'/', PR_TILE_SWORD, 0},
    {'[', PR_TILE_DOOR, 0},
    {']', PR_TILE_DOOR_RIGHT, 0},
    {'(', PR_TILE_BALCONY_LEFT, 0},
    {')', PR_TILE_BALCONY_RIGHT, 0},
    {'+', PR_TILE_POTION, PR_POTION_HEALING},
    {'*', PR_TILE_POTION, PR_POTION_LIFE},
    {'-', PR_TILE_POTION, PR_POTION_POISON},
};

/* In the order of pr_tile. The legend has one name for both kinds of button. */
static const char tile_names[] =
    "empty|floor|spikes|pillar|gate|jammed-button|button|tapestry|tall-pillar|tall-pillar-top|"
    "potion|loose-floor|tapestry-top|mirror|rubble|button|door|door-right|chomper|torch|wall|bones|"
    "sword|balcony-left|balcony-right|lattice-pillar|lattice-bottom|lattice-small|lattice-left|"
    "lattice-right";

static void draw_tile(pr_draft *draft, pr_place place, char character)
{
    draft->drawing.lines[place] = draft->in.line_number;
    if (isalnum((unsigned char)character)) {
        draft->drawing.marks[place] = character;
        draft->map->tiles[place] = PR_TILE_FLOOR;
        return;
    }
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
        if (symbols[i].character != character) continue;
        draft->map->tiles[place] = symbols[i].type;
        draft->map->modifiers[place] = symbols[i].modifier;
        return;
    }
    pr_refuse(draft, "\"%c\" is not a tile; open air is \".\"", character);
}

static void draw_room_row(pr_draft *draft, int across, pr_text tiles)
{
    int row = draft->drawing.rows % PR_ROWS;
    uint8_t *room = &draft->drawing.rooms[draft->drawing.rows / PR_ROWS][across];
    bool drawn = PR_LENGTH(tiles) > 0;
    if (drawn && row == 0) {
        if (draft->map->room_count == PR_MAX_ROOM)
            pr_refuse(draft, "a level has at most %d rooms", PR_MAX_ROOM);
        else
            *room = ++draft->map->room_count;
    }
    if (drawn != (*room != 0))
        pr_refuse(draft, "room %d from the left must be drawn on all of its %d lines or on none",
                  across + 1, PR_ROWS);
    for (const char *at = tiles.start; at < tiles.end; at++)
        if (!isascii(*at)) pr_refuse(draft, "a map has only ASCII characters");
    if (drawn && PR_LENGTH(tiles) != PR_COLUMNS)
        pr_refuse(draft, "room %d from the left has %zu tiles on this line, not %d", across + 1,
                  PR_LENGTH(tiles), PR_COLUMNS);
    for (int column = 0; drawn && !draft->failed && column < PR_COLUMNS; column++)
        draw_tile(draft, PR_AT(*room, column, row), tiles.start[column]);
}

void pr_read_map_line(pr_draft *draft)
{
    pr_text line = pr_trimmed(draft->in.line);
    if (*line.start++ == '+') {
        if (draft->drawing.rows % PR_ROWS != 0)
            pr_refuse(draft, "the rooms above this rule need %d lines each", PR_ROWS);
        return;
    }
    if (draft->drawing.rows == PR_MAX_ROOM * PR_ROWS)
        pr_refuse(draft, "a map is at most %d rooms high", PR_MAX_ROOM);
    for (int across = 0; across < PR_MAX_ROOM && !draft->failed; across++)
        draw_room_row(draft, across, pr_take_until(&line, '|'));
    if (PR_LENGTH(line) > 0) pr_refuse(draft, "a map is at most %d rooms wide", PR_MAX_ROOM);
    draft->drawing.rows++;
}

static uint8_t room_at(const pr_draft *draft, int across, int down)
{
    bool inside = PR_BETWEEN(across, 0, PR_MAX_ROOM - 1) && PR_BETWEEN(down, 0, PR_MAX_ROOM - 1);
    return inside ? draft->drawing.rooms[down][across] : 0;
}

void pr_join_rooms(pr_draft *draft)
{
    pr_map *map = draft->map;
    if (map->room_count == 0) pr_refuse(draft, "this level has no map");
    if (draft->drawing.rows % PR_ROWS != 0)
        pr_refuse(draft, "this level's map has %d lines, but each room needs %d",
                  draft->drawing.rows, PR_ROWS);
    memset(map->tiles, PR_TILE_WALL, PR_PLACE(1, 0));
    for (int down = 0; down < PR_MAX_ROOM; down++) {
        for (int across = 0; across < PR_MAX_ROOM; across++) {
            uint8_t room = room_at(draft, across, down);
            if (room == 0) continue;
            map->neighbors[room][PR_SIDE_LEFT] = room_at(draft, across - 1, down);
            map->neighbors[room][PR_SIDE_RIGHT] = room_at(draft, across + 1, down);
            map->neighbors[room][PR_SIDE_ABOVE] = room_at(draft, across, down - 1);
            map->neighbors[room][PR_SIDE_BELOW] = room_at(draft, across, down + 1);
        }
    }
}

static void add_link(pr_draft *draft, pr_place target)
{
    uint8_t type = PR_TYPE_AT(draft->map, target);
    if (type != PR_TILE_GATE && type != PR_TILE_DOOR)
        pr_refuse(draft, "%c must be a gate or a door", draft->drawing.marks[target]);
    else if (draft->drawing.links == PR_LINKS)
        pr_refuse(draft, "a level's buttons work at most %d tiles in all", PR_LINKS);
    else
        draft->map->links[draft->drawing.links++].target = target;
}

void pr_wire_button(pr_draft *draft, pr_place button, bool opens)
{
    pr_text marks = pr_get_text(draft, opens ? "opens" : "closes");
    draft->map->tiles[button] = opens ? PR_TILE_OPENING_BUTTON : PR_TILE_CLOSING_BUTTON;
    draft->map->modifiers[button] = (uint8_t)draft->drawing.links;
    if (PR_LENGTH(marks) == 0) pr_refuse(draft, "name the gates or doors to work");
    for (const char *mark = marks.start; mark < marks.end && !draft->failed; mark++)
        for (pr_place at = pr_find_mark(draft, *mark, 0); at; at = pr_find_mark(draft, *mark, at))
            add_link(draft, at);
    if (!draft->failed) draft->map->links[draft->drawing.links - 1].last = true;
}

static void define_tile(pr_draft *draft, pr_place place, uint8_t type)
{
    uint8_t modifier = 0;
    if (type == PR_TILE_GATE)
        modifier = pr_get_choice(draft, "state", "shut|open", 0);
    else if (type == PR_TILE_POTION)
        modifier = pr_get_choice(draft, "kind", "empty|healing|life|slow-fall|upside-down|poison",
                                 PR_REQUIRED);
    else if (type == PR_TILE_LOOSE_FLOOR && pr_get_choice(draft, "fixed", "no|yes", 0))
        type |= PR_TILE_FIXED;
    else if (type == PR_TILE_EMPTY || type == PR_TILE_FLOOR || pr_is_tapestry(type))
        modifier = pr_get_number(draft, "pattern", 0, type == PR_TILE_EMPTY ? WINDOW : 2, 0);
    draft->map->tiles[place] = type;
    draft->map->modifiers[place] = modifier;
}

void pr_read_legend(pr_draft *draft, bool with_links)
{
    draft->keyword = pr_take_until(&draft->in.line, '=');
    char mark = *draft->keyword.start;
    pr_split_words(draft);
    uint8_t type = pr_get_choice(draft, NULL, tile_names, PR_REQUIRED);
    pr_place place = pr_find_mark(draft, mark, 0);
    bool is_button = pr_is_button(type);
    if (draft->failed || (with_links && !is_button)) return;

    bool *defined = &draft->drawing.mark_defined[(unsigned char)mark];
    if (!with_links && *defined) pr_refuse(draft, "the legend has %c twice", mark);
    *defined = true;
    for (; place && !draft->failed; place = pr_find_mark(draft, mark, place)) {
        if (with_links)
            pr_wire_button(draft, place, !pr_has_option(draft, "closes"));
        else
            define_tile(draft, place, type);
    }
    if (with_links == is_button) pr_finish_words(draft);
}

void pr_check_map(pr_draft *draft)
{
    const pr_map *map = draft->map;
    for (pr_place place = PR_PLACE(1, 0); place < PR_PLACES; place++) {
        char mark = draft->drawing.marks[place];
        if (draft->drawing.lines[place] == 0) continue;
        draft->in.line_number = draft->drawing.lines[place];
        if (mark && !draft->drawing.mark_used[(unsigned char)mark])
            pr_refuse(draft, "no line of this level says what %c is", mark);
        if (PR_TYPE_AT(map, place) == PR_TILE_DOOR &&
            (PR_COLUMN_OF(place) == PR_COLUMNS - 1 ||
             PR_TYPE_AT(map, place + 1) != PR_TILE_DOOR_RIGHT))
            pr_refuse(draft, "a door needs its right half, \"]\", beside it in the same room");
    }
}
