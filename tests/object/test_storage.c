/* What a document takes in its file and when it is opened again: shared strings, large lists and compression. */
#include "tests/object/workshop.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Clip {
    Part part;
    SHEAF_ARRAY(uint32_t) samples;
    SHEAF_ARRAY(const char *) words;
} Clip;

static void install_clips(void)
{
    install("Clips", SOURCE(
        typedef struct Clip { Part part; SHEAF_ARRAY(uint32_t) samples; SHEAF_ARRAY(const char *) words; } Clip;
        SHEAF_CLASS(Clip, .super = "Part"); SHEAF_LIST(Clip, samples); SHEAF_LIST(Clip, words);));
}

static size_t size_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return (size_t)status.st_size;
}

/* Letters that follow from a number. The caller frees them. */
static char *spell(uint64_t number, size_t length)
{
    char *text = calloc(length + 1, 1);
    assert_non_null(text);
    for (size_t i = 0; i < length; i++)
        text[i] = (char)('a' + next_random(&number) % 26);
    return text;
}

static const char *keep_spelt(uint64_t number, size_t length)
{
    char *text = spell(number, length);
    const char *kept = sheaf_strdup(doc, text);
    free(text);
    return kept;
}

static void assert_spelt(const char *found, uint64_t number, size_t length)
{
    char *text = spell(number, length);
    assert_string_equal(found, text);
    free(text);
}

/* ---- Strings ---- */

/* The parts take the texts in turn, so with more texts than a batch has objects, no batch has one twice. */
static void check_sharing(size_t parts, size_t texts, size_t length)
{
    engine()->parts.count = 0;
    for (size_t i = 0; i < parts; i++)
        add_part("Part", NULL)->name = i < texts ? keep_spelt(i, length) : part_at(i - texts)->name;
    save();
    assert_ok(reopen(0));
    for (size_t i = 0; i < parts; i++) {
        if (i < texts)
            assert_spelt(part_at(i)->name, i, length);
        else
            assert_string_equal(part_at(i)->name, part_at(i % texts)->name);
    }
    /* Each thread may make a copy of its own, and the heap grows in steps. */
    assert_in_range(sheaf_doc_memory(doc), 0, parts * 64 + texts * length * 3 + (4 << 20));
}

TEST(shared_strings_stay_shared)
{
    check_sharing(20000, 1, 9999);
    assert_in_range(size_of("engine.doc"), 0, 1 << 20);
    check_sharing(40, 1, 1500000);
    assert_in_range(size_of("engine.doc"), 0, 2 << 20);
    check_sharing(100000, 300, 150);
    check_sharing(200000, 5000, 100);
    check_sharing(60, 2, 400000);
}

TEST(sharing_is_noticed_after_many_strings_that_all_differ)
{
    const size_t own = 30000, shared = 300000, texts = 3000, length = 100;
    for (size_t i = 0; i < own + shared; i++)
        add_part("Part", NULL)->name = i < own + texts ? keep_spelt(i, length) : part_at(i - texts)->name;
    size_t before = sheaf_doc_memory(doc);
    save();
    assert_ok(reopen(0));
    assert_in_range(sheaf_doc_memory(doc), 0, before + (6 << 20));
    assert_spelt(part_at(own + shared - 1)->name, own + texts - 1, length);
}

static void *allocate_and_add_up(void *total, size_t size, size_t alignment)
{
    *(atomic_size_t *)total += size;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *total, void *memory)
{
    (void)total;
    free(memory);
}

TEST(a_huge_string_is_opened_without_a_second_copy)
{
    const size_t length = 20 << 20;
    add_part("Part", NULL)->name = keep_spelt(1, length);
    save();
    atomic_size_t total = 0;
    sheaf_options options = {.host = SHEAF_THIS_MODULE, .allocator = {allocate_and_add_up, release, &total}};
    sheaf_runtime *own = sheaf_runtime_new(&options, &error);
    sheaf_doc *opened = own ? sheaf_doc_open(own, "engine.doc", "Engine", 0, &error) : NULL;
    assert_ok(opened);
    assert_string_equal(string(reference(sheaf_doc_root(opened), "parts[0]"), "name"), part_at(0)->name);
    sheaf_doc_close(opened);
    sheaf_runtime_unref(own);
    assert_in_range(total, length, length * 5 / 4);
}

