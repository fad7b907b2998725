/* Reports as plain words. */
#include "base/text.h"
#include "catalog/report.h"

#include <inttypes.h>
#include <stdlib.h>

/* Starts a new line. Whatever goes into it is made printable, so a document cannot add lines of its own. */
__attribute__((format(printf, 2, 3))) static void add_line(buffer *out, const char *format, ...)
{
    buffer_puts(out, out->size ? "\n" : "");
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf_printable(out, format, arguments);
    va_end(arguments);
}

static void add_heading(buffer *out, const sheaf_report *report)
{
    size_t holes = 0;
    for (size_t i = 0; i < report->class_count; i++)
        holes += status_is_hole(report->classes[i].status);
    const char *document = report->document[0] ? report->document : "The document";
    if (holes == 0)
        add_line(out, "%s has all the classes that it needs.", document);
    else
        add_line(out, "%s needs %zu %s not available:", document, holes,
                 holes == 1 ? "class that is" : "classes that are");
}

static void add_advice(buffer *out, const sheaf_report_class *entry)
{
    /* The document has a version and an address only for the class's own module. */
    bool own = identity_is(entry->needs, entry->vendor, entry->module);
    const char *name = own ? entry->module : entry->needs;
    const char *url = own ? entry->url : "", *from = url[0] ? " from " : "";
    const char *version = own ? entry->version : "", *space = version[0] ? " " : "";
    if (entry->status == SHEAF_STATUS_CONFLICT && name[0])
        add_line(out, "    Install %s%s%s%s%s, or prefer one of these:", name, space, version, from, url);
    else if (entry->status == SHEAF_STATUS_CONFLICT)
        add_line(out, "    Prefer one of these, or name the module:");
    else if (name[0] && entry->status == SHEAF_STATUS_TOO_OLD)
        add_line(out, "    Update %s%s%s%s%s.", name, version[0] ? " to " : "", version, from, url);
    else if (name[0] && entry->status == SHEAF_STATUS_UNLOADABLE)
        add_line(out, "    Install a build of %s that fits%s%s.", name, url[0] ? ", from " : "", url);
    else if (name[0])
        add_line(out, "    Install %s%s%s%s%s.", name, space, version, from, url);
    for (size_t i = 0; i < entry->candidate_count; i++) {
        const sheaf_report_module *candidate = &entry->candidates[i];
        add_line(out, "      %s/%s %s in %s", candidate->vendor, candidate->module, candidate->version,
                 candidate->path[0] ? candidate->path : "the application");
    }
}

static void add_class(buffer *out, const sheaf_report *report, const sheaf_report_class *entry)
{
    static const char *const states[] = {"was renamed",   "has moved",    "is in conflict",
                                         "is missing",    "is too old",   "is incompatible",
                                         "is unloadable", "is forbidden", "failed"};
    const char *colon = entry->reason[0] ? ": " : "";
    if (report->by_name)
        add_line(out, "The class %s %s%s%s", entry->name, states[entry->status], colon, entry->reason);
    else
        add_line(out, "  %s (%" PRIu64 " object%s, saved with %s %s by %s) %s%s%s", entry->name, entry->count,
                 entry->count == 1 ? "" : "s", entry->module, entry->version, entry->vendor, states[entry->status],
                 colon, entry->reason);
}

typedef struct report_hole {
    const sheaf_report_class *entry;
    const char *advice;
} report_hole;

/* Those without advice come last, so that no other's advice follows them and seems to be theirs. */
static int by_advice(const void *first, const void *second)
{
    const report_hole *a = first, *b = second;
    int order = !a->advice[0] - !b->advice[0];
    if (order == 0)
        order = strcmp(a->advice, b->advice);
    return order ? order : (a->entry > b->entry) - (a->entry < b->entry);
}

/* The classes that get the same advice stand together, and it follows them once. */
static void add_holes(buffer *out, const sheaf_report *report)
{
    memory_arena arena = {0};
    buffer advice = {.allocator = &system_allocator};
    report_hole *holes = arena_new(&arena, report->class_count, sizeof *holes);
    size_t count = 0;
    for (size_t i = 0; holes && i < report->class_count; i++) {
        if (!status_is_hole(report->classes[i].status))
            continue;
        buffer_truncate(&advice, 0);
        add_advice(&advice, &report->classes[i]);
        holes[count++] = (report_hole){&report->classes[i], arena_strdup(&arena, buffer_text(&advice))};
    }
    if (count > 1)
        qsort(holes, count, sizeof *holes, by_advice);
    for (size_t i = 0; i < count; i++) {
        add_class(out, report, holes[i].entry);
        if (holes[i].advice[0] && (i + 1 == count || !text_equal(holes[i].advice, holes[i + 1].advice)))
            buffer_printf(out, "\n%s", holes[i].advice);
    }
    out->failed |= arena.failed || advice.failed;
    buffer_free(&advice);
    arena_free(&arena);
}

char *sheaf_report_text(const sheaf_report *report)
{
    buffer out = {.allocator = &system_allocator};
    if (!report->by_name)
        add_heading(&out, report);
    add_holes(&out, report);
    for (size_t i = 0; i < report->class_count; i++)
        if (!status_is_hole(report->classes[i].status) && report->classes[i].reason[0])
            add_class(&out, report, &report->classes[i]);
    if (out.failed)
        buffer_free(&out);
    return out.bytes;
}
