#include "archive/recover/binary_salvage.h"

#include "archive/binary/part_table.h"
#include "archive/container/entry_names.h"
#include "archive/recover/part_search.h"
#include "archive/xml/manifest_xml.h"
#include "archive/xml/xml_in.h"
#include "base/digest.h"

#include <inttypes.h>
#include <stdlib.h>

/* Far from any that an attachment's file may be named for. */
#define FIRST_NEW_ID ((uint64_t)1 << 62)

enum {
    /* A batch whose checksums are right fails only if format 1 has left its end in doubt, or it was made wrongly. */
    MOST_ATTEMPTS = 4
};

typedef struct binary_salvage {
    doc_recovery *recovery;
    const objects_place *place;
    shared_blob *file;        /* objects.bin, as far as its place is known */
    sheaf_manifest *manifest; /* or NULL */
    sheaf_error *refusal;     /* of a manifest.xml that is too new or too large, unless damage makes it seem so */
    part_table table;
} binary_salvage;

static bool fail_nothing_left(const char *why, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_DAMAGED, "no object can be recovered: %s", why);
}

static sheaf_manifest *manifest_within_limits(const doc_recovery *recovery, shared_blob *xml, sheaf_error **error)
{
    if (blob_size(xml) > recovery->limits->manifest) {
        fail(error, SHEAF_ERROR_LIMIT, "its manifest is past the limit of %" PRIu64 " bytes (`limits.manifest`)",
             recovery->limits->manifest);
        return NULL;
    }
    size_t size = (size_t)blob_size(xml);
    char *bytes = memory_raw(recovery->allocator, size, 1);
    sheaf_manifest *manifest = NULL;
    if (!bytes)
        fail_memory(error);
    else if (blob_read(xml, 0, bytes, size, error))
        manifest = manifest_parse(recovery->allocator, recovery->limits, bytes, size, error);
    memory_free(recovery->allocator, bytes);
    uint64_t count;
    if (manifest && count_stored_objects(recovery->runtime, manifest, &count, error))
        return manifest;
    sheaf_manifest_free(manifest);
    return NULL;
}

/* Leaves `manifest` NULL if the copy has to serve. */
static bool parse_manifest(binary_salvage *salvage, shared_blob *xml, sheaf_error **error)
{
    if (!xml || blob_size(xml) == 0)
        return true;
    sheaf_error *cause = NULL;
    salvage->manifest = manifest_within_limits(salvage->recovery, xml, &cause);
    if (sheaf_error_code(cause) == SHEAF_ERROR_NEWER_FORMAT || sheaf_error_code(cause) == SHEAF_ERROR_LIMIT) {
        salvage->refusal = cause;
        return true;
    }
    if (cause && strstr(sheaf_error_message(cause), XML_CONFLICT))
        NOTE_LOSS(salvage->recovery, ENTRY_MANIFEST, 0,
                  ENTRY_MANIFEST " has a conflict from a merge. " ENTRY_OBJECTS " has the objects of one side only.");
    return get_past_damage(cause, error);
}

static bool read_by_table(binary_salvage *salvage, shared_blob *bytes, sheaf_error **error)
{
    doc_recovery *recovery = salvage->recovery;
    const sheaf_manifest *manifest = salvage->manifest;
    if (!recovery_start_over(recovery, error))
        return false;
    object_layout **layouts = memory_raw(recovery->allocator, manifest->uses.count, sizeof *layouts);
    if (!layouts)
        return fail_memory(error);
    bool ok = true;
    for (size_t i = 0; ok && i < manifest->uses.count; i++)
        ok = (layouts[i] = layout_bare(recovery->doc, manifest->uses.items[i].shape, error)) != NULL;
    size_t refused;
    if (ok)
        ok = binary_read_parts(recovery->doc, &(binary_source){bytes, manifest, layouts, recovery->reporter, NULL},
                               &salvage->table, &refused, error);
    memory_free(recovery->allocator, layouts);
    return ok;
}

