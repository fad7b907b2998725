/* What a module's declarations must say of one another, fields aside. */
#include "base/text.h"
#include "catalog/records/parser.h"
#include "catalog/records/version.h"

/* Names are identifiers in the module's language. They end up in paths, lists of words and dotted names. */
bool check_name(module_description *module, const char *name)
{
    if (!name[0] || strpbrk(name, " ./" KEPT_LIST_MARK))
        return description_fault(module, "\"%s\" cannot be a name", name);
    return true;
}

static bool check_version(module_description *module, const char *version, const char *whose)
{
    if (!version_is_valid(version))
        return description_fault(module, "the version \"%s\" of %s is not of the form 1.2.0", version, whose);
    return true;
}

static bool check_module(module_description *module)
{
    const sheaf_module_info *info = &module->info;
    if (!info->version[0] || !info->vendor[0])
        return description_fault(module, "its SHEAF_MODULE needs a %s", info->version[0] ? ".vendor" : ".version");
    if (info->principal[0] && !description_class(info, info->principal))
        return description_fault(module, "its principal class %s is none of its classes", info->principal);
    if (!check_name(module, info->name) || !check_version(module, info->version, info->name))
        return false;
    return check_version(module, info->compatible, info->name);
}

static bool check_size(module_description *module, const sheaf_class_info *cls)
{
    if (cls->size > SHAPE_MAX_SIZE)
        return description_fault(module, "%s takes more than 1 GiB", cls->name);
    if (cls->size == 0 || __builtin_popcountll(cls->alignment) != 1 || cls->size % cls->alignment != 0)
        return description_fault(module, "%s has an impossible size or alignment", cls->name);
    const sheaf_declaration *shared = description_declaration(cls->module, SHEAF_RECORD_SHARED, cls->name, "");
    if (shared && text_equal(shared->from, module->identity) && shared->size != cls->size)
        return description_fault(module, "its source files disagree about the size of %s", cls->name);
    return check_name(module, cls->name);
}

static bool check_ancestry(module_description *module, const sheaf_class_info *cls)
{
    if (cls->super[0] && !description_key_named(cls->module, cls->super).name[0])
        return description_fault(module,
                                 "%s, the superclass of %s, is neither its own class nor named by a SHEAF_SHARED",
                                 cls->super, cls->name);
    const sheaf_class_info *ancestor = description_class(cls->module, cls->super);
    for (size_t levels = 1; ancestor; levels++) {
        if (ancestor == cls)
            return description_fault(module, "%s is its own ancestor", cls->name);
        if (levels == SHAPE_MAX_LEVELS)
            return description_fault(module, "the ancestry of %s is a circle, or longer than %d", cls->name,
                                     SHAPE_MAX_LEVELS);
        ancestor = description_class(cls->module, ancestor->super);
    }
    return true;
}

static bool check_declaration(module_description *module, const sheaf_declaration *declared)
{
    const sheaf_module_info *info = &module->info;
    if (declared->kind == SHEAF_RECORD_IMPLEMENTS && !description_class(info, declared->owner))
        return description_fault(module,
                                 "it implements %s for %s, which is none of its classes; SHEAF_EXTENDS does that",
                                 declared->name, declared->owner);
    if (declared->kind == SHEAF_RECORD_EXTENDS && !description_key_named(info, declared->owner).name[0])
        return description_fault(module, "it extends %s, which no SHEAF_SHARED names", declared->owner);
    if (declared->owner[0] && declared->size > SHEAF_TABLE_LIMIT)
        return description_fault(module, "the protocol %s is larger than %d bytes", declared->name, SHEAF_TABLE_LIMIT);
    if (declared->exact && !declared->version[0])
        return description_fault(module, "its import of %s is .exact, and has no .version", declared->name);
    if (!check_name(module, declared->name))
        return false;
    if (declared->version[0] && !check_version(module, declared->version, declared->name))
        return false;
    if (declared->compatible[0] && !check_version(module, declared->compatible, declared->name))
        return false;
    return true;
}

static bool check_struct(module_description *module, const sheaf_class_info *value)
{
    if (!check_size(module, value))
        return false;
    if (description_class(&module->info, value->name))
        return description_fault(module, "%s is both a class and a value struct", value->name);
    return true;
}

bool check_declarations(module_description *module)
{
    const sheaf_module_info *info = &module->info;
    if (!check_module(module))
        return false;
    for (size_t i = 0; i < info->class_count; i++)
        if (!check_size(module, info->classes[i]) || !check_ancestry(module, info->classes[i]) ||
            !check_version_lists(module, raw_class_of(info->classes[i])))
            return false;
    for (size_t i = 0; i < info->struct_count; i++)
        if (!check_struct(module, info->structs[i]))
            return false;
    for (size_t i = 0; i < info->declaration_count; i++)
        if (!check_declaration(module, info->declarations[i]))
            return false;
    return true;
}
