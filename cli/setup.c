#include "cli/setup.h"

#include "cli/allocation.h"
#include "cli/folders.h"
#include "cli/hint.h"
#include "cli/output/print.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

sheaf_runtime *get_runtime(invocation *call, sheaf_error **error)
{
    if (!call->runtime)
        call->runtime = sheaf_runtime_new(NULL, error);
    return call->runtime;
}

const char *kind_subfolder(const char *kind)
{
    return format("%.*s", (int)(basename(kind) - kind), kind);
}

bool add_folders(invocation *call, sheaf_error **error)
{
    bool ok = get_runtime(call, error) && get_search(call, error);
    const char *value;
    for (size_t i = 0; ok && (value = sheaf_search_folder(call->search, i)); i++)
        ok = sheaf_runtime_add_path(call->runtime, value, error);
    for (size_t i = 0; ok && (value = option_at(call, "kind", i)); i++)
        ok = sheaf_runtime_add_kind(call->runtime, value, kind_subfolder(value), basename(value), error);
    for (size_t i = 0; ok && (value = option_at(call, "prefer", i)); i++)
        ok = sheaf_runtime_prefer(call->runtime, value, error);
    return ok;
}

sheaf_search *get_search(invocation *call, sheaf_error **error)
{
    if (call->search)
        return call->search;
    sheaf_search *search = sheaf_search_new(option_value(call, "app"), NULL, error);
    bool ok = search && sheaf_search_set_host_file(search, option_value(call, "host"), error);
    const char *value;
    for (size_t i = 0; ok && (value = option_at(call, "modules", i)); i++)
        ok = sheaf_search_add_path(search, value, NULL, error);
    for (size_t i = 0; ok && (value = option_at(call, "kind", i)); i++)
        ok = sheaf_search_add_kind(search, value, kind_subfolder(value), basename(value), error);
    for (size_t i = 0; ok && (value = option_at(call, "prefer", i)); i++)
        ok = sheaf_search_prefer(search, value, error);
    if (ok)
        return call->search = search;
    sheaf_search_free(search);
    return NULL;
}

const char *module_hint(sheaf_catalog *catalog, const char *name)
{
    hint nearest = {.typed = name};
    for (const sheaf_module_info **each = keep(sheaf_catalog_modules(catalog, NULL)); *each; each++)
        if ((*each)->name[0])
            hint_consider(&nearest,
                          strchr(name, '/') ? format("%s/%s", (*each)->vendor, (*each)->name) : (*each)->name);
    return hint_text(&nearest, "");
}

static bool has_module_named(sheaf_catalog *catalog, const char *name)
{
    for (const sheaf_module_info **each = keep(sheaf_catalog_modules(catalog, NULL)); *each; each++)
        if (strcmp(name, (*each)->name) == 0 || strcmp(name, format("%s/%s", (*each)->vendor, (*each)->name)) == 0)
            return true;
    return false;
}

sheaf_catalog *get_catalog(invocation *call, sheaf_error **error)
{
    if (call->catalog || !get_search(call, error) || !(call->catalog = sheaf_search_scan(call->search, error)))
        return call->catalog;
    const char *value;
    for (size_t i = 0; (value = option_at(call, "modules", i)); i++)
        if (!is_folder(value))
            complain("warning: there is no folder %s", value);
    for (size_t i = 0; (value = option_at(call, "prefer", i)); i++)
        if (!has_module_named(call->catalog, value))
            complain("warning: there is no module \"%s\" to prefer%s", value, module_hint(call->catalog, value));
    return call->catalog;
}

void advise_on_folders(const invocation *call)
{
    if (!option_value(call, "modules") && !option_value(call, "app"))
        advise("No folder was searched for modules: name one with -M DIR, or an application with --app NAME.");
}

void advise_on_sources(const char *path)
{
    glob_t found = {0};
    bool has_sources = false;
    if (glob(format("%s/*", path), GLOB_NOESCAPE, NULL, &found) == 0)
        for (char **name = found.gl_pathv; *name; name++)
            has_sources |= sheaf_is_source_name(*name);
    globfree(&found);
    if (has_sources)
        advise("%s is a folder of sources; \"sheaf build %s -o modules\" makes a module of it.", path, path);
}

bool is_module_path(const char *operand)
{
    /* Of "vendor/Module", only the vendor has dots. */
    return operand[0] == '/' || operand[0] == '.' || strchr(basename(operand), '.') ||
           (strchr(operand, '/') && access(operand, F_OK) == 0);
}

const sheaf_module_info *find_module(invocation *call, const char *operand, int *status)
{
    sheaf_error *error = NULL;
    const sheaf_module_info *module = NULL;
    if (is_module_path(operand)) {
        module = sheaf_module_info_read(operand, &error);
    } else if (get_catalog(call, &error) && has_module_named(call->catalog, operand)) {
        if ((module = sheaf_catalog_module(call->catalog, operand, &error)))
            sheaf_module_info_ref(module);
    } else if (!error && !(module = sheaf_module_info_read(operand, NULL))) {
        complain("there is no module \"%s\"%s", operand, module_hint(call->catalog, operand));
        advise_on_folders(call);
        *status = STATUS_FINDING;
    }
    if (error)
        *status = failure(error);
    if (!module)
        advise_on_sources(operand);
    return module;
}

/* A zip is read from its end, so all of a pipe has to be held. */
static void read_input(invocation *call)
{
    if (call->input)
        return;
    FILE *copy = need(open_memstream(&call->input, &call->input_size));
    char chunk[1 << 16];
    bool copied = true;
    for (size_t count; copied && (count = fread(chunk, 1, sizeof chunk, stdin)) > 0;)
        copied = fwrite(chunk, 1, count, copy) == count;
    if (!copied || ferror(stdin) || fclose(copy) != 0)
        exit(system_failure("cannot read standard input"));
}

sheaf_manifest *read_manifest(invocation *call, const char *path, sheaf_error **error)
{
    if (!get_runtime(call, error))
        return NULL;
    if (strcmp(path, "-") != 0)
        return sheaf_manifest_read(call->runtime, path, error);
    read_input(call);
    return sheaf_manifest_read_memory(call->runtime, call->input, call->input_size, error);
}

sheaf_doc *open_document(invocation *call, const char *path, unsigned flags, sheaf_error **error)
{
    sheaf_open_options options = {
        .path = path, .flags = flags | SHEAF_OPEN_NO_MODULES, .progress = show_progress, .context = (void *)"Reading"};
    if (strcmp(path, "-") == 0) {
        read_input(call);
        options.path = NULL;
        options.bytes = call->input;
        options.size = call->input_size;
    }
    return get_runtime(call, error) ? sheaf_doc_open_with(call->runtime, &options, error) : NULL;
}

sheaf_report *check_document(invocation *call, const char *path, unsigned flags, sheaf_error **error)
{
    sheaf_manifest *manifest = get_catalog(call, error) ? read_manifest(call, path, error) : NULL;
    sheaf_report *report = manifest ? sheaf_catalog_check(call->catalog, manifest, path, flags, error) : NULL;
    sheaf_manifest_free(manifest);
    return report;
}

void release_setup(invocation *call)
{
    sheaf_catalog_unref(call->catalog);
    sheaf_search_free(call->search);
    sheaf_runtime_unref(call->runtime);
    free(call->input);
}
