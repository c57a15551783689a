#include "shell/projector.h"

enum { FADE_SIXTIETHS = 2 * PR_FULL_DARKNESS, WIPE_SIXTIETHS = 80, FLASH_SIXTIETHS = 2 };
enum { USUAL_PACE = 6, FLAMES = 9 };

void pr_start_film(pr_projector *projector, const pr_view *view, int film, uint16_t minutes_left,
                   const pr_fame *fame, int place)
{
    *projector = (pr_projector){
        .slide = {.film = (uint8_t)film, .stage = &projector->stage, .fame = fame, .typing = -1},
        .sound = PR_SOUND_NONE,
        .place = place,
        .view = view,
        .step = view->films[film] ? view->films[film] : pr_usual_films[film],
        .pace = USUAL_PACE,
        .queued_sound = PR_SOUND_NONE,
        .minutes_left = minutes_left,
        .stage = {.flames = {1, 6}, .stars = {1, 2, 3, 4, 0, 1}},
        .spare = {.random = minutes_left},
    };
}

static void start_sound(pr_projector *projector, uint8_t sound)
{
#define LENGTH(name, rank, interruptible, length) length,
    static const uint16_t usual_lengths[PR_SOUND_COUNT] = {PR_SOUNDS(LENGTH)};
    uint16_t length = projector->view->sound_lengths[sound];
    projector->sound = sound;
    projector->sound_left = length ? length : usual_lengths[sound];
}

static void play_frame(pr_projector *projector)
{
    pr_stage *stage = &projector->stage;
    uint32_t *random = &projector->spare.random;
    for (int role = 0; role < PR_ROLE_COUNT; role++)
        if (stage->actors[role].frame != PR_FRAME_NONE)
            pr_animate(&projector->spare, &stage->actors[role]);
    for (uint8_t *flame = stage->flames; flame < stage->flames + 2; flame++) {
        uint8_t drawn = pr_random(random, 255);
        *flame = drawn < FLAMES && drawn != *flame ? drawn : (*flame + 1) % FLAMES;
    }
    bool counted = projector->step->action == PR_STEP_FRAMES;
    if (!counted || (projector->step->value - projector->step_time) % 2) {
        uint8_t *star = &stage->stars[pr_random(random, PR_STARS - 1)];
        *star = (*star + 1) % PR_STAR_PHASES;
    }
    projector->step_time += counted;
    stage->frames++;
    if (projector->flash_frames) {
        projector->flash_frames--;
        stage->flash = PR_FLASH_WHITE;
    }
}

static uint8_t hourglass_for(int minutes)
{
    return minutes < 6 ? 6 : minutes <= 16 ? 5 : minutes <= 32 ? 4 : minutes <= 64 ? 3 : 2;
}

static void direct_stage(pr_projector *projector, const pr_film_step *step)
{
    pr_stage *stage = &projector->stage;
    pr_figure *actor = &stage->actors[step->role];
    switch (step->action) {
    case PR_STEP_PACE: projector->pace = step->value; break;
    case PR_STEP_ENTER:
        *actor = (pr_figure){.kind = step->kind,
                             .x = step->x,
                             .y = step->y,
                             .facing = step->facing,
                             .sequence = (uint8_t)step->value,
                             .death_count = PR_ALIVE};
        pr_animate(&projector->spare, actor);
        break;
    case PR_STEP_ACT: pr_select(actor, (uint8_t)step->value); break;
    case PR_STEP_LEAVE: actor->frame = PR_FRAME_NONE; break;
    case PR_STEP_HOURGLASS:
        stage->hourglass = step->value ? step->value : hourglass_for(projector->minutes_left);
        break;
    case PR_STEP_SAND: stage->sand_runs = true; break;
    case PR_STEP_FLASH: projector->flash_frames = step->value; break;
    default: break;
    }
}

/* Returns whether the step is over. One that takes a key clears *key_pressed. */
static bool take_step(pr_projector *projector, bool *key_pressed)
{
    const pr_film_step *step = projector->step;
    pr_slide *slide = &projector->slide;
    int time = projector->step_time;
    bool quiet = !projector->sound_left && projector->queued_sound == PR_SOUND_NONE;
    switch (step->action) {
    case PR_STEP_END: return false;
    case PR_STEP_SHOW:
    case PR_STEP_FADE_IN:
        slide->page = projector->wiped_page = (uint8_t)step->value;
        slide->darkness = step->action == PR_STEP_SHOW ? 0 : PR_FULL_DARKNESS - time / 2;
        return slide->darkness == 0;
    case PR_STEP_FADE_OUT: slide->darkness = (uint8_t)(time / 2); return time == FADE_SIXTIETHS;
    case PR_STEP_WIPE:
        projector->wiped_page = (uint8_t)step->value;
        projector->wiped = (float)time / WIPE_SIXTIETHS;
        if (time == WIPE_SIXTIETHS) slide->page = projector->wiped_page;
        return time == WIPE_SIXTIETHS;
    case PR_STEP_LINGER:
        if (!*key_pressed) return step->value ? time >= step->value : quiet;
        *key_pressed = false;
        return true;
    case PR_STEP_WAIT:
    case PR_STEP_FRAMES: return time >= step->value;
    case PR_STEP_WAIT_SOUND: return quiet;
    case PR_STEP_PLAY: start_sound(projector, (uint8_t)step->value); return true;
    case PR_STEP_QUEUE: projector->queued_sound = (uint8_t)step->value; return true;
    case PR_STEP_IF_FAME: projector->step += slide->fame->count ? 0 : step->value; return true;
    case PR_STEP_IF_PLACED: projector->step += projector->place >= 0 ? 0 : step->value; return true;
    case PR_STEP_TYPE_NAME: slide->typing = projector->place; return slide->typing < 0;
    default: direct_stage(projector, step); return true;
    }
}

bool pr_run_film(pr_projector *projector, bool key_pressed)
{
    projector->sound = PR_SOUND_NONE;
    projector->slide.sixtieths++;
    if (projector->sound_left) projector->sound_left--;
    if (++projector->frame_time >= FLASH_SIXTIETHS) projector->stage.flash = PR_FLASH_NONE;
    if (projector->frame_time >= projector->pace) {
        projector->frame_time = 0;
        play_frame(projector);
    }
    while (take_step(projector, &key_pressed)) {
        projector->step++;
        projector->step_time = 0;
    }
    projector->step_time += projector->step->action != PR_STEP_FRAMES;
    if (!projector->sound_left && projector->queued_sound != PR_SOUND_NONE) {
        start_sound(projector, projector->queued_sound);
        projector->queued_sound = PR_SOUND_NONE;
    }
    return projector->step->action != PR_STEP_END;
}

void pr_end_typing(pr_projector *projector)
{
    projector->place = projector->slide.typing = -1;
}
