/* The original game's binary levels, and those that fans have made for it. */
#ifndef PRINCE_FILES_LEVELS_H
#define PRINCE_FILES_LEVELS_H

#include "files/resources.h"
#include "rules/map.h"

/* Refuses only what cannot be played: rooms that nobody reaches often hold rubbish. */
bool pr_parse_level(const char *path, const void *bytes, size_t size, pr_map *map, dio_error *err);

/* Reads level `number` of pr_original_campaign. */
pr_search pr_read_level(pr_resources *resources, unsigned number, pr_map *map, dio_error *err);

#endif
