#include "archive/links/linked_docs.h"

#include "archive/links/doc_identity.h"
#include "base/path.h"
#include "base/text.h"
#include "object/links.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

/* All that one document's links lead to, directly or not, so that each file is opened once and a circle ends. */
typedef struct linked_docs {
    const doc_file *owner;
    VECTOR(sheaf_doc *) docs; /* the owner's first */
} linked_docs;

/* ---- Where a link leads ---- */

static bool ask_host(sheaf_runtime *runtime, const sheaf_need *link, sheaf_link_place *place, sheaf_error **error)
{
    const sheaf_options *options = runtime_options(runtime);
    sheaf_error *cause = NULL;
    runtime_lock(runtime);
    bool ok = options->locate(options->context, link, place, &cause);
    runtime_unlock(runtime);
    if (!ok && cause)
        return fail_with(error, cause);
    sheaf_error_free(cause);
    return ok || fail(error, SHEAF_ERROR_NOT_FOUND, "the application does not follow it");
}

bool link_locate(sheaf_runtime *runtime, memory_arena *arena, const char *folder, sheaf_need *link,
                 sheaf_link_place *place, sheaf_error **error)
{
    const char *path = link_path_respell(arena, link->name, folder, NULL);
    link->path = path[0] == '/' ? path : "";
    if (arena->failed)
        return fail_memory(error);
    if (!runtime_options(runtime)->locate)
        return true;
    if (!ask_host(runtime, link, place, error))
        return false;
    const char *chosen = place->doc && !place->path ? doc_own_path(place->doc) : place->path;
    if (chosen)
        link->path = path_absolute(arena, chosen);
    return !arena->failed || fail_memory(error);
}

const char *link_lack_of_path(const sheaf_need *link)
{
    if (!link->name[0])
        return "it has no path";
    if (link_path_is_address(link->name))
        return "it is an address, which only the application can resolve";
    return "it is relative, and the document was read from no folder";
}

static bool check_has_path(const sheaf_need *link, sheaf_error **error)
{
    return link->path[0] || fail(error, SHEAF_ERROR_NOT_FOUND, "%s", link_lack_of_path(link));
}

static void fail_link(sheaf_error **error, sheaf_error *cause, const sheaf_need *link)
{
    sheaf_code code = sheaf_error_code(cause);
    if (code == SHEAF_ERROR_UNRESOLVED || code == SHEAF_ERROR_MEMORY) /* a report names the document itself */
        fail_with(error, cause);
    else
        fail_because(error, cause, "cannot follow the link to \"%s\"", link->name);
}

char *sheaf_link_path(const sheaf_link *link, sheaf_error **error)
{
    const sheaf_doc *doc = sheaf_doc_of(link);
    memory_arena arena = {.allocator = *doc_allocator(doc)};
    sheaf_need need = need_of_link(&arena, link);
    sheaf_error *cause = NULL;
    char *path = NULL;
    if (!link_locate(sheaf_doc_runtime(doc), &arena, doc_link_folder(doc), &need, &(sheaf_link_place){0}, &cause) ||
        !check_has_path(&need, &cause))
        fail_link(error, cause, &need);
    else if (!(path = strdup(need.path)))
        fail_memory(error);
    arena_free(&arena);
    return path;
}

/* ---- The documents ---- */

static void close_all(doc_file *owner)
{
    linked_docs *linked = owner->linked;
    while (linked->docs.count > 1)
        sheaf_doc_close(linked->docs.items[--linked->docs.count]);
    owner->linked = NULL;
    memory_free(&owner->allocator, linked->docs.items);
    memory_free(&owner->allocator, linked);
}

void linked_docs_leave(doc_file *file)
{
    linked_docs *linked = file->linked;
    if (!linked)
        return;
    if (linked->owner == file) {
        close_all(file);
        return;
    }
    for (size_t i = 1; i < linked->docs.count; i++)
        if (doc_client_data(linked->docs.items[i]) == file)
            linked->docs.items[i] = linked->docs.items[--linked->docs.count];
}

