#include "catalog/report/findings.h"

#include "base/text.h"
#include "catalog/report.h"

#include <stdlib.h>

const char *sheaf_finding_kind_name(sheaf_finding_kind kind)
{
    static const char *const names[] = {"class-clash", "export-clash", "import", "unloadable", "breaks", "caution"};
    return kind < COUNT_OF(names) ? names[kind] : "";
}

void findings_add(sheaf_findings *findings, sheaf_finding_kind kind, const char *subject,
                  const sheaf_module_info *const *modules, size_t module_count, const char *format, ...)
{
    memory_arena *arena = &findings->arena;
    buffer words = {.allocator = &system_allocator};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf_printable(&words, format, arguments);
    va_end(arguments);
    sheaf_report_module *concerned = arena_new(arena, module_count, sizeof *concerned);
    for (size_t i = 0; concerned && i < module_count; i++)
        concerned[i] = report_module(arena, modules[i]);
    sheaf_finding finding = {kind, arena_strdup(arena, subject), arena_strdup(arena, buffer_text(&words)), concerned,
                             .module_count = module_count};
    arena->failed |= words.failed;
    if (!VECTOR_PUSH(&system_allocator, findings->items, finding))
        arena->failed = true;
    buffer_free(&words);
}

static void release(sheaf_findings *findings)
{
    arena_free(&findings->arena);
    free(findings->items.items);
}

sheaf_findings *findings_finish(sheaf_findings *findings, catalog_resolver *resolver, sheaf_error **error)
{
    sheaf_findings *kept = NULL;
    if (!findings->arena.failed && !resolver->arena.failed)
        kept = malloc(sizeof *kept);
    resolver_free(resolver);
    if (!kept) {
        release(findings);
        fail_memory(error);
        return NULL;
    }
    *kept = *findings;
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
        release(findings);
    free(findings);
}
