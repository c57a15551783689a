/* What lies far off: the city under its sky, and the cistern's halls. */
#ifndef PRINCE_SALT_VISTAS_H
#define PRINCE_SALT_VISTAS_H

#include "salt/pen.h"

enum pr_vista { PR_VISTA_HALLS, PR_VISTA_CITY, PR_VISTA_COUNT };
enum { PR_VISTA_WIDTH = 400, PR_VISTA_HEIGHT = 56 }; /* in pixels of the rules' screen */

typedef struct pr_sky {
    dio_color zenith, middle, horizon, land;
    int stars;
} pr_sky;

extern const pr_sky pr_night, pr_dawn;

/* The box ends at the horizon. */
void pr_draw_sky(const pr_pen *pen, dio_rect box, const pr_sky *sky, float seconds);
void pr_draw_moon(const pr_pen *pen, dio_vec2 centre, float radius);
/* Three ranks of houses, domes and minarets, which stand on the box's lower edge. */
void pr_draw_city(const pr_pen *pen, dio_rect box, const pr_sky *sky);

/* A picture to be seen through arches. Returns the zero handle and fills err on failure. */
dio_texture pr_make_vista(dio_gfx *gfx, int kind, dio_error *err);

#endif
