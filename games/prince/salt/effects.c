#include "salt/effects.h"

#include <diorama/math.h>

#include <math.h>
#include <stdlib.h>

enum { RATE = 32000, MOST_LAYERS = 5, ECHO = RATE / 14, TAIL = 3 * ECHO };
/* Struck sounds die away from their start; the others swell and fade. */
enum timbre { THUD, METAL, KNOCK, BREATH, CRY };

typedef struct layer {
    enum timbre timbre;
    float delay, seconds, from_hertz, to_hertz, level;
    int repeats; /* each a little different, and quieter */
    float interval;
} layer;

/* clang-format off */
#define ONCE(...) {__VA_ARGS__, 0, 0}
#define EFFECT(name, peak, ...) [PR_SOUND_##name] = {peak, {__VA_ARGS__}}
#define RATTLE(name, hertz) EFFECT(name, 0.26, {KNOCK, 0, 0.05, hertz, (hertz) * 0.8, 1, 2, 0.035}, \
                                   ONCE(THUD, 0, 0.08, (hertz) / 5.0, (hertz) / 6.0, 0.4))

static const struct effect {
    float peak;
    layer layers[MOST_LAYERS];
} effects[PR_SOUND_COUNT] = {
    EFFECT(FATAL_LANDING, 0.6, ONCE(THUD, 0, 0.45, 130, 40, 1), {KNOCK, 0, 0.09, 1100, 500, 0.7, 2, 0.04}),
    EFFECT(SCREAM, 0.3, ONCE(CRY, 0, 1.05, 520, 250, 1), ONCE(BREATH, 0, 1.05, 1500, 800, 0.35)),
    EFFECT(FLOOR_SHATTERS, 0.55, ONCE(THUD, 0, 0.35, 120, 50, 1), ONCE(KNOCK, 0, 0.4, 900, 300, 1),
           {KNOCK, 0.05, 0.06, 2300, 1700, 0.6, 8, 0.05}),
    EFFECT(BUTTON, 0.32, ONCE(KNOCK, 0, 0.04, 1500, 1200, 1), ONCE(THUD, 0.03, 0.12, 240, 150, 0.8),
           ONCE(METAL, 0.05, 0.2, 880, 880, 0.2)),
    EFFECT(GATE_LOWERS, 0.16, ONCE(METAL, 0, 0.09, 390, 380, 0.6), ONCE(KNOCK, 0, 0.04, 1300, 1100, 1)),
    EFFECT(GATE_RISES, 0.22, {METAL, 0, 0.07, 520, 540, 0.6, 1, 0.08}, {KNOCK, 0, 0.03, 2000, 2000, 1, 1, 0.08}),
    EFFECT(GATE_SLAMS, 0.6, ONCE(THUD, 0, 0.4, 110, 48, 1), {METAL, 0, 0.5, 196, 190, 0.7, 1, 0.11},
           ONCE(KNOCK, 0, 0.2, 1500, 600, 0.8)),
    EFFECT(GATE_STOPS, 0.3, ONCE(METAL, 0, 0.25, 310, 305, 1), ONCE(THUD, 0, 0.1, 160, 100, 0.8)),
    EFFECT(BUMP, 0.38, ONCE(THUD, 0, 0.16, 170, 75, 1), ONCE(KNOCK, 0, 0.08, 500, 300, 0.6)),
    EFFECT(GRAB, 0.28, {KNOCK, 0, 0.06, 1000, 700, 1, 1, 0.05}, ONCE(BREATH, 0.04, 0.2, 1800, 1200, 0.25)),
    EFFECT(CLASH, 0.5, ONCE(METAL, 0, 0.55, 1480, 1470, 1), ONCE(METAL, 0.004, 0.4, 1970, 1960, 0.6),
           ONCE(KNOCK, 0, 0.05, 4500, 3500, 1)),
    EFFECT(SWISH, 0.24, ONCE(BREATH, 0, 0.15, 900, 3600, 1)),
    EFFECT(OPPONENT_HURT, 0.42, ONCE(KNOCK, 0, 0.07, 1600, 600, 1), ONCE(CRY, 0.02, 0.2, 150, 105, 0.7)),
    EFFECT(PRINCE_HURT, 0.46, ONCE(KNOCK, 0, 0.07, 1800, 700, 1), ONCE(CRY, 0.02, 0.28, 290, 190, 0.7)),
    EFFECT(DOOR_SLAMS, 0.6, ONCE(THUD, 0, 0.7, 95, 42, 1), ONCE(KNOCK, 0, 0.5, 420, 150, 1)),
    EFFECT(DOOR_GRINDS, 0.3, ONCE(BREATH, 0, 1.6, 170, 260, 1), {KNOCK, 0.05, 0.07, 620, 520, 0.6, 13, 0.11}),
    EFFECT(HARD_LANDING, 0.52, ONCE(THUD, 0, 0.28, 140, 52, 1), ONCE(KNOCK, 0, 0.14, 700, 300, 0.8),
           ONCE(CRY, 0.05, 0.22, 220, 150, 0.3)),
    EFFECT(SOFT_LANDING, 0.32, ONCE(THUD, 0, 0.14, 150, 70, 1), {KNOCK, 0, 0.08, 800, 450, 0.7, 1, 0.045}),
    EFFECT(GULP, 0.3, {THUD, 0, 0.12, 190, 520, 1, 2, 0.2}),
    EFFECT(UNSHEATHE, 0.26, ONCE(BREATH, 0, 0.22, 2600, 5200, 1), ONCE(METAL, 0.16, 0.45, 2100, 2110, 0.5)),
    RATTLE(RATTLE_1, 900), RATTLE(RATTLE_2, 1150), RATTLE(RATTLE_3, 740),
    EFFECT(FOOTSTEP, 0.15, ONCE(KNOCK, 0, 0.06, 950, 550, 1), ONCE(THUD, 0, 0.06, 170, 100, 0.6)),
    EFFECT(BEEP, 0.2, ONCE(METAL, 0, 0.2, 880, 880, 1)),
    EFFECT(SKELETON_RISES, 0.4, {THUD, 0, 0.04, 950, 800, 1, 9, 0.045}, {KNOCK, 0.02, 0.03, 2600, 2200, 1, 7, 0.06}),
    EFFECT(MIRROR, 0.42, {METAL, 0, 0.5, 1760, 1790, 1, 6, 0.05}, ONCE(BREATH, 0, 0.5, 5000, 900, 0.8)),
    EFFECT(CHOMPED, 0.6, ONCE(THUD, 0, 0.3, 150, 50, 1), {KNOCK, 0, 0.1, 900, 350, 1, 2, 0.05},
           ONCE(METAL, 0, 0.15, 450, 430, 0.4)),
    EFFECT(CHOMPER, 0.36, ONCE(BREATH, 0, 0.06, 2000, 4200, 0.6), ONCE(METAL, 0.04, 0.24, 620, 610, 1),
           ONCE(THUD, 0.04, 0.1, 190, 90, 0.8)),
    EFFECT(IMPALED, 0.55, ONCE(KNOCK, 0, 0.16, 1500, 350, 1), ONCE(THUD, 0, 0.25, 140, 55, 0.9),
           ONCE(CRY, 0.03, 0.3, 330, 170, 0.5)),
    EFFECT(SPIKES, 0.32, ONCE(BREATH, 0, 0.1, 2200, 6000, 1), {METAL, 0.06, 0.22, 1750, 1760, 0.5, 2, 0.025}),
    EFFECT(DOOR_CREAKS, 0.22, ONCE(CRY, 0, 0.42, 95, 170, 1)),
};
/* clang-format on */

