#include "catalog/records/launcher.h"

#include "base/arena.h"
#include "base/text.h"
#include "catalog/records/elf_file.h"

#include <limits.h>
#include <stdlib.h>

#define BETWEEN_PATHS " \t\r\n\"'`;=(){}"

bool launcher_is_script(int descriptor)
{
    char start[2];
    return file_read_at(descriptor, 0, start, sizeof start) && memcmp(start, "#!", sizeof start) == 0;
}

static bool is_application(const char *path)
{
    elf_file file = elf_file_open(path);
    record_section records;
    bool found = file.is_executable && elf_file_own_records(&file, &records);
    elf_file_close(&file);
    return found;
}

/* A path in a script mostly starts with a variable for the script's own folder, so each of its ends is tried there. */
static const char *application_at(memory_arena *arena, const char *folder, const char *word)
{
    if (word[0] == '/' && is_application(word))
        return word;
    for (const char *end = word; end; end = strchr(end + 1, '/')) {
        const char *path = arena_printf(arena, "%s%s", folder, end + (end[0] == '/'));
        if (is_application(path))
            return path;
    }
    return NULL;
}

static const char *application_in(memory_arena *arena, const char *script, const char *text)
{
    const char *folder = arena_strndup(arena, script, (size_t)(basename(script) - script));
    while (*(text += strspn(text, BETWEEN_PATHS))) {
        size_t length = strcspn(text, BETWEEN_PATHS);
        const char *word = arena_strndup(arena, text, length);
        if (starts_with(word, "$0"))
            word = arena_printf(arena, "%s%s", script, word + strlen("$0"));
        const char *found = word[0] ? application_at(arena, folder, word) : NULL;
        if (found)
            return found;
        text += length;
    }
    return NULL;
}

bool launcher_fail(const char *script, sheaf_error **error)
{
    memory_arena arena = {0};
    buffer text = {.allocator = &system_allocator};
    char real[PATH_MAX];
    const char *application = NULL;
    if (realpath(script, real) && file_read_whole(real, &text, NULL))
        application = application_in(&arena, real, buffer_text(&text));
    if (application)
        fail(error, SHEAF_ERROR_FOREIGN, "%s is a script; name the executable that it starts: %s", script, application);
    else
        fail(error, SHEAF_ERROR_FOREIGN,
             "%s is a script; name the executable that it starts, which \"readlink /proc/PID/exe\" shows while that "
             "runs",
             script);
    buffer_free(&text);
    arena_free(&arena);
    return false;
}
