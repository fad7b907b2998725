/* Real git, with the driver and without it. */
#include "tests/merge/branches.h"

#define GIT "git -c user.name=test -c user.email=test@example.org "

/* Release 2 goes from millimetres to metres, and makes a Note for each Rod. */
static const char rods[] = "#if RELEASE == 1\n" SOURCE(
    SHEAF_MODULE(Rods, .version = "1.0", .vendor = "example.org"); typedef struct Rod {
        double length, width;
        SHEAF_ARRAY(double) marks;
        SHEAF_ARRAY(uint8_t) bytes;
        SHEAF_ARRAY(void *) rods;
    } Rod;
    SHEAF_CLASS(Rod);) "\n#else\n" SOURCE(
    SHEAF_MODULE(Rods, .version = "2.0", .vendor = "example.org"); typedef struct Note { int32_t mark; } Note;
    SHEAF_CLASS(Note); SHEAF_FIELD(Note, mark); typedef struct Rod {
        double length, width;
        SHEAF_ARRAY(double) marks;
        SHEAF_ARRAY(uint8_t) bytes;
        SHEAF_ARRAY(void *) rods;
        Note *note;
    } Rod;
    static bool to_metres(void *self, const void *old, unsigned version, sheaf_error **error) {
        Rod *rod = self;
        rod->length /= 1000;
        rod->width /= 1000;
        for (size_t i = 0; i < rod->marks.count; i++)
            rod->marks.items[i] /= 1000;
        return (rod->note = sheaf_new(sheaf_doc_of(self), "Note", error)) != NULL;
    } SHEAF_CLASS(Rod, .version = 2, .migrate = to_metres);
    SHEAF_REF(Rod, note, Note);) "\n#endif\n" SOURCE(SHEAF_FIELD(Rod, length); SHEAF_FIELD(Rod, width);
                                                     SHEAF_LIST(Rod, marks); SHEAF_LIST(Rod, bytes);
                                                     SHEAF_REFS(Rod, rods, void););

static void commit(sheaf_doc *doc, unsigned form)
{
    save_file(doc, "my.doc", form);
    sheaf_doc_close(doc);
    must_run("git add my.doc && " GIT "commit -qm edit --allow-empty");
}

static void check_out(const char *branch_name)
{
    must_run("git checkout -q -B %s base", branch_name);
}

static outcome git_merge(void)
{
    return run(GIT "merge --no-edit theirs");
}

/* ---- The driver ---- */

static void start_with_driver(unsigned form)
{
    must_run("rm -rf .git my.doc && git init -q && sheaf setup-git '*.doc' && git add .gitattributes && " GIT
             "commit -qm start && git tag start");
    start_base(3);
    commit(base, form);
    base = NULL;
    must_run("git tag base");
}

static void commit_edit(const char *branch_name, int32_t a, int32_t b)
{
    check_out(branch_name);
    sheaf_doc *doc = open_file("my.doc");
    node(doc, 2)->a = a;
    node(doc, 2)->b = b;
    assert_true(SHEAF_APPEND(doc, node(doc, 1)->kids, new_node(doc, 0)));
    commit(doc, 0);
}

TEST(git_merges_zips_and_texts)
{
    for (unsigned form = SHEAF_SAVE_ZIP; form <= SHEAF_SAVE_TEXT; form++) {
        start_with_driver(form);
        commit_edit("theirs", 0, 2);
        commit_edit("ours", 1, 0);
        assert_int_equal(git_merge().status, 0);
        merged = open_file("my.doc");
        assert_true(node(merged, 2)->a == 1 && node(merged, 2)->b == 2 && node(merged, 1)->kids.count == 4);
        assert_int_equal(read_file("my.doc", NULL)[0], form == SHEAF_SAVE_ZIP ? 'P' : '<');
        assert_contains(must_run("git diff HEAD^"), "\n-    <b>0</b>\n+    <b>2</b>\n");
        assert_contains(must_run("git diff start base"), "\n+    <b>0</b>\n");
        assert_string_equal(must_run("git status --short"), "");

        commit_edit("ours", 1, 3);
        outcome conflicted = git_merge();
        assert_int_equal(conflicted.status, 1);
        assert_contains(conflicted.output, "Node #2 b: both sides changed it");
        assert_string_equal(must_run("git status --short"), "UU my.doc\n");
        must_run("sheaf check --deep my.doc");
    }
}

