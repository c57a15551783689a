/* The title, the cutscenes and the endings in this look. */
#ifndef PRINCE_SALT_FILMS_H
#define PRINCE_SALT_FILMS_H

#include "salt/costumes.h"
#include "salt/room.h"

enum { PR_FAME_SIZE = 12, PR_FAME_NAME_WIDTH = 150, PR_ENDING_TUNE_SIXTIETHS = 3000 };
enum { PR_CHAMBER_FLOOR = 112 }; /* in the chamber's own units, of which the screen is 200 wide */

/* Who is in the princess's chamber at one moment. */
typedef struct pr_tableau {
    pr_person people[2];
    int count;
    float mouse_x, mouse_facing, mouse_upright; /* it is absent if it faces neither way */
    float spell;                                /* the vizier's, from 0 to 1 */
    float salted;                               /* how much of the princess has turned to salt */
} pr_tableau;

/* scripts.c. The steps leave the actors to pr_tableau_at, which moves them in every frame. */
extern const pr_film_step *const pr_salt_films[PR_FILM_COUNT];
pr_tableau pr_tableau_at(int film, uint32_t sixtieths);

/* chamber.c */
void pr_draw_chamber(const pr_materials *materials, const pr_pen *pen, const pr_slide *slide);
/* slides.c */
void pr_draw_salt_slide(const pr_materials *materials, const pr_pen *pen, const pr_level_set *set,
                        const pr_slide *slide);

#endif
