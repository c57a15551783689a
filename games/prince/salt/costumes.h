/* The people of the campaign, drawn over a pose. */
#ifndef PRINCE_SALT_COSTUMES_H
#define PRINCE_SALT_COSTUMES_H

#include "salt/poses.h"

enum pr_character {
    PR_HERO,
    PR_HIS_SHADOW,
    PR_SENTRY,
    PR_CAPTAIN,
    PR_BONES,
    PR_VIZIER,
    PR_LADY,
    PR_CHARACTER_COUNT
};

typedef struct pr_person {
    pr_pose pose;
    int character;
    int color;       /* of a sentry's coat */
    bool scabbard;   /* worn while the sword is put away */
    float seconds;   /* stirs cloth and hair */
    dio_color flask; /* of the potion in his hand, or zero */
} pr_person;

dio_color pr_coat_color(int character, int color);
/* With pen->flat it is a bare silhouette. The pen must have no lighting. */
void pr_draw_person(const pr_pen *pen, const pr_person *person);
void pr_draw_sabre(const pr_pen *pen, dio_vec2 hand, dio_vec2 blade, float facing);
/* Standing on (0, 0) and facing right. `upright` runs from 0 to 1. */
void pr_draw_mouse(const pr_pen *pen, float upright, float seconds);

#endif
