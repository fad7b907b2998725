#include "loader/lease.h"

#include "base/text.h"
#include "loader/live/lease_state.h"
#include "loader/live/loaded_module.h"
#include "loader/load/load.h"

module_lease *lease_new(sheaf_runtime *runtime, sheaf_module *owner, sheaf_error **error)
{
    module_lease *lease = memory_new(runtime->allocator, 1, sizeof *lease);
    if (!lease) {
        fail_memory(error);
        return NULL;
    }
    if (owner && !VECTOR_PUSH(runtime->allocator, lease->held, owner)) {
        memory_free(runtime->allocator, lease);
        fail_memory(error);
        return NULL;
    }
    if (!owner)
        sheaf_runtime_ref(runtime);
    lease->runtime = runtime;
    lease->owner = owner;
    lease->crash_key = owner ? CRASH_EVERY_DOCUMENT : CRASH_NO_DOCUMENT;
    runtime_lock(runtime);
    lease->link = owner ? &owner->leases : &runtime->leases;
    lease->next = *lease->link;
    if (lease->next)
        lease->next->link = &lease->next;
    *lease->link = lease;
    runtime_unlock(runtime);
    return lease;
}

void lease_free(module_lease *lease)
{
    if (!lease)
        return;
    sheaf_runtime *runtime = lease->runtime;
    bool holds_runtime = !lease->owner;
    runtime_lock(runtime);
    assert(*lease->link == lease);
    *lease->link = lease->next;
    if (lease->next)
        lease->next->link = lease->link;
    runtime->unload_due = true;
    runtime_unlock(runtime);
    memory_free(runtime->allocator, lease->held.items);
    memory_free(runtime->allocator, lease->document_path);
    memory_free(runtime->allocator, lease);
    if (holds_runtime)
        sheaf_runtime_unref(runtime);
}

void lease_set_document_path(module_lease *lease, const char *document_path)
{
    crash_memory_set_path(lease, document_path);
    char *copy = memory_strdup(lease->runtime->allocator, document_path);
    if (!copy)
        return;
    runtime_lock(lease->runtime);
    memory_free(lease->runtime->allocator, lease->document_path);
    lease->document_path = copy;
    runtime_unlock(lease->runtime);
}

bool lease_hold_variable(module_lease *lease, const void *variable)
{
    runtime_lock(lease->runtime);
    sheaf_module *module = module_at_address(lease->runtime, variable);
    bool held = true;
    if (module)
        held = lease_hold_module(lease, module);
    runtime_unlock(lease->runtime);
    return held;
}

const sheaf_class *lease_class(module_lease *lease, const sheaf_entry *caller, const char *name, sheaf_error **error)
{
    sheaf_runtime *runtime = lease->runtime;
    runtime_lock(runtime);
    load_goal goal = {
        .class_name = name, .caller = module_of_entry(runtime, caller), .pinned = &lease->held, .lease = lease};
    const sheaf_class *cls = goal_load_class(runtime, &goal, error);
    if (!lease_hold_class(lease, cls)) {
        fail_memory(error);
        cls = NULL;
    }
    runtime_unlock(runtime);
    return cls;
}

static bool check_version(const module_lease *lease, const sheaf_module *module, sheaf_error **error)
{
    if (loaded_list_has(&lease->held, module))
        return true;
    EACH (held, lease->held)
        if (text_equal(module_identity(*held), module_identity(module)))
            return fail(error, SHEAF_ERROR_USAGE,
                        "the document uses another build of %s (%s, and this is %s); refresh the older document first",
                        module->info->name, (*held)->info->version, module->info->version);
    return true;
}

bool lease_adopt_class(module_lease *lease, const sheaf_class *cls, sheaf_error **error)
{
    if (cls->module->runtime != lease->runtime)
        return fail(error, SHEAF_ERROR_USAGE, "the class %s belongs to another runtime", cls->record.name);
    for (const sheaf_class *ancestor = cls; ancestor; ancestor = sheaf_class_super(ancestor))
        if (!check_version(lease, ancestor->module, error))
            return false;
    runtime_lock(lease->runtime);
    bool taken = lease_hold_class(lease, cls);
    runtime_unlock(lease->runtime);
    if (!taken)
        return fail_memory(error);
    return true;
}

static bool provides_any_class(const sheaf_module *module, const sheaf_class *const *classes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (const sheaf_class *cls = classes[i]; cls; cls = sheaf_class_super(cls))
            if (cls->module == module)
                return true;
    return false;
}

static bool has_any_variable(const sheaf_module *module, const hash_map *variables)
{
    for (size_t i = 0; i < variables->capacity; i++)
        if (module_maps_address(module, variables->slots[i].value))
            return true;
    return false;
}

void lease_keep_only(module_lease *lease, const sheaf_class *const *classes, size_t count, const hash_map *variables)
{
    runtime_lock(lease->runtime);
    size_t kept = 0;
    EACH (held, lease->held)
        if (*held == lease->owner || provides_any_class(*held, classes, count) || has_any_variable(*held, variables))
            lease->held.items[kept++] = *held;
    lease->held.count = kept;
    lease->runtime->unload_due = true;
    runtime_unlock(lease->runtime);
}
