#include "loader/load.h"

#include "base/text.h"

typedef struct known_class {
    const sheaf_entry *caller;
    const char *name;
    const sheaf_class *cls;
} known_class;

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
    hold->known_pool.allocator = *runtime->allocator;
    runtime_lock(runtime);
    hold->place = owner ? &owner->leases : &runtime->leases;
    hold->next = *hold->place;
    if (hold->next)
        hold->next->place = &hold->next;
    *hold->place = hold;
    runtime_unlock(runtime);
    return hold;
}

void lease_forget_names(lease *hold)
{
    table_free(hold->runtime->allocator, &hold->known);
    arena_free(&hold->known_pool);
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
    lease_forget_names(hold);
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

bool lease_hold_class(lease *hold, const sheaf_class *cls)
{
    for (; cls; cls = sheaf_class_super(cls))
        if (!module_list_has(&hold->held, cls->module) &&
            !VECTOR_PUSH(hold->runtime->allocator, hold->held, cls->module))
            return false;
    return true;
}

static bool is_question(const void *value, const void *wanted)
{
    const known_class *known = value;
    const known_class *asked = wanted;
    return known->caller == asked->caller && text_equal(known->name, asked->name);
}

/* Only for a caller that stays as long as the lease does, since another could come to have its address. */
static void remember(lease *hold, uint64_t hash, known_class found, const sheaf_module *caller)
{
    if (caller && !module_is_permanent(caller) && !module_list_has(&hold->held, caller))
        return;
    found.name = arena_strdup(&hold->known_pool, found.name);
    known_class *kept = arena_copy(&hold->known_pool, &found, 1, sizeof found);
    if (!hold->known_pool.failed)
        table_add(hold->runtime->allocator, &hold->known, hash, kept);
}

const sheaf_class *lease_class(lease *hold, const sheaf_entry *caller, const char *name, sheaf_error **error)
{
    known_class wanted = {.caller = caller, .name = name};
    uint64_t hash = hash_text((uintptr_t)caller, name);
    const known_class *known = table_find(&hold->known, hash, is_question, &wanted);
    if (known)
        return known->cls;
    sheaf_runtime *runtime = hold->runtime;
    runtime_lock(runtime);
    question asked = {.class_name = name, .caller = module_of_entry(runtime, caller), .pinned = &hold->held};
    wanted.cls = question_class(runtime, &asked, error);
    if (wanted.cls && !lease_hold_class(hold, wanted.cls)) {
        wanted.cls = NULL;
        fail_memory(error);
    }
    if (wanted.cls)
        remember(hold, hash, wanted, asked.caller);
    runtime_unlock(runtime);
    return wanted.cls;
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

void lease_keep_only(lease *hold, const sheaf_class *const *classes, size_t count)
{
    runtime_lock(hold->runtime);
    size_t kept = 0;
    EACH (held, hold->held)
        if (*held == hold->owner || serves_any(*held, classes, count))
            hold->held.items[kept++] = *held;
    hold->held.count = kept;
    lease_forget_names(hold);
    hold->runtime->sweep_due = true;
    runtime_unlock(hold->runtime);
}
