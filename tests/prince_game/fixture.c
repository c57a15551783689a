#include "prince_game/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

notes noted;

static void lay_corridor(pr_map *map, const uint8_t (*sides)[2], int rooms)
{
    map->room_count = rooms;
    map->start = PR_AT(1, 4, 1);
    for (int room = 1; room <= rooms; room++) {
        memcpy(map->neighbors[room], sides[room - 1], 2);
        for (int column = 0; column < PR_COLUMNS; column++) {
            map->tiles[PR_AT(room, column, 1)] = column == room ? PR_TILE_TORCH : PR_TILE_FLOOR;
            map->tiles[PR_AT(room, column, 2)] = PR_TILE_WALL;
        }
    }
}

pr_level_set *fixture_levels(void)
{
    static pr_level_set set;
    const pr_stored_guard guard = {
        .present = true, .row = 1, .x = 170, .facing = PR_FACING_LEFT, .skill = 1, .color = 3};
    set = (pr_level_set){
        .campaign = {set.levels, 3, 1, 0, PR_NO_LEVEL, .minutes = 20, .hit_points = 10},
        .levels = {
            {.demo = {.last_room = 2}, .cue_count = 1, .cues = {{0, PR_MOVE_FORWARD}}},
            {.next = 2, .announced_number = 1, .guard_hit_points = 2, .seamless_exit_room = 3},
            {.next = PR_NO_LEVEL,
             .guard_hit_points = 9,
             .princess_room = 3,
             .can_save = true,
             .cutscene = PR_CUTSCENE_MOUSE_RETURNS}}};
    lay_corridor(&set.maps[0], (const uint8_t[][2]){{0, 2}, {1, 0}}, 2);
    lay_corridor(&set.maps[1], (const uint8_t[][2]){{0, 2}, {1, 3}, {2, 0}}, 3);
    lay_corridor(&set.maps[2], (const uint8_t[][2]){{3, 2}, {1, 4}, {0, 1}, {2, 2}}, 4);
    set.maps[1].guards[2] = set.maps[2].guards[2] = set.maps[2].guards[4] = guard;
    return &set;
}

static bool start(pr_view *view, dio_gfx *gfx, dio_mixer *mixer, dio_error *err)
{
    (void)view, (void)gfx, (void)mixer, (void)err;
    return true;
}

static void destroy(pr_view *view)
{
    (void)view;
}

static void draw_room(pr_view *view, const pr_moment *moment)
{
    (void)view;
    assert_true(noted.rooms < 3);
    noted.drawn[noted.rooms++] = *moment->game;
}

static void draw_text(pr_view *view, const pr_moment *moment, const char *message)
{
    (void)view, (void)moment;
    snprintf(noted.message, sizeof noted.message, "%s", message);
}

static void draw_slide(pr_view *view, const pr_slide *slide)
{
    (void)view;
    noted.pages |= 1U << slide->page;
    noted.films |= 1U << slide->film;
}

static bool name_fits(pr_view *view, const char *name)
{
    (void)view;
    return strlen(name) <= 4;
}

static dio_voice play(pr_view *view, uint8_t sound)
{
    (void)view;
    noted.sounds |= UINT64_C(1) << sound;
    return (dio_voice){0};
}

pr_shell *open_shell(pr_shell_desc desc)
{
    static pr_view view = {.title = "Test",
                           .scale = 1,
                           .accent = DIO_WHITE,
                           .start = start,
                           .destroy = destroy,
                           .draw_room = draw_room,
                           .draw_status = draw_text,
                           .draw_dialog = draw_text,
                           .draw_slide = draw_slide,
                           .name_fits = name_fits,
                           .play = play};
    memset(&noted, 0, sizeof noted);
    if (!desc.set) desc.set = fixture_levels();
    if (!desc.view) desc.view = &view;
    desc.shelf.campaign = "test";
    desc.options.headless = true;
    desc.options.threads = 1;
    dio_error err;
    pr_shell *shell = pr_create_shell(&desc, &err);
    if (!shell) {
        fail_msg("%s", err.message);
        abort();
    }
    return shell;
}

void step(pr_shell *shell, int frames)
{
    dio_error err;
    for (int i = 0; i < frames; i++) {
        noted.rooms = 0;
        if (!dio_app_step(shell->app, &err)) fail_msg("%s", err.message);
    }
}

void set_key(pr_shell *shell, dio_key key, bool down)
{
    assert_true(dio_app_inject(
        shell->app,
        &(dio_event){.kind = down ? DIO_EVENT_KEY_DOWN : DIO_EVENT_KEY_UP, .key = key}));
}

void tap(pr_shell *shell, dio_key key)
{
    set_key(shell, key, true);
    step(shell, 1);
    set_key(shell, key, false);
}

void play_frame(pr_shell *shell, dio_random *random)
{
    const pr_figure *prince = &shell->played->game.prince;
    bool fences = prince->sword_drawn || !PR_IS_ALIVE(prince) ||
                  shell->played->game.duel.sight == PR_SIGHT_CAN_FIGHT;
    uint32_t move = dio_random_below(random, 6);
    set_key(shell, DIO_KEY_RIGHT, !fences || (move == 0 && prince->sword_drawn));
    set_key(shell, DIO_KEY_UP, fences && move == 1);
    set_key(shell, DIO_KEY_LEFT_SHIFT, fences && move > 2);
    step(shell, 1);
}

uint64_t state_of(const pr_shell *shell)
{
    return dio_hash(DIO_HASH_START, &pr_shown_run(shell)->game, sizeof(pr_game));
}

void assert_peak_memory_is_below(long bytes)
{
#if defined __linux__ && !SANITIZED
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    print_message("peak memory: %.1f MB\n", (double)usage.ru_maxrss * 1024 / 1e6);
    assert_true(PR_BETWEEN(usage.ru_maxrss, 1, bytes / 1024));
#else
    (void)bytes;
#endif
}

const char *fresh_folder(void)
{
    static char path[64];
    char parent[] = "shelf-XXXXXX";
    assert_non_null(mkdtemp(parent));
    snprintf(path, sizeof path, "%s/Игры/café 游戏", parent);
    return path;
}
