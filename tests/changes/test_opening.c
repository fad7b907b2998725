/* Opening a binary document whose classes have changed: it costs only their objects, and gives what the text form
 * gives, which is read as a whole and then migrated. */
#include "tests/object/workshop.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum {
    GAUGES = 5000, /* several batches, and enough for a second thread */
    MANY_PARTS = 200000
};

#define TICK "int16_t at; const char *note;"
#define TICK_FIELDS "SHEAF_FIELD(Tick, at); SHEAF_FIELD(Tick, note);"
#define SCALE "SHEAF_FIELD(Gauge, scale);"
#define LEVEL "SHEAF_FIELD(Gauge, level);"
#define TO_PERCENT                                                                                                   \
    "static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error) { (void)version;"       \
    "bool ok = sheaf_get_double(old, \"level\", &((Gauge *)self)->percent, error); ((Gauge *)self)->percent *= 100;" \
    "return ok; }"

/* What differs from the first release; and what the gauge numbered 7 then has at `path`. */
typedef struct gauge_release {
    const char *path;
    double value;
    const char *members, *fields, *options, *tick_members, *tick_fields, *version;
} gauge_release;

static const gauge_release changes[] = {
    {"added", 2.5, "int32_t level; float scale[2]; double added; const char *unit;",
     .fields =
         LEVEL SCALE "SHEAF_FIELD(Gauge, added, .initial = 2.5); SHEAF_FIELD(Gauge, unit, .initial_text = \"bar\");"},
    {"added", 4, "double added; int32_t level; float scale[2];",
     LEVEL SCALE "SHEAF_FIELD(Gauge, added); static bool init(void *self, sheaf_error **error) { (void)error;"
                 "((Gauge *)self)->added = 4; ((Gauge *)self)->level = 99; return true; }",
     .options = ".init = init"},
    {"level", -7, "float scale[2];", .fields = SCALE},
    {"scale[1]", 3.5, "float scale[2];", SCALE, .options = ".dropped = \"level\""},
    {"height", -7, "int32_t height; float scale[2];", .fields = SCALE "SHEAF_FIELD(Gauge, height, .was = \"level\");"},
    {"level", -7, "int64_t level; double scale[3];", .fields = LEVEL "SHEAF_FIELD(Gauge, scale, .initial = 1);"},
    {"level", -7, "int64_t level; double scale[3];", .fields = LEVEL SCALE, .version = "0.9.0"},
    {"level", -7, "int16_t level; float scale[2];", .fields = LEVEL SCALE},
    {"scale[1]", 3.5, "int32_t level; SHEAF_ARRAY(float) scale;", .fields = LEVEL "SHEAF_LIST(Gauge, scale);"},
    {"percent", -700, "double percent; float scale[2];", SCALE "SHEAF_FIELD(Gauge, percent);" TO_PERCENT,
     .options = ".version = 2, .dropped = \"level\", .migrate = migrate"},
    {"ticks[1].at", 8, .tick_members = "double width;" TICK, .tick_fields = TICK_FIELDS "SHEAF_FIELD(Tick, width);"},
    {"ticks[1].width", 3, .tick_members = "double width;" TICK,
     .tick_fields = TICK_FIELDS "SHEAF_FIELD(Tick, width, .initial = 3);"},
    {"ticks[1].at", 8, .tick_members = "int64_t at; const char *note;"},
    {"ticks[1].at", 8, .tick_members = "const char *note;", .tick_fields = "SHEAF_FIELD(Tick, note);"},
};

static const char *or_else(const char *text, const char *usual)
{
    return text ? text : usual;
}

