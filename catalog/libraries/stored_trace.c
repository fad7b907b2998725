/* A file is named by the hash of the module's path:
 *
 *     8 bytes    a hash of the question, of the stamps, and of the text
 *     text       what the dynamic linker printed */
#include "catalog/libraries/stored_trace.h"

#include "base/file.h"
#include "base/stable_hash.h"
#include "catalog/search.h"

#include <inttypes.h>
#include <string.h>

#define CACHE_FOLDER "libraries"
#define SYSTEM_LIBRARY_LIST "/etc/ld.so.cache"

typedef struct trace_key {
    uint64_t hash;
    uint64_t asked_at;
    bool is_racy; /* a file may have changed since then, or may yet without its stamp showing it */
} trace_key;

static void add_stamp(trace_key *key, const char *path)
{
    file_stamp stamp = stamp_of_path(path);
    key->hash = stable_hash_bytes(key->hash, &stamp, sizeof stamp);
    key->is_racy |= stamp_is_racy(&stamp, key->asked_at);
}

static trace_key key_of(memory_arena *arena, const trace_question *question, const linker_trace *trace)
{
    trace_key key = {stable_hash_text(stable_hash_text(0, trace->text), question->library_path), trace->asked_at,
                     false};
    add_stamp(&key, question->path);
    add_stamp(&key, SYSTEM_LIBRARY_LIST);
    EACH (library, trace->libraries)
        if ((*library)->path)
            add_stamp(&key, (*library)->path);
    EACH (folder, question->section->folders)
        add_stamp(&key, *folder);
    const char *list = question->library_path;
    for (size_t length; *list; list += length + (list[length] != '\0')) {
        length = strcspn(list, ":;");
        add_stamp(&key, length > 0 ? arena_strndup(arena, list, length) : ".");
    }
    return key;
}

static const char *file_in(memory_arena *arena, const char *folder, const trace_question *question)
{
    return arena_printf(arena, "%s/%016" PRIx64, folder, stable_hash_text(0, question->path));
}

const linker_trace *stored_trace_read(memory_arena *arena, const trace_question *question)
{
    const char *folder = cache_folder_path(arena, CACHE_FOLDER);
    buffer content = {.allocator = &arena->allocator};
    const linker_trace *trace = NULL;
    uint64_t hash;
    if (folder && file_read_whole(file_in(arena, folder, question), &content, NULL) && content.size > sizeof hash) {
        memcpy(&hash, content.bytes, sizeof hash);
        trace = linker_trace_parse(arena, content.bytes + sizeof hash);
        if (trace && key_of(arena, question, trace).hash != hash)
            trace = NULL;
    }
    arena->failed |= content.failed;
    buffer_free(&content);
    return trace;
}

void stored_trace_write(memory_arena *arena, const trace_question *question, const linker_trace *trace)
{
    trace_key key = key_of(arena, question, trace);
    const char *folder = key.is_racy ? NULL : cache_folder_make(arena, CACHE_FOLDER, NULL);
    if (!folder)
        return;
    const char *file = file_in(arena, folder, question);
    buffer content = {.allocator = &arena->allocator};
    buffer_add(&content, &key.hash, sizeof key.hash);
    buffer_puts(&content, trace->text);
    arena->failed |= content.failed;
    if (!arena->failed)
        file_replace(file, content.bytes, content.size, NULL);
    buffer_free(&content);
}
