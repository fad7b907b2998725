#include "cli/documents/class_names.h"

#include "cli/allocation.h"

#include <string.h>

static bool names_class(const char *name, const char *vendor, const char *module, const char *class_name)
{
    const char *slash = strrchr(name, '/');
    if (strcmp(slash ? slash + 1 : name, class_name) != 0)
        return false;
    if (!slash)
        return true;
    const char *version = memchr(name, '@', (size_t)(slash - name));
    const char *qualifier = format("%.*s", (int)((version ? version : slash) - name), name);
    return strcmp(qualifier, module) == 0 || strcmp(qualifier, format("%s/%s", vendor, module)) == 0;
}

bool names_recorded_class(const char *name, const sheaf_report_class *entry)
{
    return names_class(name, entry->vendor, entry->module, entry->name);
}

bool names_found_class(const char *name, const sheaf_report_class *entry)
{
    return names_class(name, entry->found.vendor, entry->found.module, entry->found_name);
}
