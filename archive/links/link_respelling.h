/* Keeping links right where their document comes to lie in another folder. */
#ifndef ARCHIVE_LINKS_LINK_RESPELLING_H
#define ARCHIVE_LINKS_LINK_RESPELLING_H

#include "archive/container/disk_state.h"
#include "object/save_set.h"

typedef struct original_path {
    sheaf_link *link;
    const char *path;
} original_path;

typedef struct respelt_links {
    sheaf_doc *doc;
    const char *link_folder;         /* the document's own */
    VECTOR(original_path) originals; /* of the links that were changed */
    memory_arena arena;
} respelt_links;

/* The real folder that will hold `path`. NULL where there is none, which the save will find out for itself. */
const char *link_folder_for_saving(memory_arena *arena, const char *path);

/* Gives the set's links their paths from the folder that will hold `path`; if that is NULL, from the one that holds the
 * own path. Call links_restore whatever it returns, before the set is freed. */
bool links_respell_for_save(respelt_links *links, const save_set *saved, const char *path, disk_state *disk,
                            sheaf_error **error);
void links_restore(respelt_links *links);

#endif
