/* Bodies against barriers. The prince is stopped when he has newly crossed a barrier's face, which
 * takes records from one tick to the next; opponents are only stopped from backing into one. */
#include "rules/inside.h"

enum { ROW_ABOVE, SAME_ROW, ROW_BELOW };
enum { PAST_LEFT_FACE = 1, SHORT_OF_RIGHT_FACE = 2, OVERLAPPING = 3 };
enum { NOT_LOOKED_AT = 255, LAST_CONTACT_COLUMN = 11, CLEAR_STEP = 11, MIRROR_CRACKED = 86 };

/* The x of a tile's faces, given that of its column. Other tiles have faces out of normal reach. */
static int left_face(uint8_t type, int column_x)
{
    if (type == PR_TILE_WALL || type == PR_TILE_MIRROR) return column_x;
    if (type == PR_TILE_CHOMPER) return column_x - 1;
    return type == PR_TILE_GATE || pr_is_tapestry(type) ? column_x + 10 : 255;
}

static int right_face(uint8_t type, int column_x)
{
    if (type == PR_TILE_MIRROR) return column_x + 3;
    if (type == PR_TILE_CHOMPER) return column_x;
    return pr_is_barrier(type) ? column_x + PR_TILE_WIDTH - 1 : 0;
}

/* How far the body has gone past a face. */
static int past_left_face(const pr_game *game, uint8_t type, int column_x)
{
    return game->body.contact_right - left_face(type, column_x);
}

static int past_right_face(const pr_game *game, uint8_t type, int column_x)
{
    return right_face(type, column_x) - game->body.contact_left;
}

static uint8_t sides_touched(const pr_game *game, uint8_t type, int column_x)
{
    return (past_left_face(game, type, column_x) > 0 ? PAST_LEFT_FACE : 0) |
           (past_right_face(game, type, column_x) > 0 ? SHORT_OF_RIGHT_FACE : 0);
}

static bool is_blocking_gate(const pr_game *game, pr_place place)
{
    return TYPE_AT(game, place) == PR_TILE_GATE &&
           MODIFIER_AT(game, place) / 4 + 6 < game->body.height;
}

static bool is_beside_shown_room(const pr_game *game, uint8_t room, uint8_t side)
{
    return room == game->map.neighbors[game->shown_room][side] ||
           room == pr_diagonal_room(&game->map, game->shown_room, PR_SIDE_BELOW, side);
}

/* The x of a tile's column as seen from the shown room. */
static int shown_column_x(const pr_game *game, pr_place place)
{
    uint8_t room = PR_ROOM_OF(place);
    int x = pr_column_left(PR_COLUMN_OF(place));
    if (room == game->shown_room) return x;
    if (is_beside_shown_room(game, room, PR_SIDE_LEFT)) return x - PR_ROOM_WIDTH;
    return is_beside_shown_room(game, room, PR_SIDE_RIGHT) ? x + PR_ROOM_WIDTH : x;
}

/* Only the rooms are forgotten. The sides stay until they are overwritten, and gates read them. */
static void forget_rooms(pr_contacts *contacts)
{
    for (int column = 0; column < PR_COLUMNS; column++) contacts->rooms[column] = NOT_LOOKED_AT;
}

void pr_forget_contacts(pr_game *game)
{
    for (int row = ROW_ABOVE; row <= ROW_BELOW; row++) forget_rooms(&game->contacts[row]);
    forget_rooms(&game->previous_contacts);
    game->contact_row = -1;
}

/* It walks along the row, which is much faster than locating each tile. A row beyond the room is
 * found sideways first, so each room on the way is located anew. */
static void record_row(const pr_game *game, pr_contacts *contacts, int row, int column, int last)
{
    int x = pr_column_left(column);
    forget_rooms(contacts);
    while (column <= last) {
        pr_place place = pr_locate(&game->map, game->actor.room, column, row);
        uint8_t room = PR_ROOM_OF(place);
        for (int slot = PR_COLUMN_OF(place); slot < PR_COLUMNS && column <= last; slot++) {
            contacts->rooms[slot] = room;
            contacts->sides[slot] = sides_touched(game, TYPE_AT(game, place), x);
            place++;
            column++;
            x += PR_TILE_WIDTH;
        }
    }
}

