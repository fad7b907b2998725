/* Every kind of value, and graphs of every size and depth, come back from every form. */
#include "tests/support/support.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Point {
    float x;
    const char *label;
    SHEAF_ARRAY(int16_t) marks;
    void *anchor;
} Point;

typedef struct Sample {
    struct Numbers {
        bool flag;
        int8_t i8;
        int16_t i16;
        int32_t i32;
        int64_t i64;
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        enum {
            RED,
            GREEN = -4
        } colour;
        float real;
        double wide, matrix[2][3];
    } plain;
    const char *text;
    SHEAF_ARRAY(const char *) words;
    SHEAF_ARRAY(uint8_t) bytes;
    Point origin;
    SHEAF_ARRAY(Point) points;
    struct Sample *next;
} Sample;
typedef struct Numbers Numbers;

typedef struct Aligned {
    _Alignas(256) int value;
} Aligned;
typedef struct PageAligned {
    _Alignas(1 << 17) int value;
} PageAligned;
typedef struct Large {
    int value;
    double cells[20000];
} Large;

SHEAF_MODULE(Values, .version = "1.0.0", .vendor = "example.org");
SHEAF_STRUCT(Point);
SHEAF_FIELD(Point, x);
SHEAF_FIELD(Point, label);
SHEAF_LIST(Point, marks);
SHEAF_REF(Point, anchor, void);
SHEAF_STRUCT(Numbers);
SHEAF_FIELD(Numbers, flag);
SHEAF_FIELD(Numbers, i8);
SHEAF_FIELD(Numbers, i16);
SHEAF_FIELD(Numbers, i32);
SHEAF_FIELD(Numbers, i64);
SHEAF_FIELD(Numbers, u8);
SHEAF_FIELD(Numbers, u16);
SHEAF_FIELD(Numbers, u32);
SHEAF_FIELD(Numbers, u64);
SHEAF_FIELD(Numbers, colour);
SHEAF_FIELD(Numbers, real);
SHEAF_FIELD(Numbers, wide);
SHEAF_FIELD(Numbers, matrix);
SHEAF_CLASS(Sample);
SHEAF_VALUE(Sample, plain, Numbers);
SHEAF_FIELD(Sample, text);
SHEAF_LIST(Sample, words);
SHEAF_LIST(Sample, bytes);
SHEAF_VALUE(Sample, origin, Point);
SHEAF_VALUES(Sample, points, Point);
SHEAF_REF(Sample, next, Sample);
SHEAF_CLASS(Aligned);
SHEAF_FIELD(Aligned, value);
SHEAF_CLASS(PageAligned);
SHEAF_FIELD(PageAligned, value);
SHEAF_CLASS(Large);
SHEAF_FIELD(Large, value);
SHEAF_FIELD(Large, cells);

static const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED, SHEAF_SAVE_FOLDER,
                                 SHEAF_SAVE_TEXT, SHEAF_SAVE_TEXT | SHEAF_SAVE_FOLDER};
enum {
    FORMS = sizeof forms / sizeof *forms
};

static sheaf_error *error;

static sheaf_doc *new_document(const char *root_class, bool no_threads)
{
    sheaf_runtime *runtime =
        sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .no_threads = no_threads}, &error);
    assert_ok(runtime);
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    sheaf_runtime_unref(runtime);
    assert_ok(doc);
    sheaf_doc_set_root(doc, sheaf_new(doc, root_class, &error));
    assert_ok(sheaf_doc_root(doc));
    return doc;
}

static sheaf_doc *round_trip(sheaf_doc *doc, unsigned form)
{
    const char *path = format("form%u", form);
    assert_ok(sheaf_doc_save(doc, path, form | SHEAF_SAVE_NO_SYNC, &error));
    sheaf_doc *opened = sheaf_doc_open(sheaf_doc_runtime(doc), path, NULL, 0, &error);
    assert_ok(opened);
    assert_int_equal(sheaf_doc_count(opened), sheaf_doc_count(doc));
    return opened;
}

static void fill_with_extremes(Numbers *low, Numbers *high)
{
    const uint32_t signalling = 0x7F800123;
    low->i8 = INT8_MIN, low->i16 = INT16_MIN, low->i32 = INT32_MIN, low->i64 = INT64_MIN;
    low->colour = GREEN, low->wide = -0.0, low->matrix[1][2] = DBL_TRUE_MIN;
    memcpy(&low->real, &signalling, sizeof signalling);
    high->i8 = INT8_MAX, high->i16 = INT16_MAX, high->i32 = INT32_MAX, high->i64 = INT64_MAX;
    high->u8 = UINT8_MAX, high->u16 = UINT16_MAX, high->u32 = UINT32_MAX, high->u64 = UINT64_MAX;
    high->flag = true, high->real = FLT_MAX, high->wide = -NAN, high->matrix[0][1] = -INFINITY;
}

