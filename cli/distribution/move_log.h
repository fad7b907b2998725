/* The renames that change a folder of modules, written down before the first is made. So all can be taken back: when
 * one fails, or by the next command if this one is killed. A call that fails has complained. */
#ifndef CLI_DISTRIBUTION_MOVE_LOG_H
#define CLI_DISTRIBUTION_MOVE_LOG_H

#include <stdbool.h>
#include <stddef.h>

#define STAGING_NAME ".sheaf-staging"

/* Both paths begin with the folder's, and one of them leads into its STAGING_NAME. */
typedef struct planned_move {
    const char *from, *to;
} planned_move;

/* Waits for the disk. */
bool move_log_write(const char *folder, const planned_move *moves, size_t count);

bool move_log_exists(const char *folder);

/* Makes the moves final. */
bool move_log_remove(const char *folder);

/* Undoes those moves that were made, and removes the log. If it fails or is killed, it can be called again. */
bool move_log_take_back(const char *folder);

#endif
