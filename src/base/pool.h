/* A pool of threads that share out numbered jobs. */
#ifndef DIO_BASE_POOL_H
#define DIO_BASE_POOL_H

#include <diorama/base.h>

typedef struct dio_pool dio_pool;

/* worker is below dio_pool_threads, and no two jobs with the same worker run at once. */
typedef void dio_job(void *context, int index, int worker);

/* threads counts the caller; 0 means one for each core, up to 16. */
dio_pool *dio_pool_create(int threads, dio_error *err);
void dio_pool_destroy(dio_pool *pool);
/* A NULL pool has one thread: the caller. */
int dio_pool_threads(const dio_pool *pool);

/* Runs jobs 0 to count - 1, in any order, and returns when all have ended. The caller
 * works too. One thread at a time may call it, and never from a job. Allocates nothing. */
void dio_pool_run(dio_pool *pool, dio_job *job, void *context, int count);

#endif
