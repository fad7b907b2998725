/* Copying. Within a document a copy has its original's layout. Into another it goes as a file would: as a bare
 * placeholder that is then revived, so the two may differ in modules, versions and even runtimes. */
#include "object/edit/copy.h"

#include "base/arguments.h"
#include "base/error.h"
#include "catalog/builtin_module.h"
#include "object/migrate/convert.h"
#include "object/migrate/revive.h"
#include "object/values/class_hooks.h"

#include <inttypes.h>

struct sheaf_copies {
    sheaf_allocator allocator;
    size_t count, selected;
    void **objects;
    uint64_t *ids;
    hash_map by_id;
};

/* How the objects of one layout get into the other document. */
typedef struct passage {
    object_layout *kind;
    const shape_match *match;
} passage;

typedef struct copying {
    sheaf_doc *to, *from;
    const sheaf_selection *selection;
    bool keep_ids;
    object_set originals;
    sheaf_copies *copies;
    const void *holder; /* the original whose references are being looked at */
    passage *passages;  /* by the index of the original's layout */
    memory_arena arena;
    sheaf_error **error;
} copying;

static sheaf_outside policy_for(const copying *job, const sheaf_field *field, const void *target)
{
    const sheaf_selection *selection = job->selection;
    const builtin_operations *builtin = layout_of(target)->operations;
    if (builtin && builtin->is_copied_with_holder && !field->weak)
        return SHEAF_OUTSIDE_FOLLOW;
    return selection->decide ? selection->decide(selection->context, job->holder, field, target) : selection->outside;
}

static bool fail_reference(const copying *job, const reference_run *run, const char *problem)
{
    return fail(job->error, SHEAF_ERROR_USAGE, "%s.%s of object %" PRIu64 " %s",
                sheaf_shape_name(sheaf_shape_of(job->holder)), run->outermost->name, sheaf_id(job->holder), problem);
}

static bool follow(void *context, const reference_run *run)
{
    copying *job = context;
    for (size_t i = 0; i < run->count; i++) {
        void *target = run->targets[i];
        if (!target || object_set_position(&job->originals, target))
            continue;
        if (!heap_has_object(&job->from->heap, target))
            return fail_reference(job, run, "points outside its document");
        if (!run->field->weak && policy_for(job, run->field, target) == SHEAF_OUTSIDE_FOLLOW &&
            !object_set_add(&job->originals, target))
            return fail_memory(job->error);
    }
    return true;
}

static bool gather(copying *job)
{
    if (!object_set_add_all(&job->originals, job->selection->objects, job->selection->count))
        return fail_memory(job->error);
    job->copies->selected = job->originals.objects.count;
    for (size_t i = 0; i < job->originals.objects.count; i++) {
        void *original = job->originals.objects.items[i];
        job->holder = original;
        if (!hooks_will_save(original, job->error) || !visit_references(layout_of(original), original, follow, job))
            return false;
    }
    return true;
}

static const passage *passage_for(copying *job, const object_layout *from)
{
    passage *way = &job->passages[from->index];
    if (!way->kind && (way->kind = layout_raw(job->to, from->shape, job->error)))
        way->match = shape_compare(&job->arena, from->shape, way->kind->shape);
    return way->kind && (way->match || fail_memory(job->error)) ? way : NULL;
}

/* Stores the copy before its fields are filled, so that it is freed if they cannot be. */
static bool copy_object(copying *job, const void *original, void **copy)
{
    object_layout *kind = layout_of(original);
    const passage *way = job->to == job->from ? NULL : passage_for(job, kind);
    if (job->to != job->from && !way)
        return false;
    if (!(*copy = object_new(way ? way->kind : kind, job->keep_ids ? sheaf_id(original) : 0, job->error)))
        return false;
    if (kind->operations && kind->operations->copy_content)
        kind->operations->copy_content(*copy, original);
    return (way ? convert_fields(job->to, way->match, *copy, original)
                : fields_clone(job->to, kind->fields, kind->field_count, *copy, original)) ||
           fail_memory(job->error);
}

