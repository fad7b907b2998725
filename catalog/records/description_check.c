/* What a module's declarations must say of one another, fields aside. */
#include "base/text.h"
#include "catalog/records/parser.h"
#include "catalog/records/version.h"

/* Names are identifiers in the module's language. They end up in paths, lists of words and dotted names. */
bool check_name(module_description *module, const char *name)
{
    return (name[0] && !strpbrk(name, " ./")) || info_fault(module, "\"%s\" cannot be a name", name);
}

static bool check_version(module_description *module, const char *version, const char *whose)
{
    return version_is_valid(version) ||
           info_fault(module, "the version \"%s\" of %s is not of the form 1.2.0", version, whose);
}

static bool check_module(module_description *module)
{
    const sheaf_module_info *info = &module->info;
    if (!info->version[0] || !info->vendor[0])
        return info_fault(module, "its SHEAF_MODULE needs a %s", info->version[0] ? ".vendor" : ".version");
    if (info->principal[0] && !info_class(info, info->principal))
        return info_fault(module, "its principal class %s is none of its classes", info->principal);
    return check_name(module, info->name) && check_version(module, info->version, info->name) &&
           check_version(module, info->compatible, info->name);
}

static bool check_size(module_description *module, const sheaf_class_info *cls)
{
    if (cls->size > SHAPE_MAX_SIZE)
        return info_fault(module, "%s takes more than 1 GiB", cls->name);
    if (cls->size == 0 || __builtin_popcountll(cls->alignment) != 1 || cls->size % cls->alignment != 0)
        return info_fault(module, "%s has an impossible size or alignment", cls->name);
    const sheaf_declaration *shared = info_declaration(cls->module, SHEAF_RECORD_SHARED, cls->name, "");
    if (shared && text_equal(shared->from, module->identity) && shared->size != cls->size)
        return info_fault(module, "its source files disagree about the size of %s", cls->name);
    return check_name(module, cls->name);
}

static bool check_ancestry(module_description *module, const sheaf_class_info *cls)
{
    if (cls->super[0] && !info_key_named(cls->module, cls->super).name[0])
        return info_fault(module, "%s, the superclass of %s, is neither its own class nor named by a SHEAF_SHARED",
                          cls->super, cls->name);
    const sheaf_class_info *above = cls;
    for (size_t levels = 1; (above = info_class(cls->module, above->super)); levels++) {
        if (above == cls)
            return info_fault(module, "%s is its own ancestor", cls->name);
        if (levels == SHAPE_MAX_LEVELS)
            return info_fault(module, "the ancestry of %s is a circle, or longer than %d", cls->name, SHAPE_MAX_LEVELS);
    }
    return true;
}

static bool check_declaration(module_description *module, const sheaf_declaration *declared)
{
    const sheaf_module_info *info = &module->info;
    if (declared->kind == SHEAF_RECORD_IMPLEMENTS && !info_class(info, declared->owner))
        return info_fault(module, "it implements %s for %s, which is none of its classes; SHEAF_EXTENDS does that",
                          declared->name, declared->owner);
    if (declared->kind == SHEAF_RECORD_EXTENDS && !info_key_named(info, declared->owner).name[0])
        return info_fault(module, "it extends %s, which no SHEAF_SHARED names", declared->owner);
    if (declared->owner[0] && declared->size > SHEAF_TABLE_LIMIT)
        return info_fault(module, "the protocol %s is larger than %d bytes", declared->name, SHEAF_TABLE_LIMIT);
    if (declared->exact && !declared->version[0])
        return info_fault(module, "its import of %s is .exact, and has no .version", declared->name);
    return check_name(module, declared->name) &&
           (!declared->version[0] || check_version(module, declared->version, declared->name)) &&
           (!declared->compatible[0] || check_version(module, declared->compatible, declared->name));
}

bool check_declarations(module_description *module)
{
    const sheaf_module_info *info = &module->info;
    bool ok = check_module(module);
    for (size_t i = 0; ok && i < info->class_count; i++)
        ok = check_size(module, info->classes[i]) && check_ancestry(module, info->classes[i]);
    for (size_t i = 0; ok && i < info->struct_count; i++)
        ok = check_size(module, info->structs[i]) &&
             (!info_class(info, info->structs[i]->name) ||
              info_fault(module, "%s is both a class and a value struct", info->structs[i]->name));
    for (size_t i = 0; ok && i < info->declaration_count; i++)
        ok = check_declaration(module, info->declarations[i]);
    return ok;
}
