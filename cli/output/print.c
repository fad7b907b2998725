#include "cli/output/print.h"

#include "cli/allocation.h"
#include "cli/command.h"
#include "cli/folders.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 30,
    BAR_DELAY_MS = 300,
    BAR_INTERVAL_MS = 80
};

static struct {
    bool shown;      /* it is on the screen now */
    int64_t next_ms; /* when it may be drawn again; 0 before the first call */
} progress_bar;

static bool is_terminal(FILE *stream)
{
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && terminal && strcmp(terminal, "dumb") != 0;
}

static bool has_colour(FILE *stream)
{
    static struct {
        bool known; /* `coloured` has been worked out */
        bool coloured;
    } streams[2];
    size_t i = stream == stderr;
    if (!streams[i].known) {
        const char *no_color = getenv("NO_COLOR");
        streams[i].coloured = is_terminal(stream) && !(no_color && no_color[0]);
        streams[i].known = true;
    }
    return streams[i].coloured;
}

static void put_styled(FILE *stream, text_style style, const char *safe)
{
    static const char *const codes[] = {[BOLD] = "1", [FAINT] = "2", [GOOD] = "32", [WARNING] = "33", [BAD] = "31"};
    hide_progress();
    if (style != PLAIN && safe[0] && has_colour(stream))
        fprintf(stream, "\033[%sm%s\033[m", codes[style], safe);
    else
        fputs(safe, stream);
}

/* Frees the text. */
static void put_printable(FILE *stream, text_style style, char *text, const char *ending)
{
    char *safe = check_allocation(sheaf_printable(text));
    put_styled(stream, style, safe);
    fputs(ending, stream);
    sheaf_free(safe);
    free(text);
}

void print_text(text_style style, const char *pattern, ...)
{
    FORMATTED(text, pattern);
    put_printable(stdout, style, text, "");
}

void print_line(text_style style, const char *pattern, ...)
{
    FORMATTED(text, pattern);
    put_printable(stdout, style, text, "\n");
}

void end_line(void)
{
    put_styled(stdout, PLAIN, "\n");
}

void print_heading(const char *text)
{
    end_line();
    print_line(BOLD, "%s:", text);
}

const char *counted(uint64_t count, const char *one, const char *many)
{
    return format("%" PRIu64 " %s", count, count == 1 ? one : many);
}

int finish_output(int status)
{
    hide_progress();
    if (fflush(stdout) != 0)
        return report_errno("cannot write to standard output");
    if (!ferror(stdout))
        return status;
    complain("cannot write to standard output");
    return STATUS_TROUBLE;
}

static void start_complaint(void)
{
    fflush(stdout); /* keeps the order where both streams go to one file */
    put_styled(stderr, BAD, "sheaf:");
    fputc(' ', stderr);
}

void complain(const char *pattern, ...)
{
    FORMATTED(text, pattern);
    start_complaint();
    put_printable(stderr, PLAIN, text, "\n");
}

void advise(const char *pattern, ...)
{
    FORMATTED(text, pattern);
    fflush(stdout);
    put_printable(stderr, PLAIN, text, "\n");
}

static int failure_after(const char *prefix, sheaf_error *error)
{
    sheaf_code code = sheaf_error_code(error);
    start_complaint();
    fprintf(stderr, "%s%s\n", prefix, sheaf_error_message(error));
    sheaf_error_free(error);
    switch (code) {
    case SHEAF_ERROR_USAGE:
        return STATUS_USAGE;
    case SHEAF_ERROR_NOT_FOUND:
    case SHEAF_ERROR_UNRESOLVED:
    case SHEAF_ERROR_HOOK:
    case SHEAF_ERROR_IN_USE:
    case SHEAF_ERROR_UNTRUSTED:
        return STATUS_FINDING;
    default:
        return STATUS_TROUBLE;
    }
}

int report_error(sheaf_error *error)
{
    return failure_after("", error);
}

int report_input_error(const char *path, sheaf_error *error)
{
    bool is_plain_folder = sheaf_error_code(error) == SHEAF_ERROR_FOREIGN && is_folder(path);
    int status = failure_after(strcmp(path, "-") == 0 ? "standard input: " : "", error);
    if (is_plain_folder)
        advise("For the documents that lie in a folder, use \"sheaf audit %s\".", path);
    return status;
}

int report_errno(const char *pattern, ...)
{
    int cause = errno;
    FORMATTED(text, pattern);
    complain("%s: %s", text, strerror(cause));
    free(text);
    return STATUS_TROUBLE;
}

/* Where output goes down a pipe, a pager may have the screen. */
static bool has_screen(void)
{
    struct stat status;
    return is_terminal(stderr) && !(fstat(STDOUT_FILENO, &status) == 0 && S_ISFIFO(status.st_mode));
}

bool show_progress(void *label, double fraction)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t now_ms = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
    if (progress_bar.next_ms == 0)
        progress_bar.next_ms = now_ms + BAR_DELAY_MS;
    if (fraction >= 1) {
        hide_progress();
    } else if (now_ms >= progress_bar.next_ms && has_screen()) {
        char cells[BAR_WIDTH + 1] = {0};
        for (int i = 0; i < BAR_WIDTH; i++)
            cells[i] = i < fraction * BAR_WIDTH ? '#' : '.';
        char *safe = check_allocation(sheaf_printable(label));
        fprintf(stderr, "\r%s [%s] %2d%%\033[K", safe, cells, (int)(fraction * 100));
        sheaf_free(safe);
        progress_bar.shown = true;
        progress_bar.next_ms = now_ms + BAR_INTERVAL_MS;
    }
    return true;
}

void hide_progress(void)
{
    if (progress_bar.shown)
        fputs("\r\033[K", stderr);
    progress_bar.shown = false;
}
