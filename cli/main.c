#include "cli/allocation.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdlib.h>

static int dispatch(command_invocation *invocation)
{
    if (option_value(invocation, "help")) {
        print_help(invocation->command);
        return STATUS_WELL;
    }
    if (option_value(invocation, "version")) {
        print_line(PLAIN, "sheaf %s", sheaf_version());
        return STATUS_WELL;
    }
    if (!invocation->command)
        return misuse(invocation, "name a command, such as check or list");
    if (!check_invocation(invocation))
        return STATUS_USAGE;
    return invocation->command->run(invocation);
}

int main(int argc, char **argv)
{
    json_start();
    command_invocation invocation = {0};
    int status = STATUS_USAGE;
    if (parse_command_line(&invocation, argc, argv))
        status = dispatch(&invocation);
    release_setup(&invocation);
    free(invocation.given);
    release_deferred();
    return finish_output(status);
}
