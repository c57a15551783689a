#include "assets/sound_reader.h"

#include "base/array.h"

#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

#define MAX_CHANNELS 8
#define SURROUND_FRAMES 256
/* A program that writes a WAV into a pipe puts a length of about 2^31 or 2^32 in its header. */
#define UNKNOWN_LENGTH 0x7fff0000U

struct dio_sound_reader {
    const char *bytes;
    sf_count_t size, cursor;
    SNDFILE *file;
    SF_INFO info;
    sf_count_t frames_read;
};

static sf_count_t memory_size(void *user)
{
    return ((dio_sound_reader *)user)->size;
}

static sf_count_t memory_tell(void *user)
{
    return ((dio_sound_reader *)user)->cursor;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *user)
{
    dio_sound_reader *reader = user;
    sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? reader->cursor : reader->size;
    if (offset < -from || offset > SF_COUNT_MAX - from) return -1;
    return reader->cursor = from + offset;
}

static sf_count_t memory_read(void *to, sf_count_t count, void *user)
{
    dio_sound_reader *reader = user;
    count = DIO_MIN(count, reader->size - reader->cursor);
    if (count <= 0) return 0;
    memcpy(to, reader->bytes + reader->cursor, (size_t)count);
    reader->cursor += count;
    return count;
}

static bool length_is_exact(const dio_sound_reader *reader)
{
    return (reader->info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG;
}

/* An Ogg page's header has 27 bytes. The last counts the lengths that follow, whose sum is the
 * body's. */
static bool ends_inside_a_page(const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    while (at + 4 <= size && !memcmp(bytes + at, "OggS", 4)) {
        size_t lengths = at + 27;
        if (lengths > size || lengths + bytes[lengths - 1] > size) return true;
        at = lengths + bytes[lengths - 1];
        for (size_t i = 0; i < bytes[lengths - 1]; i++) at += bytes[lengths + i];
    }
    return at > size;
}

/* libsndfile opens such files, and plays what is left of them. */
static bool is_cut_short(dio_sound_reader *reader)
{
    int type = reader->info.format & SF_FORMAT_TYPEMASK;
    if (type == SF_FORMAT_OGG)
        return reader->info.frames == SF_COUNT_MAX ||
               ends_inside_a_page((const uint8_t *)reader->bytes, (size_t)reader->size);
    if (type == SF_FORMAT_FLAC && reader->info.frames != SF_COUNT_MAX)
        return sf_seek(reader->file, -1, SF_SEEK_END) < 0 || !dio_sound_reader_rewind(reader);
    SF_CHUNK_INFO chunk = {.id = "data", .id_size = 4};
    SF_CHUNK_ITERATOR *data = sf_get_chunk_iterator(reader->file, &chunk);
    return data && !sf_get_chunk_size(data, &chunk) && chunk.datalen > reader->size &&
           chunk.datalen < UNKNOWN_LENGTH;
}

static bool open_file(dio_sound_reader *reader, const char *name, dio_error *err)
{
    SF_VIRTUAL_IO memory = {memory_size, memory_seek, memory_read, NULL, memory_tell};
    const SF_INFO *info = &reader->info;
    reader->file = sf_open_virtual(&memory, SFM_READ, &reader->info, reader);
    if (!reader->file && sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT)
        return dio_fail(err, name, 0, "is not a WAV, Ogg, FLAC or MP3 sound");
    if (!reader->file)
        return dio_fail(err, name, 0, "is a damaged or unsupported sound: %s", sf_strerror(NULL));
    if (info->channels > MAX_CHANNELS)
        return dio_fail(err, name, 0, "has %d channels, and the limit is %d", info->channels,
                        MAX_CHANNELS);
    if (info->samplerate < 1000 || info->samplerate > 384000)
        return dio_fail(err, name, 0, "has a rate of %d, which is not from 1000 to 384000",
                        info->samplerate);
    if (info->frames < 1) return dio_fail(err, name, 0, "has no samples");
    return !is_cut_short(reader) || dio_fail(err, name, 0, "is damaged: it is cut short");
}

dio_sound_reader *dio_sound_reader_open(const void *bytes, size_t size, const char *name,
                                        dio_sound_format *format, dio_error *err)
{
    dio_sound_reader *reader = malloc(sizeof *reader);
    if (!reader) {
        dio_fail(err, name, 0, "out of memory");
        return NULL;
    }
    *reader = (dio_sound_reader){.bytes = bytes, .size = (sf_count_t)size};
    if (!open_file(reader, name, err)) {
        dio_sound_reader_close(reader);
        return NULL;
    }
    const SF_INFO *info = &reader->info;
    *format = (dio_sound_format){info->channels == 2 ? 2 : 1, info->samplerate, info->frames};
    return reader;
}

void dio_sound_reader_close(dio_sound_reader *reader)
{
    if (reader && reader->file) sf_close(reader->file);
    free(reader);
}

/* Formats order their speakers differently, so all of them go to the middle. */
static sf_count_t read_surround(dio_sound_reader *reader, float *mono, sf_count_t frames)
{
    float block[MAX_CHANNELS * SURROUND_FRAMES];
    const int channels = reader->info.channels;
    sf_count_t done = 0;
    while (done < frames) {
        sf_count_t got =
            sf_readf_float(reader->file, block, DIO_MIN(frames - done, SURROUND_FRAMES));
        if (got <= 0) break;
        for (sf_count_t i = 0; i < got; i++) {
            float sum = 0;
            for (int channel = 0; channel < channels; channel++)
                sum += block[i * channels + channel];
            mono[done++] = sum / (float)channels;
        }
    }
    return done;
}

size_t dio_sound_reader_read(dio_sound_reader *reader, float *samples, size_t frames)
{
    sf_count_t got = reader->info.channels > 2
                         ? read_surround(reader, samples, (sf_count_t)frames)
                         : sf_readf_float(reader->file, samples, (sf_count_t)frames);
    got = DIO_MAX(got, 0);
    reader->frames_read += got;
    return (size_t)got;
}

bool dio_sound_reader_check_end(dio_sound_reader *reader, const char *name, dio_error *err)
{
    bool knows_length = length_is_exact(reader) && reader->info.frames != SF_COUNT_MAX;
    if (reader->frames_read >= (knows_length ? reader->info.frames : 1)) return true;
    return dio_fail(err, name, 0, "is damaged: only %.2f s of it can be decoded",
                    (double)reader->frames_read / reader->info.samplerate);
}

bool dio_sound_reader_rewind(dio_sound_reader *reader)
{
    reader->frames_read = 0;
    return sf_seek(reader->file, 0, SF_SEEK_SET) == 0;
}
