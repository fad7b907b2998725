/* The text form has shapes, objects and carried files in any order:
 *
 *   <sheaf format="2" root="1">
 *     <shape label="Part-5e2f01c7">…</shape>
 *     <object id="1" shape="Part-5e2f01c7"><mass>2.5</mass>…</object>
 *     <file name="notes.txt">base64</file>
 *   </sheaf>
 *
 * It is read in one pass. Only objects whose label is not known when they are met wait for a second one, and
 * all do if a later declaration of a label supersedes one that was used.
 * docs/format-xml.md has the details. */
#include "archive/text/text_reader.h"

#include "archive/preview/preview_xml.h"
#include "archive/text/text_checksum.h"
#include "archive/text/text_fields.h"
#include "archive/text/text_names.h"
#include "archive/xml/xml_limits.h"
#include "archive/xml/xml_shape_read.h"
#include "base/text.h"
#include "object/attachment.h"
#include "object/bulk_fill.h"
#include "object/fill.h"

#include <sheaf/catalog.h>
#include <sheaf/document.h>

#include <inttypes.h>

enum {
    LOOK_AHEAD = 16,
    IDS_IN_A_PAGE = 16 /* ids mostly come in runs, so the map of pages is small enough for the cache */
};

/* ---- Shapes ---- */

static bool has_name(const void *known, const void *name)
{
    return text_equal(((const known_shape *)known)->name, name);
}

static known_shape *find_named(const hash_map *shapes, const char *name)
{
    return hash_map_find(shapes, hash_text(0, name), has_name, name);
}

static bool add_named(text_reader *reader, hash_map *shapes, known_shape known)
{
    known_shape *kept = arena_copy(&reader->arena, &known, 1, sizeof known);
    if (!kept || !hash_map_add(reader->in.allocator, shapes, hash_text(0, known.name), kept))
        return fail_memory(&reader->in.error);
    return true;
}

static const sheaf_shape *declared_shape(const text_reader *reader, const known_shape *known)
{
    return reader->original->declarations.items[known->declaration].shape;
}

static bool open_shape(text_reader *reader)
{
    original_order *original = reader->original;
    const char *label = arena_strdup(&original->arena, xml_required(&reader->in, "label"));
    reader->declaring =
        (known_shape){.name = label, .declaration = original->declarations.count, .line = reader->in.line};
    reader->declaring.expanded_size = reader->shapes.expanded_size;
    shape_reader_begin(&reader->shapes);
    return !reader->in.error;
}

static bool is_from_newer_module(const shape_level *level, const shape_level *other)
{
    return sheaf_version_compare(level->provider.version, other->provider.version) > 0;
}

/* Of two shapes that are the same, each class with the hints of its newer module. NULL when memory runs out. */
static const sheaf_shape *with_newer_hints(memory_arena *arena, const sheaf_shape *first, const sheaf_shape *second)
{
    bool has_newer = false;
    for (size_t i = 0; i < first->level_count; i++)
        has_newer |= is_from_newer_module(&second->levels[i], &first->levels[i]);
    if (!has_newer)
        return first;
    sheaf_shape *merged = arena_copy(arena, first, 1, sizeof *first);
    shape_level *levels = arena_copy(arena, first->levels, first->level_count, sizeof *levels);
    sheaf_field *fields = arena_copy(arena, first->fields, first->field_count, sizeof *fields);
    if (!merged || !levels || !fields)
        return NULL;
    for (size_t i = 0, next = 0; i < first->level_count; i++) {
        const sheaf_shape *newer = is_from_newer_module(&second->levels[i], &first->levels[i]) ? second : first;
        levels[i] = newer->levels[i];
        for (; next < first->field_count && text_equal(fields[next].owner, levels[i].name); next++)
            fields[next] = newer->fields[next];
    }
    merged->levels = levels;
    merged->fields = fields;
    return merged;
}

