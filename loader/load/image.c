/* A file is mapped in place where that is safe, so that debuggers and $ORIGIN work, and its pages are copied. But
 * the dynamic linker answers a name that it knows with the code that it has, so a private copy is loaded wherever that
 * code is older than the file, or belongs to another runtime.
 *
 * The `owner` in the module's entry tells the cases apart:
 *
 *     NULL      the code is newly mapped
 *     even      the address of the module that has it loaded
 *     odd       it was unloaded, but the system keeps it mapped; a hash of the stamp that its file had */
#include "loader/load/image.h"

#include "base/stable_hash.h"
#include "loader/crash_mark.h"
#include "loader/load/forerunner.h"
#include "loader/load/image_pages.h"

#include <assert.h>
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
    DLOPEN_MODE = RTLD_NOW | RTLD_LOCAL,
    COPY_NAME_SIZE = 64
};

static void *released_mark(const file_stamp *stamp)
{
    return (void *)(uintptr_t)(stable_hash_bytes(0, stamp, sizeof *stamp) | 1);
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
    if (!symbol)
        return NULL;
    Dl_info info;
    void *containing_file;
    if (!dladdr1(*symbol, &info, &containing_file, RTLD_DL_LINKMAP))
        return NULL;
    if (containing_file != link_map_of(handle))
        return NULL;
    return (*symbol)->magic == SHEAF_RECORD_MAGIC && (*symbol)->size >= sizeof(sheaf_entry) ? *symbol : NULL;
}

/* `file` is the name that the module's own code will have. */
static void *open_marked(const char *name, const image_request *request, const char *file)
{
    crash_mark constructors = {.module = request->owner, .file = file};
    crash_mark_begin(&constructors);
    void *handle = dlopen(name, DLOPEN_MODE);
    crash_mark_end(&constructors);
    return handle;
}

static bool open_named(module_image *image, const image_request *request, const char *name, sheaf_error **error)
{
    image->handle = open_marked(name, request, name);
    if (!image->handle) {
        const char *message = dlerror();
        size_t length = strlen(name);
        if (strncmp(message, name, length) == 0 && strncmp(message + length, ": ", 2) == 0)
            message += length + 2;
        return fail(error, SHEAF_ERROR_UNRESOLVED, "%s", message);
    }
    image->file = link_map_of(image->handle);
    image->entry = own_entry(image->handle);
    if (image->entry)
        return true;
    dlclose(image->handle);
    return fail(error, SHEAF_ERROR_UNRESOLVED,
                "it does not export sheaf_module_abi1; let its version script show that");
}

static bool check_stamp(const struct stat *status, const image_request *request, sheaf_error **error)
{
    file_stamp now = file_stamp_of(status);
    if (!file_stamp_equal(&now, &request->stamp))
        return fail(error, SHEAF_ERROR_CHANGED, "its file changed while it was being loaded; try again");
    return true;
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
    if (!checksum_of(copy, &sum))
        return fail_errno(error, "cannot read the private copy of it");
    if (memcmp(&sum, signed_sum, sizeof sum) != 0)
        return fail(error, SHEAF_ERROR_UNTRUSTED, "its code is not the code that was signed");
    return true;
}

static bool copy_and_check(int source, int copy, const image_request *request, sheaf_error **error)
{
    if (!copy_bytes(source, copy, request->stamp.size))
        return fail_errno(error, "cannot read it");
    if (fcntl(copy, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW) != 0)
        return fail_errno(error, "cannot read it");
    if (request->signed_sum && !check_sum(copy, request->signed_sum, error))
        return false;
    struct stat status;
    if (fstat(source, &status) != 0)
        return fail_errno(error, "cannot read it");
    return check_stamp(&status, request, error);
}

