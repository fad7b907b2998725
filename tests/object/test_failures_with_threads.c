/* A save or an opening that is large enough for two threads, and fails on the way. It must end, leave the old file as
 * it was, and give back all its memory. */
#include "tests/object/workshop.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

enum {
    PARTS = 20000,
    NAMES = 700,
    ENGINES = 12,
    LONGEST_LIST = 400000 /* more than a thread can hold while its part is not due */
};

static counting_allocator counter;

static size_t list_length(size_t engine_number)
{
    return engine_number % 4 == 1 ? LONGEST_LIST : 1500 * engine_number;
}

/* Parts with shared names, and a chain of engines that list them. */
static void fill_document(void)
{
    sheaf_doc_set_root(doc, sheaf_new(doc, "Engine", &error));
    for (size_t i = 0; i < PARTS; i++) {
        Part *part = add_part("Part", i < NAMES ? format("the part with the number %zu", i) : NULL);
        part->name = part_at(i % NAMES)->name;
        part->mass = (double)i;
    }
    uint64_t seed = 1;
    Engine *last = engine();
    for (size_t i = 0; i < ENGINES; i++) {
        assert_ok(last = last->extra = sheaf_new(doc, "Engine", &error));
        assert_true(SHEAF_RESIZE(doc, last->parts, list_length(i)));
        for (size_t k = 0; k < last->parts.count; k++)
            last->parts.items[k] = engine()->parts.items[next_random(&seed) % PARTS];
    }
}

static void save_counted_document(void)
{
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    counter.fail_at = 0;
    sheaf_options options = {.host = SHEAF_THIS_MODULE, .allocator = counting(&counter)};
    assert_ok(runtime = sheaf_runtime_new(&options, &error));
    assert_ok(doc = sheaf_doc_new(runtime, &error));
    fill_document();
    save();
    must_run("cp engine.doc sound.doc");
}

static void assert_nothing_is_harmed_or_left(void)
{
    must_run("cmp engine.doc sound.doc");
    assert_string_equal(must_run("ls -A | grep doc"), "engine.doc\nsound.doc\n");
    assert_saves_the_same_bytes();
    assert_ok(reopen(0));
    assert_int_equal(counter.live, 0);
}

static void refuse_allocation(long number)
{
    counter.fail_at = counter.calls + number;
}

static bool end_refusal(void)
{
    bool was_reached = counter.calls >= counter.fail_at;
    counter.fail_at = 0;
    return was_reached;
}

TEST(a_save_survives_each_failure_to_allocate)
{
    save_counted_document();
    bool was_refused = true;
    for (long number = 1; was_refused; number++) {
        refuse_allocation(number);
        bool is_saved = sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_NO_SYNC, &error);
        was_refused = end_refusal();
        if (is_saved)
            must_run("cmp engine.doc sound.doc");
        else
            assert_fails(false, SHEAF_ERROR_MEMORY, "");
    }
    assert_nothing_is_harmed_or_left();
}

TEST(an_opening_survives_each_failure_to_allocate)
{
    save_counted_document();
    bool was_refused = true;
    for (long number = 1; was_refused; number++) {
        sheaf_doc_close(doc);
        refuse_allocation(number);
        doc = sheaf_doc_open(runtime, "engine.doc", "Engine", 0, &error);
        was_refused = end_refusal();
        if (doc)
            assert_saves_the_same_bytes();
        else
            assert_fails(false, SHEAF_ERROR_MEMORY, "");
    }
    assert_nothing_is_harmed_or_left();
}

static bool count_down(void *reports_left, double fraction)
{
    (void)fraction;
    return --*(int *)reports_left > 0;
}

TEST(a_save_can_be_cancelled_at_each_report)
{
    save_counted_document();
    for (int reports = 1;; reports++) {
        int left = reports;
        sheaf_save_options options = {"engine.doc", .flags = SHEAF_SAVE_NO_SYNC, count_down, &left};
        if (sheaf_doc_save_with(doc, &options, &error)) {
            assert_true(reports > 1);
            break;
        }
        assert_fails(false, SHEAF_ERROR_CANCELLED, "");
    }
    assert_nothing_is_harmed_or_left();
}

static bool save_with_room_for(rlim_t size)
{
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){size, before.rlim_max}), 0);
    bool is_saved = sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_NO_SYNC, &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);
    return is_saved;
}

TEST(a_disk_may_fill_up_at_any_point_of_a_save)
{
    save_counted_document();
    size_t size;
    read_file("sound.doc", &size);
    for (size_t room = 0; room < size; room += size / 12)
        assert_fails(save_with_room_for(room), SHEAF_ERROR_SYSTEM, "cannot save");
    assert_fails(save_with_room_for(size - 1), SHEAF_ERROR_SYSTEM, "cannot save");
    assert_ok(save_with_room_for(size));
    assert_nothing_is_harmed_or_left();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_save_survives_each_failure_to_allocate),
        WORKSHOP_TEST(an_opening_survives_each_failure_to_allocate),
        WORKSHOP_TEST(a_save_can_be_cancelled_at_each_report),
        WORKSHOP_TEST(a_disk_may_fill_up_at_any_point_of_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
