#include "loader/live/lease_state.h"

#include "loader/live/loaded_module.h"

bool lease_hold_module(module_lease *lease, sheaf_module *module)
{
    assert(runtime_is_locked(lease->runtime) && module->runtime == lease->runtime);
    if (loaded_list_has(&lease->held, module))
        return true;
    return VECTOR_PUSH(lease->runtime->allocator, lease->held, module);
}

bool lease_hold_class(module_lease *lease, const sheaf_class *cls)
{
    for (; cls; cls = sheaf_class_super(cls))
        if (!lease_hold_module(lease, cls->module))
            return false;
    return true;
}
