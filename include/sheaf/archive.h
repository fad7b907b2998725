/* Documents on disk: opening, saving, snapshots and the clipboard. */
#ifndef SHEAF_ARCHIVE_H
#define SHEAF_ARCHIVE_H

#include <sheaf/declare.h>
#include <sheaf/edit.h>
#include <sheaf/report.h>

SHEAF_BEGIN_DECLS

/* ---- Opening ---- */

enum {
    SHEAF_OPEN_PARTIAL = 1 << 0,    /* a placeholder where a class is unavailable, in place of an error */
    SHEAF_OPEN_NO_MODULES = 1 << 1, /* the same, and no module is loaded */
    SHEAF_OPEN_EXACT = 1 << 2,      /* only the recorded versions of modules */

    /* Of a damaged document, all that can be trusted. The report's findings list what is lost, a reference to that is
     * NULL, and what nothing holds any more is in sheaf_doc_lost_and_found. Only SHEAF_SAVE_OVERWRITE then replaces
     * the original. */
    SHEAF_OPEN_RECOVER = 1 << 3
};

/* Asked about each class that a document would bring in, ancestors included, before any is loaded. */
typedef bool sheaf_allow_fn(void *context, const char *vendor, const char *module, const char *class_name);

typedef struct sheaf_open_options {
    const char *path;  /* a file or folder, of any form; or NULL, and then */
    const void *bytes; /* a zip or text in memory, which need only last for the call */
    size_t size;
    const char *root_class; /* what the root must be, named as for sheaf_new; NULL for any */
    unsigned flags;
    sheaf_allow_fn *allow; /* NULL allows all. It is also asked at each later paste and refresh. */
    sheaf_progress_fn *progress;
    void *context;       /* for both */
    const char *journal; /* in place of a path or bytes, the name of one to recover: see journal.h */
} sheaf_open_options;

/* sheaf_doc_open_with, given the module that `root_class` is named from and the size of the struct. */
sheaf_doc *sheaf_doc_open_for(const sheaf_entry *caller, sheaf_runtime *runtime, const sheaf_open_options *options,
                              size_t options_size, sheaf_error **error);

/* sheaf_doc_open, given the module that `root_class` is named from. */
sheaf_doc *sheaf_doc_open_path_for(const sheaf_entry *caller, sheaf_runtime *runtime, const char *path,
                                   const char *root_class, unsigned flags, sheaf_error **error);

/* sheaf_doc_open_memory, given the module that `root_class` is named from. */
sheaf_doc *sheaf_doc_open_memory_for(const sheaf_entry *caller, sheaf_runtime *runtime, const void *bytes, size_t size,
                                     const char *root_class, unsigned flags, sheaf_error **error);

/* Loads exactly the modules that the document needs, then reads its objects. If a class is missing or in
 * conflict, no module is loaded, and the error's message and sheaf_error_report tell of every such class. */
static inline sheaf_doc *sheaf_doc_open(sheaf_runtime *runtime, const char *path, const char *root_class,
                                        unsigned flags, sheaf_error **error)
{
    return sheaf_doc_open_path_for(SHEAF_THIS_MODULE, runtime, path, root_class, flags, error);
}

/* Opens a zip or a text in memory likewise. The bytes need only last for the call. */
static inline sheaf_doc *sheaf_doc_open_memory(sheaf_runtime *runtime, const void *bytes, size_t size,
                                               const char *root_class, unsigned flags, sheaf_error **error)
{
    return sheaf_doc_open_memory_for(SHEAF_THIS_MODULE, runtime, bytes, size, root_class, flags, error);
}

/* Opens a path or bytes likewise, with a filter on classes or with reports of progress. */
static inline sheaf_doc *sheaf_doc_open_with(sheaf_runtime *runtime, const sheaf_open_options *options,
                                             sheaf_error **error)
{
    return sheaf_doc_open_for(SHEAF_THIS_MODULE, runtime, options, sizeof *options, error);
}

/* What a document needs, under the runtime's limits. No module is loaded, and of a zip or a binary folder only
 * the manifest is read. Free it with sheaf_manifest_free. */
sheaf_manifest *sheaf_manifest_read(sheaf_runtime *runtime, const char *path, sheaf_error **error);

/* The same for a zip or a text in memory, which need only last for the call. */
sheaf_manifest *sheaf_manifest_read_memory(sheaf_runtime *runtime, const void *bytes, size_t size, sheaf_error **error);

/* The SHEAF_SAVE_ flags of the form that the manifest was read from. */
unsigned sheaf_manifest_form(const sheaf_manifest *manifest);

/* Reads every attachment and carried file to its end, and fails at the first that cannot be read. */
bool sheaf_doc_check_files(const sheaf_doc *doc, sheaf_error **error);

/* Reads them likewise, and tells of each that is not as it was saved. Free the result with sheaf_findings_free. */
sheaf_findings *sheaf_doc_examine_files(const sheaf_doc *doc, sheaf_error **error);

/* ---- Saving ---- */

enum {
    /* The file form. With none, a save keeps that of the document which it replaces. At a new path it is the one that
     * the document was opened in or last saved as, and for a new document a zip. */
    SHEAF_SAVE_ZIP = 1 << 0,
    SHEAF_SAVE_TEXT = 1 << 1,
    SHEAF_SAVE_FOLDER = 1 << 2, /* alone, or with SHEAF_SAVE_TEXT */

