/* A shape lists its classes, from the root of the ancestry down, then the fields whose class has left it:
 *
 *   <class id? name version was?>                       or <class ref/>, for the one with that id
 *     <module id? name vendor version url? host?/>      or <module ref/>
 *     <field name owner? type list? length? weak? target? target-module? target-vendor? was? struct?>
 *       the fields of the struct
 *
 * docs/format-xml.md has the details. */
#include "archive/xml/xml_shape_read.h"

#include "base/text.h"

#include <inttypes.h>
#include <limits.h>

enum {
    ELEMENT_SIZE = 24 /* no more than the shortest class or field takes to spell */
};

typedef struct shared_class {
    shape_level level;
    const sheaf_field *fields;
    size_t field_count;
    uint64_t expanded_size;
} shared_class;

/* A shape is later copied with every text, so what is shared counts each time that it is used. */
static bool add_expanded(shape_reader *reader, uint64_t size)
{
    reader->expanded_size += size;
    if (reader->expanded_size > reader->limits->manifest)
        return xml_fail_as(reader->in, SHEAF_ERROR_LIMIT,
                           "the description of the classes is past the limit of %" PRIu64 " bytes",
                           reader->limits->manifest);
    return true;
}

/* Copies a text into the shapes' arena. On failure it gives an empty one, and check_no_failure tells later. */
static const char *keep(shape_reader *reader, const char *text)
{
    if (!add_expanded(reader, strlen(text)))
        return "";
    return arena_strdup(reader->arena, text);
}

static const char *keep_optional(shape_reader *reader, const char *attribute)
{
    return keep(reader, xml_attribute(reader->in, attribute, ""));
}

static const char *keep_required(shape_reader *reader, const char *attribute)
{
    return keep(reader, xml_required(reader->in, attribute));
}

static const char *keep_name(shape_reader *reader)
{
    const char *name = xml_required(reader->in, "name");
    if (!*name)
        xml_fail(reader->in, "the name is empty");
    return keep(reader, name);
}

static bool check_no_failure(shape_reader *reader)
{
    if (reader->arena->failed)
        return fail_memory(&reader->in->error);
    return !reader->in->error;
}

static bool enter(shape_reader *reader, shape_frame frame)
{
    frame.first_field = reader->fields.count;
    reader->frames[reader->depth++] = frame;
    return check_no_failure(reader);
}

static const void *find_shared(shape_reader *reader, const hash_map *shared, uint64_t id)
{
    const void *found = hash_map_get(shared, id);
    if (!found)
        xml_fail(reader->in, "ref is %" PRIu64 ", but no earlier element of this kind has that id", id);
    return found;
}

static bool share(shape_reader *reader, hash_map *shared, uint64_t id, const void *value, size_t size)
{
    if (hash_map_get(shared, id))
        return xml_fail(reader->in, "an earlier element of this kind has the id %" PRIu64, id);
    void *copy = arena_copy(reader->arena, value, 1, size);
    if (!copy || !hash_map_add(reader->in->allocator, shared, id, copy))
        return fail_memory(&reader->in->error);
    return true;
}

static shape_level *current_level(shape_reader *reader)
{
    return &reader->levels.items[reader->levels.count - 1];
}

static bool add_level(shape_reader *reader, shape_level level)
{
    if (reader->levels.count == SHAPE_MAX_LEVELS)
        return xml_fail_as(reader->in, SHEAF_ERROR_LIMIT, "a shape has more than %d classes", SHAPE_MAX_LEVELS);
    if (!VECTOR_PUSH(reader->in->allocator, reader->levels, level))
        return fail_memory(&reader->in->error);
    return true;
}

static bool add_field(shape_reader *reader, sheaf_field field)
{
    if (!VECTOR_PUSH(reader->in->allocator, reader->fields, field))
        return fail_memory(&reader->in->error);
    return true;
}

static bool open_shared_class(shape_reader *reader, uint64_t id)
{
    const shared_class *shared = find_shared(reader, &reader->classes, id);
    if (!shared || !add_expanded(reader, shared->expanded_size))
        return false;
    if (!add_level(reader, shared->level))
        return false;
    for (size_t i = 0; i < shared->field_count; i++)
        if (!add_field(reader, shared->fields[i]))
            return false;
    return enter(reader, (shape_frame){.element = IN_EMPTY});
}

