/* A link to an object leads to that object, or to none. */
#include "tests/needs/project.h"

static int linked_size(const char *path)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = open_project(path, 0, NULL);
    const int *part;
    assert_ok(part = sheaf_link_object(held(doc, 0), &error));
    int size = *part;
    sheaf_doc_close(doc);
    return size;
}

static void expect_broken(const char *path, const char *words)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = open_project(path, 0, NULL);
    assert_fails(sheaf_link_object(held(doc, 0), &error), SHEAF_ERROR_NOT_FOUND, words);
    sheaf_doc_close(doc);
    outcome check = run("sheaf check --deep -M m %s", path);
    assert_int_equal(check.status, 1);
    assert_contains(check.output, words);
}

static void resize(const char *path, int size, bool identifies)
{
    sheaf_doc *doc = open_project(path, 0, NULL);
    assert_true(!identifies || sheaf_doc_identify(doc, NULL));
    *(int *)held(doc, 0) = size;
    save_project(doc, path, 0);
    sheaf_doc_close(doc);
}

TEST(the_other_document_is_opened_once_on_first_use)
{
    sheaf_error *error = NULL;
    build_parts();
    save_library("project/parts/library", 7, 0);
    save_user_of("project/engine", "project/parts/library", 0);
    must_run("mv project moved");
    sheaf_doc *doc = open_project("moved/engine", 0, NULL);
    assert_false(sheaf_runtime_is_loaded(sheaf_doc_runtime(doc), "Parts"));
    const int *part;
    assert_ok(part = sheaf_link_object(held(doc, 0), &error));
    assert_int_equal(sheaf_id(part), sheaf_link_object_id(held(doc, 0)));
    resize("moved/parts/library", 8, false);
    assert_ptr_equal(sheaf_link_object(held(doc, 0), NULL), part);
    assert_int_equal(*part, 7);
    sheaf_doc_close_linked(doc);
    assert_ok(part = sheaf_link_object(held(doc, 0), &error));
    assert_int_equal(*part, 8);
    save_project(doc, "other/engine", SHEAF_SAVE_AS);
    sheaf_doc_close(doc);

    must_run("cd moved/parts && sheaf convert --to text-folder library text && rm library && mv text library");
    assert_int_equal(linked_size("other/engine"), 8);
    assert_lacks(must_run("sheaf check --deep -M m moved/engine"), "link");
}

TEST(a_linked_document_opens_as_its_holder_did)
{
    sheaf_error *error = NULL;
    build_parts();
    save_library("library", 7, 0);
    save_user_of("engine", "library", 0);
    sheaf_doc *doc = open_project("engine", SHEAF_OPEN_NO_MODULES, NULL);
    assert_true(sheaf_is_placeholder(sheaf_link_object(held(doc, 0), NULL)));
    sheaf_doc_close(doc);
    must_run("rm -r m");
    doc = open_project("engine", 0, NULL);
    assert_fails(sheaf_link_object(held(doc, 0), &error), SHEAF_ERROR_UNRESOLVED, "Install Parts");
    sheaf_doc_close(doc);
}

TEST(another_document_with_the_same_ids_is_refused)
{
    build_parts();
    save_library("library", 7, 0);
    save_user_of("engine", "library", 0);
    must_run("mv library first");
    save_library("library", 7, 0);
    expect_broken("engine", "another document is there");
    assert_int_equal(run("sheaf check engine").status, 1);

    sheaf_doc *doc = open_project("engine", 0, NULL);
    assert_true(sheaf_link_set_path(held(doc, 0), "first", NULL));
    save_project(doc, "engine", 0);
    sheaf_doc_close(doc);
    assert_int_equal(linked_size("engine"), 7);

    doc = open_project("first", 0, NULL);
    assert_true(sheaf_doc_renew_identity(doc, NULL));
    save_project(doc, "first", 0);
    sheaf_doc_close(doc);
    expect_broken("engine", "another document is there");
}

static const char *identity_at(const char *path)
{
    sheaf_doc *doc = open_project(path, 0, NULL);
    const char *identity = sheaf_doc_identity(doc) ? format("%s", sheaf_doc_identity(doc)) : NULL;
    sheaf_doc_close(doc);
    return identity;
}

