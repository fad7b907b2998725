/* Member initializers are the defaults, wherever Sheaf makes a value. The module's own `Key{}` is the measure. */
#include "tests/cxx/building.h"

/* `declarations` differ between releases. A save counts the keys that are as the constructor makes them. */
static void build_curves(const char *declarations)
{
    build(
        "Curves", "sheaf.hpp",
        format("struct Point { float x = 0, y = 7; std::string name = \"point\";"
               "bool operator==(const Point &o) const { return x == o.x && y == o.y && name == o.name; } };"
               "struct Key { float time = 0, level = 1; Point anchor{1, 0, \"\"};"
               "std::array<Point, 2> handles{{{-1, 0, \"in\"}, {1, 2, \"out\"}}};"
               "std::vector<Point> trail{Point{}, {5, 0, \"end\"}}; std::vector<int> steps{1, 2}; int later = 9; };"
               "struct Curve { std::vector<Key> keys; std::string name = \"curve\", other = \"other\"; float gain = 1;"
               "int fresh = 0; };"
               "bool count(void *self, sheaf_error **) { Curve &curve = *static_cast<Curve *>(self); curve.fresh = 0;"
               "const Key key{}; for (const Key &each : curve.keys) curve.fresh += each.level == key.level &&"
               "each.anchor == key.anchor && each.handles == key.handles && each.trail == key.trail &&"
               "each.steps == key.steps; return true; }"
               "SHEAF_STRUCT(Point); SHEAF_FIELD(Point, x); SHEAF_FIELD(Point, y); SHEAF_FIELD(Point, name);"
               "SHEAF_STRUCT(Key); SHEAF_FIELD(Key, time); SHEAF_CLASS(Curve, .will_save = count);"
               "SHEAF_VALUES(Curve, keys, Key); SHEAF_FIELD(Curve, name); SHEAF_FIELD(Curve, fresh);"
               "SHEAF_FIELD(Curve, gain, .initial = 0); %s",
               declarations));
}

#define MEMBERS                                                                                   \
    "SHEAF_FIELD(Key, level); SHEAF_VALUE(Key, anchor, Point); SHEAF_VALUE(Key, handles, Point);" \
    "SHEAF_VALUES(Key, trail, Point); SHEAF_LIST(Key, steps);"

static const unsigned forms[] = {SHEAF_SAVE_TEXT, SHEAF_SAVE_ZIP};

static int64_t number_at(sheaf_doc *doc, const char *path)
{
    sheaf_error *error = NULL;
    int64_t number = 0;
    assert_ok(sheaf_get_int(sheaf_doc_root(doc), path, &number, &error));
    return number;
}

static void save(sheaf_doc *doc, const char *name, size_t form)
{
    sheaf_error *error = NULL;
    assert_ok(sheaf_doc_save(doc, format("%s%zu", name, form), forms[form] | SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_OVERWRITE,
                             &error));
}

static int64_t fresh_keys(sheaf_doc *doc)
{
    save(doc, "scratch", 0);
    return number_at(doc, "fresh");
}

static sheaf_doc *open_curve(const char *name, size_t form)
{
    sheaf_error *error = NULL;
    sheaf_doc *other = new_document();
    sheaf_doc *doc = sheaf_doc_open(sheaf_doc_runtime(other), format("%s%zu", name, form), "Curve", 0, &error);
    assert_ok(doc);
    sheaf_doc_close(other);
    return doc;
}

static void save_new_curve(const char *name)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = new_document();
    sheaf_doc_set_root(doc, sheaf_new(doc, "Curve", &error));
    assert_ok(sheaf_set_count(sheaf_doc_root(doc), "keys", 2, &error));
    assert_int_equal(number_at(doc, "gain"), 0);
    assert_int_equal(fresh_keys(doc), 2);
    for (size_t form = 0; form < 2; form++)
        save(doc, name, form);
    sheaf_doc_close(doc);
}

static void check_old_and_new_items(const char *name)
{
    for (size_t form = 0; form < 2; form++) {
        sheaf_error *error = NULL;
        sheaf_doc *doc = open_curve(name, form);
        assert_int_equal(fresh_keys(doc), 2);
        sheaf_edit insertion = {SHEAF_EDIT_INSERT, .path = "keys", .index = 1, .count = 1};
        assert_ok(sheaf_set_count(sheaf_doc_root(doc), "keys", 3, &error));
        assert_ok(sheaf_edit_fields(sheaf_doc_root(doc), &insertion, 1, &error));
        assert_int_equal(fresh_keys(doc), 4);
        assert_ok(sheaf_set_count(sheaf_doc_root(doc), "keys[0].trail", 3, &error));
        assert_int_equal(number_at(doc, "keys[0].trail[2].y"), 7);
        sheaf_doc_close(doc);
    }
}

/* A text leaves zeros out, which must not come back as the defaults. */
static void check_zeros_stay(const char *name)
{
    for (size_t form = 0; form < 2; form++) {
        sheaf_error *error = NULL;
        sheaf_doc *doc = open_curve(name, form);
        void *curve = sheaf_doc_root(doc);
        assert_ok(sheaf_set(curve, "name", sheaf_string(NULL), &error) &&
                  sheaf_set(curve, "keys[0].level", sheaf_int(0), &error) &&
                  sheaf_set(curve, "keys[0].handles[1].y", sheaf_int(0), &error) &&
                  sheaf_set(curve, "keys[0].handles[1].name", sheaf_string(NULL), &error) &&
                  sheaf_set_count(curve, "keys[0].trail", 0, &error) &&
                  sheaf_set_count(curve, "keys[1].steps", 0, &error));
        save(doc, "zeros", form);
        sheaf_doc *again = open_curve("zeros", form);
        save(doc, "before", 0);
        save(again, "after", 0);
        must_run("cmp before0 after0");
        sheaf_doc_close(again);
        sheaf_doc_close(doc);
    }
}

TEST(items_get_them_whatever_the_document_lacks_or_carries)
{
    build_curves("");
    save_new_curve("older");
    build_curves(MEMBERS "SHEAF_FIELD(Curve, other);");
    save_new_curve("carried_field");
    build_curves(MEMBERS "SHEAF_FIELD(Key, later);");
    save_new_curve("carried_member");
    build_curves(MEMBERS);
    save_new_curve("same");
    static const char *const names[] = {"same", "older", "carried_field", "carried_member"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        check_old_and_new_items(names[i]);
        check_zeros_stay(names[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(items_get_them_whatever_the_document_lacks_or_carries)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
