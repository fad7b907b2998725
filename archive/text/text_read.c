/* The text form has shapes, objects and carried files in any order:
 *
 *   <sheaf format="1" root="1">
 *     <shape label="Part-5e2f01c7">…</shape>
 *     <object id="1" shape="Part-5e2f01c7"><mass>2.5</mass>…</object>
 *     <file name="notes.txt">base64</file>
 *   </sheaf>
 *
 * It is read in one pass. Only objects whose label is not known when they are met wait for a second one.
 * docs/format-xml.md has the details. */
#include "archive/text/outline.h"
#include "archive/text/text_fields.h"
#include "archive/text/text_names.h"
#include "archive/xml/xml_budget.h"
#include "archive/xml/xml_shape.h"
#include "base/text.h"
#include "catalog/builtin_module.h"
#include "object/values/fields.h"

#include <sheaf/document.h>

#include <inttypes.h>

enum {
    BYTES_PER_REPORT = 256 << 10
};

typedef struct known_shape {
    const char *name; /* its label, or its class */
    size_t declaration;
    unsigned line;
    object_layout *kind; /* from its first object on */
    const char *rival;   /* under a class's name: the label of another shape of that name */
} known_shape;

typedef struct found_object {
    void *object; /* NULL while it waits for the second pass */
    const object_layout *kind;
    unsigned line;
} found_object;

typedef struct reader {
    xml_in in;
    sheaf_doc *doc;
    const text_source *source;
    outline *order;
    memory_arena arena;
    budget spent;
    uint64_t next_report;
    uint64_t root;
    unsigned root_line;

    shape_reader shapes;
    known_shape declaring;
    hash_map labels, classes;

    field_reader *fields;
    VECTOR(found_object) objects; /* in step with those of the outline */
    hash_map ids;                 /* to the index there, plus one */
    size_t met;                   /* objects so far in this pass */
    bool waiting, second_pass;

    blob_builder *builder; /* while an attachment's content or a carried file is open */
    const char *file_name;
    mode_t file_mode;
    unsigned file_line;
    uint64_t file_count;
} reader;

static bool fetch(xml_in *in, uint64_t offset, void *bytes, size_t size)
{
    reader *from = (reader *)in;
    if (offset >= from->next_report) {
        from->next_report = offset + BYTES_PER_REPORT;
        if (!progress_tell(from->source->meter, offset, in->size, &in->error))
            return false;
    }
    return blob_read(from->source->text, offset, bytes, size, &in->error);
}

/* ---- Shapes ---- */

static bool has_name(const void *known, const void *name)
{
    return text_equal(((const known_shape *)known)->name, name);
}

static known_shape *find_named(const hash_map *shapes, const char *name)
{
    return hash_map_find(shapes, hash_text(0, name), has_name, name);
}

static bool add_named(reader *from, hash_map *shapes, known_shape known)
{
    known_shape *kept = arena_copy(&from->arena, &known, 1, sizeof known);
    return (kept && hash_map_add(from->in.allocator, shapes, hash_text(0, known.name), kept)) ||
           fail_memory(&from->in.error);
}

static const sheaf_shape *declared_shape(const reader *from, const known_shape *known)
{
    return from->order->declarations.items[known->declaration].shape;
}

static bool open_shape(reader *from)
{
    outline *order = from->order;
    const char *label = arena_strdup(&order->arena, xml_required(&from->in, "label"));
    from->declaring = (known_shape){.name = label, .declaration = order->declarations.count, .line = from->in.line};
    shape_reader_begin(&from->shapes);
    return !from->in.error;
}

static bool declare(reader *from, const sheaf_shape *shape)
{
    known_shape known = from->declaring;
    declaration declared = {known.name, shape, from->met};
    if (!VECTOR_PUSH(from->in.allocator, from->order->declarations, declared))
        return fail_memory(&from->in.error);
    const known_shape *twin = find_named(&from->labels, known.name);
    if (twin) {
        from->in.line = known.line;
        return shape_same(declared_shape(from, twin), shape) ||
               xml_fail(&from->in, "the label %s is that of a different shape, on line %u", known.name, twin->line);
    }
    if (!add_named(from, &from->labels, known))
        return false;
    known.name = sheaf_shape_name(shape);
    known_shape *namesake = find_named(&from->classes, known.name);
    if (!namesake)
        return add_named(from, &from->classes, known);
    if (!shape_same(declared_shape(from, namesake), shape))
        namesake->rival = from->declaring.name;
    return true;
}

/* NULL without an error if the first pass cannot tell yet. */
static known_shape *find_shape(reader *from, const char *label)
{
    known_shape *known = find_named(&from->labels, label);
    if (known || !from->second_pass)
        return known;
    known = find_named(&from->classes, label);
    if (!known)
        xml_fail(&from->in, "no shape has the label %s", label);
    else if (known->rival)
        xml_fail(&from->in, "there are several shapes of %s; give a label, such as %s or %s", label,
                 from->order->declarations.items[known->declaration].label, known->rival);
    return from->in.error ? NULL : known;
}

