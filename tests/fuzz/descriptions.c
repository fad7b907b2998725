/* The targets that read descriptions of classes, and resolve them: a document's manifest, and modules' records. */
#include "archive/xml/manifest_xml.h"
#include "catalog/scan/search_settings.h"
#include "tests/fuzz/host.h"

#include <string.h>

enum {
    MODULE_LIMIT = 4
};

static void check_resolving(sheaf_catalog *catalog, const sheaf_manifest *manifest)
{
    sheaf_error *error = NULL;
    sheaf_report *report = sheaf_catalog_check(catalog, manifest, "fuzzed", 0, &error);
    REQUIRE(report && sheaf_report_class_count(report) == sheaf_manifest_shape_count(manifest));
    char *text = sheaf_report_text(report);
    REQUIRE(text && !strchr(text, '\033'));
    free(text);
    sheaf_report_free(report);
}

static void check_printing(const sheaf_manifest *manifest)
{
    sheaf_error *error = NULL;
    buffer first = {.allocator = &system_allocator}, second = first;
    manifest_print(manifest, &first);
    sheaf_limits roomy = small_limits;
    roomy.manifest = UINT32_MAX;
    sheaf_manifest *copy = manifest_parse(&system_allocator, &roomy, first.bytes, first.size, &error);
    REQUIRE(copy);
    manifest_print(copy, &second);
    REQUIRE(strcmp(buffer_text(&first), buffer_text(&second)) == 0);
    sheaf_manifest_free(copy);
    buffer_free(&first);
    buffer_free(&second);
}

bool fuzz_manifest(const uint8_t *bytes, size_t size)
{
    sheaf_error *error = NULL;
    sheaf_manifest *manifest = manifest_parse(&system_allocator, &small_limits, bytes, size, &error);
    if (!manifest) {
        REQUIRE(sheaf_error_message(error)[0]);
        sheaf_error_free(error);
        return false;
    }
    check_printing(manifest);
    sheaf_runtime *runtime = runtime_with(SHEAF_THIS_MODULE, &small_limits);
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, &error);
    REQUIRE(catalog);
    check_resolving(catalog, manifest);
    sheaf_catalog_unref(catalog);
    sheaf_runtime_unref(runtime);
    sheaf_manifest_free(manifest);
    return true;
}

/* As a scan would find it, but with no file. The search owns the description. */
static const sheaf_module_info *add_module(sheaf_search *search, const uint8_t *records, size_t size, size_t rank)
{
    sheaf_error *error = NULL;
    module_location place = {.path = "fuzzed.so", .origin = rank ? SHEAF_ORIGIN_FILE : SHEAF_ORIGIN_HOST, .rank = rank};
    module_description *module = description_from_records(&system_allocator, &place, records, size);
    REQUIRE(module);
    if (rank == 0 && module->info.fault[0]) /* a search refuses a faulty host */
        module->info.origin = SHEAF_ORIGIN_FILE;
    search_resident found = {&module->info, names_in_records(&search->arena, records, size)};
    REQUIRE(VECTOR_PUSH(&system_allocator, search->residents, found));
    return &module->info;
}

/* A document with an object of each class, as far as the class declares it itself. */
static void check_classes(sheaf_catalog *catalog)
{
    sheaf_error *error = NULL;
    const sheaf_class_info **classes = sheaf_catalog_classes(catalog, NULL, &error);
    sheaf_manifest *manifest = manifest_new(&system_allocator, &error);
    REQUIRE(classes && manifest);
    for (const sheaf_class_info **cls = classes; *cls; cls++)
        REQUIRE(manifest_add(manifest, (*cls)->own, 1, &error));
    check_resolving(catalog, manifest);
    sheaf_manifest_free(manifest);
    free(classes);
    classes =
        sheaf_catalog_classes(catalog, &(sheaf_class_filter){.subclass_of = "Part", .implements = "Powered"}, &error);
    sheaf_error_free(error);
    free(classes);
}

static void check_catalog(sheaf_catalog *catalog, const sheaf_module_info *const *modules, size_t count)
{
    sheaf_error *error = NULL;
    check_classes(catalog);
    sheaf_findings *conflicts = sheaf_catalog_conflicts(catalog, &error);
    REQUIRE(conflicts);
    sheaf_findings_free(conflicts);
    for (size_t i = 1; i < count; i++) {
        if (!modules[i - 1]->name[0] || !modules[i]->name[0])
            continue;
        free(sheaf_catalog_importers(catalog, modules[i - 1], NULL));
        sheaf_findings_free(sheaf_compat_module(catalog, modules[i - 1], modules[i], NULL));
    }
}

bool fuzz_records(const uint8_t *bytes, size_t size)
{
    sheaf_error *error = NULL;
    sheaf_search *search = sheaf_search_new(NULL, NULL, &error);
    REQUIRE(search);
    const sheaf_module_info *modules[MODULE_LIMIT];
    size_t count = 0, gap = strlen(RECORDS_SEPARATOR);
    bool sound = true;
    for (size_t at = 0; at <= size && count < MODULE_LIMIT; count++) {
        const uint8_t *end = memmem(bytes + at, size - at, RECORDS_SEPARATOR, gap);
        size_t length = end ? (size_t)(end - bytes) - at : size - at;
        modules[count] = add_module(search, bytes + at, length, count);
        sound = sound && !modules[count]->fault[0];
        at += length + gap;
    }
    sheaf_catalog *catalog = sheaf_search_scan(search, &error);
    REQUIRE(catalog);
    check_catalog(catalog, modules, count);
    sheaf_catalog_unref(catalog);
    sheaf_search_free(search);
    return sound;
}