static void clear_table(binary_salvage *salvage)
{
    memory_free(salvage->recovery->allocator, salvage->table.batches.items);
    salvage->table = (part_table){.root = UNKNOWN_ROOT};
}

/* ---- What is lost ---- */

static size_t count_lost_batches(const part_table *table)
{
    size_t count = 0;
    EACH (batch, table->batches)
        count += batch->is_lost;
    return count;
}

/* Each attempt marks the batch that it fails at. */
static bool read_despite_failures(binary_salvage *salvage, shared_blob *bytes, sheaf_error **error)
{
    for (unsigned attempt = 1;; attempt++) {
        size_t lost = count_lost_batches(&salvage->table);
        if (lost == salvage->table.batches.count)
            return fail_nothing_left("all parts of " ENTRY_OBJECTS " are damaged", error);
        sheaf_error *cause = NULL;
        if (read_by_table(salvage, bytes, &cause))
            return true;
        if (attempt == MOST_ATTEMPTS || count_lost_batches(&salvage->table) == lost)
            return fail_with(error, cause);
        if (!get_past_damage(cause, error))
            return false;
    }
}

/* Their ids were stored with them. */
static void note_lost_objects(binary_salvage *salvage)
{
    const part_table *table = &salvage->table;
    uint64_t lost = 0;
    EACH (batch, table->batches) {
        lost += batch->is_lost ? batch->count : 0;
        bool ends_shape =
            batch + 1 == table->batches.items + table->batches.count || batch[1].shape_index != batch->shape_index;
        if (!ends_shape || lost == 0)
            continue;
        const shape_use *use = &salvage->manifest->uses.items[batch->shape_index];
        const char *name = sheaf_shape_name(use->shape);
        if (use->count == 1)
            NOTE_LOSS(salvage->recovery, name, 0, "The one object of class %s is lost.", name);
        else
            NOTE_LOSS(salvage->recovery, name, 0, "Of the %" PRIu64 " objects of class %s, %" PRIu64 " %s lost.",
                      use->count, name, lost, lost == 1 ? "is" : "are");
        lost = 0;
    }
}

/* ---- Format 1, in which only the trailer says where a part lies ---- */

/* Takes the frames that are right for a part, and stores where they end. */
static bool find_end_of_part(frame_reader *frames, part_place *place, uint64_t *end, sheaf_error **error)
{
    bool ok = frame_begin_part(frames, place);
    *end = place->offset;
    while (ok && !frame_is_at_end(frames) && frame_skip(frames))
        *end = frame_rest_of_part(frames, place).offset;
    sheaf_error *cause = frames->error;
    frames->error = NULL;
    return get_past_damage(cause, error);
}

static bool check_listed_parts(binary_salvage *salvage, frame_reader *frames, sheaf_error **error)
{
    uint64_t end;
    if (!find_end_of_part(frames, &salvage->table.ids, &end, error))
        return false;
    salvage->table.first_id = end == salvage->table.ids.end ? 0 : FIRST_NEW_ID;
    EACH (batch, salvage->table.batches) {
        if (!find_end_of_part(frames, &batch->place, &end, error))
            return false;
        batch->is_lost = end != batch->place.end;
    }
    return true;
}

/* From the start, up to the first damage. Only decoding shows whether the last part that is met is whole. */
static bool walk_parts(binary_salvage *salvage, frame_reader *frames, sheaf_error **error)
{
    part_table *table = &salvage->table;
    uint64_t size = blob_size(salvage->file), end;
    table->ids = (part_place){MIN(MAGIC_SIZE, size), .end = size};
    if (!find_end_of_part(frames, &table->ids, &end, error))
        return false;
    table->ids.end = end;
    EACH (batch, table->batches) {
        batch->place.offset = end;
        batch->place.end = size;
        if (!find_end_of_part(frames, &batch->place, &end, error))
            return false;
        batch->place.end = end;
        batch->is_lost =
            end == batch->place.offset && salvage->manifest->uses.items[batch->shape_index].shape->field_count > 0;
    }
    return true;
}

