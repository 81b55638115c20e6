/* Comes before the source in a sanitizer build of C++, and turns on the library's assertions. */
#define _GLIBCXX_ASSERTIONS 1

/* libc++ has hardening modes since version 18, and newer versions refuse the older macro.
   Only the debug mode prints what went wrong. */
#if __has_include(<__assertion_handler>)
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_DEBUG
#else
#define _LIBCPP_ENABLE_ASSERTIONS 1
#endif
