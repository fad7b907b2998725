#include "loader/build/compiler.h"

#include "base/path.h"
#include "base/process.h"
#include "base/text.h"
#include "catalog/package.h"
#include "loader/build/installation.h"

#include <sheaf/build.h>

#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const struct toolchain {
    const char *variable, *usual, *flags_variable, *name;
} toolchains[] = {
    [LANGUAGE_C] = {"CC", "cc", "CFLAGS", "c"},
    [LANGUAGE_CXX] = {"CXX", "c++", "CXXFLAGS", "c++"},
};

static int language_of(const char *name)
{
    static const char *const extensions[] = {
        [LANGUAGE_C] = ".c", [LANGUAGE_CXX] = ".cc .cpp .cxx", [LANGUAGE_OBJECT] = ".o"};
    const char *dot = basename(name)[0] == '.' ? NULL : strrchr(name, '.');
    int language = 0;
    while (language < LANGUAGE_NONE && !(dot && words_contain(extensions[language], dot)))
        language++;
    return language;
}

bool sheaf_is_source_name(const char *name)
{
    return language_of(name) != LANGUAGE_NONE;
}

/* ---- Commands ---- */

static void push(build *job, name_list *words, const char *word)
{
    job->arena.failed |= !VECTOR_PUSH(&job->arena.allocator, *words, word);
}

static void add(build *job, const char *word)
{
    push(job, &job->command, word);
}

static void add_words(build *job, const char *words)
{
    size_t length;
    for (const char *word; words && (word = words_next(&words, &length));)
        add(job, arena_strndup(&job->arena, word, length));
}

/* A compiler takes what starts with a dash as an option, and with an at sign as a file of options. */
static const char *as_file_name(build *job, const char *path)
{
    return arena_printf(&job->arena, "%s%s", path[0] == '-' || path[0] == '@' ? "./" : "", path);
}

static void start_command(build *job, int language)
{
    job->command.count = 0;
    add_words(job, secure_getenv(toolchains[language].variable));
    if (job->command.count == 0)
        add(job, toolchains[language].usual);
}

static bool is_for_the_linker(const char *flag)
{
    return strncmp(flag, "-l", 2) == 0 || strncmp(flag, "-L", 2) == 0 || strncmp(flag, "-Wl,", 4) == 0;
}

static void start_compiling(build *job, const char *source)
{
    int language = language_of(source);
    start_command(job, language);
    add_words(job, "-O2 -Wall -fPIC -fvisibility=hidden");
    if (language == LANGUAGE_CXX && strstr(job->compilers[language], "Free Software Foundation"))
        add(job, "-fno-gnu-unique"); /* or its code could never be unloaded */
    add(job, arena_printf(&job->arena, "-I%s/include", job->folder));
    add(job, arena_printf(&job->arena, "-I%s", installed_headers(&job->arena)));
    add_words(job, secure_getenv("CPPFLAGS"));
    add_words(job, secure_getenv(toolchains[language].flags_variable));
    EACH (flag, job->flags)
        if (!is_for_the_linker(*flag))
            add(job, *flag);
    /* Compilers hand the main file's bare name to their inner programs, which would read options from it. */
    if (basename(source)[0] == '@')
        add_words(job, arena_printf(&job->arena, "-x %s /dev/null -include", toolchains[language].name));
    add(job, source);
}

static const char *object_of(build *job, const char *const *source)
{
    return language_of(*source) == LANGUAGE_OBJECT
               ? *source
               : arena_printf(&job->arena, "%s/%td.o", job->scratch, source - job->sources.items);
}

static void start_linking(build *job, bool with_objects)
{
    int language = job->has_cxx ? LANGUAGE_CXX : LANGUAGE_C;
    start_command(job, language);
    add(job, "-shared");
    add_words(job, secure_getenv(toolchains[language].flags_variable));
    add_words(job, secure_getenv("LDFLAGS"));
    if (with_objects)
        EACH (source, job->sources)
            add(job, object_of(job, source));
    EACH (flag, job->flags)
        add(job, *flag);
    add(job, installed_library(&job->arena));
    add(job, "-lm");
    bool sanitized = false; /* then the host brings the sanitizer's own functions */
    EACH (word, job->command)
        sanitized |= strncmp(*word, "-fsanitize=", strlen("-fsanitize=")) == 0;
    if (!sanitized)
        add(job, "-Wl,--no-undefined");
}

