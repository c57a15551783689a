/* diorama-squad: the command line, and the app that joins the game to its picture and sound. */
#include "sim/accept.h"
#include "sound/sound.h"
#include "view/view.h"

#include <diorama/app.h>
#include <diorama/strings.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define ACCEPT_SEEDS 100
#define HEADLESS_TICKS                                                                             \
    (60 * 60 * TICKS_PER_SECOND) /* an hour: the end of a run with no --frames                     \
                                  */

/* A replay keeps one number from the command line, so how the game began rides above the seed. */
#define SEED_BITS 52
#define MAX_SEED ((UINT64_C(1) << SEED_BITS) - 1)

typedef struct program {
    squad_game game;
    dio_font *font; /* a run with no picture needs it too, since it places the controls */
    dio_store *store;
    bool ends_with_mission, tours;
    /* Each of these stays zero in a run that has no use for it. */
    event_log *events;
    squad_view view;
    dio_mixer *mixer;
    squad_sound sound;
} program;

/* Stays two seconds on each screen between the missions, and goes on. */
static bool tour(squad_game *game, dio_error *err)
{
    bool waits = game->screen == SCREEN_TITLE || game->screen == SCREEN_BRIEFING ||
                 game->screen == SCREEN_RESULT;
    if (!waits || game->screen_ticks < 2 * TICKS_PER_SECOND) return true;
    if (game->screen == SCREEN_BRIEFING) {
        game->autopilot = true;
        game_show(game, SCREEN_PLAY);
        return true;
    }
    mission_id next = mission_numbered(mission_number(game->mission) % CAMPAIGN_LENGTH + 1);
    game->seed++;
    return game_start(game, next, err);
}

static bool tick(dio_app *app, const dio_input *input, void *user, dio_error *err)
{
    program *self = user;
    squad_game *game = &self->game;
    if (!game_tick(game, input, err) || (self->tours && !tour(game, err))) return false;
    bool over = game->screen == SCREEN_RESULT || game->ticks == HEADLESS_TICKS;
    if (game->quit || (self->ends_with_mission && over)) dio_app_quit(app);
    return true;
}

static bool draw(dio_app *app, dio_gfx *gfx, void *user, dio_error *err)
{
    (void)gfx;
    program *self = user;
    if (!view_draw(&self->view, &self->game, dio_app_get_info(app).fps, err)) return false;
    if (self->mixer)
        sound_follow(&self->sound, &self->game, dio_light_dread(self->view.scene->light));
    return true;
}

static bool open_senses(program *self, dio_app *app, dio_error *err)
{
    dio_app_info info = dio_app_get_info(app);
    if (!(self->font = glyphs_font(dio_app_gfx(app), err))) return false;
    if (!info.draws) return true;
    self->events = calloc(1, sizeof *self->events);
    if (!self->events) return dio_fail(err, NULL, 0, "out of memory");
    if (!view_open(&self->view, dio_app_gfx(app), self->font, err)) return false;
    if (info.headless && !self->tours) return true;
    self->mixer = dio_mixer_create(&(dio_mixer_desc){.offline = info.headless}, err);
    return self->mixer && sound_open(&self->sound, self->mixer, err);
}

/* A replay repeats these two choices of the command line. */
static bool open_game(program *self, dio_app *app, game_desc start, dio_error *err)
{
    dio_app_info info = dio_app_get_info(app);
    uint8_t choices[] = {!info.headless, start.difficulty ? *start.difficulty : DIFFICULTY_COUNT};
    size_t size = sizeof choices;
    start.first_edition = info.replay_version == 1;
    static const uint8_t plain[] = {false, NORMAL};
    const uint8_t *kept = dio_app_fact(app, "start", choices, &size);
    if (size != sizeof choices || start.first_edition) kept = plain;
    sim_difficulty level = kept[1];
    start.difficulty = level < DIFFICULTY_COUNT ? &level : NULL;
    dio_disk_path folder = dio_saves_named("squad");
    if (kept[0] &&
        !(self->store = dio_store_create(&(dio_store_desc){folder.text, .app = app}, err)))
        return false;
    start.font = self->font;
    start.events = self->events;
    start.store = self->store;
    start.app = app;
    return game_open(&self->game, &start, err);
}

