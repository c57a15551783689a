/* A DOS archive (NAME.DAT) in memory: numbered resources behind an index. */
#ifndef PRINCE_FILES_ARCHIVE_H
#define PRINCE_FILES_ARCHIVE_H

#include <diorama/base.h>

/* It borrows its path and bytes. A zeroed one is empty. */
typedef struct pr_archive {
    const char *path;
    const uint8_t *bytes, *entries;
    size_t size, count;
} pr_archive;

typedef enum pr_search { PR_FOUND, PR_MISSING, PR_UNREADABLE } pr_search;

bool pr_archive_open(pr_archive *archive, const char *path, const void *bytes, size_t size,
                     dio_error *err);
/* Points at a resource's content. Fills err only for PR_UNREADABLE. Checksums are ignored, because
 * working copies of the game have wrong ones. */
pr_search pr_archive_find(const pr_archive *archive, unsigned id, const uint8_t **content,
                          size_t *size, dio_error *err);

static inline unsigned pr_read_16(const uint8_t *bytes)
{
    return bytes[0] | (unsigned)bytes[1] << 8;
}

static inline uint32_t pr_read_32(const uint8_t *bytes)
{
    return pr_read_16(bytes) | (uint32_t)pr_read_16(bytes + 2) << 16;
}

#endif