/* `output` may be NULL. */
static bool run_command(build *job, const char *output, const char *subject, sheaf_error **error)
{
    if (output) {
        add(job, "-o");
        add(job, output);
    }
    add(job, NULL);
    if (job->arena.failed)
        return fail_memory(error);
    process tool = {.arguments = job->command.items, .output = &job->messages};
    sheaf_error *cause = NULL;
    if (!process_run(&tool, &cause))
        return fail_because(error, cause, "a compiler is needed; install one, or name it in CC or CXX");
    return tool.status == 0 || fail(error, SHEAF_ERROR_UNRESOLVED, "%s failed on %s", tool.arguments[0], subject);
}

/* ---- Beginning and ending ---- */

static bool find_sources(build *job, sheaf_error **error)
{
    const char *prefix = arena_printf(&job->arena, "%s/", job->folder);
    name_list names;
    if (job->arena.failed)
        return fail_memory(error);
    if (access(prefix, F_OK) != 0 || !tree_list(&job->arena, AT_FDCWD, prefix, prefix, &names))
        return fail_errno(error, "cannot read %s", job->folder);
    EACH (name, names) {
        if (sheaf_is_source_name(*name))
            push(job, &job->sources, *name);
        job->has_cxx |= language_of(*name) == LANGUAGE_CXX;
    }
    if (job->arena.failed)
        return fail_memory(error);
    return job->sources.count > 0 ||
           fail(error, SHEAF_ERROR_NOT_FOUND, "%s holds no .c, .cc, .cpp, .cxx or .o file", job->folder);
}

/* The folders that the file names with -I and -L are relative to itself. */
static bool read_flags(build *job, sheaf_error **error)
{
    const char *path = arena_printf(&job->arena, "%s/" SHEAF_BUILD_FLAGS_FILE, job->folder);
    buffer text = {.allocator = &job->arena.allocator};
    bool ok = access(path, F_OK) != 0 || file_read_whole(path, &text, error);
    for (char *rest = ok ? text.bytes : NULL, *line; (line = strsep(&rest, "\r\n"));) {
        if (line[0] == '-' && (line[1] == 'I' || line[1] == 'L') && line[2] && line[2] != '/')
            push(job, &job->flags, arena_printf(&job->arena, "%.2s%s/%s", line, job->folder, line + 2));
        else if (line[0])
            push(job, &job->flags, arena_strdup(&job->arena, line));
    }
    buffer_free(&text);
    return ok;
}

static bool meet_compiler(build *job, int language, sheaf_error **error)
{
    if (language == LANGUAGE_OBJECT || job->compilers[language])
        return true;
    start_command(job, language);
    add(job, "--version");
    if (!run_command(job, NULL, "--version", error))
        return false;
    job->compilers[language] = arena_strdup(&job->arena, buffer_text(&job->messages));
    buffer_truncate(&job->messages, 0);
    return true;
}

bool build_begin(build *job, const sheaf_allocator *allocator, const char *folder, const char *const *flags,
                 const char *place, sheaf_error **error)
{
    *job = (build){.arena.allocator = *allocator, .messages.allocator = allocator};
    job->folder = as_file_name(job, path_trimmed(&job->arena, folder));
    if (!find_sources(job, error) || !read_flags(job, error))
        return false;
    for (; flags && *flags; flags++)
        push(job, &job->flags, *flags);
    EACH (source, job->sources)
        if (!meet_compiler(job, language_of(*source), error))
            return false;
    char *pattern = (char *)arena_printf(&job->arena, "%s/.sheaf-XXXXXX", as_file_name(job, place));
    if (job->arena.failed)
        return fail_memory(error);
    job->scratch = mkdtemp(pattern);
    return job->scratch || fail_errno(error, "cannot write in %s", place);
}

