#include "baker/gates.h"

#include "baker/vector.h"

#define OPEN 1e6F /* a side that a gate does not have */
#define LEAST_SQUASH 0.1F

static void add_angle_gate(bake_gates *gates, r2d_input input, double angle,
                           const bake_window *window)
{
    bool below = window->gone[0] != 0, above = window->gone[1] != 0;
    if (!below && !above) return;
    gates->rows[gates->count++] = (r2d_gate_row){input,
                                                 (float)angle - 180,
                                                 {below ? (float)(angle + window->gone[0]) : -OPEN,
                                                  below ? (float)(angle + window->full[0]) : -OPEN},
                                                 {above ? (float)(angle + window->full[1]) : OPEN,
                                                  above ? (float)(angle + window->gone[1]) : OPEN}};
}

static void add_state_gate(bake_gates *gates, int input, bool rising, float from, float to)
{
    gates->rows[gates->count++] = rising
                                      ? (r2d_gate_row){(float)input, 0, {from, to}, {OPEN, OPEN}}
                                      : (r2d_gate_row){(float)input, 0, {-OPEN, -OPEN}, {from, to}};
}

static r2d_input input_of(const bake_turnaround *turnaround, int part, bake_state state)
{
    char side = bake_side_of(&turnaround->parts.items[part].name);
    return state == BAKE_MOUTH ? R2D_MOUTH
           : side == 'L'       ? R2D_BLINK_LEFT
           : side == 'R'       ? R2D_BLINK_RIGHT
                               : R2D_BLINK;
}

/* An expression that has no drawing of its own for a state uses the plain one. */
static const bake_drawing *drawing_for(const bake_turnaround *turnaround, int part, int expression,
                                       bake_state state, int view)
{
    const bake_drawing *own = bake_find_drawing(turnaround, part, expression, state, view);
    return own ? own : bake_find_drawing(turnaround, part, R2D_NONE, state, view);
}

/* Two drawings hand over where both are squashed to nearly the flatter one's shape, since a
 * cross-fade shows least there: late in a blink, and early in the opening of a mouth. */
static void add_handover(bake_gates *gates, r2d_input input, bake_state state, bool rising)
{
    add_state_gate(gates, input, rising, state == BAKE_BLINK ? 0.7F : 0.05F,
                   state == BAKE_BLINK ? 0.95F : 0.3F);
}

static dio_vec2 size_of(const bake_drawing *drawing)
{
    return (dio_vec2){(float)drawing->cutout.image.width, (float)drawing->cutout.image.height};
}

static dio_vec2 middle_of(const bake_drawing *drawing)
{
    return dio_vec2_along((dio_vec2){(float)drawing->cutout.x, (float)drawing->cutout.y},
                          size_of(drawing), 0.5F);
}

/* Takes a drawing's bounds to another's. Only the larger of the two is squashed; stretching the
 * smaller would thicken its lines. */
static r2d_squash_row squash_between(const bake_turnaround *turnaround, const bake_drawing *own,
                                     const bake_drawing *other, r2d_input input, float rest)
{
    dio_vec2 from = size_of(own), to = size_of(other);
    dio_vec2 scale = {dio_clamp(to.x / from.x, LEAST_SQUASH, 1.5F),
                      dio_clamp(to.y / from.y, LEAST_SQUASH, 1.5F)};
    return (r2d_squash_row){
        input, rest, scale,
        dio_vec2_scale(dio_vec2_sub(middle_of(other), middle_of(own)), 1 / turnaround->size.y)};
}

static void add_states(bake_gates *gates, const bake_turnaround *turnaround,
                       const bake_series *series, int view)
{
    const bake_drawing *own = series->in_view[view];
    const bake_drawing *plain =
        drawing_for(turnaround, series->part, series->expression, BAKE_PLAIN, view);
    for (bake_state state = BAKE_MOUTH; state >= BAKE_BLINK; state--) {
        const bake_drawing *other =
            drawing_for(turnaround, series->part, series->expression, state, view);
        r2d_input input = input_of(turnaround, series->part, state);
        /* A part that has both drawings blinks whatever its mouth does. */
        if (!other || (series->state == BAKE_BLINK && state == BAKE_MOUTH)) continue;
        bool rising = state == series->state;
        add_handover(gates, input, state, rising);
        if (rising && plain) gates->squash = squash_between(turnaround, own, plain, input, 1);
        if (series->state == BAKE_PLAIN)
            gates->squash = squash_between(turnaround, own, other, input, 0);
    }
    /* A pupil that has no closed drawing goes when its eye closes. */
    const bake_part *part = &turnaround->parts.items[series->part];
    if (part->pupil && part->clip != R2D_NONE &&
        !drawing_for(turnaround, series->part, series->expression, BAKE_BLINK, view) &&
        drawing_for(turnaround, part->clip, series->expression, BAKE_BLINK, view))
        add_handover(gates, input_of(turnaround, part->clip, BAKE_BLINK), BAKE_BLINK, false);
}

int bake_input_of_variant(const bake_turnaround *turnaround, int variant)
{
    const bool *is_skin = turnaround->is_skin;
    int input = R2D_FIRST_EXPRESSION;
    for (int i = 0; i < (int)turnaround->expressions.count; i++)
        input += is_skin[i] == is_skin[variant] ? i < variant : is_skin[variant];
    return input;
}

/* Whether a variant's drawing takes the place of another's. Expressions never show together. Skins
 * do, and then the last has the part, unless an expression has it. */
static bool outranks(const bake_turnaround *turnaround, int variant, int other)
{
    if (other == R2D_NONE) return true;
    return turnaround->is_skin[other] && (!turnaround->is_skin[variant] || variant > other);
}

bake_gates bake_make_gates(const bake_turnaround *turnaround, const bake_series *series, int view)
{
    const bake_window *windows = series->in_view[view]->windows;
    bake_gates gates = {.squash = {R2D_YAW, 0, {1, 1}, {0, 0}}};
    add_angle_gate(&gates, R2D_PITCH, bake_angle(turnaround, view, BAKE_PITCH),
                   &windows[BAKE_PITCH]);
    bake_window turn = windows[BAKE_YAW];
    for (int side = 0; side < 2; side++) /* or it would show at the other end of an open arc too */
        if (bake_step(turnaround, view, BAKE_YAW, side ? 1 : -1) == R2D_NONE)
            turn.full[side] = side ? 0.5 : -0.5, turn.gone[side] = 2 * turn.full[side];
    add_angle_gate(&gates, R2D_YAW, bake_angle(turnaround, view, BAKE_YAW), &turn);
    add_states(&gates, turnaround, series, view);
    for (int i = 0; i < (int)turnaround->expressions.count; i++) {
        bool replaced = outranks(turnaround, i, series->expression) &&
                        bake_find_drawing(turnaround, series->part, i, series->state, view);
        if (replaced || series->expression == i)
            add_state_gate(&gates, bake_input_of_variant(turnaround, i), !replaced, 0, 1);
    }
    return gates;
}
