/* Which fields of a layout were asked for by name, so that the next search for one is short. Any thread may use it:
 * what it holds is checked before it is believed. */
#ifndef OBJECT_VALUES_FIELD_MEMO_H
#define OBJECT_VALUES_FIELD_MEMO_H

#include "base/stable_hash.h"
#include "base/text.h"
#include "catalog/shape.h"

#include <stdatomic.h>

enum {
    MEMO_TRIES = 4 /* slots in a row; names that collide more than that are not kept */
};

typedef struct field_memo {
    _Atomic uint16_t *slots; /* the position of a field, from 1; or 0 */
    size_t mask;
} field_memo;

/* Its `slots` are NULL when memory runs out. */
static inline field_memo field_memo_new(memory_arena *arena, size_t field_count)
{
    size_t size = MEMO_TRIES;
    while (size < 3 * field_count)
        size *= 2;
    return (field_memo){arena_new(arena, size + MEMO_TRIES, sizeof(uint16_t)), size - 1};
}

static inline _Atomic uint16_t *field_memo_slots(const field_memo *memo, const char *name, size_t length)
{
    return &memo->slots[stable_hash_bytes(0, name, length) & memo->mask];
}

/* The field that was kept under its name, or NULL. */
static inline const sheaf_field *field_memo_find(const field_memo *memo, const sheaf_field *fields, const char *name,
                                                 size_t length)
{
    _Atomic uint16_t *slots = field_memo_slots(memo, name, length);
    for (size_t i = 0; i < MEMO_TRIES; i++) {
        size_t position = atomic_load_explicit(&slots[i], memory_order_relaxed);
        if (position == 0)
            break;
        if (word_equal(name, length, fields[position - 1].name))
            return &fields[position - 1];
    }
    return NULL;
}

/* Where several fields share a name, `field` must be the one that a path with no owner leads to. */
static inline void field_memo_keep(const field_memo *memo, const sheaf_field *fields, const sheaf_field *field)
{
    size_t position = (size_t)(field - fields) + 1;
    _Atomic uint16_t *slots = field_memo_slots(memo, field->name, strlen(field->name));
    for (size_t i = 0; i < MEMO_TRIES && position <= UINT16_MAX; i++) {
        if (atomic_load_explicit(&slots[i], memory_order_relaxed) == 0) {
            atomic_store_explicit(&slots[i], (uint16_t)position, memory_order_relaxed);
            return;
        }
    }
}

#endif
