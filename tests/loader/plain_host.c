/* A host that knows nothing of Sheaf. It loads a plug-in, calls it and ejects it, and fails if the process grows. */
#include <dlfcn.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>

enum {
    ROUNDS = 1000,
    WARM_ROUNDS = 100,
    HEAP_SLACK = 8192 /* less than the smallest block for each round */
};

typedef struct usage {
    size_t heap;
    int mapped_files, free_descriptor;
} usage;

static usage measure(void)
{
    usage now = {.heap = mallinfo2().uordblks};
    FILE *maps = fopen("/proc/self/maps", "r");
    for (char line[4096]; maps && fgets(line, sizeof line, maps);)
        now.mapped_files += strchr(line, '/') != NULL;
    now.free_descriptor = maps ? fileno(maps) : -1;
    if (maps)
        fclose(maps);
    return now;
}

int main(int argc, char **argv)
{
    usage warm = {0};
    int total = 0;
    for (int round = 0; argc == 2 && round < ROUNDS; round++) {
        void *plug_in = dlopen(argv[1], RTLD_NOW);
        int (*round_trip)(int) = NULL;
        if (plug_in)
            *(void **)&round_trip = dlsym(plug_in, "round_trip");
        if (!round_trip) {
            puts(dlerror());
            return 1;
        }
        total += round_trip(round % 2);
        dlclose(plug_in);
        if (dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD)) {
            puts("the plug-in stayed");
            return 1;
        }
        if (round == WARM_ROUNDS)
            warm = measure();
    }
    usage last = measure();
    printf("%d rounds gave %d\n", ROUNDS, total);
    if (last.heap <= warm.heap + HEAP_SLACK && last.mapped_files == warm.mapped_files &&
        last.free_descriptor == warm.free_descriptor)
        return 0;
    printf("heap %zu to %zu, mappings %d to %d, first free descriptor %d to %d\n", warm.heap, last.heap,
           warm.mapped_files, last.mapped_files, warm.free_descriptor, last.free_descriptor);
    return 1;
}
