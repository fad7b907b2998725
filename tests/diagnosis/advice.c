#include "tests/diagnosis/advice.h"

#include "tests/diagnosis/world.h"

#include <regex.h>
#include <string.h>

/* The text of a pattern's first group, or NULL. */
static const char *found(const char *text, const char *pattern)
{
    regex_t compiled;
    regmatch_t groups[2];
    assert_int_equal(regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE), 0);
    bool matches = regexec(&compiled, text, 2, groups, 0) == 0;
    regfree(&compiled);
    return matches ? format("%.*s", (int)(groups[1].rm_eo - groups[1].rm_so), text + groups[1].rm_so) : NULL;
}

static bool run_command(const char *advice)
{
    const char *command = found(advice, ": ((chmod|cp|mv|sheaf) .*)$");
    if (command)
        must_run("%s", command);
    return command != NULL;
}

static bool put_back(const char *advice)
{
    const char *path = found(advice, "^Put back (.*), which");
    if (path)
        must_run("mkdir -p \"$(dirname '%s')\" && cp ../sound/*/\"$(basename '%s')\" '%s'", path, path, path);
    return path != NULL;
}

static bool supply_need(const char *advice)
{
    const char *name = found(advice, "link to \"(.*)\" is broken: .* Put the right file there");
    if (!name)
        name = found(advice, "It requires ([^ ]+), .* Install it from");
    if (name)
        must_run("cp --remove-destination ../sound/%s .", name);
    return name != NULL;
}

static bool install_library(const char *advice)
{
    const char *named = found(advice, "^(Install|Replace) the library") ? found(advice, "library ([^ ,]+)") : NULL;
    const char *owner = found(advice, "^Update the library that should define ([A-Za-z]+)Teeth");
    if (owner)
        named = format("%s/lib/lib%s.so", owner, owner);
    if (named)
        must_run("cp --remove-destination ../sound/*/lib/%s %s", basename(named),
                 strchr(named, '/') ? named : "system");
    return named != NULL;
}

/* It goes beside what is there, unless the advice says what it replaces. */
static bool install_module(const char *advice)
{
    const char *replaced = found(advice, "in place of (.*)\\.$");
    if (!replaced)
        replaced = found(advice, "[Rr]eplace ([^ ]+) with");
    const char *name = found(advice, " (([a-z.]+/)?(Gear|Pump)(Base|Maths)?)( |\\.$)");
    if (!name)
        return false;
    name = basename(name);
    const char *version = found(advice, "([0-9]+\\.[0-9]+\\.[0-9]+)[ ,]");
    if (version && strcmp(version, "1.0.0") != 0)
        return false; /* no other release is sound */
    if (replaced)
        must_run("rm -r '%s'", replaced);
    must_run("cp ../sound/%.4s/%s.so %.4s/%s-1.0.0.so", name, name, name, name);
    return true;
}

void follow_advice(const char *report)
{
    const char *advice = found(report, "^ {4,}(sheaf .*)$");
    if (advice) { /* a command may have a line to itself */
        must_run("%s", advice);
        return;
    }
    advice = found(report, "^    ([A-Z].* [a-z].*)$");
    if (advice && (run_command(advice) || put_back(advice) || install_library(advice) || install_module(advice)))
        return;
    if (advice || !supply_need(report))
        fail_at(__FILE__, __LINE__, "there is no advice to follow in:\n%s", report);
}
