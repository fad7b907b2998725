#include "object/changes/identical.h"

#include "object/heap/bytes.h"
#include "object/values/value_walk.h"

#include <stdlib.h>

enum {
    WORD = sizeof(uint64_t),
    LONG_SPAN = 128,  /* from here on, a call of memcmp pays */
    FIRST_CHUNK = 64, /* bytes */
    LARGEST_CHUNK = 16384
};

/* ---- Planning ---- */

void identity_plans_clear(identity_plans *plans)
{
    hash_map_free(&plans->arena.allocator, &plans->by_fields);
    arena_free(&plans->arena);
    plans->arena.failed = false;
}

static int by_offset(const void *first, const void *second)
{
    uint32_t a = ((const byte_span *)first)->offset, b = ((const byte_span *)second)->offset;
    return (a > b) - (a < b);
}

/* Gives how many are left. */
static size_t join_spans(byte_span *spans, size_t count)
{
    qsort(spans, count, sizeof *spans, by_offset);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept > 0 && spans[kept - 1].offset + spans[kept - 1].size == spans[i].offset)
            spans[kept - 1].size += spans[i].size;
        else
            spans[kept++] = spans[i];
    }
    return kept;
}

static bool goes_by_words(byte_span span)
{
    return span.size >= WORD && span.size < LONG_SPAN;
}

static bool cut_into_words(memory_arena *arena, identity_plan *plan, byte_span *spans, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += goes_by_words(spans[i]) ? (spans[i].size + WORD - 1) / WORD : 0;
    uint32_t *words = arena_new(arena, total, sizeof *words);
    if (!words)
        return false;
    plan->is_dense = count == 1 && spans->size == plan->size && plan->inner_count == 0;
    for (size_t i = 0; i < count; i++) {
        byte_span span = spans[i];
        if (!goes_by_words(span))
            spans[plan->span_count++] = span;
        for (uint32_t at = 0; goes_by_words(span) && at < span.size; at += WORD)
            words[plan->word_count++] = span.offset + MIN(at, span.size - WORD);
    }
    plan->words = words;
    plan->spans = spans;
    return true;
}

/* `tag` is where that lies, or has no size. */
static const identity_plan *make_plan(identity_plans *plans, const sheaf_field *fields, size_t count, size_t size,
                                      byte_span tag)
{
    identity_plan *plan = arena_new(&plans->arena, 1, sizeof *plan);
    byte_span *spans = arena_new(&plans->arena, count + 1, sizeof *spans);
    inner_values *inner = arena_new(&plans->arena, count, sizeof *inner);
    if (!plan || !spans || !inner)
        return NULL;
    *plan = (identity_plan){size, .inner = inner, .is_exact = tag.size == 0};
    size_t span_count = 0;
    if (tag.size > 0)
        spans[span_count++] = tag;
    for (const sheaf_field *field = fields; field < fields + count; field++) {
        const identity_plan *items = field->type.items ? identity_plan_of_struct(plans, field->type.items) : NULL;
        if (field->type.items && !items)
            return NULL;
        bool is_list = field->type.form == SHEAF_FORM_LIST;
        plan->is_exact &= !is_list && field->type.base != SHEAF_TYPE_STRING && (!items || items->is_exact);
        if (items && items->is_dense)
            items = NULL;
        if (is_list)
            spans[span_count++] = (byte_span){field->offset + (uint32_t)offsetof(value_list, count), sizeof(size_t)};
        else if (!items)
            spans[span_count++] = (byte_span){field->offset, (uint32_t)field_size(field)};
        if (is_list || items)
            inner[plan->inner_count++] = (inner_values){field->offset, is_list ? 0 : field->type.length,
                                                        (uint32_t)field_item_size(field), items};
    }
    return cut_into_words(&plans->arena, plan, spans, join_spans(spans, span_count)) ? plan : NULL;
}

/* The address of no fields may be that of any others. */
static const identity_plan *find_plan(identity_plans *plans, const sheaf_field *fields, size_t count, size_t size,
                                      byte_span tag)
{
    uint64_t key = count > 0 ? (uintptr_t)fields : ((uint64_t)size << 32 | (tag.offset + tag.size)) << 1 | 1;
    const identity_plan *plan = hash_map_get(&plans->by_fields, key);
    if (plan)
        return plan;
    plan = make_plan(plans, fields, count, size, tag);
    return plan && hash_map_add(&plans->arena.allocator, &plans->by_fields, key, (void *)plan) ? plan : NULL;
}

