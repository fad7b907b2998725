/* XML cannot hold most control characters or bytes that are not UTF-8, and its tools change line ends and blanks.
 * Backslash escapes carry all of those, and keep a value on one line. */
#include "archive/xml/xml_text.h"

#include "base/text.h"

static const char hex_digits[] = "0123456789abcdef";
static const char lettered_bytes[] = "\\\n\r\t";
static const char letters[] = "\\nrt";

/* The length of the character at `text`, or 0 if its first byte must be escaped. */
static size_t safe_length(const char *text)
{
    if (*text >= ' ' && *text <= '~')
        return 1;
    uint32_t code;
    size_t length = text_character(text, &code);
    return text_steers_a_terminal(code) || code == 0xFFFE || code == 0xFFFF ? 0 : length;
}

bool xml_needs_escapes(const char *text)
{
    const char *next = text;
    for (size_t length = safe_length(next); length > 0; length = safe_length(next))
        next += length;
    return *next || (next > text && (text[0] == ' ' || next[-1] == ' '));
}

static const char *entity(char c, xml_spelling spelling)
{
    switch (c) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    default:
        return c == '"' && spelling == XML_QUOTED ? "&quot;" : NULL;
    }
}

static void put_escape(buffer *out, unsigned char byte)
{
    const char *lettered = strchr(lettered_bytes, byte);
    if (lettered)
        buffer_add(out, (char[]){'\\', letters[lettered - lettered_bytes]}, 2);
    else
        buffer_add(out, (char[]){'\\', 'x', hex_digits[byte >> 4], hex_digits[byte & 15]}, 4);
}

/* Letters, digits and the marks that names are made of, which no spelling changes. */
static bool is_always_plain(char c)
{
    return (c >= '?' && c <= '~' && c != '\\') || (c >= '\'' && c <= ';');
}

size_t xml_put_part(buffer *out, const char *text, size_t from, size_t most, xml_spelling spelling)
{
    size_t at = from, written = from;
    while (text[at] && at - from < most) {
        if (is_always_plain(text[at])) {
            at++;
            continue;
        }
        const char *name = entity(text[at], spelling);
        size_t length = safe_length(text + at);
        bool outer_space = text[at] == ' ' && (at == 0 || !text[at + 1]);
        if (!name && length && !outer_space && (text[at] != '\\' || spelling == XML_PLAIN)) {
            at += length;
            continue;
        }
        buffer_add(out, text + written, at - written);
        if (name)
            buffer_puts(out, name);
        else
            put_escape(out, (unsigned char)text[at]);
        written = ++at;
    }
    buffer_add(out, text + written, at - written);
    return at;
}

static int hex_value(char digit)
{
    const char *found = digit >= '0' ? strchr(hex_digits, digit | 0x20) : NULL;
    return found ? (int)(found - hex_digits) : -1;
}

bool xml_unescape(char *text, size_t *size)
{
    char *to = strchrnul(text, '\\');
    for (const char *from = to; *from; to++) {
        *to = *from++;
        if (*to != '\\')
            continue;
        const char *letter = *from ? strchr(letters, *from) : NULL;
        if (letter) {
            *to = lettered_bytes[letter - letters];
            from++;
            continue;
        }
        int high = *from == 'x' ? hex_value(from[1]) : -1;
        int low = high >= 0 ? hex_value(from[2]) : -1;
        if (low < 0 || (high + low == 0 && !size))
            return false;
        *to = (char)(high << 4 | low);
        from += 3;
    }
    *to = '\0';
    if (size)
        *size = (size_t)(to - text);
    return true;
}

char *xml_next_word(char **rest)
{
    return strtok_r(*rest, " \n\t\r", rest);
}

void xml_put_natural(buffer *out, uint64_t value)
{
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    buffer_add(out, digits + first, sizeof digits - first);
}

void xml_put_indent(buffer *out, unsigned depth)
{
    char *room = buffer_extend(out, 2 * (size_t)depth);
    if (room)
        memset(room, ' ', 2 * (size_t)depth);
}

static void begin_attribute(buffer *out, const char *name)
{
    buffer_puts(out, " ");
    buffer_puts(out, name);
    buffer_puts(out, "=\"");
}

void xml_put_attribute(buffer *out, const char *name, const char *value)
{
    begin_attribute(out, name);
    xml_put_part(out, value, 0, SIZE_MAX, XML_QUOTED);
    buffer_puts(out, "\"");
}

void xml_put_number(buffer *out, const char *name, uint64_t value)
{
    begin_attribute(out, name);
    xml_put_natural(out, value);
    buffer_puts(out, "\"");
}

void xml_put_optional(buffer *out, const char *name, const char *value)
{
    if (*value)
        xml_put_attribute(out, name, value);
}

void xml_put_flag(buffer *out, const char *name, bool value)
{
    xml_put_optional(out, name, value ? "true" : "");
}

number_status xml_parse_natural(const char *text, uint64_t *value)
{
    uint64_t sum = 0;
    bool overflow = false;
    const char *next = text;
    for (; *next >= '0' && *next <= '9'; next++) {
        overflow |= __builtin_mul_overflow(sum, 10, &sum);
        overflow |= __builtin_add_overflow(sum, *next - '0', &sum);
    }
    *value = sum;
    if (next == text || *next)
        return NUMBER_MALFORMED;
    return overflow ? NUMBER_OUT_OF_RANGE : NUMBER_OK;
}
