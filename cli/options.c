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
    keep(grammar.known);
    grammar.names = keep(calloc(grammar.count + 1, sizeof *grammar.names));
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
static void explain_refusal(const invocation *call, const option_grammar *grammar, const char *word)
{
    const command_option *option = option_with_code(grammar, optopt);
    if (option && option->value) {
        misuse(call, "%s needs a value: %s", word, option->value);
    } else if (option) {
        misuse(call, "--%s takes no value", option->name);
    } else if (optopt) {
        misuse(call, "there is no option -%c", optopt);
    } else {
        hint nearest = {.typed = format("%.*s", (int)strcspn(word + 2, "="), word + 2)};
        for (size_t i = 0; i < grammar->count; i++)
            hint_consider(&nearest, grammar->known[i]->name);
        misuse(call, "there is no option --%s%s", nearest.typed, hint_text(&nearest, "--"));
    }
}

static bool check_choice(const invocation *call, const command_option *option, const char *value)
{
    if (!option->value || !strchr(option->value, '|'))
        return true;
    hint nearest = {.typed = value};
    char *rest = keep(strdup(option->value));
    for (const char *choice; (choice = strsep(&rest, "|"));) {
        if (strcmp(choice, value) == 0)
            return true;
        hint_consider(&nearest, choice);
    }
    misuse(call, "--%s takes %s, not \"%s\"%s", option->name, option->value, value, hint_text(&nearest, ""));
    return false;
}

/* Reads the options that follow argv[0], and leaves the rest as operands. */
static bool parse_options(invocation *call, int argc, char **argv)
{
    option_grammar grammar = grammar_for(call->command);
    optind = 0; /* makes getopt start afresh */
    for (int code; (code = getopt_long(argc, argv, grammar.letters, grammar.names, NULL)) != -1;) {
        const command_option *option = option_with_code(&grammar, code);
        if (!option) {
            explain_refusal(call, &grammar, argv[optind - 1]);
            return false;
        }
        if (!check_choice(call, option, optarg))
            return false;
        PUSH(call->given, call->given_count, (struct given_option){option, option->value ? optarg : ""});
    }
    call->operands = argv + optind;
    call->operand_count = argc - optind;
    call->json = option_value(call, "json") != NULL;
    return true;
}

bool parse_command_line(invocation *call, int argc, char **argv)
{
    if (!parse_options(call, argc, argv))
        return false;
    if (call->operand_count > 0 && strcmp(call->operands[0], "help") == 0) {
        PUSH(call->given, call->given_count, (struct given_option){&general_options[0], ""});
        call->operands++;
        call->operand_count--;
    }
    if (call->operand_count == 0)
        return true;
    call->command = command_named(call->operands[0]);
    if (!call->command)
        return false;
    return parse_options(call, call->operand_count, call->operands);
}

/* Whether a "-" stands where only a file, a folder or a name will do. */
static bool has_stray_dash(const invocation *call)
{
    const char *output = option_value(call, "output");
    if (output && strcmp(output, "-") == 0)
        return true;
    if (call->command->takes_documents || call->command->passes_on)
        return false;
    for (char **operand = call->operands; *operand; operand++)
        if (strcmp(*operand, "-") == 0)
            return true;
    return false;
}

/* The first option that is required and was not given, or NULL. */
static const command_option *absent_option(const invocation *call)
{
    for (const command_option *option = call->command->options; option && option->name; option++)
        if (option->required && !option_value(call, option->name))
            return option;
    return NULL;
}

bool check_invocation(const invocation *call)
{
    const command *chosen = call->command;
    const command_option *absent = absent_option(call);
    if (call->operand_count < chosen->least)
        misuse(call, "%s needs %s", chosen->name, call->operand_count ? "more arguments" : "an argument");
    else if (call->operand_count > chosen->most)
        misuse(call, "\"%s\" is one argument too many", call->operands[chosen->most]);
    else if (absent)
        misuse(call, "%s needs --%s %s", chosen->name, absent->name, absent->value);
    else if (has_stray_dash(call))
        misuse(call, "only a document can be \"-\", for standard input or output; name a file or a folder here");
    else if (call->json && !chosen->has_json)
        misuse(call, "%s prints no JSON", chosen->name);
    else
        return true;
    return false;
}

const char *option_at(const invocation *call, const char *name, size_t index)
{
    size_t found = 0;
    for (size_t i = 0; i < call->given_count; i++) {
        if (strcmp(call->given[i].option->name, name) != 0)
            continue;
        if (found == index)
            return call->given[i].value;
        found++;
    }
    return NULL;
}

const char *option_value(const invocation *call, const char *name)
{
    for (size_t i = call->given_count; i-- > 0;)
        if (strcmp(call->given[i].option->name, name) == 0)
            return call->given[i].value;
    return NULL;
}
