/* Running the hooks of an object's class and its ancestors. A refusal's message names the module, the class and
 * the object. A layout's `hooks` tell when there is nothing to run. */
#ifndef OBJECT_DOCUMENT_CLASS_HOOKS_H
#define OBJECT_DOCUMENT_CLASS_HOOKS_H

#include "object/heap/layout.h"

/* The HOOK_ bits for a layout whose class, fields and built-in operations are known. */
unsigned hooks_needed(const object_layout *layout);

/* Whether a module's code takes the fields over. A built-in class has quicker ways to follow one edit. */
static inline bool layout_has_own_did_open(const object_layout *layout)
{
    return (layout->hooks & HOOK_DID_OPEN) && !layout->builtin;
}

/* The constructor, the initial values, then each init. After a failure, what had succeeded is finalized again.
 * This and the next leave the object's mirrors up to date. */
bool hooks_init(void *object, sheaf_error **error);

/* That of one class of the ancestry. */
bool hooks_migrate(void *object, size_t level, const void *old, unsigned old_version, sheaf_error **error);

bool hooks_did_open(void *object, sheaf_error **error);

/* did_open for many: first the built-in classes', so that the others find them in working order. It goes on
 * past a refusal, and stores the first object that met one, or NULL, in `refused`, which may be NULL. */
bool hooks_did_open_all(void *const *objects, size_t count, const void **refused, sheaf_error **error);

/* Runs every class's although one refuses. */
bool hooks_will_save(void *object, sheaf_error **error);

void hooks_finalize(void *object);

#endif
