#include "tests/law/journey.h"

#include "tests/history/crash.h"
#include "tests/law/edits.h"

#include <stdlib.h>
#include <string.h>

SHEAF_MODULE(Traveller, .version = "1.0.0", .vendor = "example.com");
SHEAF_CLASS(Token);
SHEAF_FIELD(Token, mark);
SHEAF_CLASS(Scene);
SHEAF_REFS(Scene, subjects, void);
SHEAF_REFS(Scene, anchors, void);

enum {
    MOST_STOPS = 5,
    FIRST_SERIAL = 100,
    JOURNALED_EVERY = 8,  /* journeys */
    EDITED_AT_BIRTH = 85, /* percent */
    EDITED_ON_THE_WAY = 25
};

/* A third of the machines have all their modules in step. */
static test_machine random_machine(test_journey *journey, bool may_lack)
{
    test_machine machine;
    int common = one_in(&journey->seed, 3) ? below(&journey->seed, RELEASES) : NONE;
    EACH_INDEX (product, PRODUCTS) {
        machine.releases[product] = common == NONE ? below(&journey->seed, RELEASES) : common;
        if (may_lack && one_in(&journey->seed, 7))
            machine.releases[product] = NONE;
    }
    return machine;
}

static void start_machine(test_journey *journey, const test_machine *machine)
{
    sheaf_error *error = NULL;
    sheaf_doc_close(journey->doc);
    sheaf_runtime_unref(journey->runtime);
    journey->doc = NULL;
    journey->journaled = NULL;
    journey->machine = *machine;
    machine_install(journey->modules, machine);
    journey->runtime =
        sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .journal_folder = TEST_JOURNALS}, &error);
    JOURNEY_MUST(journey, journey->runtime && sheaf_runtime_add_path(journey->runtime, MODULE_FOLDER, &error));
}

static void add_subject(test_journey *journey, int cls)
{
    sheaf_error *error = NULL;
    short_text name =
        class_name(cls, class_in(journey->history, journey->machine.releases[product_of(cls)], cls)->renames);
    void *object = sheaf_new(journey->doc, name.text, &error);
    JOURNEY_MUST(journey, object && SHEAF_APPEND(journey->doc, scene_of(journey)->subjects, object));
    int index = journey->model.subject_count++;
    journey->model.subjects[index].cls = cls;
    memcpy(journey->model.subjects[index].born, journey->machine.releases, sizeof journey->machine.releases);
    object_view view = view_of(journey, index);
    oracle_birth(&view);
}

static void make_document(test_journey *journey)
{
    sheaf_error *error = NULL;
    test_machine machine = random_machine(journey, false);
    journey_note(journey, "made on%s", machine_describe(&machine).text);
    start_machine(journey, &machine);
    JOURNEY_MUST(journey, journey->doc = sheaf_doc_new(journey->runtime, &error));
    sheaf_doc_set_root(journey->doc, sheaf_new(journey->doc, "Scene", &error));
    JOURNEY_MUST(journey, scene_of(journey));
    EACH_INDEX (anchor, ANCHORS)
        assert_true(SHEAF_APPEND(journey->doc, scene_of(journey)->anchors, token_new(journey, anchor + 1)));
    for (int cls = CLASSES - 1; cls >= 0 && journey->model.subject_count < SUBJECTS; cls--)
        if (machine_has_class(journey->history, &machine, cls) && (cls == ROOT_CLASS || !one_in(&journey->seed, 3)))
            add_subject(journey, cls);
    edit_document(journey, EDITED_AT_BIRTH);
}

/* Opening without SHEAF_OPEN_PARTIAL fails exactly where opening with it gives a placeholder. */
static void open_document(test_journey *journey, const char *path)
{
    sheaf_error *error = NULL;
    bool is_strict = one_in(&journey->seed, 2);
    if (is_strict)
        journey->doc = sheaf_doc_open(journey->runtime, path, "Scene", 0, &error);
    JOURNEY_MUST(journey, !error || sheaf_error_code(error) == SHEAF_ERROR_UNRESOLVED);
    bool was_refused = error != NULL;
    sheaf_error_free(error);
    error = NULL;
    if (!journey->doc)
        JOURNEY_MUST(journey,
                     journey->doc = sheaf_doc_open(journey->runtime, path, "Scene", SHEAF_OPEN_PARTIAL, &error));
    bool has_placeholder = check_opened_boxes(journey);
    EACH_INDEX (index, journey->model.subject_count)
        has_placeholder |= sheaf_is_placeholder(scene_of(journey)->subjects.items[index]);
    if (is_strict && was_refused != has_placeholder)
        journey_fail(journey, "opening %s, and there is %s placeholder", was_refused ? "failed" : "succeeded",
                     was_refused ? "no" : "a");
}

