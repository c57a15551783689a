/* WAV, FLAC and whatever else libsndfile reads. */
#include "assets/sound/decoder.h"

#include "base/array.h"

#include <sndfile.h>

#define SURROUND_FRAMES 256
/* A program that writes a WAV into a pipe puts a length of about 2^31 or 2^32 in its header. */
#define UNKNOWN_LENGTH 0x7fff0000U

typedef struct state {
    SNDFILE *file;
} state;

static SNDFILE *file_of(const dio_sound_reader *reader)
{
    return ((const state *)reader->state)->file;
}

static sf_count_t memory_size(void *reader)
{
    return ((dio_sound_reader *)reader)->size;
}

static sf_count_t memory_tell(void *reader)
{
    return ((dio_sound_reader *)reader)->cursor;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *reader)
{
    return dio_sound_bytes_seek(reader, offset, whence);
}

static sf_count_t memory_read(void *to, sf_count_t count, void *reader)
{
    return dio_sound_bytes_read(reader, to, count);
}

static bool seek(dio_sound_reader *reader, int64_t frame)
{
    return sf_seek(file_of(reader), frame, SF_SEEK_SET) == frame;
}

/* libsndfile opens such files, and plays what is left of them. */
static bool is_cut_short(dio_sound_reader *reader, const SF_INFO *info)
{
    if ((info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC && !reader->doubts_length) {
        int64_t slack = (int64_t)(info->samplerate * DIO_SOUND_SLACK_SECONDS);
        return !seek(reader, DIO_MAX(info->frames - slack, 0)) || !seek(reader, 0);
    }
    SF_CHUNK_INFO chunk = {.id = "data", .id_size = 4};
    SF_CHUNK_ITERATOR *data = sf_get_chunk_iterator(file_of(reader), &chunk);
    if (!data || sf_get_chunk_size(data, &chunk) || chunk.datalen >= UNKNOWN_LENGTH) return false;
    return (double)((int64_t)chunk.datalen - reader->size) >
           sf_current_byterate(file_of(reader)) * DIO_SOUND_SLACK_SECONDS;
}

/* A libsndfile that is built without MPEG still knows an MP3, and refuses it. */
static bool starts_as_mp3(dio_sound_reader *reader)
{
    uint8_t start[3] = {0};
    dio_sound_bytes_seek(reader, 0, SEEK_SET);
    dio_sound_bytes_read(reader, start, sizeof start);
    return start[0] == 0xff || (start[0] == 'I' && start[1] == 'D' && start[2] == '3');
}

static bool is_rare(int format)
{
    int container = format & SF_FORMAT_TYPEMASK, coding = format & SF_FORMAT_SUBMASK;
    bool is_plain = coding == SF_FORMAT_PCM_U8 || coding == SF_FORMAT_PCM_16 ||
                    coding == SF_FORMAT_PCM_24 || coding == SF_FORMAT_PCM_32 ||
                    coding == SF_FORMAT_FLOAT;
    bool is_wave = (container == SF_FORMAT_WAV || container == SF_FORMAT_WAVEX) &&
                   (format & SF_FORMAT_ENDMASK) != SF_ENDIAN_BIG;
    return container != SF_FORMAT_FLAC && !(is_wave && is_plain);
}

static bool open_file(dio_sound_reader *reader)
{
    SF_VIRTUAL_IO memory = {memory_size, memory_seek, memory_read, NULL, memory_tell};
    SF_INFO info = {0};
    SNDFILE *file = sf_open_virtual(&memory, SFM_READ, &info, reader);
    if (!file && (sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT || starts_as_mp3(reader)))
        return false;
    if (file && (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG) {
        sf_close(file); /* it would stop at its guess of the length */
        return false;
    }
    ((state *)reader->state)->file = file;
    if (!file) {
        dio_fail(&reader->fault, NULL, 0, "is a damaged or unsupported sound: %s",
                 sf_strerror(NULL));
        return true;
    }
    reader->source_channels = info.channels;
    reader->doubts_length = info.frames == SF_COUNT_MAX;
    reader->format = (dio_sound_format){
        .channels = info.channels == 2 ? 2 : 1, .rate = info.samplerate, .frames = info.frames};
    reader->format.is_rare = is_rare(info.format);
    SF_INSTRUMENT sampler = {0};
    if (sf_command(file, SFC_GET_INSTRUMENT, &sampler, sizeof sampler) && sampler.loop_count > 0) {
        reader->format.loop_start = sampler.loops[0].start;
        reader->format.loop_end = sampler.loops[0].end;
    }
    if (info.frames > 0 && is_cut_short(reader, &info))
        dio_fail(&reader->fault, NULL, 0, "is damaged: it is cut short");
    return true;
}

/* Formats order their speakers differently, so all of more than two go to the middle. */
static size_t read_frames(dio_sound_reader *reader, float *samples, size_t frames)
{
    const int channels = reader->source_channels;
    if (channels <= 2) {
        sf_count_t got = sf_readf_float(file_of(reader), samples, (sf_count_t)frames);
        return (size_t)DIO_MAX(got, 0);
    }
    float block[DIO_MAX_SOUND_CHANNELS * SURROUND_FRAMES];
    size_t done = 0;
    while (done < frames) {
        sf_count_t got = sf_readf_float(file_of(reader), block,
                                        (sf_count_t)DIO_MIN(frames - done, SURROUND_FRAMES));
        if (got <= 0) break;
        for (sf_count_t i = 0; i < got; i++) {
            float sum = 0;
            for (int channel = 0; channel < channels; channel++)
                sum += block[i * channels + channel];
            samples[done++] = sum / (float)channels;
        }
    }
    return done;
}

static void close_file(dio_sound_reader *reader)
{
    if (file_of(reader)) sf_close(file_of(reader));
}

const dio_sound_decoder dio_sndfile_decoder = {open_file, read_frames, seek, close_file,
                                               sizeof(state)};
