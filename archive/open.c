/* Opening: bind the classes, then read. Where every shape is its installed class's, the objects are read straight
 * into their structs. Otherwise an intake converts those that differ. Where it turns out that some object cannot have
 * its class, all are read again as bare placeholders and migrated. No codec ever converts. */
#include "archive/damage.h"
#include "archive/doc_file.h"
#include "archive/file_checks.h"
#include "archive/journal/journal_list.h"
#include "archive/journal/journal_replay.h"
#include "archive/links/need_survey.h"
#include "archive/manifest_cache.h"
#include "archive/reading.h"
#include "archive/recover/recovery.h"
#include "base/arguments.h"
#include "catalog/class_name.h"
#include "catalog/plan.h"
#include "catalog/report.h"
#include "object/fill.h"
#include "object/links.h"
#include "object/lost_objects.h"

typedef struct doc_opener {
    sheaf_runtime *runtime;
    sheaf_open_options options;
    container *source;
    sheaf_doc *doc;
    progress_reporter reporter;
} doc_opener;

/* Makes an empty document, in place of any that an earlier attempt has filled, and with its modules. */
static bool start_document(doc_opener *opener, sheaf_error **error)
{
    sheaf_doc *previous = opener->doc;
    opener->doc = doc_new(opener->runtime, NULL, error);
    if (opener->doc && previous)
        doc_take_modules(opener->doc, previous);
    sheaf_doc_close(previous);
    if (!opener->doc)
        return false;
    doc_set_open_options(opener->doc, &opener->options);
    return true;
}

/* Whether every shape is that of its installed class, so that nothing needs to migrate. */
static bool is_direct(const sheaf_manifest *manifest, const class_binding *bound)
{
    for (size_t i = 0; i < manifest->uses.count; i++)
        if (!binding_unchanged_class(bound, i, manifest->uses.items[i].shape))
            return false;
    return true;
}

static bool run_did_open(sheaf_doc *doc, binary_load *load, sheaf_error **error)
{
    const object_layout *refused;
    if (doc_run_did_open(doc, &refused, error))
        return true;
    for (size_t i = 0; i < load->manifest->uses.count; i++)
        if (load->layouts[i] == refused)
            load->refused = i;
    return false;
}

/* Frees the binding. */
static bool read_directly(doc_opener *opener, binary_load *load, class_binding *bound, sheaf_error **error)
{
    load->classes = bound->classes;
    bool ok = load_binary(opener->doc, opener->source, load, &opener->reporter, error);
    if (ok)
        ok = run_did_open(opener->doc, load, error);
    load->classes = NULL;
    doc_keep_report(opener->doc, bound);
    return ok;
}

/* Frees the binding. */
static bool read_and_migrate(doc_opener *opener, binary_load *load, class_binding *bound, sheaf_error **error)
{
    if (!load_binary(opener->doc, opener->source, load, &opener->reporter, error)) {
        binding_free(bound);
        return false;
    }
    return doc_migrate_filled(opener->doc, load->layouts, load->manifest->uses.count, bound, error);
}

/* Frees the binding. */
static bool read_changed(doc_opener *opener, binary_load *load, class_binding *bound, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    doc_intake *intake = load_through_intake(opener->doc, opener->source, load, bound, &opener->reporter, &cause);
    if (intake)
        return intake_conclude(intake, error);
    if (sheaf_error_code(cause) != SHEAF_ERROR_HOOK && sheaf_error_code(cause) != SHEAF_ERROR_UNRESOLVED) {
        binding_free(bound);
        return fail_with(error, cause);
    }
    sheaf_error_free(cause);
    opener->reporter.from = opener->reporter.to; /* progress never goes back */
    if (start_document(opener, error))
        return read_and_migrate(opener, load, bound, error);
    binding_free(bound);
    return false;
}

static bool bind_and_read(doc_opener *opener, binary_load *load, sheaf_error **error)
{
    class_binding bound;
    if (!doc_bind(opener->doc, load->manifest, opener->options.path, &bound, error))
        return false;
    if (!is_direct(load->manifest, &bound))
        return read_changed(opener, load, &bound, error);

    sheaf_error *cause = NULL;
    if (read_directly(opener, load, &bound, &cause))
        return true;
    if (sheaf_error_code(cause) != SHEAF_ERROR_HOOK)
        return fail_with(error, cause);
    if (!doc_allows_placeholders(opener->doc)) {
        report_set(doc_report(opener->doc), load->refused, SHEAF_STATUS_FAILED, "%s", sheaf_error_message(cause));
        sheaf_error_free(cause);
        return doc_fail_with_report(opener->doc, error);
    }

    /* A hook has refused, and only migrating can leave an object a placeholder. So all is read again that way. */
    sheaf_error_free(cause);
    if (!start_document(opener, error))
        return false;
    if (!doc_bind(opener->doc, load->manifest, opener->options.path, &bound, error))
        return false;
    return read_and_migrate(opener, load, &bound, error);
}

static bool open_binary(doc_opener *opener, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    sheaf_manifest *manifest = load_manifest(opener->runtime, opener->source, &cause);
    if (!manifest)
        return fail_advising_recovery(error, cause);
    const sheaf_allocator *allocator = runtime_allocator(opener->runtime);
    object_layout **layouts = memory_raw(allocator, manifest->uses.count, sizeof *layouts);
    if (!layouts) {
        sheaf_manifest_free(manifest);
        return fail_memory(error);
    }
    bool ok = bind_and_read(opener, &(binary_load){manifest, .layouts = layouts}, error);
    memory_free(allocator, layouts);
    sheaf_manifest_free(manifest);
    return ok;
}

