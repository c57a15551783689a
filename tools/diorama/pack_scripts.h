/* A script as a browser must have it, to do what it does on the desktop. */
#ifndef DIO_TOOL_PACK_SCRIPTS_H
#define DIO_TOOL_PACK_SCRIPTS_H

#include <stdbool.h>

/* Every line stays where it is, so that errors name the right ones. Sets *imports_data if the
 * script may import JSON. NULL if memory ran out; release it with free. */
char *script_for_browsers(const char *source, bool *imports_data);

#endif
