/* What the macros say arrives in the shape: from every compiler, without loading, and on placeholders. */
#include "tests/declarations/compiling.h"

#define STRICT "-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror " TODAY " -I'" SOURCE_DIR "/tests/declarations'"

/* Its second source file repeats the header's declarations, with other numbers for their order. */
static void build_synths(const char *compiler)
{
    write_text("other.src", "enum { FIRST = __COUNTER__, SECOND = __COUNTER__ };\n#include \"synth.h\"\n");
    must_run("mkdir -p modules && %s " STRICT
             " -shared -fPIC other.src '%s/tests/declarations/synth.c' -o modules/Synths.so"
             " -L'%s/.libs' -lsheaf",
             compiler, SOURCE_DIR, BUILD_DIR);
}

static const char *extents_of(const sheaf_shape *shape, const char *name)
{
    const sheaf_field *field = field_in(shape, name);
    const char *text = sheaf_field_is_text(field) ? "text" : sheaf_type_name(sheaf_field_type(field));
    for (size_t i = 0; i < sheaf_field_rank(field); i++)
        text = format("%s[%zu]", text, sheaf_field_extent(field, i));
    assert_int_equal(sheaf_field_extent(field, sheaf_field_rank(field)), 0);
    return text;
}

static const char *choices_of(const sheaf_field *field)
{
    const char *text = format("%s %s:", sheaf_field_is_flags(field) ? "flags" : "enum", sheaf_field_enum_name(field));
    for (size_t i = 0; i < sheaf_field_choice_count(field); i++)
        text = format("%s %s=%lld", text, sheaf_field_choice(field, i)->name,
                      (long long)sheaf_field_choice(field, i)->value);
    assert_null(sheaf_field_choice(field, sheaf_field_choice_count(field)));
    return text;
}

static const char *range_of(const sheaf_field *field)
{
    double min, max;
    return sheaf_field_range(field, &min, &max) ? format("%g to %g", min, max) : "none";
}

static void check_arrays(const sheaf_shape *synth)
{
    static const char *const arrays[][2] = {
        {"name", "text[16]"},    {"rows", "int8[2][3]"},   {"bytes", "int8[4]"}, {"cube", "float[2][3][4][5]"},
        {"pair", "struct[2]"},   {"grid", "struct[2][2]"}, {"ports", "ref[3]"},  {"taps", "ref[2][2]"},
        {"steps", "int8[2][3]"}, {"samples", "double"},    {"note", "string"}};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        assert_string_equal(extents_of(synth, arrays[i][0]), arrays[i][1]);
    assert_int_equal(sheaf_field_length(field_in(synth, "cube")), 120);
    assert_string_equal(declared_names(sheaf_field_items(field_in(synth, "grid"))), "hertz gain ");
    assert_string_equal(sheaf_field_target(field_in(synth, "ports")), "Synth");
    assert_true(sheaf_field_is_weak(field_in(synth, "ports")));
    assert_false(sheaf_field_is_kept_list(field_in(synth, "bands")));
}

static void check_choices(const sheaf_shape *synth)
{
    const sheaf_field *wave = field_in(synth, "wave"), *style = field_in(synth, "style");
    assert_string_equal(choices_of(wave), "enum Wave: SINE=0 SAW=1 NOISE=7 PULSE=-2");
    assert_string_equal(choices_of(field_in(synth, "steps")), choices_of(wave));
    assert_string_equal(choices_of(field_in(synth, "waves")), choices_of(wave));
    assert_int_equal(sheaf_field_form(field_in(synth, "waves")), SHEAF_FORM_LIST);
    assert_string_equal(sheaf_field_choice(wave, 1)->was, "RAMP");
    assert_string_equal(sheaf_field_choice(wave, 1)->title, "Saw");
    assert_string_equal(sheaf_field_numbers(wave), "SINE SAW 7=NOISE");
    assert_true(sheaf_field_initial(wave) == 1);
    assert_string_equal(choices_of(style), "flags Style: PLAIN=0 BOLD=1 ITALIC=2 LOUD=2147483648");
    assert_true(sheaf_field_initial(style) == INT32_MIN + 1);
    assert_string_equal(choices_of(field_in(synth, "wide")), "flags Wide: LOW=1 HIGH=-9223372036854775808");
    assert_string_equal(sheaf_field_choice(field_in(synth, "wide"), 1)->was, "TOP");
    assert_null(sheaf_field_enum_name(field_in(synth, "cut")));
}

