#include "sound/clips.h"

#include "sim/vec.h"

#include <stdlib.h>

#define RATE 24000
#define ECHO_SECONDS 0.9F
#define LOOP_OVERLAP 12000 /* frames over which a loop's end fades into its start */

typedef enum wave { SILENCE, SINE, THROAT /* a saw through a vowel */, NOISE } wave;

typedef struct layer {
    wave wave;
    float volume;
    float start, seconds;
    float from_hz, to_hz; /* the pitch, or the middle of the noise's band */
    float attack;         /* the share of its length that it takes to swell; 0 is a blow */
    float flutter_hz;
} layer;

typedef struct recipe {
    float echo;
    layer layers[4];
} recipe;

static const recipe recipes[CLIP_COUNT] = {
    [CLIP_SHOT] = {0.3F,
                   {{NOISE, 0.9F, 0, 0.07F, 3600, 1200, 0, 0},
                    {NOISE, 1.2F, 0, 0.3F, 700, 150, 0, 0},
                    {SINE, 0.7F, 0, 0.16F, 170, 42, 0, 0}}},
    [CLIP_RELOAD] = {0.1F,
                     {{NOISE, 0.5F, 0, 0.04F, 2600, 2000, 0, 0},
                      {NOISE, 0.6F, 0.9F, 0.05F, 1200, 900, 0, 0},
                      {NOISE, 0.4F, 1.35F, 0.1F, 1500, 3200, 0.6F, 0},
                      {NOISE, 0.8F, 1.5F, 0.05F, 2200, 1400, 0, 0}}},
    [CLIP_RICOCHET] = {0.25F,
                       {{NOISE, 0.4F, 0, 0.04F, 3000, 2000, 0, 0},
                        {SINE, 0.1F, 0, 0.25F, 3100, 1500, 0, 0}}},
    [CLIP_FLESH] = {0.1F,
                    {{NOISE, 1.1F, 0, 0.11F, 900, 220, 0, 0},
                     {SINE, 0.3F, 0, 0.08F, 140, 70, 0, 0}}},
    [CLIP_SWISH] = {0.15F, {{NOISE, 0.7F, 0, 0.2F, 700, 3400, 0.45F, 0}}},
    [CLIP_CHOP] = {0.25F,
                   {{NOISE, 1.3F, 0, 0.2F, 1500, 200, 0, 45},
                    {SINE, 0.6F, 0, 0.14F, 120, 50, 0, 0},
                    {SINE, 0.1F, 0, 0.45F, 2630, 2600, 0, 0}}},
    [CLIP_BITE] = {0.15F,
                   {{NOISE, 1.3F, 0, 0.22F, 1800, 400, 0, 60},
                    {THROAT, 0.5F, 0.05F, 0.25F, 190, 120, 0.15F, 0}}},
    [CLIP_SCREAM] = {0.45F,
                     {{THROAT, 0.8F, 0, 1.1F, 470, 250, 0.08F, 8},
                      {THROAT, 0.3F, 0, 0.9F, 497, 230, 0.1F, 53},
                      {NOISE, 1, 0.5F, 0.25F, 300, 90, 0, 0}}},
    [CLIP_RATTLE] = {0.3F,
                     {{THROAT, 0.6F, 0, 0.6F, 380, 70, 0.05F, 27},
                      {NOISE, 0.8F, 0, 0.5F, 1100, 200, 0, 19}}},
    [CLIP_SCREECH] = {0.55F,
                      {{THROAT, 0.45F, 0, 0.9F, 620, 1150, 0.3F, 31},
                       {THROAT, 0.35F, 0.05F, 0.9F, 880, 790, 0.2F, 47},
                       {NOISE, 0.3F, 0, 1, 2400, 4200, 0.3F, 23}}},
    [CLIP_HATCH] = {0.4F,
                    {{NOISE, 1.4F, 0, 0.6F, 180, 900, 0.6F, 14},
                     {THROAT, 0.3F, 0.45F, 0.4F, 700, 980, 0.2F, 35}}},
    [CLIP_HEAL] = {0.2F,
                   {{NOISE, 0.25F, 0, 0.35F, 5000, 3000, 0.1F, 0},
                    {SINE, 0.15F, 0.1F, 0.5F, 660, 660, 0, 0},
                    {SINE, 0.15F, 0.22F, 0.6F, 990, 990, 0, 0}}},
    [CLIP_STEP] = {0.25F,
                   {{NOISE, 0.8F, 0, 0.08F, 330, 140, 0, 0},
                    {NOISE, 0.06F, 0.02F, 0.05F, 2400, 2000, 0, 0}}},
    [CLIP_CLAWS] = {0.35F,
                    {{NOISE, 0.5F, 0, 0.025F, 3400, 2600, 0, 0},
                     {NOISE, 0.35F, 0.05F, 0.025F, 2700, 2200, 0, 0},
                     {NOISE, 0.5F, 0.08F, 0.06F, 500, 300, 0, 0}}},
    [CLIP_HEART] = {0,
                    {{SINE, 0.8F, 0, 0.2F, 74, 40, 0.06F, 0},
                     {NOISE, 0.9F, 0, 0.1F, 170, 90, 0.1F, 0},
                     {SINE, 0.6F, 0.17F, 0.17F, 86, 48, 0.06F, 0},
                     {NOISE, 0.6F, 0.17F, 0.08F, 200, 110, 0.1F, 0}}},
    [CLIP_CLANG] = {0.7F,
                    {{SINE, 0.25F, 0, 1.6F, 143, 141, 0, 0},
                     {SINE, 0.16F, 0, 1.1F, 389, 386, 0, 0},
                     {SINE, 0.08F, 0, 0.7F, 761, 757, 0, 0},
                     {NOISE, 0.6F, 0, 0.1F, 600, 300, 0, 0}}},
    [CLIP_MOAN] = {0.7F,
                   {{THROAT, 0.25F, 0, 2.4F, 205, 150, 0.4F, 5},
                    {NOISE, 0.15F, 0, 2.6F, 900, 600, 0.5F, 3}}},
    [CLIP_BLIP] = {0,
                   {{NOISE, 0.2F, 0, 0.07F, 2000, 2000, 0, 0},
                    {SINE, 0.12F, 0, 0.06F, 1180, 1180, 0, 0}}},
    [CLIP_RELIEF] = {0.5F,
                     {{SINE, 0.25F, 0, 3.5F, 110, 110, 0.2F, 0},
                      {SINE, 0.2F, 0.3F, 3.2F, 165, 165, 0.2F, 0},
                      {SINE, 0.16F, 0.7F, 2.8F, 277, 277, 0.2F, 0}}},
    [CLIP_DOOM] = {0.5F,
                   {{SINE, 0.6F, 0, 3, 70, 30, 0, 0},
                    {THROAT, 0.3F, 0, 3, 98, 60, 0.1F, 4},
                    {SINE, 0.05F, 0.8F, 3, 988, 988, 0.02F, 0}}},
    [CLIP_DRONE] = {0,
                    {{SINE, 0.2F, 0, 8, 55, 55, 0, 0.27F},
                     {SINE, 0.13F, 0, 8, 58.3F, 58.3F, 0, 0},
                     {SINE, 0.05F, 0, 8, 155.6F, 155.6F, 0, 0.4F},
                     {NOISE, 0.3F, 0, 8, 190, 190, 0, 0.13F}}},
    [CLIP_STRINGS] = {0,
                      {{THROAT, 0.08F, 0, 4, 880, 880, 0, 6.3F},
                       {THROAT, 0.08F, 0, 4, 932, 932, 0, 7.1F},
                       {THROAT, 0.06F, 0, 4, 1245, 1245, 0, 5.2F},
                       {THROAT, 0.1F, 0, 4, 116.5F, 116.5F, 0, 9}}},
};

