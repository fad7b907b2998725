#include "cli/setup.h"

#include "cli/allocation.h"
#include "cli/folders.h"
#include "cli/hint.h"
#include "cli/output/print.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

sheaf_runtime *get_runtime(command_invocation *invocation, sheaf_error **error)
{
    if (!invocation->runtime)
        invocation->runtime = sheaf_runtime_new(NULL, error);
    return invocation->runtime;
}

const char *kind_subfolder(const char *kind)
{
    return format("%.*s", (int)(basename(kind) - kind), kind);
}

bool configure_runtime(command_invocation *invocation, sheaf_error **error)
{
    if (!get_runtime(invocation, error) || !get_search(invocation, error))
        return false;
    const char *value;
    for (size_t i = 0; (value = sheaf_search_folder(invocation->search, i)); i++)
        if (!sheaf_runtime_add_path(invocation->runtime, value, error))
            return false;
    for (size_t i = 0; (value = option_at(invocation, "kind", i)); i++)
        if (!sheaf_runtime_add_kind(invocation->runtime, value, kind_subfolder(value), basename(value), error))
            return false;
    for (size_t i = 0; (value = option_at(invocation, "prefer", i)); i++)
        if (!sheaf_runtime_prefer(invocation->runtime, value, error))
            return false;
    return true;
}

static bool configure_search(const command_invocation *invocation, sheaf_search *search, sheaf_error **error)
{
    if (!sheaf_search_set_host_file(search, option_value(invocation, "host"), error))
        return false;
    const char *value;
    for (size_t i = 0; (value = option_at(invocation, "modules", i)); i++)
        if (!sheaf_search_add_path(search, value, NULL, error))
            return false;
    for (size_t i = 0; (value = option_at(invocation, "kind", i)); i++)
        if (!sheaf_search_add_kind(search, value, kind_subfolder(value), basename(value), error))
            return false;
    for (size_t i = 0; (value = option_at(invocation, "prefer", i)); i++)
        if (!sheaf_search_prefer(search, value, error))
            return false;
    return true;
}

sheaf_search *get_search(command_invocation *invocation, sheaf_error **error)
{
    if (invocation->search)
        return invocation->search;
    sheaf_search *search = sheaf_search_new(option_value(invocation, "app"), NULL, error);
    if (!search)
        return NULL;
    if (!configure_search(invocation, search, error)) {
        sheaf_search_free(search);
        return NULL;
    }
    invocation->search = search;
    return search;
}

const sheaf_module_info **all_modules(sheaf_catalog *catalog)
{
    return give_back_at_exit(sheaf_catalog_modules(catalog, NULL));
}

const char *full_module_name(const char *vendor, const char *name)
{
    return format("%s/%s", vendor, name);
}

const char *module_hint(sheaf_catalog *catalog, const char *name)
{
    hint nearest = {.typed = name};
    bool has_vendor = strchr(name, '/') != NULL;
    for (const sheaf_module_info **each = all_modules(catalog); *each; each++) {
        const sheaf_module_info *module = *each;
        if (module->name[0])
            hint_consider(&nearest, has_vendor ? full_module_name(module->vendor, module->name) : module->name);
    }
    return hint_text(&nearest, "");
}

/* Unlike sheaf_catalog_module, this also finds a module that cannot be loaded or that several vendors have. */
static bool has_module_named(sheaf_catalog *catalog, const char *name)
{
    for (const sheaf_module_info **each = all_modules(catalog); *each; each++)
        if (sheaf_module_info_is_named(*each, name))
            return true;
    return false;
}

/* Offers the applications that have a folder where this one's `folder` would be. */
static void consider_other_apps(hint *nearest, const char *folder, size_t parent_length)
{
    glob_t found = {0};
    if (glob(format("%.*s/*/modules", (int)parent_length, folder), GLOB_NOESCAPE, NULL, &found) == 0)
        for (char **path = found.gl_pathv; *path; path++) {
            const char *name = *path + parent_length + 1;
            hint_consider(nearest, format("%.*s", (int)strcspn(name, "/"), name));
        }
    globfree(&found);
}

