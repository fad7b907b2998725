/* When an object may be refused, and whether `sheaf compat` foretold it. */
#include "tests/law/oracle/oracle.h"

#include "tests/law/modules/source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static int installed(const test_machine *machine, int cls)
{
    return machine->releases[product_of(cls)];
}

static int version_seen(const module_history *history, const subject_model *subject, int cls)
{
    return subject->newest_seen[cls] == NONE ? 1 : class_in(history, subject->newest_seen[cls], cls)->version;
}

bool has_later_module_name(const module_history *history, const subject_model *subject, int cls, int release)
{
    int seen = subject->newest_seen[cls];
    return seen > release &&
           strcmp(module_of(&history->releases[seen], cls).text, module_of(&history->releases[release], cls).text) != 0;
}

static bool reads_another_version(const module_history *history, const subject_model *subject, int cls, int release)
{
    int lowest = lowest_version_read(history, release, cls), stored = version_seen(history, subject, ROOT_CLASS);
    return lowest && version_seen(history, subject, cls) < class_in(history, release, cls)->version &&
           (stored < lowest || stored > class_in(history, release, ROOT_CLASS)->version);
}

static bool was_ever_in_raised_class(const module_history *history, int field)
{
    EACH_INDEX (release, RELEASES) {
        int owner = field_in(history, release, field)->owner;
        if (owner != NONE && class_in(history, NEWEST, owner)->version > 1)
            return true;
    }
    return false;
}

static bool is_migrated_by_two(const module_history *history, int field)
{
    unsigned classes = 0;
    EACH_INDEX (release, RELEASES)
        if (field_in(history, release, field)->step.version)
            classes |= 1U << field_in(history, release, field)->step.by;
    return __builtin_popcount(classes) > 1;
}

static bool loses_its_hook(const module_history *history, int cls, int field)
{
    EACH_INDEX (release, history->facts[field].moves > 0 ? RELEASES : 0) {
        const migration *step = &field_in(history, release, field)->step;
        if (step->version && step->by != cls && was_ever_in_ancestry(history, step->by, cls) &&
            !is_ancestor(&history->releases[NEWEST], step->by, cls))
            return true;
    }
    return false;
}

/* A value that moved, or that a later release only carried, may have missed its class's migrations. One that existed
 * twice may be either of two. Any other has only to fit. */
static bool may_refuse_field(const test_journey *journey, const expectation *expected, int field, int release)
{
    const module_history *history = journey->history;
    bool is_in_doubt = history->facts[field].moves > 0 && (expected->was_astray || !journey->is_at_end);
    is_in_doubt |= expected->was_astray && field_in(history, NEWEST, field)->owner == NONE;
    bool may_be_twin =
        expected->was_astray && (history->facts[field].moves > 0 || history->facts[field].namesake != NONE);
    bool may_be_ambiguous = (history->facts[field].moves > 1 || may_be_twin) && !journey->is_at_end;
    if (expected->has_rival_values || may_be_ambiguous || is_migrated_by_two(history, field) ||
        (is_in_doubt && was_ever_in_raised_class(history, field)))
        return true;
    EACH_INDEX (i, expected->answer_count)
        if (!value_fits(history, field, release, &expected->answers[i]))
            return true;
    return false;
}

bool may_refuse(const test_journey *journey, const subject_model *subject, const test_machine *machine,
                sheaf_status status)
{
    const module_history *history = journey->history;
    if (!machine_has_class(history, machine, subject->cls))
        return true;
    bool is_refusal = status == SHEAF_STATUS_TOO_OLD || status == SHEAF_STATUS_INCOMPATIBLE;
    for (int cls = subject->cls; cls != NONE; cls = class_in(history, installed(machine, cls), cls)->super) {
        int release = installed(machine, cls);
        if (has_later_module_name(history, subject, cls, release) && status != SHEAF_STATUS_FAILED)
            return true;
        if (!is_refusal)
            continue;
        if (version_seen(history, subject, cls) > class_in(history, release, cls)->version ||
            reads_another_version(history, subject, cls, release))
            return true;
        if (has_left_under_a_later_name(history, subject, cls, release) && class_in(history, release, cls)->version > 1)
            return true;
        EACH_INDEX (field, history->field_count)
            if (field_in(history, release, field)->owner == cls &&
                (may_refuse_field(journey, &subject->fields[field], field, release) ||
                 loses_its_hook(history, subject->cls, field)))
                return true;
    }
    return false;
}

