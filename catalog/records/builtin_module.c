#define SHEAF_SECTION builtin
#include "catalog/builtin_module.h"

#include "base/text.h"

#include <sheaf/declare.h>

/* Documents record this version, so it changes only when one of these classes does. */
SHEAF_MODULE(Sheaf, .version = "1.0.0", .vendor = SHEAF_BUILTIN_VENDOR);

SHEAF_CLASS(sheaf_array, .title = "Array");
SHEAF_REFS(sheaf_array, objects, void);

SHEAF_STRUCT(dictionary_entry);
SHEAF_FIELD(dictionary_entry, key);
SHEAF_REF(dictionary_entry, value, void);

SHEAF_CLASS(sheaf_dictionary, .title = "Dictionary");
SHEAF_VALUES(sheaf_dictionary, entries, dictionary_entry);

SHEAF_CLASS(sheaf_attachment, .title = "Attachment");
SHEAF_FIELD(sheaf_attachment, name);

SHEAF_CLASS(sheaf_link, .title = "Link");
SHEAF_FIELD(sheaf_link, path);
SHEAF_FIELD(sheaf_link, target);

SHEAF_CLASS(sheaf_requirement, .title = "Requirement");
SHEAF_FIELD(sheaf_requirement, name);
SHEAF_FIELD(sheaf_requirement, url);

const sheaf_entry *builtin_entry(void)
{
    return SHEAF_THIS_MODULE;
}

const char *builtin_class_named(const char *name)
{
    static const char *const names[] = {"sheaf_array", "sheaf_attachment", "sheaf_dictionary", "sheaf_link",
                                        "sheaf_requirement"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal(name, names[i]))
            return names[i];
    return NULL;
}