static uint64_t hash(void *user)
{
    return game_hash(&((program *)user)->game);
}

static void print_state(const squad_game *game)
{
    static const char *const outcomes[] = {"playing", "won", "lost"};
    const squad_sim *sim = game->sim;
    const sim_counters *count = &sim->counters;
    printf("SEED=%" PRIu64 "\nFRAMES=%u\nTICKS=%u\nOUTCOME=%s\nFIRST_FIGHT_TICK=%u\n", game->seed,
           game->ticks, sim->tick, outcomes[sim->outcome], count->first_fight_tick);
    printf("SHOTS=%u\nSWINGS=%u\nABORTED_SWINGS=%u\nHITS=%u\nFRIENDLY_HITS=%u\n", count->shots,
           count->swings, count->aborted_swings, count->hits, count->friendly_hits);
    printf("KILLS=%u\nLOSSES=%u\nSTUCK=%u\nSTATE_HASH=%016" PRIx64 "\n", count->kills,
           count->losses, count->stuck, game_hash(game));
}

static bool run(dio_options options, game_desc start, bool tours, dio_error *err)
{
    program self = {.ends_with_mission = options.headless && !options.frames && !options.replay,
                    .tours = tours};
    const squad_map *own = start.own_map;
    uint64_t content = dio_hash(DIO_HASH_START, "squad", 5);
    if (own)
        content = dio_hash(content, own->symbols, (size_t)own->width * own->height) + own->goal +
                  (uint64_t)own->seconds * GOAL_COUNT;
    dio_app *app = dio_app_create(
        &(dio_app_desc){
            .title = "Last Light",
            .width = SCREEN_WIDTH,
            .height = SCREEN_HEIGHT,
            .scaling = DIO_SCALING_PIXEL,
            .tick_rate = TICKS_PER_SECOND,
            .options = options,
            .seed = start.seed | (uint64_t)(start.mission * 2 + start.autopilot) << SEED_BITS,
            .content = content,
            .user = &self,
            .tick = tick,
            .draw = draw,
            .hash = hash,
        },
        err);
    if (!app) return false;
    uint64_t began = dio_app_seed(app) >> SEED_BITS;
    start.seed = dio_app_seed(app) & MAX_SEED;
    start.autopilot = began % 2;
    start.mission = (mission_id)(began / 2 % MISSION_COUNT);
    if (start.mission == MISSION_OWN && !own) start.mission = MISSION_NONE;
    bool ok =
        open_senses(&self, app, err) && open_game(&self, app, start, err) && dio_app_run(app, err);
    if (ok && (options.headless || options.record || options.replay)) print_state(&self.game);
    dio_mixer_destroy(self.mixer);
    game_close(&self.game);
    view_close(&self.view);
    dio_font_destroy(self.font);
    dio_store_destroy(self.store);
    free(self.events);
    dio_app_destroy(app);
    return ok;
}

static bool accept(uint64_t first_seed, bool reckless, dio_error *err)
{
    accept_totals all = {0};
    for (uint64_t seed = first_seed; seed < first_seed + ACCEPT_SEEDS; seed++)
        for (scenario which = 0; which < SCENARIO_COUNT; which++) {
            uint32_t faults = accept_faults(&all);
            if (!scenario_run(which, seed, reckless, &all, err)) return false;
            if (accept_faults(&all) > faults)
                printf("FAILED=%s:%" PRIu64 "\n", scenario_name(which), seed);
        }
    printf("SEEDS=%d\nFIGHTS=%u\nWON=%u\nKILLS=%u\nABORTED_SWINGS=%u\nLATEST_FIRST_FIGHT_TICK=%u\n",
           ACCEPT_SEEDS, all.runs, all.won, all.kills, all.aborted_swings,
           all.latest_first_fight_tick);
    printf("FRIENDLY_HITS=%u\nSTUCK=%u\nUNFINISHED=%u\n", all.friendly_hits, all.stuck,
           all.unfinished);
    return accept_faults(&all) == 0 ||
           dio_fail(err, NULL, 0, "%u friendly hits, %u stuck agents and %u unfinished fights",
                    all.friendly_hits, all.stuck, all.unfinished);
}

