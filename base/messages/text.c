#include "base/text.h"

#include <sheaf/error.h>

size_t text_character(const char *text, uint32_t *code)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000}; /* by length; a lower code has a shorter spelling */
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return 0;
    size_t length = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3F);
    }
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    if (*code < lowest[length] || *code > 0x10FFFF || surrogate)
        return 0;
    return length;
}

bool text_steers_a_terminal(uint32_t code)
{
    bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
    bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return control || reorders;
}

void buffer_add_printable(buffer *out, const char *text)
{
    const char *plain = text;
    while (*text) {
        uint32_t code;
        size_t length = text_character(text, &code);
        if (length && !text_steers_a_terminal(code)) {
            text += length;
            continue;
        }
        buffer_add(out, plain, (size_t)(text - plain));
        buffer_printf(out, "\\x%02x", (unsigned char)*text);
        text++;
        plain = text;
    }
    buffer_puts(out, plain);
}

void buffer_vprintf_printable(buffer *out, const char *format, va_list arguments)
{
    buffer raw = {.allocator = out->allocator};
    buffer_vprintf(&raw, format, arguments);
    buffer_add_printable(out, buffer_text(&raw));
    out->failed |= raw.failed;
    buffer_free(&raw);
}

char *sheaf_printable(const char *text)
{
    buffer out = {.allocator = &system_allocator};
    buffer_add_printable(&out, text);
    if (out.failed)
        buffer_free(&out);
    return out.bytes;
}

const char *words_next(const char **list, size_t *length)
{
    const char *word = *list + strspn(*list, " ");
    *length = strcspn(word, " ");
    *list = word + *length;
    return *length ? word : NULL;
}

bool words_contain(const char *list, const char *word)
{
    size_t length;
    for (const char *next; (next = words_next(&list, &length));)
        if (word_equal(next, length, word))
            return true;
    return false;
}
