/* sheaf pack: a module as one file. */
#include "cli/allocation.h"
#include "cli/distribution/content_sums.h"
#include "cli/distribution/packed.h"
#include "cli/folders.h"
#include "cli/output/print.h"
#include "cli/setup.h"

static int write_packed(const command_invocation *invocation, const sheaf_module_info *module, const char *file)
{
    sheaf_error *error = NULL;
    if (!sheaf_package_pack(module->path, option_value(invocation, "sources"), file, &error))
        return report_error(error);
    return STATUS_WELL;
}

/* Of what a packed module holds, apart from a signature. NULL if it cannot be unpacked as `package`. */
static const char *unsigned_checksum(const char *file, const char *package)
{
    if (!sheaf_package_unpack(file, package, false, NULL))
        return NULL;
    remove_tree(format("%s/" SHEAF_PACKAGE_CHECKSUMS, package));
    remove_tree(format("%s/" SHEAF_PACKAGE_SIGNATURE, package));
    return tree_checksum(package);
}

/* Others may have fetched or locked the file that is there. It stays as it is, with its signature. */
static int compare_with_packed(const command_invocation *invocation, const sheaf_module_info *module, const char *file,
                               const char *scratch)
{
    const char *draft = format("%s/draft", scratch);
    int status = write_packed(invocation, module, draft);
    if (status != STATUS_WELL)
        return status;
    const char *old_sum = unsigned_checksum(file, format("%s/old", scratch));
    if (checksums_equal(old_sum, unsigned_checksum(draft, format("%s/new", scratch)))) {
        bool brings_signature = module->package[0] && has_signature(module->package);
        return brings_signature ? write_packed(invocation, module, file) : STATUS_WELL;
    }
    complain("%s is there already, %s, and a published version must not change", file,
             old_sum ? "with other content" : "though it cannot be unpacked");
    advise("Give %s a new version. If nobody has that file yet, --replace writes over it.", module->name);
    return STATUS_FINDING;
}

static int write_unless_published(const command_invocation *invocation, const sheaf_module_info *module,
                                  const char *file)
{
    if (!exists(file) || option_value(invocation, "replace"))
        return write_packed(invocation, module, file);
    const char *scratch = make_scratch_folder();
    if (!scratch)
        return STATUS_TROUBLE;
    int status = compare_with_packed(invocation, module, file, scratch);
    remove_tree(scratch);
    return status;
}

static int pack_module(const command_invocation *invocation, const sheaf_module_info *module)
{
    const char *folder = option_value(invocation, "output") ? option_value(invocation, "output") : ".";
    if (!make_folder(folder))
        return STATUS_TROUBLE;
    const char *file = format("%s/%s." SHEAF_PACKED_EXTENSION, folder, release_name(module));
    int status = write_unless_published(invocation, module, file);
    if (status == STATUS_WELL)
        print_line(PLAIN, "%s", file);
    return status;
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
               "same files always give the same bytes. It prints the path of the result.\n"
               "A file of that name with other content is not replaced: raise the version.",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        (const command_option[]){{"output", 'o', "DIR", .help = "the folder to write in; the current one unless told"},
                                 {"sources", 0, "DIR", .help = "put the files of DIR in too, as its sources"},
                                 {"replace", .help = "write over the same version with other content"},
                                 {0}},
    .searches = true,
    .run = pack,
};
