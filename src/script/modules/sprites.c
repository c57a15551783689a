/* Nodes' pictures, animations and masks. */
#include "script/module.h"

/* nodes, texture, the first cell's x, y, w and h, columns, rows */
static JSValue set_picture(const dio_call *call)
{
    const dio_argument *args = call->args;
    dio_picture picture = {{args[1].bits},
                           {args[2].number, args[3].number, args[4].number, args[5].number},
                           args[6].integer,
                           args[7].integer,
                           NULL};
    for (size_t i = 0; i < args[0].nodes.count; i++)
        dio_node_set_picture(call->world, args[0].nodes.items[i], &picture);
    return JS_UNDEFINED;
}

/* nodes, x, y, w, h */
static JSValue set_region(const dio_call *call)
{
    const dio_argument *args = call->args;
    dio_picture picture = {
        .cell = {args[1].number, args[2].number, args[3].number, args[4].number}};
    for (size_t i = 0; i < args[0].nodes.count; i++) {
        picture.texture = dio_node_picture(call->world, args[0].nodes.items[i]).texture;
        dio_node_set_picture(call->world, args[0].nodes.items[i], &picture);
    }
    return JS_UNDEFINED;
}

static JSValue texture_of(const dio_call *call)
{
    return JS_NewUint32(call->js, dio_node_picture(call->world, call->args[0].node).texture.id);
}

/* nodes, from, to (negative for the last frame), frames a second, loop */
static JSValue animate(const dio_call *call)
{
    const dio_argument *args = call->args;
    for (size_t i = 0; i < args[0].nodes.count; i++) {
        dio_node node = args[0].nodes.items[i];
        dio_picture picture = dio_node_picture(call->world, node);
        int last = DIO_MAX(picture.columns * picture.rows - 1, 0);
        dio_animation animation = {args[1].integer, args[2].integer < 0 ? last : args[2].integer,
                                   args[3].number, args[4].flag};
        if (dio_node_exists(call->world, node) && !dio_node_animate(call->world, node, &animation))
            return dio_throw(
                call->js, "RangeError",
                ".animate: frames %d to %d are not all in the picture, whose last is %d",
                animation.from, animation.to, last);
    }
    return JS_UNDEFINED;
}

static JSValue stop(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++) dio_node_animate(call->world, nodes.items[i], NULL);
    return JS_UNDEFINED;
}

static JSValue set_mask(const dio_call *call)
{
    dio_nodes nodes = call->args[0].nodes;
    for (size_t i = 0; i < nodes.count; i++)
        dio_node_set_mask(call->world, nodes.items[i], call->args[1].node, call->args[2].flag);
    return JS_UNDEFINED;
}

static const dio_native natives[] = {
    {"setPicture", "Nunnnnii", set_picture},
    {"setRegion", "Nnnnn", set_region},
    {"texture", "o", texture_of},
    {"animate", "Niinb", animate},
    {"stop", "N", stop},
    {"setMask", "Nob", set_mask},
    {0},
};

const dio_module dio_sprites_module = {.natives = natives};
