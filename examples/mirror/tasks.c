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
    for (Task *other = *list; other; other = other->next)
        if (other->waits_for == task)
            other->waits_for = NULL;
    while (*list != task)
        list = &(*list)->next;
    *list = task->next;
    task->next = NULL;
    tasks_free(task);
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
