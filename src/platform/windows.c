/* The operating system's side of base/system.h on Windows. Every path goes to a wide call. */
#include "base/system.h"

#include <diorama/math.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <bcrypt.h>
#include <errno.h>
#include <io.h>
#include <psapi.h>
#include <shellapi.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define BILLION 1000000000
#define TICKS_PER_SECOND 10000000     /* of a FILETIME */
#define SECONDS_TO_1970 11644473600LL /* from 1601 */
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
/* A virus scanner holds a new file for a moment. */
#define RENAME_TRIES 20
#define RENAME_PAUSE_MS 25
/* Windows ends a process five seconds after its console is closed. */
#define CLOSING_MS 4500

enum { PATH_SIZE = sizeof(dio_disk_path) };

typedef struct wide_path {
    wchar_t text[PATH_SIZE + 8];
} wide_path;

/* Absolute, and with the prefix that lifts the limit of 260 characters. Empty on failure. */
static wide_path widen(const char *path)
{
    wchar_t typed[PATH_SIZE], full[PATH_SIZE];
    wide_path wide = {L""};
    DWORD length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, typed, PATH_SIZE)
                       ? GetFullPathNameW(typed, PATH_SIZE, full, NULL)
                       : 0;
    if (!length || length >= PATH_SIZE) return wide;
    if (length > 3 && full[length - 1] == L'\\') full[length - 1] = 0;
    bool shared = !wcsncmp(full, L"\\\\", 2), prefixed = shared && wcschr(L"?.", full[2]);
    wcscpy(wide.text, prefixed ? L"" : shared ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(wide.text, full + (shared && !prefixed));
    return wide;
}

/* With "/" between names, and no such prefix. */
static dio_disk_path narrow(const wchar_t *wide)
{
    dio_disk_path path = {""};
    bool shared = !wcsncmp(wide, L"\\\\?\\UNC\\", 8);
    wide += shared ? 6 : wcsncmp(wide, L"\\\\?\\", 4) ? 0 : 4;
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path.text, PATH_SIZE, NULL, NULL))
        path.text[0] = 0;
    if (shared) path.text[0] = '/';
    for (char *slash; (slash = strchr(path.text, '\\'));) *slash = '/';
    return path;
}

static bool failed(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_DRIVE: errno = ENOENT; break;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS: errno = EEXIST; break;
    case ERROR_DIRECTORY: errno = ENOTDIR; break;
    case ERROR_DIR_NOT_EMPTY: errno = ENOTEMPTY; break;
    case ERROR_DISK_FULL: errno = ENOSPC; break;
    case ERROR_SHARING_VIOLATION: errno = EBUSY; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: errno = EACCES; break;
    default: errno = EIO; break;
    }
    return false;
}

FILE *dio_system_open(const char *path, const char *mode)
{
    wchar_t wide_mode[8] = L"";
    MultiByteToWideChar(CP_UTF8, 0, mode, -1, wide_mode, 7);
    return _wfopen(widen(path).text, wide_mode);
}

bool dio_system_commit(FILE *file)
{
    bool synced = !fflush(file) && !_commit(_fileno(file));
    return !fclose(file) && synced;
}

/* For asking about a file or folder, through any link. */
static HANDLE touch(const wide_path *path)
{
    return CreateFileW(path->text, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS,
                       NULL);
}

/* Files in a cloud drive are reparse points too, but no links. */
static bool is_link(const wide_path *path)
{
    DWORD attributes = GetFileAttributesW(path->text);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(path->text, &found);
    return search != INVALID_HANDLE_VALUE && FindClose(search) &&
           IsReparseTagNameSurrogate(found.dwReserved0);
}

