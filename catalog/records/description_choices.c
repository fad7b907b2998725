/* From the records of enums and enumerators to choice sets. */
#include "base/text.h"
#include "catalog/records/parser.h"

#include <stdlib.h>

static bool is_identifier(const char *name)
{
    for (const char *c = name; *c; c++) {
        bool is_letter = (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z') || *c == '_' || (uint8_t)*c >= 0x80;
        if (!is_letter && (c == name || *c < '0' || *c > '9'))
            return false;
    }
    return name[0] != '\0';
}

/* Takes the name up to the next comma, without its spaces and without a scope such as "Wave::". */
static const char *take_name(record_parser *parser, record_tail *text)
{
    const char *start = text->bytes, *end = start, *limit = start + strnlen(start, text->size);
    for (; end < limit && *end != ','; end++)
        if (*end == ':' || (*end == ' ' && end == start))
            start = end + 1;
    const char *next = end < limit ? end + 1 : limit;
    *text = (record_tail){next, (size_t)(limit - next)};
    while (end > start && end[-1] == ' ')
        end--;
    const char *name = arena_strndup(parser->arena, start, (size_t)(end - start));
    if (!is_identifier(name) || strlen(name) >= SHEAF_NAME_SIZE)
        description_fault(parser->module,
                          "\"%.80s\" cannot name a choice; list each constant by an identifier of at most %d bytes",
                          name, SHEAF_NAME_SIZE - 1);
    return name;
}

bool read_enum_tail(record_parser *parser, const enum_record *record, choice_set *set)
{
    size_t count = record->head.count, values_size = count * sizeof(int64_t);
    if (count == 0 || record->tail.size <= values_size)
        return description_fault(parser->module, "the record of the enum %s is damaged", set->name);
    sheaf_choice *choices = arena_new(parser->arena, count, sizeof *choices);
    if (!choices)
        return false;
    record_tail names = {record->tail.bytes + values_size,
                         strnlen(record->tail.bytes + values_size, record->tail.size - values_size)};
    for (size_t i = 0; i < count; i++) {
        if (names.size == 0)
            return description_fault(parser->module,
                                     "the enum %s has more values than names; list each constant by its own name",
                                     set->name);
        choices[i] = (sheaf_choice){take_name(parser, &names), "", "", 0};
        memcpy(&choices[i].value, record->tail.bytes + i * sizeof(int64_t), sizeof(int64_t));
    }
    set->choices = choices;
    set->count = count;
    return true;
}

const char *read_enumerator_name(record_parser *parser, const enumerator_record *record)
{
    record_tail text = record->tail;
    return take_name(parser, &text);
}

static int enum_order(const void *first, const void *second)
{
    return strcmp(((const raw_enum *)first)->set.name, ((const raw_enum *)second)->set.name);
}

/* Names that only an enumerator adds follow the listed ones, in this order. */
static int enumerator_order(const void *first, const void *second)
{
    const raw_enumerator *a = first, *b = second;
    int owners = strcmp(a->owner, b->owner);
    if (owners != 0)
        return owners;
    if (a->choice.value != b->choice.value)
        return a->choice.value < b->choice.value ? -1 : 1;
    return strcmp(a->choice.name, b->choice.name);
}

static choice_set *set_named(const record_parser *parser, const char *name)
{
    raw_enum wanted = {.set.name = name}, *found = NULL;
    if (parser->enums.count > 0)
        found = bsearch(&wanted, parser->enums.items, parser->enums.count, sizeof wanted, enum_order);
    return found ? &found->set : NULL;
}

/* A header may declare an enum, and so several source files may repeat it. */
static bool leave_out_repeats(record_parser *parser)
{
    if (parser->enums.count > 1)
        qsort(parser->enums.items, parser->enums.count, sizeof *parser->enums.items, enum_order);
    size_t kept = 0;
    EACH (each, parser->enums) {
        const raw_enum *last = kept ? &parser->enums.items[kept - 1] : NULL;
        if (!last || enum_order(last, each) != 0)
            parser->enums.items[kept++] = *each;
        else if (last->digest != each->digest)
            return description_fault(parser->module,
                                     "it declares the enum %s twice, differently; declare it once, in a header",
                                     each->set.name);
    }
    parser->enums.count = kept;
    return true;
}

static bool check_count(record_parser *parser, const choice_set *set)
{
    if (set->count > TYPE_MAX_CHOICES)
        return description_fault(parser->module, "the enum %s has more than %d names", set->name, TYPE_MAX_CHOICES);
    return true;
}

/* `enumerators` are all those of one enum. */
static bool merge_enumerators(record_parser *parser, const raw_enumerator *enumerators, size_t count)
{
    choice_set *set = set_named(parser, enumerators->owner);
    if (!set)
        return description_fault(parser->module, "%s has a SHEAF_ENUMERATOR, but no SHEAF_ENUM or SHEAF_FLAGS",
                                 enumerators->owner);
    sheaf_choice *choices = arena_new(parser->arena, set->count + count, sizeof *choices);
    if (!choices)
        return false;
    set->choices = memcpy(choices, set->choices, set->count * sizeof *choices);
    for (const raw_enumerator *each = enumerators; each < enumerators + count && check_count(parser, set); each++) {
        const sheaf_choice *listed = choice_named(set, each->choice.name, strlen(each->choice.name));
        bool is_repeat = each > enumerators && enumerator_order(each - 1, each) == 0;
        if ((is_repeat && each[-1].digest != each->digest) || (listed && listed->value != each->choice.value))
            return description_fault(parser->module,
                                     "it declares %s of %s twice, differently; give it one SHEAF_ENUMERATOR",
                                     each->choice.name, set->name);
        choices[listed ? (size_t)(listed - choices) : set->count++] = each->choice;
    }
    return check_count(parser, set);
}

static bool check_earlier_names(record_parser *parser, const choice_set *set)
{
    for (const sheaf_choice *choice = set->choices; choice < set->choices + set->count; choice++) {
        size_t length;
        for (const char *rest = choice->was, *word; (word = words_next(&rest, &length));)
            if (!is_identifier(arena_strndup(parser->arena, word, length)))
                return description_fault(parser->module,
                                         "the .was of %s in %s has \"%.*s\"; list identifiers, with spaces between",
                                         choice->name, set->name, (int)length, word);
    }
    return true;
}

bool build_choice_sets(record_parser *parser)
{
    if (!leave_out_repeats(parser))
        return false;
    raw_enumerator *enumerators = parser->enumerators.items;
    size_t count = parser->enumerators.count;
    if (count > 1)
        qsort(enumerators, count, sizeof *enumerators, enumerator_order);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && text_equal(enumerators[end].owner, enumerators[first].owner))
            end++;
        if (!merge_enumerators(parser, enumerators + first, end - first))
            return false;
    }
    EACH (each, parser->enums) {
        const choice_set *set = &each->set;
        if (!check_name(parser->module, set->name) || !check_count(parser, set) || !check_earlier_names(parser, set) ||
            !check_choice_claims(parser, set))
            return false;
    }
    return true;
}

