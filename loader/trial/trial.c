/* Starting a trial, and making sense of how it ended. */
#include "loader/trial/trial.h"

#include "base/arguments.h"
#include "base/process.h"
#include "base/text.h"
#include "base/vector.h"
#include "loader/build/installation.h"
#include "loader/build/source.h"
#include "loader/trial_protocol.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum {
    MOST_QUOTED = 300 /* bytes of the last line that it printed */
};

typedef struct trial {
    memory_arena arena;
    sheaf_trial_options options;
    sheaf_trial_fn *tell;
    void *context;
    VECTOR(const char *) arguments;
    buffer output;
} trial;

const char *sheaf_trial_result_name(sheaf_trial_result result)
{
    static const char *const names[] = {"passed", "skipped", "stays", "failed", "unloadable", "crashed", "hung"};
    return result < COUNT_OF(names) ? names[result] : "";
}

static void tell_result(trial *job, sheaf_trial_result result, const char *message)
{
    char *printable = job->arena.failed ? NULL : sheaf_printable(message);
    if (printable)
        job->tell(job->context, result, printable);
    job->arena.failed |= !printable;
    free(printable);
}

static void add_argument(trial *job, const char *argument)
{
    job->arena.failed |= !VECTOR_PUSH(&system_allocator, job->arguments, argument);
}

static void add_option(trial *job, const char *option, const char *const *values)
{
    for (; values && *values; values++) {
        add_argument(job, option);
        add_argument(job, *values);
    }
}

/* Such as what a failed assertion says. */
static const char *last_words(trial *job)
{
    const char *start = buffer_text(&job->output), *end = start + job->output.size;
    while (end > start && end[-1] == '\n')
        end--;
    const char *newline = memrchr(start, '\n', (size_t)(end - start)), *line = newline ? newline + 1 : start;
    return line == end ? ""
                       : arena_printf(&job->arena, "; it last printed: %.*s", (int)MIN(end - line, MOST_QUOTED), line);
}

static void tell_of_sudden_end(trial *job, const process *child, const char *step)
{
    memory_arena *arena = &job->arena;
    const char *what = "it ended the process";
    if (child->timed_out)
        what = arena_printf(arena, "it was stopped after %g s", child->seconds);
    else if (WIFSIGNALED(child->status))
        what = arena_printf(arena, "it crashed (%s)", strsignal(WTERMSIG(child->status)));
    tell_result(job, child->timed_out ? SHEAF_TRIAL_HUNG : SHEAF_TRIAL_CRASHED,
                arena_printf(arena, "%s while %s%s", what, step, last_words(job)));
}

static bool read_notes(trial *job, const process *child, sheaf_error **error)
{
    struct stat status;
    char *notes = fstat(child->channel, &status) == 0 ? arena_new(&job->arena, (size_t)status.st_size + 1, 1) : NULL;
    if (!notes || !file_read_at(child->channel, 0, notes, (size_t)status.st_size))
        return job->arena.failed ? fail_memory(error) : fail_errno(error, "cannot read how the trial went");
    const char *step = NULL;
    for (const char *note = notes; note < notes + status.st_size; note += strlen(note) + 1) {
        if (note[0] == NOTE_END)
            return true;
        if (note[0] == NOTE_STEP)
            step = note + 1;
        else if (note[0] >= '0' && note[0] <= '0' + SHEAF_TRIAL_HUNG)
            tell_result(job, (sheaf_trial_result)(note[0] - '0'), note + 1);
    }
    if (!step)
        return fail(error, SHEAF_ERROR_SYSTEM, "%s did not begin the trial%s", child->arguments[0], last_words(job));
    tell_of_sudden_end(job, child, step);
    return true;
}

static bool run_child(trial *job, const sheaf_module_info *module, const char *code, sheaf_error **error)
{
    add_argument(job, installed_trial_program(&job->arena));
    add_argument(job, module->package[0] ? module->package : module->file);
    add_argument(job, code);
    add_argument(job, job->options.host ? job->options.host : "");
    add_argument(job, description_of(module)->signers);
    add_option(job, "-M", job->options.folders);
    add_option(job, "-P", job->options.preferred);
    add_argument(job, NULL);
    if (job->arena.failed)
        return fail_memory(error);
    process child = {.arguments = job->arguments.items,
                     .output = &job->output,
                     .channel = memfd_create("sheaf-trial", MFD_CLOEXEC),
                     .seconds = job->options.seconds > 0 ? job->options.seconds : SHEAF_TRIAL_SECONDS};
    if (child.channel < 0)
        return fail_errno(error, "cannot make a trial");
    bool ok = process_run(&child, error) && read_notes(job, &child, error);
    file_close(child.channel);
    return ok;
}

const sheaf_module_info *trial_code(const sheaf_module_info *module, sheaf_error **error)
{
    if (module->fault[0]) {
        fail(error, SHEAF_ERROR_UNRESOLVED, "%s", module->fault);
        return NULL;
    }
    return module->origin == SHEAF_ORIGIN_SOURCE ? source_compiled(&system_allocator, module, NULL, error)
                                                 : sheaf_module_info_ref(module);
}

bool sheaf_trial_run_sized(const sheaf_module_info *module, const sheaf_trial_options *options, size_t options_size,
                           sheaf_trial_fn *tell, void *context, sheaf_error **error)
{
    if (info_is_resident(module))
        return fail(error, SHEAF_ERROR_USAGE, "%s is part of a program, and cannot be tried alone", module->name);
    trial job = {.tell = tell, .context = context, .output.allocator = &system_allocator};
    if (!read_sized_struct(&job.options, sizeof job.options, options, options_size, "sheaf_trial_options", error))
        return false;
    sheaf_error *cause = NULL;
    const sheaf_module_info *code = trial_code(module, &cause);
    job.arena.failed = sheaf_error_code(cause) == SHEAF_ERROR_MEMORY;
    if (!code)
        tell_result(&job, SHEAF_TRIAL_UNLOADABLE, sheaf_error_message(cause));
    bool ok = (!code || run_child(&job, module, code->file, error)) && (!job.arena.failed || fail_memory(error));
    sheaf_module_info_unref(code);
    sheaf_error_free(cause);
    memory_free(&system_allocator, job.arguments.items);
    buffer_free(&job.output);
    arena_free(&job.arena);
    return ok;
}
