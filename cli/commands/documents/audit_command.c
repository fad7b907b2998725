/* sheaf audit: many documents, summed up by module and version. No module's code runs. */
#include "cli/allocation.h"
#include "cli/documents/changed_catalog.h"
#include "cli/documents/document_walk.h"
#include "cli/output/grid.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>

/* One version of one module. */
typedef struct release_tally {
    const char *module, *version, *vendor;
    uint64_t documents, objects, unopenable;
    size_t last_document, last_shape; /* the numbers of those that it was last counted for */
} release_tally;

typedef struct archive_audit {
    sheaf_runtime *runtime;           /* NULL to read only the manifests */
    sheaf_catalog *catalog, *changed; /* the latter only with --with or --without */
    release_tally *releases;
    size_t release_count, document_count, shape_count;
    bool has_unreadable;
    json_t *unopenable, *would_break; /* {"document", "causes"} */
    json_t *upgradable;               /* paths */
} archive_audit;

/* ---- Counting ---- */

static release_tally *tally_of(archive_audit *audit, const sheaf_provider *provider)
{
    for (size_t i = 0; i < audit->release_count; i++) {
        release_tally *tally = &audit->releases[i];
        if (strcmp(tally->module, provider->name) == 0 && strcmp(tally->version, provider->version) == 0 &&
            strcmp(tally->vendor, provider->vendor) == 0)
            return tally;
    }
    PUSH(audit->releases, audit->release_count,
         (release_tally){format("%s", provider->name), format("%s", provider->version),
                         .vendor = format("%s", provider->vendor)});
    return &audit->releases[audit->release_count - 1];
}

static void count_use(archive_audit *audit, const sheaf_provider *provider, uint64_t objects, bool opens)
{
    if (strcmp(provider->vendor, SHEAF_BUILTIN_VENDOR) == 0)
        return;
    release_tally *tally = tally_of(audit, provider);
    if (tally->last_document != audit->document_count) {
        tally->documents++;
        tally->unopenable += !opens;
    }
    if (tally->last_shape != audit->shape_count)
        tally->objects += objects;
    tally->last_document = audit->document_count;
    tally->last_shape = audit->shape_count;
}

/* An object needs the modules of its class and ancestors, and what those import. */
static void count_uses(archive_audit *audit, const sheaf_manifest *manifest, bool opens)
{
    const sheaf_shape *shape;
    for (size_t i = 0; (shape = sheaf_manifest_shape(manifest, i)); i++) {
        uint64_t objects = sheaf_manifest_object_count(manifest, i);
        audit->shape_count++;
        const sheaf_provider *provider;
        for (size_t up = 0; (provider = sheaf_shape_provider(shape, up)); up++) {
            count_use(audit, provider, objects, opens);
            for (size_t k = 0; (provider = sheaf_shape_import(shape, up, k)); k++)
                count_use(audit, provider, objects, opens);
        }
    }
}

/* Takes `causes`. */
static void add_document(json_t *list, const char *path, json_t *causes)
{
    json_array_append_new(list, json_pack("{so so}", "document", json_text(path), "causes", causes));
}

/* Adds the document to `failing` unless it opens with that catalog. Gives the report if it does. `doc` may be NULL. */
static sheaf_report *check_against(sheaf_catalog *catalog, const char *path, const sheaf_manifest *manifest,
                                   sheaf_doc *doc, json_t *failing)
{
    sheaf_error *error = NULL;
    sheaf_report *report =
        doc ? sheaf_doc_check(doc, catalog, path, 0, &error) : sheaf_catalog_check(catalog, manifest, path, 0, &error);
    if (report && sheaf_report_ok(report))
        return report;
    json_t *causes = report ? json_array() : json_pack("[o]", json_text(sheaf_error_message(error)));
    const sheaf_report_class *entry;
    for (size_t i = 0; report && (entry = sheaf_report_class_at(report, i)); i++)
        if (entry->status > SHEAF_STATUS_MOVED)
            json_array_append_new(causes, json_text(hole_words(entry)));
    add_document(failing, path, causes);
    sheaf_report_free(report);
    sheaf_error_free(error);
    return NULL;
}

