#include "loader/trust/trust.h"

#include "catalog/package.h"

/* A plug-in without a signature of its own is covered by that of the package that it lies in. */
static const char *signed_package(memory_arena *arena, const sheaf_module_info *module)
{
    const char *folder = module->package[0] ? module->package : module->parent;
    while (module->parent[0] && !arena->failed && !package_is_signed(folder)) {
        const char *suffix = "/" PACKAGE_PLUG_INS "/", *name = basename(folder);
        size_t length = (size_t)(name - folder);
        if (length <= strlen(suffix) || strncmp(name - strlen(suffix), suffix, strlen(suffix)) != 0)
            break;
        folder = arena_strndup(arena, folder, length - strlen(suffix));
    }
    return folder;
}

bool trust_module(const keyring *signers, const sheaf_allocator *allocator, const sheaf_module_info *module,
                  checksum *code, sheaf_error **error)
{
    if (module->origin == SHEAF_ORIGIN_SOURCE)
        return fail(error, SHEAF_ERROR_UNTRUSTED, "it has to be compiled here, and only signed code may be loaded");
    if (!module->package[0] && !module->parent[0])
        return fail(error, SHEAF_ERROR_UNTRUSTED, "it is not signed, as only a package can be");
    file_list listed = {.arena.allocator = *allocator};
    char signer[SHEAF_KEY_ID_SIZE];
    const char *folder = signed_package(&listed.arena, module);
    bool ok = listed.arena.failed ? fail_memory(error) : package_verify(folder, signers, &listed, signer, error);
    const package_file *file = ok ? file_list_find(&listed, module->file + strlen(folder) + 1) : NULL;
    if (file)
        *code = file->sum;
    else if (ok)
        fail(error, SHEAF_ERROR_UNTRUSTED, "its code is not among the files that were signed");
    file_list_free(&listed);
    return file != NULL;
}
