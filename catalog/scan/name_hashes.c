#include "catalog/scan/name_hashes.h"

#include "base/stable_hash.h"
#include "base/text.h"
#include "catalog/description.h"
#include "catalog/records.h"
#include "catalog/records/elf_file.h"

uint32_t name_hash(name_space space, const char *name, size_t length)
{
    return (uint32_t)stable_hash_bytes(space, name, length);
}

name_hashes names_copy(memory_arena *arena, const uint32_t *hashes, size_t count)
{
    const uint32_t *copy = arena_copy(arena, hashes, count, sizeof *hashes);
    return (name_hashes){copy, copy ? (uint32_t)count : 0};
}

/* A text that lacks its NUL is cut: such a module is refused anyway. */
static void add_words(buffer *hashes, name_space space, char *text, size_t room)
{
    text[room - 1] = '\0';
    size_t length;
    for (const char *rest = text, *word; (word = words_next(&rest, &length));)
        buffer_add(hashes, &(uint32_t){name_hash(space, word, length)}, sizeof(uint32_t));
}

name_hashes names_in_records(memory_arena *arena, const void *records, size_t size)
{
    buffer hashes = {.allocator = &arena->allocator};
    bool is_module = false;
    cursor in = {.next = records, .left = size};
    const unsigned kinds = 1 << SHEAF_RECORD_MODULE | 1 << SHEAF_RECORD_CLASS | 1 << SHEAF_RECORD_EXPORT;
    for (any_record record; records_next_of(&in, kinds, &record);) {
        if (record.header.kind == SHEAF_RECORD_MODULE) {
            is_module = true;
            add_words(&hashes, NAME_OF_MODULE, record.module.name, sizeof record.module.name);
        } else if (record.header.kind == SHEAF_RECORD_CLASS) {
            add_words(&hashes, NAME_OF_CLASS, record.cls.name, sizeof record.cls.name);
            add_words(&hashes, NAME_OF_CLASS, record.cls.was, sizeof record.cls.was);
        } else if (record.header.kind == SHEAF_RECORD_EXPORT) {
            add_words(&hashes, NAME_OF_TABLE, record.exported.name, sizeof record.exported.name);
        }
    }
    name_hashes names =
        names_copy(arena, (const uint32_t *)hashes.bytes, is_module ? hashes.size / sizeof(uint32_t) : 0);
    arena->failed |= hashes.failed;
    buffer_free(&hashes);
    return names;
}

static name_hashes names_in_class_list(memory_arena *arena, const char *path, file_stamp *stamp)
{
    buffer records = {.allocator = &arena->allocator};
    bool read = file_read_whole(path, &records, NULL);
    name_hashes names = names_in_records(arena, records.bytes, read ? records.size : 0);
    *stamp = read ? stamp_of_path(path) : (file_stamp){0};
    arena->failed |= records.failed;
    buffer_free(&records);
    return names;
}

name_hashes names_in_file(memory_arena *arena, const char *path, sheaf_origin origin, file_stamp *stamp)
{
    if (origin == SHEAF_ORIGIN_SOURCE)
        return names_in_class_list(arena, path, stamp);
    elf_file file = elf_file_open(path);
    record_section records;
    name_hashes names = {0};
    if (elf_file_own_records(&file, &records))
        names = names_in_records(arena, records.bytes, records.size);
    /* A read that failed may succeed next time, so it must not get into the index. */
    *stamp = file.fault && names.count == 0 ? (file_stamp){0} : file.stamp;
    elf_file_close(&file);
    return names;
}
