/* A document's life, its roots, and the walk over its objects. */
#include "base/error.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/history.h"

#include <sheaf/edit.h>
#include <sheaf/report.h>

sheaf_doc *sheaf_doc_new(sheaf_runtime *runtime, sheaf_error **error)
{
    sheaf_doc *doc = doc_new(runtime, NULL, error);
    if (doc)
        ids_start_at_one(doc);
    return doc;
}

static void finalize_objects(sheaf_doc *doc)
{
    /* By index, since a hook may add layouts. */
    for (size_t i = 0; i < doc->layouts.count; i++)
        if (doc->layouts.items[i]->hooks & HOOK_FINALIZE)
            EACH_OBJECT (object, doc->layouts.items[i])
                hooks_finalize(object);
}

void sheaf_doc_close(sheaf_doc *doc)
{
    if (!doc)
        return;
    finalize_objects(doc);
    history_free(doc->history);
    while (doc->states)
        sheaf_state_free(doc->states);
    EACH (layout, doc->layouts)
        layout_free(*layout);
    if (doc->client.data)
        doc->client.release(doc->client.data);
    sheaf_report_free(doc->report);
    sheaf_error_free(doc->save_refusals);
    name_cache_clear(doc);
    ids_drop_index(doc);

    sheaf_allocator allocator = doc->heap.allocator;
    hash_map_free(&allocator, &doc->layouts_by_key);
    hash_map_free(&allocator, &doc->registered_roots);
    memory_free(&allocator, doc->layouts.items);
    memory_free(&allocator, (char *)doc->link_folder);
    heap_free(&doc->heap);
    pthread_mutex_destroy(&doc->mirror_lock);
    hash_map_free(&allocator, &doc->tagged_items.by_tag);
    hash_map_free(&allocator, &doc->tagged_items.types_by_key);
    hash_map_free(&allocator, &doc->nested_lists.holders);
    memory_free(&allocator, doc->tagged_items.types.items);
    arena_free(&doc->spare_choices.arena);
    /* The lease goes last: with it may go the runtime, after which the host's allocator is not to be called. */
    module_lease *lease = doc->lease;
    memory_free(&allocator, doc);
    lease_free(lease);
}

sheaf_runtime *sheaf_doc_runtime(const sheaf_doc *doc)
{
    return doc->runtime;
}

void *sheaf_doc_root(const sheaf_doc *doc)
{
    return doc->root;
}

void sheaf_doc_set_root(sheaf_doc *doc, void *object)
{
    doc->root = object;
}

bool sheaf_doc_add_root(sheaf_doc *doc, void *variable, sheaf_error **error)
{
    if (!lease_hold_variable(doc->lease, variable))
        return fail_memory(error);
    if (!hash_map_add(doc_allocator(doc), &doc->registered_roots, (uintptr_t)variable, variable))
        return fail_memory(error);
    return true;
}

void sheaf_doc_remove_root(sheaf_doc *doc, void *variable)
{
    hash_map_remove(&doc->registered_roots, (uintptr_t)variable, variable);
}

bool sheaf_doc_has_error(const sheaf_doc *doc)
{
    return doc->ran_out_of_memory;
}

void sheaf_doc_clear_error(sheaf_doc *doc)
{
    doc->ran_out_of_memory = false;
}

const sheaf_report *sheaf_doc_report(const sheaf_doc *doc)
{
    return doc->report;
}

size_t sheaf_doc_memory(const sheaf_doc *doc)
{
    return doc->heap.size;
}

size_t sheaf_doc_count(const sheaf_doc *doc)
{
    size_t count = 0;
    if (doc->being_replaced) {
        EACH_DOC_OBJECT (object, doc)
            count++;
        return count;
    }
    EACH (layout, doc->layouts)
        if (!layout_is_hidden(*layout))
            count += (*layout)->slabs.count;
    return count;
}

void *sheaf_doc_next(const sheaf_doc *doc, const void *previous)
{
    size_t next_layout = previous ? layout_of(previous)->index + 1 : 0;
    void *slot = previous ? slab_object_after(previous) : NULL;
    for (;;) {
        while (slot && !doc_shows(doc, slot))
            slot = slab_object_after(slot);
        if (slot || next_layout == doc->layouts.count)
            return slot;
        slot = slab_next_object(doc->layouts.items[next_layout++]->slabs.first, 0);
    }
}
