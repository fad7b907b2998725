/* sheaf doctor. */
#include "tests/authors/desk.h"

#define RESULTS "[.module, .ok, .results[].result]"

static void assert_diagnosis(const char *result, const char *words)
{
    assert_json(1, "sheaf doctor --json Gear.so", ".results[-1].result", format("'%s'", result));
    assert_contains(read_file(".json", NULL), words);
}

static void build_with_hook(const char *hook, const char *body)
{
    const char *code = format("static bool hook(void *self, sheaf_error **error) { %s; }", body);
    build_module("Gear.so", item_module("Gear", code, format(".%s = hook", hook), ""));
}

TEST(the_applications_classes_stand_in)
{
    assert_json(0, "sheaf doctor --json -M modules --host builder", RESULTS,
                "['Cosworth',true,'passed']\n['FuelSystem',true,'passed']\n['Ignition',true,'passed']\n['Units',true]");
    assert_contains(expect(0, "rm ran; sheaf doctor -M modules Cosworth"),
                    "Piston was not tried without the application");
    expect(0, "test -e ran");
}

TEST(an_import_that_nobody_has_is_a_fault)
{
    expect(0, "rm modules/Units.so");
    assert_contains(expect(1, "sheaf doctor -M modules --host builder FuelSystem"), "Units");
    assert_contains(expect(0, "sheaf doctor -M modules FuelSystem"), "its hooks and classes were not tried");
}

TEST(the_applications_code_is_never_called)
{
    const char *header = SOURCE(
        typedef struct Base { int x; } Base;
        typedef struct Api { int (*ask)(void); } Api;
        SHEAF_SHARED(Base, .from = "example.org/App");
    );
    build_program("app",
                  format("%s %s", header,
                         SOURCE(
        static bool init(void *self, sheaf_error **error) { abort(); }
        static int ask(void) { abort(); }
        static const Api api = {ask};
        SHEAF_MODULE(App, .version = "1.0.0", .vendor = "example.org");
        SHEAF_CLASS(Base, .init = init);
        SHEAF_IMPLEMENTS(Base, Api, .ask = ask);
        SHEAF_EXPORT(Api, api);
        int main(void) { abort(); }
    )));
    build_module("own/Sub.so", format("%s %s", header,
                                      SOURCE(
        typedef struct Kept { Base base; } Kept, Fleeting, Vague;
        SHEAF_MODULE(Sub, .version = "1.0.0", .vendor = "example.org");
        SHEAF_CLASS(Kept, .super = "Base");
        SHEAF_CLASS(Fleeting, .super = "Base", .transient = true);
        SHEAF_CLASS(Vague, .super = "Base", .abstract = true);
    )));
    build_module("own/User.so",
                 item_module("User", format("%s %s", header,
                                            SOURCE(
        static const Api *api;
        SHEAF_IMPORT(Api, api);
        static bool start(sheaf_module *module, sheaf_error **error) { return api->ask(); }
    )),
                                                    "", ".did_load = start"));
    assert_json(0, "sheaf doctor --json -M own --host app", RESULTS,
                "['Sub',true,'passed','passed']\n['User',true,'skipped']");
}

TEST(names_the_bytes_that_no_field_declares)
{
    build_module("Gear.so", SOURCE(
        SHEAF_MODULE(Gear, .version = "1.0.0", .vendor = "example.org");
        typedef struct Tooth { char kind; sheaf_tag tag; float width, depth; short wear; } Tooth;
        SHEAF_STRUCT(Tooth); SHEAF_TAG(Tooth, tag); SHEAF_FIELD(Tooth, kind); SHEAF_FIELD(Tooth, depth);
        SHEAF_FIELD(Tooth, wear);
        typedef struct Padded { bool on; Tooth first; char name[3]; SHEAF_ARRAY(short) list; bool last; } Padded;
        SHEAF_CLASS(Padded); SHEAF_FIELD(Padded, on); SHEAF_VALUE(Padded, first, Tooth); SHEAF_FIELD(Padded, name);
        SHEAF_LIST(Padded, list); SHEAF_FIELD(Padded, last);
        typedef struct Sloppy { Padded padded; double forgotten, kept, cache[2]; } Sloppy;
        SHEAF_CLASS(Sloppy, .super = "Padded"); SHEAF_FIELD(Sloppy, kept);
        typedef struct Tool { double state; } Tool; SHEAF_CLASS(Tool, .transient = true);));
    assert_json(
        0, "sheaf doctor --json Gear.so",
        "[.results[] | select(.result != \"passed\") | .message | sub(\" at offset [0-9]+,\"; \"\")] | sort | .[]",
        "'Sloppy has 16 bytes that no field declares, after kept: they are not saved'\n"
        "'Sloppy has 8 bytes that no field declares, after Padded: they are not saved'\n"
        "'Tooth has 4 bytes that no field declares, after tag: they are not saved'");
}

static void build_forgetful(const char *hook, const char *statement)
{
    build_module("Gear.so", format(SOURCE(
        SHEAF_MODULE(Gear, .version = "1.0.0", .vendor = "example.org");
        typedef enum Cut { SPUR, WORM } Cut; SHEAF_ENUM(Cut, SPUR, WORM);
        typedef struct Tooth { float width; } Tooth; SHEAF_STRUCT(Tooth); SHEAF_FIELD(Tooth, width);
        typedef struct Gear { const char *name; SHEAF_ARRAY(Tooth) teeth; double ratio, area; Cut cut; bool oiled; } Gear;
        static bool hook(void *self, sheaf_error **error) { Gear *gear = self; %s; return true; }
        SHEAF_CLASS(Gear, .%s = hook); SHEAF_FIELD(Gear, name); SHEAF_VALUES(Gear, teeth, Tooth);
        SHEAF_FIELD(Gear, ratio, .min = -1, .max = 0); SHEAF_FIELD(Gear, area, .read_only = true);
        SHEAF_CHOICE(Gear, cut, Cut); SHEAF_FIELD(Gear, oiled);), statement, hook));
}

