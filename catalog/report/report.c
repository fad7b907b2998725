/* Reports as data. */
#include "catalog/report.h"

#include "base/buffer.h"
#include "base/error.h"
#include "catalog/report/cures.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

const char *sheaf_status_name(sheaf_status status)
{
    static const char *const names[] = {"ok",           "moved",      "conflict",  "missing", "too-old",
                                        "incompatible", "unloadable", "forbidden", "failed"};
    return status < COUNT_OF(names) ? names[status] : "";
}

/* By the number of each notice's bit. */
static const char *const notice_names[] = {"upgrades",      "older-module", "carries",      "kept-list",
                                           "presumed-heir", "obsolete",     "other-library"};

const char *sheaf_notice_name(unsigned notice)
{
    for (size_t i = 0; i < COUNT_OF(notice_names); i++)
        if (notice == 1U << i)
            return notice_names[i];
    return "";
}

static const sheaf_report_class empty_entry = {.name = "",
                                               .status = SHEAF_STATUS_OK,
                                               .module = "",
                                               .version = "",
                                               .vendor = "",
                                               .url = "",
                                               .reason = "",
                                               .needs = "",
                                               .found_name = "",
                                               .found = {"", "", "", ""},
                                               .carried = "",
                                               .kept_lists = "",
                                               .cure = ""};

sheaf_report *report_new(const char *document, size_t class_count)
{
    sheaf_report *report = calloc(1, sizeof *report);
    if (!report)
        return NULL;
    report->document = arena_strdup(&report->arena, document ? document : "");
    report->classes = arena_new(&report->arena, class_count, sizeof *report->classes);
    if (!report->classes) {
        sheaf_report_free(report);
        return NULL;
    }
    report->class_count = class_count;
    for (size_t i = 0; i < class_count; i++)
        report->classes[i] = empty_entry;
    return report;
}

sheaf_report *report_for_class(class_key key, const sheaf_class_info *found)
{
    sheaf_report *report = report_new(NULL, 1);
    if (!report)
        return NULL;
    report->by_name = true;
    sheaf_report_class *entry = report->classes;
    entry->name = arena_strdup(&report->arena, key.name);
    entry->module = arena_strdup(&report->arena, key.module);
    entry->vendor = arena_strdup(&report->arena, key.vendor);
    if (found) {
        entry->found_name = arena_strdup(&report->arena, found->name);
        entry->found = report_module(&report->arena, found->module);
    }
    return report;
}

static sheaf_report_module copy_module(memory_arena *arena, const sheaf_report_module *module)
{
    return (sheaf_report_module){arena_strdup(arena, module->module), arena_strdup(arena, module->version),
                                 arena_strdup(arena, module->vendor), arena_strdup(arena, module->path)};
}

sheaf_report *report_copy(const sheaf_report *from, const char *document)
{
    sheaf_report *to = report_new(document, from->class_count);
    if (!to)
        return NULL;
    memory_arena *arena = &to->arena;
    for (size_t i = 0; i < from->class_count; i++) {
        const sheaf_report_class *entry = &from->classes[i];
        assert(entry->candidate_count == 0);
        to->classes[i] = (sheaf_report_class){.name = arena_strdup(arena, entry->name),
                                              .count = entry->count,
                                              .status = entry->status,
                                              .module = arena_strdup(arena, entry->module),
                                              .version = arena_strdup(arena, entry->version),
                                              .vendor = arena_strdup(arena, entry->vendor),
                                              .url = arena_strdup(arena, entry->url),
                                              .reason = arena_strdup(arena, entry->reason),
                                              .needs = arena_strdup(arena, entry->needs),
                                              .found_name = arena_strdup(arena, entry->found_name),
                                              .found = copy_module(arena, &entry->found),
                                              .carried = arena_strdup(arena, entry->carried),
                                              .kept_lists = arena_strdup(arena, entry->kept_lists),
                                              .cure = ""};
        for (unsigned notice = 1; notice <= entry->notices; notice <<= 1)
            if (entry->notices & notice)
                report_add_notice(to, i, notice, sheaf_report_notice_text(entry, notice));
    }
    to->loads = arena_new(arena, from->load_count, sizeof *to->loads);
    for (size_t i = 0; to->loads && i < from->load_count; i++)
        to->loads[i] = copy_module(arena, &from->loads[i]);
    to->load_count = from->load_count;
    if (arena->failed) {
        sheaf_report_free(to);
        return NULL;
    }
    return to;
}

void sheaf_report_free(sheaf_report *report)
{
    if (!report)
        return;
    arena_free(&report->arena);
    findings_clear(&report->findings);
    free(report);
}

sheaf_report_module report_module(memory_arena *arena, const sheaf_module_info *module)
{
    return (sheaf_report_module){arena_strdup(arena, module->name), arena_strdup(arena, module->version),
                                 arena_strdup(arena, module->vendor), arena_strdup(arena, module->path)};
}