static bool would_upgrade(const sheaf_report *report)
{
    const sheaf_report_class *entry;
    for (size_t i = 0; (entry = sheaf_report_class_at(report, i)); i++)
        if (entry->notices & SHEAF_NOTICE_UPGRADES)
            return true;
    return false;
}

static void add_unreadable(archive_audit *audit, const char *path, const sheaf_error *error)
{
    audit->has_unreadable = true;
    add_document(audit->unopenable, path, json_pack("[o]", json_text(sheaf_error_message(error))));
}

/* Tells whether it opens. */
static bool judge(archive_audit *audit, const char *path, const sheaf_manifest *manifest)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = audit->runtime ? sheaf_doc_open(audit->runtime, path, NULL, SHEAF_OPEN_NO_MODULES, &error) : NULL;
    const char *loss = doc ? lost_attachment_words(doc) : NULL;
    if (loss)
        sheaf_fail(&error, "%s", loss);
    if (error) {
        add_unreadable(audit, path, error);
        sheaf_error_free(error);
        sheaf_doc_close(doc);
        return false;
    }
    sheaf_report *report = check_against(audit->catalog, path, manifest, doc, audit->unopenable);
    bool opens = report != NULL;
    if (opens && would_upgrade(report))
        json_array_append_new(audit->upgradable, json_text(path));
    if (opens && audit->changed)
        sheaf_report_free(check_against(audit->changed, path, manifest, doc, audit->would_break));
    sheaf_report_free(report);
    sheaf_doc_close(doc);
    return opens;
}

static void audit_one(void *context, const char *path, const sheaf_manifest *manifest, const sheaf_error *error)
{
    archive_audit *audit = context;
    audit->document_count++;
    if (manifest)
        count_uses(audit, manifest, judge(audit, path, manifest));
    else
        add_unreadable(audit, path, error);
}

/* ---- The answer ---- */

static int release_order(const void *first, const void *second)
{
    const release_tally *a = first, *b = second;
    int order = strcmp(a->module, b->module);
    if (order == 0)
        order = strcmp(a->vendor, b->vendor);
    return order ? order : sheaf_version_compare(a->version, b->version);
}

static void print_json_audit(const archive_audit *audit, bool ok)
{
    json_t *modules = json_array();
    for (size_t i = 0; i < audit->release_count; i++) {
        const release_tally *tally = &audit->releases[i];
        json_array_append_new(modules,
                              json_pack("{so so so sI sI sI}", "module", json_text(tally->module), "version",
                                        json_text(tally->version), "vendor", json_text(tally->vendor), "documents",
                                        (json_int_t)tally->documents, "objects", (json_int_t)tally->objects,
                                        "unopenable", (json_int_t)tally->unopenable));
    }
    print_json(json_pack("{sb sI so sO sO sO}", "ok", ok, "documents", (json_int_t)audit->document_count, "modules",
                         modules, "unopenable", audit->unopenable, "would_break", audit->would_break, "upgradable",
                         audit->upgradable));
}

static void print_releases(const archive_audit *audit)
{
    static const char *const headings[] = {"Module", "Version", "Vendor", "Documents", "Objects", "Will not open"};
    if (audit->release_count == 0)
        return;
    grid rows = {0};
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++)
        grid_add(&rows, BOLD, "%s", headings[i]);
    grid_end_row(&rows);
    for (size_t i = 0; i < audit->release_count; i++) {
        const release_tally *tally = &audit->releases[i];
        grid_add(&rows, PLAIN, "%s", tally->module);
        grid_add(&rows, PLAIN, "%s", tally->version);
        grid_add(&rows, FAINT, "%s", tally->vendor);
        grid_add_number(&rows, tally->documents);
        grid_add_number(&rows, tally->objects);
        grid_add_number(&rows, tally->unopenable);
        grid_end_row(&rows);
    }
    grid_print(&rows);
}