static void install_gauges(const gauge_release *release)
{
    install_release("Gauges", or_else(release->version, release->path ? "1.1.0" : "1.0.0"), format(SOURCE(
        typedef struct Tick { %s } Tick; SHEAF_STRUCT(Tick); %s
        typedef struct Gauge { Part part; %s SHEAF_ARRAY(Tick) ticks; } Gauge; %s
        SHEAF_CLASS(Gauge, .super = "Part", %s); SHEAF_VALUES(Gauge, ticks, Tick);),
        or_else(release->tick_members, TICK), or_else(release->tick_fields, TICK_FIELDS),
        or_else(release->members, "int32_t level; float scale[2];"), or_else(release->fields, LEVEL SCALE),
        or_else(release->options, "")));
}

/* The gauges come first. Each refers to a plain part, and the parts to gauges. */
static void add_gauges(size_t count, size_t part_count)
{
    install_gauges(&(gauge_release){0});
    for (size_t i = 0; i < count; i++) {
        Part *gauge = add_part("Gauge", format("gauge %zu", i));
        set(gauge, "level", sheaf_int(-(int64_t)i));
        set(gauge, "scale[1]", sheaf_double((double)i / 2));
        assert_ok(sheaf_set_count(gauge, "ticks", 2, &error));
        set(gauge, "ticks[1].at", sheaf_int((int64_t)i + 1));
        set(gauge, "ticks[0].note", sheaf_string(gauge->name));
    }
    for (size_t i = 0; i < part_count; i++) {
        Part *part = add_part("Part", "plain");
        part->mass = (double)i;
        part->next = part_at(i % count);
        part->next->next = part;
    }
}

static void save_both_forms(void)
{
    assert_ok(sheaf_doc_save(doc, "text.doc", SHEAF_SAVE_TEXT | SHEAF_SAVE_NO_SYNC, &error));
    assert_ok(sheaf_doc_save(doc, "binary.doc", SHEAF_SAVE_ZIP | SHEAF_SAVE_NO_SYNC, &error));
}

static void open_and_save_again(const char *path, unsigned flags)
{
    must_run("cp %s engine.doc && rm -f %s.again", path, path);
    assert_ok(reopen(flags));
    assert_ok(sheaf_doc_save(doc, format("%s.again", path), SHEAF_SAVE_ZIP | SHEAF_SAVE_NO_SYNC, &error));
}

/* Leaves the binary one open. */
static void assert_forms_open_alike(unsigned flags)
{
    open_and_save_again("text.doc", flags);
    size_t count = sheaf_doc_count(doc);
    open_and_save_again("binary.doc", flags);
    assert_int_equal(sheaf_doc_count(doc), count);
    must_run("cmp text.doc.again binary.doc.again");
}

TEST(each_change_gives_what_it_gives_in_the_text_form)
{
    add_gauges(GAUGES, GAUGES);
    save_both_forms();
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        install_gauges(&changes[i]);
        assert_forms_open_alike(0);
        assert_true(number(part_at(7), changes[i].path) == changes[i].value);
        assert_ptr_equal(part_at(7)->next->next, part_at(7));
    }
    hide("Gauges");
    assert_forms_open_alike(SHEAF_OPEN_PARTIAL);
    assert_true(sheaf_is_placeholder(part_at(7)) && number(part_at(7), "ticks[1].at") == 8);
}

/* ---- Memory ---- */

typedef struct memory_meter {
    atomic_size_t in_use, peak;
} memory_meter;

static void *metered_allocate(void *context, size_t size, size_t alignment)
{
    memory_meter *meter = context;
    void *memory;
    if (posix_memalign(&memory, alignment < sizeof(void *) ? sizeof(void *) : alignment, size) != 0)
        return NULL;
    meter->in_use += malloc_usable_size(memory);
    size_t in_use = meter->in_use;
    if (in_use > meter->peak)
        meter->peak = in_use;
    return memory;
}

static void metered_release(void *context, void *memory)
{
    ((memory_meter *)context)->in_use -= malloc_usable_size(memory);
    free(memory);
}

