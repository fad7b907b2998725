/* What the tests share. Every function fails the test if it cannot do its job, and the texts that they return
 * last until the test ends. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <sheaf/sheaf.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>

#include <cmocka.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

/* A test that runs in an empty folder, which is also its home, with the built `sheaf` first on the PATH. */
#define SCRATCH_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_scratch)
#define TEST(name) static void name(__attribute__((unused)) void **state)
int enter_scratch(void **state);
int leave_scratch(void **state);

/* A group's setup. rustup finds its compilers through the home folder, which the tests replace. */
int keep_rustup_home(void **state);

const char *format(const char *pattern, ...) PRINTF_LIKE(1);

void write_file(const char *path, const void *bytes, size_t size); /* makes the folders above it */
void write_text(const char *path, const char *text);
const char *read_file(const char *path, size_t *size); /* ends in an extra NUL; `size` may be NULL */

typedef struct outcome {
    int status;         /* 128 plus the signal, if one ended it */
    const char *output; /* standard output and standard error */
} outcome;

/* Both go through the shell. must_run fails the test unless the status is 0, and returns the output. */
outcome run(const char *pattern, ...) PRINTF_LIKE(1);
const char *must_run(const char *pattern, ...) PRINTF_LIKE(1);

/* Source code written in place, without quotes. Preprocessor lines need a string of their own. */
#define SOURCE(...) #__VA_ARGS__

/* Compile C source, after <sheaf/module.h> and the usual standard headers, and put the result in place by
 * renaming. `flags` go last on the command line. */
void build_module(const char *path, const char *source);
void build_module_with(const char *path, const char *source, const char *flags);
void build_program(const char *path, const char *source);
void build_program_with(const char *path, const char *source, const char *flags);

/* Writes the blocks of a Markdown page to a folder, as tests/support/listings describes, and returns the names of the
 * complete listings, one a line. */
const char *extract_listings(const char *page, const char *folder);

/* Whether /proc/self/maps has a line with this text. */
bool is_mapped(const char *name);

/* Counts what is allocated, and refuses the allocation numbered `fail_at` (from 1; 0 for none). */
typedef struct counting_allocator {
    atomic_long calls, live, fail_at;
} counting_allocator;
sheaf_allocator counting(counting_allocator *counter);

/* A seeded generator, the same on every machine. */
uint64_t next_random(uint64_t *seed);

/* `call` names a local `sheaf_error *error = NULL` by `&error`. assert_fails frees the error again. */
#define assert_ok(call) check_ok(!!(call), &error, #call, __FILE__, __LINE__)
#define assert_fails(call, code, words) check_fails(!!(call), &error, code, words, __FILE__, __LINE__)
#define assert_contains(text, words) check_contains(text, words, true, __FILE__, __LINE__)
#define assert_lacks(text, words) check_contains(text, words, false, __FILE__, __LINE__)

_Noreturn void fail_at(const char *file, int line, const char *pattern, ...) PRINTF_LIKE(3);
void check_contains(const char *text, const char *words, bool wanted, const char *file, int line);
void check_fails(bool succeeded, sheaf_error **error, sheaf_code code, const char *words, const char *file, int line);

static inline void check_ok(bool succeeded, sheaf_error **error, const char *call, const char *file, int line)
{
    if (!succeeded || *error)
        fail_at(file, line, "%s: %s", call, sheaf_error_message(*error));
}

#endif
