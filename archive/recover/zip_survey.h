/* Finds the entries of a zip that is not whole. An entry may itself be a zip, whose headers look just the same. So a
 * header counts only where the one before it leads, from the file's start on, or where the directory does. */
#ifndef ARCHIVE_RECOVER_ZIP_SURVEY_H
#define ARCHIVE_RECOVER_ZIP_SURVEY_H

#include "archive/zip/zip_format.h"
#include "base/arena.h"
#include "base/blob.h"
#include "base/hash_map.h"
#include "base/vector.h"

typedef struct surveyed_entry {
    zip_entry_info info;
    uint64_t start;  /* of its bytes, most likely */
    bool has_sizes;  /* or else its data descriptor was not found, and it is taken to reach to the file's end */
    bool has_mode;   /* a directory record has told it */
    bool is_certain; /* it is this zip's. Any other is so only if its checksum is right where its record says. */
    size_t index;    /* in `entries` */
    const struct surveyed_entry *twin; /* the same bytes under another name: the header's or the record's is damaged */
    struct surveyed_entry *same_id;    /* see `strays` */
} surveyed_entry;

/* Start with the first three members, and an allocator in the arena. */
typedef struct zip_survey {
    shared_blob *file;
    const sheaf_limits *limits;
    memory_arena arena;

    VECTOR(surveyed_entry *) entries;
    hash_map strays;        /* all local headers that are named like attachments, this zip's or not, by their ids */
    bool is_zip;            /* it has some header or record */
    bool is_complete;       /* no entry can be missing from `entries` */
    bool lacks_bytes;       /* its end record shows that some were taken out */
    uint64_t objects_limit; /* from here on, what looks like objects.bin may be an attached document's */
} zip_survey;

/* Whether the file ends as a zip does, but with fewer bytes before that than there should be. What it starts with may
 * then be an attached file. */
bool zip_lacks_bytes(shared_blob *file, bool *lacks_bytes, sheaf_error **error);

bool zip_survey_run(zip_survey *survey, sheaf_error **error);
void zip_survey_free(zip_survey *survey);

#endif
