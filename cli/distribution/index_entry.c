#include "cli/distribution/index_entry.h"

#include "cli/allocation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    ESCAPE_LENGTH = sizeof "\\xff" - 1
};

const char *text_of(const json_t *object, const char *member)
{
    const char *text = json_string_value(json_object_get(object, member));
    return text ? text : "";
}

const char *original_text(const char *text)
{
    if (!strstr(text, "\\x"))
        return text;
    char *bytes = free_at_exit(strdup(text)), *end = bytes;
    for (const char *next = text; *next; end++) {
        bool is_escape =
            next[0] == '\\' && next[1] == 'x' && isxdigit((unsigned char)next[2]) && isxdigit((unsigned char)next[3]);
        if (is_escape)
            *end = (char)strtol((char[]){next[2], next[3], '\0'}, NULL, 16);
        else
            *end = *next;
        next += is_escape ? ESCAPE_LENGTH : 1;
    }
    *end = '\0';
    json_t *spelled = json_text(bytes);
    bool was_spelled = strcmp(json_string_value(spelled), text) == 0;
    json_decref(spelled);
    return was_spelled ? bytes : text;
}

/* 0 if the struct is not shared. */
static json_int_t layout_of(const sheaf_declaration *shared)
{
    return shared ? shared->layout : 0;
}

/* Takes the item. */
static void add_once(json_t *entry, const char *member, json_t *item)
{
    json_t *list = json_object_get(entry, member);
    EACH_IN (other, list) {
        if (json_equal(other, item)) {
            json_decref(item);
            return;
        }
    }
    json_array_append_new(list, item);
}

static void add_class(json_t *entry, const sheaf_class_info *cls)
{
    json_array_append_new(json_object_get(entry, "classes"),
                          json_pack("{so sI sI so so so}", "name", json_text(cls->name), "version",
                                    (json_int_t)cls->version, "layout", layout_of(find_shared(cls->module, cls->name)),
                                    "title", json_text(cls->title), "was", json_words(cls->was), "tags",
                                    json_words(cls->tags)));
    if (!has_foreign_superclass(cls))
        return;
    const sheaf_declaration *super = find_shared(cls->module, cls->super);
    add_once(entry, "needs",
             json_pack("{so so si sI}", "class", json_text(cls->super), "from", json_text(super ? super->from : ""),
                       "version", 0, "layout", layout_of(super)));
}

static void add_declaration(json_t *entry, const sheaf_declaration *declared)
{
    json_int_t layout = declared->layout;
    if (declared->kind == SHEAF_RECORD_IMPLEMENTS || declared->kind == SHEAF_RECORD_EXTENDS)
        add_once(entry, "protocols", json_text(declared->name));
    else if (declared->kind == SHEAF_RECORD_EXPORT)
        add_once(entry, "exports",
                 json_pack("{so so so sI}", "name", json_text(declared->name), "version", json_text(declared->version),
                           "compatible", json_text(declared->compatible), "layout", layout));
    else if (declared->kind == SHEAF_RECORD_IMPORT && !declared->optional)
        add_once(entry, "needs",
                 json_pack("{so so so sb sI}", "table", json_text(declared->name), "from", json_text(declared->from),
                           "version", json_text(declared->version), "exact", declared->exact, "layout", layout));
}

static json_t *entry_for_module(const sheaf_module_info *module)
{
    json_t *entry = json_pack("{so so so so so so s[] s[] s[] s[] s[]}", "module", json_text(module->name), "version",
                              json_text(module->version), "vendor", json_text(module->vendor), "title",
                              json_text(module->title), "url", json_text(module->url), "was", json_words(module->was),
                              "classes", "protocols", "exports", "needs", "plugins");
    for (size_t i = 0; i < module->class_count; i++)
        add_class(entry, module->classes[i]);
    for (size_t i = 0; i < module->declaration_count; i++)
        add_declaration(entry, module->declarations[i]);
    return entry;
}

json_t *index_entry_for(const package_modules *modules)
{
    json_t *entry = entry_for_module(modules->items[0]);
    for (size_t i = 1; i < modules->count; i++) {
        json_t *plug_in = entry_for_module(modules->items[i]);
        json_array_append_new(json_object_get(entry, "plugins"), plug_in);
        EACH_IN (needed, json_object_get(plug_in, "needs"))
            add_once(entry, "needs", json_incref(needed));
    }
    return entry;
}
