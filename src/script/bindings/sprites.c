/* What nodes look like: pictures, shapes, animation, colour and masks. */
#include "script/bindings/real2d.h"
#include "script/bindings/sheets.h"

#include <string.h>

static dio_value show(dio_call *call, const dio_picture *picture)
{
    DIO_EACH(node) dio_node_set_picture(call->world, node, picture);
    return call->self;
}

DIO_OPTIONS(grid, (texture, src), (integer, cols, DIO_AT_LEAST(1)),
            (integer, rows, DIO_AT_LEAST(1)), (number, cw), (number, ch));

/* One side of a grid, from its count of cells, a cell's size, or both. Zero is not given. */
static bool divide(dio_call *call, double side, const char *const names[2], int *count,
                   double *cell, bool has_cell)
{
    if (!has_cell) *cell = floor(side / DIO_MAX(*count, 1));
    if (*count && !DIO_READ(call, dio_number(*count), count, integer, names[0], DIO_RANGE(1, side)))
        return false;
    if (!DIO_READ(call, dio_number(*cell), cell, number, names[1], DIO_RANGE(1, side)))
        return false;
    if (!*count) *count = (int)(side / *cell);
    return true;
}

static dio_value show_grid(dio_call *call, grid it)
{
    if (!it.has.src) it.src = dio_node_picture(call->world, call->node).texture;
    if (!it.has.src && !dio_node_exists(call->world, call->node)) return call->self;
    dio_vec2 size = dio_texture_size(call->gfx, it.src);
    if (size.x <= 0)
        return dio_throw(call, DIO_TYPE_ERROR, "src must be given, as the node has no picture");
    if (!divide(call, size.x, (const char *const[]){"cols", "cw"}, &it.cols, &it.cw, it.has.cw) ||
        !divide(call, size.y, (const char *const[]){"rows", "ch"}, &it.rows, &it.ch, it.has.ch))
        return DIO_UNDEFINED;
    return show(call,
                &(dio_picture){it.src, {0, 0, it.cw, it.ch}, .columns = it.cols, .rows = it.rows});
}

DIO_BINDING(set_frames, (grid, sheet))
{
    return show_grid(call, a->sheet);
}

static bool is_sheet(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strlen(dot) == 5 && (dot[1] | 32) == 'j' && (dot[2] | 32) == 's' &&
           (dot[3] | 32) == 'o' && (dot[4] | 32) == 'n';
}

static dio_value show_atlas(dio_call *call, const dio_atlas *atlas)
{
    if (atlas) DIO_EACH(node) dio_node_set_atlas(call->world, node, atlas);
    return call->self;
}

DIO_BINDING(set_sprite, (value, picture))
{
    grid cells;
    const char *path = "";
    dio_picture picture = {.columns = 1, .rows = 1};
    if (dio_is_array(call, a->picture))
        return show_atlas(call, dio_script_loose_atlas(call, a->picture));
    if (a->picture.type == DIO_TYPE_OBJECT)
        return DIO_READ(call, a->picture, &cells, grid, "the sheet") ? show_grid(call, cells)
                                                                     : DIO_UNDEFINED;
    if (a->picture.type == DIO_TYPE_STRING &&
        DIO_READ(call, a->picture, &path, text, "the picture") && is_sheet(path))
        return show_atlas(call, dio_script_atlas(call, path));
    if (!DIO_READ(call, a->picture, &picture.texture, texture, "the picture", DIO_NULLABLE))
        return DIO_UNDEFINED;
    dio_vec2 size = dio_texture_size(call->gfx, picture.texture);
    picture.cell = (dio_rect){0, 0, size.x, size.y};
    return show(call, &picture);
}

DIO_BINDING(get_sprite)
{
    dio_texture texture = dio_node_picture(call->world, call->node).texture;
    return texture.id ? dio_number(texture.id) : DIO_UNDEFINED;
}

DIO_BINDING(set_frame, (value, frame))
{
    const char *name;
    if (a->frame.type == DIO_TYPE_STRING)
        return DIO_READ(call, a->frame, &name, text, "frame") ? dio_show_named_frame(call, name)
                                                              : DIO_UNDEFINED;
    dio_value self = dio_set_field.run(call);
    DIO_EACH(node) if (!dio_failed(call)) dio_r2d_seek(call, node, a->frame.number);
    return self;
}

DIO_BINDING(get_frame)
{
    dio_real2d_pose pose = dio_node_real2d(call->world, call->node).pose;
    return pose.clip ? dio_number(floorf(pose.frame)) : dio_get_field.run(call);
}

DIO_TUPLE(texels, (number, x), (number, y), (number, w, DIO_AT_LEAST(0)),
          (number, h, DIO_AT_LEAST(0)));

DIO_BINDING(set_region, (texels, region, DIO_SPREAD))
{
    dio_picture picture = {.cell = {a->region.x, a->region.y, a->region.w, a->region.h}};
    DIO_EACH(node)
    {
        picture.texture = dio_node_picture(call->world, node).texture;
        dio_node_set_picture(call->world, node, &picture);
    }
    return call->self;
}