static size_t peak_of_opening(void)
{
    memory_meter meter = {0};
    sheaf_options options = {.host = SHEAF_THIS_MODULE, .allocator = {metered_allocate, metered_release, &meter}};
    sheaf_runtime *metered = sheaf_runtime_new(&options, &error);
    assert_ok(metered && sheaf_runtime_add_path(metered, "modules", &error));
    sheaf_doc *opened = sheaf_doc_open(metered, "engine.doc", NULL, SHEAF_OPEN_PARTIAL, &error);
    assert_ok(opened);
    sheaf_doc_close(opened);
    sheaf_runtime_unref(metered);
    return meter.peak;
}

TEST(a_changed_class_costs_the_others_no_memory)
{
    add_gauges(10, MANY_PARTS);
    save();
    assert_ok(reopen(0));
    sheaf_doc_close(doc);
    doc = NULL;
    size_t most = peak_of_opening() * 5 / 4;
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        install_gauges(&changes[i]);
        assert_in_range(peak_of_opening(), 0, most);
    }
    hide("Gauges");
    assert_in_range(peak_of_opening(), 0, most);
}

/* ---- Hooks ---- */

TEST(a_hook_finds_any_object_as_it_was_stored)
{
    add_gauges(GAUGES, GAUGES);
    install_release("Dials", "1.0.0", "typedef struct Dial { Part part; } Dial; SHEAF_CLASS(Dial, .super = \"Part\");");
    add_part("Dial", "dial")->next = part_at(GAUGES - 1);
    save_both_forms();
    install_gauges(&(gauge_release){"", 0, "int64_t height; float scale[2];",
                                    .fields = SCALE "SHEAF_FIELD(Gauge, height, .was = \"level\");"});
    install_release("Dials", "2.0.0", SOURCE(
        typedef struct Dial { Part part; double level, weight; } Dial;
        static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error) {
            Dial *dial = self;
            Part *gauge = dial->part.next, *plain = gauge->next;
            size_t count = sheaf_doc_count(sheaf_doc_of(self));
            void *target;
            (void)old, (void)version;
            plain->mass = -1;
            return sheaf_get_double(sheaf_old_object(gauge), "level", &dial->level, error) &&
                   sheaf_get_double(sheaf_old_object(plain), "mass", &dial->weight, error) &&
                   sheaf_get_ref(sheaf_old_object(plain), "next", &target, error) && target == gauge &&
                   sheaf_doc_find(sheaf_doc_of(self), sheaf_id(plain)) == plain &&
                   sheaf_doc_count(sheaf_doc_of(self)) == count;
        }
        SHEAF_CLASS(Dial, .super = "Part", .version = 2, .migrate = migrate);
        SHEAF_FIELD(Dial, level); SHEAF_FIELD(Dial, weight);));
    assert_forms_open_alike(0);
    const Part *dial = part_at((size_t)2 * GAUGES);
    assert_true(number(dial, "level") == 1 - GAUGES && number(dial, "weight") == GAUGES - 1);
    assert_true(dial->next->next->mass == -1);
}

TEST(what_an_unchanged_class_makes_has_the_same_ids_in_either_form)
{
    add_gauges(10, 10);
    install_release("Dials", "1.0.0", SOURCE(
        typedef struct Dial { Part part; } Dial;
        static bool make(void *self, sheaf_error **error) {
            Part *dial = self, *made = sheaf_new(sheaf_doc_of(self), "Part", error);
            if (made) { made->next = dial->next; dial->next = made; }
            return made;
        }
        SHEAF_CLASS(Dial, .super = "Part", .init = make, .did_open = make);));
    add_part("Dial", "dial");
    save_both_forms();
    install_gauges(&changes[0]);
    assert_forms_open_alike(0);
    assert_non_null(part_at(20)->next->next);
}

/* ---- Objects that cannot have their class ---- */

typedef struct host_log {
    size_t questions;
    double progress;
    bool went_back;
} host_log;

static bool note_question(void *context, const char *vendor, const char *module, const char *class_name)
{
    (void)vendor, (void)module, (void)class_name;
    ((host_log *)context)->questions++;
    return true;
}

