/* Zips that are cut, or have a range destroyed. SHEAF_TEST_DAMAGE=N tries N of each kind on each large document, where
 * the default is one, and every byte of the small one. SHEAF_TEST_CUTS=N cuts a large one at every boundary, and at the
 * N bytes on either side of each. */
#include "tests/recovery/model.h"

#include <stdlib.h>

#define FOOT \
    "\xF5"   \
    "End"

enum {
    MANY = 100000,
    BATCH = 1024, /* in a document of so many */
    BLOCK = 4096
};

static const model large_models[] = {
    {.count = MANY},
    {.count = MANY, .classes = MOST_CLASSES},
    {.count = MANY, .classes = 3, .is_blank = true},
    {.count = MANY, .is_blank = true, .is_loose = true},
    {.count = MANY, .classes = MOST_CLASSES, .is_blank = true, .is_loose = true},
};

static size_t tries(void)
{
    const char *given = getenv("SHEAF_TEST_DAMAGE");
    return given ? strtoul(given, NULL, 10) : 1;
}

static char *saved_bytes(const model *wanted, size_t *size)
{
    save_and_close(model_build(wanted), "doc", SHEAF_SAVE_ZIP);
    return (char *)read_file("doc", size);
}

static size_t with_zeros(const model *wanted, char *bytes, size_t size, size_t offset)
{
    char kept[BLOCK];
    size_t length = size - offset < BLOCK ? size - offset : BLOCK;
    memcpy(kept, bytes + offset, length);
    memset(bytes + offset, 0, length);
    size_t items = recovered_items(wanted, bytes, size);
    memcpy(bytes + offset, kept, length);
    return items;
}

/* Zeros, noise, other bytes of the same file, or nothing in their place. */
static size_t with_a_range_destroyed(const model *wanted, const char *bytes, size_t size, uint64_t *seed)
{
    if (size == 0)
        fail_at(__FILE__, __LINE__, "the document is empty");
    char *copy = memcpy(malloc(size), bytes, size);
    size_t offset = next_random(seed) % size,
           length = 1 + next_random(seed) % (size - offset) / (1U << next_random(seed) % 12);
    uint64_t kind = next_random(seed) % 4;
    for (size_t i = 0; kind < 2 && i < length; i++)
        copy[offset + i] = (char)(kind * next_random(seed));
    if (kind == 2)
        memcpy(copy + offset, bytes + next_random(seed) % (size - length + 1), length);
    if (kind == 3) {
        memmove(copy + offset, copy + offset + length, size - offset - length);
        size -= length;
    }
    size_t items = recovered_items(wanted, copy, size);
    free(copy);
    return items;
}

/* Near the end of some part. */
static size_t near_a_foot(const char *bytes, size_t size, uint64_t *seed)
{
    size_t offset = offset_of(bytes, size, next_random(seed) % size, FOOT) + next_random(seed) % 48;
    return offset < size ? offset : size - 1;
}

TEST(a_large_document_gives_only_true_values_and_a_lost_block_costs_little)
{
    uint64_t seed = 1;
    EACH_OF(wanted, large_models)
    {
        size_t size, least = MANY;
        char *bytes = saved_bytes(wanted, &size);
        for (size_t i = 0; i < tries(); i++) {
            size_t foot = near_a_foot(bytes, size, &seed), fixed = i % 2 ? size - BLOCK : 0;
            size_t places[] = {i < 2 ? fixed : next_random(&seed) % size,
                               foot > BLOCK / 2 && i % 2 ? foot - BLOCK / 2 : foot};
            EACH_OF(place, places)
            {
                size_t items = with_zeros(wanted, bytes, size, *place);
                least = items < least ? items : least;
            }
            recovered_items(wanted, bytes, i % 2 ? next_random(&seed) % size : near_a_foot(bytes, size, &seed));
            with_a_range_destroyed(wanted, bytes, size, &seed);
        }
        print_message("%zu bytes: at least %zu items came back\n", size, least);
        assert_true(least >= (size_t)MANY / 100 * 95);
    }
}

static size_t number_at(const char *bytes, size_t size)
{
    size_t number = 0;
    while (size-- > 0)
        number = number << 8 | (uint8_t)bytes[size];
    return number;
}

