/* Copying. Within a document a copy has its original's layout. Into another it goes as a file would: as a bare
 * placeholder that is then migrated, so the two may differ in modules, versions and even runtimes. */
#include "object/copy.h"

#include "base/arguments.h"
#include "base/error.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/document/lifetime.h"
#include "object/migrate/rebind.h"
#include "object/mirror/managed_walk.h"
#include "object/mirror/mirror.h"
#include "object/stored/stored_view.h"
#include "object/values/convert.h"
#include "object/values/fields.h"
#include "object/values/look_ahead.h"

#include <inttypes.h>

struct sheaf_copies {
    sheaf_allocator allocator;
    size_t count, selected;
    void **objects;
    uint64_t *original_ids;
    hash_map by_original_id; /* to the items of `objects` */
};

/* The bare layout that another document has for one variant of the originals, and how the values get there. */
typedef struct bare_counterpart {
    object_layout *layout;
    const shape_match *match;
} bare_counterpart;

typedef struct copy_job {
    sheaf_doc *to, *from;
    const sheaf_selection *selection;
    bool is_for_clipboard; /* the copies keep the originals' ids, and stay bare */
    object_set originals;
    sheaf_copies *copies;
    const void *holder;             /* the original whose references are being looked at */
    view_set views;                 /* of the originals, if they go to another document */
    bare_counterpart *counterparts; /* by the index of the original's variant; each is made on first need */
    memory_arena arena;
    sheaf_error **error;
} copy_job;

static sheaf_outside policy_for(const copy_job *job, const sheaf_field *field, const void *target)
{
    const builtin_operations *builtin = layout_of(target)->builtin;
    if (builtin && builtin->is_copied_with_holder && !field->type.weak)
        return SHEAF_OUTSIDE_FOLLOW;
    const sheaf_selection *selection = job->selection;
    if (selection->decide)
        return selection->decide(selection->context, job->holder, field, target);
    return field->notes.owns ? SHEAF_OUTSIDE_FOLLOW : selection->outside;
}

static bool fail_reference(const copy_job *job, const value_run *run, const char *problem)
{
    return fail(job->error, SHEAF_ERROR_USAGE, "%s.%s of object %" PRIu64 " %s",
                sheaf_shape_name(sheaf_shape_of(job->holder)), value_run_outermost(run)->name, sheaf_id(job->holder),
                problem);
}

static bool add_followed_targets(void *context, value_run *run)
{
    copy_job *job = context;
    for (size_t i = 0; i < run->count; i++) {
        void *target = run->targets[i];
        if (!target || object_set_position(&job->originals, target))
            continue;
        if (!heap_has_object(&job->from->heap, target))
            return fail_reference(job, run, "points outside its document");
        if (run->field->type.weak)
            continue;
        if (policy_for(job, run->field, target) != SHEAF_OUTSIDE_FOLLOW)
            continue;
        if (!object_set_add(&job->originals, target))
            return fail_memory(job->error);
    }
    return true;
}

static bool find_originals(copy_job *job)
{
    if (!object_set_add_all(&job->originals, job->selection->objects, job->selection->count))
        return fail_memory(job->error);
    job->copies->selected = job->originals.objects.count;
    for (size_t i = 0; i < job->originals.objects.count; i++) {
        look_ahead(job->originals.objects.items + i, job->originals.objects.count - i);
        void *original = job->originals.objects.items[i];
        job->holder = original;
        if (!hooks_will_save(original, job->error) || !mirrors_fetch_whole(original, job->error))
            return false;
        if (!walk_held_references(layout_of(original), original, add_followed_targets, job))
            return false;
    }
    return true;
}

static const bare_counterpart *counterpart_of(copy_job *job, const view_variant *variant)
{
    bare_counterpart *counterpart = &job->counterparts[variant->index];
    if (counterpart->match)
        return counterpart;
    counterpart->layout = layout_bare(job->to, variant->shape, job->error);
    if (!counterpart->layout)
        return NULL;
    counterpart->match = shape_compare(&job->arena, variant->shape, counterpart->layout->shape);
    if (!counterpart->match) {
        fail_memory(job->error);
        return NULL;
    }
    return counterpart;
}

/* A new object with what the original has beside its fields. */
static void *new_copy(const copy_job *job, object_layout *layout, const void *original)
{
    void *copy = object_new(layout, job->is_for_clipboard ? sheaf_id(original) : 0, job->error);
    if (copy && layout->builtin && layout->builtin->copy_content)
        layout->builtin->copy_content(copy, original);
    return copy;
}

/* These two store the copy before its fields are filled, so that it is freed with the others if they cannot be. */

