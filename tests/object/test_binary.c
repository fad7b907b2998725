/* objects.bin and its manifest, where they disagree or pass a limit. A folder has no checksums of its own. */
#include "tests/object/workshop.h"

#include <stdlib.h>
#include <string.h>

static void save_folder(void)
{
    add_part("Part", "first")->next = add_part("Part", "second");
    assert_ok(sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_FOLDER | SHEAF_SAVE_NO_SYNC, &error));
}

TEST(each_changed_bit_and_each_cut_is_damage)
{
    save_folder();
    size_t size;
    char *bytes = (char *)read_file("engine.doc/objects.bin", &size);
    for (size_t bit = 0; bit < size * 8; bit++) {
        bytes[bit / 8] = (char)(bytes[bit / 8] ^ 1 << bit % 8);
        write_file("engine.doc/objects.bin", bytes, size);
        bytes[bit / 8] = (char)(bytes[bit / 8] ^ 1 << bit % 8);
        assert_fails(sheaf_doc_open(runtime, "engine.doc", NULL, 0, &error), SHEAF_ERROR_DAMAGED, "objects.bin");
    }
    for (size_t length = 0; length < size; length++) {
        write_file("engine.doc/objects.bin", bytes, length);
        assert_fails(sheaf_doc_open(runtime, "engine.doc", NULL, 0, &error), SHEAF_ERROR_DAMAGED, "objects.bin");
    }
}

TEST(finalize_never_sees_a_list_that_was_read_in_part)
{
    install("Labels", SOURCE(
        typedef struct Label { Part part; SHEAF_ARRAY(const char *) lines; } Label;
        static void finalize(void *self) {
            const Label *label = self;
            if (label->lines.count > 0 && strcmp(label->lines.items[label->lines.count - 1], "last") != 0)
                abort();
        }
        SHEAF_CLASS(Label, .super = "Part", .finalize = finalize); SHEAF_LIST(Label, lines);));
    Part *label = add_part("Label", NULL);
    assert_ok(sheaf_set_count(label, "lines", 2, &error));
    set(label, "lines[0]", sheaf_string(format("%*s", 1 << 20, "middle")));
    set(label, "lines[1]", sheaf_string("last"));
    assert_ok(sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_FOLDER | SHEAF_SAVE_UNCOMPRESSED, &error));
    must_run("sed -i s/middle/muddle/ engine.doc/objects.bin");
    assert_fails(reopen(0), SHEAF_ERROR_DAMAGED,
                 "checksum is wrong, where it stores object 2 of class Label; `sheaf recover`");
}

TEST(damage_to_a_spare_copy_says_that_no_object_is_concerned)
{
    add_part("Part", NULL);
    assert_ok(sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_FOLDER | SHEAF_SAVE_UNCOMPRESSED, &error));
    must_run("sed -i s/vendor=/vandor=/ engine.doc/objects.bin");
    assert_fails(reopen(0), SHEAF_ERROR_DAMAGED, "where it stores spare copies and no object; `sheaf recover`");
}

TEST(a_manifest_of_another_save_is_damage)
{
    static const char *const edits[] = {"s/double/int64/", "s/count=\"2\"/count=\"90000000\"/",
                                        "s/\"extra\"/\"extrb\"/", "s/\"1\\.0\\.0\"/\"1.0.1\"/",
                                        "s/format=\"2\"/format=\"1\"/"};
    save_folder();
    must_run("cp engine.doc/manifest.xml good");
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        must_run("sed '%s' good >engine.doc/manifest.xml; ! cmp good engine.doc/manifest.xml", edits[i]);
        assert_fails(reopen(SHEAF_OPEN_NO_MODULES), SHEAF_ERROR_DAMAGED, "from different saves");
    }
}

TEST(a_manifest_that_was_only_respelt_opens)
{
    static const char *const commands[] = {"sed 's/$/\\r/'",   "sed '1s/^/\\xef\\xbb\\xbf/'", "sed 's/  /\\t/g'",
                                           "xmllint --c14n -", "xmllint --encode UTF-16 -",   "sed '$s/$/<!-- x -->/'"};
    save_folder();
    must_run("cp engine.doc/manifest.xml good");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        must_run("%s <good >engine.doc/manifest.xml && ! cmp good engine.doc/manifest.xml", commands[i]);
        assert_ok(reopen(0));
    }
}

TEST(a_part_of_another_save_is_damage_and_its_objects_are_named)
{
    save_folder();
    part_at(0)->name = "FIRST";
    assert_ok(sheaf_doc_save(doc, "other.doc", SHEAF_SAVE_FOLDER, &error));
    size_t size;
    const char *other = read_file("other.doc/objects.bin", &size);
    char *bytes = (char *)read_file("engine.doc/objects.bin", NULL);
    const char *copy = memmem(other, size, "FIRST", 5);
    copy =
        memmem(copy, size - (size_t)(copy - other), "<?xml", 5); /* of the manifest, which is too short to compress */
    memcpy(bytes, other, (size_t)(copy - other) - 12);
    write_file("engine.doc/objects.bin", bytes, size);
    assert_fails(reopen(0), SHEAF_ERROR_DAMAGED,
                 "a part is from another save, where it stores the 2 objects of class Part with ids from 2 to 3; "
                 "`sheaf recover`");
}

