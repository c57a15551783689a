/* Writes version 5 of the .r2d4 format, and the report that goes in it. */
#ifndef BAKER_WRITE_H
#define BAKER_WRITE_H

#include "baker/turnaround.h"

/* The text is from malloc. NULL if memory ran out. */
char *bake_write_report(const bake_turnaround *self);
/* The turnaround has its cages, order and atlas. Release the result with free. */
void *bake_write_file(bake_turnaround *self, const char *report, size_t *size, dio_error *err);

#endif
