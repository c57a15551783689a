/* What the files of the rules share. Unless they name a figure, functions act on game->actor. */
#ifndef PRINCE_RULES_INSIDE_H
#define PRINCE_RULES_INSIDE_H

#include "rules/game.h"

#define TYPE_AT(game, place) PR_TYPE_AT(&(game)->map, place)
#define MODIFIER_AT(game, place) ((game)->map.modifiers[place])
#define HELD(game, control) ((game)->controls.held[control])
#define PENDING(game, control) ((game)->controls.latches[control] == PR_LATCH_PENDING)
#define SPEND(game, control) ((game)->controls.latches[control] = PR_LATCH_SPENT)
#define ACTOR_IN(game, ...) PR_FRAME_IN((game)->actor.frame, __VA_ARGS__)
#define OTHER_IN(game, ...) PR_FRAME_IN((game)->other.frame, __VA_ARGS__)
#define IS_DEMO(game) ((game)->level.demo.last_room != 0)
#define IS_RIDDLE(game) ((game)->level.riddle.potion_count != 0)
#define HAS_RIVAL(game) ((game)->level.shadow.role == PR_SHADOW_RIVAL)
/* Loose floors behave differently throughout such a level. */
#define HAS_FALLING_CEILING(game) ((game)->level.ceilings[0].room != 0)

enum {
    ALL_HIT_POINTS = 100,
    BELOW_ROOM_Y = 211, /* a figure this low has dropped out of its room */
    FIGHTING_GAP = 90,  /* swords are drawn for anyone nearer */
    HARD_LANDING_SPEED = 22,
    ROOM_HOLD_TICKS = 2, /* after the whole screen has been drawn anew */
    DEATH_COUNT_TUNE = 6
};
enum jolt { JOLT_NONE, JOLT_HERE, JOLT_ABOVE };
enum opening_music { OPENING_MUSIC_OVER, OPENING_MUSIC_DUE, OPENING_MUSIC_PLAYING };
enum press { PRESS_CLOSE, PRESS_OPEN, PRESS_OPEN_FOR_GOOD };
enum finding { FOUND_BRINK, FOUND_BARRIER, FOUND_CLEAR_FLOOR };

typedef struct outlook {
    uint8_t finding;
    uint8_t type; /* of the tile that decided it */
    int distance;
} outlook;

/* figure.c */
void pr_move(pr_game *game, int forward);
void pr_stand_on_floor(pr_game *game);
/* Fetches the frame and brings the column up to date. */
void pr_refresh(pr_game *game);
/* Fetches the frame and brings the body up to date. */
void pr_measure(pr_game *game);
/* How far a point, or the foot, can go forward and stay in its column. */
int pr_leeway_at(const pr_game *game, int x);
int pr_leeway(const pr_game *game);
/* The distance to the other figure: positive in front, and huge in another room. */
int pr_gap(const pr_game *game);
/* The tile some columns in front of the actor's own and some rows below it. */
pr_place pr_place_near(const pr_game *game, int ahead, int below);
uint8_t pr_type_near(const pr_game *game, int ahead, int below);
bool pr_lies_dead(const pr_figure *figure);
bool pr_is_hanging(const pr_figure *figure);
bool pr_has_left_by_stairs(const pr_figure *figure);

/* animate.c: to advance is to run the sequence to its next frame; to play, to select and advance.
 */
void pr_advance(pr_game *game);
void pr_play(pr_game *game, uint8_t sequence);

/* falling.c */
void pr_apply_gravity(pr_game *game);
void pr_check_support(pr_game *game);
bool pr_can_hold_ledge(const pr_game *game, pr_place opening, pr_place ledge);

/* controls.c, keys.c and fencing.c */
void pr_obey_controls(pr_game *game);
void pr_crouch(pr_game *game);
void pr_obey_keys(pr_game *game, uint16_t keys);
void pr_clear_arrows(pr_game *game);
void pr_clear_arrows_and_spend(pr_game *game, uint8_t control);
void pr_release_controls(pr_game *game);
void pr_press_control(pr_game *game, uint8_t control);
void pr_follow_script(pr_game *game);
void pr_draw_sword(pr_game *game);
void pr_obey_with_sword(pr_game *game);
void pr_obey_as_idle_guard(pr_game *game);

/* collisions.c */
void pr_forget_contacts(pr_game *game);
void pr_collide_prince(pr_game *game);
void pr_collide_opponent(pr_game *game);
void pr_check_prince_in_chompers(pr_game *game);
void pr_check_opponent_in_chompers(pr_game *game);
void pr_look_ahead(pr_game *game, outlook *ahead);

/* tiles.c. The pr_step functions take one tick of a tile's animation, and return false at its end.
 */
