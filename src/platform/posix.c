/* The operating system's side of base/system.h on Linux, macOS and the web. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */

#include "base/system.h"

#include <diorama/math.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#define DATA_BELOW_HOME "Library/Application Support"
#else
#define DATA_BELOW_HOME ".local/share"
#endif

#define BILLION 1000000000

FILE *dio_system_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

bool dio_system_commit(FILE *file)
{
    /* Some file systems cannot sync. */
    bool synced = !fflush(file) && (!fsync(fileno(file)) || errno == EINVAL || errno == ENOTSUP);
    return !fclose(file) && synced;
}

bool dio_system_stat(const char *path, dio_path_info *info)
{
    struct stat it;
    *info = (dio_path_info){0};
    if (lstat(path, &it)) return false;
    info->link = S_ISLNK(it.st_mode);
    if (info->link && stat(path, &it)) return false;
    /* A copy that keeps its source's time still has a new time of status. */
    const int64_t facts[] = {it.st_size, it.st_mtim.tv_sec, it.st_mtim.tv_nsec, it.st_ctim.tv_sec,
                             it.st_ctim.tv_nsec};
    info->kind = S_ISDIR(it.st_mode) ? DIO_PATH_FOLDER : DIO_PATH_FILE;
    info->special = !S_ISDIR(it.st_mode) && !S_ISREG(it.st_mode);
    info->size = (uint64_t)it.st_size;
    info->stamp = dio_hash(DIO_HASH_START, facts, sizeof facts);
    info->node = it.st_ino;
    return true;
}

bool dio_system_real_path(const char *path, dio_disk_path *real)
{
    char *found = realpath(path, NULL);
    if (!found) return false;
    *real = dio_path_format("%s", found);
    free(found);
    errno = ENAMETOOLONG;
    return *real->text;
}

bool dio_system_list(const char *path, bool (*add)(void *user, const char *name), void *user)
{
    DIR *folder = opendir(path);
    if (!folder) return false;
    bool added = true;
    for (const struct dirent *entry; added && (entry = readdir(folder));)
        added =
            !strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..") || add(user, entry->d_name);
    closedir(folder);
    errno = ENOMEM;
    return added;
}

bool dio_system_make_folder(const char *path)
{
    return !mkdir(path, 0777);
}

bool dio_system_rename(const char *from, const char *to)
{
    return !rename(from, to);
}

bool dio_system_remove(const char *path)
{
    return !remove(path);
}

bool dio_system_share(const char *path, bool runs)
{
    return !chmod(path, runs ? 0755 : 0644);
}

bool dio_system_lock(const char *folder, bool wait, dio_lock *lock)
{
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    *lock = (dio_lock){file};
    /* Where a file system has no locks, going on without one is better than never saving. */
    while (flock(file, LOCK_EX | (wait ? 0 : LOCK_NB)) && (errno == EINTR || !wait)) {
        if (wait) continue;
        close(file);
        return false;
    }
    return true;
}

void dio_system_unlock(dio_lock lock)
{
    close((int)lock.handle);
}

void *dio_aligned_alloc(size_t alignment, size_t size)
{
    return aligned_alloc(alignment, size);
}

void dio_aligned_free(void *memory)
{
    free(memory);
}

FILE *dio_text_stream_open(dio_text_stream *stream)
{
    stream->text = NULL;
    return stream->file = open_memstream(&stream->text, &stream->size);
}

char *dio_text_stream_close(dio_text_stream *stream)
{
    if (!fclose(stream->file)) return stream->text;
    free(stream->text);
    return NULL;
}

void dio_system_alert(const char *title, const char *message)
{
    (void)title, (void)message;
}

int64_t dio_system_zone_offset(int64_t second)
{
    struct tm local = {0};
    localtime_r(&(time_t){second}, &local);
    return local.tm_gmtoff;
}

static uint64_t read_clock(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * BILLION + (uint64_t)now.tv_nsec;
}

