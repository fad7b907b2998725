/* Titles, thumbnails and media types. */
#include "tests/container/fixture.h"

#include <string.h>

#define TITLE "Summer <\"1\"> & \xFF\n\x1B[31m more "
#define MEDIA_TYPE "application/x-album"

static const char png[] = "\x89PNG\r\n\x1A\n and a picture";

static sheaf_preview *preview_of(sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    sheaf_preview *preview = sheaf_doc_preview(doc, &error);
    assert_ok(preview);
    return preview;
}

static sheaf_doc *album_with_preview(void)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = album_new("summer", LARGE);
    assert_ok(sheaf_preview_set_text(preview_of(doc), SHEAF_PREVIEW_TITLE, TITLE, &error));
    assert_ok(sheaf_preview_set_text(preview_of(doc), "place", "", &error));
    assert_ok(sheaf_preview_set_text(preview_of(doc), SHEAF_PREVIEW_MEDIA_TYPE, MEDIA_TYPE, &error));
    assert_ok(sheaf_preview_set_thumbnail(preview_of(doc), png, sizeof png, &error));
    return doc;
}

/* Its texts, and the size of its thumbnail. */
static const char *preview_at(const char *path)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = album_runtime((sheaf_options){0});
    sheaf_preview *preview = sheaf_preview_read(runtime, path, &error);
    sheaf_runtime_unref(runtime);
    assert_ok(preview);
    const char *text = "", *name;
    for (size_t i = 0; (name = sheaf_preview_name_at(preview, i)); i++)
        text = format("%s%s=%s;", text, name, sheaf_preview_text(preview, name));
    size_t size;
    const void *thumbnail = sheaf_preview_thumbnail(preview, &size);
    assert_true(size == 0 || memcmp(thumbnail, png, sizeof png) == 0);
    sheaf_preview_free(preview);
    return format("%s%zu", text, size);
}

static const char *whole_preview(void)
{
    return format("media-type=" MEDIA_TYPE ";place=;title=%s;%zu", TITLE, sizeof png);
}

TEST(it_comes_through_every_form_and_can_be_taken_away)
{
    EACH_FORM(from)
    {
        EACH_FORM(to)
        {
            sheaf_error *error = NULL;
            must_run("rm -rf doc plain");
            sheaf_doc *doc = album_with_preview();
            must_save(doc, "doc", from);
            sheaf_doc_close(doc);
            doc = must_open("doc");
            must_save(doc, "doc", to);
            assert_string_equal(preview_at("doc"), whole_preview());
            for (const char *name; (name = sheaf_preview_name_at(preview_of(doc), 0));)
                assert_ok(sheaf_preview_set_text(preview_of(doc), name, NULL, &error));
            assert_ok(sheaf_preview_set_thumbnail(preview_of(doc), NULL, 0, &error));
            must_save(doc, "doc", 0);
            sheaf_doc_close(doc);
            save_album("plain", to, "summer", LARGE);
            must_run("diff -r doc plain");
        }
    }
}

TEST(a_snapshot_has_the_preview_of_its_moment)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = album_with_preview();
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
    assert_ok(snapshot && sheaf_preview_set_text(preview_of(doc), SHEAF_PREVIEW_TITLE, "later", &error));
    sheaf_doc_close(doc);
    assert_ok(sheaf_snapshot_save(snapshot, "doc", QUICK, &error));
    sheaf_snapshot_free(snapshot);
    size_t size;
    const char *bytes = read_file("doc", &size);
    sheaf_runtime *runtime = album_runtime((sheaf_options){0});
    sheaf_preview *preview = sheaf_preview_read_memory(runtime, bytes, size, &error);
    assert_ok(preview);
    assert_string_equal(sheaf_preview_text(preview, SHEAF_PREVIEW_TITLE), TITLE);
    sheaf_preview_free(preview);
    sheaf_runtime_unref(runtime);
}

