/* Files: their stamps, and reads and writes that are never partial.
 * Functions that take no `error` leave the cause in errno. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/buffer.h"
#include "base/error.h"

#include <sys/stat.h>

enum {
    RANDOM_DIGITS = 16
};

/* What tells one state of a file from another. It has no padding, so it may be stored and hashed as it is. */
typedef struct file_stamp {
    uint64_t device, inode, size;
    uint64_t modified, changed; /* mtime and ctime, in nanoseconds */
} file_stamp;

file_stamp file_stamp_of(const struct stat *status);
file_stamp stamp_of_path(const char *path); /* all zero for a file that is not there */
bool file_stamp_equal(const file_stamp *a, const file_stamp *b);

/* Whether a file whose stamp was taken after `time`, a reading of stamp_clock, could change again and keep it. */
bool stamp_is_racy(const file_stamp *stamp, uint64_t time);
uint64_t stamp_clock(void);

/* Whether an errno is one of those by which file systems say that they lack a feature. */
bool errno_is_unsupported(int cause);

/* Those on which a file that is open needs more care than it does elsewhere. */
typedef enum file_system {
    FILE_SYSTEM_OTHER,
    FILE_SYSTEM_SMB, /* a rename over it deletes it and then fails, and its folder cannot be renamed */
    FILE_SYSTEM_FUSE /* a descriptor may lead to whatever has its name now */
} file_system;

/* `name` is relative to the descriptor `folder`. */
file_system file_system_at(int folder, const char *name);
file_system file_system_of(int file);

/* Fails with ENODATA if the file ends early. */
bool file_read_at(int file, uint64_t offset, void *bytes, size_t size);
bool file_write_at(int file, uint64_t offset, const void *bytes, size_t size);
bool file_write_all(int file, const void *bytes, size_t size);

/* Closes a descriptor that was only read, or whose content no longer matters. Keeps errno, and takes -1. */
void file_close(int file);

/* Waits until a file, or the list of a folder's names, is on the disk. `name` is relative to `folder`. */
bool file_sync(int folder, const char *name);

/* Like `mkdir -p`. On failure `path` is cut short, to name the folder that could not be made. */
bool file_make_path(char *path, mode_t mode);

/* Makes a name that nothing else has, by appending RANDOM_DIGITS characters to it. */
bool file_add_random_digits(char *name);

/* Appends a regular file to `out`. */
bool file_read_whole(const char *path, buffer *out, sheaf_error **error);

/* file_make_path, with an error that names the folder. */
bool file_make_folders(const char *path, mode_t mode, sheaf_error **error);

/* Other processes see the old content or the new, never a part. Nothing is synced. */
bool file_replace(const char *path, const void *bytes, size_t size, sheaf_error **error);

#endif