/* ---- Objects ---- */

static found_object *find_object(const reader *from, uint64_t id)
{
    uintptr_t place = (uintptr_t)hash_map_get(&from->ids, id);
    return place ? &from->objects.items[place - 1] : NULL;
}

static bool note_object(reader *from, uint64_t id)
{
    xml_in *in = &from->in;
    const found_object *twin = find_object(from, id);
    if (twin)
        return xml_fail(in, "the id %" PRIu64 " is already that of the object on line %u", id, twin->line);
    return budget_take_objects(&from->spent, in, 1) &&
           ((VECTOR_PUSH(in->allocator, from->objects, (found_object){.line = in->line}) &&
             VECTOR_PUSH(in->allocator, from->order->objects, (outline_object){id, 0}) &&
             hash_map_add(in->allocator, &from->ids, id, (void *)(uintptr_t)from->objects.count)) ||
            fail_memory(&in->error));
}

static bool lay_out(reader *from, known_shape *known)
{
    sheaf_error *cause = NULL;
    known->kind = layout_raw(from->doc, declared_shape(from, known), &cause);
    if (!known->kind)
        return fail_because(&from->in.error, cause, "line %u", known->line);
    return field_names_add(from->in.allocator, &from->fields->names, layout_shape(known->kind)) ||
           fail_memory(&from->in.error);
}

static bool fail_changed(reader *from)
{
    return fail(&from->in.error, SHEAF_ERROR_CHANGED, "the text changed while it was being read; open it again");
}

static bool open_object(reader *from)
{
    xml_in *in = &from->in;
    uint64_t id = xml_required_positive(in, "id", UINT64_MAX);
    const char *label = xml_required(in, "shape");
    if (in->error || (!from->second_pass && !note_object(from, id)))
        return false;
    size_t index = from->met++;
    if (index >= from->objects.count || from->order->objects.items[index].id != id)
        return fail_changed(from);
    if (from->objects.items[index].object)
        return xml_skip(in);
    known_shape *known = find_shape(from, label);
    if (!known) {
        from->waiting = true;
        return xml_skip(in);
    }
    if (!budget_take_memory(&from->spent, in, 1, declared_shape(from, known)->size) ||
        (!known->kind && !lay_out(from, known)))
        return false;
    void *object = from->objects.items[index].object = object_create(known->kind, id, &in->error);
    from->objects.items[index].kind = known->kind;
    from->order->objects.items[index].declaration = known->declaration;
    field_reader_begin(from->fields, layout_shape(known->kind), object);
    return object;
}

static bool link_objects(reader *from)
{
    target_cache cache = {0};
    EACH (link, from->fields->links) {
        const found_object *target = find_object(from, link->id);
        const sheaf_field *field = link->field;
        from->in.line = link->line;
        if (!target)
            return xml_fail(&from->in, "the field %s refers to %" PRIu64 ", but no object has that id", field->name,
                            link->id);
        if (!target_accepts(&cache, field, layout_shape(target->kind)))
            return xml_fail(
                &from->in, "the field %s is for the class %s, but object %" PRIu64 ", on line %u, is of class %s",
                field->name, field->target.name, link->id, target->line, sheaf_shape_name(layout_shape(target->kind)));
        *(void **)link->slot = target->object;
    }
    const found_object *root = find_object(from, from->root);
    from->in.line = from->root_line;
    if (!root)
        return xml_fail(&from->in, "the root is %" PRIu64 ", but no object has that id", from->root);
    sheaf_doc_set_root(from->doc, root->object);
    return true;
}

/* ---- Attachments and carried files ---- */

static bool open_blob(reader *from)
{
    return !from->in.error && (from->builder = blob_builder_new(from->in.allocator, &from->in.error));
}

static sheaf_attachment *current_attachment(const reader *from)
{
    const found_object *current = &from->objects.items[from->met - 1];
    return current->kind->builtin == BUILTIN_ATTACHMENT ? current->object : NULL;
}

static bool open_content(reader *from)
{
    const sheaf_attachment *attachment = current_attachment(from);
    return attachment && !attachment->content ? open_blob(from) : xml_unexpected(&from->in);
}

static mode_t read_file_kind(xml_in *in)
{
    static const struct {
        const char *name;
        mode_t mode;
    } kinds[] = {
        {"", S_IFREG | 0644}, {"executable", S_IFREG | 0755}, {"folder", S_IFDIR | 0755}, {"link", S_IFLNK | 0777}};
    const char *kind = xml_attribute(in, "kind", "");
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (text_equal(kind, kinds[i].name))
            return kinds[i].mode;
    xml_fail(in, "a file's kind is \"%s\", but must be executable, folder or link", kind);
    return 0;
}

