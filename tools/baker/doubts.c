#include "baker/doubts.h"

#include "baker/cage.h"
#include "baker/pairs.h"
#include "baker/windows.h"

#include <diorama/file.h>

#define UNLIKE 1.0F    /* ghosting, with which two drawings have little in common */
#define ROUGH 0.3F     /* and with which pieces are worth a look */
#define PIN_SLACK 0.1F /* of the source's pixels, or of the working ones if those are larger */

enum { NAMED_PARTS = 4 };

/* The parts that are cut between two views, worst first, each by its drawing in the first view. */
typedef struct suspects {
    const bake_drawing *drawings[R2D_MAX_RIGS];
    int count, frame_count, frame; /* how many frames cut there, and the worst, whose these are */
} suspects;

static suspects find_suspects(const bake_turnaround *frame, int view, bake_axis axis)
{
    suspects found = {0};
    int next = bake_step(frame, view, axis, 1);
    for (size_t part = 0; part < frame->parts.count && next != R2D_NONE; part++) {
        bake_drawing *const *in_view = frame->parts.items[part].in_view;
        if (!in_view[view] || !in_view[next] || frame->parts.items[part].shadow ||
            !((in_view[view]->piece && in_view[view]->mismatch[axis] > ROUGH) ||
              bake_is_cut(&in_view[view]->windows[axis], 1)))
            continue;
        int at = found.count++;
        for (; at > 0 && found.drawings[at - 1]->mismatch[axis] < in_view[view]->mismatch[axis];
             at--)
            found.drawings[at] = found.drawings[at - 1];
        found.drawings[at] = in_view[view];
    }
    return found;
}

static suspects find_worst(const bake_character *character, int view, bake_axis axis)
{
    suspects worst = {0};
    int frames = 0;
    for (size_t i = 0; i < character->frames.count; i++) {
        suspects found = find_suspects(&character->frames.items[i], view, axis);
        if (!found.count) continue;
        if (!frames++ || found.drawings[0]->mismatch[axis] > worst.drawings[0]->mismatch[axis])
            worst = found, worst.frame = (int)i;
    }
    worst.frame_count = frames;
    return worst;
}

static dio_point angles_after(const bake_turnaround *frame, const bake_drawing *drawing,
                              bake_axis axis)
{
    double angles[2] = {bake_angle(frame, drawing->view, BAKE_YAW),
                        bake_angle(frame, drawing->view, BAKE_PITCH)};
    angles[axis] += bake_handover(frame, drawing, axis, 1);
    return (dio_point){fmod(angles[BAKE_YAW], 360), angles[BAKE_PITCH]};
}

static bool write_leg(FILE *out, const bake_character *character, int view, bake_axis axis)
{
    suspects worst = find_worst(character, view, axis);
    if (!worst.count) return false;
    const bake_turnaround *frame = &character->frames.items[worst.frame];
    float ghosting = worst.drawings[0]->mismatch[axis];
    fprintf(out, "%s and %s %s (%.2f) in", bake_name_view(frame, view).text,
            bake_name_view(frame, bake_step(frame, view, axis, 1)).text,
            ghosting >= UNLIKE ? "have little in common" : "match only roughly", ghosting);
    for (int i = 0; i < DIO_MIN(worst.count, NAMED_PARTS); i++)
        fprintf(out, "%s \"%s\"", i ? "," : "",
                frame->parts.items[worst.drawings[i]->part].name.text);
    if (worst.count > NAMED_PARTS) fprintf(out, " and %d more", worst.count - NAMED_PARTS);
    dio_point angles = angles_after(frame, worst.drawings[0], axis);
    fprintf(out, ", so %sthe turn cuts at %s %.1f",
            worst.drawings[0]->piece ? "each is split into pieces that fill the other's gaps, and "
                                     : "",
            axis == BAKE_YAW ? "yaw" : "pitch", axis == BAKE_YAW ? angles.x : angles.y);
    if (character->frames.count > 1)
        fprintf(out, " (in %d of %zu frames; the worst is %s)", worst.frame_count,
                character->frames.count, frame->name ? frame->name : "the first");
    fprintf(out, ".\n");
    return true;
}

/* The nearest drawing that a mark belongs to, or else the plainest of its part. */
static const bake_drawing *holder_of(const bake_turnaround *frame, const bake_drawing *mark)
{
    for (size_t i = frame->drawings.count; i--;)
        if (bake_is_mark_of(mark, &frame->drawings.items[i])) return &frame->drawings.items[i];
    return frame->parts.items[mark->part].in_view[mark->view];
}

/* How far apart the ends of a pin are at the hand-over, in canvas pixels. */
static float miss_of(const bake_turnaround *frame, const bake_drawing *mark, bake_axis axis)
{
    const bake_drawing *twin = mark->twins[axis][1];
    if (!twin) return 0;
    const bake_drawing *first = holder_of(frame, mark), *second = holder_of(frame, twin);
    dio_point angles = angles_after(frame, first, axis);
    return dio_vec2_distance(
        bake_place_point(frame, &first->cage, angles.x, angles.y, mark->centre),
        bake_place_point(frame, &second->cage, angles.x, angles.y, twin->centre));
}

static dio_disk_path name_mark(const bake_drawing *mark)
{
    return dio_path_format(mark->is_pin ? "pin %s" : "landmark \"%s\"", mark->label.mark.text);
}

static void warn_of_pin(bake_character *character, const bake_turnaround *frame,
                        const bake_drawing *mark, bake_axis axis)
{
    float miss = miss_of(frame, mark, axis);
    if (!mark->rivals[axis] && miss <= PIN_SLACK * fmaxf(frame->scale, 1)) return;
    dio_disk_path fault =
        mark->rivals[axis]
            ? dio_path_format("is left out, since it crosses %s",
                              name_mark(mark->rivals[axis]).text)
            : dio_path_format(
                  "misses by %.1f pixels: it is off the drawing, or the mesh would have to fold",
                  miss / frame->scale);
    bake_warn(character->frames.items, "%s %s (\"%s\" from %s to %s%s%s)", name_mark(mark).text,
              fault.text, frame->parts.items[mark->part].name.text,
              bake_name_view(frame, mark->view).text,
              bake_name_view(frame, bake_step(frame, mark->view, axis, 1)).text,
              frame->name ? ", " : "", frame->name ? frame->name : "");
}

void bake_warn_of_pins(bake_character *character)
{
    const bake_turnaround *first = character->frames.items;
    for (const bake_turnaround *frame = first; frame < first + character->frames.count; frame++)
        for (size_t i = 0; i < 2 * frame->marks.count; i++)
            warn_of_pin(character, frame, &frame->marks.items[i / 2], i % 2);
}

void bake_write_doubts(FILE *out, const bake_character *character)
{
    const bake_turnaround *first = character->frames.items;
    fprintf(out, "\nDoubtful matches:\n");
    bool any = false;
    for (int leg = 0; leg < 2 * first->view_count; leg++)
        any |= write_leg(out, character, leg / 2, leg % 2);
    fputs(any ? "A cut shows less with pins on what jumps, or with a view drawn in between.\n"
              : "None.\n",
          out);
}
