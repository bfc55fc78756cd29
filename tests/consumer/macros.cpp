// The library beside the macros of Qt and of windows.h, which must all be as they were afterwards.
#include <cstddef>

#ifdef _WIN32
#include <windows.h>
#else
#define near
#define far
#define small char
#define interface struct
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
#define emit
#define slots
#define signals public
#define forever for (;;)
#define foreach(variable, container) for (variable : container)

#include <tabia/backend/json.hpp>
#include <tabia/tabia.hpp>

#if !defined(near) || !defined(emit) || !defined(slots) || (!defined(_WIN32) && !defined(min))
#error "tabia has removed a macro"
#endif

int main() { return count(tabia::n_queens(8)).value() == 92 ? 0 : 1; }
