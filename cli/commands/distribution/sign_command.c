/* sheaf sign: a signature over every file of a package, kept inside it. */
#include "cli/allocation.h"
#include "cli/distribution/packed.h"
#include "cli/distribution/secret_key.h"
#include "cli/folders.h"
#include "cli/output/print.h"

#include <stdlib.h>
#include <unistd.h>

static bool put_file(const char *package, const char *name, const char *text)
{
    const char *path = format("%s/%s", package, name);
    unlink(path); /* a failure shows in the next step */
    return write_new_file(path, text, 0644);
}

static bool sign_package(const char *package, const char *title, const char *key)
{
    const sheaf_module_info *module = read_unpacked(package, title);
    if (!module)
        return false;
    const char *comment =
        give_back_at_exit(sheaf_printable(format("%s/%s %s", module->vendor, module->name, module->version)));
    sheaf_module_info_unref(module);
    sheaf_error *error = NULL;
    char *sums = sheaf_package_checksums(package, &error);
    if (!sums) {
        report_error(error);
        return false;
    }
    const char *signature = sign_text(key, give_back_at_exit(sums), comment);
    if (!signature)
        return false;
    if (!put_file(package, SHEAF_PACKAGE_CHECKSUMS, sums))
        return false;
    return put_file(package, SHEAF_PACKAGE_SIGNATURE, signature);
}

static bool sign_and_repack(const char *scratch, const char *file, const char *key)
{
    const char *package = unpack_into(scratch, file, false);
    if (!package)
        return false;
    if (!sign_package(package, file, key))
        return false;
    sheaf_error *error = NULL;
    if (!sheaf_package_pack(package, NULL, file, &error)) {
        report_error(error);
        return false;
    }
    return true;
}

static bool sign_packed(const char *file, const char *key)
{
    const char *scratch = make_scratch_folder();
    if (!scratch)
        return false;
    bool ok = sign_and_repack(scratch, file, key);
    bool is_tidy = remove_tree(scratch);
    return ok && is_tidy;
}

static int sign(command_invocation *invocation)
{
    const char *path = invocation->operands[0], *key = option_value(invocation, "key");
    bool ok;
    if (is_folder(path))
        ok = sign_package(path, path, key);
    else
        ok = sign_packed(path, key);
    if (!ok)
        return STATUS_TROUBLE;
    print_line(GOOD, "Signed %s.", path);
    return STATUS_WELL;
}

const command sign_command = {
    .name = "sign",
    .usage = "PACKAGE -k FILE",
    .summary = "Sign every file of a packed module or a package",
    .details = "The signature goes inside, in place of any earlier one. The key's password is\n"
               "asked for on a terminal, and is otherwise the first line of standard input.",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const command_option[]){{"key", 'k', "FILE", "the secret key", .required = true}, {0}},
    .run = sign,
};
