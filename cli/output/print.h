/* Words for people. Whatever is formatted here is made safe for a terminal, newlines included, so any text may be
 * an argument. There is colour only on a terminal. */
#ifndef CLI_OUTPUT_PRINT_H
#define CLI_OUTPUT_PRINT_H

#include <sheaf/error.h>

typedef enum text_style {
    PLAIN,
    BOLD,
    FAINT,
    GOOD,
    WARNING,
    BAD
} text_style;

/* ---- Standard output ---- */

void print_text(text_style style, const char *pattern, ...) __attribute__((format(printf, 2, 3)));
void print_line(text_style style, const char *pattern, ...) __attribute__((format(printf, 2, 3)));
void end_line(void);
void print_heading(const char *text); /* after an empty line */

/* "1 class" or "3 classes". */
const char *counted(uint64_t count, const char *one, const char *many);

/* `status`, or STATUS_TROUBLE with a complaint if some of the output could not be written. */
int finish_output(int status);

/* ---- Standard error ---- */

/* One line, after "sheaf: ". */
void complain(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

/* One line that says what to do about a complaint. */
void advise(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

/* Prints the error, frees it, and returns the exit status for it. */
int report_error(sheaf_error *error);

/* The same for an error from reading `path`. The library names a file itself, but cannot name "-". */
int report_input_error(const char *path, sheaf_error *error);

/* Prints the words and what errno says, and returns STATUS_TROUBLE. */
int report_errno(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

/* A sheaf_progress_fn whose context is a label such as "Reading". It draws only on a terminal, and only once the work
 * has taken a while. Any other output takes the bar away. */
bool show_progress(void *label, double fraction);
void hide_progress(void);

#endif