static uint64_t join(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

bool dio_system_stat(const char *path, dio_path_info *info)
{
    wide_path wide = widen(path);
    *info = (dio_path_info){.link = is_link(&wide)};
    HANDLE file = touch(&wide);
    if (file == INVALID_HANDLE_VALUE) return failed();
    BY_HANDLE_FILE_INFORMATION it = {0};
    FILE_BASIC_INFO times = {0};
    info->special = GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &it);
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    CloseHandle(file);
    info->kind = it.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? DIO_PATH_FOLDER : DIO_PATH_FILE;
    info->size = join(it.nFileSizeHigh, it.nFileSizeLow);
    info->node = join(it.nFileIndexHigh, it.nFileIndexLow);
    const int64_t facts[] = {(int64_t)info->size, times.LastWriteTime.QuadPart,
                             times.ChangeTime.QuadPart};
    info->stamp = dio_hash(DIO_HASH_START, facts, sizeof facts);
    return true;
}

bool dio_system_real_path(const char *path, dio_disk_path *real)
{
    wide_path wide = widen(path), final;
    HANDLE file = touch(&wide);
    if (file == INVALID_HANDLE_VALUE) return failed();
    DWORD length = GetFinalPathNameByHandleW(file, final.text, PATH_SIZE, 0);
    CloseHandle(file);
    /* Some virtual drives cannot tell. */
    *real = narrow(length && length < PATH_SIZE ? final.text : wide.text);
    errno = ENAMETOOLONG;
    return *real->text;
}

