#include "rules/map.h"

enum { FIRST_COLUMN_X = 65, TOP_FLOOR_Y = 55 };

pr_place pr_locate(const pr_map *map, uint8_t room, int column, int row)
{
    for (; column < 0; column += PR_COLUMNS) room = map->neighbors[room][PR_SIDE_LEFT];
    for (; column >= PR_COLUMNS; column -= PR_COLUMNS) room = map->neighbors[room][PR_SIDE_RIGHT];
    for (; row < 0; row += PR_ROWS) room = map->neighbors[room][PR_SIDE_ABOVE];
    for (; row >= PR_ROWS; row -= PR_ROWS) room = map->neighbors[room][PR_SIDE_BELOW];
    return PR_AT(room, column, row);
}

pr_place pr_beside(const pr_map *map, pr_place place, int columns)
{
    return pr_locate(map, PR_ROOM_OF(place), PR_COLUMN_OF(place) + columns, PR_ROW_OF(place));
}

uint8_t pr_diagonal_room(const pr_map *map, uint8_t room, uint8_t vertical, uint8_t sideways)
{
    uint8_t between = map->neighbors[room][vertical];
    if (between) return map->neighbors[between][sideways];
    return map->neighbors[map->neighbors[room][sideways]][vertical];
}

bool pr_has_floor(uint8_t type)
{
    return type != PR_TILE_EMPTY && type != PR_TILE_TALL_PILLAR_TOP &&
           type != PR_TILE_TAPESTRY_TOP && type != PR_TILE_WALL &&
           (type < PR_TILE_LATTICE_BOTTOM || type > PR_TILE_LATTICE_RIGHT);
}

bool pr_is_barrier(uint8_t type)
{
    return type == PR_TILE_WALL || type == PR_TILE_GATE || pr_is_tapestry(type) ||
           type == PR_TILE_MIRROR || type == PR_TILE_CHOMPER;
}

bool pr_is_tapestry(uint8_t type)
{
    return type == PR_TILE_TAPESTRY || type == PR_TILE_TAPESTRY_TOP;
}

bool pr_is_button(uint8_t type)
{
    return type == PR_TILE_OPENING_BUTTON || type == PR_TILE_CLOSING_BUTTON;
}

int pr_column_left(int column)
{
    /* The game keeps this one edge in a byte, where it wraps. */
    return column == -5 ? 251 : FIRST_COLUMN_X + PR_TILE_WIDTH * column;
}

int pr_column_middle(int column)
{
    return pr_column_left(column) + PR_TILE_WIDTH / 2;
}

/* Columns follow a formula only for x from 7 to 262. Just beyond, the game gives these columns and
 * offsets, which decide what happens to someone far off the side of the screen. */
enum { REGULAR_FIRST_X = 7, REGULAR_LAST_X = 262, STRAY_COUNT = 34 };
typedef struct stray_point {
    uint8_t column, offset;
} stray_point;
static const stray_point left_strays[STRAY_COUNT] = {
    {2, 11},   {0, 11},   {65, 11},  {0, 11},   {128, 12}, {0, 12},  {191, 12},
    {0, 12},   {254, 12}, {0, 12},   {255, 12}, {1, 12},   {1, 12},  {255, 12},
    {196, 12}, {255, 12}, {3, 12},   {0, 12},   {66, 13},  {0, 13},  {129, 13},
    {0, 13},   {192, 13}, {0, 13},   {248, 13}, {255, 13}, {55, 13}, {0, 13},
    {118, 13}, {0, 13},   {181, 13}, {0, 13},   {244, 14}, {0, 14}};
static const stray_point right_strays[STRAY_COUNT] = {
    {12, 244}, {13, 2},  {0, 16},  {1, 30},   {2, 44},   {3, 58},   {4, 72},   {5, 86},  {6, 100},
    {7, 114},  {8, 128}, {9, 142}, {10, 156}, {11, 170}, {12, 184}, {13, 198}, {0, 212}, {1, 226},
    {2, 240},  {3, 254}, {4, 0},   {5, 10},   {6, 0},    {7, 255},  {8, 0},    {9, 0},   {10, 0},
    {11, 0},   {12, 10}, {13, 13}, {0, 0},    {1, 0},    {2, 0},    {3, 0}};

static const stray_point *stray_at(int x)
{
    if (x < REGULAR_FIRST_X && x >= REGULAR_FIRST_X - STRAY_COUNT)
        return &left_strays[x - (REGULAR_FIRST_X - STRAY_COUNT)];
    if (x > REGULAR_LAST_X && x <= REGULAR_LAST_X + STRAY_COUNT)
        return &right_strays[x - (REGULAR_LAST_X + 1)];
    return 0;
}

/* Both count from two rooms further left, so that division rounds down. */
int pr_column_at(int x)
{
    const stray_point *stray = stray_at(x);
    if (stray) return stray->column;
    return (x - FIRST_COLUMN_X + 2 * PR_ROOM_WIDTH) / PR_TILE_WIDTH - 2 * PR_COLUMNS;
}

int pr_offset_in_column(int x)
{
    const stray_point *stray = stray_at(x);
    return stray ? stray->offset : (x - FIRST_COLUMN_X + 2 * PR_ROOM_WIDTH) % PR_TILE_WIDTH;
}

uint8_t pr_floor_y(int row)
{
    return (uint8_t)(TOP_FLOOR_Y + PR_TILE_HEIGHT * row);
}

int8_t pr_row_at(uint8_t y)
{
    return (int8_t)((y + 60) / PR_TILE_HEIGHT % 4 - 1);
}
