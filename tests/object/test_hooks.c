/* Which hooks run when, and what becomes of a refusal. The hooks write to $TRACE, and refuse as $REFUSE says. */
#include "tests/object/workshop.h"

#include <stdlib.h>

static void install_traced(void)
{
    install("Traced", SOURCE(
        typedef struct Base { Part part; int teeth; } Base;
        typedef struct Gear { Base base; } Gear;
        static bool trace(const char *step, const Part *self, sheaf_error **error) {
            char all[1000];
            snprintf(all, sizeof all, "%s%s ", getenv("TRACE"), step);
            setenv("TRACE", all, 1);
            bool spared = self->name && strcmp(self->name, "spared") == 0;
            return spared || strcmp(getenv("REFUSE"), step) != 0 || sheaf_fail(error, "no %s today", step);
        }
        static bool base_init(void *self, sheaf_error **e) { ((Base *)self)->teeth = 12; return trace("Base.init", self, e); }
        static bool base_open(void *self, sheaf_error **e) { return trace("Base.open", self, e); }
        static bool base_save(void *self, sheaf_error **e) { return trace("Base.save", self, e); }
        static void base_end(void *self) { trace("Base.end", self, NULL); }
        static bool gear_init(void *self, sheaf_error **e) { return trace("Gear.init", self, e); }
        static bool gear_open(void *self, sheaf_error **e) { return trace("Gear.open", self, e); }
        static bool gear_save(void *self, sheaf_error **e) { return trace("Gear.save", self, e); }
        static void gear_end(void *self) { trace("Gear.end", self, NULL); }
        SHEAF_CLASS(Base, .super = "Part", .abstract = true, .init = base_init, .did_open = base_open,
                    .will_save = base_save, .finalize = base_end);
        SHEAF_FIELD(Base, teeth);
        SHEAF_CLASS(Gear, .super = "Base", .init = gear_init, .did_open = gear_open, .will_save = gear_save,
                    .finalize = gear_end);));
    setenv("TRACE", "", 1);
    setenv("REFUSE", "", 1);
}

#define assert_trace(expected) (assert_string_equal(getenv("TRACE"), expected), setenv("TRACE", "", 1))
#define INIT "Base.init Gear.init "
#define OPEN "Base.open Gear.open "
#define SAVE "Gear.save Base.save "
#define END "Gear.end Base.end "

TEST(each_step_runs_its_hooks_in_order)
{
    install_traced();
    assert_true(number(add_part("Gear", "gear"), "teeth") == 12);
    assert_trace(INIT);
    save();
    assert_trace(SAVE);
    assert_ok(reopen(0));
    assert_trace(END INIT OPEN);

    void *gear = part_at(0);
    setenv("REFUSE", "Gear.save", 1);
    assert_ok(sheaf_fill_fields(doc, NULL, &error) && sheaf_fill_fields(doc, gear, &error));
    assert_ok(sheaf_fill_fields(doc, engine(), &error));
    assert_trace(SAVE SAVE);
    setenv("REFUSE", "", 1);
    sheaf_state *before = sheaf_state_capture(doc, &gear, 1, &error);
    assert_trace(SAVE);
    assert_ok(sheaf_state_restore(before, &error));
    sheaf_state_free(before);
    assert_trace(SAVE OPEN);
    sheaf_copies_free(sheaf_copy(doc, &(sheaf_selection){.objects = &gear, .count = 1}, &error));
    assert_trace(SAVE INIT OPEN);
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_trace(END);
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_trace("");
    install_traced();
    must_run("echo rebuilt >> modules/Traced.so");
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_trace(SAVE INIT OPEN END);
}

TEST(a_refusing_init_makes_no_object)
{
    install_traced();
    setenv("REFUSE", "Gear.init", 1);
    assert_fails(sheaf_new(doc, "Gear", &error), SHEAF_ERROR_HOOK,
                 "init of class Gear in module Traced refused object 2: no Gear.init today");
    assert_trace(INIT "Base.end ");
    assert_int_equal(sheaf_doc_count(doc), 1);
    assert_fails(sheaf_new(doc, "Base", &error), SHEAF_ERROR_USAGE, "Base is abstract");
}

TEST(a_refusal_on_opening_is_reported_or_leaves_a_placeholder)
{
    install_traced();
    add_part("Gear", "refused");
    add_part("Gear", "spared");
    save();
    setenv("REFUSE", "Gear.init", 1);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "no Gear.init today");
    setenv("REFUSE", "Gear.open", 1);
    assert_false(reopen(0));
    assert_int_equal(status_of(sheaf_error_report(error), "Gear"), SHEAF_STATUS_FAILED);
    assert_fails(false, SHEAF_ERROR_UNRESOLVED, "class Gear in module Traced");

    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_true(sheaf_is_placeholder(part_at(0)) && !sheaf_is_placeholder(part_at(1)));
    assert_string_equal(sheaf_class_name(sheaf_class_of(part_at(0))), "Base");
    assert_int_equal(status_of(sheaf_doc_report(doc), "Gear"), SHEAF_STATUS_FAILED);
    assert_saves_the_same_bytes();
    setenv("REFUSE", "", 1);
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_false(sheaf_is_placeholder(part_at(0)));
}

TEST(a_rescue_saves_past_a_refusal_and_says_so)
{
    install_traced();
    add_part("Gear", "hostage");
    setenv("REFUSE", "Gear.save", 1);
    assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_HOOK,
                 "will_save of class Gear in module Traced");
    must_run("test ! -e engine.doc");
    assert_ok(sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_RESCUE, &error));
    assert_contains(sheaf_error_message(sheaf_doc_rescued(doc)), "no Gear.save today");
    assert_ok(reopen(0));
    assert_string_equal(part_at(0)->name, "hostage");
    assert_null(sheaf_doc_rescued(doc));
}

