#include "archive/merge/link_merge.h"

#include "base/text.h"
#include "catalog/report.h"
#include "object/links.h"

bool merge_place_links(merge_request *request, bool *is_guess, sheaf_error **error)
{
    memory_arena arena = {.allocator = *doc_allocator(request->docs[OURS])};
    placed_links links[MERGE_SIDES];
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        links[side] =
            (placed_links){request->docs[side], request->docs[side] ? doc_link_folder(request->docs[side]) : NULL};

    bool has_placed_base = links[BASE].doc && links_place_beside(&arena, &links[BASE], links[OURS]);
    /* The base comes before ours, since only it shows which links theirs has left alone. */
    bool has_placed_theirs = nullable_text_equal(links[THEIRS].folder, links[OURS].folder) ||
                             (has_placed_base && links_place_beside(&arena, &links[THEIRS], links[BASE])) ||
                             links_place_beside(&arena, &links[THEIRS], links[OURS]);
    if (links[BASE].doc && !has_placed_base)
        links_place_beside(&arena, &links[BASE], links[THEIRS]);

    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        request->link_folders[side] = links[side].folder;
    *is_guess = !has_placed_theirs && links[THEIRS].folder;
    bool ran_out = arena.failed;
    arena_free(&arena);
    return !ran_out || fail_memory(error);
}

static bool is_as_in(const sheaf_doc *doc, const sheaf_link *link)
{
    const sheaf_link *counterpart = sheaf_doc_find(doc, sheaf_id(link));
    return object_is_link(counterpart) && nullable_text_equal(counterpart->path, link->path);
}

void merge_warn_of_guess(const merge_request *request, sheaf_doc *result)
{
    for (const sheaf_link *link = NULL; (link = doc_next_link(result, link));) {
        if (is_as_in(request->docs[OURS], link) || is_as_in(request->docs[THEIRS], link))
            continue;
        findings_add_in_document(&doc_report(result)->findings, SHEAF_FINDING_CAUTION, link->path, 0,
                                 "Links that come from theirs, such as \"%s\", lead where they did from %s. If theirs "
                                 "was only copied there, put it beside ours and merge again.",
                                 link->path, request->link_folders[THEIRS]);
        return;
    }
}
