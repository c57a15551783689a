/* Figures that stand in an arch or a doorway. Such a one is in front of the far pier and behind the
 * near one, so it takes two turns: it is parted at the column where the middle of the wall is as
 * near as its foot, and each half counts as standing just outside the wall on its own side. */
#include "gfx/footprint.h"
#include "world/stage.h"

#include <diorama/math.h>

#define LEAST_SLANT 0.2F /* a wall that faces the camera has no near pier */
#define OUTSIDE 0.01F

static bool has_doorway(const dio_standing *it)
{
    return it->footprint && it->footprint->gap_left < it->footprint->gap_right && it->scale.x != 0;
}

static float middle_of(dio_footprint_knot knot)
{
    return (knot.front + knot.back) / 2;
}

/* The first of the figures, which are listed by their feet, that stands no farther back than y. */
static size_t first_from(const dio_stage *stage, float y)
{
    size_t low = 0, high = stage->figures.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (stage->standings.items[stage->figures.items[middle].turn].foot.y < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Returns how many figures it is the first to part. */
static size_t part_figures_in(dio_stage *stage, const dio_standing *wall)
{
    float ends[] = {wall->foot.x + wall->footprint->gap_left * wall->scale.x,
                    wall->foot.x + wall->footprint->gap_right * wall->scale.x};
    dio_footprint_knot left = dio_standing_at(wall, fminf(ends[0], ends[1]));
    dio_footprint_knot right = dio_standing_at(wall, fmaxf(ends[0], ends[1]));
    float slope = (middle_of(right) - middle_of(left)) / (right.x - left.x);
    if (!(fabsf(slope) >= LEAST_SLANT)) return 0;
    /* The gap is seen askew, so the ground under the arch goes on behind its piers. */
    float thickness = fmaxf(left.front - left.back, right.front - right.back);
    float askew = thickness / (2 * fabsf(slope));
    size_t parted = 0;
    for (size_t i = first_from(stage, fminf(left.back, right.back) - thickness);
         i < stage->figures.count; i++) {
        dio_figure *figure = &stage->figures.items[i];
        const dio_standing *it = &stage->standings.items[figure->turn];
        if (it->foot.y > fmaxf(left.front, right.front) + thickness) break;
        if (figure->is_parted || it->foot.x < left.x - askew || it->foot.x > right.x + askew ||
            it->elevation >= wall->elevation + wall->height * 0.85F)
            continue;
        dio_footprint_knot under = dio_standing_at(wall, it->foot.x);
        if (it->foot.y <= under.back || it->foot.y >= under.front) continue;
        figure->is_parted = true;
        figure->column = it->foot.x + (it->foot.y - middle_of(under)) / slope;
        figure->left_y = slope > 0 ? under.front + OUTSIDE : under.back - OUTSIDE;
        figure->right_y = slope > 0 ? under.back - OUTSIDE : under.front + OUTSIDE;
        parted++;
    }
    return parted;
}

static dio_standing half_of(dio_standing whole, dio_span span, float y)
{
    float left = dio_clamp(span.left, whole.bounds.x, whole.bounds.x + whole.bounds.w);
    float right = dio_clamp(span.right, whole.bounds.x, whole.bounds.x + whole.bounds.w);
    whole.bounds.x = left;
    whole.bounds.w = fmaxf(right - left, OUTSIDE);
    whole.foot.y = y;
    return whole;
}

/* Goes from the last turn back, so that the standings can move up in place. */
static bool add_turns(dio_frame *frame, size_t parted)
{
    dio_stage *stage = frame->stage;
    size_t count = frame->count + parted;
    stage->standings.count = frame->count;
    bool fits = DIO_RESERVE(stage->standings, parted) && DIO_RESERVE(stage->turns, count) &&
                DIO_RESERVE(stage->spans, count);
    stage->standings.count = 0;
    if (!fits) return false;
    const dio_span all = {0, frame->world->view.x};
    const dio_figure *figure = stage->figures.items + stage->figures.count;
    dio_standing *standings = stage->standings.items;
    for (size_t from = frame->count, to = count; from-- > 0;) {
        const dio_standing whole = standings[from];
        bool is_figure = figure > stage->figures.items && figure[-1].turn == from;
        figure -= is_figure;
        int turns = is_figure && figure->is_parted ? 2 : 1;
        for (int half = 0; half < turns; half++) {
            dio_span span = all;
            if (turns == 2) *(half ? &span.right : &span.left) = figure->column;
            stage->turns.items[--to] = frame->turns[from];
            stage->spans.items[to] = span;
            standings[to] =
                turns == 2 ? half_of(whole, span, half ? figure->left_y : figure->right_y) : whole;
        }
    }
    frame->turns = stage->turns.items;
    frame->spans = stage->spans.items;
    frame->count = count;
    return true;
}

bool dio_part_figures_in_doorways(dio_frame *frame)
{
    dio_stage *stage = frame->stage;
    const dio_standing *standings = stage->standings.items;
    size_t first = 0, parted = 0;
    while (first < frame->count && !has_doorway(&standings[first])) first++;
    if (first == frame->count) return true;
    stage->figures.count = 0;
    for (uint32_t i = 0; i < frame->count; i++)
        if (standings[i].bounds.w > 0 && !standings[i].footprint &&
            frame->turns[i].item <= DIO_ITEM_INDEX &&
            !DIO_PUSH(stage->figures, (dio_figure){.turn = i}))
            return false;
    for (size_t i = first; i < frame->count; i++)
        if (has_doorway(&standings[i])) parted += part_figures_in(stage, &standings[i]);
    return !parted || add_turns(frame, parted);
}

dio_rect dio_clip_to_span(const dio_frame *frame, dio_span span)
{
    return dio_draw_narrow_clip(
        frame->gfx, (dio_rect){span.left, 0, span.right - span.left, frame->world->view.y});
}
