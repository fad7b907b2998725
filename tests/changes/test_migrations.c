/* Every migration runs once, on the values that it was written for, with the same result everywhere. */
#include "tests/object/workshop.h"

static const char *hook(const char *name, const char *body)
{
    return format("__attribute__((unused)) static bool %s(void *self, const void *old, unsigned version, "
                  "sheaf_error **error) { (void)self, (void)old, (void)version, (void)error; %s return true; }",
                  name, body);
}

static void open_and_save(void)
{
    assert_ok(reopen(0));
    save();
}

static void install_flat_clip(const char *version)
{
    install_release("Clips", version, SOURCE(
        typedef struct Clip { Part part; double time; } Clip;
        SHEAF_CLASS(Clip, .super = "Part"); SHEAF_FIELD(Clip, time);));
}

/* `time` has moved into an ancestor, whose version 2 has it in seconds. */
static void install_timed_clip(const char *version, const char *timed_options, const char *clip_options)
{
    install_release("Clips", version, format(SOURCE(
        typedef struct Timed { Part part; double time; } Timed; typedef struct Clip { Timed timed; } Clip; %s %s
        SHEAF_CLASS(Timed, .super = "Part", %s); SHEAF_FIELD(Timed, time); SHEAF_CLASS(Clip, .super = "Timed", %s);),
        hook("to_seconds", "((Timed *)self)->time /= 1000;"), hook("add_lead", "((Timed *)self)->time += 100;"),
        timed_options, clip_options));
}

#define IN_SECONDS ".version = 2, .migrate = to_seconds"

static void save_clip(void)
{
    set(add_part("Clip", "clip"), "time", sheaf_int(500));
    save();
}

TEST(a_skipped_release_does_not_skip_a_new_ancestor_s_migration)
{
    install_flat_clip("1.0.0");
    save_clip();
    install_timed_clip("2.0.0", IN_SECONDS, "");
    open_and_save();
    open_and_save();
    assert_true(number(part_at(0), "time") == 0.5);
    install_flat_clip("1.0.0");
    assert_false(reopen(0));
    assert_int_equal(status_of(sheaf_error_report(error), "Clip"), SHEAF_STATUS_TOO_OLD);
    assert_fails(false, SHEAF_ERROR_UNRESOLVED, "version 2 of Timed");
}

TEST(an_ancestor_that_joined_late_has_no_earlier_migration_to_run)
{
    install_flat_clip("1.0.0");
    save_clip();
    install_timed_clip("2.0.0", IN_SECONDS, ".joined = \"Timed@2\"");
    open_and_save();
    assert_true(number(part_at(0), "time") == 500);
}

TEST(a_carried_value_keeps_its_version)
{
    install_timed_clip("2.0.0", "", "");
    save_clip();
    for (int i = 0; i < 2; i++) {
        install_release("Clips", i ? "2.0.0" : "1.0.0",
                        "typedef struct Clip { Part part; } Clip; SHEAF_CLASS(Clip, .super = \"Part\");");
        open_and_save();
    }
    install_timed_clip("3.0.0", IN_SECONDS, "");
    open_and_save();
    assert_true(number(part_at(0), "time") == 0.5);
}

TEST(two_hooks_that_change_a_moved_value_have_no_known_order)
{
    install_flat_clip("1.0.0");
    save_clip();
    install_timed_clip("3.0.0", IN_SECONDS, ".version = 2, .migrate = add_lead");
    assert_false(reopen(0));
    assert_int_equal(status_of(sheaf_error_report(error), "Clip"), SHEAF_STATUS_INCOMPATIBLE);
    assert_fails(false, SHEAF_ERROR_UNRESOLVED, "a release that lies between");
}

TEST(a_hook_names_the_version_of_the_ancestor_that_it_reads)
{
    install_timed_clip("2.0.0", IN_SECONDS, "");
    save_clip();
    install_timed_clip("3.0.0", IN_SECONDS, ".version = 2, .migrate = add_lead, .reads = \"Timed@1\"");
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "reads Timed@1, and the document has version 2 of Timed");
    install_timed_clip("3.0.0", IN_SECONDS, ".version = 2, .migrate = add_lead, .reads = \"Timed@1 Timed@2\"");
    open_and_save();
    assert_true(number(part_at(0), "time") == 600);
}

