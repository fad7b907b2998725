/* Hooks, migrations and the program may all have written to the objects since they were read, and opening keeps no copy
 * to compare them with. So both sides are written out, and the digests compared. */
#include "archive/journal/journal_base.h"

#include "archive/binary/binary.h"
#include "archive/doc_file.h"
#include "archive/reading.h"
#include "archive/save.h"
#include "archive/xml/manifest_xml.h"
#include "object/lost_objects.h"

static bool digest_of_save_set(const save_set *saved, content_digest *digest)
{
    sheaf_manifest *manifest = manifest_of_save_set(saved, NULL);
    if (!manifest)
        return false;
    buffer xml = {.allocator = doc_allocator(saved->doc)};
    manifest_print(manifest, &xml);
    sheaf_manifest_free(manifest);
    digest_sink digesting = {0};
    bool ok = !xml.failed && digest_sink_start(&digesting, NULL, NULL) &&
              digesting.in.write(&digesting.in, xml.bytes, xml.size, NULL) &&
              binary_write(saved, &(binary_target){&digesting.in, &(progress_reporter){0}, .any_thread = true}, NULL);
    if (ok)
        *digest = digest_sink_result(&digesting);
    digest_sink_free(&digesting);
    buffer_free(&xml);
    return ok;
}

static bool examine_stored(sheaf_doc *stored, content_store *contents, content_digest *digest)
{
    doc_find_lost_and_found(stored);
    save_set saved;
    if (!save_set_make(stored, SAVE_SET_AS_IT_STANDS, &saved, NULL))
        return false;
    attachment_list attachments = {0};
    attachments_of_save_set(&saved, &attachments, NULL);
    contents_note_own_file(contents, &attachments);
    memory_free(doc_allocator(stored), attachments.items);
    bool ok = digest_of_save_set(&saved, digest);
    save_set_free(&saved);
    return ok;
}

static bool examine_file(sheaf_runtime *runtime, const file_note *own, content_store *contents, content_digest *digest)
{
    sheaf_doc *stored;
    load_saved_state(runtime, own->path, &stored, NULL);
    const doc_file *file = stored ? doc_client_data(stored) : NULL;
    bool ok = file && file->disk->own && file->disk->own->fingerprint == own->fingerprint &&
              examine_stored(stored, contents, digest);
    sheaf_doc_close(stored);
    return ok;
}

bool history_build_on_file(sheaf_history *history, const file_note *own, content_store *contents)
{
    sheaf_doc *doc = history_doc(history);
    content_digest in_file, in_memory;
    save_set saved;
    if (!own->path || own->is_damaged || !examine_file(sheaf_doc_runtime(doc), own, contents, &in_file) ||
        !save_set_make(doc, SAVE_SET_AS_IT_STANDS, &saved, NULL))
        return false;
    bool is_equal = digest_of_save_set(&saved, &in_memory) && digests_equal(in_file, in_memory);
    size_t count = saved.count;
    void **objects = save_set_free_but_objects(&saved);
    if (is_equal)
        history_note_stored(history, objects, count);
    memory_free(doc_allocator(doc), objects);
    return is_equal;
}