static void set_and_commit(int32_t a, int32_t b)
{
    sheaf_doc *doc = open_file("my.doc");
    node(doc, 2)->a = a;
    node(doc, 2)->b = b;
    commit(doc, 0);
}

/* Each branch merges the other, and keeps its own in a conflict. So the next merge has two bases. */
static void merge_crosswise(void)
{
    must_run("git tag first ours && git tag second theirs && for pair in 'theirs first' 'ours second'; do set $pair && "
             "git checkout -q $1 && { " GIT "merge --no-edit $2 || " GIT "commit -qam settled; } || exit; done");
}

TEST(a_change_that_is_taken_back_after_crossed_merges_stays_so)
{
    start_with_driver(SHEAF_SAVE_ZIP);
    commit_edit("theirs", 0, 2);
    commit_edit("ours", 1, 0);
    merge_crosswise();
    set_and_commit(0, 3);
    assert_int_equal(git_merge().status, 0);
    merged = open_file("my.doc");
    assert_true(node(merged, 2)->a == 0 && node(merged, 2)->b == 3 && node(merged, 1)->kids.count == 4);
}

TEST(a_conflict_that_crossed_merges_settled_differently_comes_back)
{
    start_with_driver(SHEAF_SAVE_ZIP);
    commit_edit("theirs", 2, 0);
    commit_edit("ours", 1, 0);
    merge_crosswise();
    outcome conflicted = git_merge();
    assert_int_equal(conflicted.status, 1);
    assert_contains(conflicted.output, "no common past");
    must_run("sheaf check --deep my.doc && git diff --quiet HEAD -- my.doc");
}

TEST(a_document_that_both_branches_add_is_a_conflict)
{
    start_with_driver(SHEAF_SAVE_ZIP);
    must_run("git branch theirs && git checkout -q -b ours start");
    start_base(4);
    commit(base, 0);
    base = NULL;
    assert_contains(git_merge().output, "root: the sides have no common past");
    assert_string_equal(must_run("git status --short"), "AA my.doc\n");
    merged = open_file("my.doc");
    assert_int_equal(sheaf_doc_count(merged), 4);
}

TEST(setting_up_twice_changes_nothing)
{
    assert_int_equal(run("GIT_CEILING_DIRECTORIES=$PWD/.. sheaf setup-git '*.doc'").status, 3);
    must_run("test ! -e .gitattributes && git init -q && printf '*.png binary' >.gitattributes");
    must_run("sheaf setup-git '*.doc' 'a b' && cp .git/config before && sheaf setup-git '*.doc' && sheaf setup-git && "
             "cmp before .git/config");
    assert_string_equal(read_file(".gitattributes", NULL),
                        "*.png binary\n*.doc merge=sheaf diff=sheaf\na[[:space:]]b merge=sheaf diff=sheaf\n");
    assert_string_equal(must_run("git check-attr merge 'a b'"), "a b: merge: sheaf\n");
    assert_int_equal(run("sheaf setup-git 'a\nb'").status, 2);
}

/* ---- Upgrades ---- */

#define NEW_FOLDER "it's 100%A new"

static sheaf_doc *open_with_release(int release)
{
    sheaf_error *error = NULL;
    sheaf_runtime *own = sheaf_runtime_new(NULL, &error);
    assert_ok(own && sheaf_runtime_add_path(own, release == 1 ? "old" : NEW_FOLDER, &error));
    bool exists = run("test -e my.doc").status == 0;
    sheaf_doc *doc = exists ? sheaf_doc_open(own, "my.doc", NULL, 0, &error) : sheaf_doc_new(own, &error);
    sheaf_runtime_unref(own);
    assert_ok(doc);
    return doc;
}

static void set(void *rod, const char *path, double value)
{
    sheaf_error *error = NULL;
    assert_ok(sheaf_set(rod, path, sheaf_double(value), &error));
}

static double get(const void *rod, const char *path)
{
    sheaf_error *error = NULL;
    double value;
    assert_ok(sheaf_get_double(rod, path, &value, &error));
    return value;
}

static void *add_rod(sheaf_doc *doc, void *holder, uint64_t id)
{
    sheaf_error *error = NULL;
    void *rod = sheaf_new_with_id(doc, "Rod", id, &error);
    assert_ok(rod && sheaf_set_count(rod, "marks", 5, &error) && sheaf_set_count(rod, "bytes", 300, &error));
    size_t count = 0;
    if (holder)
        assert_ok(sheaf_get_count(holder, "rods", &count, &error) &&
                  sheaf_set_count(holder, "rods", count + 1, &error) &&
                  sheaf_set(holder, format("rods[%zu]", count), sheaf_ref(rod), &error));
    return rod;
}

