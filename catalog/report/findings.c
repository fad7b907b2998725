#include "catalog/findings.h"

#include "base/text.h"
#include "catalog/report.h"

#include <stdlib.h>

const char *sheaf_finding_kind_name(sheaf_finding_kind kind)
{
    static const char *const names[] = {
        "class-clash", "export-clash",    "import",        "unloadable",  "breaks", "caution",
        "absent",      "damaged",         "unreadable",    "left-out",    "lost",   "in-use",
        "recoverable", "extension-clash", "library-clash", "broken-link", "unmet"};
    return kind < COUNT_OF(names) ? names[kind] : "";
}

/* Copies the subject. */
__attribute__((format(printf, 3, 0))) static void add(sheaf_findings *findings, sheaf_finding finding,
                                                      const char *format, va_list arguments)
{
    memory_arena *arena = &findings->arena;
    buffer words = {.allocator = &system_allocator};
    buffer_vprintf_printable(&words, format, arguments);
    finding.subject = arena_strdup(arena, finding.subject);
    finding.message = arena_strdup(arena, buffer_text(&words));
    arena->failed |= words.failed;
    if (!VECTOR_PUSH(&system_allocator, findings->items, finding))
        arena->failed = true;
    buffer_free(&words);
}

void findings_add(sheaf_findings *findings, sheaf_finding_kind kind, const char *subject,
                  const sheaf_module_info *const *modules, size_t module_count, const char *format, ...)
{
    sheaf_report_module *concerned = arena_new(&findings->arena, module_count, sizeof *concerned);
    for (size_t i = 0; concerned && i < module_count; i++)
        concerned[i] = report_module(&findings->arena, modules[i]);
    va_list arguments;
    va_start(arguments, format);
    add(findings, (sheaf_finding){kind, subject, .modules = concerned, .module_count = module_count}, format,
        arguments);
    va_end(arguments);
}

void findings_add_in_document(sheaf_findings *findings, sheaf_finding_kind kind, const char *subject, uint64_t object,
                              const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(findings, (sheaf_finding){kind, subject, .object = object}, format, arguments);
    va_end(arguments);
}

void findings_copy_losses(sheaf_findings *findings, const sheaf_findings *earlier)
{
    EACH (each, earlier->items) {
        if (each->kind != SHEAF_FINDING_LOST)
            continue;
        sheaf_finding copy = *each;
        copy.subject = arena_strdup(&findings->arena, each->subject);
        copy.message = arena_strdup(&findings->arena, each->message);
        if (!VECTOR_PUSH(&system_allocator, findings->items, copy))
            findings->arena.failed = true;
    }
}

void findings_clear(sheaf_findings *findings)
{
    arena_free(&findings->arena);
    free(findings->items.items);
    *findings = (sheaf_findings){0};
}

sheaf_findings *findings_finish(sheaf_findings *findings, sheaf_error **error)
{
    sheaf_findings *kept = findings->arena.failed ? NULL : malloc(sizeof *kept);
    if (!kept) {
        findings_clear(findings);
        fail_memory(error);
        return NULL;
    }
    *kept = *findings;
    *findings = (sheaf_findings){0};
    return kept;
}

size_t sheaf_findings_count(const sheaf_findings *findings)
{
    return findings->items.count;
}

const sheaf_finding *sheaf_findings_at(const sheaf_findings *findings, size_t index)
{
    return index < findings->items.count ? &findings->items.items[index] : NULL;
}

const sheaf_report_module *sheaf_finding_module_at(const sheaf_finding *finding, size_t index)
{
    return index < finding->module_count ? &finding->modules[index] : NULL;
}

void sheaf_findings_free(sheaf_findings *findings)
{
    if (findings)
        findings_clear(findings);
    free(findings);
}
