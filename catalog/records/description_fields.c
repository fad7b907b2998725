/* From field records to the shape of each class's own fields, with value structs flattened. */
#include "base/text.h"
#include "catalog/records.h"
#include "catalog/records/parser.h"

#include <assert.h>
#include <stdlib.h>

enum {
    LONGEST_LIST = 16 << 10 /* bytes of earlier or dropped names, which multiply as structs nest */
};

/* A class or a struct, while its shape is worked out. */
typedef struct shape_draft {
    sheaf_class_info *cls;
    raw_field **fields; /* by offset until they are checked, and then in the order of their declaration */
    size_t count;
    size_t flat_count;  /* its fields, once value structs are flattened */
    size_t total_count; /* those, and the fields of the structs in its lists */
    size_t nesting;     /* how deep the value structs in it go */
    const raw_tag *tag; /* or NULL */
    bool is_begun;      /* to meet it again before it has its shape is to have found a circle */
} shape_draft;

typedef struct shape_builder {
    record_parser *parser;
    module_description *module;
    memory_arena *arena;
    shape_draft *classes, *structs; /* in one array, by `index` */
    const char *last_owner;         /* what owner_named was last asked for */
    shape_draft *last_draft;        /* and its answer */
} shape_builder;

static bool build_shape(shape_builder *builder, shape_draft *draft, size_t depth);

