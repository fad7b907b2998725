#include "cli/distribution/staging.h"

#include "cli/distribution/download.h"
#include "cli/memory.h"
#include "cli/print.h"
#include "cli/setup.h"
#include "cli/tree.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

const char *folder_to_change(invocation *call, int *status)
{
    sheaf_error *error = NULL;
    const char *folder = option_at(call, "modules", 0);
    if (!get_search(call, &error))
        *status = failure(error);
    else if (folder || (folder = sheaf_search_user_folder(call->search)))
        return folder;
    else
        *status = misuse(call, "name the application with --app NAME, or a folder of modules with -M DIR");
    return NULL;
}

static bool clear(const char *hidden)
{
    return access(hidden, F_OK) != 0 || remove_tree(hidden);
}

bool staging_begin(staging *area, const char *folder)
{
    *area = (staging){folder, .lock = -1};
    if (!make_folder(folder))
        return false;
    area->lock = open(folder, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    flock(area->lock, LOCK_EX); /* some network file systems have no locks, and must do without */
    defer_interrupts();
    const char *hidden = format("%s/.sheaf-staging", folder);
    if (!clear(hidden)) /* of a command that was killed */
        return false;
    if (mkdir(hidden, S_IRWXU) == 0)
        area->hidden = hidden;
    else
        system_failure("cannot write in %s", folder);
    return area->hidden != NULL;
}

void staging_end(staging *area)
{
    if (area->hidden)
        clear(area->hidden);
    if (area->lock >= 0)
        close(area->lock);
    free(area->moves);
}

const char *staging_room(staging *area)
{
    const char *room = format("%s/%zu", area->hidden, ++area->room_count);
    return make_folder(room) ? room : NULL;
}

void staging_plan(staging *area, const char *from, const char *to)
{
    PUSH(area->moves, area->move_count, (struct move){from, to});
}

bool staging_commit(staging *area)
{
    if (was_interrupted()) {
        complain("the command was interrupted");
        return false;
    }
    size_t done = 0;
    while (done < area->move_count && swap_into_place(area->moves[done].from, area->moves[done].to))
        done++;
    bool ok = done == area->move_count;
    while (!ok && done-- > 0)
        swap_into_place(area->moves[done].to, area->moves[done].from);
    fsync(area->lock);
    return ok;
}
