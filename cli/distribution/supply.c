#include "cli/distribution/supply.h"

#include "cli/allocation.h"
#include "cli/distribution/download.h"
#include "cli/distribution/keys.h"
#include "cli/distribution/packed.h"
#include "cli/distribution/repository.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <string.h>

static bool rescan(supply *stock, const char *package)
{
    invocation *call = stock->call;
    sheaf_error *error = NULL;
    sheaf_catalog_unref(call->catalog);
    call->catalog = !package || sheaf_search_add_file(call->search, package, &error)
                        ? sheaf_search_scan(call->search, &error)
                        : NULL;
    if (!call->catalog)
        stock->status = failure(error);
    return call->catalog != NULL;
}

/* Takes the facts. */
static json_t *enlist(json_t *list, json_t *facts, const char *path)
{
    json_object_set_new(facts, "path", json_string_nocheck(path));
    json_array_append_new(list, facts);
    return facts;
}

bool supply_open(supply *stock, invocation *call, staging *area)
{
    *stock = (supply){call, area, trusted_keys(call), json_array(), json_array(), .status = STATUS_TROUBLE};
    sheaf_search_allow_sources(call->search, true); /* whether to compile them is for the application to say */
    if (!stock->keys || !(stock->offers = read_repositories(call)) || !rescan(stock, NULL))
        return false;
    for (const sheaf_module_info **each = keep(sheaf_catalog_modules(call->catalog, NULL)); *each; each++)
        if (!(*each)->fault[0])
            enlist(stock->installed, describe_module(*each), (*each)->path);
    return true;
}

void supply_close(supply *stock)
{
    json_decref(stock->installed);
    json_decref(stock->staged);
    json_decref(stock->offers);
}

/* What is on the user's own disk needs no signature unless --trust is given, but must match one that it has. */
static bool check_signature(supply *stock, const char *package, const char *title, bool remote)
{
    bool required = remote || option_value(stock->call, "trust");
    sheaf_error *error = NULL;
    if ((!required && !has_signature(package)) ||
        sheaf_package_verify(package, required ? stock->keys : NULL, NULL, &error))
        return true;
    complain("%s is refused: %s", title, sheaf_error_message(error));
    if (sheaf_package_verify(package, NULL, NULL, NULL))
        advise_on_trust();
    if (sheaf_error_code(error) == SHEAF_ERROR_UNTRUSTED)
        stock->status = STATUS_FINDING;
    sheaf_error_free(error);
    return false;
}

static json_t *stage(supply *stock, const char *room, const char *file, const char *title, bool remote)
{
    const char *package = unpack_into(room, file, true);
    const sheaf_module_info *module =
        package && check_signature(stock, package, title, remote) ? read_unpacked(package, title) : NULL;
    json_t *facts = module ? describe_package(module) : NULL;
    sheaf_module_info_unref(module);
    return facts && enlist(stock->staged, facts, package) && rescan(stock, package) ? facts : NULL;
}

json_t *supply_take_file(supply *stock, const char *path)
{
    const char *room = staging_room(stock->area), *file = path;
    const sheaf_module_info *loose = sheaf_module_info_read(path, NULL);
    sheaf_error *error = NULL;
    if (room && loose) {
        file = format("%s/%s." SHEAF_PACKED_EXTENSION, room, release_name(loose));
        sheaf_package_pack(path, NULL, file, &error);
    }
    sheaf_module_info_unref(loose);
    if (!error)
        return room ? stage(stock, room, file, path, false) : NULL;
    stock->status = failure(error);
    return NULL;
}

json_t *supply_fetch(supply *stock, json_t *offer)
{
    const char *room = staging_room(stock->area), *file = room ? fetch_offer(offer, room) : NULL;
    const char *title = offer_location(offer), *promised = release_of(offer);
    const char *name = format("%s@%s", identity_of(offer), text_of(offer, "version"));
    json_t *facts = file ? stage(stock, room, file, title, is_address(text_of(offer, "repository"))) : NULL;
    for (size_t i = json_array_size(stock->offers); i-- > 0;) /* other repositories may have it too */
        if (json_array_get(stock->offers, i) == offer || answers_to(json_array_get(stock->offers, i), name))
            json_array_remove(stock->offers, i);
    if (!facts || strcmp(release_of(facts), promised) == 0)
        return facts;
    complain("%s is refused: it holds %s, and the index promised %s", title, release_of(facts), promised);
    stock->status = STATUS_FINDING;
    return NULL;
}
