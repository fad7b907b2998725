/* sheaf replace: sheaf_replace on many documents. */
#include "cli/allocation.h"
#include "cli/documents/rewriting.h"

#include <stdlib.h>
#include <string.h>

static void add_word(const char **words, const char *word)
{
    *words = format("%s %s", *words ? *words : "", word);
}

/* Returns what is wrong, or NULL. */
static const char *add_to_replacement(sheaf_replacement *last, const char *option, const char *value)
{
    bool is_class = strcmp(option, "with") == 0, is_renaming = strcmp(option, "rename") == 0;
    if (!is_class && !is_renaming && strcmp(option, "drop") != 0)
        return NULL;
    if (!last)
        return format("--%s belongs after a --class", option);
    if (is_class && last->to)
        return format("--class %s has more than one --with", last->from);
    if (is_renaming && !strchr(value, '='))
        return format("--rename needs OLD=NEW, not \"%s\"", value);
    if (is_class)
        last->to = value;
    else
        add_word(is_renaming ? &last->renamed : &last->dropped, value);
    return NULL;
}

/* Likewise. There is room for one replacement for each option. */
static const char *read_replacements(const command_invocation *invocation, sheaf_replacement *replacements,
                                     size_t *count)
{
    sheaf_replacement *open = NULL; /* that of the last --class, unless a --remove has followed */
    for (size_t i = 0; i < invocation->given_count; i++) {
        const char *option = invocation->given[i].option->name, *value = invocation->given[i].value;
        bool is_class = strcmp(option, "class") == 0;
        const char *problem = add_to_replacement(open, option, value);
        if (problem)
            return problem;
        if (!is_class && strcmp(option, "remove") != 0)
            continue;
        if (open && !open->to)
            break;
        replacements[*count].from = value;
        open = is_class ? &replacements[*count] : NULL;
        ++*count;
    }
    if (open && !open->to)
        return format("--class %s needs a --with", open->from);
    return *count == 0 ? "replace needs --class and --with, or --remove" : NULL;
}

static int replace(command_invocation *invocation)
{
    static const rewrite_words words = {"Replacing", "change", "Changed", "changed", "unchanged"};
    sheaf_replacement *replacements = free_at_exit(calloc(invocation->given_count + 1, sizeof *replacements));
    size_t count = 0;
    const char *problem = read_replacements(invocation, replacements, &count);
    if (problem)
        return misuse(invocation, "%s", problem);
    return rewrite_documents(invocation, &words, replacements, count);
}

const command replace_command = {
    .name = "replace",
    .usage = "PATH...",
    .summary = "Turn the objects of a class into another's, or remove them",
    .details = "PATH is a document, or a folder to search for them. This runs the modules' code.\n"
               "Objects keep their ids, the references to them, and their fields by name. A\n"
               "document that would lose a value is left alone, unless that field is dropped.\n"
               "All may be repeated; --with, --rename and --drop belong to the --class before.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .options =
        (const command_option[]){{"class", 0, "CLASS", .help = "replace its objects; it need not be installed"},
                                 {"with", 0, "CLASS", .help = "the installed class that they become"},
                                 {"rename", 0, "OLD=NEW", .help = "a field has another name there"},
                                 {"drop", 0, "FIELD", .help = "its values may be lost"},
                                 {"remove", 0, "CLASS", .help = "remove its objects, and all references to them"},
                                 REWRITE_OPTIONS,
                                 {0}},
    .searches = true,
    .has_json = true,
    .run = replace,
};
