/* The report: what was baked, and which matches an artist should look at first. It has no time or
 * path in it, since it goes into the file. */
#include "baker/doubts.h"
#include "baker/write.h"
#include "base/system.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct totals {
    int drawings, vertices, triangles, rank;
    const bake_drawing *worst;
    bake_axis worst_axis;
} totals;

static void count_drawing(totals *sum, const bake_drawing *drawing)
{
    sum->drawings++;
    sum->vertices += drawing->cage.vertex_count;
    sum->triangles += drawing->cage.triangle_count;
    sum->rank = DIO_MAX(sum->rank, drawing->cage.rank);
    for (bake_axis axis = BAKE_YAW; axis <= BAKE_PITCH; axis++)
        if (drawing->mismatch[axis] > (sum->worst ? sum->worst->mismatch[sum->worst_axis] : 0))
            sum->worst = drawing, sum->worst_axis = axis;
}

static totals count_part(const bake_turnaround *self, int part)
{
    totals sum = {0};
    for (size_t i = 0; i < self->drawings.count; i++)
        if (part == R2D_NONE || self->drawings.items[i].part == part)
            count_drawing(&sum, &self->drawings.items[i]);
    return sum;
}

static void write_summary(FILE *out, const bake_turnaround *self)
{
    totals all = count_part(self, R2D_NONE);
    fprintf(out, "canvas       %d x %d\nyaws        ", self->canvas_width, self->canvas_height);
    for (int i = 0; i < self->views.yaw_count; i++) fprintf(out, " %g", self->views.yaws[i]);
    fprintf(out, "\npitches     ");
    for (int i = 0; i < self->views.pitch_count; i++) fprintf(out, " %g", self->views.pitches[i]);
    fprintf(
        out,
        "\nmotion       Fourier order %d in yaw, Chebyshev order %d in pitch, SVD rank up to %d\n",
        self->yaw_order, self->pitch_order, all.rank);
    if (self->camera.pitch != 0)
        fprintf(out, "camera       looks down by %.0f degrees%s\n", self->camera.pitch,
                self->desc->has_pitch ? "" : ", judging by the drawings");
    fprintf(out, "matched      %s\n",
            self->camera.method == BAKE_BY_PARTS   ? "part by part"
            : self->camera.method == BAKE_AS_RIGID ? "as whole pictures of one rigid model"
                                                   : "as whole drawings, which agree only roughly");
    fprintf(out, "meshes       %zu parts, %d drawings, %d vertices, %d triangles\n",
            self->parts.count, all.drawings, all.vertices, all.triangles);
    fprintf(out, "atlas        %d x %d, at %g times the source's size\n", self->atlas.width,
            self->atlas.height, self->scale);
    for (int view = 0; view < self->view_count; view++)
        if (!self->drawn[view]) fprintf(out, "in-between   %s\n", bake_name_view(self, view).text);
    for (size_t i = 0; i < self->expressions.count; i++)
        fprintf(out, "expression   %s\n", self->expressions.items[i].text);
    for (size_t i = 0; i < self->parts.count; i++) {
        const bake_part *part = &self->parts.items[i];
        if (part->joint != R2D_NONE)
            fprintf(out, "joint        %s, on %s\n", part->name.text,
                    self->parts.items[part->joint].name.text);
    }
}

char *bake_write_report(const bake_character *character)
{
    const bake_turnaround *self = character->frames.items;
    dio_text_stream stream;
    FILE *out = dio_text_stream_open(&stream);
    if (!out) return NULL;
    write_summary(out, self);
    bake_write_doubts(out, character);
    fprintf(out, "\n%-24s %8s %9s %4s  %s\n", "part", "drawings", "triangles", "rank",
            "worst match (0 is perfect)");
    for (int part = 0; part < (int)self->parts.count; part++) {
        totals sum = count_part(self, part);
        fprintf(out, "%-24s %8d %9d %4d", self->parts.items[part].name.text, sum.drawings,
                sum.triangles, sum.rank);
        if (sum.worst)
            fprintf(out, "  %.2f, %s to %s", sum.worst->mismatch[sum.worst_axis],
                    bake_name_view(self, sum.worst->view).text,
                    bake_name_view(self, bake_step(self, sum.worst->view, sum.worst_axis, 1)).text);
        fputc('\n', out);
    }
    if (self->warnings.count) fprintf(out, "\nWarnings:\n%s", self->warnings.items);
    return dio_text_stream_close(&stream);
}
