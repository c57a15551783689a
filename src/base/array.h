/* Arrays that grow and never shrink, so a steady frame allocates nothing. */
#ifndef DIO_BASE_ARRAY_H
#define DIO_BASE_ARRAY_H

#include <diorama/base.h>

#define DIO_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define DIO_MIN(a, b) ((a) < (b) ? (a) : (b))
#define DIO_MAX(a, b) ((a) > (b) ? (a) : (b))

/* A zeroed one is empty. Release it with free(array.items). */
#define DIO_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `more` items after the last. False, with nothing changed, if memory ran out. */
#define DIO_RESERVE(array, more)                                                                   \
    ((array).capacity - (array).count >= (more) ||                                                 \
     dio_array_grow(&(array).items, &(array).capacity, (array).count + (more),                     \
                    sizeof(__typeof__(*(array).items))))

/* Appends a value. False if memory ran out. */
#define DIO_PUSH(array, ...)                                                                       \
    (DIO_RESERVE(array, 1) && ((array).items[(array).count++] = (__VA_ARGS__), true))

/* items is the address of the array's pointer. */
bool dio_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

#endif
