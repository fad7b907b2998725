#include "archive/carried/carried_set.h"

/* Of Sheaf's own names, only the attachments' folder may have other things in it. */
static bool check_not_own(const char *name, const char *subject, sheaf_error **error)
{
    char top[PATH_MAX];
    name_top_part(top, name);
    if (name_is_own(top) || name_is_temporary(top))
        return fail(error, SHEAF_ERROR_DAMAGED, "%s is damaged: its entry %s has a name that is kept for Sheaf",
                    subject, name);
    return true;
}

bool carried_set_add(const sheaf_allocator *allocator, carried_set **set, const char *name, mode_t mode,
                     shared_blob *content, const char *subject, sheaf_error **error)
{
    if (!check_not_own(name, subject, error))
        return false;
    if (!*set) {
        *set = memory_raw(allocator, 1, sizeof **set);
        if (!*set)
            return fail_memory(error);
        **set = (carried_set){1, .entries.arena.allocator = *allocator};
    }
    container_entry *added = entries_add(&(*set)->entries, name, mode, subject, error);
    if (added)
        added->content = blob_ref(content);
    return added != NULL;
}

void carried_set_sort(carried_set *set)
{
    if (set)
        entries_sort(&set->entries);
}

carried_set *carried_set_ref(carried_set *set)
{
    if (set)
        set->references++;
    return set;
}

void carried_set_unref(carried_set *set)
{
    if (!set || --set->references > 0)
        return;
    sheaf_allocator allocator = set->entries.arena.allocator;
    entries_free(&set->entries);
    memory_free(&allocator, set);
}
