/* The command and sheaf_stand_in_read, in the place of an application in C++. */
#include "tests/cxx/building.h"

#define EFFECT                                                                                  \
    "struct Effect { virtual ~Effect() = default; std::string title; std::vector<int> taps; };" \
    "SHEAF_SHARED(Effect, .from = \"example.org/Host\");"

/* It saves one object, after `edit` has seen to `root`. */
static void build_host(const char *name, const char *declarations, const char *class_name, const char *edit)
{
    build_application(name,
                      format("%s int main() { sheaf::runtime runtime; runtime.add_path(\"modules\");"
                             "sheaf::document doc(runtime); void *root = doc.make(\"%s\"); doc.set_root(root); %s;"
                             "doc.save(\"doc.xml\", SHEAF_SAVE_TEXT | SHEAF_SAVE_NO_SYNC); }",
                             declarations, class_name, edit));
}

/* Its hooks keep a sum of the application's vector. Reverb is what may replace it. */
static void build_echoes(const char *options, const char *fields)
{
    build("Echoes", "sheaf.hpp",
          format(EFFECT "struct Echo : Effect { std::string mode, more = \"new\"; int sum = 0; };"
                        "struct Reverb : Effect { std::string mode; int sum = 0; };"
                        "template <class T> bool add_up(void *self, sheaf_error **) { T &it = *static_cast<T *>(self);"
                        "it.sum = 0; for (int tap : it.taps) it.sum += tap; return true; }"
                        "bool migrate(void *self, const void *, unsigned, sheaf_error **) {"
                        "return static_cast<Echo *>(self)->taps[1]; }"
                        "SHEAF_CLASS(Echo, .super = \"Effect\", %s .will_save = add_up<Echo>);"
                        "SHEAF_FIELD(Echo, mode); SHEAF_FIELD(Echo, sum); %s"
                        "SHEAF_CLASS(Reverb, .super = \"Effect\", .did_open = add_up<Reverb>);"
                        "SHEAF_FIELD(Reverb, mode); SHEAF_FIELD(Reverb, sum);",
                 options, fields));
}

/* Gives the document as a program with a stand-in saves it, or else the error's message. */
static const char *resaved_by_program(const char *executable)
{
    sheaf_error *error = NULL;
    sheaf_entry *stand_in = sheaf_stand_in_read(executable, &error);
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = stand_in}, &error);
    sheaf_runtime *bare = sheaf_runtime_new(NULL, &error);
    assert_ok(stand_in && runtime && bare && sheaf_runtime_add_path(runtime, "modules", &error));
    sheaf_doc *stored = sheaf_doc_open(bare, "doc.xml", NULL, SHEAF_OPEN_NO_MODULES, &error);
    sheaf_doc *opened = sheaf_doc_open(runtime, "doc.xml", NULL, 0, &error);
    bool ok =
        opened && sheaf_stand_in_suffices(stored, opened, 0, &error) &&
        sheaf_doc_save(opened, "resaved.xml", SHEAF_SAVE_TEXT | SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_OVERWRITE, &error);
    const char *answer = ok ? read_file("resaved.xml", NULL) : format("%s", sheaf_error_message(error));
    sheaf_error_free(error);
    sheaf_doc_close(opened);
    sheaf_doc_close(stored);
    sheaf_runtime_unref(runtime);
    sheaf_runtime_unref(bare);
    sheaf_stand_in_free(stand_in);
    return answer;
}

TEST(no_hook_saves_what_it_makes_of_members_without_their_values)
{
    build_echoes("", "");
    build_host("host", EFFECT "SHEAF_CLASS(Effect); SHEAF_FIELD(Effect, title); SHEAF_LIST(Effect, taps);", "Echo",
               "static_cast<Effect *>(root)->title = \"too long to lie within its string\";"
               "static_cast<Effect *>(root)->taps = {3, 4}");
    must_run("./host && cp doc.xml first.xml");
    assert_contains(read_file("doc.xml", NULL), "<sum>7<");
    assert_contains(resaved_by_program("host"), "<sum>7<");
    const char *diagnosis = must_run("sheaf doctor --host host modules/Echoes.so");
    assert_contains(diagnosis, "Echo was made, saved and reopened");

    must_run("cp doc.xml replaced.xml && sheaf replace -M modules --host host replaced.xml --class Echo --with Reverb");
    assert_contains(read_file("replaced.xml", NULL), "<sum>7<");

    build_echoes("", "SHEAF_FIELD(Echo, more);");
    must_run("sheaf upgrade -M modules --host host doc.xml");
    const char *upgraded = read_file("doc.xml", NULL);
    assert_contains(upgraded, "too long to lie within its string");
    assert_contains(upgraded, "<more>new<");
    assert_contains(upgraded, "<sum>7<");

    build_echoes(".version = 2, .migrate = migrate,", "SHEAF_FIELD(Echo, more);");
    const char *words = "may use the application's std:: members";
    assert_contains(run("sheaf upgrade -M modules --host host doc.xml").output, words);
    assert_string_equal(read_file("doc.xml", NULL), upgraded);
    assert_contains(resaved_by_program("host"), words);
}

