/* Every feature of Sheaf, timed at any size. Each workload works in the current folder and verifies its result. */
#ifndef BENCH_WIDE_WORKLOADS_H
#define BENCH_WIDE_WORKLOADS_H

#include "bench/scene/document.h"

#define DOCUMENT "document.sheaf"

/* A scene with random references, in a runtime of its own. */
sheaf_doc *new_scene(size_t parts);
void save_scene(size_t parts); /* as DOCUMENT */
Part **parts_of(const sheaf_doc *doc);
void require_scene(const sheaf_doc *doc, size_t parts);

/* Times a save, and an open of what it wrote. Closes `doc`, and returns the opened one. */
sheaf_doc *save_and_open(sheaf_doc *doc, unsigned flags);

/* content.c: documents that are unlike the scene */
void long_strings(size_t bytes);
void huge_arrays(size_t items);
void many_classes(size_t classes);
void linked_list(size_t nodes);
void dictionary(size_t keys);
void holes(size_t survivors);
void attachment(size_t bytes);
void making(size_t objects);

/* editing.c: what an editor does to a scene */
void placeholders(size_t parts);
void migration(size_t parts);
void reload(size_t parts);
void text_form(size_t parts);
void copying(size_t parts);
void undo(size_t states);
void snapshot(size_t parts);
void collection(size_t parts);
void diff(size_t parts);
void open_at_once(size_t documents);

/* commands.c: whole processes */
void check_one(size_t parts);
void check_many(size_t documents);
void commands(size_t parts);
void svg_icons(size_t files);

/* calls.c */
void calls(size_t count);

#endif