/* All values are 0, which the migration leaves as it is. */
static void start_with_rods(void)
{
    build_module_with("old/Rods.so", rods, "-DRELEASE=1");
    build_module_with("new/Rods.so", rods, "-DRELEASE=2");
    must_run("mv new \"%s\" && git init -q", NEW_FOLDER);
    sheaf_doc *doc = open_with_release(1);
    void *root = add_rod(doc, NULL, 1);
    sheaf_doc_set_root(doc, root);
    add_rod(doc, root, 2);
    add_rod(doc, root, 3);
    commit(doc, SHEAF_SAVE_TEXT);
    must_run("git tag base");
}

/* `path` may be NULL. */
static void commit_with_release(const char *branch_name, int release, const char *path, double value)
{
    run("git merge --abort");
    check_out(branch_name);
    sheaf_doc *doc = open_with_release(release);
    if (path)
        set(sheaf_doc_find(doc, 2), path, value);
    commit(doc, 0);
}

/* Ways by which an upgrade may come into the text: directly, by a merge, and through a zip. */
static const char *const detours[] = {
    "true", "git show base:my.doc >0 && cp 0 1 && sheaf merge 0 1 my.doc && mv 1 my.doc",
    "sheaf convert my.doc 0.zip --to zip && rm my.doc && sheaf convert 0.zip my.doc --to text && rm 0.zip"};

TEST(plain_git_does_not_merge_an_upgrade_with_an_edit)
{
    start_with_rods();
    const char *const paths[] = {"length", "width", "marks[2]", "bytes[150]"};
    for (size_t i = 0; i < 4; i++) {
        commit_with_release("theirs", 1, paths[i], 200);
        commit_with_release("ours", 2, NULL, 0);
        assert_int_equal(git_merge().status, 1);
        assert_contains(run("sheaf check my.doc").output, "a conflict marker");
    }
}

TEST(plain_git_does_not_merge_an_upgrade_that_took_a_detour)
{
    start_with_rods();
    commit_with_release("theirs", 1, "length", 200);
    for (size_t i = 1; i < 3; i++) {
        commit_with_release("ours", 2, NULL, 0);
        must_run("%s && " GIT "commit -qam detour --allow-empty", detours[i]);
        assert_int_equal(git_merge().status, 1);
    }
}

TEST(plain_git_does_not_give_a_new_object_the_new_version)
{
    start_with_rods();
    for (uint64_t holder = 1; holder <= 3; holder++) {
        commit_with_release("theirs", 1, NULL, 0);
        sheaf_doc *doc = open_with_release(1);
        set(add_rod(doc, sheaf_doc_find(doc, holder), 9), "length", 500);
        commit(doc, 0);
        commit_with_release("ours", 2, NULL, 0);
        assert_int_equal(git_merge().status, 1);
    }
}

TEST(plain_git_merges_the_same_upgrade_and_later_edits)
{
    start_with_rods();
    commit_with_release("theirs", 2, NULL, 0);
    must_run(GIT "commit -q --amend -m other");
    commit_with_release("ours", 2, NULL, 0);
    assert_int_equal(git_merge().status, 0);
    must_run("git tag -f base");
    commit_with_release("theirs", 2, "length", 1);
    commit_with_release("ours", 2, "width", 2);
    assert_int_equal(git_merge().status, 0);
    merged = open_with_release(2);
    assert_true(get(sheaf_doc_find(merged, 2), "length") == 1 && get(sheaf_doc_find(merged, 2), "width") == 2);
}

/* Lists whose items look alike, so that a diff may take any for another. */
static const char lists_of_zeros[] = SOURCE(
    SHEAF_MODULE(Rods, .version = RELEASE, .vendor = "example.org");
    typedef struct Part { float moved[9]; } Part; SHEAF_CLASS(Part); typedef struct Rod {
        Part part;
        float first[9], moved[9], renamed[9], fresh[9];
        TYPE last[9];
    } Rod;
    SHEAF_CLASS(Rod, .super = "Part", .dropped = DROPPED); SHEAF_FIELD(Rod, last); FIELDS);

static const char *const list_names[] = {"first", "last", "moved"};

typedef struct list_upgrade {
    const char *changed; /* the list that it concerns */
    const char *fields, *type, *dropped;
} list_upgrade;

