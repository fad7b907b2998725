/* The child process of a trial. It says what it is about to do before each step, since it may not live to tell. */
#include "base/staying_code.h"
#include "cli/trial/messages.h"
#include "cli/trial/tripwires.h"
#include "cli/trial/undeclared_bytes.h"
#include "cli/trial/value_trial.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#define RESULT(result) (TRIAL_MESSAGE_RESULT + (result))

/* See loader/trial_protocol.h. */
enum {
    ARGUMENT_MODULE = 1,
    ARGUMENT_CODE,
    ARGUMENT_HOST,
    ARGUMENT_SIGNERS,
    ARGUMENT_TRIED,
    ARGUMENT_OPTIONS
};

typedef struct trial_child {
    const char *path;      /* the module's file or package */
    const char *code;      /* its shared object */
    size_t tried_count;    /* of its classes, by the processes before this one */
    bool has_host;         /* an executable's classes stand in for the application */
    bool has_signers;      /* only signed code may run */
    bool has_folders;      /* there are folders to search, so other modules may be loaded */
    bool is_thorough;      /* see SHEAF_TRIAL_THOROUGH */
    bool last_was_allowed; /* the policy was asked, so all imports were found, and its last answer was yes */
    sheaf_entry host;
    sheaf_runtime *runtime;
} trial_child;

static void send_linker_error(const char *words)
{
    const char *explanation = "the system cannot load it";
    if (strstr(words, "cannot open shared object"))
        explanation = "it needs a library that is absent; install it, or ship it and set the module's RUNPATH";
    else if (strstr(words, "undefined symbol"))
        explanation = "it uses a symbol that nothing defines; link the library that has it, or import a table";
    send_message(RESULT(SHEAF_TRIAL_UNLOADABLE), "%s (%s)", explanation, words);
}

static void check_unmapped(const trial_child *trial)
{
    void *handle = dlopen(trial->code, RTLD_LAZY | RTLD_NOLOAD);
    if (handle)
        send_message(RESULT(SHEAF_TRIAL_STAYS), "its code stays in the process after unloading: %s",
                     why_code_would_stay(handle));
}

