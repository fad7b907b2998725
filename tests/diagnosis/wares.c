/* All that a supplier N ships. WARE picks one, and the other macros spoil it.
 *
 *     N          the class N, a subclass of NBase; it imports NTable, and calls its library
 *     NBase      the class NBase, a subclass of the application's Part
 *     NMaths     exports NTable
 *     libN.so    defines NTeeth */
#include <sheaf/module.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MAIN 1
#define BASE 2
#define MATHS 3
#define LIBRARY 4

/* These expand their arguments, which Sheaf's macros do not. */
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define TEXT_(words) #words
#define TEXT(words) TEXT_(words)
#define DECLARE(macro, ...) macro(__VA_ARGS__)

#define NBase JOIN(N, Base)
#define NTable JOIN(N, Table)
#define NTeeth JOIN(N, Teeth)

#ifndef N
#define N Gear
#endif
#ifndef WARE
#define WARE MAIN
#endif
#ifndef VERSION
#define VERSION 1.0.0
#endif
#ifndef VENDOR
#define VENDOR example.org
#endif
#ifndef LAYOUT
#define LAYOUT 1
#endif
#ifndef CLASS
#define CLASS N
#endif
#ifndef CLASS_VERSION
#define CLASS_VERSION 2
#endif
#ifndef SIZE
#define SIZE int
#endif
#ifndef MATE
#define MATE Part
#endif

/* Expressions that are true if all is well. */
#ifndef CONSTRUCTOR
#define CONSTRUCTOR true
#endif
#ifndef DID_LOAD
#define DID_LOAD true
#endif
#ifndef DID_OPEN
#define DID_OPEN true
#endif
#define REFUSES sheaf_fail(error, "its licence has run out")
#define CRASHES (abort(), false)
#define CRASHES_IF_TOLD (!getenv("CRASH") || CRASHES)
#define EXITS (_Exit(4), false)

int NTeeth(void);
int nowhere(void);
int shop_discount(void);

__attribute__((constructor)) static void construct(void)
{
    FILE *trace = fopen("ran", "w");
    if (trace)
        fclose(trace);
    (void)(CONSTRUCTOR);
}

#if WARE == LIBRARY
#ifndef TEETH
#define TEETH 12
#endif
#ifndef TOOTHLESS
int NTeeth(void)
{
    return TEETH;
}
#endif
#else
typedef struct Part {
    struct Part *next;
} Part;

typedef struct NBase {
    Part part;
    double mass;
} NBase;

typedef struct NTable {
    int ratio;
} NTable;

static bool did_load(sheaf_module *module, sheaf_error **error)
{
    (void)module, (void)error;
    return DID_LOAD;
}

#define MODULE(name)                                                                                    \
    DECLARE(SHEAF_MODULE, name, .version = TEXT(VERSION), .vendor = TEXT(VENDOR), .did_load = did_load, \
            .url = "https://example.org/wares")
#endif

#if WARE == BASE || WARE == MAIN
DECLARE(SHEAF_SHARED, Part, .from = "example.org/Shop", .layout = 1);
DECLARE(SHEAF_SHARED, NBase, .from = "example.org/" TEXT(NBase), .layout = LAYOUT);
#endif

#if WARE == BASE
MODULE(NBase);
DECLARE(SHEAF_CLASS, NBase, .super = "Part");
DECLARE(SHEAF_FIELD, NBase, mass);
#elif WARE == MATHS
static const NTable table = {2};
MODULE(JOIN(N, Maths));
DECLARE(SHEAF_EXPORT, NTable, table);
#elif WARE == MAIN
typedef struct CLASS {
    NBase base;
    SIZE size;
    struct MATE *mate;
    sheaf_link *sound;
    sheaf_requirement *helper;
} CLASS;

static const NTable *table;

static bool did_open(void *self, sheaf_error **error)
{
    (void)self, (void)error;
    return NTeeth() * table->ratio > 0 && DID_OPEN;
}

/* A requirement names a file. */
static sheaf_need_state answer(const sheaf_need *requirement, sheaf_error **reason)
{
    (void)reason;
    return access(requirement->name, F_OK) == 0 ? SHEAF_NEED_MET : SHEAF_NEED_UNMET;
}

MODULE(N);
DECLARE(SHEAF_IMPORT, NTable, table, .from = "example.org/" TEXT(JOIN(N, Maths)), .version = "1.0.0");
DECLARE(SHEAF_CLASS, CLASS, .super = TEXT(NBase), .version = CLASS_VERSION, .did_open = did_open);
DECLARE(SHEAF_FIELD, CLASS, size);
DECLARE(SHEAF_REF, CLASS, mate, MATE);
DECLARE(SHEAF_REF, CLASS, sound, sheaf_link);
DECLARE(SHEAF_REF, CLASS, helper, sheaf_requirement);
DECLARE(SHEAF_IMPLEMENTS, CLASS, sheaf_answerer, .answer = answer);
#endif
