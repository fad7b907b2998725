/* Every kind of declaration, in the common part of C11 and C++17. Several source files of one module include it. */
#ifndef TESTS_DECLARATIONS_SYNTH_H
#define TESTS_DECLARATIONS_SYNTH_H

#include <sheaf/module.h>

typedef enum Wave {
    SINE,
    SAW,
    NOISE = 7,
    PULSE = -2
} Wave;
SHEAF_ENUM(Wave, SINE, SAW, NOISE);
SHEAF_ENUMERATOR(Wave, SAW, .was = "RAMP", .title = "Saw");
SHEAF_ENUMERATOR(Wave, PULSE);

enum {
    PLAIN,
    BOLD,
    ITALIC,
    LOUD = INT32_MIN
};
SHEAF_FLAGS(Style, PLAIN, BOLD, ITALIC, LOUD);

#define LOW UINT64_C(1)
#define HIGH (UINT64_C(1) << 63)
SHEAF_FLAGS(Wide, LOW, HIGH);
SHEAF_ENUMERATOR(Wide, HIGH, .was = "TOP");

typedef struct Band {
    float gain, hertz;
    sheaf_tag tag;
} Band;
SHEAF_STRUCT(Band);
SHEAF_TAG(Band, tag);
SHEAF_FIELD(Band, hertz, .title = "Frequency", .unit = "Hz", .min = 20, .max = 20000);
SHEAF_FIELD(Band, gain, .min = 0, .initial = 0.1);

typedef struct Synth {
    Wave wave;
    int style;
    uint64_t wide;
    int8_t steps[2][3];
    SHEAF_ARRAY(Wave) waves;
    SHEAF_ARRAY(Band) bands;
    Band main, pair[2], grid[2][2];
    struct Synth *envelope, *ports[3];
    void *taps[2][2];
    SHEAF_ARRAY(void *) inputs;
    char name[16], rows[2][3];
    signed char bytes[4];
    float cube[2][3][4][5];
    const char *note;
    double cut;
    SHEAF_ARRAY(double) samples;
} Synth;

#endif
