// Memory and files at their fastest: huge pages and mappings when they are large, and malloc and read when not.
#ifndef BENCH_SCENE_MEMORY_HPP
#define BENCH_SCENE_MEMORY_HPP

#include "bench/harness.h"

#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// A large one costs only the pages that are touched, so its size can be generous.
struct Block {
    static constexpr size_t large = 8 << 20;

    size_t size;
    uint8_t *bytes;

    explicit Block(size_t wanted)
        : size(wanted), bytes(static_cast<uint8_t *>(size >= large ? map_huge_pages(size) : malloc(size)))
    {
        REQUIRE(bytes);
    }

    // The whole of an open file.
    Block(int file, size_t length) : size(length), bytes(nullptr)
    {
        void *whole =
            size >= large ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0) : malloc(size);
        REQUIRE(whole && whole != MAP_FAILED);
        REQUIRE(size >= large || read(file, whole, size) == static_cast<ssize_t>(size));
        REQUIRE(close(file) == 0);
        bytes = static_cast<uint8_t *>(whole);
    }

    Block(const Block &) = delete;
    Block &operator=(const Block &) = delete;

    ~Block()
    {
        if (size >= large)
            munmap(bytes, size);
        else
            free(bytes);
    }

    // Of a new one, which if it is large is zero already.
    void clear() const
    {
        if (size < large)
            memset(bytes, 0, size);
    }
};

inline Block read_file(const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status = {};
    REQUIRE(file >= 0 && fstat(file, &status) == 0);
    return {file, static_cast<size_t>(status.st_size)};
}

#endif
