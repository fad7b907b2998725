/* Attachments, whatever happens to the files that they came from. */
#include "tests/container/fixture.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static sheaf_attachment *attach_file(sheaf_doc *doc, const char *path)
{
    sheaf_error *error = NULL;
    sheaf_attachment *picture = sheaf_attach_file(doc, NULL, path, &error);
    assert_ok(picture && SHEAF_APPEND(doc, album_of(doc)->pictures, picture));
    return picture;
}

TEST(an_attached_file_may_change_or_go)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = album_new("source", 1);
    const char *bytes = noise(1, LARGE);
    write_file("in/photo.jpg", bytes, LARGE);
    const sheaf_attachment *photo = attach_file(doc, "in/photo.jpg");
    must_run("echo >in/photo.jpg && rm in/photo.jpg");
    char part[100];
    assert_ok(sheaf_attachment_read(photo, LARGE - sizeof part, part, sizeof part, &error));
    assert_memory_equal(part, bytes + LARGE - sizeof part, sizeof part);
    assert_fails(sheaf_attachment_read(photo, LARGE - 1, part, 2, &error), SHEAF_ERROR_USAGE, "100000");
    assert_fails(sheaf_attachment_read(photo, UINT64_MAX, part, 2, &error), SHEAF_ERROR_USAGE, "100000");
    assert_fails(sheaf_attach_file(doc, NULL, "in/photo.jpg", &error), SHEAF_ERROR_SYSTEM, "No such file");
    assert_fails(sheaf_attach_file(doc, NULL, "in", &error), SHEAF_ERROR_FOREIGN, "not a file");
    sheaf_doc_close(doc);
}

/* Above so many open descriptors, attachments hold on to their files in another way. */
static void crowd_descriptors(bool crowded)
{
    static int files[80];
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        if (crowded)
            files[i] = open(".", O_RDONLY | O_CLOEXEC);
        else
            close(files[i]);
    }
}

static void both_ways(void (*test)(void))
{
    test();
    crowd_descriptors(true);
    test();
    crowd_descriptors(false);
}

static void outlive_the_container(void)
{
    EACH_FORM(form)
    {
        must_run("rm -rf doc");
        uint64_t hash = save_album("doc", form, "kept", 3 * LARGE);
        sheaf_doc *doc = must_open("doc");
        must_save(doc, "doc", 0);
        save_album("doc", form, "someone else's", 3 * LARGE);
        assert_int_equal(digest(doc), hash);
        must_run("rm -r doc");
        must_save(doc, "doc", 0);
        sheaf_doc_close(doc);
        assert_int_equal(digest_of("doc"), hash);
    }
}

TEST(attachments_outlive_their_container)
{
    both_ways(outlive_the_container);
}

static void notice_writing_in_place(void)
{
    static const char *const ways[][2] = {
        {"doc.zip", "printf changed | dd of=doc.zip bs=1 seek=50000 conv=notrunc && touch -d tomorrow doc.zip"},
        {"doc.zip", ": >doc.zip"},
        {"doc", "echo longer >>doc/attachments/2-cover.png"},
        {"doc", "echo shorter >doc/attachments/2-cover.png"},
    };
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        sheaf_error *error = NULL;
        uint64_t hash = save_album(ways[i][0], i < 2 ? SHEAF_SAVE_ZIP : SHEAF_SAVE_FOLDER, "in place", LARGE);
        sheaf_doc *doc = must_open(ways[i][0]);
        must_run("find %s -exec touch {} +", ways[i][0]);
        assert_int_equal(digest(doc), hash);
        must_run("%s", ways[i][1]);
        assert_fails(try_digest(doc, &error), SHEAF_ERROR_CHANGED, ways[i][0]);
        must_run("rm -rf copy");
        must_save(doc, "copy", 0);
        assert_contains(findings_in_short(sheaf_doc_save_findings(doc)), ":cover.png");
        sheaf_doc_close(doc);
    }
}

