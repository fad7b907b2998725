/* Writing a field as C. */
#include "tests/law/modules/source.h"

static const field_spec *spec_of(const module_source *source, int field)
{
    return field_in(source->history, source->release, field);
}

static short_text name_of(const module_source *source, int field)
{
    return field_name(source->history, field, spec_of(source, field)->renames);
}

static short_text enumerator(const field_spec *spec, int field, int choice)
{
    return choice_name(field, choice, spec->choice_renames[choice]);
}

static void write_enum(const module_source *source, int field)
{
    const field_spec *spec = spec_of(source, field);
    field_kind kind = source->history->facts[field].kind;
    fprintf(source->out, "typedef enum Enum%d {", field);
    EACH_INDEX (place, spec->choice_count)
        fprintf(source->out, " %s = %d,", enumerator(spec, field, spec->order[place]).text, choice_number(kind, place));
    fprintf(source->out, " } Enum%d;\nSHEAF_%s(Enum%d", field, kind == KIND_FLAGS ? "FLAGS" : "ENUM", field);
    EACH_INDEX (place, spec->choice_count)
        fprintf(source->out, ", %s", enumerator(spec, field, spec->order[place]).text);
    fprintf(source->out, ");\n");
    EACH_INDEX (choice, CHOICES) {
        if (spec->choice_renames[choice] == 0 || choice_place(spec, choice) == NONE)
            continue;
        fprintf(source->out, "SHEAF_ENUMERATOR(Enum%d, %s, .was = \"", field, enumerator(spec, field, choice).text);
        EACH_INDEX (renames, spec->choice_renames[choice])
            fprintf(source->out, "%s ", choice_name(field, choice, renames).text);
        fprintf(source->out, "\");\n");
    }
}

static void write_item_struct(const module_source *source, int field)
{
    const field_spec *spec = spec_of(source, field);
    fprintf(source->out, "typedef struct Item%d { union { char room[%d]; struct { sheaf_tag tag;", field, ITEM_SIZE);
    EACH_INDEX (member, MEMBERS)
        if (spec->has_member[member])
            fprintf(source->out, " int32_t m%d;", member);
    fprintf(source->out, " }; }; } Item%d;\nSHEAF_STRUCT(Item%d);\n", field, field);
    if (spec->is_tagged)
        fprintf(source->out, "SHEAF_TAG(Item%d, tag);\n", field);
    EACH_INDEX (member, MEMBERS) {
        if (!spec->has_member[member])
            continue;
        fprintf(source->out, "SHEAF_FIELD(Item%d, m%d", field, member);
        if (spec->member_initial[member])
            fprintf(source->out, ", .initial = %d", spec->member_initial[member]);
        fprintf(source->out, ");\n");
    }
}

void source_write_field_type(const module_source *source, int field)
{
    if (spec_of(source, field)->is_named)
        write_enum(source, field);
    if (source->history->facts[field].kind == KIND_ITEMS)
        write_item_struct(source, field);
    if (spec_of(source, field)->is_boxed)
        fprintf(source->out,
                "typedef struct Box { int32_t number; } Box;\nSHEAF_CLASS(Box);\nSHEAF_FIELD(Box, number);\n");
}

static short_text c_type(const field_spec *spec, field_kind kind, int field)
{
    if (kind == KIND_ITEMS)
        return text_of("Item%d", field);
    if (kind == KIND_REFERENCE)
        return text_of("void *");
    if (spec->is_boxed)
        return text_of("Box *");
    if (spec->type == SHEAF_TYPE_STRING)
        return text_of("%s", spec->text_size ? "char" : "const char *");
    return text_of("%s%s", sheaf_type_name(spec->type), spec->type < SHEAF_TYPE_FLOAT ? "_t" : "");
}

static short_text dimensions(const field_spec *spec, field_kind kind)
{
    if (spec->text_size)
        return text_of("[%d]", spec->text_size);
    if (kind == KIND_SERIES || spec->is_flat)
        return text_of("[%d]", spec->rows * spec->columns);
    return kind == KIND_MATRIX ? text_of("[%d][%d]", spec->rows, spec->columns) : (short_text){""};
}

