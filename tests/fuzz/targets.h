/* The fuzz targets. Each takes any bytes, aborts if Sheaf breaks a promise, and tells whether they were accepted. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <sheaf/sheaf.h>

#include <stdio.h>
#include <stdlib.h>

typedef bool fuzz_fn(const uint8_t *bytes, size_t size);

/* A zip, or a text. */
fuzz_fn fuzz_container, fuzz_text;

/* The same, with any damage. */
fuzz_fn fuzz_recover;

/* manifest.xml. */
fuzz_fn fuzz_manifest;

/* manifest.xml, a NUL and objects.bin; or objects.bin alone, which is read under the manifest of sample_new. */
fuzz_fn fuzz_binary;

/* The record sections of a host and its modules, with RECORDS_SEPARATOR between them. */
fuzz_fn fuzz_records;
#define RECORDS_SEPARATOR "\nMODULE\n"

/* A folder's index. */
fuzz_fn fuzz_index;

/* A document's folder. Each file is TREE_SEPARATOR, a letter, its path, a line break and its content. The letter d
 * makes a folder, p a pipe, l a link that leads where the first byte of its content chooses, and any other a plain
 * file. */
fuzz_fn fuzz_folder;
#define TREE_SEPARATOR "\nFILE "

/* A module's shared object. */
fuzz_fn fuzz_elf;

/* A packed module. */
fuzz_fn fuzz_unpack;

/* One byte for a journal's base: none, sample_new as it was, or that as if it had changed. Then each block as a byte
 * for its kind, and its body as counted bytes. */
fuzz_fn fuzz_journal;

typedef struct fuzz_target {
    const char *name;
    fuzz_fn *run;
} fuzz_target;

enum {
    FUZZ_TARGET_COUNT = 11
};
extern const fuzz_target fuzz_targets[FUZZ_TARGET_COUNT];

/* `call` names a local `sheaf_error *error = NULL` by `&error`. */
#define REQUIRE(call) ((call) ? (void)0 : broken(#call, error))

static inline _Noreturn void broken(const char *promise, const sheaf_error *error)
{
    fprintf(stderr, "broken: %s\n%s\n", promise, sheaf_error_message(error));
    abort();
}

/* Frees the error of a call that has refused an input, which must say why, and safely for a terminal. */
void check_refusal(sheaf_error **refusal);

#endif
