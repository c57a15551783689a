/* Tests of the GPU renderer. They read no files, so the program can be copied to another machine.
 */
#include "gpu/gpu_tests.h"

#include "gfx/inside.h"
#include "support/support.h"

#include <stdio.h>

painter soft, gpu;

void fetch_frame(const painter *p)
{
    dio_error err;
    dio_renderer *renderer = dio_gfx_renderer(p->gfx);
    if (!dio_gfx_end(p->gfx, &err)) fail_msg("%s", err.message);
    dio_surface *screen = dio_gfx_screen(p->gfx);
    if (screen->pixels_stale && !renderer->download(renderer, screen, &err))
        fail_msg("%s", err.message);
}

uint32_t frame_pixel(const painter *p, int x, int y)
{
    const dio_surface *screen = dio_gfx_screen(p->gfx);
    return screen->pixels[y * screen->stride + x];
}

int main(void)
{
    dio_error err;
    if (!painter_open(&gpu, DIO_BACKEND_GPU, &err) && !gpu.gfx) skip_program(err.message);
    if (!gpu.font || !painter_open(&soft, DIO_BACKEND_SOFT, &err)) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    printf("GPU: %s\n", dio_gfx_get_info(gpu.gfx).device);
    int failed = test_agreement() + test_device();
    painter_close(&soft);
    painter_close(&gpu);
    return failed != 0;
}
