/* The view that needs no files: its pictures, letters and sounds are all worked out in code. */
#ifndef PRINCE_SALT_SALT_H
#define PRINCE_SALT_SALT_H

#include "view/view.h"

/* The set, whose texts it shows, must outlast it. Returns NULL and fills err on failure. */
pr_view *pr_salt_view(const pr_level_set *set, dio_error *err);

#endif