TEST(every_value_comes_back_bit_for_bit)
{
    sheaf_doc *doc = new_document("Sample", false);
    Sample *low = sheaf_doc_root(doc), *high = low->next = sheaf_new(doc, "Sample", &error);
    assert_ok(high);
    high->next = low;
    fill_with_extremes(&low->plain, &high->plain);
    high->text = "";
    SHEAF_APPEND(doc, low->words, NULL);
    SHEAF_APPEND(doc, low->words, "\x01\xFF\r\n <&");
    SHEAF_APPEND(doc, low->points, (Point){.x = 1, .label = "first"});
    SHEAF_APPEND(doc, low->points, (Point){.x = 2, .anchor = high});
    SHEAF_APPEND(doc, low->points.items[1].marks, -7);
    high->origin.anchor = high;
    for (size_t i = 0; i < FORMS; i++) {
        sheaf_doc *opened = round_trip(doc, forms[i]);
        const Sample *a = sheaf_doc_root(opened), *b = a->next;
        assert_memory_equal(&a->plain, &low->plain, sizeof a->plain);
        assert_memory_equal(&b->plain, &high->plain, sizeof b->plain);
        assert_null(a->text);
        assert_string_equal(b->text, "");
        assert_null(a->words.items[0]);
        assert_string_equal(a->words.items[1], low->words.items[1]);
        assert_string_equal(a->points.items[0].label, "first");
        assert_int_equal(a->points.items[1].marks.items[0], -7);
        assert_ptr_equal(a->points.items[1].anchor, b);
        assert_ptr_equal(b->origin.anchor, b);
        assert_ptr_equal(b->next, a);
        assert_int_equal(sheaf_id(b), sheaf_id(high));
        sheaf_doc_close(opened);
    }
    sheaf_doc_close(doc);
}

TEST(objects_of_any_size_and_alignment)
{
    const struct {
        const char *name;
        size_t alignment;
    } classes[] = {{"Aligned", _Alignof(Aligned)}, {"PageAligned", _Alignof(PageAligned)}, {"Large", _Alignof(Large)}};
    sheaf_doc *doc = new_document("sheaf_array", false);
    sheaf_array *root = sheaf_doc_root(doc);
    for (int i = 0; i < 30; i++) {
        int *object = sheaf_new(doc, classes[i % 3].name, &error);
        assert_ok(object);
        *object = i;
        SHEAF_APPEND(doc, root->objects, object);
    }
    sheaf_doc *opened = round_trip(doc, SHEAF_SAVE_ZIP);
    root = sheaf_doc_root(opened);
    for (int i = 0; i < 30; i++) {
        const int *object = root->objects.items[i];
        assert_int_equal((uintptr_t)object % classes[i % 3].alignment, 0);
        assert_int_equal(*object, i);
        assert_string_equal(sheaf_class_name(sheaf_class_of(object)), classes[i % 3].name);
        assert_ptr_equal(sheaf_doc_find(opened, sheaf_id(object)), object);
    }
    size_t before = sheaf_doc_memory(opened);
    root->objects.count = 1;
    assert_ok(sheaf_doc_collect(opened, &error));
    assert_true(sheaf_doc_memory(opened) < before / 4);
    sheaf_doc_close(opened);
    sheaf_doc_close(doc);
}

enum {
    LINKS = 200000
};

static sheaf_doc *long_list(bool no_threads)
{
    sheaf_doc *doc = new_document("Sample", no_threads);
    Sample *last = sheaf_doc_root(doc);
    for (int i = 1; i < LINKS; i++) {
        assert_ok(last = last->next = sheaf_new(doc, "Sample", &error));
        last->plain.i32 = i;
        last->text = i % 2 ? "odd" : NULL;
        SHEAF_APPEND(doc, last->points, (Point){.anchor = last});
    }
    return doc;
}

