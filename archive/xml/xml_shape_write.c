#include "archive/xml/xml_shape_write.h"

#include "archive/xml/xml_field.h"
#include "archive/xml/xml_number.h"
#include "base/text.h"

#include <stdlib.h>

enum {
    CLASS_DEPTH = 2
};

/* A <class> with its own fields, a <module> or a <choices>, as a shape of one level, so that shape_order can compare
 * them. */
typedef struct shared_element {
    sheaf_shape shape;
    shape_level level;
    size_t id;
} shared_element;

static bool same_element(const void *known, const void *wanted)
{
    return shape_order(&((const shared_element *)known)->shape, &((const shared_element *)wanted)->shape) == 0;
}

/* The equal element that was written before; or NULL, and then `key` is where to keep this one. A name mostly has one
 * element, so the first lies under its name alone, and only the others are hashed in full. */
static const shared_element *find_earlier(const hash_map *known, const shared_element *wanted, uint64_t *key)
{
    *key = hash_text(hash_text(0, wanted->level.name), wanted->level.provider.name);
    const shared_element *first = hash_map_get(known, *key);
    if (!first || same_element(first, wanted))
        return first;
    *key = shape_key(&wanted->shape, true);
    return hash_map_find(known, *key, same_element, wanted);
}

/* Writes the start of a tag. False if that was the whole element, because it refers to an earlier one. `known` is NULL
 * for an element that nothing will refer to. */
static bool begin_element(shape_writer *writer, unsigned depth, const char *tag, shared_element wanted, hash_map *known)
{
    buffer *out = writer->out;
    xml_put_indent(out, depth);
    buffer_puts(out, tag);
    if (!writer->is_compact || !known)
        return true;
    wanted.shape.levels = &wanted.level;
    wanted.shape.level_count = 1;
    uint64_t key;
    const shared_element *earlier = find_earlier(known, &wanted, &key);
    if (earlier) {
        xml_put_number(out, "ref", earlier->id);
        buffer_puts(out, "/>\n");
        return false;
    }
    wanted.id = known->count + 1;
    xml_put_number(out, "id", wanted.id);
    shared_element *kept = arena_copy(&writer->arena, &wanted, 1, sizeof wanted);
    if (!kept) {
        out->failed = true;
        return true;
    }
    kept->shape.levels = &kept->level;
    if (!hash_map_add(&writer->arena.allocator, known, key, kept))
        out->failed = true;
    return true;
}

static void end_element(buffer *out, unsigned depth, const char *closing_tag)
{
    xml_put_indent(out, depth);
    buffer_puts(out, closing_tag);
}

static void print_choice(buffer *out, unsigned depth, const sheaf_choice *choice, bool needs_value)
{
    xml_put_indent(out, depth);
    buffer_puts(out, "<choice");
    xml_put_attribute(out, "name", choice->name);
    if (needs_value) {
        buffer_puts(out, " value=\"");
        number_print(out, SHEAF_TYPE_INT64, &choice->value);
        buffer_puts(out, "\"");
    }
    xml_put_optional(out, "was", choice->was);
    xml_put_optional(out, "title", choice->title);
    buffer_puts(out, "/>\n");
}

static void print_choices(shape_writer *writer, unsigned depth, const choice_set *set)
{
    buffer *out = writer->out;
    sheaf_field holder = field_named("", "", type_single(SHEAF_TYPE_INT64));
    holder.type.choices = set;
    shared_element element = {
        .shape = {.fields = arena_copy(&writer->arena, &holder, 1, sizeof holder), .field_count = 1},
        .level = level_named(set->name, 1)};
    if (!element.shape.fields || !begin_element(writer, depth, "<choices", element, &writer->choice_sets))
        return;
    xml_put_attribute(out, "name", set->name);
    xml_put_flag(out, "flags", set->is_flags);
    buffer_puts(out, ">\n");
    uint64_t next = 0;
    for (const sheaf_choice *choice = set->choices; choice < set->choices + set->count; choice++) {
        print_choice(out, depth + 1, choice, set->is_flags || (uint64_t)choice->value != next);
        next = (uint64_t)choice->value + 1;
    }
    end_element(out, depth, "</choices>\n");
}

static bool may_join_others(const sheaf_field *field)
{
    return !field->type.items && !field->type.choices && !strchr(field->name, ' ');
}

