#include "salt/ensemble.h"

#include <math.h>
#include <string.h>

#define TURN (2 * (float)DIO_PI)

static const float silence = 1e-5F, last_fade = 0.6F;

static int steps_in(const char *part)
{
    int steps = 0;
    for (; part && *part; part++) steps += *part != ' ';
    return steps;
}

void pr_start_ensemble(pr_ensemble *ensemble, const pr_tune *tune, float seconds, int rate)
{
    memset(ensemble, 0, sizeof *ensemble);
    ensemble->tune = tune;
    ensemble->rate = (float)rate;
    ensemble->frames = (int)(seconds * (float)rate);
    ensemble->steps = 1;
    for (int part = 0; part < PR_PART_COUNT; part++) {
        int steps = steps_in(tune->parts[part]);
        if (steps > ensemble->steps) ensemble->steps = steps;
        ensemble->next[part] = tune->parts[part];
    }
    ensemble->step_frames =
        1 + (int)(fmaxf(seconds - last_fade, 0) * (float)rate) / ensemble->steps;
}

static float hertz_of(const pr_tune *tune, char note)
{
    int octave = note >= 'a' ? 1 : note >= 'A' ? -1 : 0;
    int degree = note - (octave > 0 ? 'a' : octave < 0 ? 'A' : '1');
    return 440 * exp2f((float)(tune->tonic + tune->scale[degree] + 12 * octave - 69) / 12);
}

static float loudness(const struct pr_overtone *overtone)
{
    return overtone->point.x * overtone->point.x + overtone->point.y * overtone->point.y;
}

/* It takes the place of the faintest, and starts from zero, so that nothing clicks. */
static void ring(pr_ensemble *self, float hertz, float level, float seconds, float pan)
{
    struct pr_overtone *faintest = self->overtones;
    if (hertz > 0.45F * self->rate) return;
    for (struct pr_overtone *other = faintest; other < self->overtones + PR_OVERTONES; other++)
        if (loudness(other) < loudness(faintest)) faintest = other;
    dio_vec2 turn = dio_direction(TURN * hertz / self->rate);
    float kept = expf(-1 / (seconds * self->rate));
    *faintest = (struct pr_overtone){{level, 0}, {turn.x * kept, turn.y * kept}, pan};
}

static void play_note(pr_ensemble *self, int part, char note)
{
    static const float skin[] = {1, 1.59F, 2.14F, 2.65F};
    if (part == PR_FLUTE && note == '.') self->flute.wanted_level = 0;
    if (note == '.' || note == '-') return;
    float hertz = part == PR_DRUM ? (note == 'o' ? 72.0F : 410.0F) : hertz_of(self->tune, note);
    if (part == PR_FLUTE) {
        self->flute.wanted_pitch = hertz;
        if (self->flute.level < 0.01F) self->flute.pitch = hertz;
        self->flute.wanted_level = 0.13F;
        self->flute.age = 0;
    }
    for (int i = 0; part == PR_DRUM && i < 4; i++)
        ring(self, hertz * skin[i], (note == 'o' ? 0.13F : 0.035F) / (float)(i + 1),
             note == 'o' ? 0.11F : 0.03F, 0.45F);
    for (int i = 1; part == PR_BASS && i <= 3; i++)
        ring(self, hertz / 4 * (float)i, 0.075F / (float)i, 1.1F, 0.5F);
    /* A dulcimer's strings are stiff, and its pairs are never quite in tune. */
    for (int i = 1; part == PR_DULCIMER && i <= 6; i++) {
        float overtone = (float)i, level = dio_random_range(&self->random, 0.05F, 0.06F);
        ring(self, hertz * overtone * (1 + 0.0004F * overtone * overtone), level / overtone,
             0.55F / sqrtf(overtone), 0.3F);
        if (i == 1) ring(self, hertz * 1.003F, level / 2, 0.6F, 0.6F);
    }
}

static void take_step(pr_ensemble *self)
{
    if (self->frame / self->step_frames >= self->steps) {
        self->flute.wanted_level = 0;
        return;
    }
    for (int part = 0; part < PR_PART_COUNT; part++) {
        const char *at = self->next[part];
        if (!at) continue;
        if (!*at) at = self->tune->parts[part];
        while (*at == ' ') at++;
        play_note(self, part, *at);
        self->next[part] = at + 1;
    }
}

static float blow(pr_ensemble *self)
{
    struct pr_flute *flute = &self->flute;
    flute->age += 1 / self->rate;
    /* Each note is tongued, swells, and then begins to waver. */
    float wanted = flute->wanted_level * (flute->age < 0.03F ? 0.3F : 1 / (1 + 0.25F * flute->age));
    float waver = 0.006F * fminf(flute->age, 1) * dio_direction(TURN * 5.2F * flute->age).y;
    flute->level += (wanted + silence - flute->level) * 28 / self->rate;
    flute->pitch += (flute->wanted_pitch - flute->pitch) * 70 / self->rate;
    flute->phase += flute->pitch * (1 + waver) / self->rate;
    flute->phase -= floorf(flute->phase);
    flute->breath += (dio_random_range(&self->random, -1, 1) - flute->breath) * 3000 / self->rate;
    dio_vec2 wave = dio_direction(TURN * flute->phase);
    return flute->level * wave.y * (0.9F + wave.x * (0.5F + 0.5F * wave.x) + 0.5F * flute->breath);
}

/* Four paths between the walls, each of which feeds the others. */
static void add_hall(pr_ensemble *self, float sound[2])
{
    static const float seconds[PR_HALL_PATHS] = {0.0431F, 0.0557F, 0.0683F, 0.0797F};
    float sum = 0;
    for (int i = 0; i < PR_HALL_PATHS; i++) {
        int then = self->frame + PR_LONGEST_PATH - (int)(seconds[i] * self->rate);
        self->dulled[i] += 0.4F * (self->paths[i][then % PR_LONGEST_PATH] - self->dulled[i]);
        sum += self->dulled[i];
    }
    for (int i = 0; i < PR_HALL_PATHS; i++)
        self->paths[i][self->frame % PR_LONGEST_PATH] =
            sound[i % 2] + 0.74F * (self->dulled[i] - sum / 2);
    for (int side = 0; side < 2; side++)
        sound[side] += 0.16F * (self->dulled[side] + self->dulled[3 - side]);
}

size_t pr_play_ensemble(void *user, float *stereo, size_t frames)
{
    pr_ensemble *self = user;
    size_t done = 0;
    for (; done < frames && self->frame < self->frames; done++, self->frame++) {
        if (self->frame % self->step_frames == 0) take_step(self);
        float flute = blow(self), sound[2] = {0.45F * flute, 0.55F * flute};
        for (struct pr_overtone *it = self->overtones; it < self->overtones + PR_OVERTONES; it++) {
            if (loudness(it) < silence * silence) continue;
            it->point = (dio_vec2){it->point.x * it->turn.x - it->point.y * it->turn.y,
                                   it->point.x * it->turn.y + it->point.y * it->turn.x};
            sound[0] += it->point.y * (1 - it->pan);
            sound[1] += it->point.y * it->pan;
        }
        add_hall(self, sound);
        float fade = fminf((float)(self->frames - self->frame) / (last_fade * self->rate), 1);
        for (int side = 0; side < 2; side++) stereo[2 * done + side] = 1.5F * sound[side] * fade;
    }
    return done;
}