TEST(a_file_written_into_gives_an_error_and_no_mixed_bytes)
{
    both_ways(notice_writing_in_place);
}

TEST(a_folder_rewrites_only_what_changed)
{
    save_album("doc", TEXT_FOLDER, "lazy", LARGE);
    sheaf_doc *doc = must_open("doc");
    const char *added =
        format("doc/attachments/%llu-added", (unsigned long long)sheaf_id(album_add(doc, "added", "", 0)));
    const char *before = must_run("stat -c '%%i %%y' doc/attachments/[23]-*");
    must_save(doc, "doc", 0);
    assert_string_equal(must_run("stat -c '%%i %%y' doc/attachments/[23]-*"), before);
    before = must_run("stat -c '%%i %%y' %s && rm doc/attachments/2-cover.png", added);
    must_save(doc, "doc", SHEAF_SAVE_FOLDER);
    assert_string_equal(must_run("stat -c '%%i %%y' %s", added), before);
    assert_int_equal(digest_of("doc"), digest(doc));
    album_of(doc)->pictures.count = 0;
    must_save(doc, "doc", TEXT_FOLDER);
    assert_string_equal(tree_names("doc"), "document.xml mimetype ");
    sheaf_doc_close(doc);
}

static void assert_notes(const char *wanted)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = must_open("doc");
    const sheaf_attachment *notes = album_of(doc)->pictures.items[1];
    char found[100] = "";
    assert_ok(sheaf_attachment_read(notes, 0, found, sheaf_attachment_size(notes), &error));
    assert_string_equal(found, wanted);
    sheaf_doc_close(doc);
}

TEST(a_file_replaced_by_hand_is_read_as_it_is)
{
    sheaf_error *error = NULL;
    save_album("doc", SHEAF_SAVE_FOLDER, "by hand", 1);
    sheaf_doc *doc = must_open("doc");
    must_run("cd doc/attachments && mv 3-notes.txt 3-notes.txt~ && printf 'edited by hand' >3-notes.txt");
    must_save(doc, "doc", 0);
    sheaf_doc_close(doc);
    assert_notes("edited by hand");
    must_run("cd doc/attachments && mv 3-notes.txt 3-renamed.txt");
    assert_fails(try_open("doc", &error), SHEAF_ERROR_DAMAGED, "two files for one attachment");
    must_run("rm doc/attachments/*~");
    assert_notes("edited by hand");
    doc = must_open("doc");
    must_save(doc, "doc", 0);
    sheaf_doc_close(doc);
    assert_string_equal(tree_names("doc/attachments"), "2-cover.png 3-notes.txt ");
}

TEST(a_zip_stores_equal_bytes_once)
{
    sheaf_doc *doc = album_new("twins", 1);
    for (int i = 0; i < 20; i++)
        album_add(doc, format("copy %d", i), noise(i % 2, LARGE), LARGE);
    must_save(doc, "doc.zip", 0);
    assert_string_equal(must_run("unzip -Z1 doc.zip | grep copy"), "attachments/4-copy 0\nattachments/5-copy 1\n");
    must_run("unzip -q doc.zip -d unzipped && sheaf convert unzipped folder/ && sheaf convert folder again.zip &&"
             "cmp doc.zip again.zip && test $(ls folder/attachments | wc -l) = 22");
    assert_int_equal(digest_of("unzipped"), digest(doc));
    sheaf_doc_close(doc);

    /* Equal hashes in the document prove nothing. */
    must_run("printf bad | dd of='folder/attachments/6-copy 2' conv=notrunc && sheaf convert folder again.zip");
    assert_int_equal(digest_of("again.zip"), digest_of("folder"));
    doc = must_open("unzipped");
    album_of(doc)->pictures.items[2] = album_of(doc)->pictures.items[--album_of(doc)->pictures.count];
    must_save(doc, "unzipped", 0);
    assert_int_equal(digest_of("unzipped"), digest(doc));
    sheaf_doc_close(doc);
}

