/* The values of the documents in format-2/. Like the files, they never change. */
#include "tests/golden/studio.h"
#include "tests/support/support.h"

#include <math.h>

/* Every object but the root, with all its fields in sorted order. */
static const struct {
    uint64_t id;
    const char *values;
} objects[] = {
    {2, "Synth{ name='lead' bands=[ { gain=0.5 hertz=100 pan=-1 } { gain=2 hertz=8000 pan=1 } ]"
        " cells=[ 1 2 3 4 5 6 7 -32768 ] code='ab' inputs=[ null #3 ] keys=[ true false true true ]"
        " labels=[ 'twice' null 'twice' ] level=-3.5 matrix=[ 1 0 -2.5 4 5 inf ] steps=[ (NOISE) (SINE) (200) (SAW) ]"
        " styles=[ (LEGATO LOUD) () (MUTED 4) ] wave=(OFF) }"},
    {3, "Synth{ name='lead' bands=[ { gain=0 hertz=440 pan=0 } { gain=0 hertz=440 pan=0 } ]"
        " cells=[ 0 0 0 0 0 0 0 0 ] code='filled' inputs=[ null null ] keys=[ false false false false ]"
        " labels=[ null null null ] level=0 matrix=[ 0.25 0.25 0.25 0.25 0.25 0.25 ] steps=[ ]"
        " styles=[ () () () ] wave=(NOISE) }"},
    {4, "Mixer{ name='desk' bands=[ { gain=1 hertz=50 pan=0 q=1.5 } { gain=3 hertz=60 pan=0.5 q=2.5 } ] mood=(7)"
        " points=[ { x=1 y=2 } ] points~1=[ { x=3 y=4 z=5 } ] }"},
    {5, "Reverb{ name='hall' mix=0.5 decay=1.25 spring=true colour=4000000000 }"},
    {10, "sheaf_attachment{ name='kick.wav' }"},
    {11, "sheaf_attachment{ name='copy.wav' }"},
    {12, "sheaf_attachment{ name='gone.wav' }"},
    {13, "sheaf_attachment{ name='torn.wav' }"},
    {20, "sheaf_link{ path='sounds/idle.wav' target=null }"},
    {21, "sheaf_link{ path='asset://wood' target=null }"},
    {22, "sheaf_link{ path='../rack.studio' target='7 Reverb,Echo my rack' }"},
    {23, "sheaf_requirement{ name='ladspa:valve' url='https://example.org/valve' }"},
    {30, "sheaf_requirement{ name='found' url=null }"},
    {UINT64_MAX, "sheaf_array{ objects=[ #30 ] }"}};

enum {
    OBJECT_COUNT = sizeof objects / sizeof *objects
};

static sheaf_value value_at(const void *object, const char *path)
{
    sheaf_error *error = NULL;
    sheaf_value value;
    assert_ok(sheaf_get(object, path, &value, &error));
    return value;
}

static size_t count_at(const void *object, const char *path)
{
    sheaf_error *error = NULL;
    size_t count = 0;
    assert_ok(sheaf_get_count(object, path, &count, &error));
    return count;
}

static const char *spell_struct(const void *object, const char *prefix, const sheaf_shape *shape);

static const char *spell_value(const void *object, const char *path, const sheaf_field *field)
{
    if (sheaf_field_items(field))
        return spell_struct(object, format("%s.", path), sheaf_field_items(field));
    if (sheaf_field_type(field) == SHEAF_TYPE_STRING && !value_at(object, path).as.string)
        return "null";
    if (sheaf_field_type(field) == SHEAF_TYPE_REF && !value_at(object, path).as.object)
        return "null";
    sheaf_error *error = NULL;
    char *text = sheaf_get_as_text(object, path, &error);
    assert_ok(text);
    const char *spelt = format("%s", text);
    sheaf_free(text);
    if (sheaf_field_type(field) == SHEAF_TYPE_STRING || sheaf_field_is_text(field))
        return format("'%s'", spelt);
    return sheaf_field_enum_name(field) ? format("(%s)", spelt) : spelt;
}

static const char *spell_field(const void *object, const char *path)
{
    sheaf_error *error = NULL;
    const sheaf_field *field = sheaf_field_at(object, path, &error);
    assert_ok(field);
    if (sheaf_field_form(field) == SHEAF_FORM_SINGLE || sheaf_field_is_text(field))
        return spell_value(object, path, field);
    const char *text = "[";
    for (size_t i = 0; i < count_at(object, path); i++)
        text = format("%s %s", text, spell_value(object, format("%s[%zu]", path, i), field));
    return format("%s ]", text);
}

