/* Choices and flags mean their names. */
#include "tests/object/workshop.h"

static void install_synth(const char *version, const char *waves, const char *styles, const char *more)
{
    install_release("Synths", version, format(SOURCE(
        typedef enum Wave { %s } Wave; SHEAF_ENUM(Wave, %s);
        typedef enum Style { %s } Style;
        typedef struct Synth { Part part; Wave wave; uint8_t style; SHEAF_ARRAY(Wave) steps; } Synth;
        SHEAF_CLASS(Synth, .super = "Part"); SHEAF_CHOICE(Synth, wave, Wave); SHEAF_CHOICE(Synth, style, Style);
        SHEAF_CHOICES(Synth, steps, Wave); %s), waves, waves, styles, more));
}

static void install_first(void)
{
    install_synth("1.0.0", "SINE, SAW", "LOUD = 1, WIDE = 2", "SHEAF_FLAGS(Style, LOUD, WIDE);");
}

static void install_second(void)
{
    install_synth("2.0.0", "SINE, NOISE, RAMP", "DARK = 1, LOUD = 2, WIDE = 4",
                  "SHEAF_FLAGS(Style, DARK, LOUD, WIDE); SHEAF_ENUMERATOR(Wave, RAMP, .was = \"SAW\");");
}

static const char *text_of(const void *object, const char *path)
{
    char *text;
    assert_ok(text = sheaf_get_text(object, path, &error));
    const char *kept = format("%s", text);
    sheaf_free(text);
    return kept;
}

TEST(an_inserted_or_renamed_name_changes_no_value)
{
    install_first();
    void *synth = add_part("Synth", "synth");
    set(synth, "wave", sheaf_string("SAW"));
    set(synth, "style", sheaf_string("WIDE LOUD"));
    assert_fails(sheaf_set(synth, "wave", sheaf_string("NOISE"), &error), SHEAF_ERROR_TYPE, "has no such name");
    save();
    install_second();
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "wave") == 2 && number(part_at(0), "style") == 6);
    assert_string_equal(string(part_at(0), "wave"), "RAMP");
    assert_string_equal(text_of(part_at(0), "style"), "LOUD WIDE");
    assert_ok(sheaf_doc_save(doc, "after.doc", 0, &error));
    must_run("sheaf diff engine.doc after.doc");
}

TEST(an_unknown_name_is_kept_wherever_the_old_module_copies_it)
{
    install_second();
    void *synth = add_part("Synth", "synth");
    set(synth, "wave", sheaf_string("NOISE"));
    set(synth, "style", sheaf_string("DARK WIDE"));
    save();
    install_first();
    assert_ok(reopen(0));
    assert_saves_the_same_bytes();
    assert_string_equal(string(part_at(0), "wave"), "NOISE");
    double noise = number(part_at(0), "wave");
    assert_true(noise != 0 && noise != 1);
    void *other = add_part("Synth", "other");
    assert_ok(sheaf_set_count(other, "steps", 2, &error));
    set(other, "steps[1]", sheaf_double(noise));
    set(part_at(0), "wave", sheaf_int(0));
    set(part_at(0), "style", sheaf_int((int)number(part_at(0), "style") | 1));
    save();
    install_second();
    assert_ok(reopen(0));
    assert_string_equal(string(part_at(0), "wave"), "SINE");
    assert_string_equal(text_of(part_at(0), "style"), "DARK LOUD WIDE");
    assert_string_equal(string(part_at(1), "steps[1]"), "NOISE");
}

TEST(a_number_without_a_name_does_not_get_one)
{
    install_first();
    set(add_part("Synth", "synth"), "wave", sheaf_int(2));
    save();
    install_second();
    for (int round = 0; round < 2; round++) {
        assert_ok(reopen(0));
        assert_string_equal(text_of(part_at(0), "wave"), "2");
        assert_true(number(part_at(0), "wave") > 2);
        assert_ok(sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_TEXT, &error));
    }
    install_first();
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "wave") == 2);
}

