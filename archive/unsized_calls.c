/* The symbols that programs built against Sheaf 0.1 call without the size of a struct. The headers have inline
 * functions of those names, so each gets its name from the assembler. */
#include <sheaf/sheaf.h>

#define SIZE_THROUGH(Type, member) (offsetof(Type, member) + sizeof(((Type *)0)->member))

const void *unsized_import(sheaf_runtime *runtime, const sheaf_import *import, sheaf_module **exporter,
                           sheaf_error **error) __asm__("sheaf_runtime_import");
sheaf_copies *unsized_copy(sheaf_doc *doc, const sheaf_selection *selection, sheaf_error **error) __asm__("sheaf_copy");
void *unsized_copy_to_memory(const sheaf_selection *selection, size_t *size,
                             sheaf_error **error) __asm__("sheaf_copy_to_memory");
bool unsized_doc_diff(const sheaf_doc *before, const sheaf_doc *after, sheaf_change_fn *changed, void *context,
                      sheaf_error **error) __asm__("sheaf_doc_diff");

const void *unsized_import(sheaf_runtime *runtime, const sheaf_import *import, sheaf_module **exporter,
                           sheaf_error **error)
{
    return sheaf_runtime_import_sized(runtime, import, SIZE_THROUGH(sheaf_import, exact), exporter, error);
}

sheaf_copies *unsized_copy(sheaf_doc *doc, const sheaf_selection *selection, sheaf_error **error)
{
    return sheaf_copy_sized(doc, selection, SIZE_THROUGH(sheaf_selection, context), error);
}

void *unsized_copy_to_memory(const sheaf_selection *selection, size_t *size, sheaf_error **error)
{
    return sheaf_copy_to_memory_sized(selection, SIZE_THROUGH(sheaf_selection, context), size, error);
}

bool unsized_doc_diff(const sheaf_doc *before, const sheaf_doc *after, sheaf_change_fn *changed, void *context,
                      sheaf_error **error)
{
    return sheaf_doc_diff_sized(before, after, changed, context, SIZE_THROUGH(sheaf_change, new_field), error);
}