#define CHAIN "typedef struct Link { Part part; SHEAF_ARRAY(void *) notes; } Link; SHEAF_REFS(Link, notes, void);"

static void install_migrating_chain(const char *declarations, const char *migrate)
{
    install("Chain", format(CHAIN "%s %s SHEAF_CLASS(Link, .super = \"Part\", .version = 2, .migrate = migrate);",
                            declarations, hook("migrate", migrate)));
}

/* Two links that refer to each other, with masses 2 and 3, made in either order. */
static void save_chain(bool is_reversed, unsigned form)
{
    install("Chain", CHAIN "SHEAF_CLASS(Link, .super = \"Part\");");
    Part *links[] = {add_part("Link", "a"), add_part("Link", "b")};
    for (int i = 0; i < 2; i++) {
        links[i]->mass = 2 + (i != is_reversed);
        links[i]->next = links[!i];
    }
    assert_ok(sheaf_doc_save(doc, "engine.doc", form, &error));
}

static void assert_sees_unmigrated_neighbours(bool is_reversed, unsigned form)
{
    save_chain(is_reversed, form);
    install_migrating_chain("", SOURCE(
        Part *part = self;
        double stored;
        if (!sheaf_get_double(sheaf_old_object(part->next), "mass", &stored, error) || stored != part->next->mass)
            return false;
        part->mass = 10 * part->mass + part->next->mass;));
    assert_ok(reopen(0));
    assert_true(part_at(is_reversed)->mass == 23 && part_at(!is_reversed)->mass == 32);
    assert_null(sheaf_old_object(part_at(0)));
}

TEST(hooks_see_their_neighbours_unmigrated)
{
    assert_sees_unmigrated_neighbours(false, SHEAF_SAVE_ZIP);
}

TEST(whichever_was_made_first)
{
    assert_sees_unmigrated_neighbours(true, SHEAF_SAVE_TEXT);
}

TEST(what_hooks_append_to_each_other_is_all_there)
{
    save_chain(false, SHEAF_SAVE_ZIP);
    install_migrating_chain("", SOURCE(
        Link *link = self;
        SHEAF_APPEND(sheaf_doc_of(self), link->notes, self);
        SHEAF_APPEND(sheaf_doc_of(self), ((Link *)link->part.next)->notes, self);));
    assert_ok(reopen(0));
    assert_true(count_of(part_at(0), "notes") == 2 && count_of(part_at(1), "notes") == 2);
}

TEST(a_value_that_two_objects_hooks_change_is_refused)
{
    save_chain(false, SHEAF_SAVE_ZIP);
    install_migrating_chain("", "((Part *)self)->mass *= 2; ((Part *)self)->next->mass += 1;");
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "would depend on their order");
}

TEST(what_a_hook_makes_is_opened_and_has_the_same_id_everywhere)
{
    save_chain(false, SHEAF_SAVE_ZIP);
    must_run("sheaf convert --to text engine.doc engine.xml");
    install_migrating_chain(SOURCE(
        typedef struct Note { Part part; } Note;
        static bool did_open(void *self, sheaf_error **error) { (void)error; ((Part *)self)->mass++; return true; }
        SHEAF_CLASS(Note, .super = "Part", .did_open = did_open);),
        SOURCE(((Part *)self)->next = sheaf_new(sheaf_doc_of(self), "Note", error);));
    assert_ok(reopen(0));
    assert_true(part_at(0)->next->mass == 1);
    uint64_t ids[] = {sheaf_id(part_at(0)->next), sheaf_id(part_at(1)->next)};
    must_run("mv engine.xml engine.doc");
    assert_ok(reopen(0));
    assert_true(sheaf_id(part_at(0)->next) == ids[0] && sheaf_id(part_at(1)->next) == ids[1] && ids[0] != ids[1]);
}

