#include "tests/fuzz/sandbox.h"

#include "base/file.h"
#include "base/hash_map.h"
#include "base/text.h"
#include "base/tree.h"
#include "tests/fuzz/targets.h"

#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <unistd.h>

/* One for the process, since closing it takes milliseconds. */
static int watcher(void)
{
    static int descriptor = -1;
    if (descriptor < 0)
        descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    return descriptor;
}

/* Whether anything has happened in a watched folder since the last call. */
static bool take_events(void)
{
    _Alignas(struct inotify_event) char events[4096];
    bool any = false;
    while (read(watcher(), events, sizeof events) > 0)
        any = true;
    return any;
}

fuzz_sandbox sandbox_new(void)
{
    static const char *const baits[] = {"document.xml", "4-a.txt"};
    sheaf_error *error = NULL;
    fuzz_sandbox sandbox = {0};
    const char *temporary = getenv("TMPDIR");
    char *top = (char *)arena_printf(&sandbox.arena, "%s/sheaf-fuzz-XXXXXX", temporary ? temporary : "/tmp");
    REQUIRE(!sandbox.arena.failed && mkdtemp(top));
    sandbox.top = top;
    sandbox.inside = arena_printf(&sandbox.arena, "%s/inside", top);
    sandbox.outside = arena_printf(&sandbox.arena, "%s/outside", top);
    REQUIRE(mkdir(sandbox.outside, S_IRWXU) == 0);
    for (size_t i = 0; i < COUNT_OF(baits); i++)
        REQUIRE(mknod(arena_printf(&sandbox.arena, "%s/%s", sandbox.outside, baits[i]), S_IFREG | S_IRWXU, 0) == 0);
    take_events();
    REQUIRE(inotify_add_watch(watcher(), sandbox.outside, IN_ALL_EVENTS) >= 0);
    return sandbox;
}

static bool is_expected(void *context, int folder, const char *name)
{
    (void)context, (void)folder;
    return text_equal(name, "inside") || text_equal(name, "outside");
}

void sandbox_check_and_remove(fuzz_sandbox *sandbox)
{
    sheaf_error *error = NULL;
    bool outside_was_touched = take_events();
    REQUIRE(!outside_was_touched);
    REQUIRE(tree_each_child(AT_FDCWD, sandbox->top, is_expected, NULL));
    REQUIRE(tree_remove(AT_FDCWD, sandbox->top));
    arena_free(&sandbox->arena);
}

/* A sum, since the walk has no order. */
static bool add_to_state(tree_walker *walker, const struct stat *status)
{
    file_stamp stamp = file_stamp_of(status);
    *(uint64_t *)walker->context += hash_bytes(hash_text(status->st_mode, walker->below_top), &stamp, sizeof stamp);
    return true;
}

uint64_t tree_state(const char *folder)
{
    sheaf_error *error = NULL;
    uint64_t state = 0;
    REQUIRE(tree_walk(&(tree_walker){.visit = add_to_state, .context = &state}, folder));
    return state;
}

int file_in_memory(const void *bytes, size_t size, char path[static 32])
{
    sheaf_error *error = NULL;
    int file = memfd_create("input", MFD_CLOEXEC);
    REQUIRE(file >= 0 && file_write_all(file, bytes, size));
    snprintf(path, 32, "/proc/self/fd/%d", file);
    return file;
}
