/* A project's folder that has moved while its document was open. */
#ifndef ARCHIVE_LINKS_FOLDER_MOVE_H
#define ARCHIVE_LINKS_FOLDER_MOVE_H

#include <sheaf/types.h>

/* Before a save to `path`. If the folder of the own path is gone, and the own file is now beside `path`, the links into
 * that folder are made to follow it. */
bool links_follow_moved_folder(sheaf_doc *doc, const char *path, sheaf_error **error);

#endif
