#include "fuzz/fuzz.h"

#include "assets/zip.h"

#include <diorama/math.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_ENTRIES = 256, HASH_SIZE = 8, GROWTH = 256 };

/* Returns 0 if the bytes are no archive, or the new one does not fit. */
static size_t mutate_entry(fuzz_mutator *mutate, uint8_t *bytes, size_t size, size_t room,
                           uint32_t seed)
{
    dio_zip *zip = dio_zip_open(bytes, size, NULL);
    if (!zip) return 0;
    dio_zip_file files[MAX_ENTRIES];
    void *contents[MAX_ENTRIES];
    size_t count = 0, choices[MAX_ENTRIES], choice_count = 0, new_size = 0;
    for (size_t i = 0; i < dio_zip_count(zip) && count < MAX_ENTRIES; i++) {
        dio_zip_file *file = &files[count];
        file->name = dio_zip_entry_at(zip, i).name;
        file->bytes = contents[count] = dio_zip_read(zip, file->name, room, &file->size, NULL);
        if (!file->bytes) continue;
        if (!strstr(file->name, ".png")) choices[choice_count++] = count; /* libpng's to read */
        count++;
    }
    size_t chosen = choice_count ? choices[seed % choice_count] : 0;
    uint8_t *grown = choice_count ? realloc(contents[chosen], files[chosen].size + GROWTH) : NULL;
    if (grown) {
        files[chosen].bytes = contents[chosen] = grown;
        files[chosen].size = mutate(grown, files[chosen].size, files[chosen].size + GROWTH);
    }
    void *archive = grown ? dio_zip_store(files, count, &new_size, NULL) : NULL;
    for (size_t i = 0; i < count; i++) free(contents[i]);
    dio_zip_close(zip);
    bool fits = archive && new_size <= room;
    if (fits) memcpy(bytes, archive, new_size);
    free(archive);
    return fits ? new_size : 0;
}

size_t fuzz_mutate(const fuzz_target *target, fuzz_mutator *mutate, uint8_t *bytes, size_t size,
                   size_t room, uint32_t seed)
{
    bool spoil_wrapping = seed % 16 == 0;
    if (target->wrapping == FUZZ_ZIP && !spoil_wrapping) {
        size_t new_size = mutate_entry(mutate, bytes, size, room, seed / 16);
        if (new_size) return new_size;
    }
    size = mutate(bytes, size, room);
    if (target->wrapping == FUZZ_HASHED && !spoil_wrapping && size >= HASH_SIZE) {
        uint64_t hash = dio_hash(DIO_HASH_START, bytes, size - HASH_SIZE);
        for (int i = 0; i < HASH_SIZE; i++) bytes[size - HASH_SIZE + i] = (uint8_t)(hash >> 8 * i);
    }
    return size;
}
