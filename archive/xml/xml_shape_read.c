/* A shape lists its classes, from the root of the ancestry down, then the fields whose class has left it:
 *
 *   <class id? name version was?>                       or <class ref/>, for the one with that id
 *     <module id? name vendor version url? host?>       or <module ref/>
 *       <import name vendor version url? tables/>
 *     <field name owner? struct? …>                     with the attributes of xml_field.h
 *       the fields of the struct
 *       or <choices id? name flags?>                    or <choices ref/>
 *            <choice name value? was? title?/>
 *     <fields names owner? …/>                          several that differ in nothing but their names
 *
 * docs/format-xml.md has the details. */
#include "archive/xml/xml_shape_read.h"

#include "archive/xml/xml_choice.h"
#include "archive/xml/xml_field.h"
#include "archive/xml/xml_number.h"
#include "base/text.h"

#include <inttypes.h>
#include <limits.h>

enum {
    ELEMENT_SIZE = 24, /* no more than the shortest class or field takes to spell */
    CHOICE_SIZE = 16   /* likewise */
};

typedef struct shared_class {
    shape_level level;
    const sheaf_field *fields;
    size_t field_count;
    uint64_t expanded_size;
} shared_class;

typedef struct shared_module {
    sheaf_provider provider;
    const recorded_import *imports;
    size_t import_count;
    uint64_t expanded_size;
} shared_module;

typedef struct shared_choices {
    const choice_set *set;
    uint64_t expanded_size;
} shared_choices;

/* A shape is later copied with every text, so what is shared counts each time that it is used. */
bool shape_reader_count(shape_reader *reader, uint64_t size)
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
    if (!shape_reader_count(reader, strlen(text)))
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

