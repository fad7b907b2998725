#include "archive/preview/preview_xml.h"

#include "archive/container/entry_names.h"
#include "archive/xml/xml_text.h"
#include "base/text.h"
#include "catalog/manifest.h"

#define ROOT "sheaf-preview"

enum {
    LARGEST_FILE = 8 << 20 /* more than the longest texts take with every byte escaped */
};

typedef struct preview_reader {
    xml_in in;
    sheaf_preview *preview;
} preview_reader;

void preview_print_texts(const sheaf_preview *preview, buffer *out)
{
    EACH (each, preview->texts) {
        buffer_puts(out, "  <" PREVIEW_TEXT);
        xml_put_attribute(out, "name", each->name);
        xml_put_attribute(out, "value", each->text);
        buffer_puts(out, "/>\n");
    }
}

void preview_print_file(const sheaf_preview *preview, buffer *out)
{
    buffer_puts(out, XML_DECLARATION "<" ROOT);
    xml_put_number(out, "format", FORMAT_VERSION);
    buffer_puts(out, ">\n");
    preview_print_texts(preview, out);
    buffer_puts(out, "</" ROOT ">\n");
}

bool preview_read_text(sheaf_preview *preview, xml_in *in)
{
    const char *name = xml_required(in, "name"), *value = xml_attribute(in, "value", "");
    if (in->error)
        return false;
    const char *earlier = sheaf_preview_text(preview, name);
    if (earlier && !text_equal(earlier, value))
        return xml_fail(in, "the preview's %s is given twice, and differently", name);
    sheaf_error *cause = NULL;
    if (sheaf_preview_set_text(preview, name, value, &cause))
        return xml_expect_empty(in);
    sheaf_code code = sheaf_error_code(cause);
    xml_fail_as(in, code == SHEAF_ERROR_USAGE ? SHEAF_ERROR_DAMAGED : code, "%s", sheaf_error_message(cause));
    sheaf_error_free(cause);
    return false;
}

static bool open_element(xml_in *in, const char *name)
{
    if (in->depth == 1)
        return true;
    if (!text_equal(name, PREVIEW_TEXT))
        return xml_unexpected(in);
    return preview_read_text(((preview_reader *)in)->preview, in);
}

static bool close_element(xml_in *in)
{
    (void)in;
    return true;
}

bool preview_parse_file(sheaf_preview *preview, shared_blob *content, sheaf_error **error)
{
    static const xml_grammar grammar = {ROOT, open_element, xml_no_text, .close = close_element};
    if (blob_size(content) > LARGEST_FILE)
        return fail(error, SHEAF_ERROR_LIMIT, ENTRY_PREVIEW " is past the limit of 8 MiB");
    preview_reader reader = {{.grammar = &grammar,
                              .allocator = &preview->allocator,
                              .source = {.blob = content, .size = blob_size(content)}},
                             preview};
    if (!xml_parse(&reader.in))
        return fail_because(error, reader.in.error, ENTRY_PREVIEW);
    return true;
}
