/* Saving views as OpenRaster. */
#ifndef KEEPER_ORA_H
#define KEEPER_ORA_H

#include "figure.h"

/* The first view is the one that shows when the file is opened. */
bool save_ora(const char *path, const view *views, int count, dio_error *err);

#endif
