/* From records to a description. A module with a fault keeps its identity and the names of its classes, so that a
 * report can say that it was found. */
#include "base/text.h"
#include "catalog/records.h"
#include "catalog/records/parser.h"
#include "catalog/records/version.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

/* These macros use the variable `parser`. */
#define TEXT(member) read_text(parser, member, sizeof(member))
#define FLAG(member) (*(const uint8_t *)&(member) != 0) /* any byte may stand where a bool should */
#define KEEP(vector, item)                                         \
    do {                                                           \
        if (!VECTOR_PUSH(&parser->arena->allocator, vector, item)) \
            parser->arena->failed = true;                          \
    } while (0)

static const char *read_text(record_parser *parser, const char *text, size_t room)
{
    if (!text[0])
        return "";
    size_t length = strnlen(text, room);
    if (length == room)
        description_fault(parser->module, "the text \"%.24s...\" is longer than the %zu bytes that its record holds",
                          text, room - 1);
    return arena_strndup(parser->arena, text, length);
}

/* The records of one struct mostly come together. They share one text, which then compares by its address. */
static const char *read_owner(record_parser *parser, const char owner[SHEAF_NAME_SIZE])
{
    if (!parser->last_owner || strncmp(owner, parser->last_owner, SHEAF_NAME_SIZE) != 0)
        parser->last_owner = read_text(parser, owner, SHEAF_NAME_SIZE);
    return parser->last_owner;
}

static const char *series_of(record_parser *parser, const char *version)
{
    return version_series(parser->arena, version, parser->zero_is_a_major);
}

static void read_module(record_parser *parser, const sheaf_module_record *record)
{
    sheaf_module_info *info = &parser->module->info;
    parser->module_records++;
    if (parser->module_records > 1) {
        description_fault(parser->module, "it has more than one SHEAF_MODULE");
        return;
    }
    info->name = TEXT(record->name);
    info->version = TEXT(record->version);
    info->vendor = TEXT(record->vendor);
    info->url = TEXT(record->url);
    info->principal = TEXT(record->principal);
    info->was = TEXT(record->was);
    parser->zero_is_a_major = record->revision == 0;
    info->compatible = record->compatible[0] ? TEXT(record->compatible) : series_of(parser, info->version);
    info->title = TEXT(record->title);
    parser->module->identity = identity_text(parser->arena, info->vendor, info->name);
}

static void keep_class(record_parser *parser, class_drafts *kept, raw_class cls)
{
    cls.info.module = &parser->module->info;
    raw_class *copy = arena_copy(parser->arena, &cls, 1, sizeof cls);
    if (copy)
        KEEP(*kept, &copy->info);
}

static struct_traits read_traits(uint8_t traits, uint8_t tail_padding, uint32_t size)
{
    return (struct_traits){traits & SHEAF_TRAIT_POLYMORPHIC, (uint8_t)MIN(tail_padding, size)};
}

static void read_class(record_parser *parser, const sheaf_class_record *record)
{
    sheaf_class_info info = {.name = TEXT(record->name),
                             .super = TEXT(record->super),
                             .was = TEXT(record->was),
                             .title = TEXT(record->title),
                             .tags = TEXT(record->tags),
                             .dropped = TEXT(record->dropped),
                             .version = MAX(record->version, 1),
                             .size = record->size,
                             .alignment = record->alignment,
                             .abstract = FLAG(record->abstract),
                             .transient = FLAG(record->transient)};
    parser->is_strict |= record->record.size > offsetof(sheaf_class_record, reads);
    keep_class(parser, &parser->classes,
               (raw_class){info, TEXT(record->reads), TEXT(record->joined), record->migrate != NULL,
                           read_traits(record->traits, record->tail_padding, record->size)});
}

static void read_struct(record_parser *parser, const sheaf_struct_record *record)
{
    sheaf_class_info value = {.name = TEXT(record->name), .size = record->size, .alignment = record->alignment};
    value.super = value.was = value.title = value.tags = "";
    value.dropped = TEXT(record->dropped);
    value.version = 1;
    keep_class(parser, &parser->structs, (raw_class){value, .reads = "", .joined = ""});
}