static void install_lists(int release, list_upgrade upgrade)
{
    build_module_with("built/Rods.so", lists_of_zeros,
                      format("-DRELEASE='\"%d\"' -DTYPE=%s -DDROPPED='\"%s\"' -D'FIELDS=%s'", release, upgrade.type,
                             upgrade.dropped, upgrade.fields));
    must_run("to=\"%s\" && rm -rf \"$to\" && mv built \"$to\"", release == 1 ? "old" : NEW_FOLDER);
}

static void merge_edits_of_lists(list_upgrade upgrade, size_t detour)
{
    commit_with_release("upgraded", 2, NULL, 0);
    must_run("%s && " GIT "commit -qam detour --allow-empty", detours[detour]);
    bool has_former_shape = detour < 2;
    for (size_t edited = 0; edited < 3; edited++) {
        const char *path = format("%s[4]", list_names[edited]);
        commit_with_release("theirs", 1, path, has_former_shape ? 0.1F : 0.5);
        must_run("git checkout -q -B ours upgraded");
        int status = git_merge().status;
        if (has_former_shape)
            assert_int_equal(status, strcmp(list_names[edited], upgrade.changed) == 0);
        if (status != 0)
            continue;
        sheaf_doc *doc = open_with_release(2);
        assert_true(get(sheaf_doc_root(doc), path) == (has_former_shape ? 0.1F : 0.5));
        sheaf_doc_close(doc);
    }
}

TEST(plain_git_does_not_put_an_edit_into_another_field)
{
    const char *unchanged = "SHEAF_FIELD(Rod, first); SHEAF_FIELD(Rod, moved);";
    const list_upgrade upgrades[] = {
        {"moved", "SHEAF_FIELD(Rod, first); SHEAF_FIELD(Part, moved);", "float", ""},
        {"first", "SHEAF_FIELD(Rod, renamed, .was = \"first\"); SHEAF_FIELD(Rod, moved);", "float", ""},
        {"first", "SHEAF_FIELD(Rod, fresh); SHEAF_FIELD(Rod, moved);", "float", "first"},
        {"last", unchanged, "double", ""}};
    install_lists(1, (list_upgrade){"", unchanged, "float", ""});
    sheaf_doc *doc = open_with_release(1);
    sheaf_doc_set_root(doc, sheaf_new_with_id(doc, "Rod", 2, NULL));
    must_run("git init -q");
    commit(doc, SHEAF_SAVE_TEXT);
    must_run("git tag base");
    for (size_t i = 0; i < 4; i++) {
        install_lists(2, upgrades[i]);
        for (size_t detour = 0; detour < 3; detour++)
            merge_edits_of_lists(upgrades[i], detour);
    }
}

TEST(the_driver_migrates_first_if_it_has_the_modules)
{
    start_with_rods();
    must_run("sheaf setup-git '*.doc'");
    commit_with_release("theirs", 1, "length", 500);
    commit_with_release("ours", 2, "width", 2);
    outcome conflicted = git_merge();
    assert_int_equal(conflicted.status, 1);
    assert_contains(conflicted.output, "Rod #2: both sides changed it, under different versions");
    assert_contains(conflicted.output, "With -M or --app");

    must_run("git merge --abort && sheaf setup-git -M \"%s\"", NEW_FOLDER);
    assert_int_equal(git_merge().status, 0);
    merged = open_with_release(2);
    assert_true(get(sheaf_doc_find(merged, 2), "length") == 0.5 && get(sheaf_doc_find(merged, 2), "width") == 2);
    assert_int_equal(sheaf_doc_count(merged), 6);
}

