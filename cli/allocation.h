/* The command's memory. When there is none left it says so and exits, so callers check nothing. */
#ifndef CLI_ALLOCATION_H
#define CLI_ALLOCATION_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* Passes on the result of an allocation, unless it is NULL. */
void *check_allocation(void *memory) __attribute__((returns_nonnull));

/* The same, and it is freed when the command ends. */
void *free_at_exit(void *memory) __attribute__((returns_nonnull));

/* Likewise for what Sheaf has handed over, which goes to sheaf_free. */
void *give_back_at_exit(void *memory) __attribute__((returns_nonnull));

/* For main: releases all that those two were given. */
void release_deferred(void);

/* A text that lasts until the command ends. */
const char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

/* A text to be released with free(). */
char *format_new(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
char *vformat_new(const char *pattern, va_list arguments) __attribute__((format(printf, 1, 0)));

/* In a function whose last named parameter is `pattern`, declares `text` as the result of vformat_new. */
#define FORMATTED(text, pattern)                  \
    va_list arguments;                            \
    va_start(arguments, pattern);                 \
    char *text = vformat_new(pattern, arguments); \
    va_end(arguments)

/* Gives an array of `count` items, which only this function has allocated, room for one more. */
void *grow_by_one(void *items, size_t count, size_t item_size) __attribute__((returns_nonnull));

/* Appends to such an array. `items` and `count` are evaluated more than once. */
#define PUSH(items, count, ...) \
    ((items) = grow_by_one(items, count, sizeof *(items)), (items)[(count)++] = (__VA_ARGS__))

#endif
