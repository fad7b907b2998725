#include "object/values/choices.h"

#include "base/text.h"
#include "object/document/doc.h"
#include "object/number.h"
#include "object/values/value_walk.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct extended_choices {
    const choice_set *declared;
    choice_set all; /* the declared choices, then those with spare numbers */
    size_t capacity;
} extended_choices;

static extended_choices *find_extended(const sheaf_doc *doc, const choice_set *declared)
{
    EACH (set, doc->spare_choices.sets)
        if (text_equal((*set)->declared->name, declared->name) && choice_set_same((*set)->declared, declared))
            return *set;
    return NULL;
}

const choice_set *choices_in_doc(const sheaf_doc *doc, const choice_set *declared)
{
    const extended_choices *extended = find_extended(doc, declared);
    return extended ? &extended->all : declared;
}

size_t spare_choice_count(const sheaf_doc *doc)
{
    size_t count = 0;
    EACH (set, doc->spare_choices.sets)
        count += (*set)->all.count - (*set)->declared->count;
    return count;
}

static bool add_choice(sheaf_doc *doc, const choice_set *declared, sheaf_choice choice)
{
    memory_arena *arena = &doc->spare_choices.arena;
    extended_choices *set = find_extended(doc, declared);
    if (!set) {
        set = arena_new(arena, 1, sizeof *set);
        const choice_set *copy = choice_set_copy(arena, declared);
        if (!set || !copy || arena->failed)
            return false;
        *set = (extended_choices){copy, *copy, copy->count};
        ARENA_PUSH(arena, doc->spare_choices.sets, set);
    }
    sheaf_choice *choices =
        arena_make_room(arena, (void *)set->all.choices, set->all.count, &set->capacity, sizeof choice);
    choice.name = arena_strdup(arena, choice.name);
    choice.was = arena_strdup(arena, choice.was);
    choice.title = arena_strdup(arena, choice.title);
    if (!choices || arena->failed)
        return false;
    choices[set->all.count++] = choice;
    set->all.choices = choices;
    return true;
}

bool choices_lacked_memory(sheaf_doc *doc)
{
    bool failed = doc->spare_choices.arena.failed;
    doc->spare_choices.arena.failed = false;
    return failed;
}

static bool is_flags(const field_type *type)
{
    return type->choices && type->choices->is_flags;
}

static int64_t load_number(const field_type *type, const void *value, bool as_bits)
{
    if (as_bits || type->base == SHEAF_TYPE_BOOL) {
        uint64_t bits = 0;
        memcpy(&bits, value, base_size(type->base));
        return (int64_t)bits;
    }
    return value_load(type->base, value).as.integer;
}

static bool store_number(const field_type *type, int64_t number, bool as_bits, void *value)
{
    size_t size = base_size(type->base);
    if (!as_bits || type->base == SHEAF_TYPE_BOOL) {
        sheaf_value whole = type->base == SHEAF_TYPE_UINT64 ? sheaf_uint((uint64_t)number) : sheaf_int(number);
        return number_store(whole, type->base, value);
    }
    if (size < sizeof number && (uint64_t)number >> 8 * size)
        return false;
    if (value)
        memcpy(value, &number, size);
    return true;
}

int64_t choice_load(const field_type *type, const void *value)
{
    return load_number(type, value, is_flags(type));
}

bool choice_store(const field_type *type, int64_t number, void *value)
{
    return store_number(type, number, is_flags(type), value);
}

static bool is_free(const choice_set *set, const field_type *type, const used_numbers *used, int64_t number)
{
    bool is_used = set->is_flags ? (used->flags & (uint64_t)number) != 0
                                 : number >= 0 && number < SMALL_NUMBERS && used->small[number];
    return !is_used && choice_store(type, number, NULL) && !choice_numbered(set, number);
}

/* A program may well use 0, or the number after its last choice, without a name. So these count down from the highest
 * that fits every type, and only then up. */
static int64_t spare_candidate(const choice_set *set, size_t attempt)
{
    if (set->is_flags)
        return (int64_t)((uint64_t)1 << attempt);
    return (int64_t)(attempt + 1 < SMALL_NUMBERS ? SMALL_NUMBERS - 1 - attempt : attempt + 1);
}

bool choice_find_spare(const choice_set *set, const field_type *type, const used_numbers *used, int64_t *number)
{
    size_t attempts = set->is_flags ? 64 : set->count + SMALL_NUMBERS;
    for (size_t i = 0; set->count < TYPE_MAX_CHOICES && i < attempts; i++) {
        *number = spare_candidate(set, i);
        if (is_free(set, type, used, *number))
            return true;
    }
    return false;
}

typedef struct number_survey {
    const choice_set *declared;
    const sheaf_field *field; /* the last that was found to be of that set */
    used_numbers used;
} number_survey;

static bool note_used_numbers(void *context, value_run *run)
{
    number_survey *survey = context;
    const field_type *type = &run->field->type;
    if (run->field != survey->field && (!type->choices || !choice_set_same(type->choices, survey->declared)))
        return true;
    survey->field = run->field;
    for (size_t i = 0; i < run->count; i++) {
        int64_t number = choice_load(type, run->items + i * base_size(type->base));
        survey->used.flags |= (uint64_t)number;
        if (number >= 0 && number < SMALL_NUMBERS)
            survey->used.small[number] = true;
    }
    return true;
}

