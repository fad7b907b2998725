/* All but crash_note_prepare runs in a signal handler, perhaps on a small stack: it takes no lock, allocates from no
 * heap and formats by hand. */
#include "loader/crash/crash_note.h"

#include "loader/live/lease_state.h"
#include "loader/live/loaded_module.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    NAME_SIZE = 3 * (CRASH_KEY_DIGITS + 1),
    MOST_FILES = 4096 /* of the process, and so of a module */
};

typedef struct crash_blame {
    const crash_mark *mark;
    const sheaf_module *module; /* NULL for nobody */
    uint64_t document;
} crash_blame;

/* Too large for the stack. */
typedef struct note_writer {
    int file;
    uint64_t loaded_at;
    char path[PATH_MAX];
    const struct link_map *files[MOST_FILES];
    size_t file_count;
} note_writer;

static const struct link_map *sheafs_file;

void crash_note_prepare(void)
{
    crash_site_prepare();
    Dl_info info;
    void *own = NULL;
    if (!dladdr1(&sheafs_file, &info, &own, RTLD_DL_LINKMAP))
        return;
    sheafs_file = own;
    dlopen(sheafs_file->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/* A document that cannot be opened again passes the blame outward, to the hook that works on it, if any. */
static crash_blame find_blame(const crash_mark *mark)
{
    for (; mark; mark = mark->outer) {
        const sheaf_module *module = mark->cls ? mark->cls->module : mark->module;
        if (!module || !module->crash_keys.is_watched)
            break;
        uint64_t document = mark->cls ? mark->lease->crash_key : CRASH_EVERY_DOCUMENT;
        if (document != CRASH_NO_DOCUMENT)
            return (crash_blame){mark, module, document};
    }
    return (crash_blame){0};
}

static void name_note(const crash_blame *blame, char name[NAME_SIZE])
{
    const uint64_t keys[] = {blame->module->crash_keys.module, blame->module->runtime->crashes.host, blame->document};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        for (int digit = CRASH_KEY_DIGITS; digit-- > 0;)
            *name++ = "0123456789abcdef"[keys[i] >> 4 * digit & 15];
        *name++ = i + 1 < COUNT_OF(keys) ? '-' : '\0';
    }
}

static void copy_text(char *to, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    memcpy(to, text, length);
    to[length] = '\0';
}

/* ---- The libraries, from the dynamic linker's own list, which has them even while constructors run ---- */

static const char *dynamic_text(const struct link_map *file, const ElfW(Dyn) * entry)
{
    for (const ElfW(Dyn) *table = file->l_ld; table->d_tag != DT_NULL; table++) {
        ElfW(Addr) texts = table->d_un.d_ptr; /* relocated on most machines */
        if (table->d_tag == DT_STRTAB)
            return (const char *)(texts < file->l_addr ? texts + file->l_addr : texts) + entry->d_un.d_val;
    }
    return "";
}

static bool has_name(const struct link_map *file, const char *name)
{
    const char *slash = strrchr(file->l_name, '/');
    if (strcmp(file->l_name, name) == 0 || (slash && strcmp(slash + 1, name) == 0))
        return true;
    for (const ElfW(Dyn) *entry = file->l_ld; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_SONAME)
            return strcmp(dynamic_text(file, entry), name) == 0;
    return false;
}

static const struct link_map *find_file(const char *name)
{
    const struct link_map *file = sheafs_file;
    for (size_t i = 0; file && file->l_prev && i < MOST_FILES; i++)
        file = file->l_prev;
    for (size_t i = 0; file && i < MOST_FILES; i++, file = file->l_next)
        if (has_name(file, name))
            return file;
    return NULL;
}

static void write_file(const note_writer *writer, const file_stamp *stamp, const char *path)
{
    file_write_all(writer->file, stamp, sizeof *stamp);
    file_write_all(writer->file, path, strlen(path) + 1);
}

/* One that was replaced while the module ran is not the one that crashed, and gets a stamp that no file has. */
static void write_library(note_writer *writer, const char *name)
{
    ssize_t length = name[0] == '/' ? 0 : readlink("/proc/self/cwd", writer->path, sizeof writer->path - 2);
    if (length < 0 || strncmp(name, "/proc/", strlen("/proc/")) == 0)
        return;
    if (length > 0)
        writer->path[length++] = '/';
    copy_text(writer->path + length, sizeof writer->path - (size_t)length, name);
    file_stamp stamp = stamp_of_path(writer->path);
    if (stamp.changed > writer->loaded_at && stamp.changed <= stamp_clock())
        stamp = (file_stamp){0};
    write_file(writer, &stamp, writer->path);
}

/* Tells whether it is new. */
static bool list_file(note_writer *writer, const struct link_map *file)
{
    for (size_t i = 0; i < writer->file_count; i++)
        if (writer->files[i] == file)
            return false;
    if (!file || writer->file_count == MOST_FILES)
        return false;
    writer->files[writer->file_count++] = file;
    return true;
}

static void write_module(note_writer *writer, const sheaf_module *module, const struct link_map *code)
{
    if (description_is_resident(module->info))
        return;
    write_file(writer, &description_of(module->info)->stamp, module->info->file);
    size_t next = writer->file_count;
    for (list_file(writer, code); next < writer->file_count; next++) {
        const struct link_map *file = writer->files[next];
        for (const ElfW(Dyn) *entry = file->l_ld; entry->d_tag != DT_NULL; entry++) {
            const struct link_map *needed = entry->d_tag == DT_NEEDED ? find_file(dynamic_text(file, entry)) : NULL;
            if (needed && list_file(writer, needed))
                write_library(writer, needed->l_name);
        }
    }
}

/* ---- The note ---- */

static const struct link_map *file_of(const crash_blame *blame)
{
    return blame->mark->file ? find_file(blame->mark->file) : blame->module->image.file;
}

/* A module that is being mapped has no extent yet. Its code lies before its dynamic section. */
crash_site crash_note_site(const crash_mark *mark, int signal_number)
{
    if (crash_site_is_outside_sheaf(signal_number != 0))
        return SITE_ELSEWHERE;
    crash_blame blame = find_blame(mark);
    if (!blame.module)
        return SITE_ELSEWHERE;
    const struct link_map *file = blame.mark->file ? file_of(&blame) : NULL;
    address_range code = file ? (address_range){file->l_addr, (uintptr_t)file->l_ld} : blame.module->extent.whole;
    return crash_site_find(code, blame.module->runtime->host_extent.whole, signal_number != 0);
}

/* `file` still has the last note of that name, if there was one. */
static crash_certainty certainty_of(int file, const crash_blame *blame, crash_site site)
{
    if (site == SITE_MODULE)
        return CRASH_CERTAIN;
    crash_header earlier;
    bool is_repeated =
        file_read_at(file, 0, &earlier, sizeof earlier) && earlier.build == blame->module->crash_keys.build;
    return is_repeated ? CRASH_REPEATED : CRASH_DOUBTFUL;
}

static void write_program(note_writer *writer)
{
    ssize_t length = readlink("/proc/self/exe", writer->path, sizeof writer->path - 1);
    if (length <= 0)
        return;
    writer->path[length] = '\0';
    file_stamp stamp = stamp_of_path("/proc/self/exe");
    write_file(writer, &stamp, writer->path);
}

/* The modules that it imports from count among its libraries, and so does the program if the fault may be its own. */
static void write_note(note_writer *writer, const crash_blame *blame, crash_site site, int signal_number)
{
    const crash_mark *mark = blame->mark;
    const sheaf_module *module = blame->module;
    crash_header header = {.magic = CRASH_MAGIC,
                           .build = module->crash_keys.build,
                           .program = module->runtime->program_key,
                           .linker_settings = module->runtime->linker_key,
                           .signal = (uint16_t)signal_number,
                           .certainty = certainty_of(writer->file, blame, site)};
    copy_text(header.hook, sizeof header.hook, mark->hook ? mark->hook : "");
    copy_text(header.class_name, sizeof header.class_name, mark->cls ? mark->cls->record.name : "");
    if (ftruncate(writer->file, 0) != 0 || !file_write_all(writer->file, &header, sizeof header))
        return;
    writer->loaded_at = module->crash_keys.loaded_at;
    if (site != SITE_MODULE)
        write_program(writer);
    write_module(writer, module, file_of(blame));
    EACH (imported, module->import_closure)
        if (*imported != module)
            write_module(writer, *imported, (*imported)->image.file);
}

static int open_folder(const crash_blame *blame)
{
    return open(blame->module->runtime->crashes.folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
}

void crash_note_write(crash_mark *mark, crash_site site, int signal_number)
{
    if (site == SITE_ELSEWHERE || (site != SITE_MODULE && !signal_number)) /* a host exits on purpose */
        return;
    crash_blame blame = find_blame(mark);
    if (!blame.module)
        return;
    note_writer *writer = mmap(NULL, sizeof *writer, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (writer == MAP_FAILED)
        return;
    copy_text(writer->path, sizeof writer->path, blame.module->runtime->crashes.folder);
    file_make_path(writer->path, 0700);
    char name[NAME_SIZE];
    name_note(&blame, name);
    int folder = open_folder(&blame);
    writer->file = openat(folder, name, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    file_close(folder);
    if (writer->file >= 0) {
        mark->is_noted = true;
        write_note(writer, &blame, site, signal_number);
    }
    file_close(writer->file);
    munmap(writer, sizeof *writer);
}

void crash_note_withdraw(crash_mark *mark)
{
    mark->is_noted = false;
    crash_blame blame = find_blame(mark);
    if (!blame.module)
        return;
    char name[NAME_SIZE];
    name_note(&blame, name);
    int folder = open_folder(&blame);
    unlinkat(folder, name, 0);
    file_close(folder);
}
