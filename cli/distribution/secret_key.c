/* A secret key's file is a comment and one line of base64, which holds a `stored_key`. With a password, its `secret`
 * is combined by exclusive or with as many bytes from scrypt. loader/trust/minisign.c describes the public formats. */
#include "cli/distribution/secret_key.h"

#include "cli/allocation.h"
#include "cli/distribution/packed.h"
#include "cli/output/print.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    ID_SIZE = 8,
    PASSWORD_SIZE = 1024
};

typedef struct __attribute__((packed)) stored_key {
    char algorithm[2];  /* "Ed" */
    char derivation[2]; /* "Sc", or zeros without a password */
    char hash[2];       /* "B2" */
    uint8_t salt[crypto_pwhash_scryptsalsa208sha256_SALTBYTES];
    uint64_t operations, memory; /* scrypt's limits */
    struct secret {
        uint8_t id[ID_SIZE], key[crypto_sign_SECRETKEYBYTES];
        uint8_t check[crypto_generichash_BYTES]; /* shows whether the password was right */
    } secret;
} stored_key;

static const char *base64(const void *bytes, size_t size)
{
    size_t room = sodium_base64_ENCODED_LEN(size, sodium_base64_VARIANT_ORIGINAL);
    return sodium_bin2base64(free_at_exit(malloc(room)), room, bytes, size, sodium_base64_VARIANT_ORIGINAL);
}

/* A public key and a signature each begin with an algorithm and the key's id. */
static const char *base64_labelled(const char algorithm[2], const stored_key *key, const void *bytes, size_t size)
{
    uint8_t whole[2 + ID_SIZE + crypto_sign_BYTES];
    memcpy(mempcpy(mempcpy(whole, algorithm, 2), key->secret.id, ID_SIZE), bytes, size);
    return base64(whole, 2 + ID_SIZE + size);
}

static bool refuse(const char *words)
{
    complain("%s", words);
    return false;
}

static bool start_sodium(void)
{
    if (sodium_init() < 0)
        return refuse("libsodium cannot start");
    return true;
}

/* ---- Passwords ---- */

static bool read_password(char password[PASSWORD_SIZE], const char *prompt)
{
    char *typed = isatty(STDIN_FILENO) ? getpass(prompt) : NULL;
    if (typed) {
        snprintf(password, PASSWORD_SIZE, "%s", typed);
        sodium_memzero(typed, strlen(typed));
    } else if (!fgets(password, PASSWORD_SIZE, stdin)) {
        return refuse("a password is needed, from a terminal or as a line on standard input");
    }
    password[strcspn(password, "\r\n")] = '\0';
    return true;
}

static bool is_confirmed(const char *password)
{
    if (!password[0])
        return refuse("the password is empty; --no-password makes a key without one");
    if (!isatty(STDIN_FILENO))
        return true;
    char again[PASSWORD_SIZE];
    bool ok = read_password(again, "Once more: ");
    if (ok && strcmp(password, again) != 0)
        ok = refuse("the passwords differ");
    sodium_memzero(again, sizeof again);
    return ok;
}

/* Asks for the password, and derives the bytes that the secret is combined with. */
static bool derive_pad(const stored_key *key, bool is_new, char password[PASSWORD_SIZE], uint8_t *pad)
{
    if (!read_password(password, "Password for the secret key: "))
        return false;
    if (is_new && !is_confirmed(password))
        return false;
    if (crypto_pwhash_scryptsalsa208sha256(pad, sizeof key->secret, password, strlen(password), key->salt,
                                           key->operations, key->memory) != 0)
        return refuse("there is not enough memory to use the password, which takes 1 GiB");
    return true;
}

/* Locking and unlocking are the same. */
static bool apply_password(stored_key *key, bool is_new)
{
    char password[PASSWORD_SIZE];
    uint8_t pad[sizeof key->secret] = {0};
    bool ok = derive_pad(key, is_new, password, pad);
    for (size_t i = 0; i < sizeof pad; i++)
        ((uint8_t *)&key->secret)[i] ^= pad[i];
    sodium_memzero(pad, sizeof pad);
    sodium_memzero(password, sizeof password);
    return ok;
}

static void compute_check(const stored_key *key, uint8_t check[crypto_generichash_BYTES])
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, crypto_generichash_BYTES);
    crypto_generichash_update(&state, (const uint8_t *)key->algorithm, sizeof key->algorithm);
    crypto_generichash_update(&state, key->secret.id, sizeof key->secret.id);
    crypto_generichash_update(&state, key->secret.key, sizeof key->secret.key);
    crypto_generichash_final(&state, check, crypto_generichash_BYTES);
}