const identity_plan *identity_plan_of_fields(identity_plans *plans, const sheaf_field *fields, size_t count,
                                             size_t size)
{
    return find_plan(plans, fields, count, size, (byte_span){0});
}

const identity_plan *identity_plan_of_struct(identity_plans *plans, const sheaf_shape *shape)
{
    byte_span tag = {shape->tag_offset, shape->has_tag ? sizeof(sheaf_tag) : 0};
    return find_plan(plans, shape->fields, shape->field_count, shape->size, tag);
}

/* ---- Comparing ---- */

/* The chunks grow, so that the time follows the length of the equal run. */
size_t count_equal_values(const char *a, const char *b, size_t size, size_t count)
{
    size_t total = size * count, done = 0;
    for (size_t chunk = FIRST_CHUNK; done < total; chunk = MIN(2 * chunk, LARGEST_CHUNK)) {
        size_t length = MIN(chunk, total - done);
        if (memcmp(a + done, b + done, length) != 0)
            break;
        done += length;
    }
    while (done < total && a[done] == b[done])
        done++;
    return done == total ? count : done / size;
}

static ALWAYS_INLINE uint64_t word_at(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static ALWAYS_INLINE bool bytes_equal(const char *a, const char *b, size_t size)
{
    if (size >= LONG_SPAN)
        return memcmp(a, b, size) == 0;
    uint64_t difference = 0;
    size_t at = 0;
    for (; at + WORD <= size; at += WORD)
        difference |= word_at(a + at) ^ word_at(b + at);
    if (at == size)
        return difference == 0;
    if (at + sizeof(uint32_t) <= size) {
        difference |= memcmp(a + at, b + at, sizeof(uint32_t)) != 0;
        at += sizeof(uint32_t);
    }
    for (; at < size; at++)
        difference |= a[at] != b[at];
    return difference == 0;
}

/* Neighbouring lists mostly lie in one block. */
typedef struct array_check {
    const doc_heap *heap;
    const char *known_block;
} array_check;

static ALWAYS_INLINE bool is_array_of_size(array_check *check, const char *items, size_t size)
{
    if (block_base(items) != check->known_block) {
        if (!bytes_are_in_block(check->heap, items)) {
            heap_piece array = bytes_array_around(check->heap, items);
            return array.start == items && size <= array.size;
        }
        check->known_block = block_base(items);
    }
    uint64_t sealed_size = bytes_sealed_size(items, check->heap->seal_factor);
    return sealed_size <= LARGEST_SMALL && size <= sealed_size;
}

/* The counts of lists are known to be equal. */
static ALWAYS_INLINE bool inner_is_identical(array_check *check, const inner_values *inner, const char *trusted,
                                             const char *doubted)
{
    size_t count = inner->length;
    trusted += inner->offset;
    doubted += inner->offset;
    if (count == 0) {
        count = ((const value_list *)(const void *)trusted)->count;
        if (count == 0)
            return true;
        trusted = ((const value_list *)(const void *)trusted)->items;
        doubted = ((const value_list *)(const void *)doubted)->items;
        if (!is_array_of_size(check, doubted, count * inner->item_size))
            return false;
    }
    if (inner->items)
        return count_identical(check->heap, inner->items, trusted, doubted, count) == count;
    return bytes_equal(trusted, doubted, count * inner->item_size);
}

static ALWAYS_INLINE bool is_identical(array_check *check, const identity_plan *plan, const char *trusted,
                                       const char *doubted)
{
    uint64_t difference = 0;
    for (size_t i = 0; i < plan->word_count; i++)
        difference |= word_at(trusted + plan->words[i]) ^ word_at(doubted + plan->words[i]);
    if (difference)
        return false;
    for (const byte_span *span = plan->spans; span < plan->spans + plan->span_count; span++)
        if (!bytes_equal(trusted + span->offset, doubted + span->offset, span->size))
            return false;
    for (size_t i = 0; i < plan->inner_count; i++)
        if (!inner_is_identical(check, &plan->inner[i], trusted, doubted))
            return false;
    return true;
}

size_t count_identical(const doc_heap *heap, const identity_plan *plan, const char *trusted, const char *doubted,
                       size_t count)
{
    if (plan->is_dense)
        return count_equal_values(trusted, doubted, plan->size, count);
    const identity_plan copy = *plan;                   /* which can stay in registers */
    array_check check = {heap, (const char *)heap + 1}; /* no block's address */
    size_t same = 0;
    while (same < count && is_identical(&check, &copy, trusted + same * copy.size, doubted + same * copy.size))
        same++;
    return same;
}
