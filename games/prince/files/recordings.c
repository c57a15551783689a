#include "files/recordings.h"

#include <stdlib.h>

enum { KIND_BITS = 7, SILENCE = 128, LOWEST_RATE = 1000, LAST_REST_HERTZ = 1, END_MARK = 18 };

static bool decode_samples(const pr_resource *resource, pr_recording *recording, dio_error *err)
{
    /* Versions 1.3 and 1.4 of the game moved the fields; each layout has an 8 in its own place. */
    const uint8_t *bytes = resource->bytes;
    size_t size = resource->size;
    bool early = size > 8 && bytes[7] == 8, late = size > 10 && bytes[3] == 8;
    if (early && late) late = pr_read_16(bytes + 4) + 10 == size;
    if (!early && !late)
        return dio_fail(err, resource->path, 0, "a sound has no samples of 8 bits");
    size_t start = late ? 10 : 8, count = pr_read_16(bytes + (late ? 4 : 3));
    recording->rate = (int)pr_read_16(bytes + 1);
    if (!count || count > size - start || recording->rate < LOWEST_RATE)
        return dio_fail(err, resource->path, 0,
                        "a sound claims %zu samples at %d Hz, and has %zu bytes for them", count,
                        recording->rate, size - start);
    recording->samples = malloc(count * sizeof *recording->samples);
    if (!recording->samples) return dio_fail(err, resource->path, 0, "out of memory");
    for (size_t i = 0; i < count; i++)
        recording->samples[i] = (float)(bytes[start + i] - SILENCE) / SILENCE;
    recording->count = count;
    recording->seconds = (double)count / recording->rate;
    return true;
}

static bool decode_tones(const pr_resource *resource, pr_recording *recording, dio_error *err)
{
    const uint8_t *bytes = resource->bytes;
    size_t size = resource->size;
    unsigned units_per_second = size >= 3 ? pr_read_16(bytes + 1) : 0;
    if (!units_per_second) return dio_fail(err, resource->path, 0, "a speaker's tune has no tempo");
    recording->notes = calloc(size / 3, sizeof *recording->notes);
    if (!recording->notes) return dio_fail(err, resource->path, 0, "out of memory");
    for (size_t at = 3; at + 2 <= size; at += 3) {
        int hertz = (int)pr_read_16(bytes + at);
        if (hertz == END_MARK) return true;
        if (at + 2 == size) break;
        recording->notes[recording->count++] = (pr_note){
            recording->seconds, hertz > LAST_REST_HERTZ ? hertz : 0, .action = PR_NOTE_TONE};
        recording->seconds += (double)bytes[at + 2] / units_per_second;
    }
    return dio_fail(err, resource->path, 0, "a speaker's tune ends early");
}

static bool decode_any(const pr_resource *resource, pr_recording *recording, dio_error *err)
{
    recording->kind = resource->bytes[0] & KIND_BITS;
    switch (recording->kind) {
    case PR_RECORDING_SPEAKER: return decode_tones(resource, recording, err);
    case PR_RECORDING_DIGITISED: return decode_samples(resource, recording, err);
    case PR_RECORDING_MUSIC:
        return pr_decode_midi(resource->path, resource->bytes + 1, resource->size - 1, recording,
                              err);
    default:
        return dio_fail(err, resource->path, 0, "a sound is of the unknown kind %d",
                        recording->kind);
    }
}

bool pr_decode_recording(const pr_resource *resource, pr_recording *recording, dio_error *err)
{
    *recording = (pr_recording){0};
    if (resource->size <= 1) return true;
    if (decode_any(resource, recording, err)) {
        if (recording->seconds <= PR_MAX_SOUND_SECONDS) return true;
        dio_fail(err, resource->path, 0, "a sound is longer than %d seconds", PR_MAX_SOUND_SECONDS);
    }
    pr_free_recording(recording);
    return false;
}

void pr_free_recording(pr_recording *recording)
{
    free(recording->samples);
    free(recording->notes);
    *recording = (pr_recording){0};
}
