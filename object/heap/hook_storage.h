/* A history runs will_save at each commit, and such a hook may make its strings and arrays anew every time. So what is
 * taken meanwhile lies in blocks of its own, which go as soon as no field points into them, with no collection. */
#ifndef OBJECT_HEAP_HOOK_STORAGE_H
#define OBJECT_HEAP_HOOK_STORAGE_H

#include "object/heap/heap.h"

/* Call it before the hooks run, and again after. */
void hook_storage_switch(doc_heap *heap);

/* Whether so much has been taken that it pays to look at every field. */
bool hook_storage_wants_sweep(const doc_heap *heap);

/* A sweep: tell of every string and array that a field holds, then free the rest. */
void hook_storage_hold(doc_heap *heap, const void *address);
void hook_storage_sweep(doc_heap *heap);

#endif