static const field_notes *read_notes(record_parser *parser, const sheaf_field_record *record)
{
    if (record->record.size <= offsetof(sheaf_field_record, title))
        return NULL;
    bool has_range = record->min != 0 || record->max != 0;
    bool has_initial = record->initial != SHEAF_NO_INITIAL_;
    field_notes notes = {.title = TEXT(record->title),
                         .description = TEXT(record->description),
                         .unit = TEXT(record->unit),
                         .min = !has_range || record->min <= -DBL_MAX ? -INFINITY : record->min,
                         .max = !has_range || record->max >= DBL_MAX ? INFINITY : record->max,
                         .initial = has_initial ? record->initial : 0,
                         .has_initial = has_initial,
                         .initial_text = TEXT(record->initial_text),
                         .numbers = TEXT(record->numbers),
                         .hidden = FLAG(record->hidden),
                         .read_only = FLAG(record->read_only),
                         .owns = FLAG(record->owns),
                         .positional = FLAG(record->positional)};
    const field_notes *kept = arena_copy(&parser->scratch, &notes, 1, sizeof notes);
    parser->arena->failed |= !kept;
    return kept;
}

static void read_field(record_parser *parser, const sheaf_field_record *record, uint64_t digest)
{
    raw_field field = {.owner = read_owner(parser, record->owner),
                       .name = TEXT(record->name),
                       .target = TEXT(record->target),
                       .was = TEXT(record->was),
                       .offset = record->offset,
                       .size = record->size,
                       .type = record->type,
                       .form = record->form & ~SHEAF_FORM_MANAGED,
                       .is_managed = record->form & SHEAF_FORM_MANAGED,
                       .weak = FLAG(record->weak),
                       .notes = read_notes(parser, record),
                       .digest = digest};
    KEEP(parser->fields, field);
}

static void read_member(record_parser *parser, const sheaf_member_record *record)
{
    raw_member member = {read_owner(parser, record->owner), record->offset, .is_text = FLAG(record->is_text),
                         .order = record->order};
    _Static_assert(sizeof member.extents == sizeof record->extents, "a type has the dimensions of a record");
    memcpy(member.extents, record->extents, sizeof member.extents);
    parser->is_strict = true;
    KEEP(parser->members, member);
}

static void read_tag(record_parser *parser, const sheaf_tag_record *record)
{
    raw_tag tag = {TEXT(record->owner), TEXT(record->name), record->offset};
    KEEP(parser->tags, tag);
}

static void read_enum(record_parser *parser, const enum_record *record, uint64_t digest)
{
    raw_enum names = {{.name = TEXT(record->head.name), .is_flags = FLAG(record->head.is_flags)}, digest};
    if (read_enum_tail(parser, record, &names.set))
        KEEP(parser->enums, names);
}

static void read_enumerator(record_parser *parser, const enumerator_record *record, uint64_t digest)
{
    const sheaf_enumerator_record *head = &record->head;
    sheaf_choice choice = {read_enumerator_name(parser, record), TEXT(head->was), TEXT(head->title), head->value};
    raw_enumerator enumerator = {TEXT(head->owner), choice, digest};
    KEEP(parser->enumerators, enumerator);
}

