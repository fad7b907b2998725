/* An entry is written out as the records of <sheaf/abi.h> that a module with its declarations would have. */
#include "cli/distribution/install/offer_description.h"

#include "cli/allocation.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    RECORD_ALIGNMENT = 8
};

/* A text that is too long for its member is cut. No real module has one, so such an offer is refused once fetched. */
#define SET_TEXT(member, text) snprintf(member, sizeof(member), "%s", text)

static const char *text_in(const json_t *object, const char *member)
{
    return original_text(text_of(object, member));
}

static uint32_t number_in(const json_t *object, const char *member)
{
    json_int_t number = json_integer_value(json_object_get(object, member));
    return (uint32_t)MIN(MAX(number, 0), UINT32_MAX);
}

/* Joins the words of the member "was" with spaces. */
static void set_was(char was[SHEAF_TEXT_SIZE], const json_t *object)
{
    EACH_IN (word, json_object_get(object, "was")) {
        size_t used = strlen(was);
        if (json_is_string(word))
            snprintf(was + used, SHEAF_TEXT_SIZE - used, "%s%s", used ? " " : "",
                     original_text(json_string_value(word)));
    }
}

/* Writes the first `size` bytes of a record, whose header it fills in. A reader takes the rest as zero. */
static void put_record(FILE *out, void *record, sheaf_record_kind kind, size_t size)
{
    size = roundup(size, RECORD_ALIGNMENT);
    *(sheaf_record *)record = (sheaf_record){SHEAF_RECORD_MAGIC, (uint16_t)kind, (uint16_t)size};
    if (fwrite(record, size, 1, out) != 1)
        check_allocation(NULL);
}

/* The layout of a class or a table is in its SHEAF_SHARED. An index has no sizes, so every struct is given 1 byte. */
static void put_layout(FILE *out, const json_t *object)
{
    sheaf_shared_record record = {.size = 1, .alignment = 1, .layout = number_in(object, "layout")};
    if (record.layout == 0)
        return;
    SET_TEXT(record.name, text_in(object, "name"));
    put_record(out, &record, SHEAF_RECORD_SHARED, sizeof record);
}

static void put_module(FILE *out, const json_t *entry)
{
    sheaf_module_record record = {0};
    SET_TEXT(record.name, text_in(entry, "module"));
    SET_TEXT(record.version, text_in(entry, "version"));
    SET_TEXT(record.vendor, text_in(entry, "vendor"));
    set_was(record.was, entry);
    put_record(out, &record, SHEAF_RECORD_MODULE, sizeof record);
}

static void put_class(FILE *out, const json_t *cls)
{
    sheaf_class_record record = {.size = 1, .alignment = 1, .version = number_in(cls, "version")};
    SET_TEXT(record.name, text_in(cls, "name"));
    set_was(record.was, cls);
    if (!record.name[0])
        return;
    put_record(out, &record, SHEAF_RECORD_CLASS, offsetof(sheaf_class_record, title));
    put_layout(out, cls);
}

static void put_export(FILE *out, const json_t *table)
{
    sheaf_export_record record = {.size = 1};
    SET_TEXT(record.name, text_in(table, "name"));
    SET_TEXT(record.version, text_in(table, "version"));
    SET_TEXT(record.compatible, text_in(table, "compatible"));
    if (!record.name[0])
        return;
    put_record(out, &record, SHEAF_RECORD_EXPORT, sizeof record);
    put_layout(out, table);
}

/* The entry must name a module. */
static const sheaf_module_info *describe_entry(const json_t *entry)
{
    char *records = NULL;
    size_t size = 0;
    FILE *out = check_allocation(open_memstream(&records, &size));
    put_module(out, entry);
    EACH_IN (cls, json_object_get(entry, "classes"))
        put_class(out, cls);
    EACH_IN (table, json_object_get(entry, "exports"))
        put_export(out, table);
    fclose(out);
    const sheaf_module_info *module = sheaf_module_info_parse(check_allocation(records), size, NULL);
    free(records);
    return check_allocation((void *)module);
}

package_modules describe_offer(const json_t *entry)
{
    package_modules modules = {0};
    package_modules_add(&modules, describe_entry(entry));
    EACH_IN (plug_in, json_object_get(entry, "plugins"))
        if (text_of(plug_in, "module")[0])
            package_modules_add(&modules, describe_entry(plug_in));
    return modules;
}
