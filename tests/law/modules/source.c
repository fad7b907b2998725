#include "tests/law/modules/source.h"

#include <string.h>

#define VENDOR "example.org"

/* Each class has room of its own at a fixed place, so that any release of a subclass fits any of its ancestors. */
enum {
    ROOM = 1024
};

static void write_module_record(const module_source *source, int cls)
{
    const release_spec *release = &source->history->releases[source->release];
    const product_spec *product = &release->products[product_of(cls)];
    fprintf(source->out, "SHEAF_MODULE(%s, .version = \"1.%d.0\", .vendor = \"" VENDOR "\", .was = \"",
            module_of(release, cls).text, source->release);
    EACH_INDEX (renames, cls >= product->split_at ? product->renames_at_split + 1 : product->renames)
        fprintf(source->out, "%s" VENDOR "/%s", renames ? " " : "", module_name(product_of(cls), renames).text);
    fprintf(source->out, "\");\n");
}

/* The class's fields in their order of declaration. Returns how many. */
static int list_fields(const module_source *source, int cls, int fields[FIELDS])
{
    int count = 0;
    EACH_INDEX (i, FIELDS) {
        int field = (i + class_in(source->history, source->release, cls)->rotation) % FIELDS;
        if (field_in(source->history, source->release, field)->owner == cls)
            fields[count++] = field;
    }
    return count;
}

static void write_each(const module_source *source, int cls, void (*write)(const module_source *source, int field))
{
    int fields[FIELDS], count = list_fields(source, cls, fields);
    EACH_INDEX (i, count)
        write(source, fields[i]);
}

/* The root's `edition` is its version, as a stored value that other classes' hooks read. */
static void write_struct(const module_source *source, int cls, bool is_own)
{
    const release_spec *release = &source->history->releases[source->release];
    short_text name = class_name(cls, release->classes[cls].renames);
    if (is_own)
        write_each(source, cls, source_write_field_type);
    fprintf(source->out, "typedef struct %s {\n", name.text);
    if (cls != ROOT_CLASS)
        fprintf(source->out, "    char ancestors[%d];\n", cls * ROOM);
    fprintf(source->out, "    union { _Alignas(8) char room[%d]; struct {\n    int32_t edition;\n", ROOM);
    if (is_own)
        write_each(source, cls, source_write_member);
    fprintf(source->out, "    }; };\n} %s;\n", name.text);
    fprintf(source->out, "SHEAF_SHARED(%s, .from = \"" VENDOR "/%s\");\n", name.text, module_of(release, cls).text);
}

static int names_dropped_by(const field_spec *spec, int cls)
{
    if (spec->dropped_by == cls)
        return spec->renames + 1;
    return spec->owner == cls ? spec->dropped_names : 0;
}

static void write_name_lists(const module_source *source, int cls)
{
    const module_history *history = source->history;
    const release_spec *release = &history->releases[source->release];
    fprintf(source->out, ", .was = \"");
    EACH_INDEX (renames, release->classes[cls].renames)
        fprintf(source->out, "%s ", class_name(cls, renames).text);
    fprintf(source->out, "\", .dropped = \"");
    EACH_INDEX (field, history->field_count)
        EACH_INDEX (renames, names_dropped_by(&release->fields[field], cls))
            fprintf(source->out, "%s ", field_name(history, field, renames).text);
    fprintf(source->out, "\", .joined = \"");
    EACH_INDEX (ancestor, cls)
        if (release->classes[cls].joined[ancestor] > 1 && is_ancestor(release, ancestor, cls))
            fprintf(source->out, "%s@%d ", class_name(ancestor, release->classes[ancestor].renames).text,
                    release->classes[cls].joined[ancestor]);
    fprintf(source->out, "\", .reads = \"");
    const class_spec *root = &release->classes[ROOT_CLASS];
    for (int version = lowest_version_read(history, source->release, cls); version && version <= root->version;
         version++)
        fprintf(source->out, "%s@%d ", class_name(ROOT_CLASS, root->renames).text, version);
    fprintf(source->out, "\"");
}

static void write_class(const module_source *source, int cls)
{
    const class_spec *classes = source->history->releases[source->release].classes, *spec = &classes[cls];
    short_text name = class_name(cls, spec->renames);
    fprintf(source->out, "static bool init%d(void *self, sheaf_error **error) {\n    %s *object = self;\n", cls,
            name.text);
    fprintf(source->out, "    object->edition = %d;\n", spec->version);
    write_each(source, cls, source_write_default);
    fprintf(source->out, "    return true;\n}\n");
    if (spec->version > 1)
        source_write_hook(source, cls);

    fprintf(source->out, "SHEAF_CLASS(%s, .version = %d, .init = init%d", name.text, spec->version, cls);
    if (spec->version > 1)
        fprintf(source->out, ", .migrate = migrate%d", cls);
    if (spec->super != NONE)
        fprintf(source->out, ", .super = \"%s\"", class_name(spec->super, classes[spec->super].renames).text);
    write_name_lists(source, cls);
    fprintf(source->out, ");\n");
    if (cls == ROOT_CLASS)
        fprintf(source->out, "SHEAF_FIELD(%s, edition);\n", name.text);
    write_each(source, cls, source_write_declaration);
}

void source_write_module(const module_source *source, int cls)
{
    const release_spec *release = &source->history->releases[source->release];
    bool is_own[CLASSES] = {0}, is_super[CLASSES] = {0};
    EACH_INDEX (other, CLASSES) {
        const class_spec *spec = &release->classes[other];
        is_own[other] = spec->exists && strcmp(module_of(release, other).text, module_of(release, cls).text) == 0;
        if (is_own[other] && spec->super != NONE)
            is_super[spec->super] = true;
    }
    fprintf(source->out, "#include <sheaf/sheaf.h>\n");
    write_module_record(source, cls);
    source_write_hook_tools(source);
    EACH_INDEX (other, CLASSES) {
        if (is_own[other] || is_super[other])
            write_struct(source, other, is_own[other]);
        if (is_own[other])
            write_class(source, other);
    }
}