static void read_declaration(record_parser *parser, const any_record *record)
{
    raw_declaration *raw = arena_new(parser->arena, 1, sizeof *raw);
    if (!raw)
        return;
    sheaf_declaration *declared = &raw->declared;
    *declared =
        (sheaf_declaration){.kind = record->header.kind, .owner = "", .from = "", .version = "", .compatible = ""};
    if (declared->kind == SHEAF_RECORD_SHARED) {
        declared->name = TEXT(record->shared.name);
        declared->from = TEXT(record->shared.from);
        declared->size = record->shared.size;
        declared->alignment = record->shared.alignment;
        declared->layout = MAX(record->shared.layout, 1);
        raw->traits = read_traits(record->shared.traits, record->shared.tail_padding, record->shared.size);
    } else if (declared->kind == SHEAF_RECORD_EXPORT) {
        declared->name = TEXT(record->exported.name);
        declared->version = TEXT(record->exported.version);
        declared->compatible = TEXT(record->exported.compatible);
        declared->size = record->exported.size;
    } else if (declared->kind == SHEAF_RECORD_IMPORT) {
        declared->name = TEXT(record->imported.name);
        declared->from = TEXT(record->imported.from);
        declared->version = TEXT(record->imported.version);
        declared->size = record->imported.size;
        declared->exact = FLAG(record->imported.exact);
        declared->optional = FLAG(record->imported.optional);
    } else {
        declared->name = TEXT(record->protocol.name);
        declared->owner = TEXT(record->protocol.owner);
        declared->size = record->protocol.size;
    }
    KEEP(parser->declarations, declared);
}

static void read_record(record_parser *parser, const any_record *record, uint64_t digest)
{
    switch (record->header.kind) {
    case SHEAF_RECORD_MODULE:
        read_module(parser, &record->module);
        break;
    case SHEAF_RECORD_CLASS:
        read_class(parser, &record->cls);
        break;
    case SHEAF_RECORD_STRUCT:
        read_struct(parser, &record->value);
        break;
    case SHEAF_RECORD_FIELD:
        read_field(parser, &record->field, digest);
        break;
    case SHEAF_RECORD_MEMBER:
        parser->module->members_digest += digest;
        read_member(parser, &record->member);
        break;
    case SHEAF_RECORD_TAG:
        read_tag(parser, &record->tag);
        break;
    case SHEAF_RECORD_ENUM:
        read_enum(parser, &record->names, digest);
        break;
    case SHEAF_RECORD_ENUMERATOR:
        read_enumerator(parser, &record->enumerator, digest);
        break;
    case SHEAF_RECORD_CLASS_LIST:
        parser->hooks_are_known = true;
        break;
    case SHEAF_RECORD_ACCESSORS:
        break; /* only the loader has a use for it */
    default:
        read_declaration(parser, record);
    }
}

static void read_records(record_parser *parser, const void *records, size_t size)
{
    cursor bytes = {.next = records, .left = size};
    for (any_record record; !parser->arena->failed && records_next(&bytes, &record);) {
        uint64_t digest = record_digest(&record);
        parser->module->digest += digest;
        read_record(parser, &record, digest);
    }
    if (bytes.failed)
        description_fault(parser->module, "its records are damaged, or made for another version of Sheaf");
    if (parser->module_records == 0)
        description_fault(parser->module, "it has no SHEAF_MODULE");
}

static int class_order(const void *a, const void *b)
{
    return strcmp((*(sheaf_class_info *const *)a)->name, (*(sheaf_class_info *const *)b)->name);
}

/* Sorts them, and gives the list for the description. A header may declare a value struct, and so several source files
 * may repeat it; a class is declared once. */
static const sheaf_class_info *const *publish_classes(record_parser *parser, class_drafts *drafts, size_t *count)
{
    if (drafts->count > 1)
        qsort(drafts->items, drafts->count, sizeof *drafts->items, class_order);
    size_t kept = 0;
    EACH (item, *drafts) {
        sheaf_class_info *cls = *item, *last = kept ? drafts->items[kept - 1] : NULL;
        if (!last || !text_equal(last->name, cls->name)) {
            cls->index = kept;
            cls->full_name = arena_printf(parser->arena, "%s/%s", parser->module->identity, cls->name);
            drafts->items[kept++] = cls;
        } else if (drafts == &parser->classes || last->size != cls->size || !text_equal(last->dropped, cls->dropped)) {
            description_fault(parser->module, "it declares %s twice", cls->name);
        }
    }
    const sheaf_class_info *const *items = arena_copy(parser->arena, drafts->items, kept, sizeof *items);
    *count = drafts->count = items ? kept : 0;
    return items;
}

