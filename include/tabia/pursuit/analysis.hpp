// What the solver of Moser's game offers, whatever the size of the board.
#pragma once

#include <optional>
#include <tabia/pursuit/rules.hpp>

namespace tabia::detail::chase {

/// A solution that can be taken one depth further at a time.
class Analysis {
public:
    virtual ~Analysis() = default;

    /// Solves one more move. False if there is nothing more to find.
    virtual bool deepen() = 0;
    virtual int depth() const = 0;
    /// The first set-up of the whole team that was found to win everywhere.
    virtual std::optional<Men> winner() const = 0;
    virtual bool wins_everywhere(const Men& setup) const = 0;
    /// The attackers' moves still needed, with the defender to move. He must not have been open to
    /// capture before their last move: such positions are not kept.
    virtual std::optional<int> lost_in(const State& state) const = 0;
};

}  // namespace tabia::detail::chase
