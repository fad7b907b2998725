/* Making code that was mapped in place independent of its file. Writing over a file changes the pages that are mapped
 * from it, and cutting it short, as cp does first, even discards those that the process has written to. So each page
 * is exchanged for a copy at the same address. The dynamic linker still knows the module by its path, and so do
 * dladdr, $ORIGIN, debuggers and core dumps. */
#ifndef LOADER_LOAD_IMAGE_PAGES_H
#define LOADER_LOAD_IMAGE_PAGES_H

#include "loader/load/image.h"

/* Of this process, or 0 if that cannot be told. */
size_t thread_count(void);

/* For newly mapped code. `threads_before` is the thread_count from before its constructors ran. Sets the image's
 * `file_hold`, and its `why_shared` if it fails. */
void image_copy_pages(module_image *image, const char *path, size_t threads_before);

/* Once the code has left the process. */
void image_release_file(module_image *image);

#endif