static void warn_of_unknown_app(const command_invocation *invocation, const char *app)
{
    const char *end = format("/%s/modules", app), *folders = "", *folder;
    hint nearest = {.typed = app};
    for (size_t i = 0; (folder = sheaf_search_folder(invocation->search, i)); i++) {
        size_t length = strlen(folder);
        if (length < strlen(end) || strcmp(folder + length - strlen(end), end) != 0)
            continue;
        if (is_folder(folder))
            return;
        folders = format("%s%s%s", folders, folders[0] ? ", " : "", folder);
        consider_other_apps(&nearest, folder, length - strlen(end));
    }
    complain("warning: none of the folders of the application \"%s\" exists (%s)%s", app, folders,
             hint_text(&nearest, ""));
}

static void warn_of_idle_options(const command_invocation *invocation)
{
    const char *value;
    for (size_t i = 0; (value = option_at(invocation, "modules", i)); i++)
        if (!is_folder(value) && (access(value, F_OK) == 0 || errno != EACCES))
            complain("warning: there is no folder %s", value);
    for (size_t i = 0; (value = option_at(invocation, "prefer", i)); i++)
        if (!has_module_named(invocation->catalog, value))
            complain("warning: there is no module \"%s\" to prefer%s", value, module_hint(invocation->catalog, value));
}

sheaf_catalog *get_catalog(command_invocation *invocation, sheaf_error **error)
{
    if (invocation->catalog)
        return invocation->catalog;
    if (!get_search(invocation, error))
        return NULL;
    invocation->catalog = sheaf_search_scan(invocation->search, error);
    if (invocation->catalog)
        warn_of_idle_options(invocation);
    return invocation->catalog;
}

sheaf_catalog *get_strict_catalog(command_invocation *invocation, sheaf_error **error)
{
    if (!get_search(invocation, error))
        return NULL;
    sheaf_search_require_libraries(invocation->search, true);
    return get_catalog(invocation, error);
}

void advise_on_folders(const command_invocation *invocation)
{
    if (option_value(invocation, "app") && invocation->search)
        warn_of_unknown_app(invocation, option_value(invocation, "app"));
    if (!option_value(invocation, "modules") && !option_value(invocation, "app"))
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
    else if (sheaf_is_source_name(path) && exists(path))
        advise("%s is a source file; \"sheaf build %s -o modules\" makes a module of it.", path, path);
}

const char *without_version(const char *operand)
{
    if (!matches("+([!.])@([@])+([0-9])*(.+([0-9]))?([-+]*)", basename(operand)))
        return operand;
    return format("%.*s", (int)(strrchr(operand, '@') - operand), operand);
}

bool is_module_path(const char *operand)
{
    if (operand[0] == '/' || operand[0] == '.')
        return true;
    if (without_version(operand) != operand)
        return exists(operand);
    if (strchr(basename(operand), '.')) /* an extension, since a module's own name has no dot */
        return true;
    return strchr(operand, '/') && access(operand, F_OK) == 0;
}

/* Whether a file that cannot tell its name would be that module's, to judge by the file's. */
static bool has_nameless_file_for(sheaf_catalog *catalog, const char *name)
{
    size_t length = strlen(name);
    for (const sheaf_module_info **each = all_modules(catalog); *each; each++) {
        const char *file_name = basename((*each)->path);
        if (!(*each)->name[0] && strcspn(file_name, "-.") == length && strncmp(file_name, name, length) == 0)
            return true;
    }
    return false;
}

/* Gives NULL with no error if nothing has that name. */
static const sheaf_module_info *module_named(command_invocation *invocation, const char *name, sheaf_error **error)
{
    if (!get_catalog(invocation, error))
        return NULL;
    const char *plain = without_version(name);
    if (!has_module_named(invocation->catalog, plain) && !has_nameless_file_for(invocation->catalog, basename(plain)))
        return sheaf_module_info_read(name, NULL); /* such as an application in the current folder */
    const sheaf_module_info *module = sheaf_catalog_module(invocation->catalog, name, error);
    if (module)
        sheaf_module_info_ref(module);
    return module;
}