TEST(an_identity_comes_on_request_and_stays)
{
    sheaf_doc *doc = new_project(NULL);
    save_project(doc, "plain", 0);
    assert_null(sheaf_doc_identity(doc));
    assert_null(identity_at("plain"));

    assert_true(sheaf_doc_identify(doc, NULL));
    const char *identity = format("%s", sheaf_doc_identity(doc));
    assert_true(sheaf_doc_identify(doc, NULL));
    save_project(doc, "copy", SHEAF_SAVE_TEXT);
    must_run("sheaf convert copy folder/");
    assert_string_equal(identity_at("folder"), identity);

    assert_true(sheaf_doc_renew_identity(doc, NULL));
    assert_string_not_equal(sheaf_doc_identity(doc), identity);
    sheaf_doc_close(doc);
}

/* Replaces what the root holds by a new object. */
static void replace_part(const char *path, const char *class_name, uint64_t id)
{
    sheaf_doc *doc = open_project(path, 0, NULL);
    ((sheaf_array *)sheaf_doc_root(doc))->objects.count = 0;
    assert_true(sheaf_doc_collect(doc, NULL));
    hold(doc, sheaf_new_with_id(doc, class_name, id, NULL));
    save_project(doc, path, 0);
    sheaf_doc_close(doc);
}

TEST(no_later_object_takes_the_place_of_a_deleted_one)
{
    build_parts();
    save_library("library", 7, 0);
    save_user_of("engine", "library", 0);
    must_run("cp library copy");
    replace_part("library", "Part", 0);
    expect_broken("engine", "no longer has the Part #2");

    save_user_of("second", "library", 0);
    replace_part("copy", "Part", 0);
    must_run("cp copy library");
    expect_broken("second", "no longer has the Part");

    replace_part("library", "Bolt", 2);
    expect_broken("engine", "was of class Part, and one of class Bolt has its id now");
}

TEST(a_renamed_class_is_the_same)
{
    build_parts();
    save_library("library", 7, 0);
    save_user_of("engine", "library", 0);
    build_module("m/Parts.so", "SHEAF_MODULE(Parts, .version = \"1.1.0\", .vendor = \"x.example\");"
                               "typedef struct Piece { int size; } Piece;"
                               "SHEAF_CLASS(Piece, .was = \"Part\"); SHEAF_FIELD(Piece, size);");

    /* The link has the new name, and the library still the old. */
    save_user_of("newer", "library", 0);
    assert_lacks(must_run("sheaf check --deep -M m newer"), "link");

    resize("library", 8, false);
    assert_int_equal(linked_size("engine"), 8);
    assert_lacks(must_run("sheaf check --deep -M m engine newer"), "link");
}

static void write_format_1(const char *path)
{
    write_text(path, "<sheaf format='1' root='1'>"
                     "<shape label='a'><class name='sheaf_array' version='1'>"
                     "<module name='Sheaf' vendor='sheaf' version='1.0.0'/>"
                     "<field name='objects' type='ref' list='true'/></class></shape>"
                     "<shape label='p'><class name='Part' version='1'>"
                     "<module name='Parts' vendor='x.example' version='1.0.0'/>"
                     "<field name='size' type='int32'/></class></shape>"
                     "<object id='1' shape='a'><objects><item>2</item></objects></object>"
                     "<object id='2' shape='p'><size>7</size></object></sheaf>");
}

TEST(a_document_without_an_identity_is_known_by_its_content)
{
    sheaf_error *error = NULL;
    build_parts();
    write_format_1("library");
    sheaf_doc *library = open_project("library", 0, NULL), *doc = new_project(NULL);
    assert_fails(sheaf_link_to_object(doc, held(library, 0), 0, &error), SHEAF_ERROR_USAGE, "sheaf_doc_identify");
    assert_fails(sheaf_link_to_object(doc, sheaf_doc_root(doc), 0, &error), SHEAF_ERROR_USAGE, "use a reference");
    assert_fails(sheaf_link_to_object(library, sheaf_doc_root(doc), 0, &error), SHEAF_ERROR_USAGE, "save it first");
    sheaf_history *history = sheaf_history_new(library, NULL, NULL);
    assert_ok(sheaf_doc_identify(library, &error));
    assert_true(sheaf_history_is_modified(history));
    sheaf_doc_close(library);
    sheaf_doc_close(doc);

    save_user_of("engine", "library", SHEAF_LINK_AS_SAVED);
    assert_int_equal(linked_size("engine"), 7);
    assert_lacks(must_run("sheaf check engine"), "link");
    resize("library", 8, false);
    expect_broken("engine", "has changed without its identity being saved");

    /* Two branches that identify it agree, and the link holds in both. */
    write_format_1("library");
    write_format_1("branch");
    resize("library", 9, true);
    resize("branch", 9, true);
    must_run("cmp library branch");
    assert_int_equal(linked_size("engine"), 9);
}

