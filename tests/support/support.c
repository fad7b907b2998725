#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define PRELUDE "#include <sheaf/module.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"

static char **kept;
static size_t kept_count, kept_capacity;
static const char *scratch;

static const char *keep(char *text)
{
    if (kept_count == kept_capacity) {
        kept_capacity = 2 * kept_capacity + 1;
        kept = realloc(kept, kept_capacity * sizeof *kept); /* NOLINT(bugprone-suspicious-realloc-usage) */
    }
    if (!kept || !text)
        abort();
    return kept[kept_count++] = text;
}

__attribute__((format(printf, 1, 0))) static const char *format_list(const char *pattern, va_list arguments)
{
    char *text;
    return keep(vasprintf(&text, pattern, arguments) < 0 ? NULL : text);
}

#define FORMATTED(text, pattern)                        \
    va_list arguments;                                  \
    va_start(arguments, pattern);                       \
    const char *text = format_list(pattern, arguments); \
    va_end(arguments)

const char *format(const char *pattern, ...)
{
    FORMATTED(text, pattern);
    return text;
}

void fail_at(const char *file, int line, const char *pattern, ...)
{
    FORMATTED(text, pattern);
    fprintf(stderr, "%s:%d: %s\n", file, line, text);
    fail();
    abort();
}

int keep_rustup_home(void **state)
{
    (void)state;
    return getenv("HOME") ? setenv("RUSTUP_HOME", format("%s/.rustup", getenv("HOME")), 0) : 0;
}

int enter_scratch(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR");
    scratch = mkdtemp((char *)format("%s/sheaf-test-XXXXXX", temporary ? temporary : "/tmp"));
    if (!scratch)
        return -1;
    setenv("HOME", scratch, 1);
    setenv("XDG_CACHE_HOME", format("%s/.cache", scratch), 1);
    setenv("LANG", "C.UTF-8", 1);
    static const char *const settings[] = {"XDG_DATA_HOME",     "XDG_CONFIG_HOME", "XDG_STATE_HOME",
                                           "SHEAF_MODULE_PATH", "LANGUAGE",        "LC_ALL",
                                           "LC_COLLATE",        "LC_CTYPE",        "LC_MESSAGES"};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        unsetenv(settings[i]);
    const char *path = getenv("PATH");
    if (path && strncmp(path, BUILD_DIR ":", strlen(BUILD_DIR ":")) != 0)
        setenv("PATH", format("%s:%s", BUILD_DIR, path), 1);
    return chdir(scratch);
}

int leave_scratch(void **state)
{
    (void)state;
    int status = chdir("/") || run("chmod -R u+rwX '%s'; rm -rf '%s'", scratch, scratch).status;
    while (kept_count > 0)
        free(kept[--kept_count]);
    free(kept);
    kept = NULL;
    kept_capacity = 0;
    return status;
}

static void make_parents(const char *path)
{
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(format("%.*s", (int)(slash - path), path), 0777);
}

void write_file(const char *path, const void *bytes, size_t size)
{
    make_parents(path);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        fail_at(__FILE__, __LINE__, "cannot write %s", path);
}

void write_text(const char *path, const char *text)
{
    write_file(path, text, strlen(text));
}

static const char *read_stream(FILE *stream, const char *name, size_t *size)
{
    char *bytes;
    size_t length;
    FILE *copy = stream ? open_memstream(&bytes, &length) : NULL;
    if (!copy)
        fail_at(__FILE__, __LINE__, "cannot read %s", name);
    char chunk[16384];
    for (size_t count; (count = fread(chunk, 1, sizeof chunk, stream)) > 0;)
        fwrite(chunk, 1, count, copy);
    fclose(copy);
    if (size)
        *size = length;
    return keep(bytes);
}

const char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    const char *bytes = read_stream(file, path, size);
    fclose(file);
    return bytes;
}

outcome run(const char *pattern, ...)
{
    FORMATTED(command, pattern);
    FILE *child = popen(format("exec 2>&1 </dev/null\n%s", command), "r");
    const char *output = read_stream(child, command, NULL);
    int status = pclose(child);
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), output};
}

const char *must_run(const char *pattern, ...)
{
    FORMATTED(command, pattern);
    outcome result = run("%s", command);
    if (result.status != 0)
        fail_at(__FILE__, __LINE__, "status %d from: %s\n%s", result.status, command, result.output);
    return result.output;
}

static void build(const char *path, const char *source, const char *kind, const char *flags)
{
    make_parents(path);
    write_text(".build.c", format(PRELUDE "%s\n", source));
    must_run("%s -O0 -std=c11 -D_GNU_SOURCE -I'%s/include' -I'%s' %s .build.c -o .build.out %s -L'%s/.libs' "
             "-Wl,-rpath,'%s/.libs' -lsheaf %s && rm .build.c && mv -f .build.out '%s'",
             TEST_CC, SOURCE_DIR, SOURCE_DIR, kind, TEST_LDFLAGS, BUILD_DIR, BUILD_DIR, flags, path);
}

void build_module_with(const char *path, const char *source, const char *flags)
{
    build(path, source, "-shared -fPIC", flags);
}

void build_module(const char *path, const char *source)
{
    build_module_with(path, source, "");
}

void build_program_with(const char *path, const char *source, const char *flags)
{
    build(path, source, "", flags);
}

void build_program(const char *path, const char *source)
{
    build_program_with(path, source, "");
}

const char *extract_listings(const char *page, const char *folder)
{
    return must_run("'%s/tests/support/listings' '%s' '%s'", SOURCE_DIR, page, folder);
}

bool is_mapped(const char *name)
{
    return strstr(read_file("/proc/self/maps", NULL), name) != NULL;
}

static void *counted_allocate(void *context, size_t size, size_t alignment)
{
    counting_allocator *counter = context;
    void *memory;
    if (++counter->calls == counter->fail_at ||
        posix_memalign(&memory, alignment < sizeof(void *) ? sizeof(void *) : alignment, size) != 0)
        return NULL;
    counter->live++;
    return memory;
}

static void counted_release(void *context, void *memory)
{
    ((counting_allocator *)context)->live--;
    free(memory);
}

sheaf_allocator counting(counting_allocator *counter)
{
    return (sheaf_allocator){counted_allocate, counted_release, counter};
}

uint64_t next_random(uint64_t *seed)
{
    uint64_t value = *seed += 0x9E3779B97F4A7C15U;
    value = (value ^ value >> 31) * 0xD6E8FEB86659FD93U;
    value = (value ^ value >> 29) * 0xD6E8FEB86659FD93U;
    return value ^ value >> 32;
}

void check_contains(const char *text, const char *words, bool wanted, const char *file, int line)
{
    if (!text || (strstr(text, words) != NULL) != wanted)
        fail_at(file, line, "expected %s\"%s\" in:\n%s", wanted ? "" : "no ", words, text ? text : "(NULL)");
}

void check_fails(bool succeeded, sheaf_error **error, sheaf_code code, const char *words, const char *file, int line)
{
    if (succeeded || sheaf_error_code(*error) != code)
        fail_at(file, line, "expected error %d, got %d: %s", code, sheaf_error_code(*error),
                succeeded ? "success" : sheaf_error_message(*error));
    check_contains(sheaf_error_message(*error), words, true, file, line);
    sheaf_error_free(*error);
    *error = NULL;
}
