#include "tests/fuzz/host.h"

#include "archive/container/container_read.h"
#include "tests/golden/specimen.h"

const sheaf_limits small_limits = {
    .objects = 2500, .memory = 1 << 18, .manifest = 1 << 15, .entries = 32, .inflated = 1 << 18};

/* corpus/text/older has version 1, in which it was a Dial. */
typedef struct Gauge {
    Thing thing;
    double metres;
    int16_t ticks;
    int64_t serial;
    Point needle;
    SHEAF_ARRAY(Point) marks;
    SHEAF_ARRAY(uint8_t) readings;
    struct Gauge *twin;
    void *cache; /* lets the sanitizer see a hook that runs too often, or not at all */
} Gauge;

static bool gauge_init(void *self, sheaf_error **error)
{
    Gauge *gauge = self;
    gauge->ticks = 10;
    return (gauge->cache = malloc(1)) || sheaf_fail(error, "no memory");
}

static bool gauge_migrate(void *self, const void *old, unsigned old_version, sheaf_error **error)
{
    (void)old_version;
    return sheaf_get_double(old, "feet", &((Gauge *)self)->metres, error);
}

static bool gauge_did_open(void *self, sheaf_error **error)
{
    return ((Gauge *)self)->ticks >= 0 || sheaf_fail(error, "a gauge cannot have fewer than no ticks");
}

static void gauge_finalize(void *self)
{
    free(((Gauge *)self)->cache);
}

SHEAF_CLASS(Gauge, .super = "Thing", .version = 2, .was = "Dial", .dropped = "feet", .init = gauge_init,
            .migrate = gauge_migrate, .did_open = gauge_did_open, .finalize = gauge_finalize);
SHEAF_FIELD(Gauge, metres);
SHEAF_FIELD(Gauge, ticks, .was = "steps");
SHEAF_FIELD(Gauge, serial);
SHEAF_VALUE(Gauge, needle, Point);
SHEAF_VALUES(Gauge, marks, Point);
SHEAF_LIST(Gauge, readings);
SHEAF_REF(Gauge, twin, Gauge);

sheaf_runtime *runtime_with(const sheaf_entry *host, const sheaf_limits *limits)
{
    sheaf_error *error = NULL;
    sheaf_options options = {.host = host, .limits = limits ? *limits : (sheaf_limits){0}};
    sheaf_runtime *runtime = sheaf_runtime_new(&options, &error);
    REQUIRE(runtime);
    return runtime;
}

sheaf_doc *sample_new(sheaf_runtime *runtime)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = specimen_new(runtime, 2, 3, &error);
    Gauge *gauge = doc ? sheaf_new(doc, "Gauge", &error) : NULL;
    REQUIRE(gauge);
    Cabinet *root = sheaf_doc_root(doc);
    gauge->twin = gauge;
    REQUIRE(SHEAF_APPEND(doc, root->box.things, &gauge->thing));
    REQUIRE(sheaf_detach(doc, (void *[]){root->picture}, 1, &error));
    return doc;
}

void add_saved_entry(buffer *out, sheaf_doc *doc, unsigned flags, const char *name)
{
    sheaf_error *error = NULL;
    size_t size;
    void *zip = sheaf_doc_save_memory(doc, &size, SHEAF_SAVE_ZIP | flags, &error);
    container *source = zip ? container_open_memory(&system_allocator, &small_limits, zip, size, &error) : NULL;
    shared_blob *entry = source ? container_open_entry(source, name, &error) : NULL;
    char *room = entry ? buffer_extend(out, blob_size(entry)) : NULL;
    REQUIRE(room && blob_read(entry, 0, room, blob_size(entry), &error));
    blob_unref(entry);
    container_close(source);
    free(zip);
}

const buffer *sample_manifest(void)
{
    static buffer manifest = {.allocator = &system_allocator};
    if (manifest.size == 0) {
        sheaf_runtime *runtime = runtime_with(SHEAF_THIS_MODULE, NULL);
        sheaf_doc *doc = sample_new(runtime);
        add_saved_entry(&manifest, doc, 0, ENTRY_MANIFEST);
        sheaf_doc_close(doc);
        sheaf_runtime_unref(runtime);
    }
    return &manifest;
}
