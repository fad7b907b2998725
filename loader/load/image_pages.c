#include "loader/load/image_pages.h"

#include "base/text.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#if __GLIBC_PREREQ(2, 32)
#include <sys/single_threaded.h>
#endif

enum {
    MOST_RUNS = 32
};

/* Pages that lie side by side, and allow the same. */
typedef struct page_run {
    uintptr_t start, end;
    int protection;
} page_run;

typedef struct file_pages {
    page_run runs[MOST_RUNS];
    size_t count, size;
} file_pages;

/* A mapping of a file that is never read. */
typedef struct file_hold {
    void *page;
    const void *code; /* an address in what was loaded from the file */
    struct file_hold *next;
} file_hold;

/* Those whose code was still there when its image was closed, as a library that another module has come to use. */
static file_hold *_Atomic outliving_holds;

bool pages_are_copied(void)
{
    return !secure_getenv("SHEAF_MAP_IN_PLACE");
}

size_t thread_count(void)
{
#if __GLIBC_PREREQ(2, 32)
    if (__libc_single_threaded) /* a first look into /proc is slow */
        return 1;
#endif
    struct stat status;
    return stat("/proc/self/task", &status) == 0 ? status.st_nlink - 2 : 0;
}

/* ---- Which pages a file has ---- */

static bool add_run(file_pages *pages, uintptr_t start, uintptr_t end, int protection)
{
    if (start >= end)
        return true;
    pages->size += end - start;
    page_run *last = pages->count > 0 ? &pages->runs[pages->count - 1] : NULL;
    if (last && last->end == start && last->protection == protection) {
        last->end = end;
        return true;
    }
    if (pages->count == MOST_RUNS || !(protection & PROT_READ))
        return false;
    pages->runs[pages->count++] = (page_run){start, end, protection};
    return true;
}

/* The pages that the dynamic linker has made read-only after relocating them. */
static address_range relocated_constants(const struct dl_phdr_info *file, uintptr_t page_size)
{
    for (const ElfW(Phdr) *header = file->dlpi_phdr; header < file->dlpi_phdr + file->dlpi_phnum; header++) {
        uintptr_t start = file->dlpi_addr + header->p_vaddr;
        if (header->p_type == PT_GNU_RELRO)
            return (address_range){start & -page_size, (start + header->p_memsz) & -page_size};
    }
    return (address_range){0};
}

static int protection_of(const ElfW(Phdr) * header)
{
    return (header->p_flags & PF_R ? PROT_READ : 0) | (header->p_flags & PF_W ? PROT_WRITE : 0) |
           (header->p_flags & PF_X ? PROT_EXEC : 0);
}

static bool list_pages(const struct dl_phdr_info *file, file_pages *pages)
{
    uintptr_t page_size = (uintptr_t)getpagesize();
    address_range constants = relocated_constants(file, page_size);
    for (const ElfW(Phdr) *header = file->dlpi_phdr; header < file->dlpi_phdr + file->dlpi_phnum; header++) {
        if (header->p_type != PT_LOAD)
            continue;
        uintptr_t first_byte = file->dlpi_addr + header->p_vaddr;
        uintptr_t start = first_byte & -page_size;
        uintptr_t end = align_up(first_byte + header->p_filesz, page_size); /* the zeros after it have no file */
        uintptr_t constants_start = MIN(MAX(constants.start, start), end);
        uintptr_t constants_end = MIN(MAX(constants.end, start), end);
        if (!add_run(pages, start, constants_start, protection_of(header)) ||
            !add_run(pages, constants_start, constants_end, PROT_READ) ||
            !add_run(pages, constants_end, end, protection_of(header)))
            return false;
    }
    return true;
}

/* ---- Exchanging them ---- */

/* From memory and not from the file, for the relocations and a debugger's breakpoints. Not with memcpy, since a
 * sanitizer forbids the gaps between a module's variables. */
