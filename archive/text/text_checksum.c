#include "archive/text/text_checksum.h"

#include "archive/xml/xml_text.h"

#include <sodium/utils.h>

static bool has_anything_to_tell(const attached_bytes *bytes)
{
    return bytes->checksum.is_known || bytes->checksum.was_damaged || attached_bytes_are_lacking(bytes);
}

void text_checksum_print(buffer *out, const attached_bytes *bytes)
{
    const attachment_checksum *checksum = &bytes->checksum;
    if (!has_anything_to_tell(bytes))
        return;
    xml_put_indent(out, 2);
    buffer_puts(out, "<" TEXT_CHECKSUM);
    if (checksum->is_known) {
        char digits[2 * sizeof checksum->hash + 1];
        xml_put_number(out, "size", checksum->size);
        xml_put_attribute(out, "hash",
                          sodium_bin2hex(digits, sizeof digits, checksum->hash.bytes, sizeof checksum->hash));
    }
    xml_put_flag(out, "damaged", checksum->was_damaged);
    xml_put_flag(out, "absent", attached_bytes_are_lacking(bytes));
    buffer_puts(out, "/>\n");
}

static bool parse_hash(const char *digits, content_digest *hash)
{
    if (strlen(digits) != 2 * sizeof *hash)
        return false;
    return sodium_hex2bin(hash->bytes, sizeof *hash, digits, strlen(digits), NULL, NULL, NULL) == 0;
}

bool text_checksum_read(xml_in *in, attached_bytes *bytes)
{
    if (has_anything_to_tell(bytes))
        return xml_fail(in, "the attachment has a checksum already");
    const char *size = xml_attribute(in, "size", ""), *hash = xml_attribute(in, "hash", "");
    attachment_checksum checksum = {.is_known = *size || *hash, .was_damaged = xml_flag(in, "damaged")};
    bytes->state = xml_flag(in, "absent") ? ATTACHMENT_ABSENT : ATTACHMENT_WHOLE;
    bytes->checksum.was_damaged = checksum.was_damaged;
    if (in->error)
        return false;
    if (checksum.is_known && xml_parse_natural(size, &checksum.size) != NUMBER_OK)
        return xml_fail(in, "an attachment's size is \"%s\", but must be a number of bytes", size);
    if (checksum.is_known && !parse_hash(hash, &checksum.hash))
        return xml_fail(in, "an attachment's hash is \"%s\", but must be 32 hexadecimal digits", hash);
    bytes->checksum = checksum; /* only now, since recovery reads on after a mistake */
    return xml_expect_empty(in);
}