static bool copy_within_document(const copy_job *job, const void *original, void **copy)
{
    object_layout *layout = layout_of(original);
    *copy = new_copy(job, layout, original);
    if (!*copy)
        return false;
    if (!fields_clone(store_in(job->to), layout->fields, layout->field_count, *copy, original) ||
        (layout->has_tags && !full_items_unshare(*copy)))
        return fail_memory(job->error);
    return mirrors_deliver(*copy, job->error);
}

static bool copy_to_other_document(copy_job *job, const void *original, void **copy)
{
    stored_view view = view_set_get(&job->views, original);
    const bare_counterpart *counterpart = counterpart_of(job, view.variant);
    if (!counterpart)
        return false;
    *copy = new_copy(job, counterpart->layout, original);
    if (!*copy)
        return false;
    if (!convert_fields(store_in(job->to), counterpart->match, *copy, view.values))
        return fail_memory(job->error);
    const builtin_operations *builtin = counterpart->layout->builtin;
    return !builtin || !builtin->did_copy_across || builtin->did_copy_across(*copy, original, job->error);
}

static bool copy_object(copy_job *job, const void *original, void **copy)
{
    if (job->to == job->from)
        return copy_within_document(job, original, copy);
    return copy_to_other_document(job, original, copy);
}

/* The map has room for them. */
static void index_originals(sheaf_copies *copies, void *const *originals)
{
    uint64_t *ids = copies->original_ids;
    for (size_t i = 0; i < copies->count; i++)
        ids[i] = object_id(originals[i]);
    for (size_t i = 0; i < copies->count; i++) {
        hash_map_prefetch(&copies->by_original_id, ids[MIN(i + HASH_MAP_LOOK_AHEAD, copies->count - 1)]);
        hash_map_add(&copies->allocator, &copies->by_original_id, ids[i], &copies->objects[i]);
    }
}

static bool copy_objects(copy_job *job)
{
    sheaf_copies *copies = job->copies;
    size_t count = job->originals.objects.count;
    for (size_t i = 0; job->to != job->from && i < count; i++)
        if (!view_set_add(&job->views, &job->originals.objects.items[i], 1, job->error))
            return false;
    copies->objects = memory_new(&copies->allocator, count, sizeof *copies->objects);
    copies->original_ids = memory_raw(&copies->allocator, count, sizeof *copies->original_ids);
    job->counterparts = arena_new(&job->arena, job->views.variants.count, sizeof *job->counterparts);
    if (!copies->objects || !copies->original_ids || !job->counterparts)
        return fail_memory(job->error);
    if (!hash_map_reserve(&copies->allocator, &copies->by_original_id, count))
        return fail_memory(job->error);
    copies->count = count;
    index_originals(copies, job->originals.objects.items);
    for (size_t i = 0; i < count; i++) {
        look_ahead(job->originals.objects.items + i, count - i);
        if (!copy_object(job, job->originals.objects.items[i], &copies->objects[i]))
            return false;
    }
    return true;
}

/* A copy's references still lead where its original's do. */
static bool redirect_references(void *context, value_run *run)
{
    copy_job *job = context;
    bool is_other_document = job->to != job->from;
    for (size_t i = 0; i < run->count; i++) {
        void **target = &run->targets[i];
        if (!*target)
            continue;
        size_t position = object_set_position(&job->originals, *target);
        if (position) {
            *target = job->copies->objects[position - 1];
            continue;
        }
        sheaf_outside policy = policy_for(job, run->field, *target);
        if (is_other_document && policy == SHEAF_OUTSIDE_KEEP && !run->field->type.weak)
            return fail_reference(job, run,
                                  "refers to an object that is not being copied, which another "
                                  "document cannot keep: clear such references, or follow them");
        if (is_other_document || policy == SHEAF_OUTSIDE_CLEAR)
            *target = NULL;
    }
    return true;
}

static ALWAYS_INLINE void prefetch_position(const void *job, const void *target)
{
    const object_set *originals = &((const copy_job *)job)->originals;
    __builtin_prefetch(object_map_place(&originals->positions, originals->heap, target));
}

static ALWAYS_INLINE void prefetch_copy(const void *context, const void *target)
{
    const copy_job *job = context;
    size_t position = object_set_position(&job->originals, target);
    if (position)
        __builtin_prefetch(&job->copies->objects[position - 1]);
}