TEST(an_older_undo_state_shares_what_init_made)
{
    install_flat_clip("1.0.0");
    void *clip = add_part("Clip", "clip");
    sheaf_state *before = sheaf_state_capture(doc, &clip, 1, &error);
    install_release("Clips", "2.0.0", SOURCE(
        typedef struct Clip { Part part; double time; Part *style; } Clip;
        static bool init(void *self, sheaf_error **error) {
            return (((Clip *)self)->style = sheaf_new(sheaf_doc_of(self), "Part", error)) != NULL;
        }
        SHEAF_CLASS(Clip, .super = "Part", .init = init); SHEAF_FIELD(Clip, time); SHEAF_REF(Clip, style, Part);));
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    void *style = reference(part_at(0), "style");
    assert_ok(sheaf_state_restore(before, &error));
    assert_ptr_equal(reference(part_at(0), "style"), style);
}

/* Only the lighter link writes to the other. */
static bool open_with_one_writer(bool is_reversed, const char *own, const char *foreign)
{
    save_chain(is_reversed, SHEAF_SAVE_ZIP);
    install_migrating_chain("", format("Link *link = self, *other = (Link *)link->part.next; (void)other; "
                                       "if (link->part.mass == 2) { %s } else { %s }",
                                       foreign, own));
    return reopen(0);
}

static void assert_append_follows_own_result(bool is_reversed)
{
    assert_ok(open_with_one_writer(is_reversed,
                                   "link->notes.count = 0; SHEAF_APPEND(sheaf_doc_of(self), link->notes, self);",
                                   "SHEAF_APPEND(sheaf_doc_of(self), other->notes, self);"));
    const Part *heavier = part_at(!is_reversed);
    assert_int_equal(count_of(heavier, "notes"), 2);
    assert_true(reference(heavier, "notes[0]") == heavier && reference(heavier, "notes[1]") == heavier->next);
}

TEST(an_append_before_the_list_s_own_hook_is_kept)
{
    assert_append_follows_own_result(false);
}

TEST(and_so_is_one_after_it)
{
    assert_append_follows_own_result(true);
}

TEST(a_write_before_the_value_s_own_hook_is_refused_too)
{
    assert_fails(open_with_one_writer(false, "link->part.mass *= 2;", "other->part.mass = 5;"), SHEAF_ERROR_UNRESOLVED,
                 "would depend on their order");
}

TEST(hooks_that_agree_on_a_value_are_not_refused)
{
    assert_ok(open_with_one_writer(false, "link->part.mass = 5;", "other->part.mass = 5;"));
    assert_true(part_at(1)->mass == 5);
}

TEST(a_hook_may_take_over_a_list_that_was_migrated_before_it)
{
    install("Chain", CHAIN "SHEAF_CLASS(Link, .super = \"Part\");");
    Part *helper = add_part("Link", "helper");
    assert_ok(sheaf_set_count(helper, "notes", 1, &error));
    add_part("Link", "taker")->next = helper;
    save();
    install_migrating_chain("", SOURCE(
        Link *link = self;
        if (link->part.next) link->notes = ((Link *)link->part.next)->notes; else link->notes.items[0] = self;));
    assert_ok(reopen(0));
    assert_null(reference(part_at(1), "notes[0]"));
}

TEST(one_object_s_refusal_does_not_change_the_ids_that_others_make)
{
    save_chain(false, SHEAF_SAVE_ZIP);
    const char *make = SOURCE(((Part *)self)->next = sheaf_new(sheaf_doc_of(self), "Part", error););
    install_migrating_chain("", make);
    assert_ok(reopen(0));
    uint64_t id = sheaf_id(part_at(0)->next);
    install_migrating_chain("", format("if (((Part *)self)->mass == 3) return false; %s", make));
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    assert_true(sheaf_is_placeholder(part_at(1)) && sheaf_id(part_at(0)->next) == id);
}

static void install_reader(const char *read_class)
{
    install_release("Clips", "3.0.0", format(SOURCE(
        typedef struct Dated { Part part; double time; } Dated; %s
        SHEAF_CLASS(Dated, .super = "Part", .was = "Timed", .version = 2); SHEAF_FIELD(Dated, time);
        typedef struct Clip { Dated dated; } Clip;
        SHEAF_CLASS(Clip, .super = "%s", .version = 2, .migrate = migrate, .reads = "Dated@2");),
        hook("migrate", ""), read_class));
}

