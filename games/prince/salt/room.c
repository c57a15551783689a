/* A room's light, and the order in which its layers are drawn. */
#include "salt/room.h"

enum { FIRST_COLUMN = -2, LAST_COLUMN = PR_COLUMNS, LAMP_COLUMNS = 4, MOTES = 46 };

pr_cell pr_tile_cell(const pr_room *room, int column, int row)
{
    const pr_map *map = &room->game->map;
    pr_place place = pr_locate(map, room->game->shown_room, column, row);
    return (pr_cell){.place = place,
                     .column = column,
                     .row = row,
                     .type = PR_ROOM_OF(place) ? PR_TYPE_AT(map, place) : PR_TILE_WALL,
                     .modifier = map->modifiers[place],
                     .x = (float)(PR_CELL_WIDTH * column) + PR_CELL_WIDTH / 2.0F,
                     .y = (float)(55 + PR_TILE_HEIGHT * row)};
}

float pr_far_x(float x)
{
    return x + (PR_SCREEN_WIDTH / 2.0F - x) * 0.06F;
}

static bool is_torch(const pr_cell *cell)
{
    return cell->type == PR_TILE_TORCH || cell->type == PR_TILE_TORCH_WITH_RUBBLE;
}

static bool is_window(const pr_cell *cell)
{
    return cell->type == PR_TILE_EMPTY && cell->modifier == 3;
}

static void add_lamps(const pr_room *room, const pr_cell *cell, pr_lighting *lighting)
{
    float phase = room->seconds + (float)cell->place;
    float flicker = 1 + 0.05F * pr_sine(phase * 11) + 0.04F * pr_sine(phase * 17.3F);
    int potion = cell->modifier / PR_POTION_PHASES;
    struct pr_lamp lamp = {{cell->x + 16, cell->y - 10}, 0, 0, 0};
    if (is_torch(cell))
        lamp = (struct pr_lamp){pr_flame_of(cell), 92, 0.95F * flicker, HEX(0xffa040)};
    else if (is_window(cell))
        lamp = (struct pr_lamp){{cell->x + 24, cell->y - 12}, 72, 0.36F, HEX(0x9cc0ff)};
    else if (cell->type == PR_TILE_POTION && potion)
        lamp = (struct pr_lamp){lamp.at, 36, 0.5F, pr_potion_color(potion)};
    else if (cell->type == PR_TILE_DOOR && cell->modifier)
        lamp = (struct pr_lamp){
            {cell->x + 32, cell->y - 14}, 70, 0.012F * (float)cell->modifier, HEX(0xffe0a0)};
    if (lamp.radius > 0) pr_add_lamp(lighting, lamp);
}

/* Each level has a dusk of its own. */
static void light_room(const pr_room *room, pr_lighting *lighting)
{
    static const dio_color cellars[] = {HEX(0x51699e), HEX(0x467595), HEX(0x5f5e98), HEX(0x427c84)};
    static const dio_color halls[] = {HEX(0x806aa0), HEX(0x906c8a), HEX(0x6e72aa)};
    int level = room->game->level_number;
    lighting->ambient =
        room->palace ? halls[level % COUNT(halls)] : cellars[level % COUNT(cellars)];
    lighting->count = 0;
    for (int row = 0; row < PR_ROWS; row++)
        for (int column = -LAMP_COLUMNS; column < PR_COLUMNS + LAMP_COLUMNS - 1; column++) {
            pr_cell cell = pr_tile_cell(room, column, row);
            add_lamps(room, &cell, lighting);
        }
}

/* From the bottom up, since a floor hides the top of what stands under it. */
static void each_cell(const pr_room *room, void (*draw)(const pr_room *, const pr_cell *))
{
    for (int row = PR_ROWS; row >= -1; row--)
        for (int column = FIRST_COLUMN; column <= LAST_COLUMN; column++) {
            pr_cell cell = pr_tile_cell(room, column, row);
            draw(room, &cell);
        }
}

static bool is_on_stage(const pr_cell *cell)
{
    return PR_BETWEEN(cell->row, 0, PR_ROWS - 1);
}

static void draw_on_wall(const pr_room *room, const pr_cell *cell)
{
    if (!is_on_stage(cell)) return;
    pr_draw_openings(room, cell);
    if (cell->type == PR_TILE_DOOR) pr_draw_door(room, cell);
    if (is_torch(cell)) pr_draw_torch(&room->pen, pr_flame_of(cell), room->seconds, cell->place);
}

static void draw_standing(const pr_room *room, const pr_cell *cell)
{
    if (!is_on_stage(cell)) return;
    pr_draw_prop(room, cell);
    pr_draw_machine(room, cell);
}

static void draw_in_front(const pr_room *room, const pr_cell *cell)
{
    if (is_on_stage(cell)) pr_draw_machine_front(room, cell);
}