int main(int argc, char **argv)
{
    int64_t seed = 1, mission = 0;
    const char *map_path = NULL, *level_name = NULL;
    bool seeded = false, autopilot = false, tours = false, accepting = false, reckless = false;
    const dio_flag flags[] = {
        {"--mission", NULL, "N", "start a mission, from 1 to 7", .integer = &mission, .low = 1,
         .high = CAMPAIGN_LENGTH},
        {"--difficulty", NULL, "LEVEL", "easy, normal or hard", .text = &level_name},
        {"--map", NULL, "FILE", "start a map of your own", .text = &map_path},
        {"--seed", NULL, "N", "seed the dice; alone, start the map of that number",
         .given = &seeded, .integer = &seed, .high = (double)MAX_SEED},
        {"--autopilot", NULL, NULL, "let the squad play by itself, as it does headless",
         .given = &autopilot},
        {"--tour", NULL, NULL, "play mission after mission on autopilot, from the title",
         .given = &tours},
        {"--accept", NULL, NULL, "check crowded fights on 100 seeds for friendly hits and jams",
         .given = &accepting},
        {"--no-lane-check", NULL, NULL,
         "with --accept: let soldiers ignore friends, which must fail", .given = &reckless},
    };
    const dio_command command = {
        .name = "diorama-squad",
        .summary = "Last Light: lead a squad through the dark. H shows the controls.",
        .common = DIO_FLAGS_ALL & ~DIO_FLAGS_SIZE,
        .flags = flags,
        .flag_count = COUNT_OF(flags),
    };
    dio_options options;
    int status;
    if (!dio_options_parse(&command, argc, argv, &options, &status)) return status;
    sim_difficulty level = 0;
    while (level_name && level < DIFFICULTY_COUNT &&
           dio_compare_folded(level_name, difficulty_names[level]))
        level++;
    if (level == DIFFICULTY_COUNT)
        return dio_usage_error(&command, "--difficulty is easy, normal or hard");
    if (mission && map_path) return dio_usage_error(&command, "give --mission or --map, not both");
    if (tours && (options.record || options.replay))
        return dio_usage_error(&command, "--tour cannot be recorded or replayed");
    if (reckless && !accepting) return dio_usage_error(&command, "--no-lane-check needs --accept");
    if (accepting &&
        (mission || map_path || options.screenshot || options.record || options.replay))
        return dio_usage_error(&command, "--accept has its own maps, and no picture or replay");

    dio_error err;
    if (accepting)
        return accept((uint64_t)seed, reckless, &err) ? DIO_EXIT_OK
                                                      : dio_report_error(&command, &err);

    game_desc start = {
        .seed = seeded || options.headless ? (uint64_t)seed : (uint64_t)time(NULL) % 10000,
        .mission = mission_numbered((int)mission),
        .difficulty = level_name ? &level : NULL,
        .autopilot = autopilot || options.headless,
    };
    if (!mission && !tours && (seeded || start.autopilot)) start.mission = MISSION_SEEDED;
    squad_map own = {0};
    if (map_path) {
        start.mission = MISSION_OWN;
        start.own_map = &own;
    }
    bool ok = (!map_path || map_load(&own, map_path, &err)) && run(options, start, tours, &err);
    map_free(&own);
    return ok ? DIO_EXIT_OK : dio_report_error(&command, &err);
}
