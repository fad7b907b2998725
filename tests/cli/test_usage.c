/* What all commands share: help, mistakes, output, and the files that describe the command. */
#include "tests/cli/workshop.h"

#include <string.h>

#define DATA SOURCE_DIR "/data"

/* Cuts up a text of the test's own. */
static const char *next_line(char **rest)
{
    const char *line = strsep(rest, "\n");
    return line && line[0] ? line : NULL;
}

static const char *completions(const char *words)
{
    write_text("complete", "source \"$1\"; shift; COMP_WORDS=(sheaf \"$@\"); COMP_CWORD=$#\n"
                           "_sheaf sheaf \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"\n"
                           "printf '%s\\n' \"${COMPREPLY[@]}\"\n");
    return expect(0, "bash complete '%s/sheaf.bash' %s", DATA, words);
}

TEST(help_and_version)
{
    assert_contains(expect(0, "sheaf --help"), "\n  conflicts ");
    assert_string_equal(expect(0, "sheaf --version"), format("sheaf %s\n", sheaf_version()));
    assert_contains(expect(0, "sheaf convert -h"), "--to zip|folder|text");
    assert_string_equal(expect(0, "sheaf help check"), expect(0, "sheaf check --help"));
}

TEST(wrong_usage_is_named_with_a_hint)
{
    static const char *const cases[][2] = {
        {"", "name a command"},
        {"chekc v8.engine", "did you mean \"check\"?"},
        {"frobnicate", "there is no command \"frobnicate\"\n"},
        {"check", "Usage: sheaf check [OPTION...] DOC..."},
        {"check --depe v8.engine", "did you mean \"--deep\"?"},
        {"check -x v8.engine", "there is no option -x"},
        {"check v8.engine -M", "-M needs a value"},
        {"check --deep=yes v8.engine", "--deep takes no value"},
        {"info v8.engine more", "\"more\" is one argument too many"},
        {"convert v8.engine out --to txet", "did you mean \"text\"?"},
        {"convert v8.engine - --to folder", "a folder cannot go to standard output"},
        {"convert v8.engine - --json", "both the document and JSON"},
        {"gather v8.engine", "needs --output DIR"},
        {"graph --json v8.engine", "prints no JSON"},
        {"list --app a/b", "a/b"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(expect(2, "sheaf %s >output", cases[i][0]), cases[i][1]);
    assert_contains(expect(1, "sheaf describe -M modules fuelsytem"), "did you mean \"FuelSystem\"?");
    assert_contains(expect(0, "sheaf list -M modules --prefer Coswort"), "did you mean \"Cosworth\"?");
    assert_contains(expect(0, "sheaf list -M modulse"), "there is no folder modulse");
}

TEST(options_go_anywhere)
{
    assert_string_equal(expect(0, "sheaf -Mmodules --json check v8.engine"),
                        expect(0, "sheaf check v8.engine --modules=modules --json"));
    expect(0, "cp v8.engine ./-odd && sheaf info -M modules -- -odd");
}

TEST(a_failed_write_is_an_error)
{
    static const char *const commands[] = {"--help",         "check v8.engine",       "list --json",
                                           "dump v8.engine", "dump --json v8.engine", "convert v8.engine -",
                                           "graph v8.engine"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        assert_contains(expect(3, "sheaf -M modules %s >/dev/full", commands[i]), "cannot write to standard output");
}

TEST(colour_is_for_terminals)
{
    const char *check = "sheaf check -M modules v8.engine";
    assert_lacks(expect(0, "TERM=xterm %s", check), "\033");
    assert_contains(expect(0, "TERM=xterm NO_COLOR= script -qec '%s' /dev/null", check), "\033[32mv8.engine has all");
    assert_lacks(expect(0, "TERM=xterm NO_COLOR=1 script -qec '%s' /dev/null", check), "\033");
    assert_contains(expect(2, "script -qec 'sheaf convert v8.engine -' /dev/null"), "not for a terminal");
}

TEST(progress_is_for_terminals_without_a_pager)
{
    /* Input larger than a pipe holds the pause back until the first document has been read. */
    expect(0, "sheaf dump v8.engine >padded && head -c 2000000 /dev/zero | tr '\\0' '\\n' >>padded");
    const char *slow = "(cat padded; sleep 0.4) | sheaf diff v8.engine -";
    assert_contains(expect(0, "TERM=xterm script -qec '%s' /dev/null", slow), "\rReading [");
    assert_string_equal(expect(0, "TERM=xterm script -qec '%s | cat' /dev/null", slow), "");
    assert_string_equal(expect(0, "export TERM=xterm; %s >output", slow), "");
}

TEST(the_manuals_have_every_command_and_option)
{
    const char *page = expect(0, "groff -man -ww -Tascii -P-cbou -rLL=300n '%s/sheaf.1' 2>warnings", DATA);
    assert_string_equal(read_file("warnings", NULL), "");
    const char *manual = read_file(SOURCE_DIR "/docs/command.md", NULL);
    char *names = (char *)completions("''");
    int count = 0;
    for (const char *name; (name = next_line(&names)); count++) {
        char *help = (char *)expect(0,
                                    "sheaf %s --help | sed -En 's/^Usage: (.*) \\[OPTION...\\]/\\1/p; "
                                    "s/^ +(-., )?(--[a-z-]+).*/\\2/p'",
                                    name);
        const char *usage = next_line(&help);
        assert_contains(manual, format("| `%s` |", usage));
        assert_contains(page, format("\n   %s\n", usage));
        const char *section = strstr(page, format("\n   %s\n", usage)), *end = strstr(section + 1, "\n   sheaf ");
        const char *shared_and_own = format("%.*s%.*s", (int)(strstr(page, "\n   sheaf ") - page), page,
                                            end ? (int)(end - section) : -1, section);
        for (const char *option; (option = next_line(&help));)
            assert_contains(shared_and_own, option);
    }
    assert_string_equal(expect(0, "grep -c '^.SS sheaf ' '%s/sheaf.1'", DATA), format("%d\n", count));
}

TEST(bash_completes)
{
    assert_string_equal(completions("conv"), "convert\n");
    assert_string_equal(completions("-M modules che"), "check\n");
    assert_string_equal(completions("check --d"), "--deep\n");
    assert_string_equal(completions("convert a b --to t"), "text\ntext-folder\n");
    assert_string_equal(completions("convert a b --to = z"), "zip\n");
    assert_string_equal(completions("list -M mod"), "modules\n");
    assert_string_equal(completions("describe -M modules Fu"), "FuelSystem\n");
    assert_string_equal(completions("describe -M modules Units@"), "Units@1.1.0\n");
    assert_string_equal(completions("check -M modules --prefer C"), "Cosworth\n");
    assert_string_equal(completions("check v8"), "\n"); /* left to the shell's own file names */
    assert_no_module_ran();
}

TEST(the_desktop_knows_documents_by_content)
{
    expect(0,
           "mkdir -p share/mime/packages && cp '%s/sheaf.xml' share/mime/packages && "
           "PKGSYSTEM_ENABLE_FSYNC=0 update-mime-database share/mime && sheaf dump v8.engine >text.engine",
           DATA);
    const char *ask = "XDG_DATA_HOME=$PWD/share gio info -a standard::content-type";
    assert_contains(expect(0, "%s v8.engine", ask), "application/vnd.sheaf+zip");
    assert_contains(expect(0, "%s text.engine", ask), "application/vnd.sheaf+xml");
}

TEST(nothing_for_the_network_is_linked)
{
    const char *libraries = expect(0, "ldd '%s/.libs/sheaf'", BUILD_DIR);
    assert_contains(libraries, "libjansson");
    assert_lacks(libraries, "libcurl");
}

TEST(the_command_has_no_copy_of_a_public_function)
{
    const char *symbols = expect(0, "nm --defined-only '%s/.libs/sheaf'", BUILD_DIR);
    assert_contains(symbols, " tree_walk\n");
    assert_lacks(symbols, " T sheaf_");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(help_and_version),
        WORKSHOP_TEST(wrong_usage_is_named_with_a_hint),
        WORKSHOP_TEST(options_go_anywhere),
        WORKSHOP_TEST(a_failed_write_is_an_error),
        WORKSHOP_TEST(colour_is_for_terminals),
        WORKSHOP_TEST(progress_is_for_terminals_without_a_pager),
        WORKSHOP_TEST(the_manuals_have_every_command_and_option),
        WORKSHOP_TEST(bash_completes),
        WORKSHOP_TEST(the_desktop_knows_documents_by_content),
        WORKSHOP_TEST(nothing_for_the_network_is_linked),
        WORKSHOP_TEST(the_command_has_no_copy_of_a_public_function),
    };
    return RUN_IN_WORKSHOP(tests);
}
