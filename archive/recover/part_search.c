#include "archive/recover/part_search.h"

#include "archive/recover/blob_search.h"
#include "archive/recover/recovery.h"

enum {
    /* The most that Sheaf puts before objects.bin in a zip, beside the manifest: three headers and a media type. A
     * document that is attached to another lies behind more than that. */
    ZIP_LEAD_IN = 400,

    /* Parts may lie in each other, where a field holds a document. Only forged feet make it read more often. */
    MOST_READINGS = 8,
    LIST_PIECE = 256
};

/* ---- Finding ---- */

/* False also if no foot is there. */
static bool read_foot(part_search *search, uint64_t offset, found_part *part, sheaf_error **error)
{
    uint8_t bytes[LONGEST_FOOT_START];
    size_t size = sizeof bytes;
    if (!blob_read_up_to(search->bytes, offset, bytes, &size, error))
        return false;
    cursor in = {bytes, .left = size};
    part_foot foot = foot_start_get(&in);
    uint64_t list_offset = offset + (size - in.left), room = blob_size(search->bytes) - list_offset;
    if (in.failed || foot.size > offset || foot.offset > INT64_MAX || foot.count > RUN_LENGTH ||
        foot.first >= UINT32_MAX || foot.listed > foot.number || foot.listed >= room / sizeof(uint32_t))
        return false;
    part_place place = {offset - foot.size, list_offset + (foot.listed + 1) * sizeof(uint32_t),
                        .seed = (uint32_t)foot.first};
    *part = (found_part){foot, place, .list_offset = list_offset};
    return blob_read_unchecked(search->bytes, place.end - sizeof place.checksum, &part->place.checksum,
                               sizeof place.checksum, error);
}

static bool is_whole(frame_reader *frames, found_part *part)
{
    if (!frame_begin_part(frames, &part->place) || !frame_skip_rest(frames, &part->content_size))
        return false;
    bool ends_at_foot = frame_rest_of_part(frames, &part->place).offset == part->place.offset + part->foot.size;
    return ends_at_foot && frame_finish_part(frames, part->place.checksum);
}

/* Any parts that were found inside it are only values of its fields. */
static bool add_part(part_search *search, const found_part *part, sheaf_error **error)
{
    while (search->parts.count > 0 && search->parts.items[search->parts.count - 1].place.end > part->place.offset)
        search->parts.count--;
    return VECTOR_PUSH(search->allocator, search->parts, *part) || fail_memory(error);
}

static bool find_parts(part_search *search, blob_search *markers, frame_reader *frames, sheaf_error **error)
{
    uint64_t size = blob_size(search->bytes), bytes_read = 0;
    for (uint64_t offset = 0; bytes_read / MOST_READINGS <= size + FRAME_LIMIT; offset++) {
        if (!blob_search_next(markers, FOOT_MARKER, FOOT_MARKER_SIZE, &offset, error))
            return false;
        if (offset == size)
            break;
        found_part part;
        bool is_found = false;
        if (read_foot(search, offset, &part, &frames->error)) {
            is_found = is_whole(frames, &part);
            bytes_read += frames->offset - part.place.offset;
        }
        sheaf_error *cause = frames->error;
        frames->error = NULL;
        if (!get_past_damage(cause, error) || (is_found && !add_part(search, &part, error)))
            return false;
    }
    return true;
}

/* ---- Choosing ---- */

/* Where the file that the part belongs to would start. Bytes that were taken out before the part bring that forward. */
static int64_t origin_of(const found_part *part)
{
    return (int64_t)part->place.offset - (int64_t)part->foot.offset;
}

static uint64_t key_of(uint64_t number, uint32_t checksum)
{
    return number << 32 | checksum;
}

/* An attached copy of the document may begin with the same parts, but its file begins after ours. */
static bool link_part(part_search *search, found_part *part, const found_part *earlier)
{
    if (!earlier || earlier->foot.manifest_tag != part->foot.manifest_tag ||
        (int64_t)earlier->place.offset < origin_of(part))
        return true;
    part->link_count++;
    part->weight = MAX(part->weight, earlier->weight);
    part->is_at_home |= earlier->is_at_home;
    return VECTOR_PUSH(search->allocator, search->links, (size_t)(earlier - search->parts.items));
}

