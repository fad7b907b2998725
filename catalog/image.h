/* Finding record sections in an ELF file, which may be anything. Nothing is mapped and nothing runs. */
#ifndef CATALOG_IMAGE_H
#define CATALOG_IMAGE_H

#include "base/file.h"

typedef struct image {
    int file;
    struct Elf *elf;
    struct Elf_Scn *section;
    file_stamp stamp;
    int system_error;  /* why it could not be opened, or 0 */
    const char *fault; /* why it cannot be loaded, or NULL; its records may still be readable */
    bool is_executable;
} image;

typedef struct image_records {
    const void *bytes; /* until the image is closed */
    size_t size;
    bool linked; /* those of a module that was compiled with SHEAF_SECTION */
} image_records;

image image_open(const char *path);
bool image_next(image *file, image_records *found);
bool image_own_records(image *file, image_records *found); /* the next that are not `linked` */
void image_close(image *file);

#endif