/* Only in format 1 can the manifest say other than what was saved. */
TEST(a_stored_reference_is_checked_against_its_class)
{
    must_run("cp -r '" SOURCE_DIR "/tests/golden/format-1/folder' engine.doc && chmod -R u+w engine.doc");
    must_run("sed -i 's/ target=\"[^\"]*\"/ target=\"Other\"/' engine.doc/manifest.xml");
    assert_fails(sheaf_doc_open(runtime, "engine.doc", NULL, SHEAF_OPEN_NO_MODULES, &error), SHEAF_ERROR_DAMAGED,
                 "must refer to class Other, and refers to an object of class");
    must_run("sed -i 's/double/int64/' engine.doc/manifest.xml");
    assert_fails(sheaf_doc_open(runtime, "engine.doc", NULL, SHEAF_OPEN_NO_MODULES, &error), SHEAF_ERROR_DAMAGED,
                 "describes other objects");
}

static sheaf_doc *open_under(sheaf_limits limits)
{
    sheaf_runtime *limited = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .limits = limits}, &error);
    assert_ok(limited);
    sheaf_doc *opened = sheaf_doc_open(limited, "engine.doc", NULL, 0, &error);
    sheaf_runtime_unref(limited);
    return opened;
}

TEST(limits_hold_for_opening_and_for_saving)
{
    add_part("Part", format("%*s", 1 << 20, "compresses well"));
    save();
    assert_fails(open_under((sheaf_limits){.objects = 1}), SHEAF_ERROR_LIMIT, "objects");
    assert_fails(open_under((sheaf_limits){.memory = 1 << 20}), SHEAF_ERROR_LIMIT, "limits.memory");
    assert_fails(open_under((sheaf_limits){.manifest = 100}), SHEAF_ERROR_LIMIT, "manifest");
    sheaf_doc_close(doc);
    assert_ok(doc = open_under((sheaf_limits){.objects = 2, .memory = 2 << 20}));
    part_at(0)->name = sheaf_strdup(doc, format("%*s", 2 << 20, "longer"));
    assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_LIMIT, "raise `limits.memory`");
    add_part("Part", NULL);
    assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_LIMIT, "raise `limits.objects`");
}

TEST(a_document_goes_to_and_from_memory)
{
    add_part("Part", "in memory");
    size_t size;
    assert_fails(sheaf_doc_save_memory(doc, &size, SHEAF_SAVE_FOLDER, &error), SHEAF_ERROR_USAGE, "to a path");
    assert_fails(sheaf_doc_save(doc, "a", SHEAF_SAVE_ZIP | SHEAF_SAVE_TEXT, &error), SHEAF_ERROR_USAGE,
                 "does not go with");
    for (unsigned form = SHEAF_SAVE_ZIP; form <= SHEAF_SAVE_TEXT; form++) {
        void *bytes = sheaf_doc_save_memory(doc, &size, form, &error);
        sheaf_manifest *manifest = sheaf_manifest_read_memory(runtime, bytes, size, &error);
        assert_ok(manifest);
        assert_true(sheaf_manifest_form(manifest) == form && sheaf_manifest_format(manifest) == 2);
        assert_true(sheaf_manifest_shape_count(manifest) == 2 && sheaf_manifest_object_count(manifest, 1) == 1);
        assert_string_equal(sheaf_shape_name(sheaf_manifest_shape(manifest, 1)), "Part");
        sheaf_manifest_free(manifest);
        sheaf_doc_close(doc);
        assert_ok(doc = sheaf_doc_open_memory(runtime, bytes, size, "Engine", 0, &error));
        free(bytes);
        assert_string_equal(part_at(0)->name, "in memory");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(each_changed_bit_and_each_cut_is_damage),
        WORKSHOP_TEST(finalize_never_sees_a_list_that_was_read_in_part),
        WORKSHOP_TEST(damage_to_a_spare_copy_says_that_no_object_is_concerned),
        WORKSHOP_TEST(a_manifest_of_another_save_is_damage),
        WORKSHOP_TEST(a_manifest_that_was_only_respelt_opens),
        WORKSHOP_TEST(a_part_of_another_save_is_damage_and_its_objects_are_named),
        WORKSHOP_TEST(a_stored_reference_is_checked_against_its_class),
        WORKSHOP_TEST(limits_hold_for_opening_and_for_saving),
        WORKSHOP_TEST(a_document_goes_to_and_from_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