/* ---- Making a key ---- */

static bool lock_key(stored_key *key)
{
    memcpy(key->derivation, "Sc", sizeof key->derivation);
    randombytes_buf(key->salt, sizeof key->salt);
    key->operations = crypto_pwhash_scryptsalsa208sha256_OPSLIMIT_SENSITIVE;
    key->memory = crypto_pwhash_scryptsalsa208sha256_MEMLIMIT_SENSITIVE;
    return apply_password(key, true);
}

const char *make_key_pair(const char *secret_path, const char *public_path, bool with_password)
{
    if (!start_sodium())
        return NULL;
    stored_key key = {.algorithm = {'E', 'd'}, .hash = {'B', '2'}};
    uint8_t public_bytes[crypto_sign_PUBLICKEYBYTES];
    randombytes_buf(key.secret.id, ID_SIZE);
    crypto_sign_keypair(public_bytes, key.secret.key);
    compute_check(&key, key.secret.check);
    const char *public_key = base64_labelled("Ed", &key, public_bytes, sizeof public_bytes);
    char id[SHEAF_KEY_ID_SIZE];
    sheaf_key_id(public_key, id, NULL);
    bool ok = true;
    if (with_password)
        ok = lock_key(&key);
    if (ok)
        ok = write_new_file(secret_path,
                            format("untrusted comment: minisign secret key\n%s\n", base64(&key, sizeof key)), 0600);
    sodium_memzero(&key, sizeof key);
    if (!ok)
        return NULL;
    if (write_new_file(public_path, format("untrusted comment: minisign public key %s\n%s\n", id, public_key), 0644))
        return public_key;
    unlink(secret_path);
    return NULL;
}

/* ---- Signing ---- */

static bool parse_key(const char *text, stored_key *key)
{
    const char *line = strchrnul(text, '\n');
    size_t size;
    if (sodium_base642bin((uint8_t *)key, sizeof *key, line, strlen(line), "\r\n ", &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) != 0)
        return false;
    return size == sizeof *key && memcmp(key->algorithm, "Ed", 2) == 0 && memcmp(key->hash, "B2", 2) == 0 &&
           (memcmp(key->derivation, "Sc", 2) == 0 || memcmp(key->derivation, "\0", 2) == 0) &&
           key->operations <= crypto_pwhash_scryptsalsa208sha256_OPSLIMIT_SENSITIVE &&
           key->memory <= crypto_pwhash_scryptsalsa208sha256_MEMLIMIT_SENSITIVE;
}

static bool load_key(const char *path, stored_key *key)
{
    const char *text = read_file_start(path);
    if (!text)
        return false;
    if (!parse_key(text, key))
        return refuse(format("%s is not a minisign secret key; \"sheaf keygen\" makes one", path));
    if (!key->derivation[0]) /* minisign leaves the check of such a key blank */
        return true;
    if (!apply_password(key, false))
        return false;
    uint8_t check[crypto_generichash_BYTES];
    compute_check(key, check);
    if (sodium_memcmp(check, key->secret.check, sizeof check) != 0)
        return refuse(format("that is not the password of %s", path));
    return true;
}

static const char *signature_by(const stored_key *key, const char *text, const char *comment)
{
    uint8_t hash[crypto_generichash_BYTES_MAX], of_comment[crypto_sign_BYTES];
    size_t size = crypto_sign_BYTES + strlen(comment);
    uint8_t *of_text = free_at_exit(malloc(size + 1));
    crypto_generichash(hash, sizeof hash, (const uint8_t *)text, strlen(text), NULL, 0);
    crypto_sign_detached(of_text, NULL, hash, sizeof hash, key->secret.key);
    memcpy(of_text + crypto_sign_BYTES, comment, strlen(comment) + 1);
    crypto_sign_detached(of_comment, NULL, of_text, size, key->secret.key);
    return format("untrusted comment: signature of a Sheaf module\n%s\ntrusted comment: %s\n%s\n",
                  base64_labelled("ED", key, of_text, crypto_sign_BYTES), comment,
                  base64(of_comment, sizeof of_comment));
}

const char *sign_text(const char *secret_path, const char *text, const char *comment)
{
    if (!start_sodium())
        return NULL;
    stored_key key;
    const char *signature = NULL;
    if (load_key(secret_path, &key))
        signature = signature_by(&key, text, comment);
    sodium_memzero(&key, sizeof key);
    return signature;
}
