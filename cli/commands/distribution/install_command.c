/* sheaf install: modules, or all that a document lacks, with what they need in turn. */
#include "cli/allocation.h"
#include "cli/distribution/keys.h"
#include "cli/distribution/order.h"
#include "cli/distribution/repository.h"
#include "cli/output/grid.h"

static bool fill_order(const invocation *call, order *wish)
{
    bool ok = true;
    for (char **operand = call->operands; ok && *operand; operand++)
        ok = order_module(wish, *operand);
    const char *document;
    for (size_t i = 0; ok && (document = option_at(call, "for", i)); i++)
        ok = order_for_document(wish, document);
    return ok && order_is_sound(wish);
}

/* Returns what was installed, or NULL. */
static json_t *deliver(staging *area, const order *wish)
{
    json_t *modules = json_array();
    EACH_IN (facts, wish->packages) {
        sheaf_report_module module = {text_of(facts, "module"), text_of(facts, "version"), text_of(facts, "vendor"),
                                      text_of(facts, "path")};
        /* Versions lie side by side, so what a running application or an old document uses stays where it is. */
        module.path =
            staging_plan_module(area, &module, format("%s-%s." SHEAF_PACKAGE_EXTENSION, module.module, module.version));
        json_array_append_new(modules, json_module(&module));
    }
    if (staging_commit(area))
        return modules;
    json_decref(modules);
    return NULL;
}

static void print_installed(const json_t *modules, const order *wish)
{
    if (json_array_size(modules) == 0) {
        say_line(GOOD, "Nothing is missing.");
        return;
    }
    say_line(GOOD, "Installed %s:", counted(json_array_size(modules), "module", "modules"));
    grid rows = {.indent = 2};
    EACH_IN (module, modules) {
        grid_add(&rows, PLAIN, "%s", text_of(module, "module"));
        grid_add(&rows, PLAIN, "%s", text_of(module, "version"));
        grid_add(&rows, FAINT, "%s", text_of(module, "path"));
        grid_end_row(&rows);
    }
    grid_print(&rows);
    EACH_IN (lack, wish->presumed)
        say_line(FAINT, "%s, which is left to the application.", json_string_value(lack));
}

static int install_into(invocation *call, staging *area)
{
    supply stock;
    order wish = order_new(&stock);
    json_t *modules = supply_open(&stock, call, area) && fill_order(call, &wish) ? deliver(area, &wish) : NULL;
    int status = modules ? STATUS_WELL : stock.status;
    if (!modules)
        advise("Nothing was installed.");
    if (call->json)
        print_json(
            json_pack("{sb so}", "ok", modules != NULL, "modules", modules ? json_incref(modules) : json_array()));
    else if (modules)
        print_installed(modules, &wish);
    json_decref(modules);
    order_free(&wish);
    supply_close(&stock);
    return status;
}

static int install(invocation *call)
{
    if (call->operand_count == 0 && !option_value(call, "for"))
        return misuse(call, "name a module or its file, or a document with --for DOC");
    int status = STATUS_TROUBLE;
    const char *folder = folder_to_change(call, &status);
    if (!folder)
        return status;
    staging area;
    if (staging_begin(&area, folder))
        status = install_into(call, &area);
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
    .most = INT_MAX,
    .options = (const command_option[]){{"for", 0, "DOC", .help = "what this document lacks; may be repeated"},
                                        {REPOSITORY_OPTION},
                                        TRUST_OPTION,
                                        {0}},
    .searches = true,
    .has_json = true,
    .run = install,
};