static bool link_copies(copy_job *job)
{
    for (size_t i = 0; i < job->copies->count; i++) {
        look_ahead(job->copies->objects + i, job->copies->count - i);
        look_ahead_at_targets(job->copies->objects + i, job->copies->count - i, 2, prefetch_position, job);
        look_ahead_at_targets(job->copies->objects + i, job->copies->count - i, 1, prefetch_copy, job);
        const void *copy = job->copies->objects[i];
        job->holder = job->originals.objects.items[i];
        if (!rewrite_held_references(layout_of(copy), copy, redirect_references, job))
            return false;
    }
    return true;
}

static bool bring_to_life(const copy_job *job)
{
    const sheaf_copies *copies = job->copies;
    if (job->to == job->from)
        return hooks_did_open_all(copies->objects, copies->count, NULL, job->error);
    if (job->is_for_clipboard)
        return true;
    migration_job migration = {.objects = copies->objects,
                               .count = copies->count,
                               .objects_are_new = true,
                               .allows_placeholders = true,
                               .allows_transient = true};
    bind_request request = {.flags = SHEAF_OPEN_PARTIAL | (job->to->open_flags & SHEAF_OPEN_NO_MODULES),
                            .prefer_held = true};
    return doc_rebind(job->to, migration, request, job->error);
}

static bool run_job(copy_job *job)
{
    if (!find_originals(job))
        return false;
    if (!copy_objects(job))
        return false;
    if (!link_copies(job))
        return false;
    return bring_to_life(job);
}

static sheaf_copies *copy_selection(sheaf_doc *to, const sheaf_selection *selection, bool is_for_clipboard,
                                    sheaf_error **error)
{
    sheaf_doc *from = selection->count > 0 && selection->objects[0] ? sheaf_doc_of(selection->objects[0]) : to;
    if (!doc_check_has_objects(from, selection->objects, selection->count, error))
        return NULL;
    if (from != to) {
        if (!doc_check_not_migrating(to, "pasted into", error))
            return NULL;
    }
    sheaf_copies *copies = memory_new(doc_allocator(to), 1, sizeof *copies);
    if (!copies) {
        fail_memory(error);
        return NULL;
    }
    copies->allocator = *doc_allocator(to);
    copy_job job = {.to = to,
                    .from = from,
                    .selection = selection,
                    .is_for_clipboard = is_for_clipboard,
                    .originals.heap = &from->heap,
                    .copies = copies,
                    .views = view_set_empty(from),
                    .arena.allocator = copies->allocator,
                    .error = error};
    bool ok = run_job(&job);
    object_set_free(&job.originals);
    view_set_clear(&job.views);
    arena_free(&job.arena);
    if (!ok) {
        objects_discard(to, copies->objects, copies->count);
        sheaf_copies_free(copies);
        return NULL;
    }
    return copies;
}

bool read_selection(sheaf_selection *ours, const sheaf_selection *theirs, size_t their_size, sheaf_error **error)
{
    if (!read_sized_struct(ours, sizeof *ours, theirs, their_size, "sheaf_selection", error))
        return false;
    if ((unsigned)ours->outside > SHEAF_OUTSIDE_FOLLOW)
        return fail(error, SHEAF_ERROR_USAGE, "%u is none of the SHEAF_OUTSIDE_ values", (unsigned)ours->outside);
    return true;
}

sheaf_copies *sheaf_copy_sized(sheaf_doc *doc, const sheaf_selection *selection, size_t selection_size,
                               sheaf_error **error)
{
    sheaf_selection chosen;
    if (!read_selection(&chosen, selection, selection_size, error))
        return NULL;
    return copy_selection(doc, &chosen, false, error);
}

sheaf_copies *copy_for_clipboard(sheaf_doc *doc, const sheaf_selection *selection, sheaf_error **error)
{
    return copy_selection(doc, selection, true, error);
}

size_t sheaf_copies_count(const sheaf_copies *copies)
{
    return copies->count;
}

size_t sheaf_copies_selected(const sheaf_copies *copies)
{
    return copies->selected;
}

void *sheaf_copies_object(const sheaf_copies *copies, size_t index)
{
    return index < copies->count ? copies->objects[index] : NULL;
}

uint64_t sheaf_copies_original_id(const sheaf_copies *copies, size_t index)
{
    return index < copies->count ? copies->original_ids[index] : 0;
}

void *sheaf_copies_find(const sheaf_copies *copies, uint64_t original_id)
{
    void **copy = hash_map_get(&copies->by_original_id, original_id);
    return copy ? *copy : NULL;
}

void sheaf_copies_free(sheaf_copies *copies)
{
    if (!copies)
        return;
    sheaf_allocator allocator = copies->allocator;
    hash_map_free(&allocator, &copies->by_original_id);
    memory_free(&allocator, copies->objects);
    memory_free(&allocator, copies->original_ids);
    memory_free(&allocator, copies);
}
