#include "cli/distribution/order.h"

#include "cli/allocation.h"
#include "cli/distribution/download.h"
#include "cli/distribution/repository.h"
#include "cli/hint.h"
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <string.h>
#include <sys/param.h>

order order_new(supply *stock)
{
    return (order){stock, json_array(), json_array(), json_object(), false};
}

void order_free(order *wish)
{
    json_decref(wish->packages);
    json_decref(wish->presumed);
    json_decref(wish->included);
}

static bool give_up(order *wish, const char *words)
{
    complain("%s", words);
    wish->stock->status = STATUS_FINDING;
    return false;
}

static const char *repositories_have(const order *wish)
{
    return option_value(wish->stock->call, "repo") ? "no repository has"
                                                   : "no repository was named with --repo to look for";
}

/* ---- Finding ---- */

static json_t *first_named(const json_t *list, const char *name)
{
    EACH_IN (facts, list)
        if (answers_to(facts, name))
            return facts;
    return NULL;
}

static json_t *installed_copy(const supply *stock, const json_t *offer)
{
    return first_named(stock->installed, format("%s@%s", identity_of(offer), text_of(offer, "version")));
}

static json_t *fittest(const json_t *list, const json_t *wanted)
{
    json_t *best = NULL;
    fitness highest = UNFIT;
    EACH_IN (facts, list) {
        fitness next = fitness_for(facts, wanted);
        best = next > highest ? facts : best;
        highest = MAX(highest, next);
    }
    return best;
}

/* The module whose file or package holds the one at `path`. */
static json_t *holder_of(const json_t *list, const char *path)
{
    EACH_IN (facts, list) {
        const char *own = text_of(facts, "path");
        size_t length = strlen(own);
        if (length > 0 && strncmp(path, own, length) == 0 && (path[length] == '\0' || path[length] == '/'))
            return facts;
    }
    return NULL;
}

/* Offers are sorted, so the first is the newest of its module. Between modules, only the user can choose. */
static bool choose(order *wish, const json_t *candidates, const char *what, json_t **chosen)
{
    const char *name;
    json_t *preferred = NULL;
    for (size_t i = 0; (name = option_at(wish->stock->call, "prefer", i)); i++)
        preferred = first_named(candidates, name) ? first_named(candidates, name) : preferred;
    *chosen = preferred ? preferred : json_array_get(candidates, 0);
    EACH_IN (other, candidates)
        if (!preferred && !answers_to(other, identity_of(*chosen)))
            return give_up(wish, format("%s could be had from %s or %s; pick one with --prefer VENDOR/MODULE", what,
                                        identity_of(*chosen), identity_of(other)));
    return true;
}

/* Stores NULL if there is none. */
static bool choose_for_need(order *wish, const json_t *wanted, json_t **chosen)
{
    const json_t *best = fittest(wish->stock->offers, wanted);
    json_t *candidates = json_array();
    EACH_IN (offer, wish->stock->offers)
        if (best && fitness_for(offer, wanted) == fitness_for(best, wanted))
            json_array_append(candidates, offer);
    bool ok = choose(wish, candidates, need_text(wanted), chosen);
    json_decref(candidates);
    return ok;
}

/* ---- A module, with its superclasses and imports ---- */

/* Without --host, a module that nobody has heard of may be the application. */
static bool do_without(order *wish, const json_t *facts, const json_t *wanted)
{
    const supply *stock = wish->stock;
    const char *from = text_of(wanted, "from");
    const char *lack = format("%s needs %s", text_of(facts, "module"), need_text(wanted));
    if (wish->for_documents && from[0])
        return true; /* the document tells which is the application, so its report will be the judge */
    if (option_value(stock->call, "host") || first_named(stock->installed, from) || first_named(stock->staged, from) ||
        first_named(stock->offers, from))
        return give_up(wish, format("%s, and %s a module that supplies it", lack, repositories_have(wish)));
    json_array_append_new(wish->presumed, json_text(lack));
    return true;
}

static json_t *provider_at_hand(const supply *stock, const json_t *wanted)
{
    json_t *installed = fittest(stock->installed, wanted), *staged = fittest(stock->staged, wanted);
    return fitness_for(staged, wanted) > fitness_for(installed, wanted) ? staged : installed;
}

