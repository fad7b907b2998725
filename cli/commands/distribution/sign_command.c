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
    const char *comment = keep(sheaf_printable(format("%s/%s %s", module->vendor, module->name, module->version)));
    sheaf_module_info_unref(module);
    sheaf_error *error = NULL;
    char *sums = sheaf_package_checksums(package, &error);
    if (!sums) {
        failure(error);
        return false;
    }
    const char *signature = sign_text(key, keep(sums), comment);
    return signature && put_file(package, SHEAF_PACKAGE_CHECKSUMS, sums) &&
           put_file(package, SHEAF_PACKAGE_SIGNATURE, signature);
}

static bool sign_packed(const char *file, const char *key)
{
    const char *scratch = make_scratch_folder();
    if (!scratch)
        return false;
    sheaf_error *error = NULL;
    const char *package = unpack_into(scratch, file, false);
    bool ok = package && sign_package(package, file, key) && sheaf_package_pack(package, NULL, file, &error);
    if (error)
        failure(error);
    return remove_tree(scratch) && ok;
}

static int sign(invocation *call)
{
    const char *path = call->operands[0], *key = option_value(call, "key");
    if (!(is_folder(path) ? sign_package(path, path, key) : sign_packed(path, key)))
        return STATUS_TROUBLE;
    say_line(GOOD, "Signed %s.", path);
    return STATUS_WELL;
}

const command sign_command = {
    .name = "sign",
    .usage = "PACKAGE -k FILE",
    .summary = "Sign every file of a packed module or a package",
    .details = "The signature goes inside, in place of any earlier one. The key's password is\n"
               "asked for on a terminal, and is otherwise the first line of standard input.",
    .least = 1,
    .most = 1,
    .options = (const command_option[]){{"key", 'k', "FILE", "the secret key", .required = true}, {0}},
    .run = sign,
};
