#include "base/error.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct sheaf_error {
    sheaf_code code;
    int system_code; /* an errno, or 0 */
    char *message;
    void *detail; /* see error_attach */
    void (*free_detail)(void *detail);
};

/* Shared by all failures for want of memory. It alone has no `message`, and is never written to or freed. */
static const sheaf_error out_of_memory = {.code = SHEAF_ERROR_MEMORY, .system_code = ENOMEM};

bool fail_memory(sheaf_error **error)
{
    return fail_with(error, (sheaf_error *)&out_of_memory);
}

bool fail_with(sheaf_error **error, sheaf_error *cause)
{
    if (error && !*error)
        *error = cause;
    else
        sheaf_error_free(cause);
    return false;
}

__attribute__((format(printf, 1, 0))) static buffer printable_message(const char *format, va_list arguments)
{
    buffer message = {.allocator = &system_allocator};
    buffer_vprintf_printable(&message, format, arguments);
    return message;
}

/* Takes `message`. */
static bool fail_buffer(sheaf_error **error, sheaf_code code, int system_code, buffer message)
{
    sheaf_error *made = NULL;
    if (!message.failed)
        made = malloc(sizeof *made);
    if (!made) {
        buffer_free(&message);
        return fail_memory(error);
    }
    *made = (sheaf_error){.code = code, .system_code = system_code, .message = message.bytes};
    return fail_with(error, made); /* NOLINT(clang-analyzer-unix.Malloc): it has a message, and so can be freed */
}

bool fail(sheaf_error **error, sheaf_code code, const char *format, ...)
{
    if (!error || *error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    buffer message = printable_message(format, arguments);
    va_end(arguments);
    return fail_buffer(error, code, 0, message);
}

bool sheaf_fail(sheaf_error **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer message = printable_message(format, arguments);
    va_end(arguments);
    return fail_buffer(error, SHEAF_ERROR_HOOK, 0, message);
}

bool fail_errno(sheaf_error **error, const char *format, ...)
{
    int cause = errno;
    if (cause == ENOMEM)
        return fail_memory(error);
    va_list arguments;
    va_start(arguments, format);
    buffer message = printable_message(format, arguments);
    va_end(arguments);
    char words[128];
    buffer_printf(&message, ": %s", strerror_r(cause, words, sizeof words));
    return fail_buffer(error, SHEAF_ERROR_SYSTEM, cause, message);
}

bool fail_lines(sheaf_error **error, sheaf_code code, const char *lines)
{
    buffer message = {.allocator = &system_allocator};
    buffer_puts(&message, lines);
    return fail_buffer(error, code, 0, message);
}

bool fail_because(sheaf_error **error, sheaf_error *cause, const char *format, ...)
{
    if (!cause || cause == &out_of_memory)
        return fail_with(error, cause);
    va_list arguments;
    va_start(arguments, format);
    buffer message = printable_message(format, arguments);
    va_end(arguments);
    buffer_printf(&message, ": %s", cause->message);
    if (message.failed) {
        buffer_free(&message);
    } else {
        free(cause->message);
        cause->message = message.bytes;
    }
    return fail_with(error, cause);
}

void error_attach(sheaf_error *error, void *detail, void (*free_detail)(void *detail))
{
    if (!error || error == &out_of_memory || error->detail) {
        free_detail(detail);
        return;
    }
    error->detail = detail;
    error->free_detail = free_detail;
}

void *error_detail(const sheaf_error *error)
{
    return error ? error->detail : NULL;
}

sheaf_code sheaf_error_code(const sheaf_error *error)
{
    return error ? error->code : SHEAF_ERROR_NONE;
}

int sheaf_error_errno(const sheaf_error *error)
{
    return error ? error->system_code : 0;
}

const char *sheaf_error_message(const sheaf_error *error)
{
    if (!error)
        return "";
    return error == &out_of_memory ? "out of memory" : error->message;
}

void sheaf_error_free(sheaf_error *error)
{
    if (!error || !error->message)
        return;
    if (error->detail)
        error->free_detail(error->detail);
    free(error->message);
    free(error);
}
