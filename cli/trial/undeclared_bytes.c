#include "cli/trial/undeclared_bytes.h"

#include "base/memory.h"
#include "cli/trial/messages.h"

#include <sheaf/sheaf.h>

#include <string.h>

typedef union any_declaration {
    sheaf_record record;
    sheaf_shared_record shared;
    sheaf_class_record cls;
    sheaf_struct_record value_struct;
    sheaf_field_record field;
    sheaf_tag_record tag;
} any_declaration;

typedef struct record_list {
    const char *bytes;
    size_t size;
} record_list;

typedef struct struct_part {
    const char *name; /* lasts as long as the records */
    size_t offset, size, alignment;
} struct_part;

/* Steps `*at` past the next record, and gives where that lies; or NULL. */
static const char *next_record(record_list records, size_t *at, any_declaration *found)
{
    if (*at + sizeof(sheaf_record) > records.size)
        return NULL;
    const char *start = records.bytes + *at;
    memset(found, 0, sizeof *found);
    memcpy(found, start, sizeof(sheaf_record));
    size_t size = MAX(found->record.size, sizeof(sheaf_record)); /* padding has a size of 0 */
    memcpy(found, start, MIN(MIN(size, sizeof *found), records.size - *at));
    *at += align_up(size, sizeof(sheaf_record));
    return start;
}

/* A class, a value struct or a shared struct, whose records begin alike. Its size is 0 if the module has none. */
static struct_part struct_named(record_list records, const char *name)
{
    any_declaration each;
    for (size_t at = 0; next_record(records, &at, &each);) {
        unsigned kind = each.record.kind;
        if ((kind == SHEAF_RECORD_CLASS || kind == SHEAF_RECORD_STRUCT || kind == SHEAF_RECORD_SHARED) &&
            strcmp(each.shared.name, name) == 0)
            return (struct_part){name, 0, each.shared.size, each.shared.alignment};
    }
    return (struct_part){name, .alignment = 1};
}

static size_t alignment_of(record_list records, const sheaf_field_record *field)
{
    static const size_t of_numbers[] = {
        [SHEAF_TYPE_BOOL] = 1,   [SHEAF_TYPE_INT8] = 1,   [SHEAF_TYPE_UINT8] = 1,  [SHEAF_TYPE_INT16] = 2,
        [SHEAF_TYPE_UINT16] = 2, [SHEAF_TYPE_INT32] = 4,  [SHEAF_TYPE_UINT32] = 4, [SHEAF_TYPE_FLOAT] = 4,
        [SHEAF_TYPE_INT64] = 8,  [SHEAF_TYPE_UINT64] = 8, [SHEAF_TYPE_DOUBLE] = 8};
    if (field->form != SHEAF_FORM_SINGLE && field->form != SHEAF_FORM_FIXED)
        return sizeof(void *);
    if (field->type == SHEAF_TYPE_STRUCT)
        return struct_named(records, field->target).alignment;
    return field->type < COUNT_OF(of_numbers) && of_numbers[field->type] ? of_numbers[field->type] : sizeof(void *);
}

/* The declared member that lies first at or after `offset`; or else the struct's end. */
static struct_part next_member(record_list records, struct_part whole, size_t offset)
{
    struct_part next = {NULL, whole.size, 0, whole.alignment};
    any_declaration each;
    const char *start;
    for (size_t at = 0; (start = next_record(records, &at, &each));) {
        bool is_field = each.record.kind == SHEAF_RECORD_FIELD;
        if ((!is_field && each.record.kind != SHEAF_RECORD_TAG) || strcmp(each.field.owner, whole.name) != 0)
            continue;
        size_t place = is_field ? each.field.offset : each.tag.offset;
        if (place >= offset && place < next.offset)
            next = (struct_part){start + offsetof(sheaf_field_record, name), place,
                                 is_field ? each.field.size : sizeof(sheaf_tag),
                                 is_field ? alignment_of(records, &each.field) : _Alignof(sheaf_tag)};
    }
    return next;
}

static void tell_of_gaps(record_list records, struct_part whole, struct_part last)
{
    for (;;) {
        size_t end = last.offset + last.size;
        struct_part next = next_member(records, whole, end);
        if (next.offset > align_up(end, MAX(next.alignment, 1)))
            send_message(TRIAL_MESSAGE_RESULT + SHEAF_TRIAL_CAUTION,
                         "%s has %zu bytes that no field declares, at offset %zu%s%s: they are not saved", whole.name,
                         next.offset - end, end, last.name ? ", after " : "", last.name ? last.name : "");
        if (!next.name || next.size == 0)
            return;
        last = next;
    }
}

/* What lies before its own members. If the size of that is not known, all before its first field is taken for it. */
static struct_part inherited_part(record_list records, const sheaf_class_record *cls, struct_part whole)
{
    struct_part first = next_member(records, whole, 0);
    if (!cls->super[0])
        return (struct_part){.size = cls->traits & SHEAF_TRAIT_POLYMORPHIC ? sizeof(void *) : 0};
    const char *qualifier = strrchr(cls->super, '/');
    struct_part super = struct_named(records, qualifier ? qualifier + 1 : cls->super);
    if (super.size == 0 || first.offset < super.size) /* C++ may reuse a base's padding */
        super.size = first.offset;
    return super;
}

void tell_of_undeclared_bytes(const char *code)
{
    record_list records;
    char *bytes = sheaf_class_list_read(code, &records.size, NULL);
    records.bytes = bytes;
    any_declaration each;
    for (size_t at = 0; bytes && next_record(records, &at, &each);) {
        struct_part whole = {each.shared.name, 0, each.shared.size, each.shared.alignment};
        if (whole.size <= 1) /* as an empty one is */
            continue;
        if (each.record.kind == SHEAF_RECORD_STRUCT)
            tell_of_gaps(records, whole, (struct_part){0});
        else if (each.record.kind == SHEAF_RECORD_CLASS && !each.cls.transient)
            tell_of_gaps(records, whole, inherited_part(records, &each.cls, whole));
    }
    sheaf_free(bytes);
}