/* A merge leaves a label declared twice where both branches added it, perhaps with different releases of a module. */
static bool declare_again(text_reader *reader, known_shape *earlier, const known_shape *again)
{
    const sheaf_shape *first = declared_shape(reader, earlier);
    reader->in.line = again->line;
    if (!shape_same(first, declared_shape(reader, again)))
        return xml_fail(&reader->in, "the label %s is that of a different shape, on line %u", again->name,
                        earlier->line);
    if (reader->in.format == 1)
        return true;
    const sheaf_shape *merged = with_newer_hints(&reader->original->arena, first, declared_shape(reader, again));
    if (!merged)
        return fail_memory(&reader->in.error);
    if (merged == first)
        return true;
    reader->original->declarations.items[earlier->declaration].shape = merged;
    reader->is_superseded |= earlier->layout != NULL;
    earlier->layout = NULL;
    earlier->expanded_size += again->expanded_size;
    return true;
}

static bool declare(text_reader *reader, const sheaf_shape *shape)
{
    known_shape known = reader->declaring;
    known.expanded_size = reader->shapes.expanded_size - known.expanded_size;
    shape_declaration declared = {known.name, shape, reader->objects_met};
    if (!VECTOR_PUSH(reader->in.allocator, reader->original->declarations, declared))
        return fail_memory(&reader->in.error);
    known_shape *earlier = find_named(&reader->labels, known.name);
    if (earlier)
        return declare_again(reader, earlier, &known);
    if (!add_named(reader, &reader->labels, known))
        return false;
    known.name = sheaf_shape_name(shape);
    known_shape *namesake = find_named(&reader->classes, known.name);
    if (!namesake)
        return add_named(reader, &reader->classes, known);
    if (!shape_same(declared_shape(reader, namesake), shape))
        namesake->other_label = reader->declaring.name;
    return true;
}

/* NULL without an error if the first pass cannot tell yet. */
static known_shape *find_shape(text_reader *reader, const char *label)
{
    known_shape *known = find_named(&reader->labels, label);
    if (known || !reader->has_all_shapes)
        return known;
    known = find_named(&reader->classes, label);
    if (!known)
        xml_fail(&reader->in, "no shape has the label %s", label);
    else if (known->other_label)
        xml_fail(&reader->in, "there are several shapes of %s; give a label, such as %s or %s", label,
                 reader->original->declarations.items[known->declaration].label, known->other_label);
    return reader->in.error ? NULL : known;
}

/* ---- Objects ---- */

found_object *text_reader_find(const text_reader *reader, uint64_t id)
{
    const size_t *page = hash_map_get(&reader->id_pages, id / IDS_IN_A_PAGE);
    size_t place = page ? page[id % IDS_IN_A_PAGE] : 0;
    return place ? &reader->objects.items[place - 1] : NULL;
}

/* For the object that was noted last. False when memory runs out. */
static bool index_id(text_reader *reader, uint64_t id)
{
    size_t *page = hash_map_get(&reader->id_pages, id / IDS_IN_A_PAGE);
    if (!page) {
        page = arena_new(&reader->arena, IDS_IN_A_PAGE, sizeof *page);
        if (!page || !hash_map_add(reader->in.allocator, &reader->id_pages, id / IDS_IN_A_PAGE, page))
            return false;
    }
    page[id % IDS_IN_A_PAGE] = reader->objects.count;
    return true;
}

static bool note_object(text_reader *reader, uint64_t id)
{
    xml_in *in = &reader->in;
    const found_object *earlier = text_reader_find(reader, id);
    if (earlier)
        return xml_fail(in, "the id %" PRIu64 " is already that of the object on line %u", id, earlier->line);
    if (!usage_add_objects(&reader->usage, in, 1))
        return false;
    if (!VECTOR_PUSH(in->allocator, reader->objects, (found_object){.line = in->line}))
        return fail_memory(&in->error);
    if (!VECTOR_PUSH(in->allocator, reader->original->objects, (original_object){id, 0}))
        return fail_memory(&in->error);
    if (!index_id(reader, id))
        return fail_memory(&in->error);
    return true;
}

static bool make_layout(text_reader *reader, known_shape *known)
{
    sheaf_error *cause = NULL;
    known->layout = layout_bare(reader->doc, declared_shape(reader, known), &cause);
    if (!known->layout)
        return fail_because(&reader->in.error, cause, "line %u", known->line);
    return field_reader_add_shape(reader->fields, layout_shape(known->layout));
}

