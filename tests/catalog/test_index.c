/* The index is only a cache. */
#include "tests/catalog/fixtures.h"

#include <sys/inotify.h>
#include <unistd.h>

#define INDEX ".cache/sheaf/*.index"

/* Asking by name is what goes through the index. */
static bool has(const char *name)
{
    sheaf_search *search = search_in("m");
    sheaf_catalog *catalog = sheaf_search_scan(search, NULL);
    bool found = sheaf_catalog_module(catalog, name, NULL) != NULL;
    sheaf_catalog_unref(catalog);
    sheaf_search_free(search);
    return found;
}

/* The names of the files in m that asking for a module opens. */
static const char *opened_for(const char *name)
{
    int watch = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(watch, "m", IN_OPEN) >= 0);
    assert_true(has(name));
    _Alignas(struct inotify_event) char events[4096];
    const char *names = "";
    ssize_t size = read(watch, events, sizeof events);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const struct inotify_event *)(events + at);
        names = format("%s%s", names, event->len ? event->name : "");
        at += (ssize_t)(sizeof *event + event->len);
    }
    close(watch);
    return names;
}

/* Files enter the index only once their stamps can be trusted. */
static void install_and_index(void)
{
    install("m/A.so", "example.org/Aaa 1.0.0", PLAIN(Pump, ));
    install("m/B.so", "example.org/Bbb 1.0.0", PLAIN(Tank, ));
    for (int tries = 0; strcmp(opened_for("Aaa"), "A.so") != 0 || strcmp(opened_for("Bbb"), "B.so") != 0; tries++) {
        assert_true(tries < 100);
        usleep(50000);
    }
}

TEST(no_change_of_a_file_is_missed)
{
    install_and_index();
    must_run("cp -p m/A.so before && sed s/Aaa/Ccc/g before > edited && cat edited > m/A.so && touch -r before m/A.so");
    assert_true(has("Ccc") && !has("Aaa"));
    must_run("mv before m/B.so");
    assert_true(has("Aaa") && !has("Bbb"));
    must_run("rm m/B.so");
    assert_false(has("Aaa"));
}

/* So many are looked at by two threads. */
TEST(nor_is_any_among_hundreds)
{
    enum {
        COUNT = 450
    };
    install("pattern.so", "example.org/A000 1.0.0", "");
    size_t size;
    char *bytes = (char *)read_file("pattern.so", &size), *name = memmem(bytes, size, "A000", 4);
    assert_non_null(name);
    for (int initial = 'A'; initial <= 'B'; initial++) {
        for (int i = 0; i < COUNT; i++) {
            memcpy(name, format("%c%03d", initial, i), 4);
            write_file(i % 50 ? format("m/%d.so", i) : format("m/%d.module/%d.so", i, i), bytes, size);
        }
        usleep(100000); /* for the index to take them in */
        sheaf_search *search = search_in("m");
        sheaf_catalog *catalog = sheaf_search_scan(search, NULL);
        for (int i = 0; i < COUNT; i++)
            assert_non_null(sheaf_catalog_module(catalog, format("%c%03d", initial, i), NULL));
        sheaf_catalog_unref(catalog);
        sheaf_search_free(search);
    }
}

TEST(nor_are_two_within_one_tick)
{
    install("m/A.so", "example.org/Aaa 1.0.0", "");
    must_run("sed s/Aaa/Ccc/g m/A.so > other");
    size_t size;
    const char *builds[] = {read_file("other", &size), read_file("m/A.so", &size)};
    for (int i = 0; i < 200; i++) {
        write_file("m/A.so", builds[i % 2], size);
        assert_true(has(i % 2 ? "Aaa" : "Ccc"));
    }
}

TEST(a_damaged_index_changes_no_answer)
{
    install_and_index();
    const char *path = must_run("printf %%s " INDEX);
    size_t size;
    char *index = (char *)read_file(path, &size);
    for (size_t at = 0; at < size; at++) {
        index[at] ^= 1;
        write_file(path, index, size);
        index[at] ^= 1;
        assert_true(has("Aaa") && has("Bbb"));
        write_file(path, index, at);
        assert_true(has("Bbb") && has("Aaa"));
    }
    assert_string_equal(opened_for("Aaa"), "A.so");
}

TEST(nor_does_a_cache_that_cannot_be_used)
{
    install_and_index();
    must_run("index=$(echo " INDEX ") && rm $index && mkdir $index");
    assert_true(has("Aaa"));
    assert_string_equal(must_run("ls .cache/sheaf | wc -l"), "1\n");
    must_run("rm -r .cache && touch .cache");
    assert_true(has("Aaa"));
}

TEST(nor_does_a_second_process)
{
    install_and_index();
    build_program("scan", SOURCE(int main(void) {
        sheaf_search *search = sheaf_search_new(NULL, NULL, NULL);
        bool ok = sheaf_search_add_path(search, "m", NULL, NULL);
        for (int i = 0; ok && i < 40; i++) {
            sheaf_catalog *catalog = sheaf_search_scan(search, NULL);
            ok = sheaf_catalog_module(catalog, "Aaa", NULL) && system("rm -f .cache/sheaf/*.index") == 0;
            sheaf_catalog_unref(catalog);
        }
        sheaf_search_free(search);
        return !ok;
    }));
    must_run("./scan & other=$!; ./scan && wait $other");
}

TEST(a_read_that_failed_once_is_not_remembered)
{
    install("m/pumps.so", "example.org/Fuel 1.0.0", PLAIN(Pump, ));
    save_with("doc", "m", "Pump");
    build_module_with("failing.so", "long pread(void) { return -1; } long pread64(void) { return -1; }", "-w");
    must_run("sleep 0.05 && rm -rf .cache && ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/failing.so sheaf "
             "list -M m");
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), "Pump:ok | m/pumps.so");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(no_change_of_a_file_is_missed),
        SCRATCH_TEST(nor_is_any_among_hundreds),
        SCRATCH_TEST(nor_are_two_within_one_tick),
        SCRATCH_TEST(a_damaged_index_changes_no_answer),
        SCRATCH_TEST(nor_does_a_cache_that_cannot_be_used),
        SCRATCH_TEST(nor_does_a_second_process),
        SCRATCH_TEST(a_read_that_failed_once_is_not_remembered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
