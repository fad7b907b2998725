AC_PREREQ([2.69])
AC_INIT([Sheaf], [0.2.0], [], [sheaf])
AC_CONFIG_SRCDIR([include/sheaf/sheaf.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
LT_INIT([disable-static pic-only])
AS_IF([test "$enable_static" = yes], [AC_MSG_ERROR([libsheaf is shared only: a host and its modules must use one copy])])
AC_C_BIGENDIAN([AC_MSG_ERROR([Sheaf needs a little-endian machine])])
AC_SEARCH_LIBS([dlopen], [dl])

PKG_CHECK_MODULES([LIBRARY], [libxml-2.0 minizip zlib libelf libzstd libdeflate libsodium libxxhash >= 0.8])
PKG_CHECK_MODULES([COMMAND], [jansson libsodium])
PKG_CHECK_MODULES([CURL], [libcurl >= 7.81])
PKG_CHECK_MODULES([XML], [libxml-2.0])
# Only "make check" needs cmocka, which may be installed after this has run.
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [CMOCKA_LIBS=-lcmocka])

AC_SUBST([WARNINGS], ["-Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings"])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat the compiler's warnings as errors])],
              [AS_IF([test "$enableval" = yes], [WARNINGS="$WARNINGS -Werror"])])

# The library looks for its headers beside its own folder, so that "sheaf build" works before it is installed.
AC_CONFIG_COMMANDS([include/sheaf], [test -e include/sheaf || ln -sf "$ac_abs_top_srcdir/include/sheaf" include/sheaf])
AC_CONFIG_FILES([Makefile sheaf.pc])
AC_OUTPUT
