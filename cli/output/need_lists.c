#include "cli/output/need_lists.h"

#include "cli/output/grid.h"
#include "cli/output/print.h"

#include <inttypes.h>

bool needs_are_ok(const sheaf_report *report)
{
    const sheaf_need *need;
    for (size_t i = 0; (need = sheaf_report_need_at(report, i)); i++)
        if (need->state == SHEAF_NEED_UNMET)
            return false;
    return true;
}

void advise_on_links(const sheaf_report *report)
{
    const sheaf_need *need;
    for (size_t i = 0; (need = sheaf_report_need_at(report, i)); i++) {
        if (need->state == SHEAF_NEED_UNCHECKED && need->path[0]) {
            advise("To follow links into another folder, name it with --links DIR.");
            return;
        }
    }
}

static json_t *json_need(const sheaf_need *need)
{
    json_t *entry = json_pack("{ss so}", "kind", sheaf_need_kind_name(need->kind), "name", json_text(need->name));
    if (need->kind == SHEAF_NEED_REQUIREMENT)
        json_object_set_new(entry, "url", json_text(need->url));
    if (need->kind == SHEAF_NEED_DOCUMENT)
        json_object_set_new(entry, "identity", json_text(need->identity));
    if (need->object) {
        json_object_set_new(entry, "object", json_sprintf("%" PRIu64, need->object));
        json_object_set_new(entry, "class", json_text(need->class_name));
    }
    return entry;
}

static void add_unless_empty(json_t *object, json_t *needs)
{
    if (json_array_size(needs) > 0)
        json_object_set(object, "needs", needs);
    json_decref(needs);
}

void json_add_report_needs(json_t *object, const sheaf_report *report)
{
    json_t *needs = json_array();
    const sheaf_need *need;
    for (size_t i = 0; (need = sheaf_report_need_at(report, i)); i++) {
        json_t *entry = json_need(need);
        json_object_set_new(entry, "state", json_string(sheaf_need_state_name(need->state)));
        json_object_set_new(entry, "path", json_text(need->path));
        json_object_set_new(entry, "reason", json_text(need->reason));
        json_array_append_new(needs, entry);
    }
    add_unless_empty(object, needs);
}

void json_add_manifest_needs(json_t *object, const sheaf_manifest *manifest)
{
    json_t *needs = json_array();
    const sheaf_need *need;
    for (size_t i = 0; (need = sheaf_manifest_need_at(manifest, i)); i++)
        json_array_append_new(needs, json_need(need));
    add_unless_empty(object, needs);
}

void print_manifest_needs(const sheaf_manifest *manifest)
{
    if (!sheaf_manifest_need_at(manifest, 0))
        return;
    print_heading("Links and requirements");
    grid rows = {.indent = 2};
    const sheaf_need *need;
    for (size_t i = 0; (need = sheaf_manifest_need_at(manifest, i)); i++) {
        grid_add(&rows, FAINT, "%s", sheaf_need_kind_name(need->kind));
        grid_add(&rows, PLAIN, "%s", need->name);
        grid_add(&rows, FAINT, "%s%s", need->identity, need->url);
        grid_end_row(&rows);
    }
    grid_print(&rows);
}
