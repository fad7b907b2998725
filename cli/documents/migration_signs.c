#include "cli/documents/migration_signs.h"

#include <string.h>

const sheaf_field *namesake_in(const sheaf_shape *shape, const sheaf_field *wanted)
{
    const sheaf_field *field;
    for (size_t i = 0; (field = sheaf_shape_field(shape, i)); i++)
        if (strcmp(sheaf_field_name(field), sheaf_field_name(wanted)) == 0 &&
            strcmp(sheaf_field_owner(field), sheaf_field_owner(wanted)) == 0)
            return field;
    return NULL;
}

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

static bool lacks_an_object(const sheaf_doc *stored, const sheaf_doc *migrated)
{
    for (const void *original = NULL; (original = sheaf_doc_next(stored, original));)
        if (!sheaf_doc_find(migrated, sheaf_id(original)))
            return true;
    return false;
}

/* `migrated` has all the objects. */
static bool has_other_shapes(const sheaf_doc *stored, const sheaf_doc *migrated, const sheaf_report *report)
{
    const sheaf_shape *compared = NULL, *compared_with = NULL; /* objects of one shape mostly come together */
    for (const void *original = NULL; (original = sheaf_doc_next(stored, original));) {
        const void *object = sheaf_doc_find(migrated, sheaf_id(original));
        if (sheaf_shape_of(original) == compared && sheaf_shape_of(object) == compared_with)
            continue;
        compared = sheaf_shape_of(original);
        compared_with = sheaf_shape_of(object);
        if (is_migration(report, compared, compared_with))
            return true;
    }
    return false;
}

/* An object may have a field that is not saved, such as a default that could hide an ancestor's value. So in the end
 * the question is put to a copy that holds what a save would write. */
bool find_if_migrated(const char *path, const sheaf_doc *stored, sheaf_doc *doc, bool *is_migrated, sheaf_error **error)
{
    *is_migrated = lacks_an_object(stored, doc);
    if (*is_migrated || !has_other_shapes(stored, doc, sheaf_doc_report(doc)))
        return true;
    sheaf_doc *saved = sheaf_doc_open(sheaf_doc_runtime(stored), path, NULL, SHEAF_OPEN_NO_MODULES, error);
    sheaf_changes *changes = saved ? sheaf_changes_between(saved, doc, error) : NULL;
    bool ok = changes && sheaf_changes_apply(changes, saved, error);
    if (ok)
        *is_migrated = has_other_shapes(stored, saved, sheaf_doc_report(doc));
    sheaf_changes_free(changes);
    sheaf_doc_close(saved);
    return ok;
}
