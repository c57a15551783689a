/* Every parser of ours as a function of bytes, for libFuzzer and for a quick test. A target reads
 * the bytes and, if they are accepted, uses the result a little. Its seeds, and the inputs that
 * once broke it, are in cases/NAME/. */
#ifndef DIO_TESTS_FUZZ_H
#define DIO_TESTS_FUZZ_H

#include <diorama/base.h>

/* What stands between a changed byte and the parser. */
typedef enum fuzz_wrapping {
    FUZZ_PLAIN,
    FUZZ_ZIP,
    FUZZ_HASHED, /* it ends with the hash of the rest */
} fuzz_wrapping;

typedef struct fuzz_target {
    const char *name;
    /* False, with err filled, if the bytes are refused. */
    bool (*run)(const uint8_t *bytes, size_t size, dio_error *err);
    fuzz_wrapping wrapping;
} fuzz_target;

/* Both end with {0}. */
extern const fuzz_target fuzz_engine_targets[], fuzz_game_targets[];

/* Changes bytes in place and returns their new size, which is at most `room`. */
typedef size_t fuzz_mutator(uint8_t *bytes, size_t size, size_t room);
/* Mutates what is inside the wrapping, and makes the wrapping right again. */
size_t fuzz_mutate(const fuzz_target *target, fuzz_mutator *mutate, uint8_t *bytes, size_t size,
                   size_t room, uint32_t seed);

#endif