/* `earlier` has the parts before it, by key_of. */
static bool link_listed(part_search *search, found_part *part, const hash_map *earlier, sheaf_error **error)
{
    uint32_t listed[LIST_PIECE];
    part->first_link = search->links.count;
    for (uint64_t i = 0; i < part->foot.listed; i++) {
        size_t size = (size_t)MIN(part->foot.listed - i, LIST_PIECE) * sizeof *listed;
        if (i % LIST_PIECE == 0 &&
            !blob_read_unchecked(search->bytes, part->list_offset + i * sizeof *listed, listed, size, error))
            return false;
        uint64_t key = key_of(part->foot.number - part->foot.listed + i, listed[i % LIST_PIECE]);
        if (!link_part(search, part, hash_map_get(earlier, key)))
            return fail_memory(error);
    }
    part->weight += part->foot.count + 1;
    return true;
}

static bool index_copies(part_search *search)
{
    EACH (part, search->parts) {
        bool is_copy = part->foot.count == 0 && part->foot.first == PART_OF_MANIFEST;
        if (is_copy && !hash_map_get(&search->copies, part->foot.manifest_tag) &&
            !hash_map_add(search->allocator, &search->copies, part->foot.manifest_tag, part))
            return false;
    }
    return true;
}

/* 0 if it is not known. */
static uint64_t size_of_manifest(const part_search *search, const manifest_tags *tags, const found_part *part)
{
    uint32_t tag = part->foot.manifest_tag;
    const found_part *copy = hash_map_get(&search->copies, tag);
    if (copy)
        return copy->content_size;
    return tags && (tag == tags->as_found || tag == tags->as_written) ? tags->size : 0;
}

/* The first part whose file starts early enough tells where objects.bin does. */
static void mark_parts_at_home(part_search *search, const manifest_tags *tags)
{
    const found_part *first = NULL;
    EACH (part, search->parts) {
        uint64_t latest = search->start;
        if (!search->is_start_certain)
            latest = MAX(latest, ZIP_LEAD_IN + size_of_manifest(search, tags, part));
        if (!first && origin_of(part) <= (int64_t)latest)
            first = part;
        part->is_at_home = first && (origin_of(part) == origin_of(first) || origin_of(part) == (int64_t)search->start);
    }
}

static bool link_parts(part_search *search, hash_map *earlier, sheaf_error **error)
{
    EACH (part, search->parts) {
        if (!link_listed(search, part, earlier, error))
            return false;
        uint64_t key = key_of(part->foot.number, part->place.checksum);
        const found_part *twin = hash_map_get(earlier, key);
        if (twin)
            hash_map_remove(earlier, key, twin);
        if (!hash_map_add(search->allocator, earlier, key, part))
            return fail_memory(error);
    }
    return true;
}

static found_part *trust_heaviest(part_search *search, const manifest_tags *tags)
{
    found_part *last = NULL;
    EACH (part, search->parts)
        if (part->is_at_home && size_of_manifest(search, tags, part) > 0 && (!last || part->weight >= last->weight))
            last = part;
    if (last)
        last->is_trusted = true;
    for (size_t i = search->parts.count; i-- > 0;) {
        const found_part *part = &search->parts.items[i];
        for (size_t link = 0; part->is_trusted && link < part->link_count; link++)
            search->parts.items[search->links.items[part->first_link + link]].is_trusted = true;
    }
    return last;
}

bool part_search_run(part_search *search, const manifest_tags *tags, const found_part **last, sheaf_error **error)
{
    blob_search markers = {search->allocator, .blob = search->bytes};
    frame_reader frames = {search->allocator, search->bytes, .is_peeking = true, .has_feet = true};
    bool ok = find_parts(search, &markers, &frames, error);
    frame_reader_free(&frames);
    memory_free(search->allocator, markers.window);
    if (!ok)
        return false;
    if (!index_copies(search))
        return fail_memory(error);
    mark_parts_at_home(search, tags);
    hash_map earlier = {0};
    ok = link_parts(search, &earlier, error);
    hash_map_free(search->allocator, &earlier);
    *last = ok ? trust_heaviest(search, tags) : NULL;
    return ok;
}

void part_search_free(part_search *search)
{
    memory_free(search->allocator, search->parts.items);
    memory_free(search->allocator, search->links.items);
    hash_map_free(search->allocator, &search->copies);
}