static void record_contacts(pr_game *game)
{
    const pr_figure *actor = &game->actor;
    int descent = actor->row - game->contact_row;
    uint8_t was = ROW_BELOW;
    if (descent == 0 || descent == PR_ROWS || descent == -PR_ROWS) was = SAME_ROW;
    if (descent == -1 || descent == PR_ROWS - 1) was = ROW_ABOVE;
    game->previous_contacts = game->contacts[was];
    game->contact_row = actor->row;

    int first = (uint8_t)(pr_column_at(game->body.contact_left) - 1);
    int last = pr_column_at(game->body.contact_right) + 2;
    if (first > INT8_MAX) first -= 256; /* a stray column wraps as a signed byte */
    if (last > LAST_CONTACT_COLUMN) last = LAST_CONTACT_COLUMN;
    for (int row = ROW_ABOVE; row <= ROW_BELOW; row++)
        record_row(game, &game->contacts[row], actor->row + row - SAME_ROW, first, last);
}

/* The leftmost column in which the side is touched now and was not before, or PR_COLUMNS. */
static uint8_t find_new_contact(const pr_game *game, uint8_t side)
{
    const pr_contacts *now = &game->contacts[SAME_ROW], *before = &game->previous_contacts;
    int column = 0;
    for (; column < PR_COLUMNS; column++)
        if (now->sides[column] & ~before->sides[column] & side &&
            now->rooms[column] == before->rooms[column] && now->rooms[column] != NOT_LOOKED_AT)
            break;
    return column;
}

static bool lets_prince_through(pr_game *game, pr_place barrier)
{
    uint8_t type = TYPE_AT(game, barrier);
    if (type == PR_TILE_GATE) return !is_blocking_gate(game, barrier);
    if (type == PR_TILE_CHOMPER) return MODIFIER_AT(game, barrier) != PR_CHOMPER_SHUT;
    if (type == PR_TILE_MIRROR && PR_FACES_LEFT(&game->actor) &&
        ACTOR_IN(game, PR_FRAMES_LEAP_FLIGHT)) {
        MODIFIER_AT(game, barrier) = MIRROR_CRACKED;
        game->mirror_passed = true;
        return true;
    }
    return type == PR_TILE_POTION;
}

/* The tile under someone who has been stopped by a barrier. */
static pr_place footing_at(const pr_game *game, pr_place barrier, bool from_left)
{
    uint8_t type = TYPE_AT(game, barrier);
    if (from_left) return type == PR_TILE_WALL ? pr_beside(&game->map, barrier, -1) : barrier;
    if (type != PR_TILE_WALL && !pr_is_tapestry(type)) return barrier;
    if (PR_ROOM_OF(barrier) == 0 && PR_COLUMN_OF(barrier) == PR_COLUMNS - 1)
        return PR_AT(game->actor.room, 0, PR_ROW_OF(barrier));
    return pr_beside(&game->map, barrier, 1);
}

static void rebound_in_air(pr_game *game)
{
    pr_move(game, -4);
    if (game->actor.action == PR_ACTION_FREE_FALL)
        game->actor.speed_x = 0;
    else
        pr_play(game, PR_SEQ_REBOUND_IN_AIR);
    pr_make_noise(game, PR_SOUND_BUMP);
}

static void rebound_on_ground(pr_game *game, bool head_on)
{
    pr_figure *actor = &game->actor;
    pr_stand_on_floor(game);
    if (actor->speed_y >= HARD_LANDING_SPEED) {
        pr_move(game, -5); /* the landing follows in this turn */
        return;
    }
    actor->speed_y = 0;
    if (!head_on) {
        pr_play(game, PR_SEQ_REBOUND_ARMED_BACK);
        pr_move(game, 1);
        return;
    }
    bool flying = ACTOR_IN(game, PR_FRAMES_JUMP_FLIGHT) || ACTOR_IN(game, PR_FRAMES_LEAP_PEAK) ||
                  ACTOR_IN(game, PR_FRAMES_FALL);
    uint8_t unarmed = flying ? PR_SEQ_REBOUND_FROM_JUMP : PR_SEQ_REBOUND_STANDING;
    pr_play(game, actor->sword_drawn ? PR_SEQ_REBOUND_ARMED_FRONT : unarmed);
    pr_make_noise(game, PR_SOUND_BUMP);
}

