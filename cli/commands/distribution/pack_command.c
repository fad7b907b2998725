/* sheaf pack: a module as one file. */
#include "cli/allocation.h"
#include "cli/distribution/packed.h"
#include "cli/folders.h"
#include "cli/output/print.h"
#include "cli/setup.h"

static int pack_module(const command_invocation *invocation, const sheaf_module_info *module)
{
    const char *folder = option_value(invocation, "output") ? option_value(invocation, "output") : ".";
    if (!make_folder(folder))
        return STATUS_TROUBLE;
    const char *file = format("%s/%s." SHEAF_PACKED_EXTENSION, folder, release_name(module));
    sheaf_error *error = NULL;
    if (!sheaf_package_pack(module->path, option_value(invocation, "sources"), file, &error))
        return report_error(error);
    print_line(PLAIN, "%s", file);
    return STATUS_WELL;
}

static int pack(command_invocation *invocation)
{
    int status = STATUS_TROUBLE;
    const sheaf_module_info *module = find_module(invocation, invocation->operands[0], &status);
    if (!module)
        return status;
    status = pack_module(invocation, module);
    sheaf_module_info_unref(module);
    return status;
}

const command pack_command = {
    .name = "pack",
    .usage = "MODULE [-o DIR]",
    .summary = "Make one file of a module, Name-1.2.0.sheafmod",
    .details = "MODULE is a bare module, a package, or the name of one that is installed. The\n"
               "same files always give the same bytes. It prints the path of the result.",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        (const command_option[]){{"output", 'o', "DIR", .help = "the folder to write in; the current one unless told"},
                                 {"sources", 0, "DIR", .help = "put the files of DIR in too, as its sources"},
                                 {0}},
    .searches = true,
    .run = pack,
};
