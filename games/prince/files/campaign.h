/* Campaigns in the text format of docs/prince-levels.md. Release a result with free. */
#ifndef PRINCE_FILES_CAMPAIGN_H
#define PRINCE_FILES_CAMPAIGN_H

#include "files/level_set.h"

enum { PR_CAMPAIGN_VERSION = 1, PR_MAX_CAMPAIGN_BYTES = 1 << 20 };

pr_level_set *pr_parse_campaign(const char *path, const void *bytes, size_t size, dio_error *err);
pr_level_set *pr_read_campaign(const char *path, dio_error *err);
/* The campaign that is compiled into the program. */
pr_level_set *pr_built_in_campaign(dio_error *err);

#endif
