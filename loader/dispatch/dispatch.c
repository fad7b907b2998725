/* Nothing here locks or allocates. */
#include "loader/dispatch/dispatch.h"

#include "base/text.h"
#include "catalog/class_name.h"
#include "loader/dispatch/answer_cache.h"
#include "loader/live/live_class.h"
#include "loader/live/loaded_module.h"

/* A SHEAF_SHARED without a `.layout` has layout 1. */
static unsigned layout_of(const declared_name *declared)
{
    return MAX(declared->shared->layout, 1);
}

/* ---- Which class a name means ---- */

/* Where the class that the caller shares under this name has moved; NULL if it has not. */
static const scope_item *find_move(const sheaf_runtime *runtime, const sheaf_entry *caller, const char *name)
{
    for (const scope_item *item = scope_first(runtime); item; item = item->next)
        if (item->caller == caller && !item->extender && text_equal(item->shared_name, name))
            return item;
    return NULL;
}

/* Whether the class itself, and not an ancestor, is the one that a bare name was declared to mean. */
static bool is_declared_as(const sheaf_class *cls, const declared_name *wanted, const scope_item *move)
{
    const shape_level *level = shape_class(cls->shape);
    const sheaf_declaration *shared = cls->declared->shared;
    if (wanted->is_own_class)
        return class_key_equal(level_key(level),
                               (class_key){wanted->module->vendor, wanted->module->name, wanted->name});
    if (!wanted->shared)
        return text_equal(level->name, wanted->name);
    if (shared && shared->layout != layout_of(wanted))
        return false;
    if (move)
        return class_key_equal(level_key(level), move->moved_to);
    return text_equal(level->name, wanted->name) && text_equal(module_identity(cls->module), wanted->shared->from);
}

/* A bare name that the caller does not declare means the host's class of that name, if the host has one. */
static declared_name class_name_for(const sheaf_runtime *runtime, const sheaf_entry *caller, const char *name)
{
    declared_name by_caller = declared_name_in(caller, name);
    if (by_caller.is_own_class || by_caller.shared)
        return by_caller;
    declared_name by_host = declared_name_in(runtime->options.host, name);
    return by_host.is_own_class ? by_host : by_caller;
}

/* Of a class and its ancestors, the nearest that the caller means by `name`; or NULL. */
static const void *find_ancestor(const sheaf_class *cls, const sheaf_entry *caller, const char *name)
{
    if (strchr(name, '/')) { /* it means the same to every caller */
        while (cls && !names_class(name, level_key(shape_class(cls->shape)), cls->module->info->version))
            cls = sheaf_class_super(cls);
        return cls;
    }
    const sheaf_runtime *runtime = cls->module->runtime;
    declared_name wanted = class_name_for(runtime, caller, name);
    const scope_item *move = find_move(runtime, caller, name);
    while (cls && !is_declared_as(cls, &wanted, move))
        cls = sheaf_class_super(cls);
    return cls;
}

/* ---- Which table a protocol's name means ---- */

/* Whether the module that declared a name provides it itself, and is the one that `from` names, now or formerly. */
static bool is_provider_named(const declared_name *declared, const char *from)
{
    const sheaf_module_record *module = declared->module;
    bool is_provider = !declared->shared || identity_is(declared->shared->from, module->vendor, module->name);
    return is_provider && (identity_is(from, module->vendor, module->name) || was_named(module->was, from));
}

/* Two modules may each have a protocol of one name. They are the same unless their SHEAF_SHAREDs tell them apart. */
static bool same_protocol(const declared_name *offered, const declared_name *wanted)
{
    if (!text_equal(offered->name, wanted->name))
        return false;
    if (!wanted->module || (!offered->shared && !wanted->shared))
        return true;
    if (offered->shared && wanted->shared) {
        if (layout_of(offered) != layout_of(wanted))
            return false;
        if (text_equal(offered->shared->from, wanted->shared->from))
            return true;
    }
    if (offered->shared && is_provider_named(wanted, offered->shared->from))
        return true;
    return wanted->shared && is_provider_named(offered, wanted->shared->from);
}

