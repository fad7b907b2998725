#include "cli/output/reports.h"

#include "cli/allocation.h"
#include "cli/output/need_lists.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <inttypes.h>
#include <string.h>

void print_report(const sheaf_report *report)
{
    char *text = check_allocation(sheaf_report_text(report)), *rest = text;
    print_line(sheaf_report_ok(report) ? GOOD : BAD, "%s", strsep(&rest, "\n"));
    for (const char *line; (line = strsep(&rest, "\n"));)
        print_line(PLAIN, "%s", line);
    sheaf_free(text);
}

const char *hole_words(const sheaf_report_class *entry)
{
    const char *verdict = format("is %s", sheaf_status_name(entry->status));
    if (entry->status == SHEAF_STATUS_CONFLICT)
        verdict = "is in conflict";
    else if (entry->status == SHEAF_STATUS_FAILED)
        verdict = "has failed";
    return format("%s (%s %s by %s) %s%s%s", entry->name, entry->module, entry->version, entry->vendor, verdict,
                  entry->reason[0] ? ": " : "", entry->reason);
}

const char *lost_attachment_words(const sheaf_doc *stored)
{
    const sheaf_report_class *entry;
    for (size_t i = 0; (entry = sheaf_report_class_at(sheaf_doc_report(stored), i)); i++)
        if (entry->status == SHEAF_STATUS_FAILED && strcmp(entry->vendor, SHEAF_BUILTIN_VENDOR) == 0)
            return format("an attachment has been lost since the save: %s", entry->reason);
    return NULL;
}

static json_t *json_notices(const sheaf_report_class *entry)
{
    json_t *notices = json_array();
    for (unsigned notice = 1; notice <= entry->notices; notice <<= 1)
        if (entry->notices & notice)
            json_array_append_new(notices, json_pack("{ss so}", "kind", sheaf_notice_name(notice), "message",
                                                     json_text(sheaf_report_notice_text(entry, notice))));
    return notices;
}

json_t *json_advice(const sheaf_report_class *entry)
{
    json_t *lines = json_array();
    char *text = check_allocation(sheaf_report_advice(entry)), *rest = text;
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (line[0])
            json_array_append_new(lines, json_text(line + strspn(line, " ")));
    sheaf_free(text);
    return lines;
}

static json_t *json_class(const sheaf_report_class *entry)
{
    json_t *candidates = json_array(), *found = json_null();
    for (size_t i = 0; i < entry->candidate_count; i++)
        json_array_append_new(candidates, json_text(sheaf_report_candidate_at(entry, i)->path));
    if (entry->found.module[0]) {
        found = json_module(&entry->found);
        json_object_set_new(found, "name", json_text(entry->found_name));
    }
    return json_pack("{so sI ss so so so so so so so so so so so so}", "name", json_text(entry->name), "count",
                     (json_int_t)entry->count, "status", sheaf_status_name(entry->status), "module",
                     json_text(entry->module), "version", json_text(entry->version), "vendor", json_text(entry->vendor),
                     "url", json_text(entry->url), "candidates", candidates, "reason", json_text(entry->reason),
                     "needs", json_text(entry->needs), "found", found, "notices", json_notices(entry), "carried",
                     json_words(entry->carried), "kept_lists", json_words(entry->kept_lists), "advice",
                     json_advice(entry));
}

json_t *json_report(const sheaf_report *report)
{
    json_t *classes = json_array(), *load = json_array();
    for (size_t i = 0; i < sheaf_report_class_count(report); i++)
        json_array_append_new(classes, json_class(sheaf_report_class_at(report, i)));
    for (size_t i = 0; i < sheaf_report_load_count(report); i++)
        json_array_append_new(load, json_module(sheaf_report_load_at(report, i)));
    json_t *answer = json_pack("{so sb so so}", "document", json_text(sheaf_report_document(report)), "ok",
                               sheaf_report_ok(report), "classes", classes, "load", load);
    json_add_report_needs(answer, report);
    return answer;
}

json_t *json_findings(const sheaf_findings *findings)
{
    json_t *list = json_array();
    const sheaf_finding *finding;
    for (size_t i = 0; (finding = sheaf_findings_at(findings, i)); i++) {
        json_t *modules = json_array();
        for (size_t k = 0; k < finding->module_count; k++)
            json_array_append_new(modules, json_module(sheaf_finding_module_at(finding, k)));
        json_t *object = finding->object ? json_sprintf("%" PRIu64, finding->object) : NULL;
        json_array_append_new(list, json_pack("{ss so so so so*}", "kind", sheaf_finding_kind_name(finding->kind),
                                              "subject", json_text(finding->subject), "message",
                                              json_text(finding->message), "modules", modules, "object", object));
    }
    return list;
}

void print_findings(const sheaf_findings *findings)
{
    const sheaf_finding *finding;
    for (size_t i = 0; (finding = sheaf_findings_at(findings, i)); i++) {
        print_text(finding->kind == SHEAF_FINDING_CAUTION ? WARNING : BAD,
                   "%s:", sheaf_finding_kind_name(finding->kind));
        print_line(PLAIN, " %s", finding->message);
    }
}

/* It tells what this machine lacks, and not what the document does. */
static bool is_of_a_need(const sheaf_finding *finding)
{
    return finding->kind == SHEAF_FINDING_BROKEN_LINK || finding->kind == SHEAF_FINDING_UNMET;
}

void warn_of_findings(const char *path, const sheaf_findings *findings)
{
    const sheaf_finding *finding;
    for (size_t i = 0; (finding = sheaf_findings_at(findings, i)); i++)
        if (!is_of_a_need(finding))
            complain("warning: %s: %s", path, finding->message);
}

bool findings_are_ok(const sheaf_findings *findings)
{
    for (size_t i = 0; i < sheaf_findings_count(findings); i++) {
        sheaf_finding_kind kind = sheaf_findings_at(findings, i)->kind;
        if (is_of_a_need(sheaf_findings_at(findings, i)))
            continue;
        if (kind != SHEAF_FINDING_CAUTION && kind != SHEAF_FINDING_IN_USE && kind != SHEAF_FINDING_RECOVERABLE)
            return false;
    }
    return true;
}

int present_findings(const command_invocation *invocation, sheaf_findings *findings, const char *all_well)
{
    bool ok = findings_are_ok(findings);
    if (invocation->json)
        print_json(json_pack("{sb so}", "ok", ok, "findings", json_findings(findings)));
    else if (sheaf_findings_count(findings) == 0)
        print_line(GOOD, "%s", all_well);
    else
        print_findings(findings);
    sheaf_findings_free(findings);
    return ok ? STATUS_WELL : STATUS_FINDING;
}

const sheaf_module_info **modules_to_load(sheaf_catalog *catalog, const sheaf_report *report)
{
    json_t *paths = json_object(); /* as a set */
    for (size_t i = 0; i < sheaf_report_load_count(report); i++)
        json_object_set_new_nocheck(paths, sheaf_report_load_at(report, i)->path, json_true());
    const sheaf_module_info **modules = all_modules(catalog), **end = modules;
    for (const sheaf_module_info **each = modules; *each; each++)
        if (json_object_get(paths, (*each)->path))
            *end++ = *each;
    *end = NULL;
    json_decref(paths);
    return modules;
}
