/* Runs one of the built programs as a user would. */
#ifndef TESTS_LIMITS_CHILD_H
#define TESTS_LIMITS_CHILD_H

#include "support/support.h"

typedef struct outcome {
    int status;   /* -1 if a signal ended it */
    long peak_kb; /* of resident memory */
    char text[1024];
} outcome;

/* The arguments start with the program's name and end with NULL. It has 1 GB of address space. */
outcome run_program(const char *const *arguments);

#endif
