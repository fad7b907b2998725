/* Telling whether bytes are still the same, by their XXH3 hash of 128 bits. It is no defence against forgery. */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include "base/blob.h"
#include "base/progress.h"

#include <string.h>

/* The high byte first, as `xxhsum -H2` prints it. */
typedef struct content_digest {
    uint8_t bytes[16];
} content_digest;

content_digest digest_of_memory(const void *bytes, size_t size);

/* XXH3 of 64 bits, for a file's own checksums. */
uint64_t checksum_of_memory(const void *bytes, size_t size);

/* Digests the bytes that pass through it. */
typedef struct digest_sink {
    sink in;
    sink *out; /* may be NULL */
    struct XXH3_state_s *state;
} digest_sink;

bool digest_sink_start(digest_sink *digesting, sink *out, sheaf_error **error);
content_digest digest_sink_result(const digest_sink *digesting);
void digest_sink_free(digest_sink *digesting); /* takes a zeroed one */

/* Streams the blob. `reporter` may be NULL. */
bool digest_of_blob(shared_blob *blob, content_digest *digest, const progress_reporter *reporter, sheaf_error **error);

static inline bool digests_equal(content_digest a, content_digest b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

/* Half of it, where that is enough. */
static inline uint64_t digest_number(content_digest digest)
{
    uint64_t number;
    memcpy(&number, digest.bytes, sizeof number);
    return number;
}

#endif
