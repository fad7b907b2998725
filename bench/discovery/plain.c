/* Modules with no framework. With -DFLOOR, the least that notices every changed file: a stat of each, and one dlopen
 * of a file known beforehand. Without, the usual way: dlopen of each, to ask what it has. */
#include "bench/discovery/finder.h"

#include <dirent.h>
#include <dlfcn.h>
#include <string.h>
#include <sys/stat.h>

static void *make_from(const char *folder, const char *file, const char *class_name)
{
    void *module = dlopen(format("%s/%s", folder, file), RTLD_LAZY | RTLD_LOCAL);
    const plain_class *classes = module ? dlsym(module, "plain_classes") : NULL;
    if (!classes)
        die("%s", dlerror());
    for (size_t i = 0; i < CLASSES_PER_MODULE; i++) {
        if (strcmp(classes[i].name, class_name) == 0) {
            const char **instance = classes[i].make();
            *instance = classes[i].name;
            return instance;
        }
    }
    dlclose(module);
    return NULL;
}

void *find_and_make(const char *folder, const char *class_name, const char *module_name)
{
    DIR *listing = opendir(folder);
    REQUIRE(listing);
    void *instance = NULL;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] == '.')
            continue;
#ifdef FLOOR
        struct stat status;
        REQUIRE(fstatat(dirfd(listing), entry->d_name, &status, 0) == 0);
        if (strncmp(entry->d_name, module_name, strlen(module_name)) != 0)
            continue;
#else
        (void)module_name;
#endif
        void *made = make_from(folder, entry->d_name, class_name);
        instance = made ? made : instance;
    }
    closedir(listing);
    return instance;
}

const char *class_name_of(void *instance)
{
    return *(const char **)instance;
}
