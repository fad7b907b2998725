/* Opening: plan and load, then read. Where every shape is its installed class's, the objects are read straight
 * into their structs. Otherwise they are read as bare placeholders and migrated, so no codec ever converts. */
#include "archive/reading.h"

#include "base/arguments.h"
#include "base/text.h"
#include "catalog/builtin_module.h"
#include "catalog/plan.h"
#include "catalog/report.h"
#include "object/migrate/revive.h"
#include "object/values/class_hooks.h"

typedef struct opening {
    sheaf_runtime *runtime;
    sheaf_open_options options;
    package *source;
    sheaf_doc *doc;
    progress_meter meter;
} opening;

static bool allows_placeholders(const opening *job)
{
    return job->options.flags & (SHEAF_OPEN_PARTIAL | SHEAF_OPEN_NO_MODULES);
}

static bind_request request_for(const opening *job, const sheaf_manifest *manifest)
{
    const sheaf_open_options *options = &job->options;
    return (bind_request){manifest, options->path, options->flags, .allow = options->allow,
                          .context = options->context};
}

static bool start_document(opening *job, sheaf_error **error)
{
    sheaf_doc *previous = job->doc;
    job->doc = doc_new(job->runtime, NULL, error);
    sheaf_doc_close(previous);
    if (!job->doc)
        return false;
    job->doc->terms = request_for(job, NULL);
    job->doc->terms.document = NULL;
    if (job->options.path)
        lease_rename(job->doc->lease, job->options.path);
    return true;
}

static bool is_direct(const sheaf_manifest *manifest, const binding *bound)
{
    for (size_t i = 0; i < manifest->uses.count; i++) {
        const sheaf_shape *shape = manifest->uses.items[i].shape;
        const sheaf_class *cls = bound->classes[i][shape->level_count - 1];
        if (!cls || cls->transient || cls->record.abstract || !shape_same(shape, cls->shape))
            return false;
    }
    return true;
}

static bool run_did_open(sheaf_doc *doc, binary_load *load, sheaf_error **error)
{
    /* Listed first: what the hooks make was not opened. */
    object_vector objects = {0};
    bool ok = true;
    EACH (kind, doc->layouts)
        if ((*kind)->hooks & HOOK_DID_OPEN)
            EACH_OBJECT (object, *kind)
                ok = ok && VECTOR_PUSH(doc_allocator(doc), objects, object);
    const void *refused = NULL;
    ok = (ok || fail_memory(error)) && hooks_open_all(objects.items, objects.count, &refused, error);
    for (size_t i = 0; refused && i < load->manifest->uses.count; i++)
        if (load->layouts[i] == layout_of(refused))
            load->refused = i;
    memory_free(doc_allocator(doc), objects.items);
    return ok;
}

/* Takes the binding. If a hook refuses and placeholders will do, it sets `*retry` and stores no error. */
static bool read_directly(opening *job, binary_load *load, binding *bound, bool *retry, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    load->classes = bound->classes;
    bool ok = load_binary(job->doc, job->source, load, &job->meter, &cause) && run_did_open(job->doc, load, &cause);
    load->classes = NULL;
    job->doc->report = bound->report;
    bound->report = NULL;
    binding_free(bound);
    if (ok || sheaf_error_code(cause) != SHEAF_ERROR_HOOK)
        return ok || fail_with(error, cause);
    if (!(*retry = allows_placeholders(job))) {
        report_set(job->doc->report, load->refused, SHEAF_STATUS_FAILED, "%s", sheaf_error_message(cause));
        fail_report(error, job->doc->report);
        job->doc->report = NULL;
    }
    sheaf_error_free(cause);
    return false;
}

static bool read_and_migrate(opening *job, binary_load *load, binding *bound, sheaf_error **error)
{
    if (!load_binary(job->doc, job->source, load, &job->meter, error)) {
        binding_free(bound);
        return false;
    }
    migration_job arrival = {load->layouts, load->manifest->uses.count, .fresh = true,
                             .lenient = allows_placeholders(job)};
    return doc_migrate_bound(job->doc, arrival, bound, error);
}

static bool open_binary(opening *job, binary_load *load, bool *migrated, sheaf_error **error)
{
    bind_request request = request_for(job, load->manifest);
    binding bound;
    if (!lease_bind(job->doc->lease, &request, &bound, error))
        return false;
    if (is_direct(load->manifest, &bound)) {
        bool ok = read_directly(job, load, &bound, migrated, error);
        if (!*migrated)
            return ok;
        if (!start_document(job, error) || !lease_bind(job->doc->lease, &request, &bound, error))
            return false;
    }
    *migrated = true;
    return read_and_migrate(job, load, &bound, error);
}

static blob *first_absent_content(const sheaf_doc *doc)
{
    EACH (kind, doc->layouts)
        if ((*kind)->builtin == BUILTIN_ATTACHMENT)
            EACH_OBJECT (object, *kind)
                if (blob_is_absent(((sheaf_attachment *)object)->content))
                    return ((sheaf_attachment *)object)->content;
    return NULL;
}

