/* A public key is one line of base64, which may follow a comment. A signature is four lines:
 *
 *     untrusted comment: any words
 *     base64 of: "ED", the key's id, and the Ed25519 signature of the message's BLAKE2b-512 ("Ed": of the message)
 *     trusted comment: any words
 *     base64 of: the Ed25519 signature of that signature followed by those words */
#include "loader/trust/minisign.h"

#include "base/error.h"
#include "base/text.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

#define UNTRUSTED "untrusted comment: "
#define TRUSTED "trusted comment: "

enum {
    LONGEST_COMMENT = 8192
};

typedef struct public_key {
    char algorithm[2];
    uint8_t id[8], bytes[crypto_sign_PUBLICKEYBYTES];
} public_key;

typedef struct signature_parts {
    struct {
        char algorithm[2];
        uint8_t id[8], bytes[crypto_sign_BYTES];
    } of_message;
    uint8_t of_comment[crypto_sign_BYTES];
    const char *comment;
    size_t comment_length;
} signature_parts;

/* Takes the next line if it begins with `start`, and gives the rest of it. */
static const char *take_line(const char **text, const char *start, size_t *length)
{
    if (!starts_with(*text, start))
        return NULL;
    const char *rest = *text + strlen(start), *end = strchrnul(rest, '\n');
    *length = (size_t)(end - rest) - (end > rest && end[-1] == '\r');
    *text = end + (*end != '\0');
    return rest;
}

static bool take_base64(const char **text, void *bytes, size_t size)
{
    size_t length, decoded;
    const char *line = take_line(text, "", &length);
    if (!line)
        return false;
    if (sodium_base642bin(bytes, size, line, length, " ", &decoded, NULL, sodium_base64_VARIANT_ORIGINAL) != 0)
        return false;
    return decoded == size;
}

static void print_id(const uint8_t bytes[8], char id[SHEAF_KEY_ID_SIZE])
{
    uint64_t number;
    memcpy(&number, bytes, sizeof number);
    snprintf(id, SHEAF_KEY_ID_SIZE, "%016" PRIX64, number);
}

/* The message does not repeat the text, which may be a secret key given by mistake. */
static bool parse_key(const char *text, public_key *key, sheaf_error **error)
{
    size_t length;
    take_line(&text, UNTRUSTED, &length);
    if (!take_base64(&text, key, sizeof *key) || memcmp(key->algorithm, "Ed", 2) != 0)
        return fail(error, SHEAF_ERROR_USAGE,
                    "that is not a minisign public key, which is 56 letters that begin with RW");
    return true;
}

bool sheaf_key_id(const char *key, char id[SHEAF_KEY_ID_SIZE], sheaf_error **error)
{
    public_key parsed;
    if (!parse_key(key, &parsed, error))
        return false;
    print_id(parsed.id, id);
    return true;
}

bool keyring_fill(keyring *ring, const sheaf_allocator *allocator, const char *const *texts, sheaf_error **error)
{
    *ring = (keyring){0};
    while (texts[ring->count])
        ring->count++;
    ring->keys = memory_new(allocator, ring->count, sizeof *ring->keys);
    if (!ring->keys)
        return fail_memory(error);
    for (size_t i = 0; i < ring->count; i++) {
        sheaf_error *cause = NULL;
        if (!parse_key(texts[i], &ring->keys[i], &cause))
            return fail_because(error, cause, "trusted signer %zu", i + 1);
    }
    if (sodium_init() < 0)
        return fail(error, SHEAF_ERROR_SYSTEM, "libsodium cannot start");
    return true;
}

void keyring_print(const keyring *ring, buffer *out)
{
    char text[sodium_base64_ENCODED_LEN(sizeof(public_key), sodium_base64_VARIANT_ORIGINAL)];
    for (size_t i = 0; i < ring->count; i++)
        buffer_printf(out, "%s ",
                      sodium_bin2base64(text, sizeof text, (const uint8_t *)&ring->keys[i], sizeof(public_key),
                                        sodium_base64_VARIANT_ORIGINAL));
}

static bool parse_signature(const char *text, signature_parts *parts)
{
    size_t length;
    if (!take_line(&text, UNTRUSTED, &length))
        return false;
    if (!take_base64(&text, &parts->of_message, sizeof parts->of_message))
        return false;
    if (memcmp(parts->of_message.algorithm, "ED", 2) != 0 && memcmp(parts->of_message.algorithm, "Ed", 2) != 0)
        return false;
    parts->comment = take_line(&text, TRUSTED, &parts->comment_length);
    if (!parts->comment || parts->comment_length > LONGEST_COMMENT)
        return false;
    return take_base64(&text, parts->of_comment, sizeof parts->of_comment);
}

static bool signs_message(const signature_parts *parts, const public_key *key, const buffer *message)
{
    const uint8_t *bytes = (const uint8_t *)buffer_text(message);
    if (parts->of_message.algorithm[1] != 'D')
        return crypto_sign_verify_detached(parts->of_message.bytes, bytes, message->size, key->bytes) == 0;
    uint8_t hash[crypto_generichash_BYTES_MAX];
    crypto_generichash(hash, sizeof hash, bytes, message->size, NULL, 0);
    return crypto_sign_verify_detached(parts->of_message.bytes, hash, sizeof hash, key->bytes) == 0;
}

static bool signs_comment(const signature_parts *parts, const public_key *key)
{
    uint8_t bytes[crypto_sign_BYTES + LONGEST_COMMENT];
    memcpy(bytes, parts->of_message.bytes, crypto_sign_BYTES);
    memcpy(bytes + crypto_sign_BYTES, parts->comment, parts->comment_length);
    size_t size = crypto_sign_BYTES + parts->comment_length;
    return crypto_sign_verify_detached(parts->of_comment, bytes, size, key->bytes) == 0;
}

bool signature_check(const keyring *ring, const char *signature, const buffer *message, char signer[SHEAF_KEY_ID_SIZE],
                     sheaf_error **error)
{
    signature_parts parts;
    if (!parse_signature(signature, &parts))
        return fail(error, SHEAF_ERROR_UNTRUSTED, "its " SHEAF_PACKAGE_SIGNATURE " is not a minisign signature");
    print_id(parts.of_message.id, signer);
    if (!ring->keys)
        return true;
    bool known = false;
    for (const public_key *key = ring->keys; key < ring->keys + ring->count; key++) {
        if (memcmp(key->id, parts.of_message.id, sizeof key->id) != 0)
            continue;
        if (signs_message(&parts, key, message) && signs_comment(&parts, key))
            return true;
        known = true;
    }
    if (known)
        return fail(error, SHEAF_ERROR_UNTRUSTED, "its list of checksums is not the one that the key %s signed",
                    signer);
    return fail(error, SHEAF_ERROR_UNTRUSTED, "it is signed by the key %s, which is not trusted", signer);
}
