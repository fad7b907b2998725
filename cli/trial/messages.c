#include "cli/trial/messages.h"

#include "base/process.h"

#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

void send_error(sheaf_trial_result result, const char *subject, const char *words, sheaf_error *error)
{
    const sheaf_report *report = sheaf_error_report(error);
    const char *cause = sheaf_error_message(error);
    const sheaf_report_class *entry;
    for (size_t i = 0; report && (entry = sheaf_report_class_at(report, i)); i++)
        if (entry->status > SHEAF_STATUS_MOVED && entry->reason[0])
            cause = entry->reason;
    send_message(TRIAL_MESSAGE_RESULT + (int)result, "%s %s: %.*s", subject, words, (int)strcspn(cause, "\n"), cause);
    sheaf_error_free(error);
}
