/* Takes the shadow that a flat render casts on the ground out into a part of its own. */
#ifndef BAKER_SOURCE_SHADOWS_H
#define BAKER_SOURCE_SHADOWS_H

#include "baker/character.h"

/* Whether a pixel is nearly black, and neither opaque nor quite transparent. */
bool bake_is_shade(dio_color color);
/* Does nothing unless the art has one pitch and such a shadow, in its only layer or as the farther
 * of two. False if memory ran out. */
bool bake_find_shadows(bake_character *character);

#endif
