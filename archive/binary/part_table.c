#include "archive/binary/part_table.h"

#include "archive/binary/frames/part_foot.h"
#include "archive/xml/manifest_xml.h"
#include "base/digest.h"

#include <inttypes.h>

#define END_IS_ALTERED "its end is missing or altered"

typedef struct table_reader {
    sheaf_runtime *runtime;
    const sheaf_allocator *allocator;
    shared_blob *file;
    const sheaf_manifest *manifest;
    part_table *table;
    uint8_t *trailer;         /* all its bytes */
    bool is_of_other_objects; /* a whole trailer of format 1 says so of the manifest */
} table_reader;

static uint64_t most_objects(sheaf_runtime *runtime)
{
    return MIN(runtime_limits(runtime)->objects, UINT32_MAX - 1);
}

bool count_stored_objects(sheaf_runtime *runtime, const sheaf_manifest *manifest, uint64_t *count, sheaf_error **error)
{
    uint64_t limit = most_objects(runtime);
    *count = 0;
    EACH (use, manifest->uses) {
        if (use->count > limit - *count)
            return fail(error, SHEAF_ERROR_LIMIT,
                        "it has more objects than the limit of %" PRIu64 " (`limits.objects`)", limit);
        *count += use->count;
    }
    return true;
}

static bool fail_other_objects(sheaf_error **error)
{
    return FAIL_DAMAGED(error, "the manifest describes other objects than it holds");
}

static bool fail_other_save(sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_DAMAGED,
                "manifest.xml and objects.bin are from different saves, or the manifest was edited");
}

static bool fail_sizes(sheaf_error **error)
{
    return FAIL_DAMAGED(error, "its parts do not add up to its size");
}

static bool fetch_trailer(table_reader *reader, size_t size, sheaf_error **error)
{
    reader->trailer = memory_raw(reader->allocator, size, 1);
    if (!reader->trailer)
        return fail_memory(error);
    return blob_read_unchecked(reader->file, blob_size(reader->file) - size, reader->trailer, size, error);
}

/* ---- Format 1 ---- */

/* It follows the size of each part, as a uint64. */
typedef struct trailer_end_1 {
    uint64_t root, nominal_size;
    uint32_t structure; /* see structure_crc */
    uint32_t crc;       /* of the sizes and the above */
} trailer_end_1;

/* Adds a shape's count and its fields' types. */
static uint32_t structure_crc(uint32_t crc, const sheaf_shape *shape, uint64_t count)
{
    const uint64_t sizes[] = {count, shape->field_count};
    crc = libdeflate_crc32(crc, sizes, sizeof sizes);
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        const uint32_t traits[] = {field->type.base, field->type.form, field->type.length};
        crc = libdeflate_crc32(crc, traits, sizeof traits);
        if (field->type.rank > 1)
            crc = libdeflate_crc32(crc, field->type.extents, field->type.rank * sizeof *field->type.extents);
        if (field->type.items)
            crc = structure_crc(crc, field->type.items, 0);
    }
    return crc;
}

bool part_table_of_format_1(const sheaf_allocator *allocator, const sheaf_manifest *manifest, part_table *table,
                            sheaf_error **error)
{
    stored_batch batch = {0};
    EACH (use, manifest->uses) {
        for (uint64_t left = use->count; left > 0; left -= batch.count) {
            batch.first += batch.count;
            batch.count = (uint32_t)MIN(left, RUN_LENGTH);
            batch.place.seed++;
            if (!VECTOR_PUSH(allocator, table->batches, batch))
                return fail_memory(error);
        }
        batch.shape_index++;
    }
    return true;
}

static bool place_parts_1(table_reader *reader, uint64_t trailer_offset, sheaf_error **error)
{
    part_table *table = reader->table;
    uint64_t end = MAGIC_SIZE;
    for (size_t i = 0; i <= table->batches.count; i++) {
        uint64_t size;
        memcpy(&size, reader->trailer + i * sizeof size, sizeof size);
        if (size > trailer_offset - end)
            return fail_sizes(error);
        part_place *place = i == 0 ? &table->ids : &table->batches.items[i - 1].place;
        place->offset = end;
        place->end = end += size;
    }
    return end == trailer_offset || fail_sizes(error);
}

static bool read_trailer_1(table_reader *reader, sheaf_error **error)
{
    part_table *table = reader->table;
    if (!part_table_of_format_1(reader->allocator, reader->manifest, table, error))
        return false;
    trailer_end_1 end;
    size_t size = (table->batches.count + 1) * sizeof(uint64_t) + sizeof end;
    if (blob_size(reader->file) < MAGIC_SIZE + size)
        return FAIL_DAMAGED(error, "it is too short for the objects that the manifest counts");
    if (!fetch_trailer(reader, size, error))
        return false;
    memcpy(&end, reader->trailer + size - sizeof end, sizeof end);
    if (libdeflate_crc32(0, reader->trailer, size - sizeof end.crc) != end.crc)
        return FAIL_DAMAGED(error, END_IS_ALTERED ", or the manifest's counts are not its own");
    table->root = end.root;
    table->nominal_size = end.nominal_size;
    uint32_t structure = 0;
    EACH (use, reader->manifest->uses)
        structure = structure_crc(structure, use->shape, use->count);
    reader->is_of_other_objects = structure != end.structure;
    if (reader->is_of_other_objects)
        return fail_other_objects(error);
    return place_parts_1(reader, blob_size(reader->file) - size, error);
}

