/* Making errors. Every function takes a NULL `error`, and those that return bool return false. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <sheaf/error.h>

/* The message is made printable, line breaks included, so names from a file can go straight in.
 * An error that is already there stays. */
bool fail(sheaf_error **error, sheaf_code code, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Appends ": " and the system's words for errno. */
bool fail_errno(sheaf_error **error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Needs no memory. */
bool fail_memory(sheaf_error **error);

/* For a message of several lines, whose parts the caller has made printable. */
bool fail_lines(sheaf_error **error, sheaf_code code, const char *lines);

/* Hands `cause` over to `error`, or frees it. */
bool fail_with(sheaf_error **error, sheaf_error *cause);

/* Hands `cause` over likewise, with some words and ": " before its message. */
bool fail_because(sheaf_error **error, sheaf_error *cause, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Gives an error that was just made something to own, for a higher floor to find again. Takes `detail` always. */
void error_attach(sheaf_error *error, void *detail, void (*free_detail)(void *detail));
void *error_detail(const sheaf_error *error);

#endif
