/* The two renderers draw the same pictures. */
#include "gpu/gpu_tests.h"

#include "base/array.h"
#include "support/support.h"

#include <diorama/image.h>
#include <stdio.h>
#include <stdlib.h>

/* The tolerance. Rounding differs, and adds up where translucent things overlap, so a channel of a
 * premultiplied pixel may be this many levels out. */
#define LEVELS 4
/* So many pixels in 10,000 may be further out: those whose centre lies within a rounding error of
 * an edge between texels, of a crossing of depths, or of the alpha at which a mask is set. */
#define STRAYS 10

typedef struct gap {
    int levels;    /* the largest difference that is within LEVELS */
    double strays; /* in 10,000 */
} gap;

/* Every frame has another size, so each is a test of resizing too. */
static const struct {
    float scale;
    dio_color clear;
} frames[] = {{1, DIO_RGB(40, 50, 70)}, {1.25F, DIO_RGBA(200, 120, 30, 100)}, {2, DIO_BLACK}};

static void draw(painter *p, const scene *s, size_t frame, bool wrong)
{
    float scale = frames[frame].scale;
    assert_true(dio_gfx_resize(p->gfx, SCENE_WIDTH * scale, SCENE_HEIGHT * scale, NULL));
    dio_gfx_begin(p->gfx, &(dio_frame_desc){frames[frame].clear, scale});
    p->random = (dio_random){frame + 1};
    p->wrong = wrong;
    s->draw(p);
    fetch_frame(p);
    dio_gfx_set_depth(p->gfx, true);
}

static gap measure(void)
{
    dio_gfx_info info = dio_gfx_get_info(soft.gfx);
    int levels = 0, strays = 0;
    for (int y = 0; y < info.height; y++)
        for (int x = 0; x < info.width; x++) {
            uint32_t a = frame_pixel(&soft, x, y), b = frame_pixel(&gpu, x, y);
            int worst = 0;
            for (int shift = 0; shift < 32; shift += 8)
                worst = DIO_MAX(worst, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
            if (worst > LEVELS)
                strays++;
            else
                levels = DIO_MAX(levels, worst);
        }
    return (gap){levels, 1e4 * strays / (info.width * info.height)};
}

static void save(const painter *p, const char *scene_name, const char *renderer)
{
    dio_gfx_info info = dio_gfx_get_info(p->gfx);
    dio_image image = {info.width, info.height,
                       calloc(info.width * info.height, sizeof(dio_color))};
    char path[64];
    snprintf(path, sizeof path, "%s-%s.png", scene_name, renderer);
    if (image.pixels && dio_gfx_read(p->gfx, image.pixels, NULL) &&
        dio_image_save(path, &image, NULL))
        printf("wrote %s\n", path);
    free(image.pixels);
}

/* Picking replays the draws on the CPU, with textures fetched back if the GPU drew them. */
static void assert_same_picks(void)
{
    int differing = 0;
    for (int i = 0; i < 200; i++) {
        float x = dio_noise(i, 0, 0) % SCENE_WIDTH, y = dio_noise(i, 1, 0) % SCENE_HEIGHT;
        dio_hit a = dio_gfx_pick(soft.gfx, x, y), b = dio_gfx_pick(gpu.gfx, x, y);
        differing += a.id != b.id || a.z != b.z;
    }
    assert_int_equal(differing, 0);
}

static void scene_agrees(void **state)
{
    const scene *s = *state;
    gap worst = {0};
    for (size_t frame = 0; frame < DIO_COUNT(frames); frame++) {
        draw(&soft, s, frame, false);
        draw(&gpu, s, frame, false);
        gap found = measure();
        worst = (gap){DIO_MAX(worst.levels, found.levels), DIO_MAX(worst.strays, found.strays)};
        if (found.strays > STRAYS) {
            save(&soft, s->name, "soft");
            save(&gpu, s->name, "gpu");
            fail_msg("%.1f pixels in 10,000 differ at scale %g", found.strays, frames[frame].scale);
        }
        assert_same_picks();
    }

    draw(&soft, s, 0, false);
    draw(&gpu, s, 0, true);
    double if_wrong = measure().strays;
    printf("%-18s within %d, but for %.1f pixels in 10,000; %.0f if drawn slightly wrong\n",
           s->name, worst.levels, worst.strays, if_wrong);
    assert_true(if_wrong > STRAYS);
}

int test_agreement(void)
{
    int failed = 0;
    for (size_t i = 0; i < scene_count; i++) {
        const struct CMUnitTest tests[] = {{.name = scenes[i].name,
                                            .test_func = scene_agrees,
                                            .initial_state = (void *)&scenes[i]}};
        failed += cmocka_run_group_tests_name("agreement", tests, NULL, NULL);
    }
    return failed;
}
