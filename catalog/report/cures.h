/* What to do about a file, in sentences. One that has a command ends with it, after a colon. */
#ifndef CATALOG_REPORT_CURES_H
#define CATALOG_REPORT_CURES_H

#include "catalog/description.h"

/* The text as one word for a shell. */
const char *shell_word(memory_arena *arena, const char *text);

/* "" unless a permission or a link is the cause. */
const char *cure_for_unreadable(memory_arena *arena, const char *path);

/* For a module with a fault. `release` names what to get in its place, such as "Gear 1.0.0 from URL". */
const char *cure_for_fault(memory_arena *arena, const sheaf_module_info *module, const char *release);

/* For a class whose objects fail with a module that would be chosen again beside any other. "" if that is the release
 * that the document was saved with. */
const char *cure_by_recorded_release(memory_arena *arena, const sheaf_report_class *entry);

#endif
