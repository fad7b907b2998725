/* For each cause of failure, alone and in pairs: check agrees with a real application, and its advice is the cure. */
#include "tests/diagnosis/advice.h"
#include "tests/diagnosis/world.h"

#include <stdlib.h>
#include <string.h>

enum {
    SOME_PAIRS = 16
};

/* The least that shows a cause. */
typedef enum effort {
    PLAIN,
    PLAIN_FINDING, /* and the document opens, with a finding */
    DEEP,
    LOAD,
    LOAD_FINDING,
    HARMLESS /* the document opens */
} effort;

typedef struct cause {
    effort shown_by;
    const char *script; /* for `supply` */
    const char *words;  /* that the report has */
} cause;

#define PACKAGE "mkdir $N.module; mv $N.so $N.module; "
#define RIVAL_LIBRARY "with_library MATHS ${N}Maths.so '$ORIGIN/own'; library own/lib$N.so "

static const cause causes[] = {
    /* Files and folders */
    {PLAIN, "rm $N.so", "is not installed"},
    {PLAIN, "chmod 0 $N.so", "Permission denied"},
    {PLAIN, "chmod 0 .", "Permission denied"},
    {PLAIN, "chmod 100 .", "Permission denied"},
    {PLAIN, PACKAGE "chmod 0 $N.module", "Permission denied"},
    {PLAIN, "rm $N.so; ln -s old/$N.so $N.so", "which the link"},
    {PLAIN, "truncate -s 3000 $N.so", "cut short"},
    {PLAIN, "head -c -100 $N.so >plug-in.so; rm $N.so", "plug-in.so cannot be loaded: it is cut short"},
    {PLAIN, "head -c 3000 $N.so >lib$N-x.so; rm $N.so", "unless it is in"},
    {PLAIN, "head -c -100 $N.so >download.part; rm $N.so", "download.part cannot be loaded: it is cut short"},
    {PLAIN, "dd if=/dev/zero of=$N.so bs=8 seek=8 count=50 conv=notrunc", "cut short or damaged"},
    {PLAIN, "echo '<html>' >$N.so", "a web page"},
    {PLAIN, "poke $N.so 18 '\\0004\\0000'", "m68k, and this is"},
    {PLAIN, "poke $N.so 7 '\\0011'", "FreeBSD, and this is"},
    {PLAIN, "poke $N.so 8 '\\0077'", "refused by the dynamic linker: ELF file ABI version"},
    {PLAIN, "poke $N.so 40 '\\0\\0\\0\\0'; poke $N.so 60 '\\0\\0\\0\\0'", "section headers were stripped"},
    {PLAIN, "rm $N.so; mkdir $N.module", "has no code"},
    {PLAIN, "sheaf pack $N.so -o .; rm $N.so", "still packed"},
    {PLAIN, "sheaf pack $N.so -o .; rm $N.so; mv *.sheafmod 'download (1).zip'", "still packed"},
    {PLAIN, "mv $N.so \"it's here.so.1\"", "not searched"},
    {PLAIN, "mkdir -p new/bin; mv $N.so new/bin", "not searched"},
    {PLAIN, PACKAGE "mv $N.module \"$N.module (1)\"", "not searched"},
    {PLAIN, "mkdir -p $N.module/new/$N.module; mv $N.so $N.module/new/$N.module", "not searched"},
    {PLAIN, "as_source MATHS ${N}Maths", "has to be compiled"},
    /* Libraries and symbols */
    {PLAIN, "rm lib/lib$N.so", "a library that is absent (lib"},
    {PLAIN, "chmod 0 lib/lib$N.so", "not permitted to read its library"},
    {PLAIN, "truncate -s 3000 lib/lib$N.so", "cut short"},
    {PLAIN, "echo words >lib/lib$N.so", "file too short"},
    {PLAIN, "library lib/lib$N.so -DTOOTHLESS", "Teeth"},
    {PLAIN, "library lib/lib$N.so '-DTEETH=nowhere()'", ".so uses a symbol that nothing defines"},
    {PLAIN, "main $N.so '-DDID_OPEN=nowhere()'", "undefined symbol: nowhere"},
    {PLAIN, "main $N.so '-DDID_OPEN=shop_discount()'", "undefined symbol: shop_discount"},
    {PLAIN, "ware MATHS ${N}Maths.so '-DDID_LOAD=nowhere()'", "Maths.so cannot be loaded"},
    {PLAIN, "echo '{ local: *; };' >$WARES/map; main $N.so -Wl,--version-script=$WARES/map", "sheaf_module_abi1"},
    {PLAIN, "main $N.so -Wl,-z,nodlopen", "nodlopen"},
    {PLAIN, RIVAL_LIBRARY "-DTOOTHLESS", "which lacks it"},
    {HARMLESS, RIVAL_LIBRARY "-DTEETH=13", "The two differ"},
    {HARMLESS, "main $N-2.so -DVERSION=2.0.0 '-DDID_OPEN=nowhere()'", "It would load"},
    /* Classes, superclasses and imports */
    {PLAIN, "main $N.so -DVERSION=0.9.0 -DCLASS_VERSION=1", "is too old"},
    {PLAIN, "main $N.so -DCLASS=Other$N", "lacks the class"},
    {PLAIN, "main $N.so '-DSIZE=char*'", "its class differs"},
    {PLAIN, "main $N.so -DVERSION=2.0.0 '-DSIZE=char*'", "is incompatible"},
    {PLAIN, "main $N.so -DVENDOR=other.example", "is in conflict"},
    {PLAIN, "main $N.so -DLAYOUT=2", "layout 2"},
    {PLAIN, "rm ${N}Base.so", "is a subclass of"},
    {PLAIN, "rm ${N}Maths.so", "imports"},
    {PLAIN, "ware MATHS ${N}Maths.so -DVERSION=2.0.0", "serves nothing before 2.0.0"},
    {PLAIN, "ware MATHS ${N}Maths.so -DVERSION=0.5.0", "which is older"},
    /* Other needs */
    {PLAIN_FINDING, "rm ../$N.wav", "is broken"},
    {PLAIN_FINDING, "ln -sf gone.wav ../$N.wav", "is broken"},
    {LOAD_FINDING, "rm ../$N.helper", "is not available"},
    /* Objects */
    {DEEP, "main $N.so -DVERSION=2.0.0 -DSIZE=int8_t", "does not fit"},
    {DEEP, "main $N.so -DVERSION=2.0.0 -DMATE=$N", "field mate"},
    /* Code */
    {LOAD, "main $N.so -DDID_LOAD=REFUSES", "licence"},
    {LOAD, "main $N.so -DDID_OPEN=REFUSES", "licence"},
    {LOAD, "main $N.so -DVERSION=2.0.0 -DDID_OPEN=REFUSES", "licence"},
    {LOAD, "ware MATHS ${N}Maths.so -DDID_LOAD=REFUSES", "licence"},
    {LOAD, "main $N.so -DCONSTRUCTOR=CRASHES", "crashed (Aborted)"},
    {LOAD, "main $N.so -DDID_OPEN=CRASHES", "crashed (Aborted)"},
    {LOAD, "main $N.so -DDID_OPEN=EXITS", "ended the process"},
    {LOAD, "ware BASE ${N}Base.so -DDID_LOAD=CRASHES", "Base.so) crashed"},
    {LOAD, "ware MATHS ${N}Maths.so -DCONSTRUCTOR=CRASHES", "Maths.so) crashed"},
    {PLAIN, "main $N.so -DDID_LOAD=CRASHES_IF_TOLD; cd ..; CRASH=1 ../application $N || rm ran",
     "crashed the application"},
};

