/* The browser as the decoder of every sound format. It decodes only whole files, and not at once,
 * so `diorama pack` notes each file's format, length and loudness under the hash of its bytes.
 * web/engine/sounds.js has those notes, and the samples. */
#include "assets/sound/decoder.h"
#include "audio/mixer.h"
#include "platform/web/imports.h"

#include <diorama/math.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Gives the sound's number, or 0, and its channels, rate, frames and loop points. */
DIO_IMPORT(int, openSound, const char *hash, double *format);
/* The browser's reason if it cannot decode the sound, which lasts for good; or NULL. */
DIO_IMPORT(const char *, soundFault, int sound);
DIO_IMPORT(size_t, readSound, int sound, double first, float *samples, size_t frames);
DIO_IMPORT(void, closeSound, int sound);
/* Gives its frames when it is decoded whole, and its levels; or 0, and the desktop's reason why it
 * cannot be. Both last for good. */
DIO_IMPORT(size_t, wholeSound, int sound, const uint16_t **levels, const char **fault);
/* Fills the samples of dio_web_samples, now or when they have been decoded. */
DIO_IMPORT(void, fillSound, int sound, dio_mixer *mixer, uint32_t id);

static bool open_sound(dio_sound_reader *reader)
{
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64,
             dio_hash(DIO_HASH_START, reader->bytes, (size_t)reader->size));
    double format[5] = {0};
    int sound = *(int *)reader->state = web_openSound(hash, format);
    reader->format = (dio_sound_format){(int)format[0], (int)format[1], (int64_t)format[2],
                                        (int64_t)format[3], (int64_t)format[4]};
    reader->source_channels = reader->format.channels;
    if (sound && web_soundFault(sound))
        dio_fail(&reader->fault, NULL, 0, "%s", web_soundFault(sound));
    return sound;
}

static size_t read_sound(dio_sound_reader *reader, float *samples, size_t frames)
{
    return web_readSound(*(int *)reader->state, (double)reader->position, samples, frames);
}

static bool seek_sound(dio_sound_reader *reader, int64_t frame)
{
    return frame <= reader->format.frames;
}

static void close_sound(dio_sound_reader *reader)
{
    web_closeSound(*(int *)reader->state);
}

#define BROWSER                                                                                    \
    {                                                                                              \
        open_sound, read_sound, seek_sound, close_sound, sizeof(int)                               \
    }
const dio_sound_decoder dio_vorbis_decoder = BROWSER, dio_opus_decoder = BROWSER,
                        dio_sndfile_decoder = BROWSER, dio_mp3_decoder = BROWSER;

/* NULL if the sound is gone. */
DIO_EXPORT(float *dio_web_samples(dio_mixer *mixer, uint32_t id))
{
    const mix_sound *found = dio_mix_find_sound(mixer, (dio_sound){id});
    return found ? found->samples : NULL;
}

static dio_sound create_silent(dio_mixer *mixer, const dio_sound_reader *reader, dio_error *err)
{
    const dio_sound_format *format = &reader->format;
    const uint16_t *levels = NULL;
    const char *fault = "out of memory";
    size_t frames = web_wholeSound(*(int *)reader->state, &levels, &fault);
    float *silence = frames ? calloc(frames, (size_t)format->channels * sizeof(float)) : NULL;
    dio_sound_desc desc = {silence, frames, format->channels, format->rate};
    dio_sound sound = silence ? dio_sound_create(mixer, &desc, err) : (dio_sound){0};
    if (!silence) dio_fail(err, NULL, 0, "%s", fault);
    if (sound.id) dio_mix_find_sound(mixer, sound)->levels = levels;
    free(silence);
    dio_sound_set_loop(mixer, sound,
                       (dio_loop){(double)format->loop_start / format->rate,
                                  (double)format->loop_end / format->rate});
    return sound;
}

dio_sound dio_sound_decode(dio_mixer *mixer, const void *bytes, size_t size, const char *name,
                           dio_error *err)
{
    dio_sound_format format;
    dio_sound_reader *reader = dio_sound_reader_open(bytes, size, name, &format, err);
    if (!reader) return (dio_sound){0};
    dio_sound sound = create_silent(mixer, reader, err);
    if (sound.id)
        web_fillSound(*(int *)reader->state, mixer, sound.id);
    else if (err)
        dio_fail(err, name, 0, "%s", err->message);
    dio_sound_reader_close(reader);
    return sound;
}
