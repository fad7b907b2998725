/* Changes to bytes seldom leave XML well formed, so most changes to XML put one of its pieces in another's place. */
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

typedef struct piece {
    size_t start, size;
} piece;

/* What lies between the next `before` from a random place and the `after` that follows. Empty if there is none. */
static piece pick(const uint8_t *bytes, size_t size, const char *before, const char *after, unsigned *seed)
{
    size_t from = (size_t)rand_r(seed) % size;
    const uint8_t *start = memmem(bytes + from, size - from, before, strlen(before));
    if (!start)
        return (piece){0};
    start += strlen(before);
    const uint8_t *end = memmem(start, (size_t)(bytes + size - start), after, strlen(after));
    return end ? (piece){(size_t)(start - bytes), (size_t)(end - start)} : (piece){0};
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    static const char *const marks[][2] = {{"=\"", "\""},           {"name=\"", "\""},      {"type=\"", "\""},
                                           {"class name=\"", "\""}, {"\n", "\n"},           {">", "<"},
                                           {"<field ", ">"},        {"<class ", "</class>"}};
    if (size == 0 || bytes[0] != '<' || rand_r(&seed) % 4 == 0)
        return LLVMFuzzerMutate(bytes, size, room);
    const char *const *mark = marks[(size_t)rand_r(&seed) % COUNT_OF(marks)];
    piece old = pick(bytes, size, mark[0], mark[1], &seed), other = pick(bytes, size, mark[0], mark[1], &seed);
    uint8_t fresh[2048];
    if (!old.start || other.size > sizeof fresh)
        return LLVMFuzzerMutate(bytes, size, room);
    memcpy(fresh, bytes + other.start, other.size);
    size_t length = rand_r(&seed) % 4 ? other.size : LLVMFuzzerMutate(fresh, other.size, sizeof fresh);
    if (size - old.size + length > room)
        return LLVMFuzzerMutate(bytes, size, room);
    memmove(bytes + old.start + length, bytes + old.start + old.size, size - old.start - old.size);
    memcpy(bytes + old.start, fresh, length);
    return size - old.size + length;
}