void sheaf_doc_close_linked(sheaf_doc *doc)
{
    doc_file *file = doc_client_data(doc);
    if (file && file->linked && file->linked->owner == file)
        close_all(file);
}

static linked_docs *linked_docs_of(sheaf_doc *doc, sheaf_error **error)
{
    doc_file *file = doc_file_of(doc, error);
    if (!file || file->linked)
        return file ? file->linked : NULL;
    linked_docs *linked = memory_new(&file->allocator, 1, sizeof *linked);
    if (!linked || !VECTOR_PUSH(&file->allocator, linked->docs, doc)) {
        memory_free(&file->allocator, linked);
        fail_memory(error);
        return NULL;
    }
    linked->owner = file;
    return file->linked = linked;
}

static bool keep_linked(linked_docs *linked, sheaf_doc *doc, sheaf_error **error)
{
    doc_file *file = doc_file_of(doc, error);
    if (!file || !VECTOR_PUSH(&linked->owner->allocator, linked->docs, doc))
        return fail_memory(error);
    file->linked = linked;
    return true;
}

/* Opening a pipe could wait for ever. */
static bool find_real_path(const char *path, char real[PATH_MAX], sheaf_error **error)
{
    struct stat status;
    if (!realpath(path, real) || stat(real, &status) != 0)
        return fail_errno(error, "%s", path);
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return fail(error, SHEAF_ERROR_NOT_FOUND, "%s is neither a regular file nor a folder", path);
    return true;
}

/* A document that is not the link's is not kept, and none of its modules is loaded. */
static sheaf_doc *open_linked(sheaf_doc *holder, const sheaf_need *link, const char *path, sheaf_error **error)
{
    sheaf_runtime *runtime = sheaf_doc_runtime(holder);
    sheaf_open_options options;
    if (!doc_options_for_linked(holder, &options, error) || !link_check_identity_at(link, runtime, path, error))
        return NULL;
    options.path = path;
    sheaf_doc *doc = sheaf_doc_open_for(NULL, runtime, &options, sizeof options, error);
    linked_docs *linked = doc ? linked_docs_of(holder, error) : NULL;
    if (linked && keep_linked(linked, doc, error))
        return doc;
    sheaf_doc_close(doc);
    return NULL;
}

static sheaf_doc *linked_doc(sheaf_doc *holder, const sheaf_need *link, sheaf_error **error)
{
    char path[PATH_MAX];
    const linked_docs *linked = linked_docs_of(holder, error);
    if (!linked || !check_has_path(link, error) || !find_real_path(link->path, path, error))
        return NULL;
    EACH (doc, linked->docs)
        if (nullable_text_equal(doc_own_path(*doc), path) && link_check_identity(link, *doc, NULL))
            return *doc;
    return open_linked(holder, link, path, error);
}

static void *follow(sheaf_doc *holder, memory_arena *arena, sheaf_need *link, sheaf_error **error)
{
    if (link->kind != SHEAF_NEED_DOCUMENT) {
        fail(error, SHEAF_ERROR_USAGE, "it leads to a file, and to no object");
        return NULL;
    }
    sheaf_link_place place = {0};
    if (!link_locate(sheaf_doc_runtime(holder), arena, doc_link_folder(holder), link, &place, error))
        return NULL;
    const sheaf_doc *doc = place.doc ? place.doc : linked_doc(holder, link, error);
    return doc ? link_find_object(link, doc, error) : NULL;
}

void *sheaf_link_object(sheaf_link *link, sheaf_error **error)
{
    sheaf_doc *holder = sheaf_doc_of(link);
    memory_arena arena = {.allocator = *doc_allocator(holder)};
    sheaf_need need = need_of_link(&arena, link);
    sheaf_error *cause = NULL;
    void *object = follow(holder, &arena, &need, &cause);
    if (!object)
        fail_link(error, cause, &need);
    arena_free(&arena);
    return object;
}