static int class_named(const char *name)
{
    return name[0] == 'C' ? (int)strtol(name + 1, NULL, 10) : NONE;
}

/* The number in the next word such as "f12" or "f12_1", or NONE. */
static int next_field_named(const char **text)
{
    for (const char *at = *text; (at = strchr(at, 'f')); at++) {
        if (!isdigit((unsigned char)at[1]) || (at > *text && isalnum((unsigned char)at[-1])))
            continue;
        *text = at + 1;
        return (int)strtol(at + 1, NULL, 10);
    }
    return NONE;
}

/* What a finding has to say. */
typedef struct wanted_finding {
    unsigned classes;  /* its subject has a bit here */
    int field;         /* it names this, or a class that had it and has left; unless it is NONE */
    const char *words; /* it has these, and says that the release breaks something; or NULL */
    bool is_about_box; /* instead of all that, it cautions that the class of boxes is obsolete */
} wanted_finding;

static bool is_wanted(const module_history *history, const sheaf_finding *finding, wanted_finding wanted)
{
    if (wanted.is_about_box)
        return finding->kind != SHEAF_FINDING_BREAKS && strstr(finding->message, BOX_CLASS " is obsolete");
    int subject = class_named(finding->subject);
    if (subject == NONE || !(wanted.classes >> subject & 1))
        return false;
    if (wanted.words)
        return finding->kind == SHEAF_FINDING_BREAKS && strstr(finding->message, wanted.words);
    const char *rest = finding->message, *left = strstr(rest, "no longer a subclass of C");
    if (left && wanted.field != NONE && has_ever_owned(history, class_named(strchr(left, 'C')), wanted.field))
        return true;
    for (int field; wanted.field != NONE && (field = next_field_named(&rest)) != NONE;)
        if (field == wanted.field || field == history->facts[wanted.field].namesake)
            return true;
    return wanted.field == NONE;
}

/* From one release of a product to another. */
static bool compat_finds(const built_modules *modules, sheaf_runtime *runtime, int product, int from, int to,
                         wanted_finding wanted)
{
    sheaf_error *error = NULL;
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, &error);
    assert_ok(catalog);
    bool is_found = false;
    EACH_INDEX (pair, 4) {
        const sheaf_module_info *old = modules->infos[from][product][pair / 2];
        const sheaf_module_info *next = modules->infos[to][product][pair % 2];
        bool is_successor =
            pair / 2 == pair % 2 || !modules->infos[from][product][1] || !modules->infos[to][product][1];
        if (!old || !next || !is_successor || is_found)
            continue;
        sheaf_findings *findings = sheaf_compat_module(catalog, old, next, &error);
        assert_ok(findings);
        EACH_INDEX (i, sheaf_findings_count(findings))
            is_found |= is_wanted(modules->history, sheaf_findings_at(findings, (size_t)i), wanted);
        sheaf_findings_free(findings);
    }
    sheaf_catalog_unref(catalog);
    return is_found;
}

/* Between a release that has served the object and the one that is installed: either way, and among the machine's
 * modules or the newest. */
static bool was_foretold(const object_view *view, int product, wanted_finding wanted)
{
    const test_journey *journey = view->journey;
    int here = journey->machine.releases[product];
    EACH_INDEX (release, here == NONE ? 0 : RELEASES) {
        if (release == here || !(view->subject->visited[product] >> release & 1))
            continue;
        EACH_INDEX (way, release > here ? 4 : 2)
            if (compat_finds(journey->modules, way % 2 ? journey->modules->newest : journey->runtime, product,
                             way < 2 ? release : here, way < 2 ? here : release, wanted))
                return true;
    }
    return false;
}

static unsigned classes_ever_in_ancestry(const module_history *history, int cls)
{
    unsigned classes = 0;
    EACH_INDEX (ancestor, CLASSES)
        classes |= (unsigned)was_ever_in_ancestry(history, ancestor, cls) << ancestor;
    return classes;
}

static bool newest_compat_finds(const built_modules *modules, wanted_finding wanted)
{
    EACH_INDEX (product, PRODUCTS)
        EACH_INDEX (release, NEWEST)
            if (compat_finds(modules, modules->newest, product, release, NEWEST, wanted))
                return true;
    return false;
}

