/* The squad, and the turning and posing of every figure. */
#include "art/clay.h"

static const material boots = {.color = DIO_RGB(48, 44, 46)};
static const material gunmetal = {.color = DIO_RGB(58, 62, 70), .wet = true};
static const material bare_skin = {.color = DIO_RGB(222, 168, 130)};

void sculpt_legs(clay *model, const stance *at, const leg_build *legs)
{
    bool braced = at->pose > POSE_STAND;
    for (int i = -1; i <= 1; i += 2) {
        float side = (float)i, lift = fmaxf(-side * at->gait.y, 0) * legs->stride * 0.55F;
        float reach = -side *
                      (braced                   ? 0.8F
                       : at->pose == POSE_STAND ? 0.3F
                                                : -at->gait.x) *
                      legs->stride;
        point3 hip = {0, side * legs->hip_width, legs->hip_height};
        point3 ankle = {reach, hip.y * 1.25F, legs->ankle_radius + lift};
        point3 knee = {reach / 2 + 1.2F + lift, hip.y * 1.2F, (hip.z + ankle.z) / 2};
        float knee_radius = (legs->thigh_radius + legs->ankle_radius) / 2;
        clay_limb(model, hip, knee, legs->thigh_radius, knee_radius, legs->skin);
        clay_limb(model, knee, ankle, knee_radius, legs->ankle_radius, legs->skin);
        clay_limb(model, ankle, AT(ankle.x + 2, ankle.y, ankle.z - 0.3F), legs->ankle_radius + 0.2F,
                  legs->ankle_radius, legs->foot);
    }
}

static void arm(clay *model, point3 shoulder, point3 hand, const material *sleeve)
{
    point3 elbow = {(shoulder.x + hand.x) / 2 - 0.5F, (shoulder.y * 1.5F + hand.y) / 2,
                    (shoulder.z + hand.z) / 2 - 2};
    clay_limb(model, shoulder, elbow, 1.6F, 1.3F, sleeve);
    clay_limb(model, elbow, hand, 1.3F, 1.1F, sleeve);
    clay_ball(model, hand, 1.25F, &bare_skin);
}

static void sculpt_shooter(clay *model, const stance *at)
{
    static const material cloth = {.color = DIO_RGB(62, 92, 132)};
    static const material plate = {.color = DIO_RGB(92, 134, 182)};
    static const material helmet = {.color = DIO_RGB(128, 158, 186), .wet = true};
    static const material pack = {.color = DIO_RGB(112, 104, 70)};
    static const material visor = {.color = DIO_RGB(70, 230, 255), .glows = true};
    static const material torch = {.color = DIO_RGB(255, 244, 200), .glows = true};
    float bob = fabsf(at->gait.y) * 0.9F, lean = at->pose == POSE_STRIKE ? -0.9F : 0.6F;
    sculpt_legs(model, at, &(leg_build){11 + bob, 1.9F, 4.2F, 2.0F, 1.4F, &cloth, &boots});
    clay_limb(model, AT(0, 0, 12.5F + bob), AT(lean, 0, 17 + bob), 3.0F, 3.4F, &cloth);
    clay_limb(model, AT(lean + 1, -1, 17 + bob), AT(lean + 1, 1, 17 + bob), 2.9F, 2.9F, &plate);
    clay_limb(model, AT(lean - 3.4F, 0, 15 + bob), AT(lean - 3.4F, 0, 18.5F + bob), 2.5F, 2.5F,
              &pack);
    clay_limb(model, AT(lean - 4, -1.5F, 20 + bob), AT(lean - 5, -1.5F, 28 + bob), 0.4F, 0.4F,
              &gunmetal);
    clay_ball(model, AT(lean + 0.6F, 0, 24 + bob), 3.2F, &helmet);
    clay_ball(model, AT(lean + 2.4F, 0, 21.8F + bob), 1.6F, &boots);
    for (int i = -2; i <= 2; i++) {
        dio_vec2 out = dio_direction(0.36F * (float)i);
        clay_ball(model, AT(lean + 0.6F + 3.1F * out.x, 3.1F * out.y, 24.2F + bob), 0.6F, &visor);
    }
    bool reloading = at->pose == POSE_WIND_UP;
    point3 butt = {lean + 1.5F, 2, 17 + bob};
    point3 muzzle = reloading ? AT(8, -3, 25) : AT(lean + 14, 0.4F, 17.4F + bob);
    point3 grip = {(butt.x + muzzle.x) / 2, (butt.y + muzzle.y) / 2, (butt.z + muzzle.z) / 2};
    clay_limb(model, butt, grip, 1.3F, 1.4F, &gunmetal);
    clay_limb(model, grip, muzzle, 1.1F, 0.7F, &gunmetal);
    clay_ball(model, AT(muzzle.x - 1.5F, muzzle.y, muzzle.z - 1.3F), 0.6F, &torch);
    for (int side = -1; side <= 1; side += 2)
        clay_ball(model, AT(lean, 4.0F * (float)side, 19.4F + bob), 2.1F, &plate);
    arm(model, AT(lean, 4, 18.5F + bob), AT(lean + 4.5F, 2.2F, 15.8F + bob), &cloth);
    arm(model, AT(lean, -4, 18.5F + bob), reloading ? AT(3, -2, 13) : AT(grip.x, 0, grip.z - 1.3F),
        &cloth);
}

