/* A module that runs on its own, with what it imports: sheaf run -M modules Star 5 > star.svg */
#include "geometry.h"

#include <stdio.h>
#include <stdlib.h>

static const Geometry *geometry;
SHEAF_IMPORT(Geometry, geometry, .version = "1.0.0");

static int run(sheaf_module *module, int argc, char **argv)
{
    char *end = NULL;
    long tips = argc == 2 ? strtol(argv[1], &end, 10) : 0;
    if (tips < 3 || tips > 100 || *end) {
        fprintf(stderr, "Usage: sheaf run %s TIPS, from 3 to 100\n", sheaf_module_name(module));
        return 2;
    }
    printf("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-500 -500 1000 1000'>\n<polygon fill='gold' points='");
    for (long i = 0; i < 2 * tips; i++) {
        double x, y;
        geometry->on_circle(i % 2 ? 200 : 500, (double)i / (double)(2 * tips), &x, &y);
        printf("%s%.0f,%.0f", i > 0 ? " " : "", x, y);
    }
    printf("'/>\n</svg>\n");
    return 0;
}

SHEAF_MODULE(Star, .version = "1.0.0", .vendor = "example.org", .title = "Prints a star as SVG", .run = run);
