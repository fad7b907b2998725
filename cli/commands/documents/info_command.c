/* sheaf info: a document's preview and manifest. */
#include "cli/allocation.h"
#include "cli/file_forms.h"
#include "cli/folders.h"
#include "cli/output/need_lists.h"
#include "cli/output/shapes.h"
#include "cli/setup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_providers(const void *first, const void *second)
{
    const sheaf_provider *a = *(const sheaf_provider *const *)first, *b = *(const sheaf_provider *const *)second;
    if (a->is_host != b->is_host)
        return a->is_host ? -1 : 1;
    int order = strcmp(a->name, b->name);
    if (order == 0)
        order = strcmp(a->vendor, b->vendor);
    if (order == 0)
        order = strverscmp(a->version, b->version);
    return order;
}

/* Those of all classes and their ancestors, and what they import, each once, the host first. Ends in NULL. */
static const sheaf_provider **providers_of(const sheaf_manifest *manifest)
{
    const sheaf_provider **all = NULL, *provider;
    size_t count = 0, distinct = 0;
    for (size_t i = 0; i < sheaf_manifest_shape_count(manifest); i++) {
        const sheaf_shape *shape = sheaf_manifest_shape(manifest, i);
        for (size_t up = 0; (provider = sheaf_shape_provider(shape, up)); up++) {
            PUSH(all, count, provider);
            for (size_t k = 0; (provider = sheaf_shape_import(shape, up, k)); k++)
                PUSH(all, count, provider);
        }
    }
    all = free_at_exit(grow_by_one(all, count, sizeof *all));
    qsort(all, count, sizeof *all, compare_providers);
    for (size_t i = 0; i < count; i++)
        if (distinct == 0 || compare_providers(&all[distinct - 1], &all[i]) != 0)
            all[distinct++] = all[i];
    all[distinct] = NULL;
    return all;
}

static uint64_t objects_in(const sheaf_manifest *manifest)
{
    uint64_t total = 0;
    for (size_t i = 0; i < sheaf_manifest_shape_count(manifest); i++)
        total += sheaf_manifest_object_count(manifest, i);
    return total;
}

/* The class itself if `up` is 0, its superclass if 1, and so on. */
static json_t *json_ancestor(const sheaf_shape *shape, size_t up)
{
    const sheaf_provider *provider = sheaf_shape_provider(shape, up);
    return json_pack("{so sI so so so}", "name", json_text(sheaf_shape_ancestor(shape, up)), "class_version",
                     (json_int_t)sheaf_shape_version(shape, up), "module", json_text(provider->name), "version",
                     json_text(provider->version), "vendor", json_text(provider->vendor));
}

static json_t *json_preview(const sheaf_preview *preview)
{
    json_t *texts = json_object();
    const char *name;
    for (size_t i = 0; (name = sheaf_preview_name_at(preview, i)); i++) {
        char *key = check_allocation(sheaf_printable(name));
        json_object_set_new(texts, key, json_text(sheaf_preview_text(preview, name)));
        sheaf_free(key);
    }
    size_t size;
    sheaf_preview_thumbnail(preview, &size);
    return json_pack("{so sI}", "texts", texts, "thumbnail_size", (json_int_t)size);
}

static json_t *json_info(const char *path, const sheaf_manifest *manifest, const sheaf_preview *preview)
{
    json_t *modules = json_array(), *classes = json_array();
    for (const sheaf_provider **each = providers_of(manifest); *each; each++)
        json_array_append_new(modules, json_pack("{so so so so sb}", "module", json_text((*each)->name), "version",
                                                 json_text((*each)->version), "vendor", json_text((*each)->vendor),
                                                 "url", json_text((*each)->url), "host", (*each)->is_host));
    for (size_t i = 0; i < sheaf_manifest_shape_count(manifest); i++) {
        const sheaf_shape *shape = sheaf_manifest_shape(manifest, i);
        json_t *entry = json_ancestor(shape, 0), *ancestors = json_array();
        for (size_t up = 1; sheaf_shape_ancestor(shape, up); up++)
            json_array_append_new(ancestors, json_ancestor(shape, up));
        json_object_set_new(entry, "count", json_integer((json_int_t)sheaf_manifest_object_count(manifest, i)));
        json_object_set_new(entry, "ancestors", ancestors);
        json_object_set_new(entry, "fields", json_fields(shape));
        json_array_append_new(classes, entry);
    }
    json_t *answer = json_pack("{so ss sI sI so so so}", "document", json_text(path), "form",
                               file_form_name(sheaf_manifest_form(manifest)), "format",
                               (json_int_t)sheaf_manifest_format(manifest), "objects", (json_int_t)objects_in(manifest),
                               "preview", json_preview(preview), "modules", modules, "classes", classes);
    json_add_manifest_needs(answer, manifest);
    return answer;
}

