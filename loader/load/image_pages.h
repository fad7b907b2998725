/* Making code that was mapped in place independent of its file. Writing over a file changes the pages that are mapped
 * from it, and cutting it short, as cp does first, even discards those that the process has written to. So each page
 * is exchanged for a copy at the same address. The dynamic linker still knows the module by its path, and so do
 * dladdr, $ORIGIN, debuggers and core dumps.
 *
 * No thread may be using the code meanwhile, since what it wrote would be lost. */
#ifndef LOADER_LOAD_IMAGE_PAGES_H
#define LOADER_LOAD_IMAGE_PAGES_H

#include "loader/load/image.h"

/* False where the user wants the files' own pages. */
bool pages_are_copied(void);

/* Of this process, or 0 if that cannot be told. */
size_t thread_count(void);

/* These two add to the image's `holds`, and set its `why_shared` if they fail. The first is for the image's own file.
 * The second is for the constructor of the forerunner that has that name, and takes in the libraries that have come
 * from the folder of the request's file too. */
void image_copy_pages(module_image *image, page_stock *stock);
void image_copy_pages_after(module_image *image, const char *forerunner, const image_request *request);

/* Gives back the pages that are left, and makes it empty. */
void page_stock_clear(page_stock *stock);

/* For an image that has been closed. Lets go of all files whose code has left the process, those of earlier ones too.
 */
void image_release_files(module_image *image);

#endif