enum {
    WORDS = 3 * 2048 + 77
};

/* Which word stands where: NULL for 0, and otherwise as long as the number says. */
static uint64_t word_number(uint64_t kinds, size_t index)
{
    uint64_t seed = kinds + index;
    bool starts_with_no_repeat = kinds % 2 && index % 2048 < 200;
    return starts_with_no_repeat ? kinds + index : next_random(&seed) % kinds;
}

static size_t word_length(uint64_t number)
{
    return number % 997 == 5 ? 140000 : (number - 1) % 40;
}

static void fill_words(Clip *clip, uint64_t kinds, bool are_shared)
{
    const char **known = calloc(kinds + WORDS, sizeof *known);
    assert_true(known && SHEAF_RESIZE(doc, clip->words, WORDS));
    for (size_t i = 0; known && i < WORDS; i++) {
        uint64_t number = word_number(kinds, i);
        if (number > 0 && !(are_shared && known[number]))
            known[number] = keep_spelt(number, word_length(number));
        clip->words.items[i] = known[number];
    }
    free(known);
}

TEST(equal_strings_give_the_same_bytes_whether_or_not_they_share_memory)
{
    static const uint64_t kinds[] = {1, 2, 3, 50, 301, 2000, 2001, 100000};
    install_clips();
    add_part("Clip", NULL);
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        fill_words((Clip *)part_at(0), kinds[k], true);
        save();
        fill_words((Clip *)part_at(0), kinds[k], false);
        assert_saves_the_same_bytes();
        assert_ok(reopen(0));
        const Clip *clip = (const Clip *)part_at(0);
        assert_int_equal(clip->words.count, WORDS);
        for (size_t i = 0; i < WORDS; i++) {
            uint64_t number = word_number(kinds[k], i);
            if (number == 0)
                assert_null(clip->words.items[i]);
            else
                assert_spelt(clip->words.items[i], number, word_length(number));
        }
    }
}

/* Three parts are named NULL, "cam" and "cam". The script gives the third another number, and the frame a true CRC. */
TEST(a_repeat_of_a_string_that_is_not_there_is_damage)
{
    Part *first = add_part("Part", NULL);
    first->next = add_part("Part", "cam");
    first->next->next = add_part("Part", "cam");
    sheaf_doc_set_root(doc, first);
    assert_ok(sheaf_doc_save(doc, "good", SHEAF_SAVE_FOLDER, &error));
    write_text("forge.py",
               "import struct, sys, zlib\n"
               "def run(*numbers):\n"
               "    return struct.pack('<qB', min(numbers), 1) + bytes(n - min(numbers) for n in numbers)\n"
               "data = bytearray(sys.stdin.buffer.read().replace(run(0, 4, -2), run(0, 4, int(sys.argv[1]))))\n"
               "size = int.from_bytes(data[8:12], 'little')\n"
               "data[16:20] = struct.pack('<I', zlib.crc32(data[8:16] + data[20:20 + size]))\n"
               "sys.stdout.buffer.write(data)\n");
    static const int wrong[] = {-1 /* NULL */, -3 /* itself */, -4, -200};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        must_run(
            "rm -rf engine.doc; cp -r good engine.doc; python3 forge.py %d <good/objects.bin >engine.doc/objects.bin",
            wrong[i]);
        assert_fails(reopen(0), SHEAF_ERROR_DAMAGED, "a string repeats one that is not there");
    }
}

/* ---- Lists ---- */

static uint32_t sample_at(size_t clip, size_t index, uint32_t mask)
{
    uint64_t seed = clip << 32 | index;
    return (uint32_t)next_random(&seed) & mask;
}

static void add_clip(size_t count, uint32_t mask)
{
    size_t number = engine()->parts.count;
    Clip *clip = (Clip *)add_part("Clip", NULL);
    assert_true(SHEAF_RESIZE(doc, clip->samples, count));
    for (size_t i = 0; i < count; i++)
        clip->samples.items[i] = sample_at(number, i, mask);
}