#define BANDS(fields)                                                                                  \
    "struct Band { float hz = 0, gain = 1; }; struct Eq { SHEAF_ARRAY(Band) bands; };"                 \
    "struct Pan { Band sides[2] = {{0, 2}, {0, 3}}; };"                                                \
    "SHEAF_CLASS(Eq); SHEAF_VALUES(Eq, bands, Band); SHEAF_CLASS(Pan); SHEAF_VALUE(Pan, sides, Band);" \
    "SHEAF_STRUCT(Band);" fields

static void check_refused(const char *executable, const char *words)
{
    assert_contains(run("sheaf upgrade --host %s doc.xml", executable).output, words);
    assert_contains(resaved_by_program(executable), words);
}

TEST(a_default_of_the_applications_structs_is_never_guessed)
{
    must_run("mkdir modules");
    build_host("old", BANDS("SHEAF_FIELD(Band, hz);"), "Eq",
               "if (getenv(\"PAN\")) doc.set_root(doc.make<Pan>());"
               "if (getenv(\"BAND\")) sheaf::call(sheaf_set_count, root, \"bands\", size_t{1})");
    build_host("added", BANDS("SHEAF_FIELD(Band, hz); SHEAF_FIELD(Band, gain);"), "Eq", "");
    build_host("renamed", BANDS("SHEAF_FIELD(Band, gain, .was = \"hz\");"), "Eq", "");

    must_run("./old && sheaf upgrade --host added doc.xml");
    must_run("rm doc.xml && BAND=1 ./old");
    check_refused("added", "Band.gain needs a default");
    assert_contains(resaved_by_program("renamed"), "gain");
    assert_contains(must_run("sheaf upgrade --host renamed doc.xml"), "1 upgraded");

    must_run("rm doc.xml && PAN=1 ./old");
    check_refused("added", "needs a default");
    assert_contains(must_run("sheaf upgrade --host renamed doc.xml"), "1 upgraded");
}

TEST(doctor_knows_a_pointer_to_virtual_functions_from_an_undeclared_member)
{
    build("Gears", "sheaf.hpp",
          "struct Tooth { std::string name; std::vector<float> sizes; };"
          "SHEAF_STRUCT(Tooth); SHEAF_FIELD(Tooth, name); SHEAF_LIST(Tooth, sizes);"
          "struct Gear { virtual ~Gear() = default; std::string name; std::vector<Tooth> teeth; bool oiled = true; };"
          "SHEAF_CLASS(Gear); SHEAF_FIELD(Gear, name); SHEAF_VALUES(Gear, teeth, Tooth); SHEAF_FIELD(Gear, oiled);"
          "struct Worm : Gear { bool is_left = false; }; SHEAF_CLASS(Worm, .super = \"Gear\"); SHEAF_FIELD(Worm, "
          "is_left);"
          "struct Axle { virtual void turn() = 0; int length; }; SHEAF_CLASS(Axle); SHEAF_FIELD(Axle, length);"
          "struct Sloppy { double lost = 1; std::vector<std::string> kept; };"
          "bool forget(void *self, sheaf_error **) { static_cast<Sloppy *>(self)->kept.clear(); return true; }"
          "SHEAF_CLASS(Sloppy, .did_open = forget); SHEAF_LIST(Sloppy, kept);");
    assert_string_equal(
        must_run("sheaf doctor modules/Gears.so | grep -oE '[A-Za-z.]+( has [0-9]+ bytes|[][0-9]* does not keep)' | "
                 "sed 's/\\[[0-9]*\\]//' | sort | xargs"),
        "Sloppy has 8 bytes Sloppy.kept does not keep\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(no_hook_saves_what_it_makes_of_members_without_their_values),
        SCRATCH_TEST(a_default_of_the_applications_structs_is_never_guessed),
        SCRATCH_TEST(doctor_knows_a_pointer_to_virtual_functions_from_an_undeclared_member),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