static bool fail_changed(text_reader *reader)
{
    return fail(&reader->in.error, SHEAF_ERROR_CHANGED, "the text changed while it was being read; open it again");
}

static bool open_object(text_reader *reader)
{
    xml_in *in = &reader->in;
    uint64_t id = xml_required_positive(in, "id", UINT64_MAX);
    const char *label = xml_required(in, "shape");
    if (in->error)
        return false;
    if (!reader->second_pass && !note_object(reader, id))
        return false;
    size_t index = reader->objects_met++;
    if (index >= reader->objects.count || reader->original->objects.items[index].id != id)
        return fail_changed(reader);
    if (reader->objects.items[index].object)
        return xml_skip(in);
    known_shape *known = find_shape(reader, label);
    if (!known) {
        reader->needs_second_pass = true;
        return xml_skip(in);
    }
    if (!usage_add_memory(&reader->usage, in, 1, declared_shape(reader, known)->size))
        return false;
    if (!known->layout && !make_layout(reader, known))
        return false;
    void *object = object_create(known->layout, id, &in->error);
    if (!object)
        return false;
    reader->objects.items[index].object = object;
    reader->objects.items[index].layout = known->layout;
    reader->original->objects.items[index].declaration = known->declaration;
    reader->current = (read_object){object, known->layout, reader->fields->links.count, known->expanded_size};
    field_reader_begin(reader->fields, layout_shape(known->layout), object);
    return true;
}

bool text_reader_drop_absent(text_reader *reader)
{
    if (!absent_fields_drop(&reader->absent, &reader->current))
        return false;
    found_object *found = &reader->objects.items[reader->objects_met - 1];
    found->object = reader->current.object;
    found->layout = reader->current.layout;
    return true;
}

/* What is left out stays zero in format 1, and in a built-in class, whose default that is. */
static bool close_object(text_reader *reader)
{
    const sheaf_shape *shape = layout_shape(reader->current.layout);
    if (field_reader_given(reader->fields)->count == shape->field_count)
        return true;
    if (reader->in.format == 1 || !sheaf_is_placeholder(reader->current.object))
        return true;
    return text_reader_drop_absent(reader);
}

/* Leaves all objects to the second pass, but for attachments, which have their content and hold no links. */
static void forget_objects(text_reader *reader)
{
    EACH (found, reader->objects) {
        if (!found->object || object_is_attachment(found->object))
            continue;
        object_discard(found->object);
        found->object = NULL;
    }
    reader->fields->links.count = 0;
    reader->usage.memory = 0;
    reader->needs_second_pass = true;
}

bool text_reader_link(text_reader *reader, const text_link *link, target_cache *cache)
{
    const found_object *target = text_reader_find(reader, link->id);
    const sheaf_field *field = link->field;
    reader->in.line = link->line;
    if (!target)
        return xml_fail(&reader->in, "the field %s refers to %" PRIu64 ", but no object has that id", field->name,
                        link->id);
    if (!target_accepts(cache, field, layout_shape(target->layout)))
        return xml_fail(&reader->in,
                        "the field %s is for the class %s, but object %" PRIu64 ", on line %u, is of class %s",
                        field->name, field->type.target.name, link->id, target->line,
                        sheaf_shape_name(layout_shape(target->layout)));
    *(void **)link->slot = target->object;
    return true;
}

bool text_reader_set_root(text_reader *reader)
{
    const found_object *root = text_reader_find(reader, reader->root);
    reader->in.line = reader->root_line;
    if (!root)
        return xml_fail(&reader->in, "the root is %" PRIu64 ", but no object has that id", reader->root);
    sheaf_doc_set_root(reader->doc, root->object);
    return true;
}

static bool link_objects(text_reader *reader)
{
    target_cache cache = {0};
    const text_link *links = reader->fields->links.items;
    for (size_t i = 0, count = reader->fields->links.count; i < count; i++) {
        const text_link *later = &links[MIN(i + LOOK_AHEAD, count - 1)];
        __builtin_prefetch((const void *)later->slot);
        __builtin_prefetch(text_reader_find(reader, later->id));
        if (!text_reader_link(reader, &links[i], &cache))
            return false;
    }
    return text_reader_set_root(reader);
}

/* ---- Attachments and carried files ---- */

