/* Making and freeing objects and strings. */
#include "object/doc.h"

#include "base/error.h"
#include "base/text.h"
#include "catalog/builtin_module.h"
#include "object/values/class_hooks.h"

#include <inttypes.h>
#include <sheaf/runtime.h>

/* What a name meant when one caller last used it. */
typedef struct name_meaning {
    const sheaf_entry *caller;
    const char *name;
    object_layout *kind;
} name_meaning;

static bool means_the_same(const void *value, const void *wanted)
{
    const name_meaning *a = value, *b = wanted;
    return a->caller == b->caller && text_equal(a->name, b->name);
}

void doc_forget_names(sheaf_doc *doc)
{
    for (size_t i = 0; i < doc->names.capacity; i++)
        memory_free(doc_allocator(doc), doc->names.slots[i].value);
    hash_map_free(doc_allocator(doc), &doc->names);
    doc->last_name = NULL;
}

static void remember_name(sheaf_doc *doc, uint64_t hash, name_meaning meaning)
{
    size_t size = strlen(meaning.name) + 1;
    name_meaning *kept = memory_raw(doc_allocator(doc), sizeof *kept + size, 1);
    if (!kept)
        return;
    *kept = (name_meaning){meaning.caller, memcpy(kept + 1, meaning.name, size), meaning.kind};
    if (!hash_map_add(doc_allocator(doc), &doc->names, hash, kept))
        memory_free(doc_allocator(doc), kept);
}

static object_layout *layout_named(sheaf_doc *doc, const sheaf_entry *caller, const char *name, sheaf_error **error)
{
    uint64_t load_count = runtime_load_count(doc->runtime);
    if (doc->names_as_of != load_count)
        doc_forget_names(doc);
    doc->names_as_of = load_count;
    name_meaning wanted = {caller, name, NULL};
    if (doc->last_name && means_the_same(doc->last_name, &wanted))
        return doc->last_name->kind;
    uint64_t hash = hash_text((uintptr_t)caller, name);
    doc->last_name = hash_map_find(&doc->names, hash, means_the_same, &wanted);
    if (doc->last_name)
        return doc->last_name->kind;
    const sheaf_class *cls = lease_class(doc->lease, caller, name, error);
    wanted.kind = cls ? layout_of_class(doc, cls, error) : NULL;
    if (wanted.kind)
        remember_name(doc, hash, wanted);
    return wanted.kind;
}

const sheaf_class *doc_builtin_class(sheaf_doc *doc, const char *name, sheaf_error **error)
{
    object_layout *kind = layout_named(doc, builtin_entry(), name, error);
    return kind ? kind->cls : NULL;
}

void *slot_create(object_layout *kind, uint64_t id, sheaf_error **error)
{
    void *slot = slab_take(&kind->doc->heap, &kind->slabs, kind, id);
    if (!slot) {
        fail_memory(error);
        return NULL;
    }
    return memset(slot, 0, kind->slabs.stride);
}

void *object_create(object_layout *kind, uint64_t id, sheaf_error **error)
{
    void *object = slot_create(kind, id, error);
    if (object) {
        ids_reserve(kind->doc, id);
        ids_add(kind->doc, object);
    }
    return object;
}

void *object_new(object_layout *kind, uint64_t id, sheaf_error **error)
{
    void *object = object_create(kind, id ? id : ids_next(kind->doc), error);
    if (object && (kind->hooks & HOOK_INIT) && !hooks_init(object, error)) {
        object_release(object);
        return NULL;
    }
    return object;
}

void object_release(void *object)
{
    object_layout *kind = layout_of(object);
    ids_remove(kind->doc, object);
    slab_release(&kind->slabs, object);
}

void objects_destroy(void *const *objects, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (objects[i])
            hooks_finalize(objects[i]);
    for (size_t i = 0; i < count; i++)
        if (objects[i])
            object_release(objects[i]);
}

/* `cause` is what went wrong if there is no `kind`. */
static void *instantiate(sheaf_doc *doc, object_layout *kind, uint64_t id, sheaf_error *cause, sheaf_error **error)
{
    void *object = NULL;
    if (kind && kind->cls->record.abstract)
        fail(&cause, SHEAF_ERROR_USAGE, "%s is abstract: only its subclasses have objects",
             sheaf_class_name(kind->cls));
    else if (kind && id && sheaf_doc_find(doc, id))
        fail(&cause, SHEAF_ERROR_USAGE, "the document already has an object with the id %" PRIu64, id);
    else if (kind)
        object = object_new(kind, id, &cause);
    if (!object) {
        doc->failed |= sheaf_error_code(cause) == SHEAF_ERROR_MEMORY;
        fail_with(error, cause);
    }
    return object;
}

void *sheaf_new_for(const sheaf_entry *caller, sheaf_doc *doc, const char *class_name, uint64_t id, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    object_layout *kind = layout_named(doc, caller, class_name, &cause);
    return instantiate(doc, kind, id, cause, error);
}

void *sheaf_new_of(sheaf_doc *doc, const sheaf_class *cls, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    object_layout *kind = hash_map_get(&doc->layouts_by_class, (uintptr_t)cls);
    if (!kind && lease_take(doc->lease, cls, &cause))
        kind = layout_of_class(doc, cls, &cause);
    return instantiate(doc, kind, 0, cause, error);
}

sheaf_array *sheaf_array_new(sheaf_doc *doc, sheaf_error **error)
{
    return sheaf_new_for(builtin_entry(), doc, "sheaf_array", 0, error);
}

const char *sheaf_strndup(sheaf_doc *doc, const char *text, size_t limit)
{
    if (!text)
        return NULL;
    size_t length = limit == SIZE_MAX ? strlen(text) : strnlen(text, limit);
    char *copy = doc_bytes(doc, length + 1, 1);
    if (!copy) {
        doc->failed = true;
        return NULL;
    }
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

const char *sheaf_strdup(sheaf_doc *doc, const char *text)
{
    return sheaf_strndup(doc, text, SIZE_MAX);
}
