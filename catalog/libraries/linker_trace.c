/* The lines that matter, among others:
 *
 *     <tab>NAME => PATH (ADDRESS)      or "not found" after the arrow; a NAME with a slash stands alone
 *     undefined symbol: NAME[, version VERSION]<tab>(PATH)
 *     FILE: PATH: version `VERSION' not found (required by PATH)
 *     FILE: error while loading shared libraries: PATH: FAULT */
#include "catalog/libraries/linker_trace.h"

#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "catalog/records/elf_file.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_SECONDS = 20
};

shared_library *library_named(const library_list *libraries, const char *name)
{
    EACH (library, *libraries)
        if (text_equal((*library)->name, name))
            return *library;
    return NULL;
}

const char *loaded_library_path(memory_arena *arena, const char *name)
{
    void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (!handle) {
        dlerror(); /* the host's next call should not find our message */
        return NULL;
    }
    struct link_map *map = NULL;
    const char *path = dlinfo(handle, RTLD_DI_LINKMAP, &map) == 0 ? arena_strdup(arena, map->l_name) : "";
    dlclose(handle);
    return path;
}

/* Ends the text at the first `mark`, and gives what followed that; or NULL. */
static char *cut_at(char *text, const char *mark)
{
    char *found = strstr(text, mark);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(mark);
}

static void read_library(memory_arena *arena, char *line, linker_trace *trace)
{
    char *address = strrchr(line, '(');
    bool is_mapped = address && address > line && starts_with(address - 1, " (0x");
    if (is_mapped)
        address[-1] = '\0';
    const char *path = cut_at(line, " => ");
    if (!path && line[0] != '/')
        return; /* the kernel's own */
    shared_library *library = arena_new(arena, 1, sizeof *library);
    if (!library)
        return;
    library->name = arena_strdup(arena, line);
    if (is_mapped)
        library->path = arena_strdup(arena, path ? path : line);
    ARENA_PUSH(arena, trace->libraries, library);
}

static void read_undefined(memory_arena *arena, char *name, linker_trace *trace)
{
    char *user = cut_at(name, "\t(");
    if (!user || !user[0])
        return;
    user[strlen(user) - 1] = '\0';
    symbol_list *symbols = &trace->undefined;
    EACH (library, trace->libraries)
        if (nullable_text_equal((*library)->path, user))
            symbols = &(*library)->undefined;
    const char *version = cut_at(name, ", version ");
    symbols_add(arena, symbols, name, version);
}

static void read_line(memory_arena *arena, char *line, linker_trace *trace)
{
    if (line[0] == '\t') {
        read_library(arena, line + 1, trace);
        return;
    }
    if (starts_with(line, "undefined symbol: ")) {
        read_undefined(arena, line + strlen("undefined symbol: "), trace);
        return;
    }
    char *version = cut_at(line, ": version `");
    if (version) {
        const char *library = cut_at(line, ": ");
        if (library && cut_at(version, "' not found") && !trace->version.name)
            trace->version = (absent_version){arena_strdup(arena, version), arena_strdup(arena, library)};
        return;
    }
    char *broken = cut_at(line, ": error while loading shared libraries: ");
    const char *fault = broken ? cut_at(broken, ": ") : NULL;
    if (fault) {
        trace->broken = arena_strdup(arena, broken);
        trace->fault = arena_strdup(arena, fault);
    }
}

/* A library that is cut short kills the dynamic linker, so it is looked for among the files that were tried. */
static void read_attempt(memory_arena *arena, char *line, linker_trace *trace)
{
    const char *tried = cut_at(line, "trying file=");
    if (!tried || trace->broken)
        return;
    elf_file file = elf_file_open(tried);
    if (file.fault && file.fault_kind == FAULT_DAMAGED) {
        trace->broken = arena_strdup(arena, tried);
        trace->fault = file.fault;
    }
    elf_file_close(&file);
}

typedef void line_reader(memory_arena *arena, char *line, linker_trace *trace);

static linker_trace *read_lines(memory_arena *arena, const char *text, line_reader *read_each)
{
    linker_trace *trace = arena_new(arena, 1, sizeof *trace);
    char *rest = arena_copy(arena, text, strlen(text) + 1, 1);
    if (!trace || !rest)
        return NULL;
    trace->text = arena_strdup(arena, text);
    for (char *line; (line = strsep(&rest, "\n"));)
        read_each(arena, line, trace);
    return trace->broken || trace->libraries.count > 0 || trace->undefined.count > 0 ? trace : NULL;
}

linker_trace *linker_trace_parse(memory_arena *arena, const char *text)
{
    return read_lines(arena, text, read_line);
}

static linker_trace *run_linker(memory_arena *arena, process *child, line_reader *read_each)
{
    buffer output = {.allocator = &arena->allocator};
    child->output = &output;
    uint64_t now = stamp_clock();
    linker_trace *trace = NULL;
    if (!arena->failed && process_run(child, NULL))
        trace = read_lines(arena, buffer_text(&output), read_each);
    if (trace)
        trace->asked_at = now;
    child->output = NULL;
    arena->failed |= output.failed;
    buffer_free(&output);
    return trace;
}

/* With raised privileges the dynamic linker may ignore its variables, and run the file. */
static bool is_privileged(void)
{
    return getauxval(AT_SECURE) || getuid() != geteuid() || getgid() != getegid();
}

const linker_trace *linker_trace_file(memory_arena *arena, const char *path, const dynamic_section *section,
                                      const char *library_path, bool with_symbols)
{
    const char *linker = loaded_library_path(arena, LD_SO);
    if (!linker || section->names_an_auditor || is_privileged())
        return NULL;
    const char *variables[] = {"LD_DEBUG=libs",
                               "LD_TRACE_LOADED_OBJECTS=1",
                               arena_printf(arena, "LD_LIBRARY_PATH=%s", library_path),
                               with_symbols ? "LD_WARN=1" : NULL,
                               "LD_BIND_NOW=1",
                               NULL};
    process child = {(const char *[]){linker, path, NULL}, .variables = variables + 1, .seconds = MOST_SECONDS};
    const linker_trace *trace = run_linker(arena, &child, read_line);
    /* Where the host reaps its children, only the silence tells of a signal. */
    if (!WIFSIGNALED(child.status) && (trace || !child.status_is_lost))
        return trace;
    child.variables = variables;
    return run_linker(arena, &child, read_attempt);
}
