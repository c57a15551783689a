/* What the engine asks of the operating system, beside diorama/system.h. src/platform has it for
 * POSIX, which the web has too, and for Windows. A call that fails sets errno. */
#ifndef DIO_BASE_SYSTEM_H
#define DIO_BASE_SYSTEM_H

#include <diorama/system.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

/* The disk. Paths are UTF-8. */

#ifdef _WIN32
#define DIO_SLASHES "/\\"
#else
#define DIO_SLASHES "/"
#endif

FILE *dio_system_open(const char *path, const char *mode);
/* Closes a file once what was written to it is on the disk. */
bool dio_system_commit(FILE *file);
bool dio_system_stat(const char *path, dio_path_info *info);
bool dio_system_real_path(const char *path, dio_disk_path *real);
/* Calls `add` with each name but "." and "..". It fails only when memory has run out. */
bool dio_system_list(const char *path, bool (*add)(void *user, const char *name), void *user);
bool dio_system_make_folder(const char *path);
bool dio_system_rename(const char *from, const char *to);
/* A file, a link or an empty folder. */
bool dio_system_remove(const char *path);
/* Lets every user read it, and enter or run it too if `runs`. */
bool dio_system_share(const char *path, bool runs);

/* Takes a folder's lock, which every process and thread must ask for to be kept out. It lasts until
 * it is released or the process ends. Without `wait`, fails if another has it. */
typedef struct dio_lock {
    intptr_t handle;
} dio_lock;

bool dio_system_lock(const char *folder, bool wait, dio_lock *lock);
void dio_system_unlock(dio_lock lock);

/* Memory. */

/* Lets the calling thread's stack grow to `wanted` bytes if it can, and gives the size that it has.
 */
size_t dio_system_stack(size_t wanted);
/* The most that the process has had in memory so far. */
size_t dio_system_peak_memory(void);
/* Takes the whole pages of a stretch out of memory until they are next touched. What they held is
 * lost. A browser cannot do this. */
void dio_system_discard(void *memory, size_t size);

/* The seconds by which local time was ahead of UTC at a second since 1970. */
int64_t dio_system_zone_offset(int64_t second);
/* Shows an error where a program has no standard error, as one that Windows started from an icon.
 */
void dio_system_alert(const char *title, const char *message);

/* Windows has no aligned_alloc. The size is a multiple of the alignment. */
void *dio_aligned_alloc(size_t alignment, size_t size);
void dio_aligned_free(void *memory);

/* Gathers what is printed to a stream. Closing gives that, or NULL; release it with free. */
typedef struct dio_text_stream {
    FILE *file;
    char *text;
    size_t size;
} dio_text_stream;

FILE *dio_text_stream_open(dio_text_stream *stream);
char *dio_text_stream_close(dio_text_stream *stream);

/* Threads. Every system that we build for has POSIX's. */

typedef pthread_mutex_t dio_mutex;
#define DIO_MUTEX_START PTHREAD_MUTEX_INITIALIZER

/* Makes one that its holder may lock again. */
void dio_mutex_init(dio_mutex *mutex);
void dio_mutex_free(dio_mutex *mutex);
void dio_mutex_lock(dio_mutex *mutex);
void dio_mutex_unlock(dio_mutex *mutex);

typedef struct dio_thread {
    pthread_t handle;
    bool started;
} dio_thread;

bool dio_thread_start(dio_thread *thread, void *(*run)(void *user), void *user);
/* Does nothing if it was not started. */
void dio_thread_join(dio_thread *thread);
/* Tells the processor that the caller spins. */
void dio_thread_pause(void);

typedef struct dio_semaphore {
    atomic_int count; /* below zero, that many threads sleep or are about to */
    int wakes;
    dio_mutex mutex;
    pthread_cond_t woken;
} dio_semaphore;

void dio_semaphore_init(dio_semaphore *semaphore);
void dio_semaphore_free(dio_semaphore *semaphore);
void dio_semaphore_post(dio_semaphore *semaphore);
void dio_semaphore_wait(dio_semaphore *semaphore);
/* False instead of waiting. */
bool dio_semaphore_try(dio_semaphore *semaphore);

#endif
