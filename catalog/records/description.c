#include "catalog/description.h"

#include "base/text.h"
#include "catalog/builtin_module.h"
#include "catalog/records.h"
#include "catalog/records/parser.h"

#include <sheaf/builtin.h>

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

module_description *description_new(const sheaf_allocator *allocator, const module_location *place)
{
    module_description *module = memory_new(allocator, 1, sizeof *module);
    if (!module)
        return NULL;
    memory_arena *arena = &module->arena;
    arena->allocator = *allocator;
    atomic_init(&module->references, 1);
    sheaf_module_info *info = &module->info;
    info->name = info->vendor = info->version = info->compatible = info->url = info->title = "";
    info->principal = info->was = info->fault = module->identity = "";
    info->origin = place->origin;
    module->rank = place->rank;
    module->has_class_list = place->has_class_list;
    const char *texts[] = {place->path, place->file,   place->package, place->parent,
                           place->kind, place->folder, place->imports, place->signers};
    const char **copies[] = {&info->path, &info->file,     &info->package,   &info->parent,
                             &info->kind, &module->folder, &module->imports, &module->signers};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *copies[i] = arena_strdup(arena, texts[i] ? texts[i] : "");
    return description_finish(module);
}

module_description *description_finish(module_description *module)
{
    if (!module->arena.failed)
        return module;
    sheaf_module_info_unref(&module->info);
    return NULL;
}

const sheaf_module_info *sheaf_module_info_ref(const sheaf_module_info *module)
{
    atomic_fetch_add(&((module_description *)module)->references, 1);
    return module;
}

void sheaf_module_info_unref(const sheaf_module_info *module)
{
    if (!module)
        return;
    module_description *description = (module_description *)module;
    unsigned references = atomic_fetch_sub(&description->references, 1);
    assert(references > 0);
    if (references > 1)
        return;
    sheaf_allocator allocator = description->arena.allocator;
    arena_free(&description->arena);
    memory_free(&allocator, description);
}

bool description_fault(module_description *module, const char *format, ...)
{
    if (module->info.fault[0])
        return false;
    char words[4 * SHEAF_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    module->info.fault = arena_strdup(&module->arena, words);
    return false;
}

static int name_to_class(const void *name, const void *cls)
{
    return strcmp(name, (*(const sheaf_class_info *const *)cls)->name);
}

static const sheaf_class_info *find_named(const sheaf_class_info *const *items, size_t count, const char *name)
{
    if (count == 0)
        return NULL;
    const sheaf_class_info *const *found = bsearch(name, items, count, sizeof *items, name_to_class);
    return found ? *found : NULL;
}

const sheaf_class_info *description_class(const sheaf_module_info *module, const char *name)
{
    return find_named(module->classes, module->class_count, name);
}

const sheaf_class_info *description_struct(const sheaf_module_info *module, const char *name)
{
    return find_named(module->structs, module->struct_count, name);
}

int declaration_order(const void *first, const void *second)
{
    const sheaf_declaration *a = *(const sheaf_declaration *const *)first;
    const sheaf_declaration *b = *(const sheaf_declaration *const *)second;
    int order = a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->name, b->name);
    return order ? order : strcmp(a->owner, b->owner);
}

const sheaf_declaration *description_declaration(const sheaf_module_info *module, sheaf_record_kind kind,
                                                 const char *name, const char *owner)
{
    if (module->declaration_count == 0)
        return NULL;
    const sheaf_declaration *wanted = &(sheaf_declaration){.kind = kind, .name = name, .owner = owner};
    const sheaf_declaration *const *found =
        bsearch(&wanted, module->declarations, module->declaration_count, sizeof wanted, declaration_order);
    return found ? *found : NULL;
}

class_key description_key_named(const sheaf_module_info *module, const char *name)
{
    const sheaf_class_info *own = description_class(module, name);
    if (own)
        return key_of_class(own);
    const sheaf_declaration *shared = description_declaration(module, SHEAF_RECORD_SHARED, name, "");
    if (shared)
        return description_of(module)->declared_keys[shared->index];
    const char *builtin = builtin_class_named(name);
    if (builtin)
        return (class_key){SHEAF_BUILTIN_VENDOR, SHEAF_BUILTIN_MODULE, builtin};
    return (class_key){"", "", ""};
}

size_t class_data_size(const sheaf_class_info *cls)
{
    return cls->size - raw_class_of(cls)->traits.tail_padding;
}

size_t shared_data_size(const sheaf_declaration *shared)
{
    return shared->size - raw_declaration_of(shared)->traits.tail_padding;
}

const sheaf_field *class_field_within(const sheaf_class_info *cls, size_t size)
{
    assert(cls->own); /* its module has no fault */
    for (size_t i = 0; i < cls->own->field_count; i++)
        if (cls->own->fields[i].offset < size)
            return &cls->own->fields[i];
    return NULL;
}

bool description_is_named(const sheaf_module_info *module, const char *name)
{
    return word_names_release(name, strlen(name), module->vendor, module->name, module->version);
}

bool sheaf_module_info_is_named(const sheaf_module_info *module, const char *name)
{
    return description_is_named(module, name);
}

bool description_same(const sheaf_module_info *a, const sheaf_module_info *b)
{
    const module_description *x = description_of(a), *y = description_of(b);
    return x->entry == y->entry && x->digest == y->digest && file_stamp_equal(&x->stamp, &y->stamp);
}

bool description_is_current(const sheaf_module_info *module)
{
    if (description_of(module)->entry)
        return true;
    file_stamp now = stamp_of_path(module->file);
    return file_stamp_equal(&now, &description_of(module)->stamp);
}

bool description_matches_compiled(const sheaf_module_info *module, const sheaf_module_info *compiled)
{
    const module_description *promised = description_of(module), *found = description_of(compiled);
    return promised->digest == found->digest - (promised->members_digest ? 0 : found->members_digest);
}

bool description_matches_code(const sheaf_module_info *module, const sheaf_entry *loaded)
{
    const module_description *promised = description_of(module);
    unsigned kinds = promised->members_digest ? ~0U : ~(1U << SHEAF_RECORD_MEMBER);
    return loaded->magic == SHEAF_RECORD_MAGIC &&
           records_digest(loaded->records, (size_t)(loaded->records_end - loaded->records), kinds) == promised->digest;
}
