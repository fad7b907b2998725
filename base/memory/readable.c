#include "base/readable.h"

#include <errno.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    SMALLEST_PAGE = 4096
};

static bool page_is_readable(readable_pages *pages, uintptr_t address)
{
    if (hash_map_get(&pages->known, address / SMALLEST_PAGE))
        return true;
    char byte;
    struct iovec to = {&byte, 1}, from = {(void *)address, 1};
    if (address == 0 || (process_vm_readv(gettid(), &to, 1, &from, 1, 0) < 0 && errno == EFAULT))
        return false;
    hash_map_add(pages->allocator, &pages->known, address / SMALLEST_PAGE, pages); /* or else it is asked again */
    return true;
}

static size_t rest_of_page(uintptr_t address)
{
    return SMALLEST_PAGE - address % SMALLEST_PAGE;
}

bool memory_is_readable(readable_pages *pages, const void *start, size_t size)
{
    uintptr_t end;
    if (__builtin_add_overflow((uintptr_t)start, size, &end))
        return false;
    for (uintptr_t at = (uintptr_t)start; at < end; at += MIN(rest_of_page(at), end - at))
        if (!page_is_readable(pages, at))
            return false;
    return true;
}

bool text_is_readable(readable_pages *pages, const char *text)
{
    for (uintptr_t at = (uintptr_t)text; page_is_readable(pages, at); at += rest_of_page(at))
        if (strnlen((const char *)at, rest_of_page(at)) < rest_of_page(at))
            return true;
    return false;
}

void readable_pages_free(readable_pages *pages)
{
    hash_map_free(pages->allocator, &pages->known);
}
