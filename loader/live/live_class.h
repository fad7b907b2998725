/* Making and freeing live classes. Each is made on first need, since its ancestors may need modules that its siblings
 * do not. */
#ifndef LOADER_LIVE_LIVE_CLASS_H
#define LOADER_LIVE_LIVE_CLASS_H

#include "catalog/plan.h"
#include "loader/class.h"

/* The live class for a planned one over this superclass, made if need be. NULL without memory. */
sheaf_class *class_realize(sheaf_module *module, const plan_class *planned, const sheaf_class *super);

/* For one that its module no longer lists. */
void class_free(sheaf_class *cls);

/* Declares `cls`, which is each live class of a module in turn. */
#define EACH_CLASS(cls, module)                                                            \
    for (size_t cls##_index = 0; cls##_index < (module)->info->class_count; cls##_index++) \
        for (sheaf_class *cls = (module)->classes[cls##_index].variants; cls; cls = cls->next_variant)

#endif
