/* Answers that a class remembers, by the address of a name and of the module that asked. Any thread reads and adds
 * without a lock. That is safe because a slot keeps its key for as long as anyone can ask with that key: it is
 * never given to another while the asking module is loaded. */
#ifndef LOADER_DISPATCH_MEMO_H
#define LOADER_DISPATCH_MEMO_H

#include <sheaf/abi.h>

#include <stdatomic.h>

enum {
    MEMO_BITS = 5,
    MEMO_SLOTS = 1 << MEMO_BITS
};

typedef struct memo_slot {
    _Atomic(const char *) name; /* written last; NULL in an empty slot */
    _Atomic(const sheaf_entry *) caller;
    _Atomic(const void *) answer;
} memo_slot;

typedef struct memo {
    memo_slot slots[MEMO_SLOTS];
} memo;

static inline size_t memo_home(const sheaf_entry *caller, const char *name)
{
    return (uint32_t)((uintptr_t)name + (uintptr_t)caller) * 0x9E3779B1U >> (32 - MEMO_BITS);
}

static inline bool memo_slot_is(const memo_slot *slot, const sheaf_entry *caller, const char *name)
{
    return atomic_load_explicit(&slot->name, memory_order_acquire) == name &&
           atomic_load_explicit(&slot->caller, memory_order_relaxed) == caller;
}

static inline const void *memo_answer(const memo_slot *slot)
{
    return atomic_load_explicit(&slot->answer, memory_order_acquire);
}

/* NULL if the question is new. */
const memo_slot *memo_find(const memo *known, const sheaf_entry *caller, const char *name);

/* `name` must stay where it is, unchanged, while `caller` is loaded. A full memo stays as it is. */
void memo_add(memo *known, const sheaf_entry *caller, const char *name, const void *answer);

typedef const void *memo_ask_fn(const sheaf_class *cls, const sheaf_entry *caller, const char *name);

/* Asks each of the caller's questions again; or with no `ask`, forgets them, because its code is going. */
void memo_revise(memo *known, const sheaf_class *cls, const sheaf_entry *caller, memo_ask_fn *ask);

#endif
