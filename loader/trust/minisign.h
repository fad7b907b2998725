/* Public keys and signatures, in minisign's formats. */
#ifndef LOADER_TRUST_MINISIGN_H
#define LOADER_TRUST_MINISIGN_H

#include "base/buffer.h"

#include <sheaf/packing.h>

typedef struct keyring {
    struct public_key *keys; /* NULL in a zeroed one, and never once it is filled */
    size_t count;
} keyring;

/* `texts` ends in NULL. Whether it succeeds or not, release `keys` with memory_free. */
bool keyring_fill(keyring *ring, const sheaf_allocator *allocator, const char *const *texts, sheaf_error **error);

/* Adds the keys as text, each followed by a space. */
void keyring_print(const keyring *ring, buffer *out);

/* Whether `signature` is that of `message` by one of the keys; or, if the ring is not filled, has the form of one. */
bool signature_check(const keyring *ring, const char *signature, const buffer *message, char signer[SHEAF_KEY_ID_SIZE],
                     sheaf_error **error);

#endif
