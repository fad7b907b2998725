/* doodle import, export and watch. */
#include "app.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>

bool are_two_files(const char *in, const char *out, sheaf_error **error)
{
    struct stat a, b;
    bool same = stat(in, &a) == 0 && stat(out, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    return !same || sheaf_fail(error, "%s would be overwritten; give the result another name", in);
}

bool command_import(const App *app, char **words, sheaf_error **error)
{
    const char *in = words[0], *out = words[1];
    sheaf_doc *doc = are_two_files(in, out, error) ? sheaf_doc_new(app->runtime, error) : NULL;
    bool ok = doc && svg_import(doc, in, error) && sheaf_doc_save(doc, out, 0, error);
    sheaf_doc_close(doc);
    return ok;
}

static void print_maps(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    if (!maps)
        return;
    for (char line[512]; fgets(line, sizeof line, maps);)
        fputs(line, stdout);
    fclose(maps);
}

bool command_export(const App *app, char **words, sheaf_error **error)
{
    const char *in = words[0], *out = words[1];
    sheaf_doc *doc = are_two_files(in, out, error) ? drawing_open(app->runtime, in, error) : NULL;
    bool ok = doc && svg_export(doc, out, error);
    if (ok && app->show_maps)
        print_maps();
    sheaf_doc_close(doc);
    return ok;
}

static bool wait_for_modules(sheaf_runtime *runtime, sheaf_error **error)
{
    struct pollfd modules = {.fd = sheaf_runtime_watch_fd(runtime), .events = POLLIN};
    for (bool changed = false; !changed;) {
        if (poll(&modules, 1, -1) < 0 && errno != EINTR)
            return sheaf_fail(error, "cannot watch the modules: %s", strerror(errno));
        if (!sheaf_runtime_rescan(runtime, &changed, error))
            return false;
    }
    return true;
}

/* If the new code will not do, the document stays as it was, and the old code runs on. */
static void follow_modules(sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    if (!sheaf_doc_refresh(doc, NULL, NULL, &error))
        fprintf(stderr, "%s\nThe drawing stays with the code that it has.\n", sheaf_error_message(error));
    sheaf_error_free(error);
}

bool command_watch(const App *app, char **words, sheaf_error **error)
{
    const char *in = words[0], *out = words[1];
    sheaf_doc *doc = are_two_files(in, out, error) ? drawing_open(app->runtime, in, error) : NULL;
    while (doc && svg_export(doc, out, error)) {
        sheaf_publish(app->runtime, DOODLE_STATUS, "Drawn. Waiting for a module to change.");
        if (!wait_for_modules(app->runtime, error))
            break;
        follow_modules(doc);
    }
    sheaf_doc_close(doc);
    return false; /* only an error or a signal ends it */
}