/* Each cause once, above the documents that it affects. */
static void print_by_cause(const char *heading, const json_t *documents)
{
    if (json_array_size(documents) == 0)
        return;
    json_t *paths_by_cause = json_object();
    for (size_t i = 0; i < json_array_size(documents); i++) {
        const json_t *document = json_array_get(documents, i), *causes = json_object_get(document, "causes");
        json_t *path = json_object_get(document, "document");
        for (size_t k = 0; k < json_array_size(causes); k++) {
            const char *cause = json_string_value(json_array_get(causes, k));
            if (!json_object_get(paths_by_cause, cause))
                json_object_set_new(paths_by_cause, cause, json_object());
            json_object_set(json_object_get(paths_by_cause, cause), json_string_value(path), path);
        }
    }
    print_heading(heading);
    const char *cause, *path;
    json_t *paths, *unused;
    json_object_foreach(paths_by_cause, cause, paths)
    {
        for (char *rest = (char *)format("%s", cause); rest;)
            print_line(BAD, "  %s", strsep(&rest, "\n"));
        json_object_foreach(paths, path, unused) print_line(PLAIN, "    %s", path);
    }
    json_decref(paths_by_cause);
}

static void print_audit(const archive_audit *audit)
{
    print_releases(audit);
    print_by_cause("Will not open", audit->unopenable);
    print_by_cause("Would no longer open", audit->would_break);
    end_line();
    print_line(BOLD, "%zu of %s can be opened.", audit->document_count - json_array_size(audit->unopenable),
               counted(audit->document_count, "document", "documents"));
    if (audit->changed)
        print_line(BOLD, "%zu of those would no longer open.", json_array_size(audit->would_break));
    if (json_array_size(audit->upgradable) > 0)
        print_line(PLAIN, "\"sheaf upgrade\" would raise the version of a class in %s.",
                   counted(json_array_size(audit->upgradable), "document", "documents"));
}

static int audit_documents(command_invocation *invocation, archive_audit *audit)
{
    each_document(invocation, "Reading", audit_one, audit);
    if (audit->release_count > 1)
        qsort(audit->releases, audit->release_count, sizeof *audit->releases, release_order);
    bool ok = json_array_size(audit->unopenable) == 0 && json_array_size(audit->would_break) == 0;
    if (invocation->json)
        print_json_audit(audit, ok);
    else
        print_audit(audit);
    if (!invocation->json && json_array_size(audit->unopenable) > 0)
        advise_on_folders(invocation);
    if (audit->has_unreadable)
        return STATUS_TROUBLE;
    return ok ? STATUS_WELL : STATUS_FINDING;
}

static int audit_paths(command_invocation *invocation)
{
    sheaf_error *error = NULL;
    if (!get_strict_catalog(invocation, &error) || !get_runtime(invocation, &error))
        return report_error(error);
    int status = STATUS_WELL;
    archive_audit audit = {option_value(invocation, "quick") ? NULL : invocation->runtime,
                           .catalog = invocation->catalog};
    if (option_value(invocation, "with") || option_value(invocation, "without"))
        audit.changed = changed_catalog(invocation, &status);
    if (status != STATUS_WELL)
        return status;
    audit.unopenable = json_array();
    audit.would_break = json_array();
    audit.upgradable = json_array();
    status = audit_documents(invocation, &audit);
    json_decref(audit.unopenable);
    json_decref(audit.would_break);
    json_decref(audit.upgradable);
    sheaf_catalog_unref(audit.changed);
    free(audit.releases);
    return status;
}

const command audit_command = {
    .name = "audit",
    .usage = "PATH...",
    .summary = "Sum up many documents by module, and tell which will not open",
    .details = "PATH is a document, or a folder to search for them. All its objects are read,\n"
               "and no module's code runs. --with and --without may be repeated.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .options =
        (const command_option[]){{"without", 0, "MODULE", .help = "tell which would not open if it were removed"},
                                 {"with", 0, "MODULE", .help = "likewise, if this build replaced its other copies"},
                                 {"quick", .help = "read only the manifests, and so miss damage and unfit values"},
                                 {0}},
    .searches = true,
    .has_json = true,
    .run = audit_paths,
};
