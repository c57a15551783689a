/* Places in a pose: joints, landmarks, and the ends of springs. */
#include "real2d/evaluate.h"

#include <float.h>
#include <string.h>

#define LONGEST_SUBSTEP 0.1F /* radians of a spring's own oscillation */
#define LONGEST_TICK 0.25F   /* seconds; after a longer one, springs start again at rest */

static dio_vec2 to_canvas(const dio_real2d *model, dio_vec2 at)
{
    return (dio_vec2){(float)(model->origin[0] + at.x * model->unit),
                      (float)(model->origin[1] + at.y * model->unit)};
}

/* Where a dot of a drawing goes: with the triangle that it lies in, or else the nearest. */
static dio_vec2 follow_mesh(const dio_real2d *model, const r2d_view *view, const r2d_dot *dot)
{
    const r2d_patch *patch = &model->patches.items[dot->patch];
    const dio_vec2 *rest = model->vertices.items + patch->first_vertex;
    const uint32_t *best = NULL;
    double best_weights[3] = {0}, best_inside = -DBL_MAX;
    for (uint32_t i = 0; i < patch->triangle_count && best_inside < 0; i++) {
        const uint32_t *corner = model->triangles.items[patch->first_triangle + i].vertex;
        double area = r2d_cross(rest[corner[0]], rest[corner[1]], rest[corner[2]]), weights[3];
        if (fabs(area) < 1e-12) continue;
        for (int k = 0; k < 3; k++)
            weights[k] =
                r2d_cross(rest[corner[(k + 1) % 3]], rest[corner[(k + 2) % 3]], dot->at) / area;
        double inside = fmin(weights[0], fmin(weights[1], weights[2]));
        if (inside <= best_inside) continue;
        best = corner, best_inside = inside;
        memcpy(best_weights, weights, sizeof weights);
    }
    dio_vec2 at = dot->at;
    for (int k = 0; best && k < 3; k++) {
        dio_vec2 moved;
        dio_r2d_add_modes(model, patch, view, best[k], 1, &moved);
        at = dio_vec2_along(at, dio_vec2_sub(moved, rest[best[k]]), (float)best_weights[k]);
    }
    return at;
}

static double degrees_away(const dio_real2d *model, const r2d_patch *patch, const r2d_state *state)
{
    const double *angles = state->parts[patch->part].angles;
    const r2d_views *views = &model->views;
    double yaw = views->yaws[patch->view % views->yaw_count] - angles[R2D_YAW];
    return fabs(r2d_wrap_degrees(yaw, -180)) +
           fabs(views->pitches[patch->view / views->yaw_count] - angles[R2D_PITCH]) +
           (patch->frame == state->frame ? 0 : 1000);
}

/* The mean over the drawings that show, or else its place in the nearest view that has it. Returns
 * its part. */
static int find_landmark(const dio_real2d *model, const r2d_state *state, uint32_t landmark,
                         dio_real2d_point *point)
{
    int part = R2D_NONE;
    float total = 0;
    double least = DBL_MAX;
    dio_vec2 sum = {0, 0};
    for (size_t i = 0; i < model->dots.count; i++) {
        const r2d_dot *dot = &model->dots.items[i];
        const r2d_patch *patch = &model->patches.items[dot->patch];
        if (dot->landmark != landmark) continue;
        double away = degrees_away(model, patch, state);
        if (away < least) least = away, part = patch->part, point->position = dot->at;
        float weight = dio_r2d_angle_weight(model, patch, state);
        if (!(weight > 0)) continue;
        r2d_view room;
        const r2d_view *view = dio_r2d_view_of(model, state, patch->part, &room);
        sum = dio_vec2_along(sum, follow_mesh(model, view, dot), weight);
        total += weight;
    }
    point->drawn = total > 0;
    if (point->drawn) point->position = dio_vec2_scale(sum, 1 / total);
    return part;
}

/* `first` is R2D_PIVOT_X for the part's joint, and R2D_REACH_X for its middle. */
static dio_vec2 rig_point(const dio_real2d *model, const r2d_state *state, int part, int first)
{
    r2d_view room;
    float rig[R2D_RIG_PARAMETERS];
    dio_r2d_get_rig(model, dio_r2d_view_of(model, state, part, &room), state->frame, part, rig);
    return (dio_vec2){rig[first], rig[first + 1]};
}

static const char *point_name(const dio_real2d *model, int number)
{
    int landmarks = (int)model->landmarks.count;
    return number < landmarks ? dio_real2d_landmark_name(model, number)
                              : dio_real2d_part_name(model, number - landmarks);
}

static int side_of(const r2d_state *state, int part, int other)
{
    float apart = r2d_part_depth(state, part) - r2d_part_depth(state, other);
    return (apart > 0) - (apart < 0);
}

/* From -1 to 1. The trunk that a part hangs from decides the sign, or a face's many small parts
 * would put every hand behind. */
