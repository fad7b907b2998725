/* The module that the tests use. RELEASE 2 adds to it, and RELEASE 3 is a rebuild of that. It is also C++. */
#ifdef __cplusplus
#include <sheaf/sheaf.hpp>
#define LIST(Item) std::vector<Item>
#define STRING std::string
#else
#include <sheaf/module.h>
#define LIST(Item) SHEAF_ARRAY(Item)
#define STRING const char *
#endif

#ifndef RELEASE
#define RELEASE 2
#endif

#if RELEASE == 1
SHEAF_MODULE(Kit, .version = "1.0.0", .vendor = "example.org");
#elif RELEASE == 2
SHEAF_MODULE(Kit, .version = "1.1.0", .vendor = "example.org");
#else
SHEAF_MODULE(Kit, .version = "1.1.1", .vendor = "example.org");
#endif

typedef enum Wave {
    SINE,
    SAW,
    NOISE
} Wave;
SHEAF_ENUM(Wave, SINE, SAW, NOISE);

enum {
    BOLD = 1,
    ITALIC = 2
};
SHEAF_FLAGS(Style, BOLD, ITALIC);

typedef struct Point {
    float x, y;
} Point;
SHEAF_STRUCT(Point);
SHEAF_FIELD(Point, x);
SHEAF_FIELD(Point, y);

typedef struct Knot {
    Point at;
    STRING label;
    LIST(int16_t) marks;
    LIST(Point) handles;
    void *anchor;
    int32_t bend;
} Knot;
SHEAF_STRUCT(Knot);
SHEAF_VALUE(Knot, at, Point);
SHEAF_FIELD(Knot, label);
SHEAF_LIST(Knot, marks);
SHEAF_VALUES(Knot, handles, Point);
SHEAF_REF(Knot, anchor, void);

typedef struct Band {
    sheaf_tag tag;
    double hertz, gain;
} Band;
SHEAF_STRUCT(Band);
SHEAF_TAG(Band, tag);
SHEAF_FIELD(Band, hertz, .unit = "Hz", .min = 20, .max = 20000);

typedef struct Node {
    bool on;
    int8_t small;
    uint64_t big;
    double mass;
    STRING name;
    char code[4];
    Wave wave;
    uint8_t style;
    Point origin, corners[2];
    int32_t grid[2][3];
    LIST(float) samples;
    LIST(STRING) words;
    LIST(Wave) waves;
    LIST(Knot) knots;
    LIST(Band) bands;
    struct Node *next;
    LIST(struct Node *) parts;
    void *extra;
    int32_t added;
} Node;
SHEAF_CLASS(Node, .title = "A node");
SHEAF_FIELD(Node, on);
SHEAF_FIELD(Node, small);
SHEAF_FIELD(Node, big);
SHEAF_FIELD(Node, mass);
SHEAF_FIELD(Node, name);
SHEAF_FIELD(Node, code);
SHEAF_CHOICE(Node, wave, Wave);
SHEAF_CHOICE(Node, style, Style);
SHEAF_VALUE(Node, origin, Point);
SHEAF_VALUES(Node, corners, Point);
SHEAF_FIELD(Node, grid);
SHEAF_LIST(Node, samples, .was = "levels");
SHEAF_LIST(Node, words);
SHEAF_CHOICES(Node, waves, Wave);
SHEAF_VALUES(Node, knots, Knot);
SHEAF_VALUES(Node, bands, Band);
SHEAF_REF(Node, next, Node);
SHEAF_REFS(Node, parts, Node);
SHEAF_REF(Node, extra, void);

#if RELEASE > 1
SHEAF_FIELD(Knot, bend);
SHEAF_FIELD(Band, gain);
SHEAF_FIELD(Node, added);
#endif

typedef struct Leaf {
    Node node;
} Leaf;
SHEAF_CLASS(Leaf, .super = "Node");

typedef struct Twig {
    Node node;
} Twig;
SHEAF_CLASS(Twig, .super = "Node");

#ifndef __cplusplus

/* It keeps its state privately, and refuses a negative one. */
typedef struct Spring {
    double stiffness, private_stiffness;
    SHEAF_ARRAY(double) coils;
} Spring;

static bool spring_did_open(void *self, sheaf_error **error)
{
    Spring *spring = self;
    if (spring->stiffness < 0 || spring->coils.count > 3)
        return sheaf_fail(error, "no such spring can be wound");
    spring->private_stiffness = spring->stiffness;
    return true;
}

static bool spring_will_save(void *self, sheaf_error **error)
{
    (void)error;
    ((Spring *)self)->stiffness = ((Spring *)self)->private_stiffness;
    return true;
}

SHEAF_CLASS(Spring, .did_open = spring_did_open, .will_save = spring_will_save);
SHEAF_FIELD(Spring, stiffness);
SHEAF_LIST(Spring, coils);

/* Its fields are filled only for a save. */
typedef struct Vault {
    int32_t gold, private_gold;
    SHEAF_ARRAY(int32_t) coins, private_coins;
    void *guard, *private_guard;
} Vault;

static bool vault_did_open(void *self, sheaf_error **error)
{
    Vault *vault = self;
    if (vault->gold < 0)
        return sheaf_fail(error, "a vault has no debts");
    *vault = (Vault){.private_gold = vault->gold, .private_coins = vault->coins, .private_guard = vault->guard};
    return true;
}

static bool vault_will_save(void *self, sheaf_error **error)
{
    (void)error;
    Vault *vault = self;
    vault->gold = vault->private_gold;
    vault->coins = vault->private_coins;
    vault->guard = vault->private_guard;
    return true;
}

SHEAF_CLASS(Vault, .did_open = vault_did_open, .will_save = vault_will_save);
SHEAF_FIELD(Vault, gold);
SHEAF_LIST(Vault, coins);
SHEAF_REF(Vault, guard, void);

#endif