/* Its last varint counts the checksums that it lists. */
static size_t end_of_foot(const char *bytes, size_t offset)
{
    size_t listed = 0;
    offset += 8;
    for (int i = 0; i < 7; i++) {
        listed = 0;
        for (unsigned shift = 0; shift == 0 || bytes[offset - 1] & 0x80; shift += 7)
            listed |= (size_t)(bytes[offset++] & 0x7f) << shift;
    }
    return offset + 4 * (listed + 1);
}

/* Marks where each zip record, entry's content, frame, frame's content, foot and the trailer start. Gives for each
 * length the number of items whose parts are whole within it. */
static size_t *find_boundaries(const char *bytes, size_t size, bool *is_boundary)
{
    for (size_t at = 0; (at = offset_of(bytes, size, at, "PK")) + 4 < size; at++) {
        is_boundary[at] = bytes[at + 2] < 8 && bytes[at + 3] == bytes[at + 2] + 1;
        if (is_boundary[at] && bytes[at + 2] == 3)
            is_boundary[at + 30 + number_at(bytes + at + 26, 2) + number_at(bytes + at + 28, 2)] = true;
    }
    size_t *items = calloc(size + 1, sizeof *items), count = 0;
    size_t at = offset_of(bytes, size, 0, "SheafOb2") + 8;
    while (offset_of(bytes, size, at, FOOT) < size) {
        is_boundary[at] = true;
        if (memcmp(bytes + at, FOOT, 4) != 0) {
            is_boundary[at + 12] = true;
            at += 12 + number_at(bytes + at, 4);
            continue;
        }
        at = end_of_foot(bytes, at);
        count = count + BATCH < MANY ? count + BATCH : MANY;
        items[at] = count;
    }
    is_boundary[at] = is_boundary[size] = true;
    for (size_t length = 1; length <= size; length++)
        items[length] = items[length] ? items[length] : items[length - 1];
    return items;
}

/* Of the large documents, this is the smallest on disk. By default, only some of its boundaries are tried. */
TEST(a_cut_at_any_boundary_gives_exactly_the_parts_before_it)
{
    const model wanted = {.count = MANY, .is_blank = true, .is_loose = true};
    const char *given = getenv("SHEAF_TEST_CUTS");
    size_t reach = given ? strtoul(given, NULL, 10) : 0, size, boundaries = 0, cuts = 0, next = 0;
    const char *bytes = saved_bytes(&wanted, &size);
    bool *is_boundary = calloc(size + 1, sizeof *is_boundary);
    size_t *items = find_boundaries(bytes, size, is_boundary);
    for (size_t at = 0; at <= size; at++) {
        if (!is_boundary[at] || (boundaries++ % 101 != 0 && !given))
            continue;
        for (next = at > next + reach ? at - reach : next; next <= at + reach && next <= size; next++, cuts++)
            if (recovered_items(&wanted, bytes, next) != items[next])
                fail_msg("the first %zu bytes do not give %zu items", next, items[next]);
    }
    print_message("%zu bytes, %zu boundaries, %zu cuts\n", size, boundaries, cuts);
    assert_int_equal(items[size], MANY);
    free(is_boundary);
    free(items);
}

TEST(a_longer_start_never_gives_less)
{
    const model wanted = {.count = 60, .classes = 6};
    size_t size, earlier = 0;
    const char *bytes = saved_bytes(&wanted, &size);
    for (size_t length = 0; length <= size; length += tries() > 1 ? 1 : 7) {
        size_t items = recovered_items(&wanted, bytes, length);
        assert_true(items >= earlier);
        earlier = items;
    }
    assert_int_equal(earlier, wanted.count);
}

TEST(one_changed_byte_costs_at_most_one_batch)
{
    const model wanted = {.count = 60, .classes = 6};
    size_t size;
    char *bytes = saved_bytes(&wanted, &size);
    for (size_t i = 0; i<size; i += tries()> 1 ? 1 : 7) {
        bytes[i] ^= 0x10;
        if (recovered_items(&wanted, bytes, size) < 50)
            fail_msg("the byte at %zu costs more", i);
        bytes[i] ^= 0x10;
    }
    uint64_t seed = 2;
    for (size_t i = 0; i < 200 * tries(); i++)
        with_a_range_destroyed(&wanted, bytes, size, &seed);
}

TEST(parts_on_both_sides_of_a_gap_are_kept_without_the_end)
{
    const model wanted = {.count = 20000};
    size_t size;
    char *bytes = saved_bytes(&wanted, &size);
    size_t without_end = recovered_items(&wanted, bytes, size / 4 * 3);
    assert_in_range(with_zeros(&wanted, bytes, size / 4 * 3, size / 3), without_end - 2048, without_end - 1024);
}