/* To a part in a thousand, for turns that are not negative. The game starts with millions. */
static float sine(float turns)
{
    float x = 1 - 2 * (turns - (float)(int)turns), arc = 4 * x * (1 - fabsf(x));
    return arc * (0.775F + 0.225F * fabsf(arc));
}

static float tone_at(enum timbre timbre, float turns, float share)
{
    static const float bar[] = {1, 1.51F, 2.76F, 4.07F, 5.4F},
                       vowel[] = {1, 0.8F, 0.7F, 0.3F, 0.2F};
    if (timbre == THUD) return sine(turns);
    float sum = 0, left = 1, decay = expf(-share);
    for (int i = 0; i < 5; i++) {
        sum += timbre == METAL ? sine(turns * bar[i]) * left / (float)(i + 2)
                               : sine(turns * (float)(i + 1)) * vowel[i] / 2;
        left *= decay;
    }
    return sum;
}

static void add_stroke(float *samples, const layer *part, float pitch, float level,
                       dio_random *random)
{
    int count = (int)(part->seconds * RATE);
    float turns = 0, low = 0, band = 0, step = pitch * part->from_hertz / RATE;
    float glide = powf(part->to_hertz / part->from_hertz, 1 / (float)count);
    for (int i = 0; i < count; i++) {
        float share = (float)i / (float)count, value;
        step *= glide;
        if (part->timbre == KNOCK || part->timbre == BREATH) {
            float tuning = 2 * sine(step / 2);
            low += tuning * band;
            band += tuning * (dio_random_range(random, -1, 1) - low - 0.55F * band);
            value = band * 0.6F / sqrtf(tuning);
        } else {
            turns += step * (part->timbre == CRY ? 1 + 0.02F * sine((float)i * 9 / RATE) : 1);
            value = tone_at(part->timbre, turns, share);
        }
        float envelope = part->timbre >= BREATH ? sine(sqrtf(share) / 2) * sine(sqrtf(share) / 2)
                                                : fminf((float)i / (0.002F * RATE), 1) *
                                                      (1 - share) * expf(-3 * share);
        samples[i] += value * envelope * level;
    }
}