static void report_absent_content(sheaf_doc *doc)
{
    blob *absent = first_absent_content(doc);
    sheaf_error *cause = NULL;
    if (!absent || blob_check(absent, &cause))
        return;
    for (size_t i = 0; i < doc->report->class_count; i++) {
        const sheaf_report_class *entry = &doc->report->classes[i];
        if (text_equal(entry->name, "sheaf_attachment") && text_equal(entry->vendor, SHEAF_BUILTIN_VENDOR))
            report_set(doc->report, i, SHEAF_STATUS_FAILED, "%s", sheaf_error_message(cause));
    }
    sheaf_error_free(cause);
}

static bool read_objects(opening *job, sheaf_error **error)
{
    const sheaf_allocator *allocator = runtime_allocator(job->runtime);
    bool ok, migrated = package_form(job->source) & SHEAF_SAVE_TEXT;
    if (migrated) {
        ok = load_text(job->doc, job->source, &job->meter, error) &&
             doc_revive(job->doc, (migration_job){.fresh = true, .lenient = allows_placeholders(job)},
                        request_for(job, NULL), error);
    } else {
        sheaf_manifest *manifest = load_manifest(job->runtime, job->source, error);
        binary_load load = {manifest,
                            .layouts =
                                manifest ? memory_raw(allocator, manifest->uses.count, sizeof(object_layout *)) : NULL};
        ok = manifest && (load.layouts || fail_memory(error)) && open_binary(job, &load, &migrated, error);
        memory_free(allocator, load.layouts);
        sheaf_manifest_free(manifest);
    }
    if (ok && job->options.flags & SHEAF_OPEN_PARTIAL)
        report_absent_content(job->doc);
    if (ok && migrated) {
        layouts_sweep(job->doc);
        heap_trim(&job->doc->heap);
    }
    return ok && (!job->doc->failed || fail_memory(error));
}

/* Takes "Module/Class" and "vendor/Module/Class". */
static bool has_level_named(const sheaf_shape *shape, const char *name)
{
    for (const shape_level *level = shape->levels; level < shape->levels + shape->level_count; level++) {
        const char *parts[] = {level->name, level->provider.name, level->provider.vendor};
        size_t left = strlen(name);
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            size_t length = strlen(parts[i]);
            if (length > left || memcmp(name + left - length, parts[i], length) != 0)
                break;
            if (length == left)
                return true;
            left -= length + 1;
            if (name[left] != '/')
                break;
        }
    }
    return false;
}

static bool check_root(const sheaf_entry *caller, sheaf_doc *doc, const char *name, sheaf_error **error)
{
    const sheaf_class *cls = sheaf_class_of(doc->root);
    if (!name || (cls && class_is_a(cls, caller, name)))
        return true;
    const sheaf_shape *shape = sheaf_shape_of(doc->root);
    if (sheaf_is_placeholder(doc->root) && has_level_named(shape, name) && !sheaf_report_ok(doc->report)) {
        fail_report(error, doc->report);
        doc->report = NULL;
        return false;
    }
    return fail(error, SHEAF_ERROR_TYPE, "its root is of class %s from %s, and %s was asked for",
                sheaf_shape_name(shape), shape_class(shape)->provider.name, name);
}

sheaf_doc *sheaf_doc_open_for(const sheaf_entry *caller, sheaf_runtime *runtime, const sheaf_open_options *options,
                              size_t options_size, sheaf_error **error)
{
    opening job = {.runtime = runtime};
    if (!read_sized_struct(&job.options, sizeof job.options, options, options_size, "sheaf_open_options", error))
        return NULL;
    if (!check_open_flags(job.options.flags, error))
        return NULL;
    job.meter = (progress_meter){job.options.progress, job.options.context, 0, 0.95};
    sheaf_error *cause = NULL;
    bool ok = progress_tell(&job.meter, 0, 1, &cause) && (job.source = package_for(runtime, &job.options, &cause)) &&
              start_document(&job, &cause) && read_objects(&job, &cause) &&
              check_root(caller, job.doc, job.options.root_class, &cause);
    package_close(job.source);
    job.meter.to = 1;
    if (ok && progress_tell(&job.meter, 1, 1, &cause))
        return job.doc;
    sheaf_doc_close(job.doc);
    fail_in_file(error, cause, job.options.path);
    return NULL;
}

sheaf_doc *sheaf_doc_open_path_for(const sheaf_entry *caller, sheaf_runtime *runtime, const char *path,
                                   const char *root_class, unsigned flags, sheaf_error **error)
{
    sheaf_open_options options = {.path = path, .root_class = root_class, .flags = flags};
    return sheaf_doc_open_for(caller, runtime, &options, sizeof options, error);
}

sheaf_doc *sheaf_doc_open_memory_for(const sheaf_entry *caller, sheaf_runtime *runtime, const void *bytes, size_t size,
                                     const char *root_class, unsigned flags, sheaf_error **error)
{
    sheaf_open_options options = {.bytes = bytes, .size = size, .root_class = root_class, .flags = flags};
    return sheaf_doc_open_for(caller, runtime, &options, sizeof options, error);
}