static bool find_parts_1(binary_salvage *salvage, frame_reader *frames, sheaf_error **error)
{
    doc_recovery *recovery = salvage->recovery;
    sheaf_error *cause = NULL;
    bool is_ours;
    if (part_table_read_1(recovery->runtime, salvage->file, salvage->manifest, &salvage->table, &is_ours, &cause))
        return check_listed_parts(salvage, frames, error);
    if (!is_ours)
        return fail_with(error, cause);
    if (!get_past_damage(cause, error))
        return false;
    clear_table(salvage);
    return part_table_of_format_1(recovery->allocator, salvage->manifest, &salvage->table, error) &&
           walk_parts(salvage, frames, error);
}

static bool salvage_format_1(binary_salvage *salvage, sheaf_error **error)
{
    frame_reader frames = {salvage->recovery->allocator, salvage->file, .is_peeking = true};
    bool ok = find_parts_1(salvage, &frames, error);
    frame_reader_free(&frames);
    if (!ok || !read_despite_failures(salvage, salvage->file, error))
        return false;
    NOTE_DAMAGE(salvage->recovery, ENTRY_OBJECTS, ENTRY_OBJECTS " is damaged.");
    if (salvage->table.first_id)
        NOTE_LOSS(salvage->recovery, ENTRY_OBJECTS, 0, "The ids of the objects are lost, and all have new ones.");
    return true;
}

/* ---- Format 2 ---- */

static int by_first(const void *one, const void *other)
{
    const stored_batch *a = one, *b = other;
    return (a->first > b->first) - (a->first < b->first);
}

/* Lists the batches that were found, by their first objects, and lost ones for all that lies between. A spare part
 * has the same first as its original, and serves only if that is missing. */
static bool fill_gaps(binary_salvage *salvage, const part_table *found)
{
    const sheaf_allocator *allocator = salvage->recovery->allocator;
    uint32_t first = 0;
    size_t next = 0;
    for (uint32_t shape_index = 0; shape_index < salvage->manifest->uses.count; shape_index++) {
        uint32_t end = first + (uint32_t)salvage->manifest->uses.items[shape_index].count;
        while (first < end) {
            while (next < found->batches.count && found->batches.items[next].first < first)
                next++;
            const stored_batch *candidate = next < found->batches.count ? &found->batches.items[next] : NULL;
            stored_batch batch = {.first = first, .count = end - first, .is_lost = true};
            if (candidate && candidate->first == first && candidate->count <= batch.count)
                batch = *candidate;
            else if (candidate && candidate->first > first)
                batch.count = MIN(batch.count, candidate->first - first);
            batch.shape_index = shape_index;
            if (!VECTOR_PUSH(allocator, salvage->table.batches, batch))
                return false;
            first += batch.count;
        }
    }
    return true;
}

static bool list_trusted(binary_salvage *salvage, const part_search *search, sheaf_error **error)
{
    part_table found = {0};
    bool ok = VECTOR_RESERVE(search->allocator, found.batches, search->parts.count);
    for (const found_part *part = search->parts.items; ok && part < search->parts.items + search->parts.count; part++)
        if (part->is_trusted && part->foot.count > 0)
            found.batches.items[found.batches.count++] =
                (stored_batch){part->place, .first = (uint32_t)part->foot.first, .count = (uint32_t)part->foot.count,
                               .starts_with_ids = true};
    if (found.batches.count > 1)
        qsort(found.batches.items, found.batches.count, sizeof *found.batches.items, by_first);
    if (ok)
        ok = fill_gaps(salvage, &found);
    memory_free(search->allocator, found.batches.items);
    return ok || fail_memory(error);
}

static bool find_tags(const binary_salvage *salvage, manifest_tags *tags, sheaf_error **error)
{
    buffer xml = {.allocator = salvage->recovery->allocator};
    manifest_print(salvage->manifest, &xml);
    bool ok = !xml.failed || fail_memory(error);
    if (ok)
        *tags = (manifest_tags){(uint32_t)salvage->manifest->checksum,
                                (uint32_t)checksum_of_memory(xml.bytes, xml.size), xml.size};
    buffer_free(&xml);
    return ok;
}

