/* doodle edit: a drawing that stays open, with undo and recovery. No tool or palette knows of those. */
#include "app.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORDS = 8,
    LINE_SIZE = 1024
};

static void tell_failure(sheaf_error *error)
{
    if (error)
        fprintf(stderr, "%s\n", sheaf_error_message(error));
    sheaf_error_free(error);
}

/* An observer, and so the only place that has to know that the drawing has changed. */
static void redraw(void *svg_path, sheaf_history *history, const sheaf_event *event)
{
    (void)history;
    if (event->kind == SHEAF_EVENT_UNDO || event->kind == SHEAF_EVENT_REDO)
        printf("%s %s.\n", event->kind == SHEAF_EVENT_UNDO ? "Undid" : "Redid", event->label);
    sheaf_error *error = NULL;
    if (event->count > 0)
        svg_export(sheaf_doc_of(event->changed[0].object), svg_path, &error);
    tell_failure(error);
}

/* A module that fails may have done half of its work. */
static bool make_step(sheaf_doc *doc, action_fn *action, char **words, const char *label, sheaf_error **error)
{
    if (action(doc, words, error))
        return sheaf_history_commit(sheaf_doc_history(doc), label, error);
    sheaf_history_rollback(sheaf_doc_history(doc), NULL);
    return false;
}

static bool obey(sheaf_doc *doc, const char *path, char **words, size_t count, sheaf_error **error)
{
    sheaf_history *history = sheaf_doc_history(doc);
    if (count == 7 && strcmp(words[0], "add") == 0)
        return make_step(doc, action_add, words + 1, words[2], error);
    if (count == 3 && strcmp(words[0], "apply") == 0)
        return make_step(doc, action_apply, words + 1, words[1], error);
    if (count == 1 && strcmp(words[0], "undo") == 0)
        return sheaf_history_undo(history, error) || sheaf_fail(error, "There is nothing to undo.");
    if (count == 1 && strcmp(words[0], "redo") == 0)
        return sheaf_history_redo(history, error) || sheaf_fail(error, "There is nothing to redo.");
    if (count == 1 && strcmp(words[0], "save") == 0)
        return drawing_save(doc, path, error);
    return count == 0 ||
           sheaf_fail(error, "Say add PALETTE CLASS X Y WIDTH HEIGHT, apply TOOL ID, undo, redo or save.");
}

static size_t split(char *line, char *words[MOST_WORDS])
{
    size_t count = 0;
    while (count < MOST_WORDS && (words[count] = strtok_r(line, " \t\r\n", &line)))
        count++;
    return count;
}

static bool prompt(const char *text, char line[LINE_SIZE])
{
    fputs(text, stdout);
    fflush(stdout);
    return fgets(line, LINE_SIZE, stdin) != NULL;
}

static void read_commands(sheaf_doc *doc, const char *path)
{
    sheaf_history *history = sheaf_doc_history(doc);
    for (char line[LINE_SIZE]; prompt(sheaf_history_is_modified(history) ? "unsaved> " : "> ", line);) {
        char *words[MOST_WORDS];
        sheaf_error *error = NULL;
        if (obey(doc, path, words, split(line, words), &error))
            sheaf_doc_collect(doc, &error);
        tell_failure(error);
    }
    puts(sheaf_history_is_modified(history) ? "\nThe last changes were not saved." : "");
}

static const sheaf_journal_info *journal_for(const sheaf_journals *journals, const char *path)
{
    char *full_path = realpath(path, NULL);
    const sheaf_journal_info *journal = NULL;
    for (size_t i = 0; full_path && (journal = sheaf_journals_at(journals, i)); i++)
        if (strcmp(journal->path, full_path) == 0)
            break;
    free(full_path);
    return journal;
}

/* The runtime has an `app`, so every history keeps a journal. Only a plain no throws work away. */
static sheaf_doc *open_or_recover(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    sheaf_journals *journals = sheaf_journals_list(runtime, error);
    if (!journals)
        return NULL;
    const sheaf_journal_info *journal = journal_for(journals, path);
    char answer[LINE_SIZE];
    if (!journal || !prompt("Doodle ended with unsaved work on this drawing. Recover it? [y/n] ", answer))
        answer[0] = '\0';
    sheaf_doc *doc = NULL;
    if (answer[0] == 'y')
        doc = drawing_recover(runtime, journal, error);
    else if (answer[0] != 'n' || sheaf_journal_discard(runtime, journal->name, error))
        doc = drawing_open(runtime, path, error);
    sheaf_journals_free(journals);
    return doc;
}

bool command_edit(const App *app, char **words, sheaf_error **error)
{
    char *path = words[0], *svg_path = words[1];
    sheaf_doc *doc = are_two_files(path, svg_path, error) ? open_or_recover(app->runtime, path, error) : NULL;
    sheaf_history *history = doc ? sheaf_history_new(doc, NULL, error) : NULL;
    bool ok = history && sheaf_history_observe(history, redraw, svg_path, error) && svg_export(doc, svg_path, error);
    if (ok)
        read_commands(doc, path);
    sheaf_doc_close(doc);
    return ok;
}
