/* A module's file, mapped into the process. This is all of Sheaf that has the dynamic linker load a module. */
#ifndef LOADER_LOAD_IMAGE_H
#define LOADER_LOAD_IMAGE_H

#include "base/file.h"
#include "loader/checksums.h"

#include <sheaf/abi.h>

typedef struct address_range {
    uintptr_t start, end;
} address_range;

/* Where a file lies in memory. */
typedef struct image_extent {
    address_range whole;
    address_range constants; /* what cannot be written, string literals included */
} image_extent;

typedef struct module_image {
    void *handle;                /* from dlopen */
    const struct link_map *file; /* the dynamic linker's entry for it */
    sheaf_entry *entry;
    file_stamp stamp;        /* of the file that it came from */
    int copy;                /* the descriptor of its private copy, or -1 if the file itself is mapped */
    struct file_hold *holds; /* on its file and its libraries, if their pages were exchanged */
    const char *why_shared;  /* why writing over its file would crash the process, or NULL */
} module_image;

/* Fresh pages for the copies of code that one load makes. A zeroed one is empty. See image_pages.h. */
typedef struct page_stock {
    char *next;
    size_t left;
    size_t given; /* bytes so far */
} page_stock;

typedef struct image_request {
    const char *path;           /* absolute */
    file_stamp stamp;           /* of the file that the catalog found sound; no other is loaded */
    bool wants_copy;            /* the file is likely to be rebuilt, so a debugger should not read that */
    bool is_inert;              /* see plan_module */
    sheaf_module *owner;        /* goes into the entry, and answers for a crash in a constructor */
    const checksum *signed_sum; /* if not NULL, only a sealed copy that has this sum is loaded */
    page_stock *stock;
} image_request;

/* Maps the code and claims its entry. No other image shares its variables. */
bool image_open(module_image *image, const image_request *request, sheaf_error **error);

/* Tells whether the code has left the process. */
bool image_close(module_image *image);

/* What the entry was claimed for, or NULL. Neither locks nor allocates. */
void *image_owner(const sheaf_entry *entry);

/* Claims an entry, or gives it up, if its owner is the one expected. */
bool image_exchange_owner(const sheaf_entry *entry, void *expected, void *owner);

/* Of the file that `address` lies in. NULL stands for the executable. */
image_extent image_extent_of(const void *address);

static inline bool range_holds(address_range range, const void *address)
{
    return (uintptr_t)address >= range.start && (uintptr_t)address < range.end;
}

#endif
