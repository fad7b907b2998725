/* The records as bytes: the layout that docs/abi.md promises, and bytes that no compiler wrote. */
#include "tests/catalog/fixtures.h"

#include <stddef.h>

#define MEMBER(kind, member)                                                                                   \
    {                                                                                                          \
#kind, #member, offsetof(sheaf_##kind##_record, member), sizeof(((sheaf_##kind##_record *)0)->member), \
            sizeof(sheaf_##kind##_record)                                                                      \
    }

static const struct {
    const char *kind, *member;
    size_t offset, size, record_size;
} members[] = {
    MEMBER(module, name),      MEMBER(module, version),   MEMBER(module, vendor),      MEMBER(module, url),
    MEMBER(module, principal), MEMBER(module, was),       MEMBER(module, compatible),  MEMBER(module, title),
    MEMBER(module, will_load), MEMBER(module, did_load),  MEMBER(module, will_unload), MEMBER(module, run),
    MEMBER(module, guard),     MEMBER(module, revision),  MEMBER(shared, name),        MEMBER(shared, size),
    MEMBER(shared, alignment), MEMBER(shared, from),      MEMBER(shared, layout),      MEMBER(class, name),
    MEMBER(class, size),       MEMBER(class, alignment),  MEMBER(class, super),        MEMBER(class, version),
    MEMBER(class, was),        MEMBER(class, title),      MEMBER(class, tags),         MEMBER(class, dropped),
    MEMBER(class, abstract),   MEMBER(class, transient),  MEMBER(class, init),         MEMBER(class, migrate),
    MEMBER(class, did_open),   MEMBER(class, will_save),  MEMBER(class, finalize),     MEMBER(class, construct),
    MEMBER(class, destruct),   MEMBER(class, guard),      MEMBER(struct, name),        MEMBER(struct, size),
    MEMBER(struct, alignment), MEMBER(struct, dropped),   MEMBER(field, owner),        MEMBER(field, name),
    MEMBER(field, target),     MEMBER(field, offset),     MEMBER(field, size),         MEMBER(field, type),
    MEMBER(field, form),       MEMBER(field, was),        MEMBER(field, weak),         MEMBER(protocol, owner),
    MEMBER(protocol, name),    MEMBER(protocol, size),    MEMBER(protocol, table),     MEMBER(export, name),
    MEMBER(export, size),      MEMBER(export, version),   MEMBER(export, compatible),  MEMBER(export, table),
    MEMBER(import, name),      MEMBER(import, size),      MEMBER(import, from),        MEMBER(import, version),
    MEMBER(import, exact),     MEMBER(import, optional),  MEMBER(import, pointer),     MEMBER(class, reads),
    MEMBER(class, joined),     MEMBER(field, title),      MEMBER(field, description),  MEMBER(field, unit),
    MEMBER(field, min),        MEMBER(field, max),        MEMBER(field, initial),      MEMBER(field, initial_text),
    MEMBER(field, hidden),     MEMBER(field, read_only),  MEMBER(field, owns),         MEMBER(field, positional),
    MEMBER(field, numbers),    MEMBER(member, owner),     MEMBER(member, offset),      MEMBER(member, extents),
    MEMBER(member, is_text),   MEMBER(member, order),     MEMBER(tag, owner),          MEMBER(tag, name),
    MEMBER(tag, offset),       MEMBER(enum, name),        MEMBER(enum, tail),          MEMBER(enum, count),
    MEMBER(enum, is_flags),    MEMBER(enumerator, owner), MEMBER(enumerator, tail),    MEMBER(enumerator, value),
    MEMBER(enumerator, was),   MEMBER(enumerator, title),
};

TEST(the_manual_has_every_offset)
{
    if (sizeof(void *) != 8)
        skip();
    const char *page = read_file(SOURCE_DIR "/docs/abi.md", NULL);
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        const char *section = strstr(page, format("### `sheaf_%s_record`", members[i].kind));
        assert_non_null(section);
        section = format("%.*s", (int)strcspn(section + 3, "#") + 3, section);
        assert_contains(section, format("| %zu | %zu | `%s` |", members[i].offset, members[i].size, members[i].member));
        assert_contains(section, format(". %zu bytes.", members[i].record_size));
    }
    assert_contains(
        page, format("| %zu | 4 | `size` | of this struct: %zu |", offsetof(sheaf_entry, size), sizeof(sheaf_entry)));
    assert_contains(page, format("| %zu | 16 | `records`", offsetof(sheaf_entry, records)));
    assert_contains(page, format("| %zu | 16 | `linked`", offsetof(sheaf_entry, linked)));
    assert_contains(page, format("| %zu | 8 | `owner` | null", offsetof(sheaf_entry, owner)));
}