bool dio_system_list(const char *path, bool (*add)(void *user, const char *name), void *user)
{
    dio_path_info info;
    if (!dio_system_stat(path, &info)) return false;
    errno = ENOTDIR;
    if (info.kind != DIO_PATH_FOLDER) return false;
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(widen(dio_path_join(path, "*").text).text, &found);
    if (search == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_FILE_NOT_FOUND || failed();
    bool added = true;
    do {
        added = !wcscmp(found.cFileName, L".") || !wcscmp(found.cFileName, L"..") ||
                add(user, narrow(found.cFileName).text);
    } while (added && FindNextFileW(search, &found));
    FindClose(search);
    errno = ENOMEM;
    return added;
}

bool dio_system_make_folder(const char *path)
{
    return CreateDirectoryW(widen(path).text, NULL) || failed();
}

bool dio_system_rename(const char *from, const char *to)
{
    for (int tries = 1; !MoveFileExW(widen(from).text, widen(to).text,
                                     MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         tries++) {
        failed();
        if (tries == RENAME_TRIES || (errno != EBUSY && errno != EACCES)) return false;
        Sleep(RENAME_PAUSE_MS);
    }
    return true;
}

bool dio_system_remove(const char *path)
{
    wide_path wide = widen(path);
    DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes == INVALID_FILE_ATTRIBUTES) return failed();
    return (attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW : DeleteFileW)(wide.text) ||
           failed();
}

/* A file has its folder's permissions. */
bool dio_system_share(const char *path, bool runs)
{
    (void)path, (void)runs;
    return true;
}

/* A folder cannot be locked, so a mutex that is named after it is. */
bool dio_system_lock(const char *folder, bool wait, dio_lock *lock)
{
    dio_disk_path real;
    if (!dio_system_real_path(folder, &real)) return false;
    unsigned long long hash = dio_hash(DIO_HASH_START, real.text, strlen(real.text));
    HANDLE mutex = CreateMutexA(NULL, FALSE, dio_path_format("diorama-%llx", hash).text);
    if (!mutex) return failed();
    *lock = (dio_lock){(intptr_t)mutex};
    DWORD result = WaitForSingleObject(mutex, wait ? INFINITE : 0);
    if (result == WAIT_OBJECT_0 || result == WAIT_ABANDONED) return true;
    CloseHandle(mutex);
    errno = EBUSY;
    return false;
}

void dio_system_unlock(dio_lock lock)
{
    ReleaseMutex((HANDLE)lock.handle);
    CloseHandle((HANDLE)lock.handle);
}

/* A stack's size is fixed when the program is linked: see CMakeLists.txt. */
size_t dio_system_stack(size_t wanted)
{
    (void)wanted;
    MEMORY_BASIC_INFORMATION stack = {0};
    VirtualQuery(&stack, &stack, sizeof stack);
    return (uintptr_t)stack.BaseAddress - (uintptr_t)stack.AllocationBase;
}

size_t dio_system_peak_memory(void)
{
    PROCESS_MEMORY_COUNTERS memory = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    return memory.PeakWorkingSetSize;
}

void dio_system_discard(void *memory, size_t size)
{
    const size_t page = 4096, lead = -(uintptr_t)memory % page;
    if (size < lead + page) return;
    char *first = (char *)memory + lead;
    size = (size - lead) / page * page;
    /* Unlocking pages that are not locked takes them out of the working set. */
    if (VirtualAlloc(first, size, MEM_RESET, PAGE_READWRITE)) VirtualUnlock(first, size);
}

void *dio_aligned_alloc(size_t alignment, size_t size)
{
    return _aligned_malloc(size, alignment);
}

void dio_aligned_free(void *memory)
{
    _aligned_free(memory);
}

/* "TD" keeps a file in memory if it can, and deletes it when it is closed. */
FILE *dio_text_stream_open(dio_text_stream *stream)
{
    dio_disk_path path = dio_path_format("%s/diorama-%llx", dio_temporary_folder().text,
                                         (unsigned long long)dio_unique_number());
    return stream->file = dio_system_open(path.text, "w+bTD");
}

char *dio_text_stream_close(dio_text_stream *stream)
{
    long size = ferror(stream->file) ? -1 : ftell(stream->file);
    char *text = size < 0 ? NULL : malloc((size_t)size + 1);
    rewind(stream->file);
    if (text) text[fread(text, 1, (size_t)size, stream->file)] = 0;
    fclose(stream->file);
    return text;
}

void dio_system_alert(const char *title, const char *message)
{
    if (_get_osfhandle(_fileno(stderr)) >= 0) return;
    wchar_t texts[2][sizeof(dio_error)] = {L"", L""};
    MultiByteToWideChar(CP_UTF8, 0, title, -1, texts[0], sizeof(dio_error) - 1);
    MultiByteToWideChar(CP_UTF8, 0, message, -1, texts[1], sizeof(dio_error) - 1);
    MessageBoxW(NULL, texts[1], texts[0], MB_ICONERROR);
}

uint64_t dio_clock_ns(void)
{
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(now.QuadPart / rate.QuadPart * BILLION +
                      now.QuadPart % rate.QuadPart * BILLION / rate.QuadPart);
}

static int64_t ticks_of(FILETIME time)
{
    return (int64_t)join(time.dwHighDateTime, time.dwLowDateTime);
}

double dio_thread_seconds(void)
{
    FILETIME unused, kernel = {0}, user = {0};
    GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
    return (double)(ticks_of(kernel) + ticks_of(user)) / TICKS_PER_SECOND;
}

int64_t dio_wall_clock_ms(void)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return ticks_of(now) / (TICKS_PER_SECOND / 1000) - SECONDS_TO_1970 * 1000;
}

int64_t dio_system_zone_offset(int64_t second)
{
    /* The years that these calls take. */
    int64_t since_1601 = second < -SECONDS_TO_1970 + 86400 ? 86400
                         : second > 200000000000           ? 200000000000
                                                           : second + SECONDS_TO_1970;
    uint64_t ticks = (uint64_t)since_1601 * TICKS_PER_SECOND;
    FILETIME universal = {(DWORD)ticks, (DWORD)(ticks >> 32)}, local;
    SYSTEMTIME parts, local_parts;
    return FileTimeToSystemTime(&universal, &parts) &&
                   SystemTimeToTzSpecificLocalTime(NULL, &parts, &local_parts) &&
                   SystemTimeToFileTime(&local_parts, &local)
               ? (ticks_of(local) - ticks_of(universal)) / TICKS_PER_SECOND
               : 0;
}

