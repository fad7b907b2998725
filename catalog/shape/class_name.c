#include "catalog/class_name.h"

#include "base/text.h"
#include "catalog/records/version.h"

bool class_key_equal(class_key a, class_key b)
{
    return text_equal(a.name, b.name) && text_equal(a.module, b.module) && text_equal(a.vendor, b.vendor);
}

/* Gives what follows the last slash, and stores what comes before it. */
static const char *split_last_part(memory_arena *arena, const char *name, const char **before)
{
    const char *slash = strrchr(name, '/');
    if (!slash) {
        *before = "";
        return name;
    }
    *before = arena_strndup(arena, name, (size_t)(slash - name));
    return slash + 1;
}

class_key class_key_in_module(memory_arena *arena, const char *module_name, const char *name)
{
    class_key key = {.name = name};
    key.module = split_last_part(arena, module_name, &key.vendor);
    return key;
}

class_key class_key_parse(memory_arena *arena, const char *class_name)
{
    const char *module_name;
    const char *name = split_last_part(arena, class_name, &module_name);
    return class_key_in_module(arena, module_name, name);
}

const char *identity_text(memory_arena *arena, const char *vendor, const char *module)
{
    return arena_printf(arena, "%s/%s", vendor, module);
}

/* This and the next look only at the first `length` characters of the name. */
static bool word_is_identity(const char *word, size_t length, const char *vendor, const char *module)
{
    size_t slash = strlen(vendor);
    return slash < length && word[slash] == '/' && memcmp(word, vendor, slash) == 0 &&
           word_equal(word + slash + 1, length - slash - 1, module);
}

static bool word_names_module(const char *word, size_t length, const char *vendor, const char *module)
{
    return length > 0 && (word_equal(word, length, module) || word_is_identity(word, length, vendor, module));
}

bool identity_is(const char *identity, const char *vendor, const char *module)
{
    return word_is_identity(identity, strlen(identity), vendor, module);
}

bool names_module(const char *name, const char *vendor, const char *module)
{
    return word_names_module(name, strlen(name), vendor, module);
}

/* The "@" before a version, or NULL. One in a vendor's name is not that. */
static const char *version_mark(const char *word, size_t length)
{
    const char *mark = memrchr(word, '@', length);
    return mark && !memchr(mark, '/', length - (size_t)(mark - word)) ? mark : NULL;
}

const char *split_version(memory_arena *arena, const char **module_name)
{
    const char *mark = version_mark(*module_name, strlen(*module_name));
    if (!mark)
        return NULL;
    *module_name = arena_strndup(arena, *module_name, (size_t)(mark - *module_name));
    return mark + 1;
}

bool word_names_release(const char *word, size_t length, const char *vendor, const char *module, const char *version)
{
    const char *mark = version_mark(word, length);
    if (!mark)
        return word_names_module(word, length, vendor, module);
    size_t name_length = (size_t)(mark - word), version_length = length - name_length - 1;
    char wanted[SHEAF_VERSION_SIZE] = "";
    if (version_length >= sizeof wanted || !word_names_module(word, name_length, vendor, module))
        return false;
    memcpy(wanted, mark + 1, version_length);
    return version_is(version, wanted);
}

bool names_class(const char *name, class_key key, const char *version)
{
    const char *slash = strrchr(name, '/');
    if (!slash)
        return text_equal(name, key.name);
    return text_equal(slash + 1, key.name) &&
           word_names_release(name, (size_t)(slash - name), key.vendor, key.module, version);
}

bool key_accepts_module(class_key key, const char *vendor, const char *module)
{
    return (!key.module[0] || text_equal(key.module, module)) && (!key.vendor[0] || text_equal(key.vendor, vendor));
}

bool was_named(const char *was, const char *name)
{
    return was[0] && words_contain(was, name); /* nearly always empty, and asked in loops */
}

bool answers_to(const char *name, const char *was, const char *wanted)
{
    return text_equal(name, wanted) || was_named(was, wanted);
}

bool either_was_the_other(const char *name, const char *was, const char *other_name, const char *other_was)
{
    return was_named(was, other_name) || was_named(other_was, name);
}

bool names_correspond(const char *name, const char *was, const char *other_name, const char *other_was)
{
    return text_equal(name, other_name) || either_was_the_other(name, was, other_name, other_was);
}

bool module_was(const char *was, const char *vendor, const char *module)
{
    size_t length;
    for (const char *word; (word = words_next(&was, &length));)
        if (word_is_identity(word, length, vendor, module))
            return true;
    return false;
}

bool module_answers_to(const char *vendor, const char *module, const char *was, const char *wanted)
{
    return names_module(wanted, vendor, module) || was_named(was, wanted);
}
