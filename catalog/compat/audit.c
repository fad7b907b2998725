#include "catalog/compat/audit.h"

#include "base/text.h"
#include "catalog/findings.h"
#include "catalog/resolve/class_node.h"

typedef struct audit_remark {
    sheaf_finding_kind kind;
    const char *subject, *message;
    bool lacks_hook;
    module_list modules; /* the new one, then the releases */
} audit_remark;

bool audit_start(compat_audit *audit, sheaf_catalog *catalog, const sheaf_module_info *next, sheaf_error **error)
{
    *audit = (compat_audit){.resolver = resolver_new(catalog, NULL, error), .next = next};
    if (!audit->resolver)
        return false;
    audit->resolver->is_lenient = true;
    return true;
}

static bool has_message(const void *remark, const void *message)
{
    return text_equal(((const audit_remark *)remark)->message, message);
}

void audit_add(compat_audit *audit, sheaf_finding_kind kind, bool lacks_hook, const char *subject, const char *format,
               ...)
{
    catalog_resolver *resolver = audit->resolver;
    buffer words = {.allocator = &resolver->arena.allocator};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&words, format, arguments);
    va_end(arguments);
    const char *message = resolver_keep_text(resolver, &words);
    uint64_t hash = hash_text(0, message);
    audit_remark *remark = hash_map_find(&audit->remarks_by_message, hash, has_message, message);
    if (!remark) {
        remark = resolver_new_in_map(resolver, &audit->remarks_by_message, hash, sizeof *remark);
        if (!remark)
            return;
        *remark = (audit_remark){kind, arena_strdup(&resolver->arena, subject), message, .lacks_hook = lacks_hook};
        ARENA_PUSH(&resolver->arena, remark->modules, audit->next);
        ARENA_PUSH(&resolver->arena, audit->remarks, remark);
    }
    if (kind == SHEAF_FINDING_BREAKS)
        remark->kind = kind;
    size_t count = remark->modules.count;
    if (audit->old && count > 0 && remark->modules.items[count - 1] != audit->old)
        ARENA_PUSH(&resolver->arena, remark->modules, audit->old);
}

/* " (against 1.0.0, 1.1.0)" */
static const char *releases_text(memory_arena *arena, const module_list *modules)
{
    const char *versions = "";
    for (size_t i = 1; i < modules->count; i++)
        versions = arena_printf(arena, "%s%s%s", versions, i > 1 ? ", " : "", modules->items[i]->version);
    return versions[0] ? arena_printf(arena, " (against %s)", versions) : "";
}

sheaf_findings *audit_finish(compat_audit *audit, bool names_releases, sheaf_error **error)
{
    memory_arena *arena = &audit->resolver->arena;
    sheaf_findings findings = {0};
    for (size_t i = 0; i < audit->remarks.count && !arena->failed; i++) {
        const audit_remark *remark = audit->remarks.items[i];
        findings_add(&findings, remark->kind, remark->subject, remark->modules.items, remark->modules.count, "%s%s",
                     remark->message, names_releases ? releases_text(arena, &remark->modules) : "");
        if (i < findings.items.count)
            findings.items.items[i].lacks_hook = remark->lacks_hook;
    }
    hash_map_free(&arena->allocator, &audit->remarks_by_message);
    findings.arena.failed |= audit->resolver->arena.failed;
    resolver_free(audit->resolver);
    return findings_finish(&findings, error);
}

const plan_class *loadable_class(catalog_resolver *resolver, const sheaf_class_info *cls)
{
    if (!cls)
        return NULL;
    const class_node *node = class_node_for(resolver, cls);
    return node && !node->problem ? &node->planned : NULL;
}

const char *site_name(compat_audit *audit, field_site site, const char *field_name)
{
    return arena_printf(&audit->resolver->arena, "%s.%s", site.path, field_name);
}

field_site site_within(compat_audit *audit, field_site site, const shape_match *match, size_t field_index)
{
    const sheaf_field *list = match->fields[field_index].to;
    return (field_site){site.class_name, site_name(audit, site, match->from->fields[field_index].name), true,
                        site_is_raised(site, match, list), site_is_migrated(site, match, list)};
}

bool site_is_raised(field_site site, const shape_match *match, const sheaf_field *field)
{
    if (site.is_member)
        return site.is_raised;
    return level_is_raised(match, level_index_in(match, shape_owner(match->to, field)));
}

bool site_is_migrated(field_site site, const shape_match *match, const sheaf_field *field)
{
    if (site.is_member)
        return site.is_migrated;
    /* The class that stored it may be the one to migrate it. */
    for (size_t i = 0; i < match->from->field_count; i++)
        if (match->fields[i].to == field && match->fields[i].migrated)
            return true;
    return site_is_raised(site, match, field) && shape_owner(match->to, field)->has_migrate;
}

bool field_is_new(const shape_match *match, const sheaf_field *field)
{
    for (size_t i = 0; i < match->from->field_count; i++)
        if (match->fields[i].to == field)
            return false;
    return true;
}
