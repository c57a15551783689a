/* The acceptance checks of a character and its renderers. */
#ifndef DIO_TOOL_REAL2D_CHECKS_H
#define DIO_TOOL_REAL2D_CHECKS_H

#include "real2d/evaluate.h"
#include "real2d/studio.h"

typedef struct check_subject {
    studio cpu, gpu;   /* gpu is zeroed where there is no device */
    const char *truth; /* a folder of withheld views, or NULL */
    int width;         /* of the pictures that are compared */
    /* A test puts faulty ones in their place. */
    __typeof__(studio_draw) *draw;
    __typeof__(dio_real2d_trace) *trace;
    __typeof__(dio_r2d_place) *place;
} check_subject;

#define CHECK_THE_ENGINE .draw = studio_draw, .trace = dio_real2d_trace, .place = dio_r2d_place

typedef enum check_outcome { CHECK_FAILED, CHECK_PASSED, CHECK_SKIPPED } check_outcome;

/* The names of the checks, from number 0 on; NULL after the last. */
const char *check_name(int number);
/* finding says what was measured, or what went wrong. */
check_outcome check_run(int number, const check_subject *subject, dio_error *finding);

#endif