__attribute__((no_sanitize("address", "thread"))) static void copy_words(void *to, uintptr_t from, size_t size)
{
    typedef uint64_t block __attribute__((vector_size(16)));
    for (size_t i = 0; i < size / sizeof(block); i++)
        ((block *)to)[i] = ((const volatile block *)from)[i];
}

/* The exchange is one step, so a failure leaves the code as it was. */
static bool exchange_run(const page_run *run, char *copy)
{
    size_t size = run->end - run->start;
    copy_words(copy, run->start, size);
    if (run->protection & PROT_EXEC)
        __builtin___clear_cache(copy, copy + size);
    if (run->protection != (PROT_READ | PROT_WRITE) && mprotect(copy, size, run->protection) != 0)
        return false;
    return mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, (void *)run->start) != MAP_FAILED;
}

static bool exchange_pages(const file_pages *pages)
{
    char *room = mmap(NULL, pages->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (room == MAP_FAILED)
        return false;
    size_t used = 0;
    for (const page_run *run = pages->runs; run < pages->runs + pages->count; run++) {
        if (!exchange_run(run, room + used)) {
            munmap(room + used, pages->size - used);
            return false;
        }
        used += run->end - run->start;
    }
    return true;
}

/* The dynamic linker knows a file by its inode number, which another file could get if nothing held on to this one. */
static bool hold_file(module_image *image, const char *path, const void *code)
{
    file_hold *hold = malloc(sizeof *hold);
    if (!hold)
        return false;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    void *page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, file, 0);
    file_close(file);
    if (page == MAP_FAILED) {
        free(hold);
        return false;
    }
    *hold = (file_hold){page, code, image->holds};
    image->holds = hold;
    return true;
}

static void copy_file(module_image *image, const struct dl_phdr_info *file)
{
    file_pages pages = {0};
    if (!list_pages(file, &pages) || !hold_file(image, file->dlpi_name, (const void *)pages.runs[0].start) ||
        !exchange_pages(&pages))
        image->why_shared = "the system allows no copy of its code";
}

static int copy_if_own(struct dl_phdr_info *file, size_t size, void *context)
{
    (void)size;
    module_image *image = context;
    if (file->dlpi_name != image->file->l_name)
        return 0;
    copy_file(image, file);
    return 1;
}

void image_copy_pages(module_image *image)
{
    dl_iterate_phdr(copy_if_own, image);
}

typedef struct new_files {
    module_image *image;
    const char *forerunner; /* NULL once the list has reached it; all that follow are new */
    const char *path;
} new_files;

/* What was found through $ORIGIN begins with the module's folder, even if ".." follows. */
static int copy_if_new(struct dl_phdr_info *file, size_t size, void *context)
{
    (void)size;
    new_files *files = context;
    if (files->forerunner && text_equal(file->dlpi_name, files->forerunner))
        files->forerunner = NULL;
    else if (!files->forerunner &&
             strncmp(file->dlpi_name, files->path, (size_t)(basename(files->path) - files->path)) == 0)
        copy_file(files->image, file);
    return 0;
}

void image_copy_pages_after(module_image *image, const char *forerunner, const char *path)
{
    dl_iterate_phdr(copy_if_new, &(new_files){image, forerunner, path});
}

static void release_or_keep(file_hold *hold)
{
    for (file_hold *next; hold; hold = next) {
        next = hold->next;
        Dl_info unused;
        if (!dladdr(hold->code, &unused)) {
            munmap(hold->page, 1);
            free(hold);
            continue;
        }
        do
            hold->next = atomic_load(&outliving_holds);
        while (!atomic_compare_exchange_weak(&outliving_holds, &(file_hold *){hold->next}, hold));
    }
}

void image_release_files(module_image *image)
{
    release_or_keep(atomic_exchange(&outliving_holds, NULL));
    release_or_keep(image->holds);
    image->holds = NULL;
}