void report_set(sheaf_report *report, size_t index, sheaf_status status, const char *format, ...)
{
    assert(index < report->class_count);
    sheaf_report_class *entry = &report->classes[index];
    if (status_is_hole(entry->status))
        return;
    buffer words = {.allocator = &system_allocator};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&words, format, arguments);
    va_end(arguments);
    entry->status = status;
    entry->reason = arena_strdup(&report->arena, buffer_text(&words));
    buffer_free(&words);
}

void report_set_cure(sheaf_report *report, size_t index, const char *cure)
{
    assert(index < report->class_count);
    if (!report->classes[index].cure[0])
        report->classes[index].cure = arena_strdup(&report->arena, cure);
}

void report_add_notice(sheaf_report *report, size_t index, unsigned notice, const char *words)
{
    assert(index < report->class_count && sheaf_notice_name(notice)[0]);
    sheaf_report_class *entry = &report->classes[index];
    entry->notices |= notice;
    if (!entry->notice_texts)
        entry->notice_texts = arena_new(&report->arena, COUNT_OF(notice_names), sizeof *entry->notice_texts);
    if (entry->notice_texts)
        ((const char **)entry->notice_texts)[__builtin_ctz(notice)] = arena_strdup(&report->arena, words);
}

const char *sheaf_report_notice_text(const sheaf_report_class *entry, unsigned notice)
{
    if (!(entry->notices & notice) || !sheaf_notice_name(notice)[0])
        return NULL;
    const char *words = entry->notice_texts ? entry->notice_texts[__builtin_ctz(notice)] : NULL;
    return words ? words : "";
}

void report_obsolete_in_use(sheaf_report *report, size_t index, const char *holder_class, uint64_t holder_id)
{
    sheaf_report_class *entry = &report->classes[index];
    if (holder_id)
        report_set(report, index, SHEAF_STATUS_MISSING, "%s no longer has it, and %s #%" PRIu64 " still refers to one",
                   entry->module, holder_class, holder_id);
    else
        report_set(report, index, SHEAF_STATUS_MISSING, "%s no longer has it, and the root is one", entry->module);
    entry->notices &= ~(unsigned)SHEAF_NOTICE_OBSOLETE;
    entry->needs = identity_text(&report->arena, entry->vendor, entry->module);
}

void report_unfit_reference(sheaf_report *report, size_t index, const sheaf_field *field, uint64_t holder_id,
                            const char *target_name, size_t target_index)
{
    const sheaf_report_class *holder = &report->classes[index];
    if (status_is_hole(holder->status))
        return;
    bool is_targets_fault = target_index < report->class_count && !status_is_hole(report->classes[target_index].status);
    report_set(report, index, SHEAF_STATUS_INCOMPATIBLE,
               "field %s of object %" PRIu64 " needs class %s, and the %s that it refers to is not available as such",
               field->name, holder_id, field->type.target.name, target_name);
    if (is_targets_fault && !cure_by_recorded_release(&report->arena, holder)[0])
        report_set_cure(report, index, cure_by_recorded_release(&report->arena, &report->classes[target_index]));
}

static void free_detail(void *report)
{
    sheaf_report_free(report);
}

bool fail_report(sheaf_error **error, sheaf_report *report)
{
    if (!error || *error) {
        sheaf_report_free(report);
        return false;
    }
    char *text = sheaf_report_text(report);
    if (!text) {
        sheaf_report_free(report);
        return fail_memory(error);
    }
    fail_lines(error, SHEAF_ERROR_UNRESOLVED, text);
    free(text);
    error_attach(*error, report, free_detail);
    return false;
}

const sheaf_report *sheaf_error_report(const sheaf_error *error)
{
    return sheaf_error_code(error) == SHEAF_ERROR_UNRESOLVED ? error_detail(error) : NULL;
}

bool sheaf_report_ok(const sheaf_report *report)
{
    for (size_t i = 0; i < report->class_count; i++)
        if (status_is_hole(report->classes[i].status))
            return false;
    return true;
}

const char *sheaf_report_document(const sheaf_report *report)
{
    return report->document;
}

size_t sheaf_report_class_count(const sheaf_report *report)
{
    return report->class_count;
}

const sheaf_report_class *sheaf_report_class_at(const sheaf_report *report, size_t index)
{
    return index < report->class_count ? &report->classes[index] : NULL;
}

size_t sheaf_report_load_count(const sheaf_report *report)
{
    return report->load_count;
}

const sheaf_report_module *sheaf_report_candidate_at(const sheaf_report_class *entry, size_t index)
{
    return index < entry->candidate_count ? &entry->candidates[index] : NULL;
}

const sheaf_report_module *sheaf_report_load_at(const sheaf_report *report, size_t index)
{
    return index < report->load_count ? &report->loads[index] : NULL;
}

const sheaf_findings *sheaf_report_findings(const sheaf_report *report)
{
    return &report->findings;
}
