#include "archive/xml/xml_shape_write.h"

#include "archive/xml/xml_text.h"
#include "base/text.h"

enum {
    CLASS_DEPTH = 2
};

/* A <class> with its own fields, or a <module>, as a shape of one level, so that shape_order can compare them. */
typedef struct shared_element {
    sheaf_shape shape;
    shape_level level;
    size_t id;
} shared_element;

static void print_fields(const sheaf_field *fields, size_t count, const char *owner, unsigned depth, buffer *out)
{
    for (size_t i = 0; i < count; i++) {
        const sheaf_field *field = &fields[i];
        xml_put_indent(out, depth);
        buffer_puts(out, "<field");
        xml_put_attribute(out, "name", field->name);
        if (!owner || !text_equal(field->owner, owner))
            xml_put_attribute(out, "owner", field->owner);
        xml_put_attribute(out, "type", sheaf_type_name(field->type.base));
        xml_put_flag(out, "list", field->type.form == SHEAF_FORM_LIST);
        if (field->type.form == SHEAF_FORM_FIXED)
            xml_put_number(out, "length", field->type.length);
        xml_put_flag(out, "weak", field->type.weak);
        xml_put_optional(out, "target", field->type.target.name);
        xml_put_optional(out, "target-module", field->type.target.module);
        xml_put_optional(out, "target-vendor", field->type.target.vendor);
        xml_put_optional(out, "was", field->was);
        if (!field->type.items) {
            buffer_puts(out, "/>\n");
            continue;
        }
        const char *name = sheaf_shape_name(field->type.items);
        xml_put_attribute(out, "struct", name);
        buffer_puts(out, ">\n");
        print_fields(field->type.items->fields, field->type.items->field_count, name, depth + 1, out);
        xml_put_indent(out, depth);
        buffer_puts(out, "</field>\n");
    }
}

static bool same_element(const void *known, const void *wanted)
{
    return shape_order(&((const shared_element *)known)->shape, &((const shared_element *)wanted)->shape) == 0;
}

/* Hashes only the names, types and version. shape_hash would take three times as long, which small documents notice. */
static uint64_t hash_element(const shared_element *wanted)
{
    uint64_t hash = hash_text(hash_text(wanted->level.version, wanted->level.name), wanted->level.provider.name);
    for (size_t i = 0; i < wanted->shape.field_count; i++)
        hash = hash_text(hash + wanted->shape.fields[i].type.base, wanted->shape.fields[i].name);
    return hash;
}

/* Writes the start of a tag. False if that was the whole element, because it refers to an earlier one. */
static bool begin_element(const char *tag, shared_element wanted, memory_arena *arena, hash_map *known, buffer *out)
{
    buffer_puts(out, tag);
    if (!known)
        return true;
    wanted.shape.levels = &wanted.level;
    wanted.shape.level_count = 1;
    uint64_t hash = hash_element(&wanted);
    const shared_element *earlier = hash_map_find(known, hash, same_element, &wanted);
    if (earlier) {
        xml_put_number(out, "ref", earlier->id);
        buffer_puts(out, "/>\n");
        return false;
    }
    wanted.id = known->count + 1;
    xml_put_number(out, "id", wanted.id);
    shared_element *kept = arena_copy(arena, &wanted, 1, sizeof wanted);
    if (!kept) {
        out->failed = true;
        return true;
    }
    kept->shape.levels = &kept->level;
    if (!hash_map_add(&arena->allocator, known, hash, kept))
        out->failed = true;
    return true;
}

static void print_module(const sheaf_provider *provider, shape_sharing *sharing, buffer *out)
{
    shared_element module = {.level = {.provider = *provider, .name = "", .was = ""}};
    xml_put_indent(out, CLASS_DEPTH + 1);
    if (!begin_element("<module", module, sharing ? &sharing->arena : NULL, sharing ? &sharing->modules : NULL, out))
        return;
    xml_put_attribute(out, "name", provider->name);
    xml_put_attribute(out, "vendor", provider->vendor);
    xml_put_attribute(out, "version", provider->version);
    xml_put_optional(out, "url", provider->url);
    xml_put_flag(out, "host", provider->is_host);
    buffer_puts(out, "/>\n");
}

static void print_class(shared_element own, shape_sharing *sharing, buffer *out)
{
    xml_put_indent(out, CLASS_DEPTH);
    if (!begin_element("<class", own, sharing ? &sharing->arena : NULL, sharing ? &sharing->classes : NULL, out))
        return;
    xml_put_attribute(out, "name", own.level.name);
    xml_put_number(out, "version", own.level.version);
    xml_put_optional(out, "was", own.level.was);
    buffer_puts(out, ">\n");
    print_module(&own.level.provider, sharing, out);
    print_fields(own.shape.fields, own.shape.field_count, own.level.name, CLASS_DEPTH + 1, out);
    xml_put_indent(out, CLASS_DEPTH);
    buffer_puts(out, "</class>\n");
}

void shape_print(const sheaf_shape *shape, shape_sharing *sharing, buffer *out)
{
    size_t next = 0;
    for (size_t i = 0; i < shape->level_count; i++) {
        shared_element own = {.level = shape->levels[i]};
        own.shape.fields = next < shape->field_count ? &shape->fields[next] : NULL;
        for (; next < shape->field_count && text_equal(shape->fields[next].owner, own.level.name); next++)
            own.shape.field_count++;
        print_class(own, sharing, out);
    }
    if (next < shape->field_count)
        print_fields(&shape->fields[next], shape->field_count - next, NULL, CLASS_DEPTH, out);
}

void shape_sharing_free(shape_sharing *sharing)
{
    hash_map_free(&sharing->arena.allocator, &sharing->modules);
    hash_map_free(&sharing->arena.allocator, &sharing->classes);
    arena_free(&sharing->arena);
}
