/* An id means an object only within one line of documents, since every new document counts from 1. The identity names
 * that line. It is given on request, so that other documents keep giving the same bytes for the same objects.
 *
 * Copies share it, and rightly: an opened document takes new ids at random, so an id that two copies have means the
 * same object in both. Until a file has an identity its fingerprint stands in, and that is also the identity which it
 * then gets. So two branches that identify one file agree, and links to it as it was saved still hold. */
#include "archive/links/doc_identity.h"

#include "archive/container/fingerprint.h"
#include "archive/doc_file.h"
#include "archive/reading.h"
#include "base/arguments.h"
#include "base/file.h"
#include "base/text.h"
#include "object/links.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    IDENTITY_SIZE = 2 * RANDOM_DIGITS + 1
};

static void spell_fingerprint(uint64_t fingerprint, char text[IDENTITY_SIZE])
{
    snprintf(text, IDENTITY_SIZE, "%016" PRIx64, fingerprint);
}

/* False if it has no sound file. */
static bool spell_own_fingerprint(const sheaf_doc *doc, char text[IDENTITY_SIZE])
{
    uint64_t fingerprint;
    if (!doc_own_fingerprint(doc, &fingerprint))
        return false;
    spell_fingerprint(fingerprint, text);
    return true;
}

/* ---- Giving one ---- */

const char *sheaf_doc_identity(const sheaf_doc *doc)
{
    const doc_file *file = doc_client_data(doc);
    const char *identity = file ? sheaf_preview_text(&file->preview, SHEAF_PREVIEW_IDENTITY) : NULL;
    return identity && identity[0] ? identity : NULL;
}

static bool set_identity(sheaf_doc *doc, const char *identity, sheaf_error **error)
{
    doc_file *file = doc_file_for_saving(doc, error);
    if (!file || !sheaf_preview_set_text(&file->preview, SHEAF_PREVIEW_IDENTITY, identity, error))
        return false;
    file->disk->is_unsaved = true;
    file->disk->saved_position = 0;
    return true;
}

bool sheaf_doc_renew_identity(sheaf_doc *doc, sheaf_error **error)
{
    char identity[IDENTITY_SIZE] = "";
    while (strlen(identity) < IDENTITY_SIZE - 1)
        if (!file_add_random_digits(identity))
            return fail_errno(error, "cannot make an identity for the document");
    return set_identity(doc, identity, error);
}

bool sheaf_doc_identify(sheaf_doc *doc, sheaf_error **error)
{
    if (sheaf_doc_identity(doc))
        return true;
    /* One that was not opened from a file goes on counting its ids, as may another whose first save was the same. */
    char identity[IDENTITY_SIZE];
    if (!doc_link_folder(doc) || !spell_own_fingerprint(doc, identity))
        return sheaf_doc_renew_identity(doc, error);
    return set_identity(doc, identity, error);
}

/* ---- Linking ---- */

static bool check_linkable(const sheaf_doc *doc, const sheaf_doc *other, unsigned flags, sheaf_error **error)
{
    if (!check_flags(flags, SHEAF_LINK_AS_SAVED, "SHEAF_LINK_", error))
        return false;
    if (!other || other == doc)
        return fail(error, SHEAF_ERROR_USAGE,
                    "a link leads to an object of another document; within one, use a reference");
    if (!doc_own_path(other))
        return fail(error, SHEAF_ERROR_USAGE, "the object's document has no path to link to; save it first");
    return true;
}

sheaf_link *sheaf_link_to_object(sheaf_doc *doc, const void *object, unsigned flags, sheaf_error **error)
{
    const sheaf_doc *other = sheaf_doc_of(object);
    if (!check_linkable(doc, other, flags, error))
        return NULL;
    char fingerprint[IDENTITY_SIZE];
    const char *identity = sheaf_doc_identity(other);
    if (!identity && flags & SHEAF_LINK_AS_SAVED && spell_own_fingerprint(other, fingerprint))
        identity = fingerprint;
    if (!identity) {
        fail(error, SHEAF_ERROR_USAGE,
             "%s has no identity for a link to know it by; call sheaf_doc_identify and save it, or link to the file as "
             "it is with SHEAF_LINK_AS_SAVED",
             doc_own_path(other));
        return NULL;
    }
    sheaf_link *link = sheaf_link_to_file(doc, doc_own_path(other), error);
    return link && link_set_target(link, object, identity, error) ? link : NULL;
}

/* ---- Checking ---- */

/* `identity` may be NULL, and `fingerprint` empty. */
static bool check_names(const sheaf_need *link, const char *identity, const char *fingerprint, sheaf_error **error)
{
    if (!link->identity[0])
        return fail(error, SHEAF_ERROR_NOT_FOUND, "it does not say which document it was made to");
    if (nullable_text_equal(identity, link->identity) || text_equal(fingerprint, link->identity))
        return true;
    if (identity)
        return fail(error, SHEAF_ERROR_NOT_FOUND, "another document is there");
    return fail(error, SHEAF_ERROR_NOT_FOUND,
                "the document that is there is another, or has changed without its identity being saved");
}

bool link_check_identity(const sheaf_need *link, const sheaf_doc *doc, sheaf_error **error)
{
    char fingerprint[IDENTITY_SIZE] = "";
    spell_own_fingerprint(doc, fingerprint);
    return check_names(link, sheaf_doc_identity(doc), fingerprint, error);
}

bool link_check_identity_at(const sheaf_need *link, sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    sheaf_preview *preview = sheaf_preview_read(runtime, path, error);
    if (!preview)
        return false;
    const char *identity = sheaf_preview_text(preview, SHEAF_PREVIEW_IDENTITY);
    char fingerprint[IDENTITY_SIZE] = "";
    bool ok = true;
    if (!nullable_text_equal(identity, link->identity)) {
        file_probe probe;
        ok = probe_path(runtime_allocator(runtime), path, &probe, error);
        if (probe.file_form)
            spell_fingerprint(probe.fingerprint, fingerprint);
    }
    ok = ok && check_names(link, identity, fingerprint, error);
    sheaf_preview_free(preview);
    return ok;
}

void *link_find_object(const sheaf_need *link, const sheaf_doc *doc, sheaf_error **error)
{
    if (!link_check_identity(link, doc, error))
        return NULL;
    void *object = sheaf_doc_find(doc, link->object);
    if (!object) {
        fail(error, SHEAF_ERROR_NOT_FOUND, "the document no longer has the %s #%" PRIu64, link->class_name,
             link->object);
        return NULL;
    }
    const shape_level *level = shape_class(sheaf_shape_of(object));
    if (names_correspond(level->name, level->was, link->class_name, link->class_was))
        return object;
    fail(error, SHEAF_ERROR_NOT_FOUND, "object #%" PRIu64 " was of class %s, and one of class %s has its id now",
         link->object, link->class_name, level->name);
    return NULL;
}