TEST(a_class_that_is_read_is_known_under_its_earlier_name)
{
    install_timed_clip("2.0.0", "", "");
    add_part("Timed", "neighbour");
    save_clip();
    install_reader("Dated");
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "the document has version 1 of Timed");
    install_reader("Part");
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "the document has version 1 of Timed");
}

/* Its hook reads Dated@2, which is what a later release of Clips calls Timed. */
static void install_takes(const char *declarations, const char *super, bool migrates)
{
    install_release("Takes", migrates ? "2.0.0" : "1.0.0", format(SOURCE(
        typedef struct Clip { Part part; double time; } Clip; SHEAF_SHARED(Clip, .from = "example.org/Clips");
        typedef struct Take { Clip clip; } Take; %s %s SHEAF_CLASS(Take, .super = "%s", %s);),
        declarations, hook("migrate", ""), super,
        migrates ? ".version = 2, .migrate = migrate, .reads = \"Dated@2\"" : ""));
}

#define SHARED_CLASS(name) "typedef Clip " name "; SHEAF_SHARED(" name ", .from = \"example.org/Clips\");"

static void save_take(const char *super)
{
    install_timed_clip("2.0.0", "", "");
    install_takes("", super, false);
    add_part("Take", "take");
    add_part("Timed", "neighbour");
    save();
}

TEST(an_ancestor_that_is_read_under_a_name_that_it_is_yet_to_get_is_not_passed_over)
{
    save_take("Clip");
    install_takes("", "Clip", true);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "may be a later name of Timed, and the document has version 1");
}

TEST(nor_is_another_object_s_class)
{
    save_take("Part");
    install_takes(SHARED_CLASS("Dated"), "Part", true);
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED, "may be a later name of Timed");
    install_timed_clip("2.1.0", IN_SECONDS, "");
    install_takes("", "Part", false);
    open_and_save();
    install_takes(SHARED_CLASS("Dated"), "Part", true);
    assert_ok(reopen(0));
}

TEST(a_hook_may_read_an_absent_class_where_its_module_names_its_ancestors)
{
    save_take("Clip");
    install_takes(SHARED_CLASS("Timed"), "Clip", true);
    assert_ok(reopen(0));
}

static void install_narrow_clip(const char *migrate)
{
    install_release("Clips", "2.0.0", format(SOURCE(
        typedef struct Clip { Part part; int8_t time; } Clip; %s
        SHEAF_CLASS(Clip, .super = "Part", .version = 2, .migrate = migrate); SHEAF_FIELD(Clip, time);),
        hook("migrate", migrate)));
}

TEST(a_value_that_does_not_fit_is_not_lost_to_a_hook_for_another_field)
{
    install_flat_clip("1.0.0");
    save_clip();
    install_narrow_clip("((Part *)self)->mass *= 2;");
    assert_false(reopen(0));
    assert_int_equal(status_of(sheaf_error_report(error), "Clip"), SHEAF_STATUS_INCOMPATIBLE);
    assert_fails(false, SHEAF_ERROR_UNRESOLVED, "does not fit the installed class's int8");

    install_narrow_clip("((Clip *)self)->time = 127;");
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "time") == 127);
    install_narrow_clip("double time; return sheaf_get_double(old, \"time\", &time, error);");
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "time") == 0);
}

TEST(the_class_that_stored_a_value_converts_it_after_it_has_moved)
{
    install_flat_clip("1.0.0");
    save_clip();
    must_run("cp modules/Clips.so first.so");
    install_release("Clips", "3.0.0", format(SOURCE(
        typedef struct Timed { Part part; const char *time; } Timed; typedef struct Clip { Timed timed; } Clip; %s
        SHEAF_CLASS(Timed, .super = "Part"); SHEAF_FIELD(Timed, time);
        SHEAF_CLASS(Clip, .super = "Timed", .version = 2, .migrate = migrate);),
        hook("migrate", "((Timed *)self)->time = \"late\";")));
    assert_ok(reopen(0));
    assert_string_equal(string(part_at(0), "time"), "late");
    must_run("sheaf compat first.so modules/Clips.so | tee said && grep -q caution said && ! grep 'breaks:' said");
}

