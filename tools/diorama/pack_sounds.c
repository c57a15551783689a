/* What a pack for browsers holds of its sounds, beside their files. See web/engine/sounds.js. */
#include "pack_job.h"

#include "assets/json.h"
#include "assets/sound/reader.h"
#include "audio/mixer.h"
#include "base/array.h"
#include "storage/json_text.h"

#include <diorama/math.h>
#include <diorama/strings.h>
#include <diorama/system.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct listener {
    dio_mixer *mixer;
    dio_text_buffer samples; /* of the sounds that are rare, in 16 bits with the low byte first */
} listener;

static void keep_samples(listener *it, const mix_sound *sound, json_t *note)
{
    json_object_set_new(note, "samplesAt", json_integer((json_int_t)it->samples.count));
    for (size_t i = 0; i < (size_t)sound->frames * sound->channels; i++) {
        uint16_t sample = (uint16_t)lroundf(fminf(fmaxf(sound->samples[i], -1), 1) * INT16_MAX);
        const uint8_t bytes[] = {sample & 255, sample >> 8};
        dio_text_append(&it->samples, (const char *)bytes, sizeof bytes);
    }
}

/* The Whole of web/engine/sounds.js. */
static json_t *note_on_whole(listener *it, const void *bytes, size_t size, bool is_rare)
{
    dio_mixer *mixer = it->mixer;
    dio_error err;
    dio_sound whole = dio_sound_decode(mixer, bytes, size, NULL, &err);
    const mix_sound *sound = dio_mix_find_sound(mixer, whole);
    if (!sound) return json_pack("{ss}", "fault", err.message);
    json_t *levels = json_array();
    for (size_t i = 0; i < dio_mix_level_count(sound); i++)
        json_array_append_new(levels, json_integer(dio_mix_level(sound, i)));
    json_t *note = json_pack("{sI so}", "frames", (json_int_t)sound->frames, "levels", levels);
    if (is_rare) keep_samples(it, sound, note);
    dio_sound_destroy(mixer, whole);
    return note;
}

/* All that a game can learn of a sound, so that none of it waits for a browser's decoder or depends
 * on it. NULL if it is no sound. */
static json_t *note_on_sound(pack_job *job, listener *hearing, const char *path)
{
    static const char *const endings[] = {".wav",  ".ogg", ".oga", ".opus",
                                          ".flac", ".mp3", ".aif", ".aiff"};
    size_t size, kind = 0;
    while (kind < DIO_COUNT(endings) && !dio_ends_with(path, endings[kind])) kind++;
    void *bytes = kind < DIO_COUNT(endings) ? dio_folder_read(&job->game, path, &size, NULL) : NULL;
    dio_sound_format it;
    dio_sound_reader *reader = bytes ? dio_sound_reader_open(bytes, size, path, &it, NULL) : NULL;
    json_t *note = NULL;
    if (reader) {
        char hash[17];
        snprintf(hash, sizeof hash, "%016" PRIx64, dio_hash(DIO_HASH_START, bytes, size));
        note = json_pack("{ss ss s[iiIII] so}", "path", path, "hash", hash, "format", it.channels,
                         it.rate, (json_int_t)it.frames, (json_int_t)it.loop_start,
                         (json_int_t)it.loop_end, "whole",
                         note_on_whole(hearing, bytes, size, it.is_rare));
    }
    dio_sound_reader_close(reader);
    free(bytes);
    return note;
}

bool write_web_sounds(pack_job *job, dio_error *err)
{
    listener it = {.mixer = dio_mixer_create(&(dio_mixer_desc){.offline = true}, err)};
    if (!it.mixer) return false;
    dio_text_append(&it.samples, "", 0);
    json_t *notes = json_array();
    for (size_t i = 0; i < job->paths->count && !dio_interrupted(); i++)
        json_array_append_new(notes, note_on_sound(job, &it, job->paths->names[i]));
    char *text = it.samples.failed ? NULL : json_dumps(notes, JSON_COMPACT);
    bool written = text ? draft_write(&job->out, WEB_SOUND_NOTES, text, strlen(text), err) &&
                              draft_write(&job->out, WEB_SOUND_SAMPLES, it.samples.items,
                                          it.samples.count, err)
                        : dio_fail(err, WEB_SOUND_NOTES, 0, "out of memory");
    free(text);
    free(it.samples.items);
    json_decref(notes);
    dio_mixer_destroy(it.mixer);
    return written;
}
