/* The child process of a trial. It says what it is about to do before each step, since it may not live to tell. */
#include "base/process.h"
#include "cli/trial/stand_in.h"
#include "loader/trial_protocol.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#define RESULT(result) ('0' + (result))

typedef struct trial {
    const char *path, *code;
    bool has_host, has_signers, has_folders;
    bool planned; /* the loader has found all that the module imports */
    sheaf_runtime *runtime;
} trial;

__attribute__((format(printf, 2, 3))) static void note(int kind, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    dprintf(PROCESS_CHANNEL, "%c", kind);
    vdprintf(PROCESS_CHANNEL, pattern, arguments);
    dprintf(PROCESS_CHANNEL, "%c", '\0');
    va_end(arguments);
}

/* Of a report, only the line with the cause. Frees the error. */
static void note_error(sheaf_trial_result result, const char *subject, const char *words, sheaf_error *error)
{
    const sheaf_report *report = sheaf_error_report(error);
    const char *cause = sheaf_error_message(error);
    const sheaf_report_class *entry;
    for (size_t i = 0; report && (entry = sheaf_report_class_at(report, i)); i++)
        if (entry->status > SHEAF_STATUS_MOVED && entry->reason[0])
            cause = entry->reason;
    note(RESULT(result), "%s %s: %.*s", subject, words, (int)strcspn(cause, "\n"), cause);
    sheaf_error_free(error);
}

static void note_linker_error(const char *words)
{
    const char *meaning = "the system cannot load it";
    if (strstr(words, "cannot open shared object"))
        meaning = "it needs a library that is absent; install it, or ship it and set the module's RUNPATH";
    else if (strstr(words, "undefined symbol"))
        meaning = "it uses a symbol that nothing defines; link the library that has it, or import a table";
    note(RESULT(SHEAF_TRIAL_UNLOADABLE), "%s (%s)", meaning, words);
}

static void note_unloading(bool unmapped)
{
    if (!unmapped)
        note(RESULT(SHEAF_TRIAL_STAYS), "its code stays in the process after unloading; compile C++ with "
                                        "-fno-gnu-unique, and avoid thread_local destructors and -z nodelete");
}

/* All that can be done for a module whose imports are not here. False if the dynamic linker refuses it. */
static bool try_mapping(const trial *job)
{
    void *handle = dlopen(job->code, RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        note_linker_error(dlerror());
        return false;
    }
    note(NOTE_STEP, "being unloaded");
    dlclose(handle);
    note_unloading(!dlopen(job->code, RTLD_LAZY | RTLD_NOLOAD));
    return true;
}

static bool is_transient(const sheaf_class *cls)
{
    for (; cls; cls = sheaf_class_super(cls)) {
        const sheaf_module_info *module = sheaf_module_description(sheaf_class_module(cls));
        for (size_t i = 0; i < module->class_count; i++)
            if (module->classes[i]->transient && strcmp(module->classes[i]->name, sheaf_class_name(cls)) == 0)
                return true;
    }
    return false;
}

/* What could not be done, or NULL. */
static const char *round_trip(sheaf_doc *doc, const sheaf_class *cls, sheaf_error **error)
{
    const char *name = sheaf_class_name(cls);
    void *object = doc ? sheaf_new_of(doc, cls, error) : NULL;
    if (!object)
        return "cannot be made";
    if (is_transient(cls))
        return NULL;
    note(NOTE_STEP, "saving an object of %s", name);
    sheaf_doc_set_root(doc, object);
    size_t size;
    void *bytes = sheaf_doc_save_memory(doc, &size, 0, error);
    if (!bytes)
        return "cannot be saved";
    note(NOTE_STEP, "reopening an object of %s", name);
    sheaf_doc *again = sheaf_doc_open_memory(sheaf_doc_runtime(doc), bytes, size, NULL, 0, error);
    const char *trouble = again ? NULL : "cannot be reopened";
    note(NOTE_STEP, "closing a document with an object of %s", name);
    sheaf_doc_close(again);
    free(bytes);
    return trouble;
}

