#include "cli/distribution/packed.h"

#include "cli/allocation.h"
#include "cli/folders.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FILE_START_SIZE = 16 << 10
};

bool has_signature(const char *package)
{
    return access(format("%s/" SHEAF_PACKAGE_SIGNATURE, package), F_OK) == 0;
}

bool matches_own_signature(const char *package, const char *title)
{
    sheaf_error *error = NULL;
    if (!has_signature(package))
        return true;
    if (sheaf_package_verify(package, NULL, NULL, &error))
        return true;
    complain("%s is not sound: %s", title, sheaf_error_message(error));
    advise("Get it again from its author; or, if it is yours, sign it again.");
    sheaf_error_free(error);
    return false;
}

const char *release_name(const sheaf_module_info *module)
{
    return format("%s-%s", module->name, module->version);
}

const char *make_scratch_folder(void)
{
    const char *temporary = getenv("TMPDIR");
    return make_staging_folder(temporary && temporary[0] ? temporary : P_tmpdir);
}

/* The package is named after the file, because the catalog tells the module's code from libraries beside it by name. */
const char *unpack_into(const char *folder, const char *file, bool durable)
{
    const char *name = basename(file);
    const char *package = format("%s/%.*s." SHEAF_PACKAGE_EXTENSION, folder, (int)strcspn(name, "-."), name);
    sheaf_error *error = NULL;
    if (sheaf_package_unpack(file, package, durable, &error))
        return package;
    report_error(error);
    advise_on_sources(file);
    return NULL;
}

const sheaf_module_info *read_unpacked(const char *package, const char *title)
{
    sheaf_error *error = NULL;
    const sheaf_module_info *module = sheaf_module_info_read(package, &error);
    if (module && !module->fault[0] && module->origin != SHEAF_ORIGIN_HOST)
        return module;
    const char *reason = "it is a program";
    if (!module)
        reason = sheaf_error_message(error);
    else if (module->fault[0])
        reason = module->fault;
    complain("%s holds no module that can be used here: %s", title, reason);
    advise_on_sources(title);
    sheaf_module_info_unref(module);
    sheaf_error_free(error);
    return NULL;
}

bool read_unpacked_with_plug_ins(const char *package, const char *title, package_modules *modules)
{
    const sheaf_module_info *module = read_unpacked(package, title);
    if (!module)
        return false;
    bool ok = package_modules_read(modules, module);
    sheaf_module_info_unref(module);
    return ok;
}

const char *read_file_start(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file) {
        report_errno("cannot read %s", path);
        return NULL;
    }
    char *text = free_at_exit(calloc(FILE_START_SIZE + 1, 1));
    size_t size = fread(text, 1, FILE_START_SIZE, file);
    if (size == 0 && ferror(file)) {
        report_errno("cannot read %s", path);
        text = NULL;
    }
    fclose(file);
    return text;
}

bool write_new_file(const char *path, const char *text, mode_t mode)
{
    int file = open(path, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, mode);
    if (file < 0) {
        report_errno("cannot write %s", path);
        return false;
    }
    if (dprintf(file, "%s", text) < 0 || fsync(file) != 0) {
        report_errno("cannot write %s", path);
        close(file);
        unlink(path);
        return false;
    }
    close(file);
    return true;
}
