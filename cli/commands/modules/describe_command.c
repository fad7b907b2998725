/* sheaf describe: all that one module declares. */
#include "cli/allocation.h"
#include "cli/output/shapes.h"
#include "cli/setup.h"

#include <string.h>

static const char *const origin_names[] = {[SHEAF_ORIGIN_FILE] = "file",
                                           [SHEAF_ORIGIN_SOURCE] = "source",
                                           [SHEAF_ORIGIN_HOST] = "host",
                                           [SHEAF_ORIGIN_LINKED] = "linked"};

static const struct section {
    sheaf_record_kind kind;
    const char *key, *heading;
} sections[] = {
    {SHEAF_RECORD_IMPLEMENTS, "implements", "Protocols"},
    {SHEAF_RECORD_EXTENDS, "extends", "Protocols added to other modules' classes"},
    {SHEAF_RECORD_EXPORT, "exports", "Exports"},
    {SHEAF_RECORD_IMPORT, "imports", "Imports"},
    {SHEAF_RECORD_SHARED, "shared", "Shared structs"},
    {0},
};

static json_t *json_class(const sheaf_class_info *cls)
{
    json_t *value = json_pack("{so sI so so so so so sb sb sI so}", "name", json_text(cls->name), "version",
                              (json_int_t)cls->version, "super", json_text(cls->super), "title", json_text(cls->title),
                              "tags", json_words(cls->tags), "was", json_words(cls->was), "dropped",
                              json_words(cls->dropped), "abstract", cls->abstract, "transient", cls->transient, "size",
                              (json_int_t)cls->size, "fields", json_fields(cls->own));
    if (cls->own)
        json_object_update_new(value, json_pack("{sb so so sb}", "migrates", sheaf_shape_has_migrate(cls->own, 0),
                                                "reads", json_words(sheaf_shape_reads(cls->own, 0)), "joined",
                                                json_words(sheaf_shape_joined(cls->own, 0)), "tagged",
                                                sheaf_shape_has_tag(cls->own)));
    return value;
}

static json_t *json_classes(const sheaf_class_info *const *classes, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_class(classes[i]));
    return list;
}

static json_t *json_declaration(const sheaf_declaration *declaration)
{
    switch (declaration->kind) {
    case SHEAF_RECORD_EXPORT:
        return json_pack("{so so so}", "name", json_text(declaration->name), "version", json_text(declaration->version),
                         "compatible", json_text(declaration->compatible));
    case SHEAF_RECORD_IMPORT:
        return json_pack("{so so so sb sb}", "name", json_text(declaration->name), "from", json_text(declaration->from),
                         "version", json_text(declaration->version), "exact", declaration->exact, "optional",
                         declaration->optional);
    case SHEAF_RECORD_SHARED:
        return json_pack("{so so sI sI}", "name", json_text(declaration->name), "from", json_text(declaration->from),
                         "layout", (json_int_t)declaration->layout, "size", (json_int_t)declaration->size);
    default:
        return json_pack("{so so}", "name", json_text(declaration->name), "class", json_text(declaration->owner));
    }
}

static json_t *json_description(const sheaf_module_info *module)
{
    json_t *value = json_module_info(module);
    json_object_update_new(value,
                           json_pack("{ss so so so so so so so so}", "origin", origin_names[module->origin], "title",
                                     json_text(module->title), "url", json_text(module->url), "compatible",
                                     json_text(module->compatible), "principal", json_text(module->principal), "was",
                                     json_words(module->was), "fault", json_text(module->fault), "classes",
                                     json_classes(module->classes, module->class_count), "structs",
                                     json_classes(module->structs, module->struct_count)));
    for (const struct section *section = sections; section->key; section++) {
        json_t *list = json_array();
        for (size_t i = 0; i < module->declaration_count; i++)
            if (module->declarations[i]->kind == section->kind)
                json_array_append_new(list, json_declaration(module->declarations[i]));
        json_object_set_new(value, section->key, list);
    }
    return value;
}

/* Adds nothing if there is no text. */
static void add_property(grid *rows, const char *label, const char *text)
{
    if (!text[0])
        return;
    grid_add(rows, FAINT, "%s", label);
    grid_add(rows, PLAIN, "%s", text);
    grid_end_row(rows);
}

/* `prefix` and `text`, or "" if there is no text. */
static const char *with_prefix(const char *prefix, const char *text)
{
    return text[0] ? format("%s%s", prefix, text) : "";
}

