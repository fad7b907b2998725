#include "tests/needs/project.h"

static sheaf_runtime *new_runtime(const sheaf_options *options)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime;
    assert_ok(runtime = sheaf_runtime_new(options, &error));
    assert_ok(sheaf_runtime_add_path(runtime, "m", &error));
    return runtime;
}

sheaf_doc *new_project(const sheaf_options *options)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = new_runtime(options);
    sheaf_doc *doc;
    assert_ok(doc = sheaf_doc_new(runtime, &error));
    sheaf_runtime_unref(runtime);
    sheaf_doc_set_root(doc, sheaf_array_new(doc, NULL));
    return doc;
}

sheaf_doc *open_project(const char *path, unsigned flags, const sheaf_options *options)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = new_runtime(options);
    sheaf_doc *doc;
    assert_ok(doc = sheaf_doc_open(runtime, path, NULL, flags, &error));
    sheaf_runtime_unref(runtime);
    return doc;
}

void save_project(sheaf_doc *doc, const char *path, unsigned flags)
{
    sheaf_error *error = NULL;
    must_run("mkdir -p \"$(dirname '%s')\"", path);
    assert_ok(sheaf_doc_save(doc, path, flags | SHEAF_SAVE_NO_SYNC, &error));
}

void *hold(sheaf_doc *doc, void *object)
{
    sheaf_array *root = sheaf_doc_root(doc);
    assert_non_null(object);
    assert_true(SHEAF_APPEND(doc, root->objects, object));
    return object;
}

void *held(const sheaf_doc *doc, size_t index)
{
    const sheaf_array *root = sheaf_doc_root(doc);
    assert_true(index < root->objects.count);
    return root->objects.items[index];
}

const char *linked_text(const sheaf_link *link)
{
    sheaf_error *error = NULL;
    char *path;
    assert_ok(path = sheaf_link_path(link, &error));
    const char *kept = format("%s", path);
    sheaf_free(path);
    return read_file(kept, NULL);
}

const char *stored_needs(const char *path)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = new_runtime(NULL);
    sheaf_manifest *manifest;
    assert_ok(manifest = sheaf_manifest_read(runtime, path, &error));
    const char *names = "";
    const sheaf_need *need;
    for (size_t i = 0; (need = sheaf_manifest_need_at(manifest, i)); i++)
        names = format("%s%s ", names, need->name);
    sheaf_manifest_free(manifest);
    sheaf_runtime_unref(runtime);
    return names;
}

const char *report_of(const sheaf_doc *doc)
{
    char *text = sheaf_report_text(sheaf_doc_report(doc));
    const char *kept = format("%s", text);
    sheaf_free(text);
    return kept;
}

void build_parts(void)
{
    build_module("m/Parts.so", "SHEAF_MODULE(Parts, .version = \"1.0.0\", .vendor = \"x.example\");"
                               "typedef struct Part { int size; } Part; SHEAF_CLASS(Part); SHEAF_FIELD(Part, size);"
                               "typedef struct Bolt { int size; } Bolt; SHEAF_CLASS(Bolt); SHEAF_FIELD(Bolt, size);");
}

void save_library(const char *path, int size, unsigned flags)
{
    sheaf_doc *doc = new_project(NULL);
    *(int *)hold(doc, sheaf_new(doc, "Part", NULL)) = size;
    assert_true(sheaf_doc_identify(doc, NULL));
    save_project(doc, path, flags);
    sheaf_doc_close(doc);
}

void save_user_of(const char *path, const char *library, unsigned link_flags)
{
    sheaf_doc *other = open_project(library, 0, NULL), *doc = new_project(NULL);
    hold(doc, sheaf_link_to_object(doc, held(other, 0), link_flags, NULL));
    save_project(doc, path, 0);
    sheaf_doc_close(other);
    sheaf_doc_close(doc);
}
