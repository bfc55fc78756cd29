// The incidence algebra of a finite poset (Zhao, section 2.2): functions on its segments [x, y], with
// (f g)(x, y) the sum of f(x, z) g(z, y) over x <= z <= y.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <numeric>
#include <tabia/core/count.hpp>
#include <tabia/core/error.hpp>
#include <vector>

namespace tabia {

/// The elements of the poset are 0 to `size` - 1. `Scalar` is any ring.
template <class Scalar = Count>
class IncidenceAlgebra {
public:
    /// `f[x][y]`, which is zero unless x <= y.
    using Function = std::vector<std::vector<Scalar>>;

    static constexpr std::size_t most_elements = 1024;

    /// Throws unless the relation is a partial order.
    template <std::predicate<std::size_t, std::size_t> AtMost>
    IncidenceAlgebra(std::size_t size, AtMost at_most) {
        if (size > most_elements) detail::fail<TooLarge>("a poset of ", size, " elements: the most is ", most_elements);
        above_.resize(size);
        for (std::size_t x = 0; x < size; ++x)
            for (std::size_t y = 0; y < size; ++y)
                if (at_most(x, y)) above_[x].push_back(y);
        for (std::size_t x = 0; x < size; ++x) {
            if (!at_most(x, x)) detail::fail("the order is not reflexive at ", x);
            for (const std::size_t y : above_[x]) {
                if (y != x && at_most(y, x)) detail::fail("the order is not antisymmetric at ", x, " and ", y);
                if (!std::ranges::includes(above_[x], above_[y]))
                    detail::fail("the order is not transitive from ", x, " through ", y);
            }
        }
    }

    /// The function with `value(x, y)` on each segment.
    template <std::invocable<std::size_t, std::size_t> Value>
    Function function(Value value) const {
        Function f(above_.size(), std::vector<Scalar>(above_.size()));
        for (std::size_t x = 0; x < above_.size(); ++x)
            for (const std::size_t y : above_[x]) f[x][y] = value(x, y);
        return f;
    }

    Function unit() const {
        return function([](std::size_t x, std::size_t y) { return Scalar(x == y ? 1 : 0); });
    }
    Function zeta() const {
        return function([](std::size_t, std::size_t) { return Scalar(1); });
    }
    /// The inverse of `zeta`.
    Function moebius() const {
        Function mu = unit();
        std::vector<std::size_t> downwards(above_.size());
        std::iota(downwards.begin(), downwards.end(), std::size_t{0});
        std::ranges::sort(downwards, {}, [&](std::size_t x) { return above_[x].size(); });
        for (const std::size_t x : downwards)
            for (const std::size_t z : above_[x])
                if (z != x)
                    for (const std::size_t y : above_[z]) mu[x][y] -= mu[z][y];
        return mu;
    }

    Function sum(const Function& f, const Function& g) const {
        return function([&](std::size_t x, std::size_t y) { return Scalar(f.at(x).at(y) + g.at(x).at(y)); });
    }
    Function product(const Function& f, const Function& g) const {
        return function([&](std::size_t x, std::size_t y) {
            Scalar total(0);
            for (const std::size_t z : above_[x]) total += f.at(x).at(z) * g.at(z).at(y);
            return total;
        });
    }

private:
    std::vector<std::vector<std::size_t>> above_;
};

}  // namespace tabia