    /* With neither of these two, objects are compressed only where that costs next to no time. Text never is. */
    SHEAF_SAVE_UNCOMPRESSED = 1 << 3,
    SHEAF_SAVE_SMALLEST = 1 << 11,

    SHEAF_SAVE_NO_SYNC = 1 << 4,     /* still atomic if the process dies, but not if the power fails */
    SHEAF_SAVE_OVERWRITE = 1 << 5,   /* replace the document's own file although someone else has changed it */
    SHEAF_SAVE_UNREACHABLE = 1 << 6, /* also the objects that the root does not reach */
    SHEAF_SAVE_RESCUE = 1 << 7,      /* go on past refusals and unsound values; see sheaf_doc_rescued */
    SHEAF_SAVE_SORTED = 1 << 8,      /* text in the order of ids, not in that of the text it was opened from */

    /* The path becomes the document's own, like the one that it was opened from or first saved to. A save to any other
     * is a copy, which leaves out version control. */
    SHEAF_SAVE_AS = 1 << 9,

    SHEAF_SAVE_ACCEPT_FILES = 1 << 10 /* attachments that were replaced or damaged are recorded as they are now */
};

/* Takes the next bytes of a zip or a text, or stores an error and returns false. */
typedef bool sheaf_write_fn(void *context, const void *bytes, size_t size, sheaf_error **error);

typedef struct sheaf_save_options {
    const char *path;      /* the file or folder to make or replace; or NULL, and then */
    sheaf_write_fn *write; /* where the bytes go, on the calling thread */
    unsigned flags;
    sheaf_progress_fn *progress;
    void *context; /* for both */
} sheaf_save_options;

/* Writes what the root reaches. The old file is replaced in one step, or not at all. Saving runs hooks, so it
 * counts as writing to the document. */
bool sheaf_doc_save(sheaf_doc *doc, const char *path, unsigned flags, sheaf_error **error);

/* Returns the bytes of a zip or a text, to be released with sheaf_free. */
void *sheaf_doc_save_memory(sheaf_doc *doc, size_t *size, unsigned flags, sheaf_error **error);

/* sheaf_doc_save_with, given the size of the struct. */
bool sheaf_doc_save_sized(sheaf_doc *doc, const sheaf_save_options *options, size_t options_size, sheaf_error **error);

/* Saves to a path or to a write function, with reports of progress if they are wanted. */
static inline bool sheaf_doc_save_with(sheaf_doc *doc, const sheaf_save_options *options, sheaf_error **error)
{
    return sheaf_doc_save_sized(doc, options, sizeof *options, error);
}

/* What the last snapshot, or save with SHEAF_SAVE_RESCUE, went past; or NULL. Each line names an object, its hook or
 * its field, and what was saved instead. It lasts until the next save or snapshot. */
const sheaf_error *sheaf_doc_rescued(const sheaf_doc *doc);

/* The attachments that the last save wrote damaged or not at all, and the files that it left out. They last until the
 * next. */
const sheaf_findings *sheaf_doc_save_findings(const sheaf_doc *doc);

/* ---- Autosave ---- */

typedef struct sheaf_snapshot sheaf_snapshot;

/* What a save with SHEAF_SAVE_RESCUE would write now; of the flags, SHEAF_SAVE_UNREACHABLE counts. It needs no
 * module and outlives the document, and any one thread may save it while editing goes on. */
sheaf_snapshot *sheaf_snapshot_take(sheaf_doc *doc, unsigned flags, sheaf_error **error);

/* Saves it as sheaf_doc_save would have saved the document, but runs no hook. It is SHEAF_ERROR_CHANGED if the path
 * has a later state of the document. A new document does not get its own path from it, unless by SHEAF_SAVE_AS. */
bool sheaf_snapshot_save(sheaf_snapshot *snapshot, const char *path, unsigned flags, sheaf_error **error);

/* sheaf_snapshot_save_with, given the size of the struct. */
bool sheaf_snapshot_save_sized(sheaf_snapshot *snapshot, const sheaf_save_options *options, size_t options_size,
                               sheaf_error **error);

/* Saves it to a path or to a write function, with reports of progress if they are wanted. */
static inline bool sheaf_snapshot_save_with(sheaf_snapshot *snapshot, const sheaf_save_options *options,
                                            sheaf_error **error)
{
    return sheaf_snapshot_save_sized(snapshot, options, sizeof *options, error);
}

/* sheaf_doc_save_findings for its last save. */
const sheaf_findings *sheaf_snapshot_save_findings(const sheaf_snapshot *snapshot);

/* Releases the snapshot, and its hold on the runtime and the attachments. Takes NULL. */
void sheaf_snapshot_free(sheaf_snapshot *snapshot);

/* ---- The clipboard ---- */

/* sheaf_copy_to_memory, given the size of the struct. */
void *sheaf_copy_to_memory_sized(const sheaf_selection *selection, size_t selection_size, size_t *size,
                                 sheaf_error **error);

/* sheaf_copy in two steps. The bytes are a zip document, attachments included, to be released with sheaf_free.
 * References that leave the selection cannot be kept. */
static inline void *sheaf_copy_to_memory(const sheaf_selection *selection, size_t *size, sheaf_error **error)
{
    return sheaf_copy_to_memory_sized(selection, sizeof *selection, size, error);
}

/* The second step: copies what those bytes hold into `doc`, loading modules as opening does. */
sheaf_copies *sheaf_paste(sheaf_doc *doc, const void *bytes, size_t size, sheaf_error **error);

SHEAF_END_DECLS

#endif