#define CAUSE_COUNT (sizeof causes / sizeof *causes)

static void expect_status(const char *story, const char *command, outcome result, bool is_well)
{
    if (result.status != !is_well)
        fail_at(__FILE__, __LINE__, "%s\nAll is %swell, but %s gives %d:\n%s", story, is_well ? "" : "not ", command,
                result.status, result.output);
}

/* Holds the checks that run no code to what can be shown without. */
static void check_without_running(const char *story, effort shown_by, const char *words)
{
    outcome plain = run(CHECK " doc");
    expect_status(story, "check", plain, shown_by >= DEEP);
    if (shown_by < DEEP)
        assert_contains(plain.output, words);
    else
        expect_status(story, "check --deep", run(CHECK " --deep doc"), shown_by > DEEP);
    assert_false(code_has_run());
    if (shown_by != PLAIN)
        return;
    outcome opening = run("../application");
    expect_status(story, "the application", opening, false);
    assert_contains(opening.output, words);
    assert_false(code_has_run());
}

/* Returns the report, or NULL if all is well. */
static const char *check_and_open(const char *story, const char *words)
{
    outcome checked = run(CHECK " --load doc");
    int status = run("../application").status;
    expect_status(story, "check --load", checked, status == 0);
    bool opens = status == 0 || status == 2, was_opened = strstr(checked.output, "It was opened.") != NULL;
    if (opens != was_opened)
        fail_at(__FILE__, __LINE__, "%s\nThe application gives %d, and check --load:\n%s", story, status,
                checked.output);
    assert_contains(checked.output, words);
    return status == 0 ? NULL : checked.output;
}

/* `second` may be NULL. */
static void diagnose_and_cure(const cause *first, const cause *second)
{
    const char *story = format("Gear: %s\nPump: %s", first->script, second ? second->script : "");
    if (strstr(story, "chmod") && !permissions_count())
        return;
    world_renew();
    supply("Gear", first->script);
    if (second)
        supply("Pump", second->script);
    effort other = second ? second->shown_by : HARMLESS;
    const char *words = second ? "" : first->words;
    check_without_running(story, other < first->shown_by ? other : first->shown_by, words);

    /* One step for each cause. But the application may crash in the one that the report does not name first, and then
     * has to be told to try that again. */
    int fewest_steps = (first->shown_by != HARMLESS) + (other != HARMLESS), steps = 0;
    int most_steps = fewest_steps + (fewest_steps == 2 && (first->shown_by == LOAD || other == LOAD));
    for (const char *report; (report = check_and_open(story, steps == 0 ? words : "")); steps++) {
        if (steps == most_steps)
            fail_at(__FILE__, __LINE__, "%s\nThe advice was followed, and now:\n%s", story, report);
        follow_advice(report);
    }
    assert_true(steps >= fewest_steps);
}

TEST(each_cause_alone)
{
    for (const cause *each = causes; each < causes + CAUSE_COUNT; each++)
        diagnose_and_cure(each, NULL);
}

TEST(causes_in_pairs)
{
    const char *start = getenv("SHEAF_TEST_ALL_PAIRS");
    if (start) {
        assert_true(strtoul(start, NULL, 10) - 1 < CAUSE_COUNT);
        for (const cause *first = causes + strtoul(start, NULL, 10) - 1; first < causes + CAUSE_COUNT; first++)
            for (const cause *second = first; second < causes + CAUSE_COUNT; second++)
                diagnose_and_cure(first, second);
        return;
    }
    uint64_t seed = 1;
    for (int i = 0; i < SOME_PAIRS; i++) {
        const cause *first = &causes[next_random(&seed) % CAUSE_COUNT];
        diagnose_and_cure(first, &causes[next_random(&seed) % CAUSE_COUNT]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_cause_alone), cmocka_unit_test(causes_in_pairs)};
    return cmocka_run_group_tests(tests, world_build, world_remove);
}
