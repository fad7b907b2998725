/* Sheaf: documents whose objects are defined by plug-in modules. This header brings in all the others.
 *
 * Rules that hold everywhere unless a function says otherwise:
 * - A call that can fail takes `sheaf_error **error` last, and returns false or NULL. See error.h.
 * - Pointer arguments are borrowed for the call and are not NULL. Functions that free or close take NULL.
 * - A returned const pointer is borrowed, and lives as long as the thing it came from.
 * - A flag that this library does not know is a SHEAF_ERROR_USAGE. So is a member of a struct, unless it is zero.
 * - Structs grow at their end, so start each from zeros. The inline functions pass its size to the `_sized` and `_for`
 *   calls, which only bindings need to call themselves. The `caller` of a `_for` call is SHEAF_THIS_MODULE, or NULL.
 * - A runtime serves any number of threads. A document has one writer or many readers; the calls that take
 *   it, or one of its objects, as const are the readers. */
#ifndef SHEAF_SHEAF_H
#define SHEAF_SHEAF_H

#include <sheaf/archive.h>
#include <sheaf/array.h>
#include <sheaf/build.h>
#include <sheaf/builtin.h>
#include <sheaf/catalog.h>
#include <sheaf/changes.h>
#include <sheaf/declare.h>
#include <sheaf/document.h>
#include <sheaf/edit.h>
#include <sheaf/error.h>
#include <sheaf/history.h>
#include <sheaf/journal.h>
#include <sheaf/merge.h>
#include <sheaf/needs.h>
#include <sheaf/packing.h>
#include <sheaf/preview.h>
#include <sheaf/replace.h>
#include <sheaf/report.h>
#include <sheaf/runtime.h>
#include <sheaf/shape.h>
#include <sheaf/trial.h>
#include <sheaf/value.h>
#include <sheaf/version.h>

#endif
