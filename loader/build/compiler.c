#include "loader/build/compiler.h"

#include "base/path.h"
#include "base/process.h"
#include "base/replace.h"
#include "base/text.h"
#include "catalog/package.h"
#include "loader/build/installation.h"
#include "loader/build/static_libraries.h"

#include <sheaf/build.h>

#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const struct toolchain {
    const char *variable; /* of the environment, that names the compiler */
    const char *default_program;
    const char *flags_variable;
    const char *name; /* of the language, for the compiler's -x */
} toolchains[] = {
    [LANGUAGE_C] = {"CC", "cc", "CFLAGS", "c"},
    [LANGUAGE_CXX] = {"CXX", "c++", "CXXFLAGS", "c++"},
};

static source_language language_of(const char *name)
{
    static const char *const extensions[] = {
        [LANGUAGE_C] = ".c", [LANGUAGE_CXX] = ".cc .cpp .cxx", [LANGUAGE_OBJECT] = ".o"};
    const char *dot = strrchr(name, '.');
    if (!dot || basename(name)[0] == '.')
        return LANGUAGE_NONE;
    for (source_language language = LANGUAGE_C; language < LANGUAGE_NONE; language++)
        if (words_contain(extensions[language], dot))
            return language;
    return LANGUAGE_NONE;
}

