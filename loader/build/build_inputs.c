#include "loader/build/build_inputs.h"

#include "base/file.h"
#include "base/path.h"
#include "base/stable_hash.h"
#include "base/text.h"

static bool is_listed(const name_list *list, const char *path)
{
    EACH (known, *list)
        if (text_equal(*known, path))
            return true;
    return false;
}

static void add_once(memory_arena *arena, name_list *list, const char *path)
{
    if (is_listed(list, path))
        return;
    path = path_absolute(arena, path);
    if (!is_listed(list, path))
        ARENA_PUSH(arena, *list, path);
}

void inputs_add_file(build_inputs *inputs, const char *path)
{
    if (inputs)
        add_once(&inputs->arena, &inputs->files, path);
}

void inputs_add_folder(build_inputs *inputs, const char *path)
{
    if (inputs)
        add_once(&inputs->arena, &inputs->folders, path);
}

/* Reads what follows a backslash: gcc writes a byte as it is, and clang as three octal digits unless it is ASCII. */
static char take_escape(const char **at)
{
    const char *start = *at;
    if (strspn(start, "01234567") >= 3) {
        *at += 3;
        return (char)((start[0] - '0') << 6 | (start[1] - '0') << 3 | (start[2] - '0'));
    }
    (*at)++;
    if (*start == 'n')
        return '\n';
    if (*start == 't')
        return '\t';
    return *start;
}

/* A line such as `# 1 "gear.h" 1` begins a header. A further flag 3 says that it is the system's. */
static void add_if_header(build_inputs *inputs, const char *line)
{
    if (!starts_with(line, "# 1 \""))
        return;
    char path[PATH_MAX];
    size_t length = 0;
    const char *at = line + strlen("# 1 \"");
    while (*at && *at != '"' && length + 1 < sizeof path) {
        char byte = *at++;
        if (byte == '\\' && *at)
            byte = take_escape(&at);
        path[length++] = byte;
    }
    path[length] = '\0';
    if (starts_with(at, "\" 1\n") && path[0] != '<') /* nor is <built-in> a file */
        inputs_add_file(inputs, path);
}

void inputs_add_headers(build_inputs *inputs, const buffer *preprocessed)
{
    if (!inputs)
        return;
    for (const char *at = buffer_text(preprocessed); (at = strstr(at, "\n#")); at++)
        add_if_header(inputs, at + 1);
}

void inputs_finish(build_inputs *inputs, uint64_t began)
{
    inputs->stamps = 0;
    EACH (file, inputs->files) {
        file_stamp stamp = stamp_of_path(*file);
        inputs->is_racy |= stamp.inode && stamp_is_racy(&stamp, began);
        inputs->stamps = stable_hash_bytes(inputs->stamps, &stamp, sizeof stamp);
    }
}

bool inputs_have_changed(const build_inputs *inputs)
{
    build_inputs now = *inputs;
    inputs_finish(&now, 0);
    return now.stamps != inputs->stamps;
}
