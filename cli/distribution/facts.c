#include "cli/distribution/facts.h"

#include "cli/allocation.h"
#include "cli/output/print.h"

#include <string.h>
#include <sys/param.h>

const char *text_of(const json_t *facts, const char *member)
{
    const char *text = json_string_value(json_object_get(facts, member));
    return text ? text : "";
}

static json_int_t number_of(const json_t *facts, const char *member)
{
    return json_integer_value(json_object_get(facts, member));
}

const char *identity_of(const json_t *facts)
{
    return format("%s/%s", text_of(facts, "vendor"), text_of(facts, "module"));
}

const char *release_of(const json_t *facts)
{
    return format("%s %s", identity_of(facts), text_of(facts, "version"));
}

/* ---- Describing ---- */

static const sheaf_declaration *shared_named(const sheaf_module_info *module, const char *name)
{
    static const sheaf_declaration none = {.from = ""};
    for (size_t i = 0; i < module->declaration_count; i++)
        if (module->declarations[i]->kind == SHEAF_RECORD_SHARED && strcmp(module->declarations[i]->name, name) == 0)
            return module->declarations[i];
    return &none;
}

static bool has_class(const sheaf_module_info *module, const char *name)
{
    for (size_t i = 0; i < module->class_count; i++)
        if (strcmp(module->classes[i]->name, name) == 0)
            return true;
    return false;
}

/* Takes the item. */
static void add_once(json_t *facts, const char *member, json_t *item)
{
    json_t *list = json_object_get(facts, member);
    bool known = false;
    EACH_IN (other, list)
        known = known || json_equal(other, item);
    if (known)
        json_decref(item);
    else
        json_array_append_new(list, item);
}

json_t *class_need(const char *name, const char *from, unsigned version, unsigned layout)
{
    return json_pack("{so so sI sI}", "class", json_text(name), "from", json_text(from), "version", (json_int_t)version,
                     "layout", (json_int_t)layout);
}

static void add_class(json_t *facts, const sheaf_class_info *cls)
{
    json_array_append_new(json_object_get(facts, "classes"),
                          json_pack("{so sI sI so so so}", "name", json_text(cls->name), "version",
                                    (json_int_t)cls->version, "layout",
                                    (json_int_t)shared_named(cls->module, cls->name)->layout, "title",
                                    json_text(cls->title), "was", json_words(cls->was), "tags", json_words(cls->tags)));
    const sheaf_declaration *super = shared_named(cls->module, cls->super);
    if (cls->super[0] && !has_class(cls->module, cls->super))
        add_once(facts, "needs", class_need(cls->super, super->from, 0, super->layout));
}

static void add_declaration(json_t *facts, const sheaf_declaration *declared)
{
    json_int_t layout = declared->layout;
    if (declared->kind == SHEAF_RECORD_IMPLEMENTS || declared->kind == SHEAF_RECORD_EXTENDS)
        add_once(facts, "protocols", json_text(declared->name));
    else if (declared->kind == SHEAF_RECORD_EXPORT)
        add_once(facts, "exports",
                 json_pack("{so so so sI}", "name", json_text(declared->name), "version", json_text(declared->version),
                           "compatible", json_text(declared->compatible), "layout", layout));
    else if (declared->kind == SHEAF_RECORD_IMPORT && !declared->optional)
        add_once(facts, "needs",
                 json_pack("{so so so sb sI}", "table", json_text(declared->name), "from", json_text(declared->from),
                           "version", json_text(declared->version), "exact", declared->exact, "layout", layout));
}

json_t *describe_module(const sheaf_module_info *module)
{
    json_t *facts = json_pack("{so so so so so so s[] s[] s[] s[] s[]}", "module", json_text(module->name), "version",
                              json_text(module->version), "vendor", json_text(module->vendor), "title",
                              json_text(module->title), "url", json_text(module->url), "was", json_words(module->was),
                              "classes", "protocols", "exports", "needs", "plugins");
    for (size_t i = 0; i < module->class_count; i++)
        add_class(facts, module->classes[i]);
    for (size_t i = 0; i < module->declaration_count; i++)
        add_declaration(facts, module->declarations[i]);
    return facts;
}

