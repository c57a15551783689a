/* Counts heap allocations made by the engine and the test. Link test_allocations to use it. */
#ifndef TESTS_ALLOCATIONS_H
#define TESTS_ALLOCATIONS_H

#include <stddef.h>

size_t allocation_count(void);

#endif
