#include "original/fm.h"

#include <diorama/math.h>

#include <math.h>
#include <string.h>

enum stage { SILENT, ATTACK, DECAY, SUSTAIN, RELEASE };
enum { TREMOLO = 128, VIBRATO = 64, SUSTAINS = 32, SCALES_RATE = 16, FASTEST_RATE = 60 };

static const float chip_hertz = 49716, silence_decibels = 96, level_step_decibels = 0.75F;
/* At rate 1; each rate above it takes half as long. */
static const float slowest_attack_seconds = 2.826F, slowest_decay_seconds = 39.28F;
static const float modulation_cycles = 4; /* how far a modulator at full level bends the phase */

/* A pitch as the chip holds it: an octave, and a number below 1024. */
typedef struct pitch {
    int block, number;
} pitch;

void pr_fm_reset(pr_fm *fm, int samples_per_second)
{
    memset(fm, 0, sizeof *fm);
    fm->rate = (float)samples_per_second;
    for (int i = 0; i < PR_FM_WAVE_STEPS; i++)
        fm->sine[i] = dio_direction(((float)i + 0.5F) * 2 * (float)DIO_PI / PR_FM_WAVE_STEPS).y;
}

static pitch pitch_of(float hertz)
{
    float number = hertz * (1 << 20) / chip_hertz;
    int block = 0;
    for (; block < 7 && number >= 1024; block++) number /= 2;
    return (pitch){block, (int)fminf(number, 1023)};
}

/* How many times faster than rate 1 a part of the envelope runs. Rate 0 stands still. */
static float speed_of(int rate, const pr_fm_settings *settings, pitch note)
{
    if (!rate) return 0;
    int key = note.block * 2 + note.number / 512;
    int quarters = rate * 4 + (settings->character & SCALES_RATE ? key : key / 4);
    if (quarters > FASTEST_RATE) quarters = FASTEST_RATE;
    return ldexpf(4 + quarters % 4, quarters / 4 - 3);
}

static float level_of(const pr_fm_settings *settings, pitch note)
{
    static const float decibels_per_octave[] = {0, 3, 1.5F, 6};
    int coarse = note.number / 64;
    float octaves = coarse ? fmaxf(0, log2f((float)coarse) + (float)note.block - 4) : 0;
    return (float)(settings->level & 63) * level_step_decibels +
           decibels_per_octave[settings->level >> 6] * octaves;
}

static void strike(pr_fm_operator *op, const pr_fm_settings *settings, pitch note, float rate)
{
    static const float multiples[] = {0.5F, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 12, 12, 15, 15};
    float hertz = ldexpf((float)note.number * chip_hertz, note.block - 20);
    float fall = silence_decibels / slowest_decay_seconds / rate;
    int attack = settings->attack_decay >> 4, sustain = settings->sustain_release >> 4;
    /* The attack closes the same share of the gap in each sample, from 96 dB to a tenth of one. */
    float attack_share = 7 * speed_of(attack, settings, note) / slowest_attack_seconds / rate;
    *op = (pr_fm_operator){
        .settings = *settings,
        .stage = ATTACK,
        .step = hertz * multiples[settings->character & 15] / rate,
        .envelope = op->stage == SILENT ? silence_decibels : op->envelope,
        .level = level_of(settings, note),
        .sustain = sustain == 15 ? 93 : 3 * (float)sustain,
        .attack_share = attack == 15 ? 1 : fminf(attack_share, 1),
        .decay = fall * speed_of(settings->attack_decay & 15, settings, note),
        .release = fall * speed_of(settings->sustain_release & 15, settings, note),
    };
}

void pr_fm_key_on(pr_fm *fm, int voice, const pr_instrument *instrument, float hertz)
{
    pr_fm_voice *played = &fm->voices[voice];
    int feedback = instrument->feedback_connection >> 1 & 7;
    strike(&played->modulator, &instrument->modulator, pitch_of(hertz), fm->rate);
    strike(&played->carrier, &instrument->carrier, pitch_of(hertz), fm->rate);
    played->feedback = feedback ? ldexpf(1, feedback - 7) : 0;
    played->additive = instrument->feedback_connection & 1;
}

void pr_fm_key_off(pr_fm *fm, int voice)
{
    pr_fm_voice *played = &fm->voices[voice];
    if (played->modulator.stage != SILENT) played->modulator.stage = RELEASE;
    if (played->carrier.stage != SILENT) played->carrier.stage = RELEASE;
}

static void step_envelope(pr_fm_operator *op)
{
    if (op->stage == ATTACK) {
        op->envelope -= op->envelope * op->attack_share;
        if (op->envelope < 0.1F) op->stage = DECAY;
    } else if (op->stage == DECAY) {
        op->envelope += op->decay;
        if (op->envelope >= op->sustain)
            op->stage = op->settings.character & SUSTAINS ? SUSTAIN : RELEASE;
    } else if (op->stage == RELEASE) {
        op->envelope += op->release;
        if (op->envelope >= silence_decibels) op->stage = SILENT;
    }
}

static float wave_at(const pr_fm *fm, int waveform, float cycles)
{
    unsigned step = (unsigned)(int)floorf(cycles * PR_FM_WAVE_STEPS) % PR_FM_WAVE_STEPS;
    float sine = fm->sine[step];
    switch (waveform & 3) {
    case 1: return fmaxf(sine, 0);
    case 2: return fabsf(sine);
    case 3: return step & PR_FM_WAVE_STEPS / 4 ? 0 : fabsf(sine);
    default: return sine;
    }
}

/* `sway` holds the tremolo in decibels as x, and the vibrato as the factor y. */
static float run_operator(const pr_fm *fm, pr_fm_operator *op, float bend_cycles, dio_vec2 sway)
{
    static const float decibels_per_doubling = 6.0206F;
    if (op->stage == SILENT) return 0;
    step_envelope(op);
    uint8_t character = op->settings.character;
    float decibels = op->envelope + op->level + (character & TREMOLO ? sway.x : 0);
    float wave = wave_at(fm, op->settings.waveform, op->phase + bend_cycles);
    op->phase += op->step * (character & VIBRATO ? sway.y : 1);
    op->phase -= floorf(op->phase);
    return wave * exp2f(-decibels / decibels_per_doubling);
}

static float run_oscillator(const pr_fm *fm, float *phase, float hertz)
{
    *phase += hertz / fm->rate;
    *phase -= floorf(*phase);
    return wave_at(fm, 0, *phase);
}

float pr_fm_sample(pr_fm *fm)
{
    /* One decibel deep, and seven cents either way. */
    dio_vec2 sway = {0.5F + 0.5F * run_oscillator(fm, &fm->tremolo_phase, 3.7F),
                     1 + 0.004F * run_oscillator(fm, &fm->vibrato_phase, 6.1F)};
    float sum = 0;
    for (pr_fm_voice *voice = fm->voices; voice < fm->voices + PR_FM_VOICES; voice++) {
        float echo = voice->feedback * (voice->history[0] + voice->history[1]);
        float modulator = run_operator(fm, &voice->modulator, echo, sway);
        voice->history[1] = voice->history[0];
        voice->history[0] = modulator;
        if (voice->additive) sum += modulator;
        sum += run_operator(fm, &voice->carrier,
                            voice->additive ? 0 : modulator * modulation_cycles, sway);
    }
    return sum;
}