static void check_notes(const sheaf_shape *synth)
{
    assert_string_equal(declared_names(synth), "name wave style wide steps waves main.hertz main.gain bands pair grid "
                                               "envelope ports taps inputs rows bytes cube note cut samples ");
    assert_int_equal(sheaf_field_order(field_in(synth, "main.gain")), 7);
    const sheaf_field *name = field_in(synth, "name");
    assert_string_equal(sheaf_field_title(name), "Name");
    assert_string_equal(sheaf_field_description(name), "Shown on the panel");
    assert_string_equal(sheaf_field_initial_text(name), "Init");
    assert_string_equal(sheaf_field_initial_text(field_in(synth, "note")), "none");

    const sheaf_shape *band = sheaf_field_items(field_in(synth, "bands"));
    const sheaf_field *hertz = field_in(band, "hertz"), *main_hertz = field_in(synth, "main.hertz");
    assert_string_equal(sheaf_field_unit(hertz), "Hz");
    assert_string_equal(range_of(hertz), "20 to 20000");
    assert_string_equal(range_of(field_in(band, "gain")), "0 to inf");
    assert_string_equal(range_of(field_in(synth, "cut")), "-inf to 0");
    assert_string_equal(range_of(field_in(synth, "cube")), "none");
    assert_string_equal(range_of(field_in(synth, "bytes")), "none");
    assert_true(sheaf_field_initial(field_in(band, "gain")) == 0.1F);

    assert_false(sheaf_field_is_hidden(hertz) || sheaf_field_is_read_only(hertz));
    assert_true(sheaf_field_is_hidden(main_hertz) && sheaf_field_is_read_only(main_hertz));
    assert_string_equal(sheaf_field_title(main_hertz), "Main: Frequency");
    assert_true(sheaf_field_owns(field_in(synth, "envelope")) && !sheaf_field_owns(field_in(synth, "inputs")));
    assert_true(sheaf_field_is_positional(field_in(synth, "inputs")));
    assert_false(sheaf_field_is_positional(field_in(synth, "envelope")));
}

static void check_fields(const sheaf_shape *synth)
{
    check_arrays(synth);
    check_choices(synth);
    check_notes(synth);
}

static void check_compiler(const char *compiler, const char *flags)
{
    if (!can_link(compiler))
        skip();
    build_synths(format("%s %s", compiler, flags));
    const sheaf_shape *synth = shape_named(sound_module("modules/Synths.so"), "Synth");
    check_fields(synth);
    assert_true(sheaf_shape_has_migrate(synth, 0));
    assert_string_equal(sheaf_shape_reads(synth, 0), "Part@1 Part@2");
    assert_string_equal(sheaf_shape_joined(synth, 0), "Timed@3");
    assert_true(sheaf_shape_has_tag(sheaf_field_items(field_in(synth, "bands"))));
    assert_false(sheaf_shape_has_tag(synth));
    assert_false(is_mapped("Synths.so"));
}

TEST(gcc_declares_it_all)
{
    check_compiler("gcc", "-x c -std=c11 -O2 -ffast-math");
}

TEST(clang_declares_it_all)
{
    check_compiler("clang", "-x c -std=c11 -O2");
}

TEST(gxx_declares_it_all)
{
    check_compiler("g++", "-x c++ -std=c++17");
}

TEST(clangxx_declares_it_all)
{
    check_compiler("clang++", "-x c++ -std=c++17");
}

