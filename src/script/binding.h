/* How to write a module of `$`.
 *
 * A module is bindings/NAME.c, which the build finds by itself, and its names in types/NAME.d.ts,
 * which a test holds to the real ones. It knows no JavaScript engine: see host.h.
 *
 *     DIO_WORDS(ease, "linear", "smooth");
 *     DIO_OPTIONS(shake_options, (ease, ease), (number, rate, DIO_DEFAULT(30), DIO_RANGE(1, 60)));
 *
 *     DIO_BINDING(shake, (number, amount), (ms, ms, DIO_DEFAULT(300)), (shake_options, options))
 *     {
 *         DIO_EACH(node) start_shake(call->world, node, a->amount, a->ms, a->options.rate);
 *         return call->self;
 *     }
 *
 *     static const dio_member members[] = {{".shake", .call = &shake}, {0}};
 *     const dio_module dio_NAME_module = {.members = members};
 *
 * A binding's body gets `call`, and in `a` its arguments, checked and with their defaults filled
 * in; `a->has.ms` tells whether one was given. Messages, suggestions and the refusal of unknown
 * options all come from the table. table.h lists the kinds of argument, and value.h what a binding
 * can do with values. Logic belongs in the public C API, and state for a node in a component of the
 * world. Nothing is static: a process may run many scripts.
 *
 * What is better said in JavaScript goes in bindings/NAME.js:
 *
 *     export default (native) => ({ async sequence(steps) { ... native.wait(ms) ... } });
 *
 * DIO_SCRIPTED(sequence, (array, steps)); in place of a DIO_BINDING makes that function a member.
 * Members named "native.NAME" are the other way round: only that file sees them. */
#ifndef DIO_SCRIPT_BINDING_H
#define DIO_SCRIPT_BINDING_H

#include "base/array.h"

#include "script/runtime.h"
#include "script/table.h"

#include <diorama/folder.h>
#include <diorama/math.h>

/* `name` says where a member goes:
 *     "$.camera.at"  on `$`, or likewise on `engine`
 *     "$.ui."        with no binding: only makes sure that `$.ui` exists
 *     ".at"          on selections
 *     "<rect>"       a tag. `data` is its dio_node_shape. `call`, if any, runs on the new node
 *                    before its attributes are set, and may take one DIO_OPTIONS argument: the
 *                    attributes that are its own. call->args[0] is the object of all of them.
 *     "ticks"        an export of the module that games import as 'diorama:NAME'
 *     "Voice.stop"   on the objects that dio_instance(call, "Voice", handle) makes */
struct dio_member {
    const char *name;
    const dio_binding *call; /* of a property, the setter */
    const dio_binding *get;  /* takes over when there are no arguments */
    enum {
        DIO_METHOD,
        DIO_ATTRIBUTE, /* a method of selections that is also set by {name: v}, .attr and = */
        DIO_PROPERTY,  /* read and set without a call; on selections it is an attribute too */
    } form;
    int data;            /* call->data, for bindings that serve several members */
    const char *tag;     /* the only tag whose nodes it takes */
    const char *instead; /* with `get` alone: the member that sets it, for the error */
};

/* For a node's field, as `data`: {".alpha", DIO_FIELD(DIO_NODE_ALPHA), .form = DIO_ATTRIBUTE}. */
#define DIO_FIELD(field) .call = &dio_set_field, .get = &dio_get_field, .data = (field)
#define DIO_FLAG_FIELD(field) .call = &dio_set_flag, .get = &dio_get_flag, .data = (field)
extern const dio_binding dio_set_field, dio_get_field, dio_set_flag, dio_get_flag;

/* Hooks fail as bindings do, by dio_throw. */
typedef void dio_hook(dio_call *call);

/* Any member may be zero. Promises settle at each blank line of a tick. */
typedef struct dio_module {
    const dio_member *members; /* ends with {0} */
    const char *const *events; /* that it emits, so that slips can be told; ends with NULL */
    size_t state_size;         /* of call->state, which starts zeroed */
    /* Hooks run by ascending order, and then by the module's name. Where it matters: draw -30,
     * scenes -20, time -10, input 10, tweens 20, ui 30, actors 40. */
    int order;

    dio_hook *open;  /* every module's state exists by now, and no JavaScript has run */
    dio_hook *start; /* after the main script, before $.ready */

    dio_hook *tick; /* the clock has advanced */

    dio_hook *update; /* before $.update */

    dio_hook *stepped; /* after dio_world_step */

    dio_hook *render;  /* in a frame, before $.render */
    dio_hook *frame;   /* after $.render */
    dio_hook *draw;    /* when nothing more may be queued, before the world is drawn, if it is */
    dio_hook *overlay; /* after the world is drawn */

    dio_hook *exit; /* after $.exit */
    /* In reverse order, after the world is destroyed. Also if `open` failed or never ran. */
    dio_hook *close;
} dio_module;

