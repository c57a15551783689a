/* Hands libFuzzer the target that $DIO_FUZZ_TARGET names. See scripts/fuzz.sh. */
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

fuzz_mutator LLVMFuzzerMutate;
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const fuzz_target *chosen_target(void)
{
    const char *name = getenv("DIO_FUZZ_TARGET");
    const fuzz_target *lists[] = {fuzz_engine_targets, fuzz_game_targets};
    for (int i = 0; name && i < 2; i++)
        for (const fuzz_target *target = lists[i]; target->name; target++)
            if (!strcmp(target->name, name)) return target;
    fputs("DIO_FUZZ_TARGET must name a folder of tests/fuzz/cases\n", stderr);
    _Exit(2);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    return fuzz_mutate(chosen_target(), LLVMFuzzerMutate, bytes, size, room, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    dio_error err = {""};
    if (!chosen_target()->run(bytes, size, &err) && !err.message[0]) abort();
    return 0;
}
