/* sheaf diff: the objects and fields in which two documents differ. */
#include "cli/allocation.h"
#include "cli/output/reports.h"
#include "cli/output/values.h"
#include "cli/setup.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SHOWN_OF_A_LIST = 20
};

typedef struct change_tally {
    bool shows_all;                   /* --all was given, so long lists are not cut short */
    uint64_t added, removed, changed; /* objects */
    bool new_root;                    /* the documents have different roots */
    const void *object;               /* the last one that had a heading */
    char *field;                      /* the path of its last change, up to the first index */
    uint64_t in_field;                /* the changes so far whose paths begin so */
} change_tally;

static void end_field(change_tally *tally)
{
    if (!tally->shows_all && tally->in_field > MOST_SHOWN_OF_A_LIST)
        print_line(FAINT, "    %s: %" PRIu64 " more, which --all shows", tally->field,
                   tally->in_field - MOST_SHOWN_OF_A_LIST);
    free(tally->field);
    tally->field = NULL;
    tally->in_field = 0;
}

static void print_object(text_style style, const char *mark, const void *object)
{
    print_text(style, "%s", mark);
    print_value(style, sheaf_ref((void *)object), NULL);
}

static void print_side(text_style style, const sheaf_value *value, const sheaf_field *field)
{
    if (value)
        print_value(style, *value, field);
    else
        print_text(FAINT, "(absent)");
}

static bool is_of_an_item(const sheaf_change *change)
{
    return change->kind == SHEAF_CHANGE_ITEM_INSERTED || change->kind == SHEAF_CHANGE_ITEM_REMOVED ||
           change->kind == SHEAF_CHANGE_ITEM_MOVED;
}

/* A struct has no value: its members follow. */
static void print_item(const sheaf_change *change)
{
    bool is_removed = change->kind == SHEAF_CHANGE_ITEM_REMOVED, is_moved = change->kind == SHEAF_CHANGE_ITEM_MOVED;
    text_style style = is_removed ? BAD : is_moved ? WARNING : GOOD;
    const sheaf_value *value = is_removed ? change->old_value : change->new_value;
    print_text(style, "%s%s", is_removed ? "removed" : is_moved ? "moved" : "inserted", value ? " " : "");
    if (value)
        print_value(style, *value, is_removed ? change->old_field : change->new_field);
    if (is_moved)
        print_text(style, " from [%zu]", change->old_index);
    if (is_moved && change->key)
        print_text(style, " to [%zu]", change->new_index);
}

static void print_value_change(change_tally *tally, const sheaf_change *change)
{
    size_t length = strcspn(change->path, "[");
    if (!tally->field || strlen(tally->field) != length || strncmp(tally->field, change->path, length) != 0) {
        end_field(tally);
        tally->field = check_allocation(strndup(change->path, length));
    }
    tally->in_field++;
    if (tally->in_field > MOST_SHOWN_OF_A_LIST && !tally->shows_all)
        return;
    print_text(PLAIN, "    %s", change->key ? "" : change->path);
    if (change->key)
        print_value(PLAIN, sheaf_string(change->key), change->new_field ? change->new_field : change->old_field);
    print_text(PLAIN, ": ");
    if (is_of_an_item(change)) {
        print_item(change);
    } else {
        print_side(BAD, change->old_value, change->old_field);
        print_text(PLAIN, " -> ");
        print_side(GOOD, change->new_value, change->new_field);
    }
    end_line();
}

/* Such as "example.org/Fuel/Injector 2, example.org/Builder/Part 1". Release it with free(). */
static char *ancestry_of(const void *object)
{
    const sheaf_shape *shape = sheaf_shape_of(object);
    char *text = check_allocation(strdup(""));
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
    print_text(PLAIN, "    class: ");
    print_text(BAD, "%s", before);
    print_text(PLAIN, " -> ");
    print_line(GOOD, "%s", after);
    free(before);
    free(after);
}

static void print_change_within(change_tally *tally, const sheaf_change *change)
{
    if (tally->object != change->after) {
        end_field(tally);
        print_object(BOLD, "~ ", change->after);
        end_line();
        tally->object = change->after;
        tally->changed++;
    }
    if (change->kind == SHEAF_CHANGE_VALUE || is_of_an_item(change))
        print_value_change(tally, change);
    else if (change->kind == SHEAF_CHANGE_CLASS)
        print_class_change(change);
    else
        print_line(PLAIN, "    content: %" PRIu64 " bytes -> %" PRIu64 " other bytes",
                   sheaf_attachment_size(change->before), sheaf_attachment_size(change->after));
}