/* Only one new contact is considered, even if it comes to nothing. */
static void hit_barrier(pr_game *game)
{
    pr_figure *actor = &game->actor;
    if (pr_is_hanging(actor) || ACTOR_IN(game, PR_FRAMES_CLIMB)) return;
    uint8_t column = find_new_contact(game, PAST_LEFT_FACE);
    bool from_left = column < PR_COLUMNS;
    if (!from_left) column = find_new_contact(game, SHORT_OF_RIGHT_FACE);
    bool head_on = from_left != PR_FACES_LEFT(actor);
    if (column == PR_COLUMNS || (!head_on && !actor->sword_drawn)) return;

    int row = actor->row + (actor->row < 0 ? PR_ROWS : actor->row >= PR_ROWS ? -PR_ROWS : 0);
    pr_place barrier = pr_locate(&game->map, game->contacts[SAME_ROW].rooms[column], column, row);
    if (lets_prince_through(game, barrier)) return;
    if (!PR_IS_ALIVE(actor) || actor->frame == PR_FRAME_IMPALED) return;

    uint8_t type = TYPE_AT(game, barrier);
    int x = shown_column_x(game, barrier);
    actor->x += from_left ? -past_left_face(game, type, x) : past_right_face(game, type, x);
    int height = pr_floor_y(actor->row) - actor->y;
    bool near_floor = actor->sword_drawn || (actor->row != -1 && PR_BETWEEN(height, 0, 14));
    if (near_floor && pr_has_floor(TYPE_AT(game, footing_at(game, barrier, from_left))))
        rebound_on_ground(game, head_on);
    else
        rebound_in_air(game);
}

static void get_pushed_by_gate(pr_game *game)
{
    pr_figure *actor = &game->actor;
    if (actor->action != PR_ACTION_TURN && actor->frame != PR_FRAME_STAND &&
        !ACTOR_IN(game, PR_FRAMES_LOW_CROUCH))
        return;
    pr_place own = pr_place_near(game, 0, 0);
    pr_place gate = TYPE_AT(game, own) == PR_TILE_GATE ? own : pr_beside(&game->map, own, -1);
    uint8_t column = PR_COLUMN_OF(gate);
    if (!is_blocking_gate(game, gate) || game->contacts[SAME_ROW].sides[column] != OVERLAPPING ||
        game->previous_contacts.sides[column] != OVERLAPPING)
        return;
    pr_make_noise(game, PR_SOUND_BUMP);
    actor->x += column < PR_COLUMN_OF(own) ? 5 : -5;
}

static void run_into_opponent(pr_game *game)
{
    pr_figure *actor = &game->actor;
    const pr_figure *other = &game->other;
    if (game->duel.sight != PR_SIGHT_CAN_FIGHT || actor->sword_drawn || !other->sword_drawn ||
        other->action > PR_ACTION_MOVE || actor->facing == other->facing)
        return;
    int gap = pr_gap(game);
    if (!PR_BETWEEN(gap, -15, 15)) return;
    pr_stand_on_floor(game);
    actor->speed_y = 0;
    pr_play(game, PR_SEQ_REBOUND_STANDING);
}

void pr_collide_prince(pr_game *game)
{
    run_into_opponent(game);
    if (game->actor.action != PR_ACTION_TURN) {
        record_contacts(game);
        hit_barrier(game);
    }
    get_pushed_by_gate(game);
}

static bool stops_retreat(const pr_game *game, pr_place place)
{
    return TYPE_AT(game, place) == PR_TILE_TAPESTRY || is_blocking_gate(game, place);
}