static bool open_blob(text_reader *reader)
{
    if (reader->in.error)
        return false;
    reader->builder = blob_builder_new(reader->in.allocator, &reader->in.error);
    return reader->builder != NULL;
}

static sheaf_attachment *current_attachment(const text_reader *reader)
{
    const found_object *current = &reader->objects.items[reader->objects_met - 1];
    return object_is_attachment(current->object) ? current->object : NULL;
}

static bool open_content(text_reader *reader)
{
    const sheaf_attachment *attachment = current_attachment(reader);
    if (!attachment || attachment->bytes.content)
        return xml_unexpected(&reader->in);
    return open_blob(reader);
}

static bool open_checksum(text_reader *reader)
{
    sheaf_attachment *attachment = current_attachment(reader);
    if (!attachment)
        return xml_unexpected(&reader->in);
    return text_checksum_read(&reader->in, &attachment->bytes);
}

static mode_t read_file_mode(xml_in *in)
{
    static const struct {
        const char *name;
        mode_t mode;
    } kinds[] = {
        {"", S_IFREG | 0644}, {"executable", S_IFREG | 0755}, {"folder", S_IFDIR | 0755}, {"link", S_IFLNK | 0777}};
    const char *name = xml_attribute(in, "kind", "");
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (text_equal(name, kinds[i].name))
            return kinds[i].mode;
    xml_fail(in, "a file's kind is \"%s\", but must be executable, folder or link", name);
    return 0;
}

static bool open_file(text_reader *reader)
{
    uint64_t most = reader->source->limits->entries;
    reader->file_count++;
    if (reader->file_count > most)
        return xml_fail_as(&reader->in, SHEAF_ERROR_LIMIT, "there are more files than the limit of %" PRIu64, most);
    reader->file_name = arena_strdup(&reader->arena, xml_required(&reader->in, "name"));
    reader->file_mode = read_file_mode(&reader->in);
    reader->file_line = reader->in.line;
    if (reader->arena.failed)
        return fail_memory(&reader->in.error);
    return open_blob(reader);
}

static bool read_blob(text_reader *reader, const char *text, size_t size)
{
    base64_reader *base64 = &reader->fields->base64;
    sink *out = blob_builder_sink(reader->builder);
    if (!base64_read(base64, &reader->in, text, size))
        return false;
    return out->write(out, base64->bytes.bytes, base64->bytes.size, &reader->in.error);
}

static bool carry_file(text_reader *reader, shared_blob *content)
{
    bool is_folder = S_ISDIR(reader->file_mode);
    if (is_folder && blob_size(content) > 0) {
        reader->in.line = reader->file_line;
        return xml_fail(&reader->in, "a folder has no bytes");
    }
    sheaf_error *cause = NULL;
    bool ok;
    if (S_ISREG(reader->file_mode) && text_equal(reader->file_name, ENTRY_THUMBNAIL))
        ok = preview_load_thumbnail(reader->source->preview, content, &cause);
    else
        ok = carried_set_add(reader->in.allocator, reader->source->embedded, reader->file_name, reader->file_mode,
                             is_folder ? NULL : content, "the text", &cause);
    if (!ok)
        return fail_because(&reader->in.error, cause, "line %u", reader->file_line);
    return true;
}

static bool close_blob(text_reader *reader)
{
    if (!base64_end(&reader->fields->base64, &reader->in))
        return false;
    shared_blob *content = blob_builder_finish(reader->builder, &reader->in.error);
    reader->builder = NULL;
    if (!content)
        return false;
    if (reader->fields->depth > 0) {
        current_attachment(reader)->bytes.content = content;
        return true;
    }
    bool ok = carry_file(reader, content);
    blob_unref(content);
    return ok;
}

/* ---- The grammar ---- */