const sheaf_module_info *find_module(command_invocation *invocation, const char *operand, int *status)
{
    sheaf_error *error = NULL;
    const sheaf_module_info *module;
    if (is_module_path(operand))
        module = sheaf_module_info_read(operand, &error);
    else
        module = module_named(invocation, operand, &error);
    if (module)
        return module;
    if (error) {
        *status = report_error(error);
    } else {
        complain("there is no module \"%s\"%s", operand, module_hint(invocation->catalog, without_version(operand)));
        advise_on_folders(invocation);
        *status = STATUS_FINDING;
    }
    advise_on_sources(operand);
    return NULL;
}

static bool copy_stream(FILE *from, FILE *to)
{
    char chunk[1 << 16];
    for (size_t count; (count = fread(chunk, 1, sizeof chunk, from)) > 0;)
        if (fwrite(chunk, 1, count, to) != count)
            return false;
    return !ferror(from);
}

/* A zip is read from its end, so all of a pipe has to be held. */
static void read_input(command_invocation *invocation)
{
    if (invocation->input)
        return;
    FILE *copy = check_allocation(open_memstream(&invocation->input, &invocation->input_size));
    bool is_copied = copy_stream(stdin, copy);
    if (fclose(copy) != 0 || !is_copied)
        exit(report_errno("cannot read standard input"));
}

sheaf_manifest *read_manifest(command_invocation *invocation, const char *path, sheaf_error **error)
{
    if (!get_runtime(invocation, error))
        return NULL;
    if (strcmp(path, "-") != 0)
        return sheaf_manifest_read(invocation->runtime, path, error);
    read_input(invocation);
    return sheaf_manifest_read_memory(invocation->runtime, invocation->input, invocation->input_size, error);
}

sheaf_preview *read_preview(command_invocation *invocation, const char *path, sheaf_error **error)
{
    if (!get_runtime(invocation, error))
        return NULL;
    if (strcmp(path, "-") != 0)
        return sheaf_preview_read(invocation->runtime, path, error);
    read_input(invocation);
    return sheaf_preview_read_memory(invocation->runtime, invocation->input, invocation->input_size, error);
}

sheaf_doc *open_document(command_invocation *invocation, const char *path, unsigned flags, sheaf_error **error)
{
    sheaf_open_options options = {
        .path = path, .flags = flags | SHEAF_OPEN_NO_MODULES, .progress = show_progress, .context = (void *)"Reading"};
    if (strcmp(path, "-") == 0) {
        read_input(invocation);
        options.path = NULL;
        options.bytes = invocation->input;
        options.size = invocation->input_size;
    }
    if (!get_runtime(invocation, error))
        return NULL;
    return sheaf_doc_open_with(invocation->runtime, &options, error);
}

sheaf_report *check_document(command_invocation *invocation, const char *path, unsigned flags, sheaf_error **error)
{
    if (!get_catalog(invocation, error))
        return NULL;
    sheaf_manifest *manifest = read_manifest(invocation, path, error);
    if (!manifest)
        return NULL;
    sheaf_report *report = sheaf_catalog_check(invocation->catalog, manifest, path, flags, error);
    sheaf_manifest_free(manifest);
    return report;
}

bool examine_needs(const command_invocation *invocation, sheaf_runtime *runtime, sheaf_report *report, const char *path,
                   const char *further_folder, sheaf_error **error)
{
    const char **folders = NULL, *folder;
    size_t count = 0;
    while ((folder = option_at(invocation, "links", count)))
        PUSH(folders, count, folder);
    PUSH(folders, count, further_folder);
    PUSH(folders, count, NULL);
    const char *document = strcmp(path, "-") == 0 ? NULL : path;
    bool ok = sheaf_report_examine_needs(report, runtime, document, folders, error);
    free(folders);
    return ok;
}

unsigned timeout_of(const command_invocation *invocation, unsigned otherwise)
{
    const char *text = option_value(invocation, "timeout");
    if (!text)
        return otherwise;
    char *end;
    long seconds = strtol(text, &end, 10);
    if (*end == '\0' && seconds > 0 && seconds <= INT_MAX)
        return (unsigned)seconds;
    misuse(invocation, "--timeout needs a whole number of seconds above 0, not \"%s\"", text);
    return 0;
}

void release_setup(command_invocation *invocation)
{
    sheaf_catalog_unref(invocation->catalog);
    sheaf_search_free(invocation->search);
    sheaf_runtime_unref(invocation->runtime);
    free(invocation->input);
}