void source_write_member(const module_source *source, int field)
{
    const field_spec *spec = spec_of(source, field);
    field_kind kind = source->history->facts[field].kind;
    short_text type = c_type(spec, kind, field), name = name_of(source, field);
    if (spec->is_list)
        fprintf(source->out, "    SHEAF_ARRAY(%s) %s;\n", type.text, name.text);
    else
        fprintf(source->out, "    %s %s%s;\n", type.text, name.text, dimensions(spec, kind).text);
}

static int initial_number(const field_spec *spec, field_kind kind)
{
    return kind == KIND_CHOICE ? choice_place(spec, spec->initial) : spec->initial;
}

static void write_options(const module_source *source, int field)
{
    const field_spec *spec = spec_of(source, field);
    const field_facts *facts = &source->history->facts[field];
    fprintf(source->out, ", .was = \"");
    for (int renames = spec->dropped_names; renames < spec->renames; renames++)
        fprintf(source->out, "%s ", field_name(source->history, field, renames).text);
    fprintf(source->out, "\"%s", spec->is_weak ? ", .weak = true" : "");
    int initial = spec->is_set_by_init ? 0 : initial_number(spec, facts->kind);
    if (initial)
        fprintf(source->out, spec->type == SHEAF_TYPE_STRING ? ", .initial_text = \"t%d\"" : ", .initial = %d",
                initial);
    if (!spec->is_named || !facts->was_number)
        return;
    fprintf(source->out, ", .numbers = \"");
    EACH_INDEX (choice, FIRST_CHOICES)
        if (choice_place(spec, choice) != NONE)
            fprintf(source->out, "%d=%s ", choice_number(facts->kind, choice), enumerator(spec, field, choice).text);
    fprintf(source->out, "\"");
}

void source_write_declaration(const module_source *source, int field)
{
    const field_spec *spec = spec_of(source, field);
    field_kind kind = source->history->facts[field].kind;
    short_text owner = class_name(spec->owner, class_in(source->history, source->release, spec->owner)->renames);
    short_text subject = text_of("%s, %s", owner.text, name_of(source, field).text);
    if (kind == KIND_ITEMS)
        fprintf(source->out, "SHEAF_VALUES(%s, Item%d", subject.text, field);
    else if (kind == KIND_REFERENCE)
        fprintf(source->out, "SHEAF_REF(%s, void", subject.text);
    else if (spec->is_boxed)
        fprintf(source->out, "SHEAF_REF(%s, Box", subject.text);
    else if (spec->is_named)
        fprintf(source->out, "SHEAF_CHOICE(%s, Enum%d", subject.text, field);
    else
        fprintf(source->out, "SHEAF_%s(%s", spec->is_list ? "LIST" : "FIELD", subject.text);
    write_options(source, field);
    fprintf(source->out, ");\n");
}

/* The default of an array or a list is in its first item. */
void source_write_default(const module_source *source, int field)
{
    const field_spec *spec = spec_of(source, field);
    field_kind kind = source->history->facts[field].kind;
    short_text name = name_of(source, field);
    int initial = initial_number(spec, kind);
    if (!spec->is_set_by_init || initial == 0)
        return;
    if (spec->is_list)
        fprintf(source->out, "    SHEAF_APPEND(sheaf_doc_of(self), object->%s, %d);\n", name.text, initial);
    else if (spec->text_size)
        fprintf(source->out, "    strcpy(object->%s, \"t%d\");\n", name.text, initial);
    else if (spec->type == SHEAF_TYPE_STRING)
        fprintf(source->out, "    object->%s = \"t%d\";\n", name.text, initial);
    else
        fprintf(source->out, "    *(%s *)&object->%s = %d;\n", c_type(spec, kind, field).text, name.text, initial);
}