/* All that can be done for a module whose imports are not here. False if the dynamic linker refuses it. */
static bool try_mapping(const trial_child *trial)
{
    void *handle = dlopen(trial->code, RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        send_linker_error(dlerror());
        return false;
    }
    send_files();
    send_message(TRIAL_MESSAGE_STEP, "being unloaded");
    dlclose(handle);
    check_unmapped(trial);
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

typedef struct saved_bytes {
    void *bytes;
    size_t size;
} saved_bytes;

/* What could not be done, or NULL. */
static const char *round_trip(sheaf_doc *doc, const sheaf_class *cls, saved_bytes *saved, sheaf_error **error)
{
    const char *name = sheaf_class_name(cls);
    void *object = sheaf_new_of(doc, cls, error);
    if (!object)
        return "cannot be made";
    if (is_transient(cls))
        return NULL;
    send_message(TRIAL_MESSAGE_STEP, "saving an object of %s", name);
    sheaf_doc_set_root(doc, object);
    saved->bytes = sheaf_doc_save_memory(doc, &saved->size, 0, error);
    if (!saved->bytes)
        return "cannot be saved";
    send_message(TRIAL_MESSAGE_STEP, "reopening an object of %s", name);
    sheaf_doc *reopened = sheaf_doc_open_memory(sheaf_doc_runtime(doc), saved->bytes, saved->size, NULL, 0, error);
    const char *failed_step = reopened ? NULL : "cannot be reopened";
    send_message(TRIAL_MESSAGE_STEP, "closing a document with an object of %s", name);
    sheaf_doc_close(reopened);
    return failed_step;
}

static void try_class(const trial_child *trial, sheaf_module *module, const char *name)
{
    send_message(TRIAL_MESSAGE_STEP, "making an object of %s", name);
    sheaf_error *error = NULL;
    const sheaf_class *cls = sheaf_module_class(module, name, &error);
    if (!cls) {
        send_error(SHEAF_TRIAL_SKIPPED, name,
                   trial->has_host ? "was not tried" : "was not tried without the application", error);
        return;
    }
    tripwires_expect(cls);
    sheaf_doc *doc = sheaf_doc_new(trial->runtime, &error);
    const char *failed_step = "cannot be made";
    saved_bytes saved = {0};
    if (doc)
        failed_step = round_trip(doc, cls, &saved, &error);
    sheaf_doc_close(doc);
    if (failed_step)
        send_error(SHEAF_TRIAL_FAILED, name, failed_step, error);
    else
        send_message(RESULT(SHEAF_TRIAL_PASSED), is_transient(cls) ? "%s was made" : "%s was made, saved and reopened",
                     name);
    if (trial->is_thorough && saved.bytes && !failed_step)
        try_other_values(trial->runtime, name, saved.bytes, saved.size);
    sheaf_free(saved.bytes);
}

/* The loader has refused the module. The dynamic linker alone may show why, or that the code itself is sound. */
static void explain_refusal(const trial_child *trial, sheaf_error *error)
{
    if (sheaf_error_code(error) == SHEAF_ERROR_HOOK) {
        send_error(SHEAF_TRIAL_FAILED, "a hook", "refused", error);
        return;
    }
    if (trial->has_signers) { /* only the loader's sealed copy may run */
        send_error(SHEAF_TRIAL_UNLOADABLE, "it", "cannot be loaded", error);
        return;
    }
    if (!try_mapping(trial))
        sheaf_error_free(error);
    else if (trial->last_was_allowed)
        send_error(SHEAF_TRIAL_UNLOADABLE, "it", "cannot be loaded", error);
    else
        send_error(SHEAF_TRIAL_SKIPPED, "its code", "loads, but its hooks and classes were not tried", error);
}

static void try_module(const trial_child *trial)
{
    send_message(TRIAL_MESSAGE_STEP, "being loaded");
    if (trial->is_thorough && trial->tried_count == 0)
        tell_of_undeclared_bytes(trial->code);
    sheaf_error *error = NULL;
    sheaf_module *module = sheaf_runtime_load_path(trial->runtime, trial->path, &error);
    if (!module) {
        explain_refusal(trial, error);
        return;
    }
    const sheaf_module_info *info = sheaf_module_description(module);
    send_files();
    for (size_t i = trial->tried_count; i < info->class_count; i++) {
        send_message(TRIAL_MESSAGE_CLASS, "%s", info->classes[i]->name);
        if (!info->classes[i]->abstract)
            try_class(trial, module, info->classes[i]->name);
    }
    send_message(TRIAL_MESSAGE_CLASS, "%s", "");
    send_files();
    send_message(TRIAL_MESSAGE_STEP, "being unloaded");
    sheaf_module_release(module);
    sheaf_runtime_unload_unused(trial->runtime, NULL);
    check_unmapped(trial);
}

/* Whoever asked may have allowed this one module alone, and not the plug-ins in its package. */
static bool allow(void *context, const sheaf_module_info *module, sheaf_error **error)
{
    trial_child *trial = context;
    const char *path = module->package[0] ? module->package : module->file;
    trial->last_was_allowed = trial->has_folders || strcmp(path, trial->path) == 0;
    if (!trial->last_was_allowed)
        return sheaf_fail(error, "a trial without folders loads no other module");
    return true;
}

static void handle_signal(int signal_number, siginfo_t *info, void *context)
{
    if (tripwires_handle(signal_number, info, context))
        return;
    signal(signal_number, SIG_DFL);
    send_message(TRIAL_MESSAGE_SIGNAL, "%d", signal_number);
    send_files();
    raise(signal_number);
}

/* In case a constructor hangs, and the main thread never gets to it. */
static void *send_files_now_and_then(void *context)
{
    while (sleep(1) == 0)
        send_files();
    return context;
}

/* A crash should be a plain signal that leaves no core file, and a hang should not outlive whoever waits for it. */
static void prepare_to_die(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    static char spare_stack[1 << 18];
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_sigaction = handle_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigaction(faults[i], &action, NULL);
    pthread_t thread;
    if (pthread_create(&thread, NULL, send_files_now_and_then, NULL) == 0)
        pthread_detach(thread);
}

/* Takes `text` apart at its spaces. The list ends in a NULL. */
static const char **split_words(char *text)
{
    const char **words = calloc(strlen(text) + 1, sizeof *words);
    if (!words)
        _exit(EXIT_FAILURE);
    size_t count = 0;
    for (const char *word = strtok(text, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    return words;
}

static bool start_runtime(trial_child *trial, char *signers, sheaf_error **error)
{
    const char **keys = split_words(signers);
    sheaf_options options = {.host = trial->has_host ? &trial->host : NULL,
                             .trusted_signers = trial->has_signers ? keys : NULL,
                             .build_sources = true,
                             .policy = allow,
                             .context = trial};
    trial->runtime = sheaf_runtime_new(&options, error);
    free(keys);
    return trial->runtime != NULL;
}

static bool apply_option(trial_child *trial, const char *option, const char *value, sheaf_error **error)
{
    if (strcmp(option, "-T") == 0) {
        trial->is_thorough = true;
        return true;
    }
    if (strcmp(option, "-M") != 0)
        return sheaf_runtime_prefer(trial->runtime, value, error);
    trial->has_folders = true;
    return sheaf_runtime_add_path(trial->runtime, value, error);
}

static bool set_up(trial_child *trial, char **argv, sheaf_error **error)
{
    *trial = (trial_child){.path = argv[ARGUMENT_MODULE],
                           .code = argv[ARGUMENT_CODE],
                           .tried_count = strtoul(argv[ARGUMENT_TRIED], NULL, 10),
                           .has_host = argv[ARGUMENT_HOST][0] != '\0',
                           .has_signers = argv[ARGUMENT_SIGNERS][0] != '\0'};
    const stand_in_parts *parts = tripwires_make(trial->code);
    if (!parts)
        return sheaf_fail(error, "there is no memory for the trial");
    if (trial->has_host && !stand_in_read(&trial->host, argv[ARGUMENT_HOST], parts, error))
        return false;
    if (!start_runtime(trial, argv[ARGUMENT_SIGNERS], error))
        return false;
    for (char **option = argv + ARGUMENT_OPTIONS; *option; option += 2)
        if (!apply_option(trial, option[0], option[1], error))
            return false;
    return true;
}

int main(int argc, char **argv)
{
    if (argc < ARGUMENT_OPTIONS || (argc - ARGUMENT_OPTIONS) % 2 != 0) {
        fputs("This program is a part of Sheaf. To try a module, run \"sheaf doctor\".\n", stderr);
        return 2;
    }
    prepare_to_die();
    trial_child trial;
    sheaf_error *error = NULL;
    if (!set_up(&trial, argv, &error)) {
        fprintf(stderr, "%s\n", sheaf_error_message(error));
        _exit(EXIT_FAILURE);
    }
    try_module(&trial);
    send_message(TRIAL_MESSAGE_END, "done");
    _exit(EXIT_SUCCESS); /* what a module that stayed would do at exit is no part of the trial */
}
