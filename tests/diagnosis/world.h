/* An application, a document with a Gear and a Pump, and a search folder for each of those two suppliers. */
#ifndef TESTS_DIAGNOSIS_WORLD_H
#define TESTS_DIAGNOSIS_WORLD_H

#include "tests/support/support.h"

#define FOLDERS "-M Gear -M Pump"
#define CHECK "sheaf check --app sheaf-test-shop --host ../application " FOLDERS

/* For a group of tests. From then on, even root's commands obey the permissions of files, if that can be had. */
int world_build(void **state);
int world_remove(void **state);
bool permissions_count(void);

/* Enters a fresh copy in which all is well. It has the folder `system`, which is searched for libraries. */
void world_renew(void);

/* The output of a command, which must end with that status. */
const char *expect(int status, const char *command);

/* Links the application with further flags. */
void build_application(const char *path, const char *flags);

/* Runs a script in a supplier's folder; see the file `supplier`. */
void supply(const char *supplier, const char *script);

/* Whether any module or library has run since the last call. */
bool code_has_run(void);

#endif
