#include "loader/live/client_data.h"

#include "loader/live/loaded_module.h"

void client_data_release(client_data *kept)
{
    client_data released = *kept;
    *kept = (client_data){0};
    if (released.release)
        released.release(released.data);
}

static void make_if_empty(client_data *kept, client_data_make_fn *make, void *context, sheaf_error **error)
{
    if (kept->data)
        return;
    client_data made = {0};
    if (!make(context, &made, error))
        return;
    if (kept->data) /* `make` ran a hook that asked for the same data, and got there first */
        client_data_release(&made);
    else
        *kept = made;
}

void *runtime_client_data(sheaf_runtime *runtime, client_data_make_fn *make, void *context, sheaf_error **error)
{
    runtime_lock(runtime);
    make_if_empty(&runtime->client, make, context, error);
    void *data = runtime->client.data;
    runtime_unlock(runtime);
    return data;
}

void *module_client_data(sheaf_module *module, client_data_make_fn *make, void *context, sheaf_error **error)
{
    runtime_lock(module->runtime);
    module_begin_use(module);
    if (module->unusable && !module->client.data)
        fail(error, SHEAF_ERROR_USAGE, "%s is being unloaded", module->info->name);
    else
        make_if_empty(&module->client, make, context, error);
    void *data = module->client.data;
    module_end_use(module);
    runtime_unlock(module->runtime);
    return data;
}
