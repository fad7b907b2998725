ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I$(top_srcdir)/include -I$(top_srcdir) $(LIBRARY_CFLAGS) \
	$(COMMAND_CFLAGS) $(CURL_CFLAGS) $(CMOCKA_CFLAGS) -DSHEAF_LIBDIR='"$(libdir)"' \
	-DSHEAF_INCLUDEDIR='"$(includedir)"' -DSHEAF_LIBEXECDIR='"$(libexecdir)"' $(test_cppflags)
# Fields are reached by offset, so the library reads structs through other types than their own.
# Unwind tables let a C++ hook's exception pass through the library to the guard that catches it.
AM_CFLAGS = -std=c11 $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes -pthread -fno-strict-aliasing \
	-funwind-tables -fno-semantic-interposition

lib_LTLIBRARIES = libsheaf.la
libsheaf_la_SOURCES =
libsheaf_la_LIBADD = $(LIBRARY_LIBS) -lm
libsheaf_la_LDFLAGS = -version-info 1:0:1 -Wl,--version-script=$(top_srcdir)/libsheaf.sym -Wl,-Bsymbolic-functions
EXTRA_libsheaf_la_DEPENDENCIES = libsheaf.sym

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = sheaf.pc

pkginclude_HEADERS = include/sheaf/sheaf.h include/sheaf/sheaf.hpp
cxxdir = $(pkgincludedir)/cxx
cxx_HEADERS = include/sheaf/cxx/document.hpp include/sheaf/cxx/error.hpp include/sheaf/cxx/handles.hpp \
	include/sheaf/cxx/history.hpp include/sheaf/cxx/objects.hpp include/sheaf/cxx/ranges.hpp \
	include/sheaf/cxx/runtime.hpp include/sheaf/cxx/values.hpp
bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LTLIBRARIES =
EXTRA_PROGRAMS =
check_PROGRAMS =
check_LTLIBRARIES =
TESTS =
CLEANFILES =
EXTRA_DIST = LICENSE libsheaf.sym .ci .clang-format .clang-tidy

include base/files.am
include catalog/files.am
include loader/files.am
include object/files.am
include archive/files.am
include cli/files.am
include python/files.am
include data/files.am
include docs/files.am
include examples/files.am
include bench/files.am
include tests/files.am
include debian/files.am
