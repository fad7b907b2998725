/* Times one discovery, in a process that has done nothing yet. */
#include "bench/discovery/finder.h"

#include <stdio.h>
#include <string.h>

static void require_only(const char *module_name)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    REQUIRE(maps);
    bool seen = false;
    for (char line[4096]; fgets(line, sizeof line, maps);) {
        const char *file = strrchr(line, '/');
        if (!file || !strstr(file, "Module"))
            continue;
        if (!strstr(file, module_name))
            die("a module that is not needed is loaded: %s", line);
        seen = true;
    }
    fclose(maps);
    REQUIRE(seen);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        die("usage: %s CONTENDER COUNT FOLDER", argv[0]);
    size_t count = parse_count(argv[2]);
    char class_name[32], module_name[32];
    snprintf(class_name, sizeof class_name, CLASS_NAME_FORMAT, count / 2, (size_t)7);
    snprintf(module_name, sizeof module_name, MODULE_NAME_FORMAT, count / 2);
    begin_samples("discovery", "modules", count, argv[1]);

    start_timer();
    void *instance = find_and_make(argv[3], class_name, module_name);
    stop_timer("first instance");

    REQUIRE(instance && strstr(class_name_of(instance), class_name));
    require_only(module_name);
    return 0;
}
