#include "cli/documents/document_walk.h"

#include "cli/allocation.h"
#include "cli/folders.h"
#include "cli/output/print.h"

#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct found_path {
    const char *path;
    bool is_operand; /* so it is an error if it is no document */
    bool is_empty;   /* a file within a folder, of which only its name can tell what it was */
    int unlisted;    /* the errno of a folder that cannot be listed, or 0 */
} found_path;

typedef struct document_walk {
    sheaf_runtime *runtime;
    json_t *seen;    /* the set of real paths */
    json_t *endings; /* the set of the extensions that documents were found to have */
    found_path *found;
    size_t count;
} document_walk;

static bool is_new(document_walk *walk, const char *path)
{
    char real[PATH_MAX];
    if (!realpath(path, real))
        return true;
    bool is_seen = json_object_get(walk->seen, real) != NULL;
    json_object_set_new_nocheck(walk->seen, real, json_true());
    return !is_seen;
}

/* A damaged document in the form of a folder is one document still. */
static bool is_plain_folder(const document_walk *walk, const char *path)
{
    if (!is_folder(path))
        return false;
    sheaf_error *error = NULL;
    sheaf_manifest_free(sheaf_manifest_read(walk->runtime, path, &error));
    bool is_foreign = sheaf_error_code(error) == SHEAF_ERROR_FOREIGN;
    sheaf_error_free(error);
    return is_foreign;
}

static int is_visible(const struct dirent *item)
{
    return item->d_name[0] != '.';
}

/* What else a document's folder holds it only carries, and that may be other documents. */
static int is_carried(const struct dirent *item)
{
    static const char *const own[] = {"attachments", "document.xml", "manifest.xml",
                                      "mimetype",    "objects.bin",  "sheaf-preview.xml"};
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        if (strcmp(item->d_name, own[i]) == 0)
            return false;
    return is_visible(item);
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void find_documents(document_walk *walk, const char *path, bool is_operand)
{
    struct stat status;
    bool is_known = !is_operand && lstat(path, &status) == 0;
    if (is_known && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return;
    if (!is_new(walk, path))
        return;
    bool is_plain = is_plain_folder(walk, path);
    if (!is_plain) {
        bool is_empty = is_known && S_ISREG(status.st_mode) && status.st_size == 0;
        PUSH(walk->found, walk->count, (found_path){path, is_operand, .is_empty = is_empty});
    }
    if (!is_folder(path))
        return;
    struct dirent **items;
    int count = scandir(path, &items, is_plain ? is_visible : is_carried, by_name);
    if (count < 0) {
        found_path folder = {path, .unlisted = errno};
        if (is_plain)
            PUSH(walk->found, walk->count, folder);
        return;
    }
    for (int i = 0; i < count; i++) {
        find_documents(walk, format("%s%s%s", path, matches("*/", path) ? "" : "/", items[i]->d_name), false);
        free(items[i]);
    }
    free(items);
}

static void visit_if_document(const document_walk *walk, const found_path *found, document_fn *visit, void *context)
{
    sheaf_error *error = NULL;
    sheaf_manifest *manifest = NULL;
    if (found->unlisted)
        sheaf_fail(&error, "cannot read %s: %s", found->path, strerror(found->unlisted));
    else
        manifest = sheaf_manifest_read(walk->runtime, found->path, &error);
    if (manifest && strchr(basename(found->path), '.'))
        json_object_set_new_nocheck(walk->endings, strrchr(found->path, '.'), json_true());
    if (found->is_operand || sheaf_error_code(error) != SHEAF_ERROR_FOREIGN)
        visit(context, found->path, manifest, error);
    sheaf_manifest_free(manifest);
    sheaf_error_free(error);
}

void each_document(command_invocation *invocation, const char *label, document_fn *visit, void *context)
{
    document_walk walk = {invocation->runtime, .seen = json_object(), .endings = json_object()};
    for (char **operand = invocation->operands; *operand; operand++)
        find_documents(&walk, *operand, true);
    for (size_t i = 0; i < walk.count; i++) {
        show_progress((void *)label, (double)i / (double)walk.count);
        if (!walk.found[i].is_empty)
            visit_if_document(&walk, &walk.found[i], visit, context);
    }
    for (size_t i = 0; i < walk.count; i++) {
        const char *ending = strrchr(walk.found[i].path, '.');
        if (walk.found[i].is_empty && ending && json_object_get(walk.endings, ending))
            visit_if_document(&walk, &walk.found[i], visit, context);
    }
    json_decref(walk.endings);
    hide_progress();
    json_decref(walk.seen);
    free(walk.found);
}
