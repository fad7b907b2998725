/* sheaf keygen: a pair of keys for signing modules. */
#include "cli/allocation.h"
#include "cli/command.h"
#include "cli/distribution/secret_key.h"
#include "cli/output/print.h"

#include <unistd.h>

static bool check_unused(const char *path)
{
    if (access(path, F_OK) != 0)
        return true;
    complain("%s exists, and a key is never replaced; choose another name", path);
    return false;
}

static int keygen(command_invocation *invocation)
{
    const char *secret_path = format("%s.key", invocation->operands[0]),
               *public_path = format("%s.pub", invocation->operands[0]);
    if (!check_unused(secret_path) || !check_unused(public_path))
        return STATUS_TROUBLE;
    const char *key = make_key_pair(secret_path, public_path, !option_value(invocation, "no-password"));
    if (!key)
        return STATUS_TROUBLE;
    print_line(PLAIN, "Keep %s to yourself, and sign with it.", secret_path);
    print_line(PLAIN, "Give your users %s, or the key in it: %s", public_path, key);
    return STATUS_WELL;
}

const command keygen_command = {
    .name = "keygen",
    .usage = "NAME",
    .summary = "Make a pair of keys, NAME.key and NAME.pub",
    .details = "They are minisign's. The secret key's password is asked for on a terminal, and\n"
               "is otherwise the first line of standard input.",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const command_option[]){{"no-password", 'W', .help = "leave the secret key unprotected"}, {0}},
    .run = keygen,
};
