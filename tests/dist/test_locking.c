/* The recorded versions, and lock files. */
#include "tests/dist/publisher.h"

#define INSTALL "sheaf install -M mine --repo repo "
#define ELSEWHERE "sheaf install -M theirs --from-lock v8.lock "
#define FOR_V8 "FuelSystem-1.2.0.module Ignition-2.0.0.module Units-1.1.0.module "
#define LOCKED "[.modules[] | .module + \"@\" + .version]"

static void publish_later_releases(void)
{
    publish_ignition("2.1.0", ".version = 2", "uint64_t");
    publish_units("1.2.0");
    expect(0, "sheaf index repo");
}

TEST(exact_installs_the_recorded_versions)
{
    publish_later_releases();
    expect(0, INSTALL "--for v8.engine --exact && sheaf check --exact -M mine v8.engine");
    assert_string_equal(names_in("mine"), FOR_V8);
    expect(0, "rm -r mine && " INSTALL "--for v8.engine && " INSTALL "--for v8.engine --exact --write-lock v8.lock");
    assert_json(0, "cat v8.lock", LOCKED, "['FuelSystem@1.2.0','Ignition@2.0.0','Units@1.1.0']");
    expect(0, ELSEWHERE "-r repo && sheaf check --exact -M theirs v8.engine");
    assert_string_equal(names_in("theirs"), FOR_V8);
    expect(0, "cp -r repo part && rm part/Units-1.1.0* && sheaf index part");
    assert_contains(expect(1, "sheaf install -M other -r part --for v8.engine --exact"), "exactly Units 1.1.0");
    expect(0, "rm -r mine repo/Ignition-2.0.0* && sheaf index repo");
    assert_contains(expect(1, INSTALL "--for v8.engine --exact"), "Ignition 2.0.0");
    assert_string_equal(names_in("mine"), "");
    assert_contains(expect(2, INSTALL "Units --exact"), "--for DOC");
}

TEST(a_lock_file_gives_another_machine_the_same_bytes)
{
    expect(0, INSTALL "--for v8.engine --write-lock v8.lock");
    assert_json(0, "cat v8.lock", LOCKED, "['FuelSystem@1.2.0','Ignition@2.0.0','Units@1.1.0']");
    expect(0, "grep -q $(b2sum <mine/Units-1.1.0.module/checksums | cut -c -128) v8.lock");
    publish_later_releases();
    expect(0, ELSEWHERE "-r repo --for v8.engine && diff -r mine theirs");
    assert_string_equal(expect(0, ELSEWHERE), "Nothing is missing.\n");
    assert_contains(expect(1, "echo >>theirs/Units-1.1.0.module/Units.so && " ELSEWHERE), "is not what v8.lock has");
    expect(0, ELSEWHERE "-r repo && diff -r mine theirs");
    assert_no_module_ran();
    assert_contains(expect(1, "./builder race.engine Piston && " ELSEWHERE "-r repo --for race.engine"),
                    "v8.lock does not list");
    assert_contains(expect(0, "sheaf update -M theirs -r repo Units && " ELSEWHERE), "shadows the 1.1.0");
}

TEST(other_bytes_under_a_locked_version_are_refused)
{
    expect(0, INSTALL "--for v8.engine --write-lock v8.lock && cp -r repo mirror");
    expect(0, "echo >>modules/Units.so && sheaf sign -k author.key $(sheaf pack --replace modules/Units.so -o repo)");
    assert_contains(expect(1, "sheaf index repo && " ELSEWHERE "-r repo --trust author.pub"),
                    "not what the lock file has");
    assert_string_equal(names_in("theirs"), "");
    expect(0, ELSEWHERE "-r repo -r mirror && diff -r mine theirs");
    expect(0, "rm -r theirs && sheaf keygen -W heir && sheaf sign -k heir.key mirror/Units* && sheaf index mirror");
    assert_contains(expect(1, ELSEWHERE "-r mirror --trust author.pub"), "not trusted");
    expect(0, ELSEWHERE "-r mirror --trust author.pub --trust heir.pub");
}

