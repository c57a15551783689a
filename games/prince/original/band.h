/* Plays a recording's notes: music on the FM synthesiser, or tones as the PC speaker would. */
#ifndef PRINCE_ORIGINAL_BAND_H
#define PRINCE_ORIGINAL_BAND_H

#include "files/recordings.h"
#include "original/fm.h"

typedef struct pr_bank {
    pr_instrument instruments[255];
    int count;
} pr_bank;

bool pr_decode_bank(const pr_resource *resource, pr_bank *bank, dio_error *err);

typedef struct pr_band {
    const pr_bank *bank;
    const pr_recording *recording;
    size_t next_note, frames_played;
    uint8_t programs[PR_MIDI_CHANNELS];
    int transposition, last_voice;
    const pr_note *held[PR_FM_VOICES];
    float tone_phase, tone_step;
    pr_fm fm;
} pr_band;

/* The bank and the recording must last while it plays. */
void pr_band_start(pr_band *band, const pr_bank *bank, const pr_recording *recording, int rate);
/* A dio_synthesiser, whose user is the band. */
size_t pr_band_play(void *user, float *stereo, size_t frames);

#endif
