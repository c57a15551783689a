/* Stage-A containers, written from scratch, that a test can spoil before they are packed. The
 * canvas is 128 pixels square, with its origin in the middle. */
#ifndef TESTS_REAL2D_DRAFT_H
#define TESTS_REAL2D_DRAFT_H

#include "real2d/studio.h"
#include "support/support.h"

#include <jansson.h>

enum { DRAFT_SIDE = 128, DRAFT_UNIT = 64, DRAFT_ENTRIES = 40 };

typedef struct draft_entry {
    char name[200]; /* "" leaves it out */
    char *bytes;
    size_t size;
    bool deflated;
} draft_entry;

typedef struct draft {
    json_t *manifest;
    draft_entry entries[DRAFT_ENTRIES]; /* the manifest's is filled in when packing, if empty */
    int entry_count;
} draft;

typedef struct draft_patch {
    const char *id, *group;
    float box[4]; /* pixels at yaw 0: left, top, right, bottom */
    dio_color color;
    const char *more; /* JSON fields for its record */
    bool round;       /* an outlined ellipse, not a flat rectangle */
    float slide;      /* pixels to the right, times sin yaw */
    float squeeze;    /* its width is scaled by 1 + squeeze * (cos yaw - 1) */
} draft_patch;

/* The list ends with a zeroed patch. rings is JSON; NULL puts the first patch in a ring alone. */
draft draft_make(const draft_patch *patches, const char *rings);
/* A small head, with every kind of gate. */
draft draft_head(void);
void draft_free(draft *self);

/* Sets a field such as "patches.0.depth" to JSON text, or with NULL removes it. */
void draft_set(draft *self, const char *path, const char *value);
draft_entry *draft_find(draft *self, const char *name);
draft_entry *draft_add(draft *self, const char *name, const void *bytes, size_t size);

/* The archive, from malloc. */
char *draft_pack(draft *self, size_t *size);
/* Packs, frees and decodes it, as "draft.r2d4". */
dio_real2d *draft_load(draft *self, dio_error *err);

#endif
