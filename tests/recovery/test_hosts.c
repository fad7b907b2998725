/* What a host can do with a document that it has opened with SHEAF_OPEN_RECOVER. */
#include "tests/recovery/model.h"

/* The batches are those of Kind100, Kind101 and the root. */
static const model small = {.count = 20, .classes = 2};

static void save_and_destroy_part(const model *wanted, int number)
{
    save_and_close(model_build(wanted), "doc", SHEAF_SAVE_ZIP);
    size_t size, offset = 0;
    char *bytes = (char *)read_file("doc", &size);
    for (int i = 0; i <= number; i++)
        offset = offset_of(bytes, size, offset + 1,
                           "\xF5"
                           "End");
    bytes[offset - 1] ^= 1;
    write_file("doc", bytes, size);
}

static size_t count_after_a_plain_save(sheaf_doc *doc)
{
    assert_ok(sheaf_doc_save(doc, "saved", SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_OVERWRITE, &error));
    sheaf_doc *saved = sheaf_doc_open(runtime, "saved", NULL, 0, &error);
    assert_ok(saved);
    size_t count = sheaf_doc_count(saved);
    sheaf_doc_close(saved);
    return count;
}

TEST(the_objects_of_a_lost_root_are_kept_until_the_host_lets_them_go)
{
    save_and_destroy_part(&small, 2);
    assert_fails(sheaf_doc_open(runtime, "doc", "Store/Shelf", SHEAF_OPEN_RECOVER, &error), SHEAF_ERROR_TYPE,
                 "root was lost");
    sheaf_doc *doc = recover_path("doc");
    assert_int_equal(model_check(&small, doc), 20);
    assert_ptr_equal(sheaf_doc_root(doc), sheaf_doc_lost_and_found(doc));
    sheaf_doc_set_root(doc, sheaf_new(doc, "Store/Shelf", &error));
    assert_int_equal(count_after_a_plain_save(doc), 22);
    sheaf_doc_close(doc);

    must_run("sheaf convert saved saved.xml");
    assert_ok(doc = sheaf_doc_open(runtime, "saved.xml", "Store/Shelf", 0, &error));
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_int_equal(count_after_a_plain_save(doc), 22);
    sheaf_doc_lost_and_found(doc)->objects.count = 0;
    assert_int_equal(count_after_a_plain_save(doc), 1);
    sheaf_doc_close(doc);
}

TEST(the_losses_are_listed_and_outlast_a_refresh)
{
    save_and_destroy_part(&small, 0);
    sheaf_doc *doc = recover_path("doc");
    assert_int_equal(model_check(&small, doc), 10);
    size_t losses = count_losses(doc);
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_int_equal(count_losses(doc), losses);
    char *text = sheaf_report_text(sheaf_doc_report(doc));
    assert_contains(text, "Of the 10 objects of class Kind100, 10 are lost.");
    assert_contains(text, "In the field items of Shelf #1, 10 references to lost objects are now null.");
    sheaf_free(text);
    sheaf_doc_close(doc);
}

TEST(only_overwriting_replaces_the_damaged_original)
{
    save_and_destroy_part(&small, 0);
    must_run("cp doc before");
    sheaf_doc *doc = recover_path("doc");
    assert_fails(sheaf_doc_save(doc, "doc", 0, &error), SHEAF_ERROR_PROTECTED, "damaged original");
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
    assert_fails(sheaf_snapshot_save(snapshot, "doc", 0, &error), SHEAF_ERROR_PROTECTED, "damaged original");
    sheaf_snapshot_free(snapshot);
    must_run("cmp doc before");
    assert_ok(sheaf_doc_save(doc, "doc", SHEAF_SAVE_OVERWRITE, &error));
    assert_ok(sheaf_doc_save(doc, "doc", 0, &error));
    sheaf_doc_close(doc);

    doc = recover_path("doc");
    assert_int_equal(sheaf_findings_count(sheaf_report_findings(sheaf_doc_report(doc))), 0);
    assert_ok(sheaf_doc_save(doc, "doc", 0, &error));
    sheaf_doc_close(doc);
}

static sheaf_doc *recover_with(sheaf_options options, const char *path)
{
    sheaf_runtime *own = sheaf_runtime_new(&options, &error);
    sheaf_doc *doc = own ? sheaf_doc_open(own, path, NULL, SHEAF_OPEN_RECOVER | SHEAF_OPEN_NO_MODULES, &error) : NULL;
    sheaf_runtime_unref(own);
    return doc;
}

TEST(the_limits_hold)
{
    save_and_destroy_part(&small, 0);
    must_run("sheaf recover doc -o text.xml; truncate -s -100 text.xml; tail -c +400 doc >headless");
    assert_fails(recover_with((sheaf_options){.limits.objects = 5}, "headless"), SHEAF_ERROR_LIMIT, "limit");
    assert_fails(recover_with((sheaf_options){.limits.memory = 500}, "headless"), SHEAF_ERROR_LIMIT, "limit");
    assert_fails(recover_with((sheaf_options){.limits.manifest = 100}, "headless"), SHEAF_ERROR_LIMIT, "limit");
    assert_fails(recover_with((sheaf_options){.limits.entries = 2}, "headless"), SHEAF_ERROR_LIMIT, "limit");
    assert_fails(recover_with((sheaf_options){.limits.objects = 5}, "text.xml"), SHEAF_ERROR_LIMIT, "limit");
}

TEST(a_lack_of_memory_is_never_taken_for_damage)
{
    static const char *const paths[] = {"doc", "text.xml"};
    save_and_destroy_part(&small, 0);
    must_run("sheaf recover doc -o text.xml; truncate -s -300 text.xml doc");
    EACH_OF(path, paths)
    {
        sheaf_doc *doc = recover_with((sheaf_options){0}, *path);
        assert_ok(doc);
        size_t count = sheaf_doc_count(doc), losses = count_losses(doc);
        sheaf_doc_close(doc);
        for (long fail_at = 1, calls = 1; fail_at <= calls; fail_at++) {
            counting_allocator counter = {.fail_at = fail_at};
            doc = recover_with((sheaf_options){.allocator = counting(&counter)}, *path);
            if (doc)
                assert_true(sheaf_doc_count(doc) == count && count_losses(doc) == losses);
            else
                assert_fails(doc, SHEAF_ERROR_MEMORY, "");
            sheaf_doc_close(doc);
            assert_int_equal(counter.live, 0);
            calls = counter.calls + (fail_at == counter.calls);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODEL_TEST(the_objects_of_a_lost_root_are_kept_until_the_host_lets_them_go),
        MODEL_TEST(the_losses_are_listed_and_outlast_a_refresh),
        MODEL_TEST(only_overwriting_replaces_the_damaged_original),
        MODEL_TEST(the_limits_hold),
        MODEL_TEST(a_lack_of_memory_is_never_taken_for_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
