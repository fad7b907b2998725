/* Comparing the links of two versions of a document that lie in different folders. */
#include "base/text.h"
#include "object/links.h"

static const sheaf_link *counterpart_in(const sheaf_doc *doc, const sheaf_link *link)
{
    const sheaf_link *counterpart = sheaf_doc_find(doc, sheaf_id(link));
    return object_is_link(counterpart) ? counterpart : NULL;
}

/* Both ways round, since respelling sees through a symbolic link only in the path that it is given. */
static bool lead_to_one_place(memory_arena *arena, const char *a, const char *from_a, const char *b, const char *from_b)
{
    return nullable_text_equal(link_path_respell(arena, a, from_a, from_b), b) ||
           nullable_text_equal(link_path_respell(arena, b, from_b, from_a), a);
}

bool links_place_beside(memory_arena *arena, placed_links *links, placed_links other)
{
    if (nullable_text_equal(doc_link_folder(links->doc), doc_link_folder(other.doc))) {
        links->folder = other.folder;
        return true;
    }
    bool is_copy = false;
    for (const sheaf_link *link = NULL; (link = doc_next_link(links->doc, link));) {
        const sheaf_link *counterpart = counterpart_in(other.doc, link);
        if (!counterpart)
            continue;
        bool are_spelt_alike = nullable_text_equal(link->path, counterpart->path);
        bool agree = lead_to_one_place(arena, link->path, links->folder, counterpart->path, other.folder);
        if (agree && !are_spelt_alike)
            return true;
        is_copy |= are_spelt_alike && link_path_is_relative(link->path) && (!agree || !links->folder || !other.folder);
    }
    if (is_copy)
        links->folder = other.folder;
    return is_copy;
}

const sheaf_link *link_seen_from(memory_arena *arena, const sheaf_link *link, const char *folder, const sheaf_doc *doc)
{
    const char *to = doc_link_folder(doc);
    if (nullable_text_equal(folder, to))
        return link;
    const sheaf_link *counterpart = counterpart_in(doc, link);
    sheaf_link seen = *link;
    if (counterpart && lead_to_one_place(arena, link->path, folder, counterpart->path, to))
        seen.path = counterpart->path;
    else
        seen.path = link_path_respell(arena, link->path, folder, to);
    const sheaf_link *kept = arena_copy(arena, &seen, 1, sizeof seen);
    return arena->failed ? link : kept;
}
