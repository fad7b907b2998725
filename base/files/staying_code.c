/* It reads the mapped code and not the file, which may have been replaced by now. */
#include "base/staying_code.h"

#include <dlfcn.h>
#include <link.h>
#include <stdbool.h>
#include <string.h>

/* 0 if there is no such entry. */
static uintptr_t dynamic_value(const struct link_map *map, long tag)
{
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* The dynamic linker has relocated these addresses, except on machines where it cannot write them. */
static const void *dynamic_address(const struct link_map *map, long tag)
{
    uintptr_t address = dynamic_value(map, tag);
    if (address && address < map->l_addr)
        address += map->l_addr;
    return (const void *)address;
}

/* Only the hash table tells. A GNU one is four numbers, a Bloom filter, the buckets and the chains, and the last symbol
 * ends the last chain. */
static size_t symbol_count(const struct link_map *map)
{
    const uint32_t *plain = dynamic_address(map, DT_HASH), *gnu = dynamic_address(map, DT_GNU_HASH);
    if (!gnu)
        return plain ? plain[1] : 0;
    uint32_t bucket_count = gnu[0], first_hashed = gnu[1], last = 0;
    const uint32_t *buckets = gnu + 4 + gnu[2] * (sizeof(ElfW(Addr)) / sizeof *gnu), *chains = buckets + bucket_count;
    for (uint32_t i = 0; i < bucket_count; i++)
        if (buckets[i] > last)
            last = buckets[i];
    if (last < first_hashed)
        return first_hashed;
    while (!(chains[last - first_hashed] & 1))
        last++;
    return (size_t)last + 1;
}

const char *why_code_would_stay(void *handle)
{
    struct link_map *map = NULL;
    dlinfo(handle, RTLD_DI_LINKMAP, &map);
    if (dynamic_value(map, DT_FLAGS_1) & DF_1_NODELETE)
        return "it was linked with -z nodelete; link it without";
    static const char at_thread_exit[] = "__cxa_thread_atexit";
    const ElfW(Sym) *symbols = dynamic_address(map, DT_SYMTAB);
    const char *names = dynamic_address(map, DT_STRTAB);
    bool has_thread_destructors = false;
    for (size_t i = 0, count = symbol_count(map); i < count; i++) {
        if (ELF64_ST_BIND(symbols[i].st_info) == STB_GNU_UNIQUE)
            return "g++ has given it unique symbols; compile it with -fno-gnu-unique";
        has_thread_destructors |= strncmp(names + symbols[i].st_name, at_thread_exit, sizeof at_thread_exit - 1) == 0;
    }
    if (has_thread_destructors)
        return "it has thread-local variables with destructors; end the threads that used them first, or do without";
    return "other code in the process has opened its file with dlopen, or is linked against it";
}
