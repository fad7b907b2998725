/* The classes that every runtime has: an array, a dictionary and an attachment. They are ordinary objects, to
 * which a field refers with, for example, SHEAF_REF(Image, pixels, sheaf_attachment). */
#ifndef SHEAF_BUILTIN_H
#define SHEAF_BUILTIN_H

#include <sheaf/array.h>

SHEAF_BEGIN_DECLS

#define SHEAF_BUILTIN_VENDOR "sheaf"
#define SHEAF_BUILTIN_MODULE "Sheaf"

/* ---- An ordered list of any objects. Edit `objects` with SHEAF_APPEND and its kin. ---- */

typedef struct sheaf_array {
    SHEAF_ARRAY(void *) objects;
} sheaf_array;

/* A new, empty array. */
sheaf_array *sheaf_array_new(sheaf_doc *doc, sheaf_error **error);

/* The array in which recovery has put the objects that nothing held any more, or NULL. It is saved like the root, and
 * found again on opening by its id, until the program has emptied it. */
sheaf_array *sheaf_doc_lost_and_found(const sheaf_doc *doc);
#define SHEAF_LOST_AND_FOUND_ID UINT64_MAX

/* ---- Objects by name, each call in constant time ---- */

typedef struct sheaf_dictionary sheaf_dictionary;

/* A new, empty dictionary. */
sheaf_dictionary *sheaf_dictionary_new(sheaf_doc *doc, sheaf_error **error);

/* The object under a key, or NULL if there is none. */
void *sheaf_dictionary_get(const sheaf_dictionary *dictionary, const char *key);

/* Whether it has an entry with that key, whose object may be NULL. */
bool sheaf_dictionary_has(const sheaf_dictionary *dictionary, const char *key);

/* Adds an entry or replaces its object, which is one of the same document or NULL. The key is copied. */
bool sheaf_dictionary_set(sheaf_dictionary *dictionary, const char *key, void *object, sheaf_error **error);

/* Removes the entry with that key, and returns whether there was one. */
bool sheaf_dictionary_remove(sheaf_dictionary *dictionary, const char *key);

/* How many entries it has. They are in the order of their adding, except that removing one puts the last in its
 * place. */
size_t sheaf_dictionary_count(const sheaf_dictionary *dictionary);

/* The key of an entry, or NULL past the last. */
const char *sheaf_dictionary_key(const sheaf_dictionary *dictionary, size_t index);

/* The object of an entry, or NULL past the last. */
void *sheaf_dictionary_value(const sheaf_dictionary *dictionary, size_t index);

/* ---- A file inside the document. Its bytes never change, and stay on disk until they are asked for. ---- */

typedef struct sheaf_attachment sheaf_attachment;

/* A new attachment with a private copy of a file, which may then change or go. `name` is a label, and any text will
 * do; NULL means the last part of the path. */
sheaf_attachment *sheaf_attach_file(sheaf_doc *doc, const char *name, const char *path, sheaf_error **error);

/* The same with a copy of some bytes. `name` may be NULL. */
sheaf_attachment *sheaf_attach_memory(sheaf_doc *doc, const char *name, const void *bytes, size_t size,
                                      sheaf_error **error);

/* Its label, which may be NULL. */
const char *sheaf_attachment_name(const sheaf_attachment *attachment);

/* How many bytes it has; 0 while its file is absent. */
uint64_t sheaf_attachment_size(const sheaf_attachment *attachment);

/* Reads exactly `size` bytes. In a zip they are checked against its checksums. */
bool sheaf_attachment_read(const sheaf_attachment *attachment, uint64_t offset, void *bytes, size_t size,
                           sheaf_error **error);

typedef struct sheaf_mapping {
    const void *bytes; /* not aligned */
    size_t size;
} sheaf_mapping;

/* All its bytes in memory, with no copy of those that lie in a file. They may outlive the document. A zip's are
 * checked first. As with any mapped file, touching them after someone has cut that file short raises SIGBUS. */
const sheaf_mapping *sheaf_attachment_map(const sheaf_attachment *attachment, sheaf_error **error);

/* Gives the memory back. Takes NULL. */
void sheaf_mapping_free(const sheaf_mapping *mapping);

SHEAF_END_DECLS

#endif
