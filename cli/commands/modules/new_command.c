/* sheaf new: a working module to start from. */
#include "cli/allocation.h"
#include "cli/command.h"
#include "cli/folders.h"
#include "cli/output/print.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

enum {
    LONGEST_NAME = SHEAF_NAME_SIZE - sizeof "Item"
};

/* In these, @ stands for the module's name and ^ for its vendor. */
static const char source_template[] =
    "#include <sheaf/module.h>\n"
    "\n"
    "#include <stdio.h>\n"
    "\n"
    "/* An object is a plain struct. To extend a class of an application, include its header, make that class's\n"
    " * struct the first member, and name it below with .super. */\n"
    "typedef struct @Item {\n"
    "    const char *title;\n"
    "    double size;\n"
    "} @Item;\n"
    "\n"
    "static bool init(void *self, sheaf_error **error)\n"
    "{\n"
    "    (void)error;\n"
    "    ((@Item *)self)->size = 1;\n"
    "    return true;\n"
    "}\n"
    "\n"
    "/* Only the members that are declared here are saved. */\n"
    "SHEAF_CLASS(@Item, .init = init);\n"
    "SHEAF_FIELD(@Item, title);\n"
    "SHEAF_FIELD(@Item, size);\n"
    "\n"
    "/* What \"sheaf run\" calls: it prints a text from the resources, in the user's language. */\n"
    "static int run(sheaf_module *module, int argc, char **argv)\n"
    "{\n"
    "    (void)argc, (void)argv;\n"
    "    sheaf_error *error = NULL;\n"
    "    sheaf_strings *texts = sheaf_strings_read(sheaf_module_description(module), \"texts\", NULL, &error);\n"
    "    int status = texts ? 0 : 1;\n"
    "    puts(texts ? sheaf_strings_get(texts, \"greeting\") : sheaf_error_message(error));\n"
    "    sheaf_strings_free(texts);\n"
    "    sheaf_error_free(error);\n"
    "    return status;\n"
    "}\n"
    "\n"
    "/* Documents know a module by its vendor and name, so settle both before you publish it. */\n"
    "SHEAF_MODULE(@, .version = \"0.1.0\", .vendor = \"^\", .run = run);\n";

static const char texts_template[] = "\"greeting\" = \"Hello from @.\";\n";

static const char readme_template[] =
    "# @\n"
    "\n"
    "A Sheaf module. `@.c` declares its class, and `resources/` is copied into its package.\n"
    "\n"
    "```sh\n"
    "sheaf build . -o modules    # makes modules/@.module\n"
    "sheaf doctor -M modules     # loads it; makes, saves and reopens each class\n"
    "sheaf run -M modules @\n"
    "```\n"
    "\n"
    "Every C and C++ file in this folder is compiled. Further arguments for the compiler, such as `-lz`, go into\n"
    "`" SHEAF_BUILD_FLAGS_FILE "`, one to a line.\n";

static bool write_template(const char *path, const char *text, const char *name, const char *vendor)
{
    FILE *file = fopen(path, "wxe");
    if (file) {
        for (; *text; text++) {
            if (*text == '@')
                fputs(name, file);
            else if (*text == '^')
                fputs(vendor, file);
            else
                fputc(*text, file);
        }
        if (fclose(file) == 0)
            return true;
    }
    report_errno("cannot write %s", path);
    return false;
}

static bool write_files(const char *folder, const char *name, const char *vendor)
{
    if (!make_folder(format("%s/resources/en.lproj", folder)))
        return false;
    if (!write_template(format("%s/%s.c", folder, name), source_template, name, vendor))
        return false;
    if (!write_template(format("%s/resources/en.lproj/texts.strings", folder), texts_template, name, vendor))
        return false;
    return write_template(format("%s/README.md", folder), readme_template, name, vendor);
}

static bool is_made_of(const char *text, const char *characters, size_t longest)
{
    return text[0] && !text[strspn(text, characters)] && strlen(text) <= longest;
}

static int new_module(command_invocation *invocation)
{
    const char *folder = without_final_slashes(invocation->operands[0]);
    const char *name = basename(folder);
    const char *vendor = option_value(invocation, "vendor");
    if (!vendor)
        vendor = "example.org";
    if (!is_made_of(name, LETTERS DIGITS "_", LONGEST_NAME) || !strchr(LETTERS, name[0]))
        return misuse(invocation, "\"%s\" cannot name a module: use a letter, then up to %d letters, digits or _", name,
                      LONGEST_NAME - 1);
    if (!is_made_of(vendor, LETTERS DIGITS "_-./", SHEAF_TEXT_SIZE - SHEAF_NAME_SIZE))
        return misuse(invocation, "\"%s\" cannot name a vendor: use a domain of yours, such as example.org", vendor);
    if (access(folder, F_OK) == 0) {
        complain("%s exists, and is left alone; choose another name", folder);
        return STATUS_TROUBLE;
    }
    if (mkdir(folder, 0777) != 0)
        return report_errno("cannot make the folder %s", folder);
    if (!write_files(folder, name, vendor)) {
        remove_tree(folder);
        return STATUS_TROUBLE;
    }
    print_line(GOOD, "Wrote the module %s/%s in %s. Next:", vendor, name, folder);
    print_line(PLAIN, "  sheaf build %s -o modules", folder);
    print_line(PLAIN, "  sheaf run -M modules %s", name);
    return STATUS_WELL;
}

const command new_command = {
    .name = "new",
    .usage = "NAME",
    .summary = "Write a working module to start from",
    .details = "It makes the folder NAME, with a class, a resource and a README.",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        (const command_option[]){{"vendor", 0, "DOMAIN", .help = "whose module it is; example.org unless told"}, {0}},
    .run = new_module,
};
