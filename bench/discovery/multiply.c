/* multiply COUNT FILE PATH: writes COUNT copies of FILE, with each one's number for MARK in its bytes and its path. */
#include "bench/discovery/pattern.h"
#include "bench/harness.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *numbered(const char *bytes, size_t size, size_t number)
{
    char *copy = memcpy(allocate(size + 1, 1), bytes, size);
    const char *digits = format("%05zu", number);
    for (char *mark = copy; (mark = memmem(mark, size - (size_t)(mark - copy), MARK, sizeof MARK - 1));)
        mark = mempcpy(mark, digits, sizeof MARK - 1);
    return copy;
}

int main(int argc, char **argv)
{
    if (argc != 4)
        die("usage: multiply COUNT FILE PATH");
    static char pattern[1 << 20];
    FILE *file = fopen(argv[2], "rb");
    REQUIRE(file);
    size_t size = fread(pattern, 1, sizeof pattern, file), count = parse_count(argv[1]);
    REQUIRE(feof(file) && fclose(file) == 0 && count <= 100000);
    for (size_t i = 0; i < count; i++) {
        char *path = numbered(argv[3], strlen(argv[3]), i), *bytes = numbered(pattern, size, i);
        char *folder = strdup(path);
        REQUIRE(folder && (mkdir(dirname(folder), 0777) == 0 || errno == EEXIST));
        file = fopen(path, "wb");
        REQUIRE(file && fwrite(bytes, size, 1, file) == 1 && fclose(file) == 0);
        free(folder);
        free(path);
        free(bytes);
    }
    return 0;
}