static bool open_class(shape_reader *reader)
{
    uint64_t ref = xml_positive(reader->in, "ref", UINT64_MAX);
    if (ref)
        return open_shared_class(reader, ref);
    shape_frame frame = {.element = IN_CLASS, .expanded_before = reader->expanded_size};
    frame.id = xml_positive(reader->in, "id", UINT64_MAX);
    shape_level level = level_named(keep_name(reader), 1);
    level.provider = (sheaf_provider){0}; /* until its <module> comes */
    level.was = keep_optional(reader, "was");
    level.version = (unsigned)xml_required_positive(reader->in, "version", UINT_MAX);
    if (!add_expanded(reader, ELEMENT_SIZE))
        return false;
    if (!add_level(reader, level))
        return false;
    return enter(reader, frame);
}

static bool close_class(shape_reader *reader, const shape_frame *frame)
{
    shared_class shared = {*current_level(reader), NULL, reader->fields.count - frame->first_field,
                           reader->expanded_size - frame->expanded_before};
    if (!shared.level.provider.name)
        return xml_fail(reader->in, "the class %s needs a <module>", shared.level.name);
    if (!frame->id)
        return true;
    if (shared.field_count)
        shared.fields = arena_copy(reader->arena, &reader->fields.items[frame->first_field], shared.field_count,
                                   sizeof(sheaf_field));
    if (!check_no_failure(reader))
        return false;
    return share(reader, &reader->classes, frame->id, &shared, sizeof shared);
}

static bool open_module(shape_reader *reader)
{
    sheaf_provider *provider = &current_level(reader)->provider;
    uint64_t ref = xml_positive(reader->in, "ref", UINT64_MAX);
    if (ref) {
        const sheaf_provider *shared = find_shared(reader, &reader->modules, ref);
        if (!shared)
            return false;
        *provider = *shared;
        add_expanded(reader,
                     strlen(shared->name) + strlen(shared->vendor) + strlen(shared->version) + strlen(shared->url));
    } else {
        provider->name = keep_required(reader, "name");
        provider->vendor = keep_required(reader, "vendor");
        provider->version = keep_required(reader, "version");
        provider->url = keep_optional(reader, "url");
        provider->is_host = xml_flag(reader->in, "host");
        uint64_t id = xml_positive(reader->in, "id", UINT64_MAX);
        if (id)
            share(reader, &reader->modules, id, provider, sizeof *provider);
    }
    return enter(reader, (shape_frame){.element = IN_EMPTY});
}

/* An attribute that is not for this type is not asked for, and so refused. */
static void read_type(shape_reader *reader, sheaf_field *field)
{
    xml_in *in = reader->in;
    const char *type = xml_required(in, "type");
    field->type.base = base_named(type);
    if (!field->type.base)
        xml_fail(in, "the field %s has the unknown type \"%s\"", field->name, type);
    bool is_list = xml_flag(in, "list");
    field->type.form = is_list ? SHEAF_FORM_LIST : SHEAF_FORM_SINGLE;
    if (base_is_number(field->type.base) && field->type.form == SHEAF_FORM_SINGLE) {
        uint32_t length = (uint32_t)xml_positive(in, "length", UINT32_MAX);
        if (length && !type_set_extents(&field->type, &length, 1))
            xml_fail_as(in, SHEAF_ERROR_LIMIT, "the field %s would take more than 1 GiB", field->name);
    }
    if (field->type.base == SHEAF_TYPE_REF) {
        field->type.weak = xml_flag(in, "weak");
        field->type.target.name = keep_optional(reader, "target");
        field->type.target.module = keep_optional(reader, "target-module");
        field->type.target.vendor = keep_optional(reader, "target-vendor");
    }
}

