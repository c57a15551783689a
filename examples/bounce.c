/* Diorama from C, with no script: balls bounce behind and in front of a pillar.
 * Space or a click adds one, and Escape quits. */
#include <diorama/app.h>
#include <diorama/math.h>

#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 360, FLOOR = 240, MAX_BALLS = 256 };

typedef struct ball {
    float x, speed_x;
    float height, speed_up;
    float z; /* 0 is near and 1 is far */
    dio_color color;
} ball;

typedef struct game {
    dio_random random;
    int ball_count;
    ball balls[MAX_BALLS];
} game;

static void add_ball(game *state, float x)
{
    if (state->ball_count == MAX_BALLS) return;
    ball added = {.x = x};
    added.speed_x = dio_random_range(&state->random, -3, 3);
    added.height = dio_random_range(&state->random, 40, 160);
    added.z = dio_random_range(&state->random, 0.1F, 0.9F);
    added.color = dio_random_next(&state->random) | DIO_RGB(128, 128, 128);

    /* Far to near, so that a soft edge blends with what is behind it. */
    int at = state->ball_count++;
    for (; at > 0 && state->balls[at - 1].z < added.z; at--)
        state->balls[at] = state->balls[at - 1];
    state->balls[at] = added;
}

/* Sees only its input and the seeded generator, so that a replay repeats it exactly. */
static bool tick(dio_app *app, const dio_input *input, void *user, dio_error *err)
{
    (void)err;
    game *state = user;
    if (dio_key_pressed(input, DIO_KEY_ESCAPE)) dio_app_quit(app);
    if (dio_key_pressed(input, DIO_KEY_SPACE) || dio_key_pressed(input, DIO_PAD_A))
        add_ball(state, WIDTH * 0.5F);
    if (dio_key_pressed(input, DIO_MOUSE_LEFT))
        add_ball(state, dio_clamp(input->mouse.x, 0, WIDTH));

    for (ball *moving = state->balls; moving < state->balls + state->ball_count; moving++) {
        if (moving->x < 0 || moving->x > WIDTH) moving->speed_x *= -1;
        bool landed = moving->height < 0 && moving->speed_up < 0;
        moving->speed_up = landed ? -moving->speed_up : moving->speed_up - 0.25F;
        moving->x += moving->speed_x;
        moving->height += moving->speed_up;
    }
    return true;
}

/* Stands a shape on the floor, where further away is higher up. */
static void stand(dio_gfx *gfx, dio_shape shape)
{
    shape.position.y += HEIGHT - shape.z * (HEIGHT - FLOOR);
    shape.pivot = (dio_vec2){0.5F, 1};
    dio_draw_shape(gfx, &shape);
}

static bool draw(dio_app *app, dio_gfx *gfx, void *user, dio_error *err)
{
    (void)err;
    const game *state = user;
    dio_draw_rect(gfx, (dio_rect){0, FLOOR, WIDTH, HEIGHT - FLOOR}, DIO_RGB(46, 52, 74));
    stand(gfx, (dio_shape){.position = {WIDTH * 0.5F, 0},
                           .size = {90, 220},
                           .z = 0.5F,
                           .color = DIO_RGB(104, 112, 144)});

    /* The pillar is drawn already, and its depth hides the balls that pass behind it. */
    float behind = 1 - dio_app_get_info(app).fraction;
    for (const ball *shown = state->balls; shown < state->balls + state->ball_count; shown++) {
        float across = 44 - shown->z * 28;
        stand(gfx, (dio_shape){.kind = DIO_SHAPE_ELLIPSE,
                               .position = {shown->x - shown->speed_x * behind,
                                            shown->speed_up * behind - shown->height},
                               .size = {across, across},
                               .z = shown->z,
                               .color = shown->color});
    }

    char caption[64];
    snprintf(caption, sizeof caption, "%d balls. Space or a click adds one.", state->ball_count);
    dio_draw_text(dio_app_font(app), &(dio_text){.string = caption, .position = {16, 12}});
    return true;
}

static uint64_t hash(void *user)
{
    const game *state = user;
    return dio_hash(DIO_HASH_START, state->balls, state->ball_count * sizeof *state->balls);
}

int main(int argc, char **argv)
{
    int64_t seed = 1;
    const dio_command command = {
        .name = "example-bounce",
        .summary = "Balls bounce behind and in front of a pillar.",
        .common = DIO_FLAGS_ALL & ~DIO_FLAGS_SIZE,
        .flags = &(dio_flag){"--seed", NULL, "N", "where the balls start", .integer = &seed},
        .flag_count = 1,
    };
    game state = {0};
    dio_app_desc desc = {.title = "Bounce",
                         .width = WIDTH,
                         .height = HEIGHT,
                         .clear = DIO_RGB(22, 24, 38),
                         .user = &state,
                         .tick = tick,
                         .draw = draw,
                         .hash = hash};
    int status;
    if (!dio_options_parse(&command, argc, argv, &desc.options, &status)) return status;
    desc.seed = (uint64_t)seed;

    dio_error err;
    dio_app *app = dio_app_create(&desc, &err);
    if (!app) return dio_report_error(&command, &err);
    state.random.state = dio_app_seed(app);
    for (int i = 0; i < 24; i++) add_ball(&state, dio_random_range(&state.random, 0, WIDTH));
    status = dio_app_run(app, &err) ? DIO_EXIT_OK : dio_report_error(&command, &err);
    dio_app_destroy(app);
    return status;
}
