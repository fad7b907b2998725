#include "loader/load.h"

#include "base/text.h"

lease *lease_new(sheaf_runtime *runtime, sheaf_module *owner, sheaf_error **error)
{
    lease *hold = memory_new(runtime->allocator, 1, sizeof *hold);
    if (!hold || (owner && !VECTOR_PUSH(runtime->allocator, hold->held, owner))) {
        memory_free(runtime->allocator, hold);
        fail_memory(error);
        return NULL;
    }
    hold->runtime = owner ? runtime : sheaf_runtime_ref(runtime);
    hold->owner = owner;
    runtime_lock(runtime);
    hold->place = owner ? &owner->leases : &runtime->leases;
    hold->next = *hold->place;
    if (hold->next)
        hold->next->place = &hold->next;
    *hold->place = hold;
    runtime_unlock(runtime);
    return hold;
}

void lease_free(lease *hold)
{
    if (!hold)
        return;
    sheaf_runtime *runtime = hold->runtime;
    sheaf_runtime *referenced = hold->owner ? NULL : runtime;
    runtime_lock(runtime);
    *hold->place = hold->next;
    if (hold->next)
        hold->next->place = hold->place;
    runtime->sweep_due = true;
    runtime_unlock(runtime);
    memory_free(runtime->allocator, hold->held.items);
    memory_free(runtime->allocator, hold->document);
    memory_free(runtime->allocator, hold);
    sheaf_runtime_unref(referenced);
}

void lease_rename(lease *hold, const char *document_path)
{
    char *copy = memory_strdup(hold->runtime->allocator, document_path);
    if (!copy)
        return;
    runtime_lock(hold->runtime);
    memory_free(hold->runtime->allocator, hold->document);
    hold->document = copy;
    runtime_unlock(hold->runtime);
}

static bool hold_module(lease *hold, sheaf_module *module)
{
    return module_list_has(&hold->held, module) || VECTOR_PUSH(hold->runtime->allocator, hold->held, module);
}

bool lease_hold_class(lease *hold, const sheaf_class *cls)
{
    while (cls && hold_module(hold, cls->module))
        cls = sheaf_class_super(cls);
    return !cls;
}

bool lease_hold_variable(lease *hold, const void *variable)
{
    runtime_lock(hold->runtime);
    sheaf_module *module = module_at(hold->runtime, variable);
    bool held = !module || hold_module(hold, module);
    runtime_unlock(hold->runtime);
    return held;
}

const sheaf_class *lease_class(lease *hold, const sheaf_entry *caller, const char *name, sheaf_error **error)
{
    sheaf_runtime *runtime = hold->runtime;
    runtime_lock(runtime);
    question asked = {.class_name = name, .caller = module_of_entry(runtime, caller), .pinned = &hold->held};
    const sheaf_class *cls = question_class(runtime, &asked, error);
    bool held = lease_hold_class(hold, cls) || fail_memory(error);
    runtime_unlock(runtime);
    return held ? cls : NULL;
}

static bool check_version(const lease *hold, const sheaf_module *module, sheaf_error **error)
{
    if (module_list_has(&hold->held, module))
        return true;
    EACH (held, hold->held)
        if (text_equal(module_identity(*held), module_identity(module)))
            return fail(error, SHEAF_ERROR_USAGE,
                        "the document uses another build of %s (%s, and this is %s); refresh the older document first",
                        module->info->name, (*held)->info->version, module->info->version);
    return true;
}

bool lease_take(lease *hold, const sheaf_class *cls, sheaf_error **error)
{
    if (cls->module->runtime != hold->runtime)
        return fail(error, SHEAF_ERROR_USAGE, "the class %s belongs to another runtime", cls->record.name);
    for (const sheaf_class *ancestor = cls; ancestor; ancestor = sheaf_class_super(ancestor))
        if (!check_version(hold, ancestor->module, error))
            return false;
    runtime_lock(hold->runtime);
    bool taken = lease_hold_class(hold, cls);
    runtime_unlock(hold->runtime);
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

static bool has_any(const sheaf_module *module, const table *variables)
{
    for (size_t i = 0; module->image.handle && i < variables->capacity; i++)
        if (range_holds(module->extent.whole, variables->slots[i].value))
            return true;
    return false;
}

void lease_keep_only(lease *hold, const sheaf_class *const *classes, size_t count, const table *variables)
{
    runtime_lock(hold->runtime);
    size_t kept = 0;
    EACH (held, hold->held)
        if (*held == hold->owner || serves_any(*held, classes, count) || has_any(*held, variables))
            hold->held.items[kept++] = *held;
    hold->held.count = kept;
    hold->runtime->sweep_due = true;
    runtime_unlock(hold->runtime);
}