/* Both links, with masses 2 and 3, refer to one part that has no hook. That refers to another. */
static bool open_with_two_writers(const char *migrate, unsigned flags)
{
    install("Chain", CHAIN "SHEAF_CLASS(Link, .super = \"Part\");");
    Part *links[] = {add_part("Link", "a"), add_part("Link", "b")}, *shared = add_part("Part", "shared");
    shared->next = add_part("Part", "far");
    for (int i = 0; i < 2; i++) {
        links[i]->mass = 2 + i;
        links[i]->next = shared;
    }
    save();
    install_migrating_chain("", format("Part *part = self; %s", migrate));
    return reopen(flags);
}

TEST(hooks_add_up_what_they_write_to_a_third_object)
{
    assert_ok(open_with_two_writers("part->next->mass += part->mass;", 0));
    assert_true(part_at(2)->mass == part_at(3)->mass + 5);
}

TEST(two_hooks_may_write_the_same_value_or_different_fields)
{
    assert_ok(open_with_two_writers("part->next->mass = 7; if (part->mass == 3) part->next->next = NULL;", 0));
    assert_true(part_at(2)->mass == 7 && !part_at(2)->next);
}

TEST(a_bare_name_in_old_is_the_hook_s_own_field)
{
    static const char classes[] = SOURCE(
        typedef struct Timed { Part part; double time; } Timed; typedef struct Clip { Timed timed; double time; } Clip; %s
        SHEAF_CLASS(Timed, .super = "Part", %s); SHEAF_FIELD(Timed, time);
        SHEAF_CLASS(Clip, .super = "Timed"); SHEAF_FIELD(Clip, time););
    const char *from_old = hook("from_old", "return sheaf_get_double(old, \"time\", &((Timed *)self)->time, error);");
    install_release("Clips", "1.0.0", format(classes, from_old, ""));
    set(add_part("Clip", "clip"), "Timed::time", sheaf_int(4));
    set(part_at(0), "Clip::time", sheaf_int(9));
    save();
    must_run("sheaf convert --to text engine.doc engine.xml && ! grep unset engine.xml");
    install_release("Clips", "2.0.0", format(classes, from_old, ".version = 2, .migrate = from_old"));
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "Timed::time") == 4);
}

static void assert_compat_says(const char *words)
{
    must_run("sheaf compat first.so second.so modules/Clips.so | tee said; grep 'breaks:' said | grep -q '%s'", words);
}

TEST(compat_says_that_losing_a_hook_breaks_documents)
{
    install_timed_clip("1.0.0", "", "");
    must_run("cp modules/Clips.so first.so");
    install_timed_clip("2.0.0", IN_SECONDS, "");
    must_run("cp modules/Clips.so second.so");
    install_timed_clip("3.0.0", IN_SECONDS, "");
    must_run("sheaf compat first.so second.so modules/Clips.so");
    install_timed_clip("3.0.0", ".version = 2", "");
    assert_compat_says("Timed has lost its migrate hook");
    install_flat_clip("3.0.0");
    assert_compat_says("Clip loses the migrate hook of Timed");
}

TEST(an_older_release_does_not_migrate_again_for_an_ancestor_that_is_gone)
{
    install_flat_clip("3.0.0");
    save_clip();
    install_timed_clip("2.0.0", IN_SECONDS, "");
    open_and_save();
    assert_true(number(part_at(0), "time") == 500);
}

TEST(what_comes_down_to_an_ancestor_that_joined_late_has_all_its_migrations)
{
    install_release("Clips", "1.0.0", SOURCE(
        typedef struct Base { Part part; double time; } Base; typedef struct Clip { Base base; } Clip;
        SHEAF_CLASS(Base, .super = "Part"); SHEAF_FIELD(Base, time); SHEAF_CLASS(Clip, .super = "Base");));
    save_clip();
    install_release("Clips", "3.0.0", format(SOURCE(
        typedef struct Base { Part part; } Base; typedef struct Timed { Base base; double time; } Timed;
        typedef struct Clip { Timed timed; } Clip; %s SHEAF_CLASS(Base, .super = "Part");
        SHEAF_CLASS(Timed, .super = "Base", %s); SHEAF_FIELD(Timed, time);
        SHEAF_CLASS(Clip, .super = "Timed", .joined = "Timed@2");),
        hook("to_seconds", "((Timed *)self)->time /= 1000;"), IN_SECONDS));
    assert_ok(reopen(0));
    assert_true(number(part_at(0), "time") == 0.5);
}

