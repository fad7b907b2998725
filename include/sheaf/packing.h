/* Modules on their way to users: packed into one file, and signed.
 *
 * A signed package holds two more files: the BLAKE2b sum of each of its other files, as `b2sum` prints them, and
 * minisign's signature of that list. A key is given as text: a minisign public key file, or its second line. */
#ifndef SHEAF_PACKING_H
#define SHEAF_PACKING_H

#include <sheaf/error.h>

SHEAF_BEGIN_DECLS

#define SHEAF_PACKED_EXTENSION "sheafmod"
#define SHEAF_PACKAGE_CHECKSUMS "checksums"
#define SHEAF_PACKAGE_SIGNATURE "checksums.minisig"

enum {
    SHEAF_PACKED_MOST_BYTES = 1 << 30, /* of a packed file, and of all that it holds */
    SHEAF_PACKED_MOST_FILES = 50000,
    SHEAF_KEY_ID_SIZE = 17 /* 16 hexadecimal digits and a NUL */
};

/* Writes a bare module or a package as one file, whose bytes depend only on the files' names and contents and on
 * whether they are executable. A compiled package's own sources are left out, and those in the folder `sources`,
 * which may be NULL, are put in. A signed package goes in whole, and must be as it was signed. */
bool sheaf_package_pack(const char *module, const char *sources, const char *file, sheaf_error **error);

/* Makes the package `folder`, which must not exist, or on failure nothing. Paths that lead outside, links, names
 * that occur twice and sizes past the limits are refused before anything is written. With `durable`, it waits for
 * the disk. No signature is checked. */
bool sheaf_package_unpack(const char *file, const char *folder, bool durable, sheaf_error **error);

/* The list to sign for a package as it is now. Release it with sheaf_free. */
char *sheaf_package_checksums(const char *folder, sheaf_error **error);

/* Whether one of `keys`, a list that ends in NULL, signed exactly these files. If not, a SHEAF_ERROR_UNTRUSTED says
 * why, and names each file that differs, is missing or was added. With NULL for `keys` the files are only compared
 * with their list, which finds accidents and no more. `signer` may be NULL, and gets the id of the signing key. */
bool sheaf_package_verify(const char *folder, const char *const *keys, char signer[SHEAF_KEY_ID_SIZE],
                          sheaf_error **error);

/* The id by which minisign and Sheaf's messages name a key. Fails if the text is no public key. */
bool sheaf_key_id(const char *key, char id[SHEAF_KEY_ID_SIZE], sheaf_error **error);

SHEAF_END_DECLS

#endif
