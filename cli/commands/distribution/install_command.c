/* sheaf install: modules, or all that a document lacks, with what they need in turn. */
#include "cli/allocation.h"
#include "cli/distribution/install/document_needs.h"
#include "cli/distribution/keys.h"
#include "cli/distribution/packed.h"
#include "cli/distribution/repository.h"
#include "cli/output/grid.h"

static bool select_all(const command_invocation *invocation, install_selection *selection)
{
    for (char **operand = invocation->operands; *operand; operand++)
        if (!select_module(selection, *operand))
            return false;
    const char *document;
    for (size_t i = 0; (document = option_at(invocation, "for", i)); i++)
        if (!select_for_document(selection, document))
            return false;
    return selection_is_sound(selection);
}

/* Returns what was installed, or NULL. */
static json_t *move_into_place(staging_area *area, const install_selection *selection)
{
    json_t *modules = json_array();
    for (size_t i = 0; i < selection->packages.count; i++) {
        const sheaf_module_info *staged = candidate_module(selection->packages.items[i]);
        sheaf_report_module module = {staged->name, staged->version, staged->vendor, staged->path};
        /* Versions lie side by side, so what a running application or an old document uses stays where it is. */
        module.path = staging_plan_module(area, &module, format("%s." SHEAF_PACKAGE_EXTENSION, release_name(staged)));
        json_array_append_new(modules, json_module(&module));
    }
    if (staging_commit(area))
        return modules;
    json_decref(modules);
    return NULL;
}

static void print_installed(const json_t *modules, const install_selection *selection)
{
    if (json_array_size(modules) == 0) {
        print_line(GOOD, "Nothing is missing.");
        return;
    }
    print_line(GOOD, "Installed %s:", counted(json_array_size(modules), "module", "modules"));
    grid rows = {.indent = 2};
    EACH_IN (module, modules) {
        grid_add(&rows, PLAIN, "%s", text_of(module, "module"));
        grid_add(&rows, PLAIN, "%s", text_of(module, "version"));
        grid_add(&rows, FAINT, "%s", text_of(module, "path"));
        grid_end_row(&rows);
    }
    grid_print(&rows);
    for (size_t i = 0; i < selection->left_to_host_count; i++)
        print_line(FAINT, "%s, which is left to the application.", selection->left_to_host[i]);
}

static int install_into(command_invocation *invocation, staging_area *area)
{
    candidate_pool pool;
    install_selection selection = {.pool = &pool};
    bool ok = pool_open(&pool, invocation, area);
    if (ok)
        ok = select_all(invocation, &selection);
    json_t *modules = NULL;
    if (ok)
        modules = move_into_place(area, &selection);
    int status = modules ? STATUS_WELL : pool.status;
    if (!modules)
        advise("Nothing was installed.");
    if (invocation->json)
        print_json(
            json_pack("{sb so}", "ok", modules != NULL, "modules", modules ? json_incref(modules) : json_array()));
    else if (modules)
        print_installed(modules, &selection);
    json_decref(modules);
    selection_free(&selection);
    pool_close(&pool);
    return status;
}

static int install(command_invocation *invocation)
{
    if (invocation->operand_count == 0 && !option_value(invocation, "for"))
        return misuse(invocation, "name a module or its file, or a document with --for DOC");
    int status = STATUS_TROUBLE;
    const char *folder = folder_to_change(invocation, &status);
    if (!folder)
        return status;
    staging_area area;
    if (staging_begin(&area, folder))
        status = install_into(invocation, &area);
    staging_end(&area);
    return status;
}

const command install_command = {
    .name = "install",
    .usage = "[MODULE...] [--for DOC]",
    .summary = "Install modules, or all that a document lacks",
    .details = "A MODULE is a file, or [VENDOR/]NAME[@VERSION]. Imports and superclasses come\n"
               "along. All goes into the first -M or the folder of --app, or nothing does.\n"
               "From a server, only what a trusted key signed is installed. The keys in\n"
               "~/.config/sheaf/trusted count too. No address in a document is ever contacted.",
    .max_operands = INT_MAX,
    .options = (const command_option[]){{"for", 0, "DOC", .help = "what this document lacks; may be repeated"},
                                        {REPOSITORY_OPTION},
                                        TRUST_OPTION,
                                        {0}},
    .searches = true,
    .has_json = true,
    .run = install,
};
