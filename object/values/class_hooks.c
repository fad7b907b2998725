#include "object/values/class_hooks.h"

#include "base/error.h"
#include "object/doc.h"
#include "object/values/carried_list.h"

#include <inttypes.h>

/* One call, in a form that can pass through a module's guard. One of the three functions is set. */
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

static bool dispatch(void *context)
{
    hook_call *call = context;
    if (call->may_refuse)
        return call->may_refuse(call->self, &call->cause);
    if (call->migrate)
        return call->migrate(call->self, call->old, call->old_version, &call->cause);
    call->plain(call->self);
    return true;
}

static bool run_hook(const sheaf_class *cls, hook_call call, sheaf_error **error)
{
    if (!call.may_refuse && !call.migrate && !call.plain)
        return true;
    sheaf_doc *doc = layout_of(call.self)->doc;
    doc->hooks_running++;
    bool ok = cls->record.guard ? cls->record.guard(dispatch, &call, &call.cause) : dispatch(&call);
    doc->hooks_running--;
    if (ok) {
        sheaf_error_free(call.cause);
        return true;
    }
    if (sheaf_error_code(call.cause) == SHEAF_ERROR_MEMORY)
        return fail_with(error, call.cause);
    const shape_level *level = shape_class(cls->shape);
    fail(error, SHEAF_ERROR_HOOK, "%s of class %s in module %s refused object %" PRIu64 "%s%s", call.name, level->name,
         level->provider.name, sheaf_id(call.self), call.cause ? ": " : "", sheaf_error_message(call.cause));
    sheaf_error_free(call.cause);
    return false;
}

static size_t level_count(const object_layout *kind)
{
    return kind->cls ? kind->cls->shape->level_count : 0;
}

/* A constructor sees to the whole struct, superclasses included, so only the nearest runs. */
static const sheaf_class *constructing_class(const object_layout *kind)
{
    size_t level = level_count(kind) - 1;
    while (level > 0 && !kind->cls->ancestry[level]->record.construct)
        level--;
    return kind->cls->ancestry[level];
}

unsigned hooks_needed(const object_layout *kind)
{
    unsigned hooks = kind->shadow_count ? HOOK_WILL_SAVE : 0;
    hooks |= kind->operations ? HOOK_FINALIZE : 0;
    hooks |= kind->operations && kind->operations->did_open ? HOOK_DID_OPEN : 0;
    for (size_t i = 0; i < level_count(kind); i++) {
        const sheaf_class_record *record = &kind->cls->ancestry[i]->record;
        hooks |= record->init || record->construct ? HOOK_INIT : 0;
        hooks |= record->did_open ? HOOK_DID_OPEN : 0;
        hooks |= record->will_save ? HOOK_WILL_SAVE : 0;
        hooks |= record->finalize || record->destruct ? HOOK_FINALIZE : 0;
    }
    return hooks;
}

static void finalize_levels(void *object, size_t count)
{
    const object_layout *kind = layout_of(object);
    while (count-- > 0) {
        const sheaf_class *cls = kind->cls->ancestry[count];
        run_hook(cls, (hook_call){"finalize", .plain = cls->record.finalize, .self = object}, NULL);
    }
    const sheaf_class *cls = constructing_class(kind);
    run_hook(cls, (hook_call){"the destructor", .plain = cls->record.destruct, .self = object}, NULL);
}

bool hooks_init(void *object, sheaf_error **error)
{
    const object_layout *kind = layout_of(object);
    if (!(kind->hooks & HOOK_INIT))
        return true;
    const sheaf_class *cls = constructing_class(kind);
    if (!run_hook(cls, (hook_call){"the constructor", .plain = cls->record.construct, .self = object}, error))
        return false;
    for (size_t i = 0; i < level_count(kind); i++) {
        cls = kind->cls->ancestry[i];
        if (!run_hook(cls, (hook_call){"init", .may_refuse = cls->record.init, .self = object}, error)) {
            finalize_levels(object, i);
            return false;
        }
    }
    return true;
}

bool hooks_migrate(void *object, const void *old, const unsigned *old_versions, sheaf_error **error)
{
    const object_layout *kind = layout_of(object);
    for (size_t i = 0; i < level_count(kind); i++) {
        if (old_versions[i] == 0 || old_versions[i] >= kind->cls->shape->levels[i].version)
            continue;
        const sheaf_class *cls = kind->cls->ancestry[i];
        hook_call call = {"migrate", .migrate = cls->record.migrate, .self = object, old, old_versions[i]};
        if (!run_hook(cls, call, error))
            return false;
    }
    return true;
}

bool hooks_did_open(void *object, sheaf_error **error)
{
    const object_layout *kind = layout_of(object);
    if (!(kind->hooks & HOOK_DID_OPEN))
        return true;
    if (kind->operations && kind->operations->did_open)
        kind->operations->did_open(object);
    for (size_t i = 0; i < level_count(kind); i++) {
        const sheaf_class *cls = kind->cls->ancestry[i];
        if (!run_hook(cls, (hook_call){"did_open", .may_refuse = cls->record.did_open, .self = object}, error))
            return false;
    }
    return true;
}

bool hooks_open_all(void *const *objects, size_t count, const void **refused, sheaf_error **error)
{
    const void *first = NULL;
    for (int builtins = 1; builtins >= 0; builtins--)
        for (size_t i = 0; i < count; i++)
            if ((layout_of(objects[i])->operations != NULL) == builtins && !hooks_did_open(objects[i], error) && !first)
                first = objects[i];
    if (refused)
        *refused = first;
    return !first;
}

bool hooks_will_save(void *object, sheaf_error **error)
{
    const object_layout *kind = layout_of(object);
    if (!(kind->hooks & HOOK_WILL_SAVE))
        return true;
    sheaf_error *cause = NULL;
    for (size_t i = level_count(kind); i-- > 0;) {
        const sheaf_class *cls = kind->cls->ancestry[i];
        run_hook(cls, (hook_call){"will_save", .may_refuse = cls->record.will_save, .self = object}, &cause);
    }
    if (!shadows_update(object)) {
        sheaf_error_free(cause);
        return fail_memory(error);
    }
    return !cause || fail_with(error, cause);
}

void hooks_finalize(void *object)
{
    const object_layout *kind = layout_of(object);
    if (!(kind->hooks & HOOK_FINALIZE))
        return;
    finalize_levels(object, level_count(kind));
    if (kind->operations)
        kind->operations->finalize(object);
}
