/* The crashes that a host remembers. Each is a file, named by three keys in hexadecimal: MODULE-HOST-DOCUMENT.
 *
 *     crash_header
 *     file_stamp, path, NUL    for each file of the module's code; the crash counts while all are unchanged
 *
 * A dying process writes it (loader/crash/), so it may break off after any file. */
#ifndef CATALOG_CRASHES_H
#define CATALOG_CRASHES_H

#include "base/cursor.h"
#include "base/vector.h"
#include "catalog/description.h"

#define CRASH_MAGIC 0x3168737263666853U /* "Shfcrsh1" */

enum {
    CRASH_KEY_DIGITS = 16,
    CRASH_NO_DOCUMENT = 0,    /* the key of a document that will never be opened again */
    CRASH_EVERY_DOCUMENT = 1, /* that of a crash which no document had a part in */
    CRASH_IN_TRIAL = 2        /* that of a trial's refusal. It is for checking, since a host asks its policy. */
};

/* A crash in the host's own code, which a hook has called, may be the fault of either. */
typedef enum crash_certainty {
    CRASH_CERTAIN,
    CRASH_DOUBTFUL, /* the first such, which is held against nobody */
    CRASH_REPEATED  /* only leaving the module out will let the document open */
} crash_certainty;

typedef struct crash_header {
    uint64_t magic;
    uint64_t build;                    /* see crash_build_key */
    uint64_t program, linker_settings; /* see crash_program_key and crash_linker_key */
    uint16_t signal;                   /* 0 if the module called exit() */
    uint16_t certainty;                /* a crash_certainty */
    char hook[20];                     /* "" for the constructors of its file */
    char class_name[SHEAF_NAME_SIZE];  /* "" for a hook of the module itself */
} crash_header;

/* Where one host's crashes lie. */
typedef struct crash_store {
    const char *folder; /* NULL if it remembers none */
    uint64_t host;
} crash_store;

typedef struct crash_list {
    memory_arena arena; /* its `failed` stands for any want of memory */
    VECTOR(crash_header) of_loading, of_document, of_trial;
} crash_list;

/* ---- Keys ---- */

/* Of the module's place, by whatever path it was found. */
uint64_t crash_module_key(const sheaf_module_info *module);

/* Changes with its file, or with any of its sources. */
uint64_t crash_build_key(const sheaf_module_info *module);

/* Of a document at that path, which may be NULL. */
uint64_t crash_document_key(const char *path);

/* Of the running executable, and of the variables by which its dynamic linker chooses libraries. */
uint64_t crash_program_key(void);
uint64_t crash_linker_key(void);

/* ---- Stores ---- */

crash_store crash_store_of_app(memory_arena *arena, const char *app);
crash_store crash_store_of_executable(memory_arena *arena, const char *executable);

/* Whether each file of a list like that of a crash still has its stamp. */
bool listed_files_are_unchanged(cursor files);

/* Fills a list whose arena is ready, with what holds for that document. Removes the crashes whose cause has changed. */
void crash_list_read(crash_list *list, const crash_store *store, uint64_t document);

/* Adds the modules that the host's trials have refused. */
void crash_list_read_trials(crash_list *list, const crash_store *store);

static inline bool crash_list_is_empty(const crash_list *list)
{
    return list->of_loading.count == 0 && list->of_document.count == 0;
}

/* Why the module is not to run; or NULL. `list` may be NULL. */
const char *crash_list_reason(memory_arena *arena, const crash_list *list, const sheaf_module_info *module);

/* Likewise, why the host's policy will refuse it. */
const char *crash_list_refusal(memory_arena *arena, const crash_list *list, const sheaf_module_info *module);

/* Where the refusal of the module with that key is noted. */
const char *crash_refusal_path(memory_arena *arena, const crash_store *store, uint64_t module);

/* How a verdict on the module ends, as the last part of a message. */
const char *crash_advice(memory_arena *arena, const sheaf_module_info *module);

/* Moves what holds for a document to its new key, as far as it can. */
void crashes_hand_on(const crash_store *store, uint64_t from, uint64_t to);

/* Removes the files in `folder`, which may be NULL or absent, whose names begin with `prefix`. */
bool verdicts_remove(const char *folder, const char *prefix, sheaf_error **error);

#endif
