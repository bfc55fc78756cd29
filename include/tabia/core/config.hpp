// What the compiler must have, and the choice between the header-only and the compiled mode.
#pragma once

// After an #error a compiler goes on to hundreds of others. The missing header is there to stop it.
#if defined(_MSC_VER)
#error "tabia needs g++ or Clang with GNU extensions. On Windows, use mingw-w64."
#include <tabia/stopped here>
#elif defined(__clang__) ? __clang_major__ < 16 : __GNUC__ < 11
#error "tabia needs g++ 11, Clang 16, or a later one."
#include <tabia/stopped here>
#elif __cplusplus < 202002L
#error "tabia needs C++20: pass -std=c++20."
#include <tabia/stopped here>
#elif !defined(__SIZEOF_INT128__)
#error "tabia needs a 64-bit target."
#include <tabia/stopped here>
#endif

#include <version>

// Boost before 1.81 does not know that libc++ has dropped std::unary_function.
#if defined(_LIBCPP_VERSION) && !defined(BOOST_NO_CXX98_FUNCTION_BASE)
#define BOOST_NO_CXX98_FUNCTION_BASE
#endif

/// Marks a way into the engines, where it is declared and where it is defined. With TABIA_COMPILED a user's file sees
/// only the declaration, and the definition is built once, by a file in tabia/compiled/. So a header that defines such
/// a function is included only by that file, and by its folder's header when TABIA_COMPILED is not set.
#ifdef TABIA_COMPILED
#define TABIA_ENTRY
#else
#define TABIA_ENTRY inline
#endif
