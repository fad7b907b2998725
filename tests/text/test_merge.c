/* Text under git. */
#include "tests/text/fixture.h"

#include <stdlib.h>

#define GIT "git -c user.name=test -c user.email=test@example.org -c merge.conflictStyle=merge"

/* Version 2 of the module gains a field that sorts between the others, and version 3 one more. */
static const char nodes[] = SOURCE(
    SHEAF_MODULE(Nodes, .version = RELEASE, .vendor = "example.org"); typedef struct Node {
        int32_t a, b, c, d;
        SHEAF_ARRAY(void *) kids;
    } Node;
    static bool start(void *self, sheaf_error **error) {
        ((Node *)self)->b = 20;
        ((Node *)self)->d = 40;
        return true;
    } SHEAF_CLASS(Node, .init = start);
    SHEAF_FIELD(Node, a); SHEAF_FIELD(Node, c); SHEAF_REFS(Node, kids, void); typedef struct Leaf { int32_t a; } Leaf;
    SHEAF_CLASS(Leaf); SHEAF_FIELD(
        Leaf, a);) "\n#if VERSION > 1\nSHEAF_FIELD(Node, b);\n#endif\n#if VERSION > 2\nSHEAF_FIELD(Node, d);\n#endif\n";

typedef struct Node {
    int32_t a, b, c, d;
    SHEAF_ARRAY(void *) kids;
} Node;

static void use_version(int version)
{
    sheaf_error *error = NULL;
    const char *folder = format("v%d", version);
    if (run("test -d %s", folder).status != 0)
        build_module_with(format("%s/Nodes.so", folder), nodes,
                          format("-DVERSION=%d -DRELEASE='\"%d.0\"'", version, version));
    use_runtime((sheaf_options){0});
    assert_ok(sheaf_runtime_add_path(runtime, folder, &error));
}

static Node *add(Node *parent, const char *class_name, int32_t a)
{
    sheaf_error *error = NULL;
    Node *kid = sheaf_new(sheaf_doc_of(parent), class_name, &error);
    assert_ok(kid && SHEAF_APPEND(sheaf_doc_of(parent), parent->kids, kid));
    kid->a = a;
    return kid;
}

static void commit(const void *object)
{
    save(object, "doc.xml", SHEAF_SAVE_TEXT);
    must_run("git add doc.xml && " GIT " commit -qm edit --allow-empty");
}

/* Three nodes, with the ids 2, 3 and 4, that follow each other in the text. */
static void start_repository(void)
{
    sheaf_error *error = NULL;
    use_version(1);
    sheaf_doc *doc = sheaf_doc_of(new_root());
    Node *root = sheaf_new(doc, "Node", &error);
    assert_ok(root);
    sheaf_doc_set_root(doc, root);
    add(root, "Node", 0);
    add(root, "Node", 0);
    must_run("git init -q");
    commit(root);
    must_run("git tag base");
}

static Node *node(const void *object, uint64_t id)
{
    Node *found = sheaf_doc_find(sheaf_doc_of(object), id);
    assert_non_null(found);
    return found;
}

static Node *start_branch(const char *name, int version)
{
    must_run("git checkout -q -B %s base", name);
    use_version(version);
    return open_path("doc.xml", 0);
}

static Node *merge(const char *other, int version)
{
    must_run(GIT " merge -q --no-edit %s || { cat doc.xml; false; }", other);
    use_version(version);
    return open_path("doc.xml", 0);
}

static void edit(Node *target, int32_t mark)
{
    target->a = target->c = mark;
    add(add(target, "Node", mark + 1), "Leaf", mark + 2);
}

static void assert_edited(const Node *target, int32_t mark)
{
    const Node *added = target->kids.items[target->kids.count - 1];
    assert_true(target->a == mark && target->c == mark && added->a == mark + 1);
    assert_int_equal(*(const int32_t *)added->kids.items[0], mark + 2);
}

static void merge_each_pair(int our_version, int their_version)
{
    for (uint64_t ours = 2; ours <= 4; ours++) {
        for (uint64_t theirs = 2; theirs <= 4; theirs++) {
            if (ours == theirs)
                continue;
            Node *root = start_branch("theirs", their_version);
            edit(node(root, theirs), 100);
            commit(root);
            root = start_branch("ours", our_version);
            edit(node(root, ours), 200);
            commit(root);
            root = merge("theirs", our_version);
            assert_int_equal(sheaf_doc_count(sheaf_doc_of(root)), 7);
            assert_edited(node(root, theirs), 100);
            assert_edited(node(root, ours), 200);
        }
    }
    assert_valid("doc.xml", "text");
}

TEST(branches_that_edit_neighbours_merge)
{
    start_repository();
    merge_each_pair(1, 1);
}

TEST(branches_merge_across_releases_of_a_module)
{
    start_repository();
    merge_each_pair(2, 1);
    merge_each_pair(2, 2);
}

