#include "base/digest.h"

#include <xxhash.h>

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
    const digest_sink *digesting = (digest_sink *)self;
    XXH3_128bits_update(digesting->state, bytes, size);
    if (!digesting->out)
        return true;
    return digesting->out->write(digesting->out, bytes, size, error);
}

bool digest_sink_start(digest_sink *digesting, sink *out, sheaf_error **error)
{
    *digesting = (digest_sink){{add_to_digest}, out, XXH3_createState()};
    if (!digesting->state)
        return fail_memory(error);
    XXH3_128bits_reset(digesting->state);
    return true;
}

content_digest digest_sink_result(const digest_sink *digesting)
{
    return digest_from(XXH3_128bits_digest(digesting->state));
}

void digest_sink_free(digest_sink *digesting)
{
    XXH3_freeState(digesting->state);
}

bool digest_of_blob(shared_blob *blob, content_digest *digest, const progress_reporter *reporter, sheaf_error **error)
{
    digest_sink digesting;
    if (!digest_sink_start(&digesting, NULL, error))
        return false;
    bool ok = blob_stream_with_progress(blob, &digesting.in, reporter, error);
    *digest = digest_sink_result(&digesting);
    digest_sink_free(&digesting);
    return ok;
}