/* Fetches all that a module needs, and adds to the order whatever of it is not installed. */
static bool include(order *wish, json_t *facts)
{
    const char *path = text_of(facts, "path");
    if (!path[0] || json_object_get(wish->included, path))
        return true;
    json_object_set_new_nocheck(wish->included, path, json_true());
    EACH_IN (wanted, json_object_get(facts, "needs")) {
        json_t *provider, *offer = NULL;
        while (fitness_for(provider = provider_at_hand(wish->stock, wanted), wanted) < FIT_AS_HEIR) {
            if (!choose_for_need(wish, wanted, &offer))
                return false;
            if (fitness_for(offer, wanted) <= fitness_for(provider, wanted))
                break;
            if (!supply_fetch(wish->stock, offer))
                return false;
        }
        if (provider ? !include(wish, provider) : !do_without(wish, facts, wanted))
            return false;
    }
    if (holder_of(wish->stock->staged, path))
        json_array_append(wish->packages, facts);
    return true;
}

static const char *without_version(const char *name)
{
    return format("%.*s", (int)(strchrnul(basename(name), '@') - name), name);
}

static bool lacks_name(order *wish, const char *name)
{
    const char *any_version = without_version(name), *versions = "";
    EACH_IN (offer, wish->stock->offers)
        if (answers_to(offer, any_version))
            versions = format("%s%s%s", versions, versions[0] ? ", " : "", text_of(offer, "version"));
    if (versions[0])
        return give_up(wish, format("no repository has %s; of %s there is %s", name, any_version, versions));
    hint nearest = {.typed = any_version};
    EACH_IN (offer, wish->stock->offers)
        hint_consider(&nearest, strchr(name, '/') ? identity_of(offer) : text_of(offer, "module"));
    return give_up(wish, format("%s a module \"%s\"%s", repositories_have(wish), name, hint_text(&nearest, "")));
}

static json_t *obtain_named(order *wish, const char *name)
{
    supply *stock = wish->stock;
    json_t *candidates = json_array(), *offer, *found = first_named(stock->staged, name);
    EACH_IN (each, stock->offers)
        if (answers_to(each, name))
            json_array_append(candidates, each);
    bool ok = choose(wish, candidates, format("the module %s", name), &offer);
    json_decref(candidates);
    if (!ok || found)
        return ok ? found : NULL;
    if (!offer) {
        lacks_name(wish, name);
        return NULL;
    }
    found = installed_copy(stock, offer);
    return found ? found : supply_fetch(stock, offer);
}

bool order_module(order *wish, const char *operand)
{
    if (is_address(operand))
        return give_up(wish, "a module on a server is installed by its name, with --repo URL");
    bool is_file = is_module_path(without_version(operand));
    json_t *facts = is_file ? supply_take_file(wish->stock, operand) : obtain_named(wish, operand);
    return facts && include(wish, facts);
}

/* ---- A document ---- */

static json_t *need_of(const sheaf_shape *shape, size_t generation)
{
    const sheaf_provider *from = sheaf_shape_provider(shape, generation);
    return class_need(sheaf_shape_ancestor(shape, generation), format("%s/%s", from->vendor, from->name),
                      sheaf_shape_version(shape, generation), 0);
}

/* The classes that the document had from one module: those of one shape, or with NULL of all. */
static json_t *needs_from(const sheaf_manifest *manifest, const sheaf_shape *only, const char *module)
{
    json_t *needs = json_array();
    for (size_t i = 0; i < sheaf_manifest_shape_count(manifest); i++) {
        const sheaf_shape *shape = sheaf_manifest_shape(manifest, i);
        for (size_t level = 0; (!only || shape == only) && sheaf_shape_ancestor(shape, level); level++) {
            json_t *wanted = need_of(shape, level);
            if (!sheaf_shape_provider(shape, level)->is_host && strcmp(text_of(wanted, "from"), module) == 0)
                json_array_append(needs, wanted);
            json_decref(wanted);
        }
    }
    return needs;
}

