#include "archive/container/entry_names.h"

#include "base/replace.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LONGEST_STEM = 100,
    LONGEST_EXTENSION = 16
};

/* Appends the whole characters that fit in `room`, with "_" for each that Windows, macOS or a terminal would mind. */
static char *add_safely(char *out, const char *text, const char *end, size_t room)
{
    while (text < end) {
        uint32_t code;
        size_t length = text_character(text, &code);
        bool safe = length > 0 && !text_steers_a_terminal(code) && !(length == 1 && strchr("/\\:*?\"<>|", *text));
        size_t size = safe ? length : 1;
        if (size > room)
            break;
        out = mempcpy(out, safe ? text : "_", size);
        room -= size;
        text += MAX(length, 1);
    }
    return out;
}

void attachment_name(char name[ATTACHMENT_NAME_SIZE], uint64_t id, const char *label)
{
    if (!label || !*label)
        label = "unnamed";
    const char *end = label + strlen(label);
    const char *extension = strrchr(label, '.');
    if (!extension || end - extension > LONGEST_EXTENSION)
        extension = end;
    char *out = name + snprintf(name, ATTACHMENT_NAME_SIZE, ENTRY_ATTACHMENTS "%" PRIu64 "-", id);
    out = add_safely(out, label, extension, LONGEST_STEM);
    out = add_safely(out, extension, end, LONGEST_EXTENSION);
    if (out[-1] == '.' || out[-1] == ' ') /* which Windows would drop */
        out[-1] = '_';
    *out = '\0';
}

bool attachment_id(const char *name, uint64_t *id)
{
    if (!starts_with(name, ENTRY_ATTACHMENTS))
        return false;
    const char *digits = name + strlen(ENTRY_ATTACHMENTS);
    const char *next = digits;
    for (*id = 0; *next >= '0' && *next <= '9'; next++) {
        if (__builtin_mul_overflow(*id, 10, id))
            return false;
        if (__builtin_add_overflow(*id, *next - '0', id))
            return false;
    }
    return next > digits && *digits != '0' && *next == '-' && !strchr(next, '/');
}

bool name_is_own(const char *name)
{
    static const char *const own[] = {ENTRY_MIMETYPE, ENTRY_MANIFEST,  ENTRY_OBJECTS,     ENTRY_TEXT,
                                      ENTRY_PREVIEW,  ENTRY_THUMBNAIL, ATTACHMENTS_FOLDER};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (text_equal(name, own[i]))
            return true;
    return false;
}

static bool is_prefix_and_digits(const char *name, const char *prefix, size_t digit_count)
{
    if (!starts_with(name, prefix))
        return false;
    const char *digits = name + strlen(prefix);
    return strlen(digits) == digit_count && strspn(digits, "0123456789abcdef") == digit_count;
}

bool name_is_temporary(const char *name)
{
    return starts_with(name, DRAFT_PREFIX) || starts_with(name, ASIDE_PREFIX) || starts_with(name, UNDO_FOLDER) ||
           is_prefix_and_digits(name, ".nfs", 24) || is_prefix_and_digits(name, ".fuse_hidden", 16);
}

bool name_is_ignored_in_zip(const char *name)
{
    return !*name || text_equal(name, "__MACOSX") || starts_with(name, "__MACOSX/");
}

size_t name_version_control_length(const char *name)
{
    static const char *const folders[] = {".git", ".hg", ".svn", ".bzr", ".jj", ".sl", ".pijul", "_darcs"};
    for (const char *part = name;; part++) {
        size_t length = strcspn(part, "/");
        for (size_t i = 0; i < COUNT_OF(folders); i++)
            if (word_equal(part, length, folders[i]))
                return (size_t)(part - name) + length;
        part += length;
        if (!*part)
            return 0;
    }
}

const char *name_top_part(char top[PATH_MAX], const char *name)
{
    size_t skipped = starts_with(name, ENTRY_ATTACHMENTS) ? strlen(ENTRY_ATTACHMENTS) : 0;
    snprintf(top, PATH_MAX, "%.*s", (int)(skipped + strcspn(name + skipped, "/")), name);
    return top;
}
