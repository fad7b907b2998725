/* A will_save hook may make objects and change references, which the walk of mark.c could not bear. So the hooks run
 * in a slower walk before it, and the two are repeated until every marked object has had its hooks run. */
#include "object/graph/save_prepare.h"

#include "base/error.h"
#include "object/document/class_hooks.h"
#include "object/graph/flaw_list.h"
#include "object/graph/sort.h"
#include "object/graph/tag_clash.h"
#include "object/mirror/mirror.h"
#include "object/save_set.h"

#include <inttypes.h>

typedef struct save_preparation {
    sheaf_doc *doc;
    unsigned flags;
    marked_objects *marked;
    patch_set *patches;
    object_set prepared; /* those whose hooks have run */
    tag_clash_vector clashes;
    flaw_list flaws;  /* what stops the save, or what a rescue passes over */
    bool has_refusal; /* among those */
} save_preparation;

static bool is_rescue(const save_preparation *preparation)
{
    return preparation->flags & SHEAF_SAVE_RESCUE;
}

static bool needs_preparing(const save_preparation *preparation, const void *object)
{
    return (layout_of(object)->hooks & HOOK_WILL_SAVE) && !object_set_position(&preparation->prepared, object);
}

static void run_hooks_regardless(save_preparation *preparation, void *object)
{
    bool had_run_out = preparation->doc->ran_out_of_memory;
    sheaf_error *cause = NULL;
    hooks_will_save(object, &cause);
    if (sheaf_error_code(cause) == SHEAF_ERROR_HOOK)
        flaw_list_printf(&preparation->flaws, "%s; it was saved as it stood", sheaf_error_message(cause));
    else if (cause || preparation->doc->ran_out_of_memory != had_run_out)
        flaw_list_printf(&preparation->flaws,
                         "will_save of object %" PRIu64 ", of class %s, ran out of memory; it was saved as it stood",
                         sheaf_id(object), sheaf_shape_name(sheaf_shape_of(object)));
    preparation->has_refusal |= cause != NULL;
    sheaf_error_free(cause);
}

static bool prepare_object(save_preparation *preparation, void *object, sheaf_error **error)
{
    if (is_rescue(preparation))
        run_hooks_regardless(preparation, object);
    else if (!hooks_will_save(object, error))
        return false;
    if (!object_set_add(&preparation->prepared, object))
        return fail_memory(error);
    return mirrors_fetch(object, error);
}

static bool enqueue_strong_targets(void *queue, value_run *run)
{
    if (run->field->type.base != SHEAF_TYPE_REF || run->field->type.weak)
        return true;
    return object_set_add_all(queue, run->targets, run->count);
}

static bool pass_over(void *context, const value_run *run, size_t index, const char *flaw)
{
    (void)context, (void)run, (void)index, (void)flaw;
    return true;
}

static bool enqueue_starting_points(const save_preparation *preparation, object_set *queue)
{
    if (!object_set_add(queue, preparation->doc->root) || !object_set_add(queue, doc_second_root(preparation->doc)))
        return false;
    if (!(preparation->flags & SHEAF_SAVE_UNREACHABLE))
        return true;
    EACH_DOC_OBJECT (object, preparation->doc)
        if (!object_set_add(queue, object))
            return false;
    return true;
}

static bool prepare_queue(save_preparation *preparation, object_set *queue, flaw_search *search, sheaf_error **error)
{
    if (!enqueue_starting_points(preparation, queue))
        return fail_memory(error);
    for (size_t i = 0; i < queue->objects.count; i++) {
        void *object = queue->objects.items[i];
        if (object_is_transient(object))
            continue;
        if (needs_preparing(preparation, object)) {
            if (!prepare_object(preparation, object, error))
                return false;
            readable_pages_free(&search->pages); /* the hook may have unmapped some */
        }
        if (!search_for_flaws(search, object))
            return fail_memory(error);
    }
    return true;
}

static bool prepare_reachable(save_preparation *preparation, sheaf_error **error)
{
    object_set queue = {.heap = &preparation->doc->heap};
    flaw_search search = flaw_search_begin(preparation->doc);
    search.wanted = WALK_REFERENCES;
    search.found = pass_over;
    search.visit = enqueue_strong_targets;
    search.context = &queue;
    bytes_sort_large(&preparation->doc->heap);
    bool ok = prepare_queue(preparation, &queue, &search, error);
    flaw_search_end(&search);
    object_set_free(&queue);
    return ok;
}

