/* Reports as plain words. */
#include "base/hash_map.h"
#include "base/text.h"
#include "catalog/report.h"
#include "catalog/report/cures.h"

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

/* Whether the class's own module is installed in the recorded version or a later one. */
static bool has_recorded_version(const sheaf_report_class *entry)
{
    return text_equal(entry->found.module, entry->module) && text_equal(entry->found.vendor, entry->vendor) &&
           sheaf_version_compare(entry->found.version, entry->version) >= 0;
}

/* Whatever changed, the modules that saved a document can open it. */
static void advise_recorded_release(buffer *out, const sheaf_report_class *entry)
{
    bool own = identity_is(entry->needs, entry->vendor, entry->module);
    const char *from = entry->url[0] ? " from " : "";
    if (!own && !identity_is(entry->needs, entry->found.vendor, entry->found.module))
        add_line(out, "    Install the release of %s that the document was saved with.", entry->needs);
    else if (own && text_equal(entry->found.version, entry->version))
        add_line(out,
                 "    %s has the recorded version's number, but %s. Install the build of %s %s that the document was "
                 "saved with.",
                 entry->found.path[0] ? entry->found.path : "The application",
                 entry->found_name[0] ? "its class differs" : "lacks the class", entry->module, entry->version);
    else
        add_line(out, "    Install %s %s%s%s, which the document was saved with.", entry->module, entry->version, from,
                 entry->url);
}

/* A path in a cure may have a newline too, so only one that this library's own words follow starts a line. */
static void add_cure(buffer *out, const char *cure)
{
    const char *other = strstr(cure, "\nIf ");
    add_line(out, "    %.*s", (int)(other ? (size_t)(other - cure) : strlen(cure)), cure);
    if (other)
        add_line(out, "    %s", other + 1);
}

/* For a hole that only the objects or the hooks have shown. */
static void advise_on_objects(buffer *out, const sheaf_report_class *entry)
{
    memory_arena arena = {0};
    const char *cure = cure_by_recorded_release(&arena, entry);
    if (cure[0])
        add_line(out, "    %s", cure);
    else if (entry->status == SHEAF_STATUS_FAILED && entry->found.path[0])
        add_line(out, "    Mend what is complained of, or install another build of %s in place of %s.", entry->module,
                 entry->found.path);
    out->failed |= arena.failed;
    arena_free(&arena);
}

static void add_advice(buffer *out, const sheaf_report_class *entry)
{
    /* The document has a version and an address only for the class's own module. */
    bool own = identity_is(entry->needs, entry->vendor, entry->module);
    const char *name = own ? entry->module : entry->needs;
    const char *url = own ? entry->url : "", *from = url[0] ? " from " : "";
    const char *version = own ? entry->version : "", *space = version[0] ? " " : "";
    bool needs_other_build = own && !entry->found_name[0] && entry->found.module[0];
    if (entry->cure[0])
        add_cure(out, entry->cure);
    else if (!name[0] && (entry->status == SHEAF_STATUS_INCOMPATIBLE || entry->status == SHEAF_STATUS_FAILED))
        advise_on_objects(out, entry);
    else if (entry->status == SHEAF_STATUS_CONFLICT && needs_other_build)
        add_line(out, "    Install the build of %s %s that the document was saved with, or prefer one of these:", name,
                 version);
    else if (entry->status == SHEAF_STATUS_CONFLICT && name[0])
        add_line(out, "    Install %s%s%s%s%s, or prefer one of these:", name, space, version, from, url);
    else if (entry->status == SHEAF_STATUS_CONFLICT)
        add_line(out, "    Prefer one of these, or name the module:");
    else if (needs_other_build || (name[0] && entry->status == SHEAF_STATUS_INCOMPATIBLE))
        advise_recorded_release(out, entry);
    else if (own && entry->status == SHEAF_STATUS_TOO_OLD && has_recorded_version(entry))
        add_line(out, "    Update %s to a release after %s%s%s.", name, entry->found.version, from, url);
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

char *sheaf_report_advice(const sheaf_report_class *entry)
{
    buffer out = {.allocator = &system_allocator};
    buffer_puts(&out, "");
    if (status_is_hole(entry->status))
        add_advice(&out, entry);
    if (out.failed)
        buffer_free(&out);
    return out.bytes;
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

static bool is_same_text(const void *value, const void *wanted)
{
    return text_equal(value, wanted);
}

/* The classes of one module or ancestor share many of their notices, and each is said once. */
static void add_notices(buffer *out, const sheaf_report *report)
{
    hash_map said = {0};
    for (const sheaf_report_class *entry = report->classes; entry < report->classes + report->class_count; entry++) {
        for (unsigned notice = 1; notice <= entry->notices; notice <<= 1) {
            const char *words = sheaf_report_notice_text(entry, notice);
            if (!words || hash_map_find(&said, hash_text(0, words), is_same_text, words))
                continue;
            out->failed |= !hash_map_add(&system_allocator, &said, hash_text(0, words), (void *)words);
            add_line(out, "  Note: %s", words);
        }
    }
    hash_map_free(&system_allocator, &said);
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
    add_notices(&out, report);
    EACH (finding, report->findings.items)
        buffer_printf(&out, "\n  %s", finding->message);
    if (out.failed)
        buffer_free(&out);
    return out.bytes;
}
