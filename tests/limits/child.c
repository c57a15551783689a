#include "child.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void become(const char *const *arguments)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("DIO_BUILD_DIR"), arguments[0]);
    /* Sanitizers reserve far more address space than this. */
    if (!SANITIZED) setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30});
    if (freopen("output", "w", stdout) && dup2(STDOUT_FILENO, STDERR_FILENO) >= 0)
        execv(path, (char *const *)arguments);
    _exit(127);
}

outcome run_program(const char *const *arguments)
{
    fflush(stdout);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) become(arguments);
    int status;
    struct rusage usage;
    assert_int_equal(wait4(child, &status, 0, &usage), child);
    outcome result = {WIFEXITED(status) ? WEXITSTATUS(status) : -1, usage.ru_maxrss, ""};
    FILE *output = fopen("output", "r");
    assert_non_null(output);
    result.text[fread(result.text, 1, sizeof result.text - 1, output)] = 0;
    fclose(output);
    return result;
}
