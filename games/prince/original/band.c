#include "original/band.h"

#include <math.h>
#include <string.h>

static const float voice_volume = 0.22F, speaker_volume = 0.12F;
static const double ring_seconds = 0.5; /* in which the last notes of a piece fade away */

_Static_assert(sizeof(pr_instrument) == 16, "instruments are copied from the bank as they are");

bool pr_decode_bank(const pr_resource *resource, pr_bank *bank, dio_error *err)
{
    bank->count = resource->size ? resource->bytes[0] : 0;
    size_t size = (size_t)bank->count * sizeof *bank->instruments;
    if (!size || size >= resource->size)
        return dio_fail(err, resource->path, 0, "the bank of instruments is empty or ends early");
    memcpy(bank->instruments, resource->bytes + 1, size);
    return true;
}

void pr_band_start(pr_band *band, const pr_bank *bank, const pr_recording *recording, int rate)
{
    *band = (pr_band){.bank = bank, .recording = recording};
    for (int channel = 0; channel < PR_MIDI_CHANNELS; channel++) band->programs[channel] = channel;
    pr_fm_reset(&band->fm, rate);
}

static void press(pr_band *band, const pr_note *note)
{
    int program = band->programs[note->channel];
    pr_instrument instrument = band->bank->instruments[program < band->bank->count ? program : 0];
    int attenuation = ((instrument.carrier.level & 63) + 64) * 225 / (note->velocity + 161) - 64;
    attenuation = attenuation < 0 ? 0 : attenuation > 63 ? 63 : attenuation;
    instrument.carrier.level = (instrument.carrier.level & ~63) | attenuation;

    /* Voices take turns, so that a released note has time to die away. */
    for (int turn = 1; turn <= PR_FM_VOICES; turn++) {
        int voice = (band->last_voice + turn) % PR_FM_VOICES;
        if (band->held[voice]) continue;
        band->held[voice] = note;
        band->last_voice = voice;
        float hertz = 440 * exp2f((float)(note->value + band->transposition - 81) / 12);
        pr_fm_key_on(&band->fm, voice, &instrument, hertz);
        return;
    }
}

static void release(pr_band *band, const pr_note *note)
{
    for (int voice = 0; voice < PR_FM_VOICES; voice++) {
        const pr_note *held = band->held[voice];
        if (!held || held->channel != note->channel || held->value != note->value) continue;
        band->held[voice] = NULL;
        pr_fm_key_off(&band->fm, voice);
        return;
    }
}

static void follow(pr_band *band, const pr_note *note)
{
    switch (note->action) {
    case PR_NOTE_ON: press(band, note); break;
    case PR_NOTE_OFF: release(band, note); break;
    case PR_NOTE_PROGRAM: band->programs[note->channel] = (uint8_t)note->value; break;
    case PR_NOTE_TRANSPOSE: band->transposition = note->value; break;
    default: band->tone_step = (float)note->value / band->fm.rate; break;
    }
}

static float square_wave(pr_band *band)
{
    if (band->tone_step == 0) return 0;
    band->tone_phase = fmodf(band->tone_phase + band->tone_step, 1);
    return band->tone_phase < 0.5F ? speaker_volume : -speaker_volume;
}

size_t pr_band_play(void *user, float *stereo, size_t frames)
{
    pr_band *band = user;
    const pr_recording *recording = band->recording;
    bool music = recording->kind == PR_RECORDING_MUSIC;
    double end = recording->seconds + (music ? ring_seconds : 0);
    for (size_t i = 0; i < frames; i++) {
        double now = (double)band->frames_played++ / band->fm.rate;
        if (now >= end) return i;
        while (band->next_note < recording->count &&
               recording->notes[band->next_note].seconds <= now)
            follow(band, &recording->notes[band->next_note++]);
        float volume = voice_volume * (float)fmin((end - now) / ring_seconds, 1);
        stereo[2 * i] = stereo[2 * i + 1] =
            music ? volume * pr_fm_sample(&band->fm) : square_wave(band);
    }
    return frames;
}
