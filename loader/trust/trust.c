#include "loader/trust/trust.h"

#include "base/text.h"
#include "catalog/package.h"
#include "loader/trust/signed_package.h"

/* The package in whose folder of plug-ins `folder` lies; or NULL. */
static const char *enclosing_package(memory_arena *arena, const char *folder)
{
    static const char plug_ins[] = "/" PACKAGE_PLUG_INS "/";
    size_t name_start = (size_t)(basename(folder) - folder);
    if (name_start <= strlen(plug_ins))
        return NULL;
    size_t length = name_start - strlen(plug_ins);
    if (!starts_with(folder + length, plug_ins))
        return NULL;
    return arena_strndup(arena, folder, length);
}

/* A plug-in without a signature of its own is covered by that of the package that it lies in. */
static const char *package_to_verify(memory_arena *arena, const sheaf_module_info *module)
{
    const char *folder = module->package[0] ? module->package : module->parent;
    if (!module->parent[0])
        return folder;
    while (!arena->failed && !package_is_signed(folder)) {
        const char *enclosing = enclosing_package(arena, folder);
        if (!enclosing)
            break;
        folder = enclosing;
    }
    return folder;
}

static bool find_signed_sum(const keyring *signers, const sheaf_module_info *module, file_list *listed,
                            checksum *code_sum, sheaf_error **error)
{
    const char *folder = package_to_verify(&listed->arena, module);
    if (listed->arena.failed)
        return fail_memory(error);
    char signer[SHEAF_KEY_ID_SIZE];
    if (!package_verify(folder, signers, listed, signer, error))
        return false;
    const package_file *file = file_list_find(listed, module->file + strlen(folder) + 1);
    if (!file)
        return fail(error, SHEAF_ERROR_UNTRUSTED, "its code is not among the files that were signed");
    *code_sum = file->sum;
    return true;
}

bool trust_module(const keyring *signers, const sheaf_allocator *allocator, const sheaf_module_info *module,
                  checksum *code_sum, sheaf_error **error)
{
    if (module->origin == SHEAF_ORIGIN_SOURCE)
        return fail(error, SHEAF_ERROR_UNTRUSTED, "it has to be compiled here, and only signed code may be loaded");
    if (!module->package[0] && !module->parent[0])
        return fail(error, SHEAF_ERROR_UNTRUSTED, "it is not signed, as only a package can be");
    file_list listed = {.arena.allocator = *allocator};
    bool ok = find_signed_sum(signers, module, &listed, code_sum, error);
    file_list_free(&listed);
    return ok;
}
