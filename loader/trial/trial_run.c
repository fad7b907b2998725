#include "loader/trial/trial_run.h"

#include "base/arguments.h"
#include "base/process.h"
#include "base/text.h"
#include "base/vector.h"
#include "loader/build/installation.h"
#include "loader/build/source_module.h"
#include "loader/trial_protocol.h"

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
    buffer output; /* what the child printed */
} trial_run;

const char *sheaf_trial_result_name(sheaf_trial_result result)
{
    static const char *const names[] = {"passed", "skipped", "stays", "failed", "unloadable", "crashed", "hung"};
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

static void tell_of_sudden_end(trial_run *trial, const process *child, const char *step)
{
    memory_arena *arena = &trial->arena;
    const char *what = "it ended the process";
    if (child->timed_out)
        what = arena_printf(arena, "it was stopped after %g s", child->seconds);
    else if (WIFSIGNALED(child->status))
        what = arena_printf(arena, "it crashed (%s)", strsignal(WTERMSIG(child->status)));
    tell_result(trial, child->timed_out ? SHEAF_TRIAL_HUNG : SHEAF_TRIAL_CRASHED,
                arena_printf(arena, "%s while %s%s", what, step, quote_last_line(trial)));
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
    const char *step = NULL;
    for (const char *message = messages; message < messages + status.st_size; message += strlen(message) + 1) {
        if (message[0] == TRIAL_MESSAGE_END)
            return true;
        if (message[0] == TRIAL_MESSAGE_STEP)
            step = message + 1;
        else if (message[0] >= TRIAL_MESSAGE_RESULT && message[0] <= TRIAL_MESSAGE_RESULT + SHEAF_TRIAL_HUNG)
            tell_result(trial, (sheaf_trial_result)(message[0] - TRIAL_MESSAGE_RESULT), message + 1);
    }
    if (!step)
        return fail(error, SHEAF_ERROR_SYSTEM, "%s did not begin the trial%s", child->arguments[0],
                    quote_last_line(trial));
    tell_of_sudden_end(trial, child, step);
    return true;
}

static bool run_child(trial_run *trial, const sheaf_module_info *module, const char *code, sheaf_error **error)
{
    add_argument(trial, installed_trial_program(&trial->arena));
    add_argument(trial, module->package[0] ? module->package : module->file);
    add_argument(trial, code);
    add_argument(trial, trial->options.host ? trial->options.host : "");
    add_argument(trial, description_of(module)->signers);
    add_option(trial, "-M", trial->options.folders);
    add_option(trial, "-P", trial->options.preferred);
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
    bool ok = run_child(trial, module, code->file, error);
    sheaf_module_info_unref(code);
    return ok;
}

bool sheaf_trial_run_sized(const sheaf_module_info *module, const sheaf_trial_options *options, size_t options_size,
                           sheaf_trial_fn *tell, void *context, sheaf_error **error)
{
    if (description_is_resident(module))
        return fail(error, SHEAF_ERROR_USAGE, "%s is part of a program, and cannot be tried alone", module->name);
    trial_run trial = {.tell = tell, .context = context, .output.allocator = &system_allocator};
    if (!read_sized_struct(&trial.options, sizeof trial.options, options, options_size, "sheaf_trial_options", error))
        return false;
    bool ok = try_module(&trial, module, error);
    if (ok && trial.arena.failed)
        ok = fail_memory(error);
    memory_free(&system_allocator, trial.arguments.items);
    buffer_free(&trial.output);
    arena_free(&trial.arena);
    return ok;
}
