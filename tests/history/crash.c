#include "tests/history/crash.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define COPIES "left-journals"

/* Links to all but the locks. */
static void copy_journals(void)
{
    glob_t found = {0};
    glob(TEST_JOURNALS "/*/*", GLOB_NOSORT, NULL, &found);
    mkdir(COPIES, 0700);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i], *name = basename(path), *below = strchr(path, '/');
        mkdir(format(COPIES "%.*s", (int)(name - below), below), 0700);
        if (strcmp(name, "lock") != 0)
            assert_int_equal(link(path, format(COPIES "%s", below)), 0);
    }
    globfree(&found);
}

/* NULL if none is listed. */
static sheaf_doc *recover(sheaf_runtime *runtime, const sheaf_journals *journals, const char *name)
{
    sheaf_error *error = NULL;
    const sheaf_journal_info *info;
    for (size_t i = 0; (info = sheaf_journals_at(journals, i)); i++) {
        if (strcmp(basename(info->path), name) != 0)
            continue;
        sheaf_open_options options = {.journal = info->name, .flags = SHEAF_OPEN_NO_MODULES};
        sheaf_doc *doc = sheaf_doc_open_with(runtime, &options, &error);
        assert_ok(doc);
        return doc;
    }
    return NULL;
}

static char *saved_text(sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    size_t size;
    char *text = sheaf_doc_save_memory(doc, &size, SHEAF_SAVE_TEXT | SHEAF_SAVE_SORTED, &error);
    assert_ok(text);
    text[size - 1] = '\0';
    return text;
}

static bool save_alike(sheaf_doc *doc, sheaf_doc *recovered)
{
    char *expected = saved_text(doc), *found = saved_text(recovered);
    bool is_same = strcmp(expected, found) == 0;
    if (!is_same) {
        write_text("expected", expected);
        write_text("recovered", found);
        char *words = sheaf_report_text(sheaf_doc_report(recovered));
        fprintf(stderr, "%s\n%s\n", run("diff -U8 expected recovered").output, words);
        sheaf_free(words);
    }
    sheaf_free(expected);
    sheaf_free(found);
    return is_same;
}

bool would_be_recovered(sheaf_doc *doc, const char *name)
{
    sheaf_error *error = NULL;
    assert_null(sheaf_history_journal_error(sheaf_doc_history(doc)));
    copy_journals();
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.journal_folder = COPIES}, &error);
    sheaf_journals *journals = sheaf_journals_list(runtime, &error);
    assert_ok(journals);
    sheaf_doc *recovered = recover(runtime, journals, name);
    bool is_same = recovered ? save_alike(doc, recovered) : !sheaf_history_is_modified(sheaf_doc_history(doc));
    sheaf_doc_close(recovered);
    for (size_t i = 0; i < sheaf_journals_count(journals); i++)
        assert_ok(sheaf_journal_discard(runtime, sheaf_journals_at(journals, i)->name, &error));
    sheaf_journals_free(journals);
    sheaf_runtime_unref(runtime);
    return is_same;
}
