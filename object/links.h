/* Links and requirements in memory.
 *
 * A relative path in a document starts at its link folder, the one that held its file when it was opened. That changes
 * only if the folder moves. So undo, snapshots and change sets need no case for Save As: only a save respells the paths
 * that it writes. */
#ifndef OBJECT_LINKS_H
#define OBJECT_LINKS_H

#include "catalog/builtin_module.h"
#include "object/doc_view.h"

/* Absolute, and without symbolic links. NULL if the document came from no file. */
const char *doc_link_folder(const sheaf_doc *doc);

/* For a document that is being filled. Both copy their text, which may be NULL. */
bool doc_set_link_folder(sheaf_doc *doc, const char *folder, sheaf_error **error);
bool doc_set_link_folder_beside(sheaf_doc *doc, const char *real_path, sheaf_error **error);

/* Sets it likewise, and respells the paths so that they lead where they did. */
bool doc_move_link_folder(sheaf_doc *doc, const char *folder, sheaf_error **error);

/* For as long as a save has respelt the paths. Gives the folder to put back. */
const char *doc_swap_link_folder(sheaf_doc *doc, const char *folder);

/* ---- Paths. The results may be the arguments, or lie in the arena, which remembers a failure. ---- */

/* The folder that holds what is at an absolute path. */
const char *folder_holding(memory_arena *arena, const char *path);

/* Whether an absolute path is `folder`, or lies below it, by their spelling. */
bool folder_contains(const char *folder, const char *path);

/* Such as "asset://wood". */
bool link_path_is_address(const char *path);

/* Whether it depends on a link folder. Takes NULL. */
bool link_path_is_relative(const char *path);

/* A path that a program gives, made absolute from the `current` folder, and without "." and "..". */
const char *link_path_from_program(memory_arena *arena, const char *path, const char *current);

/* The path from the link folder `to` to where `path` leads from `from`; an absolute one if `to` is NULL. What leads
 * nowhere, as NULL, an address or a relative path without `from`, stays as it is. */
const char *link_path_respell(memory_arena *arena, const char *path, const char *from, const char *to);

/* ---- Objects ---- */

bool object_is_link(const void *object); /* takes NULL */

/* NULL gives the first, and the last gives NULL. */
sheaf_link *doc_next_link(const sheaf_doc *doc, const sheaf_link *previous);

/* Gives the link a path that started at the link folder `from`. */
bool link_take_path(sheaf_link *link, const char *path, const char *from, sheaf_error **error);

/* Makes a link one to that object of the document with that identity. */
bool link_set_target(sheaf_link *link, const void *object, const char *identity, sheaf_error **error);

/* It borrows from the link and the arena. */
sheaf_need need_of_link(memory_arena *arena, const sheaf_link *link);

/* The flags and the filter for opening a linked document. Fails inside a hook, since links may run in a circle. */
bool doc_options_for_linked(const sheaf_doc *doc, sheaf_open_options *options, sheaf_error **error);

/* ---- Two versions of one document ---- */

typedef struct placed_links {
    const sheaf_doc *doc;
    const char *folder; /* that its paths are taken to start at; at first its link folder */
} placed_links;

/* A document that Sheaf saved into another folder has its paths respelt. One that another tool put there, as git does,
 * has not, and they mean what they would beside the other version: `links` then gets that one's folder. The links that
 * both have tell which it is. False if they do not. */
bool links_place_beside(memory_arena *arena, placed_links *links, placed_links other);

/* The values of a link whose path starts at `folder`, as `doc` would hold them. They borrow from both documents. */
const sheaf_link *link_seen_from(memory_arena *arena, const sheaf_link *link, const char *folder, const sheaf_doc *doc);

/* ---- Listing them ---- */

/* Adds the needs of objects that are all of one class, if that has any. Sort them afterwards. */
bool manifest_add_needs_of(sheaf_manifest *manifest, void *const *objects, size_t count, sheaf_error **error);

/* Those of all objects, sorted. */
bool manifest_add_needs_of_doc(sheaf_manifest *manifest, const sheaf_doc *doc, sheaf_error **error);

/* The same for a report. `with_objects` lists each object that is linked to, and not only its document. */
bool report_list_needs_of_doc(sheaf_report *report, const sheaf_doc *doc, bool with_objects, sheaf_error **error);

/* The next of the document's classes that answers requirements, or NULL. Start from 0. */
const sheaf_class *doc_next_answerer(const sheaf_doc *doc, size_t *position);
sheaf_need_state doc_ask_answerer(const sheaf_doc *doc, const sheaf_class *cls, const sheaf_need *requirement,
                                  sheaf_error **reason);

#endif
