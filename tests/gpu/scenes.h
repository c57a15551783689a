/* Seeded scenes, one for each feature, that both renderers must draw alike. */
#ifndef TESTS_GPU_SCENES_H
#define TESTS_GPU_SCENES_H

#include <diorama/math.h>
#include <diorama/text.h>

/* In units. Odd, so that no row or tile ends on a round number. */
enum { SCENE_WIDTH = 321, SCENE_HEIGHT = 203, SCENE_SIDE = 48 };

/* A renderer with a frame open, and what scenes draw with. */
typedef struct painter {
    dio_gfx *gfx;
    dio_font *font;
    /* Each SCENE_SIDE square. The second has opaque, translucent and empty patches. */
    dio_texture opaque, patchy;
    dio_random random;
    /* Makes the scene get its feature slightly wrong, to show that the comparison would notice. */
    bool wrong;
} painter;

typedef struct scene {
    const char *name;
    void (*draw)(painter *p);
} scene;

extern const scene scenes[];
extern const size_t scene_count;

/* False, with err filled, if there is no such renderer. */
bool painter_open(painter *p, dio_backend backend, dio_error *err);
void painter_close(painter *p);

#endif
