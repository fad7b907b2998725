#include "loader/load/load.h"

#include "base/text.h"

module_lease *lease_new(sheaf_runtime *runtime, sheaf_module *owner, sheaf_error **error)
{
    module_lease *lease = memory_new(runtime->allocator, 1, sizeof *lease);
    if (!lease || (owner && !VECTOR_PUSH(runtime->allocator, lease->held, owner))) {
        memory_free(runtime->allocator, lease);
        fail_memory(error);
        return NULL;
    }
    lease->runtime = owner ? runtime : sheaf_runtime_ref(runtime);
    lease->owner = owner;
    runtime_lock(runtime);
    lease->place = owner ? &owner->leases : &runtime->leases;
    lease->next = *lease->place;
    if (lease->next)
        lease->next->place = &lease->next;
    *lease->place = lease;
    runtime_unlock(runtime);
    return lease;
}

void lease_free(module_lease *lease)
{
    if (!lease)
        return;
    sheaf_runtime *runtime = lease->runtime;
    sheaf_runtime *referenced = lease->owner ? NULL : runtime;
    runtime_lock(runtime);
    *lease->place = lease->next;
    if (lease->next)
        lease->next->place = lease->place;
    runtime->sweep_due = true;
    runtime_unlock(runtime);
    memory_free(runtime->allocator, lease->held.items);
    memory_free(runtime->allocator, lease->document);
    memory_free(runtime->allocator, lease);
    sheaf_runtime_unref(referenced);
}

void lease_rename(module_lease *lease, const char *document_path)
{
    char *copy = memory_strdup(lease->runtime->allocator, document_path);
    if (!copy)
        return;
    runtime_lock(lease->runtime);
    memory_free(lease->runtime->allocator, lease->document);
    lease->document = copy;
    runtime_unlock(lease->runtime);
}

static bool hold_module(module_lease *lease, sheaf_module *module)
{
    return module_list_has(&lease->held, module) || VECTOR_PUSH(lease->runtime->allocator, lease->held, module);
}

bool lease_hold_class(module_lease *lease, const sheaf_class *cls)
{
    while (cls && hold_module(lease, cls->module))
        cls = sheaf_class_super(cls);
    return !cls;
}

bool lease_hold_variable(module_lease *lease, const void *variable)
{
    runtime_lock(lease->runtime);
    sheaf_module *module = module_at(lease->runtime, variable);
    bool held = !module || hold_module(lease, module);
    runtime_unlock(lease->runtime);
    return held;
}

const sheaf_class *lease_class(module_lease *lease, const sheaf_entry *caller, const char *name, sheaf_error **error)
{
    sheaf_runtime *runtime = lease->runtime;
    runtime_lock(runtime);
    question asked = {.class_name = name, .caller = module_of_entry(runtime, caller), .pinned = &lease->held};
    const sheaf_class *cls = question_class(runtime, &asked, error);
    bool held = lease_hold_class(lease, cls) || fail_memory(error);
    runtime_unlock(runtime);
    return held ? cls : NULL;
}

static bool check_version(const module_lease *lease, const sheaf_module *module, sheaf_error **error)
{
    if (module_list_has(&lease->held, module))
        return true;
    EACH (held, lease->held)
        if (text_equal(module_identity(*held), module_identity(module)))
            return fail(error, SHEAF_ERROR_USAGE,
                        "the document uses another build of %s (%s, and this is %s); refresh the older document first",
                        module->info->name, (*held)->info->version, module->info->version);
    return true;
}

bool lease_take(module_lease *lease, const sheaf_class *cls, sheaf_error **error)
{
    if (cls->module->runtime != lease->runtime)
        return fail(error, SHEAF_ERROR_USAGE, "the class %s belongs to another runtime", cls->record.name);
    for (const sheaf_class *ancestor = cls; ancestor; ancestor = sheaf_class_super(ancestor))
        if (!check_version(lease, ancestor->module, error))
            return false;
    runtime_lock(lease->runtime);
    bool taken = lease_hold_class(lease, cls);
    runtime_unlock(lease->runtime);
    return taken || fail_memory(error);
}

static bool serves_any(const sheaf_module *module, const sheaf_class *const *classes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (const sheaf_class *cls = classes[i]; cls; cls = sheaf_class_super(cls))
            if (cls->module == module)
                return true;
    return false;
}

static bool has_any(const sheaf_module *module, const hash_map *variables)
{
    for (size_t i = 0; module->image.handle && i < variables->capacity; i++)
        if (range_holds(module->extent.whole, variables->slots[i].value))
            return true;
    return false;
}

void lease_keep_only(module_lease *lease, const sheaf_class *const *classes, size_t count, const hash_map *variables)
{
    runtime_lock(lease->runtime);
    size_t kept = 0;
    EACH (held, lease->held)
        if (*held == lease->owner || serves_any(*held, classes, count) || has_any(*held, variables))
            lease->held.items[kept++] = *held;
    lease->held.count = kept;
    lease->runtime->sweep_due = true;
    runtime_unlock(lease->runtime);
}
