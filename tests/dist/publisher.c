#include "tests/dist/publisher.h"

int build_publisher(void **state)
{
    if (build_workshop(state) != 0)
        return -1;
    expect(0, "cd original && sheaf keygen -W author && for module in modules/*; do "
              "sheaf sign -k author.key \"$(sheaf pack $module -o repo)\" || exit; done && sheaf index repo");
    return 0;
}

void publish(const char *source)
{
    build_part_module("next.so", source);
    expect(0, "sheaf sign -k author.key \"$(sheaf pack next.so -o repo)\"");
}

const char *names_in(const char *folder)
{
    return expect(0, "LC_ALL=C ls -A '%s' | tr '\\n' ' '", folder);
}

void publish_ignition(const char *version, const char *class_options, const char *sparks_type)
{
    publish(format(SOURCE(SHEAF_MODULE(Ignition, .version = "%s", .vendor = "example.org");
                          typedef struct SparkPlug { Part part; %s sparks; } SparkPlug;
                          SHEAF_CLASS(SparkPlug, .super = "Part", %s);
                          SHEAF_FIELD(SparkPlug, sparks);),
                   version, sparks_type, class_options));
}

void publish_units(const char *version)
{
    publish(format(SOURCE(SHEAF_MODULE(Units, .version = "%s", .vendor = "example.org");
                          static const Units table; SHEAF_EXPORT(Units, table);), version));
}