TEST(heavy_objects_are_not_lost_by_the_thousand)
{
    const model wanted = {.count = 200, .marks = 10000};
    size_t size;
    char *bytes = saved_bytes(&wanted, &size);
    assert_in_range(with_zeros(&wanted, bytes, size, size / 2), 200 - 2 * 26, 199);
}

/* The two saves have one manifest, and parts of the same sizes at the same places. */
TEST(parts_of_another_save_are_not_taken)
{
    const model wanted = {.count = 20000, .is_blank = true, .is_loose = true};
    model other = wanted;
    other.salt = 1;
    size_t size, other_size;
    const char *others = saved_bytes(&other, &other_size), *ours = saved_bytes(&wanted, &size);
    assert_int_equal(size, other_size);
    size_t first = offset_of(ours, size, 0, "SheafOb2"), last = offset_of(ours, size, 0, "PK\1\2");
    for (size_t start = first; start + 200 < last; start += 61) {
        char *mixed = memcpy(malloc(size), ours, size);
        memcpy(mixed + start, others + start, 200);
        assert_true(recovered_items(&wanted, mixed, size) >= 15000);
        assert_true(recovered_items(&wanted, mixed, last - 800) >= 8000);
        free(mixed);
    }
}

TEST(an_attached_document_is_never_taken_for_this_one)
{
    const model wanted = {.count = 10}, attached = {.count = 200, .salt = 1};
    static const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_TEXT};
    EACH_OF(form, forms)
    {
        save_and_close(model_build(&attached), "inner", *form);
        sheaf_doc *doc = model_build(&wanted);
        assert_ok(sheaf_attach_file(doc, "inner", "inner", &error));
        save_and_close(doc, "doc", SHEAF_SAVE_ZIP);
        size_t size;
        const char *bytes = read_file("doc", &size);
        size_t inner = offset_of(bytes, size, 0, "attachments/");
        char *copy = malloc(size);
        for (size_t end = 0; end < inner + 2000; end += 97) {
            memset(memcpy(copy, bytes, size), 0, end);
            recovered_items(&wanted, copy, size);
            recovered_items(&wanted, copy, size - 10);
            if (*form == SHEAF_SAVE_ZIP) /* of a text, no trace would be left that it is an attached one */
                recovered_items(&wanted, copy, size - 1000);
            recovered_items(&wanted, bytes + end, size - end);
        }
        recovered_items(&wanted, bytes + inner + strlen("attachments/12-inner"),
                        size - inner - strlen("attachments/12-inner"));
        for (size_t length = inner; length < size; length += length + 700 < size ? 997 : 1)
            assert_int_equal(recovered_items(&wanted, bytes, length), wanted.count);
        free(copy);
    }
}

TEST(a_zip_in_a_field_is_not_taken_for_the_end_of_the_objects)
{
    const model wanted = {.count = 5000};
    size_t size;
    const char *inner = saved_bytes(&(model){.count = 1}, &size);
    sheaf_doc *doc = model_build(&wanted);
    Item *holder = sheaf_doc_find(doc, 2);
    assert_true(SHEAF_RESIZE(doc, holder->marks, size / sizeof *holder->marks.items + 1));
    memcpy(holder->marks.items, inner, size);
    save_and_close(doc, "outer", SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED);
    char *bytes = (char *)read_file("outer", &size);
    assert_true(with_zeros(&wanted, bytes, size, 0) >= wanted.count - BATCH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODEL_TEST(a_large_document_gives_only_true_values_and_a_lost_block_costs_little),
        MODEL_TEST(a_cut_at_any_boundary_gives_exactly_the_parts_before_it),
        MODEL_TEST(a_longer_start_never_gives_less),
        MODEL_TEST(one_changed_byte_costs_at_most_one_batch),
        MODEL_TEST(parts_on_both_sides_of_a_gap_are_kept_without_the_end),
        MODEL_TEST(heavy_objects_are_not_lost_by_the_thousand),
        MODEL_TEST(parts_of_another_save_are_not_taken),
        MODEL_TEST(an_attached_document_is_never_taken_for_this_one),
        MODEL_TEST(a_zip_in_a_field_is_not_taken_for_the_end_of_the_objects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
