/* The original game's sounds: digitised, for the PC speaker, or music. */
#ifndef PRINCE_FILES_RECORDINGS_H
#define PRINCE_FILES_RECORDINGS_H

#include "files/resources.h"

enum { PR_MAX_SOUND_SECONDS = 600, PR_MIDI_CHANNELS = 16 };

enum pr_recording_kind { PR_RECORDING_SPEAKER, PR_RECORDING_DIGITISED, PR_RECORDING_MUSIC };

enum pr_note_action {
    PR_NOTE_ON,
    PR_NOTE_OFF,
    PR_NOTE_PROGRAM,   /* the channel takes the instrument `value` */
    PR_NOTE_TRANSPOSE, /* all later notes are `value` semitones higher */
    PR_NOTE_TONE       /* the speaker sounds at `value` hertz; 0 is a rest */
};

typedef struct pr_note {
    double seconds;
    int32_t value; /* unless said above, MIDI's number for the note */
    uint8_t action, channel, velocity;
} pr_note;

typedef struct pr_recording {
    uint8_t kind;
    double seconds;
    int rate;       /* of the samples */
    size_t count;   /* of the samples or the notes */
    float *samples; /* if digitised */
    pr_note *notes; /* otherwise, in order of time */
} pr_recording;

/* A one-byte placeholder gives an empty recording. On failure *recording is zeroed. */
bool pr_decode_recording(const pr_resource *resource, pr_recording *recording, dio_error *err);
void pr_free_recording(pr_recording *recording);

/* The part of that which reads a Standard MIDI File. Free the recording after a failure too. */
bool pr_decode_midi(const char *path, const uint8_t *bytes, size_t size, pr_recording *recording,
                    dio_error *err);

#endif
