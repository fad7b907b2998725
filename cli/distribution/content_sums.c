#include "cli/distribution/content_sums.h"

#include "base/file.h"
#include "base/tree.h"
#include "cli/allocation.h"

#include <sheaf/packing.h>

#include <fcntl.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct line_list {
    const char **items;
    size_t count;
} line_list;

static crypto_generichash_state start_sum(void)
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, crypto_generichash_BYTES_MAX);
    return state;
}

static const char *finish_sum(crypto_generichash_state *state)
{
    uint8_t sum[crypto_generichash_BYTES_MAX];
    crypto_generichash_final(state, sum, sizeof sum);
    return sodium_bin2hex(free_at_exit(malloc(2 * sizeof sum + 1)), 2 * sizeof sum + 1, sum, sizeof sum);
}

static const char *text_checksum(const char *text)
{
    crypto_generichash_state state = start_sum();
    crypto_generichash_update(&state, (const uint8_t *)text, strlen(text));
    return finish_sum(&state);
}

const char *file_checksum(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    uint8_t piece[1 << 16];
    crypto_generichash_state state = start_sum();
    ssize_t size;
    while ((size = read(file, piece, sizeof piece)) > 0)
        crypto_generichash_update(&state, piece, (size_t)size);
    file_close(file);
    return size == 0 ? finish_sum(&state) : NULL;
}

static bool add_line(tree_walker *walker, const struct stat *status)
{
    if (S_ISDIR(status->st_mode))
        return true;
    const char *sum = S_ISREG(status->st_mode) ? file_checksum(walker->path) : "special";
    if (!sum)
        return false;
    line_list *lines = walker->context;
    PUSH(lines->items, lines->count, format("%s %c %s", sum, status->st_mode & S_IXUSR ? 'x' : '-', walker->below_top));
    return true;
}

static int line_order(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *tree_checksum(const char *path)
{
    line_list lines = {0};
    bool ok = tree_walk(&(tree_walker){.visit = add_line, .context = &lines}, path);
    if (lines.count > 1)
        qsort(lines.items, lines.count, sizeof *lines.items, line_order);
    crypto_generichash_state state = start_sum();
    for (size_t i = 0; i < lines.count; i++)
        crypto_generichash_update(&state, (const uint8_t *)lines.items[i], strlen(lines.items[i]) + 1);
    free(lines.items);
    return ok ? finish_sum(&state) : NULL;
}

const char *release_checksum(const sheaf_module_info *module)
{
    if (module->package[0]) {
        char *list = sheaf_package_checksums(module->package, NULL);
        return list ? text_checksum(give_back_at_exit(list)) : NULL;
    }
    const char *sum = file_checksum(module->file);
    return sum ? text_checksum(format("%s  %s.so\n", sum, module->name)) : NULL;
}

bool checksums_equal(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}
