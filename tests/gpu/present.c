/* Shows a frame of four colours in an area of a window, and then runs a command that looks at it.
 * Usage: test_gpu_present LEFT TOP RIGHT BOTTOM nearest|linear COMMAND */
#include "gfx/gpu/present.h"
#include "gfx/inside.h"
#include "support/support.h"

#include <SDL3/SDL.h>
#include <stdio.h>

static bool show(dio_gfx *gfx, SDL_Window *window, dio_irect area, dio_filter filter,
                 dio_error *err)
{
    dio_gfx_begin(gfx, &(dio_frame_desc){.clear = DIO_WHITE});
    dio_draw_rect(gfx, (dio_rect){0, 0, 1, 1}, DIO_RGB(255, 0, 0));
    dio_draw_rect(gfx, (dio_rect){1, 0, 1, 1}, DIO_RGB(0, 255, 0));
    dio_draw_rect(gfx, (dio_rect){0, 1, 1, 1}, DIO_RGB(0, 0, 255));
    SDL_PumpEvents();
    return dio_gfx_end(gfx, err) &&
           dio_gpu_present(dio_gfx_renderer(gfx), window, dio_gfx_screen(gfx), area, filter, err);
}

static bool run(const char *command)
{
    SDL_Process *process = SDL_CreateProcess((const char *[]){"sh", "-c", command, NULL}, false);
    int status = 1;
    if (process) SDL_WaitProcess(process, true, &status);
    SDL_DestroyProcess(process);
    return status == 0;
}

int main(int argc, char **argv)
{
    if (argc != 7) return 2;
    dio_irect area = {SDL_atoi(argv[1]), SDL_atoi(argv[2]), SDL_atoi(argv[3]), SDL_atoi(argv[4])};
    dio_filter filter = SDL_strcmp(argv[5], "linear") ? DIO_FILTER_NEAREST : DIO_FILTER_LINEAR;
    SDL_Window *window = SDL_CreateWindow("present", 100, 100, SDL_WINDOW_BORDERLESS);
    if (!window) skip_program(SDL_GetError());
    dio_error err = {"the command failed"};
    dio_gfx *gfx = dio_gfx_create(&(dio_gfx_desc){2, 2, .backend = DIO_BACKEND_GPU}, &err);
    if (!gfx) skip_program(err.message);
    dio_renderer *renderer = dio_gfx_renderer(gfx);
    if (!dio_gpu_attach(renderer, window, false, &err)) skip_program(err.message);

    /* Every image of the swapchain is filled first, so that the bars have something to cover. */
    bool ok = true;
    for (int frame = 0; ok && frame < 20; frame++) {
        ok = show(gfx, window, frame < 10 ? (dio_irect){0, 0, 100, 100} : area, filter, &err);
        SDL_Delay(5);
    }
    ok = ok && run(argv[6]);
    if (!ok) fprintf(stderr, "%s\n", err.message);
    dio_gpu_detach(renderer, window);
    dio_gfx_destroy(gfx);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return !ok;
}
