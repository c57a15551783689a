#include "baker/halfway.h"

enum { PULLING_ROUNDS = 24 };

bake_field bake_new_field(dio_arena *arena, const bake_picture *picture)
{
    bake_field field = {.columns = (picture->width + BAKE_CELL - 2) / BAKE_CELL + 1,
                        .rows = (picture->height + BAKE_CELL - 2) / BAKE_CELL + 1};
    field.nodes = DIO_TAKE(arena, field.columns * field.rows, dio_vec2);
    return field;
}

dio_vec2 bake_pin_miss(const bake_level *level, const bake_field *field, const bake_pin *pin,
                       dio_vec2 *at)
{
    dio_vec2 halfway = dio_vec2_lerp(pin->at[0], pin->at[1], level->one_sided ? 0 : 0.5F);
    *at = dio_vec2_scale(halfway, level->scale / BAKE_CELL);
    return dio_vec2_sub(dio_vec2_scale(dio_vec2_sub(pin->at[1], halfway), level->scale),
                        bake_vector_at(field->nodes, field->columns, field->rows, *at));
}

/* Each pin in turn adds a bump that is wide enough not to fold the field. Later bumps are smaller,
 * and so narrower, and disturb the other pins ever less. */
void bake_pull_to_pins(const bake_level *level, bake_field *field)
{
    for (int i = 0; i < PULLING_ROUNDS * level->pin_count; i++) {
        dio_vec2 at, miss = bake_pin_miss(level, field, &level->pins[i % level->pin_count], &at);
        float length = dio_vec2_length(miss), reach = 5 + 4 * length / BAKE_CELL;
        if (length < 0.01F) continue;
        for (int y = 0; y < field->rows; y++)
            for (int x = 0; x < field->columns; x++) {
                dio_vec2 *node = &field->nodes[y * field->columns + x];
                *node = dio_vec2_along(*node, miss,
                                       bake_closeness((dio_vec2){(float)x, (float)y}, at, reach));
            }
    }
}

float bake_expected_rise(const bake_field *field, const bake_level *level, float y)
{
    /* Each side of the row has an opinion, in which the nearest pins count most. */
    float row = y / level->scale, ends[2] = {row - level->top, level->bottom - row};
    float rises[2] = {0}, reaches[2];
    for (int side = 0; side < 2; side++) {
        float reach = fmaxf(ends[side], 0) + 1, total = 1 / (reach * reach * reach * reach);
        reaches[side] = reach * total;
        for (const bake_pin *pin = level->pins; pin < level->pins + level->pin_count; pin++) {
            float at = (pin->at[0].y + pin->at[1].y) / 2;
            if ((at > row) != side) continue;
            reach = fabsf(at - row) + 1;
            float weight = 1 / (reach * reach * reach * reach);
            rises[side] += weight * (pin->at[1].y - at - field->lean - field->stretch * at);
            reaches[side] += weight * reach;
            total += weight;
        }
        rises[side] /= total, reaches[side] /= total;
    }
    float pinned = (rises[0] * reaches[1] + rises[1] * reaches[0]) / (reaches[0] + reaches[1]);
    return (field->lean + pinned) * level->scale + field->stretch * y;
}
