/* Sounds that are decoded whole from a file. In a browser, web/sound.c stands in for this. */
#include "audio/mixer.h"

#include "assets/sound/reader.h"
#include "base/array.h"

#include <stdlib.h>

#define MAX_SAMPLES ((size_t)1 << 26)
#define PIECE_FRAMES ((size_t)16384)

typedef DIO_ARRAY(float) sample_array;

/* Grows as it goes, because a damaged header may promise any length. */
static bool read_all(dio_sound_reader *reader, size_t channels, sample_array *samples,
                     const char *name, dio_error *err)
{
    for (size_t got = PIECE_FRAMES; got == PIECE_FRAMES;) {
        if (!DIO_RESERVE(*samples, PIECE_FRAMES * channels))
            return dio_fail(err, name, 0, "out of memory");
        got = dio_sound_reader_read(reader, samples->items + samples->count, PIECE_FRAMES);
        samples->count += got * channels;
        if (samples->count > MAX_SAMPLES)
            return dio_fail(err, name, 0, "has more than 2^26 samples: stream it as music");
    }
    return dio_sound_reader_check_end(reader, name, err);
}

dio_sound dio_sound_decode(dio_mixer *mixer, const void *bytes, size_t size, const char *name,
                           dio_error *err)
{
    dio_sound sound = {0};
    sample_array samples = {0};
    dio_sound_format format;
    dio_sound_reader *reader = dio_sound_reader_open(bytes, size, name, &format, err);
    if (reader && read_all(reader, (size_t)format.channels, &samples, name, err)) {
        dio_sound_desc desc = {samples.items, samples.count / (size_t)format.channels,
                               format.channels, format.rate};
        sound = dio_sound_create(mixer, &desc, err);
        if (!sound.id && err) dio_fail(err, name, 0, "%s", err->message);
        dio_sound_set_loop(mixer, sound,
                           (dio_loop){(double)format.loop_start / format.rate,
                                      (double)format.loop_end / format.rate});
    }
    dio_sound_reader_close(reader);
    free(samples.items);
    return sound;
}
