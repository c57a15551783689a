/* What every test program uses. Tests run in a scratch folder of their own. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <diorama/base.h>

/* Defines a test function, without the state argument that ours never use. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* The build defines it as 1 under a sanitizer, where memory cannot be measured or capped. */
#ifndef SANITIZED
#define SANITIZED 0
#endif

/* The path of a file in the checkout. It lasts for the next seven calls. */
const char *source_path(const char *relative);
/* The path of a file among the test inputs kept beside the checkout. If they are absent, the
 * whole program ends as skipped, so tests that need them have a program of their own. */
const char *shared_path(const char *relative);
/* Ends the program as skipped. */
_Noreturn void skip_program(const char *reason);

/* Fails unless the error's message contains the text. */
void assert_error_has(const dio_error *err, const char *text);
/* Writes a file into the scratch folder. */
void write_text(const char *path, const char *text);

#endif
