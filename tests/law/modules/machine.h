/* A history's modules as files, and the machines that have some of them. */
#ifndef TESTS_LAW_MACHINE_H
#define TESTS_LAW_MACHINE_H

#include "tests/law/history/history.h"

#define MODULE_FOLDER "modules"

typedef struct test_machine {
    int releases[PRODUCTS]; /* NONE where the product is absent */
} test_machine;

typedef struct built_modules {
    const module_history *history;
    const sheaf_module_info *infos[RELEASES][PRODUCTS][2]; /* the second is the module that was split off, or NULL */
    sheaf_runtime *newest;                                 /* has the newest release of every product */
} built_modules;

/* Compiles every release, and leaves each module's source beside it. */
void modules_build(built_modules *modules, const module_history *history);
void modules_free(built_modules *modules);

/* Makes MODULE_FOLDER hold exactly the machine's modules. */
void machine_install(const built_modules *modules, const test_machine *machine);

short_text machine_describe(const test_machine *machine);

/* Whether the machine has the class, and each of its ancestors under a name that the subclass's module knows. */
bool machine_has_class(const module_history *history, const test_machine *machine, int cls);

#endif