static bool print_change(void *context, const sheaf_change *change)
{
    change_tally *tally = context;
    if (change->before && change->after && change->kind != SHEAF_CHANGE_ROOT) {
        print_change_within(tally, change);
        return !ferror(stdout);
    }
    end_field(tally);
    if (change->kind == SHEAF_CHANGE_ROOT) {
        print_text(BOLD, "root:");
        print_object(BAD, " ", change->before);
        print_text(PLAIN, " ->");
        print_object(GOOD, " ", change->after);
        tally->new_root = true;
    } else if (change->kind == SHEAF_CHANGE_ADDED) {
        print_object(GOOD, "+ ", change->after);
        tally->added++;
    } else {
        print_object(BAD, "- ", change->before);
        tally->removed++;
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
    static const char *const kinds[] = {[SHEAF_CHANGE_ADDED] = "added",
                                        [SHEAF_CHANGE_REMOVED] = "removed",
                                        [SHEAF_CHANGE_CLASS] = "class",
                                        [SHEAF_CHANGE_VALUE] = "value",
                                        [SHEAF_CHANGE_CONTENT] = "content",
                                        [SHEAF_CHANGE_ROOT] = "root",
                                        [SHEAF_CHANGE_ITEM_INSERTED] = "item-inserted",
                                        [SHEAF_CHANGE_ITEM_REMOVED] = "item-removed",
                                        [SHEAF_CHANGE_ITEM_MOVED] = "item-moved"};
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
    bool is_moved = change->kind == SHEAF_CHANGE_ITEM_MOVED;
    json_t *from = is_moved ? json_integer((json_int_t)change->old_index) : NULL;
    json_t *to = is_moved ? json_integer((json_int_t)change->new_index) : NULL;
    print_json(json_pack(
        "{ss so so so* so* so* so* so* so*}", "change", kinds[change->kind], "id", json_id(object), "class",
        json_text(sheaf_shape_name(sheaf_shape_of(object))), "path", change->path[0] ? json_text(change->path) : NULL,
        "key", change->key ? json_text(change->key) : NULL, "from", from, "to", to, "old", before, "new", after));
    change_tally *tally = context;
    tally->changed++;
    return !ferror(stdout);
}

static int compare_documents(const command_invocation *invocation, const sheaf_doc *before, const sheaf_doc *after)
{
    warn_of_findings(invocation->operands[0], sheaf_report_findings(sheaf_doc_report(before)));
    warn_of_findings(invocation->operands[1], sheaf_report_findings(sheaf_doc_report(after)));
    bool lacks_files = !findings_are_ok(sheaf_report_findings(sheaf_doc_report(before))) ||
                       !findings_are_ok(sheaf_report_findings(sheaf_doc_report(after)));
    sheaf_error *error = NULL;
    change_tally tally = {.shows_all = option_value(invocation, "all") != NULL};
    bool ok = sheaf_doc_diff(before, after, invocation->json ? print_json_change : print_change, &tally, &error);
    end_field(&tally);
    if (!ok)
        return report_error(error);
    bool objects_differ = tally.changed || tally.added || tally.removed;
    if (objects_differ && !invocation->json)
        print_line(FAINT, "%s changed, %" PRIu64 " added, %" PRIu64 " removed",
                   counted(tally.changed, "object", "objects"), tally.added, tally.removed);
    return objects_differ || tally.new_root || lacks_files ? STATUS_FINDING : STATUS_WELL;
}

static int diff(command_invocation *invocation)
{
    sheaf_error *error = NULL;
    sheaf_doc *before = open_document(invocation, invocation->operands[0], SHEAF_OPEN_PARTIAL, &error);
    if (!before)
        return report_input_error(invocation->operands[0], error);
    sheaf_doc *after = open_document(invocation, invocation->operands[1], SHEAF_OPEN_PARTIAL, &error);
    int status;
    if (after)
        status = compare_documents(invocation, before, after);
    else
        status = report_input_error(invocation->operands[1], error);
    sheaf_doc_close(before);
    sheaf_doc_close(after);
    return status;
}

const command diff_command = {
    .name = "diff",
    .usage = "A B",
    .summary = "Show the objects and fields in which two documents differ",
    .details = "Objects pair up by id: ~ marks one that changed, + one that only B has, and -\n"
               "one that only A has. The documents may be of any form. No module is needed.",
    .min_operands = 2,
    .max_operands = 2,
    .options = (const command_option[]){{"all", .help = "show every item that differs in a long list"}, {0}},
    .has_json = true,
    .takes_documents = true,
    .run = diff,
};
