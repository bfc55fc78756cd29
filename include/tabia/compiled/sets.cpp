// The engines for queens, sets and kinds of pieces, with the calls to the system. Build this file with
// -DTABIA_COMPILED. Families that share engines share a file, and the two files take about as long as each other.
#include <tabia/core/prologue.hpp>

#include <tabia/algebra/entries.hpp>
#include <tabia/core/system.hpp>
#include <tabia/core/system_calls.hpp>
#include <tabia/domination/entries.hpp>
#include <tabia/kinds/entries.hpp>
#include <tabia/placement/wall_entries.hpp>
#include <tabia/queens/statistics.hpp>
#include <tabia/rule/entries.hpp>
#include <tabia/sets/entries.hpp>

template struct tabia::detail::SetVerbs<tabia::detail::MethodList::all>;
template struct tabia::detail::SetVerbs<tabia::detail::MethodList::placements>;
template struct tabia::detail::SetVerbs<tabia::detail::MethodList::domination>;
