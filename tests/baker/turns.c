#include "turns.h"

#include "art.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

baked bake_desc_of(bake_desc desc)
{
    bake_result result = oven_bake(desc);
    baked made = {.character = dio_real2d_decode(result.bytes, result.size, desc.path, NULL)};
    assert_non_null(made.character);
    snprintf(made.report, sizeof made.report, "%s", result.report);
    bake_result_free(&result);
    return made;
}

void paint_turn(void (*paint)(double yaw), int step)
{
    art_begin(SOURCE, SIDE, SIDE);
    for (int yaw = 0; yaw < 360; yaw += step) {
        art_open_view(yaw, 0);
        paint(yaw);
        art_close();
    }
    art_end();
}

baked bake_turn(void (*paint)(double yaw), int step)
{
    paint_turn(paint, step);
    return bake_desc_of((bake_desc){.path = SOURCE});
}

double number_after(const char *report, const char *words)
{
    const char *found = strstr(report, words);
    if (!found) fail_msg("the report lacks \"%s\":\n%s", words, report);
    return found ? strtod(found + strlen(words), NULL) : 0;
}

stain find_at(const baked *made, double yaw, dio_color color)
{
    return oven_find(made->character, (dio_real2d_pose){.yaw = DEGREES(yaw)}, color);
}
