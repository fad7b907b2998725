#include "loader/dispatch/memo.h"

/* In place of a slot's name while it is being filled. */
static const char filling[] = "";

const memo_slot *memo_find(const memo *known, const sheaf_entry *caller, const char *name)
{
    for (size_t home = memo_home(caller, name), i = 0; i < MEMO_SLOTS; i++) {
        const memo_slot *slot = &known->slots[(home + i) % MEMO_SLOTS];
        if (memo_slot_is(slot, caller, name))
            return slot;
    }
    return NULL;
}

void memo_add(memo *known, const sheaf_entry *caller, const char *name, const void *answer)
{
    for (size_t home = memo_home(caller, name), i = 0; i < MEMO_SLOTS; i++) {
        memo_slot *slot = &known->slots[(home + i) % MEMO_SLOTS];
        const char *empty = NULL;
        if (!slot->name && atomic_compare_exchange_strong(&slot->name, &empty, filling)) {
            slot->caller = caller;
            slot->answer = answer;
            slot->name = name;
            return;
        }
    }
}

void memo_revise(memo *known, const sheaf_class *cls, const sheaf_entry *caller, memo_ask_fn *ask)
{
    for (memo_slot *slot = known->slots; slot < known->slots + MEMO_SLOTS; slot++) {
        const char *name = slot->name;
        if (!name || name == filling || slot->caller != caller)
            continue;
        if (ask)
            slot->answer = ask(cls, caller, name);
        else
            slot->name = NULL;
    }
}
