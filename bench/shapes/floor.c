/* The floor for lists: one write of all their bytes, and one read into fresh huge pages. It has one thread, and no
 * schema, checksum or safe replacement. */
#include "bench/shapes/shape.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FLOOR_FILE "floor"

void require_list(const list_recipe *lists, size_t list, const void *items, size_t length)
{
    REQUIRE(length == lists->length);
    void *wanted = allocate(length, lists->item_size);
    lists->fill(wanted, length, list);
    REQUIRE(memcmp(items, wanted, length * lists->item_size) == 0);
    free(wanted);
}

void save_floor(const list_recipe *lists, size_t count)
{
    size_t stride = lists->length * lists->item_size;
    char *bytes = map_huge_pages(count * stride);
    for (size_t i = 0; i < count; i++)
        lists->fill(bytes + i * stride, lists->length, i);
    REQUIRE(unlink(FLOOR_FILE) == 0 || errno == ENOENT);
    warm_free_memory(2 * resident_mb());
    switch_contender("floor");
    start_timers();
    write_file(FLOOR_FILE, bytes, count * stride);
    stop_timers("save");
    record("file", "MB", file_mb(FLOOR_FILE));
}

void open_floor(const list_recipe *lists, size_t count)
{
    size_t stride = lists->length * lists->item_size;
    warm_free_memory(2 * file_mb(FLOOR_FILE));
    switch_contender("floor");
    start_timers();
    char *bytes = map_huge_pages(count * stride);
    int file = open(FLOOR_FILE, O_RDONLY | O_CLOEXEC);
    REQUIRE(file >= 0 && read(file, bytes, count * stride) == (ssize_t)(count * stride) && close(file) == 0);
    stop_timers("open");
    for (size_t i = 0; i < count; i++)
        require_list(lists, i, bytes + i * stride, lists->length);
}