static bool has_choices_of(const sheaf_field *fields, size_t count, const choice_set *declared)
{
    for (const sheaf_field *field = fields; field < fields + count; field++) {
        const field_type *type = &field->type;
        if (type->items && has_choices_of(type->items->fields, type->items->field_count, declared))
            return true;
        if (type->choices && choice_set_same(type->choices, declared))
            return true;
    }
    return false;
}

/* A number that is in the document without a name must not get one. */
static used_numbers find_used_numbers(const sheaf_doc *doc, const choice_set *declared)
{
    number_survey survey = {.declared = declared};
    EACH (layout, doc->layouts)
        if (has_choices_of((*layout)->fields, (*layout)->field_count, declared))
            EACH_OBJECT (slot, *layout)
                walk_values(*layout, slot, WALK_EVERYTHING, note_used_numbers, &survey);
    return survey.used;
}

static bool is_digits(const char *name)
{
    return name[0] == '-' || (name[0] >= '0' && name[0] <= '9');
}

static bool give_spare_number(const sheaf_doc *doc, const field_type *type, sheaf_choice *choice)
{
    const choice_set *set = choices_in_doc(doc, type->choices);
    used_numbers used = {0};
    if (is_digits(choice->name) && set->count < TYPE_MAX_CHOICES && is_free(set, type, &used, choice->value))
        return true;
    if (set->count - type->choices->count < SMALL_NUMBERS)
        used = find_used_numbers(doc, type->choices);
    return choice_find_spare(set, type, &used, &choice->value);
}

static bool number_for_name(sheaf_doc *doc, const field_type *type, sheaf_choice choice, int64_t *number)
{
    const sheaf_choice *found = choice_counterpart(choices_in_doc(doc, type->choices), &choice);
    if (found) {
        *number = found->value;
        return true;
    }
    if (!give_spare_number(doc, type, &choice))
        return false;
    *number = choice.value;
    if (add_choice(doc, type->choices, choice))
        return true;
    doc->ran_out_of_memory = true;
    return false;
}

/* For one choice, or one bit of a set of flags. */
static bool convert_number(sheaf_doc *doc, const sheaf_field *from, const sheaf_field *to, int64_t *number)
{
    char name[SHEAF_NAME_SIZE];
    sheaf_choice choice = {name, "", "", *number};
    const sheaf_choice *named = from->type.choices ? choice_numbered(from->type.choices, *number) : NULL;
    size_t length;
    const char *meant = from->type.choices ? NULL : old_number_name(to->notes.numbers, *number, &length);
    if (named)
        choice = *named;
    else if (meant)
        snprintf(name, sizeof name, "%.*s", (int)length, meant);
    else
        snprintf(name, sizeof name, "%" PRId64, *number);
    if (is_digits(choice.name))
        choice.value = strtoll(choice.name, NULL, 10);
    if (to->type.choices)
        return number_for_name(doc, &to->type, choice, number);
    if (!is_digits(choice.name))
        return old_number_of(from->notes.numbers, &choice, number);
    *number = choice.value;
    return !old_number_name(from->notes.numbers, *number, &length);
}

bool choice_convert(sheaf_doc *doc, const sheaf_field *from_field, const void *from, const sheaf_field *to_field,
                    void *to)
{
    bool as_bits = is_flags(&from_field->type) || is_flags(&to_field->type);
    int64_t number = load_number(&from_field->type, from, as_bits);
    if (!as_bits) {
        if (!convert_number(doc, from_field, to_field, &number))
            return false;
        return store_number(&to_field->type, number, false, to);
    }
    uint64_t converted = 0;
    for (uint64_t left = (uint64_t)number; left; left &= left - 1) {
        int64_t bit = (int64_t)(left & -left);
        if (!convert_number(doc, from_field, to_field, &bit))
            return false;
        converted |= (uint64_t)bit;
    }
    return store_number(&to_field->type, (int64_t)converted, true, to);
}

static void print_one(const choice_set *set, int64_t number, buffer *out)
{
    const sheaf_choice *choice = choice_numbered(set, number);
    if (choice)
        buffer_puts(out, choice->name);
    else
        buffer_printf(out, "%" PRId64, number);
}

void choice_spell(const choice_set *set, int64_t number, buffer *out)
{
    if (!set->is_flags) {
        print_one(set, number, out);
        return;
    }
    buffer_puts(out, "");
    for (uint64_t left = (uint64_t)number; left; left &= left - 1) {
        print_one(set, (int64_t)(left & -left), out);
        if (left & (left - 1))
            buffer_puts(out, " ");
    }
}

static const sheaf_choice *choice_for_word(const choice_set *set, const char *word, size_t length)
{
    char name[SHEAF_NAME_SIZE];
    const sheaf_choice *choice = choice_named(set, word, length);
    if (choice || length >= sizeof name)
        return choice;
    *(char *)mempcpy(name, word, length) = '\0';
    return choice_counterpart(set, &(sheaf_choice){name, "", "", 0});
}

static bool read_digits(const char *word, size_t length, int64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoll(word, &end, 10);
    return end == word + length && errno == 0;
}

bool choice_of_names(const choice_set *set, const char *names, bool takes_digits, int64_t *number)
{
    size_t length, count = 0;
    *number = 0;
    for (const char *word; (word = words_next(&names, &length)); count++) {
        const sheaf_choice *choice = choice_for_word(set, word, length);
        int64_t value = choice ? choice->value : 0;
        if (!choice && !(takes_digits && read_digits(word, length, &value)))
            return false;
        *number |= value;
    }
    return set->is_flags || count == 1;
}