static int offset_order(const void *first, const void *second)
{
    const raw_field *a = *(raw_field *const *)first, *b = *(raw_field *const *)second;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static int declared_order(const void *first, const void *second)
{
    const raw_field *a = *(raw_field *const *)first, *b = *(raw_field *const *)second;
    return a->order != b->order ? (a->order > b->order) - (a->order < b->order) : offset_order(first, second);
}

static bool is_in_order(const shape_draft *draft, int (*order)(const void *, const void *), int direction)
{
    for (size_t i = 1; i < draft->count; i++)
        if (direction * order(&draft->fields[i - 1], &draft->fields[i]) >= 0)
            return false;
    return true;
}

/* Compilers emit records forwards or backwards, and fields are mostly declared in the order of their offsets. */
static void sort_fields(const shape_draft *draft, int (*order)(const void *, const void *))
{
    if (is_in_order(draft, order, 1))
        return;
    if (!is_in_order(draft, order, -1)) {
        qsort(draft->fields, draft->count, sizeof *draft->fields, order);
        return;
    }
    for (raw_field **low = draft->fields, **high = low + draft->count - 1; low < high; low++, high--) {
        raw_field *swapped = *low;
        *low = *high;
        *high = swapped;
    }
}

static shape_draft *struct_named(const shape_builder *builder, const char *name)
{
    const sheaf_class_info *value = description_struct(&builder->module->info, name);
    return value ? &builder->structs[value->index] : NULL;
}

/* The value struct that a field holds, or holds a list of; or NULL. */
static shape_draft *struct_of_field(const shape_builder *builder, const raw_field *field)
{
    return field->type == SHEAF_TYPE_STRUCT ? struct_named(builder, field->target) : NULL;
}

/* The class or struct of that name, or NULL. */
static shape_draft *owner_named(shape_builder *builder, const char *name)
{
    if (name != builder->last_owner) {
        const sheaf_class_info *cls = description_class(&builder->module->info, name);
        builder->last_owner = name;
        builder->last_draft = cls ? &builder->classes[cls->index] : struct_named(builder, name);
    }
    return builder->last_draft;
}

/* A field is declared twice if that is in a header, which several source files include. */
static void drop_repeats(shape_draft *draft)
{
    size_t kept = 0;
    for (size_t i = 0; i < draft->count; i++)
        if (kept == 0 || draft->fields[kept - 1]->digest != draft->fields[i]->digest)
            draft->fields[kept++] = draft->fields[i];
    draft->count = kept;
}

/* Gives each of the `count` drafts its fields, by offset. */
static bool hand_out_fields(shape_builder *builder, shape_draft *drafts, size_t count)
{
    record_parser *parser = builder->parser;
    EACH (field, parser->fields) {
        shape_draft *draft = owner_named(builder, field->owner);
        if (!draft)
            return description_fault(builder->module, "%s has the field %s, but no SHEAF_CLASS or SHEAF_STRUCT",
                                     field->owner, field->name);
        draft->count++;
    }
    raw_field **room = arena_new(&parser->scratch, parser->fields.count, sizeof *room);
    builder->arena->failed |= !room;
    if (!room)
        return false;
    for (shape_draft *draft = drafts; draft < drafts + count; draft++) {
        draft->fields = room;
        room += draft->count;
        draft->count = 0;
    }
    EACH (field, parser->fields) {
        shape_draft *draft = owner_named(builder, field->owner);
        draft->fields[draft->count++] = field;
    }
    for (shape_draft *draft = drafts; draft < drafts + count; draft++) {
        sort_fields(draft, offset_order);
        drop_repeats(draft);
    }
    return true;
}

/* A header's fields count up from another number in each source file that includes it, and the lowest keep their order.
 */
static void hand_out_members(shape_builder *builder)
{
    raw_field wanted = {0}, *key = &wanted;
    EACH (member, builder->parser->members) {
        const shape_draft *draft = owner_named(builder, member->owner);
        wanted.offset = member->offset;
        raw_field **found = draft ? bsearch(&key, draft->fields, draft->count, sizeof key, offset_order) : NULL;
        raw_field *field = found ? *found : NULL;
        if (!field || (field->order && field->order <= member->order))
            continue;
        memcpy(field->extents, member->extents, sizeof field->extents);
        field->is_text = member->is_text;
        field->order = member->order + 1;
    }
}

static bool hand_out_tags(const shape_builder *builder)
{
    EACH (tag, builder->parser->tags) {
        shape_draft *draft = struct_named(builder, tag->owner);
        if (description_class(&builder->module->info, tag->owner))
            return description_fault(
                builder->module,
                "%s is a class, whose objects have ids; remove its SHEAF_TAG, which is for value structs", tag->owner);
        if (!draft)
            return description_fault(builder->module, "%s has a SHEAF_TAG, but no SHEAF_STRUCT", tag->owner);
        if (draft->tag && draft->tag->offset != tag->offset)
            return description_fault(builder->module, "%s has two tags, %s and %s; remove one SHEAF_TAG", tag->owner,
                                     draft->tag->name, tag->name);
        draft->tag = tag;
    }
    return true;
}

static bool check_tag(const shape_builder *builder, const shape_draft *draft)
{
    const raw_tag *tag = draft->tag;
    if (!tag)
        return true;
    uint64_t end = (uint64_t)tag->offset + sizeof(sheaf_tag);
    if (end > draft->cls->size || tag->offset % _Alignof(sheaf_tag) != 0 || draft->cls->alignment < _Alignof(sheaf_tag))
        return description_fault(builder->module,
                                 "the tag %s.%s is not aligned within its struct; a packed struct cannot have one",
                                 tag->owner, tag->name);
    for (size_t i = 0; i < draft->count; i++) {
        const raw_field *field = draft->fields[i];
        if (field->offset < end && tag->offset < field->offset + field->size)
            return description_fault(builder->module,
                                     "the tag %s.%s overlaps the field %s; give the tag a member that is no field",
                                     tag->owner, tag->name, field->name);
    }
    return true;
}

static bool fits_its_type(const raw_field *field, const sheaf_class_info *value)
{
    if (field->type < SHEAF_TYPE_BOOL || field->type > SHEAF_TYPE_STRUCT || field->form > SHEAF_FORM_LIST)
        return false;
    size_t size = value ? value->size : base_size(field->type);
    if (field->is_managed && field->form == SHEAF_FORM_SINGLE)
        return field->type == SHEAF_TYPE_STRING && field->size >= size; /* its mirror may come to lie in its place */
    if (field->is_managed && field->form == SHEAF_FORM_LIST)
        return field->size >= sizeof(value_list);
    if (field->is_managed && !value)
        return false;
    if (field->form == SHEAF_FORM_FIXED)
        return field->type != SHEAF_TYPE_STRING && field->size > 0 && field->size % size == 0;
    return field->size == (field->form == SHEAF_FORM_LIST ? sizeof(value_list) : size);
}

static size_t alignment_needed(const raw_field *field, const sheaf_class_info *value)
{
    if (field->form == SHEAF_FORM_LIST)
        return _Alignof(value_list);
    if (value)
        return value->alignment;
    return MIN(base_size(field->type),
               _Alignof(value_list)); /* a 32-bit machine may align a double as it does a pointer */
}

static bool check_place(shape_builder *builder, const shape_draft *draft, size_t index, const sheaf_class_info *value)
{
    const raw_field *field = draft->fields[index], *before = index > 0 ? draft->fields[index - 1] : NULL;
    const char *name = draft->cls->name;
    if (!fits_its_type(field, value))
        return description_fault(builder->module, "%s.%s has a size or a type that no field can have", name,
                                 field->name);
    if ((uint64_t)field->offset + field->size > draft->cls->size)
        return description_fault(builder->module, "%s.%s lies outside its struct", name, field->name);
    if (before && before->offset + before->size > field->offset)
        return description_fault(builder->module, "%s.%s overlaps %s", name, field->name, before->name);
    size_t alignment = alignment_needed(field, value);
    if (field->offset % alignment != 0 || draft->cls->alignment < alignment)
        return description_fault(builder->module, "%s.%s is not aligned; a packed struct cannot have fields", name,
                                 field->name);
    return check_name(builder->module, field->name);
}

/* Perhaps in its structs. NULL if there is none. */
static const sheaf_field *find_member(const sheaf_shape *shape, bool (*is_wanted)(const sheaf_field *field))
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        if (is_wanted(field))
            return field;
        const sheaf_field *found = field->type.items ? find_member(field->type.items, is_wanted) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

static bool is_managed(const sheaf_field *field)
{
    return field->managed.key != 0;
}

static bool is_plain_list(const sheaf_field *field)
{
    return field->type.form == SHEAF_FORM_LIST && !is_managed(field);
}

/* A mirror of the items would share a SHEAF_ARRAY's storage with them. */
static bool check_items(shape_builder *builder, const raw_field *field, const sheaf_shape *items)
{
    const sheaf_field *misfit = find_member(items, field->is_managed ? is_plain_list : is_managed);
    if (!misfit)
        return true;
    return description_fault(builder->module,
                             field->is_managed
                                 ? "%s.%s holds C++ structs with the SHEAF_ARRAY %s.%s; make that a std::vector"
                                 : "%s.%s copies its items as bytes, which %s.%s cannot bear",
                             field->owner, field->name, misfit->owner, misfit->name);
}

static void count_field(shape_draft *draft, const raw_field *field, const shape_draft *value)
{
    if (!value) {
        draft->flat_count++;
        draft->total_count++;
        return;
    }
    bool has_items = field->form != SHEAF_FORM_SINGLE;
    draft->flat_count += has_items ? 1 : value->flat_count;
    draft->total_count += value->total_count + has_items;
    draft->nesting = MAX(draft->nesting, value->nesting + 1);
}

/* Builds the shapes of its value structs on the way. */
static bool check_and_count_fields(shape_builder *builder, shape_draft *draft, size_t depth)
{
    for (size_t i = 0; i < draft->count; i++) {
        const raw_field *field = draft->fields[i];
        shape_draft *value = struct_of_field(builder, field);
        if (field->type == SHEAF_TYPE_STRUCT && !value)
            return description_fault(builder->module, "%s.%s is of type %s, which has no SHEAF_STRUCT", field->owner,
                                     field->name, field->target);
        if (value && !build_shape(builder, value, depth + 1))
            return false;
        if (!check_place(builder, draft, i, value ? value->cls : NULL))
            return false;
        if (value && field->form != SHEAF_FORM_SINGLE && !check_items(builder, field, value->cls->own))
            return false;
        count_field(draft, field, value);
    }
    if (draft->nesting > SHAPE_MAX_NESTING)
        return description_fault(builder->module, "the value structs of %s nest more than %d deep", draft->cls->name,
                                 SHAPE_MAX_NESTING);
    if (draft->total_count > SHAPE_MAX_FIELDS)
        return description_fault(builder->module, "%s has more than %d fields", draft->cls->name, SHAPE_MAX_FIELDS);
    return true;
}

/* Adds "outer.inner" for each word of one list with each of the other. */
static void add_products(buffer *out, const char *outers, const char *inners)
{
    size_t outer_length, inner_length;
    for (const char *outer; (outer = words_next(&outers, &outer_length));) {
        for (const char *rest = inners, *inner; (inner = words_next(&rest, &inner_length));) {
            if (out->size > LONGEST_LIST)
                return; /* keep_words refuses it */
            buffer_printf(out, "%s%.*s.%.*s", out->size ? " " : "", (int)outer_length, outer, (int)inner_length, inner);
        }
    }
}

static const char *keep_words(shape_builder *builder, buffer *words, const char *whose)
{
    if (words->size > LONGEST_LIST)
        description_fault(builder->module, "%s has too many earlier names", whose);
    builder->arena->failed |= words->failed;
    const char *kept = arena_strdup(builder->arena, buffer_text(words));
    buffer_free(words);
    return kept;
}

/* A flattened struct is no field, so what is said of it is said of its members. */
static void hand_down_notes(shape_builder *builder, const field_notes *outer, sheaf_field *inner)
{
    field_notes *notes = &inner->notes;
    notes->hidden |= outer->hidden;
    notes->read_only |= outer->read_only;
    if (outer->title[0])
        notes->title =
            arena_printf(builder->arena, "%s: %s", outer->title, notes->title[0] ? notes->title : inner->name);
    if (!notes->description[0])
        notes->description = outer->description;
    if (!notes->unit[0] && type_is_quantity(&inner->type))
        notes->unit = outer->unit;
}

static sheaf_field member_of(shape_builder *builder, const raw_field *outer, sheaf_field inner)
{
    if (outer->notes)
        hand_down_notes(builder, outer->notes, &inner);
    buffer was = {.allocator = &builder->arena->allocator};
    add_products(&was, outer->name, inner.was);
    add_products(&was, outer->was, inner.name);
    add_products(&was, outer->was, inner.was);
    inner.was = keep_words(builder, &was, outer->name);
    inner.name = arena_printf(builder->arena, "%s.%s", outer->name, inner.name);
    inner.owner = outer->owner;
    inner.offset += outer->offset;
    return inner;
}

static void give_extents(shape_builder *builder, const raw_field *raw, field_type *type)
{
    uint32_t length = raw->size / (uint32_t)type_value_size(type), rank = 0;
    while (rank < TYPE_MAX_RANK && raw->extents[rank])
        rank++;
    bool is_set = rank ? type_set_extents(type, raw->extents, rank) : type_set_extents(type, &length, 1);
    if (!is_set || type->length != length)
        description_fault(builder->module, "the dimensions of %s.%s do not match its size", raw->owner, raw->name);
    type->is_text = raw->is_text && type->rank == 1 && type->base == SHEAF_TYPE_INT8 && !raw->target[0];
}

static void give_target(shape_builder *builder, const raw_field *raw, field_type *type)
{
    type->weak = raw->weak;
    if (text_equal(raw->target, "void"))
        return;
    type->target = description_key_named(&builder->module->info, raw->target);
    if (!type->target.name[0])
        description_fault(builder->module,
                          "%s.%s refers to %s, which is neither its own class nor named by a SHEAF_SHARED", raw->owner,
                          raw->name, raw->target);
}

static void fill_field(shape_builder *builder, const raw_field *raw, const sheaf_shape *items, sheaf_field *field)
{
    *field = blank_field;
    field->owner = raw->owner;
    field->name = raw->name;
    field->was = raw->was;
    field->offset = raw->offset;
    field->type.base = raw->type;
    field->type.form = raw->form;
    field->type.items = items;
    if (raw->is_managed)
        field->managed.key = accessors_key(raw->owner, raw->offset);
    if (raw->form == SHEAF_FORM_FIXED)
        give_extents(builder, raw, &field->type);
    if (raw->type == SHEAF_TYPE_REF)
        give_target(builder, raw, &field->type);
    if (raw->target[0] && base_is_integer(raw->type))
        give_choices(builder->parser, raw, &field->type);
    if (!raw->notes)
        return;
    field->notes = *raw->notes;
    check_options(builder->module, field);
}

/* Fills `fields`, and gives the names that the struct and its values have dropped. */
static const char *flatten(shape_builder *builder, const shape_draft *draft, sheaf_field *fields)
{
    buffer dropped = {.allocator = &builder->arena->allocator};
    if (draft->cls->dropped[0])
        buffer_puts(&dropped, draft->cls->dropped);
    unsigned filled = 0;
    for (size_t k = 0; k < draft->count; k++) {
        const raw_field *raw = draft->fields[k];
        const shape_draft *inner = struct_of_field(builder, raw);
        const sheaf_shape *value = inner ? inner->cls->own : NULL;
        if (!value || raw->form != SHEAF_FORM_SINGLE) {
            fill_field(builder, raw, value, &fields[filled]);
            fields[filled].notes.order = filled;
            filled++;
            continue;
        }
        fill_field(builder, raw, value, &(sheaf_field){0}); /* for its faults */
        for (size_t i = 0; i < value->field_count; i++) {
            fields[filled + i] = member_of(builder, raw, value->fields[i]);
            fields[filled + i].notes.order += filled;
        }
        filled += (unsigned)value->field_count;
        add_products(&dropped, raw->name, value->levels->dropped);
        add_products(&dropped, raw->was, value->levels->dropped);
    }
    assert(filled == draft->flat_count);
    return keep_words(builder, &dropped, draft->cls->name);
}

static shape_level level_of(const shape_builder *builder, const shape_draft *draft)
{
    const sheaf_class_info *cls = draft->cls;
    const sheaf_module_info *info = cls->module;
    const raw_class *raw = raw_class_of(cls);
    shape_level level = level_named(cls->name, cls->version);
    if (draft < builder->structs)
        level.provider =
            (sheaf_provider){info->vendor, info->name, info->version, info->url, info->origin == SHEAF_ORIGIN_HOST};
    level.was = cls->was;
    level.reads = raw->reads;
    level.joined = raw->joined;
    level.module_was = info->was;
    /* No version is below 1, so a hook of that version never runs. Where it is not known, nothing is refused for it. */
    level.has_migrate = cls->version > 1 && (raw->has_migrate || !builder->parser->hooks_are_known);
    return level;
}

static bool build_shape(shape_builder *builder, shape_draft *draft, size_t depth)
{
    sheaf_class_info *cls = draft->cls;
    if (cls->own)
        return true;
    if (draft->is_begun || depth > SHAPE_MAX_NESTING)
        return description_fault(builder->module, "the value struct %s holds itself, or nests more than %d deep",
                                 cls->name, SHAPE_MAX_NESTING);
    draft->is_begun = true;
    if (!check_and_count_fields(builder, draft, depth) || !check_tag(builder, draft))
        return false;
    sort_fields(draft, declared_order);
    memory_arena *arena = builder->arena;
    sheaf_shape *shape = arena_new(arena, 1, sizeof *shape);
    shape_level *level = arena_new(arena, 1, sizeof *level);
    sheaf_field *fields = arena_raw(arena, draft->flat_count, sizeof *fields);
    if (!shape || !level || !fields)
        return false;
    *level = level_of(builder, draft);
    level->dropped = flatten(builder, draft, fields);
    *shape = (sheaf_shape){level, fields, 1, draft->flat_count, cls->size, .alignment = cls->alignment};
    shape->has_tag = draft->tag != NULL;
    shape->tag_offset = draft->tag ? draft->tag->offset : 0;
    shape_sort_fields(shape, fields, shape->field_count);
    for (size_t i = 1; i < shape->field_count; i++)
        if (text_equal(fields[i - 1].name, fields[i].name))
            description_fault(builder->module, "%s has two fields named %s", cls->name, fields[i].name);
    cls->own = shape;
    return !arena->failed && !cls->module->fault[0] && check_field_claims(builder->parser, cls);
}

/* A superclass as this module was compiled with it. */
typedef struct compiled_super {
    size_t size; /* 0 if there is none, or it is built in */
    struct_traits traits;
} compiled_super;

static compiled_super superclass_of(const sheaf_class_info *cls)
{
    const sheaf_class_info *own = description_class(cls->module, cls->super);
    if (own)
        return (compiled_super){own->size, raw_class_of(own)->traits};
    const sheaf_declaration *shared = description_declaration(cls->module, SHEAF_RECORD_SHARED, cls->super, "");
    return shared ? (compiled_super){shared->size, raw_declaration_of(shared)->traits} : (compiled_super){0};
}

static bool check_room_for_super(module_description *module, const sheaf_class_info *cls)
{
    compiled_super super = superclass_of(cls);
    if (super.size > 0 && raw_class_of(cls)->traits.is_polymorphic && !super.traits.is_polymorphic)
        return description_fault(module,
                                 "%s has virtual functions, which put its superclass %s off offset 0; give %s one too",
                                 cls->name, cls->super, cls->super);
    const sheaf_field *field = class_field_within(cls, super.size - super.traits.tail_padding);
    if (field)
        return description_fault(module, "%s.%s overlaps the superclass %s, which must be the struct's first member",
                                 cls->name, field->name, cls->super);
    if (super.size > cls->size)
        return description_fault(module, "%s is smaller than its superclass %s", cls->name, cls->super);
    return true;
}

static bool build_each(shape_builder *builder, shape_draft *drafts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!build_shape(builder, &drafts[i], 0))
            return false;
        if (!check_room_for_super(builder->module, drafts[i].cls))
            return false;
    }
    return true;
}

bool build_own_shapes(record_parser *parser)
{
    size_t class_count = parser->classes.count, total = class_count + parser->structs.count;
    shape_draft *drafts = memory_new(&parser->arena->allocator, total, sizeof *drafts);
    if (!drafts) {
        parser->arena->failed = true;
        return false;
    }
    for (size_t i = 0; i < total; i++)
        drafts[i].cls = i < class_count ? parser->classes.items[i] : parser->structs.items[i - class_count];
    shape_builder builder = {parser, parser->module, parser->arena, drafts, .structs = drafts + class_count};
    bool ok = hand_out_fields(&builder, drafts, total) && hand_out_tags(&builder);
    if (ok) {
        hand_out_members(&builder);
        ok = build_each(&builder, drafts, total);
    }
    memory_free(&parser->arena->allocator, drafts);
    return ok;
}
