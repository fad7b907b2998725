/* The inside of an origin, for the writer. */
#ifndef ARCHIVE_CONTAINER_DISK_STATE_H
#define ARCHIVE_CONTAINER_DISK_STATE_H

#include "archive/container/container_entries.h"

#include <pthread.h>

/* What is known of one path that was read or written through the origin. */
typedef struct footprint {
    pthread_mutex_t saving; /* held through a whole save to the path; the rest changes under both locks */
    bool known;
    uint64_t stamp;
    entry_set attachments; /* in a folder, the files that hold attachments, each with the blob that it holds */
    char path[];
} footprint;

struct origin {
    sheaf_allocator allocator;
    _Atomic size_t references;
    unsigned form;

    /* Entries to carry. A folder's are read from it at each save instead, and only its unclaimed attachments are
     * noted here, as names without a mode. */
    entry_set carried;
    bool sorted, embedded; /* the second: some came out of a text */
    footprint *folder;

    pthread_mutex_t lock;
    hash_map footprints;
};

/* A number for the state of a file's content. Changing its permissions or linking to it leaves the number alone. */
uint64_t stamp_of(uint64_t seed, const struct stat *status);

footprint *origin_footprint(origin *home, const char *absolute_path, sheaf_error **error);

#endif