static bool open_struct(shape_reader *reader, sheaf_field *field)
{
    if (field->type.form != SHEAF_FORM_LIST)
        return xml_fail(reader->in, "the field %s is a struct, and so must be a list", field->name);
    if (reader->nesting == SHAPE_MAX_NESTING)
        return xml_fail_as(reader->in, SHEAF_ERROR_LIMIT, "structs are nested more than %d deep", SHAPE_MAX_NESTING);
    reader->nesting++;
    shape_level level = level_named(keep_required(reader, "struct"), 1);
    sheaf_shape items = {.levels = arena_copy(reader->arena, &level, 1, sizeof level), .level_count = 1};
    field->type.items = arena_copy(reader->arena, &items, 1, sizeof items);
    if (!add_expanded(reader, ELEMENT_SIZE))
        return false;
    if (!add_field(reader, *field))
        return false;
    return enter(reader, (shape_frame){.element = IN_STRUCT});
}

static const char *keep_owner(shape_reader *reader, const shape_frame *parent)
{
    if (parent->element == IN_SHAPE)
        return keep_required(reader, "owner");
    const shape_level *level = parent->element == IN_CLASS
                                   ? current_level(reader)
                                   : reader->fields.items[parent->first_field - 1].type.items->levels;
    return keep(reader, xml_attribute(reader->in, "owner", level->name));
}

static bool open_field(shape_reader *reader, const shape_frame *parent)
{
    sheaf_field field = field_named("", keep_name(reader), type_single(0));
    field.owner = keep_owner(reader, parent);
    field.was = keep_optional(reader, "was");
    read_type(reader, &field);
    if (!add_expanded(reader, ELEMENT_SIZE))
        return false;
    if (field.type.base == SHEAF_TYPE_STRUCT)
        return open_struct(reader, &field);
    if (!add_field(reader, field))
        return false;
    return enter(reader, (shape_frame){.element = IN_EMPTY});
}

/* Moves the fields from `first` on into `shape`. */
static bool move_fields(shape_reader *reader, sheaf_shape *shape, size_t first)
{
    size_t count = reader->fields.count - first;
    sheaf_field *fields = arena_copy(reader->arena, count ? &reader->fields.items[first] : NULL, count, sizeof *fields);
    reader->fields.count = first;
    sheaf_error *cause = NULL;
    if (!check_no_failure(reader))
        return false;
    if (!shape_arrange(shape, fields, count, &cause))
        return fail_because(&reader->in->error, cause, "line %u", reader->in->line);
    return true;
}

static bool close_shape(shape_reader *reader, const sheaf_shape **result)
{
    if (reader->levels.count == 0)
        return xml_fail(reader->in, "a <shape> needs a <class>");
    sheaf_shape shape = {.level_count = reader->levels.count};
    shape.levels = arena_copy(reader->arena, reader->levels.items, shape.level_count, sizeof *shape.levels);
    if (!move_fields(reader, &shape, 0))
        return false;
    *result = arena_copy(reader->arena, &shape, 1, sizeof shape);
    return check_no_failure(reader);
}

void shape_reader_begin(shape_reader *reader)
{
    reader->levels.count = 0;
    enter(reader, (shape_frame){.element = IN_SHAPE});
}

bool shape_reader_open(shape_reader *reader, const char *name)
{
    const shape_frame *parent = &reader->frames[reader->depth - 1];
    if (parent->element == IN_SHAPE && text_equal(name, "class"))
        return open_class(reader);
    if (parent->element == IN_CLASS && text_equal(name, "module") && !current_level(reader)->provider.name)
        return open_module(reader);
    if (parent->element != IN_EMPTY && text_equal(name, "field"))
        return open_field(reader, parent);
    return xml_unexpected(reader->in);
}

bool shape_reader_close(shape_reader *reader, const sheaf_shape **shape)
{
    const shape_frame *frame = &reader->frames[--reader->depth];
    *shape = NULL;
    switch (frame->element) {
    case IN_SHAPE:
        return close_shape(reader, shape);
    case IN_CLASS:
        return close_class(reader, frame);
    case IN_STRUCT:
        reader->nesting--;
        return move_fields(reader, (sheaf_shape *)reader->fields.items[frame->first_field - 1].type.items,
                           frame->first_field);
    default:
        return true;
    }
}

void shape_reader_free(shape_reader *reader)
{
    const sheaf_allocator *allocator = reader->in->allocator;
    hash_map_free(allocator, &reader->modules);
    hash_map_free(allocator, &reader->classes);
    memory_free(allocator, reader->levels.items);
    memory_free(allocator, reader->fields.items);
}