DIO_OPTIONS(animation, (integer, from, DIO_AT_LEAST(0)), (integer, to, DIO_AT_LEAST(0)),
            (number, speed, DIO_DEFAULT(10), DIO_AT_LEAST(0)), (flag, loop, DIO_DEFAULT(true)));

DIO_BINDING(animate, (animation, options))
{
    DIO_EACH(node)
    {
        dio_picture picture = dio_node_picture(call->world, node);
        int last = DIO_MAX(picture.columns * picture.rows - 1, 0);
        dio_animation it = {a->options.from, a->options.has.to ? a->options.to : last,
                            a->options.speed, a->options.loop};
        if (dio_node_exists(call->world, node) && !dio_node_animate(call->world, node, &it))
            return dio_throw(call, DIO_RANGE_ERROR,
                             "frames %d to %d are not all in the picture, whose last is %d",
                             it.from, it.to, last);
    }
    return call->self;
}

DIO_BINDING(stop_animation)
{
    DIO_EACH(node) dio_node_animate(call->world, node, NULL);
    return call->self;
}

static dio_value set_all(dio_call *call, dio_field field, double value)
{
    DIO_EACH(node) dio_node_set(call->world, node, field, value);
    return call->self;
}

DIO_BINDING(set_color, (color, color))
{
    return set_all(call, DIO_NODE_COLOR, a->color);
}

DIO_BINDING(get_color)
{
    double color = dio_node_get(call->world, call->node, DIO_NODE_COLOR);
    return isnan(color) ? DIO_UNDEFINED : DIO_WRITE(call, color, &(dio_color){(dio_color)color});
}

DIO_BINDING(set_blend, (blend, mode))
{
    return set_all(call, DIO_NODE_BLEND, a->mode);
}

DIO_BINDING(get_blend)
{
    double mode = dio_node_get(call->world, call->node, DIO_NODE_BLEND);
    return isnan(mode) ? DIO_UNDEFINED : DIO_WRITE(call, blend, &(int){(int)mode});
}

DIO_BINDING(set_shown)
{
    return set_all(call, DIO_NODE_VISIBLE, call->data);
}

DIO_BINDING(set_radius, (number, value, DIO_AT_LEAST(0)))
{
    set_all(call, DIO_NODE_WIDTH, a->value * 2);
    return set_all(call, DIO_NODE_HEIGHT, a->value * 2);
}

DIO_BINDING(get_radius)
{
    return dio_number_if_set(dio_node_get(call->world, call->node, DIO_NODE_WIDTH) / 2);
}

DIO_OPTIONS(mask_options, (flag, outside));

DIO_BINDING(set_mask, (node, mask, DIO_NULLABLE), (mask_options, options))
{
    DIO_EACH(node) dio_node_set_mask(call->world, node, a->mask, a->options.outside);
    return call->self;
}

DIO_BINDING(make_glow)
{
    set_all(call, DIO_NODE_BLEND, DIO_BLEND_ADD);
    set_all(call, DIO_NODE_WIDTH, 128);
    return set_all(call, DIO_NODE_HEIGHT, 128);
}

static const dio_member members[] = {
    {"<sprite>", .data = DIO_NODE_BOX},
    {"<rect>", .data = DIO_NODE_BOX},
    {"<circle>", .data = DIO_NODE_ELLIPSE},
    {"<glow>", .call = &make_glow, .data = DIO_NODE_GLOW},

    {".sprite", .call = &set_sprite, .get = &get_sprite, .form = DIO_ATTRIBUTE},
    {".src", .call = &set_sprite, .get = &get_sprite, .form = DIO_PROPERTY},
    {".frames", .call = &set_frames},
    {".frame", &set_frame, &get_frame, DIO_ATTRIBUTE, .data = DIO_NODE_FRAME},
    {".region", .call = &set_region},
    {".animate", .call = &animate},
    {".stopAnim", .call = &stop_animation},
    {".playing", DIO_FLAG_FIELD(DIO_NODE_PLAYING), .form = DIO_ATTRIBUTE},

    {".color", .call = &set_color, .get = &get_color, .form = DIO_ATTRIBUTE},
    {".alpha", DIO_FIELD(DIO_NODE_ALPHA), .form = DIO_ATTRIBUTE},
    {".opacity", DIO_FIELD(DIO_NODE_ALPHA), .form = DIO_PROPERTY},
    {".blend", .call = &set_blend, .get = &get_blend, .form = DIO_ATTRIBUTE},
    {".visible", DIO_FLAG_FIELD(DIO_NODE_VISIBLE), .form = DIO_ATTRIBUTE},
    {".show", .call = &set_shown, .data = true},
    {".hide", .call = &set_shown, .data = false},
    {".mask", .call = &set_mask},

    {".radius", .call = &set_radius, .get = &get_radius, .form = DIO_ATTRIBUTE},
    {".r", .call = &set_radius, .get = &get_radius, .form = DIO_PROPERTY},
    {".cornerRadius", DIO_FIELD(DIO_NODE_CORNER_RADIUS), .form = DIO_PROPERTY},
    {".outline", DIO_FIELD(DIO_NODE_OUTLINE), .form = DIO_PROPERTY},
    {0},
};

const dio_module dio_sprites_module = {.members = members};