typedef struct sample {
    sheaf_module_record module;
    uint64_t gap;
    sheaf_class_record cls;
    sheaf_field_record field;
} sample;

#define HEADER(kind, Record) .record = {SHEAF_RECORD_MAGIC, kind, sizeof(Record)}

static sample sound(void)
{
    return (sample){
        .module = {HEADER(SHEAF_RECORD_MODULE, sheaf_module_record), .name = "M", .version = "1.0.0", .vendor = "v"},
        .cls = {HEADER(SHEAF_RECORD_CLASS, sheaf_class_record), .name = "T", .size = 8, .alignment = 4},
        .field = {HEADER(SHEAF_RECORD_FIELD, sheaf_field_record), .owner = "T", .name = "a", .size = 4,
                  .type = SHEAF_TYPE_INT32}};
}

static const char *listing_of(const void *records, size_t size)
{
    write_file("m/M.module/" SHEAF_PACKAGE_CLASS_LIST, records, size);
    return files_found(search_in("m"));
}

#define assert_fault(change, words)                               \
    do {                                                          \
        sample bytes = sound();                                   \
        bytes.change;                                             \
        assert_contains(listing_of(&bytes, sizeof bytes), words); \
    } while (0)

TEST(impossible_records_are_faults)
{
    assert_fault(field.offset = 8, "T.a lies outside its struct");
    assert_fault(field.offset = UINT32_MAX - 3, "T.a lies outside its struct");
    assert_fault(field.type = 99, "a size or a type that no field can have");
    assert_fault(field.size = 8, "a size or a type that no field can have");
    assert_fault(cls.alignment = 3, "impossible size or alignment");
    assert_fault(cls.size = 1U << 31, "more than 1 GiB");
    assert_fault(cls.record.kind = SHEAF_RECORD_MODULE, "more than one SHEAF_MODULE");
    assert_fault(cls.record.size = 4, "records are damaged");
    assert_fault(field.record.size = 4000, "records are damaged");
    assert_fault(gap = 1, "records are damaged");
}

TEST(older_and_newer_records_are_read)
{
    sample bytes = sound();
    bytes.field.record.size = offsetof(sheaf_field_record, was);
    assert_string_equal(listing_of(&bytes, sizeof bytes), "m/M.module");
    bytes.field.record.kind = 200;
    bytes.field.offset = 999;
    assert_string_equal(listing_of(&bytes, sizeof bytes), "m/M.module");
}

TEST(any_bytes_give_a_description_or_a_fault)
{
    install("M.so", "example.org/M 1.0.0",
            PART A_PART(
                A, ) "typedef struct P { float x[2]; A *a; } P; SHEAF_STRUCT(P); SHEAF_FIELD(P, x); SHEAF_REF(P, a, A);"
                     "typedef struct B { A a; P p; SHEAF_ARRAY(P) ps; } B; SHEAF_CLASS(B, .super = \"A\");"
                     "SHEAF_VALUE(B, p, P); SHEAF_VALUES(B, ps, P); static const P *p; SHEAF_IMPORT(P, p, .optional = "
                     "true);");
    sheaf_error *error = NULL;
    size_t size, sound_count = 0, rounds = 600;
    uint8_t *records = sheaf_class_list_read("M.so", &size, &error), *copy = malloc(size);
    assert_ok(records && copy);
    uint64_t seed = 1;
    for (size_t round = 0; round < rounds; round++) {
        memcpy(copy, records, size);
        for (size_t changes = 1 + round % 3; changes > 0;) {
            size_t at = next_random(&seed) % size;
            if (records[at] || next_random(&seed) % 64 == 0) {
                copy[at] = (uint8_t)(next_random(&seed) >> (round % 2 ? 56 : 61));
                changes--;
            }
        }
        sound_count += !strchr(listing_of(copy, round % 10 ? size : next_random(&seed) % size), '(');
        sheaf_catalog *catalog = catalog_in("m");
        findings_text(sheaf_catalog_conflicts(catalog, NULL));
        sheaf_catalog_unref(catalog);
    }
    assert_true(sound_count > 0 && sound_count < rounds);
    free(records);
    free(copy);
    assert_fails(sheaf_class_list_read("/bin/sh", &size, &error), SHEAF_ERROR_FOREIGN, "no SHEAF_MODULE");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_manual_has_every_offset),
        SCRATCH_TEST(impossible_records_are_faults),
        SCRATCH_TEST(older_and_newer_records_are_read),
        SCRATCH_TEST(any_bytes_give_a_description_or_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