static void try_class(const trial *job, sheaf_module *module, const char *name)
{
    note(NOTE_STEP, "making an object of %s", name);
    sheaf_error *error = NULL;
    const sheaf_class *cls = sheaf_module_class(module, name, &error);
    if (!cls) {
        note_error(SHEAF_TRIAL_SKIPPED, name, job->has_host ? "was not tried" : "was not tried without the application",
                   error);
        return;
    }
    sheaf_doc *doc = sheaf_doc_new(job->runtime, &error);
    const char *trouble = round_trip(doc, cls, &error);
    sheaf_doc_close(doc);
    if (trouble)
        note_error(SHEAF_TRIAL_FAILED, name, trouble, error);
    else
        note(RESULT(SHEAF_TRIAL_PASSED), is_transient(cls) ? "%s was made" : "%s was made, saved and reopened", name);
}

static void try_module(const trial *job)
{
    note(NOTE_STEP, "being loaded");
    sheaf_error *error = NULL;
    sheaf_module *module = sheaf_runtime_load_path(job->runtime, job->path, &error);
    if (!module && sheaf_error_code(error) == SHEAF_ERROR_HOOK) {
        note_error(SHEAF_TRIAL_FAILED, "a hook", "refused", error);
    } else if (!module && job->has_signers) { /* only the loader's sealed copy may run */
        note_error(SHEAF_TRIAL_UNLOADABLE, "it", "cannot be loaded", error);
    } else if (!module && try_mapping(job)) {
        if (job->planned)
            note_error(SHEAF_TRIAL_UNLOADABLE, "it", "cannot be loaded", error);
        else
            note_error(SHEAF_TRIAL_SKIPPED, "its code", "loads, but its hooks and classes were not tried", error);
    } else if (module) {
        const sheaf_module_info *info = sheaf_module_description(module);
        for (size_t i = 0; i < info->class_count; i++)
            if (!info->classes[i]->abstract)
                try_class(job, module, info->classes[i]->name);
        note(NOTE_STEP, "being unloaded");
        sheaf_module_release(module);
        sheaf_runtime_unload_unused(job->runtime, NULL);
        note_unloading(!dlopen(job->code, RTLD_LAZY | RTLD_NOLOAD));
    }
}

/* Whoever asked may have allowed this one module alone, and not the plug-ins in its package. */
static bool allow(void *context, const sheaf_module_info *module, sheaf_error **error)
{
    trial *job = context;
    job->planned = job->has_folders || strcmp(module->package[0] ? module->package : module->file, job->path) == 0;
    return job->planned || sheaf_fail(error, "a trial without folders loads no other module");
}

/* A crash should be a plain signal that leaves no core file, and a hang should not outlive whoever waits for it. */
static void prepare_to_die(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        signal(faults[i], SIG_DFL);
}

/* Up to a NULL. */
static const char **split_words(char *text)
{
    const char **words = calloc(strlen(text) + 1, sizeof *words);
    if (!words)
        _exit(EXIT_FAILURE);
    for (size_t i = 0; (words[i] = strtok(i ? NULL : text, " "));)
        i++;
    return words;
}

int main(int argc, char **argv)
{
    if (argc < 5 || argc % 2 == 0) {
        fputs("This program is a part of Sheaf. To try a module, run \"sheaf doctor\".\n", stderr);
        return 2;
    }
    prepare_to_die();
    trial job = {argv[1], argv[2], .has_host = argv[3][0], .has_signers = argv[4][0]};
    sheaf_entry host = {0};
    const char **keys = split_words(argv[4]);
    sheaf_options options = {.host = job.has_host ? &host : NULL,
                             .trusted_signers = job.has_signers ? keys : NULL,
                             .build_sources = true,
                             .policy = allow,
                             .context = &job};
    sheaf_error *error = NULL;
    if (!job.has_host || stand_in_read(&host, argv[3], &error))
        job.runtime = sheaf_runtime_new(&options, &error);
    free(keys);
    for (char **option = argv + 5; !error && *option; option += 2) {
        bool is_folder = strcmp(option[0], "-M") == 0;
        job.has_folders |= is_folder;
        (is_folder ? sheaf_runtime_add_path : sheaf_runtime_prefer)(job.runtime, option[1], &error);
    }
    if (error) {
        fprintf(stderr, "%s\n", sheaf_error_message(error));
        _exit(EXIT_FAILURE);
    }
    try_module(&job);
    note(NOTE_END, "done");
    _exit(EXIT_SUCCESS); /* what a module that stayed would do at exit is no part of the trial */
}
