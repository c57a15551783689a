/* A sound file in memory (WAV, Ogg, FLAC or MP3), decoded a piece at a time. */
#ifndef DIO_ASSETS_SOUND_READER_H
#define DIO_ASSETS_SOUND_READER_H

#include <diorama/base.h>

typedef struct dio_sound_reader dio_sound_reader;

typedef struct dio_sound_format {
    int channels; /* 1 or 2: a file with more is mixed down to 1 */
    int rate;
    int64_t frames; /* at least 1. It is the file's word, which may be a little off. */
    int64_t loop_start, loop_end; /* the file's loop points; loop_end is 0 if it names none */
    bool is_rare;                 /* such as AIFF or ADPCM, which not every browser decodes */
} dio_sound_format;

/* The bytes must outlive the reader. Returns NULL and fills err for a file that is of another
 * kind, empty or cut short. */
dio_sound_reader *dio_sound_reader_open(const void *bytes, size_t size, const char *name,
                                        dio_sound_format *format, dio_error *err);
void dio_sound_reader_close(dio_sound_reader *reader);

/* Returns fewer frames than were asked for at the end, and at damage. */
size_t dio_sound_reader_read(dio_sound_reader *reader, float *samples, size_t frames);
/* After a short read: whether that was the proper end. */
bool dio_sound_reader_check_end(dio_sound_reader *reader, const char *name, dio_error *err);
bool dio_sound_reader_seek(dio_sound_reader *reader, int64_t frame);

#endif
