/* Draws the lighthouse keeper's views into an OpenRaster file. Solids stand in for an artist's
 * hand; the file holds only flat layers, and those are all that the baker sees. */
#include "ora.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { YAWS = 8, PITCHES = 3, PITCH_DEGREES = 20, SLIVER_PIXELS = 110 };

static int area_of(const dio_image *image)
{
    int area = 0;
    for (int i = 0; i < image->width * image->height; i++) area += image->pixels[i] != 0;
    return area;
}

static bool lift(view *self, const char *name, float side, int level, float outline, int least_area)
{
    layer made = {.level = level};
    self->out_of_memory |= !easel_lift(self->easel, outline, &made.cutout);
    snprintf(made.name, sizeof made.name, "%s", name);
    for (char *mark; (mark = strchr(made.name, '?'));) *mark = side > 0 ? 'L' : 'R';
    made.hidden = strstr(name, "[blink]") || strstr(name, "[mouth]") || strstr(name, "[expr ") ||
                  strstr(name, "[pivot]") || strstr(name, "[mark ");
    made.blend = strstr(name, "[multiply]") ? DIO_LAYER_MULTIPLY
                 : strstr(name, "[add]")    ? DIO_LAYER_ADD
                                            : DIO_LAYER_NORMAL;

    bool wanted = area_of(&made.cutout.image) >= least_area;
    if (!wanted || !DIO_PUSH(self->layers, made)) {
        self->out_of_memory |= wanted;
        dio_image_free(&made.cutout.image);
        return false;
    }
    layer *layers = self->layers.items;
    size_t at = self->layers.count - 1;
    for (; at > 0 && layers[at - 1].level <= level; at--) layers[at] = layers[at - 1];
    layers[at] = made;
    return true;
}

bool keep(view *self, const char *name, float side, int level, float outline)
{
    return lift(self, name, side, level, outline, SLIVER_PIXELS);
}

void keep_state(view *self, const char *name, float side, int level, float outline)
{
    lift(self, name, side, level, outline, 1);
}

int main(int argc, char **argv)
{
    if (argc != 2 || *argv[1] == '-') {
        fputs("Usage: draw-keeper OUT.ora\n", stderr);
        return 2;
    }
    static const int pitches[PITCHES] = {0, PITCH_DEGREES, -PITCH_DEGREES};
    static view views[YAWS * PITCHES];
    dio_error err = {"out of memory"};
    easel board;
    bool done = easel_create(&board);
    for (int i = 0; done && i < YAWS * PITCHES; i++) {
        int yaw = i % YAWS * 360 / YAWS, pitch = pitches[i / YAWS];
        view *one = &views[i];
        int length = snprintf(one->name, sizeof one->name, "yaw %d", yaw);
        if (pitch) snprintf(one->name + length, sizeof one->name - length, " pitch %d", pitch);
        board.yaw = direction_of((float)yaw);
        board.pitch = direction_of((float)pitch);
        one->easel = &board;
        draw_body(one);
        draw_head(one);
        done = !one->out_of_memory;
    }
    done = done && save_ora(argv[1], views, YAWS * PITCHES, &err);
    if (!done) fprintf(stderr, "draw-keeper: %s\n", err.message);

    for (int i = 0; i < YAWS * PITCHES; i++) {
        for (size_t k = 0; k < views[i].layers.count; k++)
            dio_image_free(&views[i].layers.items[k].cutout.image);
        free(views[i].layers.items);
    }
    easel_destroy(&board);
    return !done;
}
