/* sheaf build: from a folder of sources to a package, which is put together aside and then takes its place. */
#include "cli/allocation.h"
#include "cli/folders.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct building {
    const char *sources, *output;
    const char **flags;
    bool as_source;
    const char *folder; /* the one that the result goes into */
    const char *staging, *code, *package;
} building;

static bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static int compile(const building *job, const char *sources, bool show_warnings)
{
    sheaf_error *error = NULL;
    char *messages;
    bool compiled = sheaf_compile(sources, job->code, job->flags, &messages, &error);
    if (messages && (show_warnings || !compiled))
        fputs(messages, stderr);
    free(messages);
    return compiled ? STATUS_WELL : failure(error);
}

/* Only what a compiler reads is taken, so that a key or a note that lies among the sources is never published. */
static bool copy_sources(const building *job, const char *to)
{
    DIR *listing = opendir(job->sources);
    if (!listing) {
        system_failure("cannot read %s", job->sources);
        return false;
    }
    bool ok = make_folder(to);
    for (const struct dirent *item; ok && (item = readdir(listing));)
        if (sheaf_is_source_name(item->d_name) ||
            matches("@([!.]*.@(h|hh|hpp|hxx|inc|def)|include|" SHEAF_BUILD_FLAGS_FILE ")", item->d_name))
            ok = copy_tree(format("%s/%s", job->sources, item->d_name), format("%s/%s", to, item->d_name));
    closedir(listing);
    return ok;
}

/* The class list comes from compiling the copy, which shows that it is complete. */
static int add_sources(const building *job)
{
    const char *copy = format("%s/" SHEAF_PACKAGE_SOURCES, job->package);
    if (!copy_sources(job, copy))
        return STATUS_TROUBLE;
    int status = compile(job, copy, false);
    if (status != STATUS_WELL) {
        advise("A source package takes the headers beside the sources and those in include/, and no others.");
        return status;
    }
    sheaf_error *error = NULL;
    size_t size;
    void *list = sheaf_class_list_read(job->code, &size, &error);
    if (!list)
        return failure(error);
    FILE *file = fopen(format("%s/" SHEAF_PACKAGE_CLASS_LIST, job->package), "we");
    bool written = file && fwrite(list, 1, size, file) == size;
    written = file && fclose(file) == 0 && written;
    free(list);
    return written ? STATUS_WELL : system_failure("cannot write in %s", job->folder);
}

static int assemble(const building *job, const char *name)
{
    const char *resources = format("%s/resources", job->sources);
    const char *native = format("%s/%s", job->package, sheaf_architecture());
    if (!make_folder(job->as_source ? job->package : native) ||
        (exists(resources) && !copy_tree(resources, format("%s/resources", job->package))))
        return STATUS_TROUBLE;
    if (job->as_source)
        return add_sources(job);
    return swap_into_place(job->code, format("%s/%s.so", native, name)) ? STATUS_WELL : STATUS_TROUBLE;
}

/* Only an earlier build of the same module is replaced, and never the sources themselves. */
static bool may_replace(const building *job, const char *target, const char *name)
{
    char there[PATH_MAX], sources[PATH_MAX];
    if (!realpath(target, there))
        return true;
    const sheaf_module_info *old = sheaf_module_info_read(target, NULL);
    bool same = old && strcmp(old->name, name) == 0;
    sheaf_module_info_unref(old);
    bool holds_sources = realpath(job->sources, sources) &&
                         strncmp(format("%s/", sources), format("%s/", there), strlen(there) + 1) == 0;
    if (holds_sources)
        complain("%s holds the sources; build into another place", target);
    else if (!same)
        complain("%s is there already, and is no build of %s; remove it, or build into another place", target, name);
    return same && !holds_sources;
}

static int deliver(const invocation *call, const building *job, const sheaf_module_info *module)
{
    const char *target =
        job->output != job->folder ? job->output : format("%s/%s." SHEAF_PACKAGE_EXTENSION, job->folder, module->name);
    if (module->fault[0]) {
        complain("%s could not be loaded: %s", module->name, module->fault);
        return STATUS_FINDING;
    }
    if (!may_replace(job, target, module->name))
        return STATUS_TROUBLE;
    bool is_bare = matches("*.so", target);
    int status = is_bare ? STATUS_WELL : assemble(job, module->name);
    if (status != STATUS_WELL)
        return status;
    if (!swap_into_place(is_bare ? job->code : job->package, target))
        return STATUS_TROUBLE;
    if (call->json)
        print_json(json_module(&(sheaf_report_module){module->name, module->version, module->vendor, target}));
    else
        say_line(GOOD, "Built %s %s with %s: %s", module->name, module->version,
                 counted(module->class_count, "class", "classes"), target);
    return STATUS_WELL;
}

static int build_in_staging(const invocation *call, building *job)
{
    job->code = format("%s/module.so", job->staging);
    job->package = format("%s/package", job->staging);
    int status = compile(job, job->sources, true);
    if (status != STATUS_WELL)
        return status;
    const sheaf_module_info *module = sheaf_module_info_read(job->code, NULL);
    if (!module) {
        complain("the sources in %s declare no module: one of them needs a SHEAF_MODULE", job->sources);
        return STATUS_FINDING;
    }
    status = deliver(call, job, module);
    sheaf_module_info_unref(module);
    return status;
}

static int build(invocation *call)
{
    const char *output = without_final_slashes(option_value(call, "output"));
    building job = {call->operands[0], output, .as_source = option_value(call, "source"), .folder = output};
    if (matches("*.@(so|" SHEAF_PACKAGE_EXTENSION ")", output))
        job.folder = format("%.*s.", (int)(basename(output) - output), output);
    if (matches("*.so", output) && (job.as_source || exists(format("%s/resources", job.sources))))
        return misuse(call, "a bare .so holds neither resources nor sources; name a folder, or NAME.module");

    job.flags = keep(calloc(call->given_count + 1, sizeof *job.flags));
    for (size_t i = 0; option_at(call, "include", i); i++)
        job.flags[i] = format("-I%s", option_at(call, "include", i));
    if (!make_folder(job.folder) || !(job.staging = make_staging_folder(job.folder)))
        return STATUS_TROUBLE;
    int status = build_in_staging(call, &job);
    return remove_tree(job.staging) ? status : STATUS_TROUBLE;
}

const command build_command = {
    .name = "build",
    .usage = "DIR -o OUT",
    .summary = "Compile a folder of sources into a module",
    .details = "OUT is a package NAME.module, a bare NAME.so, or the folder to put the package\n"
               "in. DIR/resources comes along. CC, CXX, CPPFLAGS, CFLAGS, CXXFLAGS, LDFLAGS and\n"
               "the lines of DIR/" SHEAF_BUILD_FLAGS_FILE " reach the compiler.",
    .least = 1,
    .most = 1,
    .options = (const command_option[]){{"output", 'o', "OUT", "where the module goes", .required = true},
                                        {"include", 'I', "DIR", .help = "look for headers in DIR; may be repeated"},
                                        {"source", .help = "make a package of the sources and their class list"},
                                        {0}},
    .has_json = true,
    .run = build,
};
