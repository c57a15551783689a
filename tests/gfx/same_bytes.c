/* Draws seeded frames at every instruction set and several thread counts, and fails unless all
 * agree. It prints the hashes, so that builds for different CPUs can be compared too. */
#include "gfx/derived.h"
#include "gfx/jumble.h"

#include <stdio.h>
#include <stdlib.h>

static uint64_t hash_frame(uint32_t seed, dio_simd simd, int threads)
{
    static dio_color pixels[JUMBLE_WIDTH * JUMBLE_HEIGHT];
    dio_gfx_desc desc = {JUMBLE_WIDTH, JUMBLE_HEIGHT, DIO_BACKEND_SOFT, threads, simd};
    dio_gfx *gfx = dio_gfx_create(&desc, NULL);
    if (!gfx) exit(1);
    jumble j = jumble_start(gfx, seed);
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = DIO_RGB(30, 40, 50)});
    for (uint32_t i = 0; i < 40 + seed * 20; i++) {
        if (seed & 4) jumble_state(&j);
        jumble_draw(&j);
    }
    float side =
        JUMBLE_SIDE * (2 + (float)seed / 8); /* large turned pictures have their own sampler */
    dio_draw_sprite(gfx,
                    &(dio_sprite){.texture = j.textures[3],
                                  .position = {150, 20},
                                  .size = {side, side},
                                  .pivot = {0.9F, 0.9F},
                                  .angle = (float)seed + 0.1F,
                                  .paint = {.blend = DIO_BLEND_ADD, .filter = DIO_FILTER_LINEAR}});
    dio_texture table = dio_derive_resized(gfx, j.textures[1], (dio_irect){0, 0, 64, 64}, 16, 4);
    if (seed % 7 == 6)
        dio_draw_screen_effects(gfx, &(dio_screen_effects){{1, 0.5F, 9}, 1, table, 0.5F}, NULL);
    if (!dio_gfx_end(gfx, NULL) || !dio_gfx_read(gfx, pixels, NULL)) exit(1);
    dio_gfx_destroy(gfx);
    return dio_hash(DIO_HASH_START, pixels, sizeof pixels);
}

int main(void)
{
    uint64_t previous = 0;
    for (uint32_t seed = 0; seed < 24; seed++) {
        uint64_t expected = hash_frame(seed, DIO_SIMD_SCALAR, 1);
        printf("%u %016llx\n", seed, (unsigned long long)expected);
        if (expected == previous) return 1; /* nothing is being drawn */
        previous = expected;
        for (dio_simd simd = DIO_SIMD_SCALAR; simd <= DIO_SIMD_NEON; simd++) {
            for (int threads = 1; dio_simd_supported(simd) && threads <= 5; threads += 2) {
                if (hash_frame(seed, simd, threads) == expected) continue;
                fprintf(stderr, "seed %u differs with %s on %d threads\n", seed,
                        dio_simd_name(simd), threads);
                return 1;
            }
        }
    }
    return 0;
}
