/* A string table is UTF-8 text with entries of the form
 *
 *     "key" = "text";
 *
 * and C's two kinds of comment. Within quotes, \n, \t, \" and \\ mean what they do in C. */
#include "base/hash_map.h"
#include "base/text.h"
#include "catalog/resources/resources.h"

#include <stdlib.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

struct sheaf_strings {
    memory_arena arena;
    hash_map entries; /* by the hash of the key; each is the key, a NUL and the text */
};

/* Stops at a comment that does not end. */
static const char *skip_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n");
        const char *end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
        if (end)
            at = end + 2;
        else if (strncmp(at, "//", 2) == 0)
            at += strcspn(at, "\n");
        else
            return at;
    }
}

static bool take_mark(const char **at, char mark)
{
    const char *next = skip_blanks(*at);
    if (*next != mark)
        return false;
    *at = next + 1;
    return true;
}

/* Appends the text and a NUL. */
static bool take_quoted(const char **at, buffer *out)
{
    static const char escapes[] = "nt\"\\", meanings[] = "\n\t\"\\";
    if (!take_mark(at, '"'))
        return false;
    for (;; *at += 2) {
        size_t plain = strcspn(*at, "\"\\");
        buffer_add(out, *at, plain);
        *at += plain;
        const char *escape = **at == '\\' && (*at)[1] ? strchr(escapes, (*at)[1]) : NULL;
        if (!escape)
            break;
        buffer_add(out, &meanings[escape - escapes], 1);
    }
    buffer_add(out, "", 1);
    return take_mark(at, '"');
}

/* Appends the key, a NUL, the text and a NUL. On failure, `at` is near what is wrong. */
static bool take_entry(const char **at, buffer *out)
{
    if (!take_quoted(at, out) || !take_mark(at, '='))
        return false;
    if (!take_quoted(at, out))
        return false;
    return take_mark(at, ';');
}

static bool has_key(const void *entry, const void *key)
{
    return text_equal(entry, key);
}

static const char *entry_for(const sheaf_strings *strings, const char *key)
{
    return hash_map_find(&strings->entries, hash_text(0, key), has_key, key);
}

static bool add_entry(sheaf_strings *strings, const buffer *entry)
{
    if (entry->failed)
        return false;
    if (entry_for(strings, entry->bytes))
        return true; /* a better language has it */
    char *kept = arena_copy(&strings->arena, entry->bytes, entry->size, 1);
    if (!kept)
        return false;
    return hash_map_add(&system_allocator, &strings->entries, hash_text(0, kept), kept);
}

static bool fail_syntax(const char *path, const char *text, const char *at, sheaf_error **error)
{
    size_t line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return fail(error, SHEAF_ERROR_DAMAGED, "%s:%zu: expected \"key\" = \"text\"; in UTF-8", path, line);
}

static bool parse_entries(sheaf_strings *strings, const char *path, const buffer *file, sheaf_error **error)
{
    buffer entry = {.allocator = &system_allocator};
    const char *text = buffer_text(file);
    if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF"))
        return fail(error, SHEAF_ERROR_DAMAGED, "%s is UTF-16; convert it with \"iconv -f UTF-16 -t UTF-8\"", path);
    const char *start = starts_with(text, BYTE_ORDER_MARK) ? text + strlen(BYTE_ORDER_MARK) : text;
    bool ok = true;
    for (const char *at = skip_blanks(start); ok && at < text + file->size; at = skip_blanks(at)) {
        buffer_truncate(&entry, 0);
        if (!take_entry(&at, &entry))
            ok = fail_syntax(path, text, at, error);
        else if (!add_entry(strings, &entry))
            ok = fail_memory(error);
    }
    buffer_free(&entry);
    return ok;
}

static bool read_strings_file(sheaf_strings *strings, const char *path, sheaf_error **error)
{
    buffer file = {.allocator = &system_allocator};
    bool ok = file_read_whole(path, &file, error);
    if (ok)
        ok = parse_entries(strings, path, &file, error);
    buffer_free(&file);
    return ok;
}

sheaf_strings *sheaf_strings_read(const sheaf_module_info *module, const char *name, const char *languages,
                                  sheaf_error **error)
{
    resource_files found;
    sheaf_strings *strings = calloc(1, sizeof *strings);
    if (!strings) {
        fail_memory(error);
        return NULL;
    }
    bool ok = resources_find(module, name, "strings", languages, &found, error);
    for (size_t i = 0; ok && i < found.paths.count; i++)
        ok = read_strings_file(strings, found.paths.items[i], error);
    resources_free(&found);
    if (ok)
        return strings;
    sheaf_strings_free(strings);
    return NULL;
}

const char *sheaf_strings_get(const sheaf_strings *strings, const char *key)
{
    const char *entry = entry_for(strings, key);
    return entry ? entry + strlen(entry) + 1 : key;
}

void sheaf_strings_free(sheaf_strings *strings)
{
    if (!strings)
        return;
    hash_map_free(&system_allocator, &strings->entries);
    arena_free(&strings->arena);
    free(strings);
}
