/* Many rounds, and many threads. Built with -fsanitize=thread, this is also the test for races. */
#include "tests/loader/host.h"

#include <dirent.h>
#include <pthread.h>
#include <sched.h>

static size_t count_descriptors(void)
{
    size_t count = 0;
    DIR *folder = opendir("/proc/self/fd");
    while (folder && readdir(folder))
        count++;
    assert_true(folder && closedir(folder) == 0);
    return count;
}

/* A module that uses all that a module can leave behind. */
static void install_busy(const char *name)
{
    install(name, format(".principal = \"%s\", .did_load = listen", name), format("%s %s", SOURCE(
        static const Sums *sums;
        SHEAF_IMPORT(Sums, sums);
        static int heard;
        static void hear(void *context, const void *event) { heard++; }
        static bool listen(sheaf_module *self, sheaf_error **error) {
            return sheaf_listen(sheaf_module_runtime(self), "news", hear, NULL, error) &&
                   sheaf_module_principal(self, error);
        }), part_class(name, "sums->sum(SHEAF_CAST(self, Part) != NULL) + (SHEAF_AS(self, Sums) != NULL)")));
}

static void install_maths(void)
{
    install("Maths", "",
            "static int sum(int value) { return value + 1; } static const Sums sums = {sum};"
            "SHEAF_EXPORT(Sums, sums); SHEAF_EXTENDS(Part, Sums, .sum = sum);");
}

TEST(ten_thousand_rounds_leave_nothing_behind)
{
    sheaf_error *error = NULL;
    install_maths();
    install_busy("Pump");
    for (int watch = 0; watch < 2; watch++) {
        counting_allocator counter = {0};
        sheaf_runtime *runtime = start_with((sheaf_options){.allocator = counting(&counter), .watch = watch});
        size_t descriptors = count_descriptors();
        long most_live = 0;
        for (int round = 0; round < (watch ? 500 : 10000); round++) {
            sheaf_doc *doc = sheaf_doc_new(runtime, &error);
            assert_ok(power_of(sheaf_new(doc, "Pump", &error)) == 3);
            sheaf_doc_close(doc);
            bool unmapped;
            assert_true(sheaf_runtime_unload_unused(runtime, &unmapped) == 2 && unmapped);
            if (round < 200 && counter.live > most_live)
                most_live = counter.live;
        }
        assert_true(counter.live <= most_live);
        assert_int_equal(count_descriptors(), descriptors);
        assert_false(is_mapped("Pump.so") || is_mapped("Maths.so"));
        sheaf_runtime_unref(runtime);
        assert_int_equal(counter.live, 0);
    }
}

TEST(a_plug_in_that_uses_sheaf_is_ejected_a_thousand_times)
{
    install("Pumps", "", part_class("Pump", "5"));
    build_module("plug-in.so", module_source("Host", "", SOURCE(
        SHEAF_CLASS(Part);
        int round_trip(int form) {
            size_t size;
            sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, NULL);
            sheaf_runtime_add_path(runtime, "modules", NULL);
            sheaf_doc *doc = sheaf_doc_new(runtime, NULL);
            sheaf_doc_set_root(doc, sheaf_new(doc, "Pump", NULL));
            void *bytes = sheaf_doc_save_memory(doc, &size, form ? SHEAF_SAVE_TEXT : SHEAF_SAVE_ZIP, NULL);
            sheaf_doc_close(doc);
            doc = sheaf_doc_open_memory(runtime, bytes, size, "Part", 0, NULL);
            int power = SHEAF_AS(sheaf_doc_root(doc), Powered)->power(sheaf_doc_root(doc));
            free(bytes);
            sheaf_doc_close(doc);
            sheaf_runtime_unref(runtime);
            return power;
        })));
    must_run("%s -D_GNU_SOURCE '%s/tests/loader/plain_host.c' -o plain-host %s -ldl", TEST_CC, SOURCE_DIR,
             TEST_LDFLAGS);
    /* What malloc keeps in its thread cache would count as in use. */
    assert_string_equal(must_run("GLIBC_TUNABLES=glibc.malloc.tcache_count=0 ./plain-host ./plug-in.so"),
                        "1000 rounds gave 5000\n");
}

enum {
    READERS = 8,
    READS = 150
};

typedef struct reader_tally {
    sheaf_runtime *runtime;
    atomic_int started, finished, wrong;
} reader_tally;

static void *read_documents(void *context)
{
    static const char *const paths[] = {"ab.doc", "bc.doc", "ca.doc"};
    reader_tally *tally = context;
    for (int turn = tally->started++, last = turn + READS; turn < last; turn++) {
        sheaf_doc *doc = sheaf_doc_open(tally->runtime, paths[turn % 3], "Part", 0, NULL);
        const Part *root = doc ? sheaf_doc_root(doc) : NULL;
        tally->wrong += !root || power_of(root) != 3 || power_of(root->next) != 3 || !sheaf_new(doc, "Alpha", NULL);
        sheaf_publish(tally->runtime, "news", NULL);
        sheaf_doc_close(doc);
        sheaf_runtime_unload(tally->runtime, "Gamma", NULL, NULL);
    }
    tally->finished++;
    return NULL;
}

TEST(eight_threads_open_while_another_unloads)
{
    install_maths();
    install_busy("Alpha");
    install_busy("Beta");
    install_busy("Gamma");
    save_chain("ab.doc", "Alpha Beta");
    save_chain("bc.doc", "Beta Gamma");
    save_chain("ca.doc", "Gamma Alpha");
    reader_tally tally = {.runtime = start()};
    pthread_t readers[READERS];
    for (int i = 0; i < READERS; i++)
        assert_int_equal(pthread_create(&readers[i], NULL, read_documents, &tally), 0);
    while (tally.finished < READERS) {
        sheaf_runtime_unload_unused(tally.runtime, NULL);
        sched_yield();
    }
    for (int i = 0; i < READERS; i++)
        pthread_join(readers[i], NULL);
    assert_int_equal(tally.wrong, 0);
    sheaf_runtime_unload_unused(tally.runtime, NULL);
    assert_false(is_mapped("/modules/"));
    sheaf_runtime_unref(tally.runtime);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(ten_thousand_rounds_leave_nothing_behind),
        SCRATCH_TEST(a_plug_in_that_uses_sheaf_is_ejected_a_thousand_times),
        SCRATCH_TEST(eight_threads_open_while_another_unloads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
