/* From field records to the shape of each class's own fields, with value structs flattened. */
#include "base/text.h"
#include "catalog/records/parser.h"

#include <stdlib.h>

enum {
    LONGEST_LIST = 16 << 10 /* bytes of earlier or dropped names, which multiply as structs nest */
};

/* A class or a struct, while its shape is worked out. */
typedef struct owner {
    sheaf_class_info *cls;
    const raw_field *fields; /* by offset */
    size_t count;
    size_t flat_count, weight; /* fields once flattened; and with those in its lists of structs */
    size_t nesting;
    bool begun;
} owner;

typedef struct builder {
    parser *in;
    module_description *module;
    owner *classes, *structs;
} builder;

static bool build_shape(builder *work, owner *self, size_t depth);

static int raw_order(const void *first, const void *second)
{
    const raw_field *a = first, *b = second;
    int owners = strcmp(a->owner, b->owner);
    return owners ? owners : (a->offset > b->offset) - (a->offset < b->offset);
}

static owner *struct_named(const builder *work, const char *name)
{
    const sheaf_class_info *value = info_struct(&work->module->info, name);
    return value ? &work->structs[value->index] : NULL;
}

static bool hand_out_fields(builder *work)
{
    parser *in = work->in;
    if (in->fields.count > 1)
        qsort(in->fields.items, in->fields.count, sizeof *in->fields.items, raw_order);
    raw_field *next = in->fields.items;
    EACH (field, in->fields) {
        const sheaf_class_info *cls = info_class(&work->module->info, field->owner);
        owner *self = cls ? &work->classes[cls->index] : struct_named(work, field->owner);
        if (!self)
            return info_fault(work->module, "%s has the field %s, but no SHEAF_CLASS or SHEAF_STRUCT", field->owner,
                              field->name);
        if (self->count > 0 && next[-1].digest == field->digest)
            continue; /* declared in a header */
        if (self->count++ == 0)
            self->fields = next;
        *next++ = *field;
    }
    return true;
}

static bool fits_its_type(const raw_field *field, const sheaf_class_info *value)
{
    if (field->type < SHEAF_TYPE_BOOL || field->type > SHEAF_TYPE_STRUCT || field->form > SHEAF_FORM_LIST)
        return false;
    size_t size = value ? value->size : type_size(field->type);
    if (field->form == SHEAF_FORM_FIXED)
        return type_is_number(field->type) && field->size > 0 && field->size % size == 0;
    return field->size == (field->form == SHEAF_FORM_LIST ? sizeof(list) : size);
}

static bool check_place(builder *work, const owner *self, const raw_field *field, const sheaf_class_info *value)
{
    const char *name = self->cls->name;
    if (!fits_its_type(field, value))
        return info_fault(work->module, "%s.%s has a size or a type that no field can have", name, field->name);
    if ((uint64_t)field->offset + field->size > self->cls->size)
        return info_fault(work->module, "%s.%s lies outside its struct", name, field->name);
    if (field > self->fields && field[-1].offset + field[-1].size > field->offset)
        return info_fault(work->module, "%s.%s overlaps %s", name, field->name, field[-1].name);
    size_t alignment = field->form == SHEAF_FORM_LIST ? _Alignof(list)
                       : value                        ? value->alignment
                                                      : MIN(type_size(field->type), _Alignof(list));
    if (field->offset % alignment != 0 || self->cls->alignment < alignment)
        return info_fault(work->module, "%s.%s is not aligned; a packed struct cannot have fields", name, field->name);
    return check_name(work->module, field->name);
}

static bool measure(builder *work, owner *self, size_t depth)
{
    for (const raw_field *field = self->fields; field && field < self->fields + self->count; field++) {
        owner *value = field->type == SHEAF_TYPE_STRUCT ? struct_named(work, field->target) : NULL;
        if (field->type == SHEAF_TYPE_STRUCT && !value)
            return info_fault(work->module, "%s.%s is of type %s, which has no SHEAF_STRUCT", field->owner, field->name,
                              field->target);
        if ((value && !build_shape(work, value, depth + 1)) ||
            !check_place(work, self, field, value ? value->cls : NULL))
            return false;
        self->flat_count += value && field->form == SHEAF_FORM_SINGLE ? value->flat_count : 1;
        self->weight += value ? value->weight + (field->form == SHEAF_FORM_LIST) : 1;
        self->nesting = MAX(self->nesting, value ? value->nesting + 1 : 0);
    }
    if (self->nesting > SHAPE_MAX_NESTING)
        return info_fault(work->module, "the value structs of %s nest more than %d deep", self->cls->name,
                          SHAPE_MAX_NESTING);
    return self->weight <= SHAPE_MAX_FIELDS ||
           info_fault(work->module, "%s has more than %d fields", self->cls->name, SHAPE_MAX_FIELDS);
}

/* Adds "outer.inner" for each word of one list with each of the other. */
static void add_products(buffer *out, const char *outers, const char *inners)
{
    size_t outer_length, inner_length;
    for (const char *outer; (outer = words_next(&outers, &outer_length));)
        for (const char *rest = inners, *inner;
             out->size <= LONGEST_LIST && (inner = words_next(&rest, &inner_length));)
            buffer_printf(out, "%s%.*s.%.*s", out->size ? " " : "", (int)outer_length, outer, (int)inner_length, inner);
}

static const char *keep_words(builder *work, buffer *words, const char *whose)
{
    if (words->size > LONGEST_LIST)
        info_fault(work->module, "%s has too many earlier names", whose);
    work->in->arena->failed |= words->failed;
    const char *kept = arena_strdup(work->in->arena, buffer_text(words));
    buffer_free(words);
    return kept;
}

