/* Keys and signatures, against the real minisign and b2sum. */
#include "tests/dist/publisher.h"

#include <stdlib.h>

#define PACKAGE "modules/Ignition.module"
#define PACKED "repo/Ignition-2.0.0.sheafmod"

TEST(minisign_accepts_what_sheaf_signs)
{
    expect(0, "unzip -q " PACKED " -d out");
    assert_contains(expect(0, "minisign -Vm out/checksums -p author.pub"), "example.org/Ignition 2.0.0");
    assert_string_equal(expect(0, "cd out && LC_ALL=C b2sum -c checksums"),
                        "Ignition.so: OK\nresources/icon.txt: OK\n");
    assert_string_equal(expect(0, "stat -c %%a author.key"), "600\n");
    expect(0, "minisign -Sm v8.engine -s author.key </dev/null && minisign -Vm v8.engine -p author.pub");
}

TEST(sheaf_accepts_what_minisign_signs)
{
    expect(0, "minisign -GW -p their.pub -s their.key && cd " PACKAGE " && "
              "find . -type f | sort -r | xargs b2sum >../sums && mv ../sums checksums");
    expect(0, "minisign -Sm " PACKAGE "/checksums -s their.key && sheaf verify --trust their.pub " PACKAGE);
    expect(0, "minisign -Slm " PACKAGE "/checksums -s their.key && sheaf verify --trust their.pub " PACKAGE);
    expect(0, "sheaf sign -k their.key " PACKAGE " && minisign -Vm " PACKAGE "/checksums -p their.pub");
}

TEST(a_signature_holds_packed_or_not)
{
    expect(0, "sheaf sign -k author.key " PACKAGE " && cmp \"$(sheaf pack " PACKAGE ")\" " PACKED);
    expect(0, "sheaf install -M mine " PACKED);
    char id[SHEAF_KEY_ID_SIZE], signer[SHEAF_KEY_ID_SIZE];
    const char *keys[] = {read_file("author.pub", NULL), NULL};
    sheaf_error *error = NULL;
    assert_ok(sheaf_key_id(keys[0], id, &error));
    assert_ok(sheaf_package_verify("mine/Ignition-2.0.0.module", keys, signer, &error));
    assert_string_equal(id, signer);
    char *sums = sheaf_package_checksums(PACKAGE, &error);
    assert_string_equal(sums, read_file(PACKAGE "/checksums", NULL));
    free(sums);
    assert_contains(expect(0, "sheaf verify --trust \"$(tail -1 author.pub)\" " PACKED " mine/*"), id);
    assert_no_module_ran();
}

TEST(every_change_is_named)
{
    write_text(PACKAGE "/resources/gone.txt", "");
    write_text(PACKAGE "/resources/linked.txt", "a spark");
    expect(0, "sheaf sign -k author.key " PACKAGE " && cd " PACKAGE " && echo >>Ignition.so && "
              "rm resources/gone.txt && touch .hidden && ln -sf icon.txt resources/linked.txt");
    assert_contains(
        expect(1, "sheaf verify --trust author.pub " PACKAGE),
        ".hidden was added, Ignition.so differs, resources/linked.txt differs, resources/gone.txt is missing");
    assert_contains(expect(1, "sheaf pack " PACKAGE), "again before packing it");
    expect(0, "mkdir resources && echo >resources/icon.txt && zip -q " PACKED " resources/icon.txt");
    assert_contains(expect(1, "sheaf verify --trust author.pub " PACKED), "resources/icon.txt differs");
    assert_contains(expect(1, "sheaf verify " PACKED), "resources/icon.txt differs");
    assert_contains(expect(1, "sheaf install -M mine " PACKED), "resources/icon.txt differs");
    assert_contains(expect(3, "sheaf index repo"), "resources/icon.txt differs");
}

TEST(the_list_and_the_comment_are_signed_too)
{
    expect(0, "sheaf sign -k author.key " PACKAGE " && cp -r " PACKAGE " a && cp -r a b && cp -r a c");
    expect(0, "cd a && echo >>Ignition.so && b2sum Ignition.so resources/icon.txt >checksums");
    expect(0, "sed -i 's/Ignition 2.0.0/Ignition 3.0.0/' b/checksums.minisig && sed -i 4d c/checksums.minisig");
    assert_contains(expect(1, "sheaf verify --trust author.pub a"), "is not the one that the key");
    assert_contains(expect(1, "sheaf verify --trust author.pub b"), "is not the one that the key");
    assert_contains(expect(1, "sheaf verify --trust author.pub c"), "is not a minisign signature");
}

TEST(only_trusted_keys_count)
{
    assert_contains(expect(1, "sheaf verify --trust author.pub " PACKAGE), "it is not signed");
    assert_contains(expect(1, "sheaf verify " PACKED), ".config/sheaf/trusted");
    assert_contains(expect(1, "sheaf keygen -W other && sheaf verify --trust other.pub " PACKED), "is not trusted");
    expect(0, "mkdir -p settings/sheaf/trusted && cp *.pub settings/sheaf/trusted && "
              "XDG_CONFIG_HOME=$PWD/settings sheaf verify " PACKED);
}

TEST(mistakes_with_keys_are_explained)
{
    assert_contains(expect(3, "sheaf keygen -W author"), "never replaced");
    assert_contains(expect(3, "sheaf verify --trust author.key " PACKED), "author.key is not a public key");
    assert_contains(expect(3, "sheaf sign -k author.pub " PACKAGE), "is not a minisign secret key");
    assert_contains(expect(3, "sheaf sign -k author.key modules/Units.so"), "\"sheaf pack\" makes one");
    assert_string_equal(names_in(PACKAGE), "Ignition.so resources ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(minisign_accepts_what_sheaf_signs),       WORKSHOP_TEST(sheaf_accepts_what_minisign_signs),
        WORKSHOP_TEST(a_signature_holds_packed_or_not),         WORKSHOP_TEST(every_change_is_named),
        WORKSHOP_TEST(the_list_and_the_comment_are_signed_too), WORKSHOP_TEST(only_trusted_keys_count),
        WORKSHOP_TEST(mistakes_with_keys_are_explained),
    };
    return RUN_AS_PUBLISHER(tests);
}
