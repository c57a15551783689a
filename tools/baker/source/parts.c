#include "baker/source/parts.h"

#include <stdlib.h>

typedef struct reader {
    bake_turnaround *out;
    dio_error *err;
} reader;

static bool out_of_memory(const reader *in)
{
    return dio_fail(in->err, NULL, 0, "out of memory");
}

int bake_find_part(const bake_turnaround *self, const r2d_name *name)
{
    for (size_t i = 0; i < self->parts.count; i++)
        if (bake_same_name(&self->parts.items[i].name, name)) return (int)i;
    return R2D_NONE;
}

static int find_expression(const bake_turnaround *self, const r2d_name *name)
{
    for (size_t i = 0; i < self->expressions.count; i++)
        if (bake_same_name(&self->expressions.items[i], name)) return (int)i;
    return R2D_NONE;
}

static bool note_expression(const reader *in, const bake_label *label)
{
    bake_turnaround *out = in->out;
    if (!*label->expression.text) return true;
    int number = find_expression(out, &label->expression);
    if (number != R2D_NONE)
        return out->is_skin[number] == label->skin ||
               dio_fail(in->err, NULL, 0, "\"%s\" is both an expression and a skin",
                        label->expression.text);
    if (out->expressions.count == R2D_MAX_EXPRESSIONS)
        return dio_fail(in->err, NULL, 0, "there are more than %d expressions and skins",
                        R2D_MAX_EXPRESSIONS);
    out->is_skin[out->expressions.count] = label->skin;
    return DIO_PUSH(out->expressions, label->expression) || out_of_memory(in);
}

static bool note_part(const reader *in, bake_drawing *drawing)
{
    bake_turnaround *out = in->out;
    const bake_label *label = &drawing->label;
    drawing->part = bake_find_part(out, &label->part);
    if (drawing->part == R2D_NONE) {
        drawing->part = (int)out->parts.count;
        if (drawing->part == R2D_MAX_RIGS)
            return dio_fail(in->err, NULL, 0, "there are more than %d parts", R2D_MAX_RIGS);
        if (!DIO_PUSH(out->parts,
                      (bake_part){label->part, label->blend, R2D_NONE, .joint = R2D_NONE}))
            return out_of_memory(in);
    }
    bake_part *part = &out->parts.items[drawing->part];
    if (part->blend != label->blend)
        return dio_fail(in->err, NULL, 0, "has another blend mode than the part's other layers");
    part->pupil |= label->pupil, part->shadow |= label->shadow;
    return note_expression(in, label);
}

/* A tag on any layer of a part holds for all of them. */
static bool link_part(const reader *in, const r2d_name *name, const char *tag, int *link)
{
    if (!*name->text) return true;
    int other = bake_find_part(in->out, name);
    if (other == R2D_NONE)
        return dio_fail(in->err, NULL, 0, "[%s %s] names no part", tag, name->text);
    if (*link != R2D_NONE && *link != other)
        return dio_fail(in->err, NULL, 0, "another layer of the part has [%s %s]", tag,
                        in->out->parts.items[*link].name.text);
    *link = other;
    return true;
}

/* A part is carried by its joint or, without one, by the part that clips it. */
static bool check_circles(const reader *in, int first)
{
    const bake_part *parts = in->out->parts.items;
    int clip = first, carrier = first;
    for (size_t steps = 0; steps <= in->out->parts.count; steps++) {
        if (clip != R2D_NONE) clip = parts[clip].clip;
        if (carrier != R2D_NONE)
            carrier = parts[carrier].joint != R2D_NONE ? parts[carrier].joint : parts[carrier].clip;
    }
    return (clip == R2D_NONE && carrier == R2D_NONE) ||
           dio_fail(in->err, NULL, 0,
                    "the [clip] and [joint] tags from part \"%s\" on go round in a circle",
                    parts[first].name.text);
}

static bool link_parts(const reader *in, bake_drawing *drawing)
{
    bake_part *part = &in->out->parts.items[drawing->part];
    return link_part(in, &drawing->label.clip, "clip", &part->clip) &&
           link_part(in, &drawing->label.joint, "joint", &part->joint);
}

static bool check_links(const reader *in)
{
    bool clips[R2D_MAX_RIGS] = {0};
    for (int i = 0, masks = 0; i < (int)in->out->parts.count; i++) {
        int clip = in->out->parts.items[i].clip;
        if (!check_circles(in, i)) return false;
        if (clip == R2D_NONE || clips[clip]) continue;
        clips[clip] = true;
        if (++masks > R2D_MAX_MASKS)
            return dio_fail(in->err, NULL, 0, "more than %d parts clip others", R2D_MAX_MASKS);
    }
    return true;
}

static bool each_drawing(const reader *in, const bake_character *character,
                         bool (*step)(const reader *in, bake_drawing *drawing))
{
    for (size_t i = 0; i < character->frames.count; i++) {
        const bake_turnaround *frame = &character->frames.items[i];
        for (size_t k = 0; k < frame->drawings.count; k++)
            if (!step(in, &frame->drawings.items[k]))
                return bake_blame(&frame->drawings.items[k], in->err);
    }
    return true;
}

