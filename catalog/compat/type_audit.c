#include "catalog/compat/type_audit.h"

#include "catalog/resolve/class_lookup.h"

static const char *type_words(compat_audit *audit, const sheaf_field *field)
{
    buffer words = {.allocator = &audit->resolver->arena.allocator};
    type_describe(&field->type, &words);
    return resolver_keep_text(audit->resolver, &words);
}

/* The class that an old reference's target is now, or NULL. */
static const plan_class *present_target(compat_audit *audit, const sheaf_field *from)
{
    if (!from->type.target.name[0])
        return NULL;
    return loadable_class(audit->resolver, find_class_by_key(audit->resolver, from->type.target, NULL));
}

/* Whether the new target is what the old one was, or one of its ancestors. */
static bool takes_old_targets(compat_audit *audit, const sheaf_field *from, const sheaf_field *to)
{
    if (!to->type.target.name[0] || class_key_equal(from->type.target, to->type.target))
        return true;
    const plan_class *old_target = present_target(audit, from);
    return old_target && shape_is_a(old_target->shape, to->type.target);
}

static bool takes_further_targets(compat_audit *audit, const sheaf_field *from, const sheaf_field *to)
{
    if (!from->type.target.name[0] || class_key_equal(from->type.target, to->type.target))
        return false;
    const plan_class *old_target = present_target(audit, from);
    return !old_target || !class_key_equal(level_key(shape_class(old_target->shape)), to->type.target);
}

/* Members and the names of choices are judged on their own, so here they count as fitting. */
static field_fate fate_of_whole(const sheaf_field *from, const sheaf_field *to)
{
    sheaf_field same_choices = *from;
    if (from->type.choices && to->type.choices && from->type.choices->is_flags == to->type.choices->is_flags)
        same_choices.type.choices = to->type.choices;
    return fate_between(&same_choices, to, NULL);
}

static const char *cure_for(const sheaf_field *from, const sheaf_field *to, bool is_raised)
{
    if (to->type.choices && !from->type.choices && base_is_integer(from->type.base) && !to->notes.numbers[0])
        return "say with .numbers what its old numbers meant";
    return is_raised ? "the raised .version needs a .migrate hook for it"
                     : "that takes a higher .version and a .migrate hook";
}

static void audit_type(compat_audit *audit, field_site site, const shape_match *match, size_t index)
{
    const sheaf_field *from = &match->from->fields[index], *to = match->fields[index].to;
    const char *name = site_name(audit, site, from->name), *was = type_words(audit, from), *now = type_words(audit, to);
    field_fate fate = fate_of_whole(from, to);
    bool is_raised = site_is_raised(site, match, to), is_migrated = site_is_migrated(site, match, to);
    if (fate == FIELD_INCOMPATIBLE && !is_migrated)
        audit_add(audit, SHEAF_FINDING_BREAKS, is_raised, site.class_name, "%s was %s, and cannot become %s; %s", name,
                  was, now, cure_for(from, to, is_raised));
    else if (fate != FIELD_FITS || !takes_old_targets(audit, from, to))
        CAUTION(audit, site.class_name, "%s was %s, and is now %s: %s", name, was, now,
                is_migrated ? "the migrate hook has to see to what does not fit" : "not every value fits");
    else if (!is_raised && (fate_of_whole(to, from) != FIELD_FITS || takes_further_targets(audit, from, to)))
        CAUTION(audit, site.class_name, "%s was %s, and is now %s: earlier releases refuse a value that does not fit",
                name, was, now);
    if (fate != FIELD_INCOMPATIBLE && to->type.weak && !from->type.weak)
        CAUTION(audit, site.class_name, "%s is now weak, so objects that only it holds are lost at the next save",
                name);
}

static bool lacks_initial(const sheaf_field *member)
{
    if (member->type.form == SHEAF_FORM_LIST || member->type.base == SHEAF_TYPE_REF || member->type.items)
        return false;
    return !member->notes.has_initial && !member->notes.initial_text[0];
}

static void audit_new_members(compat_audit *audit, field_site site, const shape_match *match, sheaf_form form)
{
    /* A document does not say whether its structs had a tag. */
    bool was_tagged = audit->old ? match->from->has_tag : match->to->has_tag;
    for (size_t i = 0; i < match->to->field_count; i++) {
        const sheaf_field *member = &match->to->fields[i];
        if (!field_is_new(match, member))
            continue;
        const char *name = site_name(audit, site, member->name);
        if (lacks_initial(member) && !site.is_migrated)
            CAUTION(audit, site.class_name, "%s is new and has no .initial, so it is %s in the items of old documents",
                    name, member->type.is_text || member->type.base == SHEAF_TYPE_STRING ? "empty" : "zero");
        if (!was_tagged && !site.is_raised)
            CAUTION(audit, site.class_name,
                    "%s is new in a struct that had no SHEAF_TAG, so when an earlier release edits the %s directly, "
                    "its values are only kept beside it",
                    name, form == SHEAF_FORM_LIST ? "list" : "array");
    }
}

void audit_types(compat_audit *audit, field_site site, const shape_match *match)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        const field_match *pair = &match->fields[i];
        if (!pair->to || pair->is_same_type)
            continue;
        audit_type(audit, site, match, i);
        if (!pair->items)
            continue;
        field_site members = site_within(audit, site, match, i);
        audit_types(audit, members, pair->items);
        audit_new_members(audit, members, pair->items, pair->to->type.form);
    }
}
