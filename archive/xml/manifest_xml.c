/* manifest.xml lists the shapes in the order in which objects.bin has their objects:
 *
 *   <sheaf-manifest format="2">
 *     <shape count="8">…</shape>
 *     <link path identity?/>
 *     <requirement name url?/>
 *   </sheaf-manifest> */
#include "archive/xml/manifest_xml.h"

#include "archive/container/entry_names.h"
#include "archive/xml/xml_limits.h"
#include "archive/xml/xml_shape_read.h"
#include "archive/xml/xml_shape_write.h"
#include "archive/xml/xml_text.h"
#include "base/digest.h"
#include "base/text.h"

#include <inttypes.h>

#define ROOT "sheaf-manifest"

typedef struct manifest_reader {
    xml_in in;
    sheaf_manifest *manifest;
    shape_reader shapes;
    limit_usage usage;
    uint64_t count; /* of the shape being read */
} manifest_reader;

static bool open_link(manifest_reader *reader)
{
    const char *identity = xml_attribute(&reader->in, "identity", NULL);
    sheaf_need need = need_named(identity ? SHEAF_NEED_DOCUMENT : SHEAF_NEED_FILE, xml_required(&reader->in, "path"));
    need.identity = identity ? identity : "";
    return !reader->in.error && manifest_add_need(reader->manifest, &need, &reader->in.error);
}

static bool open_requirement(manifest_reader *reader)
{
    sheaf_need need = need_named(SHEAF_NEED_REQUIREMENT, xml_required(&reader->in, "name"));
    need.url = xml_attribute(&reader->in, "url", "");
    return !reader->in.error && manifest_add_need(reader->manifest, &need, &reader->in.error);
}

static bool open_element(xml_in *in, const char *name)
{
    manifest_reader *reader = (manifest_reader *)in;
    if (in->depth == 1)
        return true;
    if (reader->shapes.depth > 0)
        return shape_reader_open(&reader->shapes, name);
    if (in->depth > 2)
        return xml_unexpected(in);
    if (in->format > 1 && text_equal(name, "link"))
        return open_link(reader);
    if (in->format > 1 && text_equal(name, "requirement"))
        return open_requirement(reader);
    if (!text_equal(name, "shape"))
        return xml_unexpected(in);
    reader->count = xml_required_positive(in, "count", UINT64_MAX);
    shape_reader_begin(&reader->shapes);
    return !in->error;
}

static bool close_element(xml_in *in)
{
    manifest_reader *reader = (manifest_reader *)in;
    const sheaf_shape *shape = NULL;
    if (reader->shapes.depth > 0 && !shape_reader_close(&reader->shapes, &shape))
        return false;
    if (!shape)
        return true;
    if (!usage_add_objects(&reader->usage, in, reader->count))
        return false;
    if (!usage_add_memory(&reader->usage, in, reader->count, shape->size))
        return false;
    return manifest_add(reader->manifest, shape, reader->count, &in->error);
}

sheaf_manifest *manifest_parse(const sheaf_allocator *allocator, const sheaf_limits *limits, const void *bytes,
                               size_t size, sheaf_error **error)
{
    static const xml_grammar grammar = {ROOT, open_element, xml_no_text, .close = close_element};
    if (size > limits->manifest) {
        fail(error, SHEAF_ERROR_LIMIT, ENTRY_MANIFEST " is past the limit of %" PRIu64 " bytes", limits->manifest);
        return NULL;
    }
    sheaf_manifest *manifest = manifest_new(allocator, error);
    if (!manifest)
        return NULL;
    manifest_reader reader = {.in = {.grammar = &grammar, .allocator = allocator, .source = {bytes, .size = size}},
                              .manifest = manifest,
                              .shapes = {.in = &reader.in, .arena = &manifest->arena, .limits = limits},
                              .usage = {.limits = limits}};
    bool ok = xml_parse(&reader.in);
    shape_reader_free(&reader.shapes);
    manifest->format = reader.in.format;
    manifest->checksum = checksum_of_memory(bytes, size);
    manifest_sort_needs(manifest);
    if (ok)
        return manifest;
    sheaf_manifest_free(manifest);
    fail_because(error, reader.in.error, ENTRY_MANIFEST);
    return NULL;
}

static void print_need(const sheaf_need *need, buffer *out)
{
    if (need->kind == SHEAF_NEED_REQUIREMENT) {
        buffer_puts(out, "  <requirement");
        xml_put_attribute(out, "name", need->name);
        xml_put_optional(out, "url", need->url);
    } else {
        buffer_puts(out, "  <link");
        xml_put_attribute(out, "path", need->name);
        if (need->kind == SHEAF_NEED_DOCUMENT)
            xml_put_attribute(out, "identity", need->identity);
    }
    buffer_puts(out, "/>\n");
}

size_t manifest_print(const sheaf_manifest *manifest, buffer *out)
{
    shape_writer shapes = {out, {.allocator = *out->allocator}, .is_compact = true};
    EACH (use, manifest->uses)
        shape_writer_expect(&shapes, use->shape);
    buffer_puts(out, XML_DECLARATION "<" ROOT);
    xml_put_number(out, "format", FORMAT_VERSION);
    buffer_puts(out, ">\n");
    EACH (use, manifest->uses) {
        buffer_puts(out, "  <shape");
        xml_put_number(out, "count", use->count);
        buffer_puts(out, ">\n");
        shape_print(&shapes, use->shape);
        buffer_puts(out, "  </shape>\n");
    }
    EACH (need, manifest->needs)
        print_need(need, out);
    buffer_puts(out, "</" ROOT ">\n");
    shape_writer_free(&shapes);
    return out->size + shapes.spared_size;
}