static bool take_copy_of_manifest(binary_salvage *salvage, const part_search *search, uint32_t tag, sheaf_error **error)
{
    const found_part *copy = hash_map_get(&search->copies, tag);
    NOTE_DAMAGE(salvage->recovery, ENTRY_MANIFEST,
                ENTRY_MANIFEST " is %s. The copy in " ENTRY_OBJECTS " serves instead.",
                salvage->manifest ? "from another save, or altered" : "missing or damaged");
    sheaf_manifest_free(salvage->manifest);
    salvage->manifest = manifest_copy_read(salvage->recovery->runtime, search->bytes, &copy->place, error);
    if (!salvage->manifest)
        return false;
    return salvage->manifest->format > 1 || FAIL_DAMAGED(error, "its copy of the manifest is of another format");
}

static bool search_and_read(binary_salvage *salvage, part_search *search, sheaf_error **error)
{
    manifest_tags tags = {0};
    bool has_tags = salvage->manifest && salvage->manifest->format > 1;
    const found_part *last;
    if ((has_tags && !find_tags(salvage, &tags, error)) ||
        !part_search_run(search, has_tags ? &tags : NULL, &last, error))
        return false;
    if (!last && salvage->manifest && !has_tags)
        return salvage_format_1(salvage, error);
    if (!last)
        return fail_nothing_left(salvage->manifest ? "no part of " ENTRY_OBJECTS " that goes with the manifest is whole"
                                                   : "neither the manifest nor its copy is whole",
                                 error);
    uint32_t tag = last->foot.manifest_tag;
    if (has_tags && (tag == tags.as_found || tag == tags.as_written))
        NOTE_DAMAGE(salvage->recovery, ENTRY_OBJECTS, ENTRY_OBJECTS " is damaged.");
    else if (!take_copy_of_manifest(salvage, search, tag, error))
        return false;
    uint64_t count;
    salvage->table.root = last->foot.root;
    return count_stored_objects(salvage->recovery->runtime, salvage->manifest, &count, error) &&
           list_trusted(salvage, search, error) && read_despite_failures(salvage, search->bytes, error);
}

static bool read_objects(binary_salvage *salvage, sheaf_error **error)
{
    doc_recovery *recovery = salvage->recovery;
    const objects_place *place = salvage->place;
    sheaf_error *cause = NULL;
    if (salvage->manifest && place->is_start_certain &&
        part_table_read(recovery->runtime, salvage->file, salvage->manifest, &salvage->table, &cause) &&
        read_by_table(salvage, salvage->file, &cause))
        return true;
    if (!get_past_damage(cause, error))
        return false;
    clear_table(salvage);
    part_search search = {recovery->allocator, place->bytes, place->start, .is_start_certain = place->is_start_certain};
    bool ok = search_and_read(salvage, &search, error);
    part_search_free(&search);
    if (ok)
        note_lost_objects(salvage);
    return ok;
}

bool salvage_binary(doc_recovery *recovery, const objects_place *place, shared_blob *manifest_xml, sheaf_error **error)
{
    if (!place->bytes)
        return fail_nothing_left("it lacks " ENTRY_OBJECTS, error);
    binary_salvage salvage = {recovery, place,
                              .file = blob_range(place->bytes, place->start, place->end - place->start, error)};
    if (!salvage.file)
        return false;
    sheaf_error *cause = NULL;
    bool ok = parse_manifest(&salvage, manifest_xml, &cause) && read_objects(&salvage, &cause);
    if (salvage.refusal && is_damage(cause)) {
        sheaf_error_free(cause);
        cause = salvage.refusal;
    } else {
        sheaf_error_free(salvage.refusal);
    }
    clear_table(&salvage);
    sheaf_manifest_free(salvage.manifest);
    blob_unref(salvage.file);
    return ok || fail_with(error, cause);
}
