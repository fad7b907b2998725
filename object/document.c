/* A document's life, its roots, and the walk over its objects. */
#include "object/doc.h"

#include "base/error.h"
#include "catalog/report.h"
#include "object/edit/state.h"
#include "object/values/class_hooks.h"

#include <assert.h>
#include <sheaf/report.h>

sheaf_doc *doc_new(sheaf_runtime *runtime, sheaf_module *owner, sheaf_error **error)
{
    const sheaf_allocator *allocator = runtime_allocator(runtime);
    sheaf_doc *doc = memory_new(allocator, 1, sizeof *doc);
    if (!doc) {
        fail_memory(error);
        return NULL;
    }
    doc->lease = lease_new(runtime, owner, error);
    if (!doc->lease) {
        memory_free(allocator, doc);
        return NULL;
    }
    heap_init(&doc->heap, allocator);
    pthread_mutex_init(&doc->shadow_lock, NULL);
    doc->runtime = runtime;
    return doc;
}

sheaf_doc *sheaf_doc_new(sheaf_runtime *runtime, sheaf_error **error)
{
    sheaf_doc *doc = doc_new(runtime, NULL, error);
    if (doc) {
        doc->next_id = 1;
        doc->id_limit = UINT64_MAX;
    }
    return doc;
}

void sheaf_doc_close(sheaf_doc *doc)
{
    if (!doc)
        return;
    for (size_t i = 0; i < doc->layouts.count; i++)
        if (doc->layouts.items[i]->hooks & HOOK_FINALIZE)
            EACH_OBJECT (object, doc->layouts.items[i])
                hooks_finalize(object);
    while (doc->states)
        sheaf_state_free(doc->states);
    EACH (kind, doc->layouts)
        layout_free(*kind);
    if (doc->client.data)
        doc->client.release(doc->client.data);
    if (doc->file)
        doc->release_file(doc);
    sheaf_report_free(doc->report);
    sheaf_error_free(doc->rescued);
    doc_forget_names(doc);

    sheaf_allocator allocator = doc->heap.allocator;
    hash_map_free(&allocator, &doc->layouts_by_class);
    hash_map_free(&allocator, &doc->roots);
    hash_map_free(&allocator, &doc->ids);
    memory_free(&allocator, doc->layouts.items);
    heap_free(&doc->heap);
    pthread_mutex_destroy(&doc->shadow_lock);
    module_lease *lease = doc->lease;
    memory_free(&allocator, doc);
    lease_free(lease);
}

const sheaf_allocator *doc_allocator(const sheaf_doc *doc)
{
    return &doc->heap.allocator;
}

void doc_set_path(sheaf_doc *doc, const char *path)
{
    lease_rename(doc->lease, path);
}

void *doc_client_data(const sheaf_doc *doc)
{
    return doc->client.data;
}

void doc_set_client_data(sheaf_doc *doc, client_data data)
{
    assert(!doc->client.data);
    doc->client = data;
}

sheaf_report *doc_report(sheaf_doc *doc)
{
    return doc->report;
}

bool doc_fail_with_report(sheaf_doc *doc, sheaf_error **error)
{
    fail_report(error, doc->report);
    doc->report = NULL;
    return false;
}

void doc_release_unused(sheaf_doc *doc)
{
    layouts_sweep(doc);
    heap_trim(&doc->heap);
}

bool doc_is_at_rest(const sheaf_doc *doc, const char *what, sheaf_error **error)
{
    return doc->hooks_running == 0 ||
           fail(error, SHEAF_ERROR_USAGE, "a document cannot be %s from inside one of its objects' hooks", what);
}

bool doc_has_objects(const sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    for (size_t i = 0; i < count; i++)
        if (!heap_has_object(&doc->heap, objects[i]) || !doc_shows(doc, objects[i]))
            return fail(error, SHEAF_ERROR_USAGE, "objects[%zu] is not an object of this document", i);
    return true;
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
    return (lease_hold_variable(doc->lease, variable) &&
            hash_map_add(doc_allocator(doc), &doc->roots, (uintptr_t)variable, variable)) ||
           fail_memory(error);
}

void sheaf_doc_remove_root(sheaf_doc *doc, void *variable)
{
    hash_map_remove(&doc->roots, (uintptr_t)variable, variable);
}

bool sheaf_doc_has_error(const sheaf_doc *doc)
{
    return doc->failed;
}

void sheaf_doc_clear_error(sheaf_doc *doc)
{
    doc->failed = false;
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
    if (doc->retiring) {
        for (void *object = NULL; (object = sheaf_doc_next(doc, object));)
            count++;
        return count;
    }
    EACH (kind, doc->layouts)
        count += (*kind)->original ? 0 : (*kind)->slabs.count;
    return count;
}

void *sheaf_doc_next(const sheaf_doc *doc, const void *previous)
{
    size_t next_layout = previous ? layout_of(previous)->index + 1 : 0;
    void *object = previous ? slab_object_after(previous) : NULL;
    for (;;) {
        while (object && !doc_shows(doc, object))
            object = slab_object_after(object);
        if (object || next_layout == doc->layouts.count)
            return object;
        object = slab_next_object(doc->layouts.items[next_layout++]->slabs.first, 0);
    }
}
