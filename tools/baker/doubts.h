/* Tells the artist, in words, which matches to look at. */
#ifndef BAKER_DOUBTS_H
#define BAKER_DOUBTS_H

#include "baker/character.h"

#include <stdio.h>

/* Every frame has its motion. */
void bake_write_doubts(FILE *out, const bake_character *character);
/* Warns of each pin and landmark whose ends do not meet. */
void bake_warn_of_pins(bake_character *character);

#endif
