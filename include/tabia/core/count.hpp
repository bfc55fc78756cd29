// Counts are exact and unbounded. Inner loops use machine words, and add them to a `Count` before they can wrap.
#pragma once

#include <tabia/core/config.hpp>

#include <boost/multiprecision/cpp_int.hpp>

namespace tabia {

using Count = boost::multiprecision::cpp_int;

/// The answer of `count_orbits`.
struct OrbitCount {
    Count solutions{};
    Count orbits{};  ///< How many are left when solutions that differ by a symmetry count as one.

    friend bool operator==(const OrbitCount&, const OrbitCount&) = default;
};

namespace detail {
__extension__ using Uint128 = unsigned __int128;
}

}  // namespace tabia
