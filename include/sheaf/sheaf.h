/* Sheaf: documents whose objects are defined by plug-in modules. This header brings in all the others.
 *
 * Rules that hold everywhere unless a function says otherwise:
 * - A call that can fail takes `sheaf_error **error` last, and returns false or NULL. See error.h.
 * - Pointer arguments are borrowed for the call and are not NULL. Functions that free or close take NULL.
 * - A returned const pointer is borrowed, and lives as long as the thing it came from.
 * - A runtime serves any number of threads. A document has one writer or many readers; the calls that take
 *   it, or one of its objects, as const are the readers. */
#ifndef SHEAF_SHEAF_H
#define SHEAF_SHEAF_H

#include <sheaf/archive.h>
#include <sheaf/array.h>
#include <sheaf/build.h>
#include <sheaf/builtin.h>
#include <sheaf/catalog.h>
#include <sheaf/declare.h>
#include <sheaf/document.h>
#include <sheaf/edit.h>
#include <sheaf/error.h>
#include <sheaf/packing.h>
#include <sheaf/report.h>
#include <sheaf/runtime.h>
#include <sheaf/shape.h>
#include <sheaf/trial.h>
#include <sheaf/value.h>

#endif
