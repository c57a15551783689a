#include "files/archive.h"

enum { HEADER_SIZE = 6, COUNT_SIZE = 2, ENTRY_SIZE = 8, CHECKSUM_SIZE = 1 };

bool pr_archive_open(pr_archive *archive, const char *path, const void *bytes, size_t size,
                     dio_error *err)
{
    *archive = (pr_archive){.path = path, .bytes = bytes, .size = size};
    if (size < HEADER_SIZE + COUNT_SIZE)
        return dio_fail(err, path, 0, "too short for an archive: it has %zu bytes", size);

    size_t index = pr_read_32(archive->bytes);
    if (index < HEADER_SIZE || index > size - COUNT_SIZE)
        return dio_fail(err, path, 0,
                        "cut short or not an archive: its index would be at byte %zu of %zu", index,
                        size);
    size_t count = pr_read_16(archive->bytes + index);
    size_t room = (size - index - COUNT_SIZE) / ENTRY_SIZE;
    if (count > room)
        return dio_fail(err, path, 0, "cut short: its index ends after %zu of %zu entries", room,
                        count);
    archive->entries = archive->bytes + index + COUNT_SIZE;
    archive->count = count;
    return true;
}

pr_search pr_archive_find(const pr_archive *archive, unsigned id, const uint8_t **content,
                          size_t *size, dio_error *err)
{
    for (size_t i = 0; i < archive->count; i++) {
        const uint8_t *entry = archive->entries + i * ENTRY_SIZE;
        if (pr_read_16(entry) != id) continue;

        uint64_t start = (uint64_t)pr_read_32(entry + 2) + CHECKSUM_SIZE;
        *size = pr_read_16(entry + 6);
        if (start + *size > archive->size) {
            dio_fail(err, archive->path, 0, "damaged: resource %u runs past the end of the file",
                     id);
            return PR_UNREADABLE;
        }
        *content = archive->bytes + start;
        return PR_FOUND;
    }
    return PR_MISSING;
}
