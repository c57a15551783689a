/* What keeps a mixer running in real time: the default device, or else a clock. SDL moves the
 * stream to a new default device by itself, and keeps draining one whose device is gone. */
#include "audio/mixer.h"

#include <SDL3/SDL_init.h>
#include <SDL3/SDL_timer.h>

#define CLOCK_PERIOD_MS 10

static void SDLCALL feed_device(void *user, SDL_AudioStream *stream, int wanted_bytes,
                                int total_bytes)
{
    (void)total_bytes;
    float block[2 * MIX_BLOCK_FRAMES];
    for (; wanted_bytes > 0; wanted_bytes -= (int)sizeof block) {
        dio_mixer_render(user, block, MIX_BLOCK_FRAMES);
        SDL_PutAudioStreamData(stream, block, sizeof block);
    }
}

static int SDLCALL run_silently(void *user)
{
    dio_mixer *mixer = user;
    float block[2 * MIX_BLOCK_FRAMES];
    uint64_t start_ms = SDL_GetTicks(), frames = 0;
    while (!SDL_WaitSemaphoreTimeout(mixer->quit, CLOCK_PERIOD_MS))
        for (; frames < (SDL_GetTicks() - start_ms) * (uint64_t)mixer->rate / 1000;
             frames += MIX_BLOCK_FRAMES)
            dio_mixer_render(mixer, block, MIX_BLOCK_FRAMES);
    return 0;
}

static bool open_device(dio_mixer *mixer)
{
    if (!SDL_InitSubSystem(SDL_INIT_AUDIO)) return false;
    const SDL_AudioSpec format = {SDL_AUDIO_F32, 2, mixer->rate};
    mixer->stream =
        SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feed_device, mixer);
    if (mixer->stream)
        SDL_ResumeAudioStreamDevice(mixer->stream);
    else
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return mixer->stream != NULL;
}

bool dio_mix_open_output(dio_mixer *mixer, dio_error *err)
{
    if (open_device(mixer)) return true;
    mixer->quit = SDL_CreateSemaphore(0);
    if (mixer->quit) mixer->silent_clock = SDL_CreateThread(run_silently, "mixer clock", mixer);
    return mixer->silent_clock ||
           dio_fail(err, NULL, 0, "cannot start the mixer: %s", SDL_GetError());
}

void dio_mix_close_output(dio_mixer *mixer)
{
    if (mixer->stream) {
        SDL_DestroyAudioStream(mixer->stream);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    SDL_SignalSemaphore(mixer->quit);
    SDL_WaitThread(mixer->silent_clock, NULL);
    SDL_DestroySemaphore(mixer->quit);
}