/* How many fields from `first` on go into one element. */
static size_t run_length(const shape_writer *writer, const sheaf_shape *holder, size_t first)
{
    const sheaf_field *fields = &holder->fields[first];
    size_t length = 1;
    if (!writer->is_compact || !may_join_others(fields))
        return length;
    while (first + length < holder->field_count && fields_differ_in_name_alone(fields, &fields[length]) &&
           may_join_others(&fields[length]))
        length++;
    return length;
}

static void print_names(buffer *out, const sheaf_field *fields, size_t count)
{
    buffer_puts(out, count == 1 ? "<field name=\"" : "<fields names=\"");
    for (size_t i = 0; i < count; i++) {
        xml_put_part(out, fields[i].name, 0, SIZE_MAX, XML_QUOTED);
        buffer_add(out, i + 1 < count ? " " : "\"", 1);
    }
}

static void print_fields(shape_writer *writer, unsigned depth, const sheaf_shape *holder, const char *owner)
{
    buffer *out = writer->out;
    for (size_t i = 0, count; i < holder->field_count; i += count) {
        const sheaf_field *field = &holder->fields[i];
        const sheaf_shape *items = field->type.items;
        count = run_length(writer, holder, i);
        xml_put_indent(out, depth);
        print_names(out, field, count);
        size_t after_names = out->size;
        if (!owner || !text_equal(field->owner, owner))
            xml_put_attribute(out, "owner", field->owner);
        field_print_attributes(field, out);
        writer->spared_size += (count - 1) * (2 * depth + sizeof "<field name=''/>" + out->size - after_names);
        if (!items && !field->type.choices) {
            buffer_puts(out, "/>\n");
            continue;
        }
        if (items)
            xml_put_attribute(out, "struct", sheaf_shape_name(items));
        buffer_puts(out, ">\n");
        if (items)
            print_fields(writer, depth + 1, items, sheaf_shape_name(items));
        else
            print_choices(writer, depth + 1, field->type.choices);
        end_element(out, depth, "</field>\n");
    }
}

static int by_declaration(const void *first, const void *second)
{
    const sheaf_field *a = first, *b = second;
    if (a->notes.order != b->notes.order)
        return a->notes.order < b->notes.order ? -1 : 1;
    int names = strcmp(a->name, b->name);
    return names ? names : strcmp(a->owner, b->owner);
}

/* As a rule the fields are numbered from 0 without a gap, and then each has its place. */
static bool place_by_number(sheaf_field *to, const sheaf_field *fields, size_t count)
{
    uint64_t taken[SHAPE_MAX_FIELDS / 64] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t place = fields[i].notes.order;
        if (place >= MIN(count, SHAPE_MAX_FIELDS) || (taken[place / 64] >> place % 64 & 1))
            return false;
        taken[place / 64] |= (uint64_t)1 << place % 64;
        to[place] = fields[i];
    }
    return true;
}

/* Gives `holder` copies of its fields in the order of their declaration, which thus counts when classes are compared
 * for sharing. False when memory runs out. */
static bool put_in_declared_order(memory_arena *arena, sheaf_shape *holder)
{
    sheaf_field *fields = arena_raw(arena, holder->field_count, sizeof *fields);
    if (!fields)
        return false;
    if (!place_by_number(fields, holder->fields, holder->field_count)) {
        memcpy(fields, holder->fields, holder->field_count * sizeof *fields);
        qsort(fields, holder->field_count, sizeof *fields, by_declaration);
    }
    holder->fields = fields;
    for (size_t i = 0; i < holder->field_count; i++) {
        if (!fields[i].type.items)
            continue;
        sheaf_shape *items = arena_copy(arena, fields[i].type.items, 1, sizeof *items);
        if (!items || !put_in_declared_order(arena, items))
            return false;
        fields[i].type.items = items;
    }
    return true;
}

static void print_import(buffer *out, const recorded_import *import)
{
    xml_put_indent(out, CLASS_DEPTH + 2);
    buffer_puts(out, "<import");
    xml_put_attribute(out, "name", import->exporter.name);
    xml_put_attribute(out, "vendor", import->exporter.vendor);
    xml_put_attribute(out, "version", import->exporter.version);
    xml_put_optional(out, "url", import->exporter.url);
    xml_put_attribute(out, "tables", import->tables);
    buffer_puts(out, "/>\n");
}

