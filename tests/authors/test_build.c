/* sheaf new and sheaf build. */
#include "tests/authors/desk.h"

#include <stdlib.h>

#define assert_value(wanted) assert_int_equal(new_item_value(NULL, "GearItem", NULL), wanted)

TEST(a_new_module_does_what_its_readme_says)
{
    assert_contains(expect(0, "sheaf new Gear --vendor gears.example"), "sheaf build Gear -o modules");
    const char *output = expect(0, "cd Gear && export CFLAGS='-std=c11 -Wextra -Wpedantic -Werror' && "
                                   "grep ^sheaf README.md | sh -e");
    assert_contains(output, "GearItem was made, saved and reopened");
    assert_contains(output, "Hello from Gear.");
    assert_json(0, "sheaf describe --json Gear/modules/Gear.module", ".vendor", "'gears.example'");
}

TEST(new_refuses_bad_names_and_overwrites_nothing)
{
    assert_contains(expect(2, "sheaf new my-gear"), "cannot name a module");
    expect(2, "sheaf new 3d");
    expect(2, "sheaf new %s", format("G%064d", 0));
    assert_contains(expect(2, "sheaf new Gear --vendor 'a\"b'"), "cannot name a vendor");
    write_text("Gear/Gear.c", "mine");
    assert_contains(expect(3, "sheaf new Gear"), "exists");
    assert_string_equal(expect(0, "cat Gear/*"), "mine");
}

TEST(c_cxx_and_objects_make_one_module_that_unloads)
{
    write_text("gear/gear.c", item_module_doing("Gear", "int one(void), ten(void); item->value = one() + ten()"));
    write_text("gear/ten.cpp", "#include <ten.h>\n#include <engine.h>\n#include <string>\n"
                               "inline int &counter() { static int count = TEN + EXTRA + HOST; return count; }\n"
                               "extern \"C\" int ten() { return std::stoi(std::to_string(counter()++)); }\n");
    write_text("gear/headers/ten.h", "#define TEN 10\n");
    write_text("host/engine.h", "#define HOST 1000\n");
    write_text("gear/compile_flags.txt", "-Iheaders\n-DEXTRA=50 + 50\n-lz\n");
    write_text("one.c", "int one(void) { return 1; }\n");
    expect(0, "$CC -fPIC -c one.c -o gear/one.o");
    assert_json(0, "sheaf build gear -I host -o modules --json", ".path", "'modules/Gear.module'");
    assert_value(1111);
    assert_false(is_mapped("Gear.so"));
}

TEST(a_failed_build_leaves_the_last_one)
{
    write_text("gear/gear.c", item_module_doing("Gear", "item->value = 1"));
    expect(0, "sheaf build gear -o modules/Gear.module/");
    write_text("gear/gear.c", item_module_doing("Gear", "item->value = nonsense"));
    const char *output = expect(1, "sheaf build gear -o modules");
    assert_contains(output, "gear/gear.c:9:");
    assert_contains(output, "nonsense");
    assert_value(1);
    write_text("gear/gear.c", item_module_doing("Gear", "int unused; item->value = 2"));
    assert_contains(expect(0, "sheaf build gear -o modules"), "unused");
    assert_value(2);
    assert_string_equal(expect(0, "ls -A modules"), "Gear.module\n");
}

TEST(mistakes_are_explained)
{
    assert_contains(expect(3, "sheaf build absent -o out"), "cannot read absent");
    write_text("gear/notes.txt", "");
    assert_contains(expect(1, "sheaf build gear -o out"), "holds no .c");
    write_text("gear/gear.c", "int plain;\n");
    assert_contains(expect(1, "sheaf build gear -o out"), "needs a SHEAF_MODULE");
    assert_contains(expect(3, "CC=./no-compiler sheaf build gear -o out"), "a compiler is needed");
    write_text("gear/gear.c", item_module_doing("Gear", "int absent(void); item->value = absent()"));
    assert_contains(expect(1, "CC=cc LDFLAGS= sheaf build gear -o out"), "undefined reference to `absent'");
    assert_string_equal(expect(0, "ls -A out"), "");
}

