#include "object/changes/change_record.h"

#include "base/hash_map.h"
#include "base/vector.h"

static uint64_t read_up_to(cursor *in, uint64_t most)
{
    uint64_t number = cursor_varint(in);
    in->failed |= number > most;
    return in->failed ? 0 : number;
}

static size_t read_count(cursor *in)
{
    return (size_t)read_up_to(in, PTRDIFF_MAX);
}

static uint32_t read_index(cursor *in)
{
    return (uint32_t)read_up_to(in, UINT32_MAX);
}

bool splice_read(cursor *in, change_splice *splice)
{
    size_t mark = read_count(in);
    if (mark == 0)
        return false;
    splice->gap = mark - 1;
    for (int side = 0; side < SIDES; side++) {
        splice->counts[side] = read_count(in);
        splice->values[side] = cursor_counted(in);
        in->failed |= splice->counts[side] > splice->values[side].left; /* no value takes less than a byte */
    }
    return !in->failed;
}

/* The splices have to lie within the field, and make its one count into the other. */
static void pass_splices(cursor *in, const change_record *record)
{
    size_t left[SIDES] = {record->counts[OLD_SIDE], record->counts[NEW_SIDE]};
    change_splice splice;
    while (splice_read(in, &splice)) {
        for (int side = 0; side < SIDES; side++) {
            in->failed |= splice.gap + splice.counts[side] > left[side];
            left[side] -= splice.gap + splice.counts[side];
        }
    }
    in->failed |= left[OLD_SIDE] != left[NEW_SIDE];
}

static void read_field(cursor *in, change_record *record)
{
    field_route *route = &record->route;
    record->shape = read_index(in);
    route->depth = (size_t)read_up_to(in, SHAPE_MAX_NESTING);
    for (size_t i = 0; i < route->depth; i++) {
        route->fields[i] = read_index(in);
        route->items[i] = read_count(in);
    }
    route->fields[route->depth] = read_index(in);
    for (int side = 0; side < SIDES; side++)
        record->counts[side] = read_count(in);
    record->splices = *in;
    pass_splices(in, record);
}

bool record_read(cursor *in, change_record *record)
{
    if (in->left == 0)
        return false;
    const uint8_t *start = in->next;
    record->kind = (record_kind)read_up_to(in, RECORD_OF_ROOT);
    record->id = cursor_number(in, sizeof record->id);
    if (record->kind == RECORD_OF_FIELD) {
        read_field(in, record);
    } else if (record->kind == RECORD_OF_OBJECT) {
        for (whole_object *object = record->objects; object < record->objects + SIDES; object++) {
            object->shape = read_index(in);
            object->content = read_index(in);
            object->values = cursor_counted(in);
        }
        in->failed |= record->id == 0;
    } else {
        for (int side = 0; side < SIDES; side++)
            record->roots[side] = cursor_number(in, sizeof(uint64_t));
        in->failed |= record->kind != RECORD_OF_ROOT || record->id >= ROOTS;
    }
    record->bytes = (cursor){start, .left = (size_t)(in->next - start)};
    return !in->failed;
}

static void write_start(buffer *out, const change_record *record)
{
    buffer_add_varint(out, record->kind);
    buffer_add(out, &record->id, sizeof record->id);
}

void record_write_head(buffer *out, const change_record *record)
{
    const field_route *route = &record->route;
    write_start(out, record);
    buffer_add_varint(out, record->shape);
    buffer_add_varint(out, route->depth);
    for (size_t i = 0; i < route->depth; i++) {
        buffer_add_varint(out, route->fields[i]);
        buffer_add_varint(out, route->items[i]);
    }
    buffer_add_varint(out, route->fields[route->depth]);
    for (int side = 0; side < SIDES; side++)
        buffer_add_varint(out, record->counts[side]);
}

void splice_write(buffer *out, const change_splice *splice)
{
    buffer_add_varint(out, splice->gap + 1);
    for (int side = 0; side < SIDES; side++) {
        buffer_add_varint(out, splice->counts[side]);
        buffer_add_counted(out, splice->values[side]);
    }
}

void record_write_end(buffer *out)
{
    buffer_add_varint(out, 0);
}

void record_write(buffer *out, const change_record *record)
{
    if (record->kind == RECORD_OF_FIELD) {
        record_write_head(out, record);
        change_splice splice;
        EACH_SPLICE (splice, *record)
            splice_write(out, &splice);
        record_write_end(out);
        return;
    }
    write_start(out, record);
    if (record->kind == RECORD_OF_ROOT) {
        buffer_add(out, record->roots, sizeof record->roots);
        return;
    }
    for (const whole_object *object = record->objects; object < record->objects + SIDES; object++) {
        buffer_add_varint(out, object->shape);
        buffer_add_varint(out, object->content);
        buffer_add_counted(out, object->values);
    }
}

/* ---- Inverting ---- */

#define SWAP_SIDES(pair)                              \
    do {                                              \
        __typeof__((pair)[0]) old = (pair)[OLD_SIDE]; \
        (pair)[OLD_SIDE] = (pair)[NEW_SIDE];          \
        (pair)[NEW_SIDE] = old;                       \
    } while (0)

