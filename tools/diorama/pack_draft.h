/* A folder that is made under another name, and takes its place in one step. */
#ifndef DIO_TOOL_PACK_DRAFT_H
#define DIO_TOOL_PACK_DRAFT_H

#include <diorama/base.h>

typedef struct disk_path {
    char text[4096];
} disk_path;

/* "folder/name". One that would be too long is empty, and so names nothing. */
disk_path path_in(const char *folder, const char *name);
bool ends_with(const char *path, const char *ending);

typedef struct draft {
    disk_path path;   /* hidden, beside the target */
    disk_path target; /* absolute */
    const char *name; /* the target's last name, inside `target` */
} draft;

/* Makes the target's missing parents too. Close it after a failure too. */
bool draft_open(draft *it, const char *target, dio_error *err);
/* Removes whatever is still under the draft's name. */
void draft_close(draft *it);
/* These two make the folders in `name`. A copy keeps its permissions. */
bool draft_write(const draft *it, const char *name, const void *bytes, size_t size, dio_error *err);
bool draft_copy(const draft *it, const char *name, const char *from, dio_error *err);
/* Fails if the target is a folder with anything in it, unless it is to be replaced. */
bool draft_publish(const draft *it, bool replace, dio_error *err);

/* Whether there is nothing at a path, or only an empty folder. */
bool is_vacant(const char *path);
/* Follows no links. */
void remove_tree(const char *path);

#endif