static void go_by_file(test_journey *journey, const test_machine *machine)
{
    static const struct {
        const char *path;
        unsigned flags;
        tally_kind event;
    } forms[] = {{"zip", SHEAF_SAVE_ZIP, EVENT_ZIP},
                 {"text", SHEAF_SAVE_TEXT, EVENT_TEXT},
                 {"folder", SHEAF_SAVE_FOLDER, EVENT_FOLDER},
                 {"text-folder", SHEAF_SAVE_FOLDER | SHEAF_SAVE_TEXT, EVENT_TEXT_FOLDER}};
    sheaf_error *error = NULL;
    int form = below(&journey->seed, sizeof forms / sizeof *forms);
    journey_note(journey, "saved as a %s, and opened on%s", forms[form].path, machine_describe(machine).text);
    unsigned flags = forms[form].flags | SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_OVERWRITE;
    JOURNEY_MUST(journey, sheaf_doc_save(journey->doc, forms[form].path, flags, &error));
    start_machine(journey, machine);
    open_document(journey, forms[form].path);
    tally(forms[form].event);
    oracle_arrive(journey);
    if (journey->number % JOURNALED_EVERY == 0) {
        JOURNEY_MUST(journey, sheaf_history_new(journey->doc, NULL, &error));
        journey->journaled = forms[form].path;
    }
}

static void go_by_clipboard(test_journey *journey, const test_machine *machine)
{
    sheaf_error *error = NULL;
    journey_note(journey, "copied, and pasted on%s", machine_describe(machine).text);
    void *root = scene_of(journey);
    size_t size;
    void *bytes = sheaf_copy_to_memory(&(sheaf_selection){&root, 1, .outside = SHEAF_OUTSIDE_FOLLOW}, &size, &error);
    JOURNEY_MUST(journey, bytes);
    start_machine(journey, machine);
    JOURNEY_MUST(journey, journey->doc = sheaf_doc_new(journey->runtime, &error));
    sheaf_copies *copies = sheaf_paste(journey->doc, bytes, size, &error);
    JOURNEY_MUST(journey, copies);
    sheaf_doc_set_root(journey->doc, sheaf_copies_object(copies, 0));
    sheaf_copies_free(copies);
    sheaf_free(bytes);
    tally(EVENT_PASTE);
    oracle_arrive(journey);
}

static void install_and_rescan(test_journey *journey, const test_machine *machine)
{
    sheaf_error *error = NULL;
    machine_install(journey->modules, machine);
    JOURNEY_MUST(journey, sheaf_runtime_rescan(journey->runtime, NULL, &error));
}

static bool may_refuse_any(const test_journey *journey, const document_model *model, const test_machine *machine)
{
    EACH_INDEX (index, model->subject_count)
        if (may_refuse(journey, &model->subjects[index], machine, SHEAF_STATUS_INCOMPATIBLE))
            return true;
    return false;
}

static bool has_edit_beside_twin(const document_model *model)
{
    EACH_INDEX (index, model->subject_count)
        EACH_INDEX (field, FIELDS)
            if (model->subjects[index].fields[field].is_edited_beside_twin)
                return true;
    return false;
}

