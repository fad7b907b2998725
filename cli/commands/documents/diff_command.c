/* sheaf diff: the objects and fields in which two documents differ. */
#include "cli/allocation.h"
#include "cli/output/lost.h"
#include "cli/output/values.h"
#include "cli/setup.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHOWN_OF_A_LIST = 20
};

typedef struct tally {
    bool shows_all;
    uint64_t added, removed, changed;
    bool new_root;
    const void *object; /* the last one that had a heading */
    char *field;        /* the last one of that object, up to its first index */
    uint64_t in_field;  /* the differences there */
} tally;

static void end_field(tally *seen)
{
    if (!seen->shows_all && seen->in_field > SHOWN_OF_A_LIST)
        say_line(FAINT, "    %s: %" PRIu64 " more, which --all shows", seen->field, seen->in_field - SHOWN_OF_A_LIST);
    free(seen->field);
    seen->field = NULL;
    seen->in_field = 0;
}

static void say_object(style look, const char *mark, const void *object)
{
    say(look, "%s", mark);
    say_value(look, sheaf_ref((void *)object), NULL);
}

static void say_side(style look, const sheaf_value *value, const sheaf_field *field)
{
    if (value)
        say_value(look, *value, field);
    else
        say(FAINT, "(absent)");
}

static void print_value_change(tally *seen, const sheaf_change *change)
{
    size_t length = strcspn(change->path, "[");
    if (!seen->field || strlen(seen->field) != length || strncmp(seen->field, change->path, length) != 0) {
        end_field(seen);
        seen->field = need(strndup(change->path, length));
    }
    if (++seen->in_field > SHOWN_OF_A_LIST && !seen->shows_all)
        return;
    say(PLAIN, "    %s: ", change->path);
    say_side(BAD, change->old_value, change->old_field);
    say(PLAIN, " -> ");
    say_side(GOOD, change->new_value, change->new_field);
    end_line();
}

/* Such as "example.org/Fuel/Injector 2, example.org/Builder/Part 1". Release it with free(). */
static char *ancestry_of(const void *object)
{
    const sheaf_shape *shape = sheaf_shape_of(object);
    char *text = need(strdup(""));
    const sheaf_provider *provider;
    for (size_t up = 0; (provider = sheaf_shape_provider(shape, up)); up++) {
        char *longer = format_new("%s%s%s/%s/%s %u", text, up ? ", " : "", provider->vendor, provider->name,
                                  sheaf_shape_ancestor(shape, up), sheaf_shape_version(shape, up));
        free(text);
        text = longer;
    }
    return text;
}

static void print_class_change(const sheaf_change *change)
{
    char *before = ancestry_of(change->before), *after = ancestry_of(change->after);
    say(PLAIN, "    class: ");
    say(BAD, "%s", before);
    say(PLAIN, " -> ");
    say_line(GOOD, "%s", after);
    free(before);
    free(after);
}

static void print_change_within(tally *seen, const sheaf_change *change)
{
    if (seen->object != change->after) {
        end_field(seen);
        say_object(BOLD, "~ ", change->after);
        end_line();
        seen->object = change->after;
        seen->changed++;
    }
    if (change->kind == SHEAF_CHANGE_VALUE)
        print_value_change(seen, change);
    else if (change->kind == SHEAF_CHANGE_CLASS)
        print_class_change(change);
    else
        say_line(PLAIN, "    content: %" PRIu64 " bytes -> %" PRIu64 " other bytes",
                 sheaf_attachment_size(change->before), sheaf_attachment_size(change->after));
}

static bool print_change(void *context, const sheaf_change *change)
{
    tally *seen = context;
    if (change->before && change->after && change->kind != SHEAF_CHANGE_ROOT) {
        print_change_within(seen, change);
        return !ferror(stdout);
    }
    end_field(seen);
    if (change->kind == SHEAF_CHANGE_ROOT) {
        say(BOLD, "root:");
        say_object(BAD, " ", change->before);
        say(PLAIN, " ->");
        say_object(GOOD, " ", change->after);
        seen->new_root = true;
    } else if (change->kind == SHEAF_CHANGE_ADDED) {
        say_object(GOOD, "+ ", change->after);
        seen->added++;
    } else {
        say_object(BAD, "- ", change->before);
        seen->removed++;
    }
    end_line();
    return !ferror(stdout);
}

static json_t *json_ancestry(const void *object)
{
    char *text = ancestry_of(object);
    json_t *value = json_text(text);
    free(text);
    return value;
}

static bool print_json_change(void *context, const sheaf_change *change)
{
    static const char *const kinds[] = {
        [SHEAF_CHANGE_ADDED] = "added", [SHEAF_CHANGE_REMOVED] = "removed", [SHEAF_CHANGE_CLASS] = "class",
        [SHEAF_CHANGE_VALUE] = "value", [SHEAF_CHANGE_CONTENT] = "content", [SHEAF_CHANGE_ROOT] = "root"};
    const void *object = change->after ? change->after : change->before;
    json_t *before = NULL, *after = NULL;
    if (change->kind == SHEAF_CHANGE_ROOT) {
        before = json_id(change->before);
        after = json_id(change->after);
    } else if (change->kind == SHEAF_CHANGE_CLASS) {
        before = json_ancestry(change->before);
        after = json_ancestry(change->after);
    } else {
        before = change->old_value ? json_value(*change->old_value, change->old_field) : NULL;
        after = change->new_value ? json_value(*change->new_value, change->new_field) : NULL;
    }
    print_json(json_pack("{ss so so so* so* so*}", "change", kinds[change->kind], "id", json_id(object), "class",
                         json_text(sheaf_shape_name(sheaf_shape_of(object))), "path",
                         change->kind == SHEAF_CHANGE_VALUE ? json_text(change->path) : NULL, "old", before, "new",
                         after));
    ((tally *)context)->changed++;
    return !ferror(stdout);
}

static int diff(invocation *call)
{
    sheaf_error *error = NULL;
    tally seen = {.shows_all = option_value(call, "all") != NULL};
    sheaf_doc *before = open_document(call, call->operands[0], SHEAF_OPEN_PARTIAL, &error);
    sheaf_doc *after = before ? open_document(call, call->operands[1], SHEAF_OPEN_PARTIAL, &error) : NULL;
    size_t lost = after ? warn_of_losses(before, call->operands[0]).count : 0;
    lost += after ? warn_of_losses(after, call->operands[1]).count : 0;
    bool ok = after && sheaf_doc_diff(before, after, call->json ? print_json_change : print_change, &seen, &error);
    end_field(&seen);
    sheaf_doc_close(before);
    sheaf_doc_close(after);
    if (!ok)
        return after ? failure(error) : input_failure(call->operands[before ? 1 : 0], error);
    bool objects_differ = seen.changed || seen.added || seen.removed;
    if (objects_differ && !call->json)
        say_line(FAINT, "%s changed, %" PRIu64 " added, %" PRIu64 " removed",
                 counted(seen.changed, "object", "objects"), seen.added, seen.removed);
    return objects_differ || seen.new_root || lost > 0 ? STATUS_FINDING : STATUS_WELL;
}

const command diff_command = {
    .name = "diff",
    .usage = "A B",
    .summary = "Show the objects and fields in which two documents differ",
    .details = "Objects pair up by id: ~ marks one that changed, + one that only B has, and -\n"
               "one that only A has. The documents may be of any form. No module is needed.",
    .least = 2,
    .most = 2,
    .options = (const command_option[]){{"all", .help = "show every item that differs in a long list"}, {0}},
    .has_json = true,
    .takes_documents = true,
    .run = diff,
};