static void assert_clip(size_t number, size_t count, uint32_t mask)
{
    const Clip *clip = (const Clip *)part_at(number);
    assert_int_equal(clip->samples.count, count);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += clip->samples.items[i] != sample_at(number, i, mask);
    assert_int_equal(wrong, 0);
}

/* From one that fits a block to one that is many chunks of the file. */
static size_t length_of_clip(size_t number)
{
    return number == 150 ? 1500000 : 2040 + number * number % 50000;
}

TEST(large_lists_come_back_whole_and_go_with_a_collection)
{
    enum {
        CLIPS = 300
    };
    install_clips();
    for (size_t i = 0; i < CLIPS; i++)
        add_clip(length_of_clip(i), UINT32_MAX);
    save();
    must_run("unzip -tq engine.doc");
    assert_ok(reopen(0));
    size_t opened = sheaf_doc_memory(doc);
    assert_in_range(opened, 0, size_of("engine.doc") * 9 / 8 + (5 << 20));
    for (size_t i = 1; i < CLIPS; i += 2)
        assert_true(SHEAF_APPEND(doc, ((Clip *)part_at(i))->samples, sample_at(i, length_of_clip(i), UINT32_MAX)));
    assert_ok(sheaf_doc_collect(doc, &error) && sheaf_doc_verify(doc, &error));
    for (size_t i = 0; i < CLIPS; i++)
        assert_clip(i, length_of_clip(i) + i % 2, UINT32_MAX);

    ((Clip *)part_at(CLIPS - 2))->samples.count++;
    assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_USAGE, "Clip.samples");
    engine()->parts.count = 0;
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_in_range(sheaf_doc_memory(doc), 0, opened / 8);
}

/* ---- Compression ---- */

enum {
    SAMPLES = 100000,
    PLAIN_SIZE = SAMPLES * sizeof(uint32_t)
};

static size_t size_when_saved(uint32_t mask, unsigned flags)
{
    engine()->parts.count = 0;
    add_clip(SAMPLES, mask);
    assert_ok(sheaf_doc_save(doc, "engine.doc", flags | SHEAF_SAVE_NO_SYNC, &error));
    must_run("unzip -tq engine.doc");
    assert_ok(reopen(0));
    assert_clip(0, SAMPLES, mask);
    return size_of("engine.doc");
}

TEST(only_what_repeats_is_compressed_unless_the_smallest_file_is_asked_for)
{
    install_clips();
    assert_in_range(size_when_saved(0x1, SHEAF_SAVE_UNCOMPRESSED), PLAIN_SIZE, PLAIN_SIZE + 8192);
    assert_in_range(size_when_saved(0x1, 0), 0, PLAIN_SIZE / 4);
    assert_in_range(size_when_saved(0xFF, 0), PLAIN_SIZE, PLAIN_SIZE + 8192);
    assert_in_range(size_when_saved(0xFF, SHEAF_SAVE_SMALLEST), 0, PLAIN_SIZE / 2);
    assert_in_range(size_when_saved(UINT32_MAX, SHEAF_SAVE_SMALLEST), PLAIN_SIZE, PLAIN_SIZE + 8192);
    assert_fails(sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_SMALLEST | SHEAF_SAVE_UNCOMPRESSED, &error),
                 SHEAF_ERROR_USAGE, "does not go with");

    size_t size = size_when_saved(0xFF, 0);
    must_run("sheaf convert engine.doc small.doc --smallest && sheaf diff engine.doc small.doc");
    assert_in_range(size_of("small.doc"), 0, size / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(shared_strings_stay_shared),
        WORKSHOP_TEST(sharing_is_noticed_after_many_strings_that_all_differ),
        WORKSHOP_TEST(a_huge_string_is_opened_without_a_second_copy),
        WORKSHOP_TEST(equal_strings_give_the_same_bytes_whether_or_not_they_share_memory),
        WORKSHOP_TEST(a_repeat_of_a_string_that_is_not_there_is_damage),
        WORKSHOP_TEST(large_lists_come_back_whole_and_go_with_a_collection),
        WORKSHOP_TEST(only_what_repeats_is_compressed_unless_the_smallest_file_is_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