static void print_module(shape_writer *writer, const shape_level *level)
{
    const sheaf_provider *provider = &level->provider;
    buffer *out = writer->out;
    shared_element module = {.level = level_named("", 1)};
    module.level.provider = *provider;
    module.level.imports = level->imports;
    module.level.import_count = level->import_count;
    if (!begin_element(writer, CLASS_DEPTH + 1, "<module", module, &writer->modules))
        return;
    xml_put_attribute(out, "name", provider->name);
    xml_put_attribute(out, "vendor", provider->vendor);
    xml_put_attribute(out, "version", provider->version);
    xml_put_optional(out, "url", provider->url);
    xml_put_flag(out, "host", provider->is_host);
    if (level->import_count == 0) {
        buffer_puts(out, "/>\n");
        return;
    }
    buffer_puts(out, ">\n");
    for (size_t i = 0; i < level->import_count; i++)
        print_import(out, &level->imports[i]);
    end_element(out, CLASS_DEPTH + 1, "</module>\n");
}

static void print_class(shape_writer *writer, shared_element own, bool may_repeat)
{
    buffer *out = writer->out;
    if (!begin_element(writer, CLASS_DEPTH, "<class", own, may_repeat ? &writer->classes : NULL))
        return;
    xml_put_attribute(out, "name", own.level.name);
    xml_put_number(out, "version", own.level.version);
    xml_put_optional(out, "was", own.level.was);
    xml_put_optional(out, "dropped", own.level.dropped);
    xml_put_optional(out, "unsaved", own.level.unsaved);
    buffer_puts(out, ">\n");
    print_module(writer, &own.level);
    print_fields(writer, CLASS_DEPTH + 1, &own.shape, own.level.name);
    end_element(out, CLASS_DEPTH, "</class>\n");
}

/* The fields from `*next` on that have this owner. None when memory runs out. */
static sheaf_shape take_fields(memory_arena *arena, const sheaf_shape *shape, size_t *next, const char *owner)
{
    size_t first = *next;
    while (*next < shape->field_count && text_equal(shape->fields[*next].owner, owner))
        ++*next;
    if (*next == first)
        return (sheaf_shape){0};
    sheaf_shape own = {.fields = &shape->fields[first], .field_count = *next - first};
    return put_in_declared_order(arena, &own) ? own : (sheaf_shape){0};
}

void shape_writer_expect(shape_writer *writer, const sheaf_shape *shape)
{
    for (const shape_level *level = shape->levels; level < shape->levels + shape->level_count; level++) {
        uint64_t hash = hash_text(0, level->name);
        hash_map *names = hash_map_get(&writer->class_names, hash) ? &writer->repeated_names : &writer->class_names;
        if (!hash_map_get(names, hash) && !hash_map_add(&writer->arena.allocator, names, hash, writer))
            writer->out->failed = true;
    }
}

void shape_print(shape_writer *writer, const sheaf_shape *shape)
{
    memory_arena scratch = {.allocator = writer->arena.allocator};
    size_t next = 0;
    for (const shape_level *level = shape->levels; level < shape->levels + shape->level_count; level++) {
        bool may_repeat = hash_map_get(&writer->repeated_names, hash_text(0, level->name));
        sheaf_shape own = take_fields(may_repeat ? &writer->arena : &scratch, shape, &next, level->name);
        print_class(writer, (shared_element){own, .level = *level}, may_repeat);
    }
    while (next < shape->field_count) {
        sheaf_shape strayed = take_fields(&scratch, shape, &next, shape->fields[next].owner);
        print_fields(writer, CLASS_DEPTH, &strayed, NULL);
    }
    if (writer->arena.failed || scratch.failed)
        writer->out->failed = true;
    arena_free(&scratch);
}

void shape_writer_free(shape_writer *writer)
{
    hash_map_free(&writer->arena.allocator, &writer->modules);
    hash_map_free(&writer->arena.allocator, &writer->classes);
    hash_map_free(&writer->arena.allocator, &writer->choice_sets);
    hash_map_free(&writer->arena.allocator, &writer->class_names);
    hash_map_free(&writer->arena.allocator, &writer->repeated_names);
    arena_free(&writer->arena);
}
