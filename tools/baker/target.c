#include "baker/target.h"

bake_target bake_new_target(const bake_pair *pair, dio_vec2 low, dio_vec2 high, float spacing,
                            dio_arena *arena)
{
    bake_target self = {pair, bake_blank_sketch(arena, low, high, spacing), .least_area = 0.2F,
                        .arena = arena};
    for (int side = 0; side < 2; side++) {
        self.drawings[side] = bake_blank_sketch(arena, low, high, spacing);
        self.fields[side] = bake_new_field(arena, &self.sketch.picture);
        if (!arena->failed) bake_resample(pair->sketches[side], &self.drawings[side]);
    }
    return self;
}

bake_morph bake_morph_of_target(const bake_target *self, dio_arena *arena)
{
    if (self->arena->failed) return (bake_morph){0};
    bake_morph morph = bake_new_morph(arena, self->fields[0].columns, self->fields[0].rows);
    morph.bowed = true;
    for (int at = 0; at < morph.columns * morph.rows && !arena->failed; at++) {
        dio_vec2 halfway = morph.places[BAKE_HALFWAY][at] = bake_to_canvas(
            &self->sketch, at % morph.columns * BAKE_CELL, at / morph.columns * BAKE_CELL);
        for (int side = 0; side < 2; side++)
            morph.places[side][at] =
                dio_vec2_along(halfway, self->fields[side].nodes[at], self->sketch.spacing);
    }
    return morph;
}

/* Each pin is to be halfway between where the two drawings would take its ends. */
static void place_pins(bake_target *self)
{
    int count = self->pair->pin_count;
    self->pins = DIO_TAKE(self->arena, 2 * count, bake_pin);
    bake_morph morph = bake_morph_of_target(self, self->arena);
    for (int i = 0; i < count && !self->arena->failed; i++) {
        const dio_vec2 *ends = self->pair->pins[i].at;
        dio_vec2 halfway =
            dio_vec2_lerp(bake_follow(&morph, BAKE_FIRST, BAKE_HALFWAY, ends[0]),
                          bake_follow(&morph, BAKE_SECOND, BAKE_HALFWAY, ends[1]), 0.5F);
        for (int side = 0; side < 2; side++)
            self->pins[side * count + i] = (bake_pin){{bake_to_lattice(&self->sketch, halfway),
                                                       bake_to_lattice(&self->sketch, ends[side])}};
    }
}

void bake_fit_target(bake_target *self, const bake_stiffness *stiffness, int steps)
{
    if (!self->pins) place_pins(self);
    for (int side = 0; side < 2 && !self->arena->failed; side++) {
        bake_level level = {{self->sketch.picture, self->drawings[side].picture},
                            .scale = 1,
                            .pins = self->pins + side * self->pair->pin_count,
                            .pin_count = self->pair->pin_count,
                            .least_area = self->least_area,
                            .one_sided = true};
        bake_pull_to_pins(&level, &self->fields[side]);
        self->arena->failed |= bake_refine(&level, stiffness, steps, &self->fields[side]) < 0;
    }
}

void bake_repaint_target(const bake_target *self, float share)
{
    const bake_picture *target = &self->sketch.picture;
    bake_morph morph = bake_morph_of_target(self, self->arena);
    bake_sketch warped[2] = {self->sketch, self->sketch};
    for (int side = 0; side < 2; side++) {
        warped[side].picture = bake_new_picture(self->arena, target->width, target->height);
        if (self->arena->failed) return;
        bake_draw_halfway(&morph, side, &self->drawings[side], &warped[side]);
    }
    for (int at = 0; at < target->width * target->height; at++) {
        shade mean = (warped[0].picture.pixels[at] + warped[1].picture.pixels[at]) / 2;
        target->pixels[at] += (mean - target->pixels[at]) * share;
    }
}