TEST(a_file_that_was_just_saved_is_known_in_every_form)
{
    build_parts();
    const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_TEXT, SHEAF_SAVE_FOLDER, SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        sheaf_doc *library = new_project(NULL), *doc = new_project(NULL);
        *(int *)hold(library, sheaf_new(library, "Part", NULL)) = 7;
        save_project(library, "library", forms[i]);
        hold(doc, sheaf_link_to_object(doc, held(library, 0), SHEAF_LINK_AS_SAVED, NULL));
        save_project(doc, "engine", 0);
        sheaf_doc_close(library);
        sheaf_doc_close(doc);
        must_run("cp -r library copy && rm -r library && mv copy library");
        assert_int_equal(linked_size("engine"), 7);
        resize("library", 8, false);
        expect_broken("engine", "has changed without its identity being saved");
        must_run("rm -r library engine");
    }
}

TEST(a_circle_of_links_ends)
{
    sheaf_doc *docs[] = {new_project(NULL), new_project(NULL)};
    const char *paths[] = {"a", "sub/b"};
    for (size_t i = 0; i < 2; i++) {
        assert_true(sheaf_doc_identify(docs[i], NULL));
        save_project(docs[i], paths[i], 0);
    }
    for (size_t i = 0; i < 2; i++) {
        hold(docs[i], sheaf_link_to_object(docs[i], sheaf_doc_root(docs[1 - i]), 0, NULL));
        save_project(docs[i], paths[i], 0);
    }
    sheaf_doc_close(docs[0]);
    sheaf_doc_close(docs[1]);

    sheaf_doc *a = open_project("a", 0, NULL), *b = sheaf_doc_of(sheaf_link_object(held(a, 0), NULL));
    assert_non_null(b);
    assert_ptr_equal(sheaf_link_object(held(b, 0), NULL), sheaf_doc_root(a));
    sheaf_doc_close(a);
    must_run("sheaf gather a -o out && cmp a out/documents/a && cmp sub/b out/documents/sub/b");
}

static bool locate_in_open_document(void *doc, const sheaf_need *link, sheaf_link_place *place, sheaf_error **error)
{
    (void)link, (void)error;
    place->doc = *(sheaf_doc **)doc;
    return true;
}

TEST(a_host_supplies_its_own_document_if_it_is_the_right_one)
{
    sheaf_error *error = NULL;
    build_parts();
    save_library("library", 7, 0);
    save_library("other", 7, 0);
    save_user_of("engine", "library", 0);
    sheaf_doc *supplied = open_project("library", 0, NULL);
    sheaf_doc *doc =
        open_project("engine", 0, &(sheaf_options){.locate = locate_in_open_document, .context = &supplied});
    assert_ptr_equal(sheaf_link_object(held(doc, 0), NULL), held(supplied, 0));
    sheaf_doc_close(supplied);
    supplied = open_project("other", 0, NULL);
    assert_fails(sheaf_link_object(held(doc, 0), &error), SHEAF_ERROR_NOT_FOUND, "another document is there");
    sheaf_doc_close(doc);
    sheaf_doc_close(supplied);
}

TEST(a_hook_has_paths_and_opens_nothing)
{
    build_parts();
    build_module("m/Eager.so",
                 "#include <sheaf/sheaf.h>\n" SOURCE(
                     SHEAF_MODULE(Eager, .version = "1.0.0", .vendor = "x.example");
                     typedef struct Eager { sheaf_link *link; bool has_path, is_refused; } Eager;
                     static bool did_open(void *self, sheaf_error **error) {
                         Eager *eager = self;
                         char *path = sheaf_link_path(eager->link, error);
                         eager->has_path = path != NULL;
                         sheaf_free(path);
                         eager->is_refused = !sheaf_link_object(eager->link, NULL);
                         return true;
                     }
                     SHEAF_CLASS(Eager, .did_open = did_open); SHEAF_REF(Eager, link, sheaf_link);));
    struct eager {
        sheaf_link *link;
        bool has_path, is_refused;
    } * eager;
    save_library("library", 7, 0);
    save_user_of("engine", "library", 0);
    sheaf_doc *doc = open_project("engine", 0, NULL);
    eager = hold(doc, sheaf_new(doc, "Eager", NULL));
    eager->link = held(doc, 0);
    save_project(doc, "engine", 0);
    sheaf_doc_close(doc);
    doc = open_project("engine", 0, NULL);
    eager = held(doc, 1);
    assert_true(eager->has_path && eager->is_refused);
    assert_non_null(sheaf_link_object(eager->link, NULL));
    sheaf_doc_close(doc);
}

