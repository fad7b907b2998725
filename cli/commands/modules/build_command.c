/* sheaf build: from a folder of sources to a package, which is put together aside and then takes its place. */
#include "cli/allocation.h"
#include "cli/folders.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct build_plan {
    const char *sources; /* the folder to compile */
    const char *output;  /* as given with -o */
    const char **flags;  /* for the compiler; end in NULL */
    bool as_source;      /* --source was given, so the package gets the sources in place of the code */
    const char *folder;  /* the one that the result goes into: `output` itself, or the one above it */
    const char *staging; /* a hidden folder inside that, which holds the next two */
    const char *code, *package;
} build_plan;

static int compile(const build_plan *plan, const char *sources, bool show_warnings)
{
    sheaf_error *error = NULL;
    char *messages;
    bool compiled = sheaf_compile(sources, plan->code, plan->flags, &messages, &error);
    if (messages && (show_warnings || !compiled))
        fputs(messages, stderr);
    sheaf_free(messages);
    if (!compiled)
        return report_error(error);
    return STATUS_WELL;
}

/* Only what a compiler reads is taken, so that a key or a note that lies among the sources is never published. */
static bool is_compiler_input(const char *name)
{
    return sheaf_is_source_name(name) ||
           matches("@([!.]*.@(h|hh|hpp|hxx|inc|def)|include|" SHEAF_BUILD_FLAGS_FILE ")", name);
}

static bool write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, size, file) == size;
    bool closed = fclose(file) == 0;
    return written && closed;
}

/* The class list comes from compiling the copy, which shows that it is complete. */
static int add_sources(const build_plan *plan)
{
    const char *copy = format("%s/" SHEAF_PACKAGE_SOURCES, plan->package);
    if (!copy_chosen(plan->sources, copy, is_compiler_input))
        return STATUS_TROUBLE;
    int status = compile(plan, copy, false);
    if (status != STATUS_WELL) {
        advise("A source package takes the headers beside the sources and those in include/, and no others.");
        return status;
    }
    sheaf_error *error = NULL;
    size_t size;
    void *list = sheaf_class_list_read(plan->code, &size, &error);
    if (!list)
        return report_error(error);
    if (!write_file(format("%s/" SHEAF_PACKAGE_CLASS_LIST, plan->package), list, size))
        status = report_errno("cannot write in %s", plan->folder);
    sheaf_free(list);
    return status;
}

static int assemble_package(const build_plan *plan, const char *name)
{
    const char *resources = format("%s/resources", plan->sources);
    const char *native = format("%s/%s", plan->package, sheaf_architecture());
    if (!make_folder(plan->as_source ? plan->package : native))
        return STATUS_TROUBLE;
    if (exists(resources) && !copy_tree(resources, format("%s/resources", plan->package)))
        return STATUS_TROUBLE;
    if (plan->as_source)
        return add_sources(plan);
    if (!swap_into_place(plan->code, format("%s/%s.so", native, name)))
        return STATUS_TROUBLE;
    return STATUS_WELL;
}

/* Whether `path` is, or lies below, `folder`, which has no links in it. */
static bool lies_within(const char *path, const char *folder)
{
    char resolved[PATH_MAX];
    if (!realpath(path, resolved))
        return false;
    size_t length = strlen(folder);
    return strncmp(resolved, folder, length) == 0 && (resolved[length] == '/' || resolved[length] == '\0');
}

/* Only an earlier build of the same module is replaced, and never the sources themselves. */
static bool may_replace(const build_plan *plan, const char *target, const char *name)
{
    char resolved[PATH_MAX];
    if (!realpath(target, resolved))
        return true;
    if (lies_within(plan->sources, resolved)) {
        complain("%s holds the sources; build into another place", target);
        return false;
    }
    const sheaf_module_info *old = sheaf_module_info_read(target, NULL);
    bool same = old && strcmp(old->name, name) == 0;
    sheaf_module_info_unref(old);
    if (!same)
        complain("%s is there already, and is no build of %s; remove it, or build into another place", target, name);
    return same;
}

