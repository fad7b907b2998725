#include "tests/law/oracle/value.h"

#include "tests/law/modules/source.h"

#include <math.h>
#include <string.h>

double in_newest_terms(const module_history *history, int field, int release, double number)
{
    for (int later = release + 1; later < RELEASES; later++)
        if (field_in(history, later, field)->step.version)
            number = migrated(number, later);
    return number;
}

int cell_at(const field_spec *spec, int index)
{
    return spec->is_list ? index : index / spec->columns * SIDE + index % spec->columns;
}

field_value value_default(const field_copy *copy)
{
    const field_spec *spec = copy->spec;
    field_value value = {.cells = {in_newest_terms(copy->history, copy->field, copy->release, spec->initial)}};
    if (copy->kind == KIND_SERIES)
        value.least = value.most = spec->is_list ? spec->initial != 0 : spec->columns;
    return value;
}

field_value value_with_nameless(const field_copy *copy, field_value value)
{
    EACH_INDEX (choice, FIRST_CHOICES) {
        if (choice_place(copy->spec, choice) != NONE)
            continue;
        if (copy->kind == KIND_FLAGS && (int)value.cells[0] >> choice & 1)
            value.cells[0] += (1 << (CHOICES + choice)) - (1 << choice);
        else if (copy->kind == KIND_CHOICE && value.cells[0] == choice)
            value.cells[0] += CHOICES;
    }
    return value;
}

field_value value_without_nameless(field_kind kind, field_value value)
{
    int chosen = (int)value.cells[0];
    value.cells[0] = kind == KIND_FLAGS ? chosen % (1 << CHOICES) | chosen >> CHOICES : chosen % CHOICES;
    return value;
}

static bool is_initial(const field_copy *copy, int member, double number, unsigned releases)
{
    EACH_INDEX (release, RELEASES) {
        const field_spec *spec = field_in(copy->history, release, copy->field);
        if (releases >> release & 1 && spec->has_member[member] && spec->member_initial[member] == number)
            return true;
    }
    return false;
}

static bool items_agree(const field_copy *copy, const field_value *read, const field_value *expected, unsigned releases)
{
    EACH_INDEX (cell, read->least * MEMBERS) {
        cell_state state = expected->states[cell];
        if (!copy->spec->has_member[cell % MEMBERS] ||
            (state != CELL_UNSET && read->cells[cell] == expected->cells[cell]))
            continue;
        if (state == CELL_STORED || !is_initial(copy, cell % MEMBERS, read->cells[cell], releases))
            return false;
    }
    return true;
}

bool value_agrees(const field_copy *copy, const field_value *read, const field_value *expected, unsigned releases)
{
    const field_spec *spec = copy->spec;
    if (spec->is_list && (read->least < expected->least || read->least > expected->most))
        return false;
    if (copy->kind == KIND_ITEMS)
        return items_agree(copy, read, expected, releases);
    if (spec->choice_count > 0 && !spec->is_named)
        return read->cells[0] == value_without_nameless(copy->kind, *expected).cells[0];
    /* Also the cells that the copy has no room for: a value that has any cannot be the one that it shows. */
    EACH_INDEX (cell, CELLS)
        if (read->cells[cell] != expected->cells[cell])
            return false;
    return true;
}

bool number_fits(const field_spec *spec, double number)
{
    static const double ranges[][2] = {
        [SHEAF_TYPE_INT8] = {INT8_MIN, INT8_MAX},    [SHEAF_TYPE_INT16] = {INT16_MIN, INT16_MAX},
        [SHEAF_TYPE_INT32] = {INT32_MIN, INT32_MAX}, [SHEAF_TYPE_INT64] = {-1e18, 1e18},
        [SHEAF_TYPE_UINT8] = {0, UINT8_MAX},         [SHEAF_TYPE_UINT16] = {0, UINT16_MAX}};
    if (spec->type == SHEAF_TYPE_STRING)
        return spec->text_size == 0 || (int)strlen(text_of("t%.17g", number).text) < spec->text_size;
    if (spec->type >= SHEAF_TYPE_FLOAT)
        return spec->type == SHEAF_TYPE_DOUBLE || (float)number == number;
    return number == floor(number) && number >= ranges[spec->type][0] && number <= ranges[spec->type][1];
}

/* A plain number can stand only for the first choices, and only while the document says which number each was. */
static bool fits_plain_number(const module_history *history, int field, const field_value *value)
{
    field_kind kind = history->facts[field].kind;
    int number = (int)value_without_nameless(kind, *value).cells[0];
    EACH_INDEX (choice, CHOICES) {
        bool is_chosen = kind == KIND_FLAGS ? number >> choice & 1 : number == choice;
        if (is_chosen && (choice >= FIRST_CHOICES || choice_place(field_in(history, NEWEST, field), choice) == NONE))
            return false;
    }
    return true;
}

/* Only a matrix of the same size says where the rows of a flat array end. */
static bool may_differ_from_flat(const module_history *history, int field, int release)
{
    const field_spec *spec = field_in(history, release, field);
    const field_spec *matrix = field_in(history, spec->is_flat ? NEWEST : release, field);
    EACH_INDEX (earlier, RELEASES)
        if (field_in(history, earlier, field)->is_flat)
            return matrix->rows * matrix->columns != 2 * 2;
    return false;
}

bool value_fits(const module_history *history, int field, int release, const field_value *value)
{
    const field_spec *spec = field_in(history, release, field);
    const field_facts *facts = &history->facts[field];
    if (facts->kind == KIND_CHOICE || facts->kind == KIND_FLAGS)
        return spec->is_named || fits_plain_number(history, field, value);
    if (facts->kind > KIND_MATRIX || facts->is_migrated)
        return true;
    if (may_differ_from_flat(history, field, release))
        return false;
    if (!spec->is_list && field_in(history, NEWEST, field)->is_list && value->most > spec->columns)
        return false;
    EACH_INDEX (cell, CELLS) {
        bool has_room = spec->is_list || (cell / SIDE < spec->rows && cell % SIDE < spec->columns);
        if (value->cells[cell] != 0 && (!has_room || !number_fits(spec, value->cells[cell])))
            return false;
    }
    return true;
}

bool value_equal(const field_value *a, const field_value *b)
{
    EACH_INDEX (cell, CELLS)
        if (a->cells[cell] != b->cells[cell] || a->states[cell] != b->states[cell])
            return false;
    return a->least == b->least && a->most == b->most;
}

short_text value_describe(const field_value *value)
{
    static const char *const marks[] = {
        [CELL_STORED] = "", [CELL_UNSET] = "(unset)", [CELL_SHARED] = "(shared)", [CELL_AT_RISK] = "(at risk)"};
    int used = CELLS;
    while (used > 1 && value->cells[used - 1] == 0)
        used--;
    short_text words = {""};
    FILE *out = fmemopen(words.text, sizeof words.text - 1, "w");
    assert_non_null(out);
    if (value->most > 0)
        fprintf(out, value->least == value->most ? "%d long:" : "%d to %d long:", value->least, value->most);
    EACH_INDEX (cell, used)
        fprintf(out, " %.12g%s", value->cells[cell], marks[value->states[cell]]);
    fclose(out);
    return words;
}