/* A save commits, and the history covers what is not saved too. Left for later, that would count as a new edit. The
 * save needs none of these objects, and so goes past their refusals. */
static void prepare_rest_for_history(const save_preparation *preparation)
{
    EACH_DOC_OBJECT (object, preparation->doc)
        if (needs_preparing(preparation, object) && !object_is_transient(object))
            hooks_will_save(object, NULL);
}

static bool any_needs_preparing(const save_preparation *preparation, const marked_objects *marked)
{
    for (size_t i = 0; i < marked->count; i++)
        if (needs_preparing(preparation, marked->objects[i]))
            return true;
    return false;
}

static bool has_will_save_hooks(const sheaf_doc *doc)
{
    EACH (layout, doc->layouts)
        if (((*layout)->hooks & HOOK_WILL_SAVE) && layout_has_objects(*layout))
            return true;
    return false;
}

static bool has_views(const sheaf_doc *doc)
{
    EACH (layout, doc->layouts)
        if (layout_has_objects(*layout) && layout_needs_views(*layout))
            return true;
    return false;
}

static bool check_can_be_saved(const save_preparation *preparation, sheaf_error **error)
{
    if (preparation->doc->ran_out_of_memory && !is_rescue(preparation))
        return fail(error, SHEAF_ERROR_MEMORY,
                    "memory ran out while the document was edited, so it may hold less than was meant; "
                    "call sheaf_doc_clear_error, or use SHEAF_SAVE_RESCUE, to save it all the same");
    if (!preparation->doc->root)
        return fail(error, SHEAF_ERROR_USAGE, "the document has no root; give it one with sheaf_doc_set_root");
    return true;
}

static bool make_views(save_preparation *preparation, sheaf_error **error)
{
    view_set *views = preparation->marked->views;
    sheaf_error *cause = NULL;
    preparation->clashes.count = 0;
    view_set_clear(views);
    if (view_set_add_document(views, false, &cause))
        return true;
    if (!is_rescue(preparation) || sheaf_error_code(cause) != SHEAF_ERROR_TYPE)
        return fail_with(error, cause);
    sheaf_error_free(cause);
    if (!patch_tag_clashes(preparation->patches, &preparation->clashes))
        return fail_memory(error);
    view_set_clear(views);
    return view_set_add_document(views, false, error);
}

/* `patched` has the WALK_ bits of the values that are to be patched first, if they have flaws. */
static bool patch_and_mark(save_preparation *preparation, unsigned patched, sheaf_error **error)
{
    patch_set_clear(preparation->patches);
    if (patched && !patch_flaws(preparation->patches, patched))
        return fail_memory(error);
    if (!make_views(preparation, error))
        return false;
    if (!mark_for_saving(preparation->doc, preparation->flags, preparation->marked))
        return fail_memory(error);
    return true;
}

/* Marking notices flaws at little cost, so mostly nothing is searched for. But the making of views comes before it, and
 * may read the strings and lists of any object. */
static bool mark_past_flaws(save_preparation *preparation, sheaf_error **error)
{
    bytes_sort_large(&preparation->doc->heap);
    if (!patch_and_mark(preparation, has_views(preparation->doc) ? WALK_LISTS | WALK_STRINGS : 0, error))
        return false;
    if (!preparation->marked->has_flaws)
        return true;
    return patch_and_mark(preparation, WALK_LISTS | WALK_STRINGS | WALK_REFERENCES, error);
}

static bool fetch_mirrors(const save_preparation *preparation, sheaf_error **error)
{
    return (preparation->flags & SAVE_SET_AS_IT_STANDS) || mirrors_fetch_all(preparation->doc, NULL, error);
}

