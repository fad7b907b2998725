/* The application in which fuzzed documents are opened: the specimen's classes, and some with hooks and a past. */
#ifndef TESTS_FUZZ_HOST_H
#define TESTS_FUZZ_HOST_H

#include "base/buffer.h"
#include "tests/fuzz/targets.h"

extern const sheaf_limits small_limits;

/* `host` is SHEAF_THIS_MODULE, or NULL to have every object a placeholder. NULL `limits` are the defaults. */
sheaf_runtime *runtime_with(const sheaf_entry *host, const sheaf_limits *limits);

/* A small document with every class that can be saved, and no attachment. */
sheaf_doc *sample_new(sheaf_runtime *runtime);

/* Its manifest.xml, which is made once. */
const buffer *sample_manifest(void);

/* Appends an entry of the zip that the document saves to. */
void add_saved_entry(buffer *out, sheaf_doc *doc, unsigned flags, const char *name);

#endif
