#include "config.h"

#include "cli/allocation.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdlib.h>

static int dispatch(invocation *call)
{
    if (option_value(call, "help"))
        print_help(call->command);
    else if (option_value(call, "version"))
        say_line(PLAIN, "sheaf %s", PACKAGE_VERSION);
    else if (!call->command)
        return misuse(call, "name a command, such as check or list");
    else
        return is_complete(call) ? call->command->run(call) : STATUS_USAGE;
    return STATUS_WELL;
}

int main(int argc, char **argv)
{
    json_start();
    invocation call = {0};
    int status = parse_command_line(&call, argc, argv) ? dispatch(&call) : STATUS_USAGE;
    release_setup(&call);
    free(call.given);
    release_kept();
    return finish_output(status);
}
