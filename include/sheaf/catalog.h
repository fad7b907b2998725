/* The catalog: what is installed, known without running any of it.
 *
 * A sheaf_search says where to look. Scanning it gives a sheaf_catalog, which never changes, is counted, and
 * serves any number of threads. A runtime has a search of its own, and hands out its catalog.
 *
 * Lists end in a NULL. Release the list with sheaf_free; its items last as long as the catalog. No text is NULL, and
 * all come from files: see sheaf_printable. Later versions may append members to the structs. */
#ifndef SHEAF_CATALOG_H
#define SHEAF_CATALOG_H

#include <sheaf/abi.h>
#include <sheaf/report.h>

SHEAF_BEGIN_DECLS

/* ---- What a module declares ---- */

typedef struct sheaf_module_info sheaf_module_info;

/* A class or a value struct. */
typedef struct sheaf_class_info {
    const sheaf_module_info *module;
    size_t index; /* in the module's list */
    const char *name, *super, *was, *title, *tags, *dropped;
    unsigned version;
    size_t size, alignment;
    bool abstract, transient; /* as in sheaf_class_record */
    const sheaf_shape *own;   /* the fields that it declares itself, without its ancestors; NULL in a faulty module */
    const char *full_name;    /* "vendor/Module/Class", for sheaf_new */
} sheaf_class_info;

/* A SHEAF_SHARED, SHEAF_IMPLEMENTS, SHEAF_EXTENDS, SHEAF_EXPORT or SHEAF_IMPORT, with its defaults filled in. */
typedef struct sheaf_declaration {
    sheaf_record_kind kind;
    size_t index;                     /* in the module's list */
    const char *name;                 /* of the struct, protocol or table */
    const char *owner;                /* the class that is given a protocol */
    const char *from;                 /* "vendor/Module", or "" for anyone */
    const char *version, *compatible; /* of a table */
    size_t size, alignment;
    unsigned layout;
    bool exact, optional; /* as in sheaf_import_record */
} sheaf_declaration;

typedef enum sheaf_origin {
    SHEAF_ORIGIN_FILE,   /* a shared object, bare or in a package */
    SHEAF_ORIGIN_SOURCE, /* a package that has to be compiled first */
    SHEAF_ORIGIN_HOST,
    SHEAF_ORIGIN_LINKED /* part of the executable, or of Sheaf */
} sheaf_origin;

struct sheaf_module_info {
    const char *name; /* "" for a file that is no module */
    const char *vendor, *version, *compatible, *url, *title, *principal, *was;
    const char *fault; /* why the file was passed over or can never be loaded; "" if it is sound */
    sheaf_origin origin;
    const char *path;    /* of the bare file or the package, as it was found; "" for a module in memory */
    const char *file;    /* the absolute path of its code, or of a source package's class list */
    const char *package; /* the absolute path of its package, or "" */
    const char *parent;  /* the `package` of the module whose plug-in it is, or "" */
    const char *kind;    /* see sheaf_search_add_kind; "" for the ordinary kind */
    const sheaf_class_info *const *classes, *const *structs; /* by name */
    const sheaf_declaration *const *declarations;            /* by kind, name and owner */
    size_t class_count, struct_count, declaration_count;
};

/* Reads one bare module, package or host executable. A module with a `fault` is no error; a file that is no
 * module is SHEAF_ERROR_FOREIGN. */
const sheaf_module_info *sheaf_module_info_read(const char *path, sheaf_error **error);

/* Describes a module that is not at hand from the records of abi.h, such as those of a class list. Its paths are
 * empty. What is wrong with the records becomes its `fault`; without a module's record they are SHEAF_ERROR_FOREIGN. */
const sheaf_module_info *sheaf_module_info_parse(const void *records, size_t size, sheaf_error **error);

/* Keeps a description beyond the catalog that it came from. */
const sheaf_module_info *sheaf_module_info_ref(const sheaf_module_info *module);

/* Releases a description that was read, parsed or kept. It may be NULL. */
void sheaf_module_info_unref(const sheaf_module_info *module);

/* Whether `name` is its "Module" or "vendor/Module". */
bool sheaf_module_info_is_named(const sheaf_module_info *module, const char *name);

/* Orders two versions such as "1.10.0" by their numbers, as strcmp does. */
int sheaf_version_compare(const char *a, const char *b);

