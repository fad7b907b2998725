/* One document with everything that format 1 can hold. The golden files were saved from it, so it never changes. */
#ifndef TESTS_GOLDEN_SPECIMEN_H
#define TESTS_GOLDEN_SPECIMEN_H

#include <sheaf/sheaf.h>

enum {
    SPECIMEN_BEADS = 2050, /* two batches, of which the first compresses */
    SPECIMEN_ROWS = 7
};

/* X(member, type, SPECIMEN_ROWS values): each as a single field, in a fixed array and in a list.
 * Reals are given by their bits: -0, the least subnormal, the greatest, -inf, two NaNs with payloads, and 0.1. */
#define SPECIMEN_NUMBERS(X)                                                                                     \
    X(flag, bool, bool, true, false, true, true, false, false, true)                                            \
    X(i8, int8_t, int8_t, INT8_MIN, INT8_MAX, -1, 0, 1, 2, -100)                                                \
    X(i16, int16_t, int16_t, INT16_MIN, INT16_MAX, -1, 0, 1, 258, -1000)                                        \
    X(i32, int32_t, int32_t, INT32_MIN, INT32_MAX, -1, 0, 1, 0x01020304, -100000)                               \
    X(i64, int64_t, int64_t, INT64_MIN, INT64_MAX, -1, 0, 1, 0x0102030405060708, -0x20000000000001)             \
    X(u8, uint8_t, uint8_t, 0, UINT8_MAX, 0x80, 1, '\n', '<', 200)                                              \
    X(u16, uint16_t, uint16_t, 0, UINT16_MAX, 0x8000, 1, 255, 256, 50000)                                       \
    X(u32, uint32_t, uint32_t, 0, UINT32_MAX, 0x80000000, 1, 65535, 65536, 4000000000)                          \
    X(u64, uint64_t, uint64_t, 0, UINT64_MAX, 0x8000000000000000, 1, UINT32_MAX, 0x100000000, 1ULL << 53)       \
    X(f32, float, uint32_t, 0x80000000, 1, 0x7F7FFFFF, 0xFF800000, 0x7FC00123, 0xFF800001, 0x3DCCCCCD)          \
    X(f64, double, uint64_t, 0x8000000000000000, 1, 0x7FEFFFFFFFFFFFFF, 0xFFF0000000000000, 0x7FF8000000000123, \
      0xFFF0000000000001, 0x3FB999999999999A)

#define SPECIMEN_MEMBERS(member, Type, ...)     \
    Type member, member##_fixed[SPECIMEN_ROWS]; \
    SHEAF_ARRAY(Type) member##_list;

typedef struct Thing {
    const char *name;
} Thing;

/* Row `i` has value `i` of each type, and lists of the first `i` values. */
typedef struct Row {
    Thing thing;
    SPECIMEN_NUMBERS(SPECIMEN_MEMBERS)
    SHEAF_ARRAY(const char *) words;
} Row;

typedef struct Point {
    float x, y;
} Point;

typedef struct Stroke {
    const char *label;
    Point start;
    SHEAF_ARRAY(Point) points;
    Thing *about, *near; /* `near` is weak */
} Stroke;

typedef struct Bead {
    uint16_t size;
} Bead;

typedef struct Blank {
    char unsaved;
} Blank;

typedef struct Box {
    Thing thing;
    SHEAF_ARRAY(Thing *) things;
} Box;

typedef struct Cabinet {
    Box box;
    const char *name; /* beside that of Thing */
    Point corner;
    SHEAF_ARRAY(Stroke) strokes;
    struct Cabinet *itself;
    void *blank;
    Thing *favourite, *forgotten; /* weak */
    SHEAF_ARRAY(Thing *) recent;  /* weak */
    sheaf_array *beads;
    sheaf_dictionary *index;
    sheaf_attachment *picture;
} Cabinet;

#define SPECIMEN_BLANK_ID UINT64_C(0xFEDCBA9876543210)
#define SPECIMEN_PICTURE_NAME "a/b:picture?.bin"
#define SPECIMEN_PICTURE "\0\1\r\n\xFF not text\n"

extern const char *const specimen_texts[SPECIMEN_ROWS];

/* The first `rows` rows, from 2 up, and any number of beads. NULL on failure. */
sheaf_doc *specimen_new(sheaf_runtime *runtime, size_t rows, size_t beads, sheaf_error **error);

#endif
