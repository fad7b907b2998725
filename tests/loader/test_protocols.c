/* Casts, protocols and extensions, and what a name means to whom. */
#include "tests/loader/host.h"

typedef struct Gear {
    Part part;
} Gear;

typedef struct Named {
    const char *name, *later;
} Named;

SHEAF_SHARED(Gear, .from = "example.org/Gears", .layout = 1);
SHEAF_SHARED(Named, .from = "example.org/Host", .layout = 1);

#define NAMED                                                                                                        \
    "typedef struct Named { const char *name; } Named; SHEAF_SHARED(Named, .from = \"example.org/Host\", .layout = " \
    "1);"

static const char cog_source[] = SOURCE(
    SHEAF_IMPLEMENTS(Gear, Named, .name = "gear");
    typedef struct { Gear gear; } Cog;
    SHEAF_CLASS(Cog, .super = "Gear");
    static int more(const void *self) { return 10 + SHEAF_CLASS_AS(sheaf_class_super(sheaf_class_of(self)), Powered)->power(self);
    }
    SHEAF_IMPLEMENTS(Cog, Powered, .power = more););

TEST(protocols_are_inherited_overridden_and_padded)
{
    install("Gears", "", format("%s" NAMED "%s", part_class("Gear", "1"), cog_source));
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Cog Part");
    Part *cog = sheaf_doc_root(doc);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(power_of(cog), 11);
        assert_string_equal(SHEAF_AS(cog, Named)->name, "gear");
        assert_null(SHEAF_AS(cog, Named)->later);
        assert_null(SHEAF_AS(cog->next, Powered));
        assert_ptr_equal(SHEAF_CAST(cog, Gear), cog);
        assert_null(SHEAF_CAST(cog->next, Gear));
    }
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(a_name_in_a_buffer_is_read_each_time)
{
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Part");
    static const struct {
        const char *name;
        bool fits;
    } cases[] = {
        {"Part", true}, {"Gear", false}, {"Host/Part", true}, {"Other/Part", false}, {"example.org/Host/Part", true}};
    static char name[32];
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        snprintf(name, sizeof name, "%s", cases[i].name);
        assert_int_equal(sheaf_cast_for(SHEAF_THIS_MODULE, sheaf_doc_root(doc), name) != NULL, cases[i].fits);
    }
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(namesakes_are_told_apart)
{
    sheaf_error *error = NULL;
    const char *is_next_ours = "SHEAF_CAST(((const Part *)self)->next, Gear) != NULL";
    install("Gears", "", part_class("Gear", is_next_ours));
    install("Rival", ".vendor = \"rival.example\"",
            format("%s typedef struct Named { int number; } Named; SHEAF_IMPLEMENTS(Gear, Named, .number = 1);",
                   part_class("Gear", is_next_ours)));
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Gears/Gear Rival/Gear Rival/Gear");
    Part *ours = sheaf_doc_root(doc);
    assert_non_null(SHEAF_CAST(ours, Gear));
    assert_null(SHEAF_CAST(ours->next, Gear));
    assert_null(SHEAF_AS(ours->next, Named));
    assert_int_equal(power_of(ours), false);
    assert_int_equal(power_of(ours->next), true);
    assert_fails(sheaf_runtime_load(runtime, "rival.example/Gears", &error), SHEAF_ERROR_NOT_FOUND, "Gears");
    sheaf_doc_close(doc);

    doc = chain_of(runtime, "Gears/Gear");
    assert_ok(sheaf_runtime_unload(runtime, "Rival", NULL, &error));
    assert_ok(sheaf_doc_save(doc, "gear.doc", SHEAF_SAVE_NO_SYNC, &error));
    sheaf_doc_close(doc);
    doc = sheaf_doc_open(runtime, "gear.doc", "Gears/Gear", 0, &error);
    assert_ok(doc);
    assert_false(sheaf_runtime_is_loaded(runtime, "Rival"));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(a_preference_decides_a_bare_name)
{
    sheaf_error *error = NULL;
    install("First", "", part_class("Blend", "1"));
    install("Second", "", part_class("Blend", "2"));
    sheaf_runtime *runtime = start();
    assert_null(sheaf_runtime_class(runtime, "Blend", &error));
    assert_contains(sheaf_error_message(error), "First.so");
    assert_fails(false, SHEAF_ERROR_UNRESOLVED, "Second.so");
    assert_ok(sheaf_runtime_prefer(runtime, "Second", &error));
    sheaf_doc *doc = chain_of(runtime, "Blend");
    assert_int_equal(root_power(doc), 2);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(a_cast_follows_a_class_that_has_moved)
{
    install("Drive", ".was = \"example.org/Gears\"", part_class("Gear", "1"));
    install("Probe", "",
            format("typedef struct Gear { Part part; } Gear; SHEAF_SHARED(Gear, .from = \"example.org/Gears\", .layout "
                   "= 1); %s",
                   part_class("Probe", "SHEAF_CAST(((const Part *)self)->next, Gear) != NULL")));
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Probe Drive/Gear");
    assert_true(root_power(doc));
    assert_non_null(SHEAF_CAST(((Part *)sheaf_doc_root(doc))->next, Gear));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(a_shared_struct_without_a_layout_has_the_first)
{
    const char *shared =
        SOURCE(
        typedef struct Wheel { Part part; } Wheel;
        SHEAF_SHARED(Wheel, .from = "example.org/Wheels");
        typedef struct Priced { int price; } Priced;);
    install("Wheels", "",
            format("%s %s", shared,
                   SOURCE(
        SHEAF_SHARED(Priced, .from = "example.org/Wheels", .layout = 1);
        SHEAF_CLASS(Wheel, .super = "Part");
        SHEAF_IMPLEMENTS(Wheel, Priced, .price = 20);)));
    install("Probe", "", format("%s %s", shared, SOURCE(
        SHEAF_SHARED(Priced, .from = "example.org/Wheels");
        typedef struct Rated { int stars; } Rated;
        SHEAF_EXTENDS(Wheel, Rated, .stars = 3);
        typedef struct Probe { Wheel wheel; } Probe;
        SHEAF_CLASS(Probe, .super = "Wheel");
        static int power(const void *self) {
            const Priced *priced = SHEAF_AS(self, Priced);
            const Rated *rated = SHEAF_AS(self, Rated);
            return (SHEAF_CAST(self, Wheel) ? 100 : 0) + (priced ? priced->price : 0) + (rated ? rated->stars : 0);
        }
        SHEAF_IMPLEMENTS(Probe, Powered, .power = power);)));
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Probe");
    assert_int_equal(root_power(doc), 123);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(an_extension_is_seen_by_importers_only_and_never_overrides)
{
    sheaf_error *error = NULL;
    const char *next_power = "({ const Part *next = ((const Part *)self)->next; const Powered *p = SHEAF_AS(next, "
                             "Powered); p ? p->power(next) : -1; })";
    install("Extras", "",
            SOURCE(
        static int five(const void *self) { return 5; }
        SHEAF_EXTENDS(Part, Powered, .power = five);
        typedef struct Link { int unused; } Link;
        static const Link link;
        SHEAF_EXPORT(Link, link);));
    install("Middle", "",
            "typedef struct Link { int unused; } Link; static const Link *link; SHEAF_IMPORT(Link, link);"
            "static const Sums sums; SHEAF_EXPORT(Sums, sums);");
    install("Friend", "",
            format("static const Sums *sums; SHEAF_IMPORT(Sums, sums); %s", part_class("Friend", next_power)));
    install("Stranger", "", part_class("Stranger", next_power));
    sheaf_runtime *runtime = start();
    sheaf_doc *near = chain_of(runtime, "Friend Part");
    sheaf_doc *far = chain_of(runtime, "Stranger Part");
    sheaf_doc *own = chain_of(runtime, "Friend Stranger");
    sheaf_doc *plain = chain_of(runtime, "Part");
    assert_int_equal(root_power(near), 5);
    assert_int_equal(root_power(far), -1);
    assert_int_equal(root_power(own), -1);
    assert_int_equal(root_power(plain), -1);

    sheaf_module *middle;
    assert_ok(sheaf_runtime_import(runtime, &(sheaf_import){SHEAF_TABLE(Sums)}, &middle, &error));
    assert_int_equal(root_power(plain), 5);
    sheaf_module_release(middle);
    sheaf_doc_close(near);
    sheaf_doc_close(far);
    sheaf_doc_close(own);
    assert_int_equal(sheaf_runtime_unload_unused(runtime, NULL), 4);
    assert_int_equal(root_power(plain), -1);
    sheaf_doc_close(plain);
    sheaf_runtime_unref(runtime);
}

/* The second build has another name at the address where the first had "Part". */
TEST(answers_are_forgotten_with_the_module_that_asked)
{
    sheaf_runtime *runtime = start();
    sheaf_doc *plain = chain_of(runtime, "Part");
    for (int build = 0; build < 2; build++) {
        install(
            "Asker", "",
            part_class("Asker", format("sheaf_cast_for(SHEAF_THIS_MODULE, ((const Part *)self)->next, \"%s\") != NULL",
                                       build ? "Cart" : "Part")));
        sheaf_doc *doc = chain_of(runtime, "Asker Part");
        assert_int_equal(root_power(doc), !build);
        sheaf_doc_close(doc);
        assert_int_equal(sheaf_runtime_unload_unused(runtime, NULL), 1);
    }
    sheaf_doc_close(plain);
    sheaf_runtime_unref(runtime);
}

TEST(asking_needs_no_memory)
{
    install("Gears", "", part_class("Gear", "1"));
    counting_allocator counter = {0};
    sheaf_runtime *runtime = start_with((sheaf_options){.allocator = counting(&counter)});
    sheaf_doc *doc = chain_of(runtime, "Gear");
    long before = counter.calls;
    assert_true(root_power(doc) == 1 && SHEAF_CAST(sheaf_doc_root(doc), Gear));
    assert_int_equal(counter.calls, before);
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(protocols_are_inherited_overridden_and_padded),
        SCRATCH_TEST(a_name_in_a_buffer_is_read_each_time),
        SCRATCH_TEST(namesakes_are_told_apart),
        SCRATCH_TEST(a_preference_decides_a_bare_name),
        SCRATCH_TEST(a_cast_follows_a_class_that_has_moved),
        SCRATCH_TEST(a_shared_struct_without_a_layout_has_the_first),
        SCRATCH_TEST(an_extension_is_seen_by_importers_only_and_never_overrides),
        SCRATCH_TEST(answers_are_forgotten_with_the_module_that_asked),
        SCRATCH_TEST(asking_needs_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
