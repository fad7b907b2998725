#include "cli/output/json.h"

#include "cli/allocation.h"
#include "cli/output/print.h"

#include <stdlib.h>
#include <string.h>

static void *allocate(size_t size)
{
    return check_allocation(malloc(size));
}

void json_start(void)
{
    json_set_alloc_funcs(allocate, free);
}

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    json_t *value = json_string(text);
    if (value)
        return value;
    char *safe = check_allocation(sheaf_printable(text));
    value = json_string(safe);
    sheaf_free(safe);
    return value;
}

json_t *json_words(const char *words)
{
    json_t *list = json_array();
    char *copy = check_allocation(strdup(words)), *rest;
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        json_array_append_new(list, json_text(word));
    free(copy);
    return list;
}

json_t *json_module(const sheaf_report_module *module)
{
    return json_pack("{so so so so}", "module", json_text(module->module), "version", json_text(module->version),
                     "vendor", json_text(module->vendor), "path", json_text(module->path));
}

json_t *json_module_info(const sheaf_module_info *module)
{
    return json_module(&(sheaf_report_module){module->name, module->version, module->vendor, module->path});
}

void print_json(json_t *value)
{
    hide_progress();
    json_dumpf(check_allocation(value), stdout, JSON_ENSURE_ASCII);
    end_line();
    json_decref(value);
}