bool part_table_read_1(sheaf_runtime *runtime, shared_blob *objects, const sheaf_manifest *manifest, part_table *table,
                       bool *is_ours, sheaf_error **error)
{
    uint64_t count;
    table_reader reader = {runtime, runtime_allocator(runtime), objects, manifest, .table = table};
    *is_ours = false;
    if (!count_stored_objects(runtime, manifest, &count, error))
        return false;
    bool ok = read_trailer_1(&reader, error);
    memory_free(reader.allocator, reader.trailer);
    *is_ours = !reader.is_of_other_objects;
    return ok;
}

/* ---- The copy of the manifest ---- */

static bool read_copy(frame_reader *frames, const part_place *place, uint64_t limit, buffer *xml)
{
    if (!frame_begin_part(frames, place))
        return false;
    while (!frame_is_at_end(frames)) {
        const uint8_t *bytes = frame_take(frames, 1);
        if (!bytes)
            return false;
        size_t size = 1 + frames->left;
        frame_take(frames, size - 1);
        if (size > limit - xml->size)
            return fail(&frames->error, SHEAF_ERROR_LIMIT,
                        "its manifest is past the limit of %" PRIu64 " bytes (`limits.manifest`)", limit);
        buffer_add(xml, bytes, size);
        if (xml->failed)
            return fail_memory(&frames->error);
    }
    return frame_finish_part(frames, place->checksum);
}

sheaf_manifest *manifest_copy_read(sheaf_runtime *runtime, shared_blob *objects, const part_place *place,
                                   sheaf_error **error)
{
    const sheaf_allocator *allocator = runtime_allocator(runtime);
    const sheaf_limits *limits = runtime_limits(runtime);
    frame_reader frames = {allocator, objects, .has_feet = true};
    buffer xml = {.allocator = allocator};
    sheaf_manifest *manifest = NULL;
    if (read_copy(&frames, place, limits->manifest, &xml))
        manifest = manifest_parse(allocator, limits, buffer_text(&xml), xml.size, error);
    else
        fail_with(error, frames.error);
    frame_reader_free(&frames);
    buffer_free(&xml);
    return manifest;
}

/* A checkout or an editor may have respelt manifest.xml. It is still of this save if it says what the copy says. */
static bool compare_with_copy(table_reader *reader, const part_place *place, sheaf_error **error)
{
    sheaf_manifest *copy = manifest_copy_read(reader->runtime, reader->file, place, error);
    if (!copy)
        return false;
    buffer ours = {.allocator = reader->allocator}, theirs = ours;
    manifest_print(reader->manifest, &ours);
    manifest_print(copy, &theirs);
    bool ok = true;
    if (ours.failed || theirs.failed)
        ok = fail_memory(error);
    else if (strcmp(buffer_text(&ours), buffer_text(&theirs)) != 0)
        ok = fail_other_save(error);
    buffer_free(&ours);
    buffer_free(&theirs);
    sheaf_manifest_free(copy);
    return ok;
}

/* ---- Format 2 ---- */

/* Gives each batch its shape. */
static bool match_shapes(table_reader *reader, sheaf_error **error)
{
    const shape_use *uses = reader->manifest->uses.items;
    uint32_t shape_index = 0;
    uint64_t in_shape = 0;
    EACH (batch, reader->table->batches) {
        if (shape_index == reader->manifest->uses.count || batch->count > uses[shape_index].count - in_shape)
            return fail_other_objects(error);
        batch->shape_index = shape_index;
        in_shape += batch->count;
        if (in_shape == uses[shape_index].count) {
            shape_index++;
            in_shape = 0;
        }
    }
    return shape_index == reader->manifest->uses.count || fail_other_objects(error);
}

/* Of a part that only recovery reads. Its user should learn of damage there while the rest is still sound. */
static bool check_spare_part(frame_reader *frames, const part_place *place)
{
    uint64_t size = 0;
    if (frame_begin_part(frames, place) && frame_skip_rest(frames, &size) && frame_finish_part(frames, place->checksum))
        return true;
    sheaf_error *cause = frames->error;
    if (sheaf_error_code(cause) != SHEAF_ERROR_DAMAGED)
        return false;
    frames->error = NULL;
    fail(&frames->error, SHEAF_ERROR_DAMAGED, "%s, where it stores spare copies and no object",
         sheaf_error_message(cause));
    sheaf_error_free(cause);
    return false;
}

