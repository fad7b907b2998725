/* `sheaf recover` on zips and folders with attachments and other tools' files. */
#include "tests/recovery/model.h"

#define GOLDEN SOURCE_DIR "/tests/golden/format-1"

static const model small = {.count = 30, .classes = 3};

/* Makes the folder "sound", and "sound.zip". */
static void save_with_files(void)
{
    sheaf_doc *doc = model_build(&small);
    Shelf *root = sheaf_doc_root(doc);
    must_run("seq 60000 >take.txt");
    for (int i = 0; i < 2; i++)
        assert_ok(SHEAF_APPEND(doc, root->items, sheaf_attach_file(doc, "take.txt", "take.txt", &error)));
    assert_ok(SHEAF_APPEND(doc, root->items, sheaf_attach_memory(doc, "note", "a short note", 12, &error)));
    assert_ok(sheaf_preview_set_text(sheaf_doc_preview(doc, &error), SHEAF_PREVIEW_TITLE, "Shelf", &error));
    save_and_close(doc, "sound", SHEAF_SAVE_FOLDER);
    must_run("echo 'by another tool' >sound/other.txt && sheaf convert sound sound.zip");
}

static const char *recover(int status, const char *path)
{
    outcome result = run("rm -rf out && sheaf recover %s -o out/", path);
    if (result.status != status)
        fail_msg("the status is %d: %s", result.status, result.output);
    return result.output;
}

static void zero_in_zip(const char *mark, int shift, size_t length)
{
    size_t size;
    char *bytes = (char *)read_file("sound.zip", &size);
    memset(bytes + offset_of(bytes, size, 0, mark) + shift, 0, length);
    write_file("doc", bytes, size);
}

TEST(a_sound_document_recovers_to_itself)
{
    static const char *const forms[] = {"zip", "folder", "text", "text-folder"};
    save_with_files();
    EACH_OF(form, forms)
    must_run("rm -rf a b; sheaf convert sound a --to %s && sheaf recover a -o b --to %s && diff -r a b", *form, *form);
    assert_contains(must_run("sheaf recover - -o c --json <sound.zip"), "\"ok\": true");
}

TEST(damage_that_costs_nothing_has_the_status_0)
{
    static const char *const commands[] = {
        "head -c -10 sound.zip >doc",
        "tail -c +300 sound.zip >doc",
        "{ head -c 500 /dev/zero; tail -c +501 sound.zip; } >doc",
        "sed 's/$/\\r/' sound.zip >doc",
        "zip -qr doc.zip sound && head -c -30 doc.zip >doc",
        "zip -qr - sound | head -c -30 >doc",
        "cp -r sound doc && rm doc/manifest.xml",
        "cp -r sound doc && rm doc/mimetype",
        "cp -r sound doc && echo junk >doc/mimetype && rm doc/manifest.xml",
        "cp -r sound doc && sed -i s/serial/cereal/ doc/manifest.xml",
        "cp -r sound doc && sed -i 's/format=.2./format=\"3\"/' doc/manifest.xml",
        "cp -r sound doc && sed -i 's/count=./&400000000/' doc/manifest.xml",
        "sed 's/objects.bin/objects.bim/; t done; b; :done; n; b done' sound.zip >doc",
        "cp -r sound doc && sed -i 's/$/\\r/' doc/manifest.xml && truncate -s -300 doc/objects.bin",
    };
    save_with_files();
    EACH_OF(command, commands)
    {
        print_message("%s\n", *command);
        must_run("rm -rf doc doc.zip; %s", *command);
        assert_contains(recover(0, "doc"), "Nothing is lost");
        must_run("diff -r sound out");
    }
}

TEST(a_destroyed_header_costs_nothing)
{
    static const char *const names[] = {"objects.bin", "attachments/32", "other.txt"};
    save_with_files();
    EACH_OF(name, names)
    {
        zero_in_zip(*name, -30, 35);
        recover(0, "doc");
        must_run("diff -r sound out");
    }
}

TEST(a_merge_that_left_one_side_of_the_objects_is_a_loss)
{
    save_with_files();
    must_run(
        "cp -r sound doc && sed -i '/serial/{s/.*/<<<<<<< ours\\n&\\n=======\\n>>>>>>> theirs/}' doc/manifest.xml");
    assert_contains(recover(1, "doc"), "conflict from a merge");
    must_run("diff -r sound out");
}

