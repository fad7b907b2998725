#include "loader/build/static_libraries.h"

#include "base/file.h"
#include "base/text.h"

#include <unistd.h>

bool is_static_library_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return name[0] != '-' && dot && text_equal(dot, ".a");
}

/* Whether the word is an option such as -L, with its value in that word or the next. */
static bool read_option(const module_build *build, const char *const *word, const char *option, const char **value)
{
    if (!starts_with(*word, option))
        return false;
    *value = *word + strlen(option);
    if (**value)
        return true;
    if (word + 1 == build->command.items + build->command.count)
        return false;
    *value = word[1];
    return true;
}

/* As the linker looks: a shared library goes before a static one in its folder. NULL if it is no static one. */
static const char *find_static_library(module_build *build, const char *name)
{
    EACH (word, build->command) {
        const char *folder;
        if (!read_option(build, word, "-L", &folder))
            continue;
        const char *path = name[0] == ':' ? arena_printf(&build->arena, "%s/%s", folder, name + 1)
                                          : arena_printf(&build->arena, "%s/lib%s.so", folder, name);
        if (name[0] != ':' && access(path, F_OK) != 0)
            path = arena_printf(&build->arena, "%s/lib%s.a", folder, name);
        if (access(path, F_OK) == 0)
            return is_static_library_name(path) ? path : NULL;
    }
    return NULL;
}

static bool has_declarations(module_build *build, const char *path, bool is_library);

/* A thin archive, as Meson makes, holds only the names of its files. Each is a line that ends in a slash. */
static bool names_declaring_file(module_build *build, const char *path, const buffer *archive)
{
    const char *start = buffer_text(archive), *end = start + archive->size, *slash = strrchr(path, '/');
    for (const char *line = start, *next; (next = memchr(line, '\n', (size_t)(end - line))); line = next + 1) {
        if (next - line < 2 || next[-1] != '/')
            continue;
        int folder_length = slash && line[0] != '/' ? (int)(slash + 1 - path) : 0;
        const char *file = arena_printf(&build->arena, "%.*s%.*s", folder_length, path, (int)(next - line - 1), line);
        if (has_declarations(build, file, false))
            return true;
    }
    return false;
}

/* By the name of their section. A file that cannot be read is for the linker to complain of. */
static bool has_declarations(module_build *build, const char *path, bool is_library)
{
    static const char section[] = "sheaf_records";
    buffer content = {.allocator = &build->arena.allocator};
    bool is_found = file_read_whole(path, &content, NULL);
    if (is_found && is_library && starts_with(buffer_text(&content), "!<thin>\n"))
        is_found = names_declaring_file(build, path, &content);
    else if (is_found)
        is_found = memmem(buffer_text(&content), content.size, section, strlen(section)) != NULL;
    build->arena.failed |= content.failed;
    buffer_free(&content);
    return is_found;
}

static bool is_among(const char *path, name_list paths)
{
    file_stamp stamp = stamp_of_path(path);
    EACH (other, paths) {
        file_stamp other_stamp = stamp_of_path(*other);
        if (file_stamp_equal(&stamp, &other_stamp))
            return true;
    }
    return false;
}

void link_declaring_libraries_whole(module_build *build)
{
    name_list taken = {0};
    EACH (word, build->command) {
        const char *path = is_static_library_name(*word) ? *word : NULL;
        const char *name;
        if (read_option(build, word, "-l", &name))
            path = find_static_library(build, name);
        if (path && !is_among(path, taken) && has_declarations(build, path, true))
            ARENA_PUSH(&build->arena, taken, path);
    }
    /* They go before the first word that is a library, which may be one that they need, or one of themselves. */
    name_list words = {0};
    EACH (word, build->command) {
        if (taken.count > 0 && (starts_with(*word, "-l") || is_static_library_name(*word))) {
            ARENA_PUSH(&build->arena, words, "-Wl,--whole-archive");
            EACH (path, taken)
                ARENA_PUSH(&build->arena, words, *path);
            ARENA_PUSH(&build->arena, words, "-Wl,--no-whole-archive");
            taken.count = 0;
        }
        ARENA_PUSH(&build->arena, words, *word);
    }
    if (!VECTOR_RESERVE(&build->arena.allocator, build->command, words.count)) {
        build->arena.failed = true;
        return;
    }
    build->command.count = 0;
    EACH (word, words)
        build->command.items[build->command.count++] = *word;
}
