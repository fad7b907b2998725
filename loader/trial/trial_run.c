#include "loader/trial/trial_run.h"

#include "base/arguments.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"
#include "base/vector.h"
#include "loader/build/installation.h"
#include "loader/build/source_module.h"
#include "loader/trial_protocol.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum {
    MOST_QUOTED = 300 /* bytes of the last line that it printed */
};

typedef struct trial_run {
    memory_arena arena; /* its `failed` stands for any want of memory */
    sheaf_trial_options options;
    sheaf_trial_fn *tell;
    void *context;
    VECTOR(const char *) arguments;
    buffer output;  /* what the child printed */
    uint64_t began; /* a reading of stamp_clock */
    VECTOR(const char *) files;
    trial_grounds *grounds;
    size_t tried_count; /* of the classes */
    bool goes_on;       /* the last child ended in a doubt, and another is to try the classes that are left */
} trial_run;

/* How far one child got. */
typedef struct child_progress {
    const char *step;
    const char *class_name, *doubt; /* NULL for none */
    int signal;
} child_progress;

const char *sheaf_trial_result_name(sheaf_trial_result result)
{
    static const char *const names[] = {"passed",     "skipped", "stays", "failed",
                                        "unloadable", "crashed", "hung",  "caution"};
    return result < COUNT_OF(names) ? names[result] : "";
}

static void tell_result(trial_run *trial, sheaf_trial_result result, const char *message)
{
    if (trial->arena.failed)
        return;
    char *printable = sheaf_printable(message);
    if (!printable) {
        trial->arena.failed = true;
        return;
    }
    trial->tell(trial->context, result, printable);
    free(printable);
}

static void add_argument(trial_run *trial, const char *argument)
{
    if (!VECTOR_PUSH(&system_allocator, trial->arguments, argument))
        trial->arena.failed = true;
}

static void add_option(trial_run *trial, const char *option, const char *const *values)
{
    for (; values && *values; values++) {
        add_argument(trial, option);
        add_argument(trial, *values);
    }
}

/* The last line that the child printed, such as a failed assertion, as the end of a message; or "". */
static const char *quote_last_line(trial_run *trial)
{
    const char *start = buffer_text(&trial->output), *end = start + trial->output.size;
    while (end > start && end[-1] == '\n')
        end--;
    const char *newline = memrchr(start, '\n', (size_t)(end - start)), *line = newline ? newline + 1 : start;
    if (line == end)
        return "";
    return arena_printf(&trial->arena, "; it last printed: %.*s", (int)MIN(end - line, MOST_QUOTED), line);
}

static void add_file(trial_run *trial, const char *path)
{
    EACH (known, trial->files)
        if (text_equal(*known, path))
            return;
    ARENA_PUSH(&trial->arena, trial->files, path);
    path = path_absolute(&trial->arena, path);
    file_stamp stamp = stamp_of_path(path);
    trial->grounds->may_not_last |= stamp_is_racy(&stamp, trial->began);
    buffer_add(&trial->grounds->files, &stamp, sizeof stamp);
    buffer_add(&trial->grounds->files, path, strlen(path) + 1);
}

static bool is_kill(int signal_number)
{
    return signal_number == SIGKILL || signal_number == SIGTERM || signal_number == SIGINT || signal_number == SIGHUP ||
           signal_number == SIGQUIT;
}

static bool tell_of_sudden_end(trial_run *trial, const process *child, const child_progress *progress,
                               sheaf_error **error)
{
    memory_arena *arena = &trial->arena;
    int signal_number = WIFSIGNALED(child->status) ? WTERMSIG(child->status) : progress->signal;
    if (!child->timed_out && is_kill(signal_number))
        return fail(error, SHEAF_ERROR_SYSTEM, "the trial was ended from outside (%s); try again",
                    strsignal(signal_number));
    trial->grounds->may_not_last |= child->status_is_lost && !child->timed_out && !signal_number;
    if (progress->doubt) {
        trial->goes_on = progress->class_name && !child->timed_out;
        tell_result(trial, SHEAF_TRIAL_SKIPPED,
                    arena_printf(arena, "%s not tried to the end: while %s, %s",
                                 progress->class_name ? arena_printf(arena, "%s was", progress->class_name)
                                                      : "its hooks and classes were",
                                 progress->step, progress->doubt));
        return true;
    }
    const char *what = "it ended the process";
    if (child->timed_out)
        what = arena_printf(arena, "it was stopped after %g s", child->seconds);
    else if (signal_number)
        what = arena_printf(arena, "it crashed (%s)", strsignal(signal_number));
    tell_result(trial, child->timed_out ? SHEAF_TRIAL_HUNG : SHEAF_TRIAL_CRASHED,
                arena_printf(arena, "%s while %s%s", what, progress->step, quote_last_line(trial)));
    return true;
}

static void take_message(trial_run *trial, child_progress *progress, int kind, const char *text)
{
    if (kind == TRIAL_MESSAGE_STEP) {
        progress->step = text;
    } else if (kind == TRIAL_MESSAGE_CLASS) {
        progress->class_name = text[0] ? text : NULL;
        progress->doubt = NULL;
        trial->tried_count++;
    } else if (kind == TRIAL_MESSAGE_DOUBT) {
        progress->doubt = text;
    } else if (kind == TRIAL_MESSAGE_FILE) {
        add_file(trial, text);
    } else if (kind == TRIAL_MESSAGE_SIGNAL) {
        progress->signal = (int)strtol(text, NULL, 10);
    } else if (kind >= TRIAL_MESSAGE_RESULT && kind <= TRIAL_MESSAGE_RESULT + SHEAF_TRIAL_CAUTION) {
        tell_result(trial, (sheaf_trial_result)(kind - TRIAL_MESSAGE_RESULT), text);
    }
}

