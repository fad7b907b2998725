/* sheaf search: what the repositories have. */
#include "cli/allocation.h"
#include "cli/distribution/download.h"
#include "cli/distribution/repository.h"
#include "cli/output/grid.h"

#include <string.h>

typedef enum topic {
    BY_NAME,
    BY_CLASS,
    BY_PROTOCOL,
    BY_TAG,
    BY_ANYTHING
} topic;

/* An option asks for a whole name, and an operand for a part of one. */
typedef struct query {
    topic about;
    const char *text;
} query;

static bool says(const query *asked, topic about, const char *text)
{
    if (asked->about == BY_ANYTHING)
        return text && strcasestr(text, asked->text);
    return text && asked->about == about && strcasecmp(text, asked->text) == 0;
}

static bool any_says(const query *asked, topic about, const json_t *facts, const char *member)
{
    EACH_IN (word, json_object_get(facts, member))
        if (says(asked, about, json_string_value(word)))
            return true;
    return false;
}

static bool matches(const query *asked, const json_t *facts)
{
    bool found = says(asked, BY_NAME, text_of(facts, "module")) || says(asked, BY_NAME, identity_of(facts)) ||
                 says(asked, BY_ANYTHING, text_of(facts, "title")) || any_says(asked, BY_NAME, facts, "was") ||
                 any_says(asked, BY_PROTOCOL, facts, "protocols");
    EACH_IN (cls, json_object_get(facts, "classes"))
        found = found || says(asked, BY_CLASS, text_of(cls, "name")) || any_says(asked, BY_CLASS, cls, "was") ||
                says(asked, BY_ANYTHING, text_of(cls, "title")) || any_says(asked, BY_TAG, cls, "tags");
    EACH_IN (inner, json_object_get(facts, "plugins"))
        found = found || matches(asked, inner);
    return found;
}

static bool is_wanted(const invocation *call, const json_t *offer)
{
    static const char *const options[] = {
        [BY_NAME] = "name", [BY_CLASS] = "class", [BY_PROTOCOL] = "protocol", [BY_TAG] = "tag"};
    bool wanted = true;
    const char *text;
    for (topic about = BY_NAME; about < BY_ANYTHING; about++)
        for (size_t i = 0; (text = option_at(call, options[about], i)); i++)
            wanted = wanted && matches(&(query){about, text}, offer);
    for (char **word = call->operands; *word; word++)
        wanted = wanted && matches(&(query){BY_ANYTHING, *word}, offer);
    return wanted;
}

static const char *summary_of(const json_t *offer)
{
    const json_t *classes = json_object_get(offer, "classes");
    const char *names = "";
    for (size_t i = 0; i < json_array_size(classes) && i <= 5; i++)
        names = format("%s%s%s", names, i ? ", " : "", i < 5 ? text_of(json_array_get(classes, i), "name") : "...");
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
        say_line(PLAIN, "No module matches.");
}

static int search(invocation *call)
{
    json_t *offers = read_repositories(call);
    if (!offers)
        return STATUS_TROUBLE;
    json_t *found = json_array();
    EACH_IN (offer, offers) {
        json_object_set_new(offer, "repository", json_text(shown_location(text_of(offer, "repository"))));
        if (is_wanted(call, offer))
            json_array_append(found, offer);
    }
    if (call->json)
        print_json(json_pack("{sO}", "modules", found));
    else
        print_offers(found);
    int status = json_array_size(found) > 0 ? STATUS_WELL : STATUS_FINDING;
    json_decref(found);
    json_decref(offers);
    return status;
}

const command search_command = {
    .name = "search",
    .usage = "[WORD...] --repo PLACE",
    .summary = "Find modules in repositories",
    .details = "A WORD may be any part of a module's name, vendor or title, or of a class, a\n"
               "protocol or a tag. All that is asked must match, and case does not matter.",
    .most = INT_MAX,
    .options = (const command_option[]){{REPOSITORY_OPTION, .required = true},
                                        {"name", 0, "MODULE", .help = "only modules of this name"},
                                        {"class", 0, "NAME", .help = "only those that have this class"},
                                        {"protocol", 0, "NAME", .help = "only those that implement this protocol"},
                                        {"tag", 0, "TAG", .help = "only those with a class that has this tag"},
                                        {0}},
    .has_json = true,
    .run = search,
};
