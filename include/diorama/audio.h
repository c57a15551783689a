/* audio: a mixer that plays sounds, music and synthesisers, on a device or into a buffer. */
#ifndef DIORAMA_AUDIO_H
#define DIORAMA_AUDIO_H

#include <diorama/cpu.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_MAX_VOICES 64   /* playing at once */
#define DIO_MAX_SOUNDS 4096 /* existing at once */
#define DIO_MAX_BUSES 32

/* Any thread may call a mixer. A frame is one sample for each channel, and samples run from -1 to
 * 1. Given a stale handle, a call changes nothing and returns false or zero. */
typedef struct dio_mixer dio_mixer;

typedef struct dio_mixer_desc {
    int rate;     /* frames a second, from 8000 to 192000; 0 means 48000 */
    bool offline; /* opens no device: time passes only in dio_mixer_render */
    dio_simd simd;
} dio_mixer_desc;

/* Having no device, or losing it, is no failure: voices run their course in silence. Returns NULL
 * and fills err on failure. */
dio_mixer *dio_mixer_create(const dio_mixer_desc *desc, dio_error *err);
/* Destroys its sounds too. */
void dio_mixer_destroy(dio_mixer *mixer);

typedef struct dio_mixer_info {
    int rate;
    int voices;      /* playing or paused */
    float volume;    /* the master volume */
    bool has_device; /* whether one could be opened */
    float peak[2];   /* of the latest output, left and right, for a meter */
} dio_mixer_info;

dio_mixer_info dio_mixer_get_info(dio_mixer *mixer);
/* The master volume, from 0 to 16; 1 at first. */
void dio_mixer_set_volume(dio_mixer *mixer, float volume);
/* Mixes the next frames into `stereo`, left and right in turn. The result is the same at every
 * instruction set and however the frames are split among calls. Meant for an offline mixer. */
void dio_mixer_render(dio_mixer *mixer, float *stereo, size_t frames);
/* Between these two no synthesiser runs, so its state can be changed. Be brief. They nest. */
void dio_mixer_lock(dio_mixer *mixer);
void dio_mixer_unlock(dio_mixer *mixer);

/* Buses. Each voice plays on one, numbered from 0, and a game gives them their meanings: effects,
 * music, speech. Changes glide as a voice's do. */

typedef struct dio_bus {
    float volume; /* from 0, silent, to 16; 1 at first */
    bool paused;  /* holds its voices where they are */
} dio_bus;

/* False, or zero, if there is no such bus. */
bool dio_bus_set(dio_mixer *mixer, int bus, dio_bus state);
dio_bus dio_bus_get(dio_mixer *mixer, int bus);

/* Sounds. */

/* A loop plays from the beginning to its end, and then from its start. An end of 0 is that of the
 * sound. With both 0, the points are the file's own, if it has any. */
typedef struct dio_loop {
    double start_seconds, end_seconds;
} dio_loop;

typedef struct dio_sound {
    uint32_t id; /* zero: no sound. Always below 2^31. */
} dio_sound;

typedef struct dio_sound_desc {
    const float *samples; /* copied; left and right in turn if there are two channels */
    size_t frames;        /* from 1 to 2^30 */
    int channels;         /* 1 or 2; 0 means 1 */
    int rate;             /* frames a second, from 1000 to 384000; 0 means the mixer's */
} dio_sound_desc;

/* Returns the zero handle and fills err on failure. */
dio_sound dio_sound_create(dio_mixer *mixer, const dio_sound_desc *desc, dio_error *err);
/* Decodes the whole of a WAV, Ogg, FLAC or MP3 file, of at most 2^26 samples. */
dio_sound dio_sound_load(dio_mixer *mixer, const char *path, dio_error *err);
/* The same from memory. name stands for the file in errors. */
dio_sound dio_sound_decode(dio_mixer *mixer, const void *bytes, size_t size, const char *name,
                           dio_error *err);
/* Ends the voices that play it. */
bool dio_sound_destroy(dio_mixer *mixer, dio_sound sound);
double dio_sound_seconds(dio_mixer *mixer, dio_sound sound);
/* The root mean square of the thirtieth of a second from a time on, measured 60 times a second.
 * With `loop`, the time goes round those points; without, it is 0 past the end. */
double dio_sound_loudness(dio_mixer *mixer, dio_sound sound, double seconds, const dio_loop *loop);
/* Gives it loop points of its own, as a file may, for the voices that start from now on. */
bool dio_sound_set_loop(dio_mixer *mixer, dio_sound sound, dio_loop points);

/* Voices. Changes of volume and pan, and stops, take about 5 ms, so that they do not click. */

typedef struct dio_voice {
    uint32_t id; /* zero: no voice. Always below 2^31. */
} dio_voice;

/* Writes up to `frames` stereo frames at the mixer's rate and returns how many: fewer ends the
 * voice. It runs on the audio thread, inside the mixer's lock, and must not call the mixer. */
typedef size_t dio_synthesiser(void *user, float *stereo, size_t frames);

/* Values out of range are brought into it. */
typedef struct dio_voice_desc {
    dio_sound sound;
    dio_synthesiser *synthesiser; /* in place of a sound; pitch and loop do not apply to it */
    void *user;
    float volume; /* up to 16; 0 means 1, so skip a sound that has faded to it. Negative: silent. */
    float pan;    /* from -1, left, to 1; it turns the far side down and leaves the near side */
    float pitch;  /* a factor on the speed, from 1/16 to 16; 0 means 1 */
    bool loop;
    dio_loop loop_points;
    int bus;
} dio_voice_desc;

/* With every voice busy it replaces the oldest that is neither a loop nor a synthesiser, and
 * returns the zero handle if there is none. */
dio_voice dio_voice_play(dio_mixer *mixer, const dio_voice_desc *desc);
/* Once it returns, the handle is stale and the voice's synthesiser is never called again. */
bool dio_voice_stop(dio_mixer *mixer, dio_voice voice);
/* True until the voice ends or is stopped, while it is paused too. */
bool dio_voice_playing(dio_mixer *mixer, dio_voice voice);
/* Here a volume of 0 is silence. */
bool dio_voice_set_volume(dio_mixer *mixer, dio_voice voice, float volume);
bool dio_voice_set_pan(dio_mixer *mixer, dio_voice voice, float pan);
bool dio_voice_set_pitch(dio_mixer *mixer, dio_voice voice, float pitch);
bool dio_voice_set_paused(dio_mixer *mixer, dio_voice voice, bool paused);

/* Music: a sound file that stays compressed in memory and is decoded as it plays. It must be
 * destroyed before its mixer. */

typedef struct dio_music dio_music;

/* Each returns NULL and fills err on failure. The bytes are copied. */
dio_music *dio_music_load(dio_mixer *mixer, const char *path, dio_error *err);
dio_music *dio_music_decode(dio_mixer *mixer, const void *bytes, size_t size, const char *name,
                            dio_error *err);
void dio_music_destroy(dio_music *music);
double dio_music_seconds(const dio_music *music);

typedef struct dio_music_desc {
    float volume; /* as in dio_voice_desc */
    bool loop;
    float fade_seconds; /* in from silence */
    dio_loop loop_points;
    int bus;
} dio_music_desc;

/* Plays it from the start, ending its earlier voice. The voice takes no pitch. */
dio_voice dio_music_play(dio_music *music, const dio_music_desc *desc);
/* Its voice fades out, and then ends. */
void dio_music_stop(dio_music *music, float fade_seconds);

#ifdef __cplusplus
}
#endif

#endif