void pr_collide_opponent(pr_game *game)
{
    const pr_figure *actor = &game->actor;
    if (!PR_IS_ALIVE(actor) || actor->action != PR_ACTION_MOVE || !actor->sword_drawn) return;
    pr_place barrier = pr_place_near(game, 0, 0);
    if (TYPE_AT(game, barrier) != PR_TILE_WALL && !stops_retreat(game, barrier)) {
        barrier = pr_beside(&game->map, barrier, -1);
        if (PR_FACES_LEFT(actor) || !stops_retreat(game, barrier)) return;
    }
    uint8_t type = TYPE_AT(game, barrier);
    int x = shown_column_x(game, barrier);
    int depth =
        PR_FACES_LEFT(actor) ? past_left_face(game, type, x) : past_right_face(game, type, x);
    if (!PR_BETWEEN(depth, 1, 12)) return;
    pr_move(game, depth);
    pr_play(game, PR_SEQ_REBOUND_ARMED_BACK);
    pr_refresh(game);
}

void pr_check_prince_in_chompers(pr_game *game)
{
    const pr_contacts *contacts = &game->contacts[SAME_ROW];
    for (int column = 0; column < PR_COLUMNS; column++) {
        if (contacts->sides[column] != OVERLAPPING || contacts->rooms[column] == NOT_LOOKED_AT)
            continue;
        pr_place place = pr_locate(&game->map, contacts->rooms[column], column, game->actor.row);
        if (pr_is_shut_chomper(game, place)) pr_bite(game, place);
    }
}

static bool try_bite_opponent(pr_game *game, pr_place place)
{
    if (!pr_is_shut_chomper(game, place) ||
        sides_touched(game, PR_TILE_CHOMPER, pr_column_left(PR_COLUMN_OF(place))) != OVERLAPPING)
        return false;
    pr_bite(game, place);
    return true;
}

void pr_check_opponent_in_chompers(pr_game *game)
{
    pr_place own = pr_place_near(game, 0, 0);
    if (!try_bite_opponent(game, own)) try_bite_opponent(game, pr_beside(&game->map, own, 1));
}

/* Fills in the outlook if the tile, 0 or 1 columns ahead, is a barrier still in front. */
static bool find_barrier(const pr_game *game, int columns_ahead, outlook *ahead)
{
    const pr_figure *actor = &game->actor;
    pr_place place = pr_place_near(game, columns_ahead, 0);
    uint8_t type = ahead->type = TYPE_AT(game, place);
    if (!pr_is_barrier(type) || (type == PR_TILE_GATE && !is_blocking_gate(game, place)))
        return false;
    int clearance;
    if (PR_FACES_LEFT(actor))
        clearance = -past_right_face(game, type, pr_column_left(actor->column - columns_ahead));
    else if (columns_ahead && type == PR_TILE_TAPESTRY_TOP)
        return false; /* its floor is missing before its face is reached */
    else
        clearance = -past_left_face(game, type, pr_column_left(actor->column + columns_ahead));
    if (clearance < 0) return false;
    bool near = clearance < PR_TILE_WIDTH;
    ahead->finding = near ? FOUND_BARRIER : FOUND_CLEAR_FLOOR;
    ahead->distance = near ? clearance : CLEAR_STEP;
    return true;
}

void pr_look_ahead(pr_game *game, outlook *ahead)
{
    pr_refresh(game);
    pr_measure(game);
    if (find_barrier(game, 0, ahead) || find_barrier(game, 1, ahead)) return;
    uint8_t type = ahead->type;
    int leeway = pr_leeway(game);
    bool stop_short =
        type == PR_TILE_CLOSING_BUTTON || type == PR_TILE_POTION || type == PR_TILE_SWORD;
    bool brink = !pr_has_floor(type) || type == PR_TILE_LOOSE_FLOOR || (stop_short && leeway != 0);
    ahead->finding = brink ? FOUND_BRINK : FOUND_CLEAR_FLOOR;
    ahead->distance = brink ? leeway : CLEAR_STEP;
}