/* The root's migration converts its ruler, whose class stays as it was. */
TEST(modules_also_serve_where_nothing_seems_to_conflict)
{
    const char *source = SOURCE(
        SHEAF_MODULE(Rods, .version = RELEASE, .vendor = "example.org"); typedef struct Ruler { double length; } Ruler;
        SHEAF_CLASS(Ruler); SHEAF_FIELD(Ruler, length); typedef struct Rod { Ruler *ruler; } Rod;
        static bool to_metres(void *self, const void *old, unsigned version, sheaf_error **error) {
            ((Rod *)self)->ruler->length /= 1000;
            return true;
        } SHEAF_CLASS(Rod, .version = VERSION, .migrate = to_metres);
        SHEAF_REF(Rod, ruler, Ruler););
    build_module_with("old/Rods.so", source, "-DVERSION=1 -DRELEASE='\"1\"'");
    build_module_with("new/Rods.so", source, "-DVERSION=2 -DRELEASE='\"2\"'");
    must_run("mv new \"%s\" && git init -q && sheaf setup-git '*.doc' -M \"%s\"", NEW_FOLDER, NEW_FOLDER);
    sheaf_doc *doc = open_with_release(1);
    sheaf_doc_set_root(doc, sheaf_new(doc, "Rod", NULL));
    assert_true(sheaf_set(sheaf_doc_root(doc), "ruler", sheaf_ref(sheaf_new(doc, "Ruler", NULL)), NULL));
    commit(doc, SHEAF_SAVE_ZIP);
    must_run("git tag base");
    commit_with_release("theirs", 1, "length", 500);
    commit_with_release("ours", 2, NULL, 0);
    assert_int_equal(git_merge().status, 0);
    merged = open_with_release(2);
    assert_true(get(sheaf_doc_find(merged, 2), "length") == 0.5);
}

static void write_host_document(const char *path, int part_version, int rod_version, int length)
{
    write_text(path, format("<sheaf format='2' root='1'><shape label='s'><class name='Part' version='%d'>"
                            "<module name='App' vendor='v' version='%d.0' host='true'/></class>"
                            "<class name='Rod' version='%d'><module name='Rods' vendor='v' version='%d.0'/>"
                            "<field name='length' type='double'/></class></shape>"
                            "<object id='1' shape='s'><length>%d</length></object></sheaf>",
                            part_version, part_version, rod_version, rod_version, length));
}

TEST(the_host_serves_as_long_as_none_of_its_code_is_needed)
{
    const char *host = SOURCE(SHEAF_MODULE(App, .version = "2.0", .vendor = "v"); typedef struct Part { int unused; } Part;
                              SHEAF_SHARED(Part, .from = "v/App", .layout = 1); static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error) { abort(); }
                              SHEAF_CLASS(Part, .version = 2, .migrate = migrate); int main(void) { return 1; });
    build_program("app", host);
    build_module("new/Rods.so",
                 SOURCE(SHEAF_MODULE(Rods, .version = "2.0", .vendor = "v"); typedef struct Part { int unused; } Part;
                        SHEAF_SHARED(Part, .from = "v/App", .layout = 1);
                        typedef struct Rod {
                            Part part;
                            double length;
                        } Rod;
                        static bool to_metres(void *self, const void *old, unsigned version, sheaf_error **error) {
                            ((Rod *)self)->length /= 1000;
                            return true;
                        } SHEAF_CLASS(Rod, .super = "Part", .version = 2, .migrate = to_metres);
                        SHEAF_FIELD(Rod, length);));
    for (int part_version = 1; part_version <= 2; part_version++) {
        write_host_document("base", part_version, 1, 0);
        write_host_document("ours", 2, 2, 0);
        write_host_document("theirs", part_version, 1, 500);
        assert_int_equal(run("sheaf merge -M new base ours theirs -o out").status, 1);
        outcome with_host = run("sheaf merge -M new --host app base ours theirs");
        assert_int_equal(with_host.status, part_version == 1);
        if (part_version == 1)
            assert_contains(with_host.output, "only the application itself can migrate objects of its class Part");
        assert_contains(read_file("ours", NULL), part_version == 1 ? "<length>0<" : "<length>0.5<");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MERGE_TEST(git_merges_zips_and_texts),
        MERGE_TEST(a_change_that_is_taken_back_after_crossed_merges_stays_so),
        MERGE_TEST(a_conflict_that_crossed_merges_settled_differently_comes_back),
        MERGE_TEST(a_document_that_both_branches_add_is_a_conflict),
        MERGE_TEST(setting_up_twice_changes_nothing),
        MERGE_TEST(plain_git_does_not_merge_an_upgrade_with_an_edit),
        MERGE_TEST(plain_git_does_not_merge_an_upgrade_that_took_a_detour),
        MERGE_TEST(plain_git_does_not_give_a_new_object_the_new_version),
        MERGE_TEST(plain_git_merges_the_same_upgrade_and_later_edits),
        MERGE_TEST(plain_git_does_not_put_an_edit_into_another_field),
        MERGE_TEST(the_driver_migrates_first_if_it_has_the_modules),
        MERGE_TEST(modules_also_serve_where_nothing_seems_to_conflict),
        MERGE_TEST(the_host_serves_as_long_as_none_of_its_code_is_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
