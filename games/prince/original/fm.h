/* A small FM synthesiser after the OPL2 chip, which the game's music was written for: nine voices
 * of two operators. It follows the chip's rates and levels, not its arithmetic bit for bit. */
#ifndef PRINCE_ORIGINAL_FM_H
#define PRINCE_ORIGINAL_FM_H

#include <stdbool.h>
#include <stdint.h>

enum { PR_FM_VOICES = 9, PR_FM_WAVE_STEPS = 1024 };

/* The chip's five registers for an operator. */
typedef struct pr_fm_settings {
    uint8_t character; /* tremolo, vibrato, sustain, key scaling of rate; frequency multiple */
    uint8_t level;     /* key scaling of level; attenuation */
    uint8_t attack_decay, sustain_release, waveform;
} pr_fm_settings;

/* As it lies in the game's bank. */
typedef struct pr_instrument {
    uint8_t pitch[2];
    uint8_t feedback_connection;
    pr_fm_settings modulator, carrier;
    uint8_t unused[3];
} pr_instrument;

typedef struct pr_fm_operator {
    pr_fm_settings settings;
    uint8_t stage;
    float phase, step;                  /* in cycles, and cycles a sample */
    float envelope, level, sustain;     /* decibels below the loudest */
    float attack_share, decay, release; /* for each sample; the last two in decibels */
} pr_fm_operator;

typedef struct pr_fm_voice {
    pr_fm_operator modulator, carrier;
    float feedback, history[2];
    bool additive;
} pr_fm_voice;

typedef struct pr_fm {
    float rate, tremolo_phase, vibrato_phase;
    pr_fm_voice voices[PR_FM_VOICES];
    float sine[PR_FM_WAVE_STEPS];
} pr_fm;

/* Silences every voice. */
void pr_fm_reset(pr_fm *fm, int samples_per_second);
void pr_fm_key_on(pr_fm *fm, int voice, const pr_instrument *instrument, float hertz);
void pr_fm_key_off(pr_fm *fm, int voice);
/* The next sample. An operator at full level swings from -1 to 1. */
float pr_fm_sample(pr_fm *fm);

#endif
