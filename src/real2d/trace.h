/* Provenance and the fill-rule check: a plain pass of their own over a plan. */
#ifndef DIO_REAL2D_TRACE_H
#define DIO_REAL2D_TRACE_H

#include "real2d/plan.h"

/* As dio_real2d_trace. False if memory ran out. */
bool dio_r2d_trace(const r2d_plan *plan, dio_real2d_origin *origins, int *max_coverage);

#endif
