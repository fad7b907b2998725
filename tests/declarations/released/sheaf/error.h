/* Errors.
 *
 * Start with `sheaf_error *error = NULL` and pass its address, or pass NULL if the cause is of no interest.
 * A failing call stores an error that the caller frees. An error that is already there stays, so a run of
 * calls can share one variable and report the first failure. Errors belong to no runtime or thread. */
#ifndef SHEAF_ERROR_H
#define SHEAF_ERROR_H

#include <sheaf/types.h>

SHEAF_BEGIN_DECLS

typedef enum sheaf_code {
    SHEAF_ERROR_NONE,
    SHEAF_ERROR_MEMORY,       /* an allocation failed */
    SHEAF_ERROR_SYSTEM,       /* the system refused; see sheaf_error_errno */
    SHEAF_ERROR_USAGE,        /* the program asked for something that cannot be done */
    SHEAF_ERROR_NOT_FOUND,    /* no field, module, table or resource has that name */
    SHEAF_ERROR_TYPE,         /* a value or an object is not of the type needed */
    SHEAF_ERROR_UNRESOLVED,   /* classes are missing, in conflict or unusable; see sheaf_error_report */
    SHEAF_ERROR_HOOK,         /* a module's hook refused */
    SHEAF_ERROR_IN_USE,       /* a module is still needed */
    SHEAF_ERROR_DAMAGED,      /* a Sheaf file that is not sound */
    SHEAF_ERROR_FOREIGN,      /* a file of another kind */
    SHEAF_ERROR_ENCRYPTED,    /* a zip with a password */
    SHEAF_ERROR_NEWER_FORMAT, /* saved by a later Sheaf */
    SHEAF_ERROR_LIMIT,        /* past one of sheaf_limits, or what the form can hold */
    SHEAF_ERROR_CHANGED,      /* someone else has changed the file */
    SHEAF_ERROR_PROTECTED,    /* the place to save is read-only, or is not Sheaf's to replace */
    SHEAF_ERROR_UNTRUSTED,    /* a signature is absent, wrong or by an unknown key */
    SHEAF_ERROR_CANCELLED     /* the progress function said to stop */
} sheaf_code;

/* These take NULL, which reads as SHEAF_ERROR_NONE, 0 and "". */
sheaf_code sheaf_error_code(const sheaf_error *error);
int sheaf_error_errno(const sheaf_error *error);
/* Plain words in UTF-8, safe for a terminal. May have several lines, and has no final newline. */
const char *sheaf_error_message(const sheaf_error *error);

void sheaf_error_free(sheaf_error *error);

/* For hooks: stores a SHEAF_ERROR_HOOK with this message, and returns false. */
bool sheaf_fail(sheaf_error **error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A copy of `text` that is safe to print: control characters, direction overrides and bytes that are not
 * UTF-8 become \xNN. Release it with free(). NULL if memory runs out. */
char *sheaf_printable(const char *text);

SHEAF_END_DECLS

#endif
