#include "base/digest.h"

#include <xxhash.h>

typedef struct digest_sink {
    sink in;
    XXH3_state_t *state;
} digest_sink;

static content_digest digest_from(XXH128_hash_t hash)
{
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, hash);
    content_digest digest;
    memcpy(digest.bytes, canonical.digest, sizeof digest.bytes);
    return digest;
}

content_digest digest_of_memory(const void *bytes, size_t size)
{
    return digest_from(XXH3_128bits(bytes, size));
}

uint64_t checksum_of_memory(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

static bool add_to_digest(sink *self, const void *bytes, size_t size, sheaf_error **error)
{
    (void)error;
    XXH3_128bits_update(((digest_sink *)self)->state, bytes, size);
    return true;
}

bool digest_of_blob(shared_blob *blob, content_digest *digest, const progress_reporter *reporter, sheaf_error **error)
{
    digest_sink out = {{add_to_digest}, XXH3_createState()};
    if (!out.state)
        return fail_memory(error);
    XXH3_128bits_reset(out.state);
    bool ok = blob_stream_with_progress(blob, &out.in, reporter, error);
    *digest = digest_from(XXH3_128bits_digest(out.state));
    XXH3_freeState(out.state);
    return ok;
}
