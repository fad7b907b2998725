/* An album of notes and pictures, and ways to tell whether two documents or two trees of files are the same. */
#ifndef TESTS_CONTAINER_FIXTURE_H
#define TESTS_CONTAINER_FIXTURE_H

#include "tests/support/support.h"

enum {
    TEXT_FOLDER = SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER,
    QUICK = SHEAF_SAVE_NO_SYNC,
    LARGE = 100000 /* an attachment of this size stays on disk */
};

/* Declares `form`, the flags of each form in turn. */
#define EACH_FORM(form) \
    for (unsigned form = SHEAF_SAVE_ZIP; form <= TEXT_FOLDER; form += form == SHEAF_SAVE_ZIP ? 1 : 2)

typedef struct Album {
    const char *title;
    SHEAF_ARRAY(double) ratings;
    SHEAF_ARRAY(sheaf_attachment *) pictures;
} Album;

sheaf_runtime *album_runtime(sheaf_options options);

/* Has the pictures 2-cover.png, of `cover_size` bytes, and 3-notes.txt. All of it follows from the title. */
sheaf_doc *album_new(const char *title, size_t cover_size);
sheaf_doc *album_new_in(sheaf_runtime *runtime, const char *title, size_t cover_size);
sheaf_attachment *album_add(sheaf_doc *doc, const char *label, const void *bytes, size_t size);
Album *album_of(const sheaf_doc *doc);

/* Bytes that do not compress. They last until the test ends. */
const char *noise(uint64_t seed, size_t size);

sheaf_doc *try_open(const char *path, sheaf_error **error);
sheaf_doc *must_open(const char *path);
void must_save(sheaf_doc *doc, const char *path, unsigned flags); /* without syncing */

/* Saves a new album there, and returns its digest. */
uint64_t save_album(const char *path, unsigned form, const char *title, size_t cover_size);

/* A hash of every value, id and attached byte. try_digest gives 0 if an attachment cannot be read. */
uint64_t try_digest(const sheaf_doc *doc, sheaf_error **error);
uint64_t digest(const sheaf_doc *doc);
uint64_t digest_of(const char *path);

/* A hash of the names, kinds, permissions and bytes at and below a path. */
uint64_t tree_digest(const char *path);

/* The names at and below a path, sorted, with a space after each. */
const char *tree_names(const char *path);

/* "kind:subject " for each. */
const char *findings_in_short(const sheaf_findings *findings);

/* Runs Python with zipfile, struct and sys imported, and returns what it prints. */
const char *python(const char *script);

#endif