/* `undone` is the model of the undo state, which has to follow too. */
static bool refresh(test_journey *journey, const test_machine *machine, const document_model *undone)
{
    sheaf_error *error = NULL;
    journey_note(journey, "refreshed on%s", machine_describe(machine).text);
    install_and_rescan(journey, machine);
    if (sheaf_doc_refresh(journey->doc, NULL, NULL, &error)) {
        journey->machine = *machine;
        tally(EVENT_REFRESH);
        return true;
    }
    journey_note(journey, "  which is refused: %s", sheaf_error_message(error));
    bool is_allowed = may_refuse_any(journey, &journey->model, machine) || may_refuse_any(journey, undone, machine);
    if (strstr(sheaf_error_message(error), "differs between undo states")) {
        is_allowed = has_edit_beside_twin(&journey->model);
        tally(RARE_UNDO_UNDECIDED);
    }
    if (strstr(sheaf_error_message(error), BOX_CLASS) && has_box_that_cannot_follow(journey, machine)) {
        is_allowed = true;
        tally(EVENT_BOX_LIVE);
    }
    if (sheaf_error_code(error) != SHEAF_ERROR_UNRESOLVED || !is_allowed)
        journey_fail(journey, "nothing allows that the refresh is refused");
    sheaf_error_free(error);
    install_and_rescan(journey, &journey->machine);
    tally(EVENT_REFRESH_REFUSED);
    return false;
}

/* An undo state is taken, and more edits made, before the modules change. */
static bool go_by_refresh(test_journey *journey, const test_machine *machine)
{
    static document_model undone;
    sheaf_error *error = NULL;
    Scene *scene = scene_of(journey);
    journey_note(journey, "an undo state is taken");
    sheaf_state *state = sheaf_state_capture(journey->doc, scene->subjects.items, scene->subjects.count, &error);
    JOURNEY_MUST(journey, state);
    EACH_INDEX (index, journey->model.subject_count)
        EACH_INDEX (field, FIELDS)
            journey->model.subjects[index].fields[field].is_edited_beside_twin = false;
    undone = journey->model;
    edit_document(journey, EDITED_ON_THE_WAY);

    bool has_moved = refresh(journey, machine, &undone);
    if (has_moved)
        oracle_arrive(journey);
    if (has_moved && one_in(&journey->seed, 2)) {
        journey_note(journey, "the undo state is restored");
        JOURNEY_MUST(journey, sheaf_state_restore(state, &error));
        oracle_undo(journey, &undone);
        tally(EVENT_UNDO);
    }
    sheaf_state_free(state);
    return has_moved;
}

/* A refresh mostly follows an upgrade. */
static test_machine machine_for_refresh(test_journey *journey)
{
    test_machine machine = random_machine(journey, false);
    EACH_INDEX (product, PRODUCTS)
        if (machine.releases[product] < journey->machine.releases[product] && !one_in(&journey->seed, 4))
            machine.releases[product] = journey->machine.releases[product];
    return machine;
}

static void go_on(test_journey *journey)
{
    static const test_machine newest = {{NEWEST, NEWEST, NEWEST}};
    int way = below(&journey->seed, 6);
    if (way == 0) {
        test_machine machine = journey->is_at_end ? newest : machine_for_refresh(journey);
        if (go_by_refresh(journey, &machine))
            return;
    }
    test_machine machine = journey->is_at_end ? newest : random_machine(journey, true);
    if (way == 1)
        go_by_clipboard(journey, &machine);
    else
        go_by_file(journey, &machine);
}

void journey_run(const built_modules *modules, int number)
{
    test_journey *journey = calloc(1, sizeof *journey);
    assert_non_null(journey);
    journey->modules = modules;
    journey->history = modules->history;
    journey->number = number;
    journey->seed = modules->history->seed << 32 | (unsigned)number;
    journey->serial = FIRST_SERIAL;
    journey->newest_box_release = NONE;
    journey->log = open_memstream(&journey->log_text, &journey->log_size);
    assert_non_null(journey->log);

    make_document(journey);
    int stops = below(&journey->seed, MOST_STOPS + 1);
    EACH_INDEX (stop, stops) {
        go_on(journey);
        edit_document(journey, one_in(&journey->seed, 3) ? 0 : EDITED_ON_THE_WAY);
    }
    journey->is_at_end = true;
    go_on(journey);
    tally(EVENT_JOURNEY);

    sheaf_doc_close(journey->doc);
    sheaf_runtime_unref(journey->runtime);
    fclose(journey->log);
    free(journey->log_text);
    free(journey);
}
