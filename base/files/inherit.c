/* A draft takes after the file that it replaces. */
#include "base/replace.h"

#include "base/text.h"

#include <errno.h>
#include <linux/limits.h>
#include <stdlib.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ACCESS_LIST "system.posix_acl_access"

typedef struct attribute_room {
    char names[XATTR_LIST_MAX], value[XATTR_SIZE_MAX];
} attribute_room;

static bool copy_attribute(int draft, const char *old_path, const char *name, attribute_room *room)
{
    ssize_t size = lgetxattr(old_path, name, room->value, sizeof room->value);
    return size >= 0 && fsetxattr(draft, name, room->value, (size_t)size, 0) == 0;
}

/* A new file has its folder's default list, which the old one may not have had. */
static bool remove_access_list(int draft)
{
    return fremovexattr(draft, ACCESS_LIST) == 0 || errno == ENODATA || errno_is_unsupported(errno);
}

/* An attribute that cannot be copied is passed over. Returns whether the access control lists are alike now. */
static bool inherit_attributes(int draft, const char *old_path)
{
    bool lists_are_alike = remove_access_list(draft);
    ssize_t total = llistxattr(old_path, NULL, 0);
    if (total <= 0)
        return lists_are_alike && (total == 0 || errno_is_unsupported(errno));
    attribute_room *room = malloc(sizeof *room);
    if (!room)
        return false;
    total = llistxattr(old_path, room->names, sizeof room->names);
    for (const char *name = room->names; name < room->names + MAX(total, 0); name += strlen(name) + 1) {
        bool copied = copy_attribute(draft, old_path, name, room);
        if (text_equal(name, ACCESS_LIST))
            lists_are_alike = copied;
    }
    free(room);
    return lists_are_alike && total >= 0;
}

/* What the old group was allowed must not pass to another, which gets no more than everyone has. */
static mode_t without_group_rights(mode_t mode)
{
    return mode & (~(mode_t)S_IRWXG | (mode & S_IRWXO) << 3);
}

/* Returns `mode` without what would be unsafe under the owner and group that the draft ends up with. */
static mode_t inherit_owners(int draft, const struct stat *old, mode_t mode)
{
    if (fchown(draft, old->st_uid, old->st_gid) == 0)
        return mode;
    mode &= ~(mode_t)(S_ISUID | S_ISGID);
    if (fchown(draft, (uid_t)-1, old->st_gid) == 0)
        return mode;
    return without_group_rights(mode);
}

bool draft_inherit(int draft, const char *old_path, const struct stat *old)
{
    struct stat made;
    if (fstat(draft, &made) != 0)
        return false;
    mode_t mode = old->st_mode & ALLPERMS;
    if (made.st_uid != old->st_uid || made.st_gid != old->st_gid)
        mode = inherit_owners(draft, old, mode);
    if (!inherit_attributes(draft, old_path))
        mode = without_group_rights(mode);
    return fchmod(draft, mode) == 0 || errno_is_unsupported(errno);
}