TEST(a_hook_does_not_change_what_stays_carried_under_its_old_version)
{
    install_flat_clip("1.0.0");
    save_clip();
    install_release(
        "Clips", "3.0.0",
        format(SOURCE(
        typedef struct Clip { Part part; } Clip; %s SHEAF_CLASS(Clip, .super = "Part", .version = 2, .migrate = migrate);),
                                                  hook("migrate",
                                                       "return sheaf_set(self, \"time\", sheaf_double(0.5), error);")));
    open_and_save();
    assert_true(number(part_at(0), "time") == 500);
}

static void install_named_clip(const char *version, const char *member)
{
    install_release("Clips", version, format(SOURCE(
        typedef struct Clip { Part part; %s; } Clip; SHEAF_CLASS(Clip, .super = "Part"); SHEAF_FIELD(Clip, title);), member));
}

/* Format 1 has `char title[8]` as these numbers. */
static void save_title(const char bytes[8])
{
    install_named_clip("1.0.0", "int8_t title[8]");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    for (int i = 0; i < 8; i++)
        set(part_at(0), format("title[%d]", i), sheaf_int((int8_t)bytes[i]));
    save();
}

static bool open_as_string(const char bytes[8])
{
    save_title(bytes);
    install_named_clip("2.0.0", "const char *title");
    return reopen(0);
}

TEST(bytes_become_a_string_where_they_are_a_text)
{
    install_named_clip("1.0.0", "int8_t title[8]");
    add_part("Clip", "clip");
    save();
    assert_ok(open_as_string("K\xC3\xB6ln\0\xB6"));
    assert_string_equal(string(part_at(0), "title"), "K\xC3\xB6ln");
    assert_ok(open_as_string("12345678"));
    assert_string_equal(string(part_at(0), "title"), "12345678");
    assert_fails(open_as_string("A\0\7\0\0\0\0"), SHEAF_ERROR_UNRESOLVED, "does not fit");
    assert_fails(open_as_string("1234567\xC3"), SHEAF_ERROR_UNRESOLVED, "does not fit");
}

TEST(the_advice_is_not_to_install_the_version_that_is_there)
{
    install_flat_clip("1.0.0");
    save_clip();
    install_release("Clips", "1.0.0", "typedef struct Reel { Part part; } Reel; SHEAF_CLASS(Reel, .super = \"Part\");");
    assert_fails(reopen(0), SHEAF_ERROR_UNRESOLVED,
                 "Install the build of Clips 1.0.0 that the document was saved with");
}

/* Each link's hook raises its own first port, and sets one of its neighbour's. */
static bool open_with_shared_ports(int port)
{
    static const char links[] = SOURCE(
        typedef struct Link { Part part; int ports[2]; } Link; SHEAF_FIELD(Link, ports); %s
        SHEAF_CLASS(Link, .super = "Part", %s););
    install("Chain", format(links, "", ""));
    Part *first = add_part("Link", "a");
    first->next = add_part("Link", "b");
    first->next->next = first;
    save();
    const char *body = format("Link *link = self; link->ports[0]++; ((Link *)link->part.next)->ports[%d] = 7;", port);
    install("Chain", format(links, hook("migrate", body), ".version = 2, .migrate = migrate"));
    return reopen(0);
}

TEST(two_hooks_may_change_different_cells_of_an_array)
{
    assert_ok(open_with_shared_ports(1));
    for (size_t i = 0; i < 2; i++)
        assert_true(number(part_at(i), "ports[0]") == 1 && number(part_at(i), "ports[1]") == 7);
}

TEST(two_hooks_may_not_change_one_cell_differently)
{
    assert_fails(open_with_shared_ports(0), SHEAF_ERROR_UNRESOLVED, "would depend on their order");
}

static bool migrate_to_string(const char *body)
{
    install_release("Clips", "2.0.0", format(SOURCE(
        typedef struct Clip { Part part; const char *title; } Clip; SHEAF_FIELD(Clip, title); %s
        SHEAF_CLASS(Clip, .super = "Part", .version = 2, .migrate = migrate);), hook("migrate", body)));
    return reopen(0);
}

