/* Secret keys with a password. */
#include "tests/dist/publisher.h"

/* Locks a key as minisign does, but with scrypt's lowest limits, which the key records. */
static const char lock_lightly[] =
    "import base64, hashlib, struct\n"
    "comment, line = open('light.key').read().splitlines()\n"
    "key = base64.b64decode(line)\n"
    "pad = hashlib.scrypt(b'open sesame', salt=key[6:38], n=1024, r=8, p=1, dklen=104)\n"
    "secret = bytes(a ^ b for a, b in zip(key[54:], pad))\n"
    "locked = b'EdScB2' + key[6:38] + struct.pack('<QQ', 32768, 16 << 20) + secret\n"
    "print(comment, base64.b64encode(locked).decode(), sep='\\n', file=open('light.key', 'w'))\n";

/* The real limits take seconds and 1 GiB for each use. */
TEST(minisign_unlocks_a_key_of_sheaf)
{
    assert_contains(expect(3, "sheaf keygen ours </dev/null"), "a password is needed");
    assert_contains(expect(3, "echo | sheaf keygen ours"), "--no-password");
    assert_string_equal(names_in("."), "");
    write_text("letter", "Dear user");
    expect(0, "echo 'open sesame' | sheaf keygen ours");
    expect(0, "echo 'open sesame' | minisign -Sm letter -s ours.key && minisign -Vm letter -p ours.pub");
}

TEST(sheaf_and_minisign_unlock_the_same_key)
{
    build_module("Empty.module/Empty.so", SOURCE(SHEAF_MODULE(Empty, .version = "1.0.0", .vendor = "example.org");));
    write_text("lock.py", lock_lightly);
    expect(0, "sheaf keygen -W light && python3 lock.py && echo 'open sesame' | minisign -Sm lock.py -s light.key");
    assert_contains(expect(3, "echo 'open barley' | sheaf sign -k light.key Empty.module"), "not the password");
    assert_string_equal(names_in("Empty.module"), "Empty.so ");
    expect(0, "echo 'open sesame' | sheaf sign -k light.key Empty.module");
    expect(0, "minisign -Vm Empty.module/checksums -p light.pub");
    assert_contains(expect(3, "cp light.key Empty.module && rm Empty.module/check* && sheaf pack Empty.module"),
                    "secret key");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(minisign_unlocks_a_key_of_sheaf),
        SCRATCH_TEST(sheaf_and_minisign_unlock_the_same_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
