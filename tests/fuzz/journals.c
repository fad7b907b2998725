/* The target that recovers a journal. It frames the blocks itself, and no input can name a file. */
#include "archive/container/fingerprint.h"
#include "archive/journal/journal_blocks.h"
#include "archive/journal/journal_folder.h"
#include "tests/fuzz/documents.h"
#include "tests/fuzz/host.h"
#include "tests/fuzz/sandbox.h"

#define NAME "0000000000000000-0000000000000000"

static void add_base(buffer *out, const char *path, bool has_changed)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_with(SHEAF_THIS_MODULE, NULL);
    sheaf_doc *doc = sample_new(runtime);
    file_probe probe;
    REQUIRE(sheaf_doc_save(doc, path, SHEAF_SAVE_NO_SYNC, &error) &&
            probe_path(&system_allocator, path, &probe, &error));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    size_t start = block_begin(out, BLOCK_OWN_FILE);
    block_add_file_note(out, &(file_note){path, .fingerprint = probe.fingerprint + has_changed});
    block_end(out, start, 0);
    block_end(out, block_begin(out, BLOCK_BASE), 0);
}

static void write_journal(fuzz_sandbox *sandbox, cursor in)
{
    sheaf_error *error = NULL;
    const char *folder = arena_printf(&sandbox->arena, "%s/" NAME, sandbox->inside);
    REQUIRE(file_make_folders(folder, S_IRWXU, &error));
    buffer out = {.allocator = &system_allocator};
    buffer_puts(&out, JOURNAL_MAGIC);
    uint64_t base = cursor_number(&in, 1) % 3;
    if (base > 0)
        add_base(&out, arena_printf(&sandbox->arena, "%s/base", sandbox->inside), base == 2);
    while (in.left > 0 && !in.failed) {
        block_kind kind = (block_kind)cursor_number(&in, 1);
        cursor body = cursor_counted(&in);
        size_t start = block_begin(&out, MAX(kind, BLOCK_TEXTS));
        buffer_add(&out, body.next, body.left);
        block_end(&out, start, 0);
    }
    REQUIRE(file_replace(arena_printf(&sandbox->arena, "%s/" STEPS_FILE, folder), out.bytes, out.size, &error));
    buffer_free(&out);
}

static bool try_journal(const char *folder, const sheaf_entry *host)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime =
        sheaf_runtime_new(&(sheaf_options){host, .limits = small_limits, .journal_folder = folder}, &error);
    REQUIRE(runtime);
    sheaf_doc *doc =
        sheaf_doc_open_with(runtime, &(sheaf_open_options){.journal = NAME, .flags = SHEAF_OPEN_PARTIAL}, &error);
    if (!doc)
        check_refusal(&error);
    else if (sheaf_doc_root(doc))
        check_document(doc, host);
    sheaf_doc_close(doc);
    sheaf_journals *journals = sheaf_journals_list(runtime, &error);
    REQUIRE(journals && (!doc || sheaf_journals_count(journals) == 1));
    sheaf_journals_free(journals);
    sheaf_runtime_unref(runtime);
    return doc != NULL;
}

bool fuzz_journal(const uint8_t *bytes, size_t size)
{
    fuzz_sandbox sandbox = sandbox_new();
    write_journal(&sandbox, (cursor){bytes, .left = size});
    bool ok = try_journal(sandbox.inside, NULL) && try_journal(sandbox.inside, SHEAF_THIS_MODULE);
    sandbox_check_and_remove(&sandbox);
    return ok;
}
