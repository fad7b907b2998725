#include "cli/options.h"

#include "cli/allocation.h"
#include "cli/command_list.h"
#include "cli/hint.h"
#include "cli/output/print.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_LONG_CODE = 256 /* past every letter */
};

/* The options that may be given, and the same in getopt's terms. */
typedef struct option_grammar {
    const command_option **known;
    size_t count;
    struct option *names; /* getopt_long's `longopts` */
    const char *letters;  /* and its `optstring` */
} option_grammar;

static int code_of(const option_grammar *grammar, size_t index)
{
    return grammar->known[index]->letter ? grammar->known[index]->letter : FIRST_LONG_CODE + (int)index;
}

static option_grammar grammar_for(const command *chosen)
{
    const command_option *lists[] = {chosen ? chosen->options : NULL, search_options, json_options, general_options};
    /* "+" stops at the first operand, and ":" keeps getopt from printing. */
    option_grammar grammar = {.letters = !chosen || chosen->passes_on ? "+:" : ":"};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        for (const command_option *option = lists[i]; option && option->name; option++)
            PUSH(grammar.known, grammar.count, option);
    free_at_exit(grammar.known);
    grammar.names = free_at_exit(calloc(grammar.count + 1, sizeof *grammar.names));
    for (size_t i = 0; i < grammar.count; i++) {
        const command_option *option = grammar.known[i];
        grammar.names[i] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL, code_of(&grammar, i)};
        if (option->letter)
            grammar.letters = format("%s%c%s", grammar.letters, option->letter, option->value ? ":" : "");
    }
    return grammar;
}

static const command_option *option_with_code(const option_grammar *grammar, int code)
{
    for (size_t i = 0; i < grammar->count; i++)
        if (code_of(grammar, i) == code)
            return grammar->known[i];
    return NULL;
}

/* `word` is the argument that getopt has just refused. */
static void explain_refusal(const command_invocation *invocation, const option_grammar *grammar, const char *word)
{
    const command_option *option = option_with_code(grammar, optopt);
    if (option && option->value) {
        misuse(invocation, "%s needs a value: %s", word, option->value);
    } else if (option) {
        misuse(invocation, "--%s takes no value", option->name);
    } else if (optopt) {
        misuse(invocation, "there is no option -%c", optopt);
    } else {
        hint nearest = {.typed = format("%.*s", (int)strcspn(word + 2, "="), word + 2)};
        for (size_t i = 0; i < grammar->count; i++)
            hint_consider(&nearest, grammar->known[i]->name);
        misuse(invocation, "there is no option --%s%s", nearest.typed, hint_text(&nearest, "--"));
    }
}

static bool check_choice(const command_invocation *invocation, const command_option *option, const char *value)
{
    if (!option->value || !strchr(option->value, '|'))
        return true;
    hint nearest = {.typed = value};
    char *rest = free_at_exit(strdup(option->value));
    for (const char *choice; (choice = strsep(&rest, "|"));) {
        if (strcmp(choice, value) == 0)
            return true;
        hint_consider(&nearest, choice);
    }
    misuse(invocation, "--%s takes %s, not \"%s\"%s", option->name, option->value, value, hint_text(&nearest, ""));
    return false;
}

/* Reads the options that follow argv[0], and leaves the rest as operands. */
static bool parse_options(command_invocation *invocation, int argc, char **argv)
{
    option_grammar grammar = grammar_for(invocation->command);
    optind = 0; /* makes getopt start afresh */
    for (int code; (code = getopt_long(argc, argv, grammar.letters, grammar.names, NULL)) != -1;) {
        const command_option *option = option_with_code(&grammar, code);
        if (!option) {
            explain_refusal(invocation, &grammar, argv[optind - 1]);
            return false;
        }
        if (!check_choice(invocation, option, optarg))
            return false;
        PUSH(invocation->given, invocation->given_count, (struct given_option){option, option->value ? optarg : ""});
    }
    invocation->operands = argv + optind;
    invocation->operand_count = argc - optind;
    invocation->json = option_value(invocation, "json") != NULL;
    return true;
}

bool parse_command_line(command_invocation *invocation, int argc, char **argv)
{
    if (!parse_options(invocation, argc, argv))
        return false;
    if (invocation->operand_count > 0 && strcmp(invocation->operands[0], "help") == 0) {
        PUSH(invocation->given, invocation->given_count, (struct given_option){&general_options[0], ""});
        invocation->operands++;
        invocation->operand_count--;
    }
    if (invocation->operand_count == 0)
        return true;
    invocation->command = command_named(invocation->operands[0]);
    if (!invocation->command)
        return false;
    return parse_options(invocation, invocation->operand_count, invocation->operands);
}

/* Whether a "-" stands where only a file, a folder or a name will do. */
static bool has_stray_dash(const command_invocation *invocation)
{
    const char *output = option_value(invocation, "output");
    if (output && strcmp(output, "-") == 0)
        return true;
    if (invocation->command->takes_documents || invocation->command->passes_on)
        return false;
    for (char **operand = invocation->operands; *operand; operand++)
        if (strcmp(*operand, "-") == 0)
            return true;
    return false;
}

/* The first option that is required and was not given, or NULL. */
static const command_option *absent_option(const command_invocation *invocation)
{
    for (const command_option *option = invocation->command->options; option && option->name; option++)
        if (option->required && !option_value(invocation, option->name))
            return option;
    return NULL;
}

bool check_invocation(const command_invocation *invocation)
{
    const command *chosen = invocation->command;
    const command_option *absent = absent_option(invocation);
    if (invocation->operand_count < chosen->min_operands)
        misuse(invocation, "%s needs %s", chosen->name, invocation->operand_count ? "more arguments" : "an argument");
    else if (invocation->operand_count > chosen->max_operands)
        misuse(invocation, "\"%s\" is one argument too many", invocation->operands[chosen->max_operands]);
    else if (absent)
        misuse(invocation, "%s needs --%s %s", chosen->name, absent->name, absent->value);
    else if (has_stray_dash(invocation))
        misuse(invocation, "only a document can be \"-\", for standard input or output; name a file or a folder here");
    else if (invocation->json && !chosen->has_json)
        misuse(invocation, "%s prints no JSON", chosen->name);
    else
        return true;
    return false;
}

const char *option_at(const command_invocation *invocation, const char *name, size_t index)
{
    size_t found = 0;
    for (size_t i = 0; i < invocation->given_count; i++) {
        if (strcmp(invocation->given[i].option->name, name) != 0)
            continue;
        if (found == index)
            return invocation->given[i].value;
        found++;
    }
    return NULL;
}

const char *option_value(const command_invocation *invocation, const char *name)
{
    for (size_t i = invocation->given_count; i-- > 0;)
        if (strcmp(invocation->given[i].option->name, name) == 0)
            return invocation->given[i].value;
    return NULL;
}