static bool share_parts(const reader *in, const bake_turnaround *first)
{
    bake_turnaround *out = in->out;
    bool shared = true;
    for (size_t i = 0; out != first && shared && i < first->parts.count; i++)
        shared = DIO_PUSH(out->parts, first->parts.items[i]);
    for (size_t i = 0; out != first && shared && i < first->expressions.count; i++) {
        shared = DIO_PUSH(out->expressions, first->expressions.items[i]);
        out->is_skin[i] = first->is_skin[i];
    }
    for (size_t i = 0; i < out->parts.count; i++)
        out->parts.items[i].in_view = DIO_TAKE(&out->arena, out->view_count, bake_drawing *);
    return (shared && !out->arena.failed) || out_of_memory(in);
}

static bool file_drawing(const reader *in, bake_drawing *drawing)
{
    bake_turnaround *out = in->out;
    int expression = find_expression(out, &drawing->label.expression);
    bake_series *series = bake_find_series(out, drawing->part, expression, drawing->label.state);
    if (!series) {
        bake_series added = {drawing->part, expression, drawing->label.state,
                             DIO_TAKE(&out->arena, out->view_count, bake_drawing *)};
        if (!added.in_view || !DIO_PUSH(out->series, added)) return out_of_memory(in);
        series = &out->series.items[out->series.count - 1];
    }
    if (series->in_view[drawing->view])
        return dio_fail(
            in->err, NULL, 0,
            "is in the view twice; put the layers of one part in a group with its name");
    bake_enlist(out, series, drawing);
    return true;
}

static bool file_frame(const reader *in)
{
    bake_turnaround *out = in->out;
    /* They are pointed to from here on, so they must not move when in-betweens are added. */
    size_t room = DIO_MIN((size_t)out->missing_views * out->drawings.count, R2D_MAX_PATCHES);
    if (!DIO_RESERVE(out->drawings, room)) return out_of_memory(in);
    for (size_t i = 0; i < out->drawings.count; i++)
        if (!file_drawing(in, &out->drawings.items[i]))
            return bake_blame(&out->drawings.items[i], in->err);
    for (size_t i = 0; i < out->marks.count; i++) {
        bake_drawing *mark = &out->marks.items[i];
        mark->part = bake_find_part(out, &mark->label.part);
        if (mark->part != R2D_NONE && out->parts.items[mark->part].in_view[mark->view]) continue;
        dio_fail(in->err, NULL, 0, "marks a part that is not in the view");
        return bake_blame(mark, in->err);
    }
    return true;
}

bool bake_check_count(const bake_character *character, dio_error *err)
{
    size_t drawn = 0, count = 0;
    for (size_t i = 0; i < character->frames.count; i++) {
        const bake_turnaround *frame = &character->frames.items[i];
        drawn += frame->drawings.count;
        count += frame->drawings.count + frame->missing_views * frame->series.count;
    }
    return count <= R2D_MAX_PATCHES ||
           dio_fail(err, NULL, 0, "has %zu drawings%s, and the limit is %d", count,
                    count > drawn ? " with the in-betweens" : "", R2D_MAX_PATCHES);
}

bool bake_sort_parts(bake_character *character, dio_error *err)
{
    bake_turnaround *frames = character->frames.items;
    const reader all = {frames, err};
    bool sorted = bake_check_count(character, err) && each_drawing(&all, character, note_part) &&
                  each_drawing(&all, character, link_parts) && check_links(&all);
    for (size_t i = 0; sorted && i < character->frames.count; i++) {
        const reader one = {&frames[i], err};
        sorted = share_parts(&one, frames) && file_frame(&one);
    }
    return sorted && bake_check_count(character, err);
}

static void warn_of_part(bake_turnaround *self, const bake_part *part)
{
    const bake_drawing *first = NULL;
    bool several = part->shadow;
    for (int view = 0; view < self->view_count; view++) {
        const bake_drawing *drawing = part->in_view[view];
        if (!drawing) continue;
        several |= first && first->view_name != drawing->view_name;
        if (!first || drawing->original == R2D_NONE) first = drawing;
        if (part->clip == R2D_NONE || drawing->original != R2D_NONE) continue;
        const bake_drawing *mask = self->parts.items[part->clip].in_view[view];
        if (!mask || mask->stacking > drawing->stacking)
            bake_warn(self,
                      "view \"%.80s\", layer \"%.120s\": does not show, since the part that clips "
                      "it is not below it",
                      drawing->view_name, drawing->layer_name);
    }
    if (first && !several && first->original == R2D_NONE)
        bake_warn(self, "part \"%s\" is only in view \"%.80s\"; is its name misspelt?",
                  part->name.text, first->view_name);
}

static void warn_of_series(bake_turnaround *self, const bake_series *series)
{
    const bake_drawing *some = NULL;
    int lacking = R2D_NONE;
    for (int view = self->view_count - 1; view >= 0; view--) {
        if (series->in_view[view]) some = series->in_view[view];
        if (!series->in_view[view] &&
            bake_find_drawing(self, series->part, R2D_NONE, BAKE_PLAIN, view))
            lacking = view;
    }
    if (some && lacking != R2D_NONE)
        bake_warn(self,
                  "view \"%s\" has no layer like \"%.120s\", so the part stays as it is there",
                  bake_name_view(self, lacking).text, some->layer_name);
}

void bake_warn_of_slips(bake_turnaround *frame)
{
    for (size_t i = 0; i < frame->parts.count; i++) warn_of_part(frame, &frame->parts.items[i]);
    for (size_t i = 0; i < frame->series.count; i++) warn_of_series(frame, &frame->series.items[i]);
}
