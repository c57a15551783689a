/* How the pin editor looks. */
#include "viewer/panel.h"
#include "viewer/pin_editor.h"

#include <diorama/draw.h>
#include <diorama/math.h>

#include <stdlib.h>

#define PANE_COLOR DIO_RGB(78, 90, 122)
#define BUTTON_COLOR DIO_RGB(54, 62, 90)
#define FADED DIO_RGBA(255, 255, 255, 70)
#define PIN_RADIUS 7.0F

static const dio_color pin_colors[] = {
    DIO_RGB(255, 197, 49),  DIO_RGB(255, 90, 200), DIO_RGB(70, 240, 120), DIO_RGB(255, 130, 50),
    DIO_RGB(180, 150, 255), DIO_RGB(60, 220, 255), DIO_RGB(255, 90, 90),
};

static int farthest_first(const void *first, const void *second)
{
    const bake_drawing *a = first, *b = second;
    return (a->stacking > b->stacking) - (a->stacking < b->stacking);
}

static dio_texture upload(dio_gfx *gfx, const dio_image *image, dio_error *err)
{
    return dio_texture_create(gfx, &(dio_texture_desc){image->width, image->height, image->pixels},
                              err);
}

static dio_texture upload_view(dio_gfx *gfx, const bake_turnaround *frame, int view, dio_error *err)
{
    DIO_ARRAY(bake_drawing) layers = {0};
    dio_cutout whole = {0};
    bool made = bake_new_cutout(
        (bake_bounds){0, 0, (int)ceilf(frame->size.x), (int)ceilf(frame->size.y)}, &whole);
    for (size_t i = 0; made && i < frame->parts.count; i++) {
        const bake_drawing *drawing = frame->parts.items[i].in_view[view];
        if (drawing && !*drawing->label.expression.text) made = DIO_PUSH(layers, *drawing);
    }
    if (layers.count) qsort(layers.items, layers.count, sizeof *layers.items, farthest_first);
    for (size_t i = 0; made && i < layers.count; i++)
        dio_cutout_blend(&whole, &layers.items[i].cutout, &(dio_layer){.opacity = 1});
    dio_fail(err, NULL, 0, "out of memory");
    dio_texture texture = made ? upload(gfx, &whole.image, err) : (dio_texture){0};
    dio_image_free(&whole.image);
    free(layers.items);
    return texture;
}

static bool refresh(pin_editor *self, dio_gfx *gfx, dio_error *err)
{
    const pin_board *board = &self->board;
    for (int side = 0; side < 2; side++) {
        dio_texture_destroy(gfx, self->wholes[side]);
        dio_texture_destroy(gfx, self->parts[side]);
        self->wholes[side] =
            upload_view(gfx, &board->art.frames.items[board->frame], board->ends[side]->view, err);
        self->parts[side] = upload(gfx, &board->ends[side]->cutout.image, err);
        if (!self->wholes[side].id || !self->parts[side].id) return false;
    }
    self->stale = false;
    return true;
}

static void label(dio_font *font, const char *text, dio_vec2 middle, float size, dio_color color)
{
    dio_draw_text(font, &(dio_text){text, middle, {0.5F, 0.5F}, .size = size, .color = color});
}

static void draw_choice(const pin_editor *self, dio_gfx *gfx, dio_font *font, pin_choice choice,
                        const char *text, bool has_others)
{
    dio_rect back = pin_editor_arrow(self, choice, -1), on = pin_editor_arrow(self, choice, 1);
    dio_rect bar = {back.x, back.y, on.x + on.w - back.x, back.h};
    dio_draw_shape(gfx, &(dio_shape){.position = {bar.x, bar.y},
                                     .size = {bar.w, bar.h},
                                     .color = BUTTON_COLOR,
                                     .corner_radius = 5});
    dio_draw_clip(gfx, &(dio_rect){back.x + back.w, bar.y, on.x - back.x - back.w, bar.h});
    label(font, text, (dio_vec2){bar.x + bar.w / 2, bar.y + bar.h / 2}, 13,
          has_others ? TEXT_COLOR : DIM_COLOR);
    dio_draw_clip(gfx, NULL);
    for (int i = 0; i < 2 && has_others; i++) {
        dio_rect box = i ? on : back;
        label(font, i ? "\u25b6" : "\u25c0", (dio_vec2){box.x + box.w / 2, box.y + box.h / 2}, 13,
              is_inside(self->mouse, box) ? ACCENT_COLOR : TEXT_COLOR);
    }
}

static void draw_choices(const pin_editor *self, dio_gfx *gfx, dio_font *font)
{
    const pin_board *board = &self->board;
    const bake_turnaround *rest = board->art.frames.items;
    draw_choice(self, gfx, font, PIN_VIEWS,
                dio_path_format("%s to %s", bake_name_view(rest, board->ends[0]->view).text,
                                bake_name_view(rest, board->ends[1]->view).text)
                    .text,
                true);
    draw_choice(self, gfx, font, PIN_PART, dio_path_format("Part: %s", board->place.part.text).text,
                rest->parts.count > 1);
    dio_disk_path frame =
        dio_path_format("%s, frame %d", board->place.clip.text, board->place.frame);
    draw_choice(self, gfx, font, PIN_FRAME, *board->place.clip.text ? frame.text : "At rest",
                board->art.clips.count > 0);
}