static bool tells_of_lost_hook(const built_modules *modules, int ancestor, int cls)
{
    short_text words = text_of("loses the migrate hook of C%d", ancestor);
    return newest_compat_finds(
        modules, (wanted_finding){classes_ever_in_ancestry(modules->history, cls), NONE, .words = words.text});
}

static void check_undeclared_removal(const built_modules *modules, const history_change *change)
{
    const module_history *history = modules->history;
    if (change->kind != CHANGE_REMOVE || !history->facts[change->field].is_migrated ||
        history->facts[change->field].moves == 0)
        return;
    if (!newest_compat_finds(modules, (wanted_finding){~0U, .field = change->field}))
        fail_at(__FILE__, __LINE__, "in history %llu, compat says nothing of the removal of f%d",
                (unsigned long long)history->seed, change->field);
}

void check_lost_hooks(const built_modules *modules)
{
    const module_history *history = modules->history;
    EACH_INDEX (i, history->change_count)
        check_undeclared_removal(modules, &history->changes[i]);
    EACH_INDEX (cls, CLASSES)
        EACH_INDEX (ancestor, cls) {
            if (!was_ever_in_ancestry(history, ancestor, cls) || !migrates_a_moved_field(history, ancestor) ||
                is_ancestor(&history->releases[NEWEST], ancestor, cls))
                continue;
            if (!tells_of_lost_hook(modules, ancestor, cls))
                fail_at(__FILE__, __LINE__, "in history %llu, compat does not say that C%d loses the hook of C%d",
                        (unsigned long long)history->seed, cls, ancestor);
            tally(RARE_HOOK_REMOVED);
        }
}

void check_box_removal(const built_modules *modules)
{
    const module_history *history = modules->history;
    for (int release = 0; release < NEWEST && has_box_class(history, release); release++)
        if (!compat_finds(modules, modules->newest, product_of(box_holder(history)), release, NEWEST,
                          (wanted_finding){.is_about_box = true}))
            fail_at(__FILE__, __LINE__, "in history %llu, compat does not call the boxes of release %d obsolete",
                    (unsigned long long)history->seed, release);
}

static const sheaf_report_class *find_hole(const object_view *view)
{
    const sheaf_report *report = sheaf_doc_report(view->journey->doc);
    EACH_INDEX (i, sheaf_report_class_count(report)) {
        const sheaf_report_class *entry = sheaf_report_class_at(report, (size_t)i);
        if (class_named(entry->name) == view->subject->cls && entry->status > SHEAF_STATUS_MOVED)
            return entry;
    }
    journey_fail(view->journey, "C%d is a placeholder, and the report does not say why", view->subject->cls);
}

void check_refusal(const object_view *view)
{
    test_journey *journey = view->journey;
    const sheaf_report_class *hole = find_hole(view);
    journey_note(journey, "  %s is %s: %s", hole->name, sheaf_status_name(hole->status), hole->reason);
    if (!may_refuse(journey, view->subject, &journey->machine, hole->status))
        journey_fail(journey, "nothing allows that %s is %s: %s", hole->name, sheaf_status_name(hole->status),
                     hole->reason);
    if (!machine_has_class(journey->history, &journey->machine, view->subject->cls) ||
        (hole->status != SHEAF_STATUS_TOO_OLD && hole->status != SHEAF_STATUS_INCOMPATIBLE)) {
        tally(EVENT_UNAVAILABLE);
        return;
    }
    if (journey->is_at_end)
        tally(EVENT_FINAL_REFUSED);
    else
        tally(hole->status == SHEAF_STATUS_TOO_OLD ? EVENT_TOO_OLD : EVENT_INCOMPATIBLE);
    const char *reason = hole->reason;
    wanted_finding wanted = {classes_ever_in_ancestry(journey->history, view->subject->cls),
                             .field = next_field_named(&reason)};
    EACH_INDEX (cls, CLASSES)
        wanted.classes |= (unsigned)(view->subject->newest_seen[cls] != NONE) << cls;
    if (wanted.field != NONE)
        tally(EVENT_FIELD_FORETOLD);
    EACH_INDEX (product, PRODUCTS)
        if (was_foretold(view, product, wanted))
            return;
    journey_fail(journey, "compat did not foretell that %s is %s: %s", hole->name, sheaf_status_name(hole->status),
                 hole->reason);
}