static bool note_progress(void *context, double progress)
{
    host_log *log = context;
    log->went_back |= progress < log->progress;
    log->progress = progress;
    return true;
}

static host_log log_of_opening(const char *path)
{
    host_log log = {0};
    sheaf_open_options options = {path, .flags = SHEAF_OPEN_PARTIAL, note_question, note_progress, .context = &log};
    sheaf_doc *opened = sheaf_doc_open_with(runtime, &options, &error);
    assert_ok(opened);
    sheaf_doc_close(opened);
    return log;
}

TEST(a_value_that_does_not_fit_demotes_only_its_object)
{
    add_gauges(GAUGES, GAUGES);
    set(part_at(GAUGES - 1), "level", sheaf_int(1 << 20));
    save_both_forms();
    install_gauges(&(gauge_release){"", 0, .members = "int16_t level; float scale[2];"});
    assert_forms_open_alike(SHEAF_OPEN_PARTIAL);
    assert_true(sheaf_is_placeholder(part_at(GAUGES - 1)) && !sheaf_is_placeholder(part_at(GAUGES - 2)));
    host_log log = log_of_opening("binary.doc");
    assert_true(!log.went_back && log.questions == log_of_opening("text.doc").questions);
    must_run("cp binary.doc engine.doc");
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "does not fit");
}

static void install_dials_with_target(const char *version, const char *type)
{
    install_release("Dials", version, format(SOURCE(
        typedef struct Dial { Part part; %s *target; } Dial;
        SHEAF_CLASS(Dial, .super = "Part"); SHEAF_REF(Dial, target, %s);), type, type));
}

TEST(a_reference_that_gains_a_type_is_checked_in_each_object)
{
    install_dials_with_target("1.0.0", "void");
    set(add_part("Dial", "fit"), "target", sheaf_ref(add_part("Part", "plain")));
    save();
    must_run("mv engine.doc fit.doc");
    set(add_part("Dial", "unfit"), "target", sheaf_ref(engine()));
    save_both_forms();
    install_dials_with_target("2.0.0", "Part");
    assert_forms_open_alike(SHEAF_OPEN_PARTIAL);
    assert_true(!sheaf_is_placeholder(part_at(0)) && !sheaf_is_placeholder(part_at(1)));
    assert_true(sheaf_is_placeholder(part_at(2)));
    must_run("mv fit.doc engine.doc");
    assert_ok(reopen(0));
}

TEST(an_unchanged_holder_is_demoted_with_the_type_of_its_target)
{
    const char *holder = SOURCE(
        typedef struct Base { Part part; } Base; SHEAF_CLASS(Base, .super = "Part");
        typedef struct Dial { Part part; Base *target; } Dial;
        SHEAF_CLASS(Dial, .super = "Part"); SHEAF_REF(Dial, target, Base););
    const char *target = "typedef struct Knob { Base base; } Knob; SHEAF_CLASS(Knob, .super = ";
    install("Dials", format("%s %s \"Base\");", holder, target));
    add_part("Dial", "fit");
    add_part("Knob", "knob");
    save();
    must_run("mv engine.doc fit.doc");
    set(add_part("Dial", "unfit"), "target", sheaf_ref(part_at(1)));
    save_both_forms();
    install("Dials", format("%s %s \"Part\");", holder, target));
    assert_forms_open_alike(SHEAF_OPEN_PARTIAL);
    assert_true(!sheaf_is_placeholder(part_at(0)) && sheaf_is_placeholder(part_at(2)));
    must_run("mv fit.doc engine.doc");
    assert_ok(reopen(0));
}

/* ---- Openings that fail ---- */

static long live_dials; /* initialized, and not yet finalized */

