/* The file of a journal's steps: a line that names the format, and then blocks. docs/journal.md has the layout. */
#ifndef ARCHIVE_JOURNAL_JOURNAL_BLOCKS_H
#define ARCHIVE_JOURNAL_JOURNAL_BLOCKS_H

#include "base/varint.h"

#define JOURNAL_MAGIC "sheaf journal 1\n"

typedef enum block_kind {
    BLOCK_OWN_FILE = 1, /* a file_note of what is at the document's own path */
    BLOCK_COMING_FILE,  /* one of what a save is about to put there */
    BLOCK_BASE,         /* the steps build on the own file. Without it they build on an empty document. */
    BLOCK_TEXTS,        /* the preview's names and texts */
    BLOCK_THUMBNAIL,
    BLOCK_SHAPES,     /* a manifest of those that the steps have not used before */
    BLOCK_STEP,       /* a step_head, then its contents, its guards and its records */
    BLOCK_LINK_FOLDER /* where the relative paths of links start, or "" */
} block_kind;

typedef struct file_note {
    const char *path; /* NULL if there is none */
    uint64_t fingerprint;
    uint64_t position; /* the history's that it holds, or 0 */
    unsigned file_form;
    bool is_damaged;
} file_note;

/* False also if it cannot be read, or has no path. */
bool file_is_as_noted(const sheaf_allocator *allocator, const file_note *note);

typedef struct step_head {
    uint64_t position, time;
    uint64_t count; /* of the steps since the last save */
    const char *label;
} step_head;

/* ---- Writing ---- */

/* Gives where it starts. Its body is what is added to `out` until block_end. */
size_t block_begin(buffer *out, block_kind kind);

/* `offset` is where in the file `out` will lie. */
void block_end(buffer *out, size_t start, uint64_t offset);

void block_add_text(buffer *out, const char *text);
void block_add_file_note(buffer *out, const file_note *note);
void block_add_step_head(buffer *out, const step_head *head);

/* ---- Reading. Texts are borrowed from the bytes. ---- */

typedef struct journal_block {
    block_kind kind;
    cursor body;
} journal_block;

/* Of blocks that are known to be sound. False at the end. */
bool block_read(cursor *blocks, journal_block *block);

const char *block_text(cursor *in); /* "" once `in` has failed */
step_head block_step_head(cursor *in);

/* What a journal comes to. */
typedef struct journal_survey {
    buffer bytes;
    cursor blocks;   /* the sound ones */
    bool is_damaged; /* more follows them than a write that broke off */
    bool has_base, has_steps;
    file_note base, own; /* `own` may be a coming file, if that has arrived */
    step_head last;
    cursor texts, thumbnail;
    const char *link_folder; /* or NULL */
} journal_survey;

/* `path` is the journal's folder. Free `bytes` whatever it returns. */
bool journal_survey_read(journal_survey *survey, const sheaf_allocator *allocator, const char *path,
                         sheaf_error **error);

bool journal_has_unsaved_work(const journal_survey *survey);

#endif
