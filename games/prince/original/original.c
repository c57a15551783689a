/* Each part of a frame is painted in memory, since the shadow is made by exclusive-or with what is
 * behind him, and then goes to the renderer as one sprite. */
#include "original/original.h"

#include "original/riddle.h"
#include "original/room.h"
#include "original/screens.h"
#include "original/sounds.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Enough for a frame's three rooms, status line and dialog, so that none is changed while drawn. */
enum { TEXTURES = 5 };

typedef struct original {
    pr_view view;
    pr_art art;
    pr_sounds sounds;
    pr_canvas canvas;
    dio_gfx *gfx;
    dio_texture textures[TEXTURES];
    int next_texture;
} original;

static bool start(pr_view *view, dio_gfx *gfx, dio_mixer *mixer, dio_error *err)
{
    original *self = (original *)view;
    self->gfx = gfx;
    for (int i = 0; i < TEXTURES; i++) {
        dio_texture_desc desc = {.width = PR_SCREEN_WIDTH, .height = PR_SCREEN_HEIGHT};
        self->textures[i] = dio_texture_create(gfx, &desc, err);
        if (!self->textures[i].id) return false;
    }
    return pr_attach_sounds(&self->sounds, mixer, err);
}

static void destroy(pr_view *view)
{
    original *self = (original *)view;
    for (int i = 0; self->gfx && i < TEXTURES; i++)
        dio_texture_destroy(self->gfx, self->textures[i]);
    pr_free_sounds(&self->sounds);
    pr_free_art(&self->art);
    free(self);
}

/* The hardware flashed by changing its background colour, and faded by lowering every colour. */
static void tint(pr_canvas *canvas, int top, int bottom, uint8_t flash, int darkness)
{
    if (!flash && !darkness) return;
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < PR_SCREEN_WIDTH; x++) {
            dio_color color = canvas->pixels[y][x], faded = DIO_BLACK;
            if (color == DIO_BLACK) color = pr_basic_colors[flash % PR_COLORS];
            for (int shift = 0; shift < 24; shift += 8) {
                int level = (int)(color >> shift & 255) - 4 * darkness;
                if (level > 0) faded |= (dio_color)level << shift;
            }
            canvas->pixels[y][x] = faded;
        }
}

static void show(original *self, float left, int top, int bottom, bool upside_down)
{
    dio_texture texture = self->textures[self->next_texture];
    self->next_texture = (self->next_texture + 1) % TEXTURES;
    dio_texture_update(self->gfx, texture, 0, top, PR_SCREEN_WIDTH, bottom - top,
                       self->canvas.pixels[top]);
    dio_draw_sprite(self->gfx, &(dio_sprite){.texture = texture,
                                             .source = {0, top, PR_SCREEN_WIDTH, bottom - top},
                                             .position = {left, top},
                                             .flip_y = upside_down});
}

static void draw_room(pr_view *view, const pr_moment *moment)
{
    original *self = (original *)view;
    pr_paint_room(&self->canvas, moment);
    tint(&self->canvas, 0, PR_SCENE_HEIGHT, moment->flash, 0);
    show(self, moment->left, 0, PR_SCENE_HEIGHT, moment->game->upside_down);
}

static void draw_status(pr_view *view, const pr_moment *moment, const char *message)
{
    original *self = (original *)view;
    pr_paint_status(&self->canvas, moment->game, message);
    tint(&self->canvas, PR_SCENE_HEIGHT, PR_SCREEN_HEIGHT, moment->flash, 0);
    show(self, moment->left, PR_SCENE_HEIGHT, PR_SCREEN_HEIGHT, false);
}

static void draw_dialog(pr_view *view, const pr_moment *moment, const char *text)
{
    original *self = (original *)view;
    pr_paint_dialog(&self->canvas, text);
    show(self, moment->left, 0, PR_SCREEN_HEIGHT, false);
}

static void draw_slide(pr_view *view, const pr_slide *slide)
{
    original *self = (original *)view;
    pr_paint_slide(&self->canvas, slide);
    tint(&self->canvas, 0, PR_SCREEN_HEIGHT, slide->stage->flash, slide->darkness);
    show(self, slide->left, 0, PR_SCREEN_HEIGHT, false);
}

static void ask_riddle(pr_view *view, const pr_moment *moment, pr_riddle_text *text)
{
    (void)view;
    const pr_question *asked = pr_question_of(moment->deal, moment->game->right_potion);
    snprintf(text->line, sizeof text->line, "WORD %d LINE %d PAGE %d", asked->word, asked->line,
             asked->page);
    snprintf(text->dialog, sizeof text->dialog,
             "Drink potion matching the first letter of Word %d on Line %d\n"
             "of Page %d of the manual.\n\nPress any key to continue.",
             asked->word, asked->line, asked->page);
}

static bool name_fits(pr_view *view, const char *name)
{
    return pr_name_fits(&((original *)view)->art, name);
}

static dio_voice play(pr_view *view, uint8_t sound)
{
    return pr_play_sound(&((original *)view)->sounds, sound);
}

void pr_advise_copying(dio_error *err)
{
    if (err && !strstr(err->message, "; copy "))
        dio_fail(err, NULL, 0, "%s; copy the file from the game again", err->message);
}

pr_view *pr_original_view(pr_resources *resources, dio_error *warning, dio_error *err)
{
    original *self = calloc(1, sizeof *self);
    if (!self) {
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    self->canvas.art = &self->art;
    self->view = (pr_view){.title = "Prince of Persia",
                           .scale = 1,
                           .accent = PR_VGA(63, 50, 22),
                           .flame = {48, -48},
                           .potion = {28, -14},
                           .start = start,
                           .destroy = destroy,
                           .draw_room = draw_room,
                           .draw_status = draw_status,
                           .draw_dialog = draw_dialog,
                           .draw_slide = draw_slide,
                           .ask_riddle = ask_riddle,
                           .name_fits = name_fits,
                           .play = play};
    if (!pr_load_art(&self->art, resources, err) ||
        !pr_load_sounds(&self->sounds, resources, warning, err)) {
        pr_advise_copying(err);
        destroy(&self->view);
        return NULL;
    }
    for (int sound = 0; sound < PR_SOUND_COUNT; sound++)
        self->view.sound_lengths[sound] =
            (uint16_t)fmax(1, round(self->sounds.recordings[sound].seconds * 60));
    return &self->view;
}
