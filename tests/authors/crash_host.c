/* A host that does what its arguments say, one after the other. Its `app` is $APP, and with $TRIAL it makes trials. */
#include "crash_kit.h"

#include <setjmp.h>

static sheaf_runtime *runtime;
static sheaf_doc *doc;
static sheaf_error *error;
static struct sigaction earlier;
static jmp_buf way_back;

static bool scene_did_open(void *self, sheaf_error **refusal)
{
    (void)self, (void)refusal;
    reach("scene");
    return true;
}

static void serve(void (*callback)(void))
{
    reach("table");
    if (getenv("JUMP"))
        longjmp(way_back, 1);
    callback();
}

static const Services services = {serve};

static void *allocate(void *context, size_t size, size_t alignment)
{
    (void)context;
    if (size >= LONG_TEXT_SIZE)
        reach("allocator");
    void *memory;
    return posix_memalign(&memory, alignment < sizeof memory ? sizeof memory : alignment, size) == 0 ? memory : NULL;
}

static void release(void *context, void *memory)
{
    (void)context;
    free(memory);
}

SHEAF_MODULE(App, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Scene, .did_open = scene_did_open);
SHEAF_REF(Scene, item, void);
SHEAF_EXPORT(Services, services);

static void must(bool succeeded)
{
    if (succeeded)
        return;
    printf("error: %s\n", sheaf_error_message(error));
    fflush(stdout);
    _exit(2);
}

static bool own_policy(void *context, const sheaf_module_info *module, sheaf_error **refusal)
{
    return sheaf_trial_policy(context, module, refusal) || getenv("ANYWAY");
}

static void hear(void *context, const void *event)
{
    (void)context, (void)event;
    reach("listener");
}

static void mend(int signal_number, siginfo_t *info, void *context)
{
    (void)signal_number, (void)context;
    mprotect(info->si_addr, 1, PROT_READ | PROT_WRITE);
}

static void report(int signal_number, siginfo_t *info, void *context)
{
    (void)signal_number, (void)context;
    _exit(info->si_code == SEGV_ACCERR ? 42 : 43);
}

static void pass_on(int signal_number, siginfo_t *info, void *context)
{
    if (write(STDOUT_FILENO, "passed on\n", strlen("passed on\n")) > 0)
        earlier.sa_sigaction(signal_number, info, context);
}

static void leave(int signal_number)
{
    exit(signal_number); /* NOLINT(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp) */
}

static void handle_faults(void (*handler)(int, siginfo_t *, void *))
{
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = handler, .sa_flags = SA_SIGINFO}, &earlier);
}

static void *open_document(void *options)
{
    sheaf_doc_close(doc);
    doc = sheaf_doc_open_with(runtime, options, &error);
    must(doc);
    const Scene *scene = sheaf_doc_root(doc);
    char *text = sheaf_report_text(sheaf_doc_report(doc));
    printf("%s\nit is %s\n", text, sheaf_is_placeholder(scene->item) ? "a placeholder" : "real");
    free(text);
    return NULL;
}

static void make_document(const char *class_name)
{
    doc = sheaf_doc_new(runtime, &error);
    Scene *scene = sheaf_new(doc, "Scene", &error);
    must(scene);
    sheaf_doc_set_root(doc, scene);
    scene->item = sheaf_new(doc, class_name, &error);
    must(scene->item);
}

static void edit(void)
{
    sheaf_history *history = sheaf_history_new(doc, NULL, &error);
    must(history && sheaf_set(((Scene *)sheaf_doc_root(doc))->item, "teeth", sheaf_int(9), &error));
    must(sheaf_history_commit(history, "Teeth", &error));
}

static void require(const char *name)
{
    sheaf_requirement *requirement = sheaf_requirement_new(doc, name, NULL, &error);
    must(requirement && sheaf_set(((Scene *)sheaf_doc_root(doc))->item, "need", sheaf_ref(requirement), &error));
}

static void recover(void)
{
    sheaf_journals *left = sheaf_journals_list(runtime, &error);
    must(left && sheaf_journals_count(left) == 1);
    open_document(&(sheaf_open_options){.journal = sheaf_journals_at(left, 0)->name, .flags = SHEAF_OPEN_PARTIAL});
    sheaf_journals_free(left);
    int64_t teeth;
    must(sheaf_get_int(((Scene *)sheaf_doc_root(doc))->item, "teeth", &teeth, &error));
    printf("%d teeth\n", (int)teeth);
}

static void open_in_memory(const char *path)
{
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    must(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    open_document(&(sheaf_open_options){.bytes = bytes, .size = size, .flags = SHEAF_OPEN_PARTIAL});
}

/* An argument is "verb" or "verb=operand". */
static void obey(const char *verb, const char *operand)
{
    sheaf_open_options partial = {.path = operand, .flags = SHEAF_OPEN_PARTIAL};
    pthread_t thread;
    if (strcmp(verb, "new") == 0)
        make_document(operand);
    else if (strcmp(verb, "open") == 0)
        open_document(&partial);
    else if (strcmp(verb, "whole") == 0)
        open_document(&(sheaf_open_options){.path = operand});
    else if (strcmp(verb, "memory") == 0)
        open_in_memory(operand);
    else if (strcmp(verb, "thread") == 0)
        must(pthread_create(&thread, NULL, open_document, &partial) == 0 && pthread_join(thread, NULL) == 0);
    else if (strcmp(verb, "save") == 0)
        must(sheaf_doc_save(doc, operand, 0, &error));
    else if (strcmp(verb, "add") == 0)
        must(sheaf_new(doc, operand, &error));
    else if (strcmp(verb, "edit") == 0)
        edit();
    else if (strcmp(verb, "require") == 0)
        require(operand);
    else if (strcmp(verb, "recover") == 0)
        recover();
    else if (strcmp(verb, "retry") == 0)
        must(sheaf_runtime_retry(runtime, operand, &error));
    else if (strcmp(verb, "refresh") == 0)
        must(sheaf_doc_refresh(doc, 0, NULL, &error));
    else if (strcmp(verb, "mend") == 0)
        handle_faults(mend);
    else if (strcmp(verb, "report") == 0)
        handle_faults(report);
    else if (strcmp(verb, "chain") == 0)
        handle_faults(pass_on);
    else if (strcmp(verb, "leave") == 0)
        sigaction(SIGTERM, &(struct sigaction){.sa_handler = leave}, NULL);
    else if (strcmp(verb, "sh") == 0)
        must(system(operand) == 0); /* NOLINT(cert-env33-c) */
    else
        reach(verb);
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    sheaf_options options = {.host = SHEAF_THIS_MODULE,
                             .app = getenv("APP"),
                             .policy = getenv("TRIAL") ? own_policy : NULL,
                             .build_sources = true};
    if (getenv("ALLOCATE"))
        options.allocator = (sheaf_allocator){allocate, release, NULL};
    runtime = sheaf_runtime_new(&options, &error);
    must(runtime && sheaf_runtime_add_path(runtime, "modules", &error));
    must(sheaf_listen(runtime, "news", hear, NULL, &error));
    if (setjmp(way_back)) {
        reach("landing");
        _exit(0);
    }
    for (int i = 1; i < argc; i++) {
        const char *verb = strsep(&argv[i], "=");
        obey(verb, argv[i]);
    }
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    return 0;
}