static bool prepare_and_mark(save_preparation *preparation, sheaf_error **error)
{
    bool has_hooks = !(preparation->flags & SAVE_SET_AS_IT_STANDS) && has_will_save_hooks(preparation->doc);
    do {
        patch_set_clear(preparation->patches); /* a hook sees its object as it is */
        if (has_hooks) {
            if (!fetch_mirrors(preparation, error) || !prepare_reachable(preparation, error))
                return false;
            if (preparation->doc->history)
                prepare_rest_for_history(preparation);
            if (!check_can_be_saved(preparation, error))
                return false;
        }
        if (!fetch_mirrors(preparation, error) || !mark_past_flaws(preparation, error))
            return false;
    } while (has_hooks && any_needs_preparing(preparation, preparation->marked));
    return true;
}

/* Those of objects that are not saved do not count. */
static void list_patched_flaws(save_preparation *preparation)
{
    const marked_objects *marked = preparation->marked;
    /* Sorted, if memory allows, so that the message does not depend on the threads' timing. */
    objects_sort(doc_allocator(preparation->doc), marked->objects, marked->count);
    flaw_search search = flaw_search_begin(preparation->doc);
    search.wanted |= WALK_REFERENCES;
    search.found = flaw_list_add;
    search.context = &preparation->flaws;
    patch_set_lift(preparation->patches);
    for (size_t i = 0; i < marked->count; i++) {
        preparation->flaws.holder = marked->objects[i];
        search_for_flaws(&search, marked->objects[i]);
    }
    patch_set_reapply(preparation->patches);
    flaw_search_end(&search);
    EACH (clash, preparation->clashes)
        if (number_is_marked(marked, object_number(clash->object)))
            flaw_list_printf(&preparation->flaws,
                             "%s.%s of object %" PRIu64 " holds items from documents that disagree on the type of a "
                             "member; it was saved with only the members that its class knows",
                             sheaf_shape_name(sheaf_shape_of(clash->object)), clash->field->name,
                             sheaf_id(clash->object));
}

/* No patch helps a root, nor a reference that only the type which it was stored in forbids. */
static bool fail_unsavable(const sheaf_doc *doc, sheaf_error **error)
{
    flaw_list flaws = flaw_list_empty(doc);
    flaw_list_check_root(&flaws, true);
    if (flaws.count == 0)
        flaw_list_printf(&flaws, "a reference does not fit the type that its field is stored in");
    return flaw_list_end(&flaws, SHEAF_ERROR_USAGE, NULL, error);
}

static bool find_objects(save_preparation *preparation, sheaf_error **error)
{
    sheaf_doc *doc = preparation->doc;
    if (!doc_check_not_in_hook(doc, "saved", error))
        return false;
    if (!check_can_be_saved(preparation, error))
        return false;
    if (doc->ran_out_of_memory)
        flaw_list_printf(&preparation->flaws,
                         "memory ran out while the document was edited, so it may hold less than was meant");
    if (!prepare_and_mark(preparation, error))
        return false;
    if (preparation->marked->has_flaws)
        return fail_unsavable(doc, error);
    if (preparation->patches->patches.count > 0)
        list_patched_flaws(preparation);
    if (is_rescue(preparation))
        return true;
    return flaw_list_end(&preparation->flaws, SHEAF_ERROR_USAGE,
                         "SHEAF_SAVE_RESCUE saves the document without these values", error);
}

bool save_prepare(sheaf_doc *doc, unsigned flags, marked_objects *marked, patch_set *patches, sheaf_error **error)
{
    save_preparation preparation = {
        doc, flags, marked, patches, .prepared.heap = &doc->heap, .flaws = flaw_list_empty(doc)};
    preparation.flaws.is_rescue = is_rescue(&preparation);
    bool ok = find_objects(&preparation, error);
    bool is_save = !(flags & SAVE_SET_AS_IT_STANDS);
    if (is_save) {
        sheaf_error_free(doc->save_refusals);
        doc->save_refusals = NULL;
    }
    sheaf_code code = doc->ran_out_of_memory ? SHEAF_ERROR_MEMORY : SHEAF_ERROR_USAGE;
    flaw_list_end(&preparation.flaws, preparation.has_refusal ? SHEAF_ERROR_HOOK : code, NULL,
                  ok && is_save ? &doc->save_refusals : NULL);
    memory_free(doc_allocator(doc), preparation.clashes.items);
    object_set_free(&preparation.prepared);
    return ok;
}
