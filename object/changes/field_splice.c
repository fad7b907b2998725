#include "object/changes/field_splice.h"

#include "object/document/doc.h"

/* The items before the splices, and where they are to be afterwards. The two may be one array. */
typedef struct splice_job {
    field_splicer *splicer;
    const change_record *record;
    const sheaf_field *field;
    size_t size;      /* of an item */
    size_t first;     /* the items before this one are in place already */
    const char *from; /* that item as it was */
    char *to;         /* item 0 */
    bool stays;       /* no item changes its place or its array, and only those that are replaced are logged */
} splice_job;

splice_outcome outcome_of_decoding(value_decoder *decoder, const cursor *in)
{
    bool ran_out_of_memory = decoder->ran_out_of_memory;
    decoder->ran_out_of_memory = false;
    if (ran_out_of_memory)
        return SPLICE_NO_MEMORY;
    return in->failed ? SPLICE_DAMAGED : SPLICE_MISFIT;
}

static value_list values_of(const field_splicer *splicer, const sheaf_field *field, const void *base)
{
    return splicer->checker ? sound_values(splicer->checker, field, base) : field_values(field, base);
}

static splice_outcome check_old_values(splice_job *job, value_list values)
{
    field_splicer *splicer = job->splicer;
    size_t index = 0;
    change_splice splice;
    EACH_SPLICE (splice, *job->record) {
        index += splice.gap;
        buffer_truncate(&splicer->scratch, 0);
        if (splice.counts[OLD_SIDE] > 0)
            encode_values(splicer->checker, &splicer->scratch, &job->field->type, values.items + index * job->size,
                          splice.counts[OLD_SIDE]);
        if (splicer->scratch.failed)
            return SPLICE_NO_MEMORY;
        if (!cursors_equal(cursor_over(&splicer->scratch), splice.values[OLD_SIDE]))
            return SPLICE_MISFIT;
        index += splice.counts[OLD_SIDE];
    }
    return SPLICE_DONE;
}

static bool shifts_items(const change_record *record, size_t *first)
{
    bool shifts = false;
    *first = SIZE_MAX;
    change_splice splice;
    EACH_SPLICE (splice, *record) {
        *first = *first == SIZE_MAX ? splice.gap : *first;
        shifts |= splice.counts[OLD_SIDE] != splice.counts[NEW_SIDE];
    }
    *first = MIN(*first, record->counts[OLD_SIDE]);
    return shifts;
}

static bool is_own_array(const field_splicer *splicer, const value_list *list, size_t count)
{
    return count <= list->capacity && hash_map_get(splicer->own_arrays, (uintptr_t)list->items) == list;
}

/* Its items are not filled. */
static bool give_new_array(field_splicer *splicer, const sheaf_field *field, value_list *list, size_t count)
{
    sheaf_doc *doc = splicer->decoder.store.doc;
    size_t capacity = MAX(count, list->count) + (count > list->count ? count / 2 : 0), size;
    if (__builtin_mul_overflow(capacity, field_item_size(field), &size))
        return false;
    char *items = doc_array_room(doc, size, type_value_alignment(&field->type));
    if (!items || !write_log_keep(&splicer->log, list, sizeof *list))
        return false;
    hash_map_remove(splicer->own_arrays, (uintptr_t)list->items, list);
    hash_map_add(doc_allocator(doc), splicer->own_arrays, (uintptr_t)items, list); /* or else it is copied again */
    *list = (value_list){items, count, capacity};
    return true;
}

/* So that a struct in it can be written to. */
static bool make_array_own(field_splicer *splicer, const sheaf_field *field, value_list *list)
{
    value_list before = *list;
    if (is_own_array(splicer, list, list->count))
        return true;
    if (!give_new_array(splicer, field, list, list->count))
        return false;
    memcpy(list->items, before.items, list->count * field_item_size(field));
    return true;
}

static bool make_room(splice_job *job, value_list *list, bool shifts)
{
    field_splicer *splicer = job->splicer;
    size_t count = job->record->counts[NEW_SIDE];
    job->from = list->items;
    if (!is_own_array(splicer, list, count)) {
        job->first = 0;
        if (!give_new_array(splicer, job->field, list, count))
            return false;
    } else if (shifts) {
        char *tail = list->items + job->first * job->size;
        job->from = write_log_keep(&splicer->log, tail, (list->count - job->first) * job->size);
        if (!job->from || !write_log_keep(&splicer->log, list, sizeof *list))
            return false;
        list->count = count;
    } else {
        job->stays = true;
    }
    job->to = list->items;
    return true;
}

