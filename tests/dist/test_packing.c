/* Packed modules: what goes in, and what may not come out. */
#include "tests/dist/publisher.h"

#include <unistd.h>

TEST(the_same_files_give_the_same_bytes)
{
    assert_string_equal(expect(0, "sheaf pack modules/Ignition.module -o a"), "a/Ignition-2.0.0.sheafmod\n");
    expect(0, "umask 077 && cp -r modules/Ignition.module Other.module && chmod -x Other.module/Ignition.so && "
              "touch -d 2001-01-01 Other.module/resources/icon.txt && TZ=Asia/Tokyo sheaf pack Other.module/ -o b");
    expect(0, "cmp a/*.sheafmod b/*.sheafmod && unzip -tq a/*.sheafmod");
    assert_string_equal(expect(0, "unzip -Z1 a/*.sheafmod"), "Ignition.so\nresources/icon.txt\n");
    assert_no_module_ran();
}

TEST(a_large_file_is_deflated_as_it_passes_and_keeps_its_signature)
{
    expect(0, "seq 400000 >modules/Ignition.module/resources/table && sheaf pack modules/Ignition.module -o a && "
              "sheaf pack modules/Ignition.module -o b && cmp a/*.sheafmod b/*.sheafmod && unzip -tq a/*.sheafmod");
    assert_contains(expect(0, "unzip -v a/*.sheafmod resources/table"), "Defl");
    expect(0, "sheaf sign -k author.key a/*.sheafmod && sheaf verify --trust author.pub a/*.sheafmod && "
              "sheaf install -M mine a/*.sheafmod && seq 400000 | cmp - mine/*/resources/table");
}

TEST(a_bare_module_becomes_a_package)
{
    sheaf_error *error = NULL;
    expect(0, "cp modules/Units.so renamed.so");
    assert_ok(sheaf_package_pack("renamed.so", NULL, "units.sheafmod", &error));
    assert_ok(sheaf_package_unpack("units.sheafmod", "Units.module", true, &error));
    expect(0, "cmp Units.module/Units.so modules/Units.so");
    assert_fails(sheaf_package_unpack("units.sheafmod", "Units.module", false, &error), SHEAF_ERROR_SYSTEM, "exists");
    assert_string_equal(names_in("Units.module"), "Units.so ");
    assert_string_equal(expect(0, "sheaf pack -M modules Units"), "./Units-1.1.0.sheafmod\n");
}

TEST(sources_go_in_if_wished)
{
    write_text("modules/Ignition.module/src/private.c", "");
    write_text("code/plug.c", "int gap;");
    write_text("code/.git/config", "");
    write_text("code/make.sh", "");
    expect(0, "chmod +x code/make.sh");
    assert_lacks(expect(0, "unzip -Z1 \"$(sheaf pack modules/Ignition.module)\""), "src");
    assert_string_equal(expect(0, "unzip -Z1 \"$(sheaf pack modules/Ignition.module --sources code --replace)\""),
                        "Ignition.so\nresources/icon.txt\nsrc/make.sh\nsrc/plug.c\n");
    expect(0, "sheaf sign -k author.key Ignition*.sheafmod && sheaf install -M mine Ignition*.sheafmod && "
              "cmp code/plug.c mine/*/src/plug.c && test -x mine/*/src/make.sh");
    assert_contains(expect(3, "sheaf pack modules/Units.so --sources absent"), "cannot read absent");
}

TEST(what_cannot_be_packed_leaves_no_file)
{
    expect(0, "mkdir out && ln -s icon.txt modules/Ignition.module/resources/link");
    assert_contains(expect(3, "sheaf pack modules/Ignition.module -o out"), "resources/link, which is a link");
    assert_contains(expect(3, "sheaf pack ./builder -o out"), "it is a program");
    assert_contains(expect(3, "sheaf pack v8.engine -o out"), "is not a module");
    assert_string_equal(names_in("out"), "");
}