/* Gives whether all succeeded. */
static bool follow_and_save(const sheaf_options *options)
{
    sheaf_runtime *runtime = sheaf_runtime_new(options, NULL);
    sheaf_doc *doc = runtime ? sheaf_doc_open(runtime, "engine", NULL, SHEAF_OPEN_NO_MODULES, NULL) : NULL;
    bool ok = doc && sheaf_link_object(held(doc, 0), NULL) && sheaf_doc_save(doc, "m/engine", SHEAF_SAVE_NO_SYNC, NULL);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    return ok;
}

TEST(any_allocation_may_fail)
{
    build_parts();
    save_library("library", 7, 0);
    save_user_of("engine", "library", 0);
    for (long failing = 1;; failing++) {
        counting_allocator counter = {.fail_at = failing};
        if (follow_and_save(&(sheaf_options){.allocator = counting(&counter), .no_threads = true}))
            assert_string_equal(stored_needs("m/engine"), "../library ");
        assert_int_equal(counter.live, 0);
        if (counter.calls < failing)
            break;
    }
    assert_int_equal(linked_size("m/engine"), 7);
}

TEST(a_merge_of_strangers_has_no_identity_but_the_winners)
{
    build_parts();
    save_library("library", 7, 0);
    save_user_of("engine", "library", 0);
    sheaf_doc *doc = new_project(NULL);
    *(int *)hold(doc, sheaf_new(doc, "Part", NULL)) = 8;
    save_project(doc, "stranger", 0);
    sheaf_doc_close(doc);
    must_run("cp library first && sheaf merge --theirs /dev/null first stranger -o library");
    expect_broken("engine", "is another");
    must_run("rm library && sheaf merge --theirs /dev/null stranger first -o library");
    assert_int_equal(linked_size("engine"), 7);
}

TEST(a_linked_document_may_be_closed_alone)
{
    build_parts();
    save_library("library", 7, 0);
    save_user_of("engine", "library", 0);
    sheaf_doc *doc = open_project("engine", 0, NULL);
    sheaf_doc_close(sheaf_doc_of(sheaf_link_object(held(doc, 0), NULL)));
    resize("library", 8, false);
    assert_int_equal(*(int *)sheaf_link_object(held(doc, 0), NULL), 8);
    sheaf_doc_close(doc);
}

TEST(an_upgrade_keeps_identities_and_links)
{
    build_parts();
    save_library("project/library", 7, SHEAF_SAVE_FOLDER);
    save_user_of("project/sub/engine", "project/library", 0);
    sheaf_doc *doc = open_project("project/sub/engine", 0, NULL);
    hold(doc, sheaf_new(doc, "Part", NULL));
    save_project(doc, "project/sub/engine", 0);
    sheaf_doc_close(doc);
    build_module("m/Parts.so",
                 "SHEAF_MODULE(Parts, .version = \"1.1.0\", .vendor = \"x.example\");"
                 "typedef struct Piece { int size, mass; } Piece;"
                 "SHEAF_CLASS(Piece, .was = \"Part\"); SHEAF_FIELD(Piece, size); SHEAF_FIELD(Piece, mass);");
    assert_contains(must_run("sheaf upgrade -M m project"), "2 upgraded");
    assert_string_equal(stored_needs("project/sub/engine"), "../library ");
    assert_int_equal(linked_size("project/sub/engine"), 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_other_document_is_opened_once_on_first_use),
        SCRATCH_TEST(a_linked_document_opens_as_its_holder_did),
        SCRATCH_TEST(another_document_with_the_same_ids_is_refused),
        SCRATCH_TEST(an_identity_comes_on_request_and_stays),
        SCRATCH_TEST(no_later_object_takes_the_place_of_a_deleted_one),
        SCRATCH_TEST(a_renamed_class_is_the_same),
        SCRATCH_TEST(a_document_without_an_identity_is_known_by_its_content),
        SCRATCH_TEST(a_file_that_was_just_saved_is_known_in_every_form),
        SCRATCH_TEST(a_circle_of_links_ends),
        SCRATCH_TEST(a_host_supplies_its_own_document_if_it_is_the_right_one),
        SCRATCH_TEST(a_hook_has_paths_and_opens_nothing),
        SCRATCH_TEST(any_allocation_may_fail),
        SCRATCH_TEST(a_merge_of_strangers_has_no_identity_but_the_winners),
        SCRATCH_TEST(a_linked_document_may_be_closed_alone),
        SCRATCH_TEST(an_upgrade_keeps_identities_and_links),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
