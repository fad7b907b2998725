/* Names that contradict one another: among a module's classes, a class's or a struct's fields, or an enum's choices.
 *
 * Headers before `.reads` allowed them, and a module built with those still opens the documents that it saved itself.
 * So only a strict one is refused. */
#include "base/text.h"
#include "catalog/records/parser.h"

#include <stdlib.h>

/* That something has a name, or had it. */
typedef struct name_claim {
    const char *word;
    size_t length;
    const char *claimant; /* its present name; `word` itself for the claim to that */
} name_claim;

typedef struct claim_list {
    record_parser *parser;
    VECTOR(name_claim) claims;
} claim_list;

static void add_claim(claim_list *list, name_claim claim)
{
    if (!VECTOR_PUSH(&list->parser->arena->allocator, list->claims, claim))
        list->parser->arena->failed = true;
}

/* To have had one's own name, as after renaming and renaming back, contradicts nothing. */
static void add_claims(claim_list *list, const char *name, const char *was)
{
    add_claim(list, (name_claim){name, strlen(name), name});
    size_t length;
    for (const char *word; (word = words_next(&was, &length));)
        if (!word_equal(word, length, name))
            add_claim(list, (name_claim){word, length, name});
}

static int word_order(const name_claim *a, const name_claim *b)
{
    return a->length != b->length ? (a->length > b->length) - (a->length < b->length)
                                  : memcmp(a->word, b->word, a->length);
}

/* Of the claims to one name, that of its present holder is the first. */
static int claim_order(const void *first, const void *second)
{
    const name_claim *a = first, *b = second;
    int order = word_order(a, b);
    if (order == 0)
        order = (b->word == b->claimant) - (a->word == a->claimant);
    return order ? order : strcmp(a->claimant, b->claimant);
}

static bool refuse_rivals(module_description *module, const name_claim *a, const name_claim *b, const char *what,
                          const char *whose)
{
    if (b->word == b->claimant)
        return description_fault(module, "%s lists %s twice; remove one", whose, b->claimant);
    if (a->word == a->claimant)
        return description_fault(module,
                                 "in %s, %s was called %s, and another %s is called that now; a name is never reused, "
                                 "so give the new %s another",
                                 whose, b->claimant, a->claimant, what, what);
    return description_fault(module, "in %s, both %s and %s were called %.*s; keep that .was on only one %s", whose,
                             a->claimant, b->claimant, (int)a->length, a->word, what);
}

/* Frees the list. */
static bool check_claims(claim_list *list, const char *what, const char *whose)
{
    name_claim *claims = list->claims.items;
    if (list->claims.count > 1)
        qsort(claims, list->claims.count, sizeof *claims, claim_order);
    bool ok = !list->parser->arena->failed;
    for (size_t i = 1; ok && i < list->claims.count; i++)
        if (word_order(&claims[i - 1], &claims[i]) == 0 && claims[i - 1].claimant != claims[i].claimant)
            ok = refuse_rivals(list->parser->module, &claims[i - 1], &claims[i], what, whose);
    memory_free(&list->parser->arena->allocator, claims);
    return ok;
}

bool check_choice_claims(record_parser *parser, const choice_set *set)
{
    claim_list list = {.parser = parser};
    for (size_t i = 0; i < set->count; i++)
        add_claims(&list, set->choices[i].name, set->choices[i].was);
    return check_claims(&list, "choice", set->name);
}

/* An earlier name that two classes claim leads to neither, so that only the documents that have it are refused. */
static void forget_contested_names(record_parser *parser)
{
    const char **kept = arena_new(parser->arena, parser->classes.count, sizeof *kept);
    if (!kept)
        return;
    EACH (cls, parser->classes) {
        const char *names = "";
        size_t length;
        for (const char *rest = (*cls)->was, *word; (word = words_next(&rest, &length));) {
            const char *name = arena_strndup(parser->arena, word, length);
            size_t claimants = 0;
            EACH (other, parser->classes)
                claimants += was_named((*other)->was, name);
            if (claimants == 1)
                names = names[0] ? arena_printf(parser->arena, "%s %s", names, name) : name;
        }
        kept[(*cls)->index] = names;
    }
    EACH (cls, parser->classes)
        (*cls)->was = kept[(*cls)->index];
}

bool check_class_claims(record_parser *parser)
{
    bool has_renamed = false;
    EACH (cls, parser->classes)
        has_renamed |= (*cls)->was[0] != '\0';
    if (!has_renamed)
        return true;
    if (!parser->is_strict) {
        forget_contested_names(parser);
        return !parser->arena->failed;
    }
    claim_list list = {.parser = parser};
    EACH (cls, parser->classes)
        add_claims(&list, (*cls)->name, (*cls)->was);
    return check_claims(&list, "class", parser->module->info.name);
}

/* A dropped name covers the members of a struct of that name. */
static bool check_dropped(module_description *module, const sheaf_class_info *cls, const char *field_name)
{
    size_t length;
    for (const char *rest = cls->dropped, *word; (word = words_next(&rest, &length));)
        if (strncmp(word, field_name, length) == 0 && strchr(".", field_name[length]))
            return description_fault(module,
                                     "%s both declares and drops %.*s; take it out of .dropped, or if it is a new "
                                     "field, give it a name that was never used",
                                     cls->name, (int)length, word);
    return true;
}

bool check_field_claims(record_parser *parser, const sheaf_class_info *cls)
{
    if (!parser->is_strict)
        return true;
    const sheaf_shape *shape = cls->own;
    bool has_renamed = false;
    for (size_t i = 0; i < shape->field_count; i++) {
        if (!check_dropped(parser->module, cls, shape->fields[i].name))
            return false;
        has_renamed |= shape->fields[i].was[0] != '\0';
    }
    if (!has_renamed)
        return true;
    claim_list list = {.parser = parser};
    for (size_t i = 0; i < shape->field_count; i++)
        add_claims(&list, shape->fields[i].name, shape->fields[i].was);
    return check_claims(&list, "field", cls->name);
}
