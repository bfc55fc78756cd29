// Each public header starts with this file and ends with epilogue.hpp. Between them the lower-case macros of Qt and of
// windows.h are set aside, so that our names may be ordinary words. There is no guard, since the pairs nest.
//
// On Windows libstdc++ removes min and max for good. It must do so before we note them, and config.hpp sees to that.
#include <tabia/core/config.hpp>

#pragma push_macro("emit")
#undef emit
#pragma push_macro("slots")
#undef slots
#pragma push_macro("signals")
#undef signals
#pragma push_macro("foreach")
#undef foreach
#pragma push_macro("forever")
#undef forever
#pragma push_macro("near")
#undef near
#pragma push_macro("far")
#undef far
#pragma push_macro("small")
#undef small
#pragma push_macro("interface")
#undef interface
#pragma push_macro("min")
#undef min
#pragma push_macro("max")
#undef max