/* The extension of the nearest ancestor wins; and of those for one ancestor, the first in the caller's scope. */
static const void *find_extension(const sheaf_class *cls, const sheaf_entry *caller, const declared_name *wanted)
{
    const void *found = NULL;
    size_t depth = 0;
    for (const scope_item *item = scope_first(cls->module->runtime); item; item = item->next) {
        if (item->caller != caller || !item->extender)
            continue;
        for (const protocol_table *added = item->extender->extensions; added; added = added->next) {
            if (!same_protocol(&added->protocol, wanted))
                continue;
            const sheaf_class *extended = find_ancestor(cls, item->extender->entry, added->class_name);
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
    declared_name wanted = declared_name_in(caller, name);
    for (const sheaf_class *ancestor = cls; ancestor; ancestor = sheaf_class_super(ancestor))
        for (const protocol_table *own = ancestor->declared->protocols; own; own = own->next)
            if (same_protocol(&own->protocol, &wanted))
                return own->table;
    return find_extension(cls, caller, &wanted);
}

/* ---- Caching ---- */

static bool is_literal_of(image_extent file, const sheaf_entry *caller, const char *name)
{
    return (!caller || range_holds(file.whole, caller)) && range_holds(file.constants, name);
}

/* A name's address can be a key only if the text there cannot change unnoticed: it is a constant of the host, or of a
 * module that this runtime has mapped. That module is flagged, so that its keys are dropped when it is unloaded. */
static bool claim_key(const sheaf_runtime *runtime, const sheaf_entry *caller, const char *name)
{
    if (is_literal_of(runtime->host_extent, caller, name))
        return true;
    sheaf_module *owner = caller ? image_owner(caller) : NULL;
    if (!owner || owner->runtime != runtime || !is_literal_of(owner->extent, caller, name))
        return false;
    owner->has_cached_answers = true;
    return true;
}

__attribute__((noinline)) static const void *answer_slowly(const sheaf_class *cls, const sheaf_entry *caller,
                                                           const char *name, answer_cache *cache, answer_fn *compute)
{
    const answer_slot *slot = answer_cache_find(cache, caller, name);
    if (slot)
        return answer_in(slot);
    sheaf_runtime *runtime = cls->module->runtime;
    unsigned side = scope_enter(&runtime->scopes);
    const void *answer = compute(cls, caller, name);
    if (claim_key(runtime, caller, name))
        answer_cache_add(cache, caller, name, answer);
    scope_leave(&runtime->scopes, side);
    return answer;
}

/* The path of nearly every cast: one slot, and no call. */
static inline const void *answer_quickly(const sheaf_class *cls, const sheaf_entry *caller, const char *name,
                                         answer_cache *cache, answer_fn *compute)
{
    const answer_slot *slot = &cache->slots[answer_slot_index(caller, name)];
    if (__builtin_expect(answer_slot_is_for(slot, caller, name), true))
        return answer_in(slot);
    return answer_slowly(cls, caller, name, cache, compute);
}

const void *class_protocol(const sheaf_class *cls, const sheaf_entry *caller, const char *protocol, size_t size)
{
    if (size > SHEAF_TABLE_LIMIT)
        return NULL;
    return answer_quickly(cls, caller, protocol, cls->protocols, find_protocol);
}

bool class_is_a(const sheaf_class *cls, const sheaf_entry *caller, const char *class_name)
{
    return answer_quickly(cls, caller, class_name, cls->casts, find_ancestor) != NULL;
}

void dispatch_recompute_answers(const sheaf_runtime *runtime, const sheaf_entry *caller)
{
    assert(runtime_is_locked(runtime));
    EACH (module, runtime->modules) {
        EACH_CLASS (cls, *module) {
            answer_cache_recompute(cls->protocols, cls, caller, find_protocol);
            answer_cache_recompute(cls->casts, cls, caller, find_ancestor);
        }
    }
}

void dispatch_forget_answers(const sheaf_runtime *runtime, const sheaf_entry *caller)
{
    assert(runtime_is_locked(runtime) && runtime->is_unloading);
    EACH (module, runtime->modules) {
        if ((*module)->marked)
            continue;
        EACH_CLASS (cls, *module) {
            answer_cache_forget(cls->protocols, caller);
            answer_cache_forget(cls->casts, caller);
        }
    }
}
