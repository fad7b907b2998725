/* A table lies in memory that cannot be read. An object's page is closed too, but it also holds the module's own fields
 * and Sheaf's. So each access to it is looked at, and then let through for a single instruction. Where the processor
 * has no such steps, every object that lacks a hook is a doubt. */
#include "cli/trial/tripwires.h"

#include "base/memory.h"
#include "cli/trial/messages.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    TABLE_ROOM = 1 << 20,
    MOST_OBJECTS = 2, /* the one that is made, and the one that is reopened */
    MOST_FRAMES = 64
};

static struct {
    const char *code;
    char *table;
    const sheaf_class *cls;
    size_t inherited_size; /* of the part of `cls` that is the application's */
    char *volatile objects[MOST_OBJECTS];
} wires;

#ifdef __x86_64__
static const bool can_step = true;

static void set_stepping(void *context, bool is_on)
{
    const greg_t trap_flag = 0x100;
    greg_t *flags = &((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL];
    *flags = is_on ? *flags | trap_flag : *flags & ~trap_flag;
}
#else
static const bool can_step = false;

static void set_stepping(void *context, bool is_on)
{
    (void)context, (void)is_on;
}
#endif

static char *page_of(const char *address)
{
    return (char *)((uintptr_t)address & -(uintptr_t)getpagesize());
}

static size_t watched_length(const char *object)
{
    return align_up((size_t)(object - page_of(object)) + wires.inherited_size, (size_t)getpagesize());
}

static void protect_objects(int protection)
{
    for (size_t i = 0; i < MOST_OBJECTS; i++)
        if (wires.objects[i])
            mprotect(page_of(wires.objects[i]), watched_length(wires.objects[i]), protection);
}

static void doubt_objects(void)
{
    send_message(TRIAL_MESSAGE_DOUBT, "it uses what the application's hooks would have set up");
    protect_objects(PROT_READ | PROT_WRITE);
    for (size_t i = 0; i < MOST_OBJECTS; i++)
        wires.objects[i] = NULL;
}

static void watch_object(void *object)
{
    size_t slot = wires.objects[0] && wires.objects[0] != object ? 1 : 0;
    bool is_taken = wires.objects[slot] && wires.objects[slot] != object;
    if (!can_step || is_taken || sheaf_class_of(object) != wires.cls) {
        doubt_objects();
        return;
    }
    wires.objects[slot] = object;
    protect_objects(PROT_NONE);
}

static bool set_up_object(void *object, sheaf_error **error)
{
    (void)error;
    watch_object(object);
    return true;
}

static void release_object(void *object)
{
    protect_objects(PROT_READ | PROT_WRITE);
    for (size_t i = 0; i < MOST_OBJECTS; i++)
        if (wires.objects[i] == object)
            wires.objects[i] = NULL;
    protect_objects(PROT_NONE);
}

static void call_protocol(void)
{
    send_message(TRIAL_MESSAGE_DOUBT, "it uses a protocol of the application");
    raise(SIGABRT);
}

const stand_in_parts *tripwires_make(const char *code)
{
    static void (*protocol[SHEAF_TABLE_LIMIT / sizeof(void (*)(void))])(void);
    static stand_in_parts parts = {.protocol = protocol, .set_up = set_up_object, .finalize = release_object};
    for (size_t i = 0; i < COUNT_OF(protocol); i++)
        protocol[i] = call_protocol;
    backtrace(&(void *){NULL}, 1); /* its first call loads a library */
    wires.code = code;
    wires.table = mmap(NULL, TABLE_ROOM, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    parts.table = wires.table;
    return wires.table == MAP_FAILED ? NULL : &parts;
}

void tripwires_expect(const sheaf_class *cls)
{
    wires.cls = cls;
    wires.inherited_size = 0;
    for (; cls; cls = sheaf_class_super(cls)) {
        const sheaf_module_info *module = sheaf_module_description(sheaf_class_module(cls));
        for (size_t i = 0; module->origin == SHEAF_ORIGIN_HOST && i < module->class_count; i++)
            if (strcmp(module->classes[i]->name, sheaf_class_name(cls)) == 0)
                wires.inherited_size = MAX(wires.inherited_size, module->classes[i]->size);
    }
}

/* As against Sheaf, which reads and writes the declared fields for itself. A private copy's name is under /proc. */
static bool module_is_running(void)
{
    void *frames[MOST_FRAMES];
    for (int i = backtrace(frames, MOST_FRAMES); i-- > 0;) {
        Dl_info file;
        if (!dladdr(frames[i], &file))
            continue;
        if (strcmp(file.dli_fname, wires.code) == 0 || strncmp(file.dli_fname, "/proc/", strlen("/proc/")) == 0)
            return true;
    }
    return false;
}

static bool holds(const char *start, size_t size, const void *address)
{
    return start && (uintptr_t)address - (uintptr_t)start < size;
}

static bool handle_fault(const void *address, void *context)
{
    if (holds(wires.table, TABLE_ROOM, address))
        send_message(TRIAL_MESSAGE_DOUBT, "it uses a table of the application");
    bool is_in_page = false, is_inherited = false;
    for (size_t i = 0; i < MOST_OBJECTS; i++) {
        const char *object = wires.objects[i];
        is_in_page |= object && holds(page_of(object), watched_length(object), address);
        is_inherited |= holds(object, wires.inherited_size, address);
    }
    if (!is_in_page)
        return false;
    protect_objects(PROT_READ | PROT_WRITE);
    if (is_inherited && module_is_running())
        doubt_objects();
    else
        set_stepping(context, true);
    return true;
}

bool tripwires_handle(int signal_number, const siginfo_t *info, void *context)
{
    if (signal_number == SIGSEGV && info->si_code == SEGV_ACCERR)
        return handle_fault(info->si_addr, context);
    if (signal_number != SIGTRAP || info->si_code != TRAP_TRACE)
        return false;
    set_stepping(context, false);
    protect_objects(PROT_NONE);
    return true;
}
