#include "cli/documents/migrating.h"

#include "cli/allocation.h"
#include "cli/setup.h"
#include "cli/trial/stand_in.h"

#include <stdlib.h>
#include <string.h>

bool use_modules(command_invocation *invocation, sheaf_error **error)
{
    sheaf_options options = {0};
    if (option_value(invocation, "host")) {
        sheaf_entry *host = free_at_exit(calloc(1, sizeof *host));
        if (!stand_in_read(host, option_value(invocation, "host"), NULL, error))
            return false;
        free_at_exit((void *)host->records);
        options.host = host;
    }
    sheaf_runtime_unref(invocation->runtime);
    invocation->runtime = sheaf_runtime_new(&options, error);
    return invocation->runtime && configure_runtime(invocation, error);
}

/* The field of that name and class, or NULL. */
static const sheaf_field *namesake_in(const sheaf_shape *shape, const sheaf_field *wanted)
{
    const sheaf_field *field;
    for (size_t i = 0; (field = sheaf_shape_field(shape, i)); i++)
        if (strcmp(sheaf_field_name(field), sheaf_field_name(wanted)) == 0 &&
            strcmp(sheaf_field_owner(field), sheaf_field_owner(wanted)) == 0)
            return field;
    return NULL;
}

static bool has_class_as_it_is(const sheaf_shape *stored, const sheaf_shape *shape, size_t generation)
{
    const char *name = sheaf_shape_ancestor(shape, generation), *other;
    bool has_version = false;
    for (size_t up = 0; (other = sheaf_shape_ancestor(stored, up)); up++)
        if (strcmp(other, name) == 0)
            has_version = sheaf_shape_version(stored, up) == sheaf_shape_version(shape, generation);
    const sheaf_field *field;
    for (size_t i = 0; has_version && (field = sheaf_shape_field(shape, i)); i++)
        if (strcmp(sheaf_field_owner(field), name) == 0 && !namesake_in(stored, field))
            return false;
    return has_version;
}

bool check_needs_no_host_code(const sheaf_doc *stored, const sheaf_doc *migrated, sheaf_error **error)
{
    const sheaf_shape *checked = NULL, *checked_against = NULL;
    for (const void *object = NULL; (object = sheaf_doc_next(migrated, object));) {
        const sheaf_shape *shape = sheaf_shape_of(object);
        const void *original = sheaf_doc_find(stored, sheaf_id(object));
        if (original && shape == checked && sheaf_shape_of(original) == checked_against)
            continue;
        checked = shape;
        checked_against = original ? sheaf_shape_of(original) : NULL;
        const sheaf_provider *provider;
        for (size_t up = 0; (provider = sheaf_shape_provider(shape, up)); up++) {
            if (!provider->is_host || strcmp(provider->vendor, SHEAF_BUILTIN_VENDOR) == 0)
                continue;
            if (!original || !has_class_as_it_is(sheaf_shape_of(original), shape, up))
                return sheaf_fail(error, "only the application itself can make or upgrade objects of its class %s",
                                  sheaf_shape_ancestor(shape, up));
        }
    }
    return true;
}

/* ---- Whether anything was migrated ---- */

static bool have_same_fields(const sheaf_shape *a, const sheaf_shape *b);

static bool have_same_choices(const sheaf_field *a, const sheaf_field *b)
{
    size_t count = sheaf_field_choice_count(a), shared = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < sheaf_field_choice_count(b); k++)
            shared += strcmp(sheaf_field_choice(a, i)->name, sheaf_field_choice(b, k)->name) == 0;
    return shared == count && (count > 0) == (sheaf_field_choice_count(b) > 0);
}

/* `a` is the stored one. That `b` has more choices changes no value. */
static bool have_same_type(const sheaf_field *a, const sheaf_field *b)
{
    if (sheaf_field_type(a) != sheaf_field_type(b) || sheaf_field_form(a) != sheaf_field_form(b))
        return false;
    if (sheaf_field_length(a) != sheaf_field_length(b) || !have_same_choices(a, b))
        return false;
    return !sheaf_field_items(a) || have_same_fields(sheaf_field_items(a), sheaf_field_items(b));
}

static bool have_same_fields(const sheaf_shape *a, const sheaf_shape *b)
{
    const sheaf_field *field;
    for (size_t i = 0; (field = sheaf_shape_field(a, i)); i++) {
        const sheaf_field *other = namesake_in(b, field);
        if (!other || !have_same_type(field, other))
            return false;
    }
    return sheaf_shape_field_count(a) == sheaf_shape_field_count(b);
}

static bool have_same_ancestry(const sheaf_shape *a, const sheaf_shape *b)
{
    for (size_t up = 0;; up++) {
        const sheaf_provider *x = sheaf_shape_provider(a, up), *y = sheaf_shape_provider(b, up);
        if (!x || !y)
            return !x && !y;
        if (strcmp(x->name, y->name) != 0 || strcmp(x->vendor, y->vendor) != 0)
            return false;
        if (strcmp(sheaf_shape_ancestor(a, up), sheaf_shape_ancestor(b, up)) != 0 ||
            sheaf_shape_version(a, up) != sheaf_shape_version(b, up))
            return false;
    }
}

static unsigned notices_on(const sheaf_report *report, const sheaf_shape *stored)
{
    unsigned notices = 0;
    const sheaf_report_class *entry;
    for (size_t i = 0; (entry = sheaf_report_class_at(report, i)); i++)
        if (strcmp(entry->name, sheaf_shape_name(stored)) == 0 &&
            strcmp(entry->module, sheaf_shape_provider(stored, 0)->name) == 0)
            notices |= entry->notices;
    return notices;
}

/* What an older module or a presumed heir has otherwise is saved as it was stored, and so is no migration. */
static bool is_migration(const sheaf_report *report, const sheaf_shape *stored, const sheaf_shape *shape)
{
    unsigned notices = notices_on(report, stored);
    if (notices & SHEAF_NOTICE_UPGRADES)
        return true;
    if (notices & (SHEAF_NOTICE_OLDER_MODULE | SHEAF_NOTICE_PRESUMED_HEIR))
        return false;
    return !have_same_ancestry(stored, shape) || !have_same_fields(stored, shape);
}

bool was_migrated(const sheaf_doc *stored, const sheaf_doc *migrated)
{
    const sheaf_shape *compared = NULL; /* objects of one shape mostly come together */
    for (const void *original = NULL; (original = sheaf_doc_next(stored, original));) {
        if (sheaf_shape_of(original) == compared)
            continue;
        compared = sheaf_shape_of(original);
        const void *object = sheaf_doc_find(migrated, sheaf_id(original));
        if (!object || is_migration(sheaf_doc_report(migrated), compared, sheaf_shape_of(object)))
            return true;
    }
    return false;
}