static void print_modules(const sheaf_manifest *manifest)
{
    grid rows = {.indent = 2};
    for (const sheaf_provider **each = providers_of(manifest); *each; each++) {
        grid_add(&rows, PLAIN, "%s", (*each)->name);
        grid_add(&rows, PLAIN, "%s", (*each)->version);
        grid_add(&rows, PLAIN, "%s", (*each)->vendor);
        if ((*each)->is_host)
            grid_add(&rows, FAINT, "the application%s%s", (*each)->url[0] ? ", " : "", (*each)->url);
        else
            grid_add(&rows, FAINT, "%s", (*each)->url);
        grid_end_row(&rows);
    }
    grid_print(&rows);
}

static void print_classes(const sheaf_manifest *manifest, bool with_fields)
{
    grid rows = {.indent = 2};
    for (size_t i = 0; i < sheaf_manifest_shape_count(manifest); i++) {
        const sheaf_shape *shape = sheaf_manifest_shape(manifest, i);
        const char *super = sheaf_shape_ancestor(shape, 1);
        grid_add_number(&rows, sheaf_manifest_object_count(manifest, i));
        grid_add(&rows, PLAIN, "%s", sheaf_shape_name(shape));
        grid_add(&rows, PLAIN, "%s", sheaf_shape_provider(shape, 0)->name);
        grid_add(&rows, FAINT, "version %u%s%s", sheaf_shape_version(shape, 0), super ? ", a kind of " : "",
                 super ? super : "");
        grid_end_row(&rows);
        if (with_fields) {
            grid fields = {.indent = 8};
            add_field_rows(&fields, shape);
            grid_print(&rows);
            grid_print(&fields);
        }
    }
    grid_print(&rows);
}

static void print_preview(const sheaf_preview *preview)
{
    grid rows = {.indent = 2};
    const char *name;
    for (size_t i = 0; (name = sheaf_preview_name_at(preview, i)); i++) {
        grid_add(&rows, FAINT, "%s", name);
        grid_add(&rows, PLAIN, "%s", sheaf_preview_text(preview, name));
        grid_end_row(&rows);
    }
    size_t size;
    if (sheaf_preview_thumbnail(preview, &size)) {
        grid_add(&rows, FAINT, "thumbnail");
        grid_add(&rows, PLAIN, "PNG, %s", counted(size, "byte", "bytes"));
        grid_end_row(&rows);
    }
    grid_print(&rows);
}

static void print_info(const command_invocation *invocation, const sheaf_manifest *manifest,
                       const sheaf_preview *preview)
{
    print_text(BOLD, "%s", invocation->operands[0]);
    print_line(PLAIN, ": %s, %s, format %u", counted(objects_in(manifest), "object", "objects"),
               file_form_name(sheaf_manifest_form(manifest)), sheaf_manifest_format(manifest));
    print_preview(preview);
    print_heading("Modules");
    print_modules(manifest);
    print_heading("Objects");
    print_classes(manifest, option_value(invocation, "fields"));
    print_manifest_needs(manifest);
}

static int write_thumbnail(const char *document, const sheaf_preview *preview, const char *path)
{
    size_t size;
    const void *bytes = sheaf_preview_thumbnail(preview, &size);
    if (!bytes) {
        complain("%s has no thumbnail", document);
        return STATUS_FINDING;
    }
    if (is_same_file(document, path)) {
        complain("%s is the document itself", path);
        return STATUS_TROUBLE;
    }
    FILE *file = fopen(path, "wbe");
    if (!file)
        return report_errno("cannot write %s", path);
    bool is_written = fwrite(bytes, 1, size, file) == size;
    if (fclose(file) != 0 || !is_written)
        return report_errno("cannot write %s", path);
    return STATUS_WELL;
}

static int info(command_invocation *invocation)
{
    const char *path = invocation->operands[0], *thumbnail = option_value(invocation, "thumbnail");
    sheaf_error *error = NULL;
    sheaf_manifest *manifest = read_manifest(invocation, path, &error);
    sheaf_preview *preview = manifest ? read_preview(invocation, path, &error) : NULL;
    if (!preview) {
        sheaf_manifest_free(manifest);
        return report_input_error(path, error);
    }
    if (invocation->json)
        print_json(json_info(path, manifest, preview));
    else
        print_info(invocation, manifest, preview);
    int status = thumbnail ? write_thumbnail(path, preview, thumbnail) : STATUS_WELL;
    sheaf_preview_free(preview);
    sheaf_manifest_free(manifest);
    return status;
}

const command info_command = {
    .name = "info",
    .usage = "DOC",
    .summary = "Show a document's title, and the modules and classes that it records",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const command_option[]){{"fields", .help = "show each class's fields too"},
                                        {"thumbnail", 0, "FILE", .help = "write the thumbnail to FILE"},
                                        {0}},
    .has_json = true,
    .takes_documents = true,
    .run = info,
};
