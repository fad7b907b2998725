/* The entries of a zip as blobs: what is read of them, what damage costs, and sizes past 4 GiB. */
#include "archive/zip/zip_entry.h"
#include "archive/zip/zip_read.h"
#include "archive/zip/zip_write.h"
#include "base/blob_operations.h"
#include "base/file.h"
#include "tests/container/fixture.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    BLOCK = 64 << 10,
    SIZE = 20 * BLOCK + 5,                          /* of the entry "a" */
    START = ZIP_LOCAL_HEADER_SIZE + sizeof "a" - 1, /* of its bytes */
    PART = 100
};

#define PAST_4_GIB ((UINT64_C(4) << 30) + BLOB_PIECE)

/* ---- Writing ---- */

static char zeros[BLOB_PIECE];

/* Leaves a hole for `zeros`, so that gigabytes take no room. */
static bool write_sparsely(void *file, const void *bytes, size_t size, sheaf_error **error)
{
    (void)error;
    if (bytes == zeros)
        return lseek(*(int *)file, (off_t)size, SEEK_CUR) >= 0;
    return file_write_all(*(int *)file, bytes, size);
}

/* Writes a.zip, and holds the writer's list of entries to what a reader finds. */
static void write_zip(void (*add_entries)(zip_writer *writer))
{
    sheaf_error *error = NULL;
    int file = open("a.zip", O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    const sheaf_save_options options = {.write = write_sparsely, .context = &file};
    file_output out;
    output_start(&out, &system_allocator, &options, NULL);
    zip_writer *writer = zip_writer_new(&out, &error);
    assert_ok(writer);
    add_entries(writer);
    assert_ok(zip_writer_finish(writer, &error) && output_close(&out, &error));

    struct stat status;
    assert_int_equal(fstat(file, &status), 0);
    shared_blob *archive = blob_adopt_file(&system_allocator, file, &status, "a.zip", &error);
    zip_reader *reader = zip_reader_open(&system_allocator, archive, "a.zip", &error);
    assert_ok(reader);
    memory_arena arena = {0};
    size_t count;
    const zip_entry_info *written = zip_writer_entries(writer, &count);
    assert_int_equal(count, zip_reader_count(reader));
    for (size_t i = 0; i < count; i++) {
        zip_entry_info found;
        assert_ok(zip_reader_next(reader, &arena, &found, &error));
        assert_string_equal(found.name, written[i].name);
        assert_true(found.crc == written[i].crc && found.size == written[i].size);
        assert_true(found.offset == written[i].offset && found.stored_size == written[i].stored_size);
        assert_int_equal(found.blocks.count, written[i].blocks.count);
    }
    arena_free(&arena);
    zip_reader_close(reader);
    blob_unref(archive);
    zip_writer_free(writer);
    output_free(&out);
}

static void add_bytes(zip_writer *writer, const char *name, bool may_deflate, const char *bytes, size_t size)
{
    sheaf_error *error = NULL;
    sink *out = zip_writer_start(writer, name, may_deflate, &error);
    assert_ok(out && out->write(out, bytes, size / 3, &error));
    assert_ok(out->write(out, bytes + size / 3, size - size / 3, &error));
}

/* Bytes that deflate to about half. */
static const char *content(void)
{
    char *bytes = (char *)noise(1, SIZE);
    for (size_t i = 0; i < SIZE; i++)
        bytes[i] &= 15;
    return bytes;
}

static void add_stored(zip_writer *writer)
{
    add_bytes(writer, "a", false, content(), SIZE);
    add_bytes(writer, "b", false, "other", 5);
}

static void add_deflated(zip_writer *writer)
{
    add_bytes(writer, "a", true, content(), SIZE);
    add_bytes(writer, "b", false, "other", 5);
}

/* ---- Reading ---- */

/* A zip in memory that counts what is read of it. */
typedef struct watched_zip {
    shared_blob base;
    char *bytes;
    size_t bytes_read;
    bool is_failing;
} watched_zip;

static bool read_watched(shared_blob *self, uint64_t offset, void *bytes, size_t size, sheaf_error **error)
{
    watched_zip *zip = (watched_zip *)self;
    errno = EIO;
    if (zip->is_failing)
        return fail_errno(error, "cannot read a.zip");
    zip->bytes_read += size;
    memcpy(bytes, zip->bytes + offset, size);
    return true;
}

static watched_zip *watch_zip(void)
{
    static const blob_operations operations = {.read = read_watched};
    size_t size;
    const char *bytes = read_file("a.zip", &size);
    watched_zip *zip = blob_new(&system_allocator, &operations, sizeof *zip, size, NULL);
    assert_non_null(zip);
    *zip = (watched_zip){zip->base, .bytes = (char *)bytes};
    return zip;
}

static shared_blob *open_file(void)
{
    sheaf_error *error = NULL;
    struct stat status;
    assert_int_equal(stat("a.zip", &status), 0);
    shared_blob *archive =
        blob_adopt_file(&system_allocator, open("a.zip", O_RDONLY | O_CLOEXEC), &status, "a.zip", &error);
    assert_ok(archive);
    return archive;
}

static zip_entry_info find_entry(shared_blob *archive, memory_arena *arena, const char *name)
{
    sheaf_error *error = NULL;
    zip_reader *reader = zip_reader_open(&system_allocator, archive, "a.zip", &error);
    assert_ok(reader);
    zip_entry_info info;
    do
        assert_ok(zip_reader_next(reader, arena, &info, &error));
    while (strcmp(info.name, name) != 0);
    zip_reader_close(reader);
    return info;
}

/* Takes the reference to `archive`. */
static shared_blob *open_entry(shared_blob *archive, const char *name, bool detach)
{
    sheaf_error *error = NULL;
    memory_arena arena = {0};
    zip_entry_info info = find_entry(archive, &arena, name);
    shared_blob *entry = zip_entry_open(archive, &info, detach, "a.zip", &error);
    assert_ok(entry);
    arena_free(&arena);
    blob_unref(archive);
    return entry;
}

static void assert_part(shared_blob *entry, const char *expected, size_t offset, size_t size)
{
    sheaf_error *error = NULL;
    char *found = (char *)noise(0, size);
    assert_ok(blob_read(entry, offset, found, size, &error));
    assert_memory_equal(found, expected + offset, size);
}

static void assert_part_fails(shared_blob *entry, uint64_t offset, sheaf_code code, const char *words)
{
    sheaf_error *error = NULL;
    char part[PART];
    assert_fails(blob_read(entry, offset, part, sizeof part, &error), code, words);
}

/* Returns how many bytes there are, which are the first of `expected`. */
static size_t assert_as_it_is(shared_blob *entry, const char *expected)
{
    sheaf_error *error = NULL;
    shared_blob *raw = blob_as_it_is(entry, &error);
    assert_ok(raw);
    size_t size = (size_t)blob_size(raw);
    assert_part(raw, expected, 0, size);
    blob_unref(raw);
    return size;
}

/* ---- Tests ---- */

TEST(a_part_costs_the_blocks_that_it_touches_and_each_once)
{
    sheaf_error *error = NULL;
    const char *bytes = content();
    write_zip(add_stored);
    watched_zip *zip = watch_zip();
    memory_arena arena = {0};
    zip_entry_info info = find_entry(&zip->base, &arena, "a");
    zip->bytes_read = 0;
    shared_blob *entry = zip_entry_open(&zip->base, &info, false, "a.zip", &error);
    arena_free(&arena);
    assert_ok(entry);
    assert_int_equal(zip->bytes_read, 0);

    static const size_t steps[][3] = {/* offset, size, cost */
                                      {3 * BLOCK + 7, PART, START + BLOCK},
                                      {3 * BLOCK + 999, PART, PART},
                                      {5 * BLOCK - 1, 2, 2 * BLOCK},
                                      {7 * BLOCK, 3 * BLOCK, 3 * BLOCK},
                                      {SIZE - 1, 1, 5},
                                      {0, 1, BLOCK},
                                      {SIZE, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        zip->bytes_read = 0;
        assert_part(entry, bytes, steps[i][0], steps[i][1]);
        assert_int_equal(zip->bytes_read, steps[i][2]);
    }
    blob_unref(entry);
    blob_unref(&zip->base);
}

TEST(damage_spoils_its_own_block)
{
    sheaf_error *error = NULL;
    write_zip(add_stored);
    for (size_t damaged = 0; damaged <= SIZE / BLOCK; damaged += 10) {
        watched_zip *zip = watch_zip();
        zip->bytes[START + damaged * BLOCK + 4] ^= 1;
        shared_blob *entry = open_entry(&zip->base, "a", false);
        for (size_t block = 0; block <= SIZE / BLOCK; block++) {
            char byte;
            if (block == damaged)
                assert_fails(blob_read(entry, block * BLOCK, &byte, 1, &error), SHEAF_ERROR_DAMAGED, "a in a.zip");
            else
                assert_part(entry, zip->bytes + START, block * BLOCK, 5);
        }
        assert_fails(blob_verify(entry, &error), SHEAF_ERROR_DAMAGED, "checksum");
        assert_int_equal(assert_as_it_is(entry, zip->bytes + START), SIZE);
        blob_unref(entry);
    }
}

TEST(without_a_fitting_field_an_entry_is_checked_whole)
{
    static const char *const ways[] = {
        "i.extra = b''", "i.extra = i.extra[:9] + bytes([i.extra[9] ^ 1]) + i.extra[10:]",
        "data = data[::-1]", /* and the field is kept */
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        write_zip(add_stored);
        python(format("with zipfile.ZipFile('a.zip') as z: i = z.getinfo('a'); data = z.read(i)\n"
                      "assert i.extra[:2] == b'Sh'; %s; open('expected', 'wb').write(data)\n"
                      "with zipfile.ZipFile('a.zip', 'w') as z: z.writestr(i, data)",
                      ways[i]));
        watched_zip *zip = watch_zip();
        shared_blob *entry = open_entry(&zip->base, "a", false);
        zip->bytes_read = 0;
        assert_part(entry, read_file("expected", NULL), BLOCK, PART);
        assert_part(entry, read_file("expected", NULL), 9 * BLOCK, PART);
        assert_int_equal(zip->bytes_read, START + SIZE + PART);
        blob_unref(entry);

        zip = watch_zip();
        zip->bytes[SIZE] ^= 1;
        entry = open_entry(&zip->base, "a", false);
        assert_part_fails(entry, 0, SHEAF_ERROR_DAMAGED, "checksum");
        blob_unref(entry);
    }
}

TEST(an_entry_with_a_broken_header_opens_and_keeps_its_bytes)
{
    static const struct {
        bool in_directory;
        uint8_t offset, size;
        char byte;
        const char *words;
    } cases[] = {
        {false, 0, START, 0, "header disagrees"},       {false, 0, START, -1, "header disagrees"},
        {false, 2, 1, 'x', "header disagrees"},         {false, 26, 1, 9, "header disagrees"},
        {false, START - 1, 1, 'x', "header disagrees"}, {false, 28, 1, 2, "checksum"},
        {true, 23, 1, 'x', "outside the file"},         {true, 27, 1, 'x', "two sizes"},
    };
    const char *bytes = content();
    write_zip(add_stored);
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        bool detach = i % 2;
        watched_zip *zip = watch_zip();
        char *header = cases[i / 2].in_directory ? memmem(zip->bytes, zip->base.size, "PK\1\2", 4) : zip->bytes;
        memset(header + cases[i / 2].offset, cases[i / 2].byte, cases[i / 2].size);
        shared_blob *other = open_entry(blob_ref(&zip->base), "b", detach);
        shared_blob *entry = open_entry(blob_ref(&zip->base), "a", detach);
        assert_part(other, "other", 0, 5);
        assert_part_fails(entry, 0, SHEAF_ERROR_DAMAGED, cases[i / 2].words);
        bool was_copied_from_the_wrong_place = detach && cases[i / 2].offset == 28;
        assert_int_equal(assert_as_it_is(entry, was_copied_from_the_wrong_place ? zip->bytes + START + 2 : bytes),
                         SIZE);
        blob_unref(entry);
        blob_unref(other);
        blob_unref(&zip->base);
    }
}

TEST(a_damaged_deflated_entry_gives_as_much_as_inflates)
{
    write_zip(add_deflated);
    must_run("unzip -tq a.zip && 7z t a.zip && jar t <a.zip");
    watched_zip *zip = watch_zip();
    memory_arena arena = {0};
    zip_entry_info info = find_entry(&zip->base, &arena, "a");
    assert_true(info.method == ZIP_DEFLATED && info.stored_size < SIZE * 2 / 3);
    info.stored_size /= 2;
    shared_blob *entry = zip_entry_open(&zip->base, &info, false, "a.zip", NULL);
    assert_part_fails(entry, 0, SHEAF_ERROR_DAMAGED, "shorter than it says");
    size_t size = assert_as_it_is(entry, content());
    assert_true(size > SIZE / 3 && size < SIZE);
    blob_unref(entry);

    zip->bytes[START] = -1;
    entry = open_entry(&zip->base, "a", false);
    assert_part_fails(entry, 0, SHEAF_ERROR_DAMAGED, "cannot be inflated");
    assert_int_equal(assert_as_it_is(entry, ""), 0);
    blob_unref(entry);
    arena_free(&arena);
}

TEST(a_read_error_and_a_change_are_not_damage)
{
    sheaf_error *error = NULL;
    for (int i = 0; i < 2; i++) {
        write_zip(i ? add_deflated : add_stored);
        watched_zip *zip = watch_zip();
        shared_blob *entry = open_entry(&zip->base, "a", false);
        zip->is_failing = true;
        assert_part_fails(entry, 0, SHEAF_ERROR_SYSTEM, "Input/output error");
        assert_fails(blob_as_it_is(entry, &error), SHEAF_ERROR_SYSTEM, "Input/output error");
        zip->is_failing = false;
        assert_part(entry, content(), 0, PART);
        blob_unref(entry);
    }
    write_zip(add_stored);
    shared_blob *read = open_entry(open_file(), "a", false), *unread = open_entry(open_file(), "a", false);
    must_run("touch -d yesterday a.zip");
    assert_part(read, content(), 0, PART);
    must_run("head -c 999 /dev/zero | dd of=a.zip conv=notrunc && touch -d tomorrow a.zip");
    assert_part_fails(read, 0, SHEAF_ERROR_CHANGED, "written into");
    assert_part_fails(unread, BLOCK, SHEAF_ERROR_CHANGED, "written into");
    assert_fails(blob_verify(read, &error), SHEAF_ERROR_CHANGED, "written into");
    blob_unref(read);
    blob_unref(unread);
}

TEST(stored_and_deflated_entries_can_be_mapped)
{
    sheaf_error *error = NULL;
    for (int i = 0; i < 4; i++) {
        write_zip(i & 1 ? add_deflated : add_stored);
        shared_blob *entry = open_entry(open_file(), "a", i & 2);
        blob_mapping mapping;
        assert_ok(blob_map(entry, 7, SIZE - 7, &mapping, &error));
        assert_memory_equal(mapping.bytes, content() + 7, SIZE - 7);
        blob_unmap(&mapping);
        blob_unref(entry);
    }
}

/* Zeros, and then "end". */
static bool stream_huge(shared_blob *self, sink *out, sheaf_error **error)
{
    (void)self;
    for (uint64_t done = 0; done < PAST_4_GIB; done += sizeof zeros)
        if (!out->write(out, zeros, sizeof zeros, error))
            return false;
    return out->write(out, "end", 3, error);
}

static void add_huge(zip_writer *writer)
{
    static const blob_operations operations = {.stream_all = stream_huge};
    shared_blob huge = {.operations = &operations, .size = PAST_4_GIB + 3};
    sheaf_error *error = NULL;
    sink *out = zip_writer_start(writer, "unforeseen", false, &error);
    assert_ok(out && blob_stream(&huge, out, &error));
    assert_ok(zip_writer_add(writer, "foreseen", S_IFREG | 0644, &huge, NULL, &error));
    add_bytes(writer, "last", false, "small", 5);
}

TEST(entries_pass_4_gib_whether_or_not_that_was_foreseen)
{
    sheaf_error *error = NULL;
    write_zip(add_huge);
    for (int i = 0; i < 2; i++) {
        shared_blob *entry = open_entry(open_file(), i ? "foreseen" : "unforeseen", false);
        char part[5];
        assert_int_equal(blob_size(entry), PAST_4_GIB + 3);
        assert_ok(blob_read(entry, PAST_4_GIB / 3, part, sizeof part, &error));
        assert_ok(blob_read(entry, PAST_4_GIB - 2, part, sizeof part, &error));
        assert_memory_equal(part, "\0\0end", sizeof part);
        blob_unref(entry);
    }
    assert_string_equal(must_run("unzip -p a.zip last && 7z x -so a.zip last"), "smallsmall");
    /* For each: its size, the sizes of its fields in both headers, and whether a long descriptor follows. */
    assert_string_equal(python("f = open('a.zip', 'rb')\n"
                               "for i in zipfile.ZipFile(f).infolist():\n"
                               "    f.seek(i.header_offset + 26); n, m = struct.unpack('<HH', f.read(4))\n"
                               "    f.seek(n + m + i.compress_size, 1)\n"
                               "    long = struct.pack('<4sIQQ', b'PK\\7\\10', i.CRC, i.compress_size, i.file_size)\n"
                               "    print(i.file_size, m, len(i.extra), f.read(24) == long)"),
                        "4295229443 0 16413 True\n4295229443 20 16421 True\n5 0 12 False\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_part_costs_the_blocks_that_it_touches_and_each_once),
        SCRATCH_TEST(damage_spoils_its_own_block),
        SCRATCH_TEST(without_a_fitting_field_an_entry_is_checked_whole),
        SCRATCH_TEST(an_entry_with_a_broken_header_opens_and_keeps_its_bytes),
        SCRATCH_TEST(a_damaged_deflated_entry_gives_as_much_as_inflates),
        SCRATCH_TEST(a_read_error_and_a_change_are_not_damage),
        SCRATCH_TEST(stored_and_deflated_entries_can_be_mapped),
        SCRATCH_TEST(entries_pass_4_gib_whether_or_not_that_was_foreseen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