TEST(objects_and_placeholders_say_the_same)
{
    build_synths("gcc -x c -std=c11");
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(NULL, &error), *bare = sheaf_runtime_new(NULL, &error);
    assert_ok(sheaf_runtime_add_path(runtime, "modules", &error));
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    void *synth = sheaf_new(doc, "Synth", &error);
    assert_ok(synth);
    check_fields(sheaf_shape_of(synth));
    sheaf_doc_set_root(doc, synth);
    for (int is_text = 0; is_text < 2; is_text++) {
        const char *path = format("doc%d", is_text);
        assert_ok(sheaf_doc_save(doc, path, is_text ? SHEAF_SAVE_TEXT : 0, &error));
        sheaf_doc *opened = sheaf_doc_open(bare, path, NULL, SHEAF_OPEN_PARTIAL, &error);
        assert_ok(opened);
        assert_true(sheaf_is_placeholder(sheaf_doc_root(opened)));
        check_fields(sheaf_shape_of(sheaf_doc_root(opened)));
        sheaf_doc_close(opened);
    }
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    sheaf_runtime_unref(bare);
}

TEST(an_enum_takes_hundreds_of_names)
{
    const char *names = "";
    for (int i = 0; i < 300; i++)
        names = format("%sA_RATHER_LONG_NAME_%d, ", names, i);
    const char *source = format("enum { %s }; SHEAF_ENUM(Many, %s); typedef struct T { short a; } T; SHEAF_CLASS(T);"
                                "SHEAF_CHOICE(T, a, Many);",
                                names, names);
    static const char *const compilers[] = {"gcc ", "clang ", "g++ ", "clang++ "};
    for (size_t i = 0; i < sizeof compilers / sizeof *compilers; i++) {
        if (!can_link(compilers[i]))
            continue;
        compile("M.so", format("%s" STRICT, compilers[i]), source);
        const sheaf_field *field = field_in(shape_named(sound_module("M.so"), "T"), "a");
        assert_int_equal(sheaf_field_choice_count(field), 300);
        assert_string_equal(sheaf_field_choice(field, 299)->name, "A_RATHER_LONG_NAME_299");
        assert_int_equal(sheaf_field_choice(field, 299)->value, 299);
    }
}

TEST(cxx_has_scoped_enums_and_deeper_arrays)
{
    if (!can_link("g++"))
        skip();
    compile("M.so", "g++ " STRICT, SOURCE(
        enum class Mode : uint8_t { Off, On = 200 };
        SHEAF_ENUM(Mode, Mode::Off, Mode::On);
        SHEAF_ENUMERATOR(Mode, Mode::On, .title = "Yes, on");
        struct T { Mode mode; int deep[2][1][1][1][3]; };
        SHEAF_CLASS(T);
        SHEAF_CHOICE(T, mode, Mode, .initial = int(Mode::On));
        SHEAF_FIELD(T, deep);));
    const sheaf_shape *shape = shape_named(sound_module("M.so"), "T");
    assert_string_equal(choices_of(field_in(shape, "mode")), "enum Mode: Off=0 On=200");
    assert_string_equal(sheaf_field_choice(field_in(shape, "mode"), 1)->title, "Yes, on");
    assert_string_equal(extents_of(shape, "deep"), "int32[6]");
}

