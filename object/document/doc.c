#include "object/document/doc.h"

#include "base/error.h"
#include "catalog/report.h"
#include "object/history/history_holdings.h"

#include <assert.h>
#include <string.h>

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
    pthread_mutex_init(&doc->mirror_lock, NULL);
    doc->spare_choices.arena.allocator = *allocator;
    doc->runtime = runtime;
    return doc;
}

const sheaf_allocator *doc_allocator(const sheaf_doc *doc)
{
    return &doc->heap.allocator;
}

void doc_set_path(sheaf_doc *doc, const char *path)
{
    lease_set_document_path(doc->lease, path);
}

void doc_set_journal_name(sheaf_doc *doc, const char *name)
{
    lease_set_document_alias(doc->lease, name, strlen(name));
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

bool doc_check_not_in_hook(const sheaf_doc *doc, const char *action, sheaf_error **error)
{
    if (doc->hooks_running > 0)
        return fail(error, SHEAF_ERROR_USAGE, "a document cannot be %s from inside one of its objects' hooks", action);
    if (doc->is_observed)
        return fail(error, SHEAF_ERROR_USAGE, "a document cannot be %s from inside an observer", action);
    return true;
}

bool doc_check_not_migrating(const sheaf_doc *doc, const char *action, sheaf_error **error)
{
    if (!doc->being_replaced)
        return true;
    assert(doc->hooks_running > 0);
    return doc_check_not_in_hook(doc, action, error);
}

bool doc_check_has_objects(const sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error)
{
    for (size_t i = 0; i < count; i++)
        if (!heap_has_object(&doc->heap, objects[i]) || !doc_shows(doc, objects[i]))
            return fail(error, SHEAF_ERROR_USAGE, "objects[%zu] is not an object of this document", i);
    return true;
}

/* Without memory, they are all kept until the next time. */
static void release_unused_modules(sheaf_doc *doc)
{
    const sheaf_class **classes = memory_raw(doc_allocator(doc), doc->layouts.count, sizeof *classes);
    if (!classes)
        return;
    size_t count = 0;
    EACH (layout, doc->layouts)
        if ((*layout)->cls)
            classes[count++] = (*layout)->cls;
    lease_keep_only(doc->lease, classes, count, &doc->registered_roots);
    memory_free(doc_allocator(doc), classes);
}

void doc_release_unused(sheaf_doc *doc)
{
    /* Whatever runs a hook may hold layouts, or an object_map. */
    assert(doc->hooks_running == 0 && !doc->being_replaced);
    layouts_sweep(doc);
    name_cache_clear(doc);
    if (doc->history)
        history_forget_addresses(doc->history);
    release_unused_modules(doc);
    heap_trim(&doc->heap);
}
