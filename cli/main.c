#include "cli/allocation.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdlib.h>

static int dispatch(invocation *call)
{
    if (option_value(call, "help")) {
        print_help(call->command);
        return STATUS_WELL;
    }
    if (option_value(call, "version")) {
        say_line(PLAIN, "sheaf %s", sheaf_version());
        return STATUS_WELL;
    }
    if (!call->command)
        return misuse(call, "name a command, such as check or list");
    if (!check_invocation(call))
        return STATUS_USAGE;
    return call->command->run(call);
}

int main(int argc, char **argv)
{
    json_start();
    invocation call = {0};
    int status = STATUS_USAGE;
    if (parse_command_line(&call, argc, argv))
        status = dispatch(&call);
    release_setup(&call);
    free(call.given);
    release_deferred();
    return finish_output(status);
}