static void print_class(const sheaf_class_info *cls, bool is_struct)
{
    end_line();
    print_text(PLAIN, "%s%s%s%s ", cls->abstract ? "abstract " : "", cls->transient ? "transient " : "",
               cls->own && sheaf_shape_has_tag(cls->own) ? "tagged " : "", is_struct ? "struct" : "class");
    print_text(BOLD, "%s", cls->name);
    print_line(PLAIN, "%s%s", is_struct ? "" : format(", version %u", cls->version),
               with_prefix(", a kind of ", cls->super));
    grid properties = {.indent = 2}, fields = {.indent = 2};
    add_property(&properties, "Title:", cls->title);
    add_property(&properties, "Tags:", cls->tags);
    add_property(&properties, "Was:", cls->was);
    add_property(&properties, "Dropped:", cls->dropped);
    if (cls->own) {
        add_property(&properties, "Migrates:", sheaf_shape_has_migrate(cls->own, 0) ? "from its earlier versions" : "");
        add_property(&properties, "Reads:", sheaf_shape_reads(cls->own, 0));
        add_property(&properties, "Joined:", sheaf_shape_joined(cls->own, 0));
    }
    grid_print(&properties);
    add_field_rows(&fields, cls->own);
    grid_print(&fields);
}

static const char *declaration_text(const sheaf_declaration *declaration)
{
    switch (declaration->kind) {
    case SHEAF_RECORD_EXPORT:
        return format("version %s, stands in back to %s", declaration->version, declaration->compatible);
    case SHEAF_RECORD_IMPORT:
        return format("from %s%s%s", declaration->from[0] ? declaration->from : "any module",
                      with_prefix(declaration->exact ? ", exactly version " : ", version ", declaration->version),
                      declaration->optional ? ", optional" : "");
    case SHEAF_RECORD_SHARED:
        return format("layout %u, %zu bytes%s", declaration->layout, declaration->size,
                      with_prefix(", from ", declaration->from));
    default:
        return format("for %s", declaration->owner);
    }
}

static void print_description(const sheaf_module_info *module)
{
    print_text(BOLD, "%s", module->name);
    print_line(PLAIN, " %s by %s", module->version, module->vendor);
    if (module->fault[0])
        print_line(BAD, "  It cannot be loaded: %s", module->fault);
    grid rows = {.indent = 2};
    add_property(&rows, "Title:", module->title);
    add_property(&rows, module->origin == SHEAF_ORIGIN_SOURCE ? "Sources:" : "Path:", module->path);
    add_property(&rows, "Address:", module->url);
    if (module->compatible[0] && strcmp(module->compatible, module->version) != 0)
        add_property(&rows, "Stands in for:", format("%s to %s", module->compatible, module->version));
    add_property(&rows, "Principal class:", module->principal);
    add_property(&rows, "Was:", module->was);
    grid_print(&rows);
    for (size_t i = 0; i < module->class_count; i++)
        print_class(module->classes[i], false);
    for (size_t i = 0; i < module->struct_count; i++)
        print_class(module->structs[i], true);
    for (const struct section *section = sections; section->key; section++) {
        for (size_t i = 0; i < module->declaration_count; i++) {
            if (module->declarations[i]->kind != section->kind)
                continue;
            grid_add(&rows, PLAIN, "%s", module->declarations[i]->name);
            grid_add(&rows, PLAIN, "%s", declaration_text(module->declarations[i]));
            grid_end_row(&rows);
        }
        grid_print_under(section->heading, &rows);
    }
}

static int describe(command_invocation *invocation)
{
    int status;
    const sheaf_module_info *module = find_module(invocation, invocation->operands[0], &status);
    if (!module)
        return status;
    if (invocation->json)
        print_json(json_description(module));
    else
        print_description(module);
    status = module->fault[0] ? STATUS_FINDING : STATUS_WELL;
    sheaf_module_info_unref(module);
    return status;
}

const command describe_command = {
    .name = "describe",
    .usage = "MODULE",
    .summary = "Show all that a module declares",
    .details = "MODULE is [VENDOR/]NAME[@VERSION], or the path of a module, a package or an\n"
               "application. Its code does not run.",
    .min_operands = 1,
    .max_operands = 1,
    .searches = true,
    .has_json = true,
    .run = describe,
};