typedef struct band_filter {
    float low, band;
} band_filter;

/* A state-variable filter, stable up to a quarter of the rate. */
static float pass_band(band_filter *filter, float sample, float hz, float damping)
{
    float step = fminf(TURN * hz / RATE, 1.1F);
    filter->low += step * filter->band;
    filter->band += step * (sample - filter->low - damping * filter->band);
    return filter->band;
}

static float envelope(const layer *part, float through)
{
    float attack = fmaxf(part->attack, 0.001F / part->seconds);
    if (through < attack) return through / attack;
    float left = (1 - through) / (1 - attack);
    return left * left * (part->attack > 0 ? 1 : left);
}

static void add_layer(float *samples, const layer *part, bool steady, dio_random *random)
{
    int frames = (int)(part->seconds * RATE);
    float phase = 0;
    band_filter first = {0}, second = {0};
    samples += (int)(part->start * RATE);
    for (int i = 0; i < frames; i++) {
        float through = (float)i / (float)frames, noise = dio_random_range(random, -1, 1);
        float flutter = part->flutter_hz > 0 ? sinf(TURN * part->flutter_hz * (float)i / RATE) : 0;
        float hz = part->from_hz + (part->to_hz - part->from_hz) * through, value;
        phase += hz * (part->wave == THROAT ? 1 + 0.025F * flutter + 0.2F * noise : 1) / RATE;
        phase -= floorf(phase);
        if (part->wave == SINE)
            value = sinf(TURN * phase);
        else if (part->wave == NOISE)
            value = 2 * pass_band(&first, noise, hz, 0.9F);
        else
            value = 0.6F * pass_band(&first, 2 * phase - 1, 780, 0.3F) +
                    0.5F * pass_band(&second, 2 * phase - 1, 2300, 0.25F);
        samples[i] +=
            value * part->volume * (1 + 0.5F * flutter) * (steady ? 1 : envelope(part, through));
    }
}

