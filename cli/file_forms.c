#include "cli/file_forms.h"

#include "cli/output/print.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The first is the default. */
static const struct file_form {
    const char *name;
    unsigned flags;
} file_forms[] = {
    {"zip", SHEAF_SAVE_ZIP},
    {"folder", SHEAF_SAVE_FOLDER},
    {"text", SHEAF_SAVE_TEXT},
    {"text-folder", SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER},
    {0},
};

unsigned file_form_named(const char *name)
{
    for (const struct file_form *each = file_forms; name && each->name; each++)
        if (strcmp(each->name, name) == 0)
            return each->flags;
    return file_forms->flags;
}

const char *file_form_name(unsigned flags)
{
    for (const struct file_form *each = file_forms; each->name; each++)
        if (each->flags == flags)
            return each->name;
    return file_forms->name;
}

static bool write_output(void *context, const void *bytes, size_t size, sheaf_error **error)
{
    (void)context;
    if (fwrite(bytes, 1, size, stdout) == size)
        return true;
    clearerr(stdout); /* or finish_output would report it again */
    return sheaf_fail(error, "cannot write to standard output: %s", strerror(errno));
}

int save_document(sheaf_doc *doc, const char *path, unsigned flags)
{
    sheaf_save_options options = {
        .path = path, .flags = flags | SHEAF_SAVE_UNREACHABLE, .progress = show_progress, .context = (void *)"Writing"};
    if (strcmp(path, "-") == 0) {
        options.path = NULL;
        options.write = write_output;
        if (isatty(STDOUT_FILENO)) /* a bar would be drawn into the document */
            options.progress = NULL;
    }
    sheaf_error *error = NULL;
    if (sheaf_doc_save_with(doc, &options, &error))
        return STATUS_WELL;
    report_error(error);
    return STATUS_TROUBLE;
}
