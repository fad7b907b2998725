/* From records to a description. A module with a fault keeps its identity and the names of its classes, so that a
 * report can say that it was found. */
#include "base/text.h"
#include "catalog/records.h"
#include "catalog/records/parser.h"

#include <stdlib.h>

#define TEXT(member) read_text(in, member, sizeof(member))
#define FLAG(member) (*(const uint8_t *)&(member) != 0) /* any byte may stand where a bool should */
#define KEEP(vector, ...) (in->arena->failed |= !VECTOR_PUSH(&in->arena->allocator, vector, __VA_ARGS__))

static const char *read_text(parser *in, const char *text, size_t room)
{
    size_t length = strnlen(text, room);
    if (length == room)
        info_fault(in->module, "the text \"%.24s...\" is longer than the %zu bytes that its record holds", text,
                   room - 1);
    return arena_strndup(in->arena, text, length);
}

static const char *same_major(parser *in, const char *version)
{
    return arena_printf(in->arena, "%.*s.0.0", (int)strspn(version, "0123456789"), version);
}

static void read_module(parser *in, const sheaf_module_record *record)
{
    sheaf_module_info *info = &in->module->info;
    if (in->module_records++ > 0) {
        info_fault(in->module, "it has more than one SHEAF_MODULE");
        return;
    }
    info->name = TEXT(record->name);
    info->version = TEXT(record->version);
    info->vendor = TEXT(record->vendor);
    info->url = TEXT(record->url);
    info->principal = TEXT(record->principal);
    info->was = TEXT(record->was);
    info->compatible = record->compatible[0] ? TEXT(record->compatible) : same_major(in, info->version);
    info->title = TEXT(record->title);
    in->module->identity = identity_text(in->arena, info->vendor, info->name);
}

static void keep_class(parser *in, class_drafts *kept, sheaf_class_info cls)
{
    cls.module = &in->module->info;
    sheaf_class_info *copy = arena_copy(in->arena, &cls, 1, sizeof cls);
    if (copy)
        KEEP(*kept, copy);
}

static void read_class(parser *in, const sheaf_class_record *record)
{
    keep_class(in, &in->classes,
               (sheaf_class_info){.name = TEXT(record->name),
                                  .super = TEXT(record->super),
                                  .was = TEXT(record->was),
                                  .title = TEXT(record->title),
                                  .tags = TEXT(record->tags),
                                  .dropped = TEXT(record->dropped),
                                  .version = MAX(record->version, 1),
                                  .size = record->size,
                                  .alignment = record->alignment,
                                  .abstract = FLAG(record->abstract),
                                  .transient = FLAG(record->transient)});
}

static void read_struct(parser *in, const sheaf_struct_record *record)
{
    sheaf_class_info value = {.name = TEXT(record->name), .size = record->size, .alignment = record->alignment};
    value.super = value.was = value.title = value.tags = "";
    value.dropped = TEXT(record->dropped);
    value.version = 1;
    keep_class(in, &in->structs, value);
}

static void read_field(parser *in, const sheaf_field_record *record, uint64_t digest)
{
    raw_field field = {
        TEXT(record->owner), TEXT(record->name), TEXT(record->target), TEXT(record->was),  record->offset,
        record->size,        record->type,       record->form,         FLAG(record->weak), digest};
    KEEP(in->fields, field);
}

static void read_declaration(parser *in, const any_record *record)
{
    sheaf_declaration *made = arena_new(in->arena, 1, sizeof *made);
    if (!made)
        return;
    *made = (sheaf_declaration){.kind = record->header.kind, .owner = "", .from = "", .version = "", .compatible = ""};
    if (made->kind == SHEAF_RECORD_SHARED) {
        made->name = TEXT(record->shared.name);
        made->from = TEXT(record->shared.from);
        made->size = record->shared.size;
        made->alignment = record->shared.alignment;
        made->layout = MAX(record->shared.layout, 1);
    } else if (made->kind == SHEAF_RECORD_EXPORT) {
        made->name = TEXT(record->exported.name);
        made->version = TEXT(record->exported.version);
        made->compatible = TEXT(record->exported.compatible);
        made->size = record->exported.size;
    } else if (made->kind == SHEAF_RECORD_IMPORT) {
        made->name = TEXT(record->imported.name);
        made->from = TEXT(record->imported.from);
        made->version = TEXT(record->imported.version);
        made->size = record->imported.size;
        made->exact = FLAG(record->imported.exact);
        made->optional = FLAG(record->imported.optional);
    } else {
        made->name = TEXT(record->protocol.name);
        made->owner = TEXT(record->protocol.owner);
        made->size = record->protocol.size;
    }
    KEEP(in->declarations, made);
}

