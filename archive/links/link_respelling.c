#include "archive/links/link_respelling.h"

#include "base/replace.h"
#include "base/text.h"
#include "object/links.h"

const char *link_folder_for_saving(memory_arena *arena, const char *path)
{
    file_location location;
    const char *folder = location_find(&location, path) ? folder_holding(arena, location.path) : NULL;
    location_close(&location);
    return folder;
}

static const char *target_folder(memory_arena *arena, const char *path, disk_state *disk)
{
    if (path)
        return link_folder_for_saving(arena, path);
    const char *own_path = disk_state_own_path(disk);
    return own_path ? folder_holding(arena, own_path) : NULL;
}

static bool respell_group(respelt_links *links, const save_group *group, const char *folder)
{
    for (size_t i = 0; i < group->count; i++) {
        sheaf_link *link = group->objects[i];
        const char *path = link_path_respell(&links->arena, link->path, links->link_folder, folder);
        if (nullable_text_equal(path, link->path))
            continue;
        if (!VECTOR_PUSH(&links->arena.allocator, links->originals, (original_path){link, link->path}))
            return false;
        link->path = path;
    }
    return true;
}

bool links_respell_for_save(respelt_links *links, const save_set *saved, const char *path, disk_state *disk,
                            sheaf_error **error)
{
    *links = (respelt_links){saved->doc, doc_link_folder(saved->doc), .arena.allocator = *doc_allocator(saved->doc)};
    for (const save_group *group = saved->groups; group < saved->groups + saved->group_count; group++) {
        if (!object_is_link(group->objects[0]))
            continue;
        const char *folder = target_folder(&links->arena, path, disk);
        if (links->arena.failed || (folder && !respell_group(links, group, folder)))
            return fail_memory(error);
        if (links->originals.count > 0) /* a callback may follow a link, or save again */
            doc_swap_link_folder(links->doc, folder);
    }
    return !links->arena.failed || fail_memory(error);
}

void links_restore(respelt_links *links)
{
    EACH (original, links->originals)
        original->link->path = original->path;
    doc_swap_link_folder(links->doc, links->link_folder);
    memory_free(&links->arena.allocator, links->originals.items);
    arena_free(&links->arena);
}
