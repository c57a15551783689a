/* The window: its input devices, and showing frames in it at the display's pace. */
#ifndef DIO_APP_WINDOW_H
#define DIO_APP_WINDOW_H

#include "app/events.h"
#include "app/viewport.h"

typedef struct dio_window dio_window;

/* Open it before creating the renderer, and close it before destroying that. It stays hidden until
 * it is shown. Returns NULL and fills err on failure. */
dio_window *dio_window_open(const char *title, dio_size logical, dio_scaling scaling,
                            dio_error *err);
bool dio_window_attach(dio_window *window, dio_gfx *gfx, dio_error *err);
/* Shows it for the first time, at the size that suits what the game has asked for by now. */
void dio_window_show(dio_window *window, dio_size logical, dio_scaling scaling);
void dio_window_close(dio_window *window);

dio_viewport dio_window_viewport(const dio_window *window, dio_scaling scaling, dio_size logical);
/* Queues what the devices have done. view is what the player was looking at. False once the window
 * has been asked to close. */
bool dio_window_poll(dio_window *window, const dio_viewport *view, dio_event_queue *queue);
/* Shows the renderer's last frame. */
bool dio_window_present(dio_window *window, const dio_viewport *view, dio_error *err);
/* Sleeps until the next frame is due. Returns the seconds since it last returned, 0 at first. */
double dio_window_wait(dio_window *window);

bool dio_window_visible(const dio_window *window);
bool dio_window_fullscreen(const dio_window *window);
void dio_window_set_fullscreen(dio_window *window, bool fullscreen);
void dio_window_set_title(dio_window *window, const char *title);

#endif
