#include "base/pool.h"

#include "base/array.h"
#include "base/system.h"

#include <diorama/cpu.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEFAULT_THREADS = 16, /* more only queue for memory */
    SPINS_FOR_WORK = 2000,    /* tens of microseconds: about what waking a thread costs */
    SPINS_FOR_END = 8000,     /* the last jobs are under way, and the frame waits for them */
};

/* Each thread starts on its own stretch of the jobs, and so finds that part of a frame still in its
 * cache from the frame before. Then it helps with the others' stretches. */
typedef struct member {
    atomic_int unclaimed; /* jobs not started; taking one publishes the job, context and count */
    dio_thread thread;
    char apart[64];
} member;

struct dio_pool {
    dio_job *job;
    void *context;
    int count;
    atomic_int unfinished; /* jobs not ended */
    atomic_int started_workers;
    atomic_bool closing;
    dio_semaphore wake, done;
    int threads;
    member members[];
};

static int stretch_start(const dio_pool *pool, int owner)
{
    return (int)((int64_t)pool->count * owner / pool->threads);
}

/* Returns true if this thread ended the last job. A helper that wakes late finds nothing to
 * claim, so a run never waits for a thread that holds no job. */
static bool work(dio_pool *pool, int worker)
{
    for (int turn = 0; turn < pool->threads; turn++) {
        int owner = (worker + turn) % pool->threads;
        atomic_int *unclaimed = &pool->members[owner].unclaimed;
        for (int left = atomic_load(unclaimed); left > 0;) {
            if (!atomic_compare_exchange_weak(unclaimed, &left, left - 1)) continue;
            pool->job(pool->context, stretch_start(pool, owner + 1) - left, worker);
            if (atomic_fetch_sub(&pool->unfinished, 1) == 1) return true;
            left = atomic_load(unclaimed);
        }
    }
    return false;
}

static void await(dio_semaphore *semaphore, int spins)
{
    for (int spin = 0; spin < spins; spin++) {
        if (dio_semaphore_try(semaphore)) return;
        dio_thread_pause();
    }
    dio_semaphore_wait(semaphore);
}

static void *help(void *data)
{
    dio_pool *pool = data;
    int worker = atomic_fetch_add(&pool->started_workers, 1) + 1;
    for (;;) {
        await(&pool->wake, SPINS_FOR_WORK);
        if (atomic_load(&pool->closing)) return NULL;
        if (work(pool, worker)) dio_semaphore_post(&pool->done);
    }
}

dio_pool *dio_pool_create(int threads, dio_error *err)
{
    if (threads < 0 || threads > DIO_MAX_THREADS) {
        dio_fail(err, NULL, 0, "threads is %d, and must be 0 to %d", threads, DIO_MAX_THREADS);
        return NULL;
    }
    if (threads == 0) threads = DIO_MIN(dio_core_count(), MAX_DEFAULT_THREADS);
    dio_pool *pool = calloc(1, sizeof *pool + (size_t)threads * sizeof(member));
    if (!pool) {
        dio_fail(err, NULL, 0, "out of memory");
        return NULL;
    }
    pool->threads = 1;
    dio_semaphore_init(&pool->wake);
    dio_semaphore_init(&pool->done);
    while (pool->threads < threads &&
           dio_thread_start(&pool->members[pool->threads].thread, help, pool))
        pool->threads++;
    if (pool->threads == threads) return pool;
    dio_fail(err, NULL, 0, "cannot start %d threads: %s", threads, strerror(errno));
    dio_pool_destroy(pool);
    return NULL;
}

void dio_pool_destroy(dio_pool *pool)
{
    if (!pool) return;
    atomic_store(&pool->closing, true);
    for (int i = 1; i < pool->threads; i++) dio_semaphore_post(&pool->wake);
    for (int i = 1; i < pool->threads; i++) dio_thread_join(&pool->members[i].thread);
    dio_semaphore_free(&pool->wake);
    dio_semaphore_free(&pool->done);
    free(pool);
}

int dio_pool_threads(const dio_pool *pool)
{
    return pool ? pool->threads : 1;
}

void dio_pool_run(dio_pool *pool, dio_job *job, void *context, int count)
{
    int threads = DIO_MIN(dio_pool_threads(pool), count);
    if (threads <= 1) {
        for (int i = 0; i < count; i++) job(context, i, 0);
        return;
    }
    pool->job = job;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->unfinished, count);
    for (int i = 0; i < pool->threads; i++)
        atomic_store(&pool->members[i].unclaimed,
                     stretch_start(pool, i + 1) - stretch_start(pool, i));
    int posted = atomic_load(&pool->wake.count);
    for (int awake = 1 + DIO_MAX(posted, 0); awake < threads; awake++)
        dio_semaphore_post(&pool->wake);
    if (!work(pool, 0)) await(&pool->done, SPINS_FOR_END);
    /* Reading the counter orders the jobs' writes before our return, whatever a semaphore does. */
    (void)atomic_load(&pool->unfinished);
}