TEST(a_file_that_gives_way_to_another_is_listed)
{
    static const char *const names[][2] = {{"other.txt", "otter.txt"}, {"objects.bin", "objects.bim"}};
    save_with_files();
    EACH_OF(name, names)
    {
        must_run("cp sound.zip doc.zip && seq 9 >%s && zip -q doc.zip %s && sed s/%s/%s/g doc.zip >doc", (*name)[1],
                 (*name)[1], (*name)[1], (*name)[0]);
        assert_contains(recover(1, "doc"), format("two different files named %s", (*name)[0]));
        must_run("diff -r sound out");
    }
    must_run("sheaf convert sound text --to text-folder && cp sound/objects.bin text && zip -qr both.zip text");
    assert_contains(recover(1, "both.zip"), "both document.xml and objects.bin");
}

TEST(a_media_type_tells_that_the_preview_is_lost)
{
    save_with_files();
    must_run("cp -r sound doc && printf application/x-shelf >doc/mimetype && rm doc/sheaf-preview.xml && zip -qr "
             "doc.zip doc");
    assert_contains(recover(1, "doc"), "application/x-shelf");
    assert_contains(recover(1, "doc.zip"), "application/x-shelf");
}

TEST(a_mistake_in_a_checksum_does_not_cost_the_bytes)
{
    save_with_files();
    must_run("sheaf convert sound doc --to text-folder && sed -i 's/hash=\"./hash=\"x/' doc/document.xml");
    recover(1, "doc");
    must_run("diff -r sound out");
}

TEST(a_directory_that_claims_a_password_is_only_damaged)
{
    save_with_files();
    size_t size;
    char *bytes = (char *)read_file("sound.zip", &size);
    bytes[offset_of(bytes, size, 0, "PK\1\2") + 8] |= 1;
    write_file("doc", bytes, size);
    recover(0, "doc");
    must_run("diff -r sound out && zip -qr -P secret locked.zip sound");
    assert_contains(recover(3, "locked.zip"), "with a password");
}

TEST(a_damaged_attachment_is_absent_until_its_bytes_are_back)
{
    save_with_files();
    zero_in_zip("a short note", 2, 3);
    must_run("cp -r sound folder && echo 'a short nose' >folder/attachments/34-note");
    static const char *const paths[] = {"doc", "folder"};
    EACH_OF(path, paths)
    {
        assert_contains(recover(1, *path), "attachment #34 \"note\" are missing, or not those");
        must_run("test ! -e out/attachments/34-note && cmp take.txt out/attachments/33-take.txt");
        must_run(
            "! sheaf check --deep out && cp sound/attachments/34-note out/attachments && sheaf convert out again/ && "
            "diff -r sound again");
    }
}

TEST(all_attachments_that_share_a_damaged_entry_are_listed)
{
    save_with_files();
    zero_in_zip("59999\n60000", 0, 3);
    const char *output = recover(1, "doc");
    assert_contains(output, "attachment #32 \"take.txt\" are missing");
    assert_contains(output, "attachment #33 \"take.txt\" are missing");
    must_run("test \"$(ls out/attachments)\" = 34-note");
}

TEST(a_lost_file_of_another_tool_is_listed)
{
    save_with_files();
    zero_in_zip("by another tool", 0, 3);
    assert_contains(recover(1, "doc"), "The file other.txt is lost.");
    must_run("diff -r -x other.txt sound out && test ! -e out/other.txt");
}

TEST(attachments_are_found_by_their_hashes_without_the_start_and_the_directory)
{
    save_with_files();
    size_t size;
    char *bytes = (char *)read_file("sound.zip", &size);
    write_file("doc", memset(bytes, 0, 500), offset_of(bytes, size, 0, "PK\1\2"));
    assert_contains(recover(1, "doc"), "list of files is lost");
    must_run("cmp sound/objects.bin out/objects.bin && diff -r sound/attachments out/attachments");
}

TEST(without_objects_there_is_no_output)
{
    save_with_files();
    must_run("cp -r sound doc && rm doc/objects.bin && head -c 400 sound.zip >cut && echo hello >words");
    assert_contains(recover(3, "doc"), "it lacks objects.bin");
    assert_contains(recover(3, "cut"), "no object can be recovered");
    assert_contains(recover(3, "words"), "neither a zip nor XML");
    must_run("test ! -e out");
}

TEST(the_damaged_document_is_never_written_over)
{
    static const char *const operands[] = {"doc -o doc",    "doc -o link",      "doc -o hard",
                                           "doc -o doc/",   "- -o doc// <doc",  "sound.zip -o sound.zip/",
                                           "- -o doc <doc", "sound -o sound/x", "sound/objects.bin -o sound"};
    save_with_files();
    must_run("head -c -10 sound.zip >doc && ln -s doc link && ln doc hard");
    EACH_OF(each, operands)
    assert_int_equal(run("sheaf recover %s", *each).status, 2);
}

