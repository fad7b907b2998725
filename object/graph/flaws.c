#include "object/graph/flaws.h"

#include "object/document/doc.h"
#include "object/mirror/mirror.h"
#include "object/values/fields.h"

flaw_search flaw_search_begin(const sheaf_doc *doc)
{
    return (flaw_search){doc, .pages.allocator = doc_allocator(doc), .wanted = WALK_LISTS | WALK_STRINGS};
}

void flaw_search_end(flaw_search *search)
{
    readable_pages_free(&search->pages);
}

const char *reference_flaw(const sheaf_doc *doc, const sheaf_field *field, const void *target, bool is_saving)
{
    if (!heap_has_object(&doc->heap, target) || layout_is_hidden(layout_of(target)))
        return STRAY_REFERENCE;
    const sheaf_class *cls = layout_of(target)->cls;
    if (!field->carried && !field->is_duplicate && !shape_is_a(struct_shape(cls), field->type.target))
        return "points at an object that is not of the field's class";
    if (is_saving && !field->type.weak && cls && cls->transient)
        return "points at an object of a class that is never saved; clear it first, or declare it .weak";
    return NULL;
}

static bool is_in_free_block(const doc_heap *heap, const void *address)
{
    const heap_block *block = heap_find_block(heap, address);
    return block->base && block->use == BLOCK_FREE;
}

const char *string_flaw(flaw_search *search, const char *text)
{
    const doc_heap *heap = &search->doc->heap;
    if (bytes_are_in_heap(heap, text))
        return NULL;
    if (text == string_with_nul)
        return HOLDS_NUL;
    if (is_in_free_block(heap, text))
        return "points at a string that was collected";
    return text_is_readable(&search->pages, text) ? NULL : "points at no string: it cannot be read, or has no end";
}

static const char COUNT_TOO_HIGH[] = "has a count that is above the capacity of its array";
static const char NO_ARRAY[] = "has a count, but its items point at no array, or at one that was collected";

/* Of the program's own storage only the capacity tells the size. One that is merely lent may have none. */
static const char *outside_list_flaw(flaw_search *search, const field_type *type, value_list list, size_t size)
{
    if (!list.items || (uintptr_t)list.items % type_value_alignment(type) != 0)
        return NO_ARRAY;
    if (is_in_free_block(&search->doc->heap, list.items))
        return NO_ARRAY;
    if (list.capacity > 0 && list.count > list.capacity)
        return COUNT_TOO_HIGH;
    return memory_is_readable(&search->pages, list.items, size) ? NULL : "has items that cannot be read";
}

const char *list_flaw(flaw_search *search, const field_type *type, value_list list)
{
    const doc_heap *heap = &search->doc->heap;
    size_t item_size = type_value_size(type), size;
    if (__builtin_mul_overflow(list.count, item_size, &size))
        return COUNT_TOO_HIGH;
    heap_piece array = bytes_array_around(heap, list.items);
    if (array.start) {
        size_t skipped = (size_t)(list.items - array.start);
        if (skipped > 0 && skipped % item_size != 0)
            return NO_ARRAY;
        return size <= array.size - skipped ? NULL : COUNT_TOO_HIGH;
    }
    if (!bytes_are_in_block(heap, list.items))
        return outside_list_flaw(search, type, list, size);
    bool is_within_string = item_size == 1 && strnlen(list.items, size - 1) == size - 1 && list.items[0];
    return is_within_string ? NULL : NO_ARRAY;
}

static bool tell(const flaw_search *search, const value_run *run, size_t index, const char *flaw)
{
    return search->found && search->found(search->context, run, index, flaw);
}

static bool search_values(flaw_search *search, const value_run *run)
{
    bool are_strings = run->field->type.base == SHEAF_TYPE_STRING;
    for (size_t i = 0; i < run->count; i++) {
        if (!run->targets[i])
            continue;
        const char *flaw = are_strings ? string_flaw(search, run->strings[i])
                                       : reference_flaw(search->doc, run->field, run->targets[i], true);
        if (flaw && !tell(search, run, i, flaw))
            return false;
    }
    return true;
}

static bool search_run(void *context, value_run *run);

static bool search_fields(flaw_search *search, const void *slot, const value_run *outer)
{
    unsigned wanted = search->wanted | 1 << SHEAF_TYPE_STRUCT;
    const object_layout *layout = layout_of(slot);
    for (size_t i = 0; i < layout->field_count; i++)
        if (!walk_field(&layout->fields[i], slot, NULL, outer, wanted, search_run, search))
            return false;
    return true;
}

static bool search_full_items(flaw_search *search, value_run *run)
{
    const sheaf_shape *known = run->field->type.items;
    if (!known->has_tag || search->doc->tagged_items.by_tag.count == 0)
        return true;
    for (run->current = 0; run->current < run->count; run->current++) {
        const void *full = full_item_of(search->doc, known, run->items + run->current * known->size);
        if (full && !search_fields(search, full, run))
            return false;
    }
    return true;
}

static bool search_run(void *context, value_run *run)
{
    flaw_search *search = context;
    const field_type *type = &run->field->type;
    if (type->form == SHEAF_FORM_LIST && run->count > 0) {
        const char *flaw = list_flaw(search, type, *field_list(run->field, run->base));
        if (flaw) {
            run->count = 0;
            return tell(search, run, WHOLE_LIST, flaw);
        }
    }
    bool is_wanted = search->wanted >> type->base & 1;
    if (search->visit && !search->visit(search->context, run))
        return false;
    if (type->items)
        return search_full_items(search, run);
    return search->visit || !is_wanted || search_values(search, run);
}

bool search_for_flaws(flaw_search *search, const void *object)
{
    return search_fields(search, object, NULL);
}
