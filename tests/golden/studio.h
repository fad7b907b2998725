/* The classes of the documents in format-2/. The files were saved with them, so they never change. */
#ifndef TESTS_GOLDEN_STUDIO_H
#define TESTS_GOLDEN_STUDIO_H

#include "tests/golden/specimen.h"

enum {
    STUDIO_WORDS = 2050, /* two groups */
    STUDIO_SAMPLES = 4096,

    CROWD_OBJECTS = 65536,  /* the fewest that get spare parts */
    CROWD_ROW = 1024,       /* the guests of a batch have one value, which keeps the file small */
    CROWD_SAMPLES = 150000, /* more than a frame holds */
    CROWD_FIELDS = 400,     /* enough for the manifest to be deflated */
    CROWD_ATTACHED = 65537  /* the fewest bytes that get checksums of blocks */
};

/* The documents have other numbers for these names. */
typedef enum Wave {
    OFF = 10,
    NOISE,
    SAW,
    SINE
} Wave;

enum {
    LEGATO = 1,
    MUTED = 2,
    LOUD = 128
};

typedef struct Band {
    float hertz, gain, pan;
    sheaf_tag tag;
} Band;

typedef struct Unit {
    const char *name;
} Unit;

typedef struct Synth {
    Unit unit;
    Wave wave;
    SHEAF_ARRAY(Wave) steps;
    uint8_t styles[3];
    char code[6];
    double level;
    float matrix[2][3];
    int16_t cells[2][1][2][2];
    bool keys[2][2];
    Unit *inputs[2];
    Band bands[2];
} Synth;

/* The documents have it from a later release, with more fields. */
typedef struct Mixer {
    Unit unit;
    SHEAF_ARRAY(Band) bands;
    SHEAF_ARRAY(Point) points;
} Mixer;

typedef struct Studio {
    SHEAF_ARRAY(Unit *) units;
    SHEAF_ARRAY(Unit *) solo;
    SHEAF_ARRAY(void *) files;
    void *needs[2][2];
    SHEAF_ARRAY(const char *) words;
    SHEAF_ARRAY(uint8_t) samples;
} Studio;

/* Each fails the test unless the document has every value that it was saved with, and closes it. */
void check_studio(sheaf_doc *doc);
void check_crowd(sheaf_doc *doc);

/* Fails it unless this is what the studio says of its classes and its needs. */
void check_studio_manifest(const sheaf_manifest *manifest);

#endif
