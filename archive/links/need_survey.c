#include "archive/links/need_survey.h"

#include "archive/links/confined_path.h"
#include "archive/links/doc_identity.h"
#include "archive/links/linked_docs.h"
#include "archive/reading.h"
#include "base/text.h"
#include "catalog/report.h"
#include "object/links.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct need_survey {
    sheaf_report *report;
    sheaf_runtime *runtime;
    const sheaf_doc *opened; /* if the survey is part of opening it: its classes are asked, and no file is read */
    const char *link_folder; /* may be NULL */
    name_list folders;       /* that may be touched */
    sheaf_doc *target;       /* the last that was read for its objects */
} need_survey;

/* What gives a need's state stores the cause of SHEAF_NEED_UNMET in its `error`. */

/* ---- Links ---- */

/* The needs are sorted, so those that lead into one document follow each other. */
static bool check_object(need_survey *survey, const sheaf_need *link, sheaf_error **error)
{
    if (!survey->target || !nullable_text_equal(doc_own_path(survey->target), link->path)) {
        sheaf_doc_close(survey->target);
        if (!load_saved_state(survey->runtime, link->path, &survey->target, error))
            return false;
    }
    if (!survey->target)
        return fail(error, SHEAF_ERROR_DAMAGED, "what is there is damaged, or is no document");
    return link_find_object(link, survey->target, error) != NULL;
}

static bool check_content(need_survey *survey, const sheaf_need *link, const struct stat *status, sheaf_error **error)
{
    bool is_document = link->kind == SHEAF_NEED_DOCUMENT;
    if (!S_ISREG(status->st_mode) && !(is_document && S_ISDIR(status->st_mode)))
        return fail(error, SHEAF_ERROR_NOT_FOUND, "what is there is no regular file");
    if (access(link->path, R_OK) != 0)
        return fail_errno(error, "it cannot be read");
    if (!is_document || survey->opened)
        return true;
    if (link->object)
        return check_object(survey, link, error);
    return link_check_identity_at(link, survey->runtime, link->path, error);
}

static sheaf_need_state met_if(bool is_met)
{
    return is_met ? SHEAF_NEED_MET : SHEAF_NEED_UNMET;
}

static sheaf_need_state unchecked_because(sheaf_need *need, const char *reason)
{
    need->reason = reason;
    return SHEAF_NEED_UNCHECKED;
}

/* What the host names is its own to answer for. */
static confined_result resolve(const need_survey *survey, const sheaf_need *link, bool is_hosts, char real[PATH_MAX],
                               struct stat *status)
{
    if (!is_hosts)
        return confined_resolve(&survey->folders, link->path, real, status);
    return realpath(link->path, real) && stat(real, status) == 0 ? CONFINED_FOUND : CONFINED_FAILED;
}

static sheaf_need_state examine_link(need_survey *survey, sheaf_need *link, sheaf_error **error)
{
    memory_arena *arena = &survey->report->arena;
    sheaf_link_place place = {.is_for_report = true};
    if (!link_locate(survey->runtime, arena, survey->link_folder, link, &place, error))
        return SHEAF_NEED_UNMET;
    if (place.doc && link->kind == SHEAF_NEED_DOCUMENT)
        return met_if(link->object ? link_find_object(link, place.doc, error) != NULL
                                   : link_check_identity(link, place.doc, error));
    if (!link->path[0])
        return unchecked_because(link, link_lack_of_path(link));
    char real[PATH_MAX];
    struct stat status;
    confined_result result = resolve(survey, link, place.path != NULL, real, &status);
    if (result == CONFINED_OUTSIDE)
        return unchecked_because(link, "it leads out of the document's folder");
    if (result == CONFINED_FAILED && errno == ENOENT)
        return met_if(fail(error, SHEAF_ERROR_NOT_FOUND, "nothing is there"));
    if (result == CONFINED_FAILED)
        return met_if(fail_errno(error, "it cannot be reached"));
    link->path = arena_strdup(arena, real);
    if (!check_content(survey, link, &status, error))
        return SHEAF_NEED_UNMET;
    if (link->kind == SHEAF_NEED_DOCUMENT && survey->opened)
        return unchecked_because(link, "it is there, and is read on first use");
    return SHEAF_NEED_MET;
}

/* ---- Requirements ---- */

