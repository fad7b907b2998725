/* sheaf setup-git: has git merge and compare documents through this command. */
#include "cli/allocation.h"
#include "cli/command_list.h"
#include "cli/output/print.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define ATTRIBUTES_FILE ".gitattributes"
#define ATTRIBUTES "merge=sheaf diff=sheaf"

/* Git says for itself what is wrong. */
static bool set_git_config(const char *name, const char *value)
{
    const char *arguments[] = {"git", "config", "--local", "--replace-all", name, value, NULL};
    pid_t child;
    int status;
    errno = posix_spawnp(&child, "git", NULL, NULL, (char *const *)arguments, environ);
    if (errno != 0 || waitpid(child, &status, 0) < 0) {
        report_errno("cannot run git");
        return false;
    }
    if (status != 0)
        complain("git cannot set %s; run this in a working tree", name);
    return status == 0;
}

/* Git replaces what follows a percent sign, and then gives the line to a shell. */
static const char *quoted_for_driver(const char *text)
{
    const char *quoted = "";
    while (*text) {
        size_t plain = strcspn(text, "'%");
        const char *escaped = text[plain] == '%' ? "%%" : "'\\''";
        quoted = format("%s%.*s%s", quoted, (int)plain, text, text[plain] ? escaped : "");
        text += plain + (text[plain] != '\0');
    }
    return format("'%s'", quoted);
}

/* Git runs the driver at the top of the working tree, so paths are made absolute. NULL if one leads nowhere. */
static const char *merge_driver(const command_invocation *invocation)
{
    const char *driver = "sheaf merge", *value;
    for (const command_option *option = search_options; option->name; option++) {
        bool is_path = strcmp(option->name, "modules") == 0 || strcmp(option->name, "host") == 0;
        for (size_t i = 0; (value = option_at(invocation, option->name, i)); i++) {
            char *absolute = is_path ? realpath(value, NULL) : NULL;
            if (is_path && !absolute) {
                report_errno("cannot find %s", value);
                return NULL;
            }
            driver = format("%s --%s=%s", driver, option->name, quoted_for_driver(is_path ? absolute : value));
            free(absolute);
        }
    }
    return format("%s -- %%O %%A %%B", driver);
}

/* Where there are several bases, git merges those first and takes the result, whatever the status. A conflict that
 * ours won would pass for common ground, so then there is no base. */
static const char *driver_for_bases(const char *driver)
{
    return format("%s >/dev/null || : >%%A", driver);
}

static bool is_valid_pattern(const char *pattern)
{
    for (const char *next = pattern; *next; next++)
        if ((unsigned char)*next < ' ')
            return false;
    return pattern[0] && !strchr("!#\"", pattern[0]);
}

/* A blank would end the pattern. */
static const char *attributes_line(const char *pattern)
{
    const char *line = "";
    for (const char *blank; (blank = strchr(pattern, ' ')); pattern = blank + 1)
        line = format("%s%.*s[[:space:]]", line, (int)(blank - pattern), pattern);
    return format("%s%s " ATTRIBUTES, line, pattern);
}

static bool add_line_once(FILE *file, const char *wanted)
{
    char *line = NULL;
    size_t capacity = 0;
    bool is_there = false, ends_line = true;
    rewind(file);
    for (ssize_t length; (length = getline(&line, &capacity, file)) > 0;) {
        ends_line = line[length - 1] == '\n';
        line[strcspn(line, "\r\n")] = '\0';
        is_there |= strcmp(line, wanted) == 0;
    }
    free(line);
    if (ferror(file))
        return false;
    return is_there || (fprintf(file, "%s%s\n", ends_line ? "" : "\n", wanted) > 0 && fflush(file) == 0);
}

static bool add_attributes(char **patterns)
{
    /* Git does not follow a link of that name either. */
    int descriptor = open(ATTRIBUTES_FILE, O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666);
    FILE *file = descriptor >= 0 ? check_allocation(fdopen(descriptor, "a+")) : NULL;
    if (!file)
        return false;
    bool ok = true;
    for (; ok && *patterns; patterns++)
        ok = add_line_once(file, attributes_line(*patterns));
    return fclose(file) == 0 && ok;
}

static int setup_git(command_invocation *invocation)
{
    for (char **pattern = invocation->operands; *pattern; pattern++)
        if (!is_valid_pattern(*pattern))
            return misuse(invocation, "\"%s\" is no pattern for " ATTRIBUTES_FILE ", such as '*.engine'", *pattern);
    const char *driver = merge_driver(invocation);
    if (!driver)
        return STATUS_TROUBLE;
    const char *settings[][2] = {{"merge.sheaf.name", "Sheaf documents"},
                                 {"merge.sheaf.driver", driver},
                                 {"merge.sheaf.recursive", "sheaf-bases"},
                                 {"merge.sheaf-bases.name", "the several bases of Sheaf documents"},
                                 {"merge.sheaf-bases.driver", driver_for_bases(driver)},
                                 {"diff.sheaf.textconv", "sheaf dump --"}};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        if (!set_git_config(settings[i][0], settings[i][1]))
            return STATUS_TROUBLE;
    if (invocation->operand_count > 0 && !add_attributes(invocation->operands))
        return report_errno("cannot write " ATTRIBUTES_FILE);
    print_line(GOOD, "Git now merges and compares the documents that " ATTRIBUTES_FILE " names through Sheaf.");
    if (invocation->operand_count > 0)
        print_line(PLAIN, "Commit that file, and run \"sheaf setup-git\" in each other clone.");
    return STATUS_WELL;
}

const command setup_git_command = {
    .name = "setup-git",
    .usage = "[PATTERN...]",
    .summary = "Make Sheaf the merge and diff driver of a git repository",
    .details = "It configures the repository, and adds each PATTERN, such as '*.engine', to\n"
               ".gitattributes in the current folder. A clone that has that file needs none.\n"
               "The search options are passed on to each merge. It may be run again.",
    .max_operands = INT_MAX,
    .searches = true,
    .run = setup_git,
};
