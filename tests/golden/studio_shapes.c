/* What the studio in format-2/ says of its classes and its needs. Like the files, it never changes. */
#include "tests/golden/studio.h"
#include "tests/support/support.h"

#include <inttypes.h>

#define HOST "example.org/Specimens@1.2.3"
#define EFFECTS "example.com/Effects@2.0-rc1 + example.net/Maths@2.1.0"
#define WAVE "Wave( SINE=0 SAW=1 was:RAMP title:Saw NOISE=7 OFF=-1 )"
#define NAME "name string initial:unit; "
#define BAND "hertz float initial:440; gain float; pan float; "

/* Each class's ancestry, and its fields as they were declared. */
static const char *const classes[] = {
    "Studio 1 " HOST "; { units ref list target:Unit owns; solo ref list target:Unit weak positional; files ref list; "
    "needs ref 2 2; words string list; samples uint8 list; }",

    "Synth 1 " HOST "; Unit 1 " HOST "; { " NAME "wave int32 " WAVE
    " initial:1 numbers:SINE SAW 7=NOISE title:Wave form; steps int32 list " WAVE "; "
    "styles uint8 3 Style( LEGATO=1 MUTED=2 LOUD=128 ) flags read-only; code int8 6 text initial:new; "
    "level double initial:-6 range:-60,0.5 unit:dB description:Left & right; matrix float 2 3 initial:0.25 hidden; "
    "cells int16 2 1 2 2; keys bool 2 2; inputs ref 2 target:Unit; bands struct 2 Band{ " BAND "}; labels string 3; }",

    "Mixer 1 example.org/Specimens@1.5.0; Unit 1 example.org/Specimens@1.5.0; { " NAME "bands struct list Band{ " BAND
    "q double initial:0.75; }; points struct list Point{ x float; y float; }; mood int8 Mood( CALM=0 7=1 ); "
    "points~1 struct list Point{ x float; y float; z float; } hidden; }",

    "Reverb 3 " EFFECTS "; Effect 2 " EFFECTS "; Unit 1 " HOST "; { " NAME
    "mix float; decay double; spring bool; colour uint32; }"};

static const char *with_text(const char *text, const char *label, const char *note)
{
    return note && *note ? format("%s %s:%s", text, label, note) : text;
}

static const char *with_flag(const char *text, const char *label, bool is_set)
{
    return is_set ? format("%s %s", text, label) : text;
}

static const char *with_choices(const char *text, const sheaf_field *field)
{
    if (!sheaf_field_enum_name(field))
        return text;
    text = format("%s %s(", text, sheaf_field_enum_name(field));
    for (size_t i = 0; i < sheaf_field_choice_count(field); i++) {
        const sheaf_choice *choice = sheaf_field_choice(field, i);
        text = format("%s %s=%" PRId64, text, choice->name, choice->value);
        text = with_text(text, "was", choice->was);
        text = with_text(text, "title", choice->title);
    }
    return with_flag(format("%s )", text), "flags", sheaf_field_is_flags(field));
}

static const char *with_notes(const char *text, const sheaf_field *field)
{
    double min, max;
    if (sheaf_field_initial(field) != 0)
        text = format("%s initial:%g", text, sheaf_field_initial(field));
    text = with_text(text, "initial", sheaf_field_initial_text(field));
    if (sheaf_field_range(field, &min, &max))
        text = format("%s range:%g,%g", text, min, max);
    text = with_text(text, "unit", sheaf_field_unit(field));
    text = with_text(text, "numbers", sheaf_field_numbers(field));
    text = with_text(text, "title", sheaf_field_title(field));
    text = with_text(text, "description", sheaf_field_description(field));
    text = with_flag(text, "owns", sheaf_field_owns(field));
    text = with_flag(text, "positional", sheaf_field_is_positional(field));
    text = with_flag(text, "hidden", sheaf_field_is_hidden(field));
    return with_flag(text, "read-only", sheaf_field_is_read_only(field));
}

static const char *spell_fields(const sheaf_shape *shape);

static const char *spell_field(const sheaf_field *field)
{
    const char *text = format("%s %s", sheaf_field_name(field), sheaf_type_name(sheaf_field_type(field)));
    text = with_flag(text, "list", sheaf_field_form(field) == SHEAF_FORM_LIST);
    for (size_t i = 0; i < sheaf_field_rank(field); i++)
        text = format("%s %zu", text, sheaf_field_extent(field, i));
    text = with_flag(text, "text", sheaf_field_is_text(field));
    text = with_text(text, "target", sheaf_field_target(field));
    text = with_flag(text, "weak", sheaf_field_is_weak(field));
    const sheaf_shape *items = sheaf_field_items(field);
    if (items)
        text = format("%s %s%s", text, sheaf_shape_name(items), spell_fields(items));
    return with_notes(with_choices(text, field), field);
}

static const char *spell_fields(const sheaf_shape *shape)
{
    const sheaf_field *fields[16];
    assert_in_range(sheaf_shape_field_count(shape), 1, 16);
    sheaf_shape_fields_in_order(shape, fields);
    const char *text = "{";
    for (size_t i = 0; i < sheaf_shape_field_count(shape); i++)
        text = format("%s %s;", text, spell_field(fields[i]));
    return format("%s }", text);
}

static const char *spell_module(const sheaf_provider *module)
{
    return format("%s/%s@%s", module->vendor, module->name, module->version);
}

static const char *spell_class(const sheaf_shape *shape)
{
    const char *text = "";
    for (size_t level = 0; sheaf_shape_ancestor(shape, level); level++) {
        text = format("%s%s %u %s", text, sheaf_shape_ancestor(shape, level), sheaf_shape_version(shape, level),
                      spell_module(sheaf_shape_provider(shape, level)));
        for (size_t i = 0; sheaf_shape_import(shape, level, i); i++)
            text = format("%s + %s", text, spell_module(sheaf_shape_import(shape, level, i)));
        text = format("%s; ", text);
    }
    return format("%s%s", text, spell_fields(shape));
}

static const char *spell_needs(const sheaf_manifest *manifest)
{
    const char *text = "";
    for (size_t i = 0; sheaf_manifest_need_at(manifest, i); i++) {
        const sheaf_need *need = sheaf_manifest_need_at(manifest, i);
        text = format("%s%s %s", text, sheaf_need_kind_name(need->kind), need->name);
        text = with_text(text, "identity", need->identity);
        text = format("%s; ", with_text(text, "url", need->url));
    }
    return text;
}

void check_studio_manifest(const sheaf_manifest *manifest)
{
    const char *all = "\n";
    for (size_t i = 0; i < sheaf_manifest_shape_count(manifest); i++)
        all = format("%s%s\n", all, spell_class(sheaf_manifest_shape(manifest, i)));
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
        assert_contains(all, format("\n%s\n", classes[i]));
    assert_string_equal(spell_needs(manifest), "file asset://wood; file sounds/idle.wav; "
                                               "document ../rack.studio identity:my rack; requirement found; "
                                               "requirement ladspa:valve url:https://example.org/valve; ");
}
