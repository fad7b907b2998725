/* A to-do list's own model, as it was before it came to use Sheaf. */
#ifndef MIRROR_TASKS_H
#define MIRROR_TASKS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Task {
    struct Task *next;
    struct Task *waits_for; /* or NULL */
    char *title;
    bool done;
    uint64_t record; /* the one addition: the id of its record in the file, or 0 if it has none yet */
} Task;

Task *task_append(Task **list, const char *title); /* NULL if memory runs out */
void task_remove(Task **list, Task *task);
void tasks_free(Task *list);

#endif