uint64_t dio_clock_ns(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

size_t dio_system_stack(size_t wanted)
{
#ifdef __APPLE__
    (void)wanted;
    return pthread_get_stacksize_np(pthread_self());
#else
    /* The main thread's stack follows this limit, even when it is raised later. */
    struct rlimit limit;
    if (!getrlimit(RLIMIT_STACK, &limit) && limit.rlim_cur < wanted) {
        limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
        setrlimit(RLIMIT_STACK, &limit);
    }
    size_t size = 0;
    pthread_attr_t attributes;
    if (!pthread_getattr_np(pthread_self(), &attributes)) {
        pthread_attr_getstacksize(&attributes, &size);
        pthread_attr_destroy(&attributes);
    } else if (!getrlimit(RLIMIT_STACK, &limit)) { /* as where /proc is missing */
        size = limit.rlim_cur < wanted ? limit.rlim_cur : wanted;
    }
    return size;
#endif
}

size_t dio_system_peak_memory(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (size_t)usage.ru_maxrss;
#else
    return (size_t)usage.ru_maxrss << 10;
#endif
}

void dio_system_discard(void *memory, size_t size)
{
#ifdef __EMSCRIPTEN__
    (void)memory, (void)size;
#else
    size_t page = (size_t)sysconf(_SC_PAGESIZE), lead = -(uintptr_t)memory % page;
    if (size >= lead + page)
        madvise((char *)memory + lead, (size - lead) / page * page, MADV_DONTNEED);
#endif
}

double dio_thread_seconds(void)
{
    return (double)read_clock(CLOCK_THREAD_CPUTIME_ID) / BILLION;
}

int64_t dio_wall_clock_ms(void)
{
    return (int64_t)(read_clock(CLOCK_REALTIME) / 1000000);
}

void dio_sleep_ns(uint64_t nanoseconds)
{
    struct timespec left = {(time_t)(nanoseconds / BILLION), (long)(nanoseconds % BILLION)};
    while (nanosleep(&left, &left) && errno == EINTR) {
    }
}

int dio_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed)) return CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

uint64_t dio_unique_number(void)
{
    uint64_t number;
    return getentropy(&number, sizeof number) ? read_clock(CLOCK_REALTIME) : number;
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

dio_disk_path dio_user_data_folder(void)
{
    const char *data = variable("XDG_DATA_HOME"), *home = variable("HOME");
    if (data) return dio_path_format("%s", data);
    return home ? dio_path_join(home, DATA_BELOW_HOME) : (dio_disk_path){""};
}

dio_disk_path dio_temporary_folder(void)
{
    const char *named = variable("TMPDIR");
    return dio_path_format("%s", named ? named : "/tmp");
}

dio_disk_path dio_program_folder(void)
{
    dio_disk_path program = {""};
#ifdef __APPLE__
    dio_disk_path typed;
    bool found = !_NSGetExecutablePath(typed.text, &(uint32_t){sizeof typed.text}) &&
                 dio_system_real_path(typed.text, &program);
#else
    bool found = readlink("/proc/self/exe", program.text, sizeof program.text - 1) > 0;
#endif
    return found ? dio_path_parent(program.text) : (dio_disk_path){""};
}

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
enum { SIGNAL_COUNT = sizeof stop_signals / sizeof *stop_signals };

/* Signals belong to the process. */
static struct {
    dio_mutex mutex;
    int catchers;
    struct sigaction before[SIGNAL_COUNT];
    atomic_int caught;
    atomic_uint_least64_t caught_ns;
} interrupts = {.mutex = DIO_MUTEX_START};

/* A terminal that closes, and `timeout`, send their signal twice, and that is one request. */
static void on_signal(int number)
{
    /* NOLINTBEGIN(bugprone-signal-handler): POSIX allows clock_gettime, signal and raise here */
    if (!atomic_load(&interrupts.caught)) {
        atomic_store(&interrupts.caught_ns, dio_clock_ns());
        atomic_store(&interrupts.caught, number);
        signal(SIGPIPE, SIG_IGN); /* whoever read our output has had the signal too */
    } else if (dio_clock_ns() - atomic_load(&interrupts.caught_ns) > BILLION) {
        signal(number, SIG_DFL);
        raise(number);
    }
    /* NOLINTEND(bugprone-signal-handler) */
}

void dio_interrupts_catch(void)
{
    const struct sigaction ours = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    dio_mutex_lock(&interrupts.mutex);
    for (int i = 0; i < SIGNAL_COUNT && !interrupts.catchers; i++) {
        /* A program's own handler stays, and so does the choice of nohup. */
        sigaction(stop_signals[i], NULL, &interrupts.before[i]);
        void (*handler)(int) = interrupts.before[i].sa_handler;
        if (handler == SIG_DFL || (handler == SIG_IGN && stop_signals[i] != SIGHUP))
            sigaction(stop_signals[i], &ours, NULL);
    }
    interrupts.catchers++;
    dio_mutex_unlock(&interrupts.mutex);
}

void dio_interrupts_release(void)
{
    dio_mutex_lock(&interrupts.mutex);
    /* After a signal the program is on its way out, and an echo of it must not cut that short. */
    bool restore = !--interrupts.catchers && !dio_interrupted();
    for (int i = 0; i < SIGNAL_COUNT && restore; i++) {
        struct sigaction now;
        sigaction(stop_signals[i], NULL, &now);
        if (now.sa_handler == on_signal) sigaction(stop_signals[i], &interrupts.before[i], NULL);
    }
    dio_mutex_unlock(&interrupts.mutex);
}

int dio_interrupted(void)
{
    return atomic_load(&interrupts.caught);
}
