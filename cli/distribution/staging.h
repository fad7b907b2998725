/* Changing a folder of modules under running applications: all is made ready in a hidden folder inside it, and then
 * each package comes or goes by one rename. A call that fails has complained. */
#ifndef CLI_DISTRIBUTION_STAGING_H
#define CLI_DISTRIBUTION_STAGING_H

#include "cli/command.h"
#include "cli/distribution/move_log.h"

typedef struct staging_area {
    const char *folder;     /* the one that is changed */
    const char *hidden;     /* inside it; NULL until it is made */
    int lock;               /* `folder`, open and locked; or -1 */
    size_t subfolder_count; /* in `hidden` */
    planned_move *moves;
    size_t move_count;
} staging_area;

/* The first -M, or else the user's folder for --app. NULL if there is neither, with the exit status stored. */
const char *folder_to_change(command_invocation *invocation, int *status);

/* Waits for other commands that are changing the folder, and takes back what a killed one has left half done. Call
 * staging_end whatever it returns. */
bool staging_begin(staging_area *area, const char *folder);
void staging_end(staging_area *area);

/* A new empty folder inside the hidden one, or NULL. */
const char *staging_new_folder(staging_area *area);

/* Notes that `from`, in the hidden folder, is to replace whatever is at `to`. Both begin with `area->folder`. */
void staging_plan(staging_area *area, const char *from, const char *to);

/* Whether a module's file or package lies in the folder itself. */
bool staging_folder_has(const staging_area *area, const sheaf_module_info *module);

/* Notes that such a module is to go. */
void staging_plan_removal(staging_area *area, const sheaf_module_info *module);

/* Plans to move a module to `name` in the folder, and returns that path. Only the same version of the same module is
 * replaced, or a package of its name and version that is too damaged to say what it is; where anything else has the
 * name, it becomes Name-2.so, Name-3.so and so on. */
const char *staging_plan_module(staging_area *area, const sheaf_report_module *module, const char *name);

/* Makes the planned moves in their order; if one fails, the others are taken back. */
bool staging_commit(staging_area *area);

#endif
