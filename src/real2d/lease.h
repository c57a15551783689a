/* Lets a renderer that keeps a copy of a character's texels find out that they are gone. The
 * character and each renderer hold the lease; whoever lets go last frees it. Any thread may. */
#ifndef DIO_REAL2D_LEASE_H
#define DIO_REAL2D_LEASE_H

#include <stdbool.h>

typedef struct r2d_lease r2d_lease;

/* For the owner of the texels. create returns NULL if memory ran out, and release accepts that. */
r2d_lease *dio_r2d_lease_create(void);
void dio_r2d_lease_release(r2d_lease *lease);

/* For the keeper of a copy. */
void dio_r2d_lease_borrow(r2d_lease *lease);
void dio_r2d_lease_return(r2d_lease *lease);
bool dio_r2d_lease_has_ended(r2d_lease *lease);

#endif
