#include "loader/dispatch/answer_cache.h"

#include <assert.h>

/* In place of a slot's name while it is being filled. */
static const char filling[] = "";

const answer_slot *answer_cache_find(const answer_cache *cache, const sheaf_entry *caller, const char *name)
{
    for (size_t start = answer_slot_index(caller, name), i = 0; i < ANSWER_SLOTS; i++) {
        const answer_slot *slot = &cache->slots[(start + i) % ANSWER_SLOTS];
        if (answer_slot_is_for(slot, caller, name))
            return slot;
    }
    return NULL;
}

/* Of several threads that find a slot empty, one gets it. */
static bool claim(answer_slot *slot)
{
    if (slot->name)
        return false;
    const char *empty = NULL;
    return atomic_compare_exchange_strong(&slot->name, &empty, filling);
}

void answer_cache_add(answer_cache *cache, const sheaf_entry *caller, const char *name, const void *answer)
{
    assert(name); /* or the slot would look empty */
    for (size_t start = answer_slot_index(caller, name), i = 0; i < ANSWER_SLOTS; i++) {
        answer_slot *slot = &cache->slots[(start + i) % ANSWER_SLOTS];
        if (!claim(slot))
            continue;
        slot->caller = caller;
        slot->answer = answer;
        assert(slot->name == filling); /* nobody else writes to a claimed slot */
        slot->name = name;
        return;
    }
}

/* The slot's name, if it is filled for this caller; otherwise NULL. */
static const char *name_cached_for(const answer_slot *slot, const sheaf_entry *caller)
{
    const char *name = slot->name; /* read first, as it is written last */
    return name && name != filling && slot->caller == caller ? name : NULL;
}

void answer_cache_recompute(answer_cache *cache, const sheaf_class *cls, const sheaf_entry *caller, answer_fn *compute)
{
    for (answer_slot *slot = cache->slots; slot < cache->slots + ANSWER_SLOTS; slot++) {
        const char *name = name_cached_for(slot, caller);
        if (name)
            slot->answer = compute(cls, caller, name);
    }
}

void answer_cache_forget(answer_cache *cache, const sheaf_entry *caller)
{
    for (answer_slot *slot = cache->slots; slot < cache->slots + ANSWER_SLOTS; slot++)
        if (name_cached_for(slot, caller))
            slot->name = NULL;
}
