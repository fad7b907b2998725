/* Comparing texts, making them safe to print, and lists of words. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/buffer.h"

#include <string.h>

static inline bool text_equal(const char *a, const char *b)
{
    return a == b || (*a == *b && strcmp(a, b) == 0);
}

static inline bool nullable_text_equal(const char *a, const char *b)
{
    return a && b ? text_equal(a, b) : a == b;
}

static inline bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* The length of the UTF-8 character at `text`, whose code it stores; 0 if the bytes there are not one. */
size_t text_character(const char *text, uint32_t *code);

/* Control characters, and those that break or reorder a line. */
bool text_steers_a_terminal(uint32_t code);

/* Both add the text as sheaf_printable spells it. */
void buffer_add_printable(buffer *out, const char *text);
void buffer_vprintf_printable(buffer *out, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0), nonnull(2)));

/* Steps through a list separated by spaces: gives the next word and its length, or NULL. */
const char *words_next(const char **list, size_t *length);
bool words_contain(const char *list, const char *word);

/* Whether the `length` bytes at `word` are all of `text`. */
static inline bool word_equal(const char *word, size_t length, const char *text)
{
    return strncmp(word, text, length) == 0 && text[length] == '\0';
}

#endif