static int put_in_place(const command_invocation *invocation, const build_plan *plan, const sheaf_module_info *module)
{
    const char *target = plan->output;
    if (plan->output == plan->folder)
        target = format("%s/%s." SHEAF_PACKAGE_EXTENSION, plan->folder, module->name);
    if (module->fault[0]) {
        complain("%s could not be loaded: %s", module->name, module->fault);
        return STATUS_FINDING;
    }
    if (!may_replace(plan, target, module->name))
        return STATUS_TROUBLE;
    bool is_bare = matches("*.so", target);
    if (!is_bare) {
        int status = assemble_package(plan, module->name);
        if (status != STATUS_WELL)
            return status;
    }
    if (!swap_into_place(is_bare ? plan->code : plan->package, target))
        return STATUS_TROUBLE;
    if (invocation->json)
        print_json(json_module(&(sheaf_report_module){module->name, module->version, module->vendor, target}));
    else
        print_line(GOOD, "Built %s %s with %s: %s", module->name, module->version,
                   counted(module->class_count, "class", "classes"), target);
    return STATUS_WELL;
}

static int build_in_staging(const command_invocation *invocation, build_plan *plan)
{
    plan->code = format("%s/module.so", plan->staging);
    plan->package = format("%s/package", plan->staging);
    int status = compile(plan, plan->sources, true);
    if (status != STATUS_WELL)
        return status;
    const sheaf_module_info *module = sheaf_module_info_read(plan->code, NULL);
    if (!module) {
        complain("the sources in %s declare no module: one of them needs a SHEAF_MODULE", plan->sources);
        return STATUS_FINDING;
    }
    status = put_in_place(invocation, plan, module);
    sheaf_module_info_unref(module);
    return status;
}

static int build(command_invocation *invocation)
{
    const char *output = without_final_slashes(option_value(invocation, "output"));
    build_plan plan = {invocation->operands[0], output, .as_source = option_value(invocation, "source"),
                       .folder = output};
    if (matches("*.@(so|" SHEAF_PACKAGE_EXTENSION ")", output))
        plan.folder = format("%.*s.", (int)(basename(output) - output), output);
    if (matches("*.so", output) && (plan.as_source || exists(format("%s/resources", plan.sources))))
        return misuse(invocation, "a bare .so holds neither resources nor sources; name a folder, or NAME.module");
    if (plan.as_source && exists(plan.sources) && !is_folder(plan.sources))
        return misuse(invocation, "--source takes a folder, with the headers that its sources need");

    plan.flags = free_at_exit(calloc(invocation->given_count + 1, sizeof *plan.flags));
    for (size_t i = 0; option_at(invocation, "include", i); i++)
        plan.flags[i] = format("-I%s", option_at(invocation, "include", i));
    if (!make_folder(plan.folder))
        return STATUS_TROUBLE;
    plan.staging = make_staging_folder(plan.folder);
    if (!plan.staging)
        return STATUS_TROUBLE;
    int status = build_in_staging(invocation, &plan);
    if (!remove_tree(plan.staging))
        return STATUS_TROUBLE;
    return status;
}

const command build_command = {
    .name = "build",
    .usage = "DIR -o OUT",
    .summary = "Compile a folder of sources into a module",
    .details = "OUT is a package NAME.module, a bare NAME.so, or the folder to put the package\n"
               "in. DIR/resources comes along. CC, CXX, CPPFLAGS, CFLAGS, CXXFLAGS, LDFLAGS and\n"
               "the lines of DIR/" SHEAF_BUILD_FLAGS_FILE " reach the compiler. In place of DIR, one\n"
               "source file will do.",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const command_option[]){{"output", 'o', "OUT", "where the module goes", .required = true},
                                        {"include", 'I', "DIR", .help = "look for headers in DIR; may be repeated"},
                                        {"source", .help = "make a package of the sources and their class list"},
                                        {0}},
    .has_json = true,
    .run = build,
};
