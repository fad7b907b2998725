/* When an object may be refused, and whether `sheaf compat` foretold it. */
#include "tests/law/oracle/oracle.h"

#include "tests/law/modules/source.h"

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

/* A value that moved, or that a later release only carried, may have missed its class's migrations. One that existed
 * twice may be either of two. Any other has only to fit. */
static bool may_refuse_field(const test_journey *journey, const expectation *expected, int field, int release)
{
    const module_history *history = journey->history;
    bool is_in_doubt = history->facts[field].moves > 0 && (expected->was_astray || !journey->is_at_end);
    is_in_doubt |= expected->was_astray && field_in(history, NEWEST, field)->owner == NONE;
    bool may_be_ambiguous = history->facts[field].moves > 1 && !journey->is_at_end;
    if (expected->is_contested || may_be_ambiguous || is_migrated_by_two(history, field) ||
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
        EACH_INDEX (field, history->field_count)
            if (field_in(history, release, field)->owner == cls &&
                may_refuse_field(journey, &subject->fields[field], field, release))
                return true;
    }
    return false;
}

static int class_named(const char *name)
{
    return name[0] == 'C' ? (int)strtol(name + 1, NULL, 10) : NONE;
}

static bool was_ever_in_ancestry(const module_history *history, int ancestor, int cls)
{
    EACH_INDEX (release, RELEASES)
        if (ancestor == cls || is_ancestor(&history->releases[release], ancestor, cls))
            return true;
    return false;
}

static bool compat_warns(const object_view *view, const sheaf_module_info *old, const sheaf_module_info *next)
{
    sheaf_error *error = NULL;
    test_journey *journey = view->journey;
    sheaf_catalog *catalog = sheaf_runtime_catalog(journey->runtime, &error);
    sheaf_findings *findings = catalog ? sheaf_compat_module(catalog, old, next, &error) : NULL;
    JOURNEY_MUST(journey, findings);
    bool warns = false;
    EACH_INDEX (i, sheaf_findings_count(findings))
        warns |= was_ever_in_ancestry(journey->history, class_named(sheaf_findings_at(findings, (size_t)i)->subject),
                                      view->subject->cls);
    sheaf_findings_free(findings);
    sheaf_catalog_unref(catalog);
    return warns;
}

/* Between a release that has served the object and the one that is installed, about a class of its ancestry. */
static bool was_foretold(const object_view *view, int product)
{
    const built_modules *modules = view->journey->modules;
    int here = view->journey->machine.releases[product];
    EACH_INDEX (release, here == NONE ? 0 : RELEASES) {
        if (release == here || !(view->subject->visited[product] >> release & 1))
            continue;
        EACH_INDEX (pair, 4) {
            const sheaf_module_info *old = modules->infos[release][product][pair / 2];
            const sheaf_module_info *next = modules->infos[here][product][pair % 2];
            bool is_successor =
                pair / 2 == pair % 2 || !modules->infos[release][product][1] || !modules->infos[here][product][1];
            if (old && next && is_successor && compat_warns(view, old, next))
                return true;
        }
    }
    return false;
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
    EACH_INDEX (product, PRODUCTS)
        if (was_foretold(view, product))
            return;
    journey_fail(journey, "compat did not foretell that %s is %s: %s", hole->name, sheaf_status_name(hole->status),
                 hole->reason);
}