static void read_records(parser *in, const void *records, size_t size)
{
    cursor bytes = {.next = records, .left = size};
    for (any_record record; !in->arena->failed && records_next(&bytes, &record);) {
        uint64_t digest = record_digest(&record);
        in->module->digest += digest;
        if (record.header.kind == SHEAF_RECORD_MODULE)
            read_module(in, &record.module);
        else if (record.header.kind == SHEAF_RECORD_CLASS)
            read_class(in, &record.cls);
        else if (record.header.kind == SHEAF_RECORD_STRUCT)
            read_struct(in, &record.value);
        else if (record.header.kind == SHEAF_RECORD_FIELD)
            read_field(in, &record.field, digest);
        else
            read_declaration(in, &record);
    }
    if (bytes.failed)
        info_fault(in->module, "its records are damaged, or made for another version of Sheaf");
    if (in->module_records == 0)
        info_fault(in->module, "it has no SHEAF_MODULE");
}

static int class_order(const void *a, const void *b)
{
    return strcmp((*(sheaf_class_info *const *)a)->name, (*(sheaf_class_info *const *)b)->name);
}

/* A header may declare a value struct, and so several source files may repeat it. */
static const sheaf_class_info *const *publish_classes(parser *in, class_drafts *found, size_t *count)
{
    if (found->count > 1)
        qsort(found->items, found->count, sizeof *found->items, class_order);
    size_t kept = 0;
    EACH (item, *found) {
        sheaf_class_info *cls = *item, *last = kept ? found->items[kept - 1] : NULL;
        if (!last || !text_equal(last->name, cls->name)) {
            cls->index = kept;
            cls->full_name = arena_printf(in->arena, "%s/%s", in->module->identity, cls->name);
            found->items[kept++] = cls;
        } else if (found == &in->classes || last->size != cls->size || !text_equal(last->dropped, cls->dropped)) {
            info_fault(in->module, "it declares %s twice", cls->name);
        }
    }
    const sheaf_class_info *const *items = arena_copy(in->arena, found->items, kept, sizeof *items);
    *count = found->count = items ? kept : 0;
    return items;
}

static void check_repeat(parser *in, const sheaf_declaration *a, const sheaf_declaration *b)
{
    bool same = a->size == b->size && a->alignment == b->alignment && a->layout == b->layout && a->exact == b->exact &&
                a->optional == b->optional && text_equal(a->from, b->from) && text_equal(a->version, b->version);
    if (a->kind != SHEAF_RECORD_SHARED && a->kind != SHEAF_RECORD_IMPORT)
        info_fault(in->module, "it declares %s twice%s%s", a->name, a->owner[0] ? " for " : "", a->owner);
    else if (!same)
        info_fault(in->module, "its source files disagree about %s; rebuild all of them with one header", a->name);
}

static void fill_defaults(parser *in, sheaf_declaration *made)
{
    const sheaf_module_info *info = &in->module->info;
    if (made->kind == SHEAF_RECORD_EXPORT && !made->compatible[0])
        made->compatible = made->version[0] ? same_major(in, made->version) : info->compatible;
    if (made->kind == SHEAF_RECORD_EXPORT && !made->version[0])
        made->version = info->version;
    const sheaf_declaration *shared = info_declaration(info, SHEAF_RECORD_SHARED, made->name, "");
    if (shared && !made->from[0])
        made->from = shared->from;
    if (shared)
        made->layout = shared->layout;
}

static void publish_declarations(parser *in)
{
    sheaf_declaration **items = in->declarations.items;
    if (in->declarations.count > 1)
        qsort(items, in->declarations.count, sizeof *items, declaration_order);
    size_t kept = 0;
    EACH (item, in->declarations) {
        if (kept > 0 && declaration_order(&items[kept - 1], item) == 0) {
            check_repeat(in, items[kept - 1], *item);
            continue;
        }
        (*item)->index = kept;
        items[kept++] = *item;
    }
    class_key *keys = arena_new(in->arena, kept, sizeof *keys);
    in->module->info.declarations = arena_copy(in->arena, items, kept, sizeof *items);
    if (in->arena->failed)
        return;
    in->module->info.declaration_count = kept;
    in->module->shared = keys;
    for (size_t i = 0; i < kept; i++) {
        fill_defaults(in, items[i]);
        keys[i] = class_key_in_module(in->arena, items[i]->from, items[i]->name);
    }
}

bool info_parse(module_description *module, const void *records, size_t size)
{
    parser in = {.module = module, .arena = &module->arena};
    sheaf_module_info *info = &module->info;
    read_records(&in, records, size);
    info->classes = publish_classes(&in, &in.classes, &info->class_count);
    info->structs = publish_classes(&in, &in.structs, &info->struct_count);
    publish_declarations(&in);
    if (!in.arena->failed && !info->fault[0] && !(check_declarations(module) && parse_fields(&in))) {
        EACH (cls, in.classes)
            (*cls)->own = NULL;
        EACH (value, in.structs)
            (*value)->own = NULL;
    }
    void *lists[] = {in.classes.items, in.structs.items, in.declarations.items, in.fields.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        memory_free(&in.arena->allocator, lists[i]);
    return !in.arena->failed;
}