TEST(an_error_says_what_the_file_is)
{
    static const char *const cases[][2] = {
        {"printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:0\\nsize 9\\n'", "only a Git LFS pointer"},
        {"head -c 70000 /dev/zero", "nothing but zeros"},
        {"sed 's/$/\\r/' sound.zip", "line ends were converted"},
        {"head -c -10 sound.zip", "stops early; `sheaf recover`"},
        {"tail -c +3 sound.zip", "start is destroyed. If it is a document, `sheaf recover`"},
        {"sheaf dump sound | head -c 5000", "cut short there, and lacks its </sheaf>; `sheaf recover`"}};
    save_with_files();
    EACH_OF(each, cases)
    {
        must_run("%s >doc", (*each)[0]);
        assert_fails(sheaf_doc_open(runtime, "doc", NULL, 0, &error), SHEAF_ERROR_DAMAGED, (*each)[1]);
    }
    must_run("rm sound/manifest.xml");
    assert_fails(sheaf_doc_open(runtime, "sound", NULL, 0, &error), SHEAF_ERROR_DAMAGED,
                 "manifest.xml; `sheaf recover`");
}

static bool is_only_loss(void *count, const sheaf_change *change)
{
    ++*(size_t *)count;
    return (change->kind != SHEAF_CHANGE_VALUE && change->kind != SHEAF_CHANGE_ITEM_INSERTED) ||
           (change->new_value && change->new_value->type == SHEAF_TYPE_REF && !change->new_value->as.object);
}

TEST(format_1_is_recovered_as_far_as_it_allows)
{
    must_run("head -c -10 '" GOLDEN "/compressed.zip' >doc && sheaf convert '" GOLDEN "/compressed.zip' sound/");
    recover(0, "doc");
    must_run("diff -r sound out");

    sheaf_doc *sound = sheaf_doc_open(runtime, "sound", NULL, SHEAF_OPEN_NO_MODULES, &error);
    size_t size, recovered = 0;
    char *bytes = (char *)read_file(GOLDEN "/stored.zip", &size);
    size_t first = offset_of(bytes, size, 0, "SheafObj"), end = offset_of(bytes, size, first, "PK\3\4");
    for (size_t i = 1; i <= 40; i++) {
        size_t place = first + (end - first) * i / 40 - 1, changes = 0;
        ((unsigned char *)bytes)[place] ^= i % 2;
        sheaf_doc *doc = sheaf_doc_open_memory(runtime, bytes, i % 2 ? size : place, NULL,
                                               SHEAF_OPEN_RECOVER | SHEAF_OPEN_NO_MODULES, NULL);
        ((unsigned char *)bytes)[place] ^= i % 2;
        if (!doc)
            continue;
        recovered++;
        assert_ok(sheaf_doc_diff(sound, doc, is_only_loss, &changes, &error));
        assert_true(changes > 0 && count_losses(doc) > 0);
        sheaf_doc_close(doc);
    }
    assert_true(recovered > 20);
    sheaf_doc_close(sound);

    bytes[first + 22] ^= 1;
    write_file("doc", bytes, size);
    assert_contains(recover(1, "doc"), "The ids of the objects are lost");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODEL_TEST(a_sound_document_recovers_to_itself),
        MODEL_TEST(damage_that_costs_nothing_has_the_status_0),
        MODEL_TEST(a_destroyed_header_costs_nothing),
        MODEL_TEST(a_merge_that_left_one_side_of_the_objects_is_a_loss),
        MODEL_TEST(a_file_that_gives_way_to_another_is_listed),
        MODEL_TEST(a_media_type_tells_that_the_preview_is_lost),
        MODEL_TEST(a_mistake_in_a_checksum_does_not_cost_the_bytes),
        MODEL_TEST(a_directory_that_claims_a_password_is_only_damaged),
        MODEL_TEST(a_damaged_attachment_is_absent_until_its_bytes_are_back),
        MODEL_TEST(all_attachments_that_share_a_damaged_entry_are_listed),
        MODEL_TEST(a_lost_file_of_another_tool_is_listed),
        MODEL_TEST(attachments_are_found_by_their_hashes_without_the_start_and_the_directory),
        MODEL_TEST(without_objects_there_is_no_output),
        MODEL_TEST(the_damaged_document_is_never_written_over),
        MODEL_TEST(an_error_says_what_the_file_is),
        MODEL_TEST(format_1_is_recovered_as_far_as_it_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
