#include "tests/catalog/fixtures.h"

#include <unistd.h>

typedef struct Part {
    double mass, spare;
} Part;

typedef struct Shelf {
    SHEAF_ARRAY(void *) things;
} Shelf;

typedef struct Tools {
    int count;
} Tools;

static const Tools tools = {3};

SHEAF_MODULE(Shop, .version = "1.0.0", .vendor = "example.org");
SHEAF_SHARED(Part, .from = "example.org/Shop", .layout = 1);
SHEAF_CLASS(Part);
SHEAF_FIELD(Part, mass);
SHEAF_CLASS(Shelf);
SHEAF_REFS(Shelf, things, void);
SHEAF_EXPORT(Tools, tools);

static const char *next_word(const char **list)
{
    int length = (int)strcspn(*list, " ");
    const char *word = format("%.*s", length, *list);
    *list += length + ((*list)[length] == ' ');
    return word;
}

static const char *joined(const char *list, const char *between, const char *item)
{
    return format("%s%s%s", list, list[0] ? between : "", item);
}

void install(const char *path, const char *identity, const char *declarations)
{
    const char *vendor = next_word(&identity), *version = next_word(&identity), *slash = strrchr(vendor, '/');
    build_module(path,
                 format("SHEAF_MODULE(%s, .version = \"%s\", .vendor = \"%.*s\", %s);\n"
                        "__attribute__((constructor)) static void ran(void) { fclose(fopen(\"ran\", \"w\")); }\n%s",
                        slash + 1, version, (int)(slash - vendor), vendor, identity, declarations));
}

bool some_module_ran(void)
{
    return unlink("ran") == 0;
}

sheaf_runtime *runtime_in(const char *folders)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE}, &error);
    assert_ok(runtime);
    while (*folders)
        assert_ok(sheaf_runtime_add_path(runtime, next_word(&folders), &error));
    return runtime;
}

sheaf_search *search_in(const char *folders)
{
    sheaf_error *error = NULL;
    sheaf_search *search = sheaf_search_new(NULL, NULL, &error);
    assert_ok(search);
    while (*folders)
        assert_ok(sheaf_search_add_path(search, next_word(&folders), NULL, &error));
    return search;
}

sheaf_catalog *catalog_in(const char *folders)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_in(folders);
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, &error);
    assert_ok(catalog);
    sheaf_runtime_unref(runtime);
    return catalog;
}

void save_with(const char *path, const char *folders, const char *classes)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_in(folders);
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    assert_ok(doc);
    Shelf *shelf = sheaf_new(doc, "Shelf", &error);
    assert_ok(shelf);
    while (*classes) {
        void *thing = sheaf_new(doc, next_word(&classes), &error);
        assert_ok(thing && SHEAF_APPEND(doc, shelf->things, thing));
    }
    sheaf_doc_set_root(doc, shelf);
    assert_ok(sheaf_doc_save(doc, path, SHEAF_SAVE_NO_SYNC, &error));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    some_module_ran();
}

const char *summary_of(const sheaf_report *report)
{
    const char *classes = "", *loads = "";
    for (size_t i = 0; i < sheaf_report_class_count(report); i++) {
        const sheaf_report_class *entry = sheaf_report_class_at(report, i);
        if (strcmp(entry->name, "Shelf") != 0)
            classes = joined(classes, " ", format("%s:%s", entry->name, sheaf_status_name(entry->status)));
    }
    for (size_t i = 0; i < sheaf_report_load_count(report); i++)
        loads = joined(loads, " ", sheaf_report_load_at(report, i)->path);
    return loads[0] ? format("%s | %s", classes, loads) : classes;
}

const sheaf_report_class *entry_for(const sheaf_report *report, const char *name)
{
    const sheaf_report_class *entry;
    for (size_t i = 0; (entry = sheaf_report_class_at(report, i)); i++)
        if (strcmp(entry->name, name) == 0)
            return entry;
    fail_at(__FILE__, __LINE__, "no %s in: %s", name, summary_of(report));
}

