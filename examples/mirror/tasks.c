#include "tasks.h"

#include <stdlib.h>
#include <string.h>

Task *task_append(Task **list, const char *title)
{
    Task *task = calloc(1, sizeof *task);
    char *copy = strdup(title);
    if (!task || !copy) {
        free(task);
        free(copy);
        return NULL;
    }
    task->title = copy;
    while (*list)
        list = &(*list)->next;
    return *list = task;
}

void task_remove(Task **list, Task *task)
{
    for (Task **link = list; *link;) {
        if (*link == task) {
            *link = task->next;
            continue;
        }
        if ((*link)->waits_for == task)
            (*link)->waits_for = NULL;
        link = &(*link)->next;
    }
    free(task->title);
    free(task);
}

void tasks_free(Task *list)
{
    while (list) {
        Task *next = list->next;
        free(list->title);
        free(list);
        list = next;
    }
}
