// A plug-in. It has no code for saving, undo, recovery or the inspector.
#include "studio.h"

enum class Phase {
    Plain,
    Inverted
};

struct Tap {
    uint32_t delay = 2;
    float level = 0.5;
    Phase phase = Phase::Plain;
    sheaf_tag tag = 0; // so that what a later release adds stays with its tap
};

class Echo : public Effect
{
    std::string comment = "a small room";
    std::vector<Tap> taps{Tap{}};

  public:
    void process(std::vector<float> &samples) const override
    {
        const std::vector<float> dry = samples;
        for (const Tap &tap : taps) {
            float level = tap.phase == Phase::Inverted ? -tap.level : tap.level;
            for (size_t i = tap.delay; i < samples.size(); i++)
                samples[i] += level * dry[i - tap.delay];
        }
    }
};

SHEAF_MODULE(Echoes, .version = "1.0.0", .vendor = "echoes.example", .url = "https://echoes.example/");
SHEAF_ENUM(Phase, Phase::Plain, Phase::Inverted);
SHEAF_STRUCT(Tap);
SHEAF_TAG(Tap, tag);
SHEAF_FIELD(Tap, delay, .unit = "samples");
SHEAF_FIELD(Tap, level);
SHEAF_CHOICE(Tap, phase, Phase);
SHEAF_CLASS(Echo, .super = "Effect");
SHEAF_FIELD(Echo, comment);
SHEAF_VALUES(Echo, taps, Tap);
