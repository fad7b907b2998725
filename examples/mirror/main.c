/* A to-do list for the command line. It works on its own model, and leaves the file to store.c. */
#include "store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USAGE "usage: mirror FILE [add TITLE | done N | remove N | wait N M]"

static Task *task_numbered(Task *list, const char *word, sheaf_error **error)
{
    char *end;
    long number = strtol(word, &end, 10);
    for (long at = 1; list && at != number; at++)
        list = list->next;
    if (list && !*end)
        return list;
    sheaf_fail(error, "there is no task %s", word);
    return NULL;
}

static bool edit(Task **list, int count, char **words, sheaf_error **error)
{
    if (count == 2 && strcmp(words[0], "add") == 0)
        return task_append(list, words[1]) || sheaf_fail(error, "out of memory");
    bool finishes = count == 2 && strcmp(words[0], "done") == 0;
    bool removes = count == 2 && strcmp(words[0], "remove") == 0;
    bool waits = count == 3 && strcmp(words[0], "wait") == 0;
    if (!finishes && !removes && !waits)
        return sheaf_fail(error, USAGE);
    Task *task = task_numbered(*list, words[1], error);
    if (!task)
        return false;
    if (waits) {
        task->waits_for = task_numbered(*list, words[2], error);
        return task->waits_for != NULL;
    }
    if (finishes)
        task->done = true;
    else
        task_remove(list, task);
    return true;
}

static void print_tasks(const Task *list)
{
    for (int number = 1; list; list = list->next, number++) {
        char *title = sheaf_printable(list->title);
        bool waiting = list->waits_for && !list->waits_for->done;
        printf("%d [%c] %s%s\n", number, list->done ? 'x' : ' ', title ? title : "?", waiting ? " (waiting)" : "");
        free(title);
    }
}

int main(int argc, char **argv)
{
    sheaf_error *error = NULL;
    Task *list = NULL;
    sheaf_doc *doc = argc > 1 && argv[1][0] != '-' ? store_load(argv[1], &list, &error) : NULL;
    bool ok = doc && (argc == 2 || (edit(&list, argc - 2, argv + 2, &error) && store_save(doc, argv[1], list, &error)));
    if (ok)
        print_tasks(list);
    else
        fprintf(stderr, "%s\n", error ? sheaf_error_message(error) : USAGE);
    sheaf_error_free(error);
    sheaf_doc_close(doc);
    tasks_free(list);
    return !ok;
}