TEST(a_failed_refresh_leaves_the_old_objects_running)
{
    install_traced();
    Part *gear = add_part("Gear", "gear");
    gear->next = gear;
    must_run("cp modules/Traced.so new && echo rebuilt >> new && mv new modules/Traced.so");
    setenv("REFUSE", "Gear.open", 1);
    assert_fails(sheaf_doc_refresh(doc, NULL, NULL, &error), SHEAF_ERROR_UNRESOLVED, "no Gear.open today");
    assert_true(part_at(0) == gear && gear->next == gear && sheaf_doc_find(doc, 2) == gear);
    assert_int_equal(sheaf_doc_count(doc), 2);
}

TEST(what_will_save_makes_is_saved_too_and_hooks_cannot_collect)
{
    install("Nested", SOURCE(
        typedef struct Doll { Part part; } Doll;
        static bool nest(void *self, sheaf_error **error) {
            Part *doll = self;
            if (sheaf_doc_collect(sheaf_doc_of(self), NULL))
                return sheaf_fail(error, "collected inside a hook");
            if (doll->mass < 3 && (doll->next = sheaf_new(sheaf_doc_of(self), "Doll", error)))
                doll->next->mass = doll->mass + 1;
            return true;
        }
        SHEAF_CLASS(Doll, .super = "Part", .will_save = nest);));
    add_part("Doll", "outer");
    save();
    assert_ok(reopen(0));
    assert_true(part_at(0)->next->next->next->mass == 3);
}

TEST(a_tool_is_never_saved)
{
    install("Tools", SOURCE(typedef struct Wrench { Part part; } Wrench; SHEAF_CLASS(Wrench, .super = "Part", .transient = true);));
    Part *bolt = add_part("Part", "bolt");
    assert_ok(bolt->next = sheaf_new(doc, "Wrench", &error));
    assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_USAGE,
                 "Part.next of object 2 points at an object of a class that is never saved");
    bolt->watched = bolt->next;
    bolt->next = NULL;
    assert_ok(sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_UNREACHABLE, &error));
    assert_ok(reopen(0));
    assert_null(part_at(0)->watched);
    assert_false(is_mapped("Tools.so"));
}

TEST(an_old_finalizer_finds_old_structs_behind_its_references)
{
    install("Springs", SOURCE(
        typedef struct Spring { Part part; int length; } Spring;
        static void finalize(void *self) {
            const Spring *next = (Spring *)((Part *)self)->next;
            char length[20];
            if (next && snprintf(length, sizeof length, "%d", next->length) > 0)
                setenv("TRACE", length, 1);
        }
        SHEAF_CLASS(Spring, .super = "Part", .finalize = finalize); SHEAF_FIELD(Spring, length);));
    Part *holder = add_part("Spring", "holder");
    holder->next = add_part("Spring", "held");
    set(holder->next, "length", sheaf_int(7));
    /* The migrate hook is given the old object with its references leading to the new structs. */
    install("Springs", SOURCE(
        typedef struct Spring { Part part; int coils; int length; } Spring;
        static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error) {
            ((Spring *)self)->coils = 30;
            return true;
        }
        SHEAF_CLASS(Spring, .super = "Part", .version = 2, .migrate = migrate);
        SHEAF_FIELD(Spring, coils); SHEAF_FIELD(Spring, length);));
    setenv("TRACE", "", 1);
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_trace("7");
    assert_true(number(part_at(0)->next, "coils") == 30);
}

/* The first search builds the index of ids, here while the object has two slots. */
TEST(an_init_hook_may_search_by_id_during_a_migration)
{
    install("Seekers", SOURCE(
        typedef struct Seeker { Part part; } Seeker;
        static bool init(void *self, sheaf_error **error) {
            if (!sheaf_doc_find(sheaf_doc_of(self), 1))
                return sheaf_fail(error, "there is no engine");
            return !*getenv("REFUSE") || sheaf_fail(error, "not today");
        }
        SHEAF_CLASS(Seeker, .init = init);));
    setenv("REFUSE", "", 1);
    assert_ok(engine()->extra = sheaf_new(doc, "Seeker", &error));
    assert_ok(sheaf_doc_save(doc, "engine.doc", SHEAF_SAVE_TEXT, &error)); /* a text is always migrated */
    for (int refuses = 0; refuses <= 1; refuses++) {
        setenv("REFUSE", refuses ? "init" : "", 1);
        sheaf_doc *opened = sheaf_doc_open(runtime, "engine.doc", "Engine", SHEAF_OPEN_PARTIAL, &error);
        assert_ok(opened);
        Engine *root = sheaf_doc_root(opened);
        assert_int_equal(sheaf_is_placeholder(root->extra), refuses);
        assert_ptr_equal(sheaf_doc_find(opened, 2), root->extra);
        root->extra = NULL;
        assert_ok(sheaf_doc_collect(opened, &error));
        assert_null(sheaf_doc_find(opened, 2));
        sheaf_doc_close(opened);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(each_step_runs_its_hooks_in_order),
        WORKSHOP_TEST(a_refusing_init_makes_no_object),
        WORKSHOP_TEST(a_refusal_on_opening_is_reported_or_leaves_a_placeholder),
        WORKSHOP_TEST(a_rescue_saves_past_a_refusal_and_says_so),
        WORKSHOP_TEST(a_failed_refresh_leaves_the_old_objects_running),
        WORKSHOP_TEST(what_will_save_makes_is_saved_too_and_hooks_cannot_collect),
        WORKSHOP_TEST(a_tool_is_never_saved),
        WORKSHOP_TEST(an_old_finalizer_finds_old_structs_behind_its_references),
        WORKSHOP_TEST(an_init_hook_may_search_by_id_during_a_migration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
