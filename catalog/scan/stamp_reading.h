/* Asking the file system about each entry of a folder. */
#ifndef CATALOG_SCAN_STAMP_READING_H
#define CATALOG_SCAN_STAMP_READING_H

#include "catalog/scan/catalog.h"

typedef struct stamp_request {
    catalog_entry *const *entries;
    size_t count;
    int directory; /* that their names start from */
    bool may_use_thread;

    /* Other work for the calling thread, while a second one makes a start. */
    void (*meanwhile)(void *context);
    void *context;
} stamp_request;

/* Sets each entry's `stamp` and `is_folder`, unless its file cannot be reached. */
void entries_read_stamps(const stamp_request *request);

#endif
