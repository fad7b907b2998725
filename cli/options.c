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
typedef struct grammar {
    const command_option **known;
    size_t count;
    struct option *names;
    const char *letters;
} grammar;

static int code_of(const grammar *rules, size_t index)
{
    return rules->known[index]->letter ? rules->known[index]->letter : FIRST_LONG_CODE + (int)index;
}

static grammar grammar_for(const command *chosen)
{
    const command_option *lists[] = {chosen ? chosen->options : NULL, search_options, json_options, general_options};
    grammar rules = {.letters = !chosen || chosen->passes_on ? "+:" : ":"};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        for (const command_option *option = lists[i]; option && option->name; option++)
            PUSH(rules.known, rules.count, option);
    keep(rules.known);
    rules.names = keep(calloc(rules.count + 1, sizeof *rules.names));
    for (size_t i = 0; i < rules.count; i++) {
        const command_option *option = rules.known[i];
        rules.names[i] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL, code_of(&rules, i)};
        if (option->letter)
            rules.letters = format("%s%c%s", rules.letters, option->letter, option->value ? ":" : "");
    }
    return rules;
}

static const command_option *option_with_code(const grammar *rules, int code)
{
    for (size_t i = 0; i < rules->count; i++)
        if (code_of(rules, i) == code)
            return rules->known[i];
    return NULL;
}

/* `word` is the argument that getopt has just refused. */
static void explain_refusal(const invocation *call, const grammar *rules, const char *word)
{
    const command_option *option = option_with_code(rules, optopt);
    if (option && option->value) {
        misuse(call, "%s needs a value: %s", word, option->value);
    } else if (option) {
        misuse(call, "--%s takes no value", option->name);
    } else if (optopt) {
        misuse(call, "there is no option -%c", optopt);
    } else {
        hint nearest = {.typed = format("%.*s", (int)strcspn(word + 2, "="), word + 2)};
        for (size_t i = 0; i < rules->count; i++)
            hint_consider(&nearest, rules->known[i]->name);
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
    grammar rules = grammar_for(call->command);
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, rules.letters, rules.names, NULL)) != -1;) {
        const command_option *option = option_with_code(&rules, code);
        if (!option)
            explain_refusal(call, &rules, argv[optind - 1]);
        if (!option || !check_choice(call, option, optarg))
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
    return call->operand_count == 0 || ((call->command = command_named(call->operands[0])) &&
                                        parse_options(call, call->operand_count, call->operands));
}

/* Whether a "-" stands where only a file, a folder or a name will do. */
static bool has_stray_dash(const invocation *call)
{
    const char *output = option_value(call, "output");
    bool found = output && strcmp(output, "-") == 0;
    for (char **operand = call->operands; *operand; operand++)
        found |= strcmp(*operand, "-") == 0 && !call->command->takes_documents && !call->command->passes_on;
    return found;
}

bool is_complete(const invocation *call)
{
    const command *chosen = call->command;
    const command_option *absent = chosen->options;
    while (absent && absent->name && (!absent->required || option_value(call, absent->name)))
        absent++;
    if (call->operand_count < chosen->least)
        misuse(call, "%s needs %s", chosen->name, call->operand_count ? "more arguments" : "an argument");
    else if (call->operand_count > chosen->most)
        misuse(call, "\"%s\" is one argument too many", call->operands[chosen->most]);
    else if (absent && absent->name)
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
    for (size_t i = 0; i < call->given_count; i++)
        if (strcmp(call->given[i].option->name, name) == 0 && index-- == 0)
            return call->given[i].value;
    return NULL;
}

const char *option_value(const invocation *call, const char *name)
{
    for (size_t i = call->given_count; i-- > 0;)
        if (strcmp(call->given[i].option->name, name) == 0)
            return call->given[i].value;
    return NULL;
}
