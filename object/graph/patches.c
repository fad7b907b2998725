#include "object/graph/patches.h"

#include "object/document/doc.h"
#include "object/values/fields.h"

static const value_list nothing;

patch_set patch_set_empty(sheaf_doc *doc)
{
    return (patch_set){doc, .arena.allocator = *doc_allocator(doc)};
}

static void exchange(value_patch *patch)
{
    value_list in_place = nothing;
    memcpy(&in_place, patch->place, patch->size);
    memcpy(patch->place, &patch->other, patch->size);
    patch->other = in_place;
}

void patch_set_truncate(patch_set *set, size_t count)
{
    while (set->patches.count > count)
        exchange(&set->patches.items[--set->patches.count]);
}

void patch_set_clear(patch_set *set)
{
    patch_set_truncate(set, 0);
    memory_free(&set->arena.allocator, set->patches.items);
    arena_free(&set->arena);
    *set = patch_set_empty(set->doc);
}

void patch_set_lift(patch_set *set)
{
    for (size_t i = set->patches.count; i-- > 0;)
        exchange(&set->patches.items[i]);
}

void patch_set_reapply(patch_set *set)
{
    EACH (patch, set->patches)
        exchange(patch);
}

/* Writes the first `size` bytes of `value`. */
static bool add_patch(patch_set *set, void *place, size_t size, value_list value)
{
    if (!VECTOR_PUSH(&set->arena.allocator, set->patches, (value_patch){place, size, value}))
        return false;
    exchange(&set->patches.items[set->patches.count - 1]);
    return true;
}

/* A walk goes on through the real values. These two give the place in the copies that stands for a run's struct, and
 * for its values; or NULL when memory runs out. */

static char *writable_values(patch_set *set, const value_run *run);

static char *writable_struct(patch_set *set, const value_run *run)
{
    const value_run *list = run->outer;
    if (!list)
        return run->base;
    size_t offset = list->current * field_item_size(list->field);
    if (run->base != list->items + offset)
        return run->base; /* a full item */
    char *items = writable_values(set, list);
    return items ? items + offset : NULL;
}

static char *writable_values(patch_set *set, const value_run *run)
{
    char *base = writable_struct(set, run);
    if (!base)
        return NULL;
    value_list values = field_values(run->field, base), copy;
    if (run->field->type.form != SHEAF_FORM_LIST || values.items != run->items)
        return values.items;
    if (!list_make((value_store){set->doc, &set->arena}, run->field, values.count, &copy))
        return NULL;
    memcpy(copy.items, values.items, values.count * field_item_size(run->field));
    return add_patch(set, field_list(run->field, base), sizeof copy, copy) ? copy.items : NULL;
}

static bool patch_flaw(void *set, const value_run *run, size_t index, const char *flaw)
{
    (void)flaw;
    if (index == WHOLE_LIST) {
        char *base = writable_struct(set, run);
        return base && add_patch(set, field_list(run->field, base), sizeof nothing, nothing);
    }
    char *values = writable_values(set, run);
    return values && add_patch(set, values + index * sizeof(void *), sizeof(void *), nothing);
}

static bool search_document(flaw_search *search)
{
    EACH (layout, search->doc->layouts) {
        if (!layout_has_objects(*layout))
            continue;
        EACH_OBJECT (object, *layout)
            if (!search_for_flaws(search, object))
                return false;
    }
    return true;
}

bool patch_flaws(patch_set *set, unsigned wanted)
{
    flaw_search search = flaw_search_begin(set->doc);
    search.wanted = wanted;
    search.found = patch_flaw;
    search.context = set;
    bool ok = search_document(&search);
    flaw_search_end(&search);
    return ok;
}

static bool clear_tags(void *set, value_run *run)
{
    const sheaf_shape *known = run->field->type.items;
    if (!known || !known->has_tag || run->count == 0)
        return true;
    char *items = writable_values(set, run);
    if (!items)
        return false;
    for (size_t i = 0; i < run->count; i++)
        if (!add_patch(set, item_tag(known, items + i * known->size), sizeof(sheaf_tag), nothing))
            return false;
    return true;
}

bool patch_tags(patch_set *set, const sheaf_field *field, void *object)
{
    return walk_field(field, object, NULL, NULL, 1 << SHEAF_TYPE_STRUCT, clear_tags, set);
}
