/* The floor under every other scene: the time that one thread takes just to write a frame. */
#include "bench.h"

#include <string.h>

/* Together they are larger than most caches. */
enum { FRAMES = 24, FRAME_BYTES = 1280 * 720 * 4 };

static bool open_frames(void *self, const bench_setup *setup, dio_error *err)
{
    (void)setup, (void)err;
    memset(self, 1, (size_t)FRAMES * FRAME_BYTES);
    return true;
}

static bool fill_frame(void *self, int number, dio_error *err)
{
    (void)err;
    memset((char *)self + (size_t)(number % FRAMES) * FRAME_BYTES, number, FRAME_BYTES);
    return true;
}

static void close_frames(void *self)
{
    (void)self;
}

static const bench_player player = {(size_t)FRAMES * FRAME_BYTES, open_frames, fill_frame, NULL,
                                    close_frames};

const bench_scene bench_memory = {
    .name = "memory",
    .summary = "writing the 3.7 MB of a 1280x720 frame to main memory",
    .contenders = {{.name = "memset", .player = &player, .mode = BENCH_ONE_THREAD}},
};
