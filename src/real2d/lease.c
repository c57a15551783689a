#include "real2d/lease.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { OWNER = 1, BORROWER = 2 };

struct r2d_lease {
    atomic_int holders; /* the sum of their values above */
};

static void let_go(r2d_lease *lease, int holder)
{
    if (lease && atomic_fetch_sub(&lease->holders, holder) == holder) free(lease);
}

r2d_lease *dio_r2d_lease_create(void)
{
    r2d_lease *lease = malloc(sizeof *lease);
    if (lease) atomic_init(&lease->holders, OWNER);
    return lease;
}

void dio_r2d_lease_release(r2d_lease *lease)
{
    let_go(lease, OWNER);
}

void dio_r2d_lease_borrow(r2d_lease *lease)
{
    atomic_fetch_add(&lease->holders, BORROWER);
}

void dio_r2d_lease_return(r2d_lease *lease)
{
    let_go(lease, BORROWER);
}

bool dio_r2d_lease_has_ended(r2d_lease *lease)
{
    return !(atomic_load(&lease->holders) & OWNER);
}
