/* What C++ compilers accept and refuse, and what is refused when a module is read. */
#include "tests/cxx/building.h"

static void check_unloadable(const char *class_name, const char *words)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = new_document();
    assert_fails(sheaf_new(doc, class_name, &error), SHEAF_ERROR_UNRESOLVED, words);
    sheaf_doc_close(doc);
}

TEST(it_compiles_without_a_warning)
{
    static const char *const dialects[] = {"g++ -std=c++20", "clang++ -std=c++17", "clang++ -std=c++20"};
    for (size_t i = 0; i < sizeof dialects / sizeof *dialects; i++)
        must_run("%s " STRICT " $(pkg-config --cflags cmocka) -I'" SOURCE_DIR "' -fsyntax-only '" SOURCE_DIR
                 "/tests/cxx/'test_*.cpp",
                 dialects[i]);
    must_run("g++ -x c++ -std=c++17 -fno-exceptions -fno-rtti " STRICT " -fsyntax-only '" SOURCE_DIR
             "/tests/cxx/twin/parts.c'");
}

TEST(the_macros_work_in_a_namespace_and_in_a_header_for_c)
{
    build("Plain", "module.h",
          SOURCE(extern "C" { struct A { int x; }; SHEAF_SHARED(A, .from = "example.org/Plain"); SHEAF_CLASS(A); SHEAF_FIELD(A, x); }
                 namespace { struct B { A a; int y = 4; }; SHEAF_CLASS(B, .super = "A"); SHEAF_FIELD(B, y); }));
    sheaf_error *error = NULL;
    sheaf_doc *doc = new_document();
    int64_t y;
    assert_ok(sheaf_get_int(sheaf_new(doc, "B", &error), "y", &y, &error));
    assert_int_equal(y, 4);
    sheaf_doc_close(doc);
}

TEST(what_cannot_work_does_not_compile)
{
    static const char *const wrong[][2] = {
        {"struct A : Plain { virtual ~A(); }; SHEAF_CLASS(A, .super = \"Plain\")",
         "A has virtual functions, which put"},
        {"struct B { Virtual base; virtual ~B(); }; SHEAF_CLASS(B, .super = \"Virtual\")",
         "B has virtual functions, which put"},
        {"struct C : Other, Virtual { virtual void f() = 0; }; SHEAF_CLASS(C, .super = \"Virtual\")",
         "C has its .super off offset 0"},
        {"struct D : virtual Virtual {}; SHEAF_CLASS(D, .super = \"Virtual\")", "D must inherit its .super publicly"},
        {"class E : Plain {}; SHEAF_CLASS(E, .super = \"Plain\")", "E must inherit its .super publicly"},
        {"SHEAF_CLASS(Unmade)", "Unmade needs a public default constructor"},
        {"struct F { virtual void f() = 0; }; struct G : F { void f(); int more; }; SHEAF_STAND_IN(F, G)",
         "G must be a concrete subclass of F"},
        {"SHEAF_LIST(Box, bits)", "Box.bits is a std::vector<bool>"},
        {"SHEAF_LIST(Box, rows)", "Box.rows holds neither numbers nor strings"},
        {"SHEAF_FIELD(Box, numbers)", "Box.numbers is no number"},
        {"SHEAF_FIELD(Box, names)", "Box.names is no number"},
        {"SHEAF_FIELD(Box, wide)", "Box.wide is no number"},
        {"SHEAF_LIST(Box, wide)", "Box.wide is no SHEAF_ARRAY or std::vector"},
        {"SHEAF_VALUES(Box, named, Named)", "Box.named holds items that are no plain bytes"},
        {"SHEAF_VALUES(Box, unmade, Unmade)", "Box.unmade holds items without a default constructor"},
    };
    const char *source = "#include <sheaf/sheaf.hpp>\n" SOURCE(
        struct Plain { int x; }; SHEAF_CLASS(Plain); struct Virtual { virtual ~Virtual(); }; SHEAF_SHARED(Virtual);
        struct Other { virtual ~Other(); }; struct Named { std::string name; }; struct Unmade { Unmade(int); };
        struct Box { std::vector<bool> bits; std::vector<std::vector<int>> rows; std::vector<int> numbers;
                     std::array<std::string, 2> names; std::wstring wide; SHEAF_ARRAY(Named) named; std::vector<Unmade> unmade; };);
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        source = format("%s\n%s;", source, wrong[i][0]);
    write_text("wrong.cpp", source);
    static const char *const compilers[] = {"g++", "clang++ -ferror-limit=0"};
    for (size_t i = 0; i < 2; i++) {
        const char *errors =
            run("%s -std=c++17 " STRICT " -fsyntax-only wrong.cpp 2>&1 | grep error:", compilers[i]).output;
        for (size_t k = 0; k < sizeof wrong / sizeof *wrong; k++)
            assert_contains(errors, wrong[k][1]);
    }
}