static bool open_element(xml_in *in, const char *name)
{
    text_reader *reader = (text_reader *)in;
    if (reader->builder)
        return xml_unexpected(in);
    if (reader->fields->depth == 1 && text_equal(name, TEXT_CONTENT))
        return open_content(reader);
    if (reader->fields->depth == 1 && text_equal(name, TEXT_CHECKSUM))
        return open_checksum(reader);
    if (reader->fields->depth > 0)
        return field_reader_open(reader->fields, name);
    if (reader->shapes.depth > 0)
        return shape_reader_open(&reader->shapes, name);
    if (in->depth == 1) {
        reader->root_line = in->line;
        reader->root = xml_required_positive(in, "root", UINT64_MAX);
        return reader->root != 0;
    }
    if (text_equal(name, "object"))
        return open_object(reader);
    if (reader->second_pass)
        return xml_skip(in);
    if (text_equal(name, "shape"))
        return open_shape(reader);
    if (text_equal(name, "file"))
        return open_file(reader);
    if (text_equal(name, PREVIEW_TEXT))
        return preview_read_text(reader->source->preview, in);
    return xml_unexpected(in);
}

static bool read_text(xml_in *in, const char *text, size_t size)
{
    text_reader *reader = (text_reader *)in;
    if (reader->builder)
        return read_blob(reader, text, size);
    if (reader->fields->depth > 0)
        return field_reader_text(reader->fields, text, size);
    return xml_no_text(in, text, size);
}

static bool close_element(xml_in *in)
{
    text_reader *reader = (text_reader *)in;
    if (reader->builder)
        return close_blob(reader);
    if (reader->fields->depth == 1)
        return field_reader_close(reader->fields) && close_object(reader);
    if (reader->fields->depth > 1)
        return field_reader_close(reader->fields);
    const sheaf_shape *shape = NULL;
    if (reader->shapes.depth > 0 && !shape_reader_close(&reader->shapes, &shape))
        return false;
    if (!shape)
        return true;
    return declare(reader, shape);
}

static bool read_passes(text_reader *reader)
{
    if (!xml_parse(&reader->in))
        return false;
    reader->original->format = reader->in.format;
    if (reader->is_superseded)
        forget_objects(reader);
    if (!reader->needs_second_pass)
        return true;
    reader->second_pass = reader->has_all_shapes = true;
    reader->objects_met = 0;
    reader->in.reporter = NULL;
    if (!xml_parse(&reader->in))
        return false;
    if (reader->objects_met != reader->objects.count)
        return fail_changed(reader);
    return true;
}

bool text_reader_begin(text_reader *reader, sheaf_doc *doc, const text_source *source)
{
    static const xml_grammar grammar = {TEXT_ROOT, open_element, read_text, .close = close_element};
    const sheaf_allocator *allocator = doc_allocator(doc);
    *reader = (text_reader){.in = {&grammar,
                                   allocator,
                                   {.blob = source->text, .size = blob_size(source->text)},
                                   source->reporter,
                                   .may_use_thread = runtime_may_use_threads(sheaf_doc_runtime(doc))},
                            .doc = doc,
                            .source = source,
                            .arena = {.allocator = *allocator},
                            .usage = {.limits = source->limits}};
    reader->original = original_order_new(allocator, &reader->in.error);
    if (!reader->original)
        return false;
    reader->shapes = (shape_reader){.in = &reader->in, .arena = &reader->original->arena, .limits = source->limits};
    reader->fields = field_reader_new(&reader->in, doc, &reader->usage);
    reader->absent =
        (absent_fields){reader->fields, &reader->shapes, &reader->arena, .values = {.allocator = allocator}};
    return reader->fields != NULL;
}

void text_reader_end(text_reader *reader)
{
    const sheaf_allocator *allocator = reader->in.allocator;
    if (!reader->original)
        return;
    blob_builder_free(reader->builder);
    absent_fields_free(&reader->absent);
    field_reader_free(reader->fields);
    shape_reader_free(&reader->shapes);
    hash_map_free(allocator, &reader->labels);
    hash_map_free(allocator, &reader->classes);
    hash_map_free(allocator, &reader->id_pages);
    memory_free(allocator, reader->objects.items);
    arena_free(&reader->arena);
    original_order_unref(reader->original);
}

bool text_read(sheaf_doc *doc, const text_source *source, original_order **original, sheaf_error **error)
{
    text_reader reader;
    bool ok = text_reader_begin(&reader, doc, source) && read_passes(&reader) && link_objects(&reader);
    if (ok)
        *original = original_order_ref(reader.original);
    text_reader_end(&reader);
    return ok || fail_with(error, reader.in.error);
}