static float rank_of(const dio_real2d *model, const r2d_state *state, int part)
{
    int trunk = part, others = (int)model->rigs.count - 1, sum = 0;
    while (model->rigs.items[trunk].parent != R2D_NONE) trunk = model->rigs.items[trunk].parent;
    for (int other = 0; other <= others; other++) sum += side_of(state, part, other);
    float rank = (float)sum / (float)DIO_MAX(others, 1), side = (float)side_of(state, part, trunk);
    return side == 0 ? rank : (rank + side) / 2;
}

bool dio_real2d_get_point(const dio_real2d *character, const dio_real2d_pose *pose,
                          const char *name, dio_real2d_point *point, dio_error *err)
{
    if (!dio_real2d_check_pose(character, pose, err)) return false;
    r2d_state state;
    dio_r2d_evaluate(character, pose, &state);
    *point = (dio_real2d_point){.drawn = true};
    int part = R2D_NONE;
    for (uint32_t i = 0; name && part == R2D_NONE && i < character->landmarks.count; i++)
        if (!strcmp(name, character->landmarks.items[i].text))
            part = find_landmark(character, &state, i, point);
    if (part == R2D_NONE) {
        part = dio_r2d_find_part(character, name);
        if (part == R2D_NONE)
            return dio_r2d_no_such_name(character, "landmark or part", name, point_name, err);
        point->position = rig_point(character, &state, part, R2D_PIVOT_X);
    }
    r2d_affine map = dio_r2d_carry(character, &state, part, R2D_IDENTITY);
    point->position = r2d_apply(map, point->position);
    dio_r2d_flex(character, &state, part, &point->position, 1);
    point->position = to_canvas(character, point->position);
    point->angle = dio_atan2(-map.down.x, map.down.y);
    point->depth = rank_of(character, &state, part);
    return true;
}

/* The end keeps its speed when its anchor's changes, and a damped spring pulls it back. Air drags
 * on it too, so it trails while the character moves. */
static void step_spring(const r2d_spring *kind, dio_vec2 anchor, dio_vec2 travel, float seconds,
                        dio_real2d_spring *self)
{
    enum { DRAG = 1 }; /* of its speed through the air, in a second */
    dio_vec2 moved = dio_vec2_add(dio_vec2_sub(anchor, self->anchor), travel);
    dio_vec2 speed = self->steps ? dio_vec2_scale(moved, 1 / seconds) : (dio_vec2){0, 0};
    if (self->steps > 1)
        self->velocity = dio_vec2_add(self->velocity, dio_vec2_sub(self->anchor_velocity, speed));
    self->anchor = anchor, self->anchor_velocity = speed;
    self->steps += self->steps < 2;

    float rate = 2 * (float)DIO_PI * kind->frequency;
    int substeps = 1 + (int)(seconds * rate * fmaxf(kind->damping, 1) / LONGEST_SUBSTEP);
    float each = seconds / (float)substeps;
    for (int i = 0; i < substeps; i++) {
        dio_vec2 pull = dio_vec2_along(dio_vec2_scale(self->sway, rate * rate), self->velocity,
                                       2 * kind->damping * rate);
        self->velocity = dio_vec2_along(self->velocity, dio_vec2_along(pull, speed, DRAG), -each);
        self->sway = dio_vec2_along(self->sway, self->velocity, each);
    }
    /* It comes to a full stop, so that a character that stands still need not be drawn again. */
    float unrest = dio_vec2_length(self->sway) + dio_vec2_length(self->velocity) / rate;
    if (!(unrest > 0.02F && unrest < 1e6F)) self->sway = self->velocity = (dio_vec2){0, 0};
}

bool dio_real2d_step_springs(const dio_real2d *character, const dio_real2d_pose *pose,
                             dio_vec2 travel, float seconds, dio_real2d_spring *springs,
                             dio_error *err)
{
    dio_real2d_pose slack = *pose;
    slack.springs = NULL;
    if (!dio_real2d_check_pose(character, &slack, err)) return false;
    if (!(seconds >= 0) || !isfinite(dio_vec2_length(travel)))
        return dio_fail(err, NULL, 0, "the travel must be finite, and the seconds not below 0");
    if (seconds == 0 || !character->springs.count) return true;
    r2d_state state;
    dio_r2d_evaluate(character, &slack, &state);
    for (size_t i = 0; i < character->springs.count; i++) {
        const r2d_spring *kind = &character->springs.items[i];
        dio_vec2 middle = r2d_apply(dio_r2d_carry(character, &state, kind->part, R2D_IDENTITY),
                                    rig_point(character, &state, kind->part, R2D_REACH_X));
        if (seconds > LONGEST_TICK)
            springs[i] = (dio_real2d_spring){0};
        else
            step_spring(kind, to_canvas(character, middle), travel, seconds, &springs[i]);
    }
    return true;
}