TEST(tries_other_values_than_the_defaults)
{
    const char *cautions = "[.results[] | select(.result == \"caution\") | .message | split(\" \")[0]] | sort";
    build_forgetful("did_open", "gear->area = 0; if (gear->ratio > 0) gear->ratio = 0");
    assert_json(0, "sheaf doctor --json Gear.so", RESULTS, "['Gear',true,'passed']");
    build_forgetful("did_open", "gear->name = NULL; gear->ratio = 0; gear->cut = SPUR; gear->oiled = false");
    assert_json(0, "sheaf doctor --json Gear.so", cautions, "['Gear.cut','Gear.name','Gear.oiled','Gear.ratio']");
    build_forgetful("will_save", "if (gear->teeth.count) gear->teeth.items[1].width = 0");
    assert_json(0, "sheaf doctor --json Gear.so", cautions, "['Gear.teeth[1].width']");
    build_forgetful("will_save", "gear->teeth.count = 0");
    assert_contains(expect(0, "sheaf doctor Gear.so"), "Gear.teeth[0] does not keep");
    build_forgetful("did_open", "if (gear->oiled) return sheaf_fail(error, \"too slippery\")");
    assert_contains(expect(0, "sheaf doctor Gear.so"), "too slippery");
    build_forgetful("did_open", "if (gear->oiled) abort()");
    assert_contains(expect(0, "sheaf doctor Gear.so"), "with other values than the defaults, it crashed");
}

TEST(explains_another_machine)
{
    build_module("Gear.so", item_module("Gear", "", "", ""));
    expect(0, "printf '\\002' | dd of=Gear.so bs=1 seek=18 conv=notrunc");
    assert_diagnosis("unloadable", "another kind of machine");
}

TEST(explains_an_absent_library_and_an_undefined_symbol)
{
    const char *source = item_module_doing("Gear", "int teeth(void); item->value = teeth()");
    build_module("Gear.so", source);
    assert_diagnosis("unloadable", "a symbol that nothing defines");
    assert_contains(read_file(".json", NULL), "teeth");
    build_module("lib/libteeth.so", "int teeth(void) { return 1; }");
    build_module_with("Gear.so", source, "-Llib -lteeth -Wl,-rpath,'$ORIGIN/lib'");
    expect(0, "sheaf doctor -M lib -M . && rm lib/libteeth.so");
    assert_diagnosis("unloadable", "a library that is absent");
    assert_contains(read_file(".json", NULL), "libteeth.so");
}

TEST(explains_a_crash_and_goes_on)
{
    build_with_hook("will_save", "fputs(\"\\033last words\\n\", stderr); abort()");
    assert_diagnosis("crashed", "(Aborted) while saving an object of GearItem; it last printed: \\\\x1");
    build_with_hook("did_open", "int raise(int); return raise(11)");
    assert_diagnosis("crashed", "(Segmentation fault) while reopening an object of GearItem");
    build_module("Gear.so", item_module("Gear", "__attribute__((constructor)) void go(void) { _exit(0); }", "", ""));
    assert_diagnosis("crashed", "ended the process while being loaded");
    build_module("Sound.so", item_module("Sound", "", "", ""));
    assert_contains(expect(1, "sheaf doctor -M ."), "Tried 2 modules: 1 with faults.");
}

TEST(explains_a_hang)
{
    build_with_hook("init", "for (;;) puts(\"still here\")");
    assert_contains(expect(1, "sheaf doctor --timeout 3 Gear.so"),
                    "stopped after 3 s while making an object of GearItem");
    assert_contains(expect(2, "sheaf doctor --timeout soon Gear.so"), "number of seconds");
}

TEST(explains_a_refusal)
{
    build_with_hook("did_open", "return sheaf_fail(error, \"no teeth\")");
    assert_diagnosis("failed", "GearItem cannot be reopened");
    assert_contains(read_file(".json", NULL), "no teeth");
    const char *start = SOURCE(static bool start(sheaf_module *m, sheaf_error **e) { return sheaf_fail(e, "no oil"); });
    build_module("Gear.so", item_module("Gear", start, "", ".did_load = start"));
    assert_diagnosis("failed", "no oil");
}

TEST(explains_code_that_stays)
{
    build_module_with("Gear.so", item_module("Gear", "", "", ""), "-Wl,-z,nodelete");
    assert_diagnosis("stays", "it was linked with -z nodelete");
}

int main(void)
{
    const struct CMUnitTest with_host[] = {
        WORKSHOP_TEST(the_applications_classes_stand_in),
        WORKSHOP_TEST(an_import_that_nobody_has_is_a_fault),
        WORKSHOP_TEST(the_applications_code_is_never_called),
    };
    const struct CMUnitTest alone[] = {
        DESK_TEST(names_the_bytes_that_no_field_declares),
        DESK_TEST(tries_other_values_than_the_defaults),
        DESK_TEST(explains_another_machine),
        DESK_TEST(explains_an_absent_library_and_an_undefined_symbol),
        DESK_TEST(explains_a_crash_and_goes_on),
        DESK_TEST(explains_a_hang),
        DESK_TEST(explains_a_refusal),
        DESK_TEST(explains_code_that_stays),
    };
    return RUN_IN_WORKSHOP(with_host) + cmocka_run_group_tests(alone, NULL, NULL);
}