/* It is met if anyone has it. Otherwise the first reason stays. */
static void take_answer(sheaf_need_state *state, sheaf_need_state answer, sheaf_error *reason, sheaf_error **error)
{
    if (answer == SHEAF_NEED_MET || answer == SHEAF_NEED_UNMET)
        *state = answer;
    if (answer == SHEAF_NEED_UNMET && reason && !*error)
        *error = reason;
    else
        sheaf_error_free(reason);
}

static sheaf_need_state examine_requirement(const need_survey *survey, sheaf_need *requirement, sheaf_error **error)
{
    const sheaf_options *options = runtime_options(survey->runtime);
    sheaf_need_state state = SHEAF_NEED_UNCHECKED;
    runtime_lock(survey->runtime);
    if (options->answer) {
        sheaf_error *reason = NULL;
        sheaf_need_state answer = options->answer(options->context, requirement, &reason);
        take_answer(&state, answer, reason, error);
    }
    size_t position = 0;
    const sheaf_class *answerer;
    while (state != SHEAF_NEED_MET && survey->opened && (answerer = doc_next_answerer(survey->opened, &position))) {
        sheaf_error *reason = NULL;
        sheaf_need_state answer = doc_ask_answerer(survey->opened, answerer, requirement, &reason);
        take_answer(&state, answer, reason, error);
    }
    runtime_unlock(survey->runtime);
    if (state != SHEAF_NEED_UNCHECKED)
        return state;
    return unchecked_because(requirement, survey->opened ? "neither the application nor a loaded module knows of it"
                                                         : "only the application or a running module can tell");
}

/* ---- The whole ---- */

/* In a host, what is not known of a link will be when it is followed; and one that wants no modules expects no answer.
 */
static bool minds_unchecked(const need_survey *survey, bool is_link)
{
    return !survey->opened || (!is_link && !(doc_open_flags(survey->opened) & SHEAF_OPEN_NO_MODULES));
}

static bool examine_need(need_survey *survey, sheaf_need *need, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    bool is_link = need->kind != SHEAF_NEED_REQUIREMENT;
    need->state = is_link ? examine_link(survey, need, &cause) : examine_requirement(survey, need, &cause);
    if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY)
        return fail_with(error, cause);
    if (cause && need->state == SHEAF_NEED_UNMET)
        need->reason = arena_strdup(&survey->report->arena, sheaf_error_message(cause));
    sheaf_error_free(cause);
    if (need->state != SHEAF_NEED_UNCHECKED || minds_unchecked(survey, is_link))
        report_need_finding(survey->report, need);
    return true;
}

static bool examine_needs(need_survey *survey, sheaf_error **error)
{
    sheaf_report *report = survey->report;
    bool ok = true;
    for (size_t i = 0; ok && !report->arena.failed && i < report->need_count; i++)
        ok = examine_need(survey, &report->needs[i], error);
    sheaf_doc_close(survey->target);
    if (ok && (report->arena.failed || report->findings.arena.failed))
        return fail_memory(error);
    return ok;
}

bool report_needs(sheaf_doc *doc, sheaf_error **error)
{
    sheaf_report *report = doc_report(doc);
    if (!report_list_needs_of_doc(report, doc, false, error))
        return false;
    if (report->need_count == 0)
        return true;
    need_survey survey = {report, sheaf_doc_runtime(doc), doc, .link_folder = doc_link_folder(doc)};
    if (doc_own_path(doc))
        ARENA_PUSH(&report->arena, survey.folders, folder_holding(&report->arena, doc_own_path(doc)));
    return examine_needs(&survey, error);
}

bool sheaf_report_examine_needs(sheaf_report *report, sheaf_runtime *runtime, const char *document,
                                const char *const *folders, sheaf_error **error)
{
    memory_arena *arena = &report->arena;
    need_survey survey = {report, runtime, .link_folder = report->link_folder};
    char real[PATH_MAX];
    for (; folders && *folders; folders++) {
        if (!realpath(*folders, real))
            return fail_errno(error, "cannot look for linked files in %s", *folders);
        ARENA_PUSH(arena, survey.folders, arena_strdup(arena, real));
    }
    if (report->need_count == 0)
        return true;
    struct stat status; /* a pipe lies in no folder */
    if (document && realpath(document, real) && stat(real, &status) == 0 && !S_ISFIFO(status.st_mode)) {
        const char *own_folder = folder_holding(arena, real);
        ARENA_PUSH(arena, survey.folders, own_folder);
        if (!survey.link_folder)
            survey.link_folder = own_folder;
    }
    return examine_needs(&survey, error);
}
