#include "object/document/class_hooks.h"

#include "base/error.h"
#include "loader/crash_mark.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"
#include "object/mirror/mirror.h"
#include "object/values/initial.h"

#include <assert.h>
#include <inttypes.h>

/* One call, in a form that can pass through a module's guard. At most one of the three functions is set. */
typedef struct hook_call {
    const char *name;
    bool (*may_refuse)(void *self, sheaf_error **error);
    bool (*migrate)(void *self, const void *old, unsigned old_version, sheaf_error **error);
    void (*plain)(void *self);
    void *self;
    const void *old;
    unsigned old_version;
    sheaf_error *cause;
} hook_call;

static bool call_hook(void *context)
{
    hook_call *call = context;
    if (call->may_refuse)
        return call->may_refuse(call->self, &call->cause);
    if (call->migrate)
        return call->migrate(call->self, call->old, call->old_version, &call->cause);
    call->plain(call->self);
    return true;
}

/* Takes the call's `cause`. */
static bool fail_refused(const sheaf_class *cls, const hook_call *call, sheaf_error **error)
{
    if (sheaf_error_code(call->cause) == SHEAF_ERROR_MEMORY)
        return fail_with(error, call->cause);
    const shape_level *level = shape_class(cls->shape);
    fail(error, SHEAF_ERROR_HOOK, "%s of class %s in module %s refused object %" PRIu64 "%s%s", call->name, level->name,
         level->provider.name, sheaf_id(call->self), call->cause ? ": " : "", sheaf_error_message(call->cause));
    sheaf_error_free(call->cause);
    return false;
}

static bool run_hook(const sheaf_class *cls, hook_call *call, sheaf_error **error)
{
    if (!call->may_refuse && !call->migrate && !call->plain)
        return true;
    sheaf_doc *doc = layout_of(call->self)->doc;
    bool ok;
    doc->hooks_running++;
    crash_mark mark = {.cls = cls, .lease = doc->lease, .hook = call->name};
    crash_mark_begin(&mark);
    if (cls->record.guard)
        ok = cls->record.guard(call_hook, call, &call->cause);
    else
        ok = call_hook(call);
    crash_mark_end(&mark);
    assert(doc->hooks_running > 0);
    doc->hooks_running--;
    if (!ok)
        return fail_refused(cls, call, error);
    sheaf_error_free(call->cause);
    return true;
}

static size_t level_count(const object_layout *layout)
{
    return layout->cls ? layout->cls->shape->level_count : 0;
}

/* A constructor sees to the whole struct, superclasses included, so only the nearest runs. */
static const sheaf_class *constructing_class(const object_layout *layout)
{
    size_t level = level_count(layout) - 1;
    while (level > 0 && !layout->cls->ancestry[level]->record.construct)
        level--;
    return layout->cls->ancestry[level];
}

static unsigned hooks_declared(const sheaf_class_record *record)
{
    unsigned hooks = 0;
    if (record->init || record->construct)
        hooks |= HOOK_INIT;
    if (record->did_open)
        hooks |= HOOK_DID_OPEN;
    if (record->will_save)
        hooks |= HOOK_WILL_SAVE;
    if (record->finalize || record->destruct)
        hooks |= HOOK_FINALIZE;
    return hooks;
}

unsigned hooks_needed(const object_layout *layout)
{
    unsigned hooks = 0;
    if (layout->cls && shape_has_initial_values(layout->cls->shape))
        hooks |= HOOK_INITIAL_VALUES;
    if (layout->cls && layout->cls->managed_count > 0)
        hooks |= HOOK_MIRRORS | HOOK_INIT;
    if (layout->builtin && layout->builtin->finalize)
        hooks |= HOOK_FINALIZE;
    if (layout->builtin && layout->builtin->did_open)
        hooks |= HOOK_DID_OPEN;
    for (size_t i = 0; i < level_count(layout); i++)
        hooks |= hooks_declared(&layout->cls->ancestry[i]->record);
    return hooks;
}

