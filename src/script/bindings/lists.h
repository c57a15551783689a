/* Long lists of nodes that a game passes again and again, as when each enemy asks about all. They
 * are known again at a glance, so that such a loop does not cost its square. */
#ifndef DIO_SCRIPT_LISTS_H
#define DIO_SCRIPT_LISTS_H

#include "script/binding.h"

typedef struct dio_listed {
    dio_nodes nodes;
    uint64_t stamp; /* unless it is 0, lists with the same stamp have the same nodes */
} dio_listed;

DIO_SHARED_KIND(listed, dio_listed); /* as the kind `nodes` */

bool dio_listed_holds(dio_call *call, const dio_listed *list, dio_node node);

#endif
