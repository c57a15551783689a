/* Loose floors, and their pieces on the way down. */
#include "rules/inside.h"

enum { GIVES_WAY = 11, SHAKING = 128, SETTLED = 132 };
enum {
    PIECE_GRAVITY = 3,
    PIECE_TOP_SPEED = 29,
    PIECE_ROOM_HEIGHT = 192,
    PIECE_LOST_Y = 210,       /* outside the map */
    PIECE_ABOVE_ROOM_Y = 226, /* from here on, y has wrapped */
    PRINCE_HEIGHT = 30
};

void pr_dislodge(pr_game *game, pr_place place, uint8_t phase)
{
    if (game->map.tiles[place] & PR_TILE_FIXED ||
        PR_BETWEEN(MODIFIER_AT(game, place), 1, SHAKING - 1))
        return;
    MODIFIER_AT(game, place) = phase;
    pr_start_animation(game, place, 0);
}

void pr_shake_row(pr_game *game, uint8_t room, int row)
{
    if (HAS_FALLING_CEILING(game)) return;
    pr_place first = pr_locate(&game->map, room, 0, row);
    for (int column = 0; column < PR_COLUMNS; column++) {
        pr_place place = first + column;
        if (TYPE_AT(game, place) != PR_TILE_LOOSE_FLOOR || MODIFIER_AT(game, place) != 0) continue;
        MODIFIER_AT(game, place) = SHAKING;
        pr_start_animation(game, place, 0);
    }
}

static void rattle(pr_game *game)
{
    uint8_t sound;
    do sound = PR_SOUND_RATTLE_1 + pr_random(&game->random, 2);
    while (sound == game->speaker.last_rattle);
    game->speaker.last_rattle = sound;
    pr_request_sound(game, sound);
    pr_random(&game->random, 0); /* the draw that chose its pitch */
}

static uint8_t impact_y(uint8_t row)
{
    return (uint8_t)(62 + PR_TILE_HEIGHT * row);
}

static void leave_hole(pr_game *game, pr_place place)
{
    pr_set_tile(game, place, PR_TILE_EMPTY);
    MODIFIER_AT(game, place) = game->level.scenery == PR_SCENERY_PALACE ? 1 : 0;
}

static void add_piece(pr_game *game, const pr_piece *piece)
{
    if (game->piece_count < PR_MAX_PIECES) game->pieces[game->piece_count++] = *piece;
}

static void give_way(pr_game *game, pr_place place)
{
    pr_piece piece;
    piece.room = PR_ROOM_OF(place);
    piece.column = PR_COLUMN_OF(place);
    piece.row = PR_ROW_OF(place);
    piece.y = impact_y(piece.row) + 3;
    piece.speed = 0;
    add_piece(game, &piece);
    leave_hole(game, place);
}

bool pr_step_loose_floor(pr_game *game, pr_place place)
{
    uint8_t phase = ++MODIFIER_AT(game, place);
    if (phase >= SHAKING) {
        if (HAS_FALLING_CEILING(game)) return true; /* it counts on through 0, and then falls */
        if (phase > SHAKING) rattle(game);
        if (phase >= SETTLED) MODIFIER_AT(game, place) = 0;
        return phase < SETTLED;
    }
    if (phase >= GIVES_WAY) give_way(game, place);
    if (PR_BETWEEN(phase, 1, 3) || phase == 5 || phase == 8) rattle(game);
    return phase < GIVES_WAY;
}

static void pass_to_next_row(const pr_game *game, pr_piece *piece)
{
    if (++piece->row < PR_ROWS) return;
    piece->row = 0;
    piece->room = game->map.neighbors[piece->room][PR_SIDE_BELOW];
    piece->y -= PIECE_ROOM_HEIGHT;
}

static void tear_out(pr_game *game, pr_piece *piece, pr_place place)
{
    pr_piece second;
    leave_hole(game, place);
    piece->speed /= 2;
    second = *piece;
    second.y += 6;
    pass_to_next_row(game, &second);
    add_piece(game, &second);
}

static void shatter(pr_game *game, pr_piece *piece, pr_place place)
{
    uint8_t type = TYPE_AT(game, place);
    pr_request_sound(game, PR_SOUND_FLOOR_SHATTERS);
    pr_shake_row(game, piece->room, piece->row);
    piece->y = impact_y(piece->row);
    if (pr_is_button(type))
        pr_press_button(game, place,
                        type == PR_TILE_OPENING_BUTTON ? PRESS_OPEN_FOR_GOOD : PRESS_CLOSE, true);
    if (pr_is_button(type) || type == PR_TILE_FLOOR || type == PR_TILE_SPIKES ||
        type == PR_TILE_POTION)
        pr_set_tile(game, place, PR_TILE_RUBBLE);
    else if (type == PR_TILE_TORCH)
        pr_set_tile(game, place, PR_TILE_TORCH_WITH_RUBBLE);
}

/* Returns false when the piece has come to its end. */
static bool move_piece(pr_game *game, pr_piece *piece)
{
    if (piece->speed < PIECE_TOP_SPEED) piece->speed += PIECE_GRAVITY;
    piece->y += piece->speed;
    if (piece->room == 0) return piece->y < PIECE_LOST_Y;
    if (piece->y >= PIECE_ABOVE_ROOM_Y || piece->y < impact_y(piece->row)) return true;

    pr_place place = PR_AT(piece->room, piece->column, piece->row);
    if (TYPE_AT(game, place) == PR_TILE_LOOSE_FLOOR) tear_out(game, piece, place);
    if (TYPE_AT(game, place) != PR_TILE_EMPTY) {
        shatter(game, piece, place);
        return false;
    }
    pass_to_next_row(game, piece);
    return true;
}

static bool hits_prince(const pr_game *game, const pr_piece *piece)
{
    const pr_figure *prince = &game->prince;
    bool outruns = PR_BETWEEN(prince->frame, 5, 14) && !HAS_FALLING_CEILING(game);
    return prince->room == piece->room && prince->column == (int8_t)piece->column &&
           piece->y < prince->y && piece->y > prince->y - PRINCE_HEIGHT && !outruns &&
           (prince->action <= PR_ACTION_MOVE || prince->action == PR_ACTION_TURN);
}

static void strike_prince(pr_game *game)
{
    pr_figure *actor = &game->actor;
    *actor = game->prince;
    pr_stand_on_floor(game);
    if (pr_hurt(game, 1)) {
        pr_select(actor, PR_SEQ_TOUCH_DOWN_FATAL);
        if (actor->frame == PR_FRAME_IMPALED) pr_move(game, -12);
    } else if (actor->frame != PR_FRAME_CROUCH) {
        if (pr_type_near(game, -1, 0) == PR_TILE_EMPTY) pr_move(game, -2);
        pr_select(actor, PR_SEQ_HIT_BY_DEBRIS);
    }
    game->prince = *actor;
}

void pr_move_pieces(pr_game *game)
{
    uint8_t moving = game->piece_count, kept = 0;
    /* Pieces torn out on the way join the end of the list, and wait for the next tick. */
    for (uint8_t i = 0; i < game->piece_count; i++) {
        pr_piece *piece = &game->pieces[i];
        bool lasts = i >= moving || move_piece(game, piece);
        if (i < moving && hits_prince(game, piece)) strike_prince(game);
        if (!lasts) continue;
        if (kept != i) game->pieces[kept] = *piece;
        kept++;
    }
    game->piece_count = kept;
}