static void move_items(const splice_job *job, const size_t indices[SIDES], size_t count)
{
    size_t in_place = indices[OLD_SIDE] < job->first ? job->first - indices[OLD_SIDE] : 0;
    if (!job->stays && count > in_place)
        memcpy(job->to + (indices[NEW_SIDE] + in_place) * job->size,
               job->from + (indices[OLD_SIDE] + in_place - job->first) * job->size, (count - in_place) * job->size);
}

/* An item that is replaced keeps what its struct does not declare, and in a new one that is zero. */
static splice_outcome replace_items(const splice_job *job, const size_t indices[SIDES], change_splice *splice)
{
    size_t count = splice->counts[NEW_SIDE], replaced = MIN(count, splice->counts[OLD_SIDE]);
    char *items = job->to + indices[NEW_SIDE] * job->size;
    if (job->stays && !write_log_keep(&job->splicer->log, items, count * job->size))
        return SPLICE_NO_MEMORY;
    move_items(job, indices, replaced);
    memset(items + replaced * job->size, 0, (count - replaced) * job->size);
    cursor *in = &splice->values[NEW_SIDE];
    if (!decode_values(&job->splicer->decoder, in, job->field, items, count))
        return outcome_of_decoding(&job->splicer->decoder, in);
    return in->left == 0 ? SPLICE_DONE : SPLICE_DAMAGED;
}

static splice_outcome write_items(const splice_job *job)
{
    size_t indices[SIDES] = {0};
    change_splice splice;
    EACH_SPLICE (splice, *job->record) {
        move_items(job, indices, splice.gap);
        for (int side = 0; side < SIDES; side++)
            indices[side] += splice.gap;
        splice_outcome outcome = replace_items(job, indices, &splice);
        if (outcome != SPLICE_DONE)
            return outcome;
        for (int side = 0; side < SIDES; side++)
            indices[side] += splice.counts[side];
    }
    move_items(job, indices, job->record->counts[OLD_SIDE] - indices[OLD_SIDE]);
    return SPLICE_DONE;
}

static splice_outcome splice_values(field_splicer *splicer, const change_record *record, const sheaf_field *field,
                                    void *base)
{
    value_list values = values_of(splicer, field, base);
    splice_job job = {splicer, record, field, field_item_size(field), .to = values.items};
    if (values.count != record->counts[OLD_SIDE])
        return SPLICE_MISFIT;
    splice_outcome outcome = splicer->checker ? check_old_values(&job, values) : SPLICE_DONE;
    if (outcome != SPLICE_DONE)
        return outcome;
    bool shifts = shifts_items(record, &job.first);
    if (field->type.form != SHEAF_FORM_LIST) {
        job.stays = true;
        return shifts ? SPLICE_DAMAGED : write_items(&job);
    }
    if (field_list(field, base)->count != values.count)
        return SPLICE_MISFIT; /* it has a flaw */
    return make_room(&job, field_list(field, base), shifts) ? write_items(&job) : SPLICE_NO_MEMORY;
}

splice_outcome splice_field(field_splicer *splicer, const change_record *record, const sheaf_field *field, void *base)
{
    const field_route *route = &record->route;
    sheaf_doc *doc = splicer->decoder.store.doc;
    if (field->type.items)
        doc->nested_lists.is_complete = false;
    for (size_t level = 0; level < route->depth; level++) {
        const sheaf_shape *shape = field->type.items;
        if (!shape || route->fields[level + 1] >= shape->field_count)
            return SPLICE_DAMAGED;
        if (route->items[level] >= values_of(splicer, field, base).count)
            return SPLICE_MISFIT;
        if (field->type.form == SHEAF_FORM_LIST && !make_array_own(splicer, field, field_list(field, base)))
            return SPLICE_NO_MEMORY;
        base = field_values(field, base).items + route->items[level] * shape->size;
        field = &shape->fields[route->fields[level + 1]];
    }
    return splice_values(splicer, record, field, base);
}
