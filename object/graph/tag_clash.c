#include "object/graph/tag_clash.h"

#include "object/stored/stored_view.h"

/* Each function gives false when memory runs out. */

static bool find_clash(const sheaf_doc *doc, void *object, bool *clashes)
{
    view_set views = view_set_empty(doc);
    sheaf_error *cause = NULL;
    bool ok = view_set_add(&views, &object, 1, &cause);
    *clashes = sheaf_error_code(cause) == SHEAF_ERROR_TYPE;
    sheaf_error_free(cause);
    view_set_clear(&views);
    return ok || *clashes;
}

/* Tries the object without the tags of its other fields. */
static bool find_clash_in(patch_set *set, void *object, const sheaf_field *field, bool *clashes)
{
    const object_layout *layout = layout_of(object);
    size_t patches_before = set->patches.count;
    for (const sheaf_field *other = layout->fields; other < layout->fields + layout->field_count; other++)
        if (other != field && !patch_tags(set, other, object))
            return false;
    bool ok = find_clash(set->doc, object, clashes);
    patch_set_truncate(set, patches_before);
    return ok;
}

static bool patch_object(patch_set *set, void *object, tag_clash_vector *found)
{
    const object_layout *layout = layout_of(object);
    for (const sheaf_field *field = layout->fields; field < layout->fields + layout->field_count; field++) {
        bool clashes = false;
        if (field_has_tags(field) && !find_clash_in(set, object, field, &clashes))
            return false;
        if (!clashes)
            continue;
        if (!patch_tags(set, field, object))
            return false;
        if (!VECTOR_PUSH(doc_allocator(set->doc), *found, (tag_clash){object, field}))
            return false;
    }
    return true;
}

bool patch_tag_clashes(patch_set *set, tag_clash_vector *clashes)
{
    EACH_DOC_OBJECT (object, set->doc)
        if (!patch_object(set, object, clashes))
            return false;
    return true;
}