TEST(unsound_files_are_refused_before_anything_is_written)
{
    static const struct {
        const char *python, *words;
    } cases[] = {
        {"z.writestr('../outside', 'x')", "../outside"},
        {"z.writestr('a/../../outside', 'x')", "outside"},
        {"z.writestr(os.getcwd() + '/outside', 'x')", "/outside"},
        {"z.writestr('..\\\\\\\\outside', 'x')", "backslash"},
        {"i = zipfile.ZipInfo('link'); i.external_attr = 0o120777 << 16; z.writestr(i, '..')", "a link"},
        {"z.writestr('first', 'again')", "first"},
        {"z.writestr('first/below', 'x')", "no folder"},
        {"z.writestr('big', 'x'); z.filelist[-1].file_size = 1 << 30", "limit of 1 GiB"},
        {"[z.writestr(str(n), '') for n in range(50000)]", "50000 files"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect(0,
               "python3 -W ignore -c \"import os, zipfile; z = zipfile.ZipFile('bad.sheafmod', 'w', 8); "
               "z.writestr('first', 'x'); %s; z.close()\"",
               cases[i].python);
        sheaf_error *error = NULL; /* writing would have failed in another way, for want of the folder above */
        assert_false(sheaf_package_unpack("bad.sheafmod", "absent/Bad.module", false, &error));
        assert_contains(sheaf_error_message(error), cases[i].words);
        sheaf_error_free(error);
        assert_contains(expect(3, "sheaf install -M mine bad.sheafmod"), "Nothing was installed");
        assert_string_equal(names_in("mine"), "");
    }
    expect(0, "test ! -e outside");
}

TEST(damage_that_shows_late_leaves_nothing)
{
    sheaf_error *error = NULL;
    expect(0, "LC_ALL=C sed 's/a spark/a shark/' repo/Ignition-2.0.0.sheafmod >bad && head -c 999 bad >short");
    assert_fails(sheaf_package_unpack("bad", "Bad.module", false, &error), SHEAF_ERROR_DAMAGED, "resources/icon.txt");
    assert_fails(sheaf_package_unpack("short", "Bad.module", false, &error), SHEAF_ERROR_DAMAGED, "end is missing");
    assert_fails(sheaf_package_unpack("author.pub", "Bad.module", false, &error), SHEAF_ERROR_FOREIGN, "sheaf pack");
    assert_int_equal(access("Bad.module", F_OK), -1);
}

TEST(sources_take_along_no_secret_key_and_no_earlier_result)
{
    const char *pack = "sheaf pack modules/Units.so --sources code -o code";
    expect(0, "mkdir code && cp author.pub code && cp author.key code/spare");
    assert_contains(expect(3, "%s", pack), "code/spare is a secret key");
    expect(0, "rm code/spare && cp \"$(%s)\" first && cmp first \"$(%s)\"", pack, pack);
}

TEST(a_version_that_is_there_does_not_get_other_bytes)
{
    const char *pack = "sheaf pack modules/Ignition.module -o repo", *packed = "repo/Ignition-2.0.0.sheafmod";
    expect(0, "cp %s signed && cmp signed \"$(%s)\"", packed, pack);
    write_text("modules/Ignition.module/resources/icon.txt", "a flame");
    assert_contains(expect(1, "%s", pack), "a published version must not change");
    expect(0, "cmp signed %s && %s --replace", packed, pack);
    assert_string_equal(expect(0, "unzip -p %s resources/icon.txt", packed), "a flame");
    expect(1, "chmod +x modules/Ignition.module/resources/icon.txt && %s", pack);
    expect(0,
           "chmod -x modules/Ignition.module/resources/icon.txt && sheaf sign -k author.key modules/Ignition.module");
    expect(0, "sheaf verify --trust author.pub \"$(%s)\"", pack);
    assert_contains(expect(1, "truncate -s 99 %s && %s", packed, pack), "cannot be unpacked");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(the_same_files_give_the_same_bytes),
        WORKSHOP_TEST(a_large_file_is_deflated_as_it_passes_and_keeps_its_signature),
        WORKSHOP_TEST(a_bare_module_becomes_a_package),
        WORKSHOP_TEST(sources_go_in_if_wished),
        WORKSHOP_TEST(what_cannot_be_packed_leaves_no_file),
        WORKSHOP_TEST(unsound_files_are_refused_before_anything_is_written),
        WORKSHOP_TEST(damage_that_shows_late_leaves_nothing),
        WORKSHOP_TEST(sources_take_along_no_secret_key_and_no_earlier_result),
        WORKSHOP_TEST(a_version_that_is_there_does_not_get_other_bytes),
    };
    return RUN_AS_PUBLISHER(tests);
}