static bool relink(void *context, const reference_run *run)
{
    copying *job = context;
    for (size_t i = 0; i < run->count; i++) {
        void **target = &run->targets[i];
        size_t position = object_set_position(&job->originals, *target);
        if (position) {
            *target = job->copies->objects[position - 1];
        } else if (*target) {
            sheaf_outside policy = policy_for(job, run->field, *target);
            if (job->to != job->from && policy == SHEAF_OUTSIDE_KEEP && !run->field->weak)
                return fail_reference(job, run,
                                      "refers to an object that is not being copied, which another "
                                      "document cannot keep: clear such references, or follow them");
            if (job->to != job->from || policy == SHEAF_OUTSIDE_CLEAR)
                *target = NULL;
        }
    }
    return true;
}

static bool copy_all(copying *job)
{
    sheaf_copies *copies = job->copies;
    size_t count = job->originals.objects.count;
    copies->objects = memory_new(&copies->allocator, count, sizeof *copies->objects);
    copies->ids = memory_raw(&copies->allocator, count, sizeof *copies->ids);
    job->passages = arena_new(&job->arena, job->from->layouts.count, sizeof *job->passages);
    if (!copies->objects || !copies->ids || !job->passages ||
        !hash_map_reserve(&copies->allocator, &copies->by_id, count))
        return fail_memory(job->error);
    copies->count = count;
    for (size_t i = 0; i < count; i++) {
        copies->ids[i] = sheaf_id(job->originals.objects.items[i]);
        hash_map_add(&copies->allocator, &copies->by_id, copies->ids[i], &copies->objects[i]);
        if (!copy_object(job, job->originals.objects.items[i], &copies->objects[i]))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        job->holder = job->originals.objects.items[i];
        if (!visit_references(layout_of(copies->objects[i]), copies->objects[i], relink, job))
            return false;
    }
    return true;
}

static bool bring_to_life(copying *job)
{
    sheaf_copies *copies = job->copies;
    if (job->to == job->from)
        return hooks_open_all(copies->objects, copies->count, NULL, job->error);
    migration_job arrival = {
        .objects = copies->objects, .count = copies->count, .fresh = true, .lenient = true, .copied = true};
    bind_request request = {.flags = SHEAF_OPEN_PARTIAL | (job->to->terms.flags & SHEAF_OPEN_NO_MODULES),
                            .prefer_held = true};
    return job->keep_ids || doc_revive(job->to, arrival, request, job->error);
}

static sheaf_copies *copy(sheaf_doc *doc, const sheaf_selection *selection, bool keep_ids, sheaf_error **error)
{
    sheaf_doc *from = selection->count > 0 && selection->objects[0] ? sheaf_doc_of(selection->objects[0]) : doc;
    if (!doc_has_objects(from, selection->objects, selection->count, error) ||
        (from != doc && doc->retiring && !doc_is_at_rest(doc, "pasted into", error)))
        return NULL;
    sheaf_copies *copies = memory_new(doc_allocator(doc), 1, sizeof *copies);
    if (!copies) {
        fail_memory(error);
        return NULL;
    }
    copies->allocator = *doc_allocator(doc);
    copying job = {doc,
                   from,
                   selection,
                   keep_ids,
                   .originals.memory = &from->heap,
                   .copies = copies,
                   .arena.allocator = copies->allocator,
                   .error = error};
    bool ok = gather(&job) && copy_all(&job) && bring_to_life(&job);
    object_set_free(&job.originals);
    arena_free(&job.arena);
    if (ok)
        return copies;
    objects_destroy(copies->objects, copies->count);
    sheaf_copies_free(copies);
    return NULL;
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
    return copy(doc, &chosen, false, error);
}

sheaf_copies *copy_for_clipboard(sheaf_doc *doc, const sheaf_selection *selection, sheaf_error **error)
{
    return copy(doc, selection, true, error);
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
    return index < copies->count ? copies->ids[index] : 0;
}

void *sheaf_copies_find(const sheaf_copies *copies, uint64_t original_id)
{
    void **copy = hash_map_get(&copies->by_id, original_id);
    return copy ? *copy : NULL;
}

void sheaf_copies_free(sheaf_copies *copies)
{
    if (!copies)
        return;
    sheaf_allocator allocator = copies->allocator;
    hash_map_free(&allocator, &copies->by_id);
    memory_free(&allocator, copies->objects);
    memory_free(&allocator, copies->ids);
    memory_free(&allocator, copies);
}
