#include "tests/law/modules/machine.h"

#include "tests/law/modules/source.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const sheaf_module_info *build_one(const module_history *history, int release, int cls)
{
    sheaf_error *error = NULL;
    char *text;
    size_t size;
    module_source source = {open_memstream(&text, &size), history, release};
    assert_non_null(source.out);
    source_write_module(&source, cls);
    fclose(source.out);

    const char *stem = format("release%d/%s", release, module_of(&history->releases[release], cls).text);
    write_text(format("%s.c", stem), text);
    build_module_with(format("%s.so", stem), text, "-O0 -g0 -w");
    free(text);
    const sheaf_module_info *info = sheaf_module_info_read(format("%s.so", stem), &error);
    assert_ok(info);
    if (*info->fault)
        fail_at(__FILE__, __LINE__, "%s\n%s", info->fault, read_file(format("%s.c", stem), NULL));
    return info;
}

void modules_build(built_modules *modules, const module_history *history)
{
    *modules = (built_modules){.history = history};
    must_run("rm -rf release* newest");
    EACH_INDEX (release, RELEASES)
        EACH_INDEX (product, PRODUCTS) {
            int split_at = history->releases[release].products[product].split_at;
            modules->infos[release][product][0] = build_one(history, release, product * CLASSES_IN_PRODUCT);
            if (split_at != CLASSES)
                modules->infos[release][product][1] = build_one(history, release, split_at);
        }
    sheaf_error *error = NULL;
    must_run("mkdir newest && cp release%d/*.so newest", NEWEST);
    modules->newest = sheaf_runtime_new(NULL, &error);
    assert_ok(modules->newest && sheaf_runtime_add_path(modules->newest, "newest", &error));
}

void modules_free(built_modules *modules)
{
    sheaf_runtime_unref(modules->newest);
    EACH_INDEX (release, RELEASES)
        EACH_INDEX (product, PRODUCTS)
            EACH_INDEX (part, 2)
                sheaf_module_info_unref(modules->infos[release][product][part]);
}

/* A file that is in place already is left alone, so that a refresh does not take it for a new build. */
static void install_file(const sheaf_module_info *module, const char *path)
{
    struct stat present, wanted;
    if (module && stat(path, &present) == 0 && stat(module->file, &wanted) == 0 && present.st_ino == wanted.st_ino)
        return;
    unlink(path);
    if (module)
        assert_int_equal(link(module->file, path), 0);
}

void machine_install(const built_modules *modules, const test_machine *machine)
{
    mkdir(MODULE_FOLDER, 0777);
    EACH_INDEX (product, PRODUCTS)
        EACH_INDEX (part, 2) {
            int release = machine->releases[product];
            install_file(release == NONE ? NULL : modules->infos[release][product][part],
                         text_of(MODULE_FOLDER "/%d-%d.so", product, part).text);
        }
}

short_text machine_describe(const test_machine *machine)
{
    short_text words = {""};
    EACH_INDEX (product, PRODUCTS)
        if (machine->releases[product] != NONE)
            words = text_of("%s P%d:%d", words.text, product, machine->releases[product]);
    return words;
}

bool machine_has_class(const module_history *history, const test_machine *machine, int cls)
{
    int release = machine->releases[product_of(cls)];
    if (release == NONE || !class_in(history, release, cls)->exists)
        return false;
    int super = class_in(history, release, cls)->super;
    if (super == NONE)
        return true;
    if (!machine_has_class(history, machine, super))
        return false;
    int installed = machine->releases[product_of(super)];
    if (installed >= release)
        return true;
    return class_in(history, installed, super)->renames == class_in(history, release, super)->renames &&
           strcmp(module_of(&history->releases[installed], super).text,
                  module_of(&history->releases[release], super).text) == 0;
}
