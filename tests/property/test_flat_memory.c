/* Collection keeps memory flat, and the checkers of memory know what it has freed. */
#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

typedef struct Note {
    const char *text;
    SHEAF_ARRAY(int32_t) marks;
    struct Note *neighbour;
} Note;

SHEAF_MODULE(Notes, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Note);
SHEAF_FIELD(Note, text);
SHEAF_LIST(Note, marks);
SHEAF_REF(Note, neighbour, Note, .weak = true);

enum {
    EDITS = 10 * 1000 * 1000,
    EDITS_BETWEEN_COLLECTIONS = 20 * 1000,
    NOTES = 1000,
    UNDO_DEPTH = 64
};

typedef struct editor {
    sheaf_doc *doc;
    sheaf_state *history[UNDO_DEPTH];
    uint64_t seed;
} editor;

static void edit(editor *app)
{
    static const char text[] = "Lines of every length up to this one's are cut from it, so that the holes vary.";
    sheaf_error *error = NULL;
    uint64_t random = next_random(&app->seed);
    void **notes = ((sheaf_array *)sheaf_doc_root(app->doc))->objects.items;
    size_t index = random % NOTES, amount = (size_t)(random >> 40), choice = random >> 32 & 31;
    Note *note = notes[index];
    if (choice == 0) {
        sheaf_state **oldest = &app->history[amount % UNDO_DEPTH];
        assert_ok(!*oldest || sheaf_state_restore(*oldest, &error));
        sheaf_state_free(*oldest);
        assert_ok(*oldest = sheaf_state_capture(app->doc, &notes[index], 1, &error));
    } else if (choice < 6) {
        assert_ok(notes[index] = sheaf_new(app->doc, "Note", &error));
    } else if (choice < 12) {
        note->neighbour = notes[amount % NOTES];
    } else if (choice < 20) {
        assert_ok(SHEAF_RESIZE(app->doc, note->marks, amount % (amount % 1000 ? 40 : 4000)));
    } else {
        assert_ok(note->text = sheaf_strndup(app->doc, text, amount % sizeof text));
    }
}

TEST(ten_million_edits_stay_in_constant_memory)
{
    sheaf_error *error = NULL;
    counting_allocator counter = {0};
    sheaf_runtime *runtime =
        sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .allocator = counting(&counter)}, &error);
    editor app = {.doc = sheaf_doc_new(runtime, &error)};
    sheaf_array *root = sheaf_array_new(app.doc, &error);
    sheaf_doc_set_root(app.doc, root);
    for (int i = 0; i < NOTES; i++)
        assert_ok(SHEAF_APPEND(app.doc, root->objects, sheaf_new(app.doc, "Note", &error)));

    /* The first tenth sets the measure, for the heap and for the library's other allocations. */
    size_t early_bytes = 0;
    long early_allocations = 0;
    for (int done = 0; done < EDITS; done += EDITS_BETWEEN_COLLECTIONS) {
        for (int i = 0; i < EDITS_BETWEEN_COLLECTIONS; i++)
            edit(&app);
        size_t bytes = sheaf_doc_memory(app.doc);
        assert_ok(sheaf_doc_collect(app.doc, &error));
        if (done < EDITS / 10) {
            early_bytes = bytes > early_bytes ? bytes : early_bytes;
            early_allocations = counter.live > early_allocations ? counter.live : early_allocations;
        }
        assert_true(bytes <= early_bytes + early_bytes / 4 && counter.live <= early_allocations * 3 / 2);
    }
    assert_true(early_bytes < 4 << 20);
    assert_ok(sheaf_doc_verify(app.doc, &error));
    sheaf_doc_close(app.doc);
    sheaf_runtime_unref(runtime);
    assert_int_equal(counter.live, 0);
}

/* Reads what its argument names after a collection. Only "kept" has survived. */
static const char careless_program[] = "#include <sheaf/sheaf.h>\n" SOURCE(
    int main(int argc, char **argv) {
        sheaf_runtime *runtime = sheaf_runtime_new(NULL, NULL);
        sheaf_doc *doc = sheaf_doc_new(runtime, NULL);
        sheaf_array *kept = sheaf_array_new(doc, NULL);
        sheaf_array *lost = sheaf_array_new(doc, NULL);
        sheaf_doc_set_root(doc, kept);
        SHEAF_RESIZE(doc, kept->objects, 8);
        SHEAF_RESIZE(doc, lost->objects, 16);
        const void *used = argv[1][0] == 'k'   ? (void *)kept
                           : argv[1][0] == 'o' ? (void *)lost
                           : argv[1][0] == 'a' ? (void *)(lost->objects.items + 8)
                                               : sheaf_strdup(doc, "lost");
        sheaf_doc_collect(doc, NULL);
        printf("%d\n", *(const char *)used);
        sheaf_doc_close(doc);
        sheaf_runtime_unref(runtime);
    });

static void assert_caught(const char *checker, const char *words)
{
    must_run("%s ./careless kept", checker);
    static const char *const lost[] = {"object", "array", "string"};
    for (size_t i = 0; i < sizeof lost / sizeof *lost; i++) {
        outcome result = run("%s ./careless %s", checker, lost[i]);
        assert_int_not_equal(result.status, 0);
        assert_contains(result.output, words);
    }
}

TEST(address_sanitizer_catches_the_use_of_what_was_collected)
{
    if (!strstr(TEST_CC, "-fsanitize=address"))
        skip();
    build_program("careless", careless_program);
    assert_caught("", "use-after-poison");
}

TEST(valgrind_catches_the_use_of_what_was_collected)
{
    if (strstr(TEST_CC, "-fsanitize") || run("valgrind --version").status != 0)
        skip();
    build_program("careless", careless_program);
    assert_caught("valgrind -q --error-exitcode=1", "Invalid read");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(ten_million_edits_stay_in_constant_memory),
        SCRATCH_TEST(address_sanitizer_catches_the_use_of_what_was_collected),
        SCRATCH_TEST(valgrind_catches_the_use_of_what_was_collected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
