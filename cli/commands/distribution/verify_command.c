/* sheaf verify: is a package what a trusted key signed? */
#include "cli/distribution/keys.h"
#include "cli/distribution/packed.h"
#include "cli/folders.h"
#include "cli/output/print.h"

#include <string.h>
#include <sys/param.h>

static int verify_package(const char *package, const char *title, const char *const *keys)
{
    char signer[SHEAF_KEY_ID_SIZE];
    sheaf_error *error = NULL;
    if (sheaf_package_verify(package, keys, signer, &error)) {
        print_line(GOOD, "%s is as the trusted key %s signed it.", title, signer);
        return STATUS_WELL;
    }
    if (sheaf_error_code(error) != SHEAF_ERROR_UNTRUSTED)
        return report_error(error);
    print_line(BAD, "%s cannot be trusted: %s.", title, sheaf_error_message(error));
    sheaf_error *changes = NULL; /* an unknown key does not keep the files from being compared */
    if (sheaf_package_verify(package, NULL, NULL, &changes))
        advise_on_trust();
    else if (strcmp(sheaf_error_message(changes), sheaf_error_message(error)) != 0)
        print_line(BAD, "Besides, %s.", sheaf_error_message(changes));
    sheaf_error_free(changes);
    sheaf_error_free(error);
    return STATUS_FINDING;
}

static int verify_packed(const char *file, const char *const *keys)
{
    const char *scratch = make_scratch_folder();
    if (!scratch)
        return STATUS_TROUBLE;
    const char *package = unpack_into(scratch, file, false);
    int status = STATUS_TROUBLE;
    if (package)
        status = verify_package(package, file, keys);
    if (!remove_tree(scratch))
        return STATUS_TROUBLE;
    return status;
}

static int verify(command_invocation *invocation)
{
    const char *const *keys = trusted_keys(invocation);
    if (!keys)
        return STATUS_TROUBLE;
    int worst = STATUS_WELL;
    for (char **path = invocation->operands; *path; path++) {
        int status;
        if (is_folder(*path))
            status = verify_package(*path, *path, keys);
        else
            status = verify_packed(*path, keys);
        worst = MAX(worst, status);
    }
    return worst;
}

const command verify_command = {
    .name = "verify",
    .usage = "PACKAGE...",
    .summary = "Check that packages are as a trusted key signed them",
    .details = "Each is a packed module or a package's folder. The files that differ, are\n"
               "missing or were added are named. The keys in ~/.config/sheaf/trusted count too.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .options = (const command_option[]){TRUST_OPTION, {0}},
    .run = verify,
};
