#include "archive/text/text_base64.h"

#include "archive/xml/xml_text.h"

#include <sodium/utils.h>

#include <string.h>

static bool is_digit(char c)
{
    return (unsigned)((c | 0x20) - 'a') < 26 || (c >= '/' && c <= '9') || c == '+' || c == '=';
}

static bool fail_base64(xml_in *in)
{
    return xml_fail(in, "the base64 here has digits missing, or too many");
}

bool base64_read(base64_reader *reader, xml_in *in, const char *text, size_t size)
{
    buffer *digits = &reader->digits;
    for (size_t at = 0; at < size; at++) {
        size_t start = at;
        while (at < size && is_digit(text[at]))
            at++;
        buffer_add(digits, text + start, at - start);
        if (at < size && !xml_is_blank(text[at]))
            return xml_no_text(in, text + at, size - at);
        if (at < size && text[at] == '\n')
            in->line++;
    }
    size_t whole = digits->size / 4 * 4, room = whole / 4 * 3, decoded = 0;
    buffer_truncate(&reader->bytes, 0);
    unsigned char *bytes = (unsigned char *)buffer_extend(&reader->bytes, room);
    if (!bytes || digits->failed)
        return fail_memory(&in->error);
    if (whole == 0)
        return true;
    if (reader->padded ||
        sodium_base642bin(bytes, room, digits->bytes, whole, NULL, &decoded, NULL, sodium_base64_VARIANT_ORIGINAL) != 0)
        return fail_base64(in);
    reader->padded = decoded < room;
    buffer_truncate(&reader->bytes, decoded);
    memmove(digits->bytes, digits->bytes + whole, digits->size - whole);
    buffer_truncate(digits, digits->size - whole);
    return true;
}

bool base64_end(base64_reader *reader, xml_in *in)
{
    reader->padded = false;
    if (reader->digits.size != 0)
        return fail_base64(in);
    return true;
}

void base64_free(base64_reader *reader)
{
    buffer_free(&reader->digits);
    buffer_free(&reader->bytes);
}
