#include "cli/distribution/packed.h"

#include "cli/allocation.h"
#include "cli/folders.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LONGEST_KEY = 16 << 10
};

bool has_signature(const char *package)
{
    return access(format("%s/" SHEAF_PACKAGE_SIGNATURE, package), F_OK) == 0;
}

bool matches_own_signature(const char *package, const char *title)
{
    sheaf_error *error = NULL;
    if (!has_signature(package) || sheaf_package_verify(package, NULL, NULL, &error))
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

/* It takes the file's name, by which the catalog tells the module's code from libraries beside it. */
const char *unpack_into(const char *folder, const char *file, bool durable)
{
    const char *name = basename(file);
    const char *package = format("%s/%.*s." SHEAF_PACKAGE_EXTENSION, folder, (int)strcspn(name, "-."), name);
    sheaf_error *error = NULL;
    if (sheaf_package_unpack(file, package, durable, &error))
        return package;
    failure(error);
    advise_on_sources(file);
    return NULL;
}

const sheaf_module_info *read_unpacked(const char *package, const char *title)
{
    sheaf_error *error = NULL;
    const sheaf_module_info *module = sheaf_module_info_read(package, &error);
    if (module && !module->fault[0] && module->origin != SHEAF_ORIGIN_HOST)
        return module;
    complain("%s holds no module that can be used here: %s", title,
             !module            ? sheaf_error_message(error)
             : module->fault[0] ? module->fault
                                : "it is a program");
    advise_on_sources(title);
    sheaf_module_info_unref(module);
    sheaf_error_free(error);
    return NULL;
}

const char *file_checksum(const char *path)
{
    uint8_t piece[1 << 16], sum[crypto_generichash_BYTES_MAX];
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof sum);
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t size = -1;
    while (file >= 0 && (size = read(file, piece, sizeof piece)) > 0)
        crypto_generichash_update(&state, piece, (size_t)size);
    if (size < 0)
        system_failure("cannot read %s", path);
    if (file >= 0)
        close(file);
    crypto_generichash_final(&state, sum, sizeof sum);
    return size < 0 ? NULL : sodium_bin2hex(keep(malloc(2 * sizeof sum + 1)), 2 * sizeof sum + 1, sum, sizeof sum);
}

const char *read_key_file(const char *path)
{
    char *text = keep(calloc(LONGEST_KEY + 1, 1));
    FILE *file = fopen(path, "re");
    bool ok = file && (fread(text, 1, LONGEST_KEY, file) > 0 || !ferror(file));
    if (!ok)
        system_failure("cannot read %s", path);
    if (file)
        fclose(file);
    return ok ? text : NULL;
}

bool write_new_file(const char *path, const char *text, mode_t mode)
{
    int file = open(path, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, mode);
    bool ok = file >= 0 && dprintf(file, "%s", text) >= 0 && fsync(file) == 0;
    if (!ok)
        system_failure("cannot write %s", path);
    if (file >= 0)
        close(file);
    if (file >= 0 && !ok)
        unlink(path);
    return ok;
}
