/* sheaf graph: a document, its classes, their modules and its other needs, in Graphviz's DOT. */
#include "cli/allocation.h"
#include "cli/output/need_lists.h"
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <string.h>

enum {
    LONGEST_LINE = 200 /* dot refuses very long strings */
};

#define COLOURS_SOUND "color=\"#5f6b7a\", fillcolor=\"#f4f6f8\""
#define COLOURS_CONFLICT "color=\"#b26a00\", fillcolor=\"#ffe9c2\""
#define COLOURS_FAULTY "color=\"#c62828\", fillcolor=\"#ffdede\""

/* U+FFFE and U+FFFF, which no SVG may hold. */
static bool is_noncharacter(const char *text)
{
    return strncmp(text, "\xef\xbf", 2) == 0 && (unsigned char)text[2] >= 0xBE;
}

/* Writes a line of a quoted label. In one, dot gives meanings to backslashes and to entities. */
static void put_label_line(const char *text)
{
    char *safe = check_allocation(sheaf_printable(text));
    const char *at = safe;
    for (; *at && (at - safe < LONGEST_LINE || (*at & 0xC0) == 0x80); at++) {
        if (*at == '&') {
            fputs("&amp;", stdout);
        } else if (is_noncharacter(at)) {
            printf("\\\\xef\\\\xbf\\\\x%02x", (unsigned char)at[2]);
            at += 2;
        } else {
            printf("%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
        }
    }
    fputs(*at ? "...\\n" : "\\n", stdout);
    sheaf_free(safe);
}

/* `lines` ends in NULL; empty ones are left out. */
static void put_node(const char *id, const char *outline, const char *colours, const char *const *lines)
{
    printf("    %s [shape=%s, %s, label=\"", id, outline, colours);
    for (; *lines; lines++)
        if (**lines)
            put_label_line(*lines);
    puts("\"];");
}

/* Draws it unless `drawn` has it, and returns its id. `note` is a path, or a word for why there is none. */
static const char *draw_module(json_t *drawn, const char *colours, const char *name, const char *version,
                               const char *note)
{
    const char *key = format("%s\n%s\n%s", name, version, note), *id = json_string_value(json_object_get(drawn, key));
    if (!id) {
        id = format("module%zu", json_object_size(drawn));
        json_object_set_new_nocheck(drawn, key, json_string(id));
        put_node(id, "component", colours,
                 (const char *[]){version[0] ? format("%s %s", name, version) : name, note, NULL});
    }
    return id;
}

static const char *draw_installed(json_t *drawn, const char *colours, sheaf_report_module module)
{
    return draw_module(drawn, colours, module.module, module.version, module.path[0] ? module.path : "built in");
}

static const char *draw_loaded(json_t *drawn, const sheaf_module_info *module)
{
    return draw_installed(drawn, COLOURS_SOUND,
                          (sheaf_report_module){module->name, module->version, module->vendor, module->path});
}

/* The document gives a version and an address only for the class's own module. */
static const char *draw_wanted(json_t *drawn, const sheaf_report_class *entry)
{
    bool own = strcmp(entry->needs, full_module_name(entry->vendor, entry->module)) == 0;
    const char *note = own && entry->url[0] ? format("to be installed from %s", entry->url) : "to be installed";
    return draw_module(drawn, COLOURS_FAULTY ", style=\"filled,dashed\"", entry->needs, own ? entry->version : "",
                       note);
}

static void draw_loads(json_t *drawn, sheaf_catalog *catalog, const sheaf_report *report)
{
    const sheaf_module_info **loads = modules_to_load(catalog, report);
    for (const sheaf_module_info **module = loads; *module; module++) {
        const char *id = draw_loaded(drawn, *module);
        for (const sheaf_module_info **user = give_back_at_exit(sheaf_catalog_importers(catalog, *module, NULL)); *user;
             user++)
            for (const sheaf_module_info **loaded = loads; *loaded; loaded++)
                if (*loaded == *user)
                    printf("    %s -> %s [label=\"needs\"];\n", draw_loaded(drawn, *user), id);
    }
}

static const char *colours_for(sheaf_status status)
{
    if (status <= SHEAF_STATUS_MOVED)
        return COLOURS_SOUND;
    return status == SHEAF_STATUS_CONFLICT ? COLOURS_CONFLICT : COLOURS_FAULTY;
}

static void draw_class(json_t *drawn, const char *id, const sheaf_report_class *entry)
{
    const char *colours = colours_for(entry->status);
    put_node(id, "box", colours,
             (const char *[]){entry->name, counted(entry->count, "object", "objects"),
                              entry->status == SHEAF_STATUS_OK ? "" : sheaf_status_name(entry->status), NULL});
    printf("    document -> %s;\n", id);
    for (size_t i = 0; i < entry->candidate_count; i++)
        printf("    %s -> %s [style=dashed, label=\"candidate\"];\n", id,
               draw_installed(drawn, COLOURS_CONFLICT, *sheaf_report_candidate_at(entry, i)));
    if (entry->found.module[0])
        printf("    %s -> %s;\n", id, draw_installed(drawn, colours, entry->found));
    else if (entry->status == SHEAF_STATUS_OK)
        printf("    %s -> %s;\n", id, draw_module(drawn, COLOURS_SOUND, entry->module, entry->version, "built in"));
    if (entry->needs[0])
        printf("    %s -> %s [style=dashed];\n", id, draw_wanted(drawn, entry));
}

static void draw_need(const char *id, const sheaf_need *need)
{
    const char *colours = COLOURS_SOUND ", style=\"filled,dashed\"";
    if (need->state != SHEAF_NEED_UNCHECKED)
        colours = need->state == SHEAF_NEED_MET ? COLOURS_SOUND : COLOURS_FAULTY;
    bool is_link = need->kind != SHEAF_NEED_REQUIREMENT;
    const char *state = need->state == SHEAF_NEED_MET ? "" : sheaf_need_state_name(need->state);
    put_node(id, is_link ? "note" : "ellipse", colours,
             (const char *[]){need->name, need->url, state, need->reason, NULL});
    printf("    document -> %s [label=\"%s\"];\n", id, is_link ? "links to" : "requires");
}

static int graph(command_invocation *invocation)
{
    sheaf_error *error = NULL;
    if (!get_strict_catalog(invocation, &error))
        return report_error(error);
    sheaf_report *report = check_document(invocation, invocation->operands[0], 0, &error);
    if (!report || !examine_needs(invocation, invocation->runtime, report, invocation->operands[0], NULL, &error)) {
        sheaf_report_free(report);
        return report_input_error(invocation->operands[0], error);
    }
    bool ok = sheaf_report_ok(report) && needs_are_ok(report);
    puts("digraph sheaf {\n"
         "    rankdir=LR;\n"
         "    node [style=filled, fontname=\"sans-serif\", fontsize=11];\n"
         "    edge [color=\"#5f6b7a\", fontname=\"sans-serif\", fontsize=9];");
    put_node("document", "note", ok ? COLOURS_SOUND : COLOURS_FAULTY, (const char *[]){invocation->operands[0], NULL});
    json_t *drawn = json_object();
    draw_loads(drawn, invocation->catalog, report);
    for (size_t i = 0; i < sheaf_report_class_count(report); i++)
        draw_class(drawn, format("class%zu", i), sheaf_report_class_at(report, i));
    for (size_t i = 0; sheaf_report_need_at(report, i); i++)
        draw_need(format("need%zu", i), sheaf_report_need_at(report, i));
    puts("}");
    json_decref(drawn);
    if (!sheaf_report_ok(report))
        advise_on_folders(invocation);
    sheaf_report_free(report);
    return ok ? STATUS_WELL : STATUS_FINDING;
}

const command graph_command = {
    .name = "graph",
    .usage = "DOC",
    .summary = "Draw a document's classes, modules and links for Graphviz",
    .details = "What is missing or unusable is red, and what is in conflict amber; the exit\n"
               "status is then 1. To see it: sheaf graph DOC -M DIR | dot -Tsvg > graph.svg",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const command_option[]){LINKS_OPTION, {0}},
    .searches = true,
    .takes_documents = true,
    .run = graph,
};
