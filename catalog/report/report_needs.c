/* A report's links and requirements, as data and as findings. */
#include "catalog/report.h"

bool report_list_needs(sheaf_report *report, const sheaf_manifest *manifest, const char *link_folder,
                       sheaf_error **error)
{
    if (manifest->needs.count == 0)
        return true;
    memory_arena *arena = &report->arena;
    sheaf_need *needs = arena_new(arena, manifest->needs.count, sizeof *needs);
    for (size_t i = 0; needs && i < manifest->needs.count; i++)
        needs[i] = need_copy(arena, &manifest->needs.items[i]);
    report->link_folder = link_folder ? arena_strdup(arena, link_folder) : NULL;
    if (arena->failed)
        return fail_memory(error);
    report->needs = needs;
    report->need_count = manifest->needs.count;
    return true;
}

static void add_link_finding(sheaf_findings *findings, const sheaf_need *link)
{
    if (link->state == SHEAF_NEED_UNCHECKED)
        findings_add_in_document(findings, SHEAF_FINDING_CAUTION, link->name, 0,
                                 "The link to \"%s\" was not checked: %s.", link->name, link->reason);
    else
        findings_add_in_document(findings, SHEAF_FINDING_BROKEN_LINK, link->name, 0,
                                 "The link to \"%s\" is broken: %s. Put the right %s there, or link to it again.",
                                 link->name, link->reason, sheaf_need_kind_name(link->kind));
}

static void add_requirement_finding(sheaf_findings *findings, const sheaf_need *need)
{
    const char *from = need->url[0] ? " from " : "";
    if (need->state == SHEAF_NEED_UNCHECKED)
        findings_add_in_document(findings, SHEAF_FINDING_CAUTION, need->name, 0,
                                 "It requires %s%s%s, which was not checked: %s.", need->name, from, need->url,
                                 need->reason);
    else
        findings_add_in_document(findings, SHEAF_FINDING_UNMET, need->name, 0,
                                 "It requires %s, which is not available%s%s. Install it%s%s.", need->name,
                                 need->reason[0] ? ": " : "", need->reason, from, need->url);
}

void report_need_finding(sheaf_report *report, const sheaf_need *need)
{
    if (need->state == SHEAF_NEED_MET)
        return;
    if (need->kind == SHEAF_NEED_REQUIREMENT)
        add_requirement_finding(&report->findings, need);
    else
        add_link_finding(&report->findings, need);
}

const sheaf_need *sheaf_report_need_at(const sheaf_report *report, size_t index)
{
    return index < report->need_count ? &report->needs[index] : NULL;
}