static void map_from_each_form(void)
{
    const char *bytes = noise(3, LARGE);
    static const size_t sizes[] = {0, 10, LARGE};
    sheaf_doc *doc = album_new("mapped", 1);
    for (size_t i = 0; i < 3; i++)
        album_add(doc, "part", bytes, sizes[i]);
    EACH_FORM(form)
    {
        must_save(doc, format("doc%u", form), form);
    }
    sheaf_doc_close(doc);
    must_run("zip -qr9 doc3 doc4 && mv doc3.zip doc3");
    static const char *const paths[] = {"doc1", "doc2", "doc3", "doc4", "doc6"};
    for (size_t path = 0; path < sizeof paths / sizeof *paths; path++) {
        sheaf_error *error = NULL;
        const sheaf_mapping *mappings[3];
        doc = must_open(paths[path]);
        for (size_t i = 0; i < 3; i++)
            assert_ok((mappings[i] = sheaf_attachment_map(album_of(doc)->pictures.items[2 + i], &error)));
        sheaf_doc_close(doc);
        for (size_t i = 0; i < 3; i++) {
            assert_int_equal(mappings[i]->size, sizes[i]);
            assert_memory_equal(mappings[i]->bytes, bytes, sizes[i]);
            sheaf_mapping_free(mappings[i]);
        }
    }
    must_run("rm -r doc?");
}

TEST(a_mapping_has_the_bytes_and_outlives_the_document)
{
    sheaf_error *error = NULL;
    both_ways(map_from_each_form);
    save_album("doc", SHEAF_SAVE_ZIP, "damaged", LARGE);
    must_run("printf bad | dd of=doc bs=1 seek=50000 conv=notrunc");
    sheaf_doc *doc = must_open("doc");
    assert_fails(sheaf_attachment_map(album_of(doc)->pictures.items[0], &error), SHEAF_ERROR_DAMAGED, "checksum");
    sheaf_doc_close(doc);
}

TEST(any_label_makes_a_safe_name)
{
    const char *labels[] = {"../../up", "a\\b:c*?\"<>|", "tab\there\n", "dot.",
                            "",         "\xFF\xFE",      "été.png",     format("%0300d.jpeg", 0)};
    sheaf_doc *doc = album_new("labels", 1);
    album_of(doc)->pictures.count = 0;
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++)
        album_add(doc, labels[i], labels[i], strlen(labels[i]));
    EACH_FORM(form)
    {
        must_save(doc, "doc", form);
        assert_int_equal(digest_of("doc"), digest(doc));
    }
    assert_string_equal(
        tree_names("doc/attachments"),
        format("10-été.png 11-%0100d.jpeg 4-.._.._up 5-a_b_c______ 6-tab_here_ 7-dot_ 8-unnamed 9-__ ", 0));
    sheaf_doc_close(doc);
}

TEST(a_thousand_attachments_need_few_descriptors)
{
    struct rlimit old;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &old), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){100, old.rlim_max}), 0);
    sheaf_doc *doc = album_new("many", 1);
    const char *bytes = noise(2, LARGE);
    for (size_t i = 0; i < 1000; i++)
        album_add(doc, "picture", bytes + i, 66000);
    must_save(doc, "doc", SHEAF_SAVE_FOLDER);
    sheaf_doc *again = must_open("doc");
    must_run("rm -r doc");
    must_save(again, "doc.zip", SHEAF_SAVE_ZIP);
    assert_int_equal(digest_of("doc.zip"), digest(doc));
    sheaf_doc_close(again);
    sheaf_doc_close(doc);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &old), 0);
}

static long peak_kibibytes(void)
{
    return strtol(strstr(read_file("/proc/self/status", NULL), "VmHWM:") + strlen("VmHWM:"), NULL, 10);
}

