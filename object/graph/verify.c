/* sheaf_doc_verify. Beside the flaws that stop a save, it finds what would do harm later. */
#include "base/error.h"
#include "object/document/doc.h"
#include "object/graph/flaw_list.h"
#include "object/mirror/mirror.h"
#include "object/values/fields.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <sheaf/edit.h>
#include <sheaf/loaded.h>

enum {
    PAGE_BITS = 12
};

/* The first list that was seen to have an array. */
typedef struct array_user {
    const value_list *list;
    const void *holder;
    const sheaf_field *field;
} array_user;

typedef struct doc_inspection {
    flaw_list flaws;
    memory_arena arena;
    hash_map array_users;               /* by the array's start */
    uintptr_t literal_page;             /* the last one found to be part of the program, */
    const sheaf_module *literal_module; /* and its module if that can be unloaded */
} doc_inspection;

/* An object holds the modules of its class and of that one's ancestors. */
static bool holds_module(const void *object, const sheaf_module *module)
{
    for (const sheaf_class *cls = sheaf_class_of(object); cls; cls = sheaf_class_super(cls))
        if (cls->module == module)
            return true;
    return false;
}

static const char *literal_flaw(doc_inspection *inspection, const char *text)
{
    const sheaf_doc *doc = inspection->flaws.doc;
    if (bytes_are_in_heap(&doc->heap, text))
        return NULL;
    if (text == string_with_nul)
        return HOLDS_NUL;
    if ((uintptr_t)text >> PAGE_BITS != inspection->literal_page) {
        if (!dladdr(text, &(Dl_info){0}))
            return "points outside its document: a string must be a literal or come from sheaf_strdup";
        inspection->literal_page = (uintptr_t)text >> PAGE_BITS;
        inspection->literal_module = module_at_address(doc->runtime, text);
    }
    if (inspection->literal_module && !holds_module(inspection->flaws.holder, inspection->literal_module))
        return "is a literal of a module that may be unloaded before it; use sheaf_strdup";
    return NULL;
}

static void inspect_values(doc_inspection *inspection, const value_run *run)
{

    for (size_t i = 0; i < run->count; i++) {
        if (!run->targets[i])
            continue;
        const char *flaw = run->field->type.base == SHEAF_TYPE_STRING
                               ? literal_flaw(inspection, run->strings[i])
                               : reference_flaw(inspection->flaws.doc, run->field, run->targets[i], false);
        if (flaw)
            flaw_list_add(&inspection->flaws, run, i, flaw);
    }
}

static const char *sharing_flaw(doc_inspection *inspection, const value_run *run, const char *start)
{
    memory_arena *arena = &inspection->arena;
    array_user user = {field_list(run->field, run->base), inspection->flaws.holder, run->field};
    const array_user *first = hash_map_get(&inspection->array_users, (uintptr_t)start);
    if (!first) {
        void *kept = arena_copy(arena, &user, 1, sizeof user);
        if (!kept || !hash_map_add(&arena->allocator, &inspection->array_users, (uintptr_t)start, kept))
            arena->failed = true;
        return NULL;
    }
    if (first->list == user.list)
        return NULL; /* in a full item, which many items may have */
    return arena_printf(arena, "shares its array with %s.%s of object %" PRIu64 "; copy the items instead",
                        first->field->owner, first->field->name, sheaf_id(first->holder));
}

/* For a list whose items can be read. */
static const char *storage_flaw(doc_inspection *inspection, const value_run *run)
{
    const doc_heap *heap = &inspection->flaws.doc->heap;
    const value_list *list = field_list(run->field, run->base);
    if (list->count == 0 && list->capacity == 0)
        return NULL;
    heap_piece array = bytes_array_around(heap, list->items);
    if (!array.start && list->count == 0)
        return "has a capacity, but no array of its document";
    if (!array.start && !bytes_are_in_block(heap, list->items))
        return "points outside its document: an array grows through SHEAF_APPEND and its kin";
    if (list->count > list->capacity)
        return "has a count that is above its capacity";
    if (!array.start)
        return NULL; /* the characters of a string */
    if (list->capacity > (size_t)(array.start + array.size - list->items) / MAX(field_item_size(run->field), 1))
        return "has a capacity that is above that of its array";
    return sharing_flaw(inspection, run, array.start);
}

static bool inspect_run(void *context, value_run *run)
{
    doc_inspection *inspection = context;
    const field_type *type = &run->field->type;
    if (run->field->is_duplicate)
        return true;
    const char *flaw = type->form == SHEAF_FORM_LIST ? storage_flaw(inspection, run) : NULL;
    if (flaw) {
        flaw_list_add(&inspection->flaws, run, WHOLE_LIST, flaw);
        run->count = 0;
    } else if (type->base == SHEAF_TYPE_STRING || type->base == SHEAF_TYPE_REF) {
        inspect_values(inspection, run);
    }
    return true;
}

static bool add_flaw(void *inspection, const value_run *run, size_t index, const char *flaw)
{
    return flaw_list_add(&((doc_inspection *)inspection)->flaws, run, index, flaw);
}

static void inspect_document(doc_inspection *inspection, const sheaf_doc *doc)
{
    flaw_list_check_root(&inspection->flaws, false);
    flaw_search search = flaw_search_begin(doc);
    search.found = add_flaw;
    search.wanted |= WALK_REFERENCES;
    search.visit = inspect_run;
    search.context = inspection;
    EACH_DOC_OBJECT (object, doc) {
        inspection->flaws.holder = object;
        search_for_flaws(&search, object);
    }
    flaw_search_end(&search);
}

bool sheaf_doc_verify(const sheaf_doc *doc, sheaf_error **error)
{
    if (!mirrors_fetch_all(doc, NULL, error))
        return false;
    doc_inspection inspection = {flaw_list_empty(doc), .arena.allocator = *doc_allocator(doc),
                                 .literal_page = UINTPTR_MAX};
    doc_heap *heap = (doc_heap *)&doc->heap; /* sorting is invisible to other readers, who take the same lock */
    runtime_lock(doc->runtime);
    pthread_mutex_lock(&heap->lock);
    bytes_sort_large(heap);
    inspect_document(&inspection, doc);
    pthread_mutex_unlock(&heap->lock);
    runtime_unlock(doc->runtime);
    bool ran_out = inspection.arena.failed;
    hash_map_free(doc_allocator(doc), &inspection.array_users);
    arena_free(&inspection.arena);
    if (!flaw_list_end(&inspection.flaws, SHEAF_ERROR_USAGE, NULL, error))
        return false;
    if (ran_out)
        return fail_memory(error);
    return true;
}