static void write_inverse(buffer *out, change_record *record)
{
    if (record->kind != RECORD_OF_FIELD) {
        if (record->kind == RECORD_OF_ROOT)
            SWAP_SIDES(record->roots);
        else
            SWAP_SIDES(record->objects);
        record_write(out, record);
        return;
    }
    SWAP_SIDES(record->counts);
    record_write_head(out, record);
    change_splice splice;
    EACH_SPLICE (splice, *record) {
        SWAP_SIDES(splice.counts);
        SWAP_SIDES(splice.values);
        splice_write(out, &splice);
    }
    record_write_end(out);
}

/* An inverse is as long as its record, so each goes straight to its place, from the end backwards. */
void records_invert(buffer *out, cursor records)
{
    size_t start = out->size;
    if (!buffer_extend(out, records.left))
        return;
    size_t place = out->size;
    buffer inverse = {.allocator = out->allocator};
    change_record record;
    EACH_RECORD (record, records) {
        buffer_truncate(&inverse, 0);
        write_inverse(&inverse, &record);
        if (inverse.failed)
            break;
        place -= inverse.size;
        memcpy(out->bytes + place, inverse.bytes, inverse.size);
    }
    out->failed |= inverse.failed;
    /* Records from elsewhere may spell a number with more bytes than it needs. */
    memmove(out->bytes + start, out->bytes + place, out->size - place);
    buffer_truncate(out, out->size - (place - start));
    buffer_free(&inverse);
}

/* ---- Compacting ---- */

/* Records that replace the same values, with no other change to that field of the object in between. */
typedef struct record_chain {
    cursor first, last;
} record_chain;

typedef struct compaction {
    VECTOR(record_chain) chains;
    hash_map latest; /* the number of each field's last chain, by a hash of its object and its index */
} compaction;

static change_record record_at(cursor bytes)
{
    change_record record;
    record_read(&bytes, &record);
    return record;
}

static bool have_one_route(const field_route *a, const field_route *b)
{
    return a->depth == b->depth && memcmp(a->fields, b->fields, (a->depth + 1) * sizeof *a->fields) == 0 &&
           memcmp(a->items, b->items, a->depth * sizeof *a->items) == 0;
}

/* Whether the second replaces just the values that the first has put in. */
static bool continues(change_record first, change_record second)
{
    if (first.id != second.id || first.shape != second.shape || !have_one_route(&first.route, &second.route))
        return false;
    for (;;) {
        change_splice a, b;
        bool has_a = splice_read(&first.splices, &a), has_b = splice_read(&second.splices, &b);
        if (!has_a || !has_b)
            return has_a == has_b;
        if (a.gap != b.gap || a.counts[NEW_SIDE] != b.counts[OLD_SIDE])
            return false;
    }
}

static bool add_to_chains(compaction *state, const sheaf_allocator *allocator, const change_record *record)
{
    if (record->kind != RECORD_OF_FIELD)
        return VECTOR_PUSH(allocator, state->chains, (record_chain){record->bytes, record->bytes});
    uint64_t key = hash_bytes(record->id, record->route.fields, sizeof *record->route.fields);
    void *number = hash_map_get(&state->latest, key);
    record_chain *chain = number ? &state->chains.items[(uintptr_t)number - 1] : NULL;
    if (chain && continues(record_at(chain->last), *record)) {
        chain->last = record->bytes;
        return true;
    }
    if (number)
        hash_map_remove(&state->latest, key, number);
    if (!VECTOR_PUSH(allocator, state->chains, (record_chain){record->bytes, record->bytes}))
        return false;
    return hash_map_add(allocator, &state->latest, key, (void *)(uintptr_t)state->chains.count);
}

static void write_chain(buffer *out, const record_chain *chain)
{
    if (chain->first.next == chain->last.next) {
        buffer_add(out, chain->first.next, chain->first.left);
        return;
    }
    change_record first = record_at(chain->first), last = record_at(chain->last);
    size_t start = out->size;
    bool changes_nothing = true;
    first.counts[NEW_SIDE] = last.counts[NEW_SIDE];
    record_write_head(out, &first);
    change_splice splice, final;
    while (splice_read(&first.splices, &splice) && splice_read(&last.splices, &final)) {
        splice.counts[NEW_SIDE] = final.counts[NEW_SIDE];
        splice.values[NEW_SIDE] = final.values[NEW_SIDE];
        changes_nothing &= cursors_equal(splice.values[OLD_SIDE], splice.values[NEW_SIDE]);
        splice_write(out, &splice);
    }
    record_write_end(out);
    if (changes_nothing)
        buffer_truncate(out, start);
}

void records_compact(buffer *out, cursor records)
{
    compaction state = {0};
    change_record record;
    EACH_RECORD (record, records)
        out->failed |= !add_to_chains(&state, out->allocator, &record);
    EACH (chain, state.chains)
        write_chain(out, chain);
    memory_free(out->allocator, state.chains.items);
    hash_map_free(out->allocator, &state.latest);
}
