#include "cli/trial/messages.h"

#include "base/process.h"

#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* In one write, so that it is whole whatever other threads do. */
void send_message(int kind, const char *pattern, ...)
{
    char message[2 * PATH_MAX] = {(char)kind};
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(message + 1, sizeof message - 1, pattern, arguments);
    va_end(arguments);
    if (write(PROCESS_CHANNEL, message, strlen(message) + 1) < 0)
        _exit(EXIT_FAILURE);
}

static int send_file(struct dl_phdr_info *file, size_t size, void *context)
{
    (void)size, (void)context;
    if (strchr(file->dlpi_name, '/') && strncmp(file->dlpi_name, "/proc/", strlen("/proc/")) != 0)
        send_message(TRIAL_MESSAGE_FILE, "%s", file->dlpi_name);
    return 0;
}

void send_files(void)
{
    dl_iterate_phdr(send_file, NULL);
}