struct dio_call {
    dio_script *script;
    dio_world *world;
    dio_gfx *gfx;
    void *state;      /* the module's */
    const char *name; /* the member's, which starts its errors; NULL in a hook */
    int data;         /* the member's */
    dio_value self;   /* return it to chain */
    dio_nodes nodes;  /* of a selection; some may have been removed */
    dio_node node;    /* the first of them, or zero */
    uint32_t handle;  /* of an instance */
    const dio_value *args;
    int count;
    const struct dio_entry *entry;
    const char *within; /* the tuple that is being read */
};

/* Runs a statement for each node of the selection. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declarator */
#define DIO_EACH(node)                                                                             \
    for (dio_node node, *at_ = (dio_node *)call->nodes.items, *end_ = at_ + call->nodes.count;     \
         at_ < end_ && (node = *at_, true); at_++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* What every module may read. */
struct dio_script {
    dio_app *app;
    dio_gfx *gfx;
    dio_world *world;
    dio_folder folder; /* the game's files */
    const char *save_dir;
    size_t memory_limit;
    int exit_status;

    uint64_t ticks; /* begun so far */
    struct {
        double delta, now;   /* seconds of game time, which $.time scales and pauses */
        double step, ticked; /* the same without that */
    } clock;
    bool drawing;         /* inside a frame */
    dio_random random[2]; /* indexed by `drawing`, as frames must not disturb a replay */
    dio_filter filter;    /* $.gfx.filter */
    dio_color background; /* $.world.color */
    dio_owner owner;      /* of the code that is running */
    bool owns_next_job;   /* a promise job has named the owner of the next */
    double late;          /* how long ago, within this tick, that code was due */
    bool failed;          /* see dio_failed */

    struct dio_bridge *bridge;
    struct dio_host *host;
};

/* Whether something has been thrown in this call. From then on none of the game's code runs, and
 * the call ends with that error whatever it returns, so few steps need a check. */
static inline bool dio_failed(const dio_call *call)
{
    return call->script->failed;
}

/* For DIO_BINDING. As `arguments` is a constant, a number compiles to a test and a store. */
static inline __attribute__((always_inline)) bool
dio_read_arguments(dio_call *call, const dio_kind *arguments, char *out)
{
    /* In pieces, or it would be a string instruction, which is slow to start. */
#pragma GCC unroll 8
    for (size_t at = 0; at < arguments->size; at += 64)
        __builtin_memset(out + at, 0, DIO_MIN(arguments->size - at, (size_t)64));
    int next = 0;
#pragma GCC unroll 8
    for (int i = 0; i < arguments->count; i++) {
        const dio_param *param = &arguments->params[i];
        if (param->size == sizeof(double) && next < call->count &&
            dio_is_plain_number(param, call->args[next])) {
            out[arguments->offset + (size_t)i] = DIO_GIVEN;
            __builtin_memcpy(out + param->offset, &call->args[next++].number, sizeof(double));
        } else if ((next = dio_read_argument(call, arguments, i, next, out)) < 0) {
            return false;
        }
    }
    return !arguments->count || !dio_failed(call);
}

/* Returns the one before. */
dio_owner dio_set_owner(dio_script *script, dio_owner owner);

/* Another module's state. */
void *dio_script_state(const dio_script *script, const dio_module *module);

/* Calls a function of this module's JavaScript. */
dio_value dio_call_script(dio_call *call, const char *function, const dio_value *args, int count);

/* bindings/nodes.c. A node is the same object every time; zero gives an empty selection. */
dio_value dio_node_value(dio_call *call, dio_node node);
dio_value dio_selection(dio_call *call, dio_nodes nodes);

/* Makes a node as $('<tag>', attributes) does. */
dio_value dio_create(dio_call *call, const char *tag, dio_value attributes);

/* bindings/attributes.c. As .attr does, to the nodes of `selection`. */
void dio_set_attribute(dio_call *call, dio_value selection, const char *name, dio_value value);
dio_value dio_get_attribute(dio_call *call, dio_value selection, const char *name);
/* The field that a game means by a name, new if need be. A near miss of one of the engine's names
 * is reported once. Throws and gives -1 if there is no room. */
dio_field dio_field_named(dio_call *call, const char *name);

/* bindings/events.c. From a node up through its parents to `$`; zero starts there. `source` is the
 * event's, and undefined means the node. */
void dio_emit(dio_call *call, dio_node node, const char *name, dio_value data, dio_value source);
/* Whether the game has ever listened for it. */
bool dio_is_heard(dio_call *call, const char *name);

#endif
