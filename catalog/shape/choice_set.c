/* Finding a choice. A file may have thousands in one set, and millions of values that each need one. */
#include "base/text.h"
#include "catalog/field_type.h"

#include <stdlib.h>

enum {
    WORTH_AN_INDEX = 32
};

static int by_name(const void *first, const void *second, void *context)
{
    const sheaf_choice *choices = context;
    return strcmp(choices[*(const uint16_t *)first].name, choices[*(const uint16_t *)second].name);
}

static int by_number(const void *first, const void *second, void *context)
{
    const sheaf_choice *choices = context;
    uint16_t a = *(const uint16_t *)first, b = *(const uint16_t *)second;
    if (choices[a].value != choices[b].value)
        return choices[a].value < choices[b].value ? -1 : 1;
    return a - b;
}

void choice_set_index(memory_arena *arena, choice_set *set)
{
    size_t count = MIN(set->count, TYPE_MAX_CHOICES);
    uint16_t *index = count >= WORTH_AN_INDEX ? arena_new(arena, 2 * count, sizeof *index) : NULL;
    if (!index)
        return;
    for (size_t i = 0; i < 2 * count; i++)
        index[i] = (uint16_t)(i % count);
    qsort_r(index, count, sizeof *index, by_name, (void *)set->choices);
    qsort_r(index + count, count, sizeof *index, by_number, (void *)set->choices);
    set->index = index;
    set->indexed_count = count;
}

const sheaf_choice *choice_named(const choice_set *set, const char *name, size_t length)
{
    for (size_t low = 0, high = set->indexed_count; low < high;) {
        size_t middle = (low + high) / 2;
        const sheaf_choice *choice = &set->choices[set->index[middle]];
        if (word_equal(name, length, choice->name))
            return choice;
        if (strncmp(choice->name, name, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (size_t i = set->indexed_count; i < set->count; i++)
        if (word_equal(name, length, set->choices[i].name))
            return &set->choices[i];
    return NULL;
}

const sheaf_choice *choice_numbered(const choice_set *set, int64_t value)
{
    const sheaf_choice *first = NULL;
    for (size_t low = 0, high = set->indexed_count; low < high;) {
        size_t middle = (low + high) / 2;
        const sheaf_choice *choice = &set->choices[set->index[set->indexed_count + middle]];
        if (choice->value == value)
            first = choice;
        if (choice->value < value)
            low = middle + 1;
        else
            high = middle;
    }
    for (size_t i = set->indexed_count; !first && i < set->count; i++)
        if (set->choices[i].value == value)
            first = &set->choices[i];
    return first;
}

const sheaf_choice *choice_counterpart(const choice_set *set, const sheaf_choice *other)
{
    const sheaf_choice *namesake = choice_named(set, other->name, strlen(other->name));
    if (namesake)
        return namesake;
    for (const sheaf_choice *choice = set->choices; choice < set->choices + set->count; choice++)
        if (either_was_the_other(choice->name, choice->was, other->name, other->was))
            return choice;
    return NULL;
}
