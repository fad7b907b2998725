/* A module with every kind of field. The tests compile it as C and as C++. */
#include "synth.h"

static bool migrate(void *self, const void *old, unsigned old_version, sheaf_error **error)
{
    (void)self, (void)old, (void)old_version, (void)error;
    return true;
}

SHEAF_MODULE(Synths, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Synth, .version = 2, .migrate = migrate, .reads = "Part@1 Part@2", .joined = "Timed@3");
SHEAF_FIELD(Synth, name, .title = "Name", .description = "Shown on the panel", .initial_text = "Init");
SHEAF_CHOICE(Synth, wave, Wave, .initial = SAW, .numbers = "SINE SAW 7=NOISE");
SHEAF_CHOICE(Synth, style, Style, .initial = LOUD | BOLD, .numbers = "1=BOLD 2=ITALIC");
SHEAF_CHOICE(Synth, wide, Wide);
SHEAF_CHOICE(Synth, steps, Wave);
SHEAF_CHOICES(Synth, waves, Wave);
SHEAF_VALUE(Synth, main, Band, .title = "Main", .hidden = true, .read_only = true);
SHEAF_VALUES(Synth, bands, Band);
SHEAF_VALUE(Synth, pair, Band);
SHEAF_VALUES(Synth, grid, Band);
SHEAF_REF(Synth, envelope, Synth, .owns = true);
SHEAF_REF(Synth, ports, Synth, .weak = true);
SHEAF_REFS(Synth, taps, void);
SHEAF_REFS(Synth, inputs, void, .positional = true);
SHEAF_FIELD(Synth, rows);
SHEAF_FIELD(Synth, bytes);
SHEAF_FIELD(Synth, cube, .initial = 1);
SHEAF_FIELD(Synth, note, .was = "remark", .initial_text = "none");
SHEAF_FIELD(Synth, cut, .unit = "dB", .max = 0);
SHEAF_LIST(Synth, samples);
