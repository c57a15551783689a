/* Rigs and skinning. A rig comes as five doubles a bone: parent, length, angle, x and y. */
#include "script/module.h"

#include <diorama/rig.h>

#define FLOATS_PER_VERTEX 8

typedef struct rig_space {
    dio_bone bones[DIO_MAX_BONES];
    dio_bone_pose poses[DIO_MAX_BONES];
} rig_space;

static JSValue throw_mismatch(const dio_call *call)
{
    return dio_throw(call->js, "RangeError", "$.mesh: the arrays of a rig or part do not match");
}

/* From the first two arguments: the bones, and a turn for each. */
static bool read_rig(const dio_call *call, dio_rig *rig)
{
    rig_space *space = call->state;
    *rig = (dio_rig){space->bones, call->args[1].size / sizeof(double)};
    if (rig->count > DIO_MAX_BONES || call->args[0].size != 5 * call->args[1].size) return false;
    const double *in = call->args[0].bytes;
    for (size_t i = 0; i < rig->count; i++, in += 5)
        space->bones[i] = (dio_bone){(int)in[0], in[1], in[2], {in[3], in[4]}};
    return dio_rig_check(rig, NULL);
}

/* Gives x, y and angle for each bone. */
static JSValue pose(const dio_call *call)
{
    dio_rig rig;
    if (!read_rig(call, &rig)) return throw_mismatch(call);
    dio_bone_pose *poses = ((rig_space *)call->state)->poses;
    dio_rig_pose(&rig, call->args[1].bytes, poses);
    return dio_js_array(call->js, JS_TYPED_ARRAY_FLOAT64, poses, rig.count * sizeof *poses);
}

/* rig, turns (changed), chain, x, y, bend back, iterations, tolerance */
static JSValue reach(const dio_call *call)
{
    const dio_argument *args = call->args;
    dio_rig rig;
    if (!read_rig(call, &rig)) return throw_mismatch(call);
    dio_reach goal = {args[2].bytes,
                      args[2].size / sizeof(int),
                      {args[3].number, args[4].number},
                      args[5].flag,
                      args[6].integer,
                      args[7].number};
    dio_point tip;
    dio_error err;
    if (!dio_rig_reach(&rig, &goal, args[1].bytes, &tip, &err))
        return dio_throw(call->js, "RangeError", "$.mesh.ik: %s", err.message);
    return dio_js_numbers(call->js, "x y", (double[]){tip.x, tip.y});
}

/* rig, turns, influences, positions, texture coordinates, colours, indices, z, a work buffer with
 * room for every vertex, and one for the triangle list that results */
static JSValue skin(const dio_call *call)
{
    const dio_argument *args = call->args;
    const float *positions = args[3].bytes, *uv = args[4].bytes, *colors = args[5].bytes;
    const uint32_t *indices = args[6].bytes;
    size_t count = args[3].size / sizeof(dio_vec2), corners = args[6].size / sizeof *indices;
    dio_vertex *vertices = args[8].bytes;
    float *out = args[9].bytes;
    dio_rig rig;
    if (!read_rig(call, &rig) || args[2].size != count * sizeof(dio_influence) ||
        args[4].size != args[3].size || args[5].size != count * 3 * sizeof *colors ||
        args[8].size < count * sizeof *vertices ||
        args[9].size < corners * FLOATS_PER_VERTEX * sizeof *out)
        return throw_mismatch(call);

    for (size_t i = 0; i < count; i++)
        vertices[i] = (dio_vertex){.x = positions[2 * i], .y = positions[2 * i + 1]};
    if (rig.count) dio_rig_skin(&rig, args[1].bytes, args[2].bytes, vertices, count);
    for (size_t corner = 0; corner < corners; corner++, out += FLOATS_PER_VERTEX) {
        size_t i = indices[corner];
        if (i >= count) return throw_mismatch(call);
        const float *color = colors + 3 * i;
        float vertex[] = {vertices[i].x, vertices[i].y, (float)args[7].number,
                          uv[2 * i],     uv[2 * i + 1], color[0],
                          color[1],      color[2]};
        memcpy(out, vertex, sizeof vertex);
    }
    return JS_UNDEFINED;
}

static const dio_native natives[] = {
    {"pose", "BB", pose},
    {"reach", "BBBnnbin", reach},
    {"skin", "BBBBBBBnBB", skin},
    {0},
};

const dio_module dio_mesh_module = {natives, .state_size = sizeof(rig_space)};