/* The offer that supplies most of what the document had from the module, and at least something of this shape. */
static json_t *remedy(const supply *stock, const sheaf_manifest *manifest, const sheaf_shape *shape, const char *module)
{
    json_t *own = needs_from(manifest, shape, module), *all = needs_from(manifest, NULL, module), *best = NULL;
    size_t highest = 0;
    EACH_IN (offer, stock->offers) {
        size_t helps = json_array_size(own) == 0 && answers_to(offer, module), score = helps;
        EACH_IN (wanted, own)
            helps += fitness_for(offer, wanted);
        for (size_t i = 0; helps && i < json_array_size(all); i++)
            score += fitness_for(offer, json_array_get(all, i));
        if (score > highest && !installed_copy(stock, offer)) {
            best = offer;
            highest = score;
        }
    }
    json_decref(own);
    json_decref(all);
    return best;
}

/* Fetches what a module needs, without adding to the order: it may turn out not to serve. */
static bool explore(order *wish, json_t *facts)
{
    order trial = order_new(wish->stock);
    trial.for_documents = true;
    bool ok = include(&trial, facts);
    order_free(&trial);
    return ok;
}

/* Fetches something for the first hole that the repositories might mend, if there is one. */
static bool mend(order *wish, const sheaf_manifest *manifest, const sheaf_report *report)
{
    supply *stock = wish->stock;
    size_t before = json_array_size(stock->staged);
    const sheaf_report_class *entry;
    for (size_t i = 0; json_array_size(stock->staged) == before && (entry = sheaf_report_class_at(report, i)); i++) {
        if (entry->status <= SHEAF_STATUS_MOVED)
            continue;
        json_t *found = holder_of(stock->installed, entry->found.path);
        if (found && !explore(wish, found))
            return false;
        json_t *offer = json_array_size(stock->staged) == before
                            ? remedy(stock, manifest, sheaf_manifest_shape(manifest, i), entry->needs)
                            : NULL;
        if (offer && !((found = supply_fetch(stock, offer)) && explore(wish, found)))
            return false;
    }
    return true;
}

static bool include_loads(order *wish, const sheaf_report *report)
{
    const sheaf_report_module *load;
    for (size_t i = 0; (load = sheaf_report_load_at(report, i)); i++) {
        json_t *facts = holder_of(wish->stock->staged, load->path);
        facts = facts ? facts : holder_of(wish->stock->installed, load->path);
        if (facts && !include(wish, facts))
            return false;
    }
    return true;
}

bool order_for_document(order *wish, const char *path)
{
    supply *stock = wish->stock;
    sheaf_error *error = NULL;
    sheaf_manifest *manifest = read_manifest(stock->call, path, &error);
    bool ok = false;
    wish->for_documents = true;
    for (bool going = manifest != NULL; going;) {
        size_t before = json_array_size(stock->staged);
        sheaf_report *report = sheaf_catalog_check(stock->call->catalog, manifest, path, 0, &error);
        ok = report && (sheaf_report_ok(report) ? include_loads(wish, report) : mend(wish, manifest, report));
        going = ok && json_array_size(stock->staged) > before;
        if (ok && !going && !sheaf_report_ok(report)) {
            if (!stock->call->json)
                print_report(report);
            ok = give_up(wish, format("%s all that %s needs", repositories_have(wish), path));
        }
        sheaf_report_free(report);
    }
    wish->for_documents = false;
    sheaf_manifest_free(manifest);
    if (error)
        stock->status = failure(error);
    return ok;
}

bool order_is_sound(order *wish)
{
    sheaf_findings *findings = need(sheaf_catalog_conflicts(wish->stock->call->catalog, NULL));
    const sheaf_finding *finding;
    bool ok = true;
    for (size_t i = 0; (finding = sheaf_findings_at(findings, i)); i++)
        if (finding->kind == SHEAF_FINDING_UNLOADABLE &&
            holder_of(wish->packages, sheaf_finding_module_at(finding, 0)->path))
            ok = give_up(wish, format("%s could not be loaded: %s", finding->subject, finding->message));
    sheaf_findings_free(findings);
    return ok;
}
