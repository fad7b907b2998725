/* What one part of the project names, another has: the manual's links, and the library's functions. */
#include "tests/support/support.h"

#include <string.h>
#include <unistd.h>

#define HEADERS "'" SOURCE_DIR "'/include/sheaf/*.h"

/* A heading's anchor is its words in lower case, joined by hyphens. */
static bool has_anchor(const char *page, const char *anchor)
{
    return run("sed -n 's/^##* //p' '%s' | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\\n-' | grep -qxF -e '%s'", page, anchor)
               .status == 0;
}

static bool leads_somewhere(const char *page, const char *link)
{
    int length = (int)strcspn(link, "#");
    const char *target = length ? format("%.*s%.*s", (int)(basename(page) - page), page, length, link) : page;
    return access(target, F_OK) == 0 && (!link[length] || has_anchor(target, link + length + 1));
}

/* The relative links that lead nowhere, of the pages below `top` that the shell's words name. */
static const char *dead_links(const char *top, const char *pages)
{
    char *lines = (char *)must_run("cd '%s' && grep -o '](\\([^:)]*\\))' %s", top, pages);
    assert_contains(lines, "docs/tutorial.md:](modules.md)");
    const char *dead = "";
    for (const char *line; (line = strtok_r(lines, "\n", &lines));) {
        const char *page = format("%s/%.*s", top, (int)strcspn(line, ":"), line);
        const char *link = strstr(line, ":](") + 3;
        if (!leads_somewhere(page, format("%.*s", (int)strlen(link) - 1, link)))
            dead = format("%s%s\n", dead, line);
    }
    return dead;
}

TEST(every_relative_link_leads_to_a_file)
{
    assert_string_equal(dead_links(SOURCE_DIR, "*.md docs/*.md examples/*/*.md bench/*.md tests/*/*.md"), "");
}

/* A link that fails only here needs its target added to `manual` in docs/files.am. */
TEST(every_link_of_the_installed_manual_leads_to_a_file)
{
    must_run("MAKEFLAGS= make -s -C '%s' install-data-local DESTDIR=\"$PWD\" docdir=/manual", BUILD_DIR);
    assert_string_equal(dead_links("manual", "$(find . -name '*.md')"), "");
}

static void list_exported(void)
{
    must_run("nm -D --defined-only '%s/.libs/libsheaf.so' | awk '$2 != \"A\" { sub(/@.*/, \"\", $3); print $3 }' | "
             "sort >exported && grep -x sheaf_doc_close exported",
             BUILD_DIR);
}

/* As the compiler sees the headers, so that neither a comment nor an inline function counts. */
TEST(the_library_exports_what_the_headers_declare)
{
    list_exported();
    must_run("for header in " HEADERS "; do echo \"#include <sheaf/${header##*/}>\"; done >all.c"
             " && gcc -I'%s/include' -fsyntax-only -aux-info prototypes all.c && "
             "sed -n 's/.* extern [^(]*\\<\\(sheaf_[a-z0-9_]*\\) (.*/\\1/p' prototypes | sort -u >declared",
             SOURCE_DIR);
    /* Inline in the headers, and exported for programs that were built when they were not. */
    must_run("printf '%%s\\n' sheaf_copy sheaf_copy_to_memory sheaf_doc_diff sheaf_runtime_import sheaf_set "
             "sheaf_set_count | sort -o declared - declared");
    assert_string_equal(run("diff declared exported").output, "");
}

TEST(every_exported_function_is_used_by_a_test_or_an_example)
{
    list_exported();
    must_run("grep -rhoiw --include='*.[ch]' --include='*.cpp' 'sheaf_[a-z0-9_]*' '%s/tests' '%s/examples' >named",
             SOURCE_DIR, SOURCE_DIR);
    must_run("awk -f '%s/tests/manual/wrapped.awk' named " HEADERS " >reached", SOURCE_DIR);
    assert_string_equal(must_run("sort reached | comm -13 - exported"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_relative_link_leads_to_a_file),
        SCRATCH_TEST(every_link_of_the_installed_manual_leads_to_a_file),
        SCRATCH_TEST(the_library_exports_what_the_headers_declare),
        SCRATCH_TEST(every_exported_function_is_used_by_a_test_or_an_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
