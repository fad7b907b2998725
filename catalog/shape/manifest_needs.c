/* The links and requirements that a manifest lists. */
#include "base/error.h"
#include "catalog/manifest.h"

#include <stdlib.h>

const char *sheaf_need_kind_name(sheaf_need_kind kind)
{
    static const char *const names[] = {"file", "document", "requirement"};
    return kind < COUNT_OF(names) ? names[kind] : "";
}

const char *sheaf_need_state_name(sheaf_need_state state)
{
    static const char *const names[] = {"unchecked", "met", "unmet"};
    return state < COUNT_OF(names) ? names[state] : "";
}

sheaf_need need_named(sheaf_need_kind kind, const char *name)
{
    return (sheaf_need){kind,       .name = name, .url = "", .identity = "", .class_name = "", .class_was = "",
                        .path = "", .reason = ""};
}

sheaf_need need_copy(memory_arena *arena, const sheaf_need *need)
{
    sheaf_need copy = *need;
    const char **texts[] = {&copy.name,      &copy.url,  &copy.identity, &copy.class_name,
                            &copy.class_was, &copy.path, &copy.reason};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = (*texts[i])[0] ? arena_strdup(arena, *texts[i]) : "";
    return copy;
}

bool manifest_add_need(sheaf_manifest *manifest, const sheaf_need *need, sheaf_error **error)
{
    sheaf_need copy = need_copy(&manifest->arena, need);
    if (manifest->arena.failed || !VECTOR_PUSH(&manifest->arena.allocator, manifest->needs, copy))
        return fail_memory(error);
    return true;
}

static int need_order(const void *first, const void *second)
{
    const sheaf_need *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    const char *const texts[][2] = {{a->name, b->name},
                                    {a->url, b->url},
                                    {a->identity, b->identity},
                                    {a->class_name, b->class_name},
                                    {a->class_was, b->class_was}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        int order = strcmp(texts[i][0], texts[i][1]);
        if (order != 0)
            return order;
    }
    return (a->object > b->object) - (a->object < b->object);
}

void manifest_sort_needs(sheaf_manifest *manifest)
{
    if (manifest->needs.count < 2)
        return;
    sheaf_need *needs = manifest->needs.items;
    qsort(needs, manifest->needs.count, sizeof *needs, need_order);
    size_t distinct = 1;
    for (size_t i = 1; i < manifest->needs.count; i++)
        if (need_order(&needs[distinct - 1], &needs[i]) != 0)
            needs[distinct++] = needs[i];
    manifest->needs.count = distinct;
}

const sheaf_need *sheaf_manifest_need_at(const sheaf_manifest *manifest, size_t index)
{
    return index < manifest->needs.count ? &manifest->needs.items[index] : NULL;
}