static bool count_bytes(void *total, const void *bytes, size_t size, sheaf_error **error)
{
    (void)bytes, (void)error;
    *(uint64_t *)total += size;
    return true;
}

TEST(hundreds_of_megabytes_pass_through_little_memory)
{
    sheaf_error *error = NULL;
    must_run("truncate -s 256M film && echo end >>film");
    sheaf_doc *doc = album_new("film", 1);
    long before = peak_kibibytes();
    attach_file(doc, "film");
    must_save(doc, "doc.zip", 0);
    sheaf_doc_close(doc);
    crowd_descriptors(true);
    doc = must_open("doc.zip");
    crowd_descriptors(false);
    must_save(doc, "doc", SHEAF_SAVE_FOLDER);
    sheaf_doc_close(doc);
    doc = must_open("doc");
    uint64_t total = 0;
    assert_ok(sheaf_doc_save_with(doc, &(sheaf_save_options){.write = count_bytes, .context = &total}, &error));
    sheaf_doc_close(doc);
    assert_true(peak_kibibytes() - before < 32 << 10);
    assert_string_equal(must_run("cmp film doc/attachments/4-film && stat -c %%s doc.zip"),
                        format("%llu\n", (unsigned long long)total));
}

TEST(a_lost_file_leaves_the_objects_within_reach_and_never_becomes_an_empty_one)
{
    static const unsigned forms[] = {SHEAF_SAVE_FOLDER, TEXT_FOLDER};
    sheaf_runtime *runtime = album_runtime((sheaf_options){0});
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        sheaf_error *error = NULL;
        save_album("doc", forms[i], "lost", 1);
        must_run("rm doc/attachments/2-cover.png");
        assert_fails(try_open("doc", &error), SHEAF_ERROR_DAMAGED, "2-cover.png");
        sheaf_doc *doc = sheaf_doc_open(runtime, "doc", "Album", SHEAF_OPEN_PARTIAL, &error);
        assert_ok(doc);
        assert_string_equal(album_of(doc)->title, "lost");
        char *words = sheaf_report_text(sheaf_doc_report(doc)), byte;
        assert_contains(words, "2-cover.png");
        free(words);
        assert_fails(sheaf_attachment_read(album_of(doc)->pictures.items[0], 0, &byte, 1, &error), SHEAF_ERROR_DAMAGED,
                     "2-cover.png");
        assert_fails(sheaf_doc_check_files(doc, &error), SHEAF_ERROR_DAMAGED, "2-cover.png");
        must_save(doc, "doc", 0);
        assert_string_equal(tree_names("doc/attachments"), "3-notes.txt ");
        album_of(doc)->pictures.items[0] = album_of(doc)->pictures.items[--album_of(doc)->pictures.count];
        must_save(doc, "doc", 0);
        assert_int_equal(digest_of("doc"), digest(doc));
        sheaf_doc_close(doc);
    }
    sheaf_runtime_unref(runtime);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(hundreds_of_megabytes_pass_through_little_memory), /* first, while the peak is low */
        SCRATCH_TEST(an_attached_file_may_change_or_go),
        SCRATCH_TEST(attachments_outlive_their_container),
        SCRATCH_TEST(a_file_written_into_gives_an_error_and_no_mixed_bytes),
        SCRATCH_TEST(a_folder_rewrites_only_what_changed),
        SCRATCH_TEST(a_file_replaced_by_hand_is_read_as_it_is),
        SCRATCH_TEST(a_zip_stores_equal_bytes_once),
        SCRATCH_TEST(a_mapping_has_the_bytes_and_outlives_the_document),
        SCRATCH_TEST(any_label_makes_a_safe_name),
        SCRATCH_TEST(a_thousand_attachments_need_few_descriptors),
        SCRATCH_TEST(a_lost_file_leaves_the_objects_within_reach_and_never_becomes_an_empty_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
