/* Those who replace a file take turns by a lock on one byte far past its end. Servers pass such a lock between their
 * clients, and it ends with its process. Where locks keep readers out, as on SMB, it covers nothing that they read. */
#include "base/replace.h"

#include <errno.h>
#include <fcntl.h>

#define LOCKED_BYTE ((off_t)1 << 62)

enum {
    MOST_ATTEMPTS = 100
};

static struct flock locked_range(void)
{
    return (struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = LOCKED_BYTE, .l_len = 1};
}

/* The host may have locked the whole file itself, and waiting for that would never end. */
static bool is_locked_for_another_purpose(int file)
{
    struct flock held = locked_range();
    return fcntl(file, F_OFD_GETLK, &held) == 0 && held.l_type != F_UNLCK && held.l_start != LOCKED_BYTE;
}

static bool take_lock(int file)
{
    struct flock wanted = locked_range();
    if (fcntl(file, F_OFD_SETLK, &wanted) == 0)
        return true;
    if ((errno != EAGAIN && errno != EACCES) || is_locked_for_another_purpose(file))
        return false;
    while (fcntl(file, F_OFD_SETLKW, &wanted) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

/* An open file keeps its inode's number, even where those are invented. */
static bool was_replaced(int file, int folder, const char *name)
{
    struct stat locked, named;
    if (fstat(file, &locked) != 0 || fstatat(folder, name, &named, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    return locked.st_ino != named.st_ino;
}

int replace_lock(int folder, const char *name)
{
    for (int attempts = 1;; attempts++) {
        int file = openat(folder, name, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
        if (file < 0)
            return -1;
        if (!take_lock(file)) {
            file_close(file);
            return -1;
        }
        if (attempts == MOST_ATTEMPTS || !was_replaced(file, folder, name))
            return file;
        file_close(file);
    }
}
