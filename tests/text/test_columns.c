/* Values in objects.bin that their fields cannot hold, under checksums that are right. */
#include "tests/text/fixture.h"

#include <libdeflate.h>
#include <xxhash.h>

enum {
    FIRST_FRAME = 8, /* after the magic */
    FRAME_HEADER = 12
};

static void save_one_field(const char *type, const char *value)
{
    write_text("one.xml", format("<sheaf format='2' root='1'><shape label='C'><class name='C' version='1'>"
                                 "<module name='M' vendor='v' version='1'/><field name='f' type='%s'/></class></shape>"
                                 "<object id='1' shape='C'><f>%s</f></object></sheaf>",
                                 type, value));
    must_run("rm -rf folder");
    save(open_path("one.xml", SHEAF_OPEN_NO_MODULES), "folder", SHEAF_SAVE_FOLDER | SHEAF_SAVE_UNCOMPRESSED);
}

/* Gives the first part's frames the CRCs of their content, and its foot and the trailer the checksums that follow. */
static void mend_checksums(char *file, size_t size)
{
    char *at = file + FIRST_FRAME;
    uint32_t header[3], checksum = 0;
    for (; memcmp(at,
                  "\xF5"
                  "End",
                  4) != 0;
         at += FRAME_HEADER + header[0]) {
        memcpy(header, at, sizeof header);
        header[2] = libdeflate_crc32(libdeflate_crc32(0, header, 8), at + FRAME_HEADER, header[0]);
        memcpy(at, header, sizeof header);
        checksum = libdeflate_crc32(checksum, &header[2], 4);
    }
    size_t foot_size = 8;
    for (int varints = 0; varints < 7; foot_size++)
        varints += !(at[foot_size] & 0x80);
    checksum = libdeflate_crc32(checksum, at, foot_size);
    uint64_t rows_size, fingerprint;
    memcpy(&rows_size, file + size - 24, 8);
    char *trailer = file + size - 24 - rows_size;
    memcpy(memmem(trailer, rows_size, at + foot_size, 4), &checksum, 4);
    memcpy(at + foot_size, &checksum, 4);
    fingerprint = XXH3_64bits(trailer, rows_size + 16);
    memcpy(file + size - 8, &fingerprint, 8);
}

/* `at` counts in the content of the first part, after the one byte of its id. The bytes lie in one frame. */
static void overwrite(size_t at, const void *bytes, size_t count)
{
    size_t size;
    char *file = (char *)read_file("folder/objects.bin", &size), *frame = file + FIRST_FRAME;
    uint32_t stored_size;
    at++;
    for (memcpy(&stored_size, frame, 4); at >= stored_size; memcpy(&stored_size, frame, 4)) {
        at -= stored_size;
        frame += FRAME_HEADER + stored_size;
    }
    memcpy(frame + FRAME_HEADER + at, bytes, count);
    mend_checksums(file, size);
    write_file("folder/objects.bin", file, size);
}

static void assert_reads_as(const char *value)
{
    assert_contains(text_of(open_path("folder", SHEAF_OPEN_NO_MODULES)), format("<f>%s</f>", value));
}

static void assert_damaged(const char *words)
{
    sheaf_error *error = NULL;
    assert_fails(sheaf_doc_open(runtime, "folder", NULL, SHEAF_OPEN_NO_MODULES, &error), SHEAF_ERROR_DAMAGED, words);
}

TEST(an_integer_outside_its_type_is_damage)
{
    static const struct {
        const char *name;
        long long least, most;
    } types[] = {{"int8", INT8_MIN, INT8_MAX}, {"int16", INT16_MIN, INT16_MAX}, {"int32", INT32_MIN, INT32_MAX},
                 {"uint8", 0, UINT8_MAX},      {"uint16", 0, UINT16_MAX},       {"uint32", 0, UINT32_MAX}};
    EACH_CASE (type, types) {
        save_one_field(type->name, "0");
        const long long values[] = {type->least, type->most, type->least - 1, type->most + 1, INT64_MIN};
        EACH_CASE (value, values) {
            overwrite(0, value, sizeof *value);
            if (value < values + 2)
                assert_reads_as(format("%lld", *value));
            else
                assert_damaged(format("C.f has a value that is out of range for %s", type->name));
        }
    }
}

TEST(any_bool_but_zero_is_true)
{
    save_one_field("bool", "false");
    overwrite(0, &(int64_t){256}, sizeof(int64_t));
    assert_reads_as("true");
}

TEST(a_nul_in_a_string_is_damage_in_any_frame)
{
    static const size_t lengths[] = {1, 5, 400000};
    EACH_CASE (length, lengths) {
        save_one_field("string", repeated("x", *length));
        overwrite(9 + *length - 1, "y", 1);
        assert_reads_as(format("%sy", repeated("x", *length - 1)));
        overwrite(9 + *length - 1, "", 1);
        assert_damaged("a string has a NUL in it");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEXT_TEST(an_integer_outside_its_type_is_damage),
        TEXT_TEST(any_bool_but_zero_is_true),
        TEXT_TEST(a_nul_in_a_string_is_damage_in_any_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
