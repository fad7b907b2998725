#include "object/migrate/write_log.h"

#include "object/document/doc.h"
#include "object/values/fields.h"
#include "object/values/value_walk.h"

void write_log_free(write_log *log)
{
    hash_map_free(&log->arena.allocator, &log->writes);
    memory_free(&log->arena.allocator, log->neighbours.items);
    buffer_free(&log->copies);
    arena_free(&log->arena);
}

/* ---- Neighbours ---- */

static inline void add_neighbour(write_log *log, const void *object)
{
    size_t slot;
    const object_slab *slab = object && object != log->self ? heap_find_slot(&log->doc->heap, object, &slot) : NULL;
    if (!slab || !slab->layout->cls || slab->layout->builtin)
        return;
    const sheaf_shape *shape = slab->layout->cls->shape;
    log->arena.failed |= !VECTOR_PUSH(&log->arena.allocator, log->neighbours, (hook_neighbour){object, shape});
    char *copy = buffer_extend(&log->copies, align_up(shape->size, sizeof(uint64_t)));
    if (copy)
        memcpy(copy, object, shape->size);
}

void write_log_add_neighbour(write_log *log, const void *object)
{
    add_neighbour(log, object);
}

static bool add_targets(void *log, value_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        add_neighbour(log, run->targets[i]);
    return true;
}

static bool prefetch_targets(void *unused, value_run *run)
{
    enum {
        MOST = 8,
        LINES = 3,
        CACHE_LINE = 64
    };
    (void)unused;
    for (size_t i = 0; i < MIN(run->count, MOST); i++) {
        for (uintptr_t line = 0; run->targets[i] && line < LINES; line++)
            __builtin_prefetch((const void *)((uintptr_t)run->targets[i] + line * CACHE_LINE));
    }
    return true;
}

void write_log_prefetch(const void *object)
{
    walk_references(layout_of(object), object, prefetch_targets, NULL);
}

void write_log_begin(write_log *log, size_t writer, const void *self)
{
    log->writer = writer;
    log->self = self;
    log->earlier = NULL;
    log->neighbours.count = 0;
    buffer_truncate(&log->copies, 0);
    walk_references(layout_of(self), self, add_targets, log);
}

/* ---- Writes ---- */

static void log_write(write_log *log, logged_write write, const void *address, bool overwrites)
{
    const logged_write *earlier = hash_map_get(&log->writes, (uintptr_t)address);
    if (earlier) {
        if (overwrites && earlier->writer != write.writer)
            log->earlier = earlier;
        return;
    }
    logged_write *kept = arena_copy(&log->arena, &write, 1, sizeof write);
    if (kept && !hash_map_add(&log->arena.allocator, &log->writes, (uintptr_t)address, kept))
        log->arena.failed = true;
}

void write_log_add(write_log *log, const void *object, const sheaf_field *field, const void *address)
{
    if (object != log->self)
        log_write(log, (logged_write){log->writer, object, field}, address, true);
}

/* Any number of hooks may add items and remove them. The earlier storage is still there, as nothing is collected. */
static bool is_replaced(const sheaf_field *field, value_list now, value_list before)
{
    if (now.items == before.items || before.count == 0)
        return false;
    return now.count < before.count ||
           (now.count == before.count && memcmp(now.items, before.items, now.count * field_item_size(field)) != 0);
}

static void log_changes(write_log *log, const void *object, const sheaf_shape *shape, const char *base,
                        const char *copy)
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        const char *member = base + field->offset, *before = copy + field->offset;
        if (memcmp(member, before, field_size(field)) == 0)
            continue;
        logged_write write = {log->writer, object, field};
        if (field->type.form == SHEAF_FORM_LIST) {
            log_write(log, write, member, is_replaced(field, field_values(field, base), field_values(field, copy)));
            continue;
        }
        size_t size = field_item_size(field);
        for (size_t at = 0; at < field_size(field); at += size) {
            if (field->type.items)
                log_changes(log, object, field->type.items, member + at, before + at);
            else if (!values_equal(&field->type, member + at, before + at, 1))
                log_write(log, write, field->type.is_text ? member : member + at, true);
        }
    }
}

bool write_log_end(write_log *log)
{
    if (log->arena.failed || log->copies.failed)
        return false;
    const char *copy = log->copies.bytes;
    EACH (neighbour, log->neighbours) {
        if (memcmp(neighbour->object, copy, neighbour->shape->size) != 0)
            log_changes(log, neighbour->object, neighbour->shape, neighbour->object, copy);
        copy += align_up(neighbour->shape->size, sizeof(uint64_t));
    }
    return !log->arena.failed;
}
