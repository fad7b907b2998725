/* Choices, texts, matrices and C arrays in the structs of a loaded class, through every form. */
#include "tests/support/support.h"

#include <string.h>

typedef enum Wave {
    SINE,
    SAW,
    OFF = -1
} Wave;
enum {
    PLAIN = 0,
    BOLD = 1,
    ITALIC = 2,
    BOTH = 3,
    TOP = INT32_MIN
};

typedef struct Band {
    const char *label;
    int unsaved;
    float gain;
    void *to;
    SHEAF_ARRAY(Wave) waves;
} Band;

typedef struct Synth {
    Wave wave;
    int32_t style;
    char name[4];
    float matrix[2][3];
    Band bands[2][2];
    void *inputs[3];
} Synth;

static bool start(void *self, sheaf_error **error)
{
    (void)error;
    ((Synth *)self)->bands[1][0].unsaved = 7;
    return true;
}

SHEAF_MODULE(Synths, .version = "1.0.0", .vendor = "example.org");
SHEAF_ENUM(Wave, SINE, SAW, OFF);
SHEAF_FLAGS(Style, PLAIN, BOTH, BOLD, ITALIC, TOP);

SHEAF_STRUCT(Band);
SHEAF_FIELD(Band, label, .initial_text = "band");
SHEAF_FIELD(Band, gain, .initial = 0.1, .min = 0, .unit = "dB");
SHEAF_REF(Band, to, void);
SHEAF_CHOICES(Band, waves, Wave);

SHEAF_CLASS(Synth, .init = start);
SHEAF_CHOICE(Synth, wave, Wave, .initial = OFF, .title = "Wave form");
SHEAF_CHOICE(Synth, style, Style, .initial = TOP | BOLD);
SHEAF_FIELD(Synth, name);
SHEAF_FIELD(Synth, matrix);
SHEAF_VALUE(Synth, bands, Band);
SHEAF_REF(Synth, inputs, void, .positional = true);

static sheaf_doc *new_sample(sheaf_runtime *runtime)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    Synth *root = sheaf_new(doc, "Synth", &error), *other = sheaf_new(doc, "Synth", &error);
    assert_ok(root && other);
    sheaf_doc_set_root(doc, root);
    root->wave = (Wave)40;
    root->style = TOP | BOTH | 16;
    memcpy(root->name, "a\0bc", 4);
    root->matrix[1][0] = 2.5F;
    root->bands[1][0].to = other;
    root->inputs[2] = root;
    assert_true(SHEAF_APPEND(doc, root->bands[1][1].waves, SAW));
    return doc;
}

static void check_sample(const Synth *root)
{
    assert_true(root->wave == 40 && root->style == (TOP | BOTH | 16) && root->matrix[1][0] == 2.5F);
    assert_memory_equal(root->name, "a\0bc", 4);
    assert_true(!root->inputs[0] && root->inputs[2] == root && root->bands[1][0].unsaved == 7);
    assert_true(root->bands[1][1].waves.count == 1 && root->bands[1][1].waves.items[0] == SAW);
    const Synth *other = root->bands[1][0].to;
    assert_true(other->wave == OFF && other->style == (TOP | BOLD) && other->bands[0][1].gain == 0.1F);
    assert_string_equal(other->bands[0][1].label, "band");
}

TEST(every_form_keeps_them_with_the_class_or_without)
{
    static const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_FOLDER, SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER,
                                     SHEAF_SAVE_TEXT};
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error);
    assert_ok(runtime);
    sheaf_doc *sample = new_sample(runtime);
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        must_run("rm -rf first live bare");
        assert_ok(sheaf_doc_save(sample, "first", forms[i] | SHEAF_SAVE_NO_SYNC, &error));
        sheaf_doc *live = sheaf_doc_open(runtime, "first", NULL, 0, &error);
        sheaf_doc *bare = sheaf_doc_open(runtime, "first", NULL, SHEAF_OPEN_NO_MODULES, &error);
        assert_ok(live && bare);
        check_sample(sheaf_doc_root(live));
        assert_ok(sheaf_doc_save(live, "live", forms[i] | SHEAF_SAVE_NO_SYNC, &error));
        assert_ok(sheaf_doc_save(bare, "bare", forms[i] | SHEAF_SAVE_NO_SYNC, &error));
        must_run("diff -r first live && diff -r first bare");
        sheaf_doc_close(live);
        sheaf_doc_close(bare);
    }
    sheaf_doc_close(sample);
    sheaf_runtime_unref(runtime);

    const char *text = read_file("first", NULL);
    assert_contains(text, "<style>BOLD ITALIC TOP 16</style>");
    assert_contains(text, "initial=\"BOLD TOP\"");
    assert_contains(text, "initial=\"0.1\" min=\"0\" unit=\"dB\"");
    assert_string_equal(must_run("sed -n 's/.*<field name=\"\\([a-z]*\\).*/\\1/p' first | xargs"),
                        "wave style name matrix bands label gain to waves inputs\n");
    must_run("xmllint --noout --relaxng '%s/data/schema/text.rng' first", SOURCE_DIR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(every_form_keeps_them_with_the_class_or_without)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