void pr_set_tile(pr_game *game, pr_place place, uint8_t type);
void pr_make_plain_floor(pr_game *game, pr_place place);
void pr_start_animation(pr_game *game, pr_place place, uint8_t mode);
void pr_start_decorations(pr_game *game);
void pr_animate_tiles(pr_game *game);
void pr_apply_weight(pr_game *game);

/* mechanisms.c */
void pr_press_button(pr_game *game, pr_place place, uint8_t press, bool audible);
void pr_press_unseen(pr_game *game, pr_place place);
void pr_close_entrance(pr_game *game, pr_place place);
bool pr_step_button(pr_game *game, pr_place place);
bool pr_step_gate(pr_game *game, pr_animation *animation);
bool pr_step_door(pr_game *game, pr_animation *animation);

/* loose.c */
void pr_dislodge(pr_game *game, pr_place place, uint8_t phase);
void pr_shake_row(pr_game *game, uint8_t room, int row);
bool pr_step_loose_floor(pr_game *game, pr_place place);
void pr_move_pieces(pr_game *game);

/* traps.c */
void pr_check_spikes(pr_game *game);
/* Returns false if the tile is not spikes, or they are harmless. */
bool pr_impale_on(pr_game *game, pr_place place);
bool pr_step_spikes(pr_game *game, pr_place place);
void pr_wake_chompers(pr_game *game);
bool pr_is_shut_chomper(const pr_game *game, pr_place place);
void pr_bite(pr_game *game, pr_place place);
bool pr_step_chomper(pr_game *game, pr_place place);

/* items.c */
bool pr_try_pick_up(pr_game *game);
void pr_use_item(pr_game *game);

/* guards.c and tactics.c */
void pr_bring_in_guard(pr_game *game);
void pr_follow_or_stay(pr_game *game, uint8_t side);
void pr_check_opponent_dropped_out(pr_game *game);
void pr_remove_opponent(pr_game *game, pr_figure *opponent);
void pr_update_sight(pr_game *game);
void pr_decide(pr_game *game);
void pr_decide_with_sword(pr_game *game);

typedef struct skill {
    uint8_t thrust, riposte, parry, parry_again, close_in; /* chances in 256 */
    uint8_t recovery_ticks, extra_hit_points;
} skill;
extern const skill pr_skills[PR_MAX_SKILL + 1];

/* wounds.c */
/* Returns true if the loss is fatal. */
bool pr_hurt(pr_game *game, int points);
void pr_fill_health(pr_health *health, int points);
void pr_gain_life(pr_game *game);
void pr_cross_blades(pr_game *game);
void pr_apply_health_changes(pr_game *game);

/* rooms.c */
void pr_cross_border(const pr_game *game, pr_figure *figure, uint8_t side);
void pr_check_leaving_room(pr_game *game);
/* Shows the prince's room if it is a new one. */
pr_outcome pr_show_room(pr_game *game);

/* shadow.c */
/* Returns true if the shown room is the shadow's, whether or not he came. */
bool pr_bring_in_shadow(pr_game *game);
void pr_bear_reflection(pr_game *game);
void pr_decide_as_shadow(pr_game *game);
void pr_share_death(pr_game *game);
bool pr_try_hidden_bridge(pr_game *game, pr_place place);

/* events.c */
void pr_on_leaving_room(pr_game *game, uint8_t side);
void pr_on_opponent_death(pr_game *game);
void pr_drop_ceiling(pr_game *game);
void pr_check_skeleton(pr_game *game);
void pr_check_mouse(pr_game *game);
void pr_decide_as_mouse(pr_game *game);
void pr_decide_as_demo(pr_game *game);
bool pr_held_by_opening_music(pr_game *game);

/* level.c */
pr_outcome pr_finish_level(pr_game *game, const pr_campaign *campaign);

/* clock.c */
void pr_show_message(pr_game *game, uint8_t kind, uint16_t number);
void pr_run_clock(pr_game *game);
pr_outcome pr_run_message(pr_game *game, const pr_campaign *campaign);
pr_outcome pr_run_death_count(pr_game *game);

/* signals.c */
void pr_request_sound(pr_game *game, uint8_t sound);
/* Requests a sound that guards hear too. */
void pr_make_noise(pr_game *game, uint8_t sound);
void pr_stop_sounds(pr_game *game);
void pr_start_sound(pr_game *game, const pr_campaign *campaign, uint8_t sound);
void pr_start_requested_sound(pr_game *game, const pr_campaign *campaign);
void pr_let_sound_play(pr_game *game);
void pr_flash(pr_game *game, uint8_t color, uint8_t ticks);
void pr_run_flash(pr_game *game);
void pr_clear_output(pr_game *game);
#define SOUND_IS_PLAYING(game) ((game)->speaker.playing != PR_SOUND_NONE)

#endif