/* Its init makes built-in objects, and its migrate hook refuses the dial of a given name. */
static void install_counted_dials(const char *refused)
{
    install_release("Dials", "2.0.0", format(SOURCE(
        typedef struct Dial { Part part; void *table; long *counter; } Dial;
        static bool init(void *self, sheaf_error **error) {
            Dial *dial = self;
            if (!(dial->table = sheaf_dictionary_new(sheaf_doc_of(self), error)))
                return false;
            dial->counter = (long *)%p;
            return ++*dial->counter;
        }
        static void finalize(void *self) { --*((Dial *)self)->counter; }
        static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error) {
            Dial *dial = self;
            (void)old, (void)version;
            return __builtin_strcmp(dial->part.name, "%s") != 0 &&
                   sheaf_dictionary_set(dial->table, "gauge", dial->part.next, error) &&
                   sheaf_get_double(sheaf_old_object(dial->part.next), "level", &dial->part.mass, error);
        }
        SHEAF_CLASS(Dial, .super = "Part", .version = 2, .init = init, .finalize = finalize, .migrate = migrate);
        SHEAF_REF(Dial, table, void);), (void *)&live_dials, refused));
}

static bool count_down(void *reports_left, double progress)
{
    (void)progress;
    return --*(long *)reports_left != 0;
}

/* Fails one allocation, or cancels at one report; 0 is for neither. False if it did not come to that. */
static bool disturb_opening(long allocation, long report)
{
    counting_allocator counter = {.fail_at = allocation};
    sheaf_options options = {.host = SHEAF_THIS_MODULE, .allocator = counting(&counter)};
    sheaf_runtime *counted = sheaf_runtime_new(&options, &error);
    sheaf_open_options opening = {"binary.doc", .flags = SHEAF_OPEN_PARTIAL, .progress = count_down,
                                  .context = &report};
    sheaf_doc *opened = NULL;
    if (counted && sheaf_runtime_add_path(counted, "modules", &error))
        opened = sheaf_doc_open_with(counted, &opening, &error);
    if (opened && sheaf_doc_save(opened, "result.doc", SHEAF_SAVE_ZIP | SHEAF_SAVE_NO_SYNC, &error))
        must_run("cmp result.doc text.doc.again");
    else
        assert_fails(false, allocation ? SHEAF_ERROR_MEMORY : SHEAF_ERROR_CANCELLED, "");
    sheaf_doc_close(opened);
    sheaf_runtime_unref(counted);
    assert_int_equal(counter.live, 0);
    assert_int_equal(live_dials, 0);
    return allocation ? counter.calls >= allocation : !opened;
}

TEST(each_init_has_its_finalize_wherever_an_opening_stops)
{
    add_gauges(3, 3);
    install_release("Dials", "1.0.0", "typedef struct Dial { Part part; } Dial; SHEAF_CLASS(Dial, .super = \"Part\");");
    add_part("Dial", "first")->next = part_at(1);
    add_part("Dial", "second")->next = part_at(2);
    save_both_forms();
    install_gauges(&(gauge_release){"", 0, .members = "int64_t level; double scale[3];"});
    for (int refuses = 0; refuses <= 1; refuses++) {
        install_counted_dials(refuses ? "second" : "neither");
        assert_forms_open_alike(SHEAF_OPEN_PARTIAL);
        sheaf_doc_close(doc);
        doc = NULL;
        for (long allocation = 1; disturb_opening(allocation, 0);)
            allocation++;
        for (long report = 1; disturb_opening(0, report);)
            report++;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(each_change_gives_what_it_gives_in_the_text_form),
        WORKSHOP_TEST(a_changed_class_costs_the_others_no_memory),
        WORKSHOP_TEST(a_hook_finds_any_object_as_it_was_stored),
        WORKSHOP_TEST(what_an_unchanged_class_makes_has_the_same_ids_in_either_form),
        WORKSHOP_TEST(a_value_that_does_not_fit_demotes_only_its_object),
        WORKSHOP_TEST(a_reference_that_gains_a_type_is_checked_in_each_object),
        WORKSHOP_TEST(an_unchanged_holder_is_demoted_with_the_type_of_its_target),
        WORKSHOP_TEST(each_init_has_its_finalize_wherever_an_opening_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
