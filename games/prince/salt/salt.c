#include "salt/salt.h"

#include "salt/effects.h"
#include "salt/ensemble.h"
#include "salt/films.h"
#include "salt/panels.h"

#include <stdlib.h>

enum { SCALE = 4 };

typedef struct salt {
    pr_view view;
    const pr_level_set *set;
    dio_gfx *gfx;
    pr_materials materials;
    dio_mixer *mixer;
    dio_sound effects[PR_SOUND_COUNT];
    pr_ensemble ensemble;
    dio_voice tune;
    dio_random random;
} salt;

static bool start(pr_view *view, dio_gfx *gfx, dio_mixer *mixer, dio_error *err)
{
    salt *self = (salt *)view;
    pr_materials *made = &self->materials;
    self->gfx = gfx;
    self->mixer = mixer;
    for (int kind = 0; kind < PR_MASONRY_COUNT; kind++) {
        made->masonry[kind] = pr_make_masonry(gfx, kind, err);
        if (!made->masonry[kind].id) return false;
    }
    for (int kind = 0; kind < PR_VISTA_COUNT; kind++) {
        made->vistas[kind] = pr_make_vista(gfx, kind, err);
        if (!made->vistas[kind].id) return false;
    }
    return pr_make_letters(&made->letters, gfx, err) && pr_make_effects(mixer, self->effects, err);
}

static void destroy(pr_view *view)
{
    salt *self = (salt *)view;
    if (self->gfx) {
        for (int kind = 0; kind < PR_MASONRY_COUNT; kind++)
            dio_texture_destroy(self->gfx, self->materials.masonry[kind]);
        for (int kind = 0; kind < PR_VISTA_COUNT; kind++)
            dio_texture_destroy(self->gfx, self->materials.vistas[kind]);
        pr_free_letters(&self->materials.letters, self->gfx);
        dio_voice_stop(self->mixer, self->tune);
        for (int sound = 0; sound < PR_SOUND_COUNT; sound++)
            dio_sound_destroy(self->mixer, self->effects[sound]);
    }
    free(self);
}

static pr_pen pen_from(const salt *self, float left)
{
    return (pr_pen){.gfx = self->gfx,
                    .origin = {left, 0},
                    .scale = {SCALE, SCALE},
                    .density = dio_gfx_get_info(self->gfx).scale};
}

/* From the leap through a mirror to the union, his shadow is elsewhere. */
static bool hero_casts_shadow(const pr_level_set *set, const pr_game *game)
{
    bool casts = true;
    for (int number = 1; number < game->level_number; number++) {
        if (set->levels[number].mirror.place) casts = false;
        if (set->levels[number].shadow.role == PR_SHADOW_RIVAL) casts = true;
    }
    pr_place mirror = game->level.mirror.place;
    bool cracked =
        mirror && PR_TYPE_AT(&game->map, mirror) == PR_TILE_MIRROR && game->map.modifiers[mirror];
    return game->union_ticks || (casts && !cracked);
}

static void draw_room(pr_view *view, const pr_moment *moment)
{
    salt *self = (salt *)view;
    pr_pen pen = pen_from(self, moment->left);
    pr_draw_salt_room(&self->materials, moment, &pen, hero_casts_shadow(self->set, moment->game));
}

static void draw_status(pr_view *view, const pr_moment *moment, const char *message)
{
    salt *self = (salt *)view;
    pr_pen pen = pen_from(self, moment->left);
    pr_draw_status_line(&self->materials.letters, &pen, moment, message);
}

static void draw_dialog(pr_view *view, const pr_moment *moment, const char *text)
{
    salt *self = (salt *)view;
    pr_pen pen = pen_from(self, moment->left);
    pr_draw_scroll(&self->materials.letters, &pen, moment->texts->name, text, "Press any key");
}

static void draw_slide(pr_view *view, const pr_slide *slide)
{
    salt *self = (salt *)view;
    pr_pen pen = pen_from(self, slide->left);
    pr_draw_salt_slide(&self->materials, &pen, self->set, slide);
}

static bool name_fits(pr_view *view, const char *name)
{
    pr_words words = {.text = name, .size = PR_FAME_SIZE};
    return pr_measure_words(&((salt *)view)->materials.letters, &words).x <= PR_FAME_NAME_WIDTH;
}

static dio_voice play(pr_view *view, uint8_t sound)
{
    salt *self = (salt *)view;
    const pr_tune *tune = pr_tune_of(sound);
    if (!tune) {
        /* No two footsteps are quite alike. */
        float pitch = dio_random_range(&self->random, 0.96F, 1.04F);
        dio_voice_play(self->mixer,
                       &(dio_voice_desc){.sound = self->effects[sound], .pitch = pitch});
        return (dio_voice){0};
    }
    dio_voice_stop(self->mixer, self->tune);
    pr_start_ensemble(&self->ensemble, tune, (float)view->sound_lengths[sound] / 60,
                      dio_mixer_get_info(self->mixer).rate);
    self->tune = dio_voice_play(
        self->mixer, &(dio_voice_desc){.synthesiser = pr_play_ensemble, .user = &self->ensemble});
    return self->tune;
}

pr_view *pr_salt_view(const pr_level_set *set, dio_error *err)
{
    salt *self = calloc(1, sizeof *self);
    if (!self) {
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    self->set = set;
    self->view = (pr_view){.title = set->title[0] ? set->title : "diorama-prince",
                           .scale = SCALE,
                           .accent = PR_GOLD,
                           .flame = {32, -45},
                           .potion = {32, -14},
                           .start = start,
                           .destroy = destroy,
                           .draw_room = draw_room,
                           .draw_status = draw_status,
                           .draw_dialog = draw_dialog,
                           .draw_slide = draw_slide,
                           .name_fits = name_fits,
                           .play = play};
    for (int film = 0; film < PR_FILM_COUNT; film++) self->view.films[film] = pr_salt_films[film];
    for (int sound = 0; sound < PR_SOUND_COUNT; sound++)
        self->view.sound_lengths[sound] = set->campaign.sound_lengths[sound];
    /* Only films wait for this one. */
    self->view.sound_lengths[PR_SOUND_TUNE_ENDING] = PR_ENDING_TUNE_SIXTIETHS;
    return &self->view;
}