TEST(inherited_fields_come_first_in_the_order_of_declaration)
{
    compile("modules/M.so", "gcc " TODAY, SOURCE(
        typedef struct Z { int a, b; } Z;
        typedef struct A { Z z; int c, d; } A;
        SHEAF_CLASS(A, .super = "Z"); SHEAF_FIELD(A, d); SHEAF_FIELD(A, c);
        SHEAF_CLASS(Z); SHEAF_FIELD(Z, b); SHEAF_FIELD(Z, a);));
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(NULL, &error);
    assert_ok(sheaf_runtime_add_path(runtime, "modules", &error));
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    assert_string_equal(declared_names(sheaf_shape_of(sheaf_new(doc, "A", &error))), "b a d c ");
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(describe_shows_it_all)
{
    build_synths("gcc -x c -std=c11");
    const char *words = must_run("sheaf describe modules/Synths.so | tr -s ' '");
    static const char *const lines[] = {
        " Migrates: from its earlier versions\n Reads: Part@1 Part@2\n Joined: Timed@3\n",
        " name text[16] \"Name\"; initially \"Init\"\n Shown on the panel\n",
        " wave choice Wave initially SAW; its numbers were SINE SAW 7=NOISE\n SINE = 0\n SAW = 1 (\"Saw\"; was RAMP)\n",
        " style flags Style initially BOLD LOUD;",
        " HIGH = 0x8000000000000000 (was TOP)\n",
        " main.gain float \"Main: gain\"; at least 0; initially 0.1; hidden; read-only\n",
        " grid Band[2][2]\n grid[].hertz float \"Frequency\"; 20 to 20000 Hz\n",
        " envelope ref to Synth owns\n",
        " inputs list of ref to any positional\n",
        " cut double at most 0 dB\n",
        "tagged struct Band\n"};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        assert_contains(words, lines[i]);
    const char *query =
        ".structs[0].tagged, (.classes[0] | [.migrates, .reads, .joined], (.fields | INDEX(.name) | "
        "(.name | [.text, .title, .description, .initial, .order]), (.cut | [.min, .max == 0, .unit]), "
        "(.wave | [.enum, .flags, .initial, .numbers, .choices[1]]), .cube.extents, "
        "[.envelope.owns, .inputs.positional, .\"main.gain\".hidden, .\"main.gain\".read_only, .bands.kept]))";
    assert_string_equal(
        must_run("sheaf describe --json modules/Synths.so | jq -c '%s' | tr '\"' \"'\"", query),
        "true\n[true,['Part@1','Part@2'],['Timed@3']]\n"
        "[true,'Name','Shown on the panel','Init',0]\n[null,true,'dB']\n"
        "['Wave',false,1,['SINE','SAW','7=NOISE'],{'name':'SAW','value':1,'title':'Saw','was':['RAMP']}]\n"
        "[2,3,4,5]\n[true,true,true,true,false]\n");
}

TEST(damaged_records_give_a_description_or_a_fault)
{
    build_synths("gcc -x c -std=c11");
    sheaf_error *error = NULL;
    size_t size, sound_count = 0, rounds = 3000;
    uint8_t *records = sheaf_class_list_read("modules/Synths.so", &size, &error);
    assert_ok(records);
    uint64_t seed = 1;
    for (size_t round = 0; round < rounds; round++) {
        size_t at = next_random(&seed) % size;
        while (!records[at] && next_random(&seed) % 64 != 0)
            at = next_random(&seed) % size;
        uint8_t before = records[at];
        records[at] = (uint8_t)(next_random(&seed) >> (round % 2 ? 56 : 61));
        const sheaf_module_info *module = sheaf_module_info_parse(records, size, NULL);
        sound_count += module && !module->fault[0];
        sheaf_module_info_unref(module);
        records[at] = before;
    }
    assert_in_range(sound_count, 1, rounds - 1);
    sheaf_free(records);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(gcc_declares_it_all),
        SCRATCH_TEST(clang_declares_it_all),
        SCRATCH_TEST(gxx_declares_it_all),
        SCRATCH_TEST(clangxx_declares_it_all),
        SCRATCH_TEST(objects_and_placeholders_say_the_same),
        SCRATCH_TEST(an_enum_takes_hundreds_of_names),
        SCRATCH_TEST(cxx_has_scoped_enums_and_deeper_arrays),
        SCRATCH_TEST(inherited_fields_come_first_in_the_order_of_declaration),
        SCRATCH_TEST(describe_shows_it_all),
        SCRATCH_TEST(damaged_records_give_a_description_or_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