static bool read_messages(trial_run *trial, const process *child, sheaf_error **error)
{
    struct stat status;
    if (fstat(child->channel, &status) != 0)
        return fail_errno(error, "cannot read how the trial went");
    char *messages = arena_new(&trial->arena, (size_t)status.st_size + 1, 1);
    if (!messages)
        return fail_memory(error);
    if (!file_read_at(child->channel, 0, messages, (size_t)status.st_size))
        return fail_errno(error, "cannot read how the trial went");
    child_progress progress = {0};
    for (const char *message = messages; message < messages + status.st_size; message += strlen(message) + 1) {
        if (message[0] == TRIAL_MESSAGE_END)
            return true;
        take_message(trial, &progress, message[0], message + 1);
    }
    if (!progress.step)
        return fail(error, SHEAF_ERROR_SYSTEM, "%s did not begin the trial%s", child->arguments[0],
                    quote_last_line(trial));
    return tell_of_sudden_end(trial, child, &progress, error);
}

static bool run_child(trial_run *trial, const sheaf_module_info *module, const char *code, sheaf_error **error)
{
    trial->goes_on = false;
    trial->arguments.count = 0;
    buffer_truncate(&trial->output, 0);
    add_argument(trial, installed_trial_program(&trial->arena));
    add_argument(trial, module->package[0] ? module->package : module->file);
    add_argument(trial, code);
    add_argument(trial, trial->options.host ? trial->options.host : "");
    add_argument(trial, description_of(module)->signers);
    add_argument(trial, arena_printf(&trial->arena, "%zu", trial->tried_count));
    add_option(trial, "-M", trial->options.folders);
    add_option(trial, "-P", trial->options.preferred);
    if (trial->options.flags & SHEAF_TRIAL_THOROUGH)
        add_option(trial, "-T", (const char *const[]){"", NULL});
    add_argument(trial, NULL);
    if (trial->arena.failed)
        return fail_memory(error);
    process child = {.arguments = trial->arguments.items,
                     .output = &trial->output,
                     .channel = memfd_create("sheaf-trial", MFD_CLOEXEC),
                     .seconds = trial->options.seconds > 0 ? trial->options.seconds : SHEAF_TRIAL_SECONDS};
    if (child.channel < 0)
        return fail_errno(error, "cannot make a trial");
    bool ok = process_run(&child, error);
    if (ok)
        ok = read_messages(trial, &child, error);
    file_close(child.channel);
    return ok;
}

const sheaf_module_info *trial_code(const sheaf_module_info *module, sheaf_error **error)
{
    if (module->fault[0]) {
        fail(error, SHEAF_ERROR_UNRESOLVED, "%s", module->fault);
        return NULL;
    }
    if (module->origin == SHEAF_ORIGIN_SOURCE)
        return source_compiled(&system_allocator, module, NULL, error);
    return sheaf_module_info_ref(module);
}

/* A module that has no code to try is a result, and no failure. */
static bool try_module(trial_run *trial, const sheaf_module_info *module, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    const sheaf_module_info *code = trial_code(module, &cause);
    if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY)
        return fail_with(error, cause);
    if (!code) {
        tell_result(trial, SHEAF_TRIAL_UNLOADABLE, sheaf_error_message(cause));
        sheaf_error_free(cause);
        return true;
    }
    bool ok;
    do
        ok = run_child(trial, module, code->file, error);
    while (ok && trial->goes_on);
    trial->grounds->may_not_last |= trial->files.count == 0;
    add_file(trial, code->file);
    if (trial->options.host)
        add_file(trial, trial->options.host);
    sheaf_module_info_unref(code);
    return ok;
}

bool trial_run_with_grounds(const sheaf_module_info *module, const sheaf_trial_options *options, sheaf_trial_fn *tell,
                            void *context, trial_grounds *grounds, sheaf_error **error)
{
    if (description_is_resident(module))
        return fail(error, SHEAF_ERROR_USAGE, "%s is part of a program, and cannot be tried alone", module->name);
    trial_run trial = {.options = *options,
                       .tell = tell,
                       .context = context,
                       .output.allocator = &system_allocator,
                       .began = stamp_clock(),
                       .grounds = grounds};
    bool ok = try_module(&trial, module, error);
    if (ok && (trial.arena.failed || grounds->files.failed))
        ok = fail_memory(error);
    memory_free(&system_allocator, trial.arguments.items);
    buffer_free(&trial.output);
    arena_free(&trial.arena);
    return ok;
}

bool sheaf_trial_run_sized(const sheaf_module_info *module, const sheaf_trial_options *options, size_t options_size,
                           sheaf_trial_fn *tell, void *context, sheaf_error **error)
{
    sheaf_trial_options chosen;
    if (!read_sized_struct(&chosen, sizeof chosen, options, options_size, "sheaf_trial_options", error) ||
        !check_flags((unsigned)MIN(chosen.flags, UINT_MAX), SHEAF_TRIAL_THOROUGH, "SHEAF_TRIAL_", error))
        return false;
    trial_grounds grounds = {.files.allocator = &system_allocator};
    bool ok = trial_run_with_grounds(module, &chosen, tell, context, &grounds, error);
    buffer_free(&grounds.files);
    return ok;
}
