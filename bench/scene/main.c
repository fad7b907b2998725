/* Times one contender on the scene. The rules are here, so they are the same for all: no file is in the way of a
 * save, an open finds its file in the page cache, and building, verifying and closing are outside the timer. */
#include "bench/scene/contender.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static const contender *choose(const char *name)
{
    for (const contender *each = contenders; each->name; each++)
        if (strcmp(each->name, name) == 0)
            return each;
    die("this program has no contender '%s'; try '%s'", name, contenders->name);
}

static void verify(const contender *who, void *graph, const recipe *scene)
{
    REQUIRE(who->model->count(graph) == scene->count);
    for (size_t i = 0; i < scene->count; i++) {
        part_values values = values_of(scene, i);
        if (!who->model->matches(graph, i, &values))
            die("%s gave back another part %zu than it was given", who->name, i);
    }
}

static void timed_save(const contender *who, void *graph, const char *path)
{
    REQUIRE(unlink(path) == 0 || errno == ENOENT);
    start_timers();
    who->save(graph, path);
    stop_timers("save");
}

static void *timed_open(const contender *who, const char *path)
{
    start_timers();
    void *graph = who->open(path);
    stop_timers("open");
    return graph;
}

/* More than any of the fast contenders takes to save or open, with the file's pages. */
static double most_mb(const recipe *scene)
{
    return (double)scene->count * 250 / 1e6;
}

static void save_once(const contender *who, const recipe *scene, const char *path)
{
    double empty = resident_mb();
    void *graph = who->model->build(scene);
    warm_free_memory(most_mb(scene));
    record("built", "MB", reset_peak_mb() - empty);
    timed_save(who, graph, path);
    record("save peak", "MB", peak_mb() - empty);
    record("file", "MB", file_mb(path));
}

static void open_once(const contender *who, const recipe *scene, const char *path)
{
    warm_free_memory(most_mb(scene));
    double empty = reset_peak_mb();
    void *graph = timed_open(who, path);
    record("open peak", "MB", peak_mb() - empty);
    record("opened", "MB", resident_mb() - empty);
    verify(who, graph, scene);
}

static void repeat(const contender *who, const recipe *scene, const char *path, size_t times)
{
    void *graph = who->model->build(scene);
    for (size_t i = 0; i < times; i++)
        timed_save(who, graph, path);
    who->model->close(graph);
    record("file", "MB", file_mb(path));
    for (size_t i = 0; i < times; i++) {
        graph = timed_open(who, path);
        verify(who, graph, scene);
        who->model->close(graph);
    }
}

int main(int argc, char **argv)
{
    if (argc != 7 || (strcmp(argv[3], "random") != 0 && strcmp(argv[3], "earlier") != 0))
        die("usage: %s PART CONTENDER random|earlier COUNT FILE save|open|TIMES", argv[0]);
    const contender *who = choose(argv[2]);
    recipe scene = {.count = parse_count(argv[4]), .earlier = strcmp(argv[3], "earlier") == 0};
    begin_samples(argv[1], argv[3], scene.count, who->name);
    if (strcmp(argv[6], "save") == 0)
        save_once(who, &scene, argv[5]);
    else if (strcmp(argv[6], "open") == 0)
        open_once(who, &scene, argv[5]);
    else
        repeat(who, &scene, argv[5], parse_count(argv[6]));
    return 0;
}