TEST(a_lock_file_brings_back_a_signature)
{
    expect(0, "sheaf new Gauge && sheaf build Gauge --source -o built && "
              "sheaf sign -k author.key $(sheaf pack built/Gauge.module -o repo) && sheaf index repo");
    expect(0, INSTALL "Gauge FuelSystem --write-lock v8.lock && " ELSEWHERE "-r repo");
    expect(0, "echo >theirs/Gauge-0.1.0.module/checksums.minisig && " ELSEWHERE "-r repo && diff -r mine theirs");
    expect(0, "rm theirs/Units*/checksums* && " ELSEWHERE "-r repo --trust author.pub && diff -r mine theirs");
    assert_string_equal(expect(0, ELSEWHERE "-r repo --trust author.pub"), "Nothing is missing.\n");
}

TEST(what_was_installed_already_is_locked_as_it_is_published)
{
    expect(0, "sheaf install -M first -r repo --for v8.engine --write-lock first.lock");
    expect(0, "mkdir mine && cp modules/Units.so modules/Cosworth.so mine && cp -r first/Ign* mine && "
              "echo >>mine/Ignition-2.0.0.module/Ignition.so");
    expect(0, INSTALL "--for v8.engine --host builder --write-lock v8.lock && cmp first.lock v8.lock");
    assert_string_equal(names_in("mine"), "Cosworth.so FuelSystem-1.2.0.module Ignition-2.0.0.module Units.so ");
    assert_contains(expect(0, "sheaf install -M modules --for v8.engine --write-lock v8.lock"),
                    "not found in a repository");
    expect(0, "cmp first.lock v8.lock");
}

TEST(a_plug_in_is_locked_with_its_package)
{
    expect(0, "mkdir modules/Ignition.module/plugins && mv modules/FuelSystem.so modules/Ignition.module/plugins && "
              "rm repo/Fuel* && sheaf pack --replace modules/Ignition.module -o repo && sheaf index repo");
    expect(0, "./builder fuel.engine FuelInjector && " INSTALL "--for fuel.engine --exact --write-lock first.lock");
    expect(0, INSTALL "--for fuel.engine --exact --write-lock v8.lock && cmp first.lock v8.lock");
    assert_json(0, "cat v8.lock", LOCKED, "['Ignition@2.0.0','Units@1.1.0']");
    expect(0, ELSEWHERE "-r repo && FROM=theirs ./builder fuel.engine");
}

TEST(a_lock_file_is_written_only_with_its_modules_and_over_its_own_kind)
{
    assert_contains(expect(3, INSTALL "Units --write-lock v8.engine"), "is not a lock file");
    assert_contains(expect(3, INSTALL "Units --write-lock absent/v8.lock"), "Nothing was installed");
    assert_string_equal(names_in("mine"), "");
    expect(0, INSTALL "Units --write-lock v8.lock && cp v8.lock before");
    expect(1, INSTALL "Cosworth Horns --write-lock v8.lock");
    expect(0, "cmp before v8.lock");
    assert_lacks(names_in("."), ".sheaf-");
}

TEST(a_faulty_lock_file_is_explained)
{
    static const struct {
        const char *filter, *words;
    } cases[] = {
        {".lock = 2", "a later Sheaf"},
        {"del(.lock)", "not a lock file"},
        {".modules[0].content = \"\"", "entry 1 needs"},
        {".modules[0].version = \"x\"", "entry 1 needs"},
        {".modules += .modules", "twice"},
        {"., .", "it is damaged"},
    };
    expect(0, INSTALL "Units --write-lock sound.lock");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(expect(3, "jq '%s' sound.lock >v8.lock && " ELSEWHERE "-r repo", cases[i].filter),
                        cases[i].words);
    assert_contains(expect(2, ELSEWHERE "Units"), "cannot be named too");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(exact_installs_the_recorded_versions),
        WORKSHOP_TEST(a_lock_file_gives_another_machine_the_same_bytes),
        WORKSHOP_TEST(other_bytes_under_a_locked_version_are_refused),
        WORKSHOP_TEST(a_lock_file_brings_back_a_signature),
        WORKSHOP_TEST(what_was_installed_already_is_locked_as_it_is_published),
        WORKSHOP_TEST(a_plug_in_is_locked_with_its_package),
        WORKSHOP_TEST(a_lock_file_is_written_only_with_its_modules_and_over_its_own_kind),
        WORKSHOP_TEST(a_faulty_lock_file_is_explained),
    };
    return RUN_AS_PUBLISHER(tests);
}
