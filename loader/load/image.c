/* A file is mapped in place where that is safe, so that debuggers and $ORIGIN work. But the dynamic linker answers
 * a name that it knows with the code that it has, so a private copy is loaded wherever that code is older than the
 * file, or belongs to another runtime.
 *
 * The entry's `owner` tells which: it is the claimant's address, and afterwards an odd mark made from the file's
 * stamp, which matters if the system keeps the code mapped. */
#include "loader/load/image.h"

#include "base/hash_map.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

enum {
    MODE = RTLD_NOW | RTLD_LOCAL,
    COPY_NAME_SIZE = 64
};

static void *mark_of(const file_stamp *stamp)
{
    return (void *)(uintptr_t)(hash_bytes(0, stamp, sizeof *stamp) | 1);
}

void *image_owner(const sheaf_entry *entry)
{
    void *owner = __atomic_load_n(&entry->owner, __ATOMIC_ACQUIRE);
    return (uintptr_t)owner & 1 ? NULL : owner;
}

bool image_exchange_owner(const sheaf_entry *entry, void *expected, void *owner)
{
    void **word = (void **)&entry->owner; /* the one member that is there to be written */
    return __atomic_compare_exchange_n(word, &expected, owner, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

static bool is_mapped(const char *name)
{
    void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (handle)
        dlclose(handle);
    else
        dlerror(); /* the host's next call should not find our message */
    return handle != NULL;
}

static struct link_map *link_map_of(void *handle)
{
    struct link_map *map = NULL;
    dlinfo(handle, RTLD_DI_LINKMAP, &map);
    return map;
}

/* dlsym also searches the libraries that a file needs, and one of them may be a module too. */
static sheaf_entry *own_entry(void *handle)
{
    sheaf_entry *const *symbol = dlsym(handle, "sheaf_module_abi1");
    Dl_info info;
    void *home;
    if (!symbol || !dladdr1(*symbol, &info, &home, RTLD_DL_LINKMAP) || home != link_map_of(handle))
        return NULL;
    return (*symbol)->magic == SHEAF_RECORD_MAGIC && (*symbol)->size >= sizeof(sheaf_entry) ? *symbol : NULL;
}

static bool map_named(image *mapped, const char *name, sheaf_error **error)
{
    mapped->handle = dlopen(name, MODE);
    if (!mapped->handle) {
        const char *words = dlerror();
        size_t length = strlen(name);
        if (strncmp(words, name, length) == 0 && strncmp(words + length, ": ", 2) == 0)
            words += length + 2;
        return fail(error, SHEAF_ERROR_UNRESOLVED, "%s", words);
    }
    mapped->entry = own_entry(mapped->handle);
    if (mapped->entry)
        return true;
    dlclose(mapped->handle);
    return fail(error, SHEAF_ERROR_UNRESOLVED,
                "it does not export sheaf_module_abi1; let its version script show that");
}

static bool check_stamp(int failed, const struct stat *status, const image_request *request, sheaf_error **error)
{
    if (failed)
        return fail_errno(error, "cannot read it");
    file_stamp now = file_stamp_of(status);
    return file_stamp_equal(&now, &request->stamp) ||
           fail(error, SHEAF_ERROR_CHANGED, "its file changed while it was being loaded; try again");
}

static bool copy_bytes(int from, int to, uint64_t size)
{
    while (size > 0) {
        ssize_t sent = sendfile(to, from, NULL, size);
        if (sent == 0)
            break; /* it has shrunk, which its stamp will show */
        if (sent < 0 && errno != EINTR)
            return false;
        size -= MAX(sent, 0);
    }
    return true;
}

/* The copy is sealed by now, so these are the bytes that will run. */
static bool check_sum(int copy, const checksum *signed_sum, sheaf_error **error)
{
    checksum sum;
    return (checksum_of(copy, &sum) || fail_errno(error, "cannot read the private copy of it")) &&
           (memcmp(&sum, signed_sum, sizeof sum) == 0 ||
            fail(error, SHEAF_ERROR_UNTRUSTED, "its code is not the code that was signed"));
}

static bool fill_copy(int copy, const image_request *request, sheaf_error **error)
{
    int source = open(request->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    bool filled = source >= 0 && copy_bytes(source, copy, request->stamp.size) &&
                  fcntl(copy, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW) == 0;
    filled = (!filled || !request->signed_sum || check_sum(copy, request->signed_sum, error)) &&
             check_stamp(!filled || fstat(source, &status), &status, request, error);
    file_close(source);
    return filled;
}

/* The name has the process's number in it, since "self" would mean a debugger to the debugger. A descriptor whose
 * name still stands for code that was never unmapped is exchanged for a higher one. */
static bool name_copy(int *copy, char name[COPY_NAME_SIZE], sheaf_error **error)
{
    char process[24] = "";
    if (readlink("/proc/self", process, sizeof process - 1) < 0)
        return fail_errno(error, "a private copy of it needs /proc");
    for (;;) {
        snprintf(name, COPY_NAME_SIZE, "/proc/%s/fd/%d", process, *copy);
        if (!is_mapped(name))
            return true;
        int higher = fcntl(*copy, F_DUPFD_CLOEXEC, *copy + 1);
        file_close(*copy);
        *copy = higher;
        if (higher < 0)
            return fail_errno(error, "cannot make a private copy of it");
    }
}

static bool map_copy(image *mapped, const image_request *request, sheaf_error **error)
{
    char name[COPY_NAME_SIZE];
    snprintf(name, sizeof name, "%s", strrchr(request->path, '/') + 1);
    int copy = memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (copy < 0)
        return fail_errno(error, "cannot make a private copy of it");
    if (!fill_copy(copy, request, error) || !name_copy(&copy, name, error) || !map_named(mapped, name, error)) {
        file_close(copy);
        return false;
    }
    mapped->copy = copy;
    return image_exchange_owner(mapped->entry, NULL, request->owner);
}

static bool map_in_place(image *mapped, const image_request *request, sheaf_error **error)
{
    struct stat status;
    if (!check_stamp(stat(request->path, &status), &status, request, error))
        return false;
    void *unclaimed = is_mapped(request->path) ? mark_of(&request->stamp) : NULL;
    if (!map_named(mapped, request->path, error))
        return false;
    if (image_exchange_owner(mapped->entry, unclaimed, request->owner))
        return true;
    dlclose(mapped->handle);
    return map_copy(mapped, request, error);
}

bool image_open(image *mapped, const image_request *request, sheaf_error **error)
{
    *mapped = (image){.stamp = request->stamp, .copy = -1};
    if (request->signed_sum)
        return map_copy(mapped, request, error);
    if (request->wants_copy && map_copy(mapped, request, NULL))
        return true;
    if (!map_in_place(mapped, request, error))
        return false;
    /* A copy cannot find libraries through $ORIGIN, but it can take them over once the file has brought them in. */
    image copied = {.stamp = request->stamp, .copy = -1};
    if (request->wants_copy && mapped->copy < 0 && map_copy(&copied, request, NULL)) {
        image_close(mapped);
        *mapped = copied;
    }
    return true;
}

bool image_close(image *mapped)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s", link_map_of(mapped->handle)->l_name);
    __atomic_store_n(&mapped->entry->owner, mark_of(&mapped->stamp), __ATOMIC_RELEASE);
    dlclose(mapped->handle);
    bool gone = !is_mapped(name);
    file_close(mapped->copy);
    return gone;
}

typedef struct extent_search {
    const void *address;
    image_extent found;
} extent_search;

static int find_extent(struct dl_phdr_info *file, size_t size, void *context)
{
    (void)size;
    extent_search *search = context;
    address_range whole = {UINTPTR_MAX, 0};
    uintptr_t variables = UINTPTR_MAX;
    for (const ElfW(Phdr) *header = file->dlpi_phdr; header < file->dlpi_phdr + file->dlpi_phnum; header++) {
        if (header->p_type != PT_LOAD)
            continue;
        uintptr_t start = file->dlpi_addr + header->p_vaddr;
        whole = (address_range){MIN(whole.start, start), MAX(whole.end, start + header->p_memsz)};
        if (header->p_flags & PF_W)
            variables = MIN(variables, start);
    }
    if (search->address && !range_holds(whole, search->address))
        return 0;
    search->found = (image_extent){whole, {whole.start, MIN(variables, whole.end)}};
    return 1;
}

image_extent image_extent_of(const void *address)
{
    extent_search search = {.address = address};
    dl_iterate_phdr(find_extent, &search);
    return search.found;
}
