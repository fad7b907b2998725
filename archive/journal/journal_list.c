#include "archive/journal/journal_list.h"

#include "archive/doc_file.h"
#include "archive/journal/journal_blocks.h"
#include "archive/journal/journal_folder.h"
#include "base/text.h"
#include "base/tree.h"
#include "catalog/report.h"
#include "object/doc_view.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    LONGEST_START = 3600 /* seconds that a program may take between making a folder and locking it */
};

struct sheaf_journals {
    memory_arena arena;
    VECTOR(sheaf_journal_info) items;
    bool is_any_edited;
};

typedef struct journal_search {
    const sheaf_allocator *allocator;
    const char *parent;
    const char *prefix;  /* of the names that count */
    const char *ignored; /* a name, or NULL */
    sheaf_journals *found;
} journal_search;

static const char *title_in(cursor texts)
{
    while (texts.left > 0 && !texts.failed) {
        const char *name = block_text(&texts), *text = block_text(&texts);
        if (text_equal(name, SHEAF_PREVIEW_TITLE))
            return text;
    }
    return "";
}

static void add_info(sheaf_journals *found, const char *name, const journal_survey *survey)
{
    memory_arena *arena = &found->arena;
    sheaf_journal_info info = {arena_strdup(arena, name),
                               arena_strdup(arena, survey->own.path ? survey->own.path : ""),
                               arena_strdup(arena, title_in(survey->texts)),
                               arena_strdup(arena, survey->last.label),
                               (int64_t)MIN(survey->last.time, INT64_MAX),
                               survey->last.count,
                               survey->is_damaged};
    if (!VECTOR_PUSH(&arena->allocator, found->items, info))
        arena->failed = true;
}

static void clean(const journal_search *search, const char *name)
{
    journal_folder folder = {0};
    if (journal_folder_claim(&folder, search->parent, name, false, NULL))
        journal_folder_remove(&folder);
}

/* A program locks its folder before it writes steps, so the steps are looked for first. */
static void look_at(const journal_search *search, const char *name)
{
    memory_arena *arena = &search->found->arena;
    const char *path = arena_printf(arena, "%s/%s", search->parent, name);
    const char *steps_path = arena_printf(arena, "%s/" STEPS_FILE, path);
    struct stat status;
    if (arena->failed || lstat(path, &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != geteuid())
        return;
    bool lacks_steps = access(steps_path, F_OK) != 0 && errno == ENOENT;
    if (journal_is_being_edited(path)) {
        search->found->is_any_edited = true;
        return;
    }
    if (lacks_steps) {
        if (time(NULL) - status.st_mtime > LONGEST_START)
            clean(search, name);
        return;
    }
    journal_survey survey;
    sheaf_error *cause = NULL;
    if (!journal_survey_read(&survey, search->allocator, path, &cause))
        survey.is_damaged = sheaf_error_errno(cause) != ENOENT; /* or else it has just been closed */
    arena->failed |= sheaf_error_code(cause) == SHEAF_ERROR_MEMORY;
    if (journal_has_unsaved_work(&survey))
        add_info(search->found, name, &survey);
    else if (!cause)
        clean(search, name);
    sheaf_error_free(cause);
    buffer_free(&survey.bytes);
}

static int by_falling_time(const void *first, const void *second)
{
    const sheaf_journal_info *a = first, *b = second;
    if (a->time != b->time)
        return a->time < b->time ? 1 : -1;
    return strcmp(a->name, b->name);
}

static bool search_journals(const journal_search *search, sheaf_error **error)
{
    sheaf_journals *found = search->found;
    name_list names = {0};
    if (!tree_list(&found->arena, AT_FDCWD, search->parent, "", &names) && !found->arena.failed)
        return fail_errno(error, "cannot list the journals in %s", search->parent);
    EACH (name, names)
        if (is_journal_name(*name) && starts_with(*name, search->prefix) &&
            !nullable_text_equal(*name, search->ignored))
            look_at(search, *name);
    if (found->arena.failed)
        return fail_memory(error);
    if (found->items.count > 1)
        qsort(found->items.items, found->items.count, sizeof *found->items.items, by_falling_time);
    return true;
}

static void clear(sheaf_journals *journals)
{
    memory_free(&journals->arena.allocator, journals->items.items);
    arena_free(&journals->arena);
}

/* The list may outlast the runtime, and so its allocator. */
sheaf_journals *sheaf_journals_list(sheaf_runtime *runtime, sheaf_error **error)
{
    const char *parent = journals_parent(runtime, error);
    if (!parent)
        return NULL;
    sheaf_journals *found = memory_new(&system_allocator, 1, sizeof *found);
    if (!found) {
        fail_memory(error);
        return NULL;
    }
    if (search_journals(&(journal_search){runtime_allocator(runtime), parent, "", .found = found}, error))
        return found;
    sheaf_journals_free(found);
    return NULL;
}

size_t sheaf_journals_count(const sheaf_journals *journals)
{
    return journals->items.count;
}

const sheaf_journal_info *sheaf_journals_at(const sheaf_journals *journals, size_t index)
{
    return index < journals->items.count ? &journals->items.items[index] : NULL;
}

void sheaf_journals_free(sheaf_journals *journals)
{
    if (!journals)
        return;
    clear(journals);
    memory_free(&system_allocator, journals);
}

bool sheaf_journal_discard(sheaf_runtime *runtime, const char *name, sheaf_error **error)
{
    const char *parent = journals_parent(runtime, error);
    journal_folder folder = {0};
    if (!parent || !journal_folder_claim(&folder, parent, name, false, error))
        return false;
    return journal_folder_remove(&folder) || fail_errno(error, "cannot delete the journal %s", name);
}

/* A folder of journals that cannot be read is no reason not to open a document. */
bool report_journals(sheaf_doc *doc, const char *recovered, sheaf_error **error)
{
    const char *parent = runtime_journal_folder(sheaf_doc_runtime(doc));
    const doc_file *file = doc_client_data(doc);
    const char *path = parent && parent[0] && file && file->disk ? disk_state_own_path(file->disk) : NULL;
    if (!path)
        return true;
    char prefix[JOURNAL_PREFIX_LENGTH + 1];
    journal_name_prefix(path, prefix);
    sheaf_journals found = {.arena.allocator = *doc_allocator(doc)};
    search_journals(&(journal_search){doc_allocator(doc), parent, prefix, recovered, &found}, NULL);
    sheaf_findings *findings = &doc_report(doc)->findings;
    if (found.is_any_edited)
        findings_add_in_document(
            findings, SHEAF_FINDING_IN_USE, path, 0,
            "The document is already open for editing, in this program or another instance of it.");
    EACH (info, found.items)
        findings_add_in_document(findings, SHEAF_FINDING_RECOVERABLE, info->name, 0,
                                 "Unsaved work on the document can be recovered from the journal %s, which has %" PRIu64
                                 " %s.",
                                 info->name, info->steps, info->steps == 1 ? "step" : "steps");
    bool ok = !found.arena.failed && !findings->arena.failed;
    clear(&found);
    return ok || fail_memory(error);
}
