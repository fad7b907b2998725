/* A recording studio. Each of its rooms is a runtime, with an allocator and a log of its own. */
#include "studio.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

SHEAF_MODULE(Host, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Part, .abstract = true);
SHEAF_FIELD(Part, mass);
SHEAF_REF(Part, next, Part);

typedef struct Room {
    const char *name;
    atomic_long taken, returned; /* blocks of memory; Sheaf may ask from any thread */
    sheaf_runtime *runtime;
} Room;

static void *allocate(void *context, size_t size, size_t alignment)
{
    Room *room = context;
    void *memory = aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
    room->taken += memory != NULL;
    return memory;
}

static void release(void *context, void *memory)
{
    Room *room = context;
    room->returned++;
    free(memory);
}

static void log_line(void *context, sheaf_log_level level, const char *message)
{
    const Room *room = context;
    printf("[%s] %s%s\n", room->name, level == SHEAF_LOG_WARNING ? "warning: " : "", message);
}

static bool enter(Room *room, sheaf_error **error)
{
    sheaf_options options = {
        .host = SHEAF_THIS_MODULE, .allocator = {allocate, release, room}, .log = log_line, .context = room};
    room->runtime = sheaf_runtime_new(&options, error);
    return room->runtime && sheaf_runtime_add_path(room->runtime, "modules", error);
}

static void leave(Room *room)
{
    sheaf_runtime_unref(room->runtime);
    printf("[%s] took %ld blocks of memory, and kept %ld\n", room->name, room->taken, room->taken - room->returned);
}

static void describe(const char *path, const sheaf_doc *doc)
{
    const Part *part = sheaf_doc_root(doc);
    const sheaf_class *cls = sheaf_class_of(part);
    const sheaf_module_info *module = sheaf_module_description(sheaf_class_module(cls));
    const Powered *powered = SHEAF_AS(part, Powered);
    printf("%s: %s from %s %s draws %d W\n", path, sheaf_class_name(cls), module->name, module->version,
           powered ? powered->watts(part) : 0);
}

static bool buy(Room *room, const char *class_name, const char *path, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_new(room->runtime, error);
    Part *part = doc ? sheaf_new(doc, class_name, error) : NULL;
    if (part) {
        sheaf_doc_set_root(doc, part);
        describe(path, doc);
    }
    bool saved = part && sheaf_doc_save(doc, path, 0, error);
    sheaf_doc_close(doc);
    return saved;
}

/* Has two documents open at once. The rooms may be the same. */
static bool compare(Room *left, Room *right, char **paths, unsigned flags, sheaf_error **error)
{
    sheaf_doc *first = sheaf_doc_open(left->runtime, paths[0], "Part", flags, error);
    sheaf_doc *second = first ? sheaf_doc_open(right->runtime, paths[1], "Part", flags, error) : NULL;
    bool opened = second != NULL;
    if (opened) {
        describe(paths[0], first);
        describe(paths[1], second);
    }
    sheaf_doc_close(second);
    sheaf_doc_close(first);
    return opened;
}

static bool compare_apart(Room *room, char **paths, sheaf_error **error)
{
    Room booth = {.name = "booth"};
    bool done = enter(&booth, error) && compare(room, &booth, paths, 0, error);
    leave(&booth);
    return done;
}

static bool run(Room *room, char **name, sheaf_error **error)
{
    int status = 0;
    sheaf_module *module = sheaf_runtime_load(room->runtime, *name, error);
    bool ran = module && sheaf_module_run(module, 1, name, &status, error);
    sheaf_module_release(module);
    return ran && (status == 0 || sheaf_fail(error, "%s ended with status %d", *name, status));
}

static bool obey(Room *room, int count, char **words, sheaf_error **error)
{
    if (count == 3 && strcmp(words[0], "buy") == 0)
        return buy(room, words[1], words[2], error);
    if (count == 3 && strcmp(words[0], "open") == 0)
        return compare(room, room, words + 1, 0, error);
    if (count == 3 && strcmp(words[0], "exact") == 0)
        return compare(room, room, words + 1, SHEAF_OPEN_EXACT, error);
    if (count == 3 && strcmp(words[0], "apart") == 0)
        return compare_apart(room, words + 1, error);
    if (count == 2 && strcmp(words[0], "run") == 0)
        return run(room, words + 1, error);
    return sheaf_fail(error, "say buy CLASS FILE, open|exact|apart FILE FILE, run MODULE, or architecture");
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "architecture") == 0)
        return puts(sheaf_architecture()) < 0;
    sheaf_error *error = NULL;
    Room hall = {.name = "hall"};
    bool done = enter(&hall, &error) && obey(&hall, argc - 1, argv + 1, &error);
    if (!done)
        fprintf(stderr, "studio: %s\n", sheaf_error_message(error));
    sheaf_error_free(error);
    leave(&hall);
    return !done;
}