static bool open_file(reader *from)
{
    uint64_t most = from->source->limits->entries;
    if (++from->file_count > most)
        return xml_fail_as(&from->in, SHEAF_ERROR_LIMIT, "there are more files than the limit of %" PRIu64, most);
    from->file_name = arena_strdup(&from->arena, xml_required(&from->in, "name"));
    from->file_mode = read_file_kind(&from->in);
    from->file_line = from->in.line;
    return from->arena.failed ? fail_memory(&from->in.error) : open_blob(from);
}

static bool read_blob(reader *from, const char *text, size_t size)
{
    base64_reader *base64 = &from->fields->base64;
    sink *out = blob_builder_sink(from->builder);
    return base64_read(base64, &from->in, text, size) &&
           out->write(out, base64->bytes.bytes, base64->bytes.size, &from->in.error);
}

static bool close_blob(reader *from)
{
    if (!base64_end(&from->fields->base64, &from->in))
        return false;
    blob *content = blob_builder_finish(from->builder, &from->in.error);
    from->builder = NULL;
    if (!content)
        return false;
    if (from->fields->depth > 0) {
        current_attachment(from)->content = content;
        return true;
    }
    sheaf_error *cause = NULL;
    bool is_folder = S_ISDIR(from->file_mode);
    bool ok = (!is_folder || blob_size(content) == 0 || fail(&cause, SHEAF_ERROR_DAMAGED, "a folder has no bytes")) &&
              origin_carry(from->source->home, from->file_name, from->file_mode, is_folder ? NULL : content, &cause);
    blob_unref(content);
    return ok || fail_because(&from->in.error, cause, "line %u", from->file_line);
}

/* ---- The grammar ---- */

static bool open_element(xml_in *in, const char *name)
{
    reader *from = (reader *)in;
    if (from->builder)
        return xml_unexpected(in);
    if (from->fields->depth == 1 && text_equal(name, TEXT_CONTENT))
        return open_content(from);
    if (from->fields->depth > 0)
        return field_reader_open(from->fields, name);
    if (from->shapes.depth > 0)
        return shape_reader_open(&from->shapes, name);
    if (in->depth == 1) {
        from->root_line = in->line;
        return (from->root = xml_required_positive(in, "root", UINT64_MAX));
    }
    if (text_equal(name, "object"))
        return open_object(from);
    if (from->second_pass)
        return xml_skip(in);
    if (text_equal(name, "shape"))
        return open_shape(from);
    return text_equal(name, "file") ? open_file(from) : xml_unexpected(in);
}

static bool read_text(xml_in *in, const char *text, size_t size)
{
    reader *from = (reader *)in;
    if (from->builder)
        return read_blob(from, text, size);
    return from->fields->depth > 0 ? field_reader_text(from->fields, text, size) : xml_no_text(in, text, size);
}

static bool close_element(xml_in *in)
{
    reader *from = (reader *)in;
    if (from->builder)
        return close_blob(from);
    if (from->fields->depth > 0)
        return field_reader_close(from->fields);
    const sheaf_shape *shape = NULL;
    if (from->shapes.depth > 0 && !shape_reader_close(&from->shapes, &shape))
        return false;
    return !shape || declare(from, shape);
}

static bool read_passes(reader *from)
{
    if (!xml_parse(&from->in))
        return false;
    if (!from->waiting)
        return true;
    from->second_pass = true;
    from->met = 0;
    from->next_report = UINT64_MAX;
    return xml_parse(&from->in) && (from->met == from->objects.count || fail_changed(from));
}

bool text_read(sheaf_doc *doc, const text_source *source, outline **order, sheaf_error **error)
{
    static const xml_grammar grammar = {TEXT_ROOT, fetch, open_element, read_text, close_element};
    const sheaf_allocator *allocator = doc_allocator(doc);
    outline *made = outline_new(allocator, error);
    if (!made)
        return false;
    reader from = {.in = {.grammar = &grammar, .allocator = allocator, .size = blob_size(source->text)},
                   .doc = doc,
                   .source = source,
                   .order = made,
                   .arena = {.allocator = *allocator},
                   .spent = {.limits = source->limits},
                   .shapes = {.in = &from.in, .arena = &made->arena, .limits = source->limits}};
    from.fields = field_reader_new(&from.in, doc, &from.spent);
    bool ok = from.fields && read_passes(&from) && link_objects(&from);
    blob_builder_free(from.builder);
    field_reader_free(from.fields);
    shape_reader_free(&from.shapes);
    hash_map_free(allocator, &from.labels);
    hash_map_free(allocator, &from.classes);
    hash_map_free(allocator, &from.ids);
    memory_free(allocator, from.objects.items);
    arena_free(&from.arena);
    if (ok)
        *order = made;
    else
        outline_unref(made);
    return ok || fail_with(error, from.in.error);
}