/* ---- Whether one module has what is needed ----
 *
 * For choosing among modules that are not installed yet, by the rules that a catalog resolves with. Only names,
 * versions and layouts are looked at: a catalog that has the module also checks its fields and its own needs. */

/* A greater value is a better claim. */
typedef enum sheaf_fit {
    SHEAF_FIT_NONE,
    SHEAF_FIT_SAME_VENDOR, /* it has such a class, and is another module of the vendor that is named */
    SHEAF_FIT_HEIR,        /* it has it, and `was` the module that is named */
    SHEAF_FIT_NAMED        /* it has it, and is the module that is named; or none is named */
} sheaf_fit;

/* How `module` fits `user->declarations[index]`, which is a SHEAF_IMPORT or the SHEAF_SHARED of a class. Any other
 * declaration gives SHEAF_FIT_NONE. */
sheaf_fit sheaf_fit_for_declaration(const sheaf_module_info *module, const sheaf_module_info *user, size_t index);

/* How `module` fits a class that a document records: generation 0 of the shape is the class, 1 its superclass. */
sheaf_fit sheaf_fit_for_shape(const sheaf_module_info *module, const sheaf_shape *shape, size_t generation);

/* ---- Packages ---- */

#define SHEAF_PACKAGE_EXTENSION "module"
#define SHEAF_PACKAGE_SOURCES "src"                /* the folder of a source package's C and object files */
#define SHEAF_PACKAGE_CLASS_LIST "classes.records" /* and the bytes of their record section */

/* The name of a package's folder for this machine's code, such as "x86_64". */
const char *sheaf_architecture(void);

/* The bytes of a compiled module's record section, which make a class list. Release them with sheaf_free. */
void *sheaf_class_list_read(const char *shared_object, size_t *size, sheaf_error **error);

/* The path of `name`.`type` among a package's resources, to be released with sheaf_free. `type` may be NULL.
 * `languages` is a list such as "de_AT:fr", or NULL for the user's. */
char *sheaf_resource_path(const sheaf_module_info *module, const char *name, const char *type, const char *languages,
                          sheaf_error **error);

typedef struct sheaf_strings sheaf_strings;

/* Reads a package's string table `name`.strings. Each key gets the text of the best of `languages` that has it. */
sheaf_strings *sheaf_strings_read(const sheaf_module_info *module, const char *name, const char *languages,
                                  sheaf_error **error);

/* The key's text, which lasts as long as `strings`; or `key` itself if it has none. */
const char *sheaf_strings_get(const sheaf_strings *strings, const char *key);

/* Frees the table and its texts. It may be NULL. */
void sheaf_strings_free(sheaf_strings *strings);

/* ---- Where to look. A search is for one thread at a time. ---- */

typedef struct sheaf_search sheaf_search;

/* `app` brings in that application's standard folders, after those that are added. Both may be NULL. */
sheaf_search *sheaf_search_new(const char *app, const sheaf_allocator *allocator, sheaf_error **error);

/* The catalogs that it gave stay valid. It may be NULL. */
void sheaf_search_free(sheaf_search *search);

/* A folder need not exist yet. `imports` says whose tables its modules may import, as words in the order of
 * preference: `host`, `folder`, `*` or `vendor/Module`, each alone or followed by `:Table`. NULL is "host *".
 * Giving `imports` for a folder that is searched already, even a standard one, leaves it in its place. */
bool sheaf_search_add_path(sheaf_search *search, const char *folder, const char *imports, sheaf_error **error);

/* One bare module or package, which takes its place in the order as a folder would. */
bool sheaf_search_add_file(sheaf_search *search, const char *path, sheaf_error **error);

/* In `subfolder` of each search folder ("" for the folder itself), what ends in .`extension` is a module too. */
bool sheaf_search_add_kind(sheaf_search *search, const char *kind, const char *subfolder, const char *extension,
                           sheaf_error **error);

/* Decides conflicts in favour of "Module" or "vendor/Module". Later calls win over earlier ones. */
bool sheaf_search_prefer(sheaf_search *search, const char *module, sheaf_error **error);

/* For tools that are not the application: reads its classes and linked modules from its executable. With NULL,
 * whatever a document or a module asks of the application is taken as present. */
bool sheaf_search_set_host_file(sheaf_search *search, const char *executable, sheaf_error **error);

/* Whether a library or a symbol that the system lacks makes a module unloadable, although the application is taken as
 * present and might have it. It does not at first. Where the application is known, it always does. */
