#undef _FORTIFY_SOURCE /* which would define some of these functions itself */

#include "tests/container/faults.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SMALL_PART = 1000
};

static bool armed, primitive;
static fault fault_kind;
static long calls, fault_number;
static const char *victim;
static char trace[4096];

void faults_arm(fault kind, long number)
{
    fault_kind = kind;
    fault_number = number;
    calls = 0;
    victim = NULL;
    trace[0] = '\0';
    armed = true;
}

long faults_disarm(void)
{
    armed = false;
    return calls;
}

const char *faults_victim(void)
{
    return victim;
}

const char *faults_trace(void)
{
    return trace;
}

void faults_be_primitive(bool wanted)
{
    primitive = wanted;
}

static bool breaks(const char *name)
{
    if (!armed)
        return false;
    size_t used = strlen(trace);
    snprintf(trace + used, sizeof trace - used, "%s ", name);
    if (++calls != fault_number)
        return false;
    if (fault_kind == FAULT_KILL)
        raise(SIGKILL);
    victim = name;
    errno = EIO;
    return true;
}

static int refuse(int cause)
{
    errno = cause;
    return -1;
}

/* Declares `real`. With 64-bit offsets the headers rename some functions, and `suffix` says so. */
#define FIND_REAL(name, suffix)    \
    static __typeof__(name) *real; \
    if (!real)                     \
    *(void **)&real = dlsym(RTLD_NEXT, #name suffix)

#define BREAKABLE(name, suffix, parameters, arguments) \
    int name parameters                                \
    {                                                  \
        FIND_REAL(name, suffix);                       \
        return breaks(#name) ? -1 : real arguments;    \
    }

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the headers' names are reserved ones */
/* clang-format off */
BREAKABLE(fsync, "", (int file), (file))
BREAKABLE(fchmod, "", (int file, mode_t mode), (file, mode))
BREAKABLE(fstat, "64", (int file, struct stat *status), (file, status))
BREAKABLE(fstatat, "64", (int at, const char *name, struct stat *status, int flags), (at, name, status, flags))
BREAKABLE(faccessat, "", (int at, const char *name, int mode, int flags), (at, name, mode, flags))
BREAKABLE(mkdirat, "", (int at, const char *name, mode_t mode), (at, name, mode))
BREAKABLE(unlinkat, "", (int at, const char *name, int flags), (at, name, flags))
BREAKABLE(symlinkat, "", (const char *link, int at, const char *name), (link, at, name))
BREAKABLE(renameat, "", (int at, const char *from, int to_at, const char *to), (at, from, to_at, to))
BREAKABLE(linkat, "", (int at, const char *from, int to_at, const char *to, int flags), (at, from, to_at, to, flags))
/* clang-format on */

int renameat2(int at, const char *from, int to_at, const char *to, unsigned flags)
{
    FIND_REAL(renameat2, "");
    return breaks("renameat2") ? -1 : primitive ? refuse(EINVAL) : real(at, from, to_at, to, flags);
}

int flock(int file, int operation)
{
    FIND_REAL(flock, "");
    return primitive ? refuse(ENOLCK) : real(file, operation);
}

static int open_with(int at, const char *name, int flags, va_list rest)
{
    FIND_REAL(openat, "64");
    bool nameless = (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = nameless || (flags & O_CREAT) ? va_arg(rest, mode_t) : 0;
    return breaks("open") ? -1 : primitive && nameless ? refuse(EOPNOTSUPP) : real(at, name, flags, mode);
}

int openat(int at, const char *name, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int file = open_with(at, name, flags, rest);
    va_end(rest);
    return file;
}

int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int file = open_with(AT_FDCWD, path, flags, rest);
    va_end(rest);
    return file;
}

/* As on Linux, the descriptor is gone even if the call fails. */
int close(int file)
{
    FIND_REAL(close, "");
    int status = real(file);
    return breaks("close") ? -1 : status;
}

ssize_t write(int file, const void *bytes, size_t size)
{
    FIND_REAL(write, "");
    if (armed && calls + 1 == fault_number && real(file, bytes, size / 2) < 0)
        return -1;
    return breaks("write") ? -1 : real(file, bytes, primitive && size > SMALL_PART ? SMALL_PART : size);
}

ssize_t pread(int file, void *bytes, size_t size, off_t offset)
{
    FIND_REAL(pread, "64");
    return breaks("pread") ? -1 : real(file, bytes, primitive && size > SMALL_PART ? SMALL_PART : size, offset);
}

off_t lseek(int file, off_t offset, int whence)
{
    FIND_REAL(lseek, "64");
    return breaks("lseek") ? -1 : real(file, offset, whence);
}

struct dirent *readdir(DIR *folder)
{
    FIND_REAL(readdir, "64");
    return breaks("readdir") ? NULL : real(folder);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
