/* What tells one state of a file from another. All zero for a file that is not there. */
#ifndef CATALOG_STAMP_H
#define CATALOG_STAMP_H

#include <sheaf/types.h>

#include <string.h>
#include <sys/stat.h>

typedef struct file_stamp {
    uint64_t device, inode, size;
    int64_t modified, changed; /* in nanoseconds */
} file_stamp;

file_stamp stamp_of(const struct stat *status);
file_stamp stamp_of_path(const char *path);
int64_t stamp_clock(void);

/* Whether, at time `now`, the file could still change again without getting another stamp. */
bool stamp_is_racy(const file_stamp *stamp, int64_t now);

static inline bool stamp_equal(file_stamp a, file_stamp b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

#endif