static const char *read_name(shape_reader *reader)
{
    const char *name = xml_required(reader->in, "name");
    if (!*name)
        xml_fail(reader->in, "the name is empty");
    return name;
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
    frame.line = reader->in->line;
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

static sheaf_field *last_field(const shape_reader *reader)
{
    return &reader->fields.items[reader->fields.count - 1];
}

static bool add_field(shape_reader *reader, const sheaf_field *field)
{
    if (!VECTOR_PUSH(reader->in->allocator, reader->fields, *field))
        return fail_memory(&reader->in->error);
    return true;
}

static bool open_shared_class(shape_reader *reader, uint64_t id)
{
    const shared_class *shared = find_shared(reader, &reader->classes, id);
    if (!shared || !shape_reader_count(reader, shared->expanded_size))
        return false;
    if (!add_level(reader, shared->level))
        return false;
    for (size_t i = 0; i < shared->field_count; i++)
        if (!add_field(reader, &shared->fields[i]))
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
    shape_level level = level_named(keep(reader, read_name(reader)), 1);
    level.provider = (sheaf_provider){0}; /* until its <module> comes */
    level.was = keep_optional(reader, "was");
    level.dropped = keep_optional(reader, "dropped");
    level.unsaved = keep_optional(reader, "unsaved");
    level.version = (unsigned)xml_required_positive(reader->in, "version", UINT_MAX);
    if (!shape_reader_count(reader, ELEMENT_SIZE))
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

static bool open_shared_module(shape_reader *reader, uint64_t id)
{
    const shared_module *shared = find_shared(reader, &reader->modules, id);
    if (!shared || !shape_reader_count(reader, shared->expanded_size))
        return false;
    shape_level *level = current_level(reader);
    level->provider = shared->provider;
    level->imports = shared->imports;
    level->import_count = shared->import_count;
    return enter(reader, (shape_frame){.element = IN_EMPTY});
}

static sheaf_provider read_release(shape_reader *reader)
{
    sheaf_provider release = {.name = keep_required(reader, "name")};
    release.vendor = keep_required(reader, "vendor");
    release.version = keep_required(reader, "version");
    release.url = keep_optional(reader, "url");
    return release;
}

static bool open_module(shape_reader *reader)
{
    uint64_t ref = xml_positive(reader->in, "ref", UINT64_MAX);
    if (ref)
        return open_shared_module(reader, ref);
    shape_frame frame = {.element = IN_MODULE, .expanded_before = reader->expanded_size};
    sheaf_provider *provider = &current_level(reader)->provider;
    *provider = read_release(reader);
    provider->is_host = xml_flag(reader->in, "host");
    frame.id = xml_positive(reader->in, "id", UINT64_MAX);
    reader->imports.count = 0;
    return enter(reader, frame);
}

static bool open_import(shape_reader *reader)
{
    recorded_import import = {.exporter = read_release(reader)};
    import.tables = keep_required(reader, "tables");
    shape_reader_count(reader, ELEMENT_SIZE);
    if (!VECTOR_PUSH(reader->in->allocator, reader->imports, import))
        return fail_memory(&reader->in->error);
    return enter(reader, (shape_frame){.element = IN_EMPTY});
}

static bool close_module(shape_reader *reader, const shape_frame *frame)
{
    shape_level *level = current_level(reader);
    level->import_count = reader->imports.count;
    if (level->import_count > 0)
        level->imports = arena_copy(reader->arena, reader->imports.items, level->import_count, sizeof *level->imports);
    if (!check_no_failure(reader))
        return false;
    shared_module shared = {level->provider, level->imports, level->import_count,
                            reader->expanded_size - frame->expanded_before};
    reader->in->line = frame->line;
    return !frame->id || share(reader, &reader->modules, frame->id, &shared, sizeof shared);
}

static bool open_struct(shape_reader *reader, sheaf_field *field)
{
    if (reader->nesting == SHAPE_MAX_NESTING)
        return xml_fail_as(reader->in, SHEAF_ERROR_LIMIT, "structs are nested more than %d deep", SHAPE_MAX_NESTING);
    reader->nesting++;
    shape_level level = level_named(keep_required(reader, "struct"), 1);
    sheaf_shape items = {.levels = arena_copy(reader->arena, &level, 1, sizeof level), .level_count = 1};
    field->type.items = arena_copy(reader->arena, &items, 1, sizeof items);
    if (!shape_reader_count(reader, ELEMENT_SIZE))
        return false;
    if (!add_field(reader, field))
        return false;
    return enter(reader, (shape_frame){.element = IN_STRUCT});
}

/* The field whose element is, or directly holds, that of `frame`. */
static sheaf_field *field_of(const shape_reader *reader, const shape_frame *frame)
{
    return &reader->fields.items[frame->first_field - 1];
}

static const char *read_owner(shape_reader *reader, const shape_frame *parent)
{
    if (parent->element == IN_SHAPE)
        return xml_required(reader->in, "owner");
    const shape_level *level =
        parent->element == IN_CLASS ? current_level(reader) : field_of(reader, parent)->type.items->levels;
    return xml_attribute(reader->in, "owner", level->name);
}

static uint64_t size_of_texts(const sheaf_field *field)
{
    const class_key *target = &field->type.target;
    const field_notes *notes = &field->notes;
    const char *texts[] = {field->name,        field->was,     field->owner,        field->behind,
                           target->vendor,     target->module, target->name,        notes->title,
                           notes->description, notes->unit,    notes->initial_text, notes->numbers};
    uint64_t size = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        size += texts[i][0] ? strlen(texts[i]) : 0;
    return size;
}

/* Reads the attributes of the element that is opening. The field gets copies of its texts, which count to the limit. */
static bool read_field(shape_reader *reader, const shape_frame *parent, const char *name, sheaf_field *field)
{
    sheaf_field given = field_named("", name, type_single(0));
    given.owner = read_owner(reader, parent);
    if (reader->in->format > 1)
        given.notes.order = (unsigned)(reader->fields.count - parent->first_field);
    if (!field_read_attributes(reader->in, &given))
        return false;
    if (!shape_reader_count(reader, ELEMENT_SIZE + size_of_texts(&given)))
        return false;
    bool has_same_owner = reader->fields.count > 0 && text_equal(given.owner, last_field(reader)->owner);
    if (has_same_owner)
        given.owner = "";
    *field = field_copy(reader->arena, &given);
    if (has_same_owner)
        field->owner = last_field(reader)->owner;
    return true;
}

static bool open_fields(shape_reader *reader, const shape_frame *parent)
{
    char *names = (char *)xml_required(reader->in, "names");
    const char *first = reader->in->error ? NULL : strtok_r(names, " ", &names);
    if (!first)
        return xml_fail(reader->in, "<fields> has no names");
    sheaf_field field;
    if (!read_field(reader, parent, first, &field))
        return false;
    if (field.type.base == SHEAF_TYPE_STRUCT)
        return xml_fail(reader->in, "the field %s is a struct, and so needs a <field> of its own", first);
    uint64_t common_size = ELEMENT_SIZE + size_of_texts(&field) - strlen(field.name);
    if (!field_read_initial(reader->in, &reader->choice_names, &field) || !add_field(reader, &field))
        return false;
    const char *rest = names;
    size_t length;
    for (const char *name; (name = words_next(&rest, &length));) {
        if (!shape_reader_count(reader, common_size + length) || !add_field(reader, &field))
            return false;
        last_field(reader)->name = arena_strndup(reader->arena, name, length);
        last_field(reader)->notes.order = (unsigned)(reader->fields.count - 1 - parent->first_field);
    }
    return enter(reader, (shape_frame){.element = IN_EMPTY});
}

static bool open_field(shape_reader *reader, const shape_frame *parent)
{
    sheaf_field field;
    if (!read_field(reader, parent, read_name(reader), &field))
        return false;
    if (field.type.base == SHEAF_TYPE_STRUCT)
        return open_struct(reader, &field);
    if (!add_field(reader, &field))
        return false;
    return enter(reader, (shape_frame){.element = IN_FIELD});
}

static bool may_have_choices(const shape_reader *reader, const field_type *type)
{
    return reader->in->format > 1 && base_is_integer(type->base) && !type->is_text && !type->choices;
}

static bool open_choices(shape_reader *reader, field_type *type)
{
    uint64_t ref = xml_positive(reader->in, "ref", UINT64_MAX);
    if (ref) {
        const shared_choices *shared = find_shared(reader, &reader->choice_sets, ref);
        if (!shared || !shape_reader_count(reader, shared->expanded_size))
            return false;
        type->choices = shared->set;
        return enter(reader, (shape_frame){.element = IN_EMPTY});
    }
    shape_frame frame = {.element = IN_CHOICES, .expanded_before = reader->expanded_size};
    frame.id = xml_positive(reader->in, "id", UINT64_MAX);
    reader->open_set = (choice_set){.name = keep(reader, read_name(reader)), .is_flags = xml_flag(reader->in, "flags")};
    reader->choices.count = 0;
    shape_reader_count(reader, CHOICE_SIZE);
    return enter(reader, frame);
}

/* As in an enum, one that is not given follows the one before it. */
static int64_t read_choice_value(shape_reader *reader, const char *name)
{
    const char *text = xml_attribute(reader->in, "value", NULL);
    uint64_t value = 0;
    if (text)
        number_read(reader->in, "the value of", name, text, text[0] == '-' ? SHEAF_TYPE_INT64 : SHEAF_TYPE_UINT64,
                    &value);
    else if (reader->choices.count > 0)
        value = (uint64_t)reader->choices.items[reader->choices.count - 1].value + 1;
    return (int64_t)value;
}

static bool open_choice(shape_reader *reader)
{
    if (reader->choices.count == TYPE_MAX_CHOICES)
        return xml_fail_as(reader->in, SHEAF_ERROR_LIMIT, "%s has more than %d choices", reader->open_set.name,
                           TYPE_MAX_CHOICES);
    sheaf_choice choice = {.name = keep(reader, read_name(reader))};
    if (!choice_name_is_sound(choice.name))
        xml_fail(reader->in, "\"%.40s\" cannot name a choice: it has a blank, or a leading zero", choice.name);
    choice.value = read_choice_value(reader, choice.name);
    choice.was = keep_optional(reader, "was");
    choice.title = keep_optional(reader, "title");
    shape_reader_count(reader, CHOICE_SIZE);
    if (!VECTOR_PUSH(reader->in->allocator, reader->choices, choice))
        return fail_memory(&reader->in->error);
    return enter(reader, (shape_frame){.element = IN_EMPTY});
}

static bool close_choices(shape_reader *reader, const shape_frame *frame)
{
    choice_set *set = &reader->open_set;
    set->count = reader->choices.count;
    set->choices = arena_copy(reader->arena, reader->choices.items, set->count, sizeof *set->choices);
    if (!check_no_failure(reader))
        return false;
    choice_set_index(reader->arena, set);
    shared_choices shared = {arena_copy(reader->arena, set, 1, sizeof *set),
                             reader->expanded_size - frame->expanded_before};
    reader->in->line = frame->line;
    if (!check_no_failure(reader) || !choice_names_add(reader->in, &reader->choice_names, shared.set))
        return false;
    field_of(reader, frame)->type.choices = shared.set;
    return !frame->id || share(reader, &reader->choice_sets, frame->id, &shared, sizeof shared);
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
    reader->levels.count = reader->fields.count = reader->choices.count = reader->depth = reader->nesting = 0;
    enter(reader, (shape_frame){.element = IN_SHAPE});
}

bool shape_reader_open(shape_reader *reader, const char *name)
{
    const shape_frame *parent = &reader->frames[reader->depth - 1];
    if (parent->element == IN_SHAPE && text_equal(name, "class"))
        return open_class(reader);
    if (parent->element == IN_CLASS && text_equal(name, "module") && !current_level(reader)->provider.name)
        return open_module(reader);
    if (parent->element == IN_MODULE && text_equal(name, "import") && reader->in->format > 1)
        return open_import(reader);
    bool holds_fields = parent->element == IN_SHAPE || parent->element == IN_CLASS || parent->element == IN_STRUCT;
    if (holds_fields && text_equal(name, "field"))
        return open_field(reader, parent);
    if (holds_fields && text_equal(name, "fields") && reader->in->format > 1)
        return open_fields(reader, parent);
    if (parent->element == IN_FIELD && text_equal(name, "choices") &&
        may_have_choices(reader, &field_of(reader, parent)->type))
        return open_choices(reader, &field_of(reader, parent)->type);
    if (parent->element == IN_CHOICES && text_equal(name, "choice"))
        return open_choice(reader);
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
    case IN_MODULE:
        return close_module(reader, frame);
    case IN_STRUCT:
        reader->nesting--;
        return move_fields(reader, (sheaf_shape *)field_of(reader, frame)->type.items, frame->first_field);
    case IN_FIELD:
        reader->in->line = frame->line;
        return field_read_initial(reader->in, &reader->choice_names, field_of(reader, frame));
    case IN_CHOICES:
        return close_choices(reader, frame);
    default:
        return true;
    }
}

void shape_reader_free(shape_reader *reader)
{
    const sheaf_allocator *allocator = reader->in->allocator;
    hash_map_free(allocator, &reader->modules);
    hash_map_free(allocator, &reader->classes);
    hash_map_free(allocator, &reader->choice_sets);
    hash_map_free(allocator, &reader->choice_names);
    memory_free(allocator, reader->choices.items);
    memory_free(allocator, reader->imports.items);
    memory_free(allocator, reader->levels.items);
    memory_free(allocator, reader->fields.items);
}