TEST(other_tools_find_the_media_type_and_the_thumbnail)
{
    sheaf_doc *doc = album_with_preview();
    must_save(doc, "doc.zip", 0);
    must_save(doc, "doc.xml", SHEAF_SAVE_TEXT);
    sheaf_doc_close(doc);
    assert_memory_equal(read_file("doc.zip", NULL) + 30, "mimetype" MEDIA_TYPE "PK",
                        strlen("mimetype" MEDIA_TYPE "PK"));
    must_run(
        "unzip -q doc.zip -d doc && sheaf info doc.xml --thumbnail out.png && cmp out.png doc/sheaf-thumbnail.png");
    must_run("xmllint --noout --relaxng " SOURCE_DIR "/data/schema/preview.rng doc/sheaf-preview.xml &&"
             "xmllint --noout --relaxng " SOURCE_DIR "/data/schema/text.rng doc.xml && zip -qr again.zip doc");
    assert_string_equal(preview_at("again.zip"), whole_preview());
    const char *shown = must_run("sheaf info doc.zip");
    assert_contains(shown, "Summer <\"1\"> & \\x");
    assert_contains(shown, MEDIA_TYPE);
    assert_lacks(shown, "\x1B");
    assert_string_equal(must_run("sheaf info --json doc | jq -r '.preview.texts[\"media-type\"]'"), MEDIA_TYPE "\n");
}

TEST(reading_it_needs_no_object)
{
    sheaf_doc *doc = album_with_preview();
    must_save(doc, "doc", TEXT_FOLDER);
    sheaf_doc_close(doc);
    must_run("echo >doc/document.xml");
    assert_string_equal(preview_at("doc"), whole_preview());
}

TEST(a_damaged_thumbnail_is_reported_and_damaged_texts_are_refused)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = album_with_preview();
    must_save(doc, "doc", SHEAF_SAVE_FOLDER);
    sheaf_doc_close(doc);
    must_run("echo no picture >doc/sheaf-thumbnail.png");
    doc = must_open("doc");
    assert_string_equal(findings_in_short(sheaf_report_findings(sheaf_doc_report(doc))),
                        "damaged:sheaf-thumbnail.png ");
    sheaf_doc_close(doc);
    must_run("sed -i 's/\"place\"/\"title\"/' doc/sheaf-preview.xml");
    assert_fails(try_open("doc", &error), SHEAF_ERROR_DAMAGED, "title is given twice");
}

TEST(what_does_not_belong_in_it_is_refused)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = album_new("limits", 1);
    sheaf_preview *preview = preview_of(doc);
    assert_fails(sheaf_preview_set_text(preview, "", "", &error), SHEAF_ERROR_USAGE, "needs a name");
    assert_fails(sheaf_preview_set_text(preview, SHEAF_PREVIEW_MEDIA_TYPE, "album\n", &error), SHEAF_ERROR_USAGE,
                 "not a media type");
    assert_fails(sheaf_preview_set_text(preview, "long", format("%04097d", 0), &error), SHEAF_ERROR_LIMIT, "4096");
    assert_fails(sheaf_preview_set_thumbnail(preview, "GIF89a..", 8, &error), SHEAF_ERROR_USAGE, "PNG");
    char longest[SHEAF_PREVIEW_LONGEST_TEXT + 1] = "";
    memset(longest, '"', SHEAF_PREVIEW_LONGEST_TEXT);
    for (int i = 0; i < SHEAF_PREVIEW_MOST_TEXTS; i++)
        assert_ok(sheaf_preview_set_text(preview, format("%d%s", i, longest + 2), longest, &error));
    assert_fails(sheaf_preview_set_text(preview, "more", "", &error), SHEAF_ERROR_LIMIT, "100 texts");
    must_save(doc, "doc", 0);
    sheaf_doc_close(doc);
    doc = must_open("doc");
    assert_string_equal(sheaf_preview_text(preview_of(doc), format("99%s", longest + 2)), longest);
    sheaf_doc_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_comes_through_every_form_and_can_be_taken_away),
        SCRATCH_TEST(a_snapshot_has_the_preview_of_its_moment),
        SCRATCH_TEST(other_tools_find_the_media_type_and_the_thumbnail),
        SCRATCH_TEST(reading_it_needs_no_object),
        SCRATCH_TEST(a_damaged_thumbnail_is_reported_and_damaged_texts_are_refused),
        SCRATCH_TEST(what_does_not_belong_in_it_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
