#include "archive/merge/file_merge.h"

#include "base/text.h"

#include <sheaf/needs.h>

static const sheaf_preview *preview_in(const file_merger *merger, merge_side side)
{
    return &merger->files[side]->preview;
}

static bool merge_text(const file_merger *merger, const char *name, sheaf_error **error)
{
    const char *texts[MERGE_SIDES];
    for (merge_side side = BASE; side < MERGE_SIDES; side++)
        texts[side] = sheaf_preview_text(preview_in(merger, side), name);
    three_way changes = {
        {false, !nullable_text_equal(texts[BASE], texts[OURS]), !nullable_text_equal(texts[BASE], texts[THEIRS])},
        nullable_text_equal(texts[OURS], texts[THEIRS])};
    if (three_way_conflicts(changes))
        conflicts_add(merger->conflicts, (sheaf_conflict){SHEAF_CONFLICT_PREVIEW, .class_name = "", .name = name,
                                                          .reason = "both sides changed it", .base.text = texts[BASE],
                                                          .ours.text = texts[OURS], .theirs.text = texts[THEIRS],
                                                          .theirs_won = merger->winner == THEIRS});
    return sheaf_preview_set_text(&merger->result->preview, name, texts[three_way_choose(changes, merger->winner)],
                                  error);
}

static bool thumbnails_agree(const file_merger *merger, merge_side first, merge_side second)
{
    const sheaf_preview *a = preview_in(merger, first), *b = preview_in(merger, second);
    if (a->thumbnail_size != b->thumbnail_size)
        return false;
    return a->thumbnail_size == 0 || memcmp(a->thumbnail, b->thumbnail, a->thumbnail_size) == 0;
}

/* A host draws it anew at each save, so as a conflict it would be one in every merge. */
static bool merge_thumbnail(const file_merger *merger, sheaf_error **error)
{
    three_way changes = {{false, !thumbnails_agree(merger, BASE, OURS), !thumbnails_agree(merger, BASE, THEIRS)},
                         thumbnails_agree(merger, OURS, THEIRS)};
    if (three_way_conflicts(changes))
        findings_add_in_document(merger->findings, SHEAF_FINDING_CAUTION, ENTRY_THUMBNAIL, 0,
                                 "Both sides changed the thumbnail; the result has %s.",
                                 merger->winner == OURS ? "ours" : "theirs");
    const sheaf_preview *chosen = preview_in(merger, three_way_choose(changes, merger->winner));
    return sheaf_preview_set_thumbnail(&merger->result->preview, chosen->thumbnail, chosen->thumbnail_size, error);
}

/* Ids are counted alike in unrelated documents, so a link into the loser would find the winner's objects. */
static bool keep_winners_identity(const file_merger *merger, sheaf_error **error)
{
    const char *identity = sheaf_preview_text(preview_in(merger, merger->winner), SHEAF_PREVIEW_IDENTITY);
    EACH (conflict, merger->conflicts->all)
        if (conflict->kind == SHEAF_CONFLICT_ROOT && !conflict->base.object)
            return sheaf_preview_set_text(&merger->result->preview, SHEAF_PREVIEW_IDENTITY, identity, error);
    return true;
}

bool previews_merge(const file_merger *merger, sheaf_error **error)
{
    EACH (text, preview_in(merger, OURS)->texts)
        if (!merge_text(merger, text->name, error))
            return false;
    EACH (text, preview_in(merger, THEIRS)->texts)
        if (!sheaf_preview_text(preview_in(merger, OURS), text->name) && !merge_text(merger, text->name, error))
            return false;
    return keep_winners_identity(merger, error) && merge_thumbnail(merger, error);
}
