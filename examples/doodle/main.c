/* Doodle's command line, and the runtime that its commands share. */
#include "app.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "Usage: doodle [OPTION]... COMMAND\n"
                            "  import IN.svg OUT.doodle    make a drawing from SVG\n"
                            "  export IN.doodle OUT.svg    and back\n"
                            "  watch IN.doodle OUT.svg     export again whenever a module changes\n"
                            "  tools                       list the palettes and the tools\n"
                            "  add DRAWING PALETTE CLASS X Y WIDTH HEIGHT\n"
                            "  apply DRAWING TOOL ID       use a tool on the element with that id\n"
                            "  edit DRAWING OUT.svg        read add, apply, undo, redo and save, one a line\n"
                            "  area DRAWING ID             measure a shape, before any transform\n"
                            "Options:\n"
                            "  -M DIR       a folder of other people's modules\n"
                            "  --ask        when a module is missing, ask where it is\n"
                            "  --verbose    tell of each module that is loaded or unloaded\n"
                            "  --maps       after an export, print /proc/self/maps\n";

static const struct Command {
    const char *name;
    int word_count;
    command_fn *run;
} commands[] = {
    {"import", 2, command_import}, {"export", 2, command_export}, {"watch", 2, command_watch},
    {"tools", 0, command_tools},   {"add", 7, command_add},       {"apply", 3, command_apply},
    {"area", 2, command_area},     {"edit", 2, command_edit},
};

typedef struct Settings {
    const char *folder;
    bool ask, verbose, maps, help;
} Settings;

/* Other people's modules get Doodle's small table, their neighbours' and Geometry's. Doodle's own get Editing too. */
static bool add_third_party_folder(sheaf_runtime *runtime, const char *folder, sheaf_error **error)
{
    return sheaf_runtime_set_imports(runtime, folder, "host:Numbers folder example.org/Geometry", error);
}

static bool ask_for_folder(void *context, sheaf_runtime *runtime, const sheaf_report *report)
{
    (void)context;
    char *text = sheaf_report_text(report), folder[4096];
    fprintf(stderr, "%s\nFolder to look in, or Enter to go on without: ", text ? text : "A module is missing.");
    free(text);
    if (!fgets(folder, sizeof folder, stdin))
        return false;
    folder[strcspn(folder, "\r\n")] = '\0';
    return folder[0] && add_third_party_folder(runtime, folder, NULL); /* true has Sheaf look again */
}

static void print_status(void *context, const void *line)
{
    (void)context;
    char *safe = sheaf_printable(line);
    if (safe)
        fprintf(stderr, "%s\n", safe);
    free(safe);
}

static void print_module_event(void *context, const void *event)
{
    (void)context;
    static const char *const words[] = {
        [SHEAF_MODULE_LOADED] = "loaded", [SHEAF_MODULE_REPLACED] = "replaced", [SHEAF_MODULE_UNLOADING] = "unloading"};
    const sheaf_module_event *told = event;
    fprintf(stderr, "%s %s\n", words[told->change], sheaf_module_name(told->module));
}

/* `.app` brings in the standard folders: the user's, and `modules` beside this program, where its own are. */
static bool set_up(sheaf_runtime *runtime, const Settings *settings, sheaf_error **error)
{
    const char *users = sheaf_runtime_user_folder(runtime);
    return (!settings->folder || add_third_party_folder(runtime, settings->folder, error)) &&
           (!users || add_third_party_folder(runtime, users, error)) &&
           sheaf_runtime_add_kind(runtime, "tool", "tools", "tool", error) &&
           sheaf_listen(runtime, DOODLE_STATUS, print_status, NULL, error) &&
           (!settings->verbose || sheaf_listen(runtime, SHEAF_CHANNEL_MODULES, print_module_event, NULL, error));
}

static int run(const struct Command *command, const Settings *settings, char **words)
{
    sheaf_error *error = NULL;
    sheaf_options options = {.host = SHEAF_THIS_MODULE,
                             .app = "doodle",
                             .watch = command->run == command_watch,
                             .missing = settings->ask ? ask_for_folder : NULL};
    App app = {sheaf_runtime_new(&options, &error), settings->maps};
    bool ok = app.runtime && set_up(app.runtime, settings, &error) && command->run(&app, words, &error);
    if (!ok)
        fprintf(stderr, "doodle: %s\n", sheaf_error_message(error));
    sheaf_error_free(error);
    sheaf_runtime_unref(app.runtime);
    return !ok;
}

static bool read_options(int argc, char **argv, Settings *settings)
{
    static const struct option names[] = {
        {"ask", 0, NULL, 'a'}, {"verbose", 0, NULL, 'v'}, {"maps", 0, NULL, 'm'}, {"help", 0, NULL, 'h'}, {0}};
    for (int option; (option = getopt_long(argc, argv, "+M:vh", names, NULL)) != -1;) {
        if (option == '?' || (option == 'M' && settings->folder))
            return false;
        settings->folder = option == 'M' ? optarg : settings->folder;
        settings->ask |= option == 'a';
        settings->verbose |= option == 'v';
        settings->maps |= option == 'm';
        settings->help |= option == 'h';
    }
    return true;
}

int main(int argc, char **argv)
{
    Settings settings = {0};
    bool has_command = read_options(argc, argv, &settings) && !settings.help && optind < argc;
    for (size_t i = 0; has_command && i < sizeof commands / sizeof *commands; i++)
        if (strcmp(commands[i].name, argv[optind]) == 0 && commands[i].word_count == argc - optind - 1)
            return run(&commands[i], &settings, argv + optind + 1);
    fputs(usage, settings.help ? stdout : stderr);
    return settings.help ? 0 : 2;
}
