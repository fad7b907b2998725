/* The answers that a class has given to casts or to protocol lookups. The key is two addresses: of the name, and of the
 * caller's entry. Any thread reads and adds without a lock. That is safe because a slot keeps its key for as long as
 * anyone can ask with that key: it is emptied only when the caller's code is unloaded. */
#ifndef LOADER_DISPATCH_ANSWER_CACHE_H
#define LOADER_DISPATCH_ANSWER_CACHE_H

#include <sheaf/abi.h>

#include <stdatomic.h>

enum {
    ANSWER_SLOT_BITS = 5,
    ANSWER_SLOTS = 1 << ANSWER_SLOT_BITS
};

typedef struct answer_slot {
    _Atomic(const char *) name; /* written last; NULL in an empty slot */
    _Atomic(const sheaf_entry *) caller;
    _Atomic(const void *) answer;
} answer_slot;

typedef struct answer_cache {
    answer_slot slots[ANSWER_SLOTS];
} answer_cache;

/* The first slot to try. */
static inline size_t answer_slot_index(const sheaf_entry *caller, const char *name)
{
    return (uint32_t)((uintptr_t)name + (uintptr_t)caller) * 0x9E3779B1U >> (32 - ANSWER_SLOT_BITS);
}

static inline bool answer_slot_is_for(const answer_slot *slot, const sheaf_entry *caller, const char *name)
{
    return atomic_load_explicit(&slot->name, memory_order_acquire) == name &&
           atomic_load_explicit(&slot->caller, memory_order_relaxed) == caller;
}

static inline const void *answer_in(const answer_slot *slot)
{
    return atomic_load_explicit(&slot->answer, memory_order_acquire);
}

/* NULL if it has no answer for this key. */
const answer_slot *answer_cache_find(const answer_cache *cache, const sheaf_entry *caller, const char *name);

/* `name` must stay where it is, unchanged, while `caller` is loaded. A full cache stays as it is. */
void answer_cache_add(answer_cache *cache, const sheaf_entry *caller, const char *name, const void *answer);

typedef const void *answer_fn(const sheaf_class *cls, const sheaf_entry *caller, const char *name);

/* Replaces each answer for `caller` with what `compute` gives now. For one thread at a time. */
void answer_cache_recompute(answer_cache *cache, const sheaf_class *cls, const sheaf_entry *caller, answer_fn *compute);

/* Empties the slots of `caller`, which can no longer ask. For one thread at a time. */
void answer_cache_forget(answer_cache *cache, const sheaf_entry *caller);

#endif