static void install_wave(const char *version, const char *field)
{
    install_release("Synths", version, format(SOURCE(
        typedef enum Wave { NOISE, SINE, SAW } Wave; SHEAF_ENUM(Wave, NOISE, SINE, SAW);
        typedef struct Synth { Part part; int wave; } Synth; SHEAF_CLASS(Synth, .super = "Part"); %s), field));
}

TEST(a_number_becomes_a_choice_by_what_it_meant)
{
    const char *plain = "SHEAF_FIELD(Synth, wave);",
               *choice = "SHEAF_CHOICE(Synth, wave, Wave, .numbers = \"SINE SAW\");";
    install_wave("1.0.0", plain);
    set(add_part("Synth", "synth"), "wave", sheaf_int(1));
    save();
    install_wave("2.0.0", "SHEAF_CHOICE(Synth, wave, Wave);");
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, ".numbers have to say");
    install_wave("2.0.0", choice);
    assert_ok(reopen(0));
    assert_string_equal(string(part_at(0), "wave"), "SAW");
    save();
    install_wave("1.0.0", plain);
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "wave") == 1);
    assert_saves_the_same_bytes();
    set(part_at(0), "wave", sheaf_int(0));
    save();
    install_wave("2.0.0", choice);
    assert_ok(reopen(0));
    assert_string_equal(string(part_at(0), "wave"), "SINE");
    set(part_at(0), "wave", sheaf_string("NOISE"));
    save();
    install_wave("1.0.0", plain);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "does not fit");
}

TEST(a_spare_number_is_none_that_the_document_has_without_a_name)
{
    install_synth("2.0.0", "PULSE, SINE, SAW", "DARK = 4, LOUD = 1", "SHEAF_FLAGS(Style, DARK, LOUD);");
    Part *newer = add_part("Synth", "newer");
    set(newer, "style", sheaf_string("DARK"));
    size_t size;
    void *clipboard = sheaf_copy_to_memory(&(sheaf_selection){(void **)&newer, .count = 1}, &size, &error);
    assert_ok(clipboard && SHEAF_REMOVE(doc, engine()->parts, 0));
    save();
    install_release("Synths", "1.0.0", SOURCE(
        typedef enum Wave { SINE = 1, SAW } Wave; SHEAF_ENUM(Wave, SINE, SAW); enum { LOUD = 1 }; SHEAF_FLAGS(Style, LOUD);
        typedef struct Synth { Part part; Wave wave; uint8_t style; } Synth;
        SHEAF_CLASS(Synth, .super = "Part"); SHEAF_CHOICE(Synth, wave, Wave); SHEAF_CHOICE(Synth, style, Style);));
    assert_ok(reopen(0));
    void *nameless = add_part("Synth", "nameless");
    set(nameless, "wave", sheaf_int(126));
    set(nameless, "style", sheaf_int(6));
    sheaf_copies *pasted = sheaf_paste(doc, clipboard, size, &error);
    assert_ok(pasted);
    assert_string_equal(text_of(sheaf_copies_object(pasted, 0), "wave"), "PULSE");
    assert_string_equal(text_of(sheaf_copies_object(pasted, 0), "style"), "DARK");
    assert_string_equal(text_of(nameless, "wave"), "126");
    assert_string_equal(text_of(nameless, "style"), "2 4");
    assert_string_equal(text_of(add_part("Synth", "new"), "wave"), "0");
    sheaf_copies_free(pasted);
    sheaf_free(clipboard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(an_inserted_or_renamed_name_changes_no_value),
        WORKSHOP_TEST(an_unknown_name_is_kept_wherever_the_old_module_copies_it),
        WORKSHOP_TEST(a_number_without_a_name_does_not_get_one),
        WORKSHOP_TEST(a_number_becomes_a_choice_by_what_it_meant),
        WORKSHOP_TEST(a_spare_number_is_none_that_the_document_has_without_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
