// The definition of the one function of this folder that needs an engine.
#pragma once

#include <tabia/algebra/line_sweep.hpp>
#include <tabia/algebra/rook_polynomial.hpp>

namespace tabia::detail {

TABIA_ENTRY Result<Polynomial> rook_polynomial_of(const BoardAndMoves& rooks, const Control& control) {
    Budget budget(control);
    return guarded("lines", [&] {
        const auto lines = two_lines(MoveGraph(rooks, budget), budget);
        const auto counts = lines ? count_on_lines(*lines, {}, budget) : std::nullopt;
        if (!counts)
            fail<Unsupported>("a rook polynomial takes a plane board whose connected parts have at most ",
                              LineSweep::most_lines, " lines; count placements by size instead");
        return Result<Polynomial>::solved(*counts, "lines");
    });
}

}  // namespace tabia::detail
