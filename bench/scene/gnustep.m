/* GNUstep's NSArchiver. The root array owns the parts, and their references are plain pointers in a C array. */
#include "bench/scene/contender.h"

#import <Foundation/Foundation.h>

@interface Part : NSObject <NSCoding> {
  @public
    NSString *name;
    double x, y, z;
    int32_t group;
    unsigned char linkCount;
    Part *link, *links[MOST_LINKS];
}
@end

@implementation Part
- (void)encodeWithCoder:(NSCoder *)coder
{
    [coder encodeValuesOfObjCTypes:"@dddiC@", &name, &x, &y, &z, &group, &linkCount, &link];
    for (int i = 0; i < linkCount; i++)
        [coder encodeObject:links[i]];
}

- (id)initWithCoder:(NSCoder *)coder
{
    [coder decodeValuesOfObjCTypes:"@dddiC", &name, &x, &y, &z, &group, &linkCount];
    REQUIRE(linkCount <= MOST_LINKS);
    link = [coder decodeObject];
    for (int i = 0; i < linkCount; i++)
        links[i] = [coder decodeObject];
    return self;
}

- (void)dealloc
{
    [name release];
    [super dealloc];
}
@end

@interface Kind : Part {
  @public
    double weight;
    long long serial;
}
@end

@implementation Kind
- (void)encodeWithCoder:(NSCoder *)coder
{
    [super encodeWithCoder:coder];
    [coder encodeValuesOfObjCTypes:"dq", &weight, &serial];
}

- (id)initWithCoder:(NSCoder *)coder
{
    self = [super initWithCoder:coder];
    [coder decodeValuesOfObjCTypes:"dq", &weight, &serial];
    return self;
}
@end

/* clang-format off */
#define KIND(number) @interface Kind##number : Kind @end @implementation Kind##number @end
KIND(0) KIND(1) KIND(2) KIND(3) KIND(4) KIND(5) KIND(6) KIND(7)

static Class class_of_kind(size_t kind)
/* clang-format on */
{
    return objc_getClass(format("Kind%zu", kind));
}

static void *build(const recipe *scene)
{
    NSMutableArray *parts = [[NSMutableArray alloc] initWithCapacity:scene->count];
    for (size_t i = 0; i < scene->count; i++) {
        Part *part = [class_of_kind(i % KINDS) new];
        [parts addObject:part];
        [part release];
    }
    for (size_t i = 0; i < scene->count; i++) {
        part_values values = values_of(scene, i);
        Kind *part = [parts objectAtIndex:i];
        part->name = [[NSString alloc] initWithUTF8String:values.name];
        SET_NUMBERS(part, &values);
        part->weight = values.weight;
        part->serial = values.serial;
        part->link = values.link == NO_PART ? nil : [parts objectAtIndex:values.link];
        part->linkCount = values.link_count;
        for (size_t j = 0; j < values.link_count; j++)
            part->links[j] = [parts objectAtIndex:values.links[j]];
    }
    return parts;
}

static size_t count(void *graph)
{
    return [(NSArray *)graph count];
}

static bool matches(void *graph, size_t index, const part_values *values)
{
    NSArray *parts = graph;
    Kind *part = [parts objectAtIndex:index];
    char name[sizeof values->name];
    bool same = [part class] == class_of_kind(values->kind) &&
                [part->name getCString:name maxLength:sizeof name encoding:NSUTF8StringEncoding] &&
                strcmp(name, values->name) == 0 && SAME_NUMBERS(part, values) && part->weight == values->weight &&
                part->serial == values->serial && part->linkCount == values->link_count &&
                part->link == (values->link == NO_PART ? nil : [parts objectAtIndex:values->link]);
    for (size_t i = 0; same && i < values->link_count; i++)
        same = part->links[i] == [parts objectAtIndex:values->links[i]];
    return same;
}

static void close_parts(void *graph)
{
    [(NSArray *)graph release];
}

static void save_parts(void *graph, const char *path)
{
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    NSData *data = [NSArchiver archivedDataWithRootObject:graph];
    /* Not writeToFile:, which may sync. */
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite([data bytes], [data length], 1, file) == 1 && fclose(file) == 0);
    [pool release];
}

static void *open_parts(const char *path)
{
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    NSData *data = [NSData dataWithContentsOfFile:[NSString stringWithUTF8String:path]];
    NSArray *parts = [[NSUnarchiver unarchiveObjectWithData:data] retain];
    [pool release];
    return parts;
}

static const scene_model model = {build, count, matches, close_parts};

const contender contenders[] = {{"gnustep", &model, save_parts, open_parts}, {0}};
