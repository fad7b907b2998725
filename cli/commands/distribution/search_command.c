/* sheaf search: what the repositories have. */
#include "cli/allocation.h"
#include "cli/distribution/repository.h"
#include "cli/output/grid.h"
#include "cli/setup.h"

#include <string.h>

typedef enum topic {
    BY_NAME,
    BY_CLASS,
    BY_PROTOCOL,
    BY_TAG,
    BY_ANYTHING
} search_topic;

/* An option asks for a whole name, and an operand for a part of one. */
typedef struct search_term {
    search_topic topic;
    const char *text;
} search_term;

static bool text_matches(const search_term *term, search_topic topic, const char *text)
{
    if (term->topic == BY_ANYTHING)
        return text && strcasestr(text, term->text);
    return text && term->topic == topic && strcasecmp(text, term->text) == 0;
}

static bool any_word_matches(const search_term *term, search_topic topic, const json_t *entry, const char *member)
{
    EACH_IN (word, json_object_get(entry, member))
        if (text_matches(term, topic, json_string_value(word)))
            return true;
    return false;
}

static bool class_matches(const search_term *term, const json_t *cls)
{
    return text_matches(term, BY_CLASS, text_of(cls, "name")) || any_word_matches(term, BY_CLASS, cls, "was") ||
           text_matches(term, BY_ANYTHING, text_of(cls, "title")) || any_word_matches(term, BY_TAG, cls, "tags");
}

static bool has_name(const search_term *term, const json_t *entry)
{
    const char *name = text_of(entry, "module"), *identity = format("%s/%s", text_of(entry, "vendor"), name);
    return text_matches(term, BY_NAME, name) || text_matches(term, BY_NAME, identity);
}

static bool module_matches(const search_term *term, const json_t *entry)
{
    if (has_name(term, entry) || any_word_matches(term, BY_NAME, entry, "was"))
        return true;
    if (text_matches(term, BY_ANYTHING, text_of(entry, "title")) ||
        any_word_matches(term, BY_PROTOCOL, entry, "protocols"))
        return true;
    EACH_IN (cls, json_object_get(entry, "classes"))
        if (class_matches(term, cls))
            return true;
    EACH_IN (plug_in, json_object_get(entry, "plugins"))
        if (module_matches(term, plug_in))
            return true;
    return false;
}

/* "Name@1.2.0" is a whole name, wherever it is given. */
static bool offer_matches(search_topic topic, const char *text, const json_t *offer)
{
    const char *version = version_in_name(text);
    if (!version || (topic != BY_NAME && topic != BY_ANYTHING))
        return module_matches(&(search_term){topic, text}, offer);
    if (sheaf_version_compare(version, text_of(offer, "version")) == 0 &&
        has_name(&(search_term){BY_NAME, without_version(text)}, offer))
        return true;
    EACH_IN (plug_in, json_object_get(offer, "plugins"))
        if (offer_matches(topic, text, plug_in))
            return true;
    return false;
}

static bool is_wanted(const command_invocation *invocation, const json_t *offer)
{
    static const char *const options[] = {
        [BY_NAME] = "name", [BY_CLASS] = "class", [BY_PROTOCOL] = "protocol", [BY_TAG] = "tag"};
    const char *text;
    for (search_topic topic = BY_NAME; topic < BY_ANYTHING; topic++)
        for (size_t i = 0; (text = option_at(invocation, options[topic], i)); i++)
            if (!offer_matches(topic, text, offer))
                return false;
    for (char **word = invocation->operands; *word; word++)
        if (!offer_matches(BY_ANYTHING, *word, offer))
            return false;
    return true;
}

static const char *summary_of(const json_t *offer)
{
    enum {
        CLASSES_SHOWN = 5
    };
    const json_t *classes = json_object_get(offer, "classes");
    const char *names = "";
    for (size_t i = 0; i < json_array_size(classes) && i < CLASSES_SHOWN; i++)
        names = format("%s%s%s", names, i ? ", " : "", text_of(json_array_get(classes, i), "name"));
    if (json_array_size(classes) > CLASSES_SHOWN)
        names = format("%s, ...", names);
    const char *title = text_of(offer, "title");
    return title[0] && names[0] ? format("%s (%s)", title, names) : format("%s%s", title, names);
}

static void print_offers(const json_t *offers)
{
    grid rows = {0};
    EACH_IN (offer, offers) {
        grid_add(&rows, BOLD, "%s", text_of(offer, "module"));
        grid_add(&rows, PLAIN, "%s", text_of(offer, "version"));
        grid_add(&rows, FAINT, "%s", text_of(offer, "vendor"));
        grid_add(&rows, PLAIN, "%s", summary_of(offer));
        grid_end_row(&rows);
    }
    grid_print(&rows);
    if (json_array_size(offers) == 0)
        print_line(PLAIN, "No module matches.");
}

static int search_in(const command_invocation *invocation, const repository_set *repositories)
{
    json_t *found = json_array();
    EACH_IN (offer, repositories->offers) {
        json_object_set_new(offer, "repository", json_text(shown_location(text_of(offer, "repository"))));
        if (is_wanted(invocation, offer))
            json_array_append(found, offer);
    }
    if (invocation->json)
        print_json(json_pack("{sO sO}", "modules", found, "unavailable", repositories->unavailable));
    else
        print_offers(found);
    bool has_found = json_array_size(found) > 0;
    json_decref(found);
    return has_found ? STATUS_WELL : status_of_not_finding(repositories);
}

static int search(command_invocation *invocation)
{
    repository_set repositories;
    int status = STATUS_TROUBLE;
    if (read_repositories(invocation, &repositories))
        status = search_in(invocation, &repositories);
    repositories_free(&repositories);
    return status;
}

const command search_command = {
    .name = "search",
    .usage = "[WORD...] --repo PLACE",
    .summary = "Find modules in repositories",
    .details = "A WORD may be any part of a module's name, vendor or title, or of a class, a\n"
               "protocol or a tag. All that is asked must match, and case does not matter.\n"
               "[VENDOR/]NAME@VERSION finds one release.",
    .max_operands = INT_MAX,
    .options = (const command_option[]){{REPOSITORY_OPTION, .required = true},
                                        {"name", 0, "MODULE", .help = "only modules of this name"},
                                        {"class", 0, "NAME", .help = "only those that have this class"},
                                        {"protocol", 0, "NAME", .help = "only those that implement this protocol"},
                                        {"tag", 0, "TAG", .help = "only those with a class that has this tag"},
                                        {CACERT_OPTION},
                                        {CAPATH_OPTION},
                                        {0}},
    .has_json = true,
    .run = search,
};
