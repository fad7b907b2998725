#include "cli/forms.h"

#include "cli/output/print.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The first is the default. */
static const struct form {
    const char *name;
    unsigned flags;
} forms[] = {
    {"zip", SHEAF_SAVE_ZIP},
    {"folder", SHEAF_SAVE_FOLDER},
    {"text", SHEAF_SAVE_TEXT},
    {"text-folder", SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER},
    {0},
};

unsigned form_named(const char *name)
{
    for (const struct form *each = forms; name && each->name; each++)
        if (strcmp(each->name, name) == 0)
            return each->flags;
    return forms->flags;
}

const char *form_name(unsigned flags)
{
    for (const struct form *each = forms; each->name; each++)
        if (each->flags == flags)
            return each->name;
    return forms->name;
}

static bool write_output(void *context, const void *bytes, size_t size, sheaf_error **error)
{
    (void)context;
    if (fwrite(bytes, 1, size, stdout) == size)
        return true;
    clearerr(stdout); /* this error tells of it, with its cause */
    return sheaf_fail(error, "cannot write to standard output: %s", strerror(errno));
}

int save_document(sheaf_doc *doc, const char *path, unsigned flags)
{
    bool streams = strcmp(path, "-") == 0;
    sheaf_save_options options = {streams ? NULL : path, streams ? write_output : NULL, flags | SHEAF_SAVE_UNREACHABLE,
                                  streams && isatty(STDOUT_FILENO) ? NULL : show_progress, (void *)"Writing"};
    sheaf_error *error = NULL;
    if (sheaf_doc_save_with(doc, &options, &error))
        return STATUS_WELL;
    failure(error);
    return STATUS_TROUBLE;
}