static void draw_moonbeam(const pr_room *room, const pr_cell *cell)
{
    if (!is_window(cell) || !is_on_stage(cell)) return;
    pr_pen pen = pr_unlit(&room->pen);
    pen.blend = DIO_BLEND_ADD;
    bool open_below = pr_tile_cell(room, cell->column, cell->row + 1).type != PR_TILE_WALL;
    float x = cell->x + 16, y = cell->y - 36, length = open_below ? 92 : 46;
    for (int ray = 0; ray < 3; ray++) {
        float half = 3 + 2.5F * (float)ray, sway = pr_sine(room->seconds * 0.5F + (float)ray * 2);
        float end = x + length * 0.42F + sway * 2;
        PR_FILL(&pen, HEXA(0x9cc4ff, 26), HEXA(0x9cc4ff, 0), {x - half, y + half / 2},
                {x + half, y - half / 2}, {end + half * 2.4F, y + length},
                {end - half * 2.4F, y + length});
    }
}

static void draw_pieces(const pr_room *room)
{
    const pr_game *game = room->game;
    const uint8_t *beside = game->map.neighbors[game->shown_room];
    for (const pr_piece *piece = game->pieces; piece < game->pieces + game->piece_count; piece++) {
        float x = (float)(PR_CELL_WIDTH * (piece->column + 1));
        float y = (float)(piece->y >= 226 ? piece->y - 256 : piece->y);
        if (!piece->room) continue;
        if (piece->room == game->shown_room) {
        } else if (piece->room == beside[PR_SIDE_ABOVE]) {
            y -= PR_ROOM_HEIGHT;
        } else if (piece->room == beside[PR_SIDE_BELOW]) {
            y += PR_SCENE_HEIGHT;
        } else if (piece->room == beside[PR_SIDE_LEFT]) {
            x -= PR_SCREEN_WIDTH;
        } else {
            continue;
        }
        y -= PR_FLOOR_UNDER + (float)piece->speed * room->moment->lag;
        pr_draw_loose_slab(room, XY(x, y),
                           (float)piece->speed * (piece->column % 2 ? 0.2F : -0.2F));
        for (int i = 0; i < 6; i++)
            pr_oval(
                &room->pen,
                XY(x - 14 + 28 * pr_chance(i, 1), y - (float)piece->speed * 2 * pr_chance(i, 2)),
                XY(0.8F, 1), room->stone, room->stone);
    }
}

/* Salt in the air, which shows only where light falls. */
static void draw_dust(const pr_room *room)
{
    pr_pen pen = room->pen;
    pen.blend = DIO_BLEND_ADD;
    for (int i = 0; i < MOTES; i++) {
        float life = fmodf(room->seconds * 0.07F + pr_chance(i, 3), 1), size = 0.3F + life * 0.3F;
        dio_vec2 at = {PR_SCREEN_WIDTH * pr_chance(i, room->game->shown_room) +
                           7 * pr_sine(room->seconds * 0.4F + (float)i),
                       (PR_SCENE_HEIGHT - 30) * pr_chance(i, 99) + life * 36};
        dio_color color = pr_fade(DIO_WHITE, 0.7F * pr_sine(life * 180 * DEGREES));
        pr_oval(&pen, at, XY(size, size), color, color);
    }
}

static void draw_flash(const pr_room *room)
{
    static const dio_color colors[] = {[PR_FLASH_GREEN] = HEXA(0x30ff70, 50),
                                       [PR_FLASH_RED] = HEXA(0xff5070, 44),
                                       [PR_FLASH_BRIGHT_RED] = HEXA(0xff2010, 70),
                                       [PR_FLASH_YELLOW] = HEXA(0xffd860, 44),
                                       [PR_FLASH_WHITE] = HEXA(0xffffff, 56)};
    pr_pen pen = pr_unlit(&room->pen);
    dio_color color = colors[room->moment->flash % COUNT(colors)];
    if (color) pr_wash(&pen, (dio_rect){0, 0, PR_SCREEN_WIDTH, PR_SCENE_HEIGHT}, color, color);
}

void pr_draw_salt_room(const pr_materials *materials, const pr_moment *moment, const pr_pen *pen,
                       bool hero_casts_shadow)
{
    pr_lighting lighting;
    bool palace = moment->game->level.scenery == PR_SCENERY_PALACE;
    pr_room room = {.materials = materials,
                    .moment = moment,
                    .game = moment->game,
                    .pen = *pen,
                    .seconds = (float)(moment->sixtieths % 216000) / 60,
                    .palace = palace,
                    .hero_casts_shadow = hero_casts_shadow,
                    .stone = palace ? HEX(0xffe9c9) : HEX(0xf0f2f0),
                    .rock = palace ? HEX(0x5a4054) : HEX(0x4a5268)};
    light_room(&room, &lighting);
    room.pen.lighting = &lighting;
    if (moment->game->upside_down) {
        room.pen.origin.y += PR_SCENE_HEIGHT * pen->scale.y;
        room.pen.scale.y = -pen->scale.y;
    }
    pr_draw_back_wall(&room);
    pr_draw_cast_shadows(&room);
    each_cell(&room, draw_on_wall);
    each_cell(&room, pr_draw_side);
    each_cell(&room, pr_draw_floor);
    each_cell(&room, draw_standing);
    pr_draw_cast(&room);
    draw_pieces(&room);
    each_cell(&room, draw_in_front);
    each_cell(&room, draw_moonbeam);
    draw_dust(&room);
    each_cell(&room, pr_draw_rock);
    draw_flash(&room);
}