/* Finalizes the first `count` levels, the last of them first, and then runs the destructor. */
static void finalize_levels(void *object, size_t count)
{
    const object_layout *layout = layout_of(object);
    for (size_t i = count; i-- > 0;) {
        const sheaf_class *cls = layout->cls->ancestry[i];
        run_hook(cls, &(hook_call){"finalize", .plain = cls->record.finalize, .self = object}, NULL);
    }
    const sheaf_class *cls = constructing_class(layout);
    mirrors_end(object);
    run_hook(cls, &(hook_call){"the destructor", .plain = cls->record.destruct, .self = object}, NULL);
}

/* Of a constructed object. False when memory runs out. */
static bool give_initial_values(void *object)
{
    const object_layout *layout = layout_of(object);
    if ((layout->hooks & HOOK_MIRRORS) && !mirrors_begin(object))
        return false;
    if (!(layout->hooks & HOOK_INITIAL_VALUES))
        return true;
    return set_initial_values(store_in(layout->doc), layout->cls->shape, object, 1) && mirrors_deliver(object, NULL);
}

bool hooks_init(void *object, sheaf_error **error)
{
    const object_layout *layout = layout_of(object);
    if (!(layout->hooks & (HOOK_INIT | HOOK_INITIAL_VALUES)))
        return true;
    const sheaf_class *cls = constructing_class(layout);
    if (!run_hook(cls, &(hook_call){"the constructor", .plain = cls->record.construct, .self = object}, error))
        return false;
    if (!give_initial_values(object)) {
        finalize_levels(object, 0);
        return fail_memory(error);
    }
    bool has_init = false;
    for (size_t i = 0; i < level_count(layout); i++) {
        cls = layout->cls->ancestry[i];
        if (!run_hook(cls, &(hook_call){"init", .may_refuse = cls->record.init, .self = object}, error)) {
            finalize_levels(object, i);
            return false;
        }
        has_init |= cls->record.init != NULL;
    }
    if (has_init && !mirrors_fetch(object, error)) {
        finalize_levels(object, level_count(layout));
        return false;
    }
    return true;
}

bool hooks_migrate(void *object, size_t level, const void *old, unsigned old_version, sheaf_error **error)
{
    const sheaf_class *cls = layout_of(object)->cls->ancestry[level];
    hook_call call = {"migrate", .migrate = cls->record.migrate, .self = object, old, old_version};
    return mirrors_deliver(object, error) && run_hook(cls, &call, error) && mirrors_fetch(object, error);
}

bool hooks_did_open(void *object, sheaf_error **error)
{
    const object_layout *layout = layout_of(object);
    if (!(layout->hooks & HOOK_DID_OPEN))
        return true;
    if (layout->builtin && layout->builtin->did_open)
        layout->builtin->did_open(object);
    for (size_t i = 0; i < level_count(layout); i++) {
        const sheaf_class *cls = layout->cls->ancestry[i];
        if (!run_hook(cls, &(hook_call){"did_open", .may_refuse = cls->record.did_open, .self = object}, error))
            return false;
    }
    return true;
}

bool hooks_did_open_all(void *const *objects, size_t count, const void **refused, sheaf_error **error)
{
    for (size_t i = 0; i < count; i++)
        if (layout_of(objects[i])->builtin)
            hooks_did_open(objects[i], NULL); /* these never refuse */
    const void *first_refused = NULL;
    for (size_t i = 0; i < count; i++) {
        if (layout_of(objects[i])->builtin)
            continue;
        bool accepted = hooks_did_open(objects[i], error);
        if (!accepted && !first_refused)
            first_refused = objects[i];
    }
    if (refused)
        *refused = first_refused;
    return !first_refused;
}

bool hooks_will_save(void *object, sheaf_error **error)
{
    const object_layout *layout = layout_of(object);
    if (!(layout->hooks & HOOK_WILL_SAVE))
        return true;
    sheaf_error *first_refusal = NULL;
    for (size_t i = level_count(layout); i-- > 0;) {
        const sheaf_class *cls = layout->cls->ancestry[i];
        run_hook(cls, &(hook_call){"will_save", .may_refuse = cls->record.will_save, .self = object}, &first_refusal);
    }
    if (first_refusal)
        return fail_with(error, first_refusal);
    return true;
}

void hooks_finalize(void *object)
{
    const object_layout *layout = layout_of(object);
    if (!(layout->hooks & HOOK_FINALIZE))
        return;
    finalize_levels(object, level_count(layout));
    if (layout->builtin && layout->builtin->finalize)
        layout->builtin->finalize(object);
}