TEST(only_a_build_of_the_same_module_is_replaced)
{
    write_text("gear/gear.c", item_module_doing("Gear", "item->value = 1"));
    write_text("work.module/letter.txt", "dear");
    assert_contains(expect(3, "sheaf build gear -o work.module"), "is no build of Gear");
    expect(0, "sheaf build gear --source -o out");
    assert_contains(expect(3, "sheaf build out/Gear.module/src -o out"), "holds the sources");
    expect(0, "test -f work.module/letter.txt && test -f out/Gear.module/src/gear.c");
}

TEST(a_bare_file_is_for_a_module_without_resources)
{
    write_text("gear/gear.c", item_module_doing("Gear", "item->value = 3"));
    expect(0, "sheaf build gear -o modules/Gear.so && test -f modules/Gear.so");
    assert_value(3);
    write_text("gear/resources/icon.txt", "");
    assert_contains(expect(2, "sheaf build gear -o modules/Gear.so"), "neither resources nor sources");
}

TEST(odd_file_names_stay_file_names)
{
    write_text("@gear/-o.c", item_module_doing("Gear", "int two(void), five(void); item->value = two() * five()"));
    write_text("@gear/@two.c", "int two(void) { return 2; }\n");
    write_text("@gear/$(touch ran) 'five'.c", "int five(void) { return 5; }\n");
    write_text("two.c", "--no-such-option\n");
    write_text("gear/-o.c", "--no-such-option\n");
    expect(0, "sheaf build @gear -o modules && mv @gear ./-gear && sheaf build -o -out -- -gear");
    assert_value(10);
    assert_no_module_ran();
}

TEST(a_source_package_takes_only_sources)
{
    write_text("gear/gear.c", item_module_doing("Gear", "#include <deep.h>\n#include \"near.h\"\n"));
    expect(0, "cd gear && mkdir include resources && touch include/deep.h near.h secret.key resources/icon.txt");
    expect(0, "sheaf build gear --source -o modules");
    assert_string_equal(expect(0, "cd modules/Gear.module && find * -type f | LC_ALL=C sort | xargs"),
                        "classes.records resources/icon.txt src/gear.c src/include/deep.h src/near.h\n");
    expect(0, "touch far.h && echo '#include \"../far.h\"' >gear/near.h");
    assert_contains(expect(1, "sheaf build gear --source -o modules"), "and no others");
}

TEST(a_program_gets_the_compilers_messages_made_safe)
{
    sheaf_error *error = NULL;
    char *messages;
    write_text("gear/\033[2J.c", "#error WORDS\n");
    assert_true(sheaf_is_source_name("gear.cpp") && !sheaf_is_source_name(".gear.c"));
    assert_fails(sheaf_compile("gear", "Gear.so", NULL, &messages, &error), SHEAF_ERROR_UNRESOLVED, "failed on gear/");
    assert_contains(messages, "WORDS\n");
    assert_lacks(messages, "\033");
    free(messages);
    assert_string_equal(expect(0, "ls -A | grep -v cache"), "gear\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_new_module_does_what_its_readme_says),
        DESK_TEST(new_refuses_bad_names_and_overwrites_nothing),
        DESK_TEST(c_cxx_and_objects_make_one_module_that_unloads),
        DESK_TEST(a_failed_build_leaves_the_last_one),
        DESK_TEST(mistakes_are_explained),
        DESK_TEST(only_a_build_of_the_same_module_is_replaced),
        DESK_TEST(a_bare_file_is_for_a_module_without_resources),
        DESK_TEST(odd_file_names_stay_file_names),
        DESK_TEST(a_source_package_takes_only_sources),
        DESK_TEST(a_program_gets_the_compilers_messages_made_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