bool sheaf_is_source_name(const char *name)
{
    return language_of(name) != LANGUAGE_NONE;
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool note_source(void *found, int folder, const char *name)
{
    (void)folder;
    *(bool *)found |= sheaf_is_source_name(name);
    return true;
}

bool has_sources(const char *path)
{
    if (is_file(path))
        return sheaf_is_source_name(path);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/", path); /* the slash follows a link */
    bool found = false;
    tree_each_child(AT_FDCWD, folder, note_source, &found);
    return found;
}

/* ---- Commands ---- */

static void push_word(module_build *build, name_list *words, const char *word)
{
    if (!VECTOR_PUSH(&build->arena.allocator, *words, word))
        build->arena.failed = true;
}

static void add_word(module_build *build, const char *word)
{
    push_word(build, &build->command, word);
}

static void add_words(module_build *build, const char *words)
{
    if (!words)
        return;
    size_t length;
    for (const char *word; (word = words_next(&words, &length));)
        add_word(build, arena_strndup(&build->arena, word, length));
}

/* A compiler takes what starts with a dash as an option, and with an at sign as a file of options. */
static const char *as_file_name(module_build *build, const char *path)
{
    return arena_printf(&build->arena, "%s%s", path[0] == '-' || path[0] == '@' ? "./" : "", path);
}

static void start_command(module_build *build, source_language language)
{
    build->command.count = 0;
    add_words(build, secure_getenv(toolchains[language].variable));
    if (build->command.count == 0)
        add_word(build, toolchains[language].default_program);
}

static bool is_for_the_linker(const char *flag)
{
    return starts_with(flag, "-l") || starts_with(flag, "-L") || starts_with(flag, "-Wl,") ||
           is_static_library_name(flag);
}

static void start_compiling(module_build *build, const char *source)
{
    source_language language = language_of(source);
    start_command(build, language);
    add_words(build, "-O2 -Wall -fPIC -fvisibility=hidden");
    if (language == LANGUAGE_CXX && strstr(build->compiler_versions[language], "Free Software Foundation"))
        add_word(build, "-fno-gnu-unique"); /* or its code could never be unloaded */
    if (!build->is_lone_file)
        add_word(build, arena_printf(&build->arena, "-I%s/include", build->folder));
    add_word(build, arena_printf(&build->arena, "-I%s", installed_headers(&build->arena)));
    add_words(build, secure_getenv("CPPFLAGS"));
    add_words(build, secure_getenv(toolchains[language].flags_variable));
    EACH (flag, build->flags)
        if (!is_for_the_linker(*flag))
            add_word(build, *flag);
    /* A compiler passes the bare name of its main file on to its own programs, which would take "@x.c" as a file of
     * options. So such a source is included into an empty main file. */
    if (basename(source)[0] == '@')
        add_words(build, arena_printf(&build->arena, "-x %s /dev/null -include", toolchains[language].name));
    add_word(build, source);
}

/* `source` points into the build's `sources`. */
static const char *object_of(module_build *build, const char *const *source)
{
    if (language_of(*source) == LANGUAGE_OBJECT)
        return *source;
    return arena_printf(&build->arena, "%s/%td.o", build->scratch, source - build->sources.items);
}

static void start_linking(module_build *build, bool with_objects)
{
    source_language language = build->has_cxx ? LANGUAGE_CXX : LANGUAGE_C;
    start_command(build, language);
    add_word(build, "-shared");
    add_words(build, secure_getenv(toolchains[language].flags_variable));
    add_words(build, secure_getenv("LDFLAGS"));
    if (with_objects)
        EACH (source, build->sources)
            add_word(build, object_of(build, source));
    EACH (flag, build->flags)
        add_word(build, *flag);
    add_word(build, installed_library(&build->arena));
    add_word(build, "-lm");
    bool sanitized = false; /* then the host brings the sanitizer's own functions */
    EACH (word, build->command)
        sanitized |= starts_with(*word, "-fsanitize=");
    if (!sanitized)
        add_word(build, "-Wl,--no-undefined");
}

/* `output` may be NULL. */
static bool run_command(module_build *build, const char *output, const char *subject, sheaf_error **error)
{
    if (output) {
        add_word(build, "-o");
        add_word(build, output);
    }
    add_word(build, NULL);
    if (build->arena.failed)
        return fail_memory(error);
    process compiler = {.arguments = build->command.items, .output = &build->messages, .needs_status = true};
    sheaf_error *cause = NULL;
    if (!process_run(&compiler, &cause))
        return fail_because(error, cause, "a compiler is needed; install one, or name it in CC or CXX");
    if (compiler.status != 0)
        return fail(error, SHEAF_ERROR_UNRESOLVED, "%s failed on %s", compiler.arguments[0], subject);
    return true;
}

/* ---- Beginning and ending ---- */

static void add_source(module_build *build, const char *path)
{
    push_word(build, &build->sources, path);
    inputs_add_file(build->inputs, path);
    build->has_cxx |= language_of(path) == LANGUAGE_CXX;
}

static bool find_sources(module_build *build, sheaf_error **error)
{
    inputs_add_file(build->inputs, build->folder);
    build->is_lone_file = is_file(build->folder) && sheaf_is_source_name(build->folder);
    if (build->is_lone_file) {
        add_source(build, build->folder);
        return true;
    }
    const char *prefix = arena_printf(&build->arena, "%s/", build->folder);
    name_list names;
    if (build->arena.failed)
        return fail_memory(error);
    if (access(prefix, F_OK) != 0 || !tree_list(&build->arena, AT_FDCWD, prefix, prefix, &names))
        return fail_errno(error, "cannot read %s", build->folder);
    EACH (name, names) {
        if (sheaf_is_source_name(*name))
            add_source(build, *name);
        else if (is_static_library_name(*name) && basename(*name)[0] != '.')
            push_word(build, &build->flags, *name);
    }
    if (build->arena.failed)
        return fail_memory(error);
    if (build->sources.count == 0)
        return fail(error, SHEAF_ERROR_NOT_FOUND, "%s holds no .c, .cc, .cpp, .cxx or .o file", build->folder);
    return true;
}

/* The folders that the file of flags names with -I and -L are relative to that file. */
static void add_flag_from_file(module_build *build, const char *line)
{
    bool names_folder = starts_with(line, "-I") || starts_with(line, "-L");
    if (names_folder && line[2] && line[2] != '/')
        push_word(build, &build->flags, arena_printf(&build->arena, "%.2s%s/%s", line, build->folder, line + 2));
    else
        push_word(build, &build->flags, arena_strdup(&build->arena, line));
}

static bool read_flags(module_build *build, sheaf_error **error)
{
    const char *path = arena_printf(&build->arena, "%s/" SHEAF_BUILD_FLAGS_FILE, build->folder);
    if (access(path, F_OK) != 0)
        return true;
    inputs_add_file(build->inputs, path);
    buffer text = {.allocator = &build->arena.allocator};
    bool ok = file_read_whole(path, &text, error);
    for (char *rest = text.bytes; ok && rest;) {
        const char *line = strsep(&rest, "\r\n");
        if (line[0])
            add_flag_from_file(build, line);
    }
    buffer_free(&text);
    return ok;
}

static bool identify_compiler(module_build *build, source_language language, sheaf_error **error)
{
    if (language == LANGUAGE_OBJECT || build->compiler_versions[language])
        return true;
    start_command(build, language);
    add_word(build, "--version");
    if (!run_command(build, NULL, "--version", error))
        return false;
    build->compiler_versions[language] = arena_strdup(&build->arena, buffer_text(&build->messages));
    buffer_truncate(&build->messages, 0);
    return true;
}

bool build_begin(module_build *build, const sheaf_allocator *allocator, const char *folder, const char *const *flags,
                 const char *scratch_parent, build_inputs *inputs, sheaf_error **error)
{
    *build = (module_build){.arena.allocator = *allocator, .messages.allocator = allocator, .inputs = inputs};
    build->folder = as_file_name(build, path_trimmed(&build->arena, folder));
    if (!find_sources(build, error) || !read_flags(build, error))
        return false;
    for (; flags && *flags; flags++)
        push_word(build, &build->flags, *flags);
    EACH (source, build->sources)
        if (!identify_compiler(build, language_of(*source), error))
            return false;
    char *pattern = (char *)arena_printf(&build->arena, "%s/.sheaf-XXXXXX", as_file_name(build, scratch_parent));
    if (build->arena.failed)
        return fail_memory(error);
    build->scratch = mkdtemp(pattern);
    if (!build->scratch)
        return fail_errno(error, "cannot write in %s", scratch_parent);
    return true;
}

void build_end(module_build *build)
{
    if (build->scratch)
        tree_remove(AT_FDCWD, build->scratch);
    memory_free(&build->arena.allocator, build->sources.items);
    memory_free(&build->arena.allocator, build->flags.items);
    memory_free(&build->arena.allocator, build->command.items);
    buffer_free(&build->messages);
    arena_free(&build->arena);
}

/* ---- The key ---- */

static void digest_part(crypto_generichash_state *digest, const void *bytes, uint64_t size)
{
    crypto_generichash_update(digest, (const void *)&size, sizeof size);
    crypto_generichash_update(digest, bytes, size);
}

static void digest_command(crypto_generichash_state *digest, const module_build *build)
{
    EACH (word, build->command)
        digest_part(digest, *word, strlen(*word));
}

/* The preprocessor alone knows which headers a source includes today, so it is its output that counts. */
static bool digest_source(crypto_generichash_state *digest, module_build *build, const char *source,
                          sheaf_error **error)
{
    const char *file = source;
    if (language_of(source) != LANGUAGE_OBJECT) {
        const char *compiler = build->compiler_versions[language_of(source)];
        digest_part(digest, compiler, strlen(compiler));
        start_compiling(build, source);
        digest_command(digest, build);
        EACH (word, build->command)
            if (starts_with(*word, "-I") && (*word)[2])
                inputs_add_folder(build->inputs, *word + 2);
        add_words(build, "-E -g0 -w -D__DATE__=0 -D__TIME__=0"); /* neither the current folder nor the clock counts */
        file = arena_printf(&build->arena, "%s/expanded", build->scratch);
        if (!run_command(build, file, source, error))
            return false;
    }
    buffer content = {.allocator = &build->arena.allocator};
    bool ok = file_read_whole(file, &content, error);
    if (ok)
        digest_part(digest, content.bytes, content.size);
    if (ok && file != source)
        inputs_add_headers(build->inputs, &content);
    buffer_free(&content);
    return ok;
}

bool build_key(module_build *build, char key[BUILD_KEY_SIZE], sheaf_error **error)
{
    crypto_generichash_state digest;
    uint8_t sum[BUILD_KEY_SIZE / 2];
    crypto_generichash_init(&digest, NULL, 0, sizeof sum);
    EACH (source, build->sources)
        if (!digest_source(&digest, build, *source, error))
            return false;
    if (build->inputs)
        build->inputs->has_headers = true;
    start_linking(build, false);
    digest_command(&digest, build);
    crypto_generichash_final(&digest, sum, sizeof sum);
    sodium_bin2hex(key, BUILD_KEY_SIZE, sum, sizeof sum);
    if (build->arena.failed)
        return fail_memory(error);
    return true;
}

/* ---- Compiling ---- */

const char *build_run(module_build *build, sheaf_error **error)
{
    EACH (source, build->sources) {
        if (language_of(*source) == LANGUAGE_OBJECT)
            continue;
        start_compiling(build, *source);
        add_word(build, "-c");
        if (!run_command(build, object_of(build, source), *source, error))
            return NULL;
    }
    const char *library = arena_printf(&build->arena, "%s/module.so", build->scratch);
    start_linking(build, true);
    link_declaring_libraries_whole(build);
    if (!run_command(build, library, build->folder, error))
        return NULL;
    return library;
}

/* Takes `text` apart, and gives it in whole lines that are safe for a terminal. NULL if it is NULL or empty. */
static char *printable_lines(char *text)
{
    buffer lines = {.allocator = &system_allocator};
    while (text && text[0]) {
        buffer_add_printable(&lines, strsep(&text, "\n"));
        buffer_puts(&lines, "\n");
    }
    return lines.bytes;
}

static bool build_into(module_build *build, const char *output, sheaf_error **error)
{
    const char *library = build_run(build, error);
    if (!library)
        return false;
    if (!swap_succeeded(swap_names(AT_FDCWD, library, output, SWAP_OVER_FILE)))
        return fail_errno(error, "cannot write %s", output);
    return true;
}

bool sheaf_compile(const char *folder, const char *output, const char *const *flags, char **messages,
                   sheaf_error **error)
{
    /* The scratch folder lies beside the output, so that the result can be renamed into place. */
    buffer output_folder = {.allocator = &system_allocator};
    buffer_printf(&output_folder, "%.*s.", (int)(basename(output) - output), output);
    module_build build = {0};
    bool ok;
    if (output_folder.failed)
        ok = fail_memory(error);
    else
        ok = build_begin(&build, &system_allocator, folder, flags, output_folder.bytes, NULL, error);
    if (ok)
        ok = build_into(&build, output, error);
    if (messages)
        *messages = printable_lines(build.messages.bytes);
    build_end(&build);
    buffer_free(&output_folder);
    return ok;
}