TEST(bytes_that_may_be_a_text_are_not_lost_to_a_hook_for_another_field)
{
    install_named_clip("1.0.0", "int8_t title[8]");
    add_part("Clip", "clip");
    save();
    save_title("K\xF6ln\0\0\0");
    assert_fails(migrate_to_string(""), SHEAF_ERROR_UNRESOLVED, "does not fit");
    assert_ok(migrate_to_string("int64_t first; return sheaf_get_int(old, \"title[0]\", &first, error);"));
    save_title("Bob\0\1\2\3");
    assert_fails(migrate_to_string(""), SHEAF_ERROR_UNRESOLVED, "does not fit");
    save_title("\1\2\3\0\0\0\0");
    assert_ok(migrate_to_string(""));
    assert_null(string(part_at(0), "title"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_skipped_release_does_not_skip_a_new_ancestor_s_migration),
        WORKSHOP_TEST(an_ancestor_that_joined_late_has_no_earlier_migration_to_run),
        WORKSHOP_TEST(a_carried_value_keeps_its_version),
        WORKSHOP_TEST(two_hooks_that_change_a_moved_value_have_no_known_order),
        WORKSHOP_TEST(a_hook_names_the_version_of_the_ancestor_that_it_reads),
        WORKSHOP_TEST(hooks_see_their_neighbours_unmigrated),
        WORKSHOP_TEST(whichever_was_made_first),
        WORKSHOP_TEST(what_hooks_append_to_each_other_is_all_there),
        WORKSHOP_TEST(a_value_that_two_objects_hooks_change_is_refused),
        WORKSHOP_TEST(what_a_hook_makes_is_opened_and_has_the_same_id_everywhere),
        WORKSHOP_TEST(an_older_undo_state_shares_what_init_made),
        WORKSHOP_TEST(an_append_before_the_list_s_own_hook_is_kept),
        WORKSHOP_TEST(and_so_is_one_after_it),
        WORKSHOP_TEST(a_write_before_the_value_s_own_hook_is_refused_too),
        WORKSHOP_TEST(hooks_that_agree_on_a_value_are_not_refused),
        WORKSHOP_TEST(a_hook_may_take_over_a_list_that_was_migrated_before_it),
        WORKSHOP_TEST(one_object_s_refusal_does_not_change_the_ids_that_others_make),
        WORKSHOP_TEST(a_class_that_is_read_is_known_under_its_earlier_name),
        WORKSHOP_TEST(a_value_that_does_not_fit_is_not_lost_to_a_hook_for_another_field),
        WORKSHOP_TEST(the_class_that_stored_a_value_converts_it_after_it_has_moved),
        WORKSHOP_TEST(hooks_add_up_what_they_write_to_a_third_object),
        WORKSHOP_TEST(two_hooks_may_write_the_same_value_or_different_fields),
        WORKSHOP_TEST(a_bare_name_in_old_is_the_hook_s_own_field),
        WORKSHOP_TEST(compat_says_that_losing_a_hook_breaks_documents),
        WORKSHOP_TEST(an_older_release_does_not_migrate_again_for_an_ancestor_that_is_gone),
        WORKSHOP_TEST(what_comes_down_to_an_ancestor_that_joined_late_has_all_its_migrations),
        WORKSHOP_TEST(a_hook_does_not_change_what_stays_carried_under_its_old_version),
        WORKSHOP_TEST(bytes_become_a_string_where_they_are_a_text),
        WORKSHOP_TEST(the_advice_is_not_to_install_the_version_that_is_there),
        WORKSHOP_TEST(two_hooks_may_change_different_cells_of_an_array),
        WORKSHOP_TEST(two_hooks_may_not_change_one_cell_differently),
        WORKSHOP_TEST(bytes_that_may_be_a_text_are_not_lost_to_a_hook_for_another_field),
        WORKSHOP_TEST(an_ancestor_that_is_read_under_a_name_that_it_is_yet_to_get_is_not_passed_over),
        WORKSHOP_TEST(nor_is_another_object_s_class),
        WORKSHOP_TEST(a_hook_may_read_an_absent_class_where_its_module_names_its_ancestors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
