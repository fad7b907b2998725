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
    MOST_RUNS = 32,
    WORTH_A_HUGE_PAGE = 256 << 10 /* bytes in small pages, whose faults take about as long as one huge page */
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

/* ---- Fresh ones ---- */

/* NULL on failure. */
static char *map_fresh(size_t size, int flags)
{
    char *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

static void unmap_left(page_stock *stock)
{
    if (stock->left > 0)
        munmap(stock->next, stock->left);
    stock->left = 0;
}

void page_stock_clear(page_stock *stock)
{
    unmap_left(stock);
    stock->given = 0;
}

static void restock(page_stock *stock)
{
    unmap_left(stock);
    char *pages = map_fresh(2 * (size_t)HUGE_PAGE, 0);
    if (!pages)
        return;
    size_t skipped = align_up((uintptr_t)pages, HUGE_PAGE) - (uintptr_t)pages;
    if (skipped > 0)
        munmap(pages, skipped);
    munmap(pages + skipped + HUGE_PAGE, HUGE_PAGE - skipped);
    stock->next = pages + skipped;
    stock->left = HUGE_PAGE;
    madvise(stock->next, HUGE_PAGE, MADV_HUGEPAGE);
}

/* NULL on failure. A load of many modules cuts their pages from huge ones. */
static char *take_pages(page_stock *stock, size_t size)
{
    if (size > stock->left && size <= HUGE_PAGE / 2 && stock->given >= WORTH_A_HUGE_PAGE)
        restock(stock);
    stock->given += size;
    if (size > stock->left)
        return map_fresh(size, MAP_POPULATE);
    stock->next += size;
    stock->left -= size;
    return stock->next - size;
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

static bool exchange_pages(const file_pages *pages, page_stock *stock)
{
    char *room = take_pages(stock, pages->size);
    if (!room)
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

typedef struct copy_job {
    module_image *image;
    page_stock *stock;
    const char *forerunner; /* NULL once the list has reached it; all that follow are new */
    const char *path;
} copy_job;

static void copy_file(const copy_job *job, const struct dl_phdr_info *file)
{
    file_pages pages = {0};
    if (!list_pages(file, &pages) || !hold_file(job->image, file->dlpi_name, (const void *)pages.runs[0].start) ||
        !exchange_pages(&pages, job->stock))
        job->image->why_shared = "the system allows no copy of its code";
}

static int copy_if_own(struct dl_phdr_info *file, size_t size, void *context)
{
    (void)size;
    const copy_job *job = context;
    if (file->dlpi_name != job->image->file->l_name)
        return 0;
    copy_file(job, file);
    return 1;
}

void image_copy_pages(module_image *image, page_stock *stock)
{
    dl_iterate_phdr(copy_if_own, &(copy_job){image, .stock = stock});
}

/* What was found through $ORIGIN begins with the module's folder, even if ".." follows. */
static int copy_if_new(struct dl_phdr_info *file, size_t size, void *context)
{
    (void)size;
    copy_job *job = context;
    if (job->forerunner && text_equal(file->dlpi_name, job->forerunner))
        job->forerunner = NULL;
    else if (!job->forerunner && strncmp(file->dlpi_name, job->path, (size_t)(basename(job->path) - job->path)) == 0)
        copy_file(job, file);
    return 0;
}

void image_copy_pages_after(module_image *image, const char *forerunner, const image_request *request)
{
    dl_iterate_phdr(copy_if_new, &(copy_job){image, request->stock, forerunner, request->path});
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