static const char *spell_struct(const void *object, const char *prefix, const sheaf_shape *shape)
{
    const char *text = "{";
    for (size_t i = 0; i < sheaf_shape_field_count(shape); i++) {
        const char *name = sheaf_field_name(sheaf_shape_field(shape, i));
        text = format("%s %s=%s", text, name, spell_field(object, format("%s%s", prefix, name)));
    }
    return format("%s }", text);
}

static void check_objects(const sheaf_doc *doc)
{
    assert_int_equal(sheaf_doc_count(doc), 1 + OBJECT_COUNT);
    for (size_t i = 0; i < OBJECT_COUNT; i++) {
        const void *object = sheaf_doc_find(doc, objects[i].id);
        assert_non_null(object);
        const sheaf_shape *shape = sheaf_shape_of(object);
        assert_string_equal(format("%s%s", sheaf_shape_name(shape), spell_struct(object, "", shape)),
                            objects[i].values);
    }
    assert_int_equal(sheaf_id(sheaf_doc_lost_and_found(doc)), UINT64_MAX);
    assert_true(sheaf_is_placeholder(sheaf_doc_find(doc, 5)));
    assert_int_equal(sheaf_link_object_id(sheaf_doc_find(doc, 22)), 7);
    /* A text keeps what follows its NUL. */
    assert_int_equal(value_at(sheaf_doc_find(doc, 2), "code[3]").as.integer, -1);
    assert_int_equal(value_at(sheaf_doc_find(doc, 2), "code[4]").as.integer, 'z');
    /* The number 7, and not the choice of that name. */
    assert_int_equal(value_at(sheaf_doc_find(doc, 4), "mood").as.integer, 7);
}

static void check_pattern(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        assert_int_equal(bytes[i], i % 251);
}

static void check_samples(const void *root, size_t count)
{
    static uint8_t samples[CROWD_SAMPLES];
    sheaf_error *error = NULL;
    assert_int_equal(count_at(root, "samples"), count);
    assert_ok(sheaf_get_numbers(root, "samples", 0, count, samples, &error));
    check_pattern(samples, count);
}

static void check_root(const void *root)
{
    static const char *const words[] = {"'do'", "'re'", "''", "null", "'mi'"};
    assert_int_equal(sheaf_id(root), 1);
    assert_string_equal(spell_field(root, "units"), "[ #2 #3 #4 #5 ]");
    assert_string_equal(spell_field(root, "solo"), "[ null #3 ]");
    assert_string_equal(spell_field(root, "files"), "[ #10 #11 #12 #13 ]");
    assert_string_equal(spell_field(root, "needs"), "[ #20 #21 #22 #23 ]");
    check_samples(root, STUDIO_SAMPLES);
    assert_int_equal(count_at(root, "words"), STUDIO_WORDS);
    const sheaf_field *field = sheaf_field_at(root, "words", NULL);
    for (size_t i = 0; i < STUDIO_WORDS; i++)
        assert_string_equal(spell_value(root, format("words[%zu]", i), field), words[i % 5]);
}

/* Where the values have come to lie in the classes' structs. */
static void check_structs(const Studio *studio)
{
    assert_int_equal(sheaf_id(studio->needs[1][0]), 22);
    const Synth *synth = SHEAF_CAST(studio->units.items[0], Synth);
    const float matrix[2][3] = {{1, 0, -2.5F}, {4, 5, INFINITY}};
    const Wave steps[] = {NOISE, SINE, (Wave)200, SAW};
    const uint8_t styles[] = {LEGATO | LOUD, 0, MUTED | 4};
    assert_int_equal(synth->wave, OFF);
    assert_memory_equal(synth->steps.items, steps, sizeof steps);
    assert_memory_equal(synth->styles, styles, sizeof styles);
    assert_memory_equal(synth->code, "ab\0\xFFz", sizeof synth->code);
    assert_memory_equal(synth->matrix, matrix, sizeof matrix);
    assert_int_equal(synth->cells[1][0][0][1], 6);
    assert_true(synth->bands[1].hertz == 8000);
    const Mixer *mixer = SHEAF_CAST(studio->units.items[2], Mixer);
    assert_true(mixer->bands.items[1].gain == 3);
    assert_true(sheaf_field_is_carried(sheaf_field_at(mixer, "mood", NULL)));
    assert_true(sheaf_field_is_kept_list(sheaf_field_at(mixer, "points~1", NULL)));
    assert_string_equal(studio->units.items[3]->name, "hall");
}