/* Leaves the last part in `*place`. */
static bool read_rows(table_reader *reader, cursor *in, uint64_t trailer_offset, frame_reader *frames,
                      part_place *place)
{
    part_table *table = reader->table;
    uint64_t first = 0;
    bool is_spare = false;
    *place = (part_place){.end = MAGIC_SIZE};
    while (in->left > 0) {
        uint64_t size = cursor_varint(in), count = cursor_varint(in);
        is_spare |= count == 0;
        uint64_t seed = is_spare ? cursor_varint(in) : first;
        uint32_t checksum = (uint32_t)cursor_number(in, sizeof checksum);
        if (in->failed || size < SHORTEST_FOOT || size > trailer_offset - place->end || count > RUN_LENGTH)
            return fail_sizes(&frames->error);
        *place = (part_place){place->end, place->end + size, (uint32_t)seed, .checksum = checksum};
        if (is_spare) {
            if (!check_spare_part(frames, place))
                return false;
            continue;
        }
        if (count > most_objects(reader->runtime) - first)
            return fail_other_save(&frames->error);
        stored_batch batch = {*place, .first = (uint32_t)first, .count = (uint32_t)count, .starts_with_ids = true};
        if (!VECTOR_PUSH(reader->allocator, table->batches, batch))
            return fail_memory(&frames->error);
        first += count;
    }
    return (is_spare && place->end == trailer_offset) || fail_sizes(&frames->error);
}

static bool read_trailer(table_reader *reader, sheaf_error **error)
{
    trailer_end end;
    uint64_t room = blob_size(reader->file) - MAGIC_SIZE;
    if (room < sizeof end)
        return FAIL_DAMAGED(error, END_IS_ALTERED);
    if (!blob_read_unchecked(reader->file, blob_size(reader->file) - sizeof end, &end, sizeof end, error))
        return false;
    /* Each object may have a part and a spare one. */
    if (end.size > room - sizeof end || end.size > (2 * most_objects(reader->runtime) + 4) * LONGEST_ROW)
        return FAIL_DAMAGED(error, END_IS_ALTERED);
    size_t size = (size_t)end.size + sizeof end;
    if (!fetch_trailer(reader, size, error))
        return false;
    if (checksum_of_memory(reader->trailer, size - sizeof end.checksum) != end.checksum)
        return FAIL_DAMAGED(error, END_IS_ALTERED);

    cursor in = {reader->trailer, .left = (size_t)end.size};
    reader->table->root = cursor_varint(&in);
    reader->table->nominal_size = cursor_varint(&in);
    frame_reader frames = {reader->allocator, reader->file, .has_feet = true};
    part_place last;
    bool ok = read_rows(reader, &in, blob_size(reader->file) - size, &frames, &last);
    frame_reader_free(&frames);
    if (!ok)
        return fail_with(error, frames.error);
    if (end.manifest_checksum != reader->manifest->checksum && !compare_with_copy(reader, &last, error))
        return false;
    return match_shapes(reader, error);
}

/* 0 if it has neither magic. */
static bool read_format(shared_blob *file, unsigned *format, sheaf_error **error)
{
    char magic[MAGIC_SIZE] = "";
    if (blob_size(file) >= MAGIC_SIZE && !blob_read_unchecked(file, 0, magic, sizeof magic, error))
        return false;
    if (memcmp(magic, BINARY_MAGIC, sizeof magic) == 0)
        *format = 2;
    else
        *format = memcmp(magic, BINARY_MAGIC_1, sizeof magic) == 0;
    return true;
}

bool part_table_read(sheaf_runtime *runtime, shared_blob *objects, const sheaf_manifest *manifest, part_table *table,
                     sheaf_error **error)
{
    uint64_t count;
    unsigned format;
    if (!count_stored_objects(runtime, manifest, &count, error) || !read_format(objects, &format, error))
        return false;
    if (format == 0)
        return FAIL_DAMAGED(error, "it does not begin as it should");
    if (format != manifest->format)
        return fail_other_save(error);
    table_reader reader = {runtime, runtime_allocator(runtime), objects, manifest, .table = table};
    bool ok = format == 1 ? read_trailer_1(&reader, error) : read_trailer(&reader, error);
    memory_free(reader.allocator, reader.trailer);
    if (ok && (table->root >= count || table->nominal_size == 0))
        return fail_other_objects(error);
    return ok;
}

bool binary_fingerprint(shared_blob *objects, uint64_t *fingerprint, sheaf_error **error)
{
    unsigned format;
    if (!read_format(objects, &format, error))
        return false;
    if (format == 2)
        return blob_read_unchecked(objects, blob_size(objects) - sizeof *fingerprint, fingerprint, sizeof *fingerprint,
                                   error);
    content_digest digest;
    if (!digest_of_blob(objects, &digest, NULL, error))
        return false;
    *fingerprint = digest_number(digest);
    return true;
}
