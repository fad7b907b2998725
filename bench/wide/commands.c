#include "bench/wide/workloads.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define SHEAF built("../.libs/sheaf")
#define DOODLE built("../examples/doodle/doodle")

void check_one(size_t parts)
{
    save_scene(parts);
    for (int i = 0; i < 21; i++) {
        start_timer();
        RUN(0, SHEAF, "check", "-M", built("kinds"), DOCUMENT);
        stop_timer("sheaf check");
    }
}

void check_many(size_t documents)
{
    char(*names)[24] = allocate(documents, sizeof *names);
    const char **arguments = allocate(documents + 5, sizeof *arguments);
    sheaf_doc *doc = new_scene(20);
    for (size_t i = 0; i < documents; i++) {
        snprintf(names[i], sizeof *names, "%zu", i);
        save_doc(doc, names[i], 0);
        arguments[4 + i] = names[i];
    }
    memcpy(arguments, (const char *[]){SHEAF, "check", "-M", built("kinds")}, 4 * sizeof *arguments);
    start_timer();
    run_program(arguments, 0);
    stop_timer("sheaf check");
    free(arguments);
    free(names);
}

void commands(size_t parts)
{
    sheaf_doc *doc = new_scene(parts);
    save_doc(doc, DOCUMENT, 0);
    parts_of(doc)[parts / 2]->x += 1;
    save_doc(doc, "edited", 0);
    start_timer();
    RUN(0, SHEAF, "dump", DOCUMENT);
    stop_timer("sheaf dump");
    start_timer();
    RUN(0, SHEAF, "convert", DOCUMENT, "text", "--to", "text");
    stop_timer("sheaf convert to text");
    start_timer();
    RUN(0, SHEAF, "convert", "text", "zip");
    stop_timer("sheaf convert to zip");
    start_timer();
    RUN(1, SHEAF, "diff", DOCUMENT, "edited");
    stop_timer("sheaf diff");
    require_scene(open_doc(sheaf_doc_runtime(doc), "zip", 0), parts);
}

/* An even sample of both sets. That the pictures come back the same is for the tests to show. */
void svg_icons(size_t files)
{
    glob_t icons;
    REQUIRE(glob("/usr/share/icons/Tango/scalable/*/*.svg", 0, NULL, &icons) == 0);
    REQUIRE(glob("/usr/share/icons/Adwaita/*/*/*.svg", GLOB_APPEND, NULL, &icons) == 0);
    start_timer();
    for (size_t i = 0; i < files; i++)
        RUN(0, DOODLE, "import", icons.gl_pathv[i * icons.gl_pathc / files], format("%zu.doodle", i));
    stop_timer("doodle import");
    start_timer();
    for (size_t i = 0; i < files; i++)
        RUN(0, DOODLE, "export", format("%zu.doodle", i), format("%zu.svg", i));
    stop_timer("doodle export");
    globfree(&icons);
}
