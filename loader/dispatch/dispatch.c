/* Casts and protocols. The first time that a module asks a class something, the answer is worked out from the names;
 * after that it comes from the class's memo. Nothing here locks or allocates. */
#include "loader/live/module.h"

#include "base/text.h"

/* ---- Which class a name means ---- */

static const note *move_of(const scopes *all, const sheaf_entry *caller, const char *name)
{
    const note *at = all->notes;
    while (at && !(at->viewer == caller && !at->extender && text_equal(at->name, name)))
        at = at->next;
    return at;
}

static bool answers_to_path(const sheaf_class *cls, const char *path, const char *last_slash)
{
    char module[SHEAF_TEXT_SIZE + SHEAF_NAME_SIZE] = "";
    size_t length = (size_t)(last_slash - path);
    return length < sizeof module && text_equal(cls->record.name, last_slash + 1) &&
           info_is_named(cls->module->info, memcpy(module, path, length));
}

static bool is_meant(const sheaf_class *cls, const meaning *wanted, const note *move)
{
    const shape_level *level = shape_class(cls->shape);
    const sheaf_declaration *shared = cls->declared->shared;
    if (wanted->is_own_class)
        return text_equal(level->name, wanted->name) && text_equal(level->provider.name, wanted->speaker->name) &&
               text_equal(level->provider.vendor, wanted->speaker->vendor);
    if (!wanted->shared)
        return text_equal(level->name, wanted->name);
    if (shared && shared->layout != wanted->shared->layout)
        return false;
    if (move)
        return class_key_equal(level_key(level), move->moved);
    return text_equal(level->name, wanted->name) && text_equal(module_identity(cls->module), wanted->shared->from);
}

/* The class itself or one of its ancestors, or NULL. */
static const void *find_ancestor(const sheaf_class *cls, const sheaf_entry *caller, const char *name)
{
    const sheaf_runtime *runtime = cls->module->runtime;
    const char *slash = strrchr(name, '/');
    meaning wanted = meaning_declared(caller, name);
    if (!wanted.is_own_class && !wanted.shared) {
        meaning hosts = meaning_declared(runtime->options.host, name);
        wanted = hosts.is_own_class ? hosts : wanted;
    }
    const note *move = move_of(&runtime->scopes, caller, name);
    while (cls && !(slash ? answers_to_path(cls, name, slash) : is_meant(cls, &wanted, move)))
        cls = sheaf_class_super(cls);
    return cls;
}

/* ---- Which table a protocol's name means ---- */

/* Whether the module that says this is the provider that `from` names, now or under an earlier name. */
static bool speaks_as(const meaning *said, const char *from)
{
    const sheaf_module_record *speaker = said->speaker;
    bool is_provider = !said->shared || identity_is(said->shared->from, speaker->vendor, speaker->name);
    return is_provider && (identity_is(from, speaker->vendor, speaker->name) || words_contain(speaker->was, from));
}

static bool same_protocol(const meaning *offered, const meaning *wanted)
{
    const sheaf_shared_record *ours = offered->shared;
    const sheaf_shared_record *theirs = wanted->shared;
    if (!text_equal(offered->name, wanted->name) || (ours && theirs && ours->layout != theirs->layout))
        return false;
    if (!wanted->speaker || (!ours && !theirs) || (ours && theirs && text_equal(ours->from, theirs->from)))
        return true;
    return (ours && speaks_as(wanted, ours->from)) || (theirs && speaks_as(offered, theirs->from));
}

/* That of the nearest ancestor; and for one ancestor, that of the module that is nearest to the caller. */
static const void *find_extension(const sheaf_class *cls, const sheaf_entry *caller, const meaning *wanted)
{
    const void *found = NULL;
    size_t depth = 0;
    for (const note *at = cls->module->runtime->scopes.notes; at; at = at->next) {
        if (at->viewer != caller || !at->extender)
            continue;
        for (const implementation *added = at->extender->extensions; added; added = added->next) {
            if (!same_protocol(&added->protocol, wanted))
                continue;
            const sheaf_class *extended = find_ancestor(cls, at->extender->entry, added->owner);
            if (extended && extended->shape->level_count > depth) {
                depth = extended->shape->level_count;
                found = added->table;
            }
        }
    }
    return found;
}

static const void *find_protocol(const sheaf_class *cls, const sheaf_entry *caller, const char *name)
{
    meaning wanted = meaning_declared(caller, name);
    for (const sheaf_class *ancestor = cls; ancestor; ancestor = sheaf_class_super(ancestor))
        for (const implementation *own = ancestor->declared->implementations; own; own = own->next)
            if (same_protocol(&own->protocol, &wanted))
                return own->table;
    return find_extension(cls, caller, &wanted);
}

/* ---- Remembering ---- */

static bool is_literal_of(image_extent file, const sheaf_entry *caller, const char *name)
{
    return (!caller || range_holds(file.whole, caller)) && range_holds(file.constants, name);
}

/* An address can stand for a name only if it is a constant of code whose end this runtime will hear of. */
static bool may_remember(const sheaf_runtime *runtime, const sheaf_entry *caller, const char *name)
{
    if (is_literal_of(runtime->host_extent, caller, name))
        return true;
    sheaf_module *owner = caller ? image_owner(caller) : NULL;
    if (!owner || owner->runtime != runtime || !is_literal_of(owner->extent, caller, name))
        return false;
    owner->asked = true;
    return true;
}

__attribute__((noinline)) static const void *work_out(const sheaf_class *cls, const sheaf_entry *caller,
                                                      const char *name, memo *known, memo_ask_fn *ask)
{
    const memo_slot *slot = memo_find(known, caller, name);
    if (slot)
        return memo_answer(slot);
    sheaf_runtime *runtime = cls->module->runtime;
    unsigned ticket = scope_enter(&runtime->scopes);
    const void *answer = ask(cls, caller, name);
    if (may_remember(runtime, caller, name))
        memo_add(known, caller, name, answer);
    scope_leave(&runtime->scopes, ticket);
    return answer;
}

static inline const void *recall(const sheaf_class *cls, const sheaf_entry *caller, const char *name, memo *known,
                                 memo_ask_fn *ask)
{
    const memo_slot *slot = &known->slots[memo_home(caller, name)];
    if (__builtin_expect(memo_slot_is(slot, caller, name), true))
        return memo_answer(slot);
    return work_out(cls, caller, name, known, ask);
}

const void *class_protocol(const sheaf_class *cls, const sheaf_entry *caller, const char *protocol, size_t size)
{
    return size <= SHEAF_TABLE_LIMIT ? recall(cls, caller, protocol, cls->protocols, find_protocol) : NULL;
}

bool class_is_a(const sheaf_class *cls, const sheaf_entry *caller, const char *class_name)
{
    return recall(cls, caller, class_name, cls->casts, find_ancestor) != NULL;
}

void lookup_revise(const sheaf_runtime *runtime, const sheaf_entry *viewer, bool forget)
{
    EACH (module, runtime->modules) {
        if (forget && (*module)->doomed)
            continue;
        EACH_CLASS(cls, *module)
        {
            memo_revise(cls->protocols, cls, viewer, forget ? NULL : find_protocol);
            memo_revise(cls->casts, cls, viewer, forget ? NULL : find_ancestor);
        }
    }
}