TEST(a_long_list_gives_the_same_bytes_on_one_thread_or_two)
{
    sheaf_doc *doc = long_list(false), *alone = long_list(true), *opened = round_trip(doc, SHEAF_SAVE_ZIP);
    assert_ok(sheaf_doc_save(alone, "alone", SHEAF_SAVE_NO_SYNC, &error));
    must_run("cmp alone form%u", SHEAF_SAVE_ZIP);
    int count = 1;
    for (const Sample *each = ((Sample *)sheaf_doc_root(opened))->next; each; each = each->next, count++)
        assert_true(each->plain.i32 == count && each->points.items[0].anchor == each && !each->text == !(count % 2));
    assert_int_equal(count, LINKS);
    assert_ok(sheaf_doc_collect(opened, &error));
    assert_int_equal(sheaf_doc_count(opened), LINKS);
    sheaf_doc_close(opened);
    sheaf_doc_close(alone);
    sheaf_doc_close(doc);
}

TEST(a_field_of_100_megabytes)
{
    enum {
        SIZE = 100 << 20
    };
    sheaf_doc *doc = new_document("Sample", false);
    Sample *sample = sheaf_doc_root(doc);
    assert_true(SHEAF_RESIZE(doc, sample->bytes, SIZE));
    uint64_t seed = 1;
    for (size_t i = 0; i < SIZE / 2; i += 8)
        memcpy(sample->bytes.items + i, &(uint64_t){next_random(&seed)}, 8);
    sheaf_doc *opened = round_trip(doc, SHEAF_SAVE_ZIP);
    const Sample *copy = sheaf_doc_root(opened);
    assert_int_equal(copy->bytes.count, SIZE);
    assert_int_equal(memcmp(copy->bytes.items, sample->bytes.items, SIZE), 0);
    must_run("test $(stat -c %%s form%u) -lt %d", SHEAF_SAVE_ZIP, SIZE / 2 + SIZE / 50);
    sheaf_doc_close(opened);
    sheaf_doc_close(doc);
}

TEST(array_macros_evaluate_each_argument_once)
{
    sheaf_doc *doc = new_document("Sample", false), *docs[] = {doc, doc, doc, doc}, **next_doc = docs;
    Sample *sample = sheaf_doc_root(doc), *samples[] = {sample, sample, sample, sample}, **next = samples;
    uint8_t value = 1;
    size_t index = 0;
    /* NOLINTBEGIN(bugprone-macro-repeated-side-effects): the repeats are inside sizeof and __typeof__ */
    assert_true(SHEAF_APPEND(*next_doc++, (*next++)->bytes, value++));
    assert_true(SHEAF_INSERT(*next_doc++, (*next++)->bytes, index++, value++));
    assert_true(SHEAF_RESIZE(*next_doc++, (*next++)->bytes, 3 + index++));
    assert_true(SHEAF_REMOVE(*next_doc++, (*next++)->bytes, index++));
    /* NOLINTEND(bugprone-macro-repeated-side-effects) */
    assert_true(next_doc == docs + 4 && next == samples + 4 && value == 3 && index == 3);
    assert_int_equal(sample->bytes.count, 3);
    assert_memory_equal(sample->bytes.items, "\2\1\0", 3);
    assert_false(SHEAF_INSERT(doc, sample->bytes, 4, 0));
    assert_false(SHEAF_REMOVE(doc, sample->bytes, 3));
    sheaf_doc_close(doc);
}

TEST(a_failed_allocation_keeps_the_document_from_being_saved)
{
    sheaf_doc *doc = new_document("Sample", false);
    Sample *sample = sheaf_doc_root(doc);
    assert_false(SHEAF_RESIZE(doc, sample->points, SIZE_MAX / 2));
    assert_true(sheaf_doc_has_error(doc));
    assert_fails(sheaf_doc_save(doc, "a", 0, &error), SHEAF_ERROR_MEMORY, "sheaf_doc_clear_error");
    sheaf_doc_clear_error(doc);
    assert_ok(sheaf_doc_save(doc, "a", 0, &error));
    sheaf_doc_set_root(doc, NULL);
    assert_fails(sheaf_doc_save(doc, "a", 0, &error), SHEAF_ERROR_USAGE, "no root");
    sheaf_doc_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_value_comes_back_bit_for_bit),
        SCRATCH_TEST(objects_of_any_size_and_alignment),
        SCRATCH_TEST(a_long_list_gives_the_same_bytes_on_one_thread_or_two),
        SCRATCH_TEST(a_field_of_100_megabytes),
        SCRATCH_TEST(array_macros_evaluate_each_argument_once),
        SCRATCH_TEST(a_failed_allocation_keeps_the_document_from_being_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