static void draw_picture(const pin_editor *self, dio_gfx *gfx, int side, dio_texture texture,
                         dio_vec2 corner, dio_color tint)
{
    dio_vec2 size = dio_texture_size(gfx, texture), from = pin_editor_to_window(self, side, corner);
    dio_vec2 to =
        pin_editor_to_window(self, side, (dio_vec2){corner.x + size.x, corner.y + size.y});
    dio_draw_sprite(gfx, &(dio_sprite){texture, .position = from,
                                       .size = {to.x - from.x, to.y - from.y}, .tint = tint,
                                       .paint.filter = self->board.art.pixel_art.width
                                                           ? DIO_FILTER_NEAREST
                                                           : DIO_FILTER_LINEAR});
}

/* A ring, so that the point itself stays in sight. */
static void draw_pin(dio_gfx *gfx, dio_vec2 at, dio_color color, bool lifted)
{
    float across = 2 * PIN_RADIUS + (lifted ? 8 : 0);
    for (int i = 0; i < 2; i++) {
        float rim = i ? 0 : 1.25F;
        dio_draw_shape(gfx, &(dio_shape){DIO_SHAPE_ELLIPSE,
                                         at,
                                         {across + 2 * rim, across + 2 * rim},
                                         {0.5F, 0.5F},
                                         .color = i ? color : DIO_BLACK,
                                         .outline = 2.5F + 2 * rim});
        dio_draw_circle(gfx, at, 1 + rim, i ? color : DIO_BLACK);
    }
}

static void draw_view(const pin_editor *self, dio_gfx *gfx, dio_font *font, int side)
{
    const dio_cutout *part = &self->board.ends[side]->cutout;
    draw_picture(self, gfx, side, self->wholes[side], (dio_vec2){0}, FADED);
    draw_picture(self, gfx, side, self->parts[side], (dio_vec2){(float)part->x, (float)part->y},
                 DIO_WHITE);
    size_t lifted = self->held, shown = 0;
    int hovered_side;
    if (self->hand != PIN_DRAGGING && !pin_editor_hovered(self, &lifted, &hovered_side))
        lifted = SIZE_MAX;
    for (size_t i = 0; i < self->board.pins.count; i++) {
        dio_vec2 at[2];
        if (!pin_board_find(&self->board, i, at)) continue;
        dio_vec2 place = pin_editor_to_window(self, side, at[side]);
        dio_color color = pin_colors[shown++ % DIO_COUNT(pin_colors)];
        draw_pin(gfx, place, color, i == lifted);
        for (int back = 1; back >= 0; back--)
            label(font, dio_path_format("%zu", i + 1).text,
                  (dio_vec2){place.x + 2 * PIN_RADIUS + (float)back,
                             place.y - 2 * PIN_RADIUS + (float)back},
                  13, back ? DIO_BLACK : color);
    }
    if (self->hand != PIN_PLACING) return;
    dio_vec2 anchor = pin_editor_to_window(self, self->side, self->anchor);
    dio_color color = pin_colors[shown % DIO_COUNT(pin_colors)];
    dio_rect pane = pin_editor_pane(self, side);
    /* In a level turn a point keeps its height. */
    dio_draw_rect(gfx, (dio_rect){pane.x, anchor.y, pane.w, 1}, FADED);
    draw_pin(gfx, side == self->side ? anchor : self->mouse, color, true);
}

bool pin_editor_draw(pin_editor *self, dio_gfx *gfx, dio_font *font, dio_error *err)
{
    if (self->stale && !refresh(self, gfx, err)) return false;
    dio_draw_rect(gfx, self->area, PANEL_COLOR);
    draw_choices(self, gfx, font);
    dio_real2d_pose pose = pin_editor_pose(self);
    for (int pane = 0; pane < PIN_PANES; pane++) {
        dio_rect box = pin_editor_pane(self, pane);
        const bake_drawing *end = pane == PIN_TURN_PANE ? NULL : self->board.ends[pane];
        dio_disk_path caption =
            end ? dio_path_format("%s%s",
                                  bake_name_view(self->board.art.frames.items, end->view).text,
                                  end->original == R2D_NONE ? "" : ", mirrored")
                : dio_path_format("Baked, at yaw %.0f: drag to turn",
                                  bake_wrap_yaw(pose.yaw * 180 / DIO_PI));
        label(font, caption.text, (dio_vec2){box.x + box.w / 2, box.y - 13}, 13, DIM_COLOR);
        dio_draw_rect(gfx, box, PANE_COLOR);
        dio_draw_clip(gfx, &box);
        if (end) draw_view(self, gfx, font, pane);
        dio_draw_clip(gfx, NULL);
    }
    return true;
}