TEST(branches_merge_across_a_second_upgrade)
{
    start_repository();
    commit(start_branch("upgrade", 2));
    must_run("git tag -f base");
    merge_each_pair(3, 2);

    Node *root = start_branch("theirs", 2);
    node(root, 3)->b = 7;
    commit(root);
    commit(start_branch("ours", 3));
    root = merge("theirs", 3);
    assert_true(node(root, 3)->b == 7 && node(root, 3)->d == 40);
}

static void assert_same_node(const Node *merged, const Node *edited)
{
    assert_true(merged->a == edited->a && merged->c == edited->c);
    assert_int_equal(merged->kids.count, edited->kids.count);
    for (size_t i = 0; i < merged->kids.count; i++)
        assert_int_equal(sheaf_id(merged->kids.items[i]), sheaf_id(edited->kids.items[i]));
}

/* Few different values make many lines alike, which is when a diff may align them wrongly. */
static void edit_at_random(Node *target, uint64_t choice)
{
    target->a ^= (int32_t)(choice & 1);
    target->c ^= (int32_t)(choice >> 1 & 1);
    for (uint64_t left = choice >> 2 & 3; left > 1; left--)
        add(target, choice >> left & 4 ? "Node" : "Leaf", 0);
}

TEST(random_edits_of_different_objects_merge)
{
    start_repository();
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        uint64_t owners = next_random(&seed);
        Node *sides[2];
        bool upgraded = false;
        for (uint64_t side = 0; side < 2; side++) {
            bool upgrades = next_random(&seed) & 1;
            upgraded |= upgrades;
            sides[side] = start_branch(side ? "ours" : "theirs", upgrades ? 2 : 1);
            for (uint64_t id = 2; id <= 4; id++)
                if ((owners >> id & 1) == side)
                    edit_at_random(node(sides[side], id), next_random(&seed));
            commit(sides[side]);
        }
        /* The manual's advice for when git pairs the wrong objects. */
        bool paired_wrongly = upgraded && run(GIT " merge --no-edit theirs || ! git merge --abort").status != 0;
        Node *root = merge(paired_wrongly ? "-s recursive -X patience theirs" : "theirs", 2);
        for (uint64_t id = 2; id <= 4; id++)
            assert_same_node(node(root, id), node(sides[owners >> id & 1], id));
    }
}

TEST(a_real_conflict_is_refused_with_its_line)
{
    start_repository();
    for (int32_t side = 1; side <= 2; side++) {
        Node *root = start_branch(format("side%d", side), 1);
        root->a = side;
        commit(root);
    }
    assert_int_not_equal(run(GIT " merge side1").status, 0);
    const char *text = read_file("doc.xml", NULL);
    assert_refused(text, SHEAF_ERROR_DAMAGED, format("line %u: a conflict marker", line_of(text, "<<<<<<<")));
}

/* The lines added and deleted by saving now. */
static const char *changes(const void *object)
{
    save(object, "doc.xml", 0);
    const char *counts =
        must_run("git diff --numstat | cut -f1,2 | tr -d '\\n'; " GIT " commit -qam edit --allow-empty");
    assert_string_equal(text_of(open_path("doc.xml", 0)), read_file("doc.xml", NULL));
    return counts;
}

TEST(an_edit_changes_only_its_own_lines)
{
    must_run("git init -q");
    commit(new_sample());
    Item *root = open_path("doc.xml", 0);
    assert_string_equal(changes(root), "");
    root->name = "two\nlines";
    assert_string_equal(changes(root), "1\t1");
    root->ports.items[1].xy[1] = 5;
    assert_string_equal(changes(root), "1\t1");
    root->bytes.items[70] = 0;
    assert_string_equal(changes(root), "1\t1");
    add_child(root->peer, "new");
    const char *added = changes(root);
    assert_string_equal(strchr(added, '\t'), "\t0");
    root->peer->children.count = 0;
    assert_string_equal(changes(root), format("0\t%ld", strtol(added, NULL, 10)));
}

TEST(new_objects_follow_their_holder_and_sorting_tidies_up)
{
    Item *root = open_text(text_of(new_sample()));
    add_child(add_child(root->peer, "child"), "grandchild");
    root->any = NULL;
    const char *text = text_of(root);
    assert_true(line_of(text, ">first<") < line_of(text, ">child<"));
    assert_true(line_of(text, ">grandchild<") < line_of(text, "<object id=\"3\""));
    assert_contains(text, "<shape label=\"sheaf_attachment-");

    save(root, "sorted.xml", SHEAF_SAVE_SORTED);
    text = read_file("sorted.xml", NULL);
    assert_true(line_of(text, ">child<") > line_of(text, "<object id=\"3\""));
    assert_lacks(text, "sheaf_attachment");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEXT_TEST(branches_that_edit_neighbours_merge),
        TEXT_TEST(branches_merge_across_releases_of_a_module),
        TEXT_TEST(branches_merge_across_a_second_upgrade),
        TEXT_TEST(random_edits_of_different_objects_merge),
        TEXT_TEST(a_real_conflict_is_refused_with_its_line),
        TEXT_TEST(an_edit_changes_only_its_own_lines),
        TEXT_TEST(new_objects_follow_their_holder_and_sorting_tidies_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
