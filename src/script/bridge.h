/* What the table's own files, and the bindings of nodes, share. */
#ifndef DIO_SCRIPT_BRIDGE_H
#define DIO_SCRIPT_BRIDGE_H

#include "script/host.h"

/* All that is known about a name. It lasts as long as the script. */
typedef struct dio_name {
    dio_atom atom;
    dio_value string;
    const dio_entry *member; /* of selections */
    const dio_entry *tag;    /* if it is written as one: "<rect>" */
    dio_field field;         /* -1 until it is known to be one */
    bool is_attribute;       /* the game has set it as one of its own */
    bool is_kept;            /* and to something other than a number */
    bool is_property;        /* the game has put it on a node as a plain property */
    bool is_checked;         /* for being a slip */
    bool is_event;           /* that the engine emits */
    bool is_heard;
    dio_handlers listeners; /* on `$` */
    char text[];
} dio_name;

/* Open addressing. No key is zero. */
typedef struct dio_lookup {
    struct dio_slot {
        uint64_t key;
        void *value;
    } * slots;
    size_t count, capacity;
} dio_lookup;

static inline struct dio_slot *dio_lookup_slot(const dio_lookup *lookup, uint64_t key)
{
    size_t at = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    for (;; at++) {
        struct dio_slot *slot = &lookup->slots[at & (lookup->capacity - 1)];
        if (slot->key == key || !slot->key) return slot;
    }
}

static inline void *dio_lookup_find(const dio_lookup *lookup, uint64_t key)
{
    return lookup->count ? dio_lookup_slot(lookup, key)->value : NULL;
}

bool dio_lookup_add(dio_lookup *lookup, uint64_t key, void *value);

typedef struct dio_loaded {
    const char *name;
    const dio_module *module;
    const unsigned char *source; /* of its JavaScript, or NULL */
    void *state;
    dio_ref natives, functions; /* what its JavaScript is given, and gives */
} dio_loaded;

typedef struct dio_class {
    char name[32];
    dio_value prototype;
} dio_class;

typedef struct dio_kept_value {
    dio_value value;
    union {
        dio_owner owner;
        dio_ref next_unused;
    };
} dio_kept_value;

typedef struct dio_resolution {
    dio_ref resolver, value;
    double late;
} dio_resolution;

enum { DIO_ON_READY, DIO_ON_UPDATE, DIO_ON_RENDER, DIO_ON_EXIT, DIO_ON_COUNT };

typedef struct dio_bridge {
    DIO_ARRAY(dio_held) held;
    DIO_ARRAY(dio_kept_value) kept; /* a dio_ref is one more than the index */
    dio_ref first_unused;
    DIO_ARRAY(dio_resolution) resolutions, parked; /* due; and waiting for their scenes */
    size_t resolved;                               /* how many of those that are due are done */
    uint32_t parked_under;
    DIO_ARRAY(dio_loaded) modules;
    DIO_ARRAY(dio_entry) entries; /* never grown once they are defined */
    DIO_ARRAY(dio_class) classes;
    dio_lookup names;        /* by atom */
    dio_lookup static_names; /* the same, by the address of a text */
    dio_lookup kind_atoms;   /* of a kind's fields or words, by its address */
    dio_lookup warnings;     /* by their hashes */
    dio_value dollar;
    dio_handlers lifecycle[DIO_ON_COUNT];
    bool started;
    dio_nodes ended;     /* whose animations ended in this step */
    uint64_t world_hash; /* after the last tick: see replay_hash.c */
    bool hashes_positions;
} dio_bridge;

/* replay_hash.c. Before a frame, and after it. */
void dio_replay_hash_watch(dio_script *script, bool after_frame);
/* The game has read something that a replay does not repeat. */
void dio_replay_hash_loosen(dio_script *script);

/* names.c. These throw and give NULL if memory runs out. */
dio_name *dio_name_of(dio_call *call, dio_atom atom);
dio_name *dio_name_of_text(dio_call *call, const char *text);
dio_name *dio_name_of_static(dio_call *call, const char *text);
/* The texts of the names that pass a test, sorted. They last as values do. */
const char **dio_names_that(dio_call *call, bool (*test)(const dio_name *name), size_t *count);
void dio_names_free(dio_script *script);

/* NULL if nothing is known of it. */
static inline dio_name *dio_name_find(const dio_script *script, dio_atom atom)
{
    return dio_lookup_find(&script->bridge->names, atom);
}

/* Zero after a failure. */
static inline dio_atom dio_static_atom(dio_call *call, const char *text)
{
    const dio_name *name = dio_lookup_find(&call->script->bridge->static_names, (uintptr_t)text);
    if (!name) name = dio_name_of_static(call, text);
    return name ? name->atom : 0;
}

static inline const char *dio_atom_text(dio_call *call, dio_atom atom)
{
    return dio_to_text(call, dio_host_atom_value(call, atom), NULL);
}

/* slips.c. As dio_nearest_name, but only what would hardly be a name of the game's own. */
const char *dio_slip_for(const char *given, const char *const *names, size_t count);

/* value.c */
/* Holds a counted value of someone else's, which could let go of it meanwhile. */
dio_value dio_borrow(dio_call *call, dio_value value);
/* A context for what is not a member: a hook of a module, or with NULL anything else. */
dio_call dio_call_in(dio_script *script, const dio_loaded *module);
/* handlers.c. As dio_handlers_run, but it ends once a handler has set *stopped. */
void dio_handlers_run_until(dio_call *call, dio_handlers *handlers, dio_value self,
                            const dio_value *args, int count, const bool *stopped);
void dio_values_free(dio_script *script);

/* table.c */
/* Gives every module its state, defines the members, and then runs the modules' JavaScript. */
void dio_table_open(dio_script *script);
void dio_table_close(dio_script *script);
/* Calls a member from C. Its result lasts as other values do. */
dio_value dio_call_member(const dio_entry *entry, dio_value self, const dio_payload *payload,
                          const dio_value *args, int count);

/* arguments.c. The index of a field of options, or of a word; -1 if there is none. */
int dio_kind_index(dio_call *call, const dio_kind *kind, dio_atom atom);
/* Whether a reader is given the attributes of a new node, of which it takes only its own. */
static inline bool dio_is_tag(const dio_entry *entry)
{
    return entry && entry->member->name[0] == '<';
}

/* bindings/nodes.c. What a node has in JavaScript. */
typedef struct dio_node_object {
    dio_value object;
    dio_ref attributes, data; /* objects with no prototype, or zero */
    struct dio_listeners {
        struct dio_listeners *next;
        const dio_name *name;
        dio_handlers handlers;
    } * listeners;
} dio_node_object;

/* NULL if the node is gone, or has none and `make` is false. It moves when nodes come or go. */
dio_node_object *dio_node_object_of(dio_call *call, dio_node node, bool make);

/* NULL unless the value is a selection. */
static inline const dio_payload *dio_selection_in(dio_call *call, dio_value value)
{
    const dio_payload *payload = dio_host_unwrap(call, value);
    return payload && !payload->class_index ? payload : NULL;
}

/* As dio_world_select, but it throws. */
bool dio_select(dio_call *call, const char *selector, const dio_nodes *among, dio_nodes *found);
/* A copy that lasts as values do. */
dio_nodes dio_lasting_nodes(dio_call *call, dio_nodes nodes);

/* bindings/attributes.c. `own` are the further attributes of the node's tag, or NULL. */
void dio_set_attribute_at(dio_call *call, dio_value selection, const dio_payload *payload,
                          dio_atom key, dio_value value, const dio_kind *own);

#endif