static dio_sound make_effect(dio_mixer *mixer, const struct effect *effect, dio_error *err)
{
    float seconds = 0, peak = 0, dull = 0;
    for (const layer *part = effect->layers; part < effect->layers + MOST_LAYERS; part++)
        seconds =
            fmaxf(seconds, part->delay + (float)part->repeats * part->interval + part->seconds);
    size_t count = (size_t)(seconds * RATE) + TAIL;
    float *samples = calloc(count, sizeof *samples);
    if (!samples) {
        dio_fail(err, NULL, 0, "out of memory");
        return (dio_sound){0};
    }
    dio_random random = {(uint64_t)(effect - effects)};
    for (const layer *part = effect->layers; part < effect->layers + MOST_LAYERS; part++)
        for (int i = 0; i <= part->repeats; i++)
            add_stroke(samples + (int)((part->delay + (float)i * part->interval) * RATE), part,
                       i ? dio_random_range(&random, 0.85F, 1.15F) : 1,
                       part->level * (1 - 0.6F * (float)i / (float)(part->repeats + 1)), &random);
    /* Stone walls answer, dully. */
    for (size_t i = 0; i < count; i++) {
        if (i >= ECHO) dull += 0.25F * (samples[i - ECHO] - dull);
        samples[i] = (samples[i] + 0.2F * dull) * fminf((float)(count - 1 - i) / ECHO, 1);
        peak = fmaxf(peak, fabsf(samples[i]));
    }
    for (size_t i = 0; i < count; i++) samples[i] *= effect->peak / peak;
    dio_sound sound = dio_sound_create(mixer, &(dio_sound_desc){samples, count, 1, RATE}, err);
    free(samples);
    return sound;
}

bool pr_make_effects(dio_mixer *mixer, dio_sound sounds[PR_SOUND_COUNT], dio_error *err)
{
    for (int sound = 0; sound < PR_SOUND_COUNT; sound++) {
        if (effects[sound].peak == 0) continue;
        sounds[sound] = make_effect(mixer, &effects[sound], err);
        if (!sounds[sound].id) return false;
    }
    return true;
}