static void check_repeat(record_parser *parser, const sheaf_declaration *a, const sheaf_declaration *b)
{
    bool same = a->size == b->size && a->alignment == b->alignment && a->layout == b->layout && a->exact == b->exact &&
                a->optional == b->optional && text_equal(a->from, b->from) && text_equal(a->version, b->version);
    if (a->kind != SHEAF_RECORD_SHARED && a->kind != SHEAF_RECORD_IMPORT)
        description_fault(parser->module, "it declares %s twice%s%s", a->name, a->owner[0] ? " for " : "", a->owner);
    else if (!same)
        description_fault(parser->module, "its source files disagree about %s; rebuild all of them with one header",
                          a->name);
}

static void fill_defaults(record_parser *parser, sheaf_declaration *declared)
{
    const sheaf_module_info *info = &parser->module->info;
    if (declared->kind == SHEAF_RECORD_EXPORT && !declared->compatible[0])
        declared->compatible = declared->version[0] ? series_of(parser, declared->version) : info->compatible;
    if (declared->kind == SHEAF_RECORD_EXPORT && !declared->version[0])
        declared->version = info->version;
    const sheaf_declaration *shared = description_declaration(info, SHEAF_RECORD_SHARED, declared->name, "");
    if (shared && !declared->from[0])
        declared->from = shared->from;
    if (shared)
        declared->layout = shared->layout;
}

static void publish_declarations(record_parser *parser)
{
    sheaf_declaration **items = parser->declarations.items;
    if (parser->declarations.count > 1)
        qsort(items, parser->declarations.count, sizeof *items, declaration_order);
    size_t kept = 0;
    EACH (item, parser->declarations) {
        if (kept > 0 && declaration_order(&items[kept - 1], item) == 0) {
            check_repeat(parser, items[kept - 1], *item);
            continue;
        }
        (*item)->index = kept;
        items[kept++] = *item;
    }
    class_key *keys = arena_new(parser->arena, kept, sizeof *keys);
    parser->module->info.declarations = arena_copy(parser->arena, items, kept, sizeof *items);
    if (parser->arena->failed)
        return;
    parser->module->info.declaration_count = kept;
    parser->module->declared_keys = keys;
    for (size_t i = 0; i < kept; i++) {
        fill_defaults(parser, items[i]);
        keys[i] = class_key_in_module(parser->arena, items[i]->from, items[i]->name);
    }
}

/* In a module with a fault, no class or struct has a shape. */
static void check_and_build(record_parser *parser)
{
    if (parser->arena->failed || parser->module->info.fault[0])
        return;
    if (!check_declarations(parser->module) || !check_class_claims(parser) || !build_choice_sets(parser))
        return;
    if (build_own_shapes(parser))
        return;
    EACH (cls, parser->classes)
        (*cls)->own = NULL;
    EACH (value, parser->structs)
        (*value)->own = NULL;
}

void description_parse(module_description *module, const void *records, size_t size, record_source source)
{
    record_parser parser = {.module = module, .arena = &module->arena, .hooks_are_known = source == RECORDS_OF_CODE};
    parser.scratch.allocator = module->arena.allocator;
    sheaf_module_info *info = &module->info;
    assert(!info->name[0] && info->class_count == 0); /* it is parsed once */
    read_records(&parser, records, size);
    parser.is_strict &= !module->has_class_list;
    info->classes = publish_classes(&parser, &parser.classes, &info->class_count);
    info->structs = publish_classes(&parser, &parser.structs, &info->struct_count);
    publish_declarations(&parser);
    check_and_build(&parser);
    void *lists[] = {parser.classes.items, parser.structs.items, parser.declarations.items, parser.fields.items,
                     parser.members.items, parser.tags.items,    parser.enums.items,        parser.enumerators.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        memory_free(&parser.arena->allocator, lists[i]);
    arena_free(&parser.scratch);
}
