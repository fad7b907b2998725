/* Writing a schema as C, and compiling it. */
#include "tests/property/modules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct listing {
    FILE *out;
    const class_schema *schema;
    edition version;
} listing;

static const char *name_of(const listing *code, int which)
{
    return which == NO_KIND ? "void" : code->schema->kinds[which].names[code->version];
}

static const char *was(const listing *code, const char *old_name, const char *new_name)
{
    return code->version == NEW && old_name && strcmp(old_name, new_name) != 0 ? format(", .was = \"%s\"", old_name)
                                                                               : "";
}

static bool declares(const listing *code, int which, const member *field)
{
    return field->in[code->version].name && field->in[code->version].owner == which;
}

static const char *item_type(const listing *code, const member *field)
{
    sheaf_type type = field->in[code->version].type;
    if (type >= SHEAF_TYPE_REF)
        return format("%s%s", name_of(code, field->target), type == SHEAF_TYPE_REF ? " *" : "");
    if (type == SHEAF_TYPE_STRING)
        return "const char *";
    return format("%s%s", sheaf_type_name(type), type > SHEAF_TYPE_BOOL && type < SHEAF_TYPE_FLOAT ? "_t" : "");
}

/* The new edition has its members in the opposite order. */
static void write_struct(const listing *code, int which)
{
    const schema_kind *kind = &code->schema->kinds[which];
    fprintf(code->out, "struct %s {\n", name_of(code, which));
    if (kind->super != NO_KIND)
        fprintf(code->out, "    %s super;\n", name_of(code, kind->super));
    for (int i = 0; i < MEMBERS; i++) {
        const member *field = &code->schema->members[code->version == OLD ? i : MEMBERS - 1 - i];
        if (declares(code, which, field))
            fprintf(code->out, field->form == SHEAF_FORM_LIST ? "    SHEAF_ARRAY(%s) %s%s;\n" : "    %s %s%s;\n",
                    item_type(code, field), field->in[code->version].name,
                    field->form == SHEAF_FORM_FIXED ? "[3]" : "");
    }
    fprintf(code->out, "    void *unsaved;\n};\n");
    if (which >= FIRST_CLASS)
        fprintf(code->out, "SHEAF_SHARED(%s, .from = \"example.org/Module%d\", .layout = %d);\n", name_of(code, which),
                kind->module, code->version + 1);
}

static void write_field(const listing *code, int which, const member *field)
{
    static const char *const macros[][2] = {{"FIELD", "LIST"}, {"REF", "REFS"}, {"VALUE", "VALUES"}};
    sheaf_type type = field->in[code->version].type;
    const char *name = field->in[code->version].name;
    fprintf(code->out, "SHEAF_%s(%s, %s%s%s%s);\n",
            macros[type < SHEAF_TYPE_REF ? 0 : type - SHEAF_TYPE_STRING][field->form == SHEAF_FORM_LIST],
            name_of(code, which), name, type < SHEAF_TYPE_REF ? "" : format(", %s", name_of(code, field->target)),
            was(code, field->in[OLD].name, name), field->weak ? ", .weak = true" : "");
}

static const char *write_migration(const listing *code, int which)
{
    const member *field = code->schema->members;
    while (!field->migrated || !declares(code, which, field))
        field++;
    fprintf(code->out,
            "static bool migrate%d(void *self, const void *old, unsigned version, sheaf_error **error) {\n"
            "    int64_t value;\n"
            "    if (version != 1 || !sheaf_get_int(old, \"%s\", &value, error)) return false;\n"
            "    ((%s *)self)->%s = (int32_t)value + %d;\n"
            "    return true;\n"
            "}\n",
            which, field->in[OLD].name, name_of(code, which), field->in[NEW].name, MIGRATION_STEP);
    return format(", .version = 2, .migrate = migrate%d", which);
}

/* Every other class owns memory, so that a sanitizer sees an object that is finalized twice or never. */
static const char *write_lifetime(const listing *code, int which)
{
    fprintf(code->out,
            "static bool init%d(void *self, sheaf_error **error) { return (((%s *)self)->unsaved = malloc(1)); }\n"
            "static void finalize%d(void *self) { free(((%s *)self)->unsaved); }\n",
            which, name_of(code, which), which, name_of(code, which));
    return format(", .init = init%d, .finalize = finalize%d", which, which);
}

static void write_declarations(const listing *code, int which)
{
    const schema_kind *kind = &code->schema->kinds[which];
    const char *migration = kind->raised && code->version == NEW ? write_migration(code, which) : "";
    const char *lifetime = which >= FIRST_CLASS && which % 2 ? write_lifetime(code, which) : "";
    fprintf(code->out, "SHEAF_%s(%s%s%s%s%s);\n", which < FIRST_CLASS ? "STRUCT" : "CLASS", name_of(code, which),
            kind->super == NO_KIND ? "" : format(", .super = \"%s\"", name_of(code, kind->super)),
            was(code, kind->names[OLD], kind->names[NEW]), migration, lifetime);
    for (const member *field = code->schema->members; field < code->schema->members + MEMBERS; field++)
        if (declares(code, which, field))
            write_field(code, which, field);
}

static const char *built_path(edition version, int module)
{
    return format("edition%d/Module%d.so", version, module);
}

static void build_one(const class_schema *schema, edition version, int module)
{
    char *source;
    size_t size;
    listing code = {open_memstream(&source, &size), schema, version};
    assert_non_null(code.out);
    fprintf(code.out, "#include <sheaf/sheaf.h>\n");
    fprintf(code.out, "SHEAF_MODULE(Module%d, .version = \"1.%d.0\", .vendor = \"example.org\");\n", module, version);
    for (int which = FIRST_STRUCT; which < KINDS; which++)
        fprintf(code.out, "typedef struct %s %s;\n", name_of(&code, which), name_of(&code, which));
    for (int which = FIRST_STRUCT; which < KINDS; which++)
        write_struct(&code, which);
    for (int which = FIRST_STRUCT; which < KINDS; which++)
        if (which < FIRST_CLASS || schema->kinds[which].module == module)
            write_declarations(&code, which);
    fclose(code.out);
    build_module(built_path(version, module), source);
    free(source);
}

void modules_build(const class_schema *schema)
{
    for (edition version = OLD; version < EDITIONS; version++)
        for (int module = 0; module < MODULES; module++)
            build_one(schema, version, module);
}

void modules_install(edition version, unsigned hidden)
{
    mkdir("modules", 0777);
    for (int module = 0; module < MODULES; module++) {
        const char *path = format("modules/Module%d.so", module), *built = built_path(version, module);
        struct stat present, wanted;
        assert_int_equal(stat(built, &wanted), 0);
        bool shown = !(hidden >> module & 1);
        if (shown && stat(path, &present) == 0 && present.st_ino == wanted.st_ino)
            continue;
        unlink(path);
        if (shown)
            assert_int_equal(link(built, path), 0);
    }
}
