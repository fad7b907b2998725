#include "catalog/resolve/fit.h"

#include "base/text.h"
#include "catalog/records/version.h"

sheaf_fit provider_fit(const sheaf_module_info *module, class_key key)
{
    if (key_accepts_module(key, module->vendor, module->name))
        return SHEAF_FIT_NAMED;
    if (module_was(module->was, key.vendor, key.module))
        return SHEAF_FIT_HEIR;
    return text_equal(module->vendor, key.vendor) ? SHEAF_FIT_SAME_VENDOR : SHEAF_FIT_NONE;
}

const sheaf_class_info *class_answering_to(const sheaf_module_info *module, const char *name, const char *was)
{
    const sheaf_class_info *cls = description_class(module, name);
    if (cls)
        return cls;
    for (size_t i = 0; i < module->class_count; i++)
        if (was_named(module->classes[i]->was, name))
            return module->classes[i];
    for (size_t i = 0; was[0] && i < module->class_count; i++)
        if (was_named(was, module->classes[i]->name))
            return module->classes[i];
    return NULL;
}

const sheaf_declaration *export_for(const sheaf_module_info *module, const sheaf_declaration *import)
{
    if (import->from[0] && !module_answers_to(module->vendor, module->name, module->was, import->from))
        return NULL;
    return description_declaration(module, SHEAF_RECORD_EXPORT, import->name, "");
}

bool layouts_agree(const sheaf_declaration *a, const sheaf_declaration *b)
{
    return !a->layout || !b->layout || a->layout == b->layout;
}

bool satisfies_import(const sheaf_module_info *module, const sheaf_declaration *import)
{
    const sheaf_declaration *export = export_for(module, import);
    if (!export || !layouts_agree(export, import))
        return false;
    if (!import->version[0])
        return true;
    return version_serves(export->version, import->exact ? export->version : export->compatible, import->version);
}

static sheaf_fit import_fit(const sheaf_module_info *module, const sheaf_declaration *import)
{
    if (!satisfies_import(module, import))
        return SHEAF_FIT_NONE;
    return !import->from[0] || description_is_named(module, import->from) ? SHEAF_FIT_NAMED : SHEAF_FIT_HEIR;
}

static sheaf_fit shared_class_fit(const sheaf_module_info *module, const sheaf_declaration *shared, class_key key)
{
    const sheaf_class_info *cls = class_answering_to(module, shared->name, "");
    if (!cls)
        return SHEAF_FIT_NONE;
    const sheaf_declaration *theirs = description_declaration(module, SHEAF_RECORD_SHARED, cls->name, "");
    if (theirs && !layouts_agree(theirs, shared))
        return SHEAF_FIT_NONE;
    return provider_fit(module, key);
}

sheaf_fit sheaf_fit_for_declaration(const sheaf_module_info *module, const sheaf_module_info *user, size_t index)
{
    if (index >= user->declaration_count)
        return SHEAF_FIT_NONE;
    const sheaf_declaration *declared = user->declarations[index];
    if (declared->kind == SHEAF_RECORD_IMPORT)
        return import_fit(module, declared);
    if (declared->kind == SHEAF_RECORD_SHARED)
        return shared_class_fit(module, declared, description_of(user)->declared_keys[index]);
    return SHEAF_FIT_NONE;
}

sheaf_fit sheaf_fit_for_shape(const sheaf_module_info *module, const sheaf_shape *shape, size_t generation)
{
    if (generation >= shape->level_count)
        return SHEAF_FIT_NONE;
    const shape_level *level = shape_class(shape) - generation;
    const sheaf_class_info *cls = class_answering_to(module, level->name, level->was);
    if (!cls || cls->version < level->version)
        return SHEAF_FIT_NONE;
    return provider_fit(module, level_key(level));
}