void build_end(build *job)
{
    if (job->scratch)
        tree_remove(AT_FDCWD, job->scratch);
    memory_free(&job->arena.allocator, job->sources.items);
    memory_free(&job->arena.allocator, job->flags.items);
    memory_free(&job->arena.allocator, job->command.items);
    buffer_free(&job->messages);
    arena_free(&job->arena);
}

/* ---- The key ---- */

static void digest_part(crypto_generichash_state *digest, const void *bytes, uint64_t size)
{
    crypto_generichash_update(digest, (const void *)&size, sizeof size);
    crypto_generichash_update(digest, bytes, size);
}

static void digest_command(crypto_generichash_state *digest, const build *job)
{
    EACH (word, job->command)
        digest_part(digest, *word, strlen(*word));
}

/* The preprocessor alone knows which headers a source includes today, so it is its output that counts. */
static bool digest_source(crypto_generichash_state *digest, build *job, const char *source, sheaf_error **error)
{
    const char *file = source;
    if (language_of(source) != LANGUAGE_OBJECT) {
        const char *compiler = job->compilers[language_of(source)];
        digest_part(digest, compiler, strlen(compiler));
        start_compiling(job, source);
        digest_command(digest, job);
        add_words(job, "-E -g0 -w -D__DATE__=0 -D__TIME__=0"); /* neither the current folder nor the clock counts */
        file = arena_printf(&job->arena, "%s/expanded", job->scratch);
        if (!run_command(job, file, source, error))
            return false;
    }
    buffer content = {.allocator = &job->arena.allocator};
    bool ok = file_read_whole(file, &content, error);
    if (ok)
        digest_part(digest, content.bytes, content.size);
    buffer_free(&content);
    return ok;
}

bool build_key(build *job, char key[BUILD_KEY_SIZE], sheaf_error **error)
{
    crypto_generichash_state digest;
    uint8_t sum[BUILD_KEY_SIZE / 2];
    crypto_generichash_init(&digest, NULL, 0, sizeof sum);
    EACH (source, job->sources)
        if (!digest_source(&digest, job, *source, error))
            return false;
    start_linking(job, false);
    digest_command(&digest, job);
    crypto_generichash_final(&digest, sum, sizeof sum);
    sodium_bin2hex(key, BUILD_KEY_SIZE, sum, sizeof sum);
    return !job->arena.failed || fail_memory(error);
}

/* ---- Compiling ---- */

const char *build_run(build *job, sheaf_error **error)
{
    EACH (source, job->sources) {
        if (language_of(*source) == LANGUAGE_OBJECT)
            continue;
        start_compiling(job, *source);
        add(job, "-c");
        if (!run_command(job, object_of(job, source), *source, error))
            return NULL;
    }
    const char *made = arena_printf(&job->arena, "%s/module.so", job->scratch);
    start_linking(job, true);
    return run_command(job, made, job->folder, error) ? made : NULL;
}

static char *printable_lines(char *text)
{
    buffer lines = {.allocator = &system_allocator};
    for (const char *line; (line = strsep(&text, "\n")) && (line[0] || text);) {
        buffer_add_printable(&lines, line);
        buffer_puts(&lines, "\n");
    }
    return lines.bytes;
}

bool sheaf_compile(const char *folder, const char *output, const char *const *flags, char **messages,
                   sheaf_error **error)
{
    buffer place = {.allocator = &system_allocator};
    buffer_printf(&place, "%.*s.", (int)(basename(output) - output), output);
    build job = {0};
    bool ok =
        place.failed ? fail_memory(error) : build_begin(&job, &system_allocator, folder, flags, place.bytes, error);
    const char *made = ok ? build_run(&job, error) : NULL;
    ok = made && (rename(made, output) == 0 || fail_errno(error, "cannot write %s", output));
    if (messages)
        *messages = printable_lines(job.messages.bytes);
    build_end(&job);
    buffer_free(&place);
    return ok;
}