/* Sleep counts in steps of 16 ms unless the timer is of high resolution, as from Windows 10. */
void dio_sleep_ns(uint64_t nanoseconds)
{
    enum { HIGH_RESOLUTION = 2 };
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER due = {.QuadPart = -(int64_t)(nanoseconds / 100)};
    if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)(nanoseconds / 1000000));
    if (timer) CloseHandle(timer);
}

int dio_core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors > 1 ? (int)system.dwNumberOfProcessors : 1;
}

uint64_t dio_unique_number(void)
{
    uint64_t number = dio_clock_ns();
    BCryptGenRandom(NULL, (PUCHAR)&number, sizeof number, BCRYPT_USE_SYSTEM_PREFERRED_RNG);
    return number;
}

dio_disk_path dio_user_data_folder(void)
{
    wchar_t folder[PATH_SIZE];
    DWORD length = GetEnvironmentVariableW(L"APPDATA", folder, PATH_SIZE);
    return narrow(length && length < PATH_SIZE ? folder : L"");
}

dio_disk_path dio_temporary_folder(void)
{
    wchar_t folder[PATH_SIZE];
    DWORD length = GetTempPathW(PATH_SIZE, folder);
    return dio_path_parent(narrow(length && length < PATH_SIZE ? folder : L"").text);
}

dio_disk_path dio_program_folder(void)
{
    wchar_t program[PATH_SIZE];
    DWORD length = GetModuleFileNameW(NULL, program, PATH_SIZE);
    return length && length < PATH_SIZE ? dio_path_parent(narrow(program).text) : narrow(L"");
}

static struct {
    atomic_int catchers, caught;
    atomic_uint_least64_t caught_ns;
} interrupts;

/* It runs on a thread of its own. After a closing, the process ends when it returns. */
static BOOL WINAPI on_console_event(DWORD event)
{
    if (dio_interrupted()) return dio_clock_ns() - atomic_load(&interrupts.caught_ns) <= BILLION;
    atomic_store(&interrupts.caught_ns, dio_clock_ns());
    atomic_store(&interrupts.caught, event <= CTRL_BREAK_EVENT ? SIGINT : SIGTERM);
    if (event > CTRL_BREAK_EVENT) Sleep(CLOSING_MS);
    return TRUE;
}

void dio_interrupts_catch(void)
{
    if (!atomic_fetch_add(&interrupts.catchers, 1)) SetConsoleCtrlHandler(on_console_event, TRUE);
}

void dio_interrupts_release(void)
{
    if (atomic_fetch_sub(&interrupts.catchers, 1) == 1 && !dio_interrupted())
        SetConsoleCtrlHandler(on_console_event, FALSE);
}

int dio_interrupted(void)
{
    return atomic_load(&interrupts.caught);
}

/* The linker puts this before `main`, which so gets UTF-8, and "/" between names, as on any other
 * system. A program that opens no console prints to the one that it was started from, if any. */
int __real_main(int argc, char **argv);
int __wrap_main(int argc, char **argv);

int __wrap_main(int argc, char **argv)
{
    if (_get_osfhandle(_fileno(stderr)) < 0 && AttachConsole(ATTACH_PARENT_PROCESS)) {
        if (_get_osfhandle(_fileno(stdout)) < 0) freopen("CONOUT$", "w", stdout);
        freopen("CONOUT$", "w", stderr);
    }
    UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    int count;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **arguments = wide ? calloc((size_t)count + 1, sizeof *arguments) : NULL;
    for (int i = 0; arguments && i < count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        arguments[i] = calloc((size_t)size + 1, 1);
        if (!arguments[i]) exit(EXIT_FAILURE);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i], size, NULL, NULL);
        for (char *slash; (slash = strchr(arguments[i], '\\'));) *slash = '/';
    }
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): they last as long as the process */
    int status = arguments ? __real_main(count, arguments) : __real_main(argc, argv);
    fflush(NULL);
    SetConsoleOutputCP(code_page);
    return status;
}