static void check_attachments(const sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    char bytes[4];
    for (uint64_t id = 10; id <= 11; id++) {
        assert_int_equal(sheaf_attachment_size(sheaf_doc_find(doc, id)), sizeof bytes);
        assert_ok(sheaf_attachment_read(sheaf_doc_find(doc, id), 0, bytes, sizeof bytes, &error));
        assert_memory_equal(bytes, "boom", sizeof bytes);
    }
    assert_fails(sheaf_attachment_read(sheaf_doc_find(doc, 12), 0, bytes, 1, &error), SHEAF_ERROR_DAMAGED, "absent");
    assert_fails(sheaf_attachment_read(sheaf_doc_find(doc, 13), 0, bytes, 1, &error), SHEAF_ERROR_DAMAGED, "torn");
}

static void check_preview(sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    const sheaf_preview *preview = sheaf_doc_preview(doc, &error);
    assert_ok(preview);
    assert_string_equal(sheaf_doc_identity(doc), "0123456789abcdef0123456789abcdef");
    assert_string_equal(sheaf_preview_text(preview, SHEAF_PREVIEW_MEDIA_TYPE), "application/x-studio");
    assert_string_equal(sheaf_preview_text(preview, SHEAF_PREVIEW_TITLE), "Take\t2 & more");
    assert_null(sheaf_preview_name_at(preview, 3));
    static const char png[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0:~\x9BU"
                              "\0\0\0\nIDATx\x9C\x63`\0\0\0\2\0\1H\xAF\xA4q\0\0\0\0IEND\xAE\x42`\x82";
    size_t size;
    const void *thumbnail = sheaf_preview_thumbnail(preview, &size);
    assert_int_equal(size, sizeof png - 1);
    assert_memory_equal(thumbnail, png, size);
}

/* What only a saved text shows. The hashes are those of "boom", "gone" and "whole". */
static void check_saved_text(sheaf_doc *doc)
{
    sheaf_error *error = NULL;
    assert_ok(sheaf_doc_save(doc, "checked.xml", SHEAF_SAVE_TEXT | SHEAF_SAVE_NO_SYNC, &error));
    const char *text = read_file("checked.xml", NULL);
    assert_contains(text, "size=\"4\" hash=\"d4725369300d12e01e233dacc2575a02\"/>");
    assert_contains(text, "size=\"4\" hash=\"5781379cfc6f3867e3b856fed11ded31\" absent=\"true\"/>");
    assert_contains(text, "size=\"5\" hash=\"9d190e4ffcc4b564e82b4fb1c535b13c\" damaged=\"true\"/>");
    assert_contains(text, "d2hhbGU=");                 /* "whale" */
    assert_contains(text, "QW5vdGhlciB0b29sJ3MuCg=="); /* carried.txt */
    assert_contains(text, "name=\"Effect\" version=\"2\" dropped=\"bypass\" unsaved=\"latency\">");
    assert_contains(text, "name=\"Reverb\" version=\"3\" was=\"Echo\">");
    assert_contains(text, "url=\"https://example.net/maths\" tables=\"Fourier Geometry\"/>");
    assert_contains(text, "name=\"mix\" type=\"float\" unset=\"true\"/>");
    assert_contains(text, "name=\"decay\" type=\"double\" version=\"1\" behind=\"Effect@1\"/>");
    assert_contains(text, "name=\"spring\" type=\"bool\" removed=\"true\"/>");
    assert_contains(text, "name=\"colour\" owner=\"Painted\" type=\"uint32\" version=\"4\"/>");
    must_run("rm checked.xml");
}

void check_studio(sheaf_doc *doc)
{
    const void *root = sheaf_doc_root(doc);
    check_root(root);
    check_objects(doc);
    if (!sheaf_is_placeholder(root))
        check_structs(root);
    check_attachments(doc);
    check_preview(doc);
    check_saved_text(doc);
    sheaf_doc_close(doc);
}

void check_crowd(sheaf_doc *doc)
{
    const void *hall = sheaf_doc_root(doc);
    assert_int_equal(sheaf_id(hall), 1);
    check_samples(hall, CROWD_SAMPLES);
    for (int i = 0; i < CROWD_FIELDS; i++)
        assert_int_equal(value_at(hall, format("door%d", i)).as.integer, -i);
    for (uint64_t id = 2; id < CROWD_OBJECTS; id++)
        assert_int_equal(value_at(sheaf_doc_find(doc, id), "row").as.natural, (id - 2) / CROWD_ROW);

    sheaf_error *error = NULL;
    const sheaf_mapping *poster = sheaf_attachment_map(value_at(hall, "poster").as.object, &error);
    assert_ok(poster);
    assert_int_equal(poster->size, CROWD_ATTACHED);
    check_pattern(poster->bytes, poster->size);
    sheaf_mapping_free(poster);
    sheaf_doc_close(doc);
}