static bool open_text(doc_opener *opener, sheaf_error **error)
{
    if (!load_text(opener->doc, opener->source, &opener->reporter, error))
        return false;
    return doc_bind_and_migrate_filled(opener->doc, opener->options.path, error);
}

/* Binding makes a new report, so the findings join that. */
static bool open_recovering(doc_opener *opener, sheaf_error **error)
{
    sheaf_runtime *runtime = opener->runtime;
    doc_recovery recovery = {runtime, runtime_allocator(runtime), runtime_limits(runtime),
                             .reporter = &opener->reporter};
    const char *journal = opener->options.journal;
    bool ok = journal ? recover_from_journal(&recovery, journal, error)
                      : recover_document(&recovery, &opener->options, error);
    opener->doc = recovery.doc;
    if (ok && !journal)
        ok = doc_set_link_folder_beside(opener->doc, doc_own_path(opener->doc), error);
    if (ok) {
        if (journal)
            opener->options.path = doc_own_path(opener->doc);
        doc_set_open_options(opener->doc, &opener->options);
        ok = doc_bind_and_migrate_filled(opener->doc, opener->options.path, error);
    }
    if (!ok) {
        findings_clear(&recovery.findings);
        return false;
    }
    sheaf_findings *findings = &doc_report(opener->doc)->findings;
    findings_clear(findings);
    *findings = recovery.findings;
    return true;
}

static bool read_objects(doc_opener *opener, sheaf_error **error)
{
    if (opener->options.flags & SHEAF_OPEN_RECOVER || opener->options.journal)
        return open_recovering(opener, error);
    opener->source = container_open_for(opener->runtime, &opener->options, error);
    if (!opener->source || !start_document(opener, error))
        return false;
    if (container_file_form(opener->source) & SHEAF_SAVE_TEXT)
        return open_text(opener, error);
    return open_binary(opener, error);
}

/* Takes "Module/Class" and "vendor/Module/Class". */
static bool ancestry_has(const sheaf_shape *shape, const char *class_name)
{
    for (size_t i = 0; i < shape->level_count; i++)
        if (names_class(class_name, level_key(&shape->levels[i]), shape->levels[i].provider.version))
            return true;
    return false;
}

static bool check_root(const sheaf_entry *caller, sheaf_doc *doc, const char *name, sheaf_error **error)
{
    const void *root = sheaf_doc_root(doc);
    const sheaf_class *cls = sheaf_class_of(root);
    if (!name || (cls && class_is_a(cls, caller, name)))
        return true;
    if (root == sheaf_doc_lost_and_found(doc))
        return fail(error, SHEAF_ERROR_TYPE,
                    "its root was lost, and %s was asked for; ask for no class, and make a new root for what is in the "
                    "lost and found",
                    name);
    /* If the root would be right but its class is unavailable, the report tells why. */
    const sheaf_shape *shape = sheaf_shape_of(root);
    if (sheaf_is_placeholder(root) && ancestry_has(shape, name) && !sheaf_report_ok(doc_report(doc)))
        return doc_fail_with_report(doc, error);
    return fail(error, SHEAF_ERROR_TYPE, "its root is of class %s from %s, and %s was asked for",
                sheaf_shape_name(shape), shape_class(shape)->provider.name, name);
}

static bool read_document(doc_opener *opener, const sheaf_entry *caller, sheaf_error **error)
{
    if (!read_objects(opener, error))
        return false;
    doc_find_lost_and_found(opener->doc);
    if (!report_files(opener->doc, error) || !report_journals(opener->doc, opener->options.journal, error))
        return false;
    if (!report_needs(opener->doc, error))
        return false;
    if (sheaf_doc_has_error(opener->doc))
        return fail_memory(error); /* in a hook, which went on regardless */
    return check_root(caller, opener->doc, opener->options.root_class, error);
}

/* Whether it succeeds or not, it may leave a document in `opener->doc`. */
static bool open_document(doc_opener *opener, const sheaf_entry *caller, sheaf_error **error)
{
    opener->reporter = (progress_reporter){opener->options.progress, opener->options.context, 0, 0.95};
    if (!progress_report(&opener->reporter, 0, 1, error))
        return false;
    bool ok = read_document(opener, caller, error);
    container_close(opener->source);
    opener->reporter.to = 1;
    if (!ok)
        return false;
    return progress_report(&opener->reporter, 1, 1, error);
}

sheaf_doc *sheaf_doc_open_for(const sheaf_entry *caller, sheaf_runtime *runtime, const sheaf_open_options *options,
                              size_t options_size, sheaf_error **error)
{
    doc_opener opener = {.runtime = runtime};
    if (!read_sized_struct(&opener.options, sizeof opener.options, options, options_size, "sheaf_open_options", error))
        return NULL;
    if (!check_open_flags(opener.options.flags, error))
        return NULL;
    if (opener.options.journal && (opener.options.path || opener.options.bytes)) {
        fail(error, SHEAF_ERROR_USAGE,
             "a journal knows its document, so `journal` goes with neither `path` nor `bytes`");
        return NULL;
    }
    sheaf_error *cause = NULL;
    if (open_document(&opener, caller, &cause))
        return opener.doc;
    fail_in_file(error, cause, opener.options.path);
    sheaf_doc_close(opener.doc); /* only now, since the path may be the document's */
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
