/* The 40 fields that each class of effect_module.c has, under names that no other class has. */
#ifndef BENCH_SHAPES_EFFECT_H
#define BENCH_SHAPES_EFFECT_H

#include "bench/discovery/pattern.h"

/* clang-format off */
#define EACH_REAL(APPLY, n)                                                                                        \
    APPLY(gain, n) APPLY(pan, n) APPLY(mix, n) APPLY(drive, n) APPLY(attack, n) APPLY(decay, n) APPLY(sustain, n)  \
    APPLY(release, n) APPLY(cutoff, n) APPLY(resonance, n) APPLY(depth, n) APPLY(rate, n) APPLY(phase, n)          \
    APPLY(feedback, n) APPLY(delay, n) APPLY(width, n) APPLY(threshold, n) APPLY(ratio, n) APPLY(knee, n)          \
    APPLY(low_gain, n) APPLY(mid_gain, n) APPLY(high_gain, n) APPLY(detune, n) APPLY(glide, n) APPLY(damping, n)   \
    APPLY(room_size, n) APPLY(pre_delay, n) APPLY(ceiling, n)
#define EACH_INTEGER(APPLY, n)                                                                                     \
    APPLY(mode, n) APPLY(voices, n) APPLY(octave, n) APPLY(channel, n) APPLY(colour, n) APPLY(latency, n)          \
    APPLY(oversampling, n) APPLY(seed, n) APPLY(row, n) APPLY(column, n)
#define EACH_STRING(APPLY, n) APPLY(label, n) APPLY(preset, n)
/* clang-format on */

enum {
    REALS = 28,
    INTEGERS = 10,
    STRINGS = 2,
    FIELDS = REALS + INTEGERS + STRINGS
};

/* Of a field, from its word and the numbers of its module and its class. */
#define FIELD_NAME_FORMAT "%s_%05zux%zu"

#endif
