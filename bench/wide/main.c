#include "bench/wide/workloads.h"

#include <stdlib.h>
#include <string.h>

static const struct workload {
    const char *name;
    void (*run)(size_t size);
    size_t size; /* the larger of two; 0 where a target sets the sizes */
} workloads[] = {{"svg-icons", svg_icons, 400},
                 {"long-strings", long_strings, 100000000},
                 {"huge-arrays", huge_arrays, 5000000},
                 {"many-classes", many_classes, 2000},
                 {"linked-list", linked_list, 3000000},
                 {"dictionary", dictionary, 1000000},
                 {"holes", holes, 300000},
                 {"placeholders", placeholders, 500000},
                 {"migration", migration, 500000},
                 {"text-form", text_form, 200000},
                 {"attachment", attachment, 300000000},
                 {"making", making, 3000000},
                 {"copying", copying, 500000},
                 {"undo", undo, 200000},
                 {"snapshot", snapshot, 1000000},
                 {"collection", collection, 1000000},
                 {"reload", reload, 500000},
                 {"diff", diff, 500000},
                 {"open-at-once", open_at_once, 10000},
                 {"check-many", check_many, 10000},
                 {"commands", commands, 200000},
                 {"check-one", check_one, 0},
                 {"calls", calls, 0}};

sheaf_doc *new_scene(size_t parts)
{
    return build_scene(scene_runtime("kinds"), &(recipe){.count = parts});
}

void save_scene(size_t parts)
{
    sheaf_doc *doc = new_scene(parts);
    save_doc(doc, DOCUMENT, 0);
    sheaf_doc_close(doc);
}

Part **parts_of(const sheaf_doc *doc)
{
    return ((Scene *)sheaf_doc_root(doc))->parts.items;
}

void require_scene(const sheaf_doc *doc, size_t parts)
{
    verify_scene(doc, &(recipe){.count = parts});
}

sheaf_doc *save_and_open(sheaf_doc *doc, unsigned flags)
{
    sheaf_runtime *runtime = sheaf_doc_runtime(doc);
    start_timer();
    save_doc(doc, DOCUMENT, flags);
    stop_timer("save");
    record("file", "MB", file_mb(DOCUMENT));
    sheaf_doc_close(doc);
    start_timer();
    doc = open_doc(runtime, DOCUMENT, 0);
    stop_timer("open");
    return doc;
}

int main(int argc, char **argv)
{
    const double most_mb = 2000; /* more than any workload takes, with its files' pages */
    bool listing = argc == 2 && strcmp(argv[1], "--list") == 0;
    /* The command runs without libtool's wrapper script, which takes longer than a check. */
    setenv("LD_LIBRARY_PATH", built("../.libs"), 1);
    for (const struct workload *each = workloads; each < workloads + COUNT_OF(workloads); each++) {
        if (listing && each->size)
            printf("%s %zu\n", each->name, each->size);
        if (argc == 3 && strcmp(argv[1], each->name) == 0) {
            size_t size = parse_count(argv[2]);
            begin_samples(each->size ? "wide" : "fixed", each->name, size, "sheaf");
            warm_free_memory(most_mb);
            each->run(size);
            return 0;
        }
    }
    if (!listing)
        die("usage, in an empty folder: wide WORKLOAD SIZE; wide --list names them");
    return 0;
}