TEST(gxx_finds_a_base_that_no_macro_has_named)
{
    write_text(
        "wrong.cpp",
        "#include <sheaf/module.h>\nnamespace n { struct Node { int x; }; } template <class> struct Other { int y; };"
        "struct Fx : Other<int>, n::Node {}; SHEAF_CLASS(Fx, .super = \"Node\");");
    assert_contains(run("g++ -std=c++17 -O2 " STRICT " -fsyntax-only wrong.cpp").output,
                    "failed: Fx has its .super off offset 0");
}

TEST(what_only_the_whole_module_shows_is_refused_when_it_is_read)
{
    build("Late", "module.h",
          SOURCE(struct Node { int x; }; struct Fx { Node node; virtual ~Fx() = default; }; SHEAF_CLASS(Fx, .super = "Node"); SHEAF_CLASS(Node);));
    check_unloadable("Fx", "Fx has virtual functions, which put its superclass Node off offset 0");
    build("Mixed", "sheaf.hpp",
          SOURCE(struct Row { SHEAF_ARRAY(int) cells; }; struct Table { std::vector<Row> rows; }; SHEAF_STRUCT(Row); SHEAF_LIST(Row, cells);
                 SHEAF_CLASS(Table); SHEAF_VALUES(Table, rows, Row);));
    check_unloadable("Table", "Table.rows holds C++ structs with the SHEAF_ARRAY Row.cells");
}

#define BASE(more)                                                   \
    "struct Base { virtual ~Base() = default; char first = 1; " more \
    " }; SHEAF_SHARED(Base, .from = \"example.org/Bases\");"

TEST(a_base_that_grows_into_its_padding_is_another_layout)
{
    build("Subs", "module.h",
          BASE("") "struct Sub : Base { char own = 2; }; SHEAF_CLASS(Sub, .super = \"Base\"); SHEAF_FIELD(Sub, own);");
    build("Bases", "module.h", BASE("") "SHEAF_CLASS(Base); SHEAF_FIELD(Base, first);");
    sheaf_error *error = NULL;
    sheaf_doc *doc = new_document();
    assert_ok(sheaf_new(doc, "Sub", &error));
    sheaf_doc_close(doc);

    build("Bases", "module.h", BASE("char unsaved = 3;") "SHEAF_CLASS(Base); SHEAF_FIELD(Base, first);");
    check_unloadable("Sub", "whose members end at byte");
}

#define METER \
    SOURCE(struct Node { virtual ~Node() = default; const char *name = "node"; }; SHEAF_CLASS(Node); SHEAF_FIELD(Node, name); \
                     struct Meter : Node { virtual int read() = 0; int peak = 5; }; SHEAF_CLASS(Meter, .super = "Node"); SHEAF_FIELD(Meter, peak);)

TEST(without_a_stand_in_a_placeholder_is_of_the_next_ancestor)
{
    build("Meters", "module.h",
          METER
          "struct Needle : Meter { int read() override { return 1; } }; SHEAF_CLASS(Needle, .super = \"Meter\");");
    sheaf_error *error = NULL;
    sheaf_doc *doc = new_document();
    sheaf_doc_set_root(doc, sheaf_new(doc, "Needle", &error));
    assert_ok(sheaf_doc_save(doc, "needle.xml", SHEAF_SAVE_TEXT | SHEAF_SAVE_NO_SYNC, &error));
    sheaf_doc_close(doc);

    build("Meters", "module.h", METER);
    sheaf_doc *other = new_document();
    doc = sheaf_doc_open(sheaf_doc_runtime(other), "needle.xml", NULL, SHEAF_OPEN_PARTIAL, &error);
    assert_ok(doc);
    assert_string_equal(sheaf_class_name(sheaf_class_of(sheaf_doc_root(doc))), "Node");
    assert_ok(sheaf_doc_save(doc, "again.xml", SHEAF_SAVE_TEXT | SHEAF_SAVE_NO_SYNC, &error));
    must_run("cmp needle.xml again.xml");
    sheaf_doc_close(doc);
    sheaf_doc_close(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_compiles_without_a_warning),
        SCRATCH_TEST(the_macros_work_in_a_namespace_and_in_a_header_for_c),
        SCRATCH_TEST(what_cannot_work_does_not_compile),
        SCRATCH_TEST(gxx_finds_a_base_that_no_macro_has_named),
        SCRATCH_TEST(what_only_the_whole_module_shows_is_refused_when_it_is_read),
        SCRATCH_TEST(a_base_that_grows_into_its_padding_is_another_layout),
        SCRATCH_TEST(without_a_stand_in_a_placeholder_is_of_the_next_ancestor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
