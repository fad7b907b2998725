#include "catalog/compat/interface_audit.h"

#include "catalog/compat/name_audit.h"
#include "catalog/records/version.h"
#include "catalog/resolve/class_node.h"
#include "catalog/resolve/fit.h"
#include "catalog/resolve/module_node.h"

static void audit_offsets(compat_audit *audit, const sheaf_class_info *old, const sheaf_class_info *cls)
{
    const shape_match *match = shape_compare(&audit->resolver->arena, old->own, cls->own);
    for (size_t i = 0; match && i < old->own->field_count; i++) {
        const sheaf_field *field = &old->own->fields[i], *now = match->fields[i].to;
        if (now && (now->offset != field->offset || now->type.base != field->type.base ||
                    field_size(now) != field_size(field)))
            BREAKS(audit, old->name,
                   "%s.%s has moved or changed its type under the same .layout, so modules built "
                   "against the old header would misread it; raise the .layout",
                   old->name, field->name);
    }
}

static void audit_shared(compat_audit *audit, const sheaf_module_info *old, const sheaf_declaration *shared)
{
    const sheaf_class_info *old_class = description_class(old, shared->name);
    const sheaf_class_info *cls = class_answering_to(audit->next, shared->name, "");
    const char *difference = layout_difference(&audit->resolver->arena, shared, audit->next, cls);
    const sheaf_declaration *now = description_declaration(audit->next, SHEAF_RECORD_SHARED, shared->name, "");
    if (difference)
        BREAKS(audit, shared->name, "modules have to be rebuilt if they were built against %s", difference);
    else if (old_class && cls)
        audit_offsets(audit, old_class, cls);
    else if (description_struct(old, shared->name) && description_struct(audit->next, shared->name))
        audit_offsets(audit, description_struct(old, shared->name), description_struct(audit->next, shared->name));
    else if (now && now->size < shared->size && !description_declaration(old, SHEAF_RECORD_EXPORT, shared->name, ""))
        BREAKS(audit, shared->name, "%s has lost members", shared->name);
}

static void audit_export(compat_audit *audit, const sheaf_declaration *old)
{
    const sheaf_declaration *now = description_declaration(audit->next, SHEAF_RECORD_EXPORT, old->name, "");
    if (!now)
        BREAKS(audit, old->name, "the table %s is no longer exported", old->name);
    else if (!version_serves(now->version, now->compatible, old->version))
        BREAKS(audit, old->name, "the table %s %s does not stand in for %s", old->name, now->version, old->version);
    else if (now->size < old->size)
        BREAKS(audit, old->name, "the table %s has lost members", old->name);
}

static bool has_lost_protocol(compat_audit *audit, const sheaf_declaration *old)
{
    if (old->kind == SHEAF_RECORD_EXTENDS)
        return !description_declaration(audit->next, old->kind, old->name, old->owner);
    const plan_class *cls = loadable_class(audit->resolver, class_answering_to(audit->next, old->owner, ""));
    return cls && !class_implements(cls, old->name);
}

static void audit_protocol(compat_audit *audit, const sheaf_declaration *old)
{
    if (has_lost_protocol(audit, old))
        BREAKS(audit, old->owner, "%s no longer has the protocol %s", old->owner, old->name);
}

static void audit_earlier_identities(compat_audit *audit)
{
    const sheaf_module_info *next = audit->next;
    for (const char *rest = audit->old->was, *earlier; (earlier = next_earlier_name(audit, &rest));)
        if (!module_answers_to(next->vendor, next->name, next->was, earlier))
            remark_unlisted_name(audit, next->name, next->name, earlier);
}

void audit_declarations(compat_audit *audit)
{
    const sheaf_module_info *old = audit->old;
    audit_earlier_identities(audit);
    for (size_t i = 0; i < old->declaration_count; i++) {
        const sheaf_declaration *declared = old->declarations[i];
        if (declared->kind == SHEAF_RECORD_SHARED && description_is_named(old, declared->from))
            audit_shared(audit, old, declared);
        else if (declared->kind == SHEAF_RECORD_EXPORT)
            audit_export(audit, declared);
        else if (declared->owner[0])
            audit_protocol(audit, declared);
    }
    if (old->principal[0] && !audit->next->principal[0])
        BREAKS(audit, old->name, "it no longer has a principal class");
    if (description_is_named(old, description_of(audit->next)->identity) &&
        sheaf_version_compare(audit->next->version, old->version) < 0)
        CAUTION(audit, old->name, "its version, %s, is below %s, so the old copy shadows it", audit->next->version,
                old->version);
}

void audit_in_host(compat_audit *audit, const sheaf_module_info *host)
{
    const sheaf_module_info *next = audit->next;
    const module_node *module = module_node_for(audit->resolver, next);
    if (!module)
        return;
    if (module->problem) {
        BREAKS(audit, next->name, "%s", problem_text(audit->resolver, module->problem));
        return;
    }
    for (size_t i = 0; i < next->class_count; i++) {
        const char *name = next->classes[i]->name;
        const class_node *node = class_node_for(audit->resolver, next->classes[i]);
        if (node && node->problem)
            BREAKS(audit, name, "%s", problem_text(audit->resolver, node->problem));
        if (description_class(host, name))
            CAUTION(audit, name, "%s is also a class of %s, and the bare name means that one", name, host->name);
    }
}
