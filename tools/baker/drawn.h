/* A match for two drawings that disagree, by way of a forecast of the picture between them. */
#ifndef BAKER_DRAWN_H
#define BAKER_DRAWN_H

#include "baker/forecast.h"
#include "baker/morph.h"

/* The morph is in the arena, and has no places if memory ran out. */
bake_morph bake_match_by_forecast(const bake_pair *pair, const bake_witnesses *witnesses,
                                  dio_arena *arena);

#endif