static void sculpt_blade(clay *model, const stance *at)
{
    static const material coat = {.color = DIO_RGB(214, 122, 40)};
    static const material trousers = {.color = DIO_RGB(84, 66, 58)};
    static const material mask = {.color = DIO_RGB(232, 226, 208)};
    static const material steel = {.color = DIO_RGB(214, 226, 240), .wet = true};
    static const material goggles = {.color = DIO_RGB(255, 214, 90), .glows = true};
    /* How the body leans, and where the hands and the sword's point are. */
    static const struct {
        float lean;
        point3 hands, tip;
    } holds[] = {
        {1, {5, 3, 14}, {14, 6, 26}},
        {-1.5F, {-1, -5, 22}, {-9, -12, 31}},
        {3, {9, -1, 17}, {24, -4, 17}},
        {2.5F, {6, 6, 14}, {12, 20, 11}},
    };
    int hold = at->pose >= POSE_WIND_UP && at->pose <= POSE_FOLLOW_THROUGH
                   ? (int)at->pose - POSE_STAND
                   : 0;
    float bob = fabsf(at->gait.y) * 0.9F - (hold > 1 ? 1.5F : 0), lean = holds[hold].lean;
    point3 hands = holds[hold].hands, tip = holds[hold].tip;
    hands.z += bob;
    tip.z += bob + at->gait.x;
    sculpt_legs(model, at, &(leg_build){11 + bob, 2, 4.6F, 2.0F, 1.4F, &trousers, &boots});
    clay_limb(model, AT(-1.4F + at->gait.x * 0.4F, 0, 10.5F + bob), AT(0, 0, 14 + bob), 3.8F, 3.0F,
              &coat);
    clay_ball(model, AT(0.2F, 0, 13.8F + bob), 3.35F, &boots);
    clay_limb(model, AT(lean, -1.4F, 17.6F + bob), AT(lean, 1.4F, 17.6F + bob), 3.3F, 3.3F, &coat);
    clay_ball(model, AT(lean, 0, 24 + bob), 3.3F, &coat);
    clay_ball(model, AT(lean - 2.4F, 0, 24.4F + bob), 1.8F, &coat);
    clay_ball(model, AT(lean + 1.6F, 0, 23.6F + bob), 2.4F, &mask);
    for (int i = -1; i <= 1; i += 2) {
        float side = (float)i;
        clay_ball(model, AT(lean + 3.6F, 1.2F * side, 24.3F + bob), 0.6F, &goggles);
        arm(model, AT(lean, 4.2F * side, 18.6F + bob), hands, &coat);
    }
    clay_ball(model, AT(lean, -4.3F, 19.8F + bob), 2.4F, &steel);
    clay_limb(model, hands, tip, 1.15F, 0.6F, &steel);
    clay_ball(model, hands, 1.5F, &boots);
}

static const struct {
    void (*sculpt)(clay *model, const stance *at);
    float shadow_radius;
    bool topples; /* or else it slumps */
} builds[KIND_COUNT] = {
    [SHOOTER] = {sculpt_shooter, 7, true},  [BLADE] = {sculpt_blade, 7, true},
    [CRAWLER] = {sculpt_crawler, 9, false}, [LURKER] = {sculpt_lurker, 6, true},
    [HULK] = {sculpt_hulk, 12, false},      [NEST] = {sculpt_nest, 0, false},
};

static figure paint_figure(art_canvas *canvas, actor_kind kind, pose which, int facing)
{
    clay model;
    stance at = {.pose = which};
    if (which < POSE_STAND) at.gait = dio_direction(TURN * (float)which / WALK_FRAMES);
    clay_begin(&model, canvas, TURN * (float)facing / FACINGS);
    float fall = which == POSE_DEAD ? 1 : which == POSE_FALL ? 0.5F : 0;
    if (builds[kind].topples) model.topple = dio_direction(fall * TURN / 4);
    model.squash = 1 - 0.8F * fall * (builds[kind].topples ? fall : 1);
    builds[kind].sculpt(&model, &at);
    /* The dead are dull and bloody, so that the living stand out among them. */
    for (int y = 0; which == POSE_DEAD && y < CANVAS_SIDE; y++)
        for (int x = 0; x < CANVAS_SIDE; x++)
            if (canvas->pixels[y][x])
                canvas->pixels[y][x] = color_shade(
                    color_mix(canvas->pixels[y][x], BLOOD,
                              1.3F * blotch((float)x / 4, (float)y / 3, (uint32_t)facing) - 0.3F),
                    0.58F);
    return clay_finish(&model, which == POSE_DEAD ? 0 : builds[kind].shadow_radius);
}

void paint_figures(art_canvas *canvas, squad_art *art)
{
    for (actor_kind kind = 0; kind < KIND_COUNT; kind++)
        for (pose which = 0; which < POSE_COUNT; which++) {
            figure *facings = art->figures[kind][which];
            for (int i = 0; i < FACINGS; i++)
                facings[i] =
                    kind == NEST && i > 0 ? facings[0] : paint_figure(canvas, kind, which, i);
        }
}
