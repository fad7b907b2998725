// What the tests in C++ share.
#ifndef TESTS_CXX_CHECKS_HPP
#define TESTS_CXX_CHECKS_HPP

#include <sheaf/sheaf.hpp>

#include <csetjmp>
#include <cstdarg>
#include <cstring>
#include <ios> // before cmocka makes a macro of `fail`

extern "C" {
#include <cmocka.h>
}

#define TEST(name) static void name(void **)
#define assert_throws(statement, wanted, words) check_throws([&] { statement; }, #statement, wanted, words)

template <class Statement>
static void check_throws(Statement statement, const char *text, sheaf_code code, const char *words)
{
    try {
        statement();
    } catch (const sheaf::error &error) {
        if (error.code() != code || !strstr(error.what(), words))
            fail_msg("%d: %s", error.code(), error.what());
        return;
    }
    fail_msg("%s has thrown nothing", text);
}

#endif
