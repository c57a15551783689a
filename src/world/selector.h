/* A parsed selector. Parsing allocates nothing, so it is done for every search. */
#ifndef DIO_WORLD_SELECTOR_H
#define DIO_WORLD_SELECTOR_H

#include "world/inside.h"

typedef enum dio_test_kind {
    DIO_TEST_ANY,
    DIO_TEST_LABEL,   /* has the pair `label` */
    DIO_TEST_PRESENT, /* has the key `label`, or `field` is set */
    DIO_TEST_COMPARE, /* has the pair `label`, or `field` is in `outcomes` of `number` */
    DIO_TEST_VISIBLE,
    DIO_TEST_FIRST, /* is `chosen`, once the search has found which node that is */
    DIO_TEST_LAST,
} dio_test_kind;

enum { DIO_LESS = 1, DIO_EQUAL = 2, DIO_GREATER = 4 };

typedef struct dio_test {
    dio_test_kind kind;
    bool negated;
    uint64_t label;
    dio_field field; /* -1 if no node ever had it */
    int outcomes;
    double number;
    bool is_chosen;
    dio_node chosen;
} dio_test;

/* How a compound relates to the one before it. */
typedef enum dio_link { DIO_LINK_NONE, DIO_LINK_DESCENDANT, DIO_LINK_CHILD } dio_link;

/* Tests that one node must all pass. A compound with no link starts an alternative. */
typedef struct dio_compound {
    dio_link link;
    int first_test, end_test;
    uint64_t label_bits;
    uint64_t id; /* the pair of its #id, or 0 */
} dio_compound;

typedef struct dio_selector {
    dio_test tests[DIO_MAX_SELECTOR_TESTS];
    dio_compound compounds[DIO_MAX_SELECTOR_TESTS];
    int test_count, compound_count;
} dio_selector;

bool dio_selector_parse(dio_selector *selector, const dio_world *world, const char *text,
                        dio_error *err);

#endif
