/* The acceptance checks of a character and its renderers. */
#ifndef DIO_TOOL_REAL2D_CHECKS_H
#define DIO_TOOL_REAL2D_CHECKS_H

#include "real2d/studio.h"

typedef struct check_subject {
    studio cpu, gpu;   /* gpu is zeroed where there is no device */
    const char *truth; /* a folder of withheld views, or NULL */
    int width;         /* of the pictures that are compared */
    /* studio_draw and dio_real2d_trace, unless a test puts faulty ones in their place. */
    bool (*draw)(const studio *set, const dio_real2d_pose *pose, dio_image *picture,
                 dio_real2d_report *report, dio_error *err);
    bool (*trace)(dio_real2d_renderer *renderer, const dio_real2d_frame *frame,
                  dio_real2d_origin *origins, int *max_coverage, dio_error *err);
} check_subject;

typedef enum check_outcome { CHECK_FAILED, CHECK_PASSED, CHECK_SKIPPED } check_outcome;

/* The names of the checks, from number 0 on; NULL after the last. */
const char *check_name(int number);
/* finding says what was measured, or what went wrong. */
check_outcome check_run(int number, const check_subject *subject, dio_error *finding);

#endif