void sheaf_search_require_libraries(sheaf_search *search, bool required);

/* Whether source packages count as available. They do not at first. */
void sheaf_search_allow_sources(sheaf_search *search, bool allowed);

/* The search folders in order, then NULL. */
const char *sheaf_search_folder(const sheaf_search *search, size_t index);

/* The folder for the user's own modules, which need not exist. NULL without an `app`, or for a user without a home. */
const char *sheaf_search_user_folder(const sheaf_search *search);

/* Looks at every file, and reads those that the index does not know. Release it with sheaf_catalog_unref. */
sheaf_catalog *sheaf_search_scan(sheaf_search *search, sheaf_error **error);

/* ---- What is installed ---- */

/* Adds a reference, and returns the catalog. */
sheaf_catalog *sheaf_catalog_ref(sheaf_catalog *catalog);

/* Drops a reference; the last one frees the catalog. It may be NULL. */
void sheaf_catalog_unref(sheaf_catalog *catalog);

/* Everything that was found, in search order: the host, modules, shadowed copies, and files passed over. */
const sheaf_module_info **sheaf_catalog_modules(sheaf_catalog *catalog, sheaf_error **error);

/* The copy that is used of "Module" or "vendor/Module", unless a document needs another. A module is shadowed if
 * this is not itself. */
const sheaf_module_info *sheaf_catalog_module(sheaf_catalog *catalog, const char *name, sheaf_error **error);

/* Each member that is not NULL narrows the list. */
typedef struct sheaf_class_filter {
    const char *subclass_of; /* "Class", "Module/Class" or "vendor/Module/Class", which is itself left out */
    const char *implements;  /* a protocol, its own or inherited */
    const char *tag;
    const char *kind;                /* of its module */
    const sheaf_module_info *parent; /* its module is a plug-in of this one */
    bool concrete;                   /* leave out abstract classes */
} sheaf_class_filter;

/* What sheaf_catalog_classes calls, with the size of the filter as the program was compiled with it. */
const sheaf_class_info **sheaf_catalog_classes_sized(sheaf_catalog *catalog, const sheaf_class_filter *filter,
                                                     size_t filter_size, sheaf_error **error);

/* The classes that could be loaded, by name. `filter` may be NULL. */
static inline const sheaf_class_info **sheaf_catalog_classes(sheaf_catalog *catalog, const sheaf_class_filter *filter,
                                                             sheaf_error **error)
{
    return sheaf_catalog_classes_sized(catalog, filter, sizeof *filter, error);
}

/* The modules that import a table from this one, or subclass one of its classes. */
const sheaf_module_info **sheaf_catalog_importers(sheaf_catalog *catalog, const sheaf_module_info *module,
                                                  sheaf_error **error);

/* Will a document open here? A report with holes is no error. `document` names it in the report's words and may
 * be NULL; `flags` are those of sheaf_doc_open. It may start the system's dynamic linker, but no module's code. */
sheaf_report *sheaf_catalog_check(sheaf_catalog *catalog, const sheaf_manifest *manifest, const char *document,
                                  unsigned flags, sheaf_error **error);

/* Names, extensions and libraries that two modules claim, imports that nothing satisfies, and the files, modules and
 * classes that cannot be loaded. */
sheaf_findings *sheaf_catalog_conflicts(sheaf_catalog *catalog, sheaf_error **error);

/* What `next` breaks for the documents, subclasses and importers of `old`. Superclasses, and classes that have moved
 * to another module, are looked for in the catalog. If `old` is a host and `next` one of its modules,
 * the findings say how it would fare there. */
sheaf_findings *sheaf_compat_module(sheaf_catalog *catalog, const sheaf_module_info *old, const sheaf_module_info *next,
                                    sheaf_error **error);

/* The same for `count` earlier releases, in any order. Together they also show a name that is used again, and an
 * earlier name that is no longer listed. Each finding's modules are `next` and then the releases that it concerns. */
sheaf_findings *sheaf_compat_releases(sheaf_catalog *catalog, const sheaf_module_info *const *releases, size_t count,
                                      const sheaf_module_info *next, sheaf_error **error);

/* What `next` breaks for the one document whose manifest is `old`. */
sheaf_findings *sheaf_compat_manifest(sheaf_catalog *catalog, const sheaf_manifest *old, const sheaf_module_info *next,
                                      sheaf_error **error);

SHEAF_END_DECLS

#endif
