/* Whether a document could do without the code of the application that was stood in for. */
#include "base/text.h"
#include "catalog/shape.h"
#include "loader/class.h"
#include "object/document/doc.h"

#include <sheaf/builtin.h>
#include <sheaf/document.h>
#include <sheaf/loaded.h>
#include <sheaf/trial.h>

static bool has_all_fields(const sheaf_shape *stored, const sheaf_shape *shape);

static bool has_field(const sheaf_shape *stored, const sheaf_field *wanted)
{
    for (const sheaf_field *field = stored->fields; field < stored->fields + stored->field_count; field++) {
        if (!text_equal(field->name, wanted->name) || !text_equal(field->owner, wanted->owner))
            continue;
        if (field->type.base != wanted->type.base || field->type.length != wanted->type.length)
            return false;
        return !field->type.items || has_all_fields(field->type.items, wanted->type.items);
    }
    return false;
}

static bool has_all_fields(const sheaf_shape *stored, const sheaf_shape *shape)
{
    for (size_t i = 0; i < shape->field_count; i++)
        if (!has_field(stored, &shape->fields[i]))
            return false;
    return true;
}

static bool has_version(const sheaf_shape *stored, const sheaf_class *cls)
{
    const char *name;
    for (size_t up = 0; (name = sheaf_shape_ancestor(stored, up)); up++)
        if (text_equal(name, sheaf_class_name(cls)))
            return sheaf_shape_version(stored, up) >= sheaf_shape_version(cls->shape, 0);
    return false;
}

/* `stored` is NULL for an object that a migration has made. An init hook can reach a subclass's fields by their names.
 */
static bool check_object(const void *object, const sheaf_shape *stored, bool lacks_members, sheaf_error **error)
{
    for (const sheaf_class *cls = sheaf_class_of(object); cls; cls = sheaf_class_super(cls)) {
        if (lacks_members && cls->record.migrate && stored && !has_version(stored, cls))
            return sheaf_fail(error, "only the application itself can migrate %s, whose hook may use its std:: members",
                              sheaf_class_name(cls));
        const sheaf_provider *provider = sheaf_shape_provider(cls->shape, 0);
        if (!provider->is_host || text_equal(provider->vendor, SHEAF_BUILTIN_VENDOR))
            continue;
        if (cls->record.migrate && stored && !has_version(stored, cls))
            return sheaf_fail(error, "only the application itself can migrate objects of its class %s",
                              sheaf_class_name(cls));
        if (cls->record.init && !(stored && has_all_fields(stored, sheaf_shape_of(object))))
            return sheaf_fail(error,
                              "%s needs a default that only the application itself may know; upgrade the document "
                              "first, with \"sheaf upgrade\" or in the application",
                              sheaf_shape_name(sheaf_shape_of(object)));
    }
    return true;
}

/* Whether some values stay in their mirrors, where no module's code sees them. */
static bool has_members_without_accessors(const sheaf_doc *doc)
{
    EACH (layout, doc->layouts) {
        const sheaf_shape *shape = struct_shape((*layout)->cls);
        for (size_t i = 0; i < shape->field_count; i++)
            if (shape->fields[i].managed.key && !shape->fields[i].managed.accessors)
                return true;
    }
    return false;
}

bool sheaf_stand_in_suffices(const sheaf_doc *stored, const sheaf_doc *opened, sheaf_error **error)
{
    bool lacks_members = has_members_without_accessors(opened);
    const sheaf_shape *checked = NULL, *checked_against = NULL;
    for (const void *object = NULL; (object = sheaf_doc_next(opened, object));) {
        const sheaf_shape *original = sheaf_shape_of(sheaf_doc_find(stored, sheaf_id(object)));
        if (sheaf_shape_of(object) == checked && original == checked_against)
            continue;
        checked = sheaf_shape_of(object);
        checked_against = original;
        if (!check_object(object, original, lacks_members, error))
            return false;
    }
    return true;
}
