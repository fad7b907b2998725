/* More classes of the module in specimen.c. */
#include "tests/golden/studio.h"

SHEAF_ENUM(Wave, SINE, SAW, NOISE, OFF);
SHEAF_ENUMERATOR(Wave, SAW, .was = "RAMP", .title = "Saw");
SHEAF_FLAGS(Style, LEGATO, MUTED, LOUD);

SHEAF_STRUCT(Band);
SHEAF_TAG(Band, tag);
SHEAF_FIELD(Band, hertz, .initial = 440);
SHEAF_FIELD(Band, gain);
SHEAF_FIELD(Band, pan);

SHEAF_CLASS(Unit);
SHEAF_FIELD(Unit, name, .initial_text = "unit");

SHEAF_CLASS(Synth, .super = "Unit");
SHEAF_CHOICE(Synth, wave, Wave, .title = "Wave form", .initial = SAW, .numbers = "SINE SAW 7=NOISE");
SHEAF_CHOICES(Synth, steps, Wave);
SHEAF_CHOICE(Synth, styles, Style, .read_only = true);
SHEAF_FIELD(Synth, code, .initial_text = "new");
SHEAF_FIELD(Synth, level, .description = "Left & right", .unit = "dB", .min = -60, .max = 0.5, .initial = -6);
SHEAF_FIELD(Synth, matrix, .initial = 0.25, .hidden = true);
SHEAF_FIELD(Synth, cells);
SHEAF_FIELD(Synth, keys);
SHEAF_REF(Synth, inputs, Unit);
SHEAF_VALUE(Synth, bands, Band);

SHEAF_CLASS(Mixer, .super = "Unit");
SHEAF_VALUES(Mixer, bands, Band);
SHEAF_VALUES(Mixer, points, Point);

SHEAF_CLASS(Studio);
SHEAF_REFS(Studio, units, Unit, .owns = true);
SHEAF_REFS(Studio, solo, Unit, .weak = true, .positional = true);
SHEAF_REFS(Studio, files, void);
SHEAF_REF(Studio, needs, void);
SHEAF_LIST(Studio, words);
SHEAF_LIST(Studio, samples);
