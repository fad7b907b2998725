#include "tests/fuzz/targets.h"

#include <libdeflate.h>
#include <string.h>
#include <xxhash.h>

const fuzz_target fuzz_targets[FUZZ_TARGET_COUNT] = {
    {"container", fuzz_container}, {"manifest", fuzz_manifest}, {"binary", fuzz_binary},  {"text", fuzz_text},
    {"records", fuzz_records},     {"index", fuzz_index},       {"folder", fuzz_folder},  {"elf", fuzz_elf},
    {"unpack", fuzz_unpack},       {"recover", fuzz_recover},   {"journal", fuzz_journal}};

void check_refusal(sheaf_error **refusal)
{
    sheaf_error *error = *refusal;
    REQUIRE(sheaf_error_message(error)[0] && !strchr(sheaf_error_message(error), '\033'));
    REQUIRE(sheaf_error_code(error) != SHEAF_ERROR_MEMORY);
    sheaf_error_free(error);
    *refusal = NULL;
}

/* Stands in for libdeflate's. Every checksum is 0, so a changed input still reaches the code behind it. */
uint32_t libdeflate_crc32(uint32_t crc, const void *buffer, size_t len)
{
    (void)crc, (void)buffer, (void)len;
    return 0;
}

/* Likewise for the checksums of objects.bin that are no CRCs. */
XXH64_hash_t XXH3_64bits(const void *data, size_t len)
{
    (void)data, (void)len;
    return 0;
}
