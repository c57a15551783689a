/* Lights a row of three rooms by their torches and potions, with the engine's light layer. */
#ifndef PRINCE_SHELL_TORCHLIGHT_H
#define PRINCE_SHELL_TORCHLIGHT_H

#include "view/view.h"

#include <diorama/light.h>

/* Release it with dio_light_destroy. */
dio_light *pr_create_torchlight(dio_error *err);
/* Lights what is drawn next, until dio_light_lift. The moment is the middle room's. */
bool pr_apply_torchlight(dio_light *light, dio_gfx *gfx, const pr_moment *moment,
                         const pr_view *view, dio_error *err);

#endif
