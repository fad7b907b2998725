/* One class, written as a C programmer would and as a C++ programmer would. RELEASE is 1 or 2. */
#ifndef TESTS_CXX_TWIN_PART_H
#define TESTS_CXX_TWIN_PART_H

#ifndef RELEASE
#define RELEASE 1
#endif

#ifdef __cplusplus
#include <sheaf/sheaf.hpp>

using String = std::string;
#define LIST_OF(T) std::vector<T>
#define PAIR_OF(T, name) std::array<T, 2> name
#define COUNT(list) (list).size()
#define AT(list, index) (list)[index]
#define TEXT(string) (string).c_str()
#define ASSIGN(string, text) ((string) = (text))
#define INSERT(list, index, item) (list).insert((list).begin() + (ptrdiff_t)(index), item)
#define REMOVE(list, index) (list).erase((list).begin() + (ptrdiff_t)(index))
#define FRESH(T, name) \
    T name             \
    {                  \
    }
#else
#include <sheaf/module.h>

typedef const char *String;
#define LIST_OF(T) SHEAF_ARRAY(T)
#define PAIR_OF(T, name) T name[2]
#define COUNT(list) (list).count
#define AT(list, index) (list).items[index]
#define TEXT(string) (string)
#define ASSIGN(string, text) ((string) = sheaf_strdup(sheaf_doc_of(self), text))
#define INSERT(list, index, item) SHEAF_INSERT(sheaf_doc_of(self), list, index, item)
#define REMOVE(list, index) SHEAF_REMOVE(sheaf_doc_of(self), list, index)
#define FRESH(T, name) T name = {0}
#endif

typedef struct Part Part;

typedef enum Wave {
    SINE,
    SAW
} Wave;

/* With a tag. */
typedef struct Band {
    String label;
    LIST_OF(float) curve;
    Part *source;
    sheaf_tag tag;
#if RELEASE == 2
    String note;
#endif
} Band;

/* Without one, and plain bytes. */
typedef struct Point {
    double x;
    short y;
#if RELEASE == 2
    int z;
#endif
} Point;

SHEAF_SHARED(Band, .from = "example.org/Parts");
SHEAF_SHARED(Point, .from = "example.org/Parts");

typedef struct Slot {
    String caption;
    LIST_OF(Part *) users;
} Slot;

struct Part {
    String name;
    LIST_OF(int) numbers;
    LIST_OF(String) words;
    LIST_OF(Wave) waves;
    LIST_OF(Part *) children;
    LIST_OF(Part *) inputs;
    LIST_OF(Part *) watched;
    LIST_OF(Band) bands;
    LIST_OF(Point) points;
    Slot main;
    PAIR_OF(Slot, spares);
    PAIR_OF(float, range);
    Part *partner;
    int level;
#ifdef __cplusplus
    virtual ~Part() = default;
#endif
};
SHEAF_SHARED(Part, .from = "example.org/Parts");

#endif