static void add_plug_in(json_t *facts, const sheaf_module_info *module)
{
    json_t *inner = describe_module(module);
    json_array_append_new(json_object_get(facts, "plugins"), inner);
    EACH_IN (wanted, json_object_get(inner, "needs"))
        add_once(facts, "needs", json_incref(wanted));
}

json_t *describe_package(const sheaf_module_info *module)
{
    sheaf_error *error = NULL;
    sheaf_search *search = sheaf_search_new(NULL, NULL, &error);
    sheaf_catalog *catalog =
        search && sheaf_search_add_file(search, module->path, &error) ? sheaf_search_scan(search, &error) : NULL;
    json_t *facts = catalog ? describe_module(module) : NULL;
    if (!catalog)
        failure(error);
    else
        for (const sheaf_module_info **each = keep(sheaf_catalog_modules(catalog, NULL)); *each; each++)
            if ((*each)->parent[0] && !(*each)->fault[0])
                add_plug_in(facts, *each);
    sheaf_catalog_unref(catalog);
    sheaf_search_free(search);
    return facts;
}

/* ---- Matching ---- */

const char *need_text(const json_t *wanted)
{
    const char *table = text_of(wanted, "table"), *version = text_of(wanted, "version"),
               *from = text_of(wanted, "from");
    return format("the %s %s%s%s%s%s%s", table[0] ? "table" : "class", table, text_of(wanted, "class"),
                  version[0] ? " " : "", version, from[0] ? " from " : "", from);
}

static bool was_once(const json_t *facts, const char *name)
{
    EACH_IN (word, json_object_get(facts, "was"))
        if (json_is_string(word) && strcmp(json_string_value(word), name) == 0)
            return true;
    return false;
}

static bool layouts_agree(const json_t *offered, const json_t *wanted)
{
    json_int_t ours = number_of(offered, "layout"), theirs = number_of(wanted, "layout");
    return !ours || !theirs || ours == theirs;
}

static bool class_serves(const json_t *cls, const json_t *wanted)
{
    const char *name = text_of(wanted, "class");
    return name[0] && (strcmp(text_of(cls, "name"), name) == 0 || was_once(cls, name)) &&
           number_of(cls, "version") >= number_of(wanted, "version") && layouts_agree(cls, wanted);
}

static bool table_serves(const json_t *table, const json_t *wanted)
{
    if (strcmp(text_of(table, "name"), text_of(wanted, "table")) != 0 || !layouts_agree(table, wanted))
        return false;
    const char *version = text_of(wanted, "version");
    int order = version[0] ? sheaf_version_compare(version, text_of(table, "version")) : 0;
    return order == 0 || (order < 0 && !json_is_true(json_object_get(wanted, "exact")) &&
                          sheaf_version_compare(text_of(table, "compatible"), version) <= 0);
}

static fitness own_fitness(const json_t *facts, const json_t *wanted)
{
    bool by_class = false, by_table = false;
    EACH_IN (cls, json_object_get(facts, "classes"))
        by_class = by_class || class_serves(cls, wanted);
    EACH_IN (table, json_object_get(facts, "exports"))
        by_table = by_table || table_serves(table, wanted);
    if (!by_class && !by_table)
        return UNFIT;
    const char *from = text_of(wanted, "from"), *vendor = format("%s/", text_of(facts, "vendor"));
    if (!from[0] || answers_to(facts, from))
        return FIT;
    if (was_once(facts, from))
        return FIT_AS_HEIR;
    return by_class && strncmp(from, vendor, strlen(vendor)) == 0 ? FIT_AS_NAMESAKE : UNFIT;
}

fitness fitness_for(const json_t *facts, const json_t *wanted)
{
    fitness best = own_fitness(facts, wanted);
    EACH_IN (inner, json_object_get(facts, "plugins")) {
        fitness next = own_fitness(inner, wanted);
        best = MAX(best, next);
    }
    return best;
}

bool answers_to(const json_t *facts, const char *name)
{
    const char *last = basename(name), *at = strchrnul(last, '@');
    const char *module = text_of(facts, "module"), *vendor = text_of(facts, "vendor");
    return strlen(module) == (size_t)(at - last) && strncmp(last, module, strlen(module)) == 0 &&
           (last == name ||
            (strlen(vendor) + 1 == (size_t)(last - name) && strncmp(name, vendor, strlen(vendor)) == 0)) &&
           (!*at || strcmp(at + 1, text_of(facts, "version")) == 0);
}
