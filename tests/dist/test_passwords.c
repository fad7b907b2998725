/* Secret keys with a password, each use of which takes seconds by design. */
#include "tests/dist/publisher.h"

TEST(minisign_unlocks_a_key_of_sheaf)
{
    assert_contains(expect(3, "sheaf keygen ours </dev/null"), "a password is needed");
    assert_contains(expect(3, "echo | sheaf keygen ours"), "--no-password");
    assert_string_equal(names_in("."), "");
    write_text("letter", "Dear user");
    expect(0, "echo 'open sesame' | sheaf keygen ours");
    expect(0, "echo 'open sesame' | minisign -Sm letter -s ours.key && minisign -Vm letter -p ours.pub");
}

TEST(sheaf_unlocks_a_key_of_minisign)
{
    build_module("Empty.module/Empty.so", SOURCE(SHEAF_MODULE(Empty, .version = "1.0.0", .vendor = "example.org");));
    expect(0, "printf 'open sesame\\nopen sesame\\n' | minisign -G -p their.pub -s their.key");
    assert_contains(expect(3, "echo 'open barley' | sheaf sign -k their.key Empty.module"), "not the password");
    assert_string_equal(names_in("Empty.module"), "Empty.so ");
    expect(0, "echo 'open sesame' | sheaf sign -k their.key Empty.module");
    expect(0, "minisign -Vm Empty.module/checksums -p their.pub");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(minisign_unlocks_a_key_of_sheaf),
        SCRATCH_TEST(sheaf_unlocks_a_key_of_minisign),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