static bool fill_copy(int copy, const image_request *request, sheaf_error **error)
{
    int source = open(request->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (source < 0)
        return fail_errno(error, "cannot read it");
    bool ok = copy_and_check(source, copy, request, error);
    file_close(source);
    return ok;
}

/* The path under which the dynamic linker opens the copy. It has the process's number, and not "self", because a
 * debugger opens the same path from its own process. If the dynamic linker still knows the path, for code that it never
 * unmapped, the descriptor is exchanged for a higher one. */
static bool name_copy(int *copy, char name[COPY_NAME_SIZE], sheaf_error **error)
{
    char process_id[24] = "";
    if (readlink("/proc/self", process_id, sizeof process_id - 1) < 0)
        return fail_errno(error, "a private copy of it needs /proc");
    for (;;) {
        snprintf(name, COPY_NAME_SIZE, "/proc/%s/fd/%d", process_id, *copy);
        if (!is_mapped(name))
            return true;
        int higher = fcntl(*copy, F_DUPFD_CLOEXEC, *copy + 1);
        file_close(*copy);
        *copy = higher;
        if (higher < 0)
            return fail_errno(error, "cannot make a private copy of it");
    }
}

static bool map_copy(module_image *image, const image_request *request, sheaf_error **error)
{
    char name[COPY_NAME_SIZE];
    snprintf(name, sizeof name, "%s", strrchr(request->path, '/') + 1);
    int copy = memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (copy < 0)
        return fail_errno(error, "cannot make a private copy of it");
    if (!fill_copy(copy, request, error) || !name_copy(&copy, name, error) ||
        !open_named(image, request, name, error)) {
        file_close(copy);
        return false;
    }
    image->copy = copy;
    return image_exchange_owner(image->entry, NULL, request->owner);
}

typedef struct forerunner_call {
    module_image *image;
    const image_request *request;
    char name[COPY_NAME_SIZE];
} forerunner_call;

static _Thread_local const forerunner_call *call_under_way;

static void copy_before_constructors(void)
{
    image_copy_pages_after(call_under_way->image, call_under_way->name, call_under_way->request);
}

/* A constructor may start a thread, and after that no page can be exchanged. NULL if nothing was loaded. */
static void *open_forerunner(module_image *image, const image_request *request)
{
    forerunner_call call = {image, request, ""};
    int file = memfd_create("sheaf-forerunner", MFD_CLOEXEC);
    void *handle = NULL;
    if (file >= 0 && forerunner_write(file, request->path, copy_before_constructors) &&
        name_copy(&file, call.name, NULL)) {
        call_under_way = &call;
        handle = open_marked(call.name, request, request->path);
        call_under_way = NULL;
    }
    file_close(file);
    return handle;
}

static void copy_after_constructors(module_image *image, page_stock *stock, size_t threads_before)
{
    if (thread_count() > threads_before)
        image->why_shared = "a thread began while it was being loaded";
    else
        image_copy_pages(image, stock);
}

static bool map_in_place(module_image *image, const image_request *request, sheaf_error **error)
{
    struct stat status;
    if (stat(request->path, &status) != 0)
        return fail_errno(error, "cannot read it");
    if (!check_stamp(&status, request, error))
        return false;
    /* Code that is mapped already will do only if it was released, and came from the file as it is now. */
    void *unclaimed = is_mapped(request->path) ? released_mark(&request->stamp) : NULL;
    bool copies_pages = !unclaimed && pages_are_copied();
    void *forerunner = copies_pages && !request->is_inert ? open_forerunner(image, request) : NULL;
    bool copies_later = copies_pages && !forerunner;
    size_t threads_before = copies_later ? thread_count() : 0;
    bool is_open = open_named(image, request, request->path, error);
    if (forerunner)
        dlclose(forerunner);
    if (!is_open)
        return false;
    if (!image_exchange_owner(image->entry, unclaimed, request->owner)) {
        dlclose(image->handle);
        return map_copy(image, request, error);
    }
    if (copies_later)
        copy_after_constructors(image, request->stock, threads_before);
    return true;
}

bool image_open(module_image *image, const image_request *request, sheaf_error **error)
{
    assert(request->owner && ((uintptr_t)request->owner & 1) == 0);
    *image = (module_image){.stamp = request->stamp, .copy = -1};
    if (request->signed_sum)
        return map_copy(image, request, error);
    if (request->wants_copy && map_copy(image, request, NULL))
        return true;
    if (!map_in_place(image, request, error)) {
        image_release_files(image);
        return false;
    }
    if (!request->wants_copy || image->copy >= 0)
        return true;
    /* A copy cannot find libraries through $ORIGIN, but it can take them over once the file has brought them in. */
    module_image copied = {.stamp = request->stamp, .copy = -1};
    if (map_copy(&copied, request, NULL)) {
        image_close(image);
        *image = copied;
    }
    return true;
}

bool image_close(module_image *image)
{
    assert(image_owner(image->entry));
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s", image->file->l_name);
    __atomic_store_n(&image->entry->owner, released_mark(&image->stamp), __ATOMIC_RELEASE);
    dlclose(image->handle);
    bool gone = !is_mapped(name);
    file_close(image->copy);
    image_release_files(image);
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