sheaf_report *report_on(sheaf_runtime *runtime, const char *document, unsigned flags)
{
    sheaf_error *error = NULL;
    sheaf_manifest *manifest = sheaf_manifest_read(runtime, document, &error);
    assert_ok(manifest);
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, &error);
    assert_ok(catalog);
    sheaf_report *report = sheaf_catalog_check(catalog, manifest, document, flags, &error);
    assert_ok(report);
    sheaf_catalog_unref(catalog);
    sheaf_manifest_free(manifest);
    return report;
}

const char *outcome_of(sheaf_runtime *runtime, const char *document, unsigned flags)
{
    sheaf_report *report = report_on(runtime, document, flags);
    const char *summary = summary_of(report);
    assert_false(some_module_ran());
    sheaf_error *error = NULL;
    sheaf_doc *doc = sheaf_doc_open(runtime, document, "Shelf", flags, &error);
    if (sheaf_report_ok(report) || flags & SHEAF_OPEN_NO_MODULES) {
        assert_ok(doc);
        assert_string_equal(summary_of(sheaf_doc_report(doc)), summary);
    } else {
        assert_int_equal(sheaf_error_code(error), SHEAF_ERROR_UNRESOLVED);
        assert_string_equal(summary_of(sheaf_error_report(error)), summary);
    }
    assert_int_equal(some_module_ran(), doc && sheaf_report_load_count(report) > 0);
    sheaf_error_free(error);
    sheaf_doc_close(doc);
    sheaf_report_free(report);
    sheaf_runtime_unref(runtime);
    return summary;
}

const char *words_on(const char *folders, const char *document)
{
    sheaf_runtime *runtime = runtime_in(folders);
    sheaf_report *report = report_on(runtime, document, 0);
    assert_string_equal(sheaf_report_document(report), document);
    char *text = sheaf_report_text(report);
    const char *kept = format("%s", text);
    free(text);
    sheaf_report_free(report);
    sheaf_runtime_unref(runtime);
    return kept;
}

const char *findings_text(sheaf_findings *findings)
{
    assert_non_null(findings);
    const char *text = "";
    for (size_t i = 0; i < sheaf_findings_count(findings); i++) {
        const sheaf_finding *finding = sheaf_findings_at(findings, i);
        for (size_t k = 0; k < finding->module_count; k++)
            assert_string_equal(sheaf_finding_module_at(finding, k)->path, finding->modules[k].path);
        assert_null(sheaf_finding_module_at(finding, finding->module_count));
        text = joined(text, "\n", format("%s: %s", sheaf_finding_kind_name(finding->kind), finding->message));
    }
    assert_null(sheaf_findings_at(findings, sheaf_findings_count(findings)));
    sheaf_findings_free(findings);
    return text;
}

const char *classes_in(const char *folders, sheaf_class_filter filter)
{
    sheaf_error *error = NULL;
    sheaf_catalog *catalog = catalog_in(folders);
    const sheaf_class_info **classes = sheaf_catalog_classes(catalog, &filter, &error);
    assert_ok(classes);
    const char *names = "";
    for (const sheaf_class_info **cls = classes; *cls; cls++)
        if ((*cls)->module->path[0])
            names = joined(names, " ", (*cls)->name);
    free(classes);
    sheaf_catalog_unref(catalog);
    return names;
}

const char *files_found(sheaf_search *search)
{
    sheaf_error *error = NULL;
    sheaf_catalog *catalog = sheaf_search_scan(search, &error);
    assert_ok(catalog);
    const sheaf_module_info **modules = sheaf_catalog_modules(catalog, &error);
    assert_ok(modules);
    const char *text = "";
    for (const sheaf_module_info **module = modules; *module; module++)
        text = joined(text, "\n",
                      (*module)->fault[0] ? format("%s (%s)", (*module)->path, (*module)->fault) : (*module)->path);
    free(modules);
    sheaf_catalog_unref(catalog);
    sheaf_search_free(search);
    return text;
}