static sheaf_field member_of(builder *work, const raw_field *outer, sheaf_field inner)
{
    buffer was = {.allocator = &work->in->arena->allocator};
    add_products(&was, outer->name, inner.was);
    add_products(&was, outer->was, inner.name);
    add_products(&was, outer->was, inner.was);
    inner.was = keep_words(work, &was, outer->name);
    inner.name = arena_printf(work->in->arena, "%s.%s", outer->name, inner.name);
    inner.owner = outer->owner;
    inner.offset += outer->offset;
    return inner;
}

static sheaf_field plain_field(builder *work, const raw_field *raw, const sheaf_shape *items)
{
    sheaf_field field = {.name = raw->name, .was = raw->was, .owner = raw->owner, .type = raw->type, .form = raw->form};
    field.length = raw->form == SHEAF_FORM_FIXED ? raw->size / (uint32_t)type_size(raw->type) : 1;
    field.offset = raw->offset;
    field.weak = raw->weak && raw->type == SHEAF_TYPE_REF;
    field.items = items;
    field.target = (class_key){"", "", ""};
    if (raw->type != SHEAF_TYPE_REF || text_equal(raw->target, "void"))
        return field;
    field.target = info_key_named(&work->module->info, raw->target);
    if (!field.target.name[0])
        info_fault(work->module, "%s.%s refers to %s, which is neither its own class nor named by a SHEAF_SHARED",
                   raw->owner, raw->name, raw->target);
    return field;
}

/* Fills `fields`, and gives the names that the owner and its values have dropped. */
static const char *flatten(builder *work, const owner *self, sheaf_field *fields)
{
    buffer dropped = {.allocator = &work->in->arena->allocator};
    if (self->cls->dropped[0])
        buffer_puts(&dropped, self->cls->dropped);
    for (const raw_field *raw = self->fields; raw && raw < self->fields + self->count; raw++) {
        const owner *inner = raw->type == SHEAF_TYPE_STRUCT ? struct_named(work, raw->target) : NULL;
        const sheaf_shape *value = inner ? inner->cls->own : NULL;
        if (!value || raw->form == SHEAF_FORM_LIST) {
            *fields++ = plain_field(work, raw, value);
            continue;
        }
        for (size_t i = 0; i < value->field_count; i++)
            *fields++ = member_of(work, raw, value->fields[i]);
        add_products(&dropped, raw->name, value->levels->dropped);
        add_products(&dropped, raw->was, value->levels->dropped);
    }
    return keep_words(work, &dropped, self->cls->name);
}

static bool build_shape(builder *work, owner *self, size_t depth)
{
    sheaf_class_info *cls = self->cls;
    if (cls->own)
        return true;
    if (self->begun || depth > SHAPE_MAX_NESTING)
        return info_fault(work->module, "the value struct %s holds itself, or nests more than %d deep", cls->name,
                          SHAPE_MAX_NESTING);
    self->begun = true;
    if (!measure(work, self, depth))
        return false;
    memory_arena *arena = work->in->arena;
    sheaf_shape *shape = arena_new(arena, 1, sizeof *shape);
    shape_level *level = arena_new(arena, 1, sizeof *level);
    sheaf_field *fields = arena_new(arena, self->flat_count, sizeof *fields);
    if (!shape || !level || !fields)
        return false;
    const sheaf_module_info *info = cls->module;
    sheaf_provider provider = {info->vendor, info->name, info->version, info->url, info->origin == SHEAF_ORIGIN_HOST};
    *level = (shape_level){self < work->structs ? provider : (sheaf_provider){"", "", "", "", false}, cls->name,
                           cls->was, flatten(work, self, fields), cls->version};
    *shape = (sheaf_shape){level, fields, 1, self->flat_count, cls->size, cls->alignment};
    shape_sort_fields(shape, fields, shape->field_count);
    for (size_t i = 1; i < shape->field_count; i++)
        if (text_equal(fields[i - 1].name, fields[i].name))
            info_fault(work->module, "%s has two fields named %s", cls->name, fields[i].name);
    cls->own = shape;
    return !arena->failed && !info->fault[0];
}

static bool check_room_for_super(module_description *module, const sheaf_class_info *cls)
{
    const sheaf_class_info *own = info_class(cls->module, cls->super);
    const sheaf_declaration *shared = info_declaration(cls->module, SHEAF_RECORD_SHARED, cls->super, "");
    size_t size = own ? own->size : shared ? shared->size : 0;
    const sheaf_field *field = info_field_within(cls, size);
    if (field)
        return info_fault(module, "%s.%s overlaps the superclass %s, which must be the struct's first member",
                          cls->name, field->name, cls->super);
    return size <= cls->size || info_fault(module, "%s is smaller than its superclass %s", cls->name, cls->super);
}

bool parse_fields(parser *in)
{
    size_t class_count = in->classes.count, total = class_count + in->structs.count;
    owner *owners = memory_new(&in->arena->allocator, total, sizeof *owners);
    if (!owners) {
        in->arena->failed = true;
        return false;
    }
    for (size_t i = 0; i < total; i++)
        owners[i].cls = i < class_count ? in->classes.items[i] : in->structs.items[i - class_count];
    builder work = {in, in->module, owners, owners + class_count};
    bool ok = hand_out_fields(&work);
    for (size_t i = 0; ok && i < total; i++)
        ok = build_shape(&work, &owners[i], 0) && check_room_for_super(in->module, owners[i].cls);
    memory_free(&in->arena->allocator, owners);
    return ok;
}