static bool constant_fits(int64_t value, sheaf_type base, bool is_flags)
{
    unsigned bits = 8 * (unsigned)base_size(base);
    if (bits == 64)
        return true; /* a uint64_t's upper half comes as negative numbers */
    int64_t half = INT64_C(1) << (bits - 1);
    bool has_negatives = is_flags || !base_is_unsigned(base), has_upper_half = is_flags || base_is_unsigned(base);
    return value >= (has_negatives ? -half : 0) && value < (has_upper_half ? 2 * half : half);
}

int64_t flags_without_sign(int64_t value, sheaf_type base)
{
    if (value >= 0 || value < INT32_MIN)
        return value;
    return value & ((INT64_C(1) << MIN(8 * base_size(base), 32)) - 1);
}

bool give_choices(record_parser *parser, const raw_field *raw, field_type *type)
{
    const choice_set *declared = set_named(parser, raw->target);
    if (!declared)
        return description_fault(parser->module, "%s.%s is a choice of %s, which has no SHEAF_ENUM or SHEAF_FLAGS",
                                 raw->owner, raw->name, raw->target);
    bool has_signed_flags = false;
    for (const sheaf_choice *choice = declared->choices; choice < declared->choices + declared->count; choice++) {
        if (!constant_fits(choice->value, type->base, declared->is_flags))
            return description_fault(
                parser->module, "%s of %s is %lld, which does not fit the %s %s.%s; widen the member", choice->name,
                declared->name, (long long)choice->value, sheaf_type_name(type->base), raw->owner, raw->name);
        has_signed_flags |= declared->is_flags && choice->value < 0;
    }
    choice_set *set = arena_copy(parser->arena, declared, 1, sizeof *set);
    type->choices = set;
    if (!set || !has_signed_flags)
        return set != NULL;
    sheaf_choice *choices = arena_copy(parser->arena, set->choices, set->count, sizeof *choices);
    if (!choices)
        return false;
    for (size_t i = 0; i < set->count; i++)
        choices[i].value = flags_without_sign(choices[i].value, type->base);
    set->choices = choices;
    return true;
}
