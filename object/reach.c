#include "object/reach.h"

#include "base/error.h"
#include "object/fields.h"
#include "object/hooks.h"
#include "object/verify.h"

static bool is_saved(const void *object)
{
    const sheaf_class *cls = sheaf_class_of(object);
    return !cls || !cls->transient;
}

/* ---- With hooks. They may make objects and change references, so this walk takes nothing for granted. ---- */

typedef struct preparation {
    sheaf_doc *doc;
    unsigned flags;
    object_set prepared;
    buffer refusals;
} preparation;

static bool follow_strong(void *met, const reference_run *run)
{
    return run->field->weak || is_echo(run) || object_set_add_all(met, run->targets, run->count);
}

static bool prepare_object(preparation *work, void *object, sheaf_error **error)
{
    if (!(layout_of(object)->hooks & HOOK_WILL_SAVE) || object_set_position(&work->prepared, object))
        return true;
    sheaf_error *cause = NULL;
    if (!hooks_will_save(object, &cause)) {
        if (!(work->flags & SHEAF_SAVE_RESCUE) || sheaf_error_code(cause) != SHEAF_ERROR_HOOK)
            return fail_with(error, cause);
        buffer_printf(&work->refusals, "%s%s", work->refusals.size ? "\n" : "", sheaf_error_message(cause));
        sheaf_error_free(cause);
    }
    return object_set_add(&work->prepared, object) || fail_memory(error);
}

static bool prepare_all(preparation *work, sheaf_error **error)
{
    sheaf_doc *doc = work->doc;
    object_set met = {.memory = &doc->heap};
    bool ok = object_set_add(&met, doc->root);
    for (void *object = NULL; ok && (work->flags & SHEAF_SAVE_UNREACHABLE) && (object = sheaf_doc_next(doc, object));)
        ok = object_set_add(&met, object);
    for (size_t i = 0; ok && i < met.objects.count; i++) {
        void *object = met.objects.items[i];
        if (is_saved(object))
            ok =
                prepare_object(work, object, error) && visit_references(layout_of(object), object, follow_strong, &met);
    }
    object_set_free(&met);
    return ok || fail_memory(error);
}

static bool all_are_prepared(const preparation *work, const reach *found)
{
    for (size_t i = 0; i < found->count; i++)
        if ((layout_of(found->objects[i])->hooks & HOOK_WILL_SAVE) &&
            !object_set_position(&work->prepared, found->objects[i]))
            return false;
    return true;
}

/* ---- Without: the walk that every save makes. It only notices faults, and verify.c then names them. ---- */

typedef struct marking {
    const sheaf_doc *doc;
    reach found;
    bool faulty;
    target_cache cache;
} marking;

static inline void mark(marking *walk, void *object, size_t number)
{
    uint64_t *word = &walk->found.marks[number / 64], bit = (uint64_t)1 << number % 64;
    if (!(*word & bit)) {
        *word |= bit;
        walk->found.objects[walk->found.count++] = object;
    }
}

static __attribute__((noinline)) bool admit(marking *walk, const sheaf_field *field, const void *target)
{
    if (reference_fault(walk->doc, field, target, true))
        return false;
    /* A carried field knows its class by an old name, perhaps. Readers check it, so it has to say what is true. */
    const layout *kind = layout_of(target);
    if (field->carried && !shape_is_a(kind->shape, field->target))
        ((sheaf_field *)field)->target = (class_key){"", "", ""};
    target_remember(&walk->cache, field, kind);
    return true;
}

static inline __attribute__((always_inline)) bool mark_run(void *context, const reference_run *run)
{
    marking *walk = context;
    const sheaf_field *field = run->field;
    for (size_t i = 0; i < run->count; i++) {
        void *target = run->targets[i];
        if (!target)
            continue;
        located at = locate(&walk->found.finder, target);
        if (!at.kind || (!target_place(&walk->cache, field, at.kind)->field && !admit(walk, field, target)))
            walk->faulty = true;
        else if (!field->weak)
            mark(walk, target, at.number);
    }
    return true;
}

static bool mark_all(const sheaf_doc *doc, unsigned flags, reach *found, bool *faulty)
{
    const sheaf_allocator *allocator = doc_allocator(doc);
    memory_free(allocator, found->objects);
    memory_free(allocator, found->marks);
    memory_free(allocator, found->finder.entries);
    *found = (reach){.objects = memory_raw(allocator, sheaf_doc_count(doc), sizeof *found->objects),
                     .marks = memory_new(allocator, doc->heap.numbers / 64 + 1, sizeof *found->marks)};
    if (!found->objects || !found->marks || !locator_make(&found->finder, &doc->heap))
        return false;
    marking walk = {doc, *found, .faulty = !heap_has_object(&doc->heap, doc->root) || !is_saved(doc->root)};
    if (!walk.faulty)
        mark(&walk, doc->root, object_number(doc->root));
    for (void *object = NULL; (flags & SHEAF_SAVE_UNREACHABLE) && (object = sheaf_doc_next(doc, object));)
        if (is_saved(object))
            mark(&walk, object, object_number(object));
    for (size_t i = 0; i < walk.found.count; i++) {
        const void *object = walk.found.objects[i];
        visit_references(locate(&walk.found.finder, object).kind, object, mark_run, &walk);
    }
    *found = walk.found;
    *faulty = walk.faulty;
    return true;
}

static bool is_fit_to_save(const sheaf_doc *doc, sheaf_error **error)
{
    if (doc->failed)
        return fail(error, SHEAF_ERROR_MEMORY,
                    "memory ran out while the document was edited, so it may hold less than was meant; "
                    "call sheaf_doc_clear_error to save it all the same");
    return doc->root || fail(error, SHEAF_ERROR_USAGE, "the document has no root; give it one with sheaf_doc_set_root");
}

bool reach_find(sheaf_doc *doc, unsigned flags, reach *found, sheaf_error **error)
{
    bool hooked = false, faulty = false;
    EACH (kind, doc->layouts)
        hooked |= ((*kind)->hooks & HOOK_WILL_SAVE) && (*kind)->slabs.count > 0;
    preparation work = {doc, flags, .prepared.memory = &doc->heap, .refusals.allocator = &system_allocator};
    *found = (reach){0};
    bool ok = doc_is_at_rest(doc, "saved", error) && is_fit_to_save(doc, error);
    for (bool again = ok; again; again = ok && hooked && !all_are_prepared(&work, found))
        ok = (!hooked || (prepare_all(&work, error) && is_fit_to_save(doc, error))) &&
             (mark_all(doc, flags, found, &faulty) || fail_memory(error));
    ok = ok && (!faulty || fail_unsavable(doc, found->objects, found->count, error));

    sheaf_error_free(doc->rescued);
    doc->rescued = NULL;
    if (ok && (work.refusals.size > 0 || work.refusals.failed))
        fail_lines(&doc->rescued, SHEAF_ERROR_HOOK, buffer_text(&work.refusals));
    buffer_free(&work.refusals);
    object_set_free(&work.prepared);
    return ok;
}
