/* Reading a real object's field into the model's terms. */
#include "tests/law/oracle/value.h"

#include <stdlib.h>
#include <string.h>

const sheaf_field *copy_field(const field_copy *copy)
{
    const sheaf_shape *shape = sheaf_class_shape(sheaf_class_of(copy->object));
    EACH_INDEX (i, sheaf_shape_field_count(shape)) {
        const sheaf_field *field = sheaf_shape_field(shape, (size_t)i);
        if (strcmp(text_of("%s::%s", sheaf_field_owner(field), sheaf_field_name(field)).text, copy->path.text) == 0)
            return field;
    }
    fail_at(__FILE__, __LINE__, "the class lacks %s", copy->path.text);
}

void *copy_address(const field_copy *copy)
{
    return (char *)copy->object + sheaf_field_offset(copy_field(copy));
}

static double read_number(const void *object, const char *path)
{
    double number;
    return sheaf_get_double(object, path, &number, NULL) ? number : NONE;
}

/* A number of the object that the field refers to, or 0 without one. */
static double read_through(const field_copy *copy, const char *name)
{
    void *target;
    if (!sheaf_get_ref(copy->object, copy->path.text, &target, NULL))
        return NONE;
    return target ? read_number(target, name) : 0;
}

static double read_scalar(const field_copy *copy)
{
    const char *text;
    if (copy->spec->is_boxed)
        return read_through(copy, "number");
    if (copy->spec->type != SHEAF_TYPE_STRING)
        return read_number(copy->object, copy->path.text);
    if (!sheaf_get_string(copy->object, copy->path.text, &text, NULL))
        return NONE;
    return text && *text ? strtod(text + 1, NULL) : 0;
}

/* The set of the choices that the words name, or NONE. */
static int named_choices(const field_copy *copy, char *words)
{
    short_text stem = text_of("F%dK", copy->field);
    int chosen = 0;
    for (char *word; (word = strsep(&words, " "));) {
        int number = (int)strtol(word, NULL, 10);
        if (strncmp(word, stem.text, strlen(stem.text)) == 0)
            chosen |= 1 << strtol(word + strlen(stem.text), NULL, 10);
        else if (*word >= '0' && *word <= '4' && !word[1])
            chosen |= 1 << (CHOICES + (copy->kind == KIND_FLAGS ? number / 2 : number));
        else if (*word)
            return NONE;
    }
    return chosen;
}

/* The module must see its own number for each choice that it knows, and none of its numbers for another. */
static bool module_sees(const field_copy *copy, int chosen)
{
    int32_t number = *(int32_t *)copy_address(copy);
    EACH_INDEX (place, copy->spec->choice_count) {
        bool is_seen = copy->kind == KIND_FLAGS ? number >> place & 1 : number == place;
        if (is_seen != (chosen >> copy->spec->order[place] & 1))
            return false;
    }
    return true;
}

static double read_choices(const field_copy *copy)
{
    char *words = sheaf_get_text(copy->object, copy->path.text, NULL);
    int chosen = words ? named_choices(copy, words) : NONE;
    sheaf_free(words);
    if (chosen == NONE || !module_sees(copy, chosen))
        return NONE;
    EACH_INDEX (choice, CHOICES)
        if (chosen >> choice & 1 && choice_place(copy->spec, choice) == NONE)
            tally(EVENT_UNKNOWN_CHOICE);
    if (copy->kind == KIND_FLAGS)
        return chosen;
    return chosen ? __builtin_ctz((unsigned)chosen) : NONE;
}

static field_value read_many(const field_copy *copy)
{
    size_t count = (size_t)copy->spec->rows * (size_t)copy->spec->columns;
    if (copy->spec->is_list && !sheaf_get_count(copy->object, copy->path.text, &count, NULL))
        return (field_value){.least = NONE};
    field_value value = {.least = (int)count, .most = (int)count};
    if (copy->kind == KIND_ITEMS) {
        EACH_INDEX (cell, count < MOST_ITEMS ? count * MEMBERS : CELLS)
            if (copy->spec->has_member[cell % MEMBERS])
                value.cells[cell] = read_number(
                    copy->object, text_of("%s[%d].m%d", copy->path.text, cell / MEMBERS, cell % MEMBERS).text);
        return value;
    }
    EACH_INDEX (index, count < CELLS ? count : CELLS)
        value.cells[cell_at(copy->spec, index)] =
            read_number(copy->object, text_of("%s[%d]", copy->path.text, index).text);
    return value;
}

field_value value_read(const field_copy *copy)
{
    switch (copy->kind) {
    case KIND_SCALAR:
        return (field_value){.cells = {in_newest_terms(copy->history, copy->field, copy->release, read_scalar(copy))}};
    case KIND_CHOICE:
    case KIND_FLAGS:
        return (field_value){.cells = {copy->spec->is_named ? read_choices(copy) : read_scalar(copy)}};
    case KIND_REFERENCE:
        return (field_value){.cells = {read_through(copy, "mark")}};
    default:
        return read_many(copy);
    }
}
