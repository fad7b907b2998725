#include "bench/discovery/finder.h"
#include "bench/host.h"

void *find_and_make(const char *folder, const char *class_name, const char *module_name)
{
    (void)module_name;
    return new_object(new_doc(start_runtime(NULL, folder)), class_name);
}

const char *class_name_of(void *instance)
{
    return sheaf_class_name(sheaf_class_of(instance));
}
