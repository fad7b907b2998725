#include "cli/file_forms.h"

#include "cli/folders.h"
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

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

static unsigned file_form_named(const char *name)
{
    for (const struct file_form *each = file_forms; name && each->name; each++)
        if (strcmp(each->name, name) == 0)
            return each->flags;
    return 0;
}

/* 0 if it is no document. */
static unsigned file_form_at(command_invocation *invocation, const char *path)
{
    sheaf_manifest *manifest = exists(path) ? read_manifest(invocation, path, NULL) : NULL;
    unsigned file_form = manifest ? sheaf_manifest_form(manifest) : 0;
    sheaf_manifest_free(manifest);
    return file_form & SHEAF_SAVE_ZIP ? SHEAF_SAVE_ZIP : file_form;
}

unsigned choose_file_form(command_invocation *invocation, const char *output)
{
    if (option_value(invocation, "to"))
        return file_form_named(option_value(invocation, "to"));
    if (strcmp(output, "-") == 0)
        return SHEAF_SAVE_ZIP;
    unsigned replaced = file_form_at(invocation, output);
    if (replaced)
        return replaced;
    if (matches("*/", output) || is_folder(output))
        return SHEAF_SAVE_FOLDER;
    return matches("*.[xX][mM][lL]", output) ? SHEAF_SAVE_TEXT : SHEAF_SAVE_ZIP;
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

/* What is absent or damaged was so before, and is kept as it is. */
static bool lacks_unread_bytes(const sheaf_findings *findings)
{
    for (size_t i = 0; i < sheaf_findings_count(findings); i++)
        if (sheaf_findings_at(findings, i)->kind == SHEAF_FINDING_UNREADABLE)
            return true;
    return false;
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
    if (!sheaf_doc_save_with(doc, &options, &error)) {
        report_error(error);
        return STATUS_TROUBLE;
    }
    warn_of_findings(options.path ? path : "standard output", sheaf_doc_save_findings(doc));
    return lacks_unread_bytes(sheaf_doc_save_findings(doc)) ? STATUS_FINDING : STATUS_WELL;
}
