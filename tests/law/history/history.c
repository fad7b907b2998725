#include "tests/law/history/history.h"

short_text text_of(const char *pattern, ...)
{
    short_text made;
    va_list arguments;
    va_start(arguments, pattern);
    int length = vsnprintf(made.text, sizeof made.text, pattern, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof made.text - 1);
    return made;
}

static short_text renamed(const char *stem, int number, int renames)
{
    return renames ? text_of("%s%d_%d", stem, number, renames) : text_of("%s%d", stem, number);
}

short_text class_name(int cls, int renames)
{
    return renamed("C", cls, renames);
}

short_text field_name(const module_history *history, int field, int renames)
{
    int namesake = history->facts[field].namesake;
    return renamed("f", renames == 0 && namesake != NONE && namesake < field ? namesake : field, renames);
}

short_text choice_name(int field, int choice, int renames)
{
    return renamed(text_of("F%dK", field).text, choice, renames);
}

short_text module_name(int product, int renames)
{
    return renamed("P", product, renames);
}

short_text module_of(const release_spec *release, int cls)
{
    const product_spec *product = &release->products[product_of(cls)];
    if (cls >= product->split_at)
        return text_of("P%dSplit", product_of(cls));
    return module_name(product_of(cls), product->renames);
}

bool is_ancestor(const release_spec *release, int ancestor, int cls)
{
    for (int above = release->classes[cls].super; above != NONE; above = release->classes[above].super)
        if (above == ancestor)
            return true;
    return false;
}

bool was_ever_in_ancestry(const module_history *history, int ancestor, int cls)
{
    EACH_INDEX (release, RELEASES)
        if (ancestor == cls || is_ancestor(&history->releases[release], ancestor, cls))
            return true;
    return false;
}

bool migrates_a_moved_field(const module_history *history, int cls)
{
    EACH_INDEX (release, RELEASES)
        EACH_INDEX (field, history->field_count) {
            const migration *step = &field_in(history, release, field)->step;
            if (step->version && step->by == cls && history->facts[field].moves > 0)
                return true;
        }
    return false;
}

int choice_place(const field_spec *spec, int choice)
{
    EACH_INDEX (place, spec->choice_count)
        if (spec->order[place] == choice)
            return place;
    return NONE;
}

int choice_number(field_kind kind, int place)
{
    return kind == KIND_FLAGS ? 1 << place : place;
}

static void print_first_release(const module_history *history, FILE *out)
{
    EACH_INDEX (cls, CLASSES) {
        const class_spec *spec = class_in(history, 0, cls);
        if (!spec->exists)
            continue;
        fprintf(out, "  release 0: P%d has C%d", product_of(cls), cls);
        if (spec->super != NONE)
            fprintf(out, ", a C%d,", spec->super);
        fprintf(out, " with");
        EACH_INDEX (field, history->field_count)
            if (field_in(history, 0, field)->owner == cls)
                fprintf(out, field == BOXED_FIELD ? " f%d (in a box)" : " f%d", field);
        fprintf(out, "\n");
    }
}

static void print_change(const module_history *history, const history_change *change, FILE *out)
{
    fprintf(out, "  release %d: %s: C%d", change->release, tally_name(change->kind), change->cls);
    if (change->kind == CHANGE_INSERT_ANCESTOR || change->kind == CHANGE_REMOVE_ANCESTOR)
        fprintf(out, ", now a C%d", class_in(history, change->release, change->cls)->super);
    if (change->field != NONE)
        fprintf(out, " f%d", change->field);
    if (change->kind == CHANGE_NAMESAKE)
        fprintf(out, ", named as f%d is", history->facts[change->field].namesake);
    fprintf(out, "\n");
}

void history_print(const module_history *history, FILE *out)
{
    print_first_release(history, out);
    EACH_INDEX (i, history->change_count)
        print_change(history, &history->changes[i], out);
}
