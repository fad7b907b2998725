#include "loader/load/image_pages.h"

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#if __GLIBC_PREREQ(2, 32)
#include <sys/single_threaded.h>
#endif

typedef struct mapped_segments {
    const struct link_map *file;
    const ElfW(Phdr) * headers;
    size_t count;
    uintptr_t page_size;
} mapped_segments;

size_t thread_count(void)
{
#if __GLIBC_PREREQ(2, 32)
    if (__libc_single_threaded) /* a first look into /proc is slow */
        return 1;
#endif
    struct stat status;
    return stat("/proc/self/task", &status) == 0 ? status.st_nlink - 2 : 0;
}

static int find_headers(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)size;
    mapped_segments *segments = context;
    if (info->dlpi_name != segments->file->l_name)
        return 0;
    segments->headers = info->dlpi_phdr;
    segments->count = info->dlpi_phnum;
    return 1;
}

/* From memory and not from the file, for the relocations and a debugger's breakpoints. Not with memcpy, since a
 * sanitizer forbids the gaps between a module's variables. */
__attribute__((no_sanitize("address", "thread"))) static void copy_words(void *to, uintptr_t from, size_t size)
{
    typedef uint64_t block __attribute__((vector_size(16)));
    for (size_t i = 0; i < size / sizeof(block); i++)
        ((block *)to)[i] = ((const volatile block *)from)[i];
}

/* The exchange is one step, so code may be running in these pages. */
static bool exchange_pages(uintptr_t start, uintptr_t end, int protection)
{
    if (start >= end)
        return true;
    size_t size = end - start;
    char *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (copy == MAP_FAILED)
        return false;
    copy_words(copy, start, size);
    if (protection & PROT_EXEC)
        __builtin___clear_cache(copy, copy + size);
    bool is_protected = protection == (PROT_READ | PROT_WRITE) || mprotect(copy, size, protection) == 0;
    if (is_protected && mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, (void *)start) != MAP_FAILED)
        return true;
    munmap(copy, size);
    return false;
}

/* The pages that the dynamic linker has made read-only after relocating them. */
static address_range relocated_constants(const mapped_segments *segments)
{
    for (const ElfW(Phdr) *header = segments->headers; header < segments->headers + segments->count; header++) {
        uintptr_t start = segments->file->l_addr + header->p_vaddr;
        if (header->p_type == PT_GNU_RELRO)
            return (address_range){start & -segments->page_size, (start + header->p_memsz) & -segments->page_size};
    }
    return (address_range){0};
}

static bool exchange_segment(const mapped_segments *segments, const ElfW(Phdr) * header, address_range constants)
{
    if (!(header->p_flags & PF_R))
        return false;
    uintptr_t first_byte = segments->file->l_addr + header->p_vaddr;
    uintptr_t start = first_byte & -segments->page_size;
    uintptr_t end = align_up(first_byte + header->p_filesz, segments->page_size); /* the zeros after it have no file */
    int protection = PROT_READ | (header->p_flags & PF_W ? PROT_WRITE : 0) | (header->p_flags & PF_X ? PROT_EXEC : 0);
    uintptr_t constants_start = MIN(MAX(constants.start, start), end);
    uintptr_t constants_end = MIN(MAX(constants.end, start), end);
    return exchange_pages(start, constants_start, protection) &&
           exchange_pages(constants_start, constants_end, PROT_READ) && exchange_pages(constants_end, end, protection);
}

static bool exchange_segments(const struct link_map *file)
{
    mapped_segments segments = {.file = file, .page_size = (uintptr_t)sysconf(_SC_PAGESIZE)};
    if (!dl_iterate_phdr(find_headers, &segments))
        return false;
    address_range constants = relocated_constants(&segments);
    for (const ElfW(Phdr) *header = segments.headers; header < segments.headers + segments.count; header++)
        if (header->p_type == PT_LOAD && !exchange_segment(&segments, header, constants))
            return false;
    return true;
}

/* The dynamic linker knows a file by its inode number, which another file could get if nothing held on to this one. */
static void *hold_file(const char *path, const file_stamp *stamp)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    void *hold = MAP_FAILED;
    if (file >= 0 && fstat(file, &status) == 0 && status.st_ino == stamp->inode)
        hold = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, file, 0);
    file_close(file);
    return hold == MAP_FAILED ? NULL : hold;
}

void image_copy_pages(module_image *image, const char *path, size_t threads_before)
{
    if (secure_getenv("SHEAF_MAP_IN_PLACE"))
        return;
    if (thread_count() > threads_before) { /* what that writes during the exchange would be lost */
        image->why_shared = "a thread began while it was being loaded";
        return;
    }
    image->file_hold = hold_file(path, &image->stamp);
    if (!image->file_hold || !exchange_segments(image->file))
        image->why_shared = "the system allows no copy of its code";
}

void image_release_file(module_image *image)
{
    if (image->file_hold)
        munmap(image->file_hold, 1);
    image->file_hold = NULL;
}