/* Bare corridors: dull reflections at unrelated delays, which feed each other. */
static void add_echo(float *samples, int frames, float amount)
{
    static const int delays[] = {1051, 1709, 2647, 3803};
    float dulled = 0;
    for (int i = 0; i < frames; i++) {
        float heard = 0;
        for (int tap = 0; tap < COUNT_OF(delays) && delays[tap] <= i; tap++)
            heard += samples[i - delays[tap]] * (tap % 2 ? -1.0F : 1.0F);
        dulled += 0.35F * (heard - dulled);
        samples[i] += dulled * amount * 0.33F;
    }
    for (int i = 0, tail = RATE / 4; i < tail; i++)
        samples[frames - 1 - i] *= (float)i / (float)tail;
}

/* Returns the loop's length. */
static int close_loop(float *samples, int frames)
{
    frames -= LOOP_OVERLAP;
    for (int i = 0; i < LOOP_OVERLAP; i++)
        samples[i] += (samples[frames + i] - samples[i]) * (1 - (float)i / (float)LOOP_OVERLAP);
    return frames;
}

dio_sound clip_create(dio_mixer *mixer, clip_id id, dio_error *err)
{
    const recipe *plan = &recipes[id];
    bool loops = id >= CLIP_DRONE;
    int frames = 1;
    for (int i = 0; i < COUNT_OF(plan->layers); i++) {
        int end = (int)(plan->layers[i].start * RATE) + (int)(plan->layers[i].seconds * RATE);
        if (end > frames) frames = end;
    }
    if (plan->echo > 0) frames += (int)(ECHO_SECONDS * RATE);
    float *samples = calloc((size_t)frames, sizeof *samples);
    if (!samples) {
        dio_fail(err, NULL, 0, "out of memory");
        return (dio_sound){0};
    }
    dio_random random = {id};
    for (int i = 0; i < COUNT_OF(plan->layers); i++)
        if (plan->layers[i].wave != SILENCE) add_layer(samples, &plan->layers[i], loops, &random);
    if (plan->echo > 0) add_echo(samples, frames, plan->echo);
    if (loops) frames = close_loop(samples, frames);
    for (int i = 0; i < frames; i++) samples[i] /= sqrtf(1 + samples[i] * samples[i]);
    dio_sound sound =
        dio_sound_create(mixer, &(dio_sound_desc){samples, (size_t)frames, 1, RATE}, err);
    free(samples);
    return sound;
}
